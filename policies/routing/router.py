"""The router: sends each query to one skill, and learns from what follows."""

import math
import random
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from askfew.inputs.errors import UserError
from askfew.policies.routing import choice, snapshot
from askfew.policies.routing.arguments import check_shares, clean_bid, clean_examples, clip, renames
from askfew.policies.routing.decision import MAX_TEXT, Bid, Decision, Query
from askfew.policies.routing.encoders import Encoder, Vector, load_encoder, unit
from askfew.policies.routing.learner import (
    Assessment,
    Explanation,
    Learner,
    Observation,
    RoutingContext,
    Signal,
    SkillHealth,
    Skills,
    key_of,
    vector_of,
)
from askfew.policies.routing.networks import NetworkLearner
from askfew.policies.routing.plus.learner import PlusLearner
from askfew.policies.routing.rulings import Label, Ruling, Rulings

ALGORITHMS = ("ilinucb-plus", "ilinucb", "ilinucb-sum", "d-linucb", "id-linucb")


class Router:
    """Chooses among `skills`, given as {skill: {intent: [example, ...]}}.

    It abstains when no skill's chance of being right reaches `abstain_below`. With `shadow`, the
    most confident skill is chosen and the learner only watches. Use it from one thread at a time.
    """

    def __init__(
        self,
        skills: Skills,
        encoder: str | Path | Encoder = "minilm",
        algorithm: str = "ilinucb-plus",
        abstain_below: float = 0.0,
        random_state: int | None = None,
        ask_share: float = 0.2,
        shadow: bool = False,
    ) -> None:
        if algorithm not in ALGORITHMS:
            raise UserError(f"Unknown algorithm {algorithm!r}. Use one of {', '.join(ALGORITHMS)}.")
        check_shares(abstain_below=abstain_below, ask_share=ask_share)
        self.encoder = load_encoder(encoder) if isinstance(encoder, str | Path) else encoder
        self.algorithm = algorithm
        self.abstain_below = abstain_below
        self.shadow = shadow
        self._random = random.Random(None if random_state is None else int(random_state))
        self._stars = choice.StarRequests(ask_share)
        self._preview_point = lru_cache(maxsize=2000)(self._point)
        self._learner = _new_learner(algorithm, self.encoder)
        # Algorithms used before this one are kept too, and told of erasures and changes of skills.
        self._learners = {algorithm: self._learner}
        self._skills: dict[str, dict[str, list[str]]] = {}
        self._former_names: dict[str, str] = {}
        self._rulings = Rulings()
        self._changes = 0
        self.set_skills(skills)

    @property
    def skills(self) -> Skills:
        return self._skills

    @property
    def version(self) -> str:
        return f"{self.algorithm}:{self._changes}"

    def embed(self, text: str) -> Query:
        text = clip(text, MAX_TEXT)
        return Query(text, self.encoder.encode(text).astype("<f2").tobytes(), self.encoder.name)

    def shortlist(self, query: str | Query, among: Collection[str] | None = None) -> list[str]:
        """Return the skills that are worth asking for a bid."""
        candidates = self._candidates(among)
        if self.shadow:
            return candidates
        query = self._own(query)
        names, ruling = self._learner.shortlist(query, candidates), self.ruling(query.text)
        ruled = [name for name in candidates if ruling and name in ruling.skills]
        return list(dict.fromkeys([*names, *ruled]))

    def ruling(self, text: str) -> Ruling | None:
        """Return the label or the example that settles this text's skill, if there is one."""
        return self._rulings.find(text[:MAX_TEXT])

    def route(
        self,
        query: str | Query,
        bids: Mapping[str, Bid] | None = None,
        among: Collection[str] | None = None,
    ) -> Decision:
        """Choose a skill, or one of `among`. A skill may win without a bid."""
        context = self._context(query, bids or {}, among)
        names = context.candidates
        if not names:
            return Decision(context.query, None, {}, {}, {}, (), {}, version=self.version)
        view = self._assess(context)
        scores = dict(zip(names, view.parts.sum(axis=1).tolist(), strict=True))
        chances = dict(zip(names, view.chances.tolist(), strict=True))
        merits = choice.shadow_merits(chances, context.bids) if self.shadow else scores
        ranking = tuple(sorted(names, key=merits.__getitem__, reverse=True))
        skill, probabilities = None, dict.fromkeys(names, 0.0)
        if not self._abstains(context, view):
            gap = choice.CONFIDENCE_TIE if self.shadow else self._learner.near_tie
            probabilities = choice.near_ties(merits, gap)
            [skill] = self._random.choices(names, list(probabilities.values()))
        may_ask = skill is not None and view.exclusive and not self.shadow
        close = choice.close_call(ranking, chances) if may_ask else ()
        return Decision(
            query=context.query,
            skill=skill,
            probabilities=probabilities,
            scores=scores,
            chances=chances,
            ranking=ranking,
            bids=context.bids,
            relevance=context.relevance,
            close_call=() if set(close) & set(view.on_trial) else close,
            ask_probability=0.0 if skill is None else self._stars.probability(chances[skill]),
            version=self.version,
        )

    def learn(
        self,
        decision: Decision,
        rating: float | None = None,
        engagement: float | None = None,
        *,
        sender: str = "",
        source: str = "",
        at: float = 0.0,
        earlier: Signal | None = None,
    ) -> None:
        """Learn from a rating, an engagement or both: each in [0, 1], or None if not observed.

        When the two arrive apart, the second call passes both and names the `earlier` one.
        Give a `source`, such as a network address, if one person could pose as many senders.
        """
        check_shares(rating=rating, engagement=engagement)
        skill = self._name_today(decision.skill)
        if skill is None or (rating is None and engagement is None):
            return
        chances = self._by_names_today(decision.chances)
        context = RoutingContext(
            self._own(decision.with_text(decision.text[:MAX_TEXT]).query),
            list(dict.fromkeys([*chances, skill])),
            self._by_names_today(decision.bids),
            self._by_names_today(decision.relevance),
        )
        feedback = Observation(
            skill, chances, rating, engagement, sender, source or sender, float(at), earlier
        )
        self._learner.learn(context, feedback)
        self._changes += 1

    def teach(self, text: str, skill: str, sender: str = "", at: float = math.inf) -> None:
        """Take an operator's word that `text` belongs to `skill`. Without `at` it never expires."""
        if (name := self._name_today(skill)) is not None:
            context = self._context(text, {}, None)
            self._rulings.add(Label(context.query.text, name, key_of(sender), float(at)))
            self._learner.teach(context, name, sender, float(at))
            self._changes += 1

    def set_skills(self, skills: Skills, others: Skills | None = None) -> None:
        """Change the skills. A new name with the examples of one that left is a rename.

        `others` are the skills of other routers whose feedback this one gets. It learns about
        those too, and knows one of its own by its examples, whatever they call it.
        """
        own, theirs = (
            {name: clean_examples(name, intents) for name, intents in each.items()}
            for each in (skills, others or {})
        )
        aliases = renames(theirs, own)
        new = dict(sorted(item for item in (theirs | own).items() if item[0] not in aliases))
        renamed = renames(self._skills, new)
        former = {old: renamed.get(name, name) for old, name in self._former_names.items()}
        former |= renamed | aliases
        self._former_names = {o: name for o, name in former.items() if name in new and o not in new}
        if new == self._skills:
            return
        self._skills = new
        self._rulings.set_skills(new, renamed)
        for learner in self._learners.values():
            learner.set_skills(new, renamed)
        self._changes += 1

    def forget(self, sender: str) -> None:
        """Erase a person's remembered queries, and the labels taught from them."""
        if key := key_of(sender):
            self._rulings.erase(lambda label: label.sender == key)
        for learner in self._learners.values():
            learner.forget(sender)
        self._changes += 1

    def expire(self, before: float) -> None:
        """Erase the queries remembered before a time, in Unix seconds."""
        self._rulings.erase(lambda label: label.at < before)
        for learner in self._learners.values():
            learner.expire(before)

    def explain(
        self, query: str | Query, bids: Mapping[str, Bid] | None = None
    ) -> dict[str, Explanation]:
        """Return each skill's score with its named parts, best first."""
        context = self._context(query, bids or {}, None)
        if not context.candidates:
            return {}
        view = self._assess(context)
        names = (*self._learner.part_names, "example or label")
        rows = zip(context.candidates, view.parts.tolist(), view.chances.tolist(), strict=True)
        return {
            skill: Explanation(sum(parts), chance, dict(zip(names, parts, strict=True)))
            for skill, parts, chance in sorted(rows, key=lambda row: -sum(row[1]))
        }

    def health(self) -> dict[str, SkillHealth]:
        return {name: self._learner.health(name) for name in self._skills}

    def snapshot(self) -> bytes:
        """Return all that was learned. It holds users' queries, so keep it private."""
        return snapshot.pack(
            {
                "encoder": self.encoder.name,
                "skills": self._skills,
                "former_names": self._former_names,
                "labels": self._rulings.labels,
                "changes": self._changes,
                "learners": {name: self._learners[name].state() for name in sorted(self._learners)},
            }
        )

    @classmethod
    def restore(cls, blob: bytes, **options: Any) -> "Router":
        """Carry on from a snapshot, with any of the constructor's options but `skills`.

        Raises ValueError if the snapshot is damaged or from a newer askfew.
        """
        state = snapshot.unpack(blob)
        router = cls({}, **options)
        router._skills = state["skills"]
        router._former_names = state["former_names"]
        router._rulings = Rulings(Label(**label) for label in state["labels"])
        router._rulings.set_skills(router._skills, {})
        router._changes = state["changes"]
        same_encoder = state["encoder"] == router.encoder.name
        for algorithm, learned in state["learners"].items():
            learner = router._learners.get(algorithm) or _new_learner(algorithm, router.encoder)
            learner.load(learned, same_encoder)
            router._learners[algorithm] = learner
        for algorithm, learner in router._learners.items():
            if algorithm not in state["learners"] or not same_encoder:
                learner.set_skills(router._skills, {})
        return router

    def _assess(self, context: RoutingContext) -> Assessment:
        view = self._learner.assess(context)
        return self._rulings.enforce(context.query.text, context.candidates, view)

    def _abstains(self, context: RoutingContext, view: Assessment) -> bool:
        if self.abstain_below == 0:
            return False
        if not any(character.isalnum() for character in context.query.text):
            return True
        bid = choice.confidences(context.candidates, context.bids)
        if max(view.chances.max(), self.shadow * max(bid.values())) >= self.abstain_below:
            return False
        # A skill that is never tried can never prove itself.
        return not any(bid[name] >= max(bid.values()) for name in view.on_trial)

    def _context(
        self, query: str | Query, bids: Mapping[str, Bid], among: Collection[str] | None
    ) -> RoutingContext:
        query = self._own(query)
        candidates = self._candidates(among)
        heard = {name: bids[name] for name in candidates if name in bids}
        previews = {name: bid.preview for name, bid in heard.items() if bid.preview}
        relevance = {}
        if previews:
            point = unit(self.encoder.spread(vector_of(query)))
            for name, preview in previews.items():
                relevance[name] = float(point @ self._preview_point(preview[:MAX_TEXT]))
        return RoutingContext(
            query, candidates, {n: clean_bid(bid) for n, bid in heard.items()}, relevance
        )

    def _point(self, text: str) -> Vector:
        return unit(self.encoder.spread(vector_of(self.embed(text))))

    def _own(self, query: str | Query) -> Query:
        if isinstance(query, str):
            return self.embed(query)
        return query if query.encoder == self.encoder.name else self.embed(query.text)

    def _candidates(self, among: Collection[str] | None) -> list[str]:
        return [name for name in self._skills if among is None or name in among]

    def _name_today(self, name: str | None) -> str | None:
        return name if name is None or name in self._skills else self._former_names.get(name)

    def _by_names_today(self, values: Mapping[str, Any]) -> dict[str, Any]:
        today = ((self._name_today(name), value) for name, value in values.items())
        return {name: value for name, value in today if name is not None}


def _new_learner(algorithm: str, encoder: Encoder) -> Learner:
    if algorithm == "ilinucb-plus":
        return NetworkLearner(lambda: PlusLearner(encoder))
    from askfew.policies.routing.linucb import LinUCB  # It alone needs scipy, which loads slowly.

    return NetworkLearner(lambda: LinUCB(algorithm, encoder))
