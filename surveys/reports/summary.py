"""What a training run found, in the sentences and tables that the terminal and the report share."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from askfew.policies.questionnaire.model.metrics import Score
from askfew.policies.questionnaire.model.strategies import StrategyKind
from askfew.policies.questionnaire.training.evidence import Evidence
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.reports.conclusions import MEANINGS, Conclusions
from askfew.surveys.reports.figures import (
    KINDS,
    Figure,
    FigureTable,
    metric_name,
    paragraph,
    score_figure,
    written,
)
from askfew.surveys.reports.outcome_findings import OutcomeFindings
from askfew.surveys.reports.usage import Usage
from askfew.surveys.spelling import counted, quoted, shortened

CONTENDERS: dict[StrategyKind, str] = {
    "adaptive": "Adaptive questions",
    "bayes": "Naive Bayes",
    "fixed": "Best fixed form",
    "tree": "Decision tree",
}
_UNPREDICTED = {
    "no": "Nothing here predicts {}. Do not rely on it.",
    "cannot tell": "The data cannot tell whether anything predicts {}. Do not rely on it.",
}


@dataclass(frozen=True)
class TrainingSummary:
    """leaks: by outcome, each suspect column with the share of the doubt that it removes.
    report_by: each row's group, by column.
    """

    questionnaire: Questionnaire
    evidence: Evidence
    usage: Usage
    source: str
    tool: str | None
    rows: int
    left_out: Mapping[str, str]
    leaks: Mapping[str, Mapping[str, float]]
    notes: tuple[str, ...]
    report_by: Mapping[str, NDArray[Any]] = field(default_factory=dict)

    @property
    def score(self) -> Score:
        """What to expect on new people, at the full budget."""
        return self.evidence.served[-1]

    @cached_property
    def conclusions(self) -> Conclusions:
        policy = self.questionnaire.policy
        return Conclusions(self.evidence, policy.design, policy.model.text is not None)

    @cached_property
    def outcomes(self) -> list[OutcomeFindings]:
        return [
            OutcomeFindings(kind, self.evidence.parts.get(name, self.evidence), self.report_by)
            for name, kind in self.questionnaire.outcome_kinds.items()
        ]

    @property
    def read(self) -> str:
        questions = self.questionnaire.questions
        counts = Counter(KINDS[question.kind] for question in questions.values())
        kinds = ", ".join(f"{count} {kind}" for kind, count in counts.most_common())
        predicted = ", ".join(
            f"{quoted(kind.column, 100)} ({kind.description})"
            for kind in self.questionnaire.outcome_kinds.values()
        )
        text = self.questionnaire.wording.text
        described = f" and the text {quoted(text, 100)}" if text else ""
        return (
            f"Read {self.rows:,} rows of {self.source}{f' ({self.tool})' if self.tool else ''}: "
            f"{counted(len(questions), 'possible question')} ({kinds}){described}, "
            f"to predict {predicted}."
        )

    @property
    def headline(self) -> str:
        figure = score_figure(self.evidence, self.score)
        return (
            f"Expect on new people, with a budget of {self.conclusions.budget}: "
            f"{self.evidence.metric} {figure.text} (95% interval: {figure.detail})."
        )

    @property
    def comparison(self) -> FigureTable:
        evidence = self.evidence
        scores = {
            CONTENDERS[kind] + " (served)" * (kind == evidence.winner): curve[-1]
            for kind, curve in evidence.curves.items()
        }
        scores["All answers"] = evidence.all_answers
        known = "known answers" if self.questionnaire.policy.design.known else ""
        if at_start := " and ".join(filter(None, ["text" * self.conclusions.text, known])):
            scores[f"{at_start.capitalize()} only"] = evidence.served[0]
        if evidence.metric in ("accuracy", "RMSE"):  # The others have a fixed score for guessing.
            scores["No answers"] = evidence.blind
        rows = [[Figure(name), score_figure(evidence, s)] for name, s in scores.items()]
        note = "Each was tested on the same rows."
        if self.score != evidence.curves[evidence.winner][-1]:
            note += " The figure to expect differs, as it allows for luck in picking the best."
        title = f"{metric_name(evidence.metric)} of each way to ask"
        return FigureTable(title, ["", ""], rows, note)

    @property
    def by_outcome(self) -> FigureTable:
        rows = []
        for outcome in self.outcomes:
            part = outcome.evidence
            others = part.curves["fixed"][-1], part.all_answers, part.blind
            rows.append(
                [
                    Figure(shortened(outcome.kind.name, 40), part.metric),
                    score_figure(part, part.served[-1]),
                    *(Figure(written(part, score.value)) for score in others),
                ]
            )
        headings = ["", "Expect", "Best fixed form", "All answers", "No answers"]
        meanings = (MEANINGS[outcome.evidence.metric] for outcome in self.outcomes)
        return FigureTable("Each outcome", headings, rows, " ".join(dict.fromkeys(meanings)))

    @property
    def warnings(self) -> list[str]:
        kinds, parts = self.questionnaire.outcome_kinds, self.evidence.parts
        leaks = [
            f"{quoted(name, 100)} looks like a leak of {quoted(kinds[outcome].column, 100)}: alone "
            f"it removes {share:.0%} of the doubt about it, or about one class or band of it. "
            "If it is only known after the outcome, leave it out with --ignore."
            for outcome, suspects in self.leaks.items()
            for name, share in suspects.items()
        ]
        return leaks + [
            _UNPREDICTED[part.informative].format(quoted(kinds[outcome].column, 100))
            for outcome, part in parts.items()
            if part.informative != "yes" and self.conclusions.reliable
        ]

    @property
    def left_out_by_reason(self) -> dict[str, list[str]]:
        grouped: dict[str, list[str]] = {}
        for name, reason in self.left_out.items():
            grouped.setdefault(reason, []).append(name)
        return grouped

    def __str__(self) -> str:
        said, several = self.conclusions, bool(self.evidence.parts)
        left_out = [
            f"  {reason}: {', '.join(map(quoted, names))}"
            for reason, names in self.left_out_by_reason.items()
        ]
        blocks = [
            "\n".join([self.read, *self.notes]),
            "\n".join(["Left out (--ask keeps one):", *left_out]) if left_out else "",
            _paragraphs(self.headline, said.meaning, said.method),
            f"{self.comparison}\n{_paragraphs(*said.remarks)}".strip(),
            str(self.by_outcome) if several else "",
        ]
        for outcome in self.outcomes:
            if several and not outcome.tables:
                continue
            name = f"{outcome.kind.name}. " * several
            blocks += [_paragraphs(name + " ".join(outcome.sentences)), *map(str, outcome.tables)]
        blocks += [
            _paragraphs(said.predicting, said.adapting, said.length, said.advice, said.exploring),
            "\n".join(f"Warning: {text}" for text in self.warnings),
        ]
        return "\n\n".join(filter(None, blocks))


def _paragraphs(*texts: str) -> str:
    return "\n".join(paragraph(text) for text in texts if text)
