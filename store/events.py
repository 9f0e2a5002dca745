"""All that changes the router. Every replica applies these in the order of one stream."""

from typing import Literal

from askfew.store.records import Record


class Feedback(Record, tag="feedback/1"):
    decision: bytes
    person: str
    at: float
    rating: float | None = None
    dwell: float | None = None
    """Seconds away on the link; 0 if it was left unclicked."""
    earlier: Literal["rating", "engagement"] | None = None
    """The signal that an earlier event has taught already."""
    source: str = ""
    """The hash of an anonymous visitor's network."""


class Configured(Record, tag="configured/1"):
    skills: dict[str, dict[str, list[str]]]
    encoder: str
    algorithm: str | None = None


class Labelled(Record, tag="labelled/1"):
    text: str
    skill: str
    person: str
    at: float | None = None
    """When the person said it, from which it expires. None keeps it as an example."""


class Forgotten(Record, tag="forgotten/1"):
    people: list[str]


class Expired(Record, tag="expired/1"):
    before: float


Event = Feedback | Configured | Labelled | Forgotten | Expired
