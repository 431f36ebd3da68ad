"""Exact covers and tilings."""

import json
import pickle
import random
from itertools import chain, combinations, islice

import numpy as np
import pandas as pd
import pytest
from cases import queens
from quadrille import Classes, InvalidInput, Stopped, Unsupported
from quadrille.cover import Colour, Problem
from quadrille.tiling import Tiling
from scipy import sparse


def is_cover(options, bounds, labels):
    entries = [entry for label in labels for entry in options[label]]
    for item in "xy":
        colours = [own.colour for own in entries if isinstance(own, Colour) and own.item == item]
        if len(set(colours)) + entries.count(item) > 1:
            return False
    return all(any(item in bounds for item in options[label]) for label in labels) and all(
        least <= entries.count(item) <= most for item, (least, most) in bounds.items()
    )


@pytest.mark.filterwarnings("ignore:option .* has no primary item")
@pytest.mark.parametrize("seed", range(150))
def test_random_problems_agree_with_brute_force(seed):
    rng = random.Random(seed)
    bounds = {0: (1, 1), ("b", 1): rng.choice([(1, 1), (0, 2), (2, 3)]), None: (0, 1)}
    options = {
        f"o{number}": rng.sample(list(bounds), rng.randint(0, 2))
        + [
            rng.choice([item, Colour(item, 0), Colour(item, ())])
            for item in "xy"
            if rng.random() < 0.3
        ]
        for number in range(rng.randint(0, 9))
    }
    costs = {label: rng.randint(-5 if 0 in items else 0, 9) for label, items in options.items()}
    problem = Problem(
        options, primary=list(bounds), secondary=["x", "y"], bounds=bounds, costs=costs
    )
    subsets = [list(own) for size in range(len(options) + 1) for own in combinations(options, size)]
    covers = [own for own in subsets if is_cover(options, bounds, own)]

    for own in (problem, pickle.loads(pickle.dumps(problem))):
        assert sorted(own.solutions()) == sorted(covers) and own.count() == len(covers)
    assert [own for own in subsets if problem.is_solution(own)] == covers
    assert problem.check().verdict == ["none", "unique", "multiple"][min(len(covers), 2)]
    assert problem.solve() in (covers or [None])
    prices = sorted(sum(map(costs.get, own)) for own in covers)
    assert [own.cost for own in problem.cheapest(3)] == prices[:3]
    uses = list(chain.from_iterable(covers))
    assert problem.count_by_option() == {label: uses.count(label) for label in options}
    analysis = problem.analyze()
    assert analysis.never == [label for label in options if covers and label not in uses]
    assert bool(analysis.conflict) == (not covers) and set(analysis.conflict) <= {*bounds, "x", "y"}
    if "o1" in options:
        kept = [own for own in covers if "o0" in own and "o1" not in own]
        assert problem.count(force=["o0"], forbid=["o1"]) == len(kept)


@pytest.mark.parametrize(
    "options, keywords, words",
    [
        ({"x": ["a", "a"]}, {}, "'x' has item 'a' twice"),
        ({"x": ["a", Colour("c", 1), Colour("c", 2)]}, {}, "'c' twice"),
        ({"x": [Colour("a", 1)]}, {"primary": ["a"]}, "'a' is primary"),
        ({"x": ["a", "b"]}, {"primary": ["a"]}, "'b' is neither"),
        ({"x": {"a": 1}}, {}, "not a dict"),
        ({"x": "room"}, {}, "not a str"),
        ({"x": ["room"]}, {"secondary": "room"}, "not a str"),
        (np.eye(2), {}, "from_matrix"),
        (pd.DataFrame({"ab": [1]}), {}, "from_matrix"),
        ({"x": ["a"]}, {"costs": ["1"]}, "must be a number"),
        ({"x": ["a"]}, {"bounds": {"a": (2, 1)}}, "bounds of 'a'"),
        ({"x": ["a"]}, {"bounds": {"a": 1.5}}, "bounds of 'a'"),
        ({"x": ["a"]}, {"bounds": {"a": (1, 2**32)}}, "bounds of 'a'"),
        ({"x": ["a"]}, {"costs": [2**200]}, "too large"),
        ({"x": ["a"]}, {"costs": {"y": 1}}, "'y'"),
        ({"x": ["a"]}, {"costs": [1, 2]}, "2 costs"),
    ],
)
def test_a_faulty_problem_names_its_cause(options, keywords, words):
    with pytest.raises(InvalidInput, match=words):
        Problem(options, **keywords)


def test_edges():
    assert Problem({}).count() == 1 and Problem({}).solve() == []
    assert Problem([["a"]], primary=["a", "b"]).count() == 0
    with pytest.warns(UserWarning, match="option 0 has no primary item, like 1 more"):
        assert Problem([["a"], []], secondary=["a"]).count() == 1
    by_label = Problem(pd.Series({1: ["a"], 0: ["a"]}), costs=pd.Series({0: 5, 1: 9}))
    assert by_label.cheapest()[0].options == [0]
    assert Problem([["a"]] * 3, bounds={"a": (1, None)}).count() == 7
    assert Problem([[item] for item in range(15_000) for _ in "ab"]).count() == 2**15_000
    with pytest.raises(InvalidInput, match="no option has the label"):
        queens(4).count(force=[(9, 9)])
    with pytest.raises(Unsupported):
        queens(4).count(engine="lanes")


@pytest.mark.filterwarnings("ignore:option .* has no primary item")
@pytest.mark.parametrize(
    ("options", "secondary", "count", "fingerprint"),
    [
        (
            [["a", Colour("x", "red")], [], ["b", Colour("x", "red")], ["a", "b"]],
            [],
            2,
            "0d367fd32071a617fa0bf8511482725b",
        ),
        ([["a"]], ["a"], 1, "f1f341f26b3794261b52e1f37f593cd3"),
        ([], [], 1, "2a198492ae4db10034db4fb8fd4df861"),
        ([["a"], []], ["a"], 1, "d6a535d0af0d2b5ff92710714760a607"),
    ],
)
def test_problems_with_fillers_have_the_fingerprints_of_0_1_0(
    tmp_path, options, secondary, count, fingerprint
):
    path = tmp_path / "count.checkpoint"
    assert Problem(options, secondary=secondary).count(checkpoint=path) == count
    assert json.loads(path.read_text())["problem"] == fingerprint


@pytest.mark.filterwarnings("ignore:option .* has no primary item")
def test_fillers_are_no_items():
    without_primary = Problem([["a"], []], secondary=["a"])
    assert without_primary.items == ("a",)
    assert without_primary.to("dlx") == "0:1|any | 0 none\n0\nnone\n"
    without_cover = Problem([["a"], []], primary=["a", "b"])
    assert without_cover.items == ("a", "b")
    assert without_cover.analyze().conflict == ["b"]


@pytest.mark.filterwarnings("ignore:option 3 has no primary item")
def test_matrices():
    ones = [[1, 0, 0], [0, 1, 0], [1, 1, 0], [0, 0, 0], [0, 1, 1]]
    explicit_zero = sparse.coo_array(
        ([1, 0, 1, 1, 1, 1, 1], ([0, 0, 1, 2, 2, 4, 4], [0, 1, 1, 0, 1, 1, 2]))
    )
    for matrix in (ones, np.array(ones, bool), sparse.csc_matrix(ones), explicit_zero):
        assert list(Problem.from_matrix(matrix).solutions()) == [[0, 4]]
        assert Problem.from_matrix(matrix, secondary=[2]).count() == 3
    assert Problem.from_matrix([[1, 0]]).count() == 0
    assert Problem.from_matrix(np.ma.array([[1, 1], [0, 1]], mask=[[0, 1], [0, 0]])).solve() == [
        0,
        1,
    ]
    with pytest.raises(InvalidInput, match="no column"):
        Problem.from_matrix(ones, secondary=np.array([False, False, True]))
    for wrong in ([[2]], [1, 0], sparse.csr_array([[-1]])):
        with pytest.raises(InvalidInput):
            Problem.from_matrix(wrong)


def test_files(tmp_path):
    (tmp_path / "queens.dlx").write_text(queens(6).to("dlx"))
    assert Problem.read(tmp_path / "queens.dlx").count() == 4
    assert Problem.parse("2 3  4 1 1  5 1 2  7 2 1 2", "orlib").cheapest()[0].options == [2]
    assert Problem.parse("a b c\na b\nb c\na c").analyze().conflict == ["a", "b", "c"]
    assert "p cnf" in queens(4).to("cnf") and "Minimize" in queens(4).to("lp")
    with pytest.raises(InvalidInput, match="line 2"):
        Problem.parse("a\nb")
    with pytest.raises(InvalidInput, match="matrix"):
        Problem.parse("a b\na b", secondary=1)
    with pytest.warns(UserWarning, match="no option"):
        Problem.parse("a b\na")


def test_symmetry_and_samples():
    assert queens(8).count_distinct() == Classes(12, 92, 8)
    assert len(list(queens(8).solutions(distinct=True))) == 12
    assert len({tuple(own) for own in queens(6).sample(100, seed=1)}) == 4
    assert queens(6).estimate(seed=1).estimate == 4


def test_solutions_are_lazy():
    problem = queens(24)
    assert all(map(problem.is_solution, islice(problem.solutions(), 3)))


def test_a_stopped_search_gives_no_answer():
    problem, found = queens(13), []
    for job in (problem.count, problem.count_distinct, problem.sample, problem.count_by_option):
        with pytest.raises(Stopped, match="node budget"):
            job(max_nodes=5000)
    with pytest.raises(Stopped):
        found.extend(problem.solutions(max_nodes=5000))
    assert found and all(map(problem.is_solution, found))
    priced = Problem.parse(queens(20).to("dlx").replace("\n", " |7\n").replace(" |7", "", 1))
    with pytest.raises(Stopped) as caught:
        priced.cheapest(10**6, max_nodes=5000)
    assert caught.value.lower_bound <= 140 and {own.cost for own in caught.value.partial} == {140}


def test_tilings():
    soma = Tiling("board 3x3x3\npieces soma")
    assert pickle.loads(pickle.dumps(soma)).count_distinct() == Classes(240, 11_520, 48)
    assert all(len(cell) == 3 for placement in soma.solve() for cell in placement.cells)

    strip = Tiling("board\n##?\npiece a *\n#")
    short, long = sorted(strip.solutions(), key=len)
    assert short == [("a", ((0, 0),)), ("a", ((0, 1),))] and strip.is_solution(long)
    assert str(short).count("a") == 2 and str(pickle.loads(pickle.dumps(long))).count("a") == 3
    assert short._repr_svg_().count(">a<") == 2 and ">a<" not in strip._repr_svg_()
    assert strip.count(force=long[-1:]) == 1
