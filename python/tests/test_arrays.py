"""The forms that a batch comes in, and how it runs."""

import _thread
import multiprocessing
import threading

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from ninefold import batch

MADE = batch.generate(300, seed=1)
TEXTS = batch.generate(300, seed=1, text=True)


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", ">u4", "i8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_an_array_comes_back_in_its_shape(dtype, shape):
    puzzles = np.asfortranarray(MADE["puzzle"].reshape(shape).astype(dtype))[::2]
    solutions = batch.solve(puzzles)["solution"]
    assert solutions.shape == puzzles.shape and solutions.itemsize == puzzles.itemsize
    assert (solutions == MADE["solution"].reshape(shape)[::2]).all()
    assert (batch.verify(puzzles, solutions)["score"] == 1).all()


@pytest.mark.parametrize(
    "column", [list, tuple, iter, np.array, pd.Series, pl.Series, pa.array, lambda own: pa.chunked_array([own])]
)
def test_a_column_of_strings_gives_strings(column):
    assert list(pd.DataFrame(batch.solve(column(TEXTS["puzzle"])))["solution"]) == TEXTS["solution"]


def test_grids_and_nested_lists_keep_their_form():
    assert batch.solve(ninefold.generate(3, seed=1))["solution"] == [
        ninefold.Grid(own) for own in TEXTS["solution"][:3]
    ]
    assert (batch.solve(MADE["puzzle"].tolist())["solution"] == MADE["solution"]).all()
    assert batch.solve([])["solution"] == [] and batch.solve(np.zeros((0, 81), int))["solution"].shape == (0, 81)


def test_a_bad_row_spoils_no_other():
    puzzles = MADE["puzzle"][:4].astype(int)
    puzzles[:3, 0] = [-1, 10, 256]
    assert list(batch.solve(puzzles)["status"]) == ["unreadable"] * 3 + ["unique"]
    out = batch.solve([None, float("nan"), pd.NA, "", "\ud800", object(), TEXTS["puzzle"][0]])
    assert out["solution"] == [None] * 6 + TEXTS["solution"][:1] and all(out["message"][:6])


@pytest.mark.parametrize(
    ("puzzles", "error", "words"),
    [
        (np.zeros((2, 81)), TypeError, "dtype float64"),
        (np.zeros((2, 81), bool), TypeError, "dtype bool"),
        (np.zeros(81, int), ValueError, "shape"),
        (np.zeros((2, 9, 8), int), ValueError, "shape"),
        (np.zeros((2, 80), int), ValueError, "80 cells"),
        (np.zeros((2, 0), int), ValueError, "0 cells"),
        (TEXTS["puzzle"][0], TypeError, "not str"),
        (pl.DataFrame({"puzzle": TEXTS["puzzle"]}), TypeError, "dtype object"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_a_wrong_type_or_shape_is_named(puzzles, error, words):
    with pytest.raises(error, match=words):
        batch.solve(puzzles)


def test_copies_of_a_puzzle_differ():
    puzzles = batch.shuffle(MADE["puzzle"], seed=4, copies=3)["puzzle"]
    forms = batch.canonical(MADE["puzzle"])["puzzle"].repeat(3, axis=0)
    assert (batch.canonical(puzzles)["puzzle"] == forms).all() and len(np.unique(puzzles, axis=0)) == 900


def test_a_masked_cell_is_empty():
    masked = np.ma.masked_array(MADE["solution"], MADE["puzzle"] == 0)
    assert (batch.check(masked)["clues"] == MADE["clues"]).all()


def test_threads_change_nothing():
    puzzles = batch.shuffle(MADE["puzzle"], seed=2, copies=100)["puzzle"]
    one, two = (batch.solve(puzzles, threads=threads) for threads in (1, 2))
    assert all(np.array_equal(one[name], two[name]) for name in one)


def statuses(puzzles):
    return set(batch.check(puzzles, threads=2)["status"])


def test_a_forked_worker_can_run_a_batch():
    puzzles = np.tile(MADE["puzzle"], (50, 1))
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert [statuses(puzzles), *pool.map(statuses, [puzzles] * 2)] == [{"unique"}] * 3


ENDLESS = MADE["solution"][:8] * (np.arange(81) < 9)


@pytest.mark.parametrize(
    "work", [lambda: batch.count(ENDLESS, limit=None), lambda: ninefold.count(ENDLESS[0], limit=None)]
)
def test_ctrl_c_stops_work_that_would_never_end(work):
    # The timer can only fire if the GIL has been let go.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, _thread.interrupt_main).start()
        work()
    assert ninefold.check(TEXTS["puzzle"][0]).status == "unique"
