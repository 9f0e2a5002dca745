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
from askfew.assistant.typed.listening.scoring import WEIGHTS_FILE, Scorer, candidates_in, table_of
from askfew.policies.routing.encoders import Encoder, load_encoder
from benchmarks.listening.cases import Case, Form, load_forms

UNITS = 12
RIDGE = 80
"""On the standardised features' weights, and a tenth of it on the output's."""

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
        (form.digressions[::3], 0.15),
    ):
        for case in cases:
            asking = named.get(case.asking or "")
            clauses = clauses_of(case.text, listener.claims.reader)
            found = candidates_in(clauses, listener.claims, listener.groups, asking)
            own = [each for each in found if each.features and asking in (None, each.question)]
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


def fit(examples: list[Example]) -> Scorer:
    candidates = [candidate for candidate, _, _ in examples]
    names = sorted({name for candidate in candidates for name in candidate.features})
    y, weight = (np.array([example[n] for example in examples], np.float32) for n in (1, 2))
    x = table_of(candidates, names)
    mean, spread = x.mean(axis=0), np.maximum(x.std(axis=0), 0.15)
    x = (x - mean) / spread

    def unpack(flat: np.ndarray) -> tuple[np.ndarray, ...]:
        w, b, v, c = np.split(flat.astype(np.float32), [-2 * UNITS - 1, -UNITS - 1, -1])
        return w.reshape(-1, UNITS), b, v, c

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        w, b, v, c = unpack(flat)
        hidden = np.tanh(x @ w + b)
        logits = hidden @ v + c
        outer = weight * (expit(logits) - y)
        inner = (1 - hidden**2) * v * outer[:, None]
        value = weight @ (np.logaddexp(0, logits) - y * logits)
        value += RIDGE * ((w**2).sum() + v @ v / 10) / 2
        slopes = x.T @ inner + RIDGE * w, inner.sum(0), outer @ hidden + RIDGE * v / 10, outer.sum()
        return float(value), np.concatenate(slopes, axis=None, dtype=float)

    start = np.random.default_rng(0).normal(0, 0.1, (len(names) + 2) * UNITS + 1)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120})
    w, b, v, c = unpack(best.x)
    return Scorer(names, np.vstack([w / spread[:, None], b - mean / spread @ w]), np.append(v, c))


def main() -> None:
    forms = load_forms("tuning")
    saved = {}
    for name, encoder in (("meaning", load_encoder("minilm")), ("words", None)):
        scorer = fit([example for form in forms for example in examples_of(form, encoder)])
        saved[name] = {
            "features": scorer.features,
            "hidden": scorer.hidden.astype(float).round(3).tolist(),
            "output": scorer.output.astype(float).round(3).tolist(),
        }
    WEIGHTS_FILE.write_text(json.dumps(saved).replace("], ", "],\n") + "\n")


if __name__ == "__main__":
    main()
