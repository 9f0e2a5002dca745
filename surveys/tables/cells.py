"""A column of text as its distinct values and a code for each row.

Everything that interprets text works on the distinct values, so its cost does not grow with the
number of rows. Arrays cross between Arrow and numpy as buffers: Arrow's own converters import
pandas wherever it is installed, which takes longer than reading most tables.
"""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askfew.surveys.spelling import tidy

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def to_numpy(array: Any) -> NDArray[Any]:
    if array.type == pa.bool_():
        return to_numpy(pc.cast(array, pa.uint8())).astype(bool)
    return np.from_dlpack(array) if len(array) else np.empty(0, array.type.to_pandas_dtype())


def take(array: Any, indices: Indices) -> Any:
    buffer = pa.py_buffer(np.ascontiguousarray(indices, np.int64))
    return array.take(pa.Array.from_buffers(pa.int64(), len(indices), [None, buffer]))


class Cells:
    def __init__(self, column: Any, rows: Indices | None = None) -> None:
        self._column, self._rows = column, rows

    def __len__(self) -> int:
        return len(self._column if self._rows is None else self._rows)

    def without(self, texts: Collection[str]) -> "Cells":
        """With the cells that hold one of these texts emptied."""
        if not texts:
            return self
        kept = pa.array(["" if text in texts else text for text in self.texts], pa.string())
        return Cells(pa.chunked_array([kept.take(self._encoded.indices)]))

    def only(self, rows: Indices) -> "Cells":
        return Cells(self._column, rows if self._rows is None else self._rows[rows])

    @cached_property
    def _encoded(self) -> Any:
        column = self._column if self._rows is None else take(self._column, self._rows)
        return column.combine_chunks().dictionary_encode()

    @cached_property
    def distinct(self) -> Any:
        """The distinct cells in order of first appearance, trimmed, as an Arrow array."""
        return pc.utf8_trim_whitespace(self._encoded.dictionary)

    @cached_property
    def codes(self) -> NDArray[np.int32]:
        """For each row, the place of its cell among the distinct ones."""
        return to_numpy(self._encoded.indices)

    @cached_property
    def counts(self) -> Indices:
        return np.bincount(self.codes, minlength=len(self.distinct))

    @cached_property
    def texts(self) -> list[str]:
        return self.texts_at(np.arange(len(self.distinct)))

    def texts_at(self, places: Indices) -> list[str]:
        return list(map(tidy, take(self.distinct, places).to_pylist()))

    def sample(self, size: int = 300) -> list[str]:
        """The first distinct texts that are not blank."""
        return [text for text in map(tidy, self.distinct[:size].to_pylist()) if text]

    def matching(self, pattern: str) -> Mask:
        """Which distinct cells hold a match of an RE2 pattern."""
        return to_numpy(pc.match_substring_regex(self.distinct, pattern))

    def first_row(self, among: Mask) -> int:
        """The first row that holds one of the marked distinct cells."""
        return int(np.argmax(among[self.codes]))

    def each_row(self, meanings: list[Any]) -> NDArray[np.object_]:
        """One meaning for each distinct cell, spread over the rows."""
        return np.fromiter(meanings, object, len(meanings))[self.codes]
