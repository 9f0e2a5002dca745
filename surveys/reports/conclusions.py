"""The verdicts of the evidence, in sentences."""

from dataclasses import dataclass

from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.training.evidence import Evidence
from askfew.surveys.reports.figures import share, written
from askfew.surveys.spelling import counted

MEANINGS = {
    "accuracy": "Accuracy is the share of people whose likeliest outcome is the true one.",
    "AUC": "AUC is the chance that two people with different outcomes are ranked the right way "
    "round: 0.5 is guessing, and 1 is perfect.",
    "RMSE": "RMSE is the root mean square error, in the outcome's own unit. Lower is better, and a "
    "few extreme rows can raise it a lot.",
    "error removed": "Error removed is the share of the squared error with no answers that the "
    "answers take away, averaged over the outcomes: 0% is guessing, and 100% is perfect.",
}
_PREDICTING = {
    "no": "Nothing here predicts the outcome: the answers do hardly better than asking nothing. "
    "Do not rely on it; other questions may help.",
    "cannot tell": "The data cannot tell whether the answers predict the outcome at all. "
    "Do not rely on it until more rows show that they do.",
}
_ASKING = {
    "yes": "The questions add to that.",
    "no": "The questions add little to that.",
    "cannot tell": "The data cannot tell whether the questions add to that.",
}
_ADAPTING = {
    "yes": "Adapting pays: it beats the best fixed form beyond noise.",
    "no": "Adapting gains next to nothing at this budget: the best fixed form is as good.",
    "cannot tell": "The data cannot tell whether adapting beats the best fixed form.",
}
_CHOSEN = "it came first in a choice that also weighs how good any probabilities are."
_SERVED = {
    "adaptive": "The adaptive questions are served, since no rival is clearly better.",
    "bayes": f"Naive Bayes is served: {_CHOSEN}",
    "fixed": f"Everyone gets that form: {_CHOSEN}",
    "tree": f"A decision tree is served: {_CHOSEN}",
}
_EXPLORING = {
    "yes": "The loss is beyond noise.",
    "no": "It costs next to nothing.",
    "cannot tell": "The data cannot tell whether it costs anything.",
}


@dataclass(frozen=True)
class Conclusions:
    """A sentence that does not apply is empty."""

    evidence: Evidence
    design: Design
    text: bool = False

    @property
    def askable(self) -> int:
        return len(self.design.questions) - len(set(self.design.known))

    @property
    def budget(self) -> int:
        """The most questions that anyone can be asked."""
        return min(self.design.budget, self.askable)

    @property
    def reliable(self) -> bool:
        return self.evidence.informative == "yes"

    @property
    def meaning(self) -> str:
        return MEANINGS[self.evidence.metric]

    @property
    def method(self) -> str:
        evidence = self.evidence
        rows = counted(evidence.held_out_rows, "row")
        if evidence.folds == 1:
            return f"Measured on one held-out part: {rows} that the tested model had not seen."
        return (
            f"Measured by cross-validation: {rows} were held out in {evidence.folds} turns, "
            "and scored by models that had not seen them."
        )

    @property
    def predicting(self) -> str:
        """Whether anything predicts the outcome and, if some is known, what the questions add."""
        evidence = self.evidence
        if not self.reliable:
            return _PREDICTING[evidence.informative]
        if not self.design.known and not self.text:
            return ""
        known = f"{evidence.metric} {written(evidence, evidence.served[0].value)}"
        return (
            f"The outcome can be predicted. What is known at the start gives {known} alone. "
            f"{_ASKING[evidence.asking]}"
        )

    @property
    def adapting(self) -> str:
        evidence = self.evidence
        if not self.reliable:
            return ""
        if evidence.adapting_helps and evidence.winner == "adaptive":
            return _ADAPTING["yes"]
        return f"{_ADAPTING[evidence.adapting]} {_SERVED[evidence.winner]}"

    @property
    def length(self) -> str:
        """How long runs are, if they can end early."""
        if self.design.stop is None and not any(self.design.costs.values()):
            return ""
        cause = "these costs" if self.design.stop is None else f"--stop {self.design.stop:g}"
        unasked = sum(route.share for route in self.evidence.routes if not route.questions)
        clear = f" {share(unasked)} are asked nothing." if self.text and unasked else ""
        return (
            f"With {cause}, people are asked {self.evidence.mean_questions:.1f} questions "
            f"on average. The budget is {self.budget}.{clear}"
        )

    @property
    def advice(self) -> str:
        evidence, enough = self.evidence, self.evidence.recommended_budget
        if not self.reliable:
            return ""
        if enough < self.budget:
            reason = "Further questions add next to nothing."
        elif evidence.more_answers == "yes" and enough < self.askable:
            reason = "All the answers together do better, so a higher budget may pay."
        elif enough == 1:
            reason = ""
        elif evidence.last_question == "yes":
            reason = "The last question still helps."
        elif evidence.last_question == "no":
            reason = "The questions that are always asked fill it."
        else:
            reason = "The data cannot tell whether fewer would do as well."
        return f"Recommended budget: {enough}. {reason}".strip()

    @property
    def exploring(self) -> str:
        evidence = self.evidence
        if not self.reliable:
            return ""
        scores = evidence.exploring, evidence.curves[evidence.winner][-1]
        exploring, steady = (written(evidence, score.value) for score in scores)
        return (
            "Learning online (online: true) tries other questions now and then. "
            f"That would give {evidence.metric} {exploring} in place of {steady}. "
            f"{_EXPLORING[evidence.exploring_costs]}"
        )

    @property
    def remarks(self) -> list[str]:
        """What would puzzle a reader of the contenders' scores."""
        evidence, remarks = self.evidence, []
        if evidence.curves["adaptive"] == evidence.curves["bayes"]:
            remarks.append(
                "The adaptive questions are those of naive Bayes here, since planning ahead did "
                "not improve on it."
            )
        sign = -1 if evidence.metric == "RMSE" else 1
        if sign * evidence.all_answers.value < sign * evidence.served[-1].value:
            remarks.append(
                "All answers is a model of another kind, not a ceiling, and here it scores "
                "worse than the questionnaire."
            )
        return remarks
