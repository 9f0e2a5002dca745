"""The guide, followed in the bot that `rasa init` makes, on real Rasa and the stock server."""

import json
import shutil
from contextlib import ExitStack

import pytest
from ruamel.yaml import YAML

from askfew.app.starter.additions import additions_to
from askfew.app.starter.rasa_project import RasaProject
from askfew.app.starter.scaffold import scaffold
from tests.support.action_servers import stock_server
from tests.support.guide import follow_steps
from tests.support.rasa import RASA, ROOT, Chat, run, train

pytestmark = pytest.mark.rasa

# Its neural pipeline takes minutes to train, and differently each time. Its stories stay.
POLICIES = "policies: [{name: MemoizationPolicy}, {name: RulePolicy}]\n"
OWN_DOMAIN = """
1. In domain.yml, add:

    intents: [order, hours, holidays, show_map]
    actions: [action_ticket, validate_order_form]
    forms: {order_form: {required_slots: [size]}}
    slots:
      size:
        type: any
        mappings: [{type: from_intent, intent: affirm, value: m}]
      age: {type: any, initial_value: 8, mappings: [{type: custom}]}
    responses:
      utter_ask_size: [{text: "Medium?"}]
      utter_open: [{text: Always open.}]
      utter_map: [{custom: {map: here}, attachment: {type: video}}]
"""
OWN_RULES = """
version: "3.1"
rules:
  - rule: wait after opening a ticket
    steps: [{action: action_ticket}]
  - rule: tell the hours
    steps: [{or: [{intent: hours}, {intent: holidays}]}, {action: utter_open}]
  - rule: show the map
    steps: [{intent: show_map}, {action: utter_map}]
  - rule: take an order
    steps: [{intent: order}, {action: order_form}, {active_loop: order_form}]
  - rule: finish the order
    condition: [{active_loop: order_form}]
    steps: [{action: order_form}, {active_loop: null}, {action: utter_happy}]
nlu:
  - intent: holidays
    examples: |
      - open during holidays
      - open during christmas holidays
      - open during easter holidays
      - shop open during holidays
      - christmas holidays open
      - easter holidays open
  - intent: show_map
    examples: |
      - rain forecast
      - weather rain forecast
      - sunny forecast
      - rain forecast umbrella
      - weather forecast
      - rain or sunny forecast
"""


@pytest.fixture(scope="module")
def bot(project):
    [template] = RASA.parents[1].glob("lib/*/site-packages/rasa/cli/initial_project")
    shutil.copytree(template, project, dirs_exist_ok=True)
    pipeline = (ROOT / "config.yml").read_text().partition("policies:")[0]
    (project / "config.yml").write_text(pipeline.replace("0.5", "0.2") + POLICIES)
    follow_steps(OWN_DOMAIN, project)
    (project / "data" / "own.yml").write_text(OWN_RULES)
    (project / "own_actions.py").rename(project / "actions" / "own.py")

    follow_steps(scaffold(project), project)
    (project / "actions" / "adaptive.py").write_text("import askfew.actions\n")
    with ExitStack() as stack:
        actions = stack.enter_context(stock_server(project, "actions"))
        bot = stack.enter_context(
            run(train(project), project, actions_url=f"{actions.url}/webhook")
        )
        maps = stack.enter_context(run(train(project), project))
        # A second copy of the bot is a skill. askfew reads this at its first call.
        config = json.loads((project / "askfew.yml").read_text())
        config["skills"]["maps"] = {"kind": "rasa", "url": maps.url, "bid_timeout": 30}
        config["skills"]["maps"]["examples"] = ["rain forecast"]
        config |= YAML().load(additions_to(RasaProject(project)).settings)
        config["rasa"]["interruptions"].remove("show_map")  # So that the skill gets it.
        (project / "askfew.yml").write_text(json.dumps(config))
        yield bot


@pytest.fixture
def chat(bot, request):
    return Chat(bot, request.node.name)


def test_the_bots_stories_work_before_and_after_a_routed_query(chat):
    assert chat.say("/greet") == "Hey! How are you?"
    assert "Payday is the 25th." in chat.say("when do I get paid")
    assert "Thank you" in chat.click("★★★★★")
    assert chat.say("/mood_great") == "Great, carry on!"


def test_a_rule_interrupts_and_an_answer_beats_the_bots_own_intent(chat):
    chat.start()
    assert chat.say("/bot_challenge") == "I am a bot, powered by Rasa.\nDoes it turn on?"
    assert "Which light" in chat.say("no")


def test_a_typed_intent_of_an_or_rule_interrupts(chat):
    chat.start()
    assert chat.say("open during holidays") == "Always open.\nDoes it turn on?"


def test_a_rasa_skills_custom_payload_and_attachment_come_through(chat):
    chat.start()
    chat.say("rain forecast", skill="maps")
    sent = {key: value for message in chat.messages for key, value in message.items()}
    assert (sent["custom"], sent["attachment"]) == ({"map": "here"}, {"type": "video"})


def test_a_slot_prefills_and_the_end_runs_the_bots_own_action(chat):
    chat.start("ticket")
    chat.say("yes")
    while "Skip" in chat.buttons:
        assert "How old" not in chat.text
        chat.click("Skip")
    assert chat.text.endswith("Ticket opened: worn out")
    assert chat.slots["askfew_answers"]["age"] == 8


def test_the_bots_own_form_goes_on_after_a_routed_query(chat):
    assert chat.say("/order") == "Medium?"
    assert "Payday" in chat.say("when do I get paid")
    assert chat.text.endswith("Medium?")
    assert chat.say("/affirm") == "Great, carry on!"
    assert chat.slots["size"] == "M"
