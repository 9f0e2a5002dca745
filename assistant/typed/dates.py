"""Dates as people type them, in digits or in English."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from askfew.assistant.typed.sentence import spell_numbers
from askfew.surveys.spelling import fold

MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NEAR = timedelta(days=92)
"""A day and month this close to today need no year."""
YEARS_AHEAD = 20
"""A year of two digits that would lie further ahead is of the century before."""

_DAYS_AWAY = {
    "day before yesterday": -2, "yesterday": -1, "last night": -1, "today": 0, "tonight": 0,
    "this morning": 0, "this afternoon": 0, "this evening": 0, "just now": 0,
    "day after tomorrow": 2, "tomorrow": 1,
}  # fmt: skip
_MONTH = "(?P<month>" + "|".join([*MONTHS, "sept", *(name[:3] for name in MONTHS)]) + r")\.?"
_WEEKDAY = "|".join([*WEEKDAYS, "tues", "weds", "thurs?", *(name[:3] for name in WEEKDAYS)])
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?:of )?(?P<year>\d{4}|(?:last|this|next) year)|(?:[-/]| ')(?P<short>\d{4}|\d\d))?"
_TIME = re.compile(r"(?:\b|t)\d\d?(?::\d\d){1,2}(?:\.\d+)?(?:z|[+-]\d\d:?\d\d)?|\b\d\d? ?[ap]m\b")
_DENIED = re.compile(r"(?:\bnot|n't)(?: on)?(?: the)? $")
_SHIFTED = re.compile(r"\b(?:before|after|(?:days?|weeks?|months?|years?) (?:from|ago)|not)\b")
_PAST = re.compile(r"\b(?:since|did|was|were|started|began|happened|past)\b")
_FUTURE = re.compile(r"\b(?:will|would|should|need|want|due)\b")


@dataclass(frozen=True, slots=True)
class _Now:
    today: date
    tense: int
    """-1 if the talk is of the past, 1 if of the future, and else 0."""


_Reading = Callable[[re.Match[str], _Now], Iterator[date]]


def dates_in(text: str, today: date, asked: str = "") -> tuple[list[date], bool]:
    """All that the text may mean, and whether no words around them cast doubt on that."""
    rest = _TIME.sub(" ", fold(spell_numbers(text, "en")))
    talk = f"{fold(asked)} {rest}"
    now = _Now(today, bool(_FUTURE.search(talk)) - bool(_PAST.search(talk)))
    found: list[date] = []
    for pattern, read in _FORMS:
        for match in pattern.finditer(rest):
            if _DENIED.search(rest[: match.start()]):
                continue
            meanings = list(read(match, now))
            if not meanings:
                return [], False
            # In "Monday 14 March", the weekday only tells which date is meant.
            agreed = [day for day in found if day.weekday() == meanings[0].weekday()]
            found = agreed if read is _weekday and agreed else found + meanings
        rest = pattern.sub(" ", rest)
    return list(dict.fromkeys(found)), not _SHIFTED.search(rest)


def spoken_date(value: str) -> str:
    """An ISO date in words. Any other text stays as it is."""
    try:
        day = date.fromisoformat(value) if value[4:5] == "-" else None
    except ValueError:
        day = None
    if not day:
        return value
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}".title()


def named_among(text: str, values: Iterable[str]) -> tuple[str, ...]:
    """The ISO dates whose month or year is the whole text."""
    return tuple(v for v in values if fold(text).strip(".!") in spoken_date(v).lower().split()[2:])


def _on(year: str | None, month: int, day: int, now: _Now) -> Iterator[date]:
    """Nothing if there is no such day."""
    today = now.today
    if not year:
        years = (str(today.year + step) for step in (-1, 0, 1))
        days = [each for year in years for each in _on(year, month, day, now)]
        # The person's today may be the server's yesterday or tomorrow.
        fitting = [each for each in days if (each - today).days * now.tense >= -1]
        near = sorted(fitting, key=lambda each: abs(each - today))
        plain = now.tense or (near and abs(near[0] - today) <= NEAR)
        yield from near[:1] if plain else sorted(near[:2])
        return
    latest = today.year + YEARS_AHEAD
    if year.endswith("year"):
        number = today.year + ("last", "this", "next").index(year.split()[0]) - 1
    else:
        number = int(year) if len(year) == 4 else latest - (latest - int(year)) % 100
    with suppress(ValueError):
        yield date(number, month, day)


def _year_first(match: re.Match[str], now: _Now) -> Iterator[date]:
    return _on(match["year"], int(match["month"]), int(match["day"]), now)


def _either_order(match: re.Match[str], now: _Now) -> Iterator[date]:
    first, second, year = int(match["first"]), int(match["second"]), match["year"]
    yield from _on(year, second, first, now)
    yield from _on(year, first, second, now)
    if year and len(year) == len(match["first"]) == 2 and "-" in match[0]:
        yield from _on(match["first"], second, int(year), now)


def _named_month(match: re.Match[str], now: _Now) -> Iterator[date]:
    month = [name[:3] for name in MONTHS].index(match["month"][:3]) + 1
    return _on(match["year"] or match["short"], month, int(match["day"]), now)


def _counted(match: re.Match[str], now: _Now) -> Iterator[date]:
    count = 1 if match["count"] == "a" else int(match["count"])
    days = count * (7 if match["unit"] == "week" else 1)
    yield now.today + timedelta(-days if match[0].endswith(("ago", "back")) else days)


def _named_day(match: re.Match[str], now: _Now) -> Iterator[date]:
    yield now.today + timedelta(_DAYS_AWAY[match[0]])


def _weekday(match: re.Match[str], now: _Now) -> Iterator[date]:
    ahead = [name[:3] for name in WEEKDAYS].index(match["name"][:3]) - now.today.weekday()
    last, coming = -(-ahead % 7 or 7), ahead % 7 or 7
    if week := match["week"] or match["week_first"]:
        steps = [ahead + 7 * (("last", "this", "next").index(week) - 1)]
    elif match["which"] == "next":
        steps = [coming, ahead + 7]  # Said on a Monday, "next Friday" means either.
    elif match["which"] == "coming":
        steps = [coming]
    elif match["which"] == "last":
        steps = [last]
    else:
        steps = [step for step in (last, coming) if step * now.tense >= 0]
        steps += [0] * (not ahead)
    return (now.today + timedelta(step) for step in sorted(steps))


_COUNT = r"(?P<count>a|\d{1,4}) (?P<unit>day|week)s?"
_FORMS: list[tuple[re.Pattern[str], _Reading]] = [
    (re.compile(rf"(?<!\w)(?<!\d[-./])(?:{pattern})(?!\w|[-./]\d)"), read)
    for pattern, read in [
        (r"(?P<year>\d{4})[-./ ](?P<month>\d\d?)[-./ ](?P<day>\d\d?)", _year_first),
        (r"(?P<first>\d\d?)[-./ ](?P<second>\d\d?)(?:[-./]| (?=\d{4}))(?P<year>\d{4}|\d\d)",
         _either_order),
        (rf"{_DAY}(?: of |\.? |[-/]|){_MONTH}{_YEAR}", _named_month),
        (rf"{_MONTH}(?: the |[- /]|){_DAY}{_YEAR}", _named_month),
        (r"(?P<first>\d\d?)(?:/|\.(?=\d\d?\.))(?P<second>\d\d?)(?P<year>)", _either_order),
        (rf"{_COUNT} (?:ago|back|from (?:now|today))", _counted),
        (rf"in {_COUNT}", _counted),
        ("|".join(_DAYS_AWAY), _named_day),
        (rf"(?:(?P<week_first>last|this|next) week,?(?: on)? |(?P<which>last|next|coming) )?"
         rf"(?P<name>{_WEEKDAY})(?:,?(?: of)? (?P<week>last|this|next) week)?", _weekday),
    ]
]  # fmt: skip
"""In order. Each takes its matches out of the text."""
