"""The skills of today: their examples, whose entries the router picks, and their former names."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from askfew.inputs.errors import UserError
from askfew.policies.routing.arguments import clip
from askfew.policies.routing.decision import MAX_TEXT, Target

Skills = Mapping[str, Mapping[str, Sequence[str]]]
"""Skill, then intent, then example queries."""
Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class SkillIndex:
    skills: Skills = field(default_factory=dict)
    picks: Sequence[str] = field(default_factory=list)
    """The skills whose intents are entries, among which the router picks."""
    former_names: Mapping[str, str] = field(default_factory=dict)

    def changed(
        self, skills: Skills, others: Skills, picks: Collection[str] | None
    ) -> tuple["SkillIndex", dict[str, str]]:
        """Return the index of our `skills` and the `others`, and which of ours were renamed."""
        own, theirs = (
            {name: _clean_examples(name, intents) for name, intents in each.items()}
            for each in (skills, others)
        )
        aliases = _renames(theirs, own)
        new = dict(sorted(item for item in (theirs | own).items() if item[0] not in aliases))
        renamed = _renames(self.skills, new)
        former = {old: renamed.get(name, name) for old, name in self.former_names.items()}
        former = {
            o: n for o, n in (former | renamed | aliases).items() if n in new and o not in new
        }
        picked = {former.get(name, name) for name in (self.picks if picks is None else picks)}
        return SkillIndex(new, sorted(picked), former), renamed

    def has_entries(self, skill: str) -> bool:
        return skill in self.picks and bool(self.skills.get(skill))

    def targets(self) -> Iterator[Target]:
        for name, intents in self.skills.items():
            for entry in intents if self.has_entries(name) else [None]:
                yield Target(name, entry)

    def examples(self) -> Iterator[tuple[Target, str, str]]:
        """Yield each example after its target and its intent."""
        for name, intents in self.skills.items():
            for intent, texts in intents.items():
                target = Target(name, intent if name in self.picks else None)
                yield from ((target, intent, text) for text in texts)

    def today(self, target: Target | None) -> Target | None:
        """Return a target by today's name, without an entry that is gone. None if its skill is."""
        if target is None or (name := self._name(target.skill)) is None:
            return None
        is_entry = name in self.picks and target.entry in self.skills[name]
        return Target(name, target.entry if is_entry else None)

    def renamed(self, target: Target) -> Target:
        """Return a target by today's name. One that is not here may be on its way."""
        return Target(self._name(target.skill) or target.skill, target.entry)

    def by_names_today(self, values: Mapping[str, Value]) -> dict[str, Value]:
        today = ((self._name(name), value) for name, value in values.items())
        return {name: value for name, value in today if name is not None}

    def _name(self, name: str) -> str | None:
        return name if name in self.skills else self.former_names.get(name)


def texts_of(intents: Mapping[str, Sequence[str]]) -> frozenset[str]:
    return frozenset(text for texts in intents.values() for text in texts)


def _clean_examples(skill: str, intents: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    if not isinstance(intents, Mapping) or any(isinstance(e, str) for e in intents.values()):
        raise UserError(f'Give the skill {skill!r} as {{"intent": ["example", ...]}}, or as {{}}.')
    return {
        clip(intent, MAX_TEXT): sorted({clip(text, MAX_TEXT) for text in texts})
        for intent, texts in sorted(intents.items())
    }


def _renames(old: Skills, new: Skills) -> dict[str, str]:
    """Pair each skill that left with one that arrived with the same examples."""
    arrived = {texts_of(new[name]): name for name in new if name not in old}
    left = {texts_of(old[name]): name for name in old if name not in new}
    return {name: arrived[texts] for texts, name in left.items() if texts and texts in arrived}
