"""The paper's three baselines: all answers, the best fixed subset and a depth-q tree."""

from itertools import combinations
from math import comb
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.questionnaires.problems import Problem, Split, measure

MOST_SUBSETS = 300


class Baselines:
    def __init__(self, problem: Problem, split: Split) -> None:
        self.problem, self.split, self.number = problem, split, problem.numeric
        rows = pd.concat([split.train, split.test])
        blocks = [pd.get_dummies(rows[[name]], dtype=float) for name in rows]
        self.owners = np.repeat(rows.columns, [block.shape[1] for block in blocks])
        train, test = np.split(np.hstack(blocks), [len(split.train)])
        scaler = StandardScaler().fit(train)
        self.train, self.test = (np.nan_to_num(scaler.transform(part)) for part in (train, test))

    def all_answers(self) -> float:
        return self._tested(self._predictor(), list(self.split.train))

    def tree(self) -> float:
        return self._tested(self._cart(max_depth=self.problem.budget), list(self.split.train))

    def best_subset(self) -> float:
        """The subset that fits the training rows best: of them all if few, else chosen greedily
        and, for a linear model, with one round of swaps."""
        problem, known = self.problem, list(self.problem.known)
        taken = {*known, *(name for group in problem.groups for name in group)}
        questions = [*problem.groups, *((name,) for name in self.split.train if name not in taken)]
        step = problem.budget if comb(len(questions), problem.budget) <= MOST_SUBSETS else 1
        for _ in range(problem.budget // step):
            left = [question for question in questions if question[0] not in known]
            subsets = ([*known, *sum(added, ())] for added in combinations(left, step))
            known = min(subsets, key=self._training_error)
        for at in range(len(known)) if problem.linear and step == 1 and not taken else ():
            swaps = ([*known[:at], name, *known[at + 1 :]] for name in self.split.train)
            known = min(swaps, key=self._training_error)
        return self._tested(self._predictor(), known)

    def _predictor(self) -> Any:
        if self.problem.linear:
            return LinearRegression() if self.number else LogisticRegression()
        if self.number:
            return RandomForestRegressor(100, max_features=0.5, min_samples_leaf=5, random_state=0)
        return RandomForestClassifier(100, random_state=0)

    def _cart(self, **limits: int) -> Any:
        kind = DecisionTreeRegressor if self.number else DecisionTreeClassifier
        return kind(random_state=0, **limits)

    def _training_error(self, columns: list[str]) -> float:
        """A small tree stands in for the forest, which is too slow to fit to every subset."""
        model = self._predictor() if self.problem.linear else self._cart(max_leaf_nodes=40)
        inputs, target = self.train[:, np.isin(self.owners, columns)], self.split.train_target
        model.fit(inputs, target)
        if self.number:
            return float(np.mean((model.predict(inputs) - target) ** 2))
        return float(
            np.mean((model.predict_proba(inputs) - (target[:, None] == model.classes_)) ** 2)
        )

    def _tested(self, model: Any, columns: list[str]) -> float:
        used = np.isin(self.owners, columns)
        model.fit(self.train[:, used], self.split.train_target)
        return measure(self.problem.metric, model, self.test[:, used], self.split.test_target)
