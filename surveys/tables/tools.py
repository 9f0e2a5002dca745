"""Which survey tool wrote a header of one row, and which columns are the tool's own."""

import re
from collections.abc import Sequence
from itertools import zip_longest

METADATA = "recorded by the survey tool, not answered"
_MARKS = "marks of a quiz, not answers"
_TYPEFORM = r"response type|ending|tags|score|winning_outcome_id|counter_.*"
_GOOGLE_MARKS = r"total score|.* \[(score|feedback)\]"
_MICROSOFT_MARKS = r"total points|quiz feedback|(points|feedback) - .*"
_MICROSOFT_TOTALS = slice(5, 7)  # after the id, two times, the e-mail address and the name
_REDCAP = r"redcap_\w+|\w+_complete|complete\?"
_ODK = (
    r"submissiondate|(meta-)?instance(id|name)|key|submitter(id|name)|attachments(present|expected)"
    r"|status|reviewstate|deviceid|edits|formversion|.*-(l.*itude|altitude|accuracy)"
)
_KOBO = r"_\w+|_.+_(l.*itude|altitude|precision)|meta/.*|deviceid"


def recognise(
    keys: Sequence[str], rows: Sequence[Sequence[str]]
) -> tuple[str | None, dict[str, str]]:
    """The tool, and why each of its own columns is no question. `keys` are the folded names."""

    def named(pattern: str, reason: str = METADATA) -> dict[str, str]:
        return {key: reason for key in keys if re.fullmatch(pattern, key)}

    if {"#", "network id"} <= set(keys):
        return "Typeform", named(_TYPEFORM)
    if named(r".* \[score\]"):
        return "Google Forms", named(_GOOGLE_MARKS, _MARKS)
    if marks := _translated_marks(keys, rows) or ("total points" in keys and named("points - .*")):
        return "Microsoft Forms", dict.fromkeys(marks, _MARKS) | named(_MICROSOFT_MARKS, _MARKS)
    if {"key", "submitterid"} <= set(keys):
        boxes = [key for key in keys if key.rpartition("/")[0] in keys and "/" in key]
        return "ODK", named(_ODK) | dict.fromkeys(boxes, "one box of a list that is read whole")
    if {"_uuid", "_submission_time"} <= set(keys):
        return "KoboToolbox", named(_KOBO)
    if named(r"record[_ ]id|redcap_.*|\w+___\w+|.+ \(choice=.*\)") or _has_form_status(keys, rows):
        return "REDCap", named(_REDCAP)
    return None, named(r"__index_level_\d+__", "an id")  # pandas saves its row numbers so.


def _translated_marks(keys: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """In any language, a Microsoft Forms quiz follows a question with two that end in its text."""
    times = rows[0][1:3] if rows and keys[0] == "id" else []
    if not times or not all(re.search(r"\d:\d\d", time) for time in times):
        return []
    marks = [
        key
        for question, *following in zip(keys, keys[1:], keys[2:], strict=False)
        if all(re.fullmatch(rf".+( -|:) {re.escape(question)}", key) for key in following)
        for key in following
    ]
    return marks and [*keys[_MICROSOFT_TOTALS], *marks]


def _has_form_status(keys: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether a column says of a form that it is incomplete (0), unverified (1) or complete (2)."""
    for key, *cells in zip_longest(keys, *rows, fillvalue=""):
        if re.fullmatch(r"\w+_complete|complete\?", key):
            states = {cell.lower() for cell in cells} - {"", "0", "1", "incomplete", "unverified"}
            if states in ({"2"}, {"complete"}):
                return True
    return False
