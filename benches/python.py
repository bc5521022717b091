"""Times the Python package beside other Sudoku packages, in turn in one run, with every answer checked.

python benches/python.py

A package that is not installed is left out. Ours proves each solution unique, which of the others only pencilmark does.
"""

import importlib.util
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ninefold
import numpy as np
from ninefold import batch

RUNS = 5
LARGE_BATCH = 1_000_000
SMALL_BATCH = 2_000


def digits(text):
    return [0 if cell == "." else int(cell) for cell in text]


def rows(text):
    return [digits(text[start : start + 9]) for start in range(0, 81, 9)]


def line(values):
    return "".join(str(value or 0) for value in np.ravel(values))


def peers():
    """For each package and job, a function from one puzzle's text, and how many puzzles it gets."""
    found = {}
    if importlib.util.find_spec("lib_sudoku"):
        import lib_sudoku

        found["lib_sudoku", "solve"] = (lambda text: list(lib_sudoku.solve(digits(text))), 2000)
        found["lib_sudoku", "generate"] = (lambda _: list(lib_sudoku.gen_unsolved(25)), 50)
    if importlib.util.find_spec("pencilmark"):
        import pencilmark

        found["pencilmark", "solve"] = (pencilmark.solve, 100)
        found["pencilmark", "rate"] = (pencilmark.rate, 10)
    if importlib.util.find_spec("sudoku"):
        from sudoku import Sudoku

        found["py-sudoku", "solve"] = (lambda text: Sudoku(3, 3, board=rows(text)).solve().board, 20)
    if importlib.util.find_spec("dokusan"):
        from dokusan import boards, generators, solvers, stats

        def board(text):
            return boards.Sudoku.from_list(rows(text), box_size=boards.BoxSize(3, 3))

        found["dokusan", "solve"] = (lambda text: digits(str(solvers.backtrack(board(text)))), 10)
        found["dokusan", "rate"] = (lambda text: stats.rank(board(text)), 10)
        found["dokusan", "generate"] = (lambda _: digits(str(generators.random_sudoku())), 2)
    return found


def report(contenders):
    """Each is a name, a count of puzzles, a function to time, and a check of what it gives."""
    samples = {name: [] for name, *_ in contenders}
    for _ in range(RUNS):
        for name, count, work, is_right in contenders:
            start = time.perf_counter()
            result = work()
            samples[name].append((time.perf_counter() - start) / count * 1e6)
            if not is_right(result):
                sys.exit(f"{name} is wrong")
            # Freeing it would otherwise count towards the next one's time.
            del result
    for name, times in samples.items():
        print(f"{name:<32} {statistics.median(times):>12.3f} µs a puzzle")


def compare_with_the_command(made):
    array, solutions = made["puzzle"], made["solution"]
    texts = ["".join(map(str, row)) for row in array.tolist()]

    def solves(result):
        return np.array_equal(result["solution"], solutions)

    with tempfile.TemporaryDirectory() as folder:
        puzzles, answers = Path(folder, "puzzles.txt"), Path(folder, "answers.txt")
        puzzles.write_text("\n".join(texts) + "\n")
        expected = (np.column_stack([solutions + 48, np.full(len(texts), 10)]).astype(np.uint8)).tobytes()

        def command():
            with answers.open("wb") as out:
                subprocess.run(["sudoku", "solve", "-q", "-j1", "-f", "line", puzzles], stdout=out, check=True)

        def solves_texts(result):
            return "\n".join([*result["solution"], ""]).encode() == expected

        count = len(texts)
        report(
            [
                ("the command", count, command, lambda _: answers.read_bytes() == expected),
                ("batch.solve, array", count, lambda: batch.solve(array, threads=1), solves),
                ("batch.solve, array, two threads", count, lambda: batch.solve(array, threads=2), solves),
                ("batch.solve, strings", count, lambda: batch.solve(texts, threads=1), solves_texts),
            ]
        )


def compare_with_peers(made):
    texts, solutions = made["puzzle"], made["solution"]

    def are_unique(puzzles):
        return set(batch.check([line(puzzle) for puzzle in puzzles])["status"]) == {"unique"}

    checks = {
        "solve": lambda results: [line(result) for result in results] == list(solutions[: len(results)]),
        # The packages rate on scales of their own.
        "rate": lambda results: all(result is not None for result in results),
        "generate": are_unique,
    }
    singly = {
        ("ninefold", "solve"): (lambda text: ninefold.solve(text).solution, len(texts)),
        ("ninefold", "rate"): (lambda text: ninefold.rate(text).rating, len(texts)),
        ("ninefold", "generate"): (lambda _: ninefold.generate(1)[0], 500),
    }
    in_batches = {
        "solve": lambda: batch.solve(texts, threads=1)["solution"],
        "rate": lambda: batch.rate(texts, threads=1)["rating"],
        "generate": lambda: batch.generate(len(texts), threads=1)["puzzle"],
    }
    for job, check in checks.items():
        contenders = [(f"{job}: ninefold.batch", len(texts), in_batches[job], check)]
        for (name, own_job), (work, count) in (singly | peers()).items():
            if own_job == job:
                contenders.append((f"{job}: {name}", count, lambda w=work, n=count: list(map(w, texts[:n])), check))
        report(contenders)


if __name__ == "__main__":
    seed = random.getrandbits(32)
    compare_with_the_command(batch.generate(LARGE_BATCH, seed=seed))
    compare_with_peers(batch.generate(SMALL_BATCH, seed=seed, text=True))
