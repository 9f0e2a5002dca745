"""One turn while it is being worked out."""

from dataclasses import dataclass, field

from askfew.assistant.messages import Button, Message, Reply, Result, TurnResult
from askfew.store.conversations import Transaction
from askfew.store.records import Conversation, Run

SIMULATED = "simulated"
"""The channel of made-up traffic."""


@dataclass(slots=True)
class TurnContext:
    message: Message
    transaction: Transaction
    now: float
    source: str
    """Who answers for this turn's feedback: the person or, if anonymous, their network."""
    replies: list[Reply] = field(default_factory=list)
    confirming: bool = False
    result: Result | None = None
    handled: bool = True
    stale: bool = False
    rated: str | None = None
    private_start: str | None = None

    @property
    def state(self) -> Conversation:
        return self.transaction.state

    @property
    def open_run(self) -> Run | None:
        return self.state.runs.get(self.state.active or "")

    @property
    def person(self) -> str:
        return self.transaction.address.person

    @property
    def simulated(self) -> bool:
        return self.message.channel == SIMULATED

    def say(self, text: str, *buttons: Button) -> None:
        self.replies.append(Reply(text, buttons))

    def finish(self) -> TurnResult:
        """Note which buttons the next typed message may pick, and sum the turn up."""
        state = self.state
        asked = bool(self.replies and self.replies[-1].prompt)
        if asked or not self.stale:
            shown = [button for reply in self.replies for button in reply.buttons]
            buttons = [] if asked and not self.confirming else shown
            state.options = [(b.title, b.payload) for b in buttons if b.role == "option"]
            state.stars = [b.payload for b in buttons if b.role == "star"]
            state.confirming = self.confirming
        return TurnResult(
            tuple(self.replies),
            asking=state.active is not None and (asked or self.message.answering),
            holding=state.hold is not None or (state.confirming and not asked),
            result=self.result,
            handled=self.handled,
            stale=self.stale,
            rated=self.rated,
            private_start=self.private_start,
        )
