"""What is kept about conversations. Each record is MessagePack, tagged with its kind and version.

A new field with a default keeps the version. Any other change needs a new one, and a migration.
"""

from typing import Literal, TypeVar

from msgspec import DecodeError, Struct, field, msgpack

from askfew.inputs.errors import UserError

Value = float | str | tuple[str, ...] | None
Remark = Literal["thanks", "objection", "rephrasing"]
"""What a person's next words said about an answer."""
T = TypeVar("T")


def read(stored: bytes, decoder: "msgpack.Decoder[T]") -> T:
    """Raises UserError for a record that this release does not know, rather than guess at it."""
    try:
        return decoder.decode(stored)
    except (DecodeError, UnicodeError):
        raise UserError(
            "A record in Redis was written by a newer askfew, or is damaged. It is left as it is. "
            "Upgrade askfew, or restore a backup."
        ) from None


class Record(Struct, tag_field="format", omit_defaults=True, kw_only=True):
    pass


class Answered(Struct, array_like=True):
    question: str
    value: Value
    chance: float = 1.0
    """The probability with which this question was chosen."""
    prefilled: bool = False
    heard: bool = False
    """The person said it unasked."""

    @property
    def asked(self) -> bool:
        """Whether the policy chose this question, at a cost to the budget."""
        return not (self.prefilled or self.heard)


class Run(Struct, omit_defaults=True):
    """A questionnaire in progress, pinned to the model version that it began with."""

    id: str
    questionnaire: str
    version: str
    answers: list[Answered] = []
    asking: str = ""
    chance: float = 1.0
    proposal: Value = None
    """A reading of typed text that waits for a yes or a no."""
    ticked: tuple[str, ...] = ()
    shortlist: tuple[str, ...] = ()
    """Options of the open question that wait for a pick."""
    changeable: tuple[str, ...] = ()
    """Answered questions that wait for a pick, of the one to ask again."""
    unbudgeted: bool = False
    """The open question only checks or changes what was heard."""
    recent: tuple[str, ...] = ()
    """The questions whose answers were just given or shown, the latest last."""
    noted: tuple[str, ...] = ()
    """The questions whose answers were read from messages to others, and shown."""
    guesses: dict[str, Value] = {}
    """Doubtful readings by question. None is an answer before it is confirmed."""
    waiting: dict[str, Value] = {}
    """Heard answers by question, whose `ask_if` rule does not hold so far."""
    enough: bool = False
    """The person wants no more questions."""
    unchanged: bool = False
    """Its answers are still those of its latest result."""
    opening: str = ""
    """The start of the message that led to the run."""
    metadata: bytes = b""
    """The caller's metadata on the message that started it, as a JSON object."""
    collected: list[Answered] = []
    """The `collect` fields so far."""
    embedding: bytes = b""
    """The opening as the model reads it, if it reads one."""
    results: int = 0
    """How many it has had. Each after the first is a correction."""


class ActiveSkill(Struct):
    """A skill asked something back, so the next message is its own."""

    skill: str
    decision: str
    until: float
    tentative: bool = False
    """The skill only ended on a question mark, so another that is sure may take the turn."""


class LatestQuery(Struct):
    """The query that the person's next words may be about."""

    decision: str
    until: float


class LatestRun(Struct):
    """The finished run that the person's next words may correct."""

    run: Run
    until: float


class Conversation(Record, tag="conversation/1"):
    runs: dict[str, Run] = {}
    """Unfinished runs by questionnaire, the latest last."""
    active_run: str | None = field(default=None, name="active")
    active_skill: ActiveSkill | None = field(default=None, name="hold")
    options: list[tuple[str, str]] = []
    """The titles and payloads of the latest buttons, from which typed text may pick."""
    confirming: bool = False
    """Those buttons are a yes and a no."""
    stars: list[str] = []
    """The payloads of the latest stars, which a typed digit picks."""
    away: str | None = None
    """The decision whose link the person has followed, and not come back from."""
    contexts: dict[str, bytes] = {}
    latest: LatestQuery | None = None
    finished: LatestRun | None = None
    metadata: bytes = b""
    """The caller's, from the latest message, if the reply to that may lead to a run."""
    unanswered: str = ""
    """The last message, if all that it got was buttons that start questionnaires."""


class PendingDecision(Record, tag="pending/1"):
    """A routing decision that waits for its feedback."""

    id: str
    decision: bytes
    skill: str
    """Empty if no skill was chosen."""
    tried: tuple[str, ...] = ()
    """Skills that must not be offered as the next best. Only 0.1.0 wrote it."""
    wants_stars: bool = False
    rating: float | None = None
    remark: Remark | None = None
    rephrases: str = ""
    """The decision on the query that this one may put another way."""
    link: Literal["none", "sent", "followed", "closed"] = "none"
    link_time: float = 0.0
    """When the link was sent or, once followed, clicked."""
    dwell: float | None = None
    source: str = ""
    """Who answers for its feedback, if not the person: the hash of a visitor's network."""
    text: str = ""
    """The whole message, if it is longer than the part of it that `decision` holds."""


class Choice(Struct, omit_defaults=True):
    title: str
    skill: str | None
    """None declines what the menu offers."""
    text: str = ""
    """What the skill is sent, for a button of its own."""
    used: bool = False
    entry: str | None = None


class Menu(Record, tag="menu/1"):
    """Buttons that lead to skills."""

    id: str
    kind: Literal["close call", "questionnaire", "next best", "skill"]
    decision: str
    choices: list[Choice]


class FinishedRun(Record, tag="run/1"):
    """Several outcomes are in `outcomes` and `truths` by name, and not in `outcome` and `truth`."""

    id: str
    questionnaire: str
    version: str
    person: str
    at: float
    answers: list[Answered]
    outcome: float | str | None
    sure: bool
    truth: float | str | None = None
    simulated: bool = False
    outcomes: dict[str, float | str] = {}
    truths: dict[str, float | str] = {}
    opening: str = ""
    collected: dict[str, Value] = {}
    metadata: bytes = b""
    red_flag: str = ""
    """The question whose answer ended it."""
    revision: int = 0


class Delivery(Record, tag="delivery/1"):
    """A webhook call that is owed for a finished run."""

    run: str
    questionnaire: str
    body: bytes
    at: float
    revision: int = 0


class LoggedDecision(Record, tag="decision/1"):
    id: str
    person: str
    at: float
    decision: bytes
    asked_for_stars: bool = False
    simulated: bool = False


class LoggedSignal(Record, tag="signal/1"):
    """Feedback on the logged decision of the same id. A dwell of 0 is an unclicked link."""

    id: str
    person: str
    at: float
    rating: float | None = None
    dwell: float | None = None
    remark: Remark | None = None


class Doubt(Record, tag="doubt/1"):
    """A query for an operator to look at: left unanswered (no skill), or answered badly."""

    id: str
    person: str
    at: float
    text: str
    skill: str | None = None
    simulated: bool = False
    entry: str | None = None
    vector: bytes = b""
    """The text's embedding by `encoder`, so that Review can group thousands at once."""
    encoder: str = ""
