"""The tests run on the installed package, with the command that came with it as their oracle."""

import json
import random
import subprocess
import sysconfig
from pathlib import Path

import pytest

COMMAND = Path(sysconfig.get_path("scripts")) / "sudoku"


def _run(arguments, lines=()):
    text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(
        [COMMAND, *arguments.split(), "-q", "-f", "json"], input=text, capture_output=True, text=True, check=False
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture(scope="session")
def command():
    return _run


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(
    scope="session", params=["", "--size 4", "--size 6", "--size 12", "--rules diagonal", "--rules killer --size 6"]
)
def mix(request):
    """Lines of one kind of puzzle, with an attempt at each. Some have lost a given, have a wrong one, or are no puzzles."""
    dice, lines, attempts = random.Random(request.param), [], []
    for index, made in enumerate(_run(f"generate -n 24 --seed 3 {request.param}")):
        cells, attempt = list(made["puzzle"]), list(made["solution"])
        givens = [cell for cell, symbol in enumerate(cells) if symbol != "."]
        if index % 6 == 3 and givens:
            cells[dice.choice(givens)] = "."
        elif index % 6 == 4:
            cells[dice.choice([cell for cell in range(len(cells)) if cell not in givens])] = dice.choice("1234")
        for cell in dice.sample(range(len(cells)), index % 4):
            attempt[cell] = dice.choice("12..")
        rules = f" rules: {'; '.join(made['rules'])}" if "rules" in made else ""
        lines.append("no puzzle here" if index % 12 == 5 else "".join(cells) + rules)
        attempts.append("".join(attempt))
    return lines, attempts
