"""Times `sudoku` on pictures beside a peer, in turn in one run, and counts what each reads rightly.

python benches/pictures.py TABLE [PEER]

Each line of TABLE has the path of a picture, a tab, and the givens that it shows. PEER is a shell command that stays
running, so it is warm. It gets a path on a line, and answers with the cells on a line, which is empty if it finds none.
Our time is that of a whole process on one thread.
"""

import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

RUNS = 3


def ours(path):
    command = ["sudoku", "convert", "-q", "-j1", "-f", "line", path]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    return run.stdout if run.returncode == 0 else ""


def start_peer(command):
    peer = subprocess.Popen(command, shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def read(path):
        print(path, file=peer.stdin, flush=True)
        return peer.stdout.readline()

    return read


def verdict(answer, givens):
    cells = answer.strip().replace("0", ".")
    if not cells:
        return "refused"
    return "right" if cells == givens.replace("0", ".") else "wrong"


def compare(table, readers):
    times = {name: [] for name in readers}
    verdicts = {name: Counter() for name in readers}
    for path, givens in table:
        samples, answers = {name: [] for name in readers}, {}
        for _ in range(RUNS):
            for name, read in readers.items():
                start = time.perf_counter()
                answers[name] = read(path)
                samples[name].append((time.perf_counter() - start) * 1e3)
        for name in readers:
            times[name].append(statistics.median(samples[name]))
            verdicts[name][verdict(answers[name], givens)] += 1
    for name, own in times.items():
        print(f"{name:<8} median {statistics.median(own):7.1f} ms, slowest {max(own):7.1f} ms, {dict(verdicts[name])}")


if __name__ == "__main__":
    rows = [line.split("\t") for line in Path(sys.argv[1]).read_text().splitlines()]
    peer = {"peer": start_peer(sys.argv[2])} if len(sys.argv) > 2 else {}
    compare(rows, {"sudoku": ours} | peer)
