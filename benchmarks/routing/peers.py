"""Other routers, given the same information as ours."""

import operator
import random
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from askfew.policies.routing.choice import confidences
from askfew.policies.routing.decision import Bid, Decision, Query, Target
from askfew.policies.routing.encoders import Encoder, unit, words_of
from askfew.policies.routing.learner import Signal, vector_of
from askfew.policies.routing.router import Router
from askfew.policies.routing.skill_index import Skills, texts_of
from benchmarks.routing.faqs import Faqs, Question


@dataclass(frozen=True)
class Tuning:
    options: str
    engagement: bool
    """Whether to learn from engagement where there is no rating."""


CROSSED = "-q ea -q wa --ignore_linear e --ignore_linear w --adaptive --invariant -l 0.2"
TUNINGS = [Tuning(CROSSED, engagement=True), Tuning(CROSSED, engagement=False)]
"""The best two of some twenty settings, tried on another seed."""


class VowpalWabbit:
    """SquareCB over the embedding and the words, crossed with the skill.

    Each action has its confidence, intent, reply's relevance and nearest example's cosine, and
    its margins over the best rival.
    """

    def __init__(self, skills: Skills, encoder: Encoder, tuning: Tuning, seed: int) -> None:
        from vowpalwabbit import Workspace

        self._workspace = Workspace(
            "--cb_explore_adf --squarecb --gamma_scale 1000 -b 20 --quiet " + tuning.options
        )
        self._encoder, self._tuning, self._random = encoder, tuning, random.Random(seed)
        self._names = list(skills)
        self._examples = [
            np.reshape([self._point(text) for text in texts_of(skills[n])], (-1, encoder.dimension))
            for n in skills
        ]
        self._format = " ".join(f"{n}:%.3f" for n in range(encoder.dimension))
        self._lines: dict[str, list[str]] = {}
        self._learn_examples(skills)

    def route(self, query: Query, bids: Mapping[str, Bid]) -> Decision:
        lines = self._lines[query.text] = self._describe(query, bids)
        chances = self._workspace.predict(lines)
        [skill] = self._random.choices(self._names, chances)
        return Decision(query, skill, dict(zip(self._names, chances, strict=True)), {}, {}, (), {})

    def learn(
        self,
        decision: Decision,
        rating: float | None,
        engagement: float | None,
        *,
        sender: str,
        source: str,
        earlier: Signal | None,
    ) -> None:
        reward = engagement if rating is None and self._tuning.engagement else rating
        if decision.skill and reward is not None and earlier != "rating":
            self._teach(self._lines[decision.text], decision.skill, reward, decision.probability)

    def _learn_examples(self, skills: Skills) -> None:
        """Show each example once as its skill's success, and once as a random other's failure."""
        examples = sorted((name, text) for name in skills for text in texts_of(skills[name]))
        embed = Router({}, self._encoder).embed
        for name, text in self._random.sample(examples, len(examples)):
            lines = self._describe(embed(text), {})
            others = [other for other in self._names if text not in texts_of(skills[other])]
            for skill in (name, *self._random.sample(others, min(len(others), 1))):
                self._teach(lines, skill, float(skill == name), 1.0)

    def _teach(self, lines: list[str], skill: str, reward: float, probability: float) -> None:
        lines, line = list(lines), 1 + self._names.index(skill)
        lines[line] = f"0:{-reward}:{probability} {lines[line]}"
        self._workspace.learn(lines)

    def _describe(self, query: Query, bids: Mapping[str, Bid]) -> list[str]:
        point = unit(self._encoder.spread(vector_of(query)))
        heard = [bids.get(name, Bid()) for name in self._names]
        values = np.array(
            [
                list(confidences(self._names, bids).values()),
                [
                    np.max(c, where=c < 0.999, initial=0)
                    for c in (e @ point for e in self._examples)
                ],
                [point @ self._point(bid.preview) if bid.preview else 0 for bid in heard],
            ]
        )
        second, best = np.sort(values)[:, -2:].T[:, :, None]
        margins = values - np.where(values == best, second, best)
        embedding, words = self._format % tuple(point.tolist()), " ".join(words_of(query.text))
        lines = [f"shared |e {embedding} |w:0.2 {words}"]
        for number, cells in enumerate(np.vstack([values, margins]).T.tolist()):
            shared = " ".join(f"f{n}:{cell:.3f}" for n, cell in enumerate(cells))
            own = f"c{number}:{cells[0]:.3f} i{number}_{heard[number].intent}"
            lines.append(f"|a s{number} |f {shared} |o {own}")
        return lines

    def _point(self, text: str) -> Any:
        return unit(self._encoder.spread(self._encoder.encode(text)))


def semantic_router(skills: Skills, encode: Callable[[str], Any]) -> Callable[[str], str | None]:
    """Return semantic-router's choice for a text. It does not learn, and never abstains here."""
    router = _semantic_router({name: texts_of(skills[name]) for name in skills}, encode, "sum")
    return lambda text: router(text).name


def semantic_router_for_entries(
    world: Faqs, fitting: Sequence[Question], encode: Callable[[str], Any]
) -> Callable[[str], Target | None]:
    """A route for each entry. Its calibrator and its threshold are fitted on labelled questions.

    It gets whichever aggregation and threshold give the most right answers less wrong ones.
    """
    targets = {f"{s}/{e}": Target(s, e) for s, entries in world.skills.items() for e in entries}
    routes = {name: world.skills[t.skill][t.entry or ""] for name, t in targets.items()}
    texts = [question.text for question in fitting]
    truths = [q.right and f"{q.right.skill}/{q.right.entry}" for q in fitting]
    tried = []
    for aggregation in ("max", "sum"):
        router = _semantic_router(routes, encode, aggregation)
        router.fit(texts, truths)
        choices = [router(text, threshold=0.0) for text in texts]
        for threshold in np.arange(0.05, 1, 0.05).tolist():
            pairs = zip(choices, truths, strict=True)
            rights = [c.name == truth for c, truth in pairs if c.confidence >= threshold]
            tried.append((2 * sum(rights) - len(rights), threshold, router))
    _, threshold, router = max(tried, key=operator.itemgetter(0))
    return lambda text: targets.get(router(text, threshold=threshold).name)


def _semantic_router(
    routes: Mapping[str, Collection[str]], encode: Callable[[str], Any], aggregation: str
) -> Any:
    from semantic_router import IndexedRouter, Route
    from semantic_router.encoders import DenseEncoder

    class SameEncoder(DenseEncoder):  # type: ignore[misc]
        def __call__(self, docs: list[str]) -> list[list[float]]:
            return [encode(text).tolist() for text in docs]

    return IndexedRouter(
        encoder=SameEncoder(name="same"),
        routes=[Route(name=name, utterances=sorted(each)) for name, each in routes.items() if each],
        aggregation=aggregation,
    )
