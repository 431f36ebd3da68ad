"""Boards that are no usual square, and the rules that nest."""

import pickle

import numpy as np
import pytest
from quadrille import InvalidInput, Unsupported, sudoku
from quadrille.sudoku import Puzzle

FROM_ZERO = "(0-2)1../..."
WITH_A_HOLE = "(1-3)1~./..."
WITH_AN_EXTRA_CELL = "(1-2)../..+. rules=clone:r1c1+r4c1"


def test_a_board_says_what_it_has():
    puzzle = Puzzle(FROM_ZERO)
    assert (puzzle.side, puzzle.values) == (2, range(3))
    assert puzzle.givens == [[1, -1, -1], [-1, -1, -1]]
    assert Puzzle(WITH_A_HOLE).givens == [[1, 0, 0], [0, 0, 0]]
    assert Puzzle(WITH_AN_EXTRA_CELL).extra_cells == {"r4c1": None}


@pytest.mark.parametrize("text", [FROM_ZERO, WITH_A_HOLE, WITH_AN_EXTRA_CELL])
def test_a_board_survives_every_round_trip(text):
    puzzle = Puzzle(text)
    assert Puzzle(str(puzzle)) == Puzzle(puzzle.to("grid")) == puzzle
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert puzzle.is_solution(sudoku.solve(text))
    assert puzzle.is_solution(sudoku.solve(puzzle))
    assert not puzzle.is_solution(text)
    assert puzzle.to_svg(sudoku.solve(text)) != puzzle.to_svg()
    with pytest.raises(Unsupported):
        puzzle.to("fpuzzles")


def test_rows_are_a_solution_on_any_board():
    assert Puzzle(FROM_ZERO).is_solution([[1, 0, 2], [0, 2, 1]])
    assert not Puzzle(FROM_ZERO).is_solution([[1, 0, 2], [0, 1, 2]])
    assert Puzzle(WITH_A_HOLE).is_solution(sudoku.solve(Puzzle(WITH_A_HOLE)).givens)
    with pytest.raises(Unsupported, match="extra cells"):
        Puzzle(WITH_AN_EXTRA_CELL).is_solution([[1, 2], [2, 1]])


def test_candidates_are_counted_by_their_cells_and_face_values():
    counts = sudoku.count_candidates(FROM_ZERO)
    assert counts["r1c1"] == {1: 4}
    assert counts["r2c1"] == {0: 2, 2: 2}
    assert sudoku.count_candidates(WITH_AN_EXTRA_CELL)["r4c1"] == {1: 1, 2: 1}


def test_a_batch_under_a_rule_with_extra_cells_gives_the_grids():
    rows = np.zeros((2, 16), np.uint8)
    rows[:, 0] = [1, 2]
    solved = sudoku.solve_many(rows, rules="latin,chaos")
    assert solved[:, 0].tolist() == [1, 2]
    assert sudoku.check_many(solved, rules="latin").tolist() == ["unique"] * 2


def test_an_automaton_reads_a_break_between_its_segments():
    # A 1, the break, and any value but 4.
    moves = [("a", 0, "b"), ("b", 4, "c"), *(("c", symbol, "d") for symbol in range(3))]
    rule = sudoku.nfa(["a"], ["d"], moves, ["r1c1"], ["r1c2"])
    assert sudoku.count(Puzzle("." * 16, rule)) == 48
    with pytest.raises(InvalidInput):
        sudoku.nfa(["a"], ["a"], [("a", -1, "a")], ["r1c1"])


def test_game_ids_and_samurai_are_read():
    assert sudoku.solve("3:a_3aba_,m6s1a5d3") == "132321213"
    (record,) = sudoku.read(("." * 81 + "\n").encode() * 5, format="samurai")
    assert record.puzzle.side == 21
