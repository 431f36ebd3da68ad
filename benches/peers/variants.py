"""Times `check` on published variant puzzles, beside the recorded times of Interactive Sudoku Solver.

    python3 benches/peers/variants.py DATA/variants/iss.tsv

Times are CPU seconds of the whole process on one thread, and the best of three. Each hard puzzle
is also timed in its mirror images, where its rules allow that, since a search can be lucky.
"""

import csv
import math
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

RUNS = 3
HARD_SECONDS = 0.03
LONGEST_SECONDS = 60
QUADRILLE = os.environ.get(
    "QUADRILLE_BIN", str(Path(__file__).parents[2] / "target/release/quadrille")
)
# These name a direction, or places that are not written as cells.
ORIENTED = re.compile(r"index|flatmates|jigsaw|main-diagonal|anti-diagonal|^\{")


def run(arguments: list[str], text: str) -> tuple[float, str]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [QUADRILLE, *arguments], input=text, capture_output=True, text=True, check=False
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def check(text: str, runs: int = RUNS) -> tuple[float, list[str]]:
    arguments = ["check", "--threads", "1", "--timeout", str(LONGEST_SECONDS)]
    seconds, output = min(run(arguments, text) for _ in range(runs))
    return seconds, [line.split("\t")[0] for line in output.splitlines()]


def mirror_images(puzzle: str) -> list[str]:
    """A 9x9 with its rows reversed, its columns reversed, and both."""
    line = run(["convert", "--to", "line"], puzzle)[1].strip()
    cells, _, note = line.partition("\t")
    if ORIENTED.search(line) or len(cells) not in (81, 729):
        return []

    def image(rows: range, columns: range) -> str:
        width = len(cells) // 81
        starts = [width * (9 * row + column) for row in rows for column in columns]
        moved = re.sub(
            r"r(\d)c(\d)",
            lambda cell: f"r{rows[int(cell[1]) - 1] + 1}c{columns[int(cell[2]) - 1] + 1}",
            note,
        )
        return "".join(cells[start : start + width] for start in starts) + "\t" + moved

    along, back = range(9), range(8, -1, -1)
    return [image(back, along), image(along, back), image(back, back)]


def summary(name: str, ratios: list[float]) -> str:
    mean = math.exp(sum(map(math.log, ratios)) / len(ratios))
    return f"{name}: {len(ratios)}, mean {mean:.1f}x, least {min(ratios):.1f}x"


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    given: list[float] = []
    mirrored: list[float] = []
    for row in rows:
        is_open = row["iss_ms"].startswith(">")
        peer = float(row["iss_ms"].lstrip(">")) / 1000
        seconds, verdicts = check(row["puzzle"], 1 if is_open else RUNS)
        assert verdicts == [row["verdict"]] or row["verdict"] == "?", row["name"]
        if peer < HARD_SECONDS:
            continue
        images = [] if is_open else [check(image) for image in mirror_images(row["puzzle"])]
        assert all(own == verdicts for _, own in images), row["name"]
        times = " ".join(f"{own:.3f}" for own in [seconds] + [image[0] for image in images])
        print(f"{row['name']:32} {verdicts[0]:8} ISS {row['iss_ms']:>7} ms  {times}", flush=True)
        if not is_open:
            given.append(peer / seconds)
            mirrored += [peer / image[0] for image in images]
    print(summary("Hard puzzles", given), summary("Mirror images", mirrored), sep="\n")
    killers = [row["puzzle"] for row in rows if row["name"].startswith("TAREK_ALL")]
    seconds, verdicts = check("\n".join(killers))
    assert verdicts == ["unique"] * len(killers)
    print(f"{len(killers)} killers in one file: {seconds:.3f} s")


if __name__ == "__main__":
    main()
