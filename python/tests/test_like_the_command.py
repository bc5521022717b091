"""Python's results are the command's, field by field."""

import json
import math

import ninefold
import numpy as np
import pytest
from ninefold import batch

JOBS = [
    ("solve", "solve", {}),
    ("check", "check", {}),
    ("count", "count --limit 50", {"limit": 50}),
    ("rate", "rate", {}),
    ("canonical", "convert --canonical", {}),
    ("shuffle", "convert --shuffle --seed 5 --copies 2", {"seed": 5, "copies": 2}),
]
SINGLE_JOBS = [
    *JOBS[:5],
    ("check", "check --why", {"why": True}),
    ("explain", "explain --path player", {"path": "player"}),
    ("hint", "hint --reveal answer --marks", {"reveal": "answer", "marks": True}),
]


def plain(name, value):
    """A value as JSON has it, or None. Only the command puts flags and files in its messages."""
    if (
        value is None
        or (isinstance(value, float) and math.isnan(value))
        or (isinstance(value, np.integer) and value == -1)
    ):
        return None
    if name in ("puzzle", "solution", "attempt"):
        return str(value).split()[0]
    if name == "rules" and isinstance(value, str):
        return value.split("; ")
    return bool(value) if name in ("message", "text") else value


def assert_same(columns, records):
    assert len(columns["status"]) == len(records) > 0
    for index, record in enumerate(records):
        names = ["status"] if record["status"] == "unreadable" else columns
        expected = {name: plain(name, record.get(name)) for name in names}
        assert {name: plain(name, columns[name][index]) for name in names} == expected


@pytest.mark.parametrize(("job", "arguments", "keywords"), JOBS)
def test_a_batch(command, mix, job, arguments, keywords):
    lines, _ = mix
    records = command(f"{arguments} --lines", lines)
    copies = [keywords.get("copies", 1) if record["status"] == "unreadable" else 1 for record in records]
    records = [record for record, count in zip(records, copies, strict=True) for _ in range(count)]
    assert_same(getattr(batch, job)(lines, **keywords), records)


@pytest.mark.parametrize(("job", "arguments", "keywords"), SINGLE_JOBS)
def test_one_puzzle(command, mix, job, arguments, keywords):
    for line in mix[0][:5]:
        [record], result = command(arguments, [line]), vars(getattr(ninefold, job)(line, **keywords))
        del record["source"], record["line"]
        names = {*record, *(name for name, value in result.items() if value is not None)} - {"text"}
        assert {name: plain(name, result[name]) for name in names} == {
            name: plain(name, record.get(name)) for name in names
        }


def test_attempts(command, mix):
    lines, attempts = zip(*(pair for pair in zip(*mix, strict=True) if pair[0] != "no puzzle here"), strict=True)
    replies = [f"I get <answer>{attempt}</answer>" for attempt in attempts[:-1]] + ["I give up."]
    records = command(
        "verify", (json.dumps({"puzzle": line, "reply": reply}) for line, reply in zip(lines, replies, strict=True))
    )
    assert_same(batch.verify(lines, replies), records)
    assert [ninefold.verify(*pair).score for pair in zip(lines, replies, strict=True)] == [
        own["score"] for own in records
    ]


@pytest.mark.parametrize(
    ("arguments", "keywords"),
    [
        ("--difficulty hard --symmetry mirror", {"difficulty": "hard", "symmetry": "mirror"}),
        ("--box 3x2 --clues 12-14 --skip 7", {"box": (3, 2), "clues": (12, 14), "skip": 7}),
        ("--rules killer,diagonal --size 6", {"rules": ["killer", "diagonal"], "size": 6}),
    ],
)
def test_a_seed(command, arguments, keywords):
    records = [{**record, "seed": 7} for record in command(f"generate -n 20 --seed 7 {arguments}")]
    columns = batch.generate(20, seed=7, text=True, **keywords)
    assert_same(columns, records)
    assert [str(puzzle) for puzzle in ninefold.generate(20, seed=7, **keywords)] == columns["puzzle"]


def test_a_seed_for_one_puzzle(command):
    full = str(ninefold.generate(seed=1, solved=True)[0])
    for job, flag in [(ninefold.shuffle, "--shuffle"), (ninefold.minimize, "--minimize")]:
        assert str(job(full, seed=9)) == command(f"convert {flag} --seed 9", [full])[0]["puzzle"]
