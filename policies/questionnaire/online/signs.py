"""Naive Bayes from the signs that an expert lists, as prior counts to which runs are added.

A listed answer is likely. A question that a class does not list says little about it, except that
an answer which is another class's sign is taken to be the unusual one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import structs

from askfew.policies.questionnaire.design import Column, Design, Rule
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.encoding import Encoding
from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.levels import Levels
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.model.storage import QuestionnaireModel, Signs
from askfew.policies.questionnaire.online.runs import Runs, bare_encoding

LISTED = 0.85
"""How often people give an answer that is listed for their class."""

UNLISTED = 0.15
"""The odds of an answer that is listed only for another class. They rise with each that does."""

EXPERT_RUNS = 4.0
"""The runs that the expert's word on one question of one class is worth."""

POOLED_RUNS = 6.0
"""The same for its word on all the classes of which it says the same."""

TEMPERATURE = 1.3
"""Signs overlap more than naive Bayes knows, which makes it too sure."""

BINS = 4
IMAGINED_PEOPLE = 2_000


@dataclass(frozen=True)
class _Slot:
    """listed: the levels that each class lists. no: the level that means "no", if one does.

    among: how many ticks each class lists in the same question, of which one is enough.
    """

    listed: Mask
    no: int | None = None
    among: Ints | int = 1


def from_signs(
    design: Design, labels: Sequence[str], signs: Signs, runs: Runs | None = None
) -> QuestionnaireModel:
    encoding = bare_encoding(design)
    rules = [{rule.column: rule for rule in signs.get(label, ())} for label in labels]
    codes = runs.codes if runs else np.empty((0, encoding.codebook.width))
    truth = runs.truth if runs else np.empty((0, len(labels)))
    levels, slots = _levels(encoding, rules, codes)
    seen = np.split(truth.T @ levels.given(codes), levels.starts[1:-1], axis=1)
    counts = np.hstack([_counts(slot, own) for slot, own in zip(slots, seen, strict=True)])
    sizes = truth.sum(axis=0) + EXPERT_RUNS
    rates = tuple((sizes / sizes.sum()).tolist()) if runs else ()
    positive = (design.positive, design.sensitivity) if design.positive in labels else (None, None)
    target = Classes(tuple(labels), 1.0, rates, *positive)
    bayes = LatentClasses(
        target,
        levels,
        sizes[:, None].astype(np.float32),
        counts[:, None].astype(np.float32),
        np.eye(len(labels), dtype=np.float32),
        np.empty((0, 2), int),
    )
    served = structs.replace(target, temperature=TEMPERATURE)
    if served.sensitivity is not None:
        served = _with_threshold(served, bayes, encoding)
    return QuestionnaireModel(design, encoding.features, served, bayes, signs=signs)


def _levels(
    encoding: Encoding, rules: Sequence[dict[str, Rule]], codes: Floats
) -> tuple[Levels, list[_Slot]]:
    book = encoding.codebook
    slots: list[_Slot] = []
    cuts: dict[int, Floats] = {}
    for column, at in zip(book.columns, book.starts.tolist(), strict=True):
        own = [each.get(column.name) for each in rules]
        if column.kind == "number":
            cuts[at] = _cuts([rule for rule in own if rule], codes[:, at])
            slots.append(_Slot(np.array([_bins_within(rule, cuts[at]) for rule in own])))
        else:
            slots += _option_slots(column, own)
    padded = np.full((book.width, max(map(len, cuts.values()), default=0) + 1), np.inf)
    for at, found in cuts.items():
        padded[at, : len(found)] = found
    starts = np.cumsum([0, *(slot.listed.shape[1] for slot in slots)])
    binned = np.isin(np.arange(book.width), list(cuts))
    return Levels(starts, encoding.slot_owner, padded, binned), slots


def _option_slots(column: Column, rules: Sequence[Rule | None]) -> list[_Slot]:
    listed = np.array([[bool(r and o in r.one_of) for o in column.options] for r in rules])
    if column.kind == "multi":
        among = listed.sum(axis=1, keepdims=True).clip(1)
        return [_Slot(np.column_stack([np.zeros_like(own), own]), 0, among) for own in listed.T]
    return [_Slot(listed, 1 if column.options == ("yes", "no") else None)]


def _cuts(rules: Sequence[Rule], numbers: Floats) -> Floats:
    """At the ends of the listed ranges. A number with none is cut where the runs suggest."""
    cuts = [np.nextafter(rule.low, -np.inf) for rule in rules if rule.low is not None]
    cuts += [rule.high for rule in rules if rule.high is not None]
    if not cuts and len(numbers := numbers[np.isfinite(numbers)]):
        cuts = np.quantile(numbers, np.arange(1, BINS) / BINS, method="lower").tolist()
    return np.unique(np.array(cuts, float))


def _bins_within(rule: Rule | None, cuts: Floats) -> Mask:
    tops = np.append(cuts, np.inf)
    if rule is None:
        return np.zeros(len(tops), bool)
    low, high = (
        -np.inf if rule.low is None else rule.low,
        np.inf if rule.high is None else rule.high,
    )
    return (low <= tops) & (tops <= high)


def _counts(slot: _Slot, seen: Floats) -> Floats:
    """One slot's counts [classes, levels]. Classes that are listed alike learn from each other."""
    expected = _expected(slot)
    groups = np.unique(slot.listed, axis=0, return_inverse=True)[1].ravel()
    others = (groups[:, None] == groups) @ seen - seen
    pooled = others + POOLED_RUNS * expected
    return np.asarray(seen + EXPERT_RUNS * pooled / pooled.sum(axis=1, keepdims=True))


def _expected(slot: _Slot) -> Floats:
    """Each class's chance of each level, on the expert's word alone."""
    listed, no = slot.listed, slot.no
    share, size = listed.mean(axis=0), listed.shape[1]
    usual = np.where((share > 0) & (np.arange(size) != no), UNLISTED + share / 2, 1)
    usual /= usual.sum()
    if no is None:
        usual = (usual + 1 / size) / 2
    inside = listed.sum(axis=1, keepdims=True)
    likely = np.maximum(LISTED, (1 + inside / size) / 2)
    expected = np.where(listed, likely / inside.clip(1), (1 - likely) / (size - inside).clip(1))
    return np.where((inside > 0) & (inside < size), usual + (expected - usual) / slot.among, usual)


def _with_threshold(target: Classes, bayes: LatentClasses, encoding: Encoding) -> Classes:
    """The threshold that would catch enough cases if people answered as the model expects."""
    rng, levels = np.random.default_rng(0), bayes.levels
    chances = bayes.chances[int(target.cases.argmax()), 0].astype(float)
    codes = np.empty((IMAGINED_PEOPLE, len(levels.owner)))
    for at, odds in enumerate(np.split(chances, levels.starts[1:-1])):
        drawn = rng.choice(len(odds), IMAGINED_PEOPLE, p=odds / odds.sum())
        codes[:, at] = np.nan_to_num(levels.cuts[at, drawn]) if levels.binned[at] else drawn
    encoded = encoding.encode(codes)
    outputs = bayes.outputs(encoded, QuestionSelector(encoding, target, bayes).run(encoded).asked)
    risks = target.expected(outputs) @ target.cases
    threshold = np.quantile(risks, 1 - (target.sensitivity or 1), method="lower") * (1 - 1e-4)
    return structs.replace(target, threshold=float(threshold))
