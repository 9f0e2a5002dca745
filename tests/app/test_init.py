"""`askfew init`, in a new folder and in Rasa projects of several shapes."""

import pytest
from ruamel.yaml import YAML

from askfew.actions.names import ACTIONS
from askfew.app.starter.scaffold import TEMPLATES, scaffold
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import load_settings
from askfew.inputs.errors import UserError
from tests.support.assistants import Person
from tests.support.guide import follow_steps
from tests.support.rasa import ROOT

PROJECT = {
    "config.yml": "language: en\npipeline:\npolicies:\n",
    "domain.yml": "intents:\n- greet\n- bye: {use_entities: []}\nentities: []\nslots:\n",
    "endpoints.yml": "#action_endpoint:\n",
    "data/rules.yml": "rules:\n- rule: greet\n  steps:\n  - intent: greet\n",
    "actions/actions.py": "# class Hello(Action):\n",
}


def make_project(folder, changes=()):
    for name, text in (PROJECT | dict(changes)).items():
        if text is not None:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def rule_intents(path):
    return [rule["steps"][0].get("intent") for rule in YAML().load(path)["rules"]]


def test_the_starter_bot_is_the_bot_at_the_root():
    for name, content in contents(TEMPLATES / "bot").items():
        assert (ROOT / name).read_bytes() == content


async def test_the_starter_answers_and_asks(tmp_path, glove, redis_url, monkeypatch):
    monkeypatch.setenv("ASKFEW_REDIS_URL", redis_url)
    assert "Left for you" not in scaffold(tmp_path / "new")
    with (tmp_path / "new" / "askfew.yml").open("a") as config:
        config.write(f"router: {{encoder: {glove}}}\nnamespace: starter\n")
    async with Assistant.open(load_settings(tmp_path / "new")) as assistant:
        person = Person(assistant)
        assert "travel portal" in await person.say("I need a hotel")
        await person.start()
        assert person.turn.asking


def test_a_second_run_changes_nothing(tmp_path):
    scaffold(tmp_path)
    (tmp_path / "faqs" / "travel.yml").unlink()
    before = contents(tmp_path)
    assert "Left for you" not in scaffold(tmp_path)
    assert contents(tmp_path) == before


def test_a_rasa_project_keeps_its_files_and_is_complete_after_the_printed_steps(tmp_path):
    make_project(tmp_path, {"faqs/payroll.yml": "mine"})
    before = contents(tmp_path)
    report = scaffold(tmp_path)
    assert before.items() <= contents(tmp_path).items()
    assert "Kept your faqs/payroll.yml" in report
    assert "--actions" not in report
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["rules.yml"]

    follow_steps(report, tmp_path)
    assert YAML().load(tmp_path / "domain.yml")["actions"] == list(ACTIONS)
    assert "Left for you" not in scaffold(tmp_path)


def test_only_intents_with_rules_may_interrupt_where_there_are_stories(tmp_path):
    make_project(tmp_path, {"data/stories.yml": "stories:\n- steps:\n  - intent: bye\n"})
    scaffold(tmp_path)
    assert load_settings(tmp_path).rasa.interruptions == ("greet",)


def test_a_domain_folder_gets_a_file_of_ours_with_only_what_it_lacks(tmp_path):
    make_project(tmp_path, {"domain.yml": None, "domain/main.yml": "entities: [name]"})
    report = scaffold(tmp_path)
    assert YAML().load(tmp_path / "domain" / "askfew.yml")["entities"] == ["token", "stars"]
    assert "nlu_fallback" in rule_intents(tmp_path / "data" / "askfew.yml")
    assert "rasa train --domain domain" in report


@pytest.mark.parametrize("intent", ["nlu_fallback", "start_questionnaire", "rate"])
def test_no_rule_of_ours_contradicts_one_of_the_project(tmp_path, intent):
    make_project(tmp_path, {"data/rules.yml": f"rules:\n- steps:\n  - intent: {intent}\n"})
    report = scaffold(tmp_path)
    ours = rule_intents(tmp_path / "askfew-rules.yml")
    assert intent not in ours
    assert len(ours) == 6
    assert intent in report.partition("\n3. ")[2]


def test_a_slot_that_our_buttons_would_overwrite_is_pointed_out(tmp_path):
    slots = "slots:\n  caller: {type: text, mappings: [{type: from_entity, entity: name}]}\n"
    make_project(tmp_path, {"domain.yml": slots})
    report = scaffold(tmp_path)
    assert "slot caller" in report
    assert "not_intent: start_questionnaire" in report


def test_a_project_with_actions_is_told_to_host_them(tmp_path):
    endpoint = "action_endpoint: {url: 'http://localhost:5055/webhook'}"
    actions = "class Hello(Action): ..."
    make_project(tmp_path, {"actions/actions.py": actions, "endpoints.yml": endpoint})
    report = scaffold(tmp_path)
    assert "--actions actions" in report
    assert "endpoints.yml" not in report


def test_a_broken_domain_is_named_before_anything_is_written(tmp_path):
    make_project(tmp_path, {"domain.yml": "intents: [greet\nslots: {"})
    with pytest.raises(UserError, match=r"domain\.yml, line"):
        scaffold(tmp_path)
    assert not (tmp_path / "askfew.yml").exists()


def test_a_file_in_place_of_the_folder_is_an_error(tmp_path):
    (tmp_path / "bot").touch()
    with pytest.raises(UserError, match="Cannot write"):
        scaffold(tmp_path / "bot")
