"""What a retraining found, in the sentences that the terminal and the report share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from askfew.surveys.charts import plain
from askfew.surveys.spelling import counted, quoted

if TYPE_CHECKING:  # They import torch.
    from askfew.policies.questionnaire.online.judging import CandidateKind, Comparison
    from askfew.policies.questionnaire.online.retrain import Retrained

CANDIDATES: Mapping["CandidateKind", str] = {
    "corrected": "the same questions, with corrected predictions",
    "swapped": "corrected predictions, and another last question for some people",
    "reread": "a new reading of the opening text",
    "signs": "naive Bayes from the signs and the runs",
    "counted": "naive Bayes from the runs",
    "planned": "new questions, planned from the runs",
    "first": "a first naive Bayes from the runs",
    "table": "a model trained on the table",
}


@dataclass(frozen=True)
class RetrainingSummary:
    """edits: the changes to questionnaire.yml that were applied. rival: what had to be beaten."""

    result: "Retrained"
    edits: Sequence[str]
    rival: str
    reading_notes: Sequence[str] = ()

    @property
    def promoted(self) -> bool:
        return self.result.policy is not None

    @property
    def sentence(self) -> str:
        result = self.result
        applied = f"Applied {', '.join(self.edits)}. " if self.edits else ""
        if result.winner:
            return f"{applied}Promoted a new model: {CANDIDATES[result.winner]}."
        kept = f"{applied}Otherwise kept" if self.edits else "Kept"
        if any(each.candidate is not None for each in result.comparisons):
            return f"{kept} the current model: no new one is clearly better."
        return f"{kept} the current model: the runs cannot tell whether another is better."

    @property
    def notes(self) -> Iterator[str]:
        result = self.result
        yield from self.reading_notes
        if result.outdated:
            yield (
                f"Predictions got clearly worse after the first {counted(result.outdated, 'run')}, "
                "so only the later ones were learned from."
            )
        if result.stale:
            yield "The table was left out: the model fares differently on it than on today's runs."
        if result.scarce:
            yield (
                "There is too little to learn an outcome anew: that takes 20 runs or rows which "
                "hold it or, with a sensitivity, at least 10 cases and 10 others."
            )
        elif not result.comparisons:
            yield f"Too few runs with a true outcome are new to the model: {result.fresh}."
        if not result.winner and any(each.doubtful for each in result.comparisons):
            yield (
                "A new model scores better here, but that may come from which people have a true "
                "outcome. Record more, for every class and for right predictions too."
            )
        if result.unused_signs:
            yield "The signs are not in use: naive Bayes from them was not shown to be better."
        if untried := result.untried:
            yield f"While it explores, one run in ten is asked {' or '.join(map(quoted, untried))}."

    @property
    def tried(self) -> list["Comparison"]:
        """Without a swap that found nothing to swap, and so is the correction once more."""
        plain_ones = [
            each.candidate for each in self.result.comparisons if each.kind == "corrected"
        ]
        return [
            each
            for each in self.result.comparisons
            if each.kind != "swapped" or each.candidate not in plain_ones
        ]

    def figure(self, error: float) -> str:
        return plain(error) if self.result.metric == "RMSE" else f"{error:.3f}"

    def name(self, comparison: "Comparison") -> str:
        name = CANDIDATES[comparison.kind]
        return name[0].upper() + name[1:]

    def basis(self, comparison: "Comparison") -> str:
        """What a comparison rests on, or why there is none."""
        if comparison.kind == "first":
            shown = "show" if comparison.better else "do not yet show"
            return (
                f"the runs {shown} that answers predict, and cannot tell how good its questions are"
            )
        if comparison.candidate is None:
            return (
                "the runs cannot tell, since they hold the questions of both models for only "
                f"{comparison.shown:.0%} of people"
            )
        rows = counted(
            comparison.runs, "held-out row" if comparison.kind == "table" else "held-out run"
        )
        if comparison.borrowed:
            return f"{rows}, with unasked answers borrowed from others with the same outcome"
        if comparison.kind == "table":
            return f"{rows}, which the current model may have learned from"
        return rows if comparison.shown > 0.9 else f"{rows}, as far as they hold its questions"

    def __str__(self) -> str:
        lines = [*self.notes]
        if self.result.comparisons:
            lines.append(f"{self.heading}:")
        for each in self.tried:
            scores = ""
            if each.candidate is not None and each.current is not None:
                scores = f"{self.figure(each.candidate)} against {self.figure(each.current)}, on "
            lines.append(f"  {self.name(each)}: {scores}{self.basis(each)}.")
        return "\n".join([*lines, self.sentence])

    @property
    def heading(self) -> str:
        return f"The {self.result.metric} of each new model against {self.rival} (lower is better)"
