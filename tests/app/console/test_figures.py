import asyncio
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.app.console import census, plots
from askfew.app.console.history import SPANS, History, quantile
from askfew.app.console.skills import Traffic
from askfew.policies.routing.router import Router
from askfew.store.records import FinishedRun
from askfew.store.tallies import SECONDS
from askfew.surveys.outcome_kinds import NumberOutcome
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.wording import SOLE, OutcomeWording
from tests.support.assistants import Person, eventually
from tests.support.bots import Bot
from tests.support.console import finish, rate

TRIAGE = "/console/questionnaire?name=triage"


async def test_every_page_opens_before_the_first_turn(operator):
    assert "No turns in this span" in (await operator.open()).text
    assert "Nothing to review" in (await operator.open("/console/review?page=7")).text
    assert "Nobody has finished" in (await operator.open(TRIAGE)).text
    for path in (
        "/",
        "/console/labels",
        "/console/explain",
        "/console/skill?name=travel",
        "/console?span=never",
    ):
        await operator.open(path)
    unknown = await operator.http.get(operator.server.private + "/console/skill?name=<b>")
    assert unknown.status == 404
    assert "<b>" not in await unknown.text()


async def test_traffic_and_ratings_are_summed_over_replicas(operator, open_assistant):
    here, there = operator.server.assistant, await open_assistant()
    for assistant, stars in ((here, 5), (there, 4), (there, 1)):
        await rate(assistant, "when is payday", stars)
    await rate(there, "book a flight", 2)
    await there.maintenance.flush_tallies()

    for span in SPANS:
        page = await operator.open(f"/console?span={span}")
        assert page.row("Payroll")[:4] == ["3", "1 (33%)", "67%", "3"]
        assert page.row("Travel")[:4] == ["1", "1 (100%)", "0%", "1"]
        assert "Turns 8 " in page.text
        assert "Simulated" not in page.text
    payroll = await operator.open("/console/skill?name=payroll")
    assert "67% of 3 ratings, averaging 3.3 stars" in payroll.text
    assert payroll.count('<figure class="chart">') == 4


async def test_every_kind_of_mistake_shows_and_the_worst_skill_is_marked(operator):
    counts = {
        ("routed", "payroll"): 100, ("remarks", "payroll", "objection"): 30,
        ("remarks", "payroll", "thanks"): 9, ("routed", "travel"): 2, ("ratings", "travel", "1"): 1,
        ("routed", "triage"): 4, ("offers", "triage", "accepted"): 3,
        ("offers", "triage", "declined"): 1, ("close_calls",): 14, ("menu_choices", "none"): 4,
        ("menu_choices", "picked"): 8, ("unreachable", "travel"): 2,
    }  # fmt: skip
    for tally, count in counts.items():
        for _ in range(count):
            operator.server.assistant.store.tallies.add(*tally)
    page = await operator.open()
    assert "Answered 106 0 failed Mistakes 36 in 30% of replies Good ratings 60% of 5" in page.text
    assert "Menus 14 4 got “None of these”" in page.text
    assert "Travel could not be reached for 2 turns" in page.text
    assert page.row("Payroll Worst")[:2] == ["100", "30 (30%)"]
    assert [page.row(remark)[0] for remark in ("Thanks", "Objection")] == ["9", "30"]
    assert page.text.count("Worst") == 1
    assert page.row("Laptop check")[2:4] == ["75%", "4"]


async def test_a_breaker_that_opens_on_another_replica_shows_until_it_closes(
    open_console, open_assistant, stack
):
    bot = Bot(("card", "bank"), [500])
    sections = {"skills": {"bank": await bot.start(stack)}}
    operator, there = await open_console(**sections), await open_assistant(**sections)
    for name in "abc":
        await Person(there, f"test:{name}").say("bank card")

    async def state(wanted):
        return (await operator.open()).row("Bank")[-1] == wanted

    await eventually(lambda: state("Breaker open"))
    assert "Its breaker is open on 1 replica," in (await operator.open()).text
    assert operator.server.assistant.skills.breakers() == {"bank": "closed"}
    await eventually(lambda: state("Serving"), seconds=20)


async def test_drift_and_trust_are_shown_as_the_router_reports_them(operator, monkeypatch):
    health = await operator.server.assistant.router.consult(Router.health)
    health["travel"] = replace(health["travel"], drift_alarm=True, engagement_trust=0.42)
    monkeypatch.setattr(Router, "health", lambda _: health)
    page = await operator.open()
    assert page.row("Travel")[-2:] == ["42%", "Drift alarm"]
    assert "Travel has drifted" in page.text
    assert page.row("Payroll")[-1] == "Serving"


async def test_a_questionnaire_shows_where_people_leave_and_how_right_it_is(operator):
    assistant = operator.server.assistant
    right = await finish(assistant, "rest:a", "yes", "back", "yes", "8")
    wrong = await finish(assistant, "rest:b", "no", "none")
    await finish(assistant, "rest:c", "yes", "9")
    leaver = Person(assistant, "rest:d")
    await leaver.start()
    await leaver.say("yes")
    for run, truth in ((right, "charger"), (right, "worn out"), (wrong, "display")):
        await assistant.store.archive.set_truth(run, truth)

    assert (await operator.open()).text.endswith(
        "Open one for its drop-outs, outcomes and accuracy."
    )
    page = await operator.open(TRIAGE)
    assert "Started 4 Finished 3 Completion 75%" in page.text
    assert page.row("How old is it?") == ["4", "1", "25%"]
    assert page.row("Does it turn on?") == ["5", "0", "0%"]
    assert page.row("worn out") == ["2", "67%"]
    assert page.row(right.version) == ["3", "2", "50%", "9% to 91%"]
    assert "2.0 on average, from a list of 4" in page.text


async def test_simulated_traffic_is_marked_and_kept_out_of_real_accuracy(operator):
    assistant = operator.server.assistant
    await finish(assistant, "rest:a", "yes", "8")
    await finish(assistant, "simulated:1", "yes", "8")
    await rate(assistant, "book a flight", 1, "simulated:1")
    assert "Simulated traffic. 5 of the 8 turns" in (await operator.open()).text
    assert re.search(r"Current Simulated 1 0 .* Current 1 0", (await operator.open(TRIAGE)).text)
    assert "book a flight Simulated" in (await operator.open("/console/review")).text


async def test_an_assistant_without_a_router_has_only_questionnaires(open_console):
    operator = await open_console(skills={}, questionnaires={"triage": {"path": "triage"}})
    await finish(operator.server.assistant, "rest:a", "yes", "8")
    page = await operator.open()
    assert page.row("Laptop check") == ["1", "1", "100%"]
    assert "/console/review" not in page


async def test_a_long_count_of_runs_holds_no_page_up(operator, monkeypatch):
    assistant = operator.server.assistant
    await finish(assistant, "rest:a", "yes", "8")
    released, runs, counts = asyncio.Event(), assistant.store.archive.runs, []

    async def held_up():
        counts.append(await released.wait())
        async for run in runs():
            yield run

    monkeypatch.setattr(assistant.store.archive, "runs", held_up)
    assert "Still counting" in (await operator.open(TRIAGE)).text
    released.set()
    for _ in range(2):
        assert (await operator.open(TRIAGE)).row("worn out") == ["1", "100%"]
    assert len(counts) == 1


def test_a_number_is_shown_in_bands_and_judged_by_its_error(tmp_path):
    wording = "{budget: 1, outcome: {kind: number, unit: kg}, questions: {a: {kind: yesno}}}"
    (tmp_path / "questionnaire.yml").write_text(wording)
    results = census.Results()
    for outcome, truth in ((10.0, 13.0), (11.0, None), (70.0, 69.0), (None, 5.0)):
        run = {"id": "00", "questionnaire": "q", "version": "v", "person": "00", "at": 0.0}
        results.add(FinishedRun(**run, answers=[], outcome=outcome, sure=True, truth=truth))
    bands = results.outcomes(Questionnaire.load(tmp_path))
    assert (bands[0], bands[-1]) == (("10.0 kg to 20.0 kg", 2), ("60.0 kg to 70.0 kg", 1))
    accuracy = results.versions["v", False].accuracy[SOLE]
    assert (accuracy.known, accuracy.rmse) == (3, pytest.approx(5**0.5))


def test_an_error_is_not_rounded_as_the_outcome_is():
    kind = NumberOutcome(OutcomeWording(decimals=-3, unit="$"), ())
    accuracy = census.Accuracy()
    accuracy.add(200_000.0, 203_536.0)
    assert kind.accuracy_cells(accuracy, str, str) == ["$3536"]


@given(st.lists(st.floats(0.0001, 10), min_size=1), st.sampled_from([0.5, 0.95]))
def test_a_quantile_lies_in_the_bucket_of_the_true_one(durations, level):
    buckets = np.bincount(np.searchsorted(SECONDS, durations), minlength=len(SECONDS))
    top = np.searchsorted(SECONDS, np.quantile(durations, level, method="inverted_cdf"))
    assert [0, *SECONDS][top] <= quantile(buckets, level) <= SECONDS[top]


@given(st.dictionaries(st.integers(0, 30), st.integers(1, 5), min_size=1))
def test_charts_can_be_drawn_whichever_periods_had_traffic(stars):
    periods = {n: {} for n in range(31)}
    for n, rating in stars.items():
        tallies = [("ratings", "a", str(rating)), ("routed", "a"), ("turn_seconds", "rest", "inf")]
        periods[n] = dict.fromkeys([*tallies, ("menu_choices", "none")], 1)
    for chart in Traffic(History(SPANS["5m"], periods)).charts().values():
        assert "nan" not in chart
        assert re.search(r'<polyline points="\d', chart)


def test_rounding_never_claims_all_or_none():
    assert [*map(plots.percent, (0, 0.001, 0.999, 1))] == ["0%", "<1%", ">99%", "100%"]
