"""Text as evidence: CLINC150's query is the description, its domain the one question.

python -m benchmarks.questionnaires.text clinc150.csv
"""

import argparse
import csv
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from askfew.policies.embedding import embed_texts
from askfew.policies.questionnaire.design import Column, Design
from askfew.policies.questionnaire.model.texts import TEXT_STOP, Embedded
from askfew.policies.questionnaire.training.train import train_with_evidence
from askfew.policies.routing.encoders import load_encoder

TRAINING_ROWS, MOST_TESTED = 4_000, 6_000
RIVAL_STOP, RIVAL_C = 0.9, 100
STRICT_STOP = 0.98


def measure(rows: list[dict[str, str]], texts: Embedded, seed: int) -> Iterator[str]:
    """Trains on a sample of the training split, and tests on its other rows and the test split."""
    split, intents, domains = (
        np.array([row[key] for row in rows], object) for key in ("split", "intent", "domain")
    )
    pool = np.random.default_rng(seed).permutation(np.flatnonzero(split == "train"))
    inside, others = np.split(pool[intents[pool] != "oos"], [TRAINING_ROWS])
    tests = {
        "other rows": others[:MOST_TESTED],
        "test split": np.flatnonzero((split == "test") & (intents != "oos")),
        "out of scope": np.flatnonzero((split == "test") & (intents == "oos")),
    }
    column = Column("domain", "choice", tuple(sorted(set(domains[inside]))))
    started = time.perf_counter()
    policy, evidence = train_with_evidence(
        Design((column,), "classes", 1, stop=TEXT_STOP),
        {"domain": domains[inside]}, intents[inside], texts=texts[inside], seed=seed,
    )  # fmt: skip
    yield (
        f"seed {seed}: {time.perf_counter() - started:.0f} s; the report expects "
        f"{evidence.served[-1].value:.1%}, with {evidence.mean_questions:.1%} asked"
    )
    meanings = texts.vectors[:, : load_encoder("minilm").dimension].astype(np.float32)
    meanings /= np.linalg.norm(meanings, axis=1, keepdims=True).clip(1e-6)
    rival = LogisticRegression(C=RIVAL_C).fit(meanings[inside], intents[inside])
    homes = np.array([domains[intents == intent][0] for intent in rival.classes_])
    policies = policy, policy.ending_at(None, STRICT_STOP)
    for name, some in tests.items():
        replays = [each.replay({"domain": domains[some]}, texts[some]) for each in policies]
        odds = rival.predict_proba(meanings[some])
        unsure = odds.max(axis=1) < RIVAL_STOP
        odds[unsure] *= homes == domains[some][unsure, None]
        ours = [
            (np.mean(r.predictions == intents[some]), np.mean(list(map(len, r.asked))))
            for r in replays
        ]
        theirs = np.mean(rival.classes_[odds.argmax(axis=1)] == intents[some]), unsure.mean()
        figures = ("{:.2%} right, {:.1%} asked".format(*each) for each in (*ours, theirs))
        yield "  {}: askfew {}; stricter {}; logistic regression {}".format(name, *figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="with the columns split, text, intent and domain")
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    with arguments.table.open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["split"] != "val"]
    started = time.perf_counter()
    texts = embed_texts([row["text"] for row in rows], load_encoder("minilm"))
    print(f"Embedded {len(rows):,} texts in {time.perf_counter() - started:.0f} s")
    for seed in range(arguments.seeds):
        for line in measure(rows, texts, seed):
            print(line, flush=True)


if __name__ == "__main__":
    main()
