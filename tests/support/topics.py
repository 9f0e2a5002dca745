"""A made-up language in which each word belongs to one topic, for testing the router."""

import random
import zlib

import numpy as np

from askfew.policies.routing.decision import Bid
from askfew.policies.routing.router import Router
from askfew.policies.routing.simulation import Audience, LabelledQuery, play

TOPICS = ("pay", "trip", "desk")


class TopicEncoder:
    """Words such as pay3 and pay7 point the same way. Other words are unrelated to all."""

    def __init__(self, name="topics", dimension=48):
        self.name, self.dimension = name, dimension
        self._directions = {}

    def encode(self, text):
        words = [word for word in text.split() if word.isalnum()]
        vectors = (self._direction(w.rstrip("0123456789")) + self._direction(w) for w in words)
        return sum(vectors, np.zeros(self.dimension)).astype(np.float32)

    def spread(self, vector):
        return vector

    def _direction(self, word):
        if word not in self._directions:
            rng = np.random.default_rng(zlib.crc32(f"{self.name}{word}".encode()))
            self._directions[word] = rng.normal(size=self.dimension)
        return self._directions[word]


ENCODER = TopicEncoder()


def skills(*names, examples=True):
    return {
        name: {"main": [f"{name}1 {name}2", f"{name}3 {name}4"] if examples else []}
        for name in names or TOPICS
    }


def router(given=None, **options):
    options = {"encoder": ENCODER, "random_state": 0, **options}
    return Router(skills() if given is None else given, **options)


def faqs(given=None, **options):
    """A router that picks entries, each of which is about the topic of its name."""
    files = {"hr": ("pay", "leave"), "office": ("trip", "desk")}
    given = given or {n: {t: skills(t)[t]["main"] for t in own} for n, own in files.items()}
    return router(given, **{"picks": list(given), "abstain_below": 0.25, **options})


def queries(count, owners=None, seed=0, lead=0.2):
    """Queries on each topic of `owners`. Its owner bids `lead` more than others, on average."""
    rng, owners = random.Random(seed), owners or {topic: topic for topic in TOPICS}
    embed, made = router({}).embed, []
    for topic in rng.choices(list(owners), k=count):
        text = " ".join(f"{topic}{rng.randrange(30)}" for _ in range(3))
        bids = {
            name: Bid("main", rng.uniform(0.1, 0.6) + lead * (name == owners[topic]))
            for name in sorted(set(owners.values()))
        }
        made.append(LabelledQuery(embed(text), bids, frozenset([owners[topic]])))
    return made


def errors(player, labelled, **audience):
    """Play the queries, and return whether each went wrong."""
    return np.array([not turn.right for turn in play(player, labelled, Audience(**audience))])
