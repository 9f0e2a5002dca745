"""Learning from a network address, which may be a whole office or one visitor with many names.

Nothing in the feedback tells the two apart, so one algorithm is run twice. The strict copy hears a
network as one voice, which alone changes nothing. The lenient copy hears each conversation as a
person, and is followed only on queries for which the strict copy has established no skill.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from askfew.policies.routing import snapshot
from askfew.policies.routing.decision import Query
from askfew.policies.routing.learner import (
    LIKELY,
    Assessment,
    Learner,
    Observation,
    RoutingContext,
    SkillHealth,
    Skills,
)


class NetworkLearner:
    def __init__(self, make: Callable[[], Learner]) -> None:
        self._make, self._strict = make, make()
        self._lenient: Learner | None = None  # They are the same until a visitor gives feedback.
        self.part_names, self.near_tie = self._strict.part_names, self._strict.near_tie

    def assess(self, context: RoutingContext) -> Assessment:
        strict = self._strict.assess(context)
        if self._lenient is None or _is_established(context, strict):
            return strict
        # It may offer a skill that has done well, but never merely take an answer away.
        lenient = self._lenient.assess(context)
        has_grounds = (
            _leader(context, lenient) in lenient.confirmed
            or _leader(context, strict) in strict.on_trial
        )
        return lenient if has_grounds and lenient.chances.max() >= LIKELY else strict

    def shortlist(self, query: Query, among: Sequence[str]) -> list[str]:
        names = self._strict.shortlist(query, among)
        if self._lenient and len(names) < len(among):
            names += self._lenient.shortlist(query, among)[:1]
        return list(dict.fromkeys(names))

    def learn(self, context: RoutingContext, feedback: Observation) -> None:
        is_visitor = feedback.source != feedback.sender
        if is_visitor and self._lenient is None:
            self._lenient = self._make()
            self._lenient.load(snapshot.unpack(snapshot.pack(self._strict.state())), True)
        if self._lenient:
            is_open = is_visitor and not _is_established(context, self._strict.assess(context))
            self._lenient.learn(context, replace(feedback, trusted=is_open))
        self._strict.learn(context, feedback)

    def teach(self, context: RoutingContext, skill: str, sender: str, at: float) -> None:
        for learner in self._both():
            learner.teach(context, skill, sender, at)

    def set_skills(self, skills: Skills, renamed: Mapping[str, str]) -> None:
        for learner in self._both():
            learner.set_skills(skills, renamed)

    def forget(self, sender: str) -> None:
        for learner in self._both():
            learner.forget(sender)

    def expire(self, before: float) -> None:
        for learner in self._both():
            learner.expire(before)

    def health(self, skill: str) -> SkillHealth:
        return self._strict.health(skill)

    def state(self) -> dict[str, Any]:
        return {"strict": self._strict.state(), "lenient": self._lenient and self._lenient.state()}

    def load(self, state: dict[str, Any], same_encoder: bool) -> None:
        self._strict.load(state["strict"], same_encoder)
        if state["lenient"]:
            self._lenient = self._make()
            self._lenient.load(state["lenient"], same_encoder)

    def _both(self) -> list[Learner]:
        return [self._strict, self._lenient] if self._lenient else [self._strict]


def _leader(context: RoutingContext, view: Assessment) -> str:
    return context.candidates[int(view.chances.argmax())]


def _is_established(context: RoutingContext, view: Assessment) -> bool:
    """Whether examples, labels or several people's feedback have given this query a skill."""
    leader = _leader(context, view)
    is_likely = view.chances.max() >= LIKELY
    return bool(is_likely) and (leader not in view.on_trial or leader in view.confirmed)
