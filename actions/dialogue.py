"""What our three actions do, whichever server runs them.

While a question or a skill waits for the next message, the action makes itself Rasa's active
loop, as a form does. It then sees each message before the host bot's rules and stories do, and
rejects those that are the host's to answer.
"""

from collections.abc import Sequence
from typing import Any, TypedDict

from msgspec import json

from askfew.actions.flows import Event, for_flow
from askfew.actions.names import ACTIONS, LISTEN, QUESTIONNAIRE, ROUTE
from askfew.actions.portable import to_responses
from askfew.actions.reading import is_return, read_message
from askfew.actions.tracker import Tracker
from askfew.assistant.assistant import Assistant
from askfew.assistant.messages import Refused, Reply, Result, TurnResult


class ActionResult(TypedDict):
    """An action's result, in the shape that Rasa expects."""

    events: list[Event]
    responses: list[dict[str, Any]]


class ActionRejected(Exception):
    """The message is for the host bot, which should choose another action."""


async def run_action(assistant: Assistant, action: str, tracker: Tracker) -> ActionResult:
    """Run one of ACTIONS. Raises only ActionRejected."""
    result = await _run_action(assistant, action, tracker)
    if tracker.flow:
        result["events"] = for_flow(result["events"], tracker.loop.name)
    return result


async def _run_action(assistant: Assistant, action: str, tracker: Tracker) -> ActionResult:
    settings = assistant.settings
    out_of_scope = settings.rasa.out_of_scope
    # As the core fallback we also run after any action that no rule continues, such as one that
    # we asked for. The message has then had its answer.
    if action == ROUTE and out_of_scope and tracker.latest_action_name == out_of_scope:
        return _then(LISTEN)
    try:
        turn = await assistant.handle(read_message(action, tracker, settings))
    except Refused as refusal:
        return say(str(refusal))
    if turn.repeated and tracker.already_acted:
        return _then(LISTEN)
    if turn.handled:
        replies = () if is_return(tracker) and not turn.asking else turn.replies
        responses = to_responses(replies, tracker.latest_input_channel)
        return ActionResult(events=_events(turn, tracker), responses=responses)
    in_our_loop = tracker.loop.name == ROUTE
    claimed = in_our_loop and tracker.claimed
    if action == QUESTIONNAIRE or out_of_scope is None or claimed:
        raise ActionRejected("askfew leaves this message to the host bot.")
    utters = out_of_scope.startswith("utter_")
    result = _then(LISTEN, [{"response": out_of_scope}]) if utters else _then(out_of_scope)
    if in_our_loop:
        result["events"].insert(0, {"event": "active_loop", "name": None})
    return result


def say(text: str) -> ActionResult:
    """Say one sentence and leave the dialogue as it stands."""
    return _then(LISTEN, to_responses([Reply(text)], None))


def _then(action: str, responses: Sequence[dict[str, Any]] = ()) -> ActionResult:
    return ActionResult(events=[_followup(action)], responses=list(responses))


def _events(turn: TurnResult, tracker: Tracker) -> list[Event]:
    if turn.failed:
        return [_followup(LISTEN)]
    events = _slots(turn.result) if turn.result else []
    ours = ROUTE if turn.holding else QUESTIONNAIRE if turn.asking else None
    then = turn.result.action if turn.result else None
    if tracker.loop.name not in (None, *ACTIONS) and not turn.asking:
        # We interrupted the host's own form, which goes on once the skill is done.
        then = then or (None if turn.holding else tracker.loop.name)
    elif ours != tracker.loop.name or tracker.loop.rejected:
        events.append({"event": "active_loop", "name": ours})
    return [*events, _followup(then or LISTEN)]


def _slots(result: Result) -> list[Event]:
    rest = json.decode(json.encode(result))
    del rest["action"]
    values = {
        "askfew_outcome": rest.pop("outcome"),
        "askfew_answers": rest.pop("answers"),
        "askfew_result": rest,
    }
    return [{"event": "slot", "name": name, "value": value} for name, value in values.items()]


def _followup(action: str) -> Event:
    return {"event": "followup", "name": action}
