import math

import pytest

from askfew.assistant.operations import forget, teach
from askfew.policies.routing.decision import Target
from askfew.policies.routing.router import Router
from tests.support.assistants import Person, eventually
from tests.support.console import with_entries

LABELS, EXPLAIN = "/console/labels", "/console/explain"


async def test_a_label_is_corrected_and_removed_on_every_replica(
    open_console, open_assistant, tmp_path
):
    sections = with_entries(tmp_path)
    operator, there = await open_console(**sections), await open_assistant(**sections)

    async def reply():
        await there.maintenance.learn()
        return await Person(there, f"rest:{len(operator.urls)}").say("book a flight")

    await operator.post(EXPLAIN, query="book a flight", skill="payroll/payslip")
    assert "Payslips" in await reply()
    listed = await operator.open(LABELS)
    assert "book a flight Payroll: my payslip" in listed.text

    [id] = listed.values("label")
    page = await operator.post(LABELS, label=id, skill="/")
    assert "book a flight Nothing should answer" in page.text
    assert "Taught. For that query, the assistant now abstains." in page.text
    assert there.settings.phrases.fallback in await reply()

    page = await operator.post(LABELS, label=id)
    assert "No labels yet" in page.text
    assert "Removed. For that query, the assistant now answers with “Travel" in page.text
    assert "Flights" in await reply()
    assert "Already gone" in (await operator.post(LABELS, label=id, skill="travel")).text
    assert not any("flight" in url for url in operator.urls)


@pytest.mark.parametrize("choice", [{}, {"keep": "on"}])
async def test_a_corrected_label_is_still_its_persons(operator, choice):
    assistant = operator.server.assistant
    await Person(assistant, "rest:a").say("sunny")
    [filed] = await assistant.archive.doubts()
    await operator.post("/console/review", id=filed.doubt.id, skill="travel", **choice)
    await operator.post(
        LABELS, label=(await operator.open(LABELS)).values("label"), skill="payroll"
    )
    [label] = await assistant.router.consult(Router.labels)
    assert (label.skill, label.at) == ("payroll", math.inf if choice else filed.doubt.at)

    await forget.forget(assistant.settings, "a")

    async def is_erased():
        return not await assistant.router.consult(Router.labels)

    await eventually(is_erased)


async def test_labels_are_searched_by_their_words_and_their_target(operator):
    assistant = operator.server.assistant
    events = [teach.labelled(f"Rain {n}", Target("travel") if n else None) for n in range(30)]
    await assistant.store.stream.append(*events)
    await assistant.maintenance.learn()
    assert "30 labels" in (await operator.open(LABELS)).text
    page = await operator.post(LABELS, search="TRAVEL rain", page="2")
    assert "Page 2 of 2" in page.text and len(page.values("label")) == 9
    assert "1 of 30 labels" in (await operator.post(LABELS, search="nothing")).text
    for number in ("0", "99", "x", "²", "9" * 5000):
        assert (await operator.post(LABELS, page=number)).values("label")


async def test_a_page_stays_light_among_many_entries(open_console, tmp_path):
    operator = await open_console(**with_entries(tmp_path, more=300))
    await Person(operator.server.assistant).say("rain forecast")
    assert len((await operator.open("/console/review")).values("skill")) < 10
    found = await operator.post("/console/find", find="form", **{"from": "review"})
    assert len(found.values("skill")) == 12 and "288 more" in found.text
    found = await operator.post("/console/find", find="217 form", **{"from": "review"})
    assert found.values("skill") == ["payroll/form_217"]


async def test_past_the_cap_a_new_label_is_refused_and_an_old_one_can_change(operator, monkeypatch):
    monkeypatch.setattr(teach, "MAX_LABELS", 1)
    for skill in ("travel", "payroll"):
        await operator.post(EXPLAIN, query="rain", skill=skill)
    form = {"query": "sunny", "skill": "travel"}
    refused = await operator.http.post(operator.server.private + EXPLAIN, data=form)
    assert refused.status == 413 and "Nothing was taught" in await refused.text()
