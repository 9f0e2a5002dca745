"""Questionnaires with labelled messages, from the YAML files beside this one.

A line is `text | labels`. `fever=yes` is an answer that the text gives. `fever~yes` is one that it
only implies, which is neither needed nor wrong. A reply's one label names the open question, and
`fever=` means that it does not answer it. Texts may share their labels: `a ; b | x=y`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from askfew.policies.questionnaire.design import Value
from askfew.surveys.question import Option, Question

YES_NO = (Option("yes", "Yes"), Option("no", "No"))


@dataclass(frozen=True)
class Case:
    text: str
    given: dict[str, str]
    implied: list[tuple[str, str]]
    asking: str | None = None

    def allows(self, name: str, value: Value) -> bool:
        return any(n == name and _same(value, v) for n, v in (*self.given.items(), *self.implied))


@dataclass(frozen=True)
class Form:
    name: str
    questions: list[Question]
    groups: list[list[str]]
    openings: list[Case]
    replies: list[Case]
    digressions: list[Case]
    """Each of the set's digressions, at each question."""


def load_forms(folder: str) -> list[Form]:
    root = Path(__file__).with_name(folder)
    asides = (root / "digressions.txt").read_text().splitlines()
    forms = []
    for path in sorted(root.glob("*.yml")):
        data = yaml.load(path.read_text(), yaml.BaseLoader)
        questions = [_question(name, entry) for name, entry in data["questions"].items()]
        openings = list(_cases(data["messages"], replies=False))
        replies = list(_cases(data["replies"], replies=True))
        digressions = [Case(text, {}, [], q.name) for text in asides for q in questions]
        forms.append(
            Form(path.stem, questions, data.get("groups", []), openings, replies, digressions)
        )
    return forms


def _question(name: str, entry: Any) -> Question:
    if isinstance(entry, str):
        return Question(name, entry, "yesno", YES_NO)
    if "options" in entry:
        options = tuple(Option(*pair) for pair in entry["options"].items())
        return Question(name, entry["text"], "multi" if "multi" in entry else "choice", options)
    low, high = float(entry["low"]), float(entry["high"])
    return Question(
        name, entry["text"], "number", (), entry.get("unit"), low, high, "whole" in entry
    )


def _cases(lines: str, *, replies: bool) -> Iterator[Case]:
    for line in lines.splitlines():
        texts, _, rest = line.rpartition("|")
        labels = re.findall(r"(\w+)([=~])(\S*)", rest)
        given = {name: value for name, sign, value in labels if sign == "=" and value}
        implied = [(name, value) for name, sign, value in labels if sign == "~"]
        for text in texts.split(" ; "):
            yield Case(text.strip(), given, implied, labels[0][0] if replies else None)


def _same(value: Value, label: str) -> bool:
    if isinstance(value, float):
        return abs(value - float(label)) <= 0.01 * abs(value)
    return {*value} == {*label.split(",")} if isinstance(value, tuple) else value == label
