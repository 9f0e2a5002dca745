"""What the user asks of a training run, by flag or by editing questionnaire.yml."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeVar

from askfew.inputs.errors import UserError
from askfew.surveys.editing import YamlTree
from askfew.surveys.folder import Folder
from askfew.surveys.spelling import quoted
from askfew.surveys.tables.kinds import is_numeric
from askfew.surveys.tables.sheet import Sheet, SheetField
from askfew.surveys.tables.values import fields_of
from askfew.surveys.wording import Kind

T = TypeVar("T")


def agreed(settings: Iterable[tuple[str, T]], flag: str) -> dict[str, T]:
    """Each column's one setting. `flag` is the template of the flag that gives a setting."""
    found: dict[str, T] = {}
    for name, value in settings:
        if found.setdefault(name, value) != value:
            raise _contradiction(name, flag.format(found[name]), flag.format(value))
    return found


def _contradiction(name: str, first: str, second: str) -> UserError:
    return UserError(f"{quoted(name)} is given both {first} and {second}. Keep one.")


@dataclass(frozen=True)
class Instructions:
    """Flags, by column name. Each replaces the setting in questionnaire.yml and is saved there.

    kinds: columns to ask whatever they look like, as a given kind or (None) the likeliest one.
    report_by: columns whose groups the report shows apart. This one alone is not saved.
    """

    known: Sequence[str] = ()
    groups: Sequence[Sequence[str]] = ()
    always: Sequence[str] = ()
    costs: Mapping[str, float] = field(default_factory=dict)
    stop: float | None = None
    ignore: Sequence[str] = ()
    kinds: Mapping[str, Kind | None] = field(default_factory=dict)
    positive: str | None = None
    sensitivity: float | None = None
    report_by: Sequence[str] = ()
    text: str | None = None
    encoder: str | None = None

    def check(self, sheet: Sheet, targets: Collection[SheetField]) -> None:
        """Refuse flags that contradict each other, or a target."""
        kinds = self.kinds.items()
        agreed(((one.name, k) for name, k in kinds if k for one in sheet.require(name)), "--{}")
        ignored = {one for name in self.ignore for one in sheet.require(name)}
        flags = [(name, f"--{kind or 'ask'}") for name, kind in kinds]
        for name, flag in flags:
            if ignored.issuperset(sheet.require(name)):
                raise _contradiction(name, flag, "--ignore")
        for name, flag in [*flags, *((name, "--ignore") for name in self.ignore)]:
            first, *more = sheet.require(name)
            if first in targets and not more and flag not in ("--number", "--choice"):
                raise _contradiction(name, "--target", flag)

    def kinds_of(self, sheet: Sheet, folder: Folder) -> dict[SheetField, Kind | None]:
        """The fields that are asked for by flag, or by a question or kind written in the file.

        A question also keeps its kind if the user's own labels or rules depend on it.
        """
        written, old = folder.wording.questions, folder.draft.questions
        relied_on = {
            entry.ask_if.question
            for name, entry in written.items()
            if entry.ask_if and (name not in old or old[name].ask_if != entry.ask_if)
        } | {name for name in written.keys() & old if written[name].options != old[name].options}
        kinds: dict[SheetField, Kind | None] = {}
        for name, entry in written.items():
            fields = fields_of(sheet, name, entry)
            kept = name in relied_on and all(map(is_numeric, fields))
            if name not in old or old[name].kind != entry.kind or kept:
                kinds |= dict.fromkeys(fields, entry.kind)
        for name, kind in self.kinds.items():
            kinds |= {one: kind or kinds.get(one) for one in sheet.require(name)}
        return kinds

    def ignored(self, sheet: Sheet, folder: Folder) -> dict[str, list[SheetField]]:
        """The names to leave out, with their fields. Deleting a question in the file ignores it."""
        deleted = [name for name in folder.draft.questions if name not in folder.wording.questions]
        asked = {one for name in self.kinds for one in sheet.require(name)}
        collected = filter(sheet.find, folder.wording.collect)
        names = (*folder.wording.ignore, *deleted, *collected)
        ignored = {name: sheet.find(name) for name in names}
        ignored = {name: fields for name, fields in ignored.items() if asked.isdisjoint(fields)}
        for fields in map(sheet.require, self.ignore):
            parent = fields[0].heading.parent if len(fields) > 1 else None
            ignored[parent or fields[0].name] = fields
        return ignored

    def rules(
        self, sheet: Sheet, names: Mapping[SheetField, str], left_out: Mapping[str, str]
    ) -> YamlTree:
        """The rules given by flag, under the names that the questions have."""

        def resolve(given: Iterable[str]) -> list[str]:
            fields = [one for name in given for one in sheet.require(name)]
            asked = [one for one in fields if one in names]
            for one in fields:
                if one not in names and (not asked or one.name in given):
                    why = left_out.get(one.name)
                    raise UserError(
                        f"{quoted(one.name)} is left out ({why}). Keep it with --ask."
                        if why
                        else f"{quoted(one.name)} is the target, so it cannot be a question too."
                    )
            return list(dict.fromkeys(names[one] for one in asked))

        known, always = resolve(self.known), resolve(self.always)
        groups = [resolve(_rejoined(group, sheet)) for group in self.groups]
        costs = agreed(
            ((name, cost) for key, cost in self.costs.items() for name in resolve([key])),
            "--cost {}",
        )
        # A column is never asked, asked of everyone, or asked where that is worth its cost.
        ways = {"--known": known, "--always": always, "--cost": [n for n in costs if costs[n]]}
        for first, second in combinations(ways, 2):
            if both := [name for name in ways[first] if name in ways[second]]:
                raise _contradiction(both[0], first, second)
        for group in groups:
            if len(set(group) - set(known)) < 2:
                raise UserError(
                    f"The --group with {quoted(group[0])} needs two or more columns that are "
                    "asked. Join their names with commas, as in --group sysBP,diaBP."
                )
        rules = {
            "known": known,
            "always": always,
            "groups": groups,
            "costs": costs,
            "stop": self.stop,
            "positive": self.positive,
            "sensitivity": self.sensitivity,
        }
        return {key: value for key, value in rules.items() if value not in ([], None)}


def _rejoined(pieces: Sequence[str], sheet: Sheet) -> list[str]:
    """A list that was split at commas, with the names that hold a comma put together again."""
    names, at = [], 0
    while at < len(pieces):
        ends = range(len(pieces), at, -1)
        end = next((end for end in ends if sheet.find(",".join(pieces[at:end]))), at + 1)
        names.append(",".join(pieces[at:end]))
        at = end
    return names
