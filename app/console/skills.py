"""How routing is going: for one skill, or for all together."""

from collections.abc import Collection
from dataclasses import dataclass

from markupsafe import Markup

from askfew.app.console import plots
from askfew.app.console.history import Counts, History, quantile, share
from askfew.policies.routing.learner import SkillHealth


@dataclass(frozen=True)
class Traffic:
    history: History
    skill: tuple[str, ...] = ()
    """One name, or none for all skills."""

    @property
    def routed(self) -> Counts:
        return self.history.series("routed", *self.skill)

    @property
    def ratings(self) -> float:
        return float(self.history.ratings(*self.skill).sum())

    @property
    def stars(self) -> float | None:
        return self.history.stars(*self.skill)

    @property
    def satisfied(self) -> float | None:
        return share(self.history.good_ratings(*self.skill).sum(), self.ratings)

    @property
    def signs(self) -> dict[str, Counts]:
        """Each way in which people say that they got the wrong thing."""
        history = self.history
        signs = {
            "Bad ratings": history.bad_ratings(*self.skill),
            "Objections": history.ending_in(["objection"], "remarks", *self.skill),
        }
        # A menu can hold several skills, so turning it down counts against none of them.
        menus = {} if self.skill else {"None of these": history.series("menu_choices", "none")}
        return signs | menus

    @property
    def mistakes(self) -> float:
        return float(sum(counts.sum() for counts in self.signs.values()))

    @property
    def replies(self) -> float:
        """What could be a mistake. A reply can precede the span, and its rating fall inside."""
        menus = 0 if self.skill else self.history.total("close_calls")
        return max(float(self.routed.sum()) + menus, self.mistakes)

    @property
    def failures(self) -> float:
        return self.history.total("skill_failures", *self.skill)

    @property
    def followed(self) -> float | None:
        links = self.history.total("links", *self.skill)
        return share(self.history.total("links", *self.skill, "followed"), links)

    def latency(self, level: float) -> float | None:
        return quantile(self.history.durations(*self._timed).sum(axis=0), level)

    def charts(self) -> dict[str, Markup | None]:
        history, lines = self.history, {"Answered": self.routed}
        if self.skill:
            lines["Failed"] = history.series("skill_failures", *self.skill)
        else:
            lines["Abstained"] = history.series("abstained")
            lines["Menus"] = history.series("close_calls")
        return {
            "Ratings": plots.ratings_chart(history, *self.skill),
            "Mistakes": plots.counts_chart(history, self.signs, "Mistakes"),
            "Traffic": plots.counts_chart(history, lines, "Queries"),
            self.timing: plots.latency_chart(history, *self._timed),
        }

    @property
    def timing(self) -> str:
        return "Time to answer" if self.skill else "Time per turn"

    @property
    def _timed(self) -> tuple[str, ...]:
        return ("answer_seconds", *self.skill) if self.skill else ("turn_seconds",)


@dataclass(frozen=True)
class SkillRow:
    name: str
    title: str
    health: SkillHealth
    open_breakers: int
    """The replicas that have stopped calling it."""
    traffic: Traffic


def worst(skills: Collection[SkillRow]) -> str | None:
    """The skill whose share of mistakes is surely highest: 30 in 100 is worse than 1 in 2."""
    floors = {
        skill.name: plots.wilson(skill.traffic.mistakes, skill.traffic.replies)[0]
        for skill in skills
        if skill.traffic.mistakes
    }
    return max(floors, key=floors.__getitem__) if floors and len(skills) > 1 else None
