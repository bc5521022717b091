"""A very fast Sudoku solver, rater and generator.

>>> import ninefold
>>> str(ninefold.solve("4..2.1....41.4..").solution)
'4312213432411423'

The functions here take one puzzle, and those in `ninefold.batch` take many. Names, statuses and fields are those of the
`sudoku` command, which comes with this package.
"""

from . import batch
from ._native import VERSION as __version__
from ._native import GaveUpError, Grid, ReadError, Record
from ._results import Checked, Converted, Counted, Explained, Hint, Rated, Solved, Verdict
from ._single import canonical, check, count, explain, generate, hint, minimize, rate, read, shuffle, solve, verify

__all__ = [
    "Checked",
    "Converted",
    "Counted",
    "Explained",
    "GaveUpError",
    "Grid",
    "Hint",
    "Rated",
    "ReadError",
    "Record",
    "Solved",
    "Verdict",
    "__version__",
    "batch",
    "canonical",
    "check",
    "count",
    "explain",
    "generate",
    "hint",
    "minimize",
    "rate",
    "read",
    "shuffle",
    "solve",
    "verify",
]
