"""Prose and drawings that may be rules make an answer unknown, as on the command line."""

import json
import pickle

import pytest
from quadrille import RulesLeftOut, sudoku

UNIQUE = "6.4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4"
OPEN = "." + UNIQUE[1:]

pytestmark = pytest.mark.filterwarnings("ignore:left out")


def with_prose(cells):
    return json.dumps({"puzzle": cells, "rules": "Digits in the grey cells are odd."})


def with_drawing(cells):
    puzzle = json.loads(sudoku.Puzzle(cells).to("fpuzzles"))
    return json.dumps({**puzzle, "circle": [{"cells": ["R1C2"]}]})


@pytest.mark.parametrize("text", [with_prose(OPEN), with_drawing(OPEN), with_drawing(UNIQUE)])
def test_a_verdict_that_does_not_stand_raises(text):
    (record,) = sudoku.read(text.encode())
    copies = [pickle.loads(pickle.dumps(record.puzzle)), str(record.puzzle)]
    for puzzle in [text, record.puzzle, sudoku.Puzzle(text, rules="plain"), *copies]:
        for job in [sudoku.check, sudoku.solve, sudoku.solutions, sudoku.canonical]:
            with pytest.raises(RulesLeftOut, match="ignore="):
                job(puzzle)
    with pytest.raises(RulesLeftOut):
        record.puzzle.to("iss")
    assert sudoku.check_many([UNIQUE, text, "oops"]).tolist() == ["unique", "unknown", "invalid"]


def test_only_the_verdict_stands_under_prose():
    text = with_prose(UNIQUE)
    assert sudoku.check(text).verdict == "unique"
    assert sudoku.solve(text) == sudoku.solve(UNIQUE)
    assert sudoku.check_many([text]).tolist() == ["unique"]
    assert sudoku.count_many([text], limit=2).tolist() == [sudoku.UNKNOWN]
    jobs = [sudoku.count, sudoku.sample, sudoku.rate, sudoku.analyze, sudoku.minimize]
    for job in [*jobs, sudoku.explain, sudoku.estimate, sudoku.count_distinct]:
        with pytest.raises(RulesLeftOut) as raised:
            job(text)
        assert raised.value.names == ["rules"]


def test_what_is_ignored_is_no_rule():
    assert sudoku.Puzzle(with_drawing(OPEN)).left_out == ["circle"]
    assert sudoku.count(sudoku.Puzzle(with_drawing(OPEN), ignore="drawings")) == 2
    (record,) = sudoku.read(with_prose(OPEN).encode(), ignore=["rules"])
    assert sudoku.check(record.puzzle).verdict == "multiple"


@pytest.mark.parametrize("form", ["line", "grid", "marks"])
def test_our_own_forms_keep_the_rules(form):
    puzzle = sudoku.Puzzle(OPEN, rules="diagonal,cage:7:r1c1+r1c2")
    assert sudoku.Puzzle(puzzle.to(form)) == puzzle
