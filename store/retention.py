"""How long each kind of data is kept."""

from typing import Annotated, Self

from pydantic import Field

from askfew.inputs.yaml_files import Section

DAY = 86_400
MOST_DAYS = 36_500
Days = Annotated[float, Field(gt=0, le=MOST_DAYS)]


class Retention(Section):
    conversation_days: Days = 7
    """Partial answers and skills' contexts, from the last message."""
    rating_days: Days = 3
    """How late a rating, or a click on a skill's button, still counts."""
    decision_days: Days = 30
    decisions: int = Field(250_000, ge=1000)
    """Roughly the most entries that the log of decisions and their feedback holds."""
    run_days: Days = 365
    query_days: Days | None = None
    """The router's memory of queries. By default they stay until newer ones push them out."""
    megabytes: int = Field(1000, ge=10)
    """The most memory that all of this takes in Redis, however many people write."""

    def sparing_others(self) -> Self:
        """Without the limits by which a turn trims what other people's turns have stored."""
        lifted = dict.fromkeys(["decision_days", "run_days"], MOST_DAYS)
        return self.model_copy(update=lifted | dict.fromkeys(["decisions", "megabytes"], 10**8))


def milliseconds(days: float) -> int:
    return max(1, round(days * DAY * 1000))
