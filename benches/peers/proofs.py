"""Times `prove` and VeriPB's check of each proof, as whole processes, and prints a Markdown table.

Usage: proofs.py DATA [NAME...]

`veripb` must be on the PATH. With names, only the rows whose names start with one are measured.
"""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BINARY = os.environ.get(
    "QUADRILLE_BIN", str(Path(__file__).parents[2] / "target/release/quadrille")
)
RUNS = 3
# A run that takes longer is not repeated.
LONG_SECONDS = 1.0

NONE = [
    "field/roster-short",
    "field/roster-short10",
    "field/mutilated14",
    "field/mutilated30",
    "field/fillomino",
    "research/skolem-14",
    "field/graceful14",
]
OPTIMA = {"field/roster": "2352", "field/costdomino30": "129786", "field/air03": "340160"}


@dataclass
class Measure:
    writing: float
    checking: float
    size: int


def best_run(command: list[str]) -> tuple[float, str]:
    """The least wall time of a command, and what it prints. It must succeed."""
    best = float("inf")
    for _ in range(RUNS):
        start = time.perf_counter()
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        best = min(best, time.perf_counter() - start)
        if best > LONG_SECONDS:
            break
    return best, output


def measure(arguments: list[str], claim: str, folder: Path) -> Measure:
    files = [folder / "p.opb", folder / "p.pbp"]
    writing, answer = best_run(
        [BINARY, "prove", "--threads=1", "-o", str(folder / "p"), *arguments]
    )
    if answer.split()[0] != claim:
        sys.exit(f"{arguments}: expected {claim}, not {answer}")
    checking, verdict = best_run(["veripb", *map(str, files)])
    conclusion = (
        f"BOUNDS {claim} <= obj <= {claim}" if "--cheapest" in arguments else "UNSATISFIABLE"
    )
    if f"s VERIFIED {conclusion}" not in verdict:
        sys.exit(f"{arguments}: {verdict}")
    size = files[1].stat().st_size
    for file in files:
        file.unlink()
    return Measure(writing, checking, size)


def summary(values: list[float]) -> str:
    """One value, or else the median and the largest."""
    shown = values if len(values) == 1 else [statistics.median(values), max(values)]
    return " / ".join(f"{value:,.0f}" if value >= 10 else f"{value:.1f}" for value in shown)


def main() -> None:
    data = Path(sys.argv[1])
    lines = (data / "sudoku/hardest-1106.txt").read_text().splitlines()
    hardest = [line[:81] for line in lines if line and not line.startswith("#")]
    make_killers = [BINARY, "generate", "--variant=killer", "-n=100", "--seed=1"]
    killers = subprocess.check_output(make_killers, text=True).splitlines()
    rows = [
        ("hardest-1106", "unique", [[puzzle] for puzzle in hardest]),
        ("killers", "unique", [[puzzle] for puzzle in killers]),
    ]
    for name in NONE:
        rows.append((Path(name).name, "none", [[f"{data}/exact-cover/{name}.dlx.gz"]]))
    for name, cost in OPTIMA.items():
        rows.append((Path(name).name, cost, [["--cheapest", f"{data}/exact-cover/{name}.dlx.gz"]]))
    rows.append(("queens13", "73712", [["--count", f"{data}/exact-cover/queens13.dlx"]]))

    print("| Problem | Claim | Proof, kB | Writing, ms | Checking, ms |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, claim, cases in rows:
            if not name.startswith(tuple(sys.argv[2:] or [""])):
                continue
            measures = [measure(arguments, claim, Path(folder)) for arguments in cases]
            sizes = summary([each.size / 1000 for each in measures])
            writing = summary([each.writing * 1000 for each in measures])
            checking = summary([each.checking * 1000 for each in measures])
            print(f"| {name} | `{claim}` | {sizes} | {writing} | {checking} |", flush=True)


if __name__ == "__main__":
    main()
