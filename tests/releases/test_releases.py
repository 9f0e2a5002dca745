"""What each release stored opens whole. `record.py` wrote the folders; never change them."""

import gzip
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from askfew.app.server import Listening, serving
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import load_settings
from tests.support.assistants import eventually

RELEASES = [seen.parent for seen in sorted(Path(__file__).parent.glob("*/seen.json"))]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def seen(request, tmp_path, monkeypatch):
    """What the release showed. Its project, with its private Redis, is the working folder."""
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    (data := tmp_path / ".askfew" / "appendonlydir").mkdir(parents=True)
    for packed in (tmp_path / "appendonlydir").iterdir():
        (data / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))
    monkeypatch.chdir(tmp_path)
    for variable in ("ASKFEW_REDIS_URL", "ASKFEW_TOKEN", "ASKFEW_CONFIG"):
        monkeypatch.delenv(variable, raising=False)
    return json.loads(Path("seen.json").read_text())


def askfew(*arguments):
    return subprocess.check_output(
        [Path(sys.executable).with_name("askfew"), *arguments], text=True
    )


def move_webhook(port):
    config = Path("askfew.yml")
    config.write_text(re.sub(r":\d+/", f":{port}/", config.read_text()))


def test_its_model_predicts_the_same(seen):
    """Later releases add columns at the end."""
    now = askfew("predict", "triage", "tickets.csv", "--confidence").splitlines()
    for line, before in zip(now, seen["predictions"].splitlines(), strict=True):
        assert f"{line},".startswith(f"{before},")


@pytest.mark.parametrize("records", ["runs", "decisions"])
def test_its_records_are_exported_whole(seen, records):
    lines = askfew("export", records, "--format", "jsonl").splitlines()
    for old, line in zip(seen[records], lines, strict=True):
        assert old.items() <= json.loads(line).items()


async def test_a_server_carries_on_from_its_redis(seen, stack):
    delivered = set()

    async def receive(request):
        delivered.add((await request.json())["result"]["run"])
        return web.Response()

    (tickets := web.Application()).router.add_post("/tickets", receive)
    receiver = await stack.enter_async_context(TestServer(tickets))
    move_webhook(receiver.port)
    assistant = await stack.enter_async_context(Assistant.open(load_settings()))
    server = await stack.enter_async_context(serving(assistant, Listening(port=0, private_port=0)))
    http = await stack.enter_async_context(aiohttp.ClientSession(raise_for_status=True))

    async def say(sender, message):
        body = {"sender": sender, "message": message}
        replies = await (
            await http.post(f"{server.public}/webhooks/rest/webhook", json=body)
        ).json()
        return replies[0]

    def button(sender, title):
        return next(each["payload"] for each in seen["buttons"][sender] if each["title"] == title)

    finished = await say("half done", button("half done", "dark"))
    assert finished["custom"]["askfew_result"]["answers"] == {"powers_on": "no", "light": "dark"}
    confirmed = await say("confirming", "yes")
    assert confirmed["custom"]["askfew_result"]["answers"]["light"] == "amber"
    assert "Thank you" in (await say("unrated", button("unrated", "★★★★★")))["text"]

    labels = {
        "where is my zebra voucher": "Trips",
        "the okapi scheme": "Payday",
        "giraffe allowance rules": "Trips",
    }
    for text, answer in labels.items():
        assert (await say(text, text))["text"].startswith(answer)
    rated = await assistant.router.consult(lambda router: router.snapshot())
    assert b"what day is my salary paid" in rated and b"book me a flight to Oslo" in rated
    review = await (await http.get(f"{server.private}/console/review")).text()
    assert "how tall is a volcano" in review
    await eventually(lambda: delivered >= {run["run"] for run in seen["runs"]})
