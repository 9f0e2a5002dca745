import numpy as np
import pytest

from askfew.policies.questionnaire.design import Column, Design
from askfew.policies.questionnaire.training.cuts import switches
from askfew.policies.questionnaire.training.training_set import fit_encoding


def test_a_number_that_switches_the_others_gets_a_step_in_the_right_place():
    rng = np.random.default_rng(0)
    codes = rng.normal(size=(2000, 3))
    outcome = np.where(codes[:, 0] < 0.5, codes[:, 1], codes[:, 2]) + rng.normal(size=2000)
    design = Design(tuple(Column(name, "number") for name in "abc"), "number", 2)
    step = switches(fit_encoding(design, codes), codes, outcome[:, None])[0]
    assert (step.column, step.centre) == ("a", pytest.approx(0.5, abs=0.03))
