"""One puzzle at a time."""

import gzip
import json
import pickle

import numpy as np
import pytest
from cases import ALL_GRIDS, EMPTY, FIVE, KILLER, NONE, SOLVED, UNIQUE, WINGED, rows, values
from quadrille import Classes, InvalidInput, Stopped, Unsupported, sudoku
from quadrille.sudoku import Puzzle


def test_a_solution_has_the_form_of_its_puzzle():
    assert sudoku.solve(UNIQUE) == SOLVED
    assert sudoku.solve(values(UNIQUE)) == values(SOLVED)
    assert sudoku.solve(rows(UNIQUE)) == rows(SOLVED)
    assert sudoku.solve(Puzzle(UNIQUE)) == Puzzle(SOLVED)
    assert sudoku.solve(Puzzle(UNIQUE).to("link")) == SOLVED
    assert sudoku.solve([[cell or None for cell in row] for row in rows(UNIQUE)]) == rows(SOLVED)
    assert sudoku.solve([UNIQUE[start : start + 9] for start in range(0, 81, 9)]) == rows(SOLVED)
    assert sudoku.solve(list(UNIQUE)) == values(SOLVED)
    for kind in (np.int8, np.uint64, np.float32):
        found = sudoku.solve(np.array(rows(UNIQUE), kind))
        assert found.dtype == kind and found.tolist() == rows(SOLVED)
    assert sudoku.solve(NONE) is None and sudoku.solve(rows(NONE)) is None


@pytest.mark.parametrize(
    "puzzle, words",
    [
        (UNIQUE[:80], "80"),
        ([1] * 80, "80"),
        ([10] + [0] * 80, "10"),
        ([-1] + [0] * 80, "-1"),
        ([256 + 1] + [0] * 80, "257"),
        ([1.5] + [0] * 80, "1.5"),
        ([[0] * 9] * 8 + [[0] * 10], "9 rows"),
        (f"{UNIQUE} rules=anti-bishop", "anti-bishop"),
    ],
)
def test_bad_input_names_its_cause(puzzle, words):
    with pytest.raises(InvalidInput, match=words):
        sudoku.solve(puzzle)


def test_bad_keywords_are_refused():
    with pytest.raises(TypeError, match="treads"):
        sudoku.solve(UNIQUE, treads=2)
    for job in (sudoku.count_distinct, sudoku.check, sudoku.analyze):
        with pytest.raises(TypeError, match="limit"):
            job("." * 16, limit=1)
    with pytest.raises(InvalidInput, match="k must"):
        sudoku.sample(UNIQUE, -1)
    for keyword in ({"threads": 0}, {"timeout": -1}, {"engine": "magic"}, {"limit": 0}):
        with pytest.raises(InvalidInput):
            sudoku.count(UNIQUE, **keyword)
    with pytest.raises(Unsupported, match="dlx"):
        sudoku.solve(UNIQUE, engine="memo")
    with pytest.raises(TypeError):
        sudoku.solve(42)


def test_verdicts_and_counts():
    checks = [sudoku.check(own) for own in (UNIQUE, FIVE, NONE)]
    assert [own.verdict for own in checks] == ["unique", "multiple", "none"]
    assert [bool(own) for own in checks] == [True, False, False]
    assert checks[0].solutions == (SOLVED,) and len(set(checks[1].solutions)) == 2
    assert [sudoku.count(own) for own in (UNIQUE, FIVE, NONE, EMPTY)] == [1, 5, 0, ALL_GRIDS]
    assert sudoku.count(FIVE, limit=3) == 3 and sudoku.count(FIVE, limit=9) == 5
    assert sudoku.count_distinct("." * 16) == Classes(2, 288, 3072)
    estimate = sudoku.estimate(EMPTY, precision=0.2, seed=1)
    assert estimate.is_reliable and 0.5 < estimate.estimate / ALL_GRIDS < 2


def test_listings_and_samples():
    all_five = set(sudoku.solutions(FIVE))
    assert len(all_five) == 5 and all(map(Puzzle(FIVE).is_solution, all_five))
    assert len(list(sudoku.solutions(FIVE, limit=2))) == 2
    assert len(list(sudoku.solutions("." * 16, distinct=True))) == 2
    assert set(sudoku.sample(FIVE, 100, seed=1)) == all_five
    assert sudoku.sample(FIVE, 9, seed=2) == sudoku.sample(FIVE, 9, seed=2)
    assert Puzzle(EMPTY).is_solution(next(sudoku.solutions(EMPTY)))


@pytest.mark.parametrize(
    "job",
    [
        sudoku.solve,
        sudoku.check,
        sudoku.count,
        sudoku.analyze,
        sudoku.minimize,
        sudoku.count_candidates,
        sudoku.explain,
        sudoku.sample,
        sudoku.estimate,
        lambda puzzle, **options: list(sudoku.solutions(puzzle, **options)),
    ],
)
@pytest.mark.parametrize("budget", [{"max_nodes": 2}, {"timeout": 0}])
def test_a_stopped_search_gives_no_answer(job, budget):
    with pytest.raises(Stopped, match="budget"):
        job("." * 256, **budget)


def test_a_stopped_count_has_a_true_lower_bound():
    with pytest.raises(Stopped) as caught:
        sudoku.count("." * 36, max_nodes=5000, engine="dlx")
    assert 0 < pickle.loads(pickle.dumps(caught.value)).lower_bound < 28_200_960


def test_rules():
    assert sudoku.count(Puzzle("." * 16, "diagonal")) == 48
    assert sudoku.count(Puzzle([0] * 16, ["latin"])) == 576
    both = Puzzle(KILLER, "odd:r1c1")
    assert "cage:3" in both.rules and "odd" in both.rules
    assert 0 < sudoku.count(both) < sudoku.count(KILLER)
    for form in ("line", "fpuzzles", "link", "iss", "iss-link"):
        assert sudoku.count(both.to(form)) == sudoku.count(both)
    with pytest.raises(Unsupported):
        both.to("killer")


def test_rules_in_prose_get_a_warning():
    text = json.dumps(json.loads(Puzzle(UNIQUE).to("fpuzzles")) | {"ruleset": "No 5 in a corner."})
    with pytest.warns(UserWarning, match="ruleset"):
        assert sudoku.check(text)


def test_puzzles_pickle_and_draw():
    hexadecimal = next(sudoku.read(b"12" + b"." * 254, alphabet="hex")).puzzle
    marked = sudoku.explain(FIVE).remaining
    large = Puzzle([[0] * 25] * 24 + [list(range(1, 26))], "anti-king")
    for puzzle in (
        Puzzle(UNIQUE),
        Puzzle(KILLER),
        hexadecimal,
        marked,
        large,
        Puzzle([16] + [0] * 255),
    ):
        copy = pickle.loads(pickle.dumps(puzzle))
        assert copy == puzzle and str(copy) == str(puzzle) and hash(copy) == hash(puzzle)
        assert Puzzle(str(puzzle)).givens == puzzle.givens
        assert puzzle._repr_svg_().startswith("<svg")
    assert Puzzle(UNIQUE).givens == rows(UNIQUE) and large.side == 25
    assert Puzzle(UNIQUE).to_svg(SOLVED).count("<text") == 81


def test_tools():
    analysis = sudoku.analyze(FIVE)
    assert analysis.verdict == "multiple" and analysis.add and not analysis.conflict
    counts = sudoku.count_candidates(FIVE)
    assert all(list(counts[cell]) == own for cell, own in analysis.candidates.items())
    assert all(sum(own.values()) == 5 for own in counts.values())
    assert "r1c2" in sudoku.analyze(NONE).repairs
    assert sudoku.analyze(sudoku.minimize(SOLVED, seed=1)).minimal
    with pytest.raises(InvalidInput, match="several"):
        sudoku.minimize(FIVE)
    assert sudoku.canonical(UNIQUE) == sudoku.canonical(str(Puzzle(UNIQUE).shuffled(1))) != UNIQUE
    assert len(sudoku.explain(UNIQUE).steps) == UNIQUE.count(".")


def test_ratings():
    rated = sudoku.rate(WINGED, steps=True)
    assert (rated.rating, rated.technique, rated.is_lower_bound) == (4.2, "xy-wing", False)
    assert ("r4c1", 5) in next(step for step in rated.steps if step.rating == 4.2).removed
    assert (sudoku.rate(FIVE).rating, sudoku.rate(FIVE).verdict) == (None, "multiple")
    assert sudoku.rate(KILLER).scale == "quadrille"


def test_generate():
    bands = [(None, 1.5), (4.2, 4.4)]
    made = list(sudoku.generate(4, rating=bands, clue_symmetry="rotate180", seed=1))
    ratings = sudoku.rate_many(made)
    assert (ratings[:2] <= 1.5).all() and ((4.2 <= ratings[2:]) & (ratings[2:] <= 4.4)).all()
    assert all([c == "." for c in str(own)] == [c == "." for c in str(own)[::-1]] for own in made)
    assert sudoku.rate(next(sudoku.generate(rating=(7, None), seed=2))).rating >= 7
    killer = next(sudoku.generate(size=6, rules="killer,diagonal", seed=3))
    assert "cage" in killer.rules and sudoku.check(killer)
    with pytest.raises(InvalidInput, match="17"):
        list(sudoku.generate(clues=16))


def test_files(tmp_path):
    path = tmp_path / "puzzles.csv.gz"
    path.write_bytes(
        gzip.compress(f"id,puzzle,solution,by\nx,{UNIQUE},{SOLVED},me\ny,1,,\n".encode())
    )
    good, bad = sudoku.read(path)
    assert (good.line, good.id, good.puzzle, good.solution) == (2, "x", Puzzle(UNIQUE), SOLVED)
    assert good.fields["by"] == "me" and bad.puzzle is None and "line 3" in bad.error
    assert sum(1 for _ in sudoku.read(f"{UNIQUE}\n".encode() * 3000)) == 3000
    assert list(sudoku.read(path, ignore="solution")) == list(
        sudoku.read(path, ignore=["solution"])
    )
    with pytest.raises(FileNotFoundError, match="nowhere"):
        sudoku.read(tmp_path / "nowhere.txt")
    with pytest.warns(UserWarning, match="puzzle 2"):
        assert sudoku.book({"One": UNIQUE, "Two": FIVE}, paper="letter").startswith(b"%PDF")


def test_more_rules_keep_marks_that_rule_out_a_given():
    grid = [[{} for _ in range(4)] for _ in range(4)]
    grid[0][0] = {"value": 1, "given": True, "givenPencilMarks": [2], "region": 0}
    text = json.dumps({"size": 4, "grid": grid})
    assert sudoku.count(text) == sudoku.count(Puzzle(text, rules="diagonal")) == 0
    assert sudoku.count_many([text], rules="diagonal").tolist() == [0]
