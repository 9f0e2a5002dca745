"""Algorithm 3, line 6: estimates the predictor and the policy again from live, partial runs."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import ColumnValues, Design, Table
from askfew.policies.questionnaire.model.arrays import Floats, Ints
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.explorers import VisitCounts
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import Adaptive, Form
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.online.comparison import Comparison, compare
from askfew.policies.questionnaire.online.encoded_runs import EncodedRuns, table_of
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.contenders import Contenders
from askfew.policies.questionnaire.training.fitting import (
    DECAY,
    Examples,
    one_thread,
)
from askfew.policies.questionnaire.training.outcomes import fit_target
from askfew.policies.questionnaire.training.planning import Planner
from askfew.policies.questionnaire.training.pool import Pool
from askfew.policies.questionnaire.training.teacher import labels_of
from askfew.policies.questionnaire.training.training_set import (
    TrainingSet,
    effort_for,
    fit_encoding,
    read_codes,
)

__all__ = ["Comparison", "LabelledRun", "Retrained", "retrain"]

FEWEST_RUNS = 20
MOST_RUNS = 100_000
MOST_SETS = 5_000
ONE_IN = 5
SEGMENT_WEIGHT = 0.3
STEPS = (40, 80, 160, 320, 640, 640)
TABLE_EXAMPLES = 40_000


@dataclass(frozen=True)
class Retrained:
    candidate: Policy
    comparison: Comparison


def retrain(
    design: Design,
    records: Sequence[LabelledRun],
    table: Table | None,
    current: Policy,
    seed: int = 0,
    *,
    target: ColumnValues = (),
    effort: float = 1.0,
) -> Retrained:
    """A new policy from the records and any full table with its `target`, and whether to serve it.

    The records come oldest first, and only the newest `MOST_RUNS` count.
    One run in five, chosen by its id, is never learned from: the comparison rests on those.
    """
    records = records[-MOST_RUNS:]
    held = [zlib.crc32((r.run or str(at)).encode()) % ONE_IN == 0 for at, r in enumerate(records)]
    tests = [record for record, out in zip(records, held, strict=True) if out]
    examples = [record for record, out in zip(records, held, strict=True) if not out]
    if len(records) < FEWEST_RUNS or not tests or len(examples) < FEWEST_RUNS // 2:
        raise UserError(
            f"{len(records)} finished runs have a true outcome: too few to learn from and to judge "
            f"by. Retrain once there are more, and at least {FEWEST_RUNS}."
        )
    with one_thread():
        rng = np.random.default_rng(seed)
        candidate = _learn(design, examples, table, target, current.classes, effort, rng)
    return Retrained(candidate, compare(current, candidate, tests))


def _learn(
    design: Design,
    records: Sequence[LabelledRun],
    table: Table | None,
    outcomes: ColumnValues,
    classes: Sequence[str],
    effort: float,
    rng: np.random.Generator,
) -> Policy:
    outcomes = [*outcomes] if table is not None else []
    target, truth, present = fit_target(design, outcomes + [r.target for r in records], classes)
    in_table, in_runs = np.split(present, [len(outcomes)])
    table_truth, truth = np.split(truth, [in_table.sum()])
    records = [record for record, there in zip(records, in_runs, strict=True) if there]
    codes = read_codes(design, table_of(design, records), np.ones(len(records), bool))
    effort = effort_for(len(table_truth) + len(truth), effort)
    if table is None:
        past, encoding = None, _for_runs_alone(fit_encoding(design, codes), records)
    else:
        full = read_codes(design, table, in_table)
        rows = TrainingSet(design, target, full, table_truth)
        past = Contenders(rows, effort, tuning.PASSES[:-1], rng)
        encoding = past.encoding
    runs = EncodedRuns.read(encoding, records)
    retraining = _Retraining.begin(runs, target, truth, past, len(table_truth), effort, rng)
    predictor, calibrated = retraining.predictor()
    first = retraining.planner.plan(retraining.guide, predictor, 6_000)
    strategy = retraining.planner.plan(first, predictor, 12_000)
    experience = _visit_counts(runs, len(table_truth))
    return Policy(QuestionnaireModel(design, encoding.features, calibrated, strategy, experience))


@dataclass(frozen=True)
class _Retraining:
    """The runs, completed, at the head of a pool that goes on with the table's rows, if any.

    past: examples from the table. guide: the policy learned from the table, or a blank one.
    """

    runs: EncodedRuns
    truth: Floats
    planner: Planner
    guide: Adaptive | Form
    past: Examples | None
    table_rows: int

    @classmethod
    def begin(
        cls,
        runs: EncodedRuns,
        target: Target,
        truth: Floats,
        past: Contenders | None,
        table_rows: int,
        effort: float,
        rng: np.random.Generator,
    ) -> "_Retraining":
        encoding, equal = runs.encoding, np.ones(len(runs.encoding.bank))
        encoded = encoding.encode(runs.completed(labels_of(target, truth), rng))
        pool = Pool(encoded, np.full_like(truth, np.nan), np.ones(len(truth)))
        if past is None:
            planner = Planner(encoding, target, pool, equal, effort, rng)
            blank = Form(
                equal,
                encoding.design.budget,
                planner.network(tuning.PREDICTOR_WIDTH, target.outputs),
            )
            return cls(runs, truth, planner, blank, None, 0)
        guide = past.planned
        planner = replace(past.planner, pool=_joined(pool, past.planner.pool, table_rows))
        examples = past.planner.visited_states(guide, TABLE_EXAMPLES, exploring=0.3)
        return cls(runs, truth, planner, guide, examples, table_rows)

    def predictor(self) -> tuple[Network, Target]:
        """Trained for as long as some runs set aside gain from it, and calibrated on those."""
        rows = self.planner.rng.permutation(len(self.truth))
        aside, rest = np.split(rows, [len(rows) // ONE_IN])
        target, seen = self.planner.target, self.planner.pool.encoded[aside]
        truth = self.truth[aside]
        tried: list[tuple[float, int, Network, Floats]] = []
        network = self.guide.predictor
        for steps in STEPS:
            network = self._fitted(network, rest, steps, 0.005 if self.past else 0.012)
            outputs = network(seen.revealed(self.runs.asked[aside]))
            loss = float(target.losses(outputs, truth).mean())
            tried.append((loss, steps, network, outputs))
            if loss > 1.04 * min(attempt[0] for attempt in tried):
                break
        _, steps, network, outputs = min(tried, key=lambda attempt: attempt[0])
        return self._fitted(network, rows, steps, 0.005, whole=0.8), target.calibrated(
            outputs, truth
        )

    def _fitted(
        self, network: Network, runs: Ints, steps: int, rate: float, whole: float = 0.5
    ) -> Network:
        rng, count = self.planner.rng, min(self.planner.amount(steps * 128, 2_000), TABLE_EXAMPLES)
        from_table = round(count * self.table_rows / (self.table_rows + len(runs)))
        rows = np.resize(rng.permutation(runs), count - from_table)
        asked, targets = self.runs.states(rows, whole, rng), self.truth[rows]
        if self.past:
            rows = np.concatenate([rows, self.past.rows[:from_table] + len(self.truth)])
            asked = np.concatenate([asked, self.past.asked[:from_table]])
            targets = np.concatenate([targets, self.past.targets[:from_table]])
        examples = Examples(self.planner.pool.encoded, rows, asked, targets)
        decay = DECAY if self.past else float(np.clip(2_000 / len(runs), DECAY, 2))
        return self.planner.fit_predictor(network, examples, steps, rate, decay)


def _joined(runs: Pool, table: Pool, table_rows: int) -> Pool:
    first, second = runs.encoded, table.encoded
    encoded = EncodedRows(
        np.concatenate([first.codes, second.codes]),
        np.concatenate([first.features, second.features]),
        first.owner,
        np.concatenate([first.gaps, second.gaps]),
        np.concatenate([first.ruled_out, second.ruled_out]),
    )
    shares = np.concatenate([runs.shares, table.shares * table_rows / table.shares.sum()])
    return Pool(encoded, np.concatenate([runs.targets, table.targets]), shares)


def _for_runs_alone(encoding: Encoding, records: Sequence[LabelledRun]) -> Encoding:
    """With no teacher to smooth the labels, the fine detail of numbers is turned down.

    Every column has gaps where it was not asked, but only real skips teach what one means.
    """
    skipped = {name for r in records for name, answer in r.answers.items() if answer is None}
    idle = {f.column for f in encoding.features if f.kind != "gap"} - skipped
    kept = [f for f in encoding.features if f.kind != "gap" or f.column not in idle]
    quiet = [
        structs.replace(f, scale=f.scale / SEGMENT_WEIGHT)
        if f.kind == "ramp" and f.detail and f.low < f.high
        else f
        for f in kept
    ]
    return Encoding(encoding.design, quiet)


def _visit_counts(runs: EncodedRuns, table_rows: int) -> VisitCounts:
    sets, counts = np.unique(runs.asked, axis=0, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:MOST_SETS]
    everything = np.ones_like(sets[:1])
    return VisitCounts(
        np.vstack([sets[commonest], everything]), np.append(counts[commonest], table_rows)
    )
