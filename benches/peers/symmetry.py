"""Times `count` with symmetry and with `--no-symmetry`, and `count --distinct`.

    python3 benches/peers/symmetry.py FILE.dlx[.gz]...

Each problem is also timed in a lopsided form, without a few random options, which shows what the
search for symmetry costs where there is none. Times are of the whole process on one thread.
"""

import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from families import Problem
from field import QUADRILLE

LEAST_RUNS = 5
SECONDS_PER_RACE = 2.0
DROPPED_OPTIONS = 5


def race(path: str, *flag_sets: list[str]) -> list[tuple[float, dict[str, str]]]:
    """The best time and the answer under each set of flags. They take turns."""
    best = [(float("inf"), dict[str, str]()) for _ in flag_sets]
    started, runs = time.perf_counter(), 0
    while runs < LEAST_RUNS or time.perf_counter() - started < SECONDS_PER_RACE:
        for index, flags in enumerate(flag_sets):
            command = [QUADRILLE, "count", "--threads", "1", "--to", "jsonl", *flags, path]
            start = time.perf_counter()
            done = subprocess.run(command, capture_output=True, check=False)
            seconds = time.perf_counter() - start
            best[index] = (min(seconds, best[index][0]), json.loads(done.stdout))
        runs += 1
    if len({own.get("total", own["count"]) for _, own in best if own["count"]}) > 1:
        sys.exit(f"the counts differ: {best}")
    return best


def timed(problem: Problem, *flag_sets: list[str]) -> list[tuple[float, dict[str, str]]]:
    with tempfile.NamedTemporaryFile("w", suffix=".dlx") as file:
        print(problem, file=file, flush=True)
        return race(file.name, *flag_sets)


def main() -> None:
    print("| Instance | Order | Without, ms | Times as fast with | Lopsided | `--distinct`, ms |")
    print("|---|--:|--:|--:|--:|--:|")
    for path in map(Path, sys.argv[1:]):
        data = path.read_bytes()
        problem = Problem.parse((gzip.decompress(data) if path.suffix == ".gz" else data).decode())
        off, on, distinct = timed(problem, ["--no-symmetry"], [], ["--distinct"])
        rng = random.Random(1)
        for _ in range(DROPPED_OPTIONS):
            problem.options.pop(rng.randrange(len(problem.options)))
        lopsided_off, lopsided_on = timed(problem, ["--no-symmetry"], [])
        order = distinct[1].get("group_order")
        cells = [
            path.name.split(".")[0],
            f"{order:,}" if order else "refused",
            f"{1000 * off[0]:.1f}",
            f"{off[0] / on[0]:.2f}",
            f"{lopsided_off[0] / lopsided_on[0]:.2f}",
            f"{1000 * distinct[0]:.0f}" if order else "",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
