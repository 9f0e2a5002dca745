"""How routing is going: for one skill, or for all together."""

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
        return self.history.total("ratings", *self.skill)

    @property
    def stars(self) -> float | None:
        return self.history.stars(*self.skill)

    @property
    def satisfied(self) -> float | None:
        return share(self.history.satisfied(*self.skill).sum(), self.ratings)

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
            lines["Did you mean"] = history.series("close_calls")
        return {
            "Ratings": plots.ratings_chart(history, *self.skill),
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
