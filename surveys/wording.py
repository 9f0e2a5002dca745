"""The schema of questionnaire.yml: what people read, and the rules that training respects."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, model_validator

from askfew.inputs.yaml_files import Section
from askfew.policies.questionnaire.design import Column, Design, Rule, Task
from askfew.surveys.shorthands import Keyed, Names, shorthand
from askfew.surveys.spelling import by_key, fold, match, yes_or_no
from askfew.surveys.ticket_wording import MOST_FIELDS, FieldWording, RedFlagWording

Kind = Literal["number", "yesno", "choice", "multi"]
YES_NO = {"yes": "Yes", "no": "No"}
SOLE = ""
"""Where outcomes go by name, the name of a questionnaire's only one."""


def outcome_keys(name: str) -> tuple[str, ...]:
    """The way to an outcome's wording in the file."""
    return ("outcome",) if name == SOLE else ("outcomes", name)


def column_for(heading: str, name: str) -> str:
    """The header of an outcome's column in a table, such as `prediction` or `prediction.NAME`."""
    return heading if name == SOLE else f"{heading}.{name}"


class ClassNames:
    """The ways to name the classes of an outcome, given each one's label."""

    def __init__(self, labels: Mapping[str, str | None]) -> None:
        self._labels, self.spellings = labels, by_key(labels)
        self.yes_and_no: dict[str | None, str] = {
            side: value for value in labels if (side := yes_or_no(value))
        }

    def named(self, text: str) -> str | None:
        """The class with this value or label. Where there is a yes and a no, any spelling does."""
        if text in self._labels:
            return text
        found = match(text, self.spellings)
        if found is None and len(self.yes_and_no) == 2:
            return self.yes_and_no.get(yes_or_no(text))
        return found


def kind_of(column: Column) -> Kind:
    return "yesno" if column.kind == "choice" and column.options == tuple(YES_NO) else column.kind


class Condition(Section):
    question: str
    answer: Names = ()
    low: FiniteFloat | None = None
    high: FiniteFloat | None = None

    def rule(self, gate: Column | None) -> Rule:
        """The rule, with its answers spelled as the options of `gate` are."""
        options = {fold(option): option for option in gate.options} if gate else {}
        answers = tuple(
            options.get(fold(answer)) or options.get(yes_or_no(answer) or "") or answer
            for answer in self.answer
        )
        return Rule(self.question, answers, self.low, self.high)


class OptionWording(Section):
    """also: other things that people say for it."""

    label: str | None = None
    also: Names = ()


class QuestionWording(Section):
    text: str | None = None
    kind: Kind | None = None
    options: Keyed[str | OptionWording | None] = Field(default_factory=dict)
    ordered: bool = False
    unit: str | None = None
    low: FiniteFloat | None = None
    high: FiniteFloat | None = None
    whole: bool = False
    hint: str | None = None
    blank: Literal["no"] | None = None
    cost: Annotated[FiniteFloat, Field(ge=0)] = 0
    ask_if: Condition | None = None

    @model_validator(mode="after")
    def _range_is_not_empty(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError("low is above high. Swap them")
        return self

    def option(self, value: str) -> OptionWording:
        written = self.options.get(value)
        return written if isinstance(written, OptionWording) else OptionWording(label=written)

    def column(self, name: str) -> Column:
        """The column that this describes, for a questionnaire that has no table yet."""
        if self.kind == "number":
            return Column(name, "number", low=self.low, high=self.high)
        if self.kind == "yesno" or not self.options:
            return Column(name, "choice", tuple(YES_NO))
        kind: Literal["choice", "multi"] = "multi" if self.kind == "multi" else "choice"
        return Column(name, kind, tuple(self.options), self.ordered)


class Range(Section):
    low: FiniteFloat | None = None
    high: FiniteFloat | None = None


class ClassWording(Section):
    """signs: the answers that an expert expects of people with this outcome, by question."""

    label: str | None = None
    text: str | None = None
    signs: dict[str, Range | Names] = Field(default_factory=dict)


class Band(Section):
    below: FiniteFloat | None = None
    text: str


class OutcomeWording(Section):
    column: str | None = None
    name: str | None = None
    kind: Task | None = None
    classes: Keyed[Annotated[ClassWording, shorthand("label")]] = Field(default_factory=dict)
    unit: str | None = None
    decimals: Annotated[int, Field(ge=-12, le=12)] | None = None
    bands: tuple[Band, ...] = ()


class Wording(Section):
    title: str | None = None
    intro: str | None = None
    budget: Annotated[int, Field(ge=1)] | None = None
    stop: FiniteFloat | None = None
    positive: str | None = None
    sensitivity: FiniteFloat | None = None
    text: str | None = None
    encoder: str | None = None
    known: Names = ()
    always: Names = ()
    groups: tuple[Names, ...] = ()
    ignore: Names = ()
    outcome: OutcomeWording = OutcomeWording()
    outcomes: Keyed[Annotated[OutcomeWording, shorthand("name")]] = Field(default_factory=dict)
    questions: Keyed[Annotated[QuestionWording, shorthand("text")]] = Field(default_factory=dict)
    collect: Keyed[Annotated[FieldWording, shorthand("text")]] = Field(
        default_factory=dict, max_length=MOST_FIELDS
    )
    red_flags: tuple[RedFlagWording, ...] = ()

    @model_validator(mode="after")
    def _outcomes_are_one_or_named(self) -> Self:
        if self.outcomes and self.outcome != OutcomeWording():
            raise ValueError("There is both `outcome` and `outcomes`. Keep one")
        if SOLE in self.outcomes:
            raise ValueError("One of the `outcomes` has no name. Give it one")
        return self

    @property
    def by_outcome(self) -> Mapping[str, OutcomeWording]:
        return self.outcomes or {SOLE: self.outcome}

    def with_outcomes(self, entries: Mapping[str, OutcomeWording]) -> Self:
        """With these in place of its own, named as in `by_outcome`."""
        kept = {key: getattr(self, key) for key in self.model_fields_set - {"outcome", "outcomes"}}
        if SOLE in entries:
            return type(self)(**kept, outcome=entries[SOLE])
        return type(self)(**kept, outcomes=dict(entries)) if entries else type(self)(**kept)

    @property
    def task(self) -> Task | dict[str, Task]:
        """The kind of outcome, or each one's by its name."""
        tasks = {name: entry.kind or "classes" for name, entry in self.by_outcome.items()}
        return tasks.get(SOLE) or tasks

    @property
    def positive_class(self) -> str | None:
        """`positive`, spelled as the class that it names."""
        for entry in self.by_outcome.values() if self.positive is not None else ():
            names = ClassNames({value: each.label for value, each in entry.classes.items()})
            if found := names.named(self.positive or ""):
                return found
        return self.positive

    def settles(self, key: str, section: Section | None = None) -> bool:
        """Whether the file decides this rule of its own, or of one of its sections.

        Training always writes a budget. In a file that has one, a rule left out is no rule.
        In a file that only rewords a model, the model's own stands.
        """
        return self.budget is not None or key in (section or self).model_fields_set

    def design(self, columns: tuple[Column, ...], task: Task | Mapping[str, Task]) -> Design:
        """This file's rules, applied to `columns`."""
        by_name = {column.name: column for column in columns}
        asked = {name: entry for name, entry in self.questions.items() if name in by_name}
        return Design(
            columns,
            task,
            self.budget or len(columns),
            known=self.known,
            groups=self.groups,
            costs={name: entry.cost for name, entry in asked.items() if entry.cost},
            always=self.always,
            ask_if={
                name: entry.ask_if.rule(by_name.get(entry.ask_if.question))
                for name, entry in asked.items()
                if entry.ask_if
            },
            stop=self.stop,
            positive=self.positive_class,
            sensitivity=self.sensitivity,
        )
