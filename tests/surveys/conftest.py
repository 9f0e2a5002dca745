import shutil

import pytest

from askfew.surveys.training import train_folder
from tests.support.tables import patients, save


@pytest.fixture(scope="session")
def first_training(tmp_path_factory):
    home = tmp_path_factory.mktemp("patients")
    summary = train_folder(save(home, patients(400)), "outcome", 3, home / "out", effort=0.05)
    return home / "out", summary


@pytest.fixture
def trained(first_training, tmp_path):
    """A folder trained on the patients, which the test may change."""
    return shutil.copytree(first_training[0], tmp_path / "out")
