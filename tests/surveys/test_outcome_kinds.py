"""A true outcome means the same whether it is posted or stands in a table."""

import pytest

from askfew.inputs.errors import UserError
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.retraining import read_outcomes
from tests.support.tables import save


def with_classes(folder, classes):
    text = f"outcome: {{classes: {classes}}}\nquestions: {{a: {{kind: yesno}}}}"
    (folder / "questionnaire.yml").write_text(text)
    return Questionnaire.load(folder)


@pytest.mark.parametrize(
    ("classes", "given", "meant"),
    [
        ("{low: Low risk, high: High risk}", "LOW RISK.", "low"),
        ("['1', '2', '3']", "2.0", "2"),
        ("['01', '1']", "01", "01"),
        ("['yes', 'no', maybe]", "Y", "yes"),
        ("['0', '1']", "true", "1"),
    ],
)
def test_a_class_is_read_alike_from_a_post_and_from_a_table(tmp_path, classes, given, meant):
    form = with_classes(tmp_path, classes)
    assert form.outcome_kind.read(given) == meant
    assert read_outcomes(save(tmp_path, f"run,outcome\na,{given}\n"), form) == {"a": meant}


def test_a_grade_of_f_is_not_taken_for_no(tmp_path):
    form = with_classes(tmp_path, "[A, B, F]")
    with pytest.raises(UserError, match="not one of"):
        form.outcome_kind.read("0")
    with pytest.raises(UserError, match="not an outcome"):
        read_outcomes(save(tmp_path, "run,outcome\na,0\n"), form)


def test_false_names_the_only_class_that_says_no(tmp_path):
    assert with_classes(tmp_path, "['no', mild, severe]").outcome_kind.read(False) == "no"
