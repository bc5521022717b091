"""A batch's grids as the native module takes them, and the columns that it fills."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Grid, Record

# By field, the type of its numbers and what stands for none. Any other field is a grid or a text.
_COUNT, _DECIMAL = ("<i8", -1), ("<f8", np.nan)
_NUMBERS: dict[str, tuple[str, float]] = {
    **dict.fromkeys(["calls", "max_depth", "clues", "count", "filled", "mistakes", "index"], _COUNT),
    **dict.fromkeys(["rating", "ep", "ed", "score"], _DECIMAL),
    "seed": ("<u8", 0),
    "limit_reached": ("?", False),
}
_GRIDS = ["puzzle", "solution", "attempt"]


def _bytes_of(array: NDArray[Any]) -> NDArray[np.uint8]:
    return array.reshape(-1).view(np.uint8)


class Grids:
    """Some grids, and the form in which they came: an array, texts or `Grid`s."""

    def __init__(self, given: Any, name: str) -> None:
        if isinstance(given, str | bytes | dict | Grid | Record) or not isinstance(given, Iterable):
            raise TypeError(f"{name}: expected an array or a sequence of strings, not {type(given).__name__}")
        if isinstance(given, np.ma.MaskedArray):
            given = given.filled(0)
        if len(getattr(given, "shape", ())) > 1:
            given = np.asarray(given)
        elif not isinstance(given, np.ndarray):
            # Columns of Arrow, Polars and pandas are slow to go through, and the first gives objects of its own.
            to_list = getattr(given, "to_pylist", None) or getattr(given, "to_list", None)
            given = _stacked(to_list() if to_list else given if isinstance(given, list) else list(given))
        if isinstance(given, np.ndarray) and given.ndim == 1 and given.dtype.kind in "OSUT":
            given = _stacked((given.astype(str) if given.dtype.kind == "S" else given).tolist())
        self.rows: NDArray[Any] | list[Any] = _checked(given, name) if isinstance(given, np.ndarray) else given

    def __len__(self) -> int:
        return len(self.rows)

    def for_native(self) -> tuple[Any, ...] | list[Any]:
        if isinstance(self.rows, list):
            return self.rows
        return (_bytes_of(self.rows), self.rows.itemsize, int(np.prod(self.rows.shape[1:])))

    def blank_column(self, name: str, length: int) -> tuple[Any, tuple[Any, ...]]:
        """A column for grids in the same form, and how the native module takes it."""
        if isinstance(self.rows, list):
            column = [None] * length
            return column, (name, column, not self.rows or not isinstance(self.rows[0], Grid | Record))
        array = np.zeros((length, *self.rows.shape[1:]), self.rows.dtype)
        return array, (name, _bytes_of(array), array.itemsize)


def _stacked(rows: list[Any]) -> NDArray[Any] | list[Any]:
    """Rows of numbers as an array. If they are uneven they stay as they are, so that only the bad ones are unreadable."""
    if not rows or not isinstance(rows[0], list | tuple | np.ndarray | int | np.integer):
        return rows
    try:
        array = np.array(rows)
    except ValueError:
        return rows
    return rows if array.dtype.kind == "O" else array


def _checked(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name}: expected an array of integers, not of dtype {array.dtype}")
    if not (array.ndim == 2 or (array.ndim == 3 and array.shape[1] == array.shape[2])):
        raise ValueError(
            f"{name}: expected an array of shape (N, 81) or (N, 9, 9), or the like at another size, not {array.shape}"
        )
    return np.ascontiguousarray(array, array.dtype.newbyteorder("<"))


def filled(fields: str, length: int, like: Grids, fill: Callable[[list[tuple[Any, ...]]], list[str]]) -> dict[str, Any]:
    """A column for each of the fields, once `fill` has written them. That gives the texts, which it writes as numbers."""
    columns: dict[str, Any] = {}
    targets = []
    for name in fields.split():
        if name in _GRIDS:
            columns[name], target = like.blank_column(name, length)
        else:
            dtype, nothing = _NUMBERS.get(name, ("<u4", 0))
            columns[name] = np.full(length, nothing, dtype) if nothing else np.zeros(length, dtype)
            target = (name, _bytes_of(columns[name]), columns[name].itemsize)
        targets.append(target)
    texts = np.array([None, *fill(targets)], dtype=object)
    for name, numbers in columns.items():
        if name not in _GRIDS and name not in _NUMBERS:
            # Most of these columns are the same throughout, and then take no memory.
            is_even = length > 0 and (not numbers.any() or numbers.min() == numbers.max())
            columns[name] = np.broadcast_to(texts[numbers[:1]], length) if is_even else texts[numbers]
    return columns
