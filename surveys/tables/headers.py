"""Where the header is, and what each survey tool's header says about its columns."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import fold
from askfew.surveys.tables.datasets import Variable
from askfew.surveys.tables.numbers import is_gap, looks_numeric
from askfew.surveys.tables.source import Source, SourceRow
from askfew.surveys.tables.tools import METADATA, recognise

_QUALTRICS_METADATA = re.compile(
    r"(?i)(start|end|recorded) ?date|status|ip ?address|progress|duration.*|finished"
    r"|response ?(id|set)|recipient.*|external(data)?reference|location(l.*itude|accuracy)"
    r"|distributionchannel|userlanguage|V\d+|Q_\w+|SC\d+|.*_(first click|last click|page submit"
    r"|click count|DO(_\w+)?)|.* - (topics|parent topics|sentiment.*|actionability|emotion.*)"
)
_SURVEYMONKEY_METADATA = re.compile(r"(?i)(respondent|collector) ?id|custom data.*|custom \d+")
_CHECKBOX = re.compile(
    r"(?P<parent>\w+?)___(?P<part>\w+)|(?P<question>.+) \(choice=(?P<label>.*)\)"
)
_FEW_ROWS = 8
_GRID = re.compile(r"(.+) \[(.+)\]")
NO_ANSWER = "marks a missing answer"


@dataclass(frozen=True)
class Heading:
    """What is known of a column before its cells are read.

    A column may be one `part` of a `parent` question, such as a box to tick or a row of a grid.
    """

    name: str
    text: str | None = None
    parent: str | None = None
    parent_text: str | None = None
    part: str | None = None
    part_label: str | None = None
    checkbox: bool = False
    numeric: bool = False
    open_ended: bool = False
    left_out: str | None = None
    repeats: str | None = None
    labels: tuple[tuple[str, str], ...] = ()
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Header:
    rows: list[SourceRow]
    headings: list[Heading]
    tool: str | None = None


def find_header(source: Source, wanted: Collection[str], line: int | None) -> Header:
    """The header, below any title rows. `wanted` names columns that the caller expects."""
    rows = source.head
    if line and not rows:
        raise source.error(line, "there is no header here or below. Check --header-line.")
    if not rows:
        raise UserError(f"{source.path} is empty. It needs a header row and a row for each person.")
    place = 0 if line else _header_place(rows, wanted)
    # The header of a survey tool has many blank cells, so it may start above that place.
    tools = (_qualtrics(rows[at:]) or _surveymonkey(rows[at:]) for at in range(place + 1))
    header = next(filter(None, tools), None) or _plain(rows[place:])
    return replace(header, headings=_made_distinct(header.headings))


def header_of_variables(variables: Sequence[Variable]) -> Header:
    """The header of a file that labels its own columns. A survey tool may have written it too."""
    names, texts = [one.name for one in variables], [one.text for one in variables]
    header = _qualtrics([SourceRow(1, 1, names), SourceRow(1, 1, texts)])
    tool, headings = (header.tool, header.headings) if header else _named(names, texts, [])
    headings = [
        replace(heading, labels=one.labels, left_out=heading.left_out or one.left_out)
        for heading, one in zip(headings, variables, strict=True)
    ]
    return Header([SourceRow(1, 1, names)], _made_distinct(headings), tool)


def _header_place(rows: Sequence[SourceRow], wanted: Collection[str]) -> int:
    """The first row that is about as full as any, unless a later one has the wanted names."""
    keys = set(map(fold, wanted))
    filled = [sum(map(bool, row.cells)) for row in rows]
    most = max(filled)

    def promise(at: int) -> tuple[int, bool]:
        return len(keys & set(map(fold, rows[at].cells))), filled[at] >= most - 1

    return max([at for at, count in enumerate(filled) if count > most / 2][:30], key=promise)


def _qualtrics(rows: Sequence[SourceRow]) -> Header | None:
    """Ids, then wording, then JSON. Legacy exports and workbooks have no third row."""
    if len(rows) < 2:
        return None
    names, texts = rows[0].cells, rows[1].cells
    keys = [fold(name) for name in names]
    has_json = len(rows) > 2 and any("importid" in cell.lower()[:14] for cell in rows[2].cells)
    legacy = keys[:1] == ["v1"] and fold(texts[0]) == "responseid"
    modern = {"startdate", "responseid"} <= set(keys)
    if not (has_json or legacy or modern):
        return None
    dates = texts[keys.index("startdate") :][:1] if modern else []
    worded = has_json or legacy or not re.search(r"\d|^$", "".join(dates))
    headings = []
    for name, text in zip_longest(names, texts[: len(names)] if worded else [], fillvalue=""):
        text = text.replace(" - Selected Choice", "")
        heading = Heading(name, text or None, open_ended=name.upper().endswith("_TEXT"))
        question, _, part = text.rpartition(" - ")
        if _QUALTRICS_METADATA.fullmatch(name) and (legacy or not re.fullmatch(r"(?i)V\d+", name)):
            heading = replace(heading, left_out=METADATA)
        elif question and (numbered := re.fullmatch(r"(.+)_\d+", name)):
            heading = replace(heading, parent=numbered[1], parent_text=question, part=part)
        headings.append(heading)
    return Header(list(rows[: 1 + worded + has_json]), headings, "Qualtrics")


def _surveymonkey(rows: Sequence[SourceRow]) -> Header | None:
    """Each question stands once, above the labels of its columns."""
    if len(rows) < 2:
        return None
    questions, parts = rows[0].cells, rows[1].cells
    plain = ("", "response", "open-ended response")
    pairs = list(zip_longest(questions, parts, fillvalue=""))
    marks = sum(bool(question) and fold(part) in plain[1:] for question, part in pairs)
    spanning = not all(question for question, _ in pairs) and not any(map(looks_numeric, parts))
    marked = marks + spanning > 1 or re.fullmatch(r"respondent ?id", fold(questions[0]))
    if not (marked and questions[0] and any(questions[1:]) and fold(parts[0]) in plain):
        return None
    headings, parent = [], ""
    for question, part in pairs:
        parent = question or parent
        if fold(part) in plain:
            left_out = METADATA if _SURVEYMONKEY_METADATA.fullmatch(question) else None
            name = parent if part else question
            headings.append(Heading(name, open_ended=fold(part) == plain[2], left_out=left_out))
        else:
            headings.append(Heading(f"{parent} [{part}]", parent=parent, part=part))
    return Header(list(rows[:2]), headings, "SurveyMonkey")


def _plain(rows: Sequence[SourceRow]) -> Header:
    worded, units = _has_wording_row(rows), _has_units_row(rows)
    names, texts = rows[0].cells, rows[1].cells if worded else []
    tool, headings = _named(names, [text * (" " in text) for text in texts], rows[1:])
    return Header(list(rows[: 1 + (worded or units)]), headings, tool)


def _named(
    names: Sequence[str], texts: Sequence[str], rows: Sequence[SourceRow]
) -> tuple[str | None, list[Heading]]:
    """The tool that writes such names above such rows, and the headings."""
    tool, own = recognise(list(map(fold, names)), [row.cells for row in rows])
    headings = []
    for name, text in zip_longest(names, texts[: len(names)], fillvalue=""):
        heading = Heading(name, text or None)
        if reason := own.get(fold(name)):
            heading = replace(heading, left_out=reason)
        elif box := _CHECKBOX.fullmatch(name):
            parent, part = box["parent"] or box["question"], box["part"] or box["label"]
            heading = replace(heading, parent=parent, part=part, checkbox=True)
        elif grid := _GRID.fullmatch(name):
            heading = replace(heading, parent=grid[1], part=grid[2])
        headings.append(heading)
    return tool, headings


def _has_wording_row(rows: Sequence[SourceRow]) -> bool:
    """Whether the row below the names holds wording or units, judged by the columns of numbers."""
    if len(rows) < _FEW_ROWS:
        return False
    words = set()
    for top, *below in zip_longest(*(row.cells for row in rows[1:]), fillvalue=""):
        if any(below) and all(looks_numeric(cell) for cell in below if cell):
            if looks_numeric(top):
                return False
            words |= set() if is_gap(top, among_numbers=True) else {top}
    return len(words) >= 2


def _has_units_row(rows: Sequence[SourceRow]) -> bool:
    """Whether the row below the names has a unit or a dash above numbers, and holds no answer."""
    units = False
    for top, *below in zip_longest(*(row.cells for row in rows[1:]), fillvalue=""):
        answers = [cell for cell in below if not is_gap(cell, among_numbers=True)]
        dash = bool(re.fullmatch(r"[(\[]?-+[)\]]?", fold(top)))
        if looks_numeric(top):
            return False
        if answers and all(map(looks_numeric, answers)):
            units |= dash or not is_gap(top, among_numbers=True)
        elif top and not dash and (len(below) < _FEW_ROWS or _may_be_among(top, below)):
            return False
    return units


def _may_be_among(text: str, cells: Sequence[str]) -> bool:
    """Whether the text is one of a column's options, or the column has no options."""
    keys = set(map(fold, cells))
    return fold(text) in keys or len(keys) > len(cells) / 2


def _made_distinct(headings: Sequence[Heading]) -> list[Heading]:
    """Number the repeats of a name, and the columns that have none."""
    seen: Counter[str] = Counter()
    taken = {heading.name for heading in headings}
    distinct = []
    for place, heading in enumerate(headings, 1):
        name = heading.name
        seen[name] += 1
        if not name:
            heading = replace(heading, name=f"column {place}", left_out="has no name")
        elif seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            heading = replace(heading, name=f"{name} ({seen[name]})", repeats=name)
        distinct.append(heading)
    return distinct
