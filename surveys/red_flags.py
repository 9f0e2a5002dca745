"""Answers that end a run at once, and the questions that everyone is asked for their sake."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import line_of
from askfew.policies.questionnaire.design import Answers, Column, Design, Rule, Value
from askfew.surveys.signs import rule_for
from askfew.surveys.spelling import quoted, suggest
from askfew.surveys.ticket_wording import RedFlagWording
from askfew.surveys.untrained import written_column
from askfew.surveys.wording import Condition, QuestionWording, Range, Wording


@dataclass(frozen=True)
class RedFlag:
    rule: Rule
    wording: RedFlagWording

    @property
    def question(self) -> str:
        return self.rule.column


@dataclass(frozen=True)
class RedFlags:
    """A questionnaire's flags, in the file's order.

    columns: the model's, and then those that only the file has.
    screening: the questions that are asked for the flags' sake, each after its `ask_if` question.
    """

    flags: tuple[RedFlag, ...]
    columns: Mapping[str, Column]
    screening: Mapping[str, Rule | None]

    @classmethod
    def of(cls, wording: Wording, design: Design) -> Self:
        """Without any flag that does not fit the model, which may be older than the file."""
        columns = _columns(wording, design)
        flags, screening = [], dict[str, Rule | None]()
        for written in wording.red_flags:
            with suppress(UserError):
                flags.append(RedFlag(_rule(written, wording, columns), written))
                if not written.only_if_mentioned:
                    screening |= _gated(written.question, wording, design, columns)
        return cls(tuple(flags), columns, screening)

    def raised(self, answers: Answers) -> RedFlag | None:
        return next((flag for flag in self.flags if _holds(flag.rule, answers)), None)

    def next_question(self, answers: Answers) -> str | None:
        for name, gate in self.screening.items():
            if name not in answers and (gate is None or _holds(gate, answers)):
                return name
        return None


def check_red_flags(path: Path, wording: Wording, design: Design) -> None:
    for name in flagged_questions(wording) - design.by_name.keys():
        written_column(name, wording.questions[name], path)
    columns = _columns(wording, design)
    for number, written in enumerate(wording.red_flags):
        try:
            _rule(written, wording, columns)
            _gated(written.question, wording, design, columns)
        except UserError as error:
            key = "answer" if written.question in columns else "question"
            where = f"{path}, line {line_of(path, ['red_flags', number, key])}"
            raise UserError(
                f"{where}: the red flag on {quoted(written.question)}: {error}"
            ) from None


def flagged_questions(wording: Wording) -> set[str]:
    """The file's questions that a flag reads, or waits for. They need no model."""
    return set(_with_gates((flag.question for flag in wording.red_flags), wording))


def _with_gates(names: Iterable[str], wording: Wording) -> Iterator[str]:
    left = dict(wording.questions)
    for name in names:
        while entry := left.pop(name, None):
            yield name
            name = entry.ask_if.question if entry.ask_if else name


def _columns(wording: Wording, design: Design) -> dict[str, Column]:
    flagged = flagged_questions(wording) - design.by_name.keys()
    own = {name: entry.column(name) for name, entry in wording.questions.items() if name in flagged}
    return {**design.by_name, **own}


def _rule(
    written: RedFlagWording | Condition, wording: Wording, columns: Mapping[str, Column]
) -> Rule:
    name = written.question
    if name not in columns:
        raise UserError(f"There is no question {quoted(name)}. {suggest(name, columns)}")
    sign = written.answer or Range(low=written.low, high=written.high)
    return rule_for(columns[name], wording.questions.get(name, QuestionWording()), sign)


def _gated(
    name: str, wording: Wording, design: Design, columns: Mapping[str, Column]
) -> dict[str, Rule | None]:
    """The question with its `ask_if` rule, after those that lead to it."""
    chain: dict[str, Rule | None] = {}
    while name not in chain:
        written = None if name in design.by_name else wording.questions[name].ask_if
        chain[name] = gate = (
            _rule(written, wording, columns) if written else design.ask_if.get(name)
        )
        if gate is None:
            return dict(reversed(chain.items()))
        name = gate.column
    raise UserError(f"The ask_if rules form a circle ({' -> '.join(chain)}). Remove one.")


def _holds(rule: Rule, answers: Answers) -> bool:
    value: Value = answers.get(rule.column)
    if isinstance(value, float | int):
        above = rule.low is None or value >= rule.low
        return not rule.one_of and above and (rule.high is None or value <= rule.high)
    return not {*rule.one_of}.isdisjoint(value if isinstance(value, tuple) else [value])
