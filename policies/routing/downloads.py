"""The encoders' files on the Hugging Face hub, each pinned to a commit."""

import logging
from dataclasses import dataclass
from pathlib import Path

from askfew.inputs.errors import UserError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class HubModel:
    repository: str
    commit: str
    files: tuple[str, ...]
    megabytes: int

    def fetch(self) -> list[Path]:
        """The files on disk. Cached ones cost no request, and a download is announced."""
        from huggingface_hub import hf_hub_download

        if cached := self._cached():
            return cached
        page = f"https://huggingface.co/{self.repository}"
        # A warning, so that it shows even where logging has not been set up.
        logger.warning("Downloading the encoder, %d MB, from %s", self.megabytes, page)
        try:
            return [
                Path(hf_hub_download(self.repository, name, revision=self.commit))
                for name in self.files
            ]
        except Exception as error:  # The hub passes on the errors of whichever HTTP client it uses.
            raise UserError(
                f"Cannot download the encoder from {page} ({type(error).__name__}). Check the "
                "connection, or fetch the model elsewhere and set `encoder` to its path."
            ) from None

    def _cached(self) -> list[Path]:
        from huggingface_hub import try_to_load_from_cache

        # What a router has learned fits only the copy that it learned with, which may be `main`.
        for revision in (self.commit, "main"):
            found = [
                try_to_load_from_cache(self.repository, name, revision=revision)
                for name in self.files
            ]
            paths = [Path(path) for path in found if isinstance(path, str)]
            if len(paths) == len(self.files):
                return paths
        return []


MINILM = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    ("onnx/model_quantized.onnx", "tokenizer.json"),
    megabytes=24,
)
GLOVE = HubModel(
    "stanfordnlp/glove",
    "1db2080b2d94def6e5b0386a523102f9d8849e9d",
    ("glove.6B.zip",),
    megabytes=862,
)
