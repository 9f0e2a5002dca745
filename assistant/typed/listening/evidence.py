"""What speaks for a clause picking an option or answering a yes/no question, and what against."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from askfew.assistant.typed.listening import stance
from askfew.assistant.typed.listening.clauses import Clause
from askfew.assistant.typed.listening.comparison import ClauseMatch
from askfew.assistant.typed.listening.meaning import Array
from askfew.policies.questionnaire.design import Value
from askfew.surveys.question import Question

MOST_CANDIDATES = 12
"""Of one clause, and again for the open question."""
CLOSE = 0.7
"""The cover or the cosine from which a claim that is only meant may be sure."""
VERBATIM = 0.78
"""The weight of a claim's words from which a clause names it, and does not only mean it."""

Features = dict[str, float]


@dataclass(frozen=True, slots=True)
class CandidateAnswer:
    question: Question
    value: Value
    clause: Clause
    model: str
    """Which weights score it."""
    features: Features
    may_be_sure: bool
    place: int | None = None
    """Of the number that it rests on."""


def statements_of(
    comparison: ClauseMatch, asking: Question | None, context: Array
) -> Iterator[CandidateAnswer]:
    """`context` is how far the whole message covers each claim."""
    claims, strength = comparison.claims, comparison.strength
    if not comparison.clause.content:
        return
    ranked = np.argsort(-strength, kind="stable")
    ranked = ranked[claims.answering[ranked]]
    is_open = claims.owner[ranked] == (claims.places[asking.name] if asking else -1)
    others = ranked[~is_open & (strength[ranked] > 0.12)]
    for rows, asked in ((ranked[is_open & (strength[ranked] > 0.04)], True), (others, False)):
        for row in rows[:MOST_CANDIDATES]:
            if candidate := _candidate(comparison, int(row), context, asked=asked):
                yield candidate


def _candidate(
    comparison: ClauseMatch, row: int, context: Array, *, asked: bool
) -> CandidateAnswer | None:
    claims, clause = comparison.claims, comparison.clause
    claim, topic = claims.all[row], claims.owner[row]
    doubts = stance.doubts(comparison, row)
    if doubts["someone_else"] and claims.all[topic].wording.subject == "speaker":
        return None
    if asked:
        doubts["request"] = "requests" in clause.marks and "wishes" not in clause.marks
    features = _likeness(comparison, row) | {name: float(on) for name, on in doubts.items()}
    features |= _form_of_reply(clause) if asked else {"context": context[topic]}
    if claim.option is None:
        side, plain = stance.yes_or_no(comparison, row)
        model, value = "yesno", claims.sides[claim.question.name][side]
        features["denies"] = clause.denies
    elif (picked := stance.picks(comparison, row, is_open=asked)) is not False:
        model, value = "named" if features["literal"] > VERBATIM else "meant", claim.option
        features |= _among_options(comparison, row) | {"unplain": not picked}
        plain = bool(picked) and features["lead"] > 0
        if model == "meant":
            # Of "Male" and "Other", the one most like "woman" is wrong.
            # Nor does "book 2 flights" say how one travels.
            plain &= claim.question.name not in claims.incomplete and not (
                asked and features["strange"]
            )
    else:
        return None
    sure = plain and not any(doubts.values()) and _is_borne_out(comparison, row, features)
    return CandidateAnswer(claim.question, value, clause, model + "_asked" * asked, features, sure)


def _is_borne_out(comparison: ClauseMatch, row: int, features: Features) -> bool:
    """Whether the words allow a sure reading, however high its chance."""
    claims, clause = comparison.claims, comparison.clause
    # In a language that `words` does not cover, any other word may be a negation.
    unmatched = len(clause.content) - len(comparison.matched(row))
    if 4 * len(clause.content) > 3 * len(clause.tokens) and unmatched > 2 * claims.in_words:
        return False
    # Where several questions speak of the leg, "my leg" is not yet "Leg pain".
    found = comparison.found[row][claims.weights[row] > 0]
    if features["shared"] and len(found) == 2 and found.min() < 0.3:
        return False
    close = max(features["cover"], features["cosine"]) > CLOSE and features["outdone"] < 0.08
    return bool(features["literal"] > VERBATIM or close)


def _form_of_reply(clause: Clause) -> Features:
    """An answer leaves out what the question has said, as "in a hotel" does. An order does not."""
    first = clause.tokens[0]
    return {
        "elliptic": first not in (*clause.content, "my", "the") and not clause.subject,
        "imperative": first in clause.content and clause.tokens[1:2] in (("my",), ("me",), ("a",)),
    }


def _likeness(comparison: ClauseMatch, row: int) -> Features:
    claims, clause, strength = comparison.claims, comparison.clause, comparison.strength
    weights, key = claims.weights[row], comparison.key[row]
    # Questions compete for a word, unless they ask the very same thing.
    rivals = (claims.owner != claims.owner[row]) & (comparison.key == key)
    rivals[rivals] = claims.vectors[rivals] @ claims.vectors[row] < 0.95
    explained = comparison.matches[:, [row, claims.owner[row]]].max(axis=1)
    strange = {
        w
        for w, e, k in zip(clause.content, explained, comparison.known, strict=True)
        if e < 0.6 and not k
    }
    return {
        "cover": comparison.cover[row],
        "literal": comparison.literal[row],
        "repeated": min(comparison.repeated[row].sum(), 3),
        "weakest": comparison.found[row].min(initial=1, where=weights > 0.15) * weights.any(),
        "replaced": ((1 - comparison.repeated[row]) * weights).max()
        * (comparison.literal[row] > 0)
        * bool(strange),
        "cosine": comparison.cosine[row],
        "span": comparison.spans[:, row].max(),
        "explained": explained.mean() if len(explained) else 0,
        "words": np.log1p(min(len(explained), 6)),
        "strange": np.log1p(min(len(strange), 6)),
        "outdone": max(strength.max(initial=0, where=rivals) - strength[row] + 0.1, 0),
        "shared": float(comparison.literal.max(initial=0, where=rivals)),
    }


def _among_options(comparison: ClauseMatch, row: int) -> Features:
    claims, topic = comparison.claims, comparison.claims.owner[row]
    siblings = (claims.owner == topic) & (claims.options != claims.options[row]) & claims.answering
    if claims.all[row].question.kind == "multi":
        siblings &= comparison.key == comparison.key[row]

    label = claims.all[row].wording.tokens
    said = " ".join(claims.joined(comparison.clause.tokens))

    def lead(scores: Array) -> float:
        return float(min(scores[row] - scores.max(initial=0, where=siblings), 0.3))

    return {
        "phrase": len(label) > 1 and f" {' '.join(label)} " in f" {said} ",
        "in_context": comparison.in_context[row],
        "as_reply": comparison.as_reply[row],
        "topic_cover": comparison.cover[topic],
        "topic_cosine": comparison.cosine[topic],
        "general": claims.generality[row] * (1 - comparison.cover[topic]),
        "lead": lead(comparison.strength),
        "span_lead": lead(comparison.spans[comparison.spans[:, row].argmax()]),
        "reply_lead": lead(comparison.as_reply),
    }
