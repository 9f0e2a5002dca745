"""Plain data and arrays as versioned, checksummed bytes."""

import io
import zlib
from typing import Any

import msgspec
import numpy as np

from askfew.policies.routing.migration import from_format_1

MAGIC = b"askfew-router"
FORMAT = 2


def pack(state: dict[str, Any]) -> bytes:
    body = msgspec.msgpack.encode(state, enc_hook=_pack_array)
    return b"".join((MAGIC, bytes([FORMAT]), zlib.crc32(body).to_bytes(4), body))


def unpack(blob: bytes) -> dict[str, Any]:
    """Read what `pack` wrote. Raises ValueError if it is damaged or from a newer askfew."""
    start = len(MAGIC) + 5
    if not blob.startswith(MAGIC) or len(blob) <= start:
        raise ValueError("This is not a router snapshot.")
    if (version := blob[len(MAGIC)]) > FORMAT:
        raise ValueError(f"This router snapshot has format {version}. Upgrade askfew to read it.")
    body = memoryview(blob)[start:]
    if zlib.crc32(body).to_bytes(4) != blob[start - 4 : start]:
        raise ValueError("This router snapshot is damaged.")
    state = msgspec.msgpack.Decoder(dict[str, Any], ext_hook=_unpack_array).decode(body)
    return from_format_1(state) if version == 1 else state


def _pack_array(array: Any) -> msgspec.msgpack.Ext:
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return msgspec.msgpack.Ext(0, buffer.getvalue())


def _unpack_array(_code: int, data: memoryview) -> Any:
    return np.load(io.BytesIO(data), allow_pickle=False)
