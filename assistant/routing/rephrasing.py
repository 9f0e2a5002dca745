"""Whether a query puts the one before it another way."""

from askfew.assistant.typed.sentence import Reader, stem
from askfew.policies.routing.decision import Query
from askfew.policies.routing.encoders import Encoder, Vector, unit
from askfew.policies.routing.learner import vector_of
from askfew.policies.routing.rulings import wording

SAME, RELATED = 0.7, 0.35
"""The cosines from which a query asks the same again, and from which it may explain the first."""
KEY_WORD = 0.6
"""How like the query a key word is, as a share of the likest word's cosine with it."""
MOST_WORDS = 12


def likeness(first: Query, second: Query, encoder: Encoder) -> float:
    """The cosine of two queries. The very same wording is a repeat, and counts as 0."""
    if {first.encoder, second.encoder} != {encoder.name}:
        return 0.0
    cosine = float(_point(vector_of(first), encoder) @ _point(vector_of(second), encoder))
    return 0.0 if cosine >= RELATED and wording(first.text) == wording(second.text) else cosine


def explains(first: Query, second: Query, encoder: Encoder, reader: Reader) -> bool:
    """Whether the second keeps the first's key words. A question on the same topic does not."""
    words = reader.content(reader.tokenise(first.text))
    if first.encoder != encoder.name or not 0 < len(words) <= MOST_WORDS:
        return False
    origin = _point(vector_of(first), encoder)
    weights = {word: float(origin @ _point(encoder.encode(word), encoder)) for word in words}
    keys = {stem(word) for word in words if weights[word] >= KEY_WORD * max(weights.values())}
    return keys <= set(map(stem, reader.tokenise(second.text)))


def _point(vector: Vector, encoder: Encoder) -> Vector:
    return unit(encoder.spread(vector))
