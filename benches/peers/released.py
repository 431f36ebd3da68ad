"""Times the jobs on plain puzzles against an earlier build, and checks that the answers are the same.

    python3 benches/peers/released.py OLD_BINARY DATA

Times are CPU seconds of the whole process on one thread, on shuffled inputs, and the best of several
that the two builds take in turns.
"""

import csv
import random
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from field import QUADRILLE

RUNS = 5
# Each file, with the number of puzzles that takes about a third of a second.
SETS = {
    "easy.csv": 1_000_000,
    "17-clue.txt": 300_000,
    "diabolical.txt": 200_000,
    "multi-solution.txt": 200_000,
    "top1465.txt": 50_000,
    "hardest-11plus.txt": 10_000,
}
# More different shuffles than this would only take long to make.
MOST_SHUFFLES = 50_000
# It has 1,033,480.
MANY_SOLUTIONS = "32.5..6......37.....1..........78............1.72..........63......82.....8....1."

rng = random.Random(1)


def shuffled(puzzle: str) -> str:
    def lines() -> list[int]:
        bands = rng.sample(range(3), 3)
        return [3 * band + line for band in bands for line in rng.sample(range(3), 3)]

    rows, columns, (down, across) = lines(), lines(), rng.choice([(9, 1), (1, 9)])
    symbols = dict(zip("0.123456789", [".", ".", *rng.sample("123456789", 9)], strict=True))
    return "".join(symbols[puzzle[down * row + across * column]] for row in rows for column in columns)


def sample(path: Path, count: int) -> list[str]:
    found = (re.search(r"[.0-9]{81}", line) for line in path.read_text().splitlines())
    puzzles = [match[0] for match in found if match]
    some = [shuffled(rng.choice(puzzles)) for _ in range(min(count, MOST_SHUFFLES))]
    return some * (count // len(some))


def run(binary: str, arguments: list[str], lines: list[str]) -> tuple[float, list[str]]:
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as written:
        given.write("".join(line + "\n" for line in lines))
        given.seek(0)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [binary, *arguments, "--threads", "1"]
        subprocess.run(command, stdin=given, stdout=written, stderr=subprocess.DEVNULL, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        written.seek(0)
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return seconds, written.read().split()


def race(
    name: str,
    arguments: list[str],
    lines: list[str],
    gist: Callable[[list[str]], object] = lambda output: output,
    runs: int = RUNS,
) -> None:
    """`gist` is what must be the same in the two outputs."""
    best, gists = [float("inf")] * 2, []
    for _ in range(runs):
        for index, binary in enumerate([sys.argv[1], QUADRILLE]):
            seconds, output = run(binary, arguments, lines)
            assert output, name
            best[index] = min(best[index], seconds)
            gists.append(gist(output))
    assert all(own == gists[0] for own in gists), f"{name}: the answers differ"
    print(f"{name:32} {best[0]:8.3f} s {best[1]:8.3f} s {best[0] / best[1]:7.2f}x", flush=True)


def verdicts(puzzles: list[str]) -> list[str]:
    return run(sys.argv[1], ["check"], puzzles)[1]


def main() -> None:
    data = Path(sys.argv[2])
    for name, count in SETS.items():
        race(f"check {name}", ["check"], sample(data / "sudoku" / name, count))
    with open(data / "variants/iss.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        if row["name"].startswith("HARD_PENCILMARKS") and not row["iss_ms"].startswith(">"):
            race(f"check {row['name']}", ["check"], [row["puzzle"]], runs=2)
    race("solve --all", ["solve", "--all"], [MANY_SOLUTIONS], sorted, runs=2)
    race("generate", ["generate", "-n", "10000", "--seed", "1"], [], verdicts, runs=3)
    grids = run(QUADRILLE, ["solve"], sample(data / "sudoku/diabolical.txt", 10_000))[1]
    race("minimize", ["minimize"], grids, runs=3)
    race("canon of full grids", ["canon"], grids[:200], runs=2)
    large = (data / "sudoku/25x25.txt").read_text().splitlines()
    race("check 25x25.txt", ["check"], large, runs=2)


if __name__ == "__main__":
    main()
