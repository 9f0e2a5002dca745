from hypothesis import given
from hypothesis import strategies as st

from askfew.skills.matcher import BLOCK, Matcher

PAYROLL = Matcher(
    {
        "payday": ["When is payday?", "what day do we get paid"],
        "payslip": ["Where can I find my payslip?", "download a salary statement"],
        "empty": [],
    }
)


def test_typos_and_other_word_forms_find_their_intent():
    assert PAYROLL.rank("downloading payslps", 1)[0][0] == "payslip"


def test_foreign_text_scores_low_even_when_it_is_phrased_alike():
    assert PAYROLL.rank("where can I find a vegan restaurant", 1)[0][1] < 0.3
    assert PAYROLL.rank("🙂", 1)[0][1] == 0


def test_an_example_is_certain_however_it_is_typed():
    assert PAYROLL.rank("WHEN is payday", 1) == [("payday", 1.0)]


def test_a_file_of_many_blocks_is_searched_whole():
    count = BLOCK // 2 + 20
    matcher = Matcher({f"q{n}": [f"order part{n}x", f"part{n}x price"] for n in range(count)})
    for n in (0, count - 1):
        assert matcher.rank(f"I would like part{n}x", 1)[0][0] == f"q{n}"


@given(st.dictionaries(st.text(), st.lists(st.text(), max_size=3), max_size=3), st.text())
def test_confidences_are_ordered_and_in_range(examples, text):
    confidences = [confidence for _, confidence in Matcher(examples).rank(text, 5)]
    assert len(confidences) == sum(map(bool, examples.values()))
    assert confidences == sorted(confidences, reverse=True)
    assert all(0 <= confidence <= 1 for confidence in confidences)
