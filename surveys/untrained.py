"""The policy of a questionnaire that is written down but has seen no answers."""

from pathlib import Path

from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import line_of
from askfew.policies.questionnaire.model.policy import Policy
from askfew.surveys.spelling import quoted
from askfew.surveys.wording import Wording


def untrained_policy(wording: Wording, path: Path) -> Policy:
    if not wording.questions:
        raise UserError(f"{path} has no questions. Add some, or run `askfew train`.")
    for name, entry in wording.questions.items():
        if entry.kind != "number" and entry.kind != "yesno" and len(entry.options) < 2:
            raise UserError(
                f"{path}, line {line_of(path, ['questions', name])}: the question {quoted(name)} "
                "needs two or more options, or `kind: number`, or `kind: yesno`."
            )
    outcome = wording.outcome
    if outcome.kind != "number" and len(outcome.classes) < 2:
        raise UserError(
            f"{path} has no model beside it, so `outcome` needs two or more `classes`, "
            "or `kind: number`. Add that, or run `askfew train`."
        )
    entries = wording.questions.items()
    columns = tuple(entry.column(name) for name, entry in entries if name not in wording.ignore)
    try:
        design = wording.design(columns, outcome.kind or "classes")
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    return Policy.untrained(design, tuple(outcome.classes))
