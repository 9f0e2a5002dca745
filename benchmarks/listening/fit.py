"""Fit the listener's weights on the tuning set: python -m benchmarks.listening.fit"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from askfew.assistant.typed.listening.clauses import clauses_of
from askfew.assistant.typed.listening.evidence import CandidateAnswer
from askfew.assistant.typed.listening.listener import Listener
from askfew.assistant.typed.listening.scoring import WEIGHTS_FILE, Weights, candidates_in
from askfew.policies.routing.encoders import Encoder, load_encoder
from benchmarks.listening.cases import Case, Form, load_forms

RIDGE = 0.15
FOR = {
    "cover", "literal", "repeated", "weakest", "explained", "context", "cosine", "span",
    "in_context", "as_reply", "topic_cover", "topic_cosine", "lead", "span_lead", "reply_lead",
    "phrase", "only_fit",
    "elliptic", "nearby", "counted", "unit", "own_unit", "lasted", "age", "alone", "asked",
}  # fmt: skip
"""These features may only count for an answer, and the others only against."""
EITHER = {"words", "denies"}

Example = tuple[CandidateAnswer, bool, float]
"""With whether it is right, and its weight."""


def examples_of(form: Form, encoder: Encoder | None) -> list[Example]:
    listener = Listener(form.questions, encoder, groups=form.groups)
    named = {question.name: question for question in form.questions}
    examples = []
    # An opening is also a long reply, to each question that it answers and to some others.
    long = [
        replace(case, asking=name)
        for place, case in enumerate(form.openings)
        for name in dict.fromkeys([*case.given, *list(named)[place % 7 :: 7]])
    ]
    for cases, weight in (
        (form.openings, 1),
        (form.replies, 1),
        (long, 0.3),
        (form.digressions, 0.03),
    ):
        for case in cases:
            asking = named.get(case.asking or "")
            clauses = clauses_of(case.text, listener.claims.reader)
            found = candidates_in(clauses, listener.claims, listener.groups, asking)
            own = [each for each in found if asking in (None, each.question)]
            examples += [(each, right, weight) for each, right in _labelled(own, case)]
    return examples


def _labelled(
    candidates: list[CandidateAnswer], case: Case
) -> Iterable[tuple[CandidateAnswer, bool]]:
    """Labels are of whole messages, so only the strongest candidate for a right value is taught."""
    right = defaultdict(list)
    for each in candidates:
        name, given = each.question.name, case.given.get(each.question.name, "")
        if each.value in given.split(",") or (given and case.allows(name, each.value)):
            right[name, each.value].append(each)
        elif not case.allows(name, each.value) and (name, each.value) not in case.implied:
            yield each, False
    for rivals in right.values():
        yield (
            max(
                rivals,
                key=lambda each: each.features.get("cover", 0) + each.features.get("cosine", 0),
            ),
            True,
        )


def fit(examples: list[Example]) -> Weights:
    models = sorted({candidate.model for candidate, _, _ in examples} - {"pair"})
    return {model: _regress([e for e in examples if e[0].model == model]) for model in models}


def _regress(examples: list[Example]) -> dict[str, float]:
    names = sorted(examples[0][0].features)
    x = np.array([[*(c.features[name] for name in names), 1] for c, _, _ in examples], float)
    y, weight = (np.array([example[n] for example in examples], float) for n in (1, 2))
    ridge = np.array([*(RIDGE for _ in names), 0])

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        scores = x @ w
        value = weight @ (np.logaddexp(0, scores) - y * scores) + ridge @ w**2 / 2
        return value, x.T @ (weight * (expit(scores) - y)) + ridge * w

    bounds = [(None, None) if n in EITHER else (0, None) if n in FOR else (None, 0) for n in names]
    best = minimize(loss, np.zeros(x.shape[1]), jac=True, bounds=[*bounds, (None, None)]).x
    return {name: round(float(w), 2) for name, w in zip([*names, "bias"], best, strict=True)}


def main() -> None:
    forms = load_forms("tuning")
    weights = {
        name: fit([example for form in forms for example in examples_of(form, encoder)])
        for name, encoder in (("meaning", load_encoder("minilm")), ("words", None))
    }
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
