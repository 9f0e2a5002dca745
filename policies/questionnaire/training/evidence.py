"""What training measured on rows that a model had not seen, as plain values for a report."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.metrics import CalibrationPoint, Metric, Score
from askfew.policies.questionnaire.model.strategies import StrategyKind
from askfew.policies.questionnaire.model.targets import Target

Verdict: TypeAlias = Literal["yes", "no", "cannot tell"]


@dataclass(frozen=True)
class QuestionPath:
    """The questions that a share of the held-out people were asked, in order."""

    questions: tuple[tuple[str, ...], ...]
    share: float


@dataclass(frozen=True)
class ScoredRows:
    """What was predicted for each held-out row, by a model that was fitted, chosen and calibrated
    on other rows. `target.score(outputs[some], truth[some])` scores any group of them.

    rows: their places in the table.
    picks: for classes, the position of the class that was predicted.
    sure: whether the prediction was given as sure.
    """

    rows: Ints
    target: Target
    outputs: Floats
    truth: Floats
    picks: Ints | None
    sure: Mask


@dataclass(frozen=True)
class Evidence:
    """The case for a questionnaire. The served model is then fitted on all the rows.

    metric: AUC for two classes, accuracy for more, RMSE (lower is better) for a number. For several
        outcomes, the mean share of the error that is removed.
    training_rows: how many each tested model learned from.
    held_out_rows, folds: the rows that were scored, and in how many turns they were held out.
    curves: each contender's score after 0, 1, ... `budget` questions.
    served: the same for whichever contender the other rows chose: what to expect on new people.
    blind: the score with no answers at all, not even the known ones.
    winner: the contender that is served.
    informative: whether the answers, known ones included, predict anything.
    asking: whether the questions add anything to the known answers.
    adapting: whether the adaptive policy beats the fixed form.
    recommended_budget: the fewest questions that are shown to do nearly as well as the budget.
    last_question: whether the budget's last question adds anything.
    more_answers: whether all the answers do better than the budget's.
    fixed_form: the best fixed form's questions, in order.
    routes: the winner's paths, commonest first.
    unused: the columns that no held-out person was asked.
    exploring: the winner's score while it explores, to set beside that in its curve.
    exploring_costs: whether exploring makes the winner worse.
    parts: for several outcomes, the evidence for each by its name.
    """

    metric: Metric
    training_rows: int
    held_out_rows: int
    folds: int
    curves: Mapping[StrategyKind, tuple[Score, ...]]
    served: tuple[Score, ...]
    blind: Score
    all_answers: Score
    winner: StrategyKind
    informative: Verdict
    asking: Verdict
    adapting: Verdict
    recommended_budget: int
    last_question: Verdict
    more_answers: Verdict
    mean_questions: float
    fixed_form: tuple[tuple[str, ...], ...]
    routes: tuple[QuestionPath, ...]
    calibration: tuple[CalibrationPoint, ...]
    unused: tuple[str, ...]
    scored: ScoredRows
    exploring: Score
    exploring_costs: Verdict
    parts: Mapping[str, "Evidence"] = field(default_factory=dict)

    @property
    def adapting_helps(self) -> bool:
        return self.adapting == "yes"
