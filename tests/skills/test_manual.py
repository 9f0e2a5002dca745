"""The examples in docs/skills.md and docs/answers.md, run as they stand."""

import sys

import yaml
from aiohttp import web
from aiohttp.test_utils import TestServer

from askfew.assistant.config.settings import load_settings
from askfew.assistant.typed.replies import read_yes_no
from askfew.skills import Request
from tests.support.manual import blocks


async def test_the_skills_of_the_manual_answer(harness, monkeypatch):
    config, payroll = blocks("skills.md", "yaml")
    travel, games = blocks("skills.md", "python")
    for name, text in {"askfew.yml": config, "payroll.yml": payroll, "games.py": games}.items():
        (harness.folder / name).write_text(text)
    assert len(load_settings(harness.folder / "askfew.yml").skills) == 7

    apps = []
    monkeypatch.setattr(web, "run_app", lambda app, **_: apps.append(app))
    monkeypatch.setattr(sys, "path", list(sys.path))
    exec(travel, {})
    server = await harness.stack.enter_async_context(TestServer(apps[0]))
    configs = yaml.safe_load(config)["skills"]
    skills = await harness.open(
        payroll=configs["payroll"],
        dice=configs["dice"],
        travel=configs["travel"] | {"url": str(server.make_url(""))},
    )
    del sys.modules["games"]

    assert "25th" in (await skills.answer("payroll", Request("payday", "c"))).text
    assert "You rolled" in (await skills.answer("dice", Request("roll", "c"))).text
    asked = await skills.answer("travel", Request("a flight", "c"))
    booked = await skills.answer("travel", Request("Oslo", "c", asked.context))
    assert booked.text == "Booked to Oslo."


def test_the_translation_of_the_manual_is_understood(tmp_path):
    config = blocks("skills.md", "yaml")[0] + blocks("answers.md", "yaml")[1]
    (tmp_path / "askfew.yml").write_text(config, "utf-8")
    assert read_yes_no("ja bitte", load_settings(tmp_path / "askfew.yml").words) is True
