"""Columns that say who answered or when, and so must never become questions."""

import re

import numpy as np

from askfew.surveys.spelling import as_words, fold, yes_or_no
from askfew.surveys.tables.numbers import is_gap, looks_numeric
from askfew.surveys.tables.sheet import Field

FREE_TEXT = "free text"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_CONTACTS = {
    "e-mail addresses": r"[^\s@]@[\w-]+\.\w",
    "IP addresses": r"\b\d{1,3}(\.\d{1,3}){2}\.(\d{1,3}\b|[x*])|^([0-9a-f]{0,4}:){3,7}[0-9a-f]*$"
    r"|^[0-9a-f]{0,4}(:[0-9a-f]{1,4})*::[0-9a-f]",
    "web addresses": r"https?://|^www\.",
    "phone numbers": r"^\+\d[\d ()./-]{8,}$|\(?\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b"
    r"|^0\d{2,4}[ /]\d[\d ]{5,}$",
}
_SHAPES = {
    reason: re.compile(pattern)
    for reason, pattern in {
        **_CONTACTS,
        "dates or times": r"^\d{4}([-/.])\d\d?\1\d\d?|^\d\d?([-/.]) ?\d\d?\2 ?(\d{4}|\d\d)\b"
        rf"|^(\w+,? )?(\d\d?\.?[ -]{_MONTH}[ ,-]+\d\d|{_MONTH} \d\d?(st|nd|rd|th)?,? \d\d)"
        r"|^\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?$",
        "an id": r"^[0-9a-f]{8}-[0-9a-f]{4}-|^[0-9a-f]{24,}$",
    }.items()
}
_PRIVATE = re.compile("|".join(_CONTACTS.values()))
_ID_NAME = re.compile(
    r"(\S+ ){0,3}(id|uuid|guid|uid|identifier|token|ssn|mrn|iban)|id \w+|#|unnamed: \d+"
    r"|(respondent|response|user|customer|patient|case|record|ticket|order|session|subject)id"
    r"|(respondent|customer|patient|case|record|ticket|order|account|employee|student|serial|row"
    r"|member|participant|subject|invoice|passport|social security) (number|no\.?|nr\.?|num|#)"
)
_ROW_NUMBER_NAME = re.compile(
    r"index|idx|row|rownames|no\.?|nr\.?|number|key|pid|respondent|participant|subject|record"
    r"|patient|customer|user|case|ticket|(.* )?(ref|reference|code|number|no|nr|key)"
)
_PERSON_NAME = re.compile(
    r"(what is |what's )?(your |the )?((first|last|full|given|family|middle|user|customer|patient"
    r"|respondent|employee|contact) ?)?name|surname|vorname|nachname|prénom|nom|nombre|apellidos?"
)
_CONTACT_NAME = re.compile(
    r"(what is |what's )?(your )?(e ?mail( address)?|ip( address)?|((home|street|postal) )?address"
    r"|(tele|mobile |cell )?phone( number)?|date of birth|dob|(zip|post|postal) ?code|zip)"
)
_TIME_NAME = re.compile(
    r".*\b(timestamp|datetime|date|zeitstempel|(created|updated|submitted)( at)?)"
)
_REMARK_NAME = re.compile(
    r"((any|other|additional|further|your|general) )*(comments?|notes?|remarks?|feedback"
    r"|suggestions?|description|details|kommentare?|bemerkung(en)?)|.*\b(please (specify|explain"
    r"|describe)|free ?text|open ended|anything else)\b.*"
)


def holds_contact(text: str) -> bool:
    return bool(_PRIVATE.search(fold(text)[:500]))


def screen(field: Field) -> str | None:
    """Why the field is no question, judged by its name and the shape of its cells."""
    if field.heading.left_out:
        return field.heading.left_out
    sample = [fold(text)[:500] for text in field.cells.sample()]
    sample = [text for text in sample if not is_gap(text, among_numbers=True)]
    if all(map(yes_or_no, sample)):
        return None
    numeric = sum(map(looks_numeric, sample)) > len(sample) / 2
    for reason, shape in _SHAPES.items():
        matching = sum(bool(shape.search(text)) for text in sample)
        if matching > len(sample) / 2 and (len(sample) > 200 or _most_rows_match(field, shape)):
            return reason
    return _by_name(field, numeric) or (_serial(field) if numeric else None)


def _most_rows_match(field: Field, shape: re.Pattern[str]) -> bool:
    """A few addresses written in among real options do not condemn the question."""
    rows = {True: 0, False: 0}
    for text, count in zip(field.cells.texts, field.cells.counts, strict=True):
        if not is_gap(text, among_numbers=True):
            rows[bool(shape.search(fold(text)[:500]))] += count
    return rows[True] > rows[False]


def _by_name(field: Field, numeric: bool) -> str | None:
    heading, varied = field.heading, len(field.cells.distinct) > 12
    for written in filter(None, (heading.repeats or heading.name, heading.text)):
        name = fold(as_words(written)).rstrip("?:*. ")
        if _ID_NAME.fullmatch(name):
            return "an id"
        if _PERSON_NAME.fullmatch(name):
            return "names"
        if _CONTACT_NAME.fullmatch(name) and varied and (not numeric or _all_above(field, 500)):
            return "personal details"
        if _TIME_NAME.fullmatch(name) and numeric and _all_above(field, 20_000):
            return "dates or times"
        if (_REMARK_NAME.fullmatch(name) or heading.open_ended) and not numeric:
            sentences = any(text.count(" ") > 1 for text in field.cells.sample())
            if sentences or varied or heading.open_ended:
                return FREE_TEXT
    return None


def _all_above(field: Field, floor: float) -> bool:
    return not (field.numbers.values <= floor).any()


def _serial(field: Field) -> str | None:
    """Whole numbers that only count the rows, or that are too long to be an amount."""
    cells = field.cells
    if len(cells.distinct) < max(10, 0.9 * len(cells.codes)):
        return None
    values = field.numbers.values[cells.codes]
    values = values[~np.isnan(values)]
    if len(values) < 10 or field.numbers.unit or (values % 1).any() or values.min() < 0:
        return None
    low, high, count = values.min(), values.max(), len(values)
    steps = np.diff(values)
    first = field is field.sheet.fields[0]
    dense = high - low < 1.5 * count and (low <= 1 or count > 100 or (first and low > 99))
    rising = first and count > 50 and ((steps > 0).all() or (steps < 0).all())
    long = low >= 1e7 and len(f"{low:.0f}") == len(f"{high:.0f}")
    named = _ROW_NUMBER_NAME.fullmatch(fold(as_words(field.name)))
    return "an id or a timestamp" if long else "an id" if dense or rising or named else None
