"""The router: sends each query to one skill or entry, and learns from what follows."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from askfew.inputs.errors import UserError
from askfew.policies.routing import snapshot
from askfew.policies.routing.arguments import check_shares, clean_bid, clip
from askfew.policies.routing.choice import Chooser, Standings
from askfew.policies.routing.decision import MAX_TEXT, Bid, Decision, Query, Target
from askfew.policies.routing.encoders import Encoder, Vector, load_encoder, unit
from askfew.policies.routing.learner import (
    REMARKS,
    Explanation,
    Neighbour,
    Observation,
    Remark,
    RoutingContext,
    Signal,
    SkillHealth,
    key_of,
    vector_of,
)
from askfew.policies.routing.learner_set import DEFAULT, LearnerSet
from askfew.policies.routing.parts import PART_MEANINGS, RULING
from askfew.policies.routing.rulings import MAX_LABELS, Label, Ruling
from askfew.policies.routing.skill_index import Skills

__all__ = ["ALGORITHMS", "MAX_LABELS", "PART_MEANINGS", "Router"]

ALGORITHMS = (DEFAULT, "ilinucb", "ilinucb-sum", "d-linucb", "id-linucb")


class Router:
    """Chooses among `skills`, given as {skill: {intent: [example, ...]}}.

    The intents of the skills in `picks` are entries, among which it chooses too. It abstains when
    nothing that it could offer has a chance of `abstain_below`. With `shadow`, the most confident
    skill is chosen and the learner only watches. Use it from one thread at a time.
    """

    def __init__(
        self,
        skills: Skills,
        encoder: str | Path | Encoder = "minilm",
        algorithm: str = DEFAULT,
        abstain_below: float = 0.0,
        random_state: int | None = None,
        ask_share: float = 0.2,
        shadow: bool = False,
        picks: Collection[str] = (),
    ) -> None:
        if algorithm not in ALGORITHMS:
            raise UserError(f"Unknown algorithm {algorithm!r}. Use one of {', '.join(ALGORITHMS)}.")
        check_shares(abstain_below=abstain_below, ask_share=ask_share)
        self.encoder = load_encoder(encoder) if isinstance(encoder, str | Path) else encoder
        self.algorithm = algorithm
        self.abstain_below = abstain_below
        self.shadow = shadow
        self._chooser = Chooser(ask_share, random_state)
        self._preview_point = lru_cache(maxsize=2000)(self._point)
        self._learned = LearnerSet(self.encoder)
        self._learner = self._learned.learner(algorithm)
        self.set_skills(skills, picks=picks)

    @property
    def skills(self) -> Skills:
        return self._learned.index.skills

    @property
    def picks(self) -> Sequence[str]:
        return self._learned.index.picks

    @property
    def version(self) -> str:
        return f"{self.algorithm}:{self._learned.changes}"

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
        """Return the label or the example that settles this text's route, if there is one."""
        return self._learned.rulings.find(text)

    def route(
        self,
        query: str | Query,
        bids: Mapping[str, Bid] | None = None,
        among: Collection[str] | None = None,
    ) -> Decision:
        """Choose a skill, or one of `among`. A skill may win without a bid."""
        context = self._context(query, bids or {}, among)
        if not context.candidates:
            return Decision(context.query, None, {}, {}, {}, (), {}, version=self.version)
        decision = self._chooser.decide(
            context,
            self._standings(context),
            near_tie=self._learner.near_tie,
            abstain_below=self.abstain_below,
            shadow=self.shadow,
            forced=among is not None and len(among) == 1,
        )
        return replace(decision, version=self.version)

    def learn(
        self,
        decision: Decision,
        rating: float | None = None,
        engagement: float | None = None,
        *,
        remark: Remark | None = None,
        sender: str = "",
        source: str = "",
        at: float = 0.0,
        earlier: Signal | Collection[Signal] | None = None,
    ) -> None:
        """Learn from what followed an answer. A rating and an engagement are each in [0, 1].

        When signals arrive apart, each call passes all so far and names the `earlier` ones.
        Give a `source`, such as a network address, if one person could pose as many senders.
        """
        check_shares(rating=rating, engagement=engagement)
        if remark not in (None, *REMARKS):
            raise UserError(f"Unknown remark {remark!r}. Use one of {', '.join(REMARKS)}.")
        if decision.target and (rating, engagement, remark) != (None, None, None):
            self._observe(
                decision, decision.target, sender, source, at,
                rating=rating, engagement=engagement, remark=remark,
                earlier=(earlier,) if isinstance(earlier, str) else earlier or (),
            )  # fmt: skip

    def learn_choice(
        self,
        decision: Decision,
        shown: Sequence[Target],
        chosen: Target | None,
        *,
        sender: str = "",
        source: str = "",
        at: float = 0.0,
    ) -> None:
        """Learn from a pick among the targets `shown`. None is "None of these".

        Any target may be shown, also after abstaining, and also a skill without naming its entry.
        """
        if offered := [
            self._learned.index.renamed(target) for target in (*shown, chosen) if target
        ]:
            self._observe(decision, chosen, sender, source, at, shown=offered)

    def teach(
        self,
        text: str,
        skill: str | None,
        sender: str = "",
        at: float = math.inf,
        *,
        entry: str | None = None,
    ) -> None:
        """Take an operator's word that `text` belongs to `skill`, or with None, to nothing.

        Without `at` it never expires. A label for a skill that is not here waits for it.
        """
        self._learned.add_label(
            Label(clip(text, MAX_TEXT), skill, key_of(sender), float(at), entry)
        )

    def relabel(self, id: str, skill: str | None, entry: str | None = None) -> None:
        """Give a label another target. It is still its sender's, and expires when it would have."""
        if label := self._learned.rulings.labels.get(id):
            self._learned.add_label(replace(label, skill=skill, entry=entry))

    def labels(self) -> list[Label]:
        """Return the labels, the oldest first."""
        return list(self._learned.rulings.labels.values())

    def remove_label(self, id: str) -> bool:
        """Undo a label. False if there is none with this id."""
        return self._learned.remove_label(id)

    def set_skills(
        self, skills: Skills, others: Skills | None = None, picks: Collection[str] | None = None
    ) -> None:
        """Change the skills. A new name with the examples of one that left is a rename.

        `others` are the skills of other routers whose feedback this one gets. It learns about
        those too, and knows one of its own by its examples, whatever they call it.
        """
        self._learned.set_skills(skills, others or {}, picks)

    def forget(self, sender: str) -> None:
        """Erase a person's remembered queries, and the labels taught from them."""
        self._learned.forget(sender)

    def expire(self, before: float) -> None:
        """Erase the queries remembered before a time, in Unix seconds."""
        self._learned.expire(before)

    def explain(
        self, query: str | Query, bids: Mapping[str, Bid] | None = None
    ) -> dict[str, Explanation]:
        """Return each skill's score with its named parts, best first."""
        context = self._context(query, bids or {}, None)
        if not context.candidates:
            return {}
        standings, names = self._standings(context), (*self._learner.part_names, RULING)
        return {
            skill: Explanation(
                float(standings.parts[row].sum()),
                standings.skill_chances[skill],
                dict(zip(names, standings.parts[row].tolist(), strict=True)),
                standings.view.targets[row].entry,
            )
            for skill, row in standings.best.items()
        }

    def similar(self, query: str | Query, count: int = 5) -> list[Neighbour]:
        """Return the examples, labels and past queries that count for a query, nearest first."""
        return self._learned.neighbours.similar(self._own(query), count)

    def health(self) -> dict[str, SkillHealth]:
        return {name: self._learner.health(name) for name in self.skills}

    def trust(self) -> dict[str, float]:
        """Return how far each kind of remark is found to tell, from 0 to 1."""
        is_heard = self._learner is self._learned.neighbours
        return {
            remark: is_heard * trust for remark, trust in self._learned.neighbours.trust().items()
        }

    def snapshot(self) -> bytes:
        """Return all that was learned. It holds users' queries, so keep it private."""
        return self._learned.snapshot()

    @classmethod
    def restore(cls, blob: bytes, **options: Any) -> "Router":
        """Carry on from a snapshot, with any of the constructor's options but `skills`.

        Raises ValueError if the snapshot is damaged or from a newer askfew.
        """
        state, picks = snapshot.unpack(blob), options.pop("picks", None)
        router = cls({}, **options)
        router._learned.load(state)
        if picks is not None:
            router.set_skills(router.skills, picks=picks)
        return router

    def _standings(self, context: RoutingContext) -> Standings:
        ruling = self.ruling(context.query.text)
        context = replace(context, named=ruling.targets if ruling else ())
        view = self._learner.assess(context)
        if self._learner is not self._learned.neighbours and self.picks:
            view = view.with_entries(self._learned.neighbours.assess(context))
        return Standings(view, ruling)

    def _observe(
        self,
        decision: Decision,
        target: Target | None,
        sender: str,
        source: str,
        at: float,
        **signals: Any,
    ) -> None:
        index = self._learned.index
        context = RoutingContext(
            self._own(decision.with_text(decision.text[:MAX_TEXT]).query),
            list(index.by_names_today(decision.chances)),
            index.by_names_today(decision.bids),
            index.by_names_today(decision.relevance),
        )
        chances = {index.renamed(each): chance for each, chance in decision.likely().items()}
        target = target and index.renamed(target)
        self._learner.learn(
            context,
            Observation(
                decision.version, chances, sender, source or sender, float(at), target, **signals
            ),
        )
        self._learned.changes += 1

    def _context(
        self, query: str | Query, bids: Mapping[str, Bid], among: Collection[str] | None
    ) -> RoutingContext:
        query, candidates = self._own(query), self._candidates(among)
        heard = {name: bids[name] for name in candidates if name in bids}
        previews = {name: bid.preview for name, bid in heard.items() if bid.preview}
        relevance = {}
        if previews:
            point = unit(self.encoder.spread(vector_of(query)))
            for name, preview in previews.items():
                relevance[name] = float(point @ self._preview_point(preview[:MAX_TEXT]))
        clean = {name: clean_bid(bid, self.skills[name]) for name, bid in heard.items()}
        return RoutingContext(query, candidates, clean, relevance)

    def _point(self, text: str) -> Vector:
        return unit(self.encoder.spread(vector_of(self.embed(text))))

    def _own(self, query: str | Query) -> Query:
        if isinstance(query, str):
            return self.embed(query)
        return query if query.encoder == self.encoder.name else self.embed(query.text)

    def _candidates(self, among: Collection[str] | None) -> list[str]:
        return [name for name in self.skills if among is None or name in among]
