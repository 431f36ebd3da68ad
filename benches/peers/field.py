"""Times `auto` on problems from the field, beside each engine alone and a peer.

    pip install highspy
    python3 benches/peers/field.py DATA/exact-cover/field    # the peers' times are the recorded ones
    python3 benches/peers/field.py                           # families.py, against HiGHS where it applies

Times are CPU seconds on one thread: the whole process for quadrille, and the search for HiGHS.
Symmetry is off; symmetry.py shows what it gains.
"""

import csv
import gzip
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from families import INSTANCES, Problem

RUNS = 3
SHUFFLES = 3
LONGEST_SECONDS = 60
START_UP = 0.01  # Added to both sides of a ratio, so that starting a process does not decide it.
ENGINES = ("dlx", "bitset", "memo", "sat", "restart", "simplex")
QUADRILLE = os.environ.get(
    "QUADRILLE_BIN", str(Path(__file__).parents[2] / "target/release/quadrille")
)

Timed = tuple[float, str]


@dataclass
class Case:
    name: str
    task: str
    problem: Problem
    peer: str = ""
    known: Timed | None = None


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def once(task: str, path: str, engine: str, limit: float) -> Timed | None:
    """`None` if the engine refuses, or does not finish."""
    verb = ["solve", "--cheapest"] if task == "cheapest" else [task]
    command = [
        QUADRILLE,
        *verb,
        "--threads",
        "1",
        "--no-symmetry",
        "--engine",
        engine,
        "--timeout",
        str(limit),
        path,
    ]
    start = children_seconds()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        return None
    fields = done.stdout.strip().split("\t")
    is_cover = task == "solve" and fields[0] != "none"
    return children_seconds() - start, "solved" if is_cover else fields[
        -1 if task == "cheapest" else 0
    ]


def ours(
    task: str, problem: Problem, engine: str = "auto", limit: float = LONGEST_SECONDS
) -> Timed | None:
    """The best of several runs, or of one if that is long."""
    with tempfile.NamedTemporaryFile("w", suffix=".dlx") as file:
        print(problem, file=file, flush=True)
        first = once(task, file.name, engine, limit)
        if first is None or first[0] > 2:
            return first
        return min(once(task, file.name, engine, limit) or first for _ in range(RUNS))


def highs(problem: Problem, task: str) -> Timed:
    import highspy

    solver, rows = highspy.Highs(), {}
    for option, value in (
        ("output_flag", False),
        ("threads", 1),
        ("mip_rel_gap", 0.0),
        ("time_limit", LONGEST_SECONDS),
    ):
        solver.setOptionValue(option, value)
    for row, word in enumerate(problem.primary + [f"0:1|{item}" for item in problem.secondary]):
        bounds, _, item = word.rpartition("|")
        limits = (bounds or "1").split(":")
        solver.addRow(int(limits[0]), int(limits[-1]), 0, [], [])
        rows[item] = row
    for column, words in enumerate(problem.options):
        own = [rows[word] for word in words if word[0] != "|"]
        solver.addCol(
            sum(int(word[1:]) for word in words if word[0] == "|"),
            0,
            1,
            len(own),
            own,
            [1] * len(own),
        )
        solver.changeColIntegrality(column, highspy.HighsVarType.kInteger)
    start = time.process_time()
    solver.run()
    seconds = time.process_time() - start
    if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return seconds, "none"
    return seconds, str(round(solver.getObjectiveValue())) if task == "cheapest" else "solved"


def recorded(folder: Path) -> Iterator[Case]:
    with (folder / "answers.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            problem = Problem.parse(
                gzip.decompress((folder / f"{row['instance']}.dlx.gz").read_bytes()).decode()
            )
            yield Case(
                row["instance"],
                row["task"],
                problem,
                row["best_peer"],
                (float(row["peer_seconds"]), row["answer"]),
            )


def generated() -> Iterator[Case]:
    for name, (task, make) in INSTANCES.items():
        case = Case(name, task, make())
        if task == "cheapest" or name.startswith(("mutilated", "roster")):
            case.peer, case.known = "HiGHS", min(highs(case.problem, task) for _ in range(RUNS))
        yield case


def report(case: Case) -> float | None:
    """Prints a row, and returns how many times as fast as the peer `auto` is."""
    auto = ours(case.task, case.problem)
    if auto is None:
        print(f"| {case.name} | {case.task} | over {LONGEST_SECONDS} |", flush=True)
        return None
    shuffled = [ours(case.task, case.problem.shuffled(seed)) for seed in range(SHUFFLES)]
    alone = {
        engine: ours(case.task, case.problem, engine, 1.5 * auto[0] + 0.05) for engine in ENGINES
    }
    answers = {timed[1] for timed in [auto, case.known, *shuffled, *alone.values()] if timed}
    if len(answers) > 1:
        sys.exit(f"{case.name}: the answers differ: {answers}")
    slowest = max(timed[0] if timed else math.inf for timed in shuffled)
    finished = sorted((timed[0], engine) for engine, timed in alone.items() if timed)
    best = f"{finished[0][0]:.3f} `{finished[0][1]}`" if finished else "slower"
    ratio = case.known and (case.known[0] + START_UP) / (auto[0] + START_UP)
    peer = f"{case.known[0]:.2f} {case.peer} | {ratio:.1f}" if case.known else " | "
    print(
        f"| {case.name} | {case.task} | {auto[0]:.3f} | {slowest:.3f} | {best} | {peer} |",
        flush=True,
    )
    return ratio


def main() -> None:
    print(
        "| Instance | Task | `auto`, s | Slowest shuffle | Best alone | Best peer | Times as fast |"
    )
    print("|---|---|--:|--:|--:|--:|--:|")
    ratios: dict[bool, list[float]] = {False: [], True: []}
    for case in recorded(Path(sys.argv[1])) if sys.argv[1:] else generated():
        if ratio := report(case):
            ratios[case.task == "cheapest"].append(ratio)
    for has_costs, own in ratios.items():
        mean = math.prod(own) ** (1 / max(len(own), 1))
        print(
            f"Geometric mean {'with' if has_costs else 'without'} costs: {mean:.1f} of {len(own)}"
        )


if __name__ == "__main__":
    main()
