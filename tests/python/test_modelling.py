import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import quadrille
from quadrille import InvalidInput, Stopped, sudoku
from quadrille.cover import Colour, Priced, Problem, Times, Unproved

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
PAIRS = {a + b: [a, b] for a, b in combinations("abcd", 2)}


def rucksack():
    kilograms = {"tent": 5, "stove": 3, "camera": 2, "books": 4}
    options = {thing: [Times("kg", weight)] for thing, weight in kilograms.items()}
    costs = [6, 4.25, Decimal("3.5"), Fraction(-1, 8)]
    return Problem(options, bounds={"kg": (0, 9)}, costs=costs)


def test_weights_and_decimal_costs_are_exact_and_pickle():
    problem = pickle.loads(pickle.dumps(rucksack()))
    assert problem.count() == 12
    assert problem.dearest() == [Priced(Decimal("10.25"), ["tent", "stove"])]
    assert problem.cheapest(2) == [Priced(Decimal("-0.125"), ["books"]), Priced(0, [])]
    sums = Problem([["a"], ["b"]], costs=np.array([0.1, 0.2]))
    assert sums.cheapest()[0].cost == Decimal("0.3")
    assert Problem([["a"], ["a", "b"]], bounds={"b": 0}).solve() == [0]


@pytest.mark.parametrize("cost", [Fraction(1, 3), float("nan"), float("inf"), "1", 1e30, 1e-50])
def test_a_cost_that_cannot_be_held_exactly_is_refused(cost):
    with pytest.raises(InvalidInput, match="cost"):
        Problem([["a"]], costs=[cost])


@pytest.mark.parametrize(
    "entry", [Times("a", 0), Times("a", 1.5), Times("a", 2**32), Times("x", 2)]
)
def test_a_faulty_weight_is_refused(entry):
    with pytest.raises(InvalidInput, match=repr(entry.item)):
        Problem([[entry], ["a", "x"]], secondary=["x"])


def test_a_gap_a_start_and_a_stop():
    problem = rucksack()
    (found,) = problem.dearest(gap=100, start=["books"])
    assert isinstance(found, Unproved)
    assert (found.options, found.bound >= Decimal("10.25")) == (["books"], True)
    assert problem.dearest(gap="0%") == problem.dearest()
    with pytest.raises(Stopped) as raised:
        problem.dearest(start=["camera"], max_nodes=0)
    assert raised.value.upper_bound >= Decimal("10.25")
    assert raised.value.partial == [Priced(Decimal("3.5"), ["camera"])]
    for keywords in [
        {"start": list(problem.labels)},
        {"start": [], "force": ["tent"]},
        {"gap": -1},
    ]:
        with pytest.raises(InvalidInput):
            problem.cheapest(**keywords)


def test_options_by_their_items():
    entries = [Times("a", 2), "b", Colour("x", "red")]
    built = Problem({"it": entries, "other": ["b"]}, bounds={"a": 2})
    parsed = Problem.parse("2|a b | x\n2|a b x:red\nb")
    for problem, label in [(built, "it"), (parsed, 0)]:
        assert problem.items_of(label) == entries
        assert problem.label_of(reversed(entries)) == label
        with pytest.raises(InvalidInput, match="0 options"):
            problem.label_of(["a"])


def test_set_covering():
    assert Problem.parse("2 2  4 5  2 1 2  1 2", "scp").cheapest() == [Priced(5, [1])]
    assert Problem.parse("2 2  4 1 1  5 2 1 2", "rail").count() == 2


def test_groups():
    problem = Problem(PAIRS)
    for group in [[{"a": "b", "b": "a"}], [[("a", "b")]]]:
        assert problem.count_distinct(group=group) == quadrille.Classes(2, 3, 2)
        assert sorted(found.automorphisms for found in problem.classes(group=group)) == [1, 2]
        assert list(problem.solutions(fixed_by=group)) == [["ab", "cd"]]
    for group in [{"a": "b", "b": "a"}, [{"a": "b"}], [[("a", "z")]], [("a", "b")]]:
        with pytest.raises(InvalidInput):
            problem.count(fixed_by=group)
    assert sum(found.size for found in sudoku.classes("." * 16)) == 288


def test_a_group_past_64_bits():
    pairs = Problem(list(combinations(range(22), 2))).count_distinct()
    assert (pairs.count, pairs.group_order) == (1, 1124000727777607680000)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("design8.dlx", "8 4 3"), ("design13.dlx", "13 3 1"), ("turn13.group", "13 --turn 13")],
)
def test_the_example_files_are_those_of_their_script(name, arguments):
    command = [sys.executable, EXAMPLES / "design.py", *arguments.split()]
    assert subprocess.check_output(command, text=True) == (EXAMPLES / name).read_text()
