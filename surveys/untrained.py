"""The policy of a questionnaire that is written down but has seen no answers."""

from pathlib import Path

from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import line_of
from askfew.policies.questionnaire.design import Column
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.signs import from_signs
from askfew.surveys.signs import read_signs
from askfew.surveys.spelling import quoted, suggest
from askfew.surveys.wording import SOLE, QuestionWording, Wording, outcome_keys


def untrained_policy(wording: Wording, path: Path) -> Policy:
    """Naive Bayes if the classes list signs. If not, it asks at random and predicts nothing."""
    if not wording.questions:
        raise UserError(f"{path} has no questions. Add some, or run `askfew train`.")
    entries = wording.questions.items()
    columns = tuple(
        written_column(n, entry, path) for n, entry in entries if n not in wording.ignore
    )
    for name, outcome in wording.by_outcome.items():
        if outcome.kind != "number" and len(outcome.classes) < 2:
            raise UserError(
                f"{path} has no model beside it, so `{'.'.join(outcome_keys(name))}` needs two or "
                "more `classes`, or `kind: number`. Add that, or run `askfew train`."
            )
    try:
        design = wording.design(columns, wording.task)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    labels = {name: tuple(outcome.classes) for name, outcome in wording.by_outcome.items()}
    check_positive(design.positive, [label for own in labels.values() for label in own], path)
    if signs := read_signs(wording, design, path):
        return Policy(from_signs(design, labels[SOLE], signs))
    return Policy.untrained(design, labels.get(SOLE, labels))


def written_column(name: str, entry: QuestionWording, path: Path) -> Column:
    """The column of a question that no table has."""
    if entry.kind != "number" and entry.kind != "yesno" and len(entry.options) < 2:
        raise UserError(
            f"{path}, line {line_of(path, ['questions', name])}: the question {quoted(name)} "
            "needs two or more options, or `kind: number`, or `kind: yesno`."
        )
    return entry.column(name)


def check_positive(positive: str | None, classes: list[str], path: Path) -> None:
    if positive is not None and positive not in classes:
        raise UserError(
            f"{path}, line {line_of(path, ['positive'])}: {quoted(positive)} is not a class. "
            + suggest(positive, classes)
        )
