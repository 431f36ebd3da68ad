"""Seeded problems from combinatorics and operations research."""

import itertools
import math
import random
from collections.abc import Callable

from families import Problem, box, name

Edge = tuple[int, int]


def random_graph(vertices: int, edges: int, rng: random.Random) -> list[Edge]:
    return sorted(rng.sample(list(itertools.combinations(range(vertices), 2)), edges))


def random_points(count: int, rng: random.Random) -> list[tuple[int, int]]:
    return [(rng.randrange(1000), rng.randrange(1000)) for _ in range(count)]


def langford(pairs: int) -> Problem:
    """Two of each number k, with k places between them."""
    problem = Problem([f"n{k}" for k in range(1, pairs + 1)] + [f"s{i}" for i in range(2 * pairs)])
    for k in range(1, pairs + 1):
        for first in range(2 * pairs - k - 1):
            problem.options.append([f"n{k}", f"s{first}", f"s{first + k + 1}"])
    return problem


def odd_charges(vertices: int, seed: int) -> Problem:
    """Edges of a graph of degree 4, such that just one vertex has an odd number of them."""
    rng = random.Random(seed)
    edges: list[Edge] = []
    for _ in range(2):
        cycle = rng.sample(range(vertices), vertices)
        edges += zip(cycle, cycle[1:] + cycle[:1], strict=True)
    problem = Problem([f"v{v}" for v in range(vertices)], [f"e{e}" for e in range(len(edges))])
    for vertex in range(vertices):
        incident = [e for e, edge in enumerate(edges) if vertex in edge]
        for bits in itertools.product((0, 1), repeat=len(incident)):
            if sum(bits) % 2 == (vertex == 0):
                colours = [f"e{e}:{bit}" for e, bit in zip(incident, bits, strict=True)]
                problem.options.append([f"v{vertex}", *colours])
    return problem


def design(strength: int, points: int, size: int, index: int) -> Problem:
    """Blocks of `size` points, such that every `strength` points are in `index` of them."""
    subsets = itertools.combinations(range(points), strength)
    problem = Problem([name(subset, f"{index}|s") for subset in subsets])
    for block in itertools.combinations(range(points), size):
        problem.options.append([name(s, "s") for s in itertools.combinations(block, strength)])
    return problem


def orthogonal_array(columns: int, symbols: int, index: int) -> Problem:
    """Different rows, such that any two columns have each pair of symbols `index` times."""
    pairs = list(itertools.combinations(range(columns), 2))
    items = [(*pair, *values) for pair in pairs for values in box(symbols, symbols)]
    problem = Problem([name(item, f"{index}|p") for item in items])
    for row in box(*[symbols] * columns):
        problem.options.append([name((a, b, row[a], row[b]), "p") for a, b in pairs])
    return problem


def ramsey(vertices: int, red: int, blue: int) -> Problem:
    """A colouring of a complete graph's edges without a red or a blue clique of these sizes."""
    edges = list(itertools.combinations(range(vertices), 2))
    problem = Problem([name(edge, "e") for edge in edges])
    for colour, size in (("r", red), ("b", blue)):
        cliques = list(itertools.combinations(range(vertices), size))
        problem.primary += [name(c, f"0:{math.comb(size, 2) - 1}|{colour}") for c in cliques]
        for edge in edges:
            within = [name(clique, colour) for clique in cliques if set(edge) <= set(clique)]
            problem.options.append([name(edge, "e"), *within])
    return problem


def magic_square(side: int) -> Problem:
    total = side * (side * side + 1) // 2
    values = range(1, side * side + 1)
    lines = [f"{kind}{i}" for kind in "rc" for i in range(side)] + ["down", "up"]
    problem = Problem([name(cell, "p") for cell in box(side, side)] + [f"v{v}" for v in values])
    problem.primary += [f"{total}|{line}" for line in lines]
    for (row, column), value in itertools.product(box(side, side), values):
        through = [f"r{row}", f"c{column}"]
        through += ["down"] * (row == column) + ["up"] * (row + column == side - 1)
        sums = [f"{value}|{line}" for line in through]
        problem.options.append([name((row, column), "p"), f"v{value}", *sums])
    return problem


def squares_packing(side: int) -> Problem:
    """One square of each size that fits by area, on a board whose cells may stay empty."""
    largest = max(k for k in range(side) if sum(i * i for i in range(k + 1)) <= side * side)
    sizes = range(1, largest + 1)
    problem = Problem([f"q{k}" for k in sizes], [name(cell, "c") for cell in box(side, side)])
    for size in sizes:
        for top, left in box(side - size + 1, side - size + 1):
            cells = [name((top + r, left + c), "c") for r, c in box(size, size)]
            problem.options.append([f"q{size}", *cells])
    return problem


def pairing(points: int, neighbours: int, seed: int) -> Problem:
    """The shortest perfect matching of points in the plane, each joined to those nearest."""
    sites = random_points(points, random.Random(seed))
    edges = set()
    for u, site in enumerate(sites):
        nearest = sorted(range(points), key=lambda v: math.dist(site, sites[v]))
        edges |= {(min(u, v), max(u, v)) for v in nearest[1 : neighbours + 1]}
    options = [
        [f"p{u}", f"p{v}", f"|{round(math.dist(sites[u], sites[v]))}"] for u, v in sorted(edges)
    ]
    return Problem([f"p{u}" for u in range(points)], [], options)


def warehouses(sites: int, clients: int, seed: int) -> Problem:
    """Each client is served from an open warehouse. A warehouse's colour says whether it is open."""
    rng = random.Random(seed)
    places = random_points(sites, rng)
    homes = random_points(clients, rng)
    problem = Problem([f"w{w}" for w in range(sites)] + [f"c{c}" for c in range(clients)])
    problem.secondary = [f"o{w}" for w in range(sites)]
    for w, place in enumerate(places):
        problem.options.append([f"w{w}", f"o{w}:0"])
        problem.options.append([f"w{w}", f"o{w}:1", f"|{rng.randint(500, 1500)}"])
        for c, home in enumerate(homes):
            problem.options.append([f"c{c}", f"o{w}:1", f"|{round(math.dist(place, home))}"])
    return problem


def covering_code(length: int, symbols: int) -> Problem:
    """The fewest words, such that every word is within one change of one of them."""
    words = box(*[symbols] * length)
    problem = Problem([name(word, f"1:{len(words)}|w") for word in words])
    for word in words:
        near = {(*word[:i], s, *word[i + 1 :]) for i in range(length) for s in range(symbols)}
        problem.options.append([*(name(other, "w") for other in sorted(near)), "|1"])
    return problem


def dominating_queens(side: int) -> Problem:
    cells = box(side, side)
    problem = Problem([name(cell, f"1:{len(cells)}|c") for cell in cells])
    for row, column in cells:
        seen = [
            (r, c) for r, c in cells if r == row or c == column or abs(r - row) == abs(c - column)
        ]
        problem.options.append([*(name(cell, "c") for cell in seen), "|1"])
    return problem


def vertex_cover(vertices: int, edges: int, seed: int) -> Problem:
    rng = random.Random(seed)
    graph = random_graph(vertices, edges, rng)
    problem = Problem([name(edge, "1:2|e") for edge in graph])
    for vertex in range(vertices):
        if incident := [name(edge, "e") for edge in graph if vertex in edge]:
            problem.options.append([*incident, f"|{rng.randint(10, 30)}"])
    return problem


def set_covering(rows: int, columns: int, size: int, seed: int) -> Problem:
    rng = random.Random(seed)
    problem = Problem([f"1:{columns}|r{row}" for row in range(rows)])
    for _ in range(columns):
        covered = rng.sample(range(rows), rng.randint(size // 2, 3 * size // 2))
        problem.options.append([*(f"r{row}" for row in covered), f"|{rng.randint(1, 100)}"])
    return problem


def assignment(agents: int, tasks: int, seed: int) -> Problem:
    """Each task goes to one agent, whose time is limited."""
    rng = random.Random(seed)
    problem = Problem([f"t{task}" for task in range(tasks)])
    for agent in range(agents):
        times = [rng.randint(5, 25) for _ in range(tasks)]
        problem.primary.append(f"0:{4 * sum(times) // (5 * agents)}|a{agent}")
        for task, time in enumerate(times):
            problem.options.append([f"t{task}", f"{time}|a{agent}", f"|{rng.randint(10, 50)}"])
    return problem


def diet(foods: int, nutrients: int, seed: int) -> Problem:
    """The cheapest foods that together have a quarter of all there is of each nutrient."""
    rng = random.Random(seed)
    amounts = [[rng.randint(1, 1000) for _ in range(nutrients)] for _ in range(foods)]
    totals = [sum(column) for column in zip(*amounts, strict=True)]
    problem = Problem([f"{total // 4}:{total}|n{n}" for n, total in enumerate(totals)])
    for food in amounts:
        cost = sum(food) // nutrients + rng.randint(1, 500)
        problem.options.append([*(f"{amount}|n{n}" for n, amount in enumerate(food)), f"|{cost}"])
    return problem


INSTANCES: dict[str, tuple[str, Callable[[], Problem]]] = {
    "Langford pairs, 21": ("solve", lambda: langford(21)),
    "Odd charges, 100 vertices": ("solve", lambda: odd_charges(100, 1)),
    "3-(10,4,3) design": ("solve", lambda: design(3, 10, 4, 3)),
    "2-(16,4,6) design": ("solve", lambda: design(2, 16, 4, 6)),
    "2-(14,4,2) design": ("solve", lambda: design(2, 14, 4, 2)),
    "Orthogonal array, 6 ternary columns": ("solve", lambda: orthogonal_array(6, 3, 4)),
    "Ramsey (3,5) on 13": ("solve", lambda: ramsey(13, 3, 5)),
    "Ramsey (3,4) on 9": ("solve", lambda: ramsey(9, 3, 4)),
    "Magic square, 7×7": ("solve", lambda: magic_square(7)),
    "Squares in 15×15": ("solve", lambda: squares_packing(15)),
    "Pairing, 400 points": ("cheapest", lambda: pairing(400, 8, 1)),
    "Warehouses, 50 for 100": ("cheapest", lambda: warehouses(50, 100, 1)),
    "Ternary covering code, length 4": ("cheapest", lambda: covering_code(4, 3)),
    "Binary covering code, length 6": ("cheapest", lambda: covering_code(6, 2)),
    "Dominating queens, 10×10": ("cheapest", lambda: dominating_queens(10)),
    "Vertex cover, 150 vertices": ("cheapest", lambda: vertex_cover(150, 450, 1)),
    "Set covering, 300×3000": ("cheapest", lambda: set_covering(300, 3000, 10, 1)),
    "Assignment, 60 tasks": ("cheapest", lambda: assignment(8, 60, 1)),
    "Diet, 60 foods": ("cheapest", lambda: diet(60, 5, 1)),
}
