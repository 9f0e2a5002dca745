"""A team's actions and ours, under `askfew serve --actions` and under the stock server."""

import asyncio
import importlib
import json
import shutil

import psutil
import pytest

from askfew.actions.names import ACTIONS, QUESTIONNAIRE
from askfew.inputs.errors import UserError
from tests.support.action_servers import Caller, post, stock_server
from tests.support.assistants import eventually
from tests.support.rasa import RASA, fetch

DOMAIN = {"forms": {"order_form": {"required_slots": ["size"]}}, "slots": {"size": {}}}


def call(action, events=(), **fields):
    tracker = {"sender_id": "ada", "slots": {"diagnosis": "flu", "size": "m"}, "events": events}
    return {"next_action": action, "tracker": tracker, "version": "3.6.21", **fields}


@pytest.fixture(scope="module")
def stock(project):
    (project / "all_actions.py").write_text("import own_actions\nimport askfew.actions\n")
    with stock_server(project, "all_actions") as server:
        yield server


@pytest.fixture
async def ours(project, open_server, monkeypatch):
    monkeypatch.chdir(project)
    monkeypatch.syspath_prepend(project)
    return (await open_server(actions=["own_actions"])).private


async def test_a_teams_actions_are_answered_as_by_the_stock_server(ours, stock):
    size_set = [{"event": "slot", "name": "size", "value": "m"}]
    history = [{"event": "bot", "text": "x" * 100}] * 55_000
    for body, options, status in [
        (call("action_echo", domain_digest="one"), {}, 449),
        (call("action_echo", domain=DOMAIN, domain_digest="one"), {}, 200),
        (call("action_echo", domain_digest="one"), {}, 200),
        (call("action_echo", domain_digest="two"), {}, 449),
        (call("action_echo", history, domain=DOMAIN), {"compress": "deflate"}, 200),
        (call("validate_order_form", size_set, domain=DOMAIN), {}, 200),
        (call("action_reject", domain=DOMAIN), {}, 400),
        (call("action_unknown", domain=DOMAIN), {}, 404),
    ]:
        expected = await post(stock.url, body, **options)
        assert expected[0] == status
        assert await post(ours, body, **options) == expected

    for path in ("/health", "/actions"):
        answers = [await asyncio.to_thread(fetch, url + path) for url in (ours, stock.url)]
        assert sorted(map(str, answers[0])) == sorted(map(str, answers[1]))
    assert set(ACTIONS) < {action["name"] for action in answers[0]}


@pytest.mark.rasa
async def test_actions_moved_out_of_rasas_own_environment_answer_as_before(ours, project, tmp_path):
    shutil.copy(project / "own_actions.py", tmp_path)
    size_set = [{"event": "slot", "name": "size", "value": "m"}]
    with stock_server(tmp_path, "own_actions", python=RASA.with_name("python")) as before:
        for name in ("action_echo", "validate_order_form", "action_reject", "action_unknown"):
            body = call(name, size_set, domain=DOMAIN)
            assert await post(ours, body) == await post(before.url, body)
        assert await post(ours, call("action_echo")) == await post(before.url, call("action_echo"))


async def test_a_call_without_a_domain_is_run_since_rasa_would_not_retry(ours):
    assert (await post(ours, call("action_ticket")))[0] == 200


async def test_a_crash_shows_no_slot_in_the_body_or_the_log(ours, caplog):
    status, body = await post(ours, call("action_crash"))
    assert status == 500
    assert "own_actions.py" in caplog.text
    assert "flu" not in json.dumps(body) + caplog.text


async def test_an_action_that_blocks_does_not_stall_the_assistant(ours):
    own = importlib.import_module("own_actions")
    blocked = asyncio.create_task(post(ours, call("action_block")))
    await eventually(own.started.is_set)
    assert "Flights" in await Caller(ours).run("route", "book a flight")
    own.released.set()
    assert (await blocked)[1]["events"][0]["value"] is True


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (None, "in the folder that holds it"),
        ("import a_library_from_elsewhere", "a_library_from_elsewhere.*pip install"),
        ("\n1 / 0", r"ZeroDivisionError.*faulty\.py:2"),
        ("def (", r"SyntaxError.*faulty\.py:1"),
        ("import yaml\nyaml.safe_load('[')", r"(?s)ParserError.*faulty\.py:2"),
        ("import json\n\njson.loads('')", r"JSONDecodeError.*faulty\.py:3"),
        ("\nimport rasa_sdk.evnts", r"faulty\.py:2\. Correct that import"),
    ],
)
async def test_actions_that_cannot_be_loaded_get_advice(
    open_server, tmp_path, monkeypatch, source, advice
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    if source:
        (tmp_path / "faulty.py").write_text(source)
    with pytest.raises(UserError, match=advice):
        await open_server(actions=["faulty"])


async def test_our_actions_run_under_the_stock_server(stock):
    rasa = Caller(stock.url, domain=DOMAIN)
    assert "\nhttps://example.com/payday\n" in await rasa.run("route", "when is payday")
    assert "Thank you" in await rasa.run("rate", rasa.buttons["★★★★★"])
    await rasa.start()
    yes = rasa.buttons["Yes"]
    await rasa.run("questionnaire", "hello", "greet", active_loop={"name": QUESTIONNAIRE})
    assert rasa.status == 400
    await rasa.run("questionnaire", yes)
    await rasa.run("questionnaire", "8")
    assert rasa.slots["askfew_outcome"] == "worn out"


async def test_the_stock_server_apologises_until_the_config_is_there_and_leaves_nothing_behind(
    project, tmp_path
):
    config = tmp_path / "askfew.yml"
    with stock_server(tmp_path, "askfew.actions", {"ASKFEW_CONFIG": str(config)}) as server:
        rasa = Caller(server.url, domain=DOMAIN)
        assert "went wrong" in await rasa.start()
        assert f"There is no {config}" in server.log.read_text()

        triage = json.loads((project / "askfew.yml").read_text())["questionnaires"]["ticket"]
        config.write_text(json.dumps({"questionnaires": {"triage": triage}}))
        assert "Does it turn on?" in await rasa.start()
        children = psutil.Process(server.pid).children(recursive=True)
        [redis] = [child for child in children if child.name().endswith("-server")]
    assert not redis.is_running()
