import asyncio
import shutil

import pytest

from askfew.assistant.messages import Message
from askfew.inputs.errors import UserError
from askfew.policies.routing.encoders import load_encoder
from askfew.policies.routing.router import Router
from askfew.skills import Answer, Declined, Request
from askfew.skills.pages import embedding
from tests.support.assistants import write_glove
from tests.support.skills import write_pages

PAGES = {
    "pay/salary.md": "# Your salary\nWages are paid on the 25th.\n"
    "## Payslips\nDownload your payslip from the portal.",
    "travel.html": "<h1>Trips</h1><p>Book a flight or a hotel with the travel desk.",
    "laptop.md": "# Laptops\n## Broken screen\nBring it to room 4.\n"
    "## Battery\nWe replace a battery that lasts under two hours.",
}
CONFIG = {"kind": "docs", "path": "pages", "base_url": "https://help.example.com/en"}


class CountingEncoder:
    def __init__(self, name=None):
        self._real, self.texts = load_encoder("minilm"), []
        self.name, self.spread = name or self._real.name, self._real.spread

    def encode(self, text):
        self.texts.append(text)
        return self._real.encode(text)


async def start(harness, files=PAGES, encoder=None):
    write_pages(harness.folder / "pages", files)
    skills = await harness.open(kb=CONFIG)
    await skills.use_encoder(encoder or load_encoder("minilm"))
    return skills


async def ask(skills, text, encoder="minilm"):
    query = Router({}, encoder).embed(text)
    bid = (await skills.bids(query)).bids["kb"]
    return bid, await skills.answer("kb", Request(text, "c", intent=bid.intent, query=query))


async def test_it_bids_its_pages_and_answers_with_the_passage_and_the_link(harness):
    skills = await start(harness)
    assert skills.searching == ["kb"]
    assert skills.entries["kb"]["pay/salary"] == "Your salary"
    assert skills.examples["kb"]["travel"] == ["Trips"]
    bid, answer = await ask(skills, "where do I get my payslip?")
    assert bid.entries["pay/salary"] > 0.9
    assert answer == Answer(
        "**Your salary: Payslips**\n\nDownload your payslip from the portal.",
        "https://help.example.com/en/pay/salary",
    )
    assert "two hours" in (await ask(skills, "my laptop runs out of power quickly"))[1].text


@pytest.mark.parametrize("text", ["who won the world cup?", "what is it", "?!", ""])
async def test_a_question_that_no_page_covers_gets_little_chance(harness, text):
    skills = await start(harness)
    assert sum((await ask(skills, text))[0].entries.values()) < 0.35
    with pytest.raises(Declined):
        await skills.answer("kb", Request(text, "c"))


async def test_it_answers_from_the_page_that_was_chosen_and_searches_if_that_is_gone(harness):
    skills = await start(harness)
    assert "travel desk" in (await skills.answer("kb", Request("pay", "c", intent="travel"))).text
    assert "portal" in (await skills.answer("kb", Request("payslip", "c", intent="gone"))).text


async def test_a_long_section_shows_the_part_that_answers(harness):
    rules = [f"Rule {number} concerns the tidiness of shared desks." for number in range(200)]
    rules[120] = "Dogs are welcome on Fridays, if they stay on a lead."
    skills = await start(harness, PAGES | {"rules.md": "# House rules\n" + " ".join(rules)})
    bid, answer = await ask(skills, "can I bring my dog on Friday?")
    assert bid.intent == "rules"
    assert rules[120] in answer.text
    assert len(answer.text) < 1_300
    assert answer.text.startswith("**House rules**\n\n… Rule")
    assert answer.text.endswith("desks. …")


async def test_a_page_is_found_among_many(harness):
    many = {f"{n}.md": f"# Error E{n}\nRestart unit {n} to clear it." for n in range(100, 160)}
    skills = await start(harness, PAGES | many)
    assert (await ask(skills, "I get error E137"))[0].intent == "137"
    assert (await ask(skills, "arrange accommodation abroad"))[0].intent == "travel"


async def test_word_vectors_serve_too(harness):
    glove = load_encoder(write_glove(harness.folder / "glove.txt"))
    skills = await start(harness, encoder=glove)
    bid, _ = await ask(skills, "plane", glove)
    assert bid.entries["travel"] > 0.75
    assert (await ask(skills, "umbrella", glove))[0].confidence < 0.2


async def embedded_at_start(harness, files=PAGES, name=None):
    await start(harness, files, encoder := CountingEncoder(name))
    return encoder.texts


async def test_only_what_is_new_is_embedded(harness):
    everything = await embedded_at_start(harness)
    assert await embedded_at_start(harness) == []
    changed = PAGES | {"laptop.md": PAGES["laptop.md"].replace("room 4", "room 5")}
    [text] = await embedded_at_start(harness, changed)
    assert "room 5" in text
    assert await embedded_at_start(harness, name="another") == everything


async def test_a_query_is_not_embedded_again(harness):
    skills = await start(harness, encoder=(encoder := CountingEncoder()))
    await ask(skills, "where is my payslip")
    assert "where is my payslip" not in encoder.texts


async def test_a_copy_of_the_project_reuses_the_cache(harness, tmp_path_factory):
    await embedded_at_start(harness)
    harness.folder = shutil.copytree(harness.folder, tmp_path_factory.mktemp("copy") / "project")
    assert await embedded_at_start(harness) == []


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-9] + bytes(9)]
)
async def test_a_damaged_cache_is_made_again(harness, damage):
    everything = await embedded_at_start(harness)
    for file in (harness.folder / ".askfew-cache").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert await embedded_at_start(harness) == everything
    assert await embedded_at_start(harness) == []


async def test_it_works_where_no_cache_can_be_written(harness, caplog):
    (harness.folder / ".askfew-cache").touch()
    assert "portal" in (await ask(await start(harness), "payslip"))[1].text
    assert "each start repeats this work" in caplog.text


async def test_a_start_that_is_cut_short_keeps_its_work(harness, monkeypatch):
    monkeypatch.setattr(embedding, "BATCH", 2)
    first = CountingEncoder()
    starting = asyncio.create_task(start(harness, encoder=first))
    while len(first.texts) < 3:  # noqa: ASYNC110
        await asyncio.sleep(0)
    starting.cancel()
    await asyncio.gather(starting, return_exceptions=True)
    rest = await embedded_at_start(harness)
    assert rest
    assert set(first.texts[:2]).isdisjoint(rest)


async def test_check_reads_the_pages_and_writes_nothing(harness):
    with pytest.raises(UserError, match=r"Skill `kb`: Cannot read .*pages: No such file"):
        await harness.open(kb=CONFIG)
    write_pages(harness.folder / "pages", {"empty.md": ""})
    with pytest.raises(UserError, match="holds no page with text"):
        await harness.open(kb=CONFIG)
    write_pages(harness.folder / "pages", PAGES)
    assert await (await harness.open(kb=CONFIG)).check() == []
    assert [path.name for path in harness.folder.iterdir()] == ["pages"]


@pytest.mark.parametrize("algorithm", ["ilinucb-plus", "ilinucb", "d-linucb"])
async def test_through_the_assistant_with_any_algorithm(open_assistant, tmp_path, algorithm):
    write_pages(tmp_path / "pages", PAGES)
    router = {"encoder": "minilm", "algorithm": algorithm}
    assistant = await open_assistant(skills={"kb": CONFIG}, questionnaires={}, router=router)
    turn = await assistant.handle(Message("rest:ann", "broken laptops", tracks_links=False))
    assert turn.replies[0].text == "**Laptops: Broken screen**\n\nBring it to room 4."
    assert turn.replies[0].link == "https://help.example.com/en/laptop"


async def test_a_menus_button_gives_the_passage_for_the_question(open_assistant, tmp_path):
    page = "# Set up\n## Install\nGet the app for {0}.\n## Alerts\nTurn on notifications in {0}."
    write_pages(
        tmp_path / "pages", {f"{os}/setup.md": page.format(os) for os in ("iOS", "Android")}
    )
    assistant = await open_assistant(skills={"kb": CONFIG}, router={"encoder": "minilm"})
    [menu] = (await assistant.handle(Message("rest:ann", "how do I turn on alerts?"))).replies
    payload = {button.title: button.payload for button in menu.buttons}["Set up (iOS)"]
    answer = (await assistant.handle(Message("rest:ann", payload))).replies[0]
    assert answer.text == "**Set up: Alerts**\n\nTurn on notifications in iOS."
    [shrug] = (await assistant.handle(Message("rest:bob", "who won the world cup?"))).replies
    assert shrug.skill is None
