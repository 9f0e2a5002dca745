"""A question as a person sees it."""

from dataclasses import dataclass

from askfew.surveys.ticket_wording import FieldKind
from askfew.surveys.wording import Kind


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """One column as a person sees it. A yes/no question has the values "yes" and "no"."""

    name: str
    text: str
    kind: Kind
    options: tuple[Option, ...] = ()
    unit: str | None = None
    low: float | None = None
    high: float | None = None
    whole: bool = False
    hint: str | None = None


@dataclass(frozen=True)
class TicketField:
    """Something that is collected for whoever gets the result, and never learned from."""

    name: str
    text: str
    kind: FieldKind
    hint: str | None = None
