"""What a rating, an engagement, a remark or a pick says about which target was right.

The paper assumes one known gap between its two rewards. Here each signal's worth is learned, and
for engagement skill by skill, so a skill that always holds attention earns nothing by it.
"""

from dataclasses import dataclass

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.learner import REMARKS, Array
from askfew.policies.routing.plus.targets import TargetTable
from askfew.policies.routing.plus.weights import posterior

SAID = ("good", "bad", *REMARKS)
SIGNS = np.sign(np.log([tuning.ODDS[name] for name in SAID]))


@dataclass(frozen=True, slots=True)
class Signals:
    engagement: Array
    """(skills, bands): the log odds of a right answer that each band adds."""
    said: Array
    """The same for each of SAID."""

    @classmethod
    def prior(cls) -> "Signals":
        engagement = _engagement_odds(np.zeros((1, len(tuning.ENGAGEMENT_RATIOS), 2)))
        return cls(engagement, np.log([tuning.ODDS[name] for name in SAID]))

    def of_engagement(self, table: TargetTable, turns: Array) -> Array:
        """Return log odds. Skill 0 has no turns, so it stands for any that is new since the fit."""
        skill, band = _bands(table, turns)
        odds = self.engagement[skill * (skill < len(self.engagement)), band]
        return np.where(np.isnan(turns["engagement"]), 0, odds)

    def odds(self, table: TargetTable, turns: Array, said: Array, picked: Array) -> Array:
        """Return (turns, candidates): what the feedback multiplies each one's odds by."""
        odds: Array = tuning.MAX_ODDS ** picked.astype(float)
        odds[:, 0] *= np.exp(said @ self.said + self.of_engagement(table, turns))
        return odds

    def improved(self, table: TargetTable, turns: Array, chances: Array) -> "Signals":
        """Estimate again, given the candidates' chances before any feedback."""
        said, picked = said_of(turns), turns["candidates"]["picked"]
        right = posterior(chances, self.odds(table, turns, said, picked))[:, 0]
        seen = ~np.isnan(turns["engagement"])
        counts = np.zeros((len(table.skills), len(tuning.ENGAGEMENT_RATIOS), 2))
        skill, band = _bands(table, turns)
        np.add.at(counts, (skill[seen], band[seen]), np.column_stack([right, 1 - right])[seen])

        # What people say is judged by how well it foretells the turn's other signals. So it cannot
        # confirm itself, and it does not matter how many people say nothing.
        prior, gradients = Signals.prior().said, np.zeros(said.shape)
        for kind in range(len(SAID)):
            alone = np.ones(chances.shape)
            alone[:, 0] = np.exp(said[:, kind] * self.said[kind])
            gradients[:, kind] = said[:, kind] * (right - posterior(chances, alone)[:, 0])
        step = (gradients.sum(axis=0) + prior - self.said) / ((gradients**2).sum(axis=0) + 1)
        least = [np.log(tuning.MIN_RATING_ODDS) * (name not in REMARKS) for name in SAID]
        size = (self.said + step.clip(-1, 1) / 2) * SIGNS
        size = size.clip(least, np.log(tuning.MAX_ODDS))
        return Signals(_engagement_odds(counts), size * SIGNS)

    def trust(self) -> dict[str, float]:
        """Return how far each remark moves an even chance towards certainty."""
        return {name: float(np.tanh(abs(self.said[SAID.index(name)]) / 2)) for name in REMARKS}


def said_of(turns: Array) -> Array:
    """Return (turns, SAID): how far each turn says each thing."""
    verdict = verdicts(turns)
    remarks = turns["remark"][:, None] == 1 + np.arange(len(REMARKS))
    return np.column_stack([verdict.clip(0), (-verdict).clip(0), remarks])


def is_route(candidates: Array) -> Array:
    """Mark the candidate, if any, that was both the likeliest and likely."""
    chances = candidates["chance"]
    marked: Array = chances >= chances.max(axis=1, keepdims=True, initial=tuning.LIKELY)
    return marked


def corrects(turns: Array) -> Array:
    """Mark the turns on which a person turned the first choice down, or chose an unlikely one."""
    candidates, stance = turns["candidates"], said_of(turns) @ SIGNS
    is_unlikely, picked = ~is_route(candidates)[:, 0], candidates["picked"][:, 0]
    marked: Array = (stance < 0) | (picked < 0) | (is_unlikely & ((stance > 0) | (picked > 0)))
    return marked


def verdicts(turns: Array) -> Array:
    """Return -1 for up to two stars of five, 1 for four or more, and 0 for three or no rating."""
    rating = turns["rating"]
    return np.where(np.isnan(rating), 0, (4 * rating - 2).clip(-1, 1))


def engagement_gap(turns: Array) -> float | None:
    """Return how much higher engagement is after a right answer, if these turns can tell.

    It is the slope of engagement on what was known without it, so it cannot confirm itself.
    """
    turns = turns[~np.isnan(turns["engagement"])]
    if not len(turns):
        return None
    expected = turns["candidates"]["chance"][:, 0]
    known = np.where(np.isnan(turns["rating"]), expected, (verdicts(turns) + 1) / 2)
    spread = known - known.mean()
    if spread @ spread < 2:
        return None
    return float(np.clip(spread @ turns["engagement"] / (spread @ spread), 0, 1))


def _bands(table: TargetTable, turns: Array) -> tuple[Array, Array]:
    skill = table.skill_of[turns["candidates"]["target"][:, 0]]
    return skill, np.searchsorted(tuning.ENGAGEMENT_EDGES, turns["engagement"])


def _engagement_odds(counts: Array) -> Array:
    """From (skills, bands, right or wrong) counts, to (skills, bands) log odds."""
    after_right, after_wrong = counts[..., 0], counts[..., 1]
    usual = tuning.SHARED_STRENGTH * _shares(counts.sum(axis=(0, 2)) + 0.5)
    shared_right = _shares(after_right.sum(axis=0) + usual / tuning.ENGAGEMENT_RATIOS)
    ratios = _shares(after_wrong.sum(axis=0) + usual * tuning.ENGAGEMENT_RATIOS) / shared_right
    # A skill's own habits move both of its distributions. Only data can pull them apart.
    own = _shares(after_right + after_wrong / ratios + 5 * shared_right)
    if_right = _shares(after_right + tuning.SKILL_STRENGTH * own)
    if_wrong = _shares(after_wrong + tuning.SKILL_STRENGTH * _shares(own * ratios))
    bound = np.log(tuning.MAX_ENGAGEMENT_ODDS)
    odds: Array = np.log(if_right / if_wrong).clip(-bound, bound)
    return odds


def _shares(counts: Array) -> Array:
    shares: Array = counts / counts.sum(axis=-1, keepdims=True)
    return shares
