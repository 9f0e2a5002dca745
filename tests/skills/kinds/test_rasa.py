import shutil

import pytest

from askfew.inputs.errors import UserError
from askfew.skills import Declined, Request
from askfew.skills.kinds.rasa import read_nlu
from askfew.skills.values import SkillFailed
from tests.support import rasa
from tests.support.skills import status, unembedded

NLU = """\
version: "3.1"
nlu:
- intent: cancel_card
  examples: |
    - cancel my card
    - block my [credit](kind) card
    - freeze my [debit]{"entity": "kind"} card please
- intent: transfer
  examples:
  - text: transfer money
    metadata: {sentiment: neutral}
  - text: send money to a friend
- intent: confirm
  examples: |
    - yes
    - go ahead
- synonym: credit
  examples: |
    - visa
"""
RULES = """\
version: "3.1"
rules:
- rule: cancel
  steps: [{intent: cancel_card}, {action: utter_sure}]
- rule: confirm
  steps: [{intent: confirm}, {action: utter_cancelled}]
- rule: start a transfer
  steps: [{intent: transfer}, {action: transfer_form}, {active_loop: transfer_form}]
- rule: end a transfer
  condition: [{active_loop: transfer_form}]
  steps:
  - action: transfer_form
  - active_loop: null
  - slot_was_set: [{requested_slot: null}]
  - action: utter_sent
"""
DOMAIN = """\
version: "3.1"
intents: [cancel_card, transfer, confirm]
entities: [kind]
forms: {transfer_form: {required_slots: [payee]}}
slots:
  payee:
    type: text
    influence_conversation: false
    mappings:
    - type: from_text
      conditions: [{active_loop: transfer_form, requested_slot: payee}]
responses:
  utter_sure: [{text: "Are you sure?", buttons: [{title: "Yes", payload: /confirm}]}]
  utter_cancelled:
  - {text: Cancelled., image: "https://example.com/receipt", custom: {card: gone}}
  utter_ask_payee: [{text: Name the payee.}]
  utter_sent: [{text: "Sent to {payee}."}]
"""


def write_data(folder):
    (folder / "data").mkdir()
    (folder / "data" / "nlu.yml").write_text(NLU)
    (folder / "data" / "rules.yml").write_text(RULES)
    return folder / "data"


def test_training_data_is_read_as_plain_examples(tmp_path):
    assert read_nlu(write_data(tmp_path)) == {
        "cancel_card": ["cancel my card", "block my credit card", "freeze my debit card please"],
        "transfer": ["transfer money", "send money to a friend"],
        "confirm": ["yes", "go ahead"],
    }


@pytest.mark.parametrize("intent", ["nlu_fallback", "out_of_scope", "affirm", "deny", "greet"])
async def test_a_bot_that_hears_an_excluded_intent_declines_and_stays_up(harness, intent):
    routes = {"/model/parse": {"intent": {"name": intent, "confidence": 0.9}}}
    url = await harness.serve(routes | {"/webhooks/rest/": status(200)})
    skills = await harness.open(bank={"kind": "rasa", "url": url, "exclude_intents": ["greet"]})
    for source in "abcd":
        heard = await skills.bids(unembedded("payday"), source=source)
        assert (heard.bids, heard.failed) == ({}, set())
        assert isinstance(heard.failures["bank"], Declined)
    assert await skills.check() == []


async def test_excluded_intents_give_no_examples_and_no_bid_without_the_api(harness):
    more = {"affirm": "yes please", "out_of_scope": "cancel my pizza", "chat/name": "who are you"}
    entries = "".join(f"- intent: {name}\n  examples: [{text}]\n" for name, text in more.items())
    (harness.folder / "nlu.yml").write_text(NLU + entries)
    config = {"kind": "rasa", "url": await harness.serve({}), "nlu": "nlu.yml"}
    skills = await harness.open(bank=config | {"exclude_intents": ["transfer", "chat"]})
    assert list(skills.examples["bank"]) == ["cancel_card", "confirm"]
    for text in (*more.values(), "transfer some money"):
        assert (await skills.bids(unembedded(text))).bids == {}
        assert skills.bid_from_examples("bank", text).confidence == 0
    assert (await skills.bids(unembedded("cancel my card"))).bids["bank"].confidence == 1
    with pytest.raises(UserError, match=r"no intent `tranfer`\. Did you mean `transfer`"):
        await harness.open(bank=config | {"exclude_intents": ["tranfer", "deny"]})


async def test_check_holds_the_excluded_intents_against_the_bots_domain(harness):
    routes = {"/model/parse": {"intent": {"name": "greet"}}, "/webhooks/rest/": status(200)}
    url = await harness.serve(routes | {"/domain": {"intents": ["pay", {"greet": {}}]}})
    config = {"kind": "rasa", "url": url, "exclude_intents": ["pay", "greet", "gret"]}
    [problem] = await (await harness.open(bank=config)).check()
    assert "no intent `gret`. Did you mean `greet`?" in problem


async def test_a_crash_is_a_failure_and_check_misses_the_rest_channel(harness):
    parsed = {"intent": {"name": "nlu_fallback", "confidence": 0.7}}
    url = await harness.serve({"/model/parse": parsed, "/webhooks/rest/webhook": []})
    skills = await harness.open(bank={"kind": "rasa", "url": f"{url}/webhooks/rest/webhook"})
    with pytest.raises(SkillFailed, match="empty"):
        await skills.answer("bank", Request("payday", "c"))
    assert "credentials.yml" in (await skills.check())[0]


async def test_a_bot_with_no_api_and_no_examples_has_no_bid_and_check_says_so(harness):
    url = await harness.serve({"/webhooks/rest/": status(200)})
    skills = await harness.open(bank={"kind": "rasa", "url": url})
    bids = await skills.bids(unembedded("cancel my card"))
    assert (bids.bids, bids.failed) == ({}, set())
    assert "--enable-api" in (await skills.check())[0]


async def answer_to(harness, messages, tracker=None):
    parsed = {"intent": {"name": None, "confidence": 0.0}, "commands": []}
    routes = {"/model/parse": parsed, "/conversations/{id}/tracker": tracker or {}}
    url = await harness.serve(routes | {"/webhooks/rest/webhook": messages})
    skills = await harness.open(bank={"kind": "rasa", "url": url, "examples": ["send money"]})
    assert (await skills.bids(unembedded("send money"))).bids["bank"].confidence > 0.5
    return await skills.answer("bank", Request("send money", "c"))


@pytest.mark.parametrize(
    ("flows", "kept"),
    [
        (["transfer", "pattern_collect_information"], True),
        (["transfer", "pattern_continue_interrupted", "pattern_collect_information"], True),
        (["pattern_completed", "pattern_collect_information"], False),
        ([], False),
    ],
)
async def test_a_bot_of_flows_bids_by_its_examples_and_is_kept_during_a_flow(harness, flows, kept):
    stack = [
        {"frame_id": "A1", "flow_id": f, "step_id": "0", "type": f if "pattern" in f else "flow"}
        for f in flows
    ]
    answer = await answer_to(harness, [{"text": "Name it."}], {"active_loop": {}, "stack": stack})
    assert (answer.keep, answer.tentative) == (kept, not kept)


async def test_every_attached_address_is_passed_on_as_a_link(harness):
    first, second = "https://example.com/a.pdf", "https://example.com/b.png"
    answer = await answer_to(harness, [{"attachment": first}, {"image": second}])
    assert (answer.link, answer.text, answer.extras) == (first, second, {})


async def test_other_attachments_and_custom_payloads_are_an_answer(harness):
    messages = [{"custom": {"a": 1}}, {"attachment": {"type": "video"}}, {"custom": {"b": 2}}]
    answer = await answer_to(harness, messages)
    assert answer.extras == {"attachment": {"type": "video"}, "custom": [{"a": 1}, {"b": 2}]}


@pytest.fixture(scope="module", params=[True, False], ids=["with its API", "without"])
def bank(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    (folder / "domain.yml").write_text(DOMAIN)
    config = shutil.copy(rasa.ROOT / "config.yml", folder / "config.yml")
    config.write_text(config.read_text().replace("action_askfew_route", "action_default_fallback"))
    data = write_data(folder)
    with rasa.run(rasa.train(folder), folder, api=request.param) as bot:
        yield bot, request.param, data


@pytest.mark.rasa
async def test_a_real_bot_as_a_skill(harness, bank):
    bot, has_api, data = bank
    config = {"kind": "rasa", "url": bot.url, "bid_timeout": 30}
    skills = await harness.open(bank=config if has_api else config | {"nlu": data})

    async def say(text, conversation="{ann}:1"):
        return await skills.answer("bank", Request(text, conversation))

    assert await skills.check() == []
    heard = await skills.bids(unembedded("please cancel my card"))
    assert heard.bids["bank"].intent == "cancel_card"
    if has_api:
        picky = await harness.open(bank=config | {"exclude_intents": ["transfer", "gret"]})
        assert (await picky.bids(unembedded("transfer money"))).bids == {}
        assert "no intent `gret`" in (await picky.check())[0]
    asked = await say("cancel my card")
    assert (asked.text, asked.keep, asked.buttons) == (
        "Are you sure?",
        True,
        (("Yes", "/confirm"),),
    )
    done = await say("/confirm")
    assert (done.text, done.link) == ("Cancelled.", "https://example.com/receipt")
    assert done.extras == {"custom": {"card": "gone"}}

    form = await say("/transfer")
    assert (form.text, form.keep) == ("Name the payee.", has_api)
    assert (await say("/confirm", "someone else")).text == "Cancelled."
    sent = await say("a friend")
    assert (sent.text, sent.keep) == ("Sent to a friend.", False)
