"""The manual's examples work as they stand. Its `curl` examples run in test_install.py."""

import re
import shlex
from itertools import takewhile

import pytest
import typer
from ruamel.yaml import YAML

from askfew.app.cli import cli
from askfew.assistant.config.settings import Settings
from askfew.inputs.yaml_files import load_yaml
from askfew.surveys.wording import Wording
from tests.support.assistants import Person
from tests.support.manual import PAGES, ROOT, blocks, commands

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


def test_commands_are_ones_that_askfew_takes():
    lines = [line for page in PAGES for line in commands(page, "askfew")]
    assert len(lines) > 10
    for line in lines:
        words = takewhile(lambda word: word not in ("|", ">", "&&"), shlex.split(line, True))
        _, name, *arguments = words
        typer.main.get_command(cli).commands[name].make_context(name, arguments)


def test_configs_and_wordings_are_valid(tmp_path):
    path, checked = tmp_path / "example.yml", 0
    for block in (block for page in PAGES for block in blocks(page, "yaml")):
        keys = set(map(str, YAML().load(block)))
        if keys & Settings.model_fields.keys():
            has_work = keys & {"skills", "questionnaires"}
            path.write_text(block + ("" if has_work else "questionnaires: {q: {path: q}}\n"))
            load_yaml(path, Settings)
            checked += 1
        elif keys & {"outcome", "outcomes"}:
            path.write_text(block)
            load_yaml(path, Wording)
            checked += 1
    assert checked > 10


@pytest.mark.parametrize("page", ["estimators.md", "routing.md"])
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = blocks(page, "python")
    assert examples
    exec("\n".join(examples), {})


async def test_the_questionnaire_with_no_data_can_be_taken(open_assistant, tmp_path):
    wording, config = blocks("online.md", "yaml")
    (tmp_path / "laptop").mkdir()
    (tmp_path / "laptop" / "questionnaire.yml").write_text(wording)
    person = Person(await open_assistant(skills={}, **YAML().load(config)))
    await person.start("laptop")
    for _ in range(3):
        await person.say(next((b for b in ("Yes", "power") if b in person.buttons), "2 years"))
    assert person.turn.result.outcome == "spill"
