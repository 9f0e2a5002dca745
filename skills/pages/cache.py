"""A file of results by the content that they were made from, so that none is made twice."""

import hashlib
import logging
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

log = logging.getLogger(__name__)


class ContentCache:
    """A file that is missing or damaged counts as empty. It is only ever replaced whole."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stored = _read(path)
        self._used: dict[bytes, bytes] = {}

    def get(self, content: bytes) -> bytes | None:
        key = _key(content)
        if (value := self._used.get(key) or self._stored.get(key)) is not None:
            self._used[key] = value
        return value

    def put(self, content: bytes, value: bytes) -> None:
        self._used[_key(content)] = value

    def save(self) -> None:
        """Keep what was asked for or added since the file was read, and nothing else."""
        if self._used.keys() == self._stored.keys():
            return
        self._stored = dict(self._used)
        data, folder = msgspec.msgpack.encode(self._stored), self._path.parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / ".gitignore").write_text("*\n")
            with TemporaryDirectory(dir=folder) as aside:
                (fresh := Path(aside, "cache")).write_bytes(_checksum(data) + data)
                fresh.replace(self._path)
        except OSError as error:
            log.warning(
                "Cannot write %s: %s. Until that folder is writable, each start repeats this work.",
                self._path,
                error.strerror,
            )


def _read(path: Path) -> dict[bytes, bytes]:
    try:
        data = memoryview(path.read_bytes())
        if data[:4] == _checksum(data[4:]):
            return msgspec.msgpack.decode(data[4:], type=dict[bytes, bytes])
    except (OSError, msgspec.DecodeError):
        pass
    return {}


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _key(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()[:16]
