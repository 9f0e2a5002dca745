import pytest

from askfew.policies.questionnaire.training.train import train_with_evidence
from tests.support import clinic


@pytest.fixture(scope="session")
def diagnosing():
    table, diagnosis, _ = clinic.patients(800)
    return train_with_evidence(clinic.design(), table, diagnosis, effort=0.15)


@pytest.fixture(scope="session")
def forecasting():
    table, _, days = clinic.patients(1500)
    return train_with_evidence(clinic.design("number"), table, days, effort=0.2)
