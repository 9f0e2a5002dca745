"""What training measured on rows held out from everything, as plain values for a report."""

from collections.abc import Mapping
from dataclasses import dataclass

from askfew.policies.questionnaire.model.metrics import CalibrationPoint, Metric, Score
from askfew.policies.questionnaire.model.strategies import StrategyKind


@dataclass(frozen=True)
class QuestionPath:
    """The questions that a share of the held-out people were asked, in order."""

    questions: tuple[tuple[str, ...], ...]
    share: float


@dataclass(frozen=True)
class Evidence:
    """The case for a questionnaire. The served model is then refitted on all the rows.

    metric: AUC for two classes, accuracy for more, RMSE (lower is better) for a number.
    curves: each contender's score after 0, 1, ... `budget` questions.
    winner: the contender that is served.
    adapting_helps: whether the adaptive policy beat the fixed form beyond noise.
    recommended_budget: the fewest questions that score as the whole budget does, within noise.
    fixed_form: the best fixed form's questions, in order.
    routes: the winner's paths, commonest first.
    unused: the columns that no held-out person was asked.
    """

    metric: Metric
    training_rows: int
    held_out_rows: int
    curves: Mapping[StrategyKind, tuple[Score, ...]]
    all_answers: Score
    winner: StrategyKind
    adapting_helps: bool
    recommended_budget: int
    mean_questions: float
    fixed_form: tuple[tuple[str, ...], ...]
    routes: tuple[QuestionPath, ...]
    calibration: tuple[CalibrationPoint, ...]
    unused: tuple[str, ...]
