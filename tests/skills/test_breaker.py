from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.skills.breaker import Breaker
from askfew.skills.values import SkillFailed, TimedOut, Unreachable

BAD, SLOW, REJECTED = SkillFailed(""), TimedOut(""), SkillFailed("", rejected=True)


def fail(breaker, stage, failure, sources):
    """The rest that these failures earn, or None if the breaker stays closed."""
    for source in sources:
        breaker.failed(stage, failure, source)
    if not breaker.failure:
        return None
    breaker.close()
    return breaker.rest


def test_a_skill_that_passes_probes_and_keeps_hanging_rests_ever_longer():
    breaker = Breaker()
    assert [fail(breaker, "answer", SLOW, "abc") for _ in range(6)] == [5, 10, 20, 40, 60, 60]
    assert fail(breaker, "answer", SLOW, "aaaa") is None


def test_a_dead_skill_is_probed_at_once():
    assert fail(Breaker(), "answer", Unreachable(""), "a") == 0


def test_it_takes_three_sources_in_a_row_and_good_bids_do_not_excuse_bad_answers():
    breaker = Breaker()
    assert fail(breaker, "answer", BAD, "ab") is None
    breaker.succeeded("answer")
    assert fail(breaker, "answer", BAD, "cd") is None
    breaker.succeeded("bid")
    assert fail(breaker, "answer", BAD, "e") == 5


@settings(derandomize=True, max_examples=50)
@given(
    st.lists(
        st.tuples(st.sampled_from(["bid", "answer"]), st.sampled_from([BAD, SLOW]), st.just("one"))
        | st.tuples(st.sampled_from(["bid", "answer"]), st.just(REJECTED), st.text(max_size=3))
    )
)
def test_neither_one_source_nor_any_rejection_opens_it(failures):
    breaker = Breaker()
    for failure in failures:
        breaker.failed(*failure)
    assert breaker.failure is None
