"""The column of free text in a training table, and the keys that it adds to questionnaire.yml."""

from collections.abc import Collection
from pathlib import Path

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.model.texts import TEXT_STOP
from askfew.surveys.descriptions import NAMED_ENCODERS
from askfew.surveys.editing import YamlTree
from askfew.surveys.folder import Folder
from askfew.surveys.instructions import Instructions
from askfew.surveys.spelling import quoted
from askfew.surveys.tables.sheet import Sheet, SheetField
from askfew.surveys.wording import Wording


def text_field(
    sheet: Sheet, given: Instructions, folder: Folder, targets: Collection[SheetField]
) -> SheetField | None:
    """The one named by flag, or else in the file."""
    if (name := given.text or folder.wording.text) is None:
        if given.encoder:
            raise UserError("--encoder reads a column of free text. Name that with --text.")
        return None
    field = sheet.require_one(name)
    grouped = (each for group in given.groups for each in group)
    flagged = [*given.known, *given.always, *given.costs, *given.ignore, *given.kinds, *grouped]
    if field in targets or any(field in sheet.find(each) for each in flagged):
        raise UserError(
            f"{quoted(field.name)} is the questionnaire's text, so it cannot be a target, a "
            f"question or ignored too. Drop one of the flags, or `text` in {folder.path}."
        )
    return field


def with_text_keys(
    fresh: Wording, rules: YamlTree, field: SheetField, given: Instructions
) -> tuple[Wording, YamlTree]:
    """The draft and the rules. The default `stop` is only drafted, so that an edit of it stays."""
    drafted: YamlTree = {"text": field.name}
    if all(outcome.kind == "classes" for outcome in fresh.by_outcome.values()):
        drafted["stop"] = TEXT_STOP
    rules = rules | {"text": field.name}
    if source := given.encoder:
        rules["encoder"] = source if source in NAMED_ENCODERS else str(Path(source).absolute())
    return fresh.model_copy(update=drafted), rules
