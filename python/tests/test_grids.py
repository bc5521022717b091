"""`Grid`, `read`, and arguments that make no sense."""

import gzip
import io
import pickle

import ninefold
import numpy as np
import pytest
from ninefold import Grid

SMALL = "4..2.1....41.4.."
ROWS = [[4, 0, 0, 2], [0, 1, 0, 0], [0, 0, 4, 1], [0, 4, 0, 0]]


def test_every_form_gives_the_same_grid():
    grid = Grid(SMALL)
    forms = [ROWS, np.array(ROWS), np.ravel(ROWS), [[own or None for own in row] for row in ROWS], grid, grid.draw()]
    assert {Grid(form) for form in forms} == {grid}
    assert np.asarray(grid).tolist() == grid.tolist() == ROWS
    assert (grid[0, -1], grid.size, grid.box, grid.clues, str(grid)) == (2, 4, (2, 2), 6, SMALL)
    assert grid.with_cell(0, 1, 3)[0, 1] == 3 and grid._repr_html_().count("<td") == 16


@pytest.mark.parametrize(
    "recipe", [{}, {"box": "3x2"}, {"symbols": "WORD"}, {"rules": "killer"}, {"rules": "jigsaw", "size": 7}]
)
def test_a_grid_survives_pickling_and_printing(recipe):
    [grid] = ninefold.generate(seed=1, **recipe)
    solution = ninefold.solve(grid).solution
    assert pickle.loads(pickle.dumps([grid, solution])) == [grid, solution]
    assert Grid(str(grid)) == grid == eval(repr(grid))


@pytest.mark.parametrize(
    "puzzle", ["", "hello", SMALL[1:], f"{SMALL}\n{SMALL}", [], [[1, 2], [3]], [99] * 16, f"Killer 1\n{'.' * 81}"]
)
def test_what_is_no_puzzle_raises(puzzle):
    with pytest.raises(ninefold.ReadError) as raised:
        ninefold.solve(puzzle)
    assert isinstance(raised.value, ValueError) and "--" not in str(raised.value)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Grid(5), TypeError, "not int"),
        (lambda: Grid(np.zeros(16)), TypeError, "not float"),
        (lambda: Grid(SMALL)[4, 0], IndexError, "no cell"),
        (lambda: Grid(SMALL).with_cell(0, 0, 5), ValueError, "does not fit"),
        (lambda: ninefold.solve(SMALL, rule="x"), TypeError, "unexpected keyword argument 'rule'"),
        (lambda: ninefold.solve(SMALL, rules="x-ray"), ValueError, "no whole-grid rule"),
        (lambda: ninefold.solve(SMALL, timeout=float("nan")), ValueError, "timeout"),
        (lambda: ninefold.count(SMALL, limit=0), ValueError, "limit"),
        (lambda: ninefold.hint(SMALL, reveal="all"), ValueError, "'nudge', 'pattern' or 'answer'"),
        (lambda: ninefold.generate(size=26), ValueError, "size"),
        (lambda: ninefold.generate(clues=3), ValueError, "from 17 to 81 clues"),
        (lambda: ninefold.generate(seed=1, clues=17, attempts=5), ninefold.GaveUpError, "after 5 attempts"),
        (lambda: ninefold.batch.verify([SMALL], []), ValueError, "one attempt"),
        (lambda: ninefold.read("no such file"), FileNotFoundError, "no such file"),
        (lambda: list(ninefold.read(b"PAR1\x15\x04")), ninefold.ReadError, "Parquet"),
    ],
)
def test_a_bad_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_file_gives_its_records_and_their_fields(tmp_path):
    text = f'{{"id": 7, "puzzle": "{SMALL}"}}\n{{"id": 8, "puzzle": "{SMALL[1:]}"}}\n'
    (tmp_path / "data.jsonl.gz").write_bytes(gzip.compress(text.encode()))
    for source in (tmp_path / "data.jsonl.gz", text.encode(), io.StringIO(text)):
        good, damaged = ninefold.read(source)
        assert (good.puzzle, good.fields["id"], damaged.puzzle, damaged.line) == (Grid(SMALL), 7, None, 2)


def test_a_picture_leads_to_a_hint(root):
    [record] = ninefold.read(root / "puzzles/screenshot.png")
    assert (ninefold.hint(record).technique, ninefold.verify(record.puzzle, record.entries).status) == (
        "pointing",
        "incomplete",
    )


def test_the_command_is_packed_under_this_version(root):
    assert f"ninefold-{ninefold.__version__}.data" in (root / "pyproject.toml").read_text()
    assert f'version = "{ninefold.__version__}"' in (root / "Cargo.toml").read_text()
