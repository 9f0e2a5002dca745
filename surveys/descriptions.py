"""A questionnaire's free text: its cells in a table, and the encoder that reads it."""

from pathlib import Path

from askfew.policies.embedding import DEFAULT_ENCODER, cached_encoder
from askfew.policies.routing.encoders import Encoder
from askfew.surveys.tables.numbers import is_gap
from askfew.surveys.tables.sheet import SheetField

NAMED_ENCODERS = ("minilm", "glove")


def encoder_at(source: str | None, folder: Path) -> Encoder:
    """The one that a questionnaire's `encoder` names. A relative path starts at its folder."""
    source = source or DEFAULT_ENCODER
    return cached_encoder(source if source in NAMED_ENCODERS else folder.absolute() / source)


def texts_in(field: SheetField) -> list[str]:
    """Each row's text. One that only says that there is none is empty."""
    texts = ["" if is_gap(text) else text for text in field.cells.texts]
    return [texts[code] for code in field.cells.codes.tolist()]
