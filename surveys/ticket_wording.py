"""The schema of `collect` and `red_flags`. No model depends on either."""

from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, model_validator

from askfew.inputs.yaml_files import Section
from askfew.surveys.shorthands import Names

FieldKind = Literal["text", "email", "phone", "date", "number"]
MOST_FIELDS = 20


class FieldWording(Section):
    text: str | None = None
    kind: FieldKind | None = None
    hint: str | None = None


class RedFlagWording(Section):
    """start, skill: the questionnaire or the skill that takes over."""

    question: str
    answer: Names = ()
    low: FiniteFloat | None = None
    high: FiniteFloat | None = None
    say: Annotated[str, Field(min_length=1)]
    start: str | None = None
    skill: str | None = None
    only_if_mentioned: bool = False

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if self.start and self.skill:
            raise ValueError("There is both `start` and `skill`. Keep one")
        if bool(self.answer) == (self.low is not None or self.high is not None):
            raise ValueError("Give either `answer` or, for a number, `low` or `high`")
        return self
