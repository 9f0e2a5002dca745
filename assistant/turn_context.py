"""One turn while it is being worked out."""

from dataclasses import dataclass, field

from askfew.assistant.messages import Button, Message, Reply, Result, State, TurnResult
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
    result: Result | None = None
    result_stands: bool = False
    """Whether a correction was called off, which leaves the result open to another."""
    handled: bool = True
    stale: bool = False
    rated: str | None = None
    private_start: str | None = None
    opening: str = ""
    """What led to any questionnaire that starts in this turn."""
    postscript: str = ""
    """What came after the yes that starts it, and joins its opening."""
    rephrases: str = ""
    """The decision on the earlier query that this turn's query may put another way."""
    _confirming: bool = False
    _picking: bool = False
    _in_passing: bool = False

    @property
    def conversation(self) -> Conversation:
        return self.transaction.conversation

    @property
    def open_run(self) -> Run | None:
        """The run to which the conversation returns after anything that comes between."""
        if State.AT_QUESTION in self.message.ruled_out:
            return None
        return self.conversation.runs.get(self.conversation.active_run or "")

    @property
    def finished_run(self) -> Run | None:
        """The run whose outcome was just told, while that can be corrected."""
        finished = self.conversation.finished
        return finished.run if finished and self.now < finished.until else None

    @property
    def asked(self) -> bool:
        """Whether the replies so far end in a questionnaire's question."""
        return bool(self.replies and self.replies[-1].prompt)

    @property
    def person(self) -> str:
        return self.transaction.address.person

    @property
    def simulated(self) -> bool:
        return self.message.channel == SIMULATED

    def say(self, text: str, *buttons: Button) -> None:
        self.replies.append(Reply(text, buttons))

    def say_in_passing(self, text: str) -> None:
        """Say something after which typed text may still pick the earlier buttons."""
        self.say(text)
        self._in_passing = True

    def ask_to_confirm(self, reply: Reply) -> None:
        """Send a reply whose first button a typed yes presses, and whose second a no."""
        self.ask_to_pick(reply)
        self._confirming = True

    def ask_to_pick(self, reply: Reply) -> None:
        """Send a questionnaire's menu, whose buttons typed text picks as it does any menu's."""
        self.replies.append(reply)
        self._picking = True

    def finish(self) -> TurnResult:
        """Note which buttons the next typed message may pick, and sum the turn up."""
        conversation, asked = self.conversation, self.asked
        if asked or not (self.stale or self._in_passing):
            shown = [button for reply in self.replies for button in reply.buttons]
            buttons = [] if asked and not self._picking else shown
            conversation.options = [(b.title, b.payload) for b in buttons if b.role == "option"]
            conversation.stars = [b.payload for b in buttons if b.role == "star"]
            conversation.confirming = self._confirming
            if not (self.result or self.result_stands):  # The person has moved on.
                conversation.finished = None
        if asked and not any(reply.skill for reply in self.replies):
            conversation.latest = None
        offered = conversation.confirming and not asked
        return TurnResult(
            tuple(self.replies),
            asking=asked or self.open_run is not None,
            holding=conversation.active_skill is not None or offered,
            result=self.result,
            handled=self.handled,
            stale=self.stale,
            rated=self.rated,
            private_start=self.private_start,
            opening=self.opening if self.private_start else "",
        )
