"""Times `auto` on the problems of research_families.py, beside HiGHS and CP-SAT.

    pip install highspy ortools
    python3 benches/peers/research.py [TEXT]    # only the problems whose names contain TEXT

Times are CPU seconds on one thread: the whole process for quadrille, and the search for a peer.
Each is the best of three runs, or of one if that is long. All answers must agree.
"""

import math
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from families import Problem
from field import QUADRILLE, RUNS, START_UP, Timed, children_seconds
from research_families import INSTANCES

LONGEST_SECONDS = 10
LONG_RUN_SECONDS = 1


@dataclass
class Row:
    least: int
    most: int
    weights: dict[int, int]


@dataclass
class Program:
    """A linear program in variables of 0 or 1: one for each option, and then for each colour."""

    costs: list[int]
    rows: list[Row]


def program_of(problem: Problem) -> Program:
    rows = {}
    for word in problem.primary + [f"0:1|{item}" for item in problem.secondary]:
        bounds, _, item = word.rpartition("|")
        limits = (bounds or "1").split(":")
        rows[item] = Row(int(limits[0]), int(limits[-1]), {})
    costs = [0] * len(problem.options)
    users: dict[str, list[int]] = defaultdict(list)
    for option, words in enumerate(problem.options):
        for word in words:
            weight, _, entry = word.rpartition("|")
            if word.startswith("|"):
                costs[option] = int(entry)
            elif ":" in entry:
                users[entry].append(option)
            else:
                rows[entry].weights[option] = int(weight or 1)
    links = []
    for entry, options in users.items():
        colour = len(costs)
        costs.append(0)
        rows[entry.partition(":")[0]].weights[colour] = 1
        links += [Row(0, 1, {colour: 1, option: -1}) for option in options]
    return Program(costs, [*rows.values(), *links])


def highs(task: str, problem: Problem) -> Timed | None:
    import highspy

    program = program_of(problem)
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.setOptionValue("time_limit", float(LONGEST_SECONDS))
    for column, cost in enumerate(program.costs):
        solver.addCol(cost, 0, 1, 0, [], [])
        solver.changeColIntegrality(column, highspy.HighsVarType.kInteger)
    for row in program.rows:
        columns = list(row.weights)
        solver.addRow(row.least, row.most, len(columns), columns, list(row.weights.values()))
    start = time.process_time()
    solver.run()
    seconds = time.process_time() - start
    if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return seconds, "none"
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    return seconds, str(round(solver.getObjectiveValue())) if task == "cheapest" else "solved"


def cp_sat(task: str, problem: Problem) -> Timed | None:
    from ortools.sat.python import cp_model

    program = program_of(problem)
    model = cp_model.CpModel()
    variables = [model.new_bool_var("") for _ in program.costs]
    for row in program.rows:
        total = sum(weight * variables[column] for column, weight in row.weights.items())
        model.add_linear_constraint(total, row.least, row.most)
    if task == "cheapest":
        model.minimize(cp_model.LinearExpr.weighted_sum(variables, program.costs))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = LONGEST_SECONDS
    start = time.process_time()
    status = solver.solve(model)
    seconds = time.process_time() - start
    if status == cp_model.INFEASIBLE:
        return seconds, "none"
    if status != cp_model.OPTIMAL:
        return None
    return seconds, str(round(solver.objective_value)) if task == "cheapest" else "solved"


def ours(task: str, problem: Problem) -> Timed | None:
    flags = ["--threads", "1", "--timeout", str(LONGEST_SECONDS)]
    flags += ["--cheapest"] if task == "cheapest" else []
    with tempfile.NamedTemporaryFile("w", suffix=".dlx") as file:
        print(problem, file=file, flush=True)
        start = children_seconds()
        command = [QUADRILLE, "solve", *flags, file.name]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = children_seconds() - start
    if done.returncode > 1:
        return None
    fields = done.stdout.strip().split("\t")
    if fields[0] == "none":
        return seconds, "none"
    return seconds, fields[-1] if task == "cheapest" else "solved"


def best(
    solve: Callable[[str, Problem], Timed | None], task: str, problem: Problem
) -> Timed | None:
    # The two peers bring different builds of one library, so each needs a process of its own.
    with multiprocessing.Pool(1) as pool:
        first = pool.apply(solve, (task, problem))
        if first is None or first[0] > LONG_RUN_SECONDS:
            return first
        return min(first, *(pool.apply(solve, (task, problem)) or first for _ in range(RUNS - 1)))


def report(title: str, task: str, problem: Problem) -> float:
    """Prints a row, and returns how many times as fast as the better peer `auto` is."""
    results = [best(solve, task, problem) for solve in (ours, highs, cp_sat)]
    answers = {timed[1] for timed in results if timed}
    if len(answers) > 1:
        sys.exit(f"{title}: the answers differ: {results}")
    seconds, *of_peers = (timed[0] if timed else LONGEST_SECONDS for timed in results)
    ratio = (min(of_peers) + START_UP) / (seconds + START_UP)
    times = [f"{timed[0]:.3f}" if timed else f"over {LONGEST_SECONDS}" for timed in results]
    cells = [title, answers.pop() if answers else "open", *times, f"{ratio:.3g}"]
    print("|", " | ".join(cells), "|", flush=True)
    return ratio


def main() -> None:
    print("| Problem | Answer | `auto`, s | HiGHS | CP-SAT | Times as fast |")
    print("|---|---|--:|--:|--:|--:|")
    wanted = " ".join(sys.argv[1:])
    ratios = []
    for title, (task, make) in INSTANCES.items():
        if wanted in title:
            ratios.append(report(title, task, make()))
    print(f"Geometric mean: {math.prod(ratios) ** (1 / len(ratios)):.1f} of {len(ratios)}")


if __name__ == "__main__":
    main()
