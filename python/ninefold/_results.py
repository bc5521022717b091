"""What the functions for one puzzle give. A field that has no value is None."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, TypeAlias

from ._native import Grid

Data: TypeAlias = "list[dict[str, Any]] | None"


@dataclass(kw_only=True, repr=False)
class _Result:
    puzzle: Grid
    status: str
    box: str | None = None
    symbols: str | None = None
    message: str | None = None
    rules: list[str] | None = None

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        shown = ", ".join(f"{name}={value!r}" for name, value in values if value is not None)
        return f"{type(self).__name__}({shown})"


@dataclass(kw_only=True, repr=False)
class _Diagnosed(_Result):
    clashes: Data = None
    breaches: Data = None
    core: Data = None
    core_rules: Data = None
    sums: dict[str, int] | None = None
    repairs: Data = None
    rule_repairs: Data = None
    combined_repairs: Data = None
    ruled_out: Data = None
    count: int | None = None
    limit_reached: bool | None = None
    differing: Data = None
    extra_clues: Data = None
    possible: list[list[int]] | None = None
    wrong_cells: Data = None
    partial: bool | None = None


@dataclass(kw_only=True, repr=False)
class Solved(_Result):
    """The status is 'unique', 'multiple', 'solved', 'unsolvable' or 'timeout'."""

    solution: Grid | None = None
    calls: int
    max_depth: int


@dataclass(kw_only=True, repr=False)
class Checked(_Diagnosed):
    """The status is 'unique', 'multiple', 'unsolvable' or 'timeout'."""

    clues: int


@dataclass(kw_only=True, repr=False)
class Counted(_Result):
    """If `limit_reached`, the count is a lower bound."""

    count: int | None = None
    limit_reached: bool | None = None


@dataclass(kw_only=True, repr=False)
class Rated(_Diagnosed):
    """Only a classic 9x9 puzzle has a `rating`. One that is not unique has its diagnosis, and no `level`."""

    rating: float | None = None
    ep: float | None = None
    ed: float | None = None
    level: str | None = None
    hardest: str | None = None
    techniques: dict[str, int] | None = None


@dataclass(kw_only=True, repr=False)
class Explained(Rated):
    """`text` has all the `steps` in words."""

    steps: Data = None
    text: str | None = None

    def __str__(self) -> str:
        return self.text or self.message or self.status


@dataclass(kw_only=True, repr=False)
class Hint(_Diagnosed):
    """The status is 'wrong' if there are mistakes. Rows and columns in `cells` and `steps` count from 1."""

    text: str | None = None
    technique: str | None = None
    mistakes: int | None = None
    step: int | None = None
    steps_to_digit: int | None = None
    cells: Data = None
    steps: Data = None
    candidates: str | None = None

    def __str__(self) -> str:
        return self.text or self.message or self.status


@dataclass(kw_only=True, repr=False)
class Verdict(_Result):
    """The status is 'correct', 'incomplete' or 'wrong'. `score` is from 0 to 1, and is 1 just if it is correct."""

    attempt: Grid | None = None
    filled: int | None = None
    mistakes: int | None = None
    wrong_cells: Data = None
    score: float | None = None


@dataclass(kw_only=True, repr=False)
class Converted(_Result):
    """If the status is 'read', `puzzle` is the new one. Otherwise `message` says why there is none."""

    automorphisms: int | None = None

    def __str__(self) -> str:
        return str(self.puzzle) if self.status == "read" else self.status
