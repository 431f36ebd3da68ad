"""No result is silently of another question, and no other library's exception gets through."""

import os
import resource
import signal
import threading
import tracemalloc
import warnings
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from cases import FIVE, SOLVED, UNIQUE, WINGED, queens, values
from quadrille import InvalidInput, Stopped, _long_counts, sudoku
from quadrille.cover import Colour, Problem
from quadrille.tiling import Tiling
from scipy import sparse

# Under a further rule, no nested chains are looked for.
NESTED = (
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
    " rules=odd:r1c1"
)


def test_a_bound_is_no_rating():
    rated = sudoku.rate(NESTED)
    assert (rated.rating, rated.lower_bound, rated.is_lower_bound) == (None, 9.5, True)
    assert sudoku.rate(WINGED).lower_bound == 4.2 and sudoku.rate(FIVE).lower_bound is None
    batch = [NESTED, WINGED, FIVE]
    np.testing.assert_equal(sudoku.rate_many(batch), [np.nan, 4.2, np.nan])
    np.testing.assert_equal(sudoku.rate_many(batch, lower_bounds=True), [9.5, 4.2, np.nan])


ROOMS = {"x": ["a", "room"], "y": ["a"]}


@pytest.mark.parametrize(
    "keywords",
    [
        {"secondary": ["rom"]},
        {"bounds": {"rom": (0, 1)}},
        {"bounds": {"rom": 1}},
        {"primary": ["a", "room"], "bounds": {"rom": 1}},
    ],
)
def test_a_misspelt_item_is_refused(keywords):
    with pytest.raises(InvalidInput, match="'rom', which no option has"):
        Problem(ROOMS, **keywords)


def test_an_unused_item_is_allowed_where_it_can_hide_no_other():
    assert Problem(ROOMS, primary=["a"], secondary=["room", "hall"]).count() == 2
    assert Problem({"x": ["a", Colour("room", 1)]}, secondary=["room"]).count() == 1
    assert Problem.from_matrix([[1, 0]], secondary=[1]).count() == 1
    assert Problem(ROOMS, primary=["a", "room", "hall"], bounds={"hall": 1}).count() == 0


def test_a_message_names_keywords_and_no_flags():
    (record,) = sudoku.read(b"1234341221434...", column="nowhere")
    assert "give column= a name" in record.error and "--" not in record.error


def test_negative_costs_are_written_as_given():
    problem = Problem([["a"], ["b"], ["a", "b"]], costs=[-5, 2, 0])
    assert Problem.parse(problem.to("dlx")).cheapest(2) == problem.cheapest(2)
    assert "|-5" in problem.to("dlx")


def test_more_colours_than_knuths_programs_take_get_a_warning():
    problem = Problem([["a", Colour("x", colour)] for colour in range(300)])
    with pytest.warns(UserWarning, match="300 colours"):
        assert Problem.parse(problem.to("dlx")).count() == 300


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def checkpoint(tmp_path, monkeypatch):
    """A count of 12 queens that has begun, and is saved as often as can be."""
    monkeypatch.setattr(_long_counts, "SAVE_SECONDS", 0.0)
    path = tmp_path / "run"
    with pytest.raises(Stopped):
        queens(12).count(checkpoint=path, max_nodes=30_000)
    saved = path.read_bytes()
    yield path
    assert os.listdir(tmp_path) == ["run"] and path.read_bytes() == saved


def test_a_failed_save_is_reported_and_costs_no_count(checkpoint):
    with pytest.warns(UserWarning, match="cannot save .*run") as caught, full_disk():
        assert queens(12).count(checkpoint=checkpoint) == 14_200
    # One is from the last save, and so the others are from within the count.
    assert len(caught) > 1


def test_a_stopped_count_that_is_not_saved_raises(checkpoint):
    with pytest.warns(UserWarning, match="cannot save"), pytest.raises(OSError), full_disk():
        queens(12).count(checkpoint=checkpoint, max_nodes=1000)


def test_a_failed_save_raises_where_warnings_are_errors(checkpoint):
    with warnings.catch_warnings(), pytest.raises(UserWarning, match="cannot save"), full_disk():
        warnings.simplefilter("error")
        queens(12).count(checkpoint=checkpoint)


@pytest.mark.parametrize(
    "matrix, noun",
    [
        (np.broadcast_to(np.uint8(1), (10**6, 10**6)), "entries"),
        (np.broadcast_to(np.uint8(0), (1, 10**7 + 1)), "items"),
        (sparse.coo_array((10**10, 2)), "options"),
    ],
)
def test_a_matrix_past_a_limit_is_refused_before_it_is_copied(matrix, noun):
    tracemalloc.start()
    try:
        with pytest.raises(InvalidInput, match=f"limit of .* {noun}"):
            Problem.from_matrix(matrix)
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()


def test_ctrl_c_ends_the_writing_of_a_problem():
    # Some 10¹⁰ clauses.
    problem = Problem([["a"]] * 100_000, bounds={"a": 20_000})
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        problem.to("cnf")


def test_ctrl_c_ends_the_laying_out_of_a_tiling():
    tiling = Tiling.__new__(Tiling)
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    # Left alone, it would lay out 50 million cells and then find that there are too many.
    with pytest.raises(KeyboardInterrupt) as caught:
        tiling.__init__("board 1000x1000\npieces pentominoes")
    assert caught.value.__context__ is None


def with_bad_utf8():
    return pa.array([UNIQUE.encode(), b"\xff", FIVE.encode()]).view(pa.string())


def string_dtype(**keywords):
    if not hasattr(getattr(np, "dtypes", None), "StringDType"):
        pytest.skip("this NumPy has no StringDType")
    return np.dtypes.StringDType(**keywords)


TEXTS = [UNIQUE, None, FIVE]
CELLS = [values(UNIQUE), None, values(FIVE)]
BATCHES = {
    "StringDType": lambda: np.array([UNIQUE, "", FIVE], string_dtype()),
    "StringDType with None": lambda: np.array(TEXTS, string_dtype(na_object=None)),
    "StringDType with NaN": lambda: np.array(
        [UNIQUE, np.nan, FIVE], string_dtype(na_object=np.nan)
    ),
    "pandas strings": lambda: pd.Series(TEXTS, dtype="string"),
    "pandas categories": lambda: pd.Series(TEXTS, dtype="category"),
    "pandas lists": lambda: pd.Series(CELLS, dtype=pd.ArrowDtype(pa.list_(pa.int8()))),
    "pandas bad UTF-8": lambda: pd.Series(pd.arrays.ArrowExtensionArray(with_bad_utf8())),
    "Arrow views": lambda: pa.array(TEXTS, pa.string_view()),
    "Arrow lists": lambda: pa.array(CELLS, pa.list_(pa.int8(), 81)),
    "Arrow bad UTF-8": with_bad_utf8,
    "Arrow chunks": lambda: pa.chunked_array([with_bad_utf8()]),
    "Arrow table": lambda: pa.table({"puzzle": pa.array(TEXTS).dictionary_encode()}),
    "Arrow rows": lambda: [pa.array(CELLS[0]), pa.array([None, 1]), pa.array(CELLS[2])],
    "Arrow scalars": lambda: list(pa.array(TEXTS)),
    "surrogate": lambda: [UNIQUE, np.str_("\ud800"), FIVE],
    "arrays without dimensions": lambda: [UNIQUE, [np.array(1)] * 81, FIVE],
}


@pytest.mark.parametrize("batch", BATCHES.values(), ids=BATCHES)
def test_a_null_or_unreadable_row_costs_no_other(batch):
    assert sudoku.count_many(batch()).tolist() == [1, -1, 5]
    assert [row is None for row in sudoku.solve_many(batch())] == [False, True, False]


def test_a_batch_of_nothing_but_nulls_is_all_invalid():
    for batch in (pa.nulls(2), pd.Series([np.nan] * 2), pa.array([2**62] * 2, pa.timestamp("s"))):
        assert sudoku.check_many(batch).tolist() == ["invalid"] * 2


def test_a_null_cell_of_an_arrow_row_is_a_blank():
    row = pa.array([cell or None for cell in values(UNIQUE)])
    assert sudoku.solve_many([row])[0].tolist() == values(SOLVED)


def test_a_batch_that_cannot_be_converted_is_invalid_input():
    for batch in (pa.table({"a": with_bad_utf8(), "b": [1, 2, 3]}), np.array(UNIQUE)):
        with pytest.raises(InvalidInput):
            sudoku.count_many(batch)


@pytest.mark.parametrize(
    "answer", [None, 7, "", "junk", "\ud800", SOLVED[:80], [[1, 2], [3]], [10] * 81, [{}], {"a": 1}]
)
def test_a_malformed_answer_is_no_solution(answer):
    assert sudoku.Puzzle(UNIQUE).is_solution(answer) is False
    assert Problem(ROOMS).is_solution(answer) is False
    assert Tiling("board 1x2\npiece I\n##").is_solution(answer) is False
