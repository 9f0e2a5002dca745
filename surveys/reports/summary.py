"""What a training run found, in the sentences that the terminal and the report share."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from askfew.policies.questionnaire.model.metrics import Score
from askfew.policies.questionnaire.model.strategies import StrategyKind
from askfew.policies.questionnaire.training.evidence import Evidence
from askfew.surveys.charts import plain
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.reports.figures import KINDS
from askfew.surveys.reports.usage import Usage
from askfew.surveys.spelling import counted, quoted

CONTENDERS: dict[StrategyKind, str] = {
    "adaptive": "Adaptive questions",
    "bayes": "Naive Bayes",
    "fixed": "Best fixed form",
    "tree": "Decision tree",
}


@dataclass(frozen=True)
class TrainingSummary:
    questionnaire: Questionnaire
    evidence: Evidence
    usage: Usage
    source: str
    tool: str | None
    rows: int
    left_out: Mapping[str, str]
    leaks: Mapping[str, float]
    notes: tuple[str, ...]

    @property
    def score(self) -> Score:
        """The held-out score of the policy that is served, at its full budget."""
        return self.evidence.curves[self.evidence.winner][-1]

    @property
    def budget(self) -> int:
        design = self.questionnaire.policy.design
        return min(design.budget, len(design.questions))

    def figure(self, value: float) -> str:
        shown = {"accuracy": f"{value:.1%}", "AUC": f"{value:.3f}", "RMSE": plain(value)}
        return shown[self.evidence.metric]

    @property
    def read(self) -> str:
        questions = self.questionnaire.questions
        counts = Counter(KINDS[question.kind] for question in questions.values())
        kinds = ", ".join(f"{count} {kind}" for kind, count in counts.most_common())
        return (
            f"Read {self.rows:,} rows of {self.source}{f' ({self.tool})' if self.tool else ''}: "
            f"{counted(len(questions), 'possible question')} ({kinds}), to predict "
            f"{quoted(self.questionnaire.wording.outcome.column or '', 100)} "
            f"({self.questionnaire.outcome_kind.description})."
        )

    @property
    def informative(self) -> bool:
        """Whether the answers beat asking nothing, beyond the noise of the held-out rows."""
        blind = self.evidence.curves[self.evidence.winner][0].value
        if self.evidence.metric == "RMSE":
            return self.score.value < 0.97 * blind
        return self.score.low > blind

    @property
    def conclusion(self) -> str:
        evidence = self.evidence
        if not self.informative:
            return (
                "On this data the answers predict no better than asking nothing, within noise. "
                "Do not rely on the outcome; more rows or other questions may help."
            )
        if evidence.adapting_helps:
            return "Adapting pays on this data: it beats the best fixed form beyond noise."
        served = {
            "adaptive": "The adaptive policy is served all the same.",
            "bayes": "Naive Bayes did best, and is served.",
            "fixed": "Everyone gets that form.",
            "tree": "A decision tree did best, and is served.",
        }
        return (
            "Adapting gains nothing on this data: the best fixed form does at least as well, "
            f"within noise. {served[evidence.winner]}"
        )

    @property
    def advice(self) -> str:
        enough = self.evidence.recommended_budget
        if enough < self.budget:
            return f"Recommended budget: {enough}. More questions add nothing beyond noise."
        everything, score = self.evidence.all_answers.value, self.score
        short = (
            everything < score.low if self.evidence.metric == "RMSE" else everything > score.high
        )
        more = " or more. All answers together do better still" if short else ""
        return f"Recommended budget: {enough}{more}."

    @property
    def warnings(self) -> list[str]:
        return [
            f"{quoted(name, 100)} looks like a leak of the target: alone it explains {share:.0%} "
            "of it. If it is only known after the outcome, leave it out with --ignore."
            for name, share in self.leaks.items()
        ]

    @property
    def left_out_by_reason(self) -> dict[str, list[str]]:
        grouped: dict[str, list[str]] = {}
        for name, reason in self.left_out.items():
            grouped.setdefault(reason, []).append(name)
        return grouped

    def __str__(self) -> str:
        evidence = self.evidence
        lines = [self.read, *self.notes]
        if self.left_out:
            lines.append("\nLeft out (--ask keeps one):")
            for reason, names in self.left_out_by_reason.items():
                lines.append(f"  {reason}: {', '.join(map(quoted, names))}")
        lines.append(
            f"\n{evidence.metric[0].upper()}{evidence.metric[1:]} on {evidence.held_out_rows:,} "
            f"held-out rows with {counted(self.budget, 'question')} (95% interval):"
        )
        scores = [(CONTENDERS[kind], curve[-1], kind) for kind, curve in evidence.curves.items()]
        for name, score, kind in [*scores, ("All answers", evidence.all_answers, "")]:
            interval = f"({self.figure(score.low)} to {self.figure(score.high)})"
            served = "  <- served" * (kind == evidence.winner)
            lines.append(f"  {name:<19}{self.figure(score.value):>8}  {interval}{served}")
        lines += ["", self.conclusion, self.advice, *(f"Warning: {text}" for text in self.warnings)]
        return "\n".join(lines)
