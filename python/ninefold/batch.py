"""Many puzzles at once, on all cores.

Each function takes an integer array of shape (N, 81) or (N, 9, 9), or the like at another size, with 0 for an empty cell.
Or it takes a sequence of strings, such as a column of pandas, Polars or Arrow.

It gives a dict with a column for each field that the command line writes in CSV. Grids come back in the form in which they
were given. A bad row gets the status 'unreadable' and a `message`, and the others get their answers. Where a row has no
value, a count is -1, a decimal is NaN, a text is None, and a grid is None or all zeros.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._arguments import DEFAULT_LIMIT, Recipe, Settings, limit_or_highest, seed_or_fresh, thread_count, within
from ._columns import Grids, filled
from ._native import Job

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["canonical", "check", "count", "generate", "rate", "shuffle", "solve", "verify"]

_TRAILING = "box symbols message rules"


def _run(
    job: Job,
    fields: str,
    puzzles: Any,
    threads: int | None,
    settings: Settings,
    attempts: Grids | None = None,
    copies: int = 1,
) -> dict[str, Any]:
    grids = Grids(puzzles, "puzzles")
    if attempts is not None and len(attempts) != len(grids):
        raise ValueError(f"each puzzle needs one attempt, but there are {len(grids)} and {len(attempts)}")
    given = (grids.for_native(), None if attempts is None else attempts.for_native())
    sizes = (len(grids), thread_count(threads))
    columns = filled(fields, len(grids) * copies, grids, lambda out: _native.many(job, given, out, *sizes, settings))
    return {"puzzle": grids.rows, **columns}


def solve(
    puzzles: Any, *, first: bool = False, threads: int | None = None, **settings: Unpack[Settings]
) -> dict[str, Any]:
    """Solve each puzzle. The columns include `solution`, `status`, `calls` and `max_depth`."""
    return _run(Job.Solve(first), f"status solution calls max_depth {_TRAILING}", puzzles, threads, settings)


def check(puzzles: Any, *, threads: int | None = None, **settings: Unpack[Settings]) -> dict[str, Any]:
    """Say of each puzzle whether it has one solution, several or none. The columns include `status` and `clues`."""
    return _run(Job.Check(False), f"status clues {_TRAILING}", puzzles, threads, settings)


def count(
    puzzles: Any, *, limit: int | None = DEFAULT_LIMIT, threads: int | None = None, **settings: Unpack[Settings]
) -> dict[str, Any]:
    """Count each puzzle's solutions, up to `limit`. The columns include `count` and `limit_reached`."""
    return _run(
        Job.Count(limit_or_highest(limit)), f"status count limit_reached {_TRAILING}", puzzles, threads, settings
    )


def rate(puzzles: Any, *, threads: int | None = None, **settings: Unpack[Settings]) -> dict[str, Any]:
    """Say how hard each puzzle is. The columns include `rating`, `level` and `hardest`."""
    return _run(Job.Rate(), f"status rating ep ed level hardest {_TRAILING}", puzzles, threads, settings)


def verify(puzzles: Any, attempts: Any, *, threads: int | None = None, **settings: Unpack[Settings]) -> dict[str, Any]:
    """Judge one attempt at each puzzle. They may be an array, or whole replies. The columns include `status` and `score`."""
    fields = f"status attempt filled mistakes {_TRAILING} score"
    return _run(Job.Verify(), fields, puzzles, threads, settings, Grids(attempts, "attempts"))


def canonical(puzzles: Any, *, threads: int | None = None, **settings: Unpack[Settings]) -> dict[str, Any]:
    """Give each puzzle's minlex form as `puzzle`. Two puzzles share it just if they are equivalent."""
    return _run(Job.Canonical(), f"puzzle status {_TRAILING}", puzzles, threads, settings)


def shuffle(
    puzzles: Any, *, seed: int | None = None, copies: int = 1, threads: int | None = None, **settings: Unpack[Settings]
) -> dict[str, Any]:
    """Give `copies` random equivalents of each puzzle as `puzzle`, one after the other."""
    job = Job.Shuffle(seed_or_fresh(seed), within("copies", copies, 1))
    return _run(job, f"puzzle status {_TRAILING}", puzzles, threads, settings, copies=copies)


def generate(
    count: int,
    *,
    seed: int | None = None,
    skip: int = 0,
    text: bool = False,
    threads: int | None = None,
    **recipe: Unpack[Recipe],
) -> dict[str, Any]:
    """Make puzzles with exactly one solution. The columns include `puzzle`, `solution` and `clues`.

    Grids are arrays of shape (N, 81), or strings if `text` is set. A variant is always a string, which has its rules.
    """
    wanted = _native.Recipe(recipe)
    like = Grids([] if text or wanted.cells is None else np.zeros((0, wanted.cells), np.uint8), "puzzles")
    numbers, sizes = (seed_or_fresh(seed), within("skip", skip, 0)), (within("count", count, 0), thread_count(threads))
    fields = f"puzzle status solution clues seed index rating level {_TRAILING}"
    return filled(fields, count, like, lambda out: _native.generate_many(wanted, *numbers, out, *sizes))
