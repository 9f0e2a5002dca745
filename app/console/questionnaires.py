"""How far people get in a questionnaire, over a span of time."""

from dataclasses import dataclass

from markupsafe import Markup

from askfew.app.console import plots
from askfew.app.console.history import History, share
from askfew.surveys.questionnaire import Questionnaire


@dataclass(frozen=True)
class Step:
    text: str
    asked: float
    left: float
    """Those who neither answered nor went back: they left, started again, or are still at it."""


@dataclass(frozen=True)
class Funnel:
    name: str
    form: Questionnaire
    history: History

    @property
    def started(self) -> float:
        return self.history.total("started", self.name)

    @property
    def finished(self) -> float:
        return self.history.total("finished", self.name)

    @property
    def cancelled(self) -> float:
        return self.history.total("cancelled", self.name)

    @property
    def completion(self) -> float | None:
        # A run can start before the span and finish inside it.
        return share(self.finished, max(self.started, self.finished))

    def steps(self) -> list[Step]:
        """The questions that were asked, those at which most people left first."""
        steps = [self._step(name) for name in self.history.split("asked", self.name)]
        return sorted(steps, key=lambda step: (step.left, step.asked), reverse=True)

    def chart(self) -> Markup | None:
        lines = {n.capitalize(): self.history.series(n, self.name) for n in ("started", "finished")}
        return plots.counts_chart(self.history, lines, "Runs")

    def text_of(self, name: str) -> str:
        question = self.form.questions.get(name) or self.form.fields.get(name)
        return question.text if question else name

    def _step(self, name: str) -> Step:
        asked, answered, taken_back = (
            self.history.total(tally, self.name, name)
            for tally in ("asked", "answered", "taken_back")
        )
        return Step(self.text_of(name), asked, max(asked - answered - taken_back, 0))
