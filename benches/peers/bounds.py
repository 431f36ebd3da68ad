"""Counts exact covers with bounds, with quadrille and with PyPI's miniexact.

    pip install miniexact
    python3 benches/peers/bounds.py FILE.dlx...

quadrille is timed as a whole process on one thread, without symmetry; miniexact only while it searches.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from miniexact import miniexacts_m

RUNS = 3
SOLUTION_FOUND = 10
QUADRILLE = os.environ.get("QUADRILLE_BIN", Path(__file__).parents[2] / "target/release/quadrille")

Timed = tuple[float, int]


def peer(path: Path) -> Timed:
    lines = [line.split() for line in path.read_text().splitlines()]
    header, *options = [words for words in lines if words and not words[0].startswith("|")]
    solver = miniexacts_m()
    numbers: dict[str, int] = {}
    for word in header:
        bounds, _, name = word.rpartition("|")
        limits = (bounds or "1").split(":")
        numbers[name] = solver.primary(name, int(limits[0] or 0), int(limits[-1]))
    for option in options:
        solver.add([numbers[name] for name in option])
    start, count = time.perf_counter(), 0
    while solver.solve() == SOLUTION_FOUND:
        count += 1
    return time.perf_counter() - start, count


def ours(path: Path) -> Timed:
    start = time.perf_counter()
    flags = ["--threads", "1", "--no-symmetry"]
    output = subprocess.check_output([QUADRILLE, "count", *flags, path], text=True)
    return time.perf_counter() - start, int(output.split()[0])


def best(solver: Callable[[Path], Timed], path: Path) -> Timed:
    return min(solver(path) for _ in range(RUNS))


def main() -> None:
    print("| Instance | miniexact, s | quadrille, s | Times as fast |\n|---|--:|--:|--:|")
    for path in map(Path, sys.argv[1:]):
        (theirs, their_count), (own, own_count) = best(peer, path), best(ours, path)
        if their_count != own_count:
            sys.exit(f"{path}: quadrille counts {own_count}, miniexact {their_count}")
        print(f"| {path.stem} | {theirs:.2f} | {own:.3f} | {theirs / own:.1f} |", flush=True)


if __name__ == "__main__":
    main()
