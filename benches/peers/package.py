"""Times the Python package against the command line, and against PyPI's xcover.

    pip install . xcover
    python3 benches/peers/package.py DATA

The command line is timed as a whole process. xcover compiles itself on a small problem first.
"""

import csv
import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import xcover
from quadrille import cover, sudoku

from families import Problem
from field import QUADRILLE

T = TypeVar("T")
RUNS = 5
PUZZLES = 1_000_000
CALLS = 20_000
# xcover takes minutes on some.
LONG_SECONDS = 2


def race(*jobs: Callable[[], T]) -> list[tuple[float, T]]:
    """The best time and the answer of each. They take turns."""
    best: dict[int, tuple[float, T]] = {}
    for run in range(RUNS):
        for index, job in enumerate(jobs):
            if run == 0 or best[index][0] < LONG_SECONDS:
                start = time.perf_counter()
                answer = job()
                seconds = time.perf_counter() - start
                best[index] = (min(seconds, best.get(index, (math.inf,))[0]), answer)
    return list(best.values())


def unique_by_command(path: str) -> int:
    with tempfile.TemporaryFile() as out:
        subprocess.run([QUADRILLE, "check", "--threads", "1", path], stdout=out, check=True)
        return out.tell() // len("unique\n")


def unique_in(batch: Any, threads: int) -> int:
    return int((sudoku.count_many(batch, limit=2, threads=threads) == 1).sum())


def batches(data: Path) -> None:
    known = [own.puzzle for own in sudoku.read(data / "sudoku/17-clue.txt") if own.puzzle]
    lines = [str(known[number % len(known)].shuffled(number)) for number in range(PUZZLES)]
    grids = np.frombuffer("".join(lines).replace(".", "0").encode(), np.uint8).reshape(-1, 81) - 48
    jobs = {
        "`uint8` array": partial(unique_in, grids, 1),
        "`int64` array": partial(unique_in, grids.astype(np.int64), 1),
        "List of strings": partial(unique_in, lines, 1),
        "`uint8` array, two threads": partial(unique_in, grids, 2),
    }
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines, sep="\n", file=file, flush=True)
        command, *ours = race(partial(unique_by_command, file.name), *jobs.values())
    print(f"| `count_many` on | Times as fast as `check`, {command[0]:.2f} s |\n|---|--:|")
    for name, (seconds, unique) in zip(jobs, ours, strict=True):
        if not unique == command[1] == PUZZLES:
            sys.exit(f"{name}: {unique} are unique, and by the command {command[1]}")
        print(f"| {name} | {command[0] / seconds:.2f} |")

    # A full grid takes no search, so nearly all of this is what a call adds.
    full = sudoku.solve(lines[0]) or ""
    ((seconds, answers),) = race(lambda: {sudoku.solve(full) for _ in range(CALLS)})
    if answers != {full}:
        sys.exit("a full grid is not its own solution")
    print(f"\n`solve` of a full grid: {1e6 * seconds / CALLS:.2f} µs\n")


def by_us(problem: Problem, symmetry: bool) -> int:
    def entry(word: str) -> Any:
        return cover.Colour(*word.split(":")) if ":" in word else word

    options = [[entry(word) for word in words] for words in problem.options]
    built = cover.Problem(options, primary=problem.primary, secondary=problem.secondary)
    return int(built.count(threads=1, symmetry=symmetry))


def by_xcover(problem: Problem) -> int:
    colored = any(":" in word for words in problem.options for word in words)
    found = xcover.covers(problem.options, problem.primary, problem.secondary, colored=colored)
    return sum(1 for _ in found)


def covers(data: Path) -> None:
    by_xcover(Problem(["a", "b"], ["x"], [["a", "x:1"], ["b", "x:1"], ["a", "b"]]))
    by_xcover(Problem(["a", "b"], [], [["a"], ["b"], ["a", "b"]]))
    print("| Instance | xcover, s | Times as fast | Without symmetry |\n|---|--:|--:|--:|")
    ratios = []
    with (data / "exact-cover/answers.tsv").open() as file:
        rows = [
            row
            for row in csv.DictReader(file, delimiter="\t")
            if row["kind"] in ("plain", "colours")
        ]
    for row in rows:
        problem = Problem.parse((data / f"exact-cover/{row['instance']}.dlx").read_text())
        peer, *ours = race(
            partial(by_xcover, problem), *(partial(by_us, problem, on) for on in (True, False))
        )
        if {str(own[1]) for own in (peer, *ours)} != {row["answer"]}:
            sys.exit(f"{row['instance']}: the counts are {peer, ours}, not {row['answer']}")
        ratios.append([peer[0] / own[0] for own in ours])
        print(
            f"| {row['instance']} | {peer[0]:.2f} | {ratios[-1][0]:.0f} | {ratios[-1][1]:.0f} |",
            flush=True,
        )
    means = [math.prod(own) ** (1 / len(own)) for own in zip(*ratios, strict=True)]
    print(f"| Geometric mean | | {means[0]:.0f} | {means[1]:.0f} |")


if __name__ == "__main__":
    batches(Path(sys.argv[1]))
    covers(Path(sys.argv[1]))
