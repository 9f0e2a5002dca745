"""Adds the evidence of a text to a model that was trained, and is still served, without it.

Every contender is tried again on the same held-out rows. A row's text is read by a head that has
not seen it, and blended with its answers as the other half of the rows suggests.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from msgspec import structs

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.model.several import SingleTarget
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import Described
from askfew.policies.questionnaire.model.targets import Target, split, with_parts
from askfew.policies.questionnaire.model.texts import TELLING, Blend, Embedded, TextHead, lengths
from askfew.policies.questionnaire.training.contenders import Contender, Contenders
from askfew.policies.questionnaire.training.text_heads import fit_blend, fit_heads, fit_space
from askfew.policies.questionnaire.training.training_set import TrainingSet
from askfew.policies.questionnaire.training.trials import Trial, pick_winner

MOST_TEXTS = 30_000
"""The heads learn from no more rows, beside those that are held out."""

FOLLOWING_TEXT: tuple[Contender, ...] = ("guided", "base", "bayes")
"""Their questions depend on the text, so they win unless another is shown to be better."""


@dataclass(frozen=True)
class TextTrial(Trial):
    """plain: the calibration for rows with no text. blend: the one from all the rows."""

    plain: Target
    blend: Blend

    def _calibrated(self, some: Mask) -> Target:
        """People with no text must be caught as often, so the lower threshold serves all."""
        own = super()._calibrated(some)
        return _with_thresholds(own, own, self.plain)


def with_text(
    model: QuestionnaireModel,
    plain: Trial,
    trials: dict[Contender, Trial],
    taught: Floats,
    final: Contenders,
    texts: Embedded,
    held: list[Ints],
) -> tuple[QuestionnaireModel, Contender, dict[Contender, Trial], Floats]:
    """The model, the contender that it serves to those with a text, the trials and `taught`.

    `plain` is the trial that `model` won, and `texts` are those of `final.rows`.
    """
    goal, out = final.rows.target, np.concatenate(held)
    kept = np.union1d(out, np.arange(len(final.rows))[:MOST_TEXTS])
    held, texts = [kept.searchsorted(fold) for fold in held], texts[kept]
    space, weighed = fit_space(texts, final.rng)
    heads, head = fit_heads(goal, texts.vectors.astype(np.float32), final.rows.truth[kept], held)
    folds = _Folds(plain, heads, replace(plain.rows, texts=weighed[np.concatenate(held)]))
    order = sorted(trials, key=lambda name: name not in FOLLOWING_TEXT)
    tried = {name: folds.trial(trials[name]) for name in order}
    best = pick_winner(list(tried.values()), np.ones(len(out), bool))
    name, winner = next((name, trial) for name, trial in tried.items() if trial is best)
    known = final.encoding.bank.known
    strategy = Described(
        model.strategy, model.target, getattr(final, name), winner.target, head, winner.blend, known
    )
    served = structs.replace(
        model,
        features=model.features if name in ("base", "bayes") else final.encoding.features,
        target=_with_thresholds(goal, winner.target),
        strategy=strategy,
        base=None,
        text=space,
    )
    return served, name, {**tried}, folds.taught(taught)


@dataclass(frozen=True)
class _Folds:
    """The held-out `rows` with their texts, and each fold's head."""

    plain: Trial
    heads: list[TextHead]
    rows: TrainingSet

    def trial(self, trial: Trial) -> TextTrial:
        rows, neutral = self.rows, Blend(*np.zeros((3, 1, self.rows.target.outputs)))
        selectors, outputs, answers = [], [], []
        for at, some in enumerate(self._spans()):
            own, unwritten = trial.folds[at][0], self.plain.folds[at][0].strategy
            strategy = Described(
                unwritten, self.plain.target, own.strategy, rows.target, self.heads[at], neutral,
                own.encoding.bank.known,
            )  # fmt: skip
            selectors.append((QuestionSelector(own.encoding, rows.target, strategy), strategy))
            encoded = rows[some].encoded(own.encoding)
            run = replace(selectors[-1][0], ends_when_sure=False).run(encoded)
            states = [run.after(paid) for paid in range(rows.design.budget + 1)]
            outputs.append(np.stack([own.strategy.outputs(encoded, state) for state in states]))
            answers.append(np.stack([strategy.answers(encoded, state) for state in states]))
        fit = self._blender(np.concatenate(outputs, axis=1), np.hstack(answers))
        blends = [fit(~half) for half in self._halves()]
        folds = [
            (replace(selector, strategy=structs.replace(strategy, blend=blend)), len(part))
            for (selector, strategy), some in zip(selectors, self._spans(), strict=True)
            for blend, part in zip(blends, np.array_split(some, 2), strict=True)
            if len(part)
        ]
        return TextTrial(folds, rows, self.plain.target, fit(np.ones(len(rows), bool)))

    def taught(self, labels: Floats) -> Floats:
        """What all the answers and the text predict together."""
        target, none = self.rows.target, np.zeros(len(labels), int)
        outputs, weights = target.expecting(labels), lengths(self._texts)
        fit = self._blender(outputs[None], none[None])
        first, second = (
            fit(~half).joined(outputs, self._evidence, weights, none) for half in self._halves()
        )
        return target.expected(np.where(self._halves()[0][:, None], first, second))

    def _blender(self, outputs: Floats, answers: Ints) -> Callable[[Mask], Blend]:
        """Fits a blend to some rows, from their outputs and answers by [state, row]."""
        evidence, counted = self._evidence, lengths(self._texts) > TELLING
        new = np.diff(answers, axis=0, prepend=-1) > 0

        def fit(some: Mask) -> Blend:
            states, rows = np.nonzero(new & some & counted)
            return fit_blend(
                self.rows.target, outputs[states, rows], evidence[rows], self.rows.truth[rows],
                answers[states, rows], int(answers.max()),
            )  # fmt: skip

        return fit

    @property
    def _texts(self) -> Floats:
        return np.asarray(self.rows.texts)

    @property
    def _evidence(self) -> Floats:
        pairs = zip(self.heads, self._spans(), strict=True)
        return np.vstack([head.evidence(self._texts[some]) for head, some in pairs])

    def _spans(self) -> Iterator[Ints]:
        ends = np.cumsum([0, *(count for _, count in self.plain.folds)])
        return (np.arange(start, end) for start, end in pairwise(ends))

    def _halves(self) -> tuple[Mask, Mask]:
        """The earlier and the later half of every fold."""
        first = np.hstack([2 * np.arange(len(some)) < len(some) for some in self._spans()])
        return first, ~first


def _with_thresholds(target: Target, *others: Target) -> Target:
    """With the lowest threshold that the others have for each outcome."""

    def lowest(part: SingleTarget, *theirs: SingleTarget) -> SingleTarget:
        found = [p.threshold for p in theirs if isinstance(p, Classes) and p.threshold is not None]
        return structs.replace(part, threshold=min(found)) if found else part

    each = ([part for (part,) in split(one)] for one in (target, *others))
    parts = tuple(map(lowest, *each))
    return with_parts(target, parts)
