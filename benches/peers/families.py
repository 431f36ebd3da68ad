"""Seeded exact-cover problems of the kinds that researchers and planners bring."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

Cell = tuple[int, ...]
Y = ((0, 0), (0, 1), (0, 2), (0, 3), (1, 1))
T = ((0, 0), (0, 1), (0, 2), (1, 1))
N = ((0, 0), (0, 1), (0, 2), (1, 2), (1, 3))
L = ((0, 0), (0, 1), (0, 2), (1, 0))
DOMINO = ((0, 0), (0, 1))


@dataclass
class Problem:
    """Words of Knuth's format. An option's cost is a word such as `|7`."""

    primary: list[str] = field(default_factory=list)
    secondary: list[str] = field(default_factory=list)
    options: list[list[str]] = field(default_factory=list)

    @classmethod
    def parse(cls, text: str) -> "Problem":
        lines = [line.split() for line in text.splitlines()]
        header, *options = [words for words in lines if words and not words[0].startswith("|")]
        bar = header.index("|") if "|" in header else len(header)
        return cls(header[:bar], header[bar + 1 :], options)

    def shuffled(self, seed: int) -> "Problem":
        rng = random.Random(seed)
        primary, secondary = (rng.sample(own, len(own)) for own in (self.primary, self.secondary))
        return Problem(primary, secondary, rng.sample(self.options, len(self.options)))

    def __str__(self) -> str:
        header = self.primary + (["|"] if self.secondary else []) + self.secondary
        return "".join(" ".join(words) + "\n" for words in [header, *self.options])


def name(cell: Iterable[int], prefix: str = "") -> str:
    return prefix + ",".join(map(str, cell))


def box(*sides: int) -> list[Cell]:
    return list(itertools.product(*map(range, sides)))


def beside(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]


def tiling(board: list[Cell], piece: tuple[Cell, ...], counted: bool = False) -> Problem:
    """Copies of a flat piece on a flat or solid board, with an item that counts them if asked."""
    axes, cells, placements = len(board[0]), set(board), set()
    padded = [(*cell, 0)[:axes] for cell in piece]
    for order in itertools.permutations(range(axes)):
        for signs, origin in itertools.product(itertools.product((1, -1), repeat=axes), board):
            placed = [
                tuple(origin[i] + signs[i] * own[order[i]] for i in range(axes)) for own in padded
            ]
            if cells.issuperset(placed):
                placements.add(tuple(sorted(placed)))
    options = [[*map(name, placed), *["n"] * counted] for placed in sorted(placements)]
    return Problem([*map(name, board), *[f"{len(board) // len(piece)}|n"] * counted], [], options)


def queens(side: int) -> Problem:
    lines = [f"{kind}{i}" for i in range(side) for kind in "rc"]
    diagonals = [f"{kind}{i}" for i in range(2 * side) for kind in "ab"]
    return Problem(
        lines,
        diagonals,
        [[f"r{r}", f"c{c}", f"a{r + c}", f"b{side + r - c}"] for r, c in box(side, side)],
    )


def loops(side: int, rng: random.Random, pearls: bool) -> tuple[Problem, set[Cell]]:
    """Each point has two edges or none. Also gives the outline of a random region, as edges.

    Points have even coordinates, and an edge lies between two of them.
    """
    inside = {(2 * r + 1, 2 * c + 1) for r, c in box(side, side) if rng.random() < 0.5}
    for row, column in box(side, side) * (1 if pearls else 0):
        if rng.random() < 0.6 and (2 * row + 1, 2 * column - 1) in inside:
            inside.add((2 * row + 1, 2 * column + 1))
    points = [(2 * r, 2 * c) for r, c in box(side + 1, side + 1)]
    # Where four edges would meet, one more cell goes in.
    for _, (row, column) in itertools.product(range(side), points):
        around = [(row + dr, column + dc) for dr in (-1, 1) for dc in (-1, 1)]
        if [cell in inside for cell in around] in (
            [True, False, False, True],
            [False, True, True, False],
        ):
            inside.update(around)
    edges = [edge for edge in box(2 * side + 1, 2 * side + 1) if sum(edge) % 2]
    outline = {edge for edge in edges if sum(cell in inside for cell in beside(edge)) == 1}
    problem = Problem([name(point) for point in points], [name(edge) for edge in edges])
    for point in points:
        own = [edge for edge in beside(point) if edge in edges]
        problem.options += [
            [name(point), *paint] for size in (0, 2) for paint in paintings(own, size)
        ]
    return problem, outline


def paintings(edges: list[Cell], size: int) -> Iterator[list[str]]:
    for drawn in itertools.combinations(edges, size):
        yield [f"{name(edge)}:{int(edge in drawn)}" for edge in edges]


def slitherlink(side: int, seed: int) -> Problem:
    rng = random.Random(seed)
    problem, outline = loops(side, rng, pearls=False)
    for cell in rng.sample([(2 * r + 1, 2 * c + 1) for r, c in box(side, side)], side * side // 4):
        problem.primary.append(name(cell))
        clue = len(outline.intersection(beside(cell)))
        problem.options += [[name(cell), *paint] for paint in paintings(beside(cell), clue)]
    return problem


def masyu(side: int, seed: int) -> Problem:
    """A white pearl is on a straight with a turn beside it; a black one on a turn between straights."""
    rng = random.Random(seed)
    problem, outline = loops(side, rng, pearls=True)
    edges, pearls = set(problem.secondary), []
    for row, column in [(2 * r, 2 * c) for r, c in box(side + 1, side + 1)]:
        arms = [
            ((row + dr, column + dc), (row + 3 * dr, column + 3 * dc)) for dr, dc in beside((0, 0))
        ]
        black = [dict.fromkeys(arms[i] + arms[i - 1], True) for i in range(4)]
        white = [
            {arms[i][0]: True, arms[i + 2][0]: True, arms[i][1]: first, arms[i + 2][1]: second}
            for i in (0, 1)
            for first, second in ((False, False), (False, True), (True, False))
        ]
        for ways in (black, white):
            if any(all((edge in outline) == on for edge, on in way.items()) for way in ways):
                pearls.append((name((row, column), "#"), ways))
    for pearl, ways in rng.sample(pearls, min(len(pearls), 2 * side)):
        problem.primary.append(pearl)
        for way in ways:
            if all(name(edge) in edges for edge, on in way.items() if on):
                problem.options.append(
                    [pearl, *(f"{name(e)}:{int(on)}" for e, on in way.items() if name(e) in edges)]
                )
    return problem


def words(rows: int, columns: int, count: int, seed: int) -> Problem:
    """A rectangle of made-up words, with letters about as uneven as in English."""
    rng, weights = random.Random(seed), [0.88**rank for rank in range(26)]
    problem = Problem([], [name(cell) for cell in box(rows, columns)])
    lines = [[(r, c) for c in range(columns)] for r in range(rows)] + [
        [(r, c) for r in range(rows)] for c in range(columns)
    ]
    lists = {
        n: sorted({tuple(rng.choices(range(26), weights, k=n)) for _ in range(count)})
        for n in (rows, columns)
    }
    for number, line in enumerate(lines):
        problem.primary.append(f"L{number}")
        problem.options += [
            [f"L{number}", *(f"{name(c)}:{x}" for c, x in zip(line, word))]
            for word in lists[len(line)]
        ]
    return problem


def dissections(rows: int, columns: int, distinct: bool) -> Problem:
    """Rectangles that use every grid line, and if `distinct` never the same two lines twice."""
    spans = {
        axis: list(itertools.combinations(range(size + 1), 2))
        for axis, size in (("x", rows), ("y", columns))
    }
    lines = [f"1:{columns}|x{i}" for i in range(1, rows)] + [
        f"1:{rows}|y{i}" for i in range(1, columns)
    ]
    problem = Problem([*map(name, box(rows, columns)), *lines])
    problem.secondary = [
        name(span, axis) for axis, own in spans.items() for span in own if distinct
    ]
    for (top, bottom), (left, right) in itertools.product(spans["x"], spans["y"]):
        cells = [name((r, c)) for r in range(top, bottom) for c in range(left, right)]
        sides = [name((top, bottom), "x"), name((left, right), "y")] * distinct
        problem.options.append(cells + [f"x{top}"] * (top > 0) + [f"y{left}"] * (left > 0) + sides)
    return problem


def graceful(edges: list[tuple[int, int]]) -> Problem:
    """Labels the vertices from 0 to the number of edges, so that each difference comes once."""
    labels, vertices = range(len(edges) + 1), sorted({vertex for edge in edges for vertex in edge})
    problem = Problem([f"d{d}" for d in labels[1:]] + [name(edge, "e") for edge in edges])
    problem.secondary = [f"v{vertex}" for vertex in vertices] + [f"l{label}" for label in labels]
    for (u, v), (a, b) in itertools.product(edges, itertools.permutations(labels, 2)):
        problem.options.append(
            [
                f"d{abs(a - b)}",
                name((u, v), "e"),
                f"v{u}:{a}",
                f"v{v}:{b}",
                f"l{a}:{u}",
                f"l{b}:{v}",
            ]
        )
    return problem


def relations(variables: int, constraints: int, seed: int) -> Problem:
    """Variables of three values, and constraints that each allow seven pairs of the nine."""
    rng = random.Random(seed)
    problem = Problem([f"c{i}" for i in range(constraints)], [f"v{i}" for i in range(variables)])
    for constraint in problem.primary:
        u, v = rng.sample(problem.secondary, 2)
        problem.options += [
            [constraint, f"{u}:{a}", f"{v}:{b}"] for a, b in rng.sample(box(3, 3), 7)
        ]
    return problem


def fillomino(side: int, largest: int, seed: int) -> Problem:
    """Regions agree with the clues in them, and two of one size share no edge."""
    rng, board = random.Random(seed), box(side, side)
    clues = {cell: rng.randint(2, largest) for cell in rng.sample(board, side * side // 4)}
    problem, regions = Problem([*map(name, board)]), {frozenset([cell]) for cell in board}
    for size in range(1, largest + 1):
        for region in sorted(map(sorted, regions)):
            rim = [
                (cell, other)
                for cell in region
                for other in beside(cell)
                if other in board and other not in region
            ]
            if all(
                clues.get(cell, size) == size and clues.get(other) != size for cell, other in rim
            ):
                problem.options.append(
                    [*map(name, region), *(name((*min(pair), *max(pair), size)) for pair in rim)]
                )
        regions = {
            own | {other}
            for own in regions
            for cell in own
            for other in beside(cell)
            if other in board and other not in own
        }
    problem.secondary = sorted(
        {word for option in problem.options for word in option} - set(problem.primary)
    )
    return problem


def roster(workers: int, days: int, staff: int, turns: tuple[int, int]) -> Problem:
    """Three shifts a day of `staff` people, and nobody twice in a day."""
    shifts = [f"{staff}|s{day},{shift}" for day, shift in box(days, 3)]
    problem = Problem(shifts + [f"{turns[0]}:{turns[1]}|w{worker}" for worker in range(workers)])
    problem.secondary = [name(own, "x") for own in box(workers, days)]
    problem.options = [
        [f"s{day},{shift}", f"w{worker}", f"x{worker},{day}"]
        for worker, day, shift in box(workers, days, 3)
    ]
    return problem


def crews(flights: int, pairings: int, seed: int) -> Problem:
    """Chains of flights that connect, each at a cost that grows with its waits."""
    rng, problem = random.Random(seed), Problem([f"f{flight}" for flight in range(flights)])
    onward = [rng.sample(range(flight + 1, flight + flights // 4), 8) for flight in range(flights)]
    problem.options = [[flight, "|2500"] for flight in problem.primary]
    for _ in range(pairings):
        chain = [rng.randrange(flights * 3 // 4)]
        while (
            len(chain) < 9
            and (following := rng.choice(onward[chain[-1]])) < flights
            and rng.random() < 0.9
        ):
            chain.append(following)
        problem.options.append(
            [
                *(f"f{flight}" for flight in chain),
                f"|{600 + 8 * (chain[-1] - chain[0]) + rng.randrange(400)}",
            ]
        )
    return problem


def priced(problem: Problem, dearest: int, seed: int) -> Problem:
    rng = random.Random(seed)
    return Problem(
        problem.primary,
        problem.secondary,
        [[*own, f"|{rng.randint(1, dearest)}"] for own in problem.options],
    )


# Each is a task and the way to make its problem.
INSTANCES: dict[str, tuple[str, Callable[[], Problem]]] = {
    "slitherlink11": ("count", lambda: slitherlink(11, 1)),
    "masyu11": ("count", lambda: masyu(11, 2)),
    "t16x20": ("count", lambda: tiling(box(16, 20), T)),
    "l8x15": ("count", lambda: tiling(box(8, 15), L)),
    "y10x25-bounded": ("count", lambda: tiling(box(10, 25), Y, counted=True)),
    "words4x7": ("count", lambda: words(4, 7, 600, 3)),
    "rectangles4x6": ("count", lambda: dissections(4, 6, distinct=False)),
    "motley6x7": ("count", lambda: dissections(6, 7, distinct=True)),
    "graceful-cycle11": ("count", lambda: graceful([(i, (i + 1) % 11) for i in range(11)])),
    "relations120": ("count", lambda: relations(120, 480, 4)),
    "fillomino9": ("check", lambda: fillomino(9, 6, 5)),
    "n25cube": ("solve", lambda: tiling(box(5, 5, 5), N)),
    "y14x15": ("solve", lambda: tiling(box(14, 15), Y)),
    "queens150": ("solve", lambda: queens(150)),
    "mutilated20": ("solve", lambda: tiling(box(20, 20)[1:-1], DOMINO)),
    "roster-short28": ("solve", lambda: roster(17, 28, 3, (10, 14))),
    "roster28": ("cheapest", lambda: priced(roster(20, 28, 4, (15, 18)), 100, 6)),
    "costdomino40": ("cheapest", lambda: priced(tiling(box(40, 40), DOMINO), 1000, 7)),
    "costqueens20": ("cheapest", lambda: priced(queens(20), 1000, 8)),
    "crews60": ("cheapest", lambda: crews(60, 700, 9)),
}
