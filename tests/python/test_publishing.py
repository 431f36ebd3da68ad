"""Ratings of variants, hints, puzzles to order, and batches for training."""

import numpy as np
import pytest
from quadrille import InvalidInput, sudoku

SMALL = "1.....2..3.....4"


def test_a_rating_says_whose_scale_it_is_on():
    plain = sudoku.rate(SMALL)
    assert plain.scale == "sudoku-explainer"
    assert 0 < plain.first_step <= plain.first_placement <= plain.rating
    made = list(sudoku.generate(2, size=6, rules="thermo", rating=(None, 2.7), seed=1))
    assert sudoku.rate(made[0]).scale == "quadrille"
    assert (sudoku.rate_many(made) <= 2.7).all()


def test_a_hint_is_a_placement_or_the_mistakes():
    hint = sudoku.hint(SMALL)
    cell, value = hint.placed
    assert sudoku.solve(SMALL)[4 * int(cell[1]) + int(cell[3]) - 5] == str(value)
    assert hint.steps[-1].placed == hint.placed
    assert sudoku.hint(SMALL, "13....2..3.....4").wrong_entries == [("r1c2", 3)]
    with pytest.raises(InvalidInput, match="another board"):
        sudoku.hint(SMALL, "." * 81)


def test_puzzles_are_made_to_order():
    pattern = "x.....x..x.....x"
    made = str(next(sudoku.generate(size=4, pattern=pattern, seed=1)))
    assert [symbol == "." for symbol in made] == [symbol == "." for symbol in pattern]
    assert str(next(sudoku.generate(clues=(None, 21), seed=1))).count(".") >= 60
    steps = sudoku.rate(next(sudoku.generate(needs="x-wing", seed=1)), steps=True).steps
    assert "x-wing" in [step.technique for step in steps]
    assert sudoku.check(next(sudoku.generate(rules="samurai", seed=1)))


def test_a_malformed_answer_is_wrong():
    solution = sudoku.solve(SMALL)
    answers = [solution, SMALL, "I think it is", None, solution[1:], "2143341212344321", 7]
    assert sudoku.score_many([SMALL] * 7, answers).tolist() == [True] + [False] * 6
    puzzles = np.array([[int(symbol) for symbol in SMALL.replace(".", "0")]] * 4)
    grids = np.array([[int(symbol) for symbol in solution]] * 4)
    grids[1:, 1] = [0, 99, 1]
    assert sudoku.score_many(puzzles, grids).tolist() == [True, False, False, False]
    assert not sudoku.score_many(puzzles, grids, rules="anti-king").any()
    assert not sudoku.score_many([SMALL], [solution], rules="anti-king").any()
    with pytest.raises(InvalidInput, match="puzzle 1"):
        sudoku.score_many([SMALL, "?"], [solution] * 2)


def test_one_seed_shuffles_puzzles_and_solutions_alike():
    puzzles = [str(puzzle) for puzzle in sudoku.generate(20, size=6, seed=1)]
    shuffled = sudoku.shuffle_many(puzzles, seed=5)
    assert shuffled != puzzles
    assert sudoku.shuffle_many(sudoku.solve_many(puzzles), seed=5) == sudoku.solve_many(shuffled)
    assert sudoku.canonical_many(shuffled) == sudoku.canonical_many(puzzles)
