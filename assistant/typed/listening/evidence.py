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
VERBATIM = 0.78
"""The weight of a claim's words from which a clause names it, and does not only mean it."""
LIKE_WORD = 0.2

_MARKS = ("negations", "absences", "faults", "fine", "unsettled")

Features = dict[str, float]


@dataclass(frozen=True, slots=True)
class CandidateAnswer:
    question: Question
    value: Value
    clause: Clause
    features: Features
    """Empty if its form alone settles it, as that of "170/100" does."""
    may_be_sure: bool
    place: int | None = None
    """Of the number that it rests on."""


def statements_of(comparison: ClauseMatch, context: Array) -> Iterator[CandidateAnswer]:
    """`context` is how far the whole message covers each claim."""
    claims, strength, asking = comparison.claims, comparison.strength, comparison.asking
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
    features = _likeness(comparison, row) | _form(comparison, row) | doubts
    features |= {"asked": True} if asked else {"context": context[topic]}
    if claim.option is None:
        side, plain = stance.yes_or_no(comparison, row)
        value = claims.sides[claim.question.name][side]
        features |= {
            "yesno": True,
            "no": side == "no",
            "named_yesno": features["named"],
            "unplain": not plain,
        }
        # To the encoder, "I'm slim" is as much about being overweight as "I'm obese".
        plain &= not asked or features["repeated"] > 0
    elif (picked := stance.picks(comparison, row)) is not False:
        value = claim.option
        features |= _among_options(comparison, row) | {"unplain": not picked}
        # The encoder cannot rank: to it, "2 times" and "occasionally" are much like "Always".
        ranks = features["numeral"] or not claims.vocabulary.graded.keys().isdisjoint(
            clause.content
        )
        plain = bool(picked) and not (asked and ranks and not features["literal"])
        # With no like word, it is only alike in form, as "in a hotel" is to "In the office".
        plain &= features["best_term"] > LIKE_WORD
    else:
        return None
    sure = plain and not any(doubts.values()) and not _may_be_foreign(comparison, row)
    return CandidateAnswer(claim.question, value, clause, features, sure)


def _may_be_foreign(comparison: ClauseMatch, row: int) -> bool:
    """In a language that `words` does not cover, any other word may be a negation."""
    clause = comparison.clause
    unmatched = len(clause.content) - len(comparison.matched(row))
    if comparison.claims.in_words:
        return unmatched > 2 and len(clause.content) == len(clause.tokens)
    return unmatched > 0 and 4 * len(clause.content) > 3 * len(clause.tokens)


def _form(comparison: ClauseMatch, row: int) -> Features:
    claims, clause = comparison.claims, comparison.clause
    return {mark: mark in clause.marks for mark in _MARKS} | {
        "negated": comparison.negates(row),
        "asks_fault": "faults" in claims.all[claims.owner[row]].wording.marks,
        "claim_denies": claims.all[row].wording.denies,
        "terms": np.log((claims.weights[row] > 0).sum() or 1),
        "tokens": np.log(min(len(clause.tokens), 12)),
        "numeral": any(token[0].isdigit() for token in clause.tokens),
        # An answer leaves out what the question has said, as "in a hotel" does.
        "elliptic": clause.tokens[0] not in (*clause.content, "my", "the") and not clause.subject,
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
        "named": comparison.literal[row] > VERBATIM,
        "repeated": min(comparison.repeated[row].sum(), 3),
        "weakest": comparison.found[row].min(initial=1, where=weights > 0.15) * weights.any(),
        "replaced": ((1 - comparison.repeated[row]) * weights).max()
        * (comparison.literal[row] > 0)
        * bool(strange),
        "cosine": comparison.cosine[row],
        "span": comparison.spans[:, row].max(),
        "contrast": comparison.contrasts[0, row],
        "word_contrast": comparison.contrasts[:, row].max(),
        "best_term": comparison.found[row].max(),
        "padding": np.log(
            len(claims.all[row].wording.tokens) / len(claims.all[row].wording.content)
        ),
        "speaker": clause.subject == "speaker",
        "behind": strength.max() - strength[row],
        "explained": explained.mean() if len(explained) else 0,
        "words": np.log1p(min(len(explained), 6)),
        "strange": np.log1p(min(len(strange), 6)),
        "outdone": max(strength.max(initial=0, where=rivals) - strength[row] + 0.1, 0),
        "shared": float(comparison.literal.max(initial=0, where=rivals)),
    }


def _among_options(comparison: ClauseMatch, row: int) -> Features:
    claims, topic = comparison.claims, comparison.claims.owner[row]
    siblings = (claims.owner == topic) & (claims.options != claims.options[row]) & claims.answering
    siblings &= comparison.clause.denies | ~claims.denying
    question = claims.all[row].question
    if question.kind == "multi":
        siblings &= comparison.key == comparison.key[row]

    label = claims.all[row].wording.tokens

    def lead(scores: Array) -> float:
        return float(min(scores[row] - scores.max(initial=0, where=siblings), 0.3))

    return {
        "phrase": len(label) > 1 and f" {' '.join(label)} " in f" {comparison.clause.text} ",
        "in_context": comparison.in_context[row],
        "as_reply": comparison.as_reply[row],
        "topic_cover": comparison.cover[topic],
        "topic_cosine": comparison.cosine[topic],
        "general": claims.generality[row] * (1 - comparison.cover[topic]),
        "lead": lead(comparison.strength),
        "span_lead": lead(comparison.spans[comparison.spans[:, row].argmax()]),
        "cosine_lead": lead(comparison.spans[0]),
        "cover_lead": lead(comparison.cover),
        "contrast_lead": lead(comparison.contrasts.max(axis=0)),
        "options": np.log(min(len(question.options), 10)),
        "several": question.kind == "multi",
        "incomplete": question.name in claims.incomplete,
        "reply_lead": lead(comparison.as_reply),
    }
