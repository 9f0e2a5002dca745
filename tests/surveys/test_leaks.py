"""Columns that give the target away, and strong ones that do not."""

import numpy as np
import pytest

from askfew.surveys.leaks import find_leaks


def texts(values):
    return np.asarray(values).astype(str).astype(object)


def test_a_rare_outcome_is_given_away_by_a_flag_or_by_who_has_an_answer():
    rng, row = np.random.default_rng(0), np.arange(1500)
    case = row < 103
    table = {
        "referred": texts(row < 103 + 16),
        "days in hospital": np.where(case, rng.integers(1, 9, 1500), np.nan),
        "ward": np.where(row < 75, texts(row % 3), None),
        "bill": np.where(case, rng.lognormal(size=1500), 0),
        "a test that is 95% right": texts(case ^ (rng.random(1500) < 0.05)),
        "rare sign": texts(row < 10),
        "seldom answered": np.where(rng.random(1500) < 0.1, texts(case), None),
    }
    assert list(find_leaks(table, texts(case))) == ["referred", "days in hospital", "ward", "bill"]


@pytest.mark.parametrize("rows", [200, 3000])
def test_a_number_is_given_away_by_its_band_or_its_rounding(rows):
    rng = np.random.default_rng(rows)
    score = rng.normal(size=rows)
    table = {
        "band": texts(np.digitize(score, [-1, -0.3, 0.4, 1.1])),
        "rounded": score.round(),
        "passed": texts(score > 0.5),
        "correlated at 0.95": score + rng.normal(0, 0.33, rows),
        "row": texts(np.arange(rows)),
    }
    assert list(find_leaks(table, score)) == ["band", "rounded", "passed"]


@pytest.mark.parametrize(("classes", "leaks"), [(5, ["one", "copy"]), (40, ["copy"])])
def test_one_class_of_several_counts_but_not_one_of_dozens(classes, leaks):
    outcome = np.arange(2000) % classes
    table = {"one": texts(outcome == 2), "copy": outcome.astype(float)}
    assert list(find_leaks(table, texts(outcome))) == leaks
