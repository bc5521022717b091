"""The functions for one puzzle."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any, Literal

from . import _native
from ._arguments import DEFAULT_LIMIT, Puzzle, Recipe, Settings, limit_or_highest, seed_or_fresh, thread_count, within
from ._native import Grid, Job, Record, one
from ._results import Checked, Converted, Counted, Explained, Hint, Rated, Solved, Verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack

_SOLVE = Job.Solve(False)


def solve(puzzle: Puzzle, *, first: bool = False, **settings: Unpack[Settings]) -> Solved:
    """Solve a puzzle, and prove that it has no second solution, unless `first` is set."""
    return Solved(**one(Job.Solve(True) if first else _SOLVE, puzzle, None, settings))


def check(puzzle: Puzzle, *, why: bool = False, **settings: Unpack[Settings]) -> Checked:
    """Say whether a puzzle has one solution, several or none. With `why`, also say what is wrong and what would mend it."""
    return Checked(**one(Job.Check(why), puzzle, None, settings))


def count(puzzle: Puzzle, *, limit: int | None = DEFAULT_LIMIT, **settings: Unpack[Settings]) -> Counted:
    """Count a puzzle's solutions up to `limit`, or all of them if that is None."""
    return Counted(**one(Job.Count(limit_or_highest(limit)), puzzle, None, settings))


def rate(puzzle: Puzzle, **settings: Unpack[Settings]) -> Rated:
    """Say how hard a puzzle is. A classic 9x9 one is rated on the Sudoku Explainer 1.2.1 scale."""
    return Rated(**one(Job.Rate(), puzzle, None, settings))


def explain(
    puzzle: Puzzle, *, path: Literal["rating", "player"] | None = None, hint: bool = False, **settings: Unpack[Settings]
) -> Explained:
    """Solve a puzzle step by step, as a person would. With `hint`, stop at the first digit that is placed."""
    return Explained(**one(Job.Explain(path, hint), puzzle, None, settings))


def hint(
    puzzle: Puzzle,
    attempt: Puzzle | None = None,
    *,
    reveal: Literal["nudge", "pattern", "answer"] = "nudge",
    step: int | None = None,
    full: bool = False,
    marks: bool = False,
    **settings: Unpack[Settings],
) -> Hint:
    """Give the least that will get a player moving: a mistake in `attempt`, or else the next step."""
    job = Job.Hint(reveal, step if step is None else within("step", step, 1), full, marks)
    return Hint(**one(job, puzzle, attempt, settings))


def verify(puzzle: Puzzle, attempt: Puzzle | None, **settings: Unpack[Settings]) -> Verdict:
    """Judge an attempt. It may be a model's whole reply, and one that holds no grid is wrong."""
    return Verdict(**one(Job.Verify(), puzzle, "" if attempt is None else attempt, settings))


def canonical(puzzle: Puzzle, **settings: Unpack[Settings]) -> Converted:
    """Give the minlex form, which two puzzles share just if they are equivalent."""
    return Converted(**one(Job.Canonical(), puzzle, None, settings))


def shuffle(puzzle: Puzzle, *, seed: int | None = None, **settings: Unpack[Settings]) -> Converted:
    """Give a random puzzle that is equivalent to this one."""
    return Converted(**one(Job.Shuffle(seed_or_fresh(seed), 1), puzzle, None, settings))


def minimize(puzzle: Puzzle, *, seed: int | None = None, **settings: Unpack[Settings]) -> Converted:
    """Drop givens, in random order, until none can be spared."""
    return Converted(**one(Job.Minimize(seed_or_fresh(seed)), puzzle, None, settings))


def generate(
    count: int = 1, *, seed: int | None = None, skip: int = 0, threads: int | None = None, **recipe: Unpack[Recipe]
) -> list[Grid]:
    """Make puzzles with exactly one solution. A seed gives the same ones as it does on the command line."""
    puzzles: list[Any] = [None] * within("count", count, 0)
    numbers = (seed_or_fresh(seed), within("skip", skip, 0))
    _native.generate_many(_native.Recipe(recipe), *numbers, [("puzzle", puzzles, False)], count, thread_count(threads))
    return puzzles


def read(source: str | os.PathLike[str] | bytes | IO[Any], **settings: Unpack[Settings]) -> Iterator[Record]:
    """Go through the records of a file, in any form that the command line reads.

    `source` is a path, the bytes of a file, or an open file. A damaged record keeps its place, and has no `puzzle`. A file
    that cannot be read at all raises `ReadError`.
    """
    if isinstance(source, str | os.PathLike | bytes):
        return _native.Reader(source, settings)
    content = source.read()
    return _native.Reader(content.encode() if isinstance(content, str) else content, settings)
