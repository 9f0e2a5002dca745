"""`askfew init`, in a new folder and in Rasa projects of several shapes."""

import pytest
from ruamel.yaml import YAML

from askfew.actions.names import ACTIONS
from askfew.app.starter.additions import TEMPLATES
from askfew.app.starter.rasa_project import RasaProject
from askfew.app.starter.scaffold import scaffold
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
            (folder / name).parent.mkdir(exist_ok=True, parents=True)
            (folder / name).write_text(text, "utf-8")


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


RULES = """\
\ufeffrules:
- steps:
  - or: [{intent: greet}, {intent: "yes"}]
- steps: [{intent: faq/hours}]
- conversation_start: true
  steps: [{intent: first}]
- condition: [{active_loop: order_form}]
  steps: [{intent: in_form}]
- steps:
"""
STORIES = "stories: [{steps: [{intent: bye}]}]"


@pytest.mark.parametrize(
    "layout",
    [
        {"data/rules.yml": RULES, "data/stories.yml": STORIES},
        {"data/rules.yml": None, "data/core/all.yaml": RULES + STORIES},
        {"data/rules.yml": None, "rules.yml": RULES, "stories.yml": STORIES},
        {"data/rules.yml": None, "config.yml": "imports: [faq]", "faq/all.yml": RULES + STORIES},
    ],
)
def test_each_intent_whose_rule_holds_in_our_loop_may_interrupt(tmp_path, layout):
    make_project(tmp_path, layout)
    scaffold(tmp_path)
    assert load_settings(tmp_path).rasa.interruptions == ("faq", "greet", "yes")


def test_a_clash_is_found_among_alternatives_and_not_in_a_longer_name(tmp_path):
    rules = "rules:\n- steps:\n  - or: [{intent: nlu_fallback}]\n  - intent: rate-us\n"
    make_project(tmp_path, {"data/rules.yml": rules})
    scaffold(tmp_path)
    ours = rule_intents(tmp_path / "askfew-rules.yml")
    assert "rate" in ours and "nlu_fallback" not in ours


@pytest.mark.parametrize(
    "layout",
    [
        {"domain.yml": None, "domain.yaml": "intents: [greet]"},
        {"domain.yml": None, "domains/a/b.yml": "intents: [greet]"},
        {"domain.yml": None, "domain/askfew.yml": "entities: [token]"},
        {"config.yml": "policies: [{name: TEDPolicy}]"},
    ],
)
def test_other_projects_are_complete_after_the_printed_steps(tmp_path, layout):
    make_project(tmp_path, layout)
    follow_steps(scaffold(tmp_path), tmp_path)
    project = RasaProject(tmp_path)
    assert project.declared("actions") == set(ACTIONS)
    assert project.components("policies") in (set(), {"TEDPolicy", "RulePolicy"})
    assert (tmp_path / "data" / "askfew.yml").exists()
    assert "Left for you" not in scaffold(tmp_path)


CALM = {
    "config.yml": "pipeline: [{name: CompactLLMCommandGenerator}]\npolicies: [{name: FlowPolicy}]",
    "domain.yml": None,
    "domain/plants.yml": "actions: [water]",
    "endpoints.yml": "action_endpoint: {actions_module: garden}",
    "data/rules.yml": None,
    "data/flows/plants.yml": "flows: {water: {description: Water, steps: [{action: water}]}}",
    "garden/water.py": "class Water(Action): ...",
}


def test_a_project_of_flows_gets_flows_and_an_endpoint_that_nothing_overrides(tmp_path):
    make_project(tmp_path, CALM)
    report = scaffold(tmp_path)
    assert "askfew serve --actions garden" in report
    assert "import rasa" not in report
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["flows"]

    follow_steps(report, tmp_path)
    project = RasaProject(tmp_path)
    assert project.endpoint == {"url": "http://127.0.0.1:5055/webhook"}
    assert "NLUCommandAdapter" in project.components("pipeline")
    assert not (tmp_path / "data" / "askfew.yml").exists()
    flows = YAML().load(tmp_path / "data" / "askfew-flows.yml")["flows"]
    assert {each["intent"] for each in flows["askfew"]["nlu_trigger"]} == project.declared(
        "intents"
    )
    for step in (step for flow in flows.values() for step in flow["steps"]):
        assert step.get("action", "water") in project.declared("actions")
        if slot := step.get("collect"):
            assert slot in project.declared("slots")
            assert f"utter_ask_{slot}" in project.declared("responses")
    assert "Left for you" not in scaffold(tmp_path)


def test_a_projects_own_patterns_and_triggers_stay(tmp_path):
    own = "flows: {pattern_search: {}, review: {nlu_trigger: [{intent: {name: rate}}]}}"
    make_project(tmp_path, CALM | {"data/own.yml": own, "garden/db.py": "from rasa.x import y"})
    report = scaffold(tmp_path)
    flows = YAML().load(tmp_path / "askfew-flows.yml")["flows"]
    assert list(flows) == ["askfew", "askfew_listen", "pattern_chitchat", "pattern_cannot_handle"]
    assert {"intent": "rate"} not in flows["askfew"]["nlu_trigger"]
    for advice in ("You have a pattern_search", "the intent rate", "they import rasa"):
        assert advice in report
