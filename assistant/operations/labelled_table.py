"""A table of queries and what should answer each, for `askfew teach`, `test` and `simulate`."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from askfew.assistant.config.settings import Settings
from askfew.inputs.errors import UserError
from askfew.policies.routing.decision import Target
from askfew.skills.skill_set import SkillSet
from askfew.surveys.spelling import fold, quoted, suggest
from askfew.surveys.tables.sheet import Sheet, SheetField, read_sheet
from askfew.surveys.tables.source import SourceRow, TableFormat

MAX_ROWS = 100_000


@dataclass(frozen=True, slots=True)
class LabelledRow:
    index: int
    text: str
    targets: tuple[Target, ...]
    """Any of these is right. With none, nothing should answer."""
    conversation: str


class LabelledTable:
    def __init__(self, path: Path, format: TableFormat | None = None) -> None:
        """Raises UserError for a file that is no such table."""
        self._sheet = sheet = read_sheet(path, ("text", "skill"), format)
        named = ["text", "skill", *filter(sheet.find, ("intent", "conversation"))]
        fields = {name: sheet.require_one(name) for name in named}
        self._closing = _closing_rows(sheet) if fields["text"] is sheet.fields[0] else []
        if (count := len(sheet) + len(self._closing)) > MAX_ROWS:
            raise UserError(f"{path} has {count:,} queries. Give up to {MAX_ROWS:,}.")
        self._texts = _cells(fields["text"]) + [row.cells[0] for row in self._closing]
        self._skills, self._intents, self._conversations = (
            (_cells(fields[name]) if name in fields else []) + [""] * count
            for name in ("skill", "intent", "conversation")
        )
        self.notes = [note for note in sheet.notes if not (self._closing and "closing row" in note)]
        if unused := [quoted(each.name) for each in sheet.fields if each not in fields.values()]:
            self.notes.append(f"Columns that are not used: {', '.join(unused[:10])}.")

    def require_texts(self) -> None:
        if "" in self._texts:
            problem = "the text is empty. Fill it in, or delete the row."
            raise self.error(self._texts.index(""), problem)

    def rows(
        self, titles: Mapping[str, str], entries: Mapping[str, Mapping[str, str]]
    ) -> list[LabelledRow]:
        """Raises UserError, with its line, for the first skill or entry that is unknown.

        For a skill that has no `entries`, an intent is taken as it is written.
        """
        skills, names = _Names(titles), {skill: _Names(each) for skill, each in entries.items()}

        def target(index: int, cell: str) -> Target:
            if not (skill := skills.find(cell)):
                hint = suggest(cell, titles, "Leave the cell empty where no skill is right.")
                raise self.error(index, f"the config has no skill {quoted(cell)}. {hint}")
            if not ((intent := self._intents[index]) and skill in entries):
                return Target(skill, intent or None)
            if not (entry := names[skill].find(intent)):
                hint = suggest(intent, entries[skill])
                raise self.error(index, f"{skill} has no entry {quoted(intent)}. {hint}")
            return Target(skill, entry)

        rows = []
        for index, text in enumerate(self._texts):
            cells = filter(None, map(str.strip, self._skills[index].split(";")))
            targets = tuple(dict.fromkeys(target(index, cell) for cell in cells))
            rows.append(LabelledRow(index, text, targets, self._conversations[index]))
        return rows

    def line(self, index: int) -> int:
        past = index - len(self._sheet)
        return self._sheet.line(index) if past < 0 else self._closing[past].line

    def error(self, index: int, problem: str) -> UserError:
        return self._sheet.source.error(self.line(index), problem)


def routed_titles(settings: Settings, skills: SkillSet) -> dict[str, str]:
    """What the column skill can name. Raises UserError if that is nothing."""
    if titles := skills.titles | {name: name for name in settings.routed_questionnaires}:
        return titles
    raise UserError("The config has nothing to route to. Add skills to it.")


class _Names:
    """Finds a name as it is written, else in any letter case, else by a title that only it has."""

    def __init__(self, titles: Mapping[str, str]) -> None:
        self._exact = titles
        by_title: dict[str, str | None] = {}
        for name, title in titles.items():
            by_title[fold(title)] = None if fold(title) in by_title else name
        self._folded = by_title | {fold(name): name for name in titles}

    def find(self, cell: str) -> str | None:
        return cell if cell in self._exact else self._folded.get(fold(cell))


def _cells(field: SheetField) -> list[str]:
    return list(field.cells.each_row(field.labelled_texts))


def _closing_rows(sheet: Sheet) -> list[SourceRow]:
    """Last rows with only a first cell. A survey has remarks there, but we have queries that
    nothing should answer."""
    if sheet.source.variables:
        return []
    rows = islice(sheet.source.rows(sheet.header.rows[-1].last_line), sheet.rows[-1] + 1, None)
    return [row for row in rows if any(row.cells[:1]) and not any(row.cells[1:])]
