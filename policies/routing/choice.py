"""From a learner's assessment to a decision: answer, offer a menu, or abstain."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.decision import Bid, Decision, Target
from askfew.policies.routing.dwell import Percentiles
from askfew.policies.routing.learner import Assessment, RoutingContext
from askfew.policies.routing.rulings import Ruling

MENU, ALTERNATIVES = 3, 6
LEAD = 50.0
"""What a ruling adds to a score. No learned difference comes near it."""


class Standings:
    """The targets in order, once a label or an example has had its say."""

    def __init__(self, view: Assessment, ruling: Ruling | None) -> None:
        ruled = np.zeros(len(view.targets), bool)
        if ruling:
            ruled[:] = [ruling.allows(target) for target in view.targets]
        self.view, self.parts = view, np.column_stack([view.parts, LEAD * ruled])
        self._ruled = ruled
        self.is_uncovered = ruling is not None and not ruling.targets
        chances = view.chances
        if ruled.any() or self.is_uncovered:
            chances = ruled * (chances + 1e-30)
            chances /= chances.sum() or 1
        self.order: list[int] = np.lexsort((-view.chances, -self.parts.sum(axis=1))).tolist()
        self.chances: list[float] = chances.tolist()
        self.best: dict[str, int] = {}
        """Each skill's best row, best first."""
        self.skill_chances: dict[str, float] = {}
        for row in self.order:
            if (skill := view.targets[row].skill) not in self.best:
                self.best[skill], self.skill_chances[skill] = row, 0.0
            self.skill_chances[skill] += self.chances[row]

    def menu(self, first: int) -> list[int]:
        others = [row for row in self.alternatives(first) if self.chances[row] >= tuning.ON_MENU]
        return [first, *others][:MENU]

    def alternatives(self, first: int | None) -> list[int]:
        """Those that are related to the query, and may well be right if the first is not."""
        view, left = self.view, 1.0
        if view.calibrated and first is not None:
            left -= view.chances[first]
        odds = np.exp(view.parts.sum(axis=1)) if view.calibrated else view.chances
        fits = (odds >= tuning.RELATED) & (view.chances >= tuning.PLAUSIBLE * left)
        offered = ((fits | self._ruled) & (not self.is_uncovered)).tolist()
        return [row for row in self.order if offered[row] and row != first][:ALTERNATIVES]


class Chooser:
    def __init__(self, ask_share: float, random_state: int | None) -> None:
        self._random = random.Random(None if random_state is None else int(random_state))
        self._stars = StarRequests(ask_share)

    def decide(
        self,
        context: RoutingContext,
        standings: Standings,
        *,
        near_tie: float,
        abstain_below: float,
        shadow: bool,
        forced: bool,
    ) -> Decision:
        names, view, totals = context.candidates, standings.view, standings.parts.sum(axis=1)
        scores = {name: float(totals[standings.best[name]]) for name in names}
        chances = {name: min(standings.skill_chances[name], 1.0) for name in names}
        merits = shadow_merits(chances, context.bids) if shadow else scores
        ranking = tuple(sorted(names, key=merits.__getitem__, reverse=True))
        first, probabilities = None, dict.fromkeys(names, 0.0)
        if not _abstains(context, standings, abstain_below, shadow):
            probabilities = near_ties(merits, tuning.CONFIDENCE_TIE if shadow else near_tie)
            first = standings.best[self._random.choices(names, list(probabilities.values()))[0]]
        others = standings.alternatives(first)
        if first is None and forced:
            others = others or standings.order[:1]
        entry_chances: dict[str, dict[str, float]] = {}
        for row in others if first is None else [first, *others]:
            if (entry := view.targets[row].entry) is not None:
                entry_chances.setdefault(view.targets[row].skill, {})[entry] = standings.chances[
                    row
                ]
        decision = Decision(
            context.query, None, probabilities, scores, chances, ranking,
            context.bids, context.relevance,
            alternatives=tuple(view.targets[row] for row in others), entry_chances=entry_chances,
        )  # fmt: skip
        if first is None:
            return decision
        menu = () if shadow else _menu(standings, first, max(tuning.SURE, abstain_below))
        return replace(
            decision,
            skill=view.targets[first].skill,
            entry=view.targets[first].entry,
            menu=menu,
            close_call=tuple(dict.fromkeys(target.skill for target in menu)),
            ask_probability=self._stars.probability(standings.chances[first]),
        )


def _abstains(context: RoutingContext, standings: Standings, below: float, shadow: bool) -> bool:
    if standings.is_uncovered or below == 0:
        return standings.is_uncovered
    if not any(character.isalnum() for character in context.query.text):
        return True
    bid, view = confidences(context.candidates, context.bids), standings.view
    first, likeliest = standings.order[0], max(standings.skill_chances.values())
    target = view.targets[first]
    is_ours = target.entry is not None and not context.bids.get(target.skill, Bid()).entries
    # A skill may be all but sure while none of its many entries is.
    if view.calibrated and is_ours and likeliest < tuning.SURE:
        likeliest = sum(standings.chances[row] for row in standings.menu(first)) / tuning.CAUTION
    if max(likeliest, shadow * max(bid.values())) >= below:
        return False
    # A skill that is never tried can never prove itself.
    return not any(bid[name] >= max(bid.values()) for name in view.on_trial)


def _menu(standings: Standings, first: int, sure: float) -> tuple[Target, ...]:
    view = standings.view
    if not view.calibrated or standings.chances[first] >= sure:
        return ()
    menu = tuple(view.targets[row] for row in standings.menu(first))
    return () if menu[0].skill in view.on_trial else menu


def near_ties(scores: Mapping[str, float], gap: float) -> dict[str, float]:
    """Share the probability among the scores within `gap` of the best, favouring the higher."""
    cutoff = max(scores.values()) - gap
    shares = {name: max(score - cutoff, 0.0) ** 3 for name, score in scores.items()}
    total = sum(shares.values())
    return {name: share / total for name, share in shares.items()}


def confidences(candidates: Sequence[str], bids: Mapping[str, Bid]) -> dict[str, float]:
    """Return what each candidate bid, or 0."""
    return {name: (name in bids and bids[name].confidence) or 0.0 for name in candidates}


def shadow_merits(chances: Mapping[str, float], bids: Mapping[str, Bid]) -> dict[str, float]:
    """Return each candidate's confidence. One that gave none bids its chance, or could not win."""
    given = {name: bid.confidence for name, bid in bids.items() if bid.confidence is not None}
    return {**chances, **given}


class StarRequests:
    """Asks for stars on `share` of all answers, and most often on the most doubtful."""

    def __init__(self, share: float) -> None:
        self._share = share
        self._doubts = Percentiles(500)

    def probability(self, chance: float) -> float:
        low, high = self._doubts.add(-math.fabs(chance - 0.5))
        # The mean of 4 r^3 over the tied ranks. Over all ranks it is 1, which keeps the share.
        emphasis = (high**4 - low**4) / (high - low)
        room = min(0.75 * self._share, (1 - self._share) / 3)
        return min(self._share + room * (emphasis - 1), 1.0)
