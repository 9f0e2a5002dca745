"""The encoder that reads a questionnaire's free text. Light enough for serving."""

from pathlib import Path

from askfew.policies.embedding import DEFAULT_ENCODER, cached_encoder
from askfew.policies.routing.encoders import Encoder

NAMED_ENCODERS = ("minilm", "glove")


def encoder_at(source: str | None, folder: Path) -> Encoder:
    """The one that a questionnaire's `encoder` names. A relative path starts at its folder."""
    source = source or DEFAULT_ENCODER
    return cached_encoder(source if source in NAMED_ENCODERS else folder.absolute() / source)
