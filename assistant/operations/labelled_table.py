"""A table of queries and what should answer each, for `askfew teach`, `test` and `simulate`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from askfew.assistant.config.settings import Settings
from askfew.inputs.errors import UserError
from askfew.policies.routing.decision import Target
from askfew.skills.skill_set import SkillSet
from askfew.surveys.spelling import fold, quoted, suggest
from askfew.surveys.tables.sheet import Sheet, read_sheet
from askfew.surveys.tables.source import TableFormat

MAX_ROWS = 100_000


@dataclass(frozen=True, slots=True)
class LabelledRow:
    index: int
    text: str
    targets: tuple[Target, ...]
    """Any of these is right. With none, nothing should answer."""
    conversation: str


class LabelledTable:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        """Raises UserError for a file that is no such table."""
        self._sheet = sheet = read_sheet(path, ("text", "skill"), TableFormat(encoding))
        if not 0 < len(sheet) <= MAX_ROWS:
            raise UserError(f"{path} has {len(sheet):,} queries. Give from 1 to {MAX_ROWS:,}.")
        self._texts, self._skills = (_column(sheet, name) for name in ("text", "skill"))
        self._intents, self._conversations = (
            _column(sheet, name) if sheet.find(name) else [""] * len(sheet)
            for name in ("intent", "conversation")
        )
        self.notes = list(sheet.notes)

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
        return self._sheet.line(index)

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


def _column(sheet: Sheet, name: str) -> list[str]:
    field = sheet.require_one(name)
    return [cell.strip() for cell in field.cells.each_row(field.labelled_texts)]
