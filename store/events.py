"""All that changes the router. Every replica applies these in the order of one stream."""

from typing import Literal

from askfew.store.records import Record, Remark

Signal = Literal["rating", "engagement", "remark"]


class Feedback(Record, tag="feedback/1"):
    decision: bytes
    person: str
    at: float
    rating: float | None = None
    dwell: float | None = None
    """Seconds away on the link; 0 if it was left unclicked."""
    remark: Remark | None = None
    earlier: Signal | tuple[Signal, ...] | None = None
    """The signals that earlier events have taught already."""
    source: str = ""
    """The hash of an anonymous visitor's network."""


class Chosen(Record, tag="chosen/1"):
    """A click on a menu of skills, each with its entry if it has entries."""

    decision: bytes
    person: str
    at: float
    shown: list[tuple[str, str | None]]
    chosen: int | None
    """Its place in `shown`, or None for "None of these"."""
    source: str = ""


class Configured(Record, tag="configured/1"):
    skills: dict[str, dict[str, list[str]]]
    encoder: str
    algorithm: str | None = None
    picks: tuple[str, ...] = ()
    """The skills among whose entries the router picks."""


class Labelled(Record, tag="labelled/1"):
    text: str
    skill: str
    """Empty if no skill should answer."""
    person: str
    at: float | None = None
    """When the person said it, from which it expires. None keeps it as an example."""
    entry: str | None = None


class Relabelled(Record, tag="relabelled/1"):
    id: str
    skill: str | None = None
    entry: str | None = None


class Unlabelled(Record, tag="unlabelled/1"):
    id: str


class Forgotten(Record, tag="forgotten/1"):
    people: list[str]


class Expired(Record, tag="expired/1"):
    before: float


Event = Feedback | Chosen | Configured | Labelled | Relabelled | Unlabelled | Forgotten | Expired
