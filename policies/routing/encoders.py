"""Text to vectors: MiniLM or GloVe, from its hub or from the user's disk."""

import hashlib
import json
import re
import zipfile
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.policies.routing.downloads import GLOVE, MINILM

Vector = NDArray[np.float32]

MAX_TOKENS = 128
WORD = re.compile(r"\w+")


class Encoder(Protocol):
    name: str
    """Differs between any two encoders whose vectors must not be mixed."""
    dimension: int

    def encode(self, text: str) -> Vector:
        """Return the text's embedding, which is all zeros if it has no word that can be read."""

    def spread(self, vector: Vector) -> Vector:
        """Map an embedding to a space in which unrelated texts have a cosine near zero."""


class SentenceEncoder:
    """A sentence-transformers model in ONNX form, mean-pooled."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # Planned for one length of text, it only costs time.
        options.log_severity_level = 4
        try:
            plain = json.loads(tokenizer.read_bytes()) | {"padding": None, "truncation": None}
            loaded: Any = Tokenizer.from_str(json.dumps(plain))
            # Since tokenizers 1.0, only the compiled form encodes.
            self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded
            self._session = onnxruntime.InferenceSession(model, options)
            self._inputs = [entry.name for entry in self._session.get_inputs()]
            self.dimension = len(self._pool("hello"))
        except Exception as error:  # Neither library has a base class for its errors.
            raise UserError(
                f"Cannot load {model} with {tokenizer}: {error}. Download the model again."
            ) from None
        self.name = f"onnx-{_fingerprint(model)}"

    def encode(self, text: str) -> Vector:
        return self._pool(text) if WORD.search(text) else np.zeros(self.dimension, np.float32)

    def spread(self, vector: Vector) -> Vector:
        return vector

    def encode_words(self, words: Sequence[str]) -> Vector:
        """(1 + words, dimension), unscaled: the whole text, then each word as it is meant there."""
        first, *_, last = self._tokenizer.encode("").ids
        pieces = [self._tokenizer.encode(word).ids[1:-1] for word in words]
        tokens = self._run([first, *chain.from_iterable(pieces), last])
        owners = np.repeat(np.arange(len(words)), list(map(len, pieces)))[: len(tokens) - 2]
        owned = np.arange(len(words))[:, None] == owners
        return np.vstack([tokens.sum(axis=0), owned @ tokens[1:-1]])

    def _pool(self, text: str) -> Vector:
        return unit(self._run(self._tokenizer.encode(text).ids).sum(axis=0))

    def _run(self, pieces: list[int]) -> Vector:
        # One text at a time: in a batch, an int8 model's vectors depend on the other texts.
        *start, end = pieces
        ids = np.array([[*start[: MAX_TOKENS - 1], end]], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        tokens: Vector = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        return tokens


class Glove:
    """The mean of a text's word vectors, read on demand from a file in GloVe's text format."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._offsets: dict[bytes, int] = {}
        offset = 0
        with path.open("rb") as file:
            self.dimension = len(file.readline().split()) - 1
            file.seek(0)
            for line in file:
                if line.strip():
                    self._offsets.setdefault(line.partition(b" ")[0], offset)
                offset += len(line)
        if self.dimension < 2:
            raise self._malformed()
        self._read = lru_cache(maxsize=20_000)(self._read_line)
        self._read(0)
        self.name = f"glove-{_fingerprint(path)}"

    def encode(self, text: str) -> Vector:
        offsets = (self._offsets.get(word.encode()) for word in words_of(text))
        vectors = [self._read(offset) for offset in offsets if offset is not None]
        return sum(vectors, np.zeros(self.dimension, np.float32)) / np.float32(len(vectors) or 1)

    def spread(self, vector: Vector) -> Vector:
        mean, whitening = self._background
        return (vector - mean) @ whitening if vector.any() else vector

    @cached_property
    def _background(self) -> tuple[Vector, Vector]:
        """The mean and the whitening of running text: the file lists words by frequency."""
        common = np.array([self._read(offset) for offset in islice(self._offsets.values(), 5000)])
        frequency = 1 / (np.arange(len(common)) + 30)  # Zipf's law
        mean = np.average(common, axis=0, weights=frequency)
        variances, axes = np.linalg.eigh(np.cov(common.T, aweights=frequency, bias=True))
        whitening = axes / np.sqrt(variances + 0.05 * variances.mean() + 1e-9)
        return mean.astype(np.float32), whitening.astype(np.float32)

    def _read_line(self, offset: int) -> Vector:
        with self._path.open("rb") as file:
            file.seek(offset)
            cells = file.readline().split()
        try:
            return np.array(cells[-self.dimension :], dtype=np.float32).reshape(self.dimension)
        except ValueError:
            raise self._malformed() from None

    def _malformed(self) -> UserError:
        return UserError(
            f"{self._path} is not in GloVe's text format: a word and its numbers on each line. "
            "Name a file such as glove.6B.50d.txt, or a folder with an ONNX model."
        )


def load_encoder(source: str | Path) -> Encoder:
    """Load "minilm", "glove", a GloVe text file, or a folder with an ONNX model and tokenizer."""
    if source == "minilm":
        return _minilm()
    if source == "glove":
        return Glove(_unzip(GLOVE.fetch()[0], "glove.6B.50d.txt"))
    path = Path(source).absolute()
    try:
        return _from_folder(path) if path.is_dir() else Glove(path)
    except OSError as error:
        raise UserError(
            f"Cannot read the encoder {source}: {error.strerror}. "
            "Use minilm, glove, a GloVe text file, or a folder with an ONNX model."
        ) from None


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


def unit(vector: Vector) -> Vector:
    """Scale a vector to length one. Zeros stay zeros."""
    return vector / np.float32(np.sqrt(vector @ vector) or 1)


@cache
def _minilm() -> SentenceEncoder:
    return SentenceEncoder(*MINILM.fetch())


def _from_folder(folder: Path) -> Encoder:
    for name in ("model_quantized.onnx", "model.onnx"):
        for model in (folder / name, folder / "onnx" / name):
            if model.is_file():
                return SentenceEncoder(model, folder / "tokenizer.json")
    if (glove := folder / "glove.6B.50d.txt").is_file():
        return Glove(glove)
    raise UserError(
        f"{folder} holds no encoder. Put tokenizer.json and model.onnx (or model_quantized.onnx) "
        "in it, or name a GloVe text file."
    )


def _unzip(archive: Path, member: str) -> Path:
    target = archive.with_name(member)
    if not target.exists():
        # Extracted aside, so that an interrupted start leaves no half file.
        with TemporaryDirectory(dir=archive.parent) as aside, zipfile.ZipFile(archive) as content:
            Path(content.extract(member, aside)).replace(target)
    return target


def _fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]
