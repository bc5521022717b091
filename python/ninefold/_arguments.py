"""The arguments that several functions share."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._native import Grid, Record

Puzzle: TypeAlias = "Grid | Record | str | Sequence[int | None] | Sequence[Sequence[int | None]] | NDArray[Any]"

DEFAULT_LIMIT = 1_000_000
_HIGHEST_COUNT = 2**63 - 1


_Level = Literal["easy", "medium", "hard", "expert", "extreme"]


class _Shared(TypedDict, total=False):
    box: str | tuple[int, int] | None
    symbols: str | None
    rules: str | Sequence[str] | None
    timeout: float | None


class Settings(_Shared, total=False):
    """How puzzles are read and searched. Each is as the flag of its name."""

    field: str | None
    encoding: str | None
    lines: bool


class Recipe(_Shared, total=False):
    """What to generate. Each is as the flag of its name, and a pair is a range."""

    size: int | None
    solved: bool
    difficulty: _Level | Sequence[_Level] | None
    pattern: str | None
    rating: float | tuple[float, float] | None
    clues: int | tuple[int, int] | None
    needs: str | Sequence[str] | None
    hardest: str | None
    symmetry: str | None
    attempts: int | None


def within(name: str, value: int, lowest: int, highest: int = _HIGHEST_COUNT) -> int:
    if not lowest <= value <= highest:
        raise ValueError(f"{name}: expected a number from {lowest} to {highest}")
    return value


def seed_or_fresh(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "little") if seed is None else within("seed", seed, 0, 2**64 - 1)


def limit_or_highest(limit: int | None) -> int:
    return _HIGHEST_COUNT if limit is None else within("limit", limit, 1)


def thread_count(threads: int | None) -> int:
    """More than two for each core gain nothing."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores if threads is None else min(within("threads", threads, 1), 2 * cores)
