import pytest

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Rule
from tests.support import clinic

CHEST = Rule("site", ("chest",))


def test_a_group_is_one_question_without_its_known_columns():
    design = clinic.design(known=("age",), groups=(("fever", "age", "tired"),))
    assert design.questions == (("site",), ("fever", "tired"), ("symptoms",), ("age",), ("town",))


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        ({"known": ("sex",)}, "known names 'sex'"),
        ({"budget": 0}, "at least one question"),
        ({"groups": (("age", "town"), ("town", "site"))}, "grouped twice"),
        ({"always": ("age", "town", "site")}, "3 questions are always asked"),
        ({"always": ("age", "fever"), "ask_if": {"fever": CHEST}}, "3 questions are always"),
        ({"ask_if": {"fever": Rule("site", ("leg",))}}, "Choose from: chest, head"),
        ({"ask_if": {"site": Rule("age", ("old",))}}, "give low or high"),
        ({"ask_if": {"site": Rule("age", low=3), "age": CHEST}}, "circle"),
        ({"known": ("fever",), "ask_if": {"fever": CHEST}}, "Make both known"),
        ({"known": tuple(column.name for column in clinic.COLUMNS)}, "nothing to ask"),
        ({"costs": {"age": -1}}, "from 0 up"),
        ({"stop": 90}, "Use a probability"),
    ],
)
def test_an_impossible_design_is_refused_with_its_cause(constraints, message):
    with pytest.raises(UserError, match=message):
        clinic.design(**constraints)
