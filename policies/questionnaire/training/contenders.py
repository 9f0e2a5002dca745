"""The strategies that one set of rows yields. Each is fitted when it is first asked for."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from msgspec import structs

from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.strategies import Adaptive, Form, Guided, LinearForm, Tree
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.baselines import best_form, best_linear_form, best_tree
from askfew.policies.questionnaire.training.counting import fit_latent_classes, fit_levels
from askfew.policies.questionnaire.training.planning import Planner
from askfew.policies.questionnaire.training.pool import build_pool
from askfew.policies.questionnaire.training.steps import find_steps
from askfew.policies.questionnaire.training.teacher import Teacher, fit_teacher
from askfew.policies.questionnaire.training.training_set import TrainingSet, fit_encoding

Contender: TypeAlias = Literal["planned", "guided", "base", "bayes", "fixed", "linear", "tree"]


@dataclass(frozen=True)
class Contenders:
    """passes: the states in each backward pass."""

    rows: TrainingSet
    effort: float
    passes: tuple[int, ...]
    rng: np.random.Generator

    @cached_property
    def base(self) -> LatentClasses:
        """The policy that planning starts from."""
        return self._latent_classes(tuning.MOST_CLASSES)

    @cached_property
    def bayes(self) -> LatentClasses:
        return self.base if self.base.kind == "bayes" else self._latent_classes(1)

    @cached_property
    def planned(self) -> Adaptive:
        """Policy iteration: the predictor near the last policy's paths, then a backward pass."""
        planner = self.planner.anchored(self.form, len(self.rows))
        first, *later = self.passes
        plan = planner.plan([getattr(self, name) for name in tuning.GUIDES], self._predictor, first)
        for states in later:
            examples = planner.visited_states(plan, 24_000, exploring=0.5)
            plan = planner.plan(
                [plan], planner.fit_predictor(plan.predictor, examples, 300, 0.008), states
            )
        return structs.replace(plan, predictor=self._tuned(plan))

    @cached_property
    def fixed(self) -> Form:
        return structs.replace(self.form, predictor=self._tuned(self.form))

    @cached_property
    def guided(self) -> Guided:
        return Guided(self.base, self._tuned(Guided(self.base, self._predictor)))

    @cached_property
    def linear(self) -> LinearForm:
        return best_linear_form(self.encoding, self.rows.target, self._encoded, self._filled_truth)

    @cached_property
    def tree(self) -> Tree:
        tree = best_tree(
            self.encoding, self.rows.target, self._encoded.features, self._filled_truth
        )
        return structs.replace(tree, base=self.base)

    @cached_property
    def encoding(self) -> Encoding:
        """With a step wherever the teacher found one, and less detail on minor numbers."""
        smooth = self.smooth_encoding
        steps = find_steps(smooth, self._smooth_features, self.teacher.splits)
        telling = self.weights[smooth.owner] >= tuning.LEAST_DETAILED
        kept = [
            f
            for f, tells in zip(smooth.features, telling, strict=True)
            if tells or not f.is_segment
        ]
        return Encoding(self.rows.design, [*kept, *steps])

    @cached_property
    def weights(self) -> Floats:
        """How much each question matters to the teacher, from near 0 to 1."""
        splits, smooth = self.teacher.splits, self.smooth_encoding
        gains = np.bincount(smooth.owner[splits.features], splits.gains, len(smooth.bank)) + 1e-5
        return np.asarray((gains / gains.max()) ** tuning.IMPORTANCE_POWER, np.float32)

    @cached_property
    def smooth_encoding(self) -> Encoding:
        """What the teacher reads."""
        return fit_encoding(self.rows.design, self.rows.codes)

    @cached_property
    def teacher(self) -> Teacher:
        rows, plain = self.rows, self.smooth_encoding.plain
        return fit_teacher(
            rows.target, self._smooth_features, plain, rows.truth, self.effort, self.rng
        )

    @cached_property
    def planner(self) -> Planner:
        encoding, weights = self.smooth_encoding, self.weights
        breadth = len(encoding.bank) * min(encoding.bank.budget, len(encoding.bank))
        effort = self.effort * min(tuning.WIDE / breadth, 1)
        size = round(tuning.POOL_ROWS * min(effort, 1))
        rows = replace(self.rows, truth=self._filled_truth)
        pool = build_pool(rows, encoding, self.encoding, self.teacher, weights, size, self.rng)
        return Planner(self.encoding, rows.target, pool, weights, effort, self.rng)

    @cached_property
    def _encoded(self) -> EncodedRows:
        return self.encoding.encode(self.rows.codes)

    @cached_property
    def _smooth_features(self) -> Floats:
        return self.smooth_encoding.encode(self.rows.codes).features

    @cached_property
    def _filled_truth(self) -> Floats:
        """With the teacher's label for any of several outcomes that a row lacks."""
        return np.where(np.isnan(self.rows.truth), self.teacher.labels, self.rows.truth)

    @cached_property
    def _predictor(self) -> Network:
        planner = self.planner
        blank = planner.network(tuning.PREDICTOR_WIDTH, planner.target.outputs)
        return planner.fit_predictor(blank, planner.random_states(60_000), 600, 0.01)

    @cached_property
    def form(self) -> Form:
        return best_form(self.planner, self._predictor)

    def _tuned(self, strategy: Adaptive | Guided | Form) -> Network:
        """Its predictor, fitted closely to the states that the strategy really reaches."""
        examples = self.planner.visited_states(strategy, 20_000, exploring=0.1)
        return self.planner.fit_predictor(strategy.predictor, examples, 500, 0.005)

    def _latent_classes(self, most_classes: int) -> LatentClasses:
        rows, levels = self.rows, fit_levels(self.smooth_encoding, self.rows.codes)
        return fit_latent_classes(
            levels, rows.target, rows.codes, rows.truth, self.rng, most_classes
        )
