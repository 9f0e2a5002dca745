"""A questionnaire as the things that a person might say, embedded once."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from askfew.assistant.typed.listening.clauses import Clause, clause_of
from askfew.assistant.typed.listening.meaning import Array, Meaning, Vocabulary, scaled
from askfew.assistant.typed.listening.scales import scale_for
from askfew.assistant.typed.numerals import numeral_tokens
from askfew.assistant.typed.options import OptionSet, option_set
from askfew.assistant.typed.sentence import Reader, Tokens, normalise, stem, unpaused
from askfew.surveys.question import Option, Question
from askfew.surveys.spelling import fold

_ALTERNATIVES = re.compile(r"\s+or\s+|[,/()]|\s-\s", re.IGNORECASE)
_HYPHENATED = re.compile(r"\b([^\W\d]+)-([^\W\d]+)\b")
_GENERAL = ("good", "often", "some", "other", "yes", "today", "little", "both", "normal", "new")


@dataclass(frozen=True, slots=True)
class Claim:
    """A question's own wording, or one name of one of its options."""

    question: Question
    option: str | None
    wording: Clause


class Claims:
    """The first claims are the questions, in order. Arrays have a row for each claim."""

    def __init__(self, questions: Sequence[Question], reader: Reader, meaning: Meaning) -> None:
        self.questions, self.reader, self.meaning = tuple(questions), reader, meaning
        self.sides = {q.name: sides for q in questions if (sides := _sides(q, reader))}
        """For the questions that take a yes or a no, the value of each."""
        self.incomplete = {q.name for q in questions if _has_catch_all(q, reader)}
        texts: list[tuple[Question, str | None, str]] = [
            (question, None, question.text) for question in questions
        ]
        texts += [
            (question, option.value, name)
            for question in questions
            if question.kind in ("choice", "multi")
            for options in [option_set(question.options, reader.words.language)]
            for option in question.options
            if option.value not in self.sides.get(question.name, {}).values()
            for name in _names(option, question, options)
        ]
        pairs = (_HYPHENATED.findall(normalise(text)) for _, _, text in texts)
        self._compounds = {first + second for found in pairs for first, second in found}
        self.all = [Claim(question, value, self._worded(text)) for question, value, text in texts]
        self.places = {question.name: place for place, question in enumerate(questions)}
        self.owner = np.array([self.places[claim.question.name] for claim in self.all], np.intp)
        """The row of each claim's question."""
        self.options = np.unique([claim.option or "" for claim in self.all], return_inverse=True)[1]
        self.answering = np.array(
            [
                bool(c.wording.content) and (c.option is not None or c.question.name in self.sides)
                for c in self.all
            ],
            bool,
        )
        """Whether to say it is to answer its question."""
        self.denying = np.array([claim.wording.denies for claim in self.all], bool)
        scales = enumerate(scale_for(question, reader.words) for question in questions)
        self.scales = {row: scale for row, scale in scales if scale}
        """Of the questions that take a number."""
        words = [word for claim in self.all for word in claim.wording.content]
        self.vocabulary = Vocabulary(words, meaning, reader.words.contrasts)
        self.vectors = meaning.vectors([claim.wording.tokens for claim in self.all])
        self.in_context = meaning.vectors(
            [(self.lead_in(c.question) if c.option else ()) + c.wording.tokens for c in self.all]
        )
        self.contrasts = self._set_apart()
        self.terms, self.weights = self._weigh_terms()
        """(claims, terms, 2) words that stand for each other, and (claims, terms) summing to 1."""
        self.generality = (self.vectors @ meaning.vectors([(word,) for word in _GENERAL]).T).max(
            axis=1, initial=0
        )
        """How like a word that would fit any question, as "Good" and "Often" are."""
        asked = [claim.wording for claim in self.all[: len(questions)]]
        subjects = Counter(each.subject for each in asked)
        self.about_others = subjects["others"] > subjects["speaker"]
        """Whether people answer for someone else, such as their child."""
        self.in_words = 2 * sum(reader.has(c.tokens, "function_words") for c in asked) > len(asked)
        """Whether the questions are in the language of `words`, as far as can be seen."""

    def joined(self, tokens: Tokens) -> Tokens:
        """With "wi fi" as "wifi", if the questionnaire hyphenates it."""
        joined: Tokens = ()
        for token in tokens:
            if joined and joined[-1] + token in self._compounds:
                joined, token = joined[:-1], joined[-1] + token
            joined += (token,)
        return joined

    def lead_in(self, question: Question) -> Tokens:
        return (*self.all[self.places[question.name]].wording.tokens, "?")

    def _worded(self, text: str) -> Clause:
        tokens = unpaused(numeral_tokens(text, self.reader.words.language))
        clause = clause_of(self.joined(tokens), self.reader)
        is_word = len(tokens) == 1 and len(tokens[0]) > 2 and tokens[0].isalpha()  # "Never"
        is_word |= len(tokens) > 1 and not clause.content and "".join(tokens).isalpha()
        return replace(clause, content=tokens) if is_word else clause

    def _set_apart(self) -> Array:
        """Each option without what it shares with its rivals."""
        vectors = self.vectors + self.in_context
        for place in range(len(self.questions)):
            if len(options := np.flatnonzero(self.owner == place)[1:]) > 1:
                vectors[options] -= vectors[options].mean(axis=0)
        return scaled(vectors)

    def _weigh_terms(self) -> tuple[np.typing.NDArray[np.intp], Array]:
        """A word weighs more the fewer questions use it, and the more of the meaning it carries."""
        uses = {(stem(word), c.question.name) for c in self.all for word in c.wording.content}
        spread, index = Counter(word for word, _ in uses), self.vocabulary.index
        longest = max((len(claim.wording.content) for claim in self.all), default=0) or 1
        terms = np.zeros((len(self.all), longest, 2), np.intp)
        weights = np.zeros((len(self.all), longest), np.float32)
        for row, claim in enumerate(self.all):
            tokens, content = claim.wording.tokens, claim.wording.content
            halves = [[t for t in tokens[:cut] if t in content] for cut in _places_of("or", tokens)]
            partners = dict(
                list(pairwise(content))[len(h) - 1] for h in halves if 0 < len(h) < len(content)
            )
            words = [word for word in dict.fromkeys(content) if word not in partners.values()]
            for column, word in enumerate(words):
                pair = terms[row, column] = index[word], index[partners.get(word, word)]
                carried = (self.vocabulary.vectors[list(pair)] @ self.vectors[row]).max()
                weights[row, column] = max(carried, 0.1) ** 1.5 / spread[stem(word)] ** 0.5
        return terms, weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)


def _sides(question: Question, reader: Reader) -> dict[str, str]:
    """A choice among Yes, No and Don't know takes them too."""
    if question.kind != "choice":
        return {"yes": "yes", "no": "no"} if question.kind == "yesno" else {}
    labelled = {fold(option.label): option.value for option in question.options}
    yes, no = (
        labelled.get(fold("".join(each[:1]))) for each in (reader.words.yes, reader.words.no)
    )
    return {"yes": yes, "no": no} if yes and no else {}


def _has_catch_all(question: Question, reader: Reader) -> bool:
    labels = option_set(question.options, reader.words.language).labels.values()
    return any(name for label in labels for name, _ in reader.segment(label, "catch_alls")[:1])


def _places_of(word: str, tokens: Tokens) -> list[int]:
    return [place for place, token in enumerate(tokens) if token == word]


def _names(option: Option, question: Question, options: OptionSet) -> list[str]:
    """Its label, each half of a label such as "Power or battery", and what else people say."""
    bounds = options.ranges.get(option.value)
    if bounds and bounds.low != bounds.high and len(bounds.rest) < 5:
        return list(option.also)  # "1-3 days" is found by its numbers.
    parts = [part.strip() for part in _ALTERNATIVES.split(option.label)]
    # The "Pain" of "Pain or soreness of breast" says too little beside "Knee pain".
    elsewhere = " ".join(other.label for other in question.options if other is not option).lower()
    others = {*re.findall(r"\w+", elsewhere)}
    worded = [p for p in parts if not {*p.lower().split()} <= others and not re.search(r"\d", p)]
    return list(dict.fromkeys([option.label, *worded, *option.also]))
