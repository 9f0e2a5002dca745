"""What goes into a turn and what comes out, in terms that no channel owns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

MAX_BUTTONS, MAX_TITLE = 5, 75
NOT_TYPED = ("/", "EXTERNAL: ")
"""How the text of a host bot's button or reminder starts."""
VISITOR_TOKEN = "widget"
"""The purpose for which the token that names an anonymous sender is signed."""


class State(Enum):
    """What a conversation waits for."""

    IDLE = auto()
    WITH_SKILL = auto()
    AT_QUESTION = auto()
    AT_MENU = auto()
    AT_CONFIRMATION = auto()
    AT_SHORTLIST = auto()
    """A questionnaire's own menu."""
    AFTER_OUTCOME = auto()


def fit_everywhere(titles: Sequence[str], room: int = MAX_BUTTONS) -> bool:
    """Whether every channel can show these as buttons. If not, some show a numbered list."""
    return len(titles) <= room and all(len(title) <= MAX_TITLE for title in titles)


@dataclass(frozen=True, slots=True)
class Message:
    """One thing that a person typed or clicked."""

    sender: str
    """The person, prefixed by the adapter with its channel, as in `slack:T1:U1`."""
    text: str
    """Typed text, or a button's payload."""
    thread: str = ""
    """The shared place where it was said; empty in a private chat. Each person has a
    conversation of their own in each place."""
    id: str | None = None
    """Names this delivery. A repeat changes nothing and gets the same replies."""
    metadata: Mapping[str, object] = field(default_factory=dict)
    """`skill` forces a skill and `exclude_skills` bars some. `answers` prefills a questionnaire
    that starts in this turn, and so does any other key that is the name of a question."""
    ticked: tuple[int, ...] | None = None
    """Option numbers, from 1, that were picked in a menu. `text` is then the payload of that
    question's first option, which names the question."""
    hand_back: bool = False
    """The caller has its own bot, which takes what is no answer or is out of scope."""
    ruled_out: frozenset[State] = frozenset()
    """States that the caller knows to be over, as Rasa does after a /restart."""
    tracks_links: bool = True
    """False when this person cannot reach our redirect, so links must go out plain."""
    origin: str | None = None
    """The address at which this person reaches us, for when no `public_url` is set."""
    anonymous: bool = False
    """Nobody vouches for the sender: one visitor can become any number of senders."""
    opening: str = ""
    """What the person said, if `text` is a payload that starts a questionnaire because of it."""

    @property
    def channel(self) -> str:
        return self.sender.partition(":")[0]


@dataclass(frozen=True, slots=True)
class Button:
    title: str
    payload: str
    role: Literal["option", "control", "star"] = "option"
    """Options come first, and typing an option's number picks it. Controls are skip and back."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """What an open question expects, for channels that can offer a fitting input."""

    kind: Literal["number", "yesno", "choice", "multi", "text", "email", "phone", "date"]
    """The options of `multi` can be sent together, as `Message.ticked`."""
    step: int
    steps: int
    """The most steps that this run can take; it may stop sooner."""
    unit: str | None = None
    low: float | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    buttons: tuple[Button, ...] = ()
    link: str | None = None
    prompt: Prompt | None = None
    skill: str | None = None
    """The title of the skill that wrote the text. Only such text may hold Markdown."""
    extras: dict[str, object] = field(default_factory=dict)
    """A Rasa skill's `attachment` and `custom`, for channels that speak Rasa's protocol. With
    these, `text` may be empty."""
    closing: bool = False
    """It tells the turn's `result`."""


@dataclass(frozen=True, slots=True)
class ClassChance:
    outcome: str
    probability: float


@dataclass(frozen=True, slots=True)
class StatedRisk:
    """A person's chance of a rare or positive class, beside its share of people in training."""

    outcome: str
    probability: float
    usual: float
    raised: bool


@dataclass(frozen=True, slots=True)
class OutcomeResult:
    """What a run predicts of one outcome."""

    outcome: float | str | None
    sure: bool
    probability: float | None
    interval: tuple[float, float] | None
    probabilities: dict[str, float] | None
    likeliest: list[ClassChance] | None
    risk: StatedRisk | None


@dataclass(frozen=True, slots=True)
class RaisedFlag:
    """The answer that ended a run, and the questionnaire or skill that takes over, if any."""

    question: str
    answer: float | str | list[str] | None
    say: str
    start: str | None = None
    skill: str | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """A finished questionnaire, with the fields of its `OutcomeResult`.

    With several outcomes, `outcome` has each one's value by name, and `outcomes` the rest.
    """

    questionnaire: str
    run: str
    answers: dict[str, float | str | list[str] | None]
    outcome: float | str | dict[str, float | str] | None
    sure: bool
    probability: float | None = None
    interval: tuple[float, float] | None = None
    action: str | None = None
    """The Rasa action that the config wants to run next."""
    probabilities: dict[str, float] | None = None
    likeliest: list[ClassChance] | None = None
    risk: StatedRisk | None = None
    outcomes: dict[str, OutcomeResult] | None = None
    opening: str | None = None
    collected: dict[str, float | str | list[str] | None] = field(default_factory=dict)
    metadata: dict[str, object] = field(default_factory=dict)
    red_flag: RaisedFlag | None = None
    revision: int = 0
    """Above 0, this corrects an earlier result of the same run."""


@dataclass(frozen=True, slots=True)
class TurnResult:
    replies: tuple[Reply, ...] = ()
    asking: bool = False
    """A questionnaire now waits for an answer."""
    holding: bool = False
    """A skill, or an offer to start a questionnaire, now waits for the next message."""
    result: Result | None = None
    handled: bool = True
    """False when the message is handed back to the caller's own bot."""
    failed: bool = False
    """The replies are an apology, and the other fields say nothing about the conversation."""
    repeated: bool = False
    """This delivery was seen before, and these are the replies that it got then."""
    stale: bool = False
    """The button was used already, has expired or is someone else's. Nothing changed."""
    rated: str | None = None
    """After a rating, the payload of the star that is stored, which may be an earlier one."""
    private_start: str | None = None
    """A questionnaire was asked for in a shared place. Send this payload as the same person,
    with no thread, and deliver those replies in private."""
    opening: str = ""
    """What to send with `private_start` as `Message.opening`."""


class Refused(Exception):
    """A message is past a limit. The text may be shown to its sender."""

    def __init__(self, text: str, status: Literal[400, 413, 429]) -> None:
        super().__init__(text)
        self.status = status
