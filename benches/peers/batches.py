"""Times files of other sizes, variants and forms against an earlier build, which makes the inputs.

    python3 benches/peers/batches.py OLD_BINARY DATA

Times are CPU seconds of the whole process on one thread, and the best of five that the two builds
take in turns. The last column is this build's time for one puzzle.
"""

import json
import sys
from pathlib import Path

from released import race, run, sample, text_of, verdicts

RUNS = 5
# Each kind of puzzle, with its flags, how many to check, and how many to make.
KINDS = {
    "6x6": (["--size", "6"], 20_000, 5000),
    "diagonal": (["--variant", "diagonal"], 3000, 1000),
    "windoku": (["--variant", "windoku"], 3000, 0),
    "anti-knight": (["--variant", "anti-knight"], 500, 0),
    "jigsaw": (["--variant", "jigsaw"], 500, 100),
    "killer": (["--variant", "killer"], 200, 0),
    "12x12": (["--size", "12"], 500, 0),
    "16x16": (["--size", "16"], 32, 16),
}


def only_verdicts(output: bytes) -> tuple[str, ...]:
    return tuple(json.loads(line)["verdict"] for line in output.splitlines())


def count_lines(output: bytes) -> int:
    return len(set(output.splitlines()))


def race_kinds() -> None:
    for name, (flags, to_check, to_make) in KINDS.items():
        generate = ["generate", *flags, "--seed", "1", "-n"]
        puzzles = run(sys.argv[1], [*generate, str(to_check)], b"")[1].decode().splitlines()
        race(f"check {name}", ["check"], puzzles, runs=RUNS, count=to_check)
        if to_make:
            race(f"generate {name}", [*generate, str(to_make)], [], verdicts, RUNS, to_make)


def race_forms(puzzles: list[str]) -> None:
    count = len(puzzles)
    solutions = run(sys.argv[1], ["solve"], text_of(puzzles))[1].decode().split()
    rows = list(zip(map(str, range(count)), puzzles, solutions, strict=True))
    names = ("id", "puzzle", "solution")
    forms = {
        "lines": puzzles,
        "CSV in quotes": [",".join(f'"{field}"' for field in row) for row in [names, *rows]],
        "JSON Lines": [json.dumps(dict(zip(names, row, strict=True))) for row in rows],
        "grids": [
            "".join("\n" + cells[at : at + 9] for at in range(0, 81, 9)) for cells in puzzles
        ],
    }
    for name, lines in forms.items():
        race(f"check {name}", ["check"], lines, runs=RUNS, count=count)
    table = [",".join(row) for row in [names, *rows]]
    race("check --only clean", ["check", "--only", "clean"], table, runs=RUNS, count=count)
    race("check --to jsonl", ["check", "--to", "jsonl"], puzzles, only_verdicts, RUNS, count)


def main() -> None:
    sets = Path(sys.argv[2]) / "sudoku"
    race_kinds()
    race_forms(sample(sets / "easy.csv", 200_000))
    race("canon", ["canon"], sample(sets / "diabolical.txt", 20_000), runs=RUNS, count=20_000)
    race("sample", ["sample", "-n", "1000", "--seed", "1"], ["." * 81], count_lines, 1, 1000)


if __name__ == "__main__":
    main()
