from askfew.skills.breaker import Breaker
from askfew.skills.values import SkillFailed, TimedOut, Unreachable


def rests(breaker, stage, failure, times):
    found = []
    for _ in range(times):
        found.append(breaker.rest if breaker.failed(stage, failure) else None)
        breaker.close()
    return found


def test_a_skill_that_passes_probes_and_keeps_hanging_rests_ever_longer():
    assert rests(Breaker(), "bid", TimedOut(""), 7) == [0, 5, 10, 20, 40, 60, 60]
    assert rests(Breaker(), "answer", TimedOut(""), 3) == [5, 10, 20]


def test_a_dead_skill_is_probed_at_once():
    assert rests(Breaker(), "answer", Unreachable(""), 2) == [0, 0]


def test_it_takes_three_bad_answers_in_a_row_and_good_bids_do_not_excuse_them():
    breaker, bad = Breaker(), SkillFailed("")
    assert rests(breaker, "answer", bad, 2) == [None, None]
    breaker.succeeded("answer")
    assert rests(breaker, "answer", bad, 2) == [None, None]
    breaker.succeeded("bid")
    assert rests(breaker, "answer", bad, 1) == [5]


def test_calls_that_fail_together_count_once():
    breaker = Breaker()
    assert [breaker.failed("bid", TimedOut("")) for _ in range(3)] == [True, False, False]
    assert breaker.rest == 0
