"""How names and numbers are written for people."""

import pytest

from askfew.surveys.charts import plain
from askfew.surveys.spelling import as_question
from askfew.surveys.units import in_digits
from tests.support.tables import drafted, with_column


@pytest.mark.parametrize(
    "text",
    [
        "كم عمرك؟",
        "هل تستخدم Microsoft Teams؟\u200f",
        "מה שמך?\u200f",
        "Πόσων ετών είστε;",
        "Πόσων ετών είστε\u037e",
        "Քանի\u055e տարեկան եք",
        "你多大了\uff1f",
        "年齢を入力してください。",
        "अपनी उम्र बताइए।",
        "Your age: *",
    ],
)
def test_a_header_with_its_own_punctuation_gets_no_more(tmp_path, text):
    assert as_question(text) == text
    questions = drafted(tmp_path, with_column(text, ["a", "b"])).wording.questions
    assert len(list(questions.values())[-1].text) <= len(text)


@pytest.mark.parametrize(
    ("name", "mark"),
    [("العمر", "؟"), ("גיל", "?"), ("Ηλικία", ";"), ("年齢", "\uff1f"), ("Dose in μg", "?")],
)
def test_a_bare_name_gets_the_question_mark_of_its_script(name, mark):
    assert as_question(name) == name + mark


def test_a_year_has_no_separator_and_no_fraction(tmp_path):
    assert [plain(1875), plain(31770), in_digits(1875.4)] == ["1875", "31,770", "1875"]
    assert [in_digits(9999.7), in_digits(-0.01, 1), in_digits(-21549, -2)] == [
        "10,000",
        "0.0",
        "-21,500",
    ]
    rows = with_column("built", [str(year) for year in range(1875, 1990)])
    assert drafted(tmp_path, rows, target="built").wording.outcome.decimals == 0
