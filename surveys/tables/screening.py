"""Columns that say who answered or when, and so must never become questions."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from askfew.surveys.spelling import as_words, fold, yes_or_no
from askfew.surveys.tables.numbers import is_gap, looks_numeric
from askfew.surveys.tables.sheet import SheetField

FREE_TEXT = "free text"
PERSONAL = "personal details"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_CONTACTS = {
    "e-mail addresses": r"[^\s@]@[\w-]+\.\w",
    "IP addresses": r"\b\d{1,3}(\.\d{1,3}){2}\.(\d{1,3}\b|[x*])|^([0-9a-f]{0,4}:){3,7}[0-9a-f]*$"
    r"|^[0-9a-f]{0,4}(:[0-9a-f]{1,4})*::[0-9a-f]",
    "web addresses": r"https?://|^www\.",
    "phone numbers": r"^\+\d[\d ()./-]{8,}$|\(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b"
    r"|^0\d{2,4}[ /]\d[\d ]{5,}$|^\(?0[1-9]([ ()./-]{0,2}\d){7,13}$",
    # Social security, card and bank account numbers, and British post codes.
    PERSONAL: r"\b\d{3}-\d\d-\d{4}\b|\b\d{4}([ -]\d{4}){3}\b|^[a-z]{2}\d\d ?[a-z\d]{4}( ?\d{4}){2}"
    r"|^[a-z]{1,2}\d[a-z\d]? \d[abd-hjlnp-uw-z]{2}$",
}
_SHAPES = {
    reason: re.compile(pattern)
    for reason, pattern in {
        **_CONTACTS,
        "dates or times": r"^\d{4}([-/.])\d\d?\1\d\d?|^\d\d?([-/.]) ?\d\d?\2 ?(\d{4}|\d\d)\b"
        rf"|^(\w+,? )?(\d\d?\.?[ -]{_MONTH}[ ,-]+\d\d|{_MONTH} \d\d?(st|nd|rd|th)?,? \d\d)"
        r"|^(\d+ days?,? )?\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?$",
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
_ROLE = (
    r"(user|customer|client|patient|respondent|participant|employee|student|member|contact|person"
    r"|applicant|candidate|guest|child|parent|doctor|physician|nurse|teacher|agent|manager|owner"
    r"|author|assignee|interviewer|kunde|kunden|mitarbeiter|teilnehmer|cliente|paciente|klant)"
)
_NAME = (
    r"((first|last|full|given|family|middle|maiden|nick|sur|vor|nach|voor|achter|f|l) ?)?"
    r"(name|naam)|pr[eé]nom|nom|nombre|nome|cognome|sobrenome|apellidos?|imię|nazwisko|navn|namn"
    r"|имя|фамилия|фио|姓名|氏名|名前"
)
_NUMBER = r"(number|nummer|numero|número|numéro|no|nr|num|#)"
# A reason, the names that suggest it, and what most cells must hold as well: a column called
# "phone" may hold makes, and one called "address" may hold "urban" and "rural".
_NAMED = [
    (reason, re.compile(name), re.compile(cell))
    for reason, name, cell in [
        (
            "names",
            rf"({_ROLE}('?s)? ?)?({_NAME})((,| and| et| y| e| i| und| &) ({_NAME}))?"
            rf"( complet[o]?| of (the )?{_ROLE})?",
            r"[^\W\d]",
        ),
        (
            PERSONAL,
            r"(.* )?(tel|t[eé]l[eé](ph|f)o+n[eo]?|(cell)?phone|mobile?|cell|handy|celular|fax)"
            rf"( ?{_NUMBER})?",
            r"(\d\D{0,2}){7}",
        ),
        (
            PERSONAL,
            r"(.* )?(zip|(zip|post|postal|pin) ?code|plz|postleitzahl|c[oó]d(e|igo) postal|cep)",
            r"\d{3}|^[a-z]{1,2}\d",
        ),
        (
            PERSONAL,
            r"(.* )?(add?ress?e?|anschrift|street|strasse|direcci[oó]n|indirizzo|endereço)"
            r"( line)?( ?\d)?",
            r"\d\W+\w{3}|[^\W\d]{3}\W+\d",
        ),
        (PERSONAL, r"(.* )?(e[ -]?mail|handle|login)( address)?", r"@|[a-z]\.[a-z]"),
        (PERSONAL, r"(.* )?(password|passwort|passcode)", r"^\S+$"),
        (
            "dates or times",
            r"(.* )?(timestamp|datetime|date|zeitstempel|\w*datum|fecha|dob|birth ?(date|day)"
            r"|(created|updated|modified|submitted)( at)?)( (of|de) \w+)?",
            rf"^[2-9]\d{{4}}|^\d{{6}}|\d\W*{_MONTH}",
        ),
        (
            "an id",
            rf"(.* )?(\w*nummer|\w*nr|{_NUMBER}|({_ROLE}|emp|pat|cust|subj|resp|acct)id)",
            r"^\D{0,5}\d{4,}$",
        ),
    ]
]
_ROLE_NAME = re.compile(rf"{_ROLE}|\w+ed (by|to)")
_AROUND_A_NAME = re.compile(
    r"^(q?\d+[.):] )?((what is|what's|please enter|enter) )?((your|the|ihre?|votre) )?"
    r"|[?:*. ]*(\([^()]*\))?[?:*. ]*$"
)
_REMARK_NAME = re.compile(
    r"((any|other|additional|further|your|general) )*(comments?|notes?|remarks?|feedback"
    r"|suggestions?|description|details|kommentare?|bemerkung(en)?)|.*\b(please (specify|explain"
    r"|describe)|free ?text|open ended|anything else)\b.*"
)


def holds_contact(text: str) -> bool:
    return bool(_PRIVATE.search(fold(text)[:500]))


def are_names_or_ids(answers: Sequence[str]) -> bool:
    """Whether nearly all are full names or serial numbers. Among jobs or places, only some are."""
    shaped = [_is_full_name(text) or bool(re.fullmatch(r"\S*\d{4}\S*", text)) for text in answers]
    return sum(shaped) > 0.95 * len(answers)


def screen(field: SheetField) -> str | None:
    """Why the field is no question, judged by its name and the shape of its cells."""
    if field.heading.left_out:
        return field.heading.left_out
    sample = [fold(text)[:500] for text in field.cells.sample()]
    sample = [text for text in sample if not is_gap(text, among_numbers=True)]
    if all(map(yes_or_no, sample)):
        return None
    numeric = _mostly(looks_numeric, sample)
    for reason, shape in _SHAPES.items():
        if _mostly(shape.search, sample) and (len(sample) > 200 or _most_rows_match(field, shape)):
            return reason
    return _by_name(field, sample, numeric) or (_serial(field) if numeric else None)


def _most_rows_match(field: SheetField, shape: re.Pattern[str]) -> bool:
    """A few addresses written in among real options do not condemn the question."""
    rows = {True: 0, False: 0}
    for text, count in zip(field.cells.texts, field.cells.counts, strict=True):
        if not is_gap(text, among_numbers=True):
            rows[bool(shape.search(fold(text)[:500]))] += count
    return rows[True] > rows[False]


def _by_name(field: SheetField, sample: Sequence[str], numeric: bool) -> str | None:
    heading, varied = field.heading, len(field.cells.distinct) > 12
    for written in filter(None, (heading.repeats or heading.name, heading.text)):
        name = _AROUND_A_NAME.sub("", fold(as_words(written))[:200])
        if _ID_NAME.fullmatch(name):
            return "an id"
        for reason, names, cell in _NAMED:
            if names.fullmatch(name) and _mostly(cell.search, sample):
                return reason
        several = len(sample) > 4
        if _ROLE_NAME.fullmatch(name) and several and _mostly(_is_full_name, field.cells.sample()):
            return "names"
        if (_REMARK_NAME.fullmatch(name) or heading.open_ended) and not numeric:
            sentences = any(text.count(" ") > 1 for text in sample)
            if sentences or varied or heading.open_ended:
                return FREE_TEXT
    return None


def _mostly(holds: Callable[[str], object], texts: Sequence[str]) -> bool:
    return sum(bool(holds(text)) for text in texts) > len(texts) / 2


def _is_full_name(text: str) -> bool:
    words = text.split()
    return 2 <= len(words) <= 4 and words[0][0].isupper() and words[-1][0].isupper()


def _serial(field: SheetField) -> str | None:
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
