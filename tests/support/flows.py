"""A stand-in for Rasa Pro that steps through flows and calls a real action server.

It follows the source of Pro 3.21, for the kinds of step that our flows use. It has no language
model: text that no step collects goes to the pattern that the test names.
"""

from dataclasses import dataclass, field
from itertools import count

from ruamel.yaml import YAML

from askfew.app.starter.additions import TEMPLATES
from tests.support.action_servers import post

_ids = count()


@dataclass
class FlowBot:
    url: str
    own_flows: dict = field(default_factory=dict)
    slots: dict = field(default_factory=dict)
    stack: list = field(default_factory=list)
    ran: list = field(default_factory=list)
    """The host's own actions."""

    def __post_init__(self):
        self.flows = YAML().load(TEMPLATES / "calm" / "flows.yml")["flows"] | self.own_flows

    async def say(self, text, flow="pattern_search", intent=None):
        self.responses, self._latest = [], "action_listen"
        if self.stack:
            intent, self._latest = None, "action_run_slot_rejections"
        else:
            intent = text[1:].partition("{")[0] if text.startswith("/") else intent
            triggered = (
                name
                for name, each in self.flows.items()
                if {"intent": intent} in each.get("nlu_trigger", ())
            )
            self._running = self._run(next(triggered, flow))
        self._message = {"text": text, "intent": {"name": intent}, "message_id": next(_ids) + 1}
        await anext(self._running, None)
        return "\n".join(each.get("text", "") for each in self.responses)

    async def click(self, title):
        buttons = (b for each in self.responses for b in each.get("buttons", ()))
        return await self.say(next(b["payload"] for b in buttons if b["title"] == title))

    async def _run(self, flow):
        """Yields whenever the flow listens."""
        steps, at = self.flows[flow]["steps"], 0
        ids = {step.get("id"): number for number, step in enumerate(steps)} | {"END": len(steps)}
        self.stack.append({"frame_id": flow, "flow_id": flow, "step_id": "START", "type": "flow"})
        while at < len(steps):
            step = steps[at]
            if "action" in step:
                await self._act(step["action"])
            elif "collect" in step:
                assert step["force_slot_filling"] and step["ask_before_filling"]
                yield
            elif other := step.get("call") or step.get("link"):
                async for _ in self._run(other):
                    yield
            at = ids[self._branch(step["next"])] if "next" in step else at + 1
        self.stack.pop()

    def _branch(self, links):
        if isinstance(links, str):
            return links
        slot = links[0]["if"].removeprefix("slots.").removesuffix(" is not null")
        return links[1]["else"] if self.slots.get(slot) is None else links[0]["then"]

    async def _act(self, action):
        latest, self._latest = self._latest, action
        if not action.startswith("action_askfew_"):
            self.ran.append(action)
            return
        tracker = {
            "sender_id": "ada",
            "slots": self.slots,
            "latest_message": self._message,
            "latest_action_name": latest,
            "active_loop": {},
            "stack": self.stack,
        }
        status, body = await post(self.url, {"next_action": action, "tracker": tracker})
        assert status == 200, "After a rejection, a flow would run the same step again."
        self.responses += body["responses"]
        for event in body["events"]:
            if event["event"] == "slot":
                self.slots[event["name"]] = event["value"]
            else:
                assert event["event"] == "followup" and event["name"] != "action_listen"
                await self._act(event["name"])
