"""Numbers that stand for no answer, such as -99 or 999, told from amounts by the column's range."""

import numpy as np
from numpy.typing import NDArray

from askfew.surveys.tables.cells import Mask

_LONG = [
    code
    for nines in (99, 999, 9_999, 99_999, 999_999)
    for code in (nines, nines - 1, nines - 2, nines // 9 * 8, nines // 9 * 7, nines + 0.9)
]
_SHORT = [-7, -8, -9]
_CODES = np.sort([-1, *_SHORT, *_LONG, *(-code for code in _LONG)])
_FAR = 2.5
_FEWEST_ROWS = 20


def codes_beyond(values: NDArray[np.float64], low: float | None, high: float | None) -> Mask:
    """Which values are usual codes, and too far from the range to be amounts."""
    if low is None or high is None:
        return np.zeros(len(values), bool)
    reach = _FAR * max(-low, high)
    codes = _are_codes(values)
    # Next to 0, a -1 is as likely to be the end of a scale.
    negative = (values < 0) & (low >= np.where(values == -1, 10, 0))
    return np.asarray(codes & (negative | (np.abs(values) > max(reach, 9))))


def without_codes(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """A whole column with its codes as gaps. A value that most rows have is no code."""
    suspect = _are_codes(values)
    amounts = values[~suspect & ~np.isnan(values)]
    if not suspect.any() or len(amounts) < max(_FEWEST_ROWS, suspect.sum()):
        return values
    return np.where(codes_beyond(values, amounts.min(), amounts.max()), np.nan, values)


def is_usual_code(value: float) -> bool:
    return value in _CODES


def _are_codes(values: NDArray[np.float64]) -> Mask:
    """As `np.isin`, which would sort the whole column."""
    return np.asarray(_CODES[_CODES[:-1].searchsorted(values)] == values)
