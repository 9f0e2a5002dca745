"""Whether a query puts the one before it another way."""

from typing import NamedTuple

from askfew.assistant.typed.sentence import Reader, stem
from askfew.policies.routing.decision import Query
from askfew.policies.routing.encoders import Encoder, Vector, unit
from askfew.policies.routing.learner import vector_of
from askfew.policies.routing.rulings import wording

SAME, RELATED = 0.7, 0.35
"""Cosines between the two queries."""
KEY_WORD = 0.6
"""How like the query a key word is, as a share of the likest word's cosine with it."""
MOST_WORDS = 12


class Rephrasing(NamedTuple):
    asks_again: bool = False
    """It says nearly the same in other words."""
    explains: bool = False
    """It keeps the key words and adds to them. A question on the same topic does not."""


def compare(first: Query, second: Query, encoder: Encoder, reader: Reader) -> Rephrasing:
    def point(vector: Vector) -> Vector:
        return unit(encoder.spread(vector))

    if first.encoder != second.encoder or wording(first.text) == wording(second.text):
        return Rephrasing()
    origin = point(vector_of(first))
    if (cosine := float(origin @ point(vector_of(second)))) < RELATED:
        return Rephrasing()
    words = reader.content(reader.tokenise(first.text))
    if not 0 < len(words) <= MOST_WORDS:
        return Rephrasing(cosine >= SAME)
    weights = {word: float(origin @ point(encoder.encode(word))) for word in words}
    keys = {stem(word) for word in words if weights[word] >= KEY_WORD * max(weights.values())}
    return Rephrasing(cosine >= SAME, keys <= set(map(stem, reader.tokenise(second.text))))
