"""How like one clause is to each of a questionnaire's claims, in words and in meaning."""

from dataclasses import replace

import numpy as np

from askfew.assistant.typed.listening.claims import Claims
from askfew.assistant.typed.listening.clauses import Clause
from askfew.assistant.typed.listening.meaning import Array, apart_from
from askfew.surveys.question import Question

MATCHED = 0.6
"""The likeness from which a word counts as one of a claim's."""


class ClauseMatch:
    """Making one calls the encoder. Its arrays have an entry for each claim."""

    def __init__(self, clause: Clause, claims: Claims, asking: Question | None) -> None:
        # "Never" is no content, unless it is an option.
        tokens, content = claims.joined(clause.tokens), claims.joined(clause.content)
        places = [p for p, t in enumerate(tokens) if t in content or t in claims.vocabulary.index]
        said = tuple(tokens[place] for place in places)
        self.clause = replace(
            clause, tokens=tokens, content=said, negated=claims.joined(clause.negated)
        )
        self.claims, self.asking = claims, asking
        spans = claims.meaning.embed(tokens)[[0, *(place + 1 for place in places)]]

        # A last row and column of zeros stand in where either side has no words.
        same, alike, self._opposite = (
            np.pad(each, ((0, 1), (0, 1))) for each in claims.vocabulary.compare(said, spans[1:])
        )
        by_term = alike[:, claims.terms].max(axis=3) * (
            claims.weights > 0
        )  # (words, claims, terms)
        self.found: Array = by_term.max(axis=0)
        """(claims, terms): how like some word of the clause each term is."""
        self.matches: Array = by_term.max(axis=2)[:-1]
        """(words, claims): how like some term of the claim each word is."""
        self.known: Array = same.max(axis=1)[:-1]
        """(words): whether the questionnaire uses it anywhere."""
        self.key = (by_term * claims.weights).sum(axis=2).argmax(axis=0)
        """The word of the clause that does most for the claim."""
        self.repeated: Array = same.max(axis=0)[claims.terms].max(axis=2) * (claims.weights > 0)
        """(claims, terms): whether the clause has that very word."""
        self.cover: Array = (self.found * claims.weights).sum(axis=1)
        self.literal: Array = (self.repeated * claims.weights).sum(axis=1)

        alone, in_context = spans @ claims.vectors.T, spans @ claims.in_context.T
        self.cosine, self.in_context = alone[0], in_context[0]
        self.spans: Array = (alone + in_context) / 2
        """(spans, claims): the whole clause, and each of its words."""
        self.contrasts: Array = spans @ claims.contrasts.T
        """(spans, claims): the same, without what all of a question's options share."""
        self.strength: Array = (self.cover + self.spans.max(axis=0) + self.spans[0]) / 3

        self.as_reply: Array = np.zeros(len(claims.all))
        """The cosine of what the clause adds to the open question with what the option adds."""
        if asking and asking.kind in ("choice", "multi"):
            own = claims.owner == claims.places[asking.name]
            asked = claims.vectors[claims.places[asking.name]]
            reply = claims.meaning.vectors([claims.lead_in(asking) + tokens])
            self.as_reply[own] = (
                apart_from(claims.in_context[own], asked) @ apart_from(reply, asked)[0]
            )

    def matched(self, row: int) -> tuple[str, ...]:
        words = zip(self.clause.content, self.matches[:, row], strict=True)
        return tuple(word for word, likeness in words if likeness >= MATCHED)

    def negates(self, row: int) -> bool:
        """Whether the claim's words follow a negation."""
        clause = self.clause
        if not clause.negated:
            return clause.denies
        repeated = (w for w, m in zip(clause.content, self.matches[:, row], strict=True) if m == 1)
        telling = (
            {clause.content[self.key[row]], *repeated} if self.matched(row) else clause.content
        )
        return any(word in telling for word in clause.negated)

    def opposes(self, row: int) -> bool:
        """Whether one says "insured" and the other "uninsured", or "hot" and "cold"."""
        unsaid = (self.claims.weights[row] > 0) & (self.repeated[row] == 0)
        return bool(self._opposite[:, self.claims.terms[row][unsaid]].any())
