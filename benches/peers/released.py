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

# On a noisy machine, only many short runs include an undisturbed one.
RUNS = 40
# Each file, with the number of puzzles that takes about a tenth of a second.
SETS = {
    "easy.csv": 1_000_000,
    "17-clue.txt": 200_000,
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
    return "".join(
        symbols[puzzle[down * row + across * column]] for row in rows for column in columns
    )


def sample(path: Path, count: int) -> list[str]:
    found = (re.search(r"[.0-9]{81}", line) for line in path.read_text().splitlines())
    puzzles = [match[0] for match in found if match]
    some = [shuffled(rng.choice(puzzles)) for _ in range(min(count, MOST_SHUFFLES))]
    return some * (count // len(some))


def text_of(lines: list[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()


def run(binary: str, arguments: list[str], text: bytes) -> tuple[float, bytes]:
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as written:
        given.write(text)
        given.seek(0)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [binary, *arguments, "--threads", "1"]
        subprocess.run(command, stdin=given, stdout=written, stderr=subprocess.DEVNULL, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        written.seek(0)
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return seconds, written.read()


def race(
    name: str,
    arguments: list[str],
    lines: list[str],
    gist: Callable[[bytes], object] = lambda output: output,
    runs: int = RUNS,
    count: int | None = None,
) -> None:
    """`gist` is what must be the same in the two outputs. `count` is the number of puzzles."""
    best, gists, text = [float("inf")] * 2, set(), text_of(lines)
    for _ in range(runs):
        for index, binary in enumerate([sys.argv[1], QUADRILLE]):
            seconds, output = run(binary, arguments, text)
            assert output, name
            best[index] = min(best[index], seconds)
            gists.add(gist(output))
    assert len(gists) == 1, f"{name}: the answers differ"
    each = f" {best[1] / count * 1e6:10.2f} µs" if count else ""
    print(
        f"{name:32} {best[0]:8.3f} s {best[1]:8.3f} s {best[0] / best[1]:7.2f}x{each}", flush=True
    )


def verdicts(puzzles: bytes) -> bytes:
    return run(sys.argv[1], ["check"], puzzles)[1]


def in_any_order(output: bytes) -> tuple[bytes, ...]:
    return tuple(sorted(output.split()))


def main() -> None:
    data = Path(sys.argv[2])
    for name, count in SETS.items():
        race(f"check {name}", ["check"], sample(data / "sudoku" / name, count))
    with open(data / "variants/iss.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        if row["name"].startswith("HARD_PENCILMARKS") and not row["iss_ms"].startswith(">"):
            race(f"check {row['name']}", ["check"], [row["puzzle"]], runs=2)
    race("solve --all", ["solve", "--all"], [MANY_SOLUTIONS], in_any_order, runs=3)
    race("generate", ["generate", "-n", "10000", "--seed", "1"], [], verdicts, runs=10)
    puzzles = text_of(sample(data / "sudoku/diabolical.txt", 10_000))
    grids = run(QUADRILLE, ["solve"], puzzles)[1].decode().split()
    race("minimize", ["minimize"], grids, runs=10)
    race("canon of full grids", ["canon"], grids[:200], runs=3)
    for name in ["16x16.txt", "25x25.txt"]:
        race(f"check {name}", ["check"], (data / "sudoku" / name).read_text().splitlines(), runs=5)


if __name__ == "__main__":
    main()
