"""FAQ matching on CLINC150, beside scikit-learn: python -m benchmarks.skills.faq DATA"""

import csv
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from askfew.skills.matcher import Matcher
from askfew.skills.values import Examples

Bidder = Callable[[str], tuple[str, float]]
Row = dict[str, str]


def matcher(examples: Examples) -> Bidder:
    fitted = Matcher(examples)
    return lambda text: fitted.rank(text, 1)[0]


def logistic_regression(examples: Examples) -> Bidder:
    texts, intents = zip(*((t, i) for i, texts in examples.items() for t in texts), strict=True)
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    model = make_pipeline(words, LogisticRegression(C=100)).fit(texts, intents)

    def bid(text: str) -> tuple[str, float]:
        [chances] = model.predict_proba([text])
        return model.classes_[chances.argmax()], chances.max()

    return bid


def draw_skills(rows: list[Row], per_intent: int) -> dict[str, dict[str, list[str]]]:
    pools: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row["split"] == "train":
            pools[row["domain"]][row["intent"]].append(row["text"])
    rng = random.Random(1)
    return {
        domain: {intent: rng.sample(texts, per_intent) for intent, texts in pool.items()}
        for domain, pool in pools.items()
    }


def measure(
    fit: Callable[[Examples], Bidder], skills: dict[str, dict[str, list[str]]], queries: list[Row]
) -> str:
    started = time.process_time()
    bidders = {name: fit(examples) for name, examples in skills.items()}
    fitted = time.process_time()
    bids = [{name: bid(row["text"]) for name, bid in bidders.items()} for row in queries]
    per_bid = (time.process_time() - fitted) / len(queries) / len(skills)
    right = mean(b[row["domain"]][0] == row["intent"] for b, row in zip(bids, queries, strict=True))
    confidence = np.array([[confidence for _, confidence in b.values()] for b in bids])
    own = np.array([[name == row["domain"] for name in skills] for row in queries])
    return (
        f"{right:.1%} | {confidence[~own].mean():.2f} | "
        f"{roc_auc_score(own.ravel(), confidence.ravel()):.3f} | "
        f"{(fitted - started) / len(skills) * 1e3:.0f} | {per_bid * 1e6:.0f}"
    )


def main(data: Path) -> None:
    with (data / "routing" / "clinc150.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["domain"] != "oos"]
    queries = [row for row in rows if row["split"] == "test"][::2]
    print("examples | matcher | intent right | foreign confidence | AUC | fit ms | bid us")
    for per_intent in (6, 20):
        skills = draw_skills(rows, per_intent)
        for fit in (matcher, logistic_regression):
            print(f"{per_intent} | {fit.__name__} | {measure(fit, skills, queries)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
