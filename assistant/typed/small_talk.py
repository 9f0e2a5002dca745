"""Messages that are no query: greetings, thanks, objections and the like, read by meaning."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from askfew.assistant.config.words import Words
from askfew.assistant.typed.sentence import Reader, Tokens, stem, unpaused
from askfew.policies.routing.encoders import Encoder, Glove

Kind = Literal["objection", "thanks", "goodbye", "topics", "hello", "okay"]
KINDS: tuple[Kind, ...] = get_args(Kind)
"""Of a message with several, the first counts. Each is also a list of `words`."""

VERDICTS = ("objection", "thanks")
"""These judge an answer. Right after one they are expected, and may be less like a sample."""
LIKENESS, VERDICT_LIKENESS = (0.55, 0.66), (0.42, 0.5, 0.6)
"""How like a sample a clause must be, by the number of its words that no sample has."""
WORD_WEIGHT, RIDGE = 0.6, 0.3
MAX_LENGTH = 200
"""Of a clause, in characters."""
MOST_CLAUSES = 4
Matrix = NDArray[np.floating]
_CLAUSE = re.compile(r"[^,.;:!?\n…—]+[,.;:!?\s…—]*")


@dataclass(frozen=True, slots=True)
class SmallTalk:
    kind: Kind
    likeness: float
    """Its cosine with the nearest sample."""
    rest: str = ""
    """What follows it in the message, and may be a query."""


_BARE_NO = SmallTalk("objection", 1.0)


class SmallTalkReader:
    """Compares a text with the samples in `words`. With no encoder, it knows only those."""

    def __init__(self, words: Words, encoder: Encoder | None) -> None:
        self._reader = Reader(words)
        self._encoder = None if isinstance(encoder, Glove) else encoder  # Too coarse for this.
        self._samples = [(kind, text) for kind in KINDS for text in getattr(words, kind)]
        tokens = [self._tokens(text) for _, text in self._samples]
        self._kinds = np.array([kind for kind, _ in self._samples])
        self._exact = {
            each: k for each, (k, _) in zip(tokens[::-1], self._samples[::-1], strict=True)
        }
        self._terms = [self._terms_of(each) for each in tokens]
        self._noes = set(map(self._tokens, words.no))
        common = (self._tokens(text) for text in (*words.negations, *words.joiners, *words.yes))
        self._vocabulary = {stem(token) for each in (*tokens, *common) for token in each}

    def may_read(self, text: str, *, after_answer: bool) -> bool:
        """False for most queries, at no cost to the encoder."""
        opening = _CLAUSE.search(text)
        if not opening or len(opening[0]) > MAX_LENGTH:
            return False
        most = len(VERDICT_LIKENESS if after_answer else LIKENESS)
        return self._strange(self._tokens(opening[0])) < most

    def read(self, text: str, *, after_answer: bool = False) -> SmallTalk | None:
        """The small talk that a message is, or that it begins with."""
        first, _, others = text.partition(" ")
        if self._tokens(first) in self._noes and self._tokens(text) not in self._exact:
            # People leave out the comma of "no, that's all".
            sequel = self._read_clause(others, after_answer=False)
            if sequel and sequel.kind in ("goodbye", "thanks"):
                return sequel
        found, end = [], 0
        for clause in islice(_CLAUSE.finditer(text), MOST_CLAUSES):
            if not (talk := self._read_clause(clause[0], after_answer)):
                break
            found.append(talk)
            end = clause.end()
        rest = text[end:].strip()
        if (
            rest
            and _CLAUSE.fullmatch(text) is None
            and (whole := self._read_clause(text, after_answer))
        ):
            found, rest = [*found, whole], ""
        if not found:
            return None
        if len(found) > 1:  # The "no" of "no, that helps" objects to nothing.
            found = [talk for talk in found if talk is not _BARE_NO] or found
        main = min(found, key=lambda talk: KINDS.index(talk.kind))
        return SmallTalk(main.kind, main.likeness, rest)

    def _read_clause(self, text: str, after_answer: bool) -> SmallTalk | None:
        if len(text) > MAX_LENGTH or not (tokens := self._tokens(text)):
            return None
        if kind := self._exact.get(tokens):
            is_bare_no = kind == "objection" and len(tokens) == 1 and self._reader.negates(tokens)
            return _BARE_NO if is_bare_no else SmallTalk(kind, 1.0)
        strange = self._strange(tokens)
        for_verdicts = VERDICT_LIKENESS if after_answer else LIKENESS
        if not (self._encoder and self._samples) or strange >= len(for_verdicts):
            return None
        vectors, weights = self._classifier
        cosines = vectors @ self._encoder.encode(text.strip(" \n.,;:!?").lower())
        kind = KINDS[(self._kernel(cosines, self._terms_of(tokens)) @ weights).argmax()]
        likeness = float(cosines.max(initial=0, where=self._kinds == kind))
        needed = (for_verdicts if kind in VERDICTS else LIKENESS)[strange:]
        return SmallTalk(kind, likeness) if needed and likeness >= needed[0] else None

    @cached_property
    def _classifier(self) -> tuple[Matrix, Matrix]:
        """The samples' vectors, and a kernel ridge regression's weights for (samples, kinds)."""
        assert self._encoder
        vectors = np.array([self._encoder.encode(text) for _, text in self._samples])
        gram = np.array(list(map(self._kernel, vectors @ vectors.T, self._terms)))
        labels = self._kinds[:, None] == np.array(KINDS)
        return vectors, np.linalg.solve(gram + RIDGE * np.eye(len(gram)), labels)

    def _kernel(self, cosines: Matrix, terms: set[str]) -> Matrix:
        """Encoders hardly tell "that helps" from "that doesn't help", so words count too."""
        shared = [len(terms & each) / (len(terms) * len(each)) ** 0.5 for each in self._terms]
        return cosines + WORD_WEIGHT * np.array(shared, dtype=np.float64)

    def _strange(self, tokens: Tokens) -> int:
        return sum(stem(each) not in self._vocabulary for each in self._reader.content(tokens))

    def _terms_of(self, tokens: Tokens) -> set[str]:
        return {name or stem(span[0]) for name, span in self._reader.segment(tokens, "negations")}

    def _tokens(self, text: str) -> Tokens:
        return unpaused(self._reader.tokenise(text))
