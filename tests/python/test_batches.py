"""Many puzzles in one call."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from cases import ALL_GRIDS, EMPTY, FIVE, KILLER, NONE, SOLVED, UNIQUE, WINGED, rows, values
from quadrille import InvalidInput, Stopped, sudoku

GRIDS = np.array([values(UNIQUE), values(FIVE), values(NONE), [10] + [0] * 80, values(UNIQUE)])
COUNTS = [1, 5, 0, sudoku.INVALID, 1]
KINDS = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i4", "f4"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_arrays_of_any_type_and_layout(kind, shape):
    plain = GRIDS.astype(kind).reshape(shape)
    for grids in (plain, np.asfortranarray(plain), np.repeat(plain, 2, axis=0)[::2]):
        assert sudoku.count_many(grids).tolist() == COUNTS
        assert sudoku.count_many(grids, limit=2, threads=1).tolist() == [1, 2, 0, -1, 1]
        solutions, status = sudoku.solve_many(grids, return_status=True)
        assert (solutions.shape, solutions.dtype) == (grids.shape, grids.dtype)
        assert status.tolist() == ["solved", "solved", "none", "invalid", "solved"]
        assert solutions[4].ravel().tolist() == values(SOLVED) and not solutions[2:4].any()


@pytest.mark.parametrize("value", [-1, 256 + 6, 2**32 + 6, -256 + 6, 6.5, np.nan])
def test_a_value_never_wraps_round_to_a_digit(value):
    assert sudoku.count_many(np.array([[value, *values(UNIQUE)[1:]]])).tolist() == [sudoku.INVALID]


def test_columns_of_strings(tmp_path):
    texts = [UNIQUE, FIVE, NONE, "nonsense", None, KILLER, "!" * 81, "é" * 81, "\ud800"]
    counts = [1, 5, 0, -1, -1, sudoku.count(KILLER), -1, -1, -1]
    assert sudoku.count_many(texts).tolist() == counts
    texts, counts = texts[:-1], counts[:-1]
    pd.DataFrame({"puzzle": texts}).to_parquet(tmp_path / "puzzles.parquet")
    columns = [
        iter(texts),
        pd.read_parquet(tmp_path / "puzzles.parquet")["puzzle"],
        pd.Series(texts, index=range(8, 0, -1), dtype="string"),
        pd.Series(texts, dtype="category"),
        pa.array(texts),
        pa.array(texts, pa.large_string()),
        pa.chunked_array([texts[:3], texts[3:]]),
    ]
    for column in columns:
        assert sudoku.count_many(column).tolist() == counts
    assert sudoku.solve_many(pa.array(texts))[:5:2] == [SOLVED, None, None]
    assert sudoku.check_many(np.array(texts[:4], "S")).tolist()[1:] == [
        "multiple",
        "none",
        "invalid",
    ]


def test_a_list_may_mix_forms():
    found = sudoku.solve_many([UNIQUE, rows(UNIQUE), sudoku.Puzzle(UNIQUE), [1, 2], 7])
    assert found == [SOLVED, rows(SOLVED), sudoku.Puzzle(SOLVED), None, None]


@pytest.mark.parametrize("rules", ["", "diagonal", "latin", "box:3x2", "cage:3:r1c1+r1c2"])
def test_bare_lines_are_read_as_each_is_alone(rules):
    rng = np.random.default_rng(1)
    lines = []
    for side in [6, 4, 5, 6, 7, 8, 9] * 40:
        cells = rng.choice([".", "0"], side * side)
        cells[rng.integers(side * side, size=4)] = rng.integers(1, min(side + 2, 10), size=4)
        lines.append("".join(cells))
    # A space after a line takes it through the reader.
    alone = sudoku.count_many([line + " " for line in lines], rules=rules, limit=3).tolist()
    assert {-1, 0, 3} <= set(alone)
    assert sudoku.count_many(lines, rules=rules, limit=3).tolist() == alone


def test_lines_with_their_rules_and_of_large_grids_are_read_as_each_is_alone():
    rng = np.random.default_rng(2)
    lines = []
    for side in [4, 12, 6, 16] * 8:
        ending = rng.choice(["", " rules=diagonal", " rules=anti-king", " rules=nonesuch"])
        for _ in range(4):
            cells = np.full(side * side, ".")
            cells[rng.integers(side * side, size=5)] = rng.choice(
                list("123456789ABCDEFG"[:side]), 5
            )
            lines.append("".join(cells) + ending)
    alone = [sudoku.count_many([line], limit=1)[0] for line in lines]
    assert {-1, 0, 1} <= set(alone)
    assert sudoku.count_many(lines, limit=1).tolist() == alone


def test_shapes():
    assert sudoku.count_many([]).tolist() == [] and sudoku.solve_many(GRIDS[:0]).shape == (0, 81)
    assert sudoku.count_many(np.zeros((2, 4, 4), int), rules="diagonal").tolist() == [48, 48]
    assert sudoku.count_many(["." * 16], rules="diagonal").tolist() == [48]
    assert sudoku.count_many(pd.DataFrame(GRIDS)).tolist() == COUNTS
    for wrong in (GRIDS[0], GRIDS[:, :80], GRIDS.reshape(5, 3, 27), np.zeros((2, 0), int)):
        with pytest.raises(InvalidInput):
            sudoku.count_many(wrong)
    with pytest.raises(TypeError):
        sudoku.count_many(UNIQUE)


def test_counts_of_any_size():
    assert sudoku.count_many([UNIQUE, EMPTY, "x"]).tolist() == [1, ALL_GRIDS, sudoku.INVALID]


def test_a_stopped_row_is_marked_and_costs_no_other():
    puzzles, budget = [SOLVED, "." * 256], {"max_nodes": 3}
    assert sudoku.count_many(puzzles, **budget).tolist() == [1, sudoku.UNKNOWN]
    assert sudoku.check_many(puzzles, **budget).tolist() == ["unique", "unknown"]
    with pytest.raises(Stopped) as caught:
        sudoku.solve_many(puzzles, **budget)
    assert caught.value.partial[0] == [SOLVED, None] and caught.value.partial[1][1] == "unknown"


def test_answers_keep_their_rows_on_any_number_of_threads():
    order = np.random.default_rng(1).integers(0, 5, 20_000)
    texts = [[UNIQUE, FIVE, NONE, "bad", UNIQUE][row] for row in order]
    for threads in (1, 2, 7):
        assert (sudoku.count_many(GRIDS[order], threads=threads) == np.array(COUNTS)[order]).all()
        assert (
            sudoku.solve_many(GRIDS[order], threads=threads) == sudoku.solve_many(GRIDS)[order]
        ).all()
        solved = [own == SOLVED for own in sudoku.solve_many(texts, threads=threads)]
        assert np.array(solved)[order % 4 == 0].all()


def test_ratings_and_canonical_forms():
    ratings = sudoku.rate_many([WINGED, UNIQUE, FIVE, KILLER, "x"])
    assert ratings[:2].tolist() == [4.2, 1.5] and np.isnan(ratings[2:]).all()
    assert sudoku.canonical_many([UNIQUE, KILLER]) == [sudoku.canonical(UNIQUE), None]
    forms = sudoku.canonical_many(GRIDS)
    assert forms[0].tolist() == values(sudoku.canonical(UNIQUE)) and (forms[3] == 127).all()


def test_a_missing_value_never_gets_an_answer():
    texts = [UNIQUE, None, FIVE]
    for column in (
        pa.chunked_array([pa.array(texts).dictionary_encode()]),
        pa.array(texts, pa.binary()),
    ):
        assert sudoku.count_many(column).tolist() == [1, -1, 5]
    assert sudoku.count_many(np.ma.array(["." * 16] * 2, mask=[0, 1])).tolist() == [288, -1]


def test_a_missing_cell_is_a_blank():
    masked = np.ma.array([values(SOLVED)], mask=[[cell == "." for cell in FIVE]])
    assert sudoku.count_many(masked).tolist() == [5] == [sudoku.count(masked[0])]
    assert sudoku.count_many(pa.array([[cell or None for cell in values(FIVE)]])).tolist() == [5]


def test_tables_and_nested_columns(tmp_path):
    pd.DataFrame({"grid": [rows(UNIQUE)]}).to_parquet(tmp_path / "grids.parquet")
    assert sudoku.solve_many(pd.read_parquet(tmp_path / "grids.parquet")["grid"])[
        0
    ].tolist() == rows(SOLVED)
    assert sudoku.solve_many(pa.array([rows(UNIQUE), None])) == [rows(SOLVED), None]
    assert sudoku.count_many(pd.DataFrame(GRIDS).astype("Int64")).tolist() == COUNTS
    assert sudoku.count_many(pd.DataFrame({"puzzle": [FIVE]})).tolist() == [5]
    assert sudoku.solve(pd.DataFrame(rows(UNIQUE))).tolist() == rows(SOLVED)


def test_no_kind_of_bad_row_costs_the_batch():
    assert sudoku.count_many(np.array([UNIQUE.encode(), b"\xff" * 81])).tolist() == [1, -1]
    assert sudoku.count_many([UNIQUE, [1] + [np.zeros(2)] * 80]).tolist() == [1, -1]
    assert sudoku.count_many([UNIQUE, "." * 16], rules="cage:15:r9c1+r9c2").tolist() == [1, -1]
    with pytest.raises(InvalidInput, match="anti-bishop"):
        sudoku.count_many([UNIQUE], rules="anti-bishop")


@pytest.mark.parametrize("engine", ["auto", "dlx", "memo", "stacks"])
def test_every_engine_that_counts_takes_a_limit_of_two(engine):
    assert sudoku.count_many([UNIQUE, FIVE, NONE], limit=2, engine=engine).tolist() == [1, 2, 0]
