"""Many puzzles in one call.

A batch is an array of shape ``(n, 81)`` or ``(n, 9, 9)``, or the like for another side, of any
integer type; or a list, a pandas column or an Arrow array of puzzles in any form.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, overload

from .. import _native
from .._errors import InvalidInput, Stopped
from .._search import Options
from ._puzzle import Puzzle, Rules, is_arrow_array, like, rule_string_of, to_native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

INVALID = -1
"""In place of a count: the row is no puzzle."""
UNKNOWN = -2
"""In place of a count: a budget ran out, or possible rules were left out."""
# Fills an array's row that has no result, where all zeros would be the empty grid.
NO_GRID = 127


@dataclass
class _Answers:
    """The rows as a list or an array, and what the native batch has made of them."""

    rows: Any
    numbers: NDArray[Any]
    grids: Any

    def named(self, *names: str) -> NDArray[np.str_]:
        import numpy as np

        # As indices, UNKNOWN and INVALID pick the last two names.
        return np.array([*names, "unknown", "invalid"]).take(self.numbers)

    def grids_with_invalid_marked(self) -> Any:
        """The grids in the form of the rows. In an array, an invalid row is all `NO_GRID`."""
        grids = self.grids_like_rows()
        if not isinstance(grids, list):
            grids[self.numbers == INVALID] = NO_GRID
        return grids

    def grids_like_rows(self) -> Any:
        if not isinstance(self.rows, list):
            kind = self.rows.dtype if self.rows.dtype.kind in "iuf" else self.grids.dtype
            return self.grids.astype(kind, copy=False).reshape(self.rows.shape)
        grids: list[Any] = [None] * len(self.rows)
        for row, grid in self.grids:
            grids[row] = like(self.rows[row], grid)
        return grids


def run_task(
    task: str, puzzles: Any, rules: Rules, options: Mapping[str, object], seed: int = 0
) -> _Answers:
    rows = as_rows(puzzles)
    if isinstance(rows, list):
        is_text = operator.countOf(map(type, rows), str) == len(rows)
        flat: Any = rows if is_text else [_native_or_none(row) for row in rows]
    else:
        flat = _integers(rows)
    numbers, grids, large = _native.run_batch(task, flat, rule_string_of(rules), options, seed)
    answers = _Answers(rows, numbers.astype(object) if large else numbers, grids)
    for row, count in large:
        answers.numbers[row] = count
    return answers


def as_rows(puzzles: Any) -> Any:
    """A list of puzzles, or an array of numbers."""
    import numpy as np

    if isinstance(puzzles, str | bytes | Puzzle | Mapping):
        raise TypeError(f"expected many puzzles, not one {type(puzzles).__name__}")
    if is_arrow_array(puzzles):
        return _arrow_rows(puzzles)
    if not hasattr(puzzles, "__array__"):
        return puzzles if type(puzzles) is list else list(puzzles)
    # An Arrow table of one column.
    if hasattr(puzzles, "schema") and getattr(puzzles, "num_columns", None) == 1:
        return _arrow_rows(puzzles.column(0))
    try:
        array = np.asanyarray(puzzles)
    except Exception as error:
        # A pandas column that Arrow holds can still be read row by row.
        column = getattr(puzzles, "array", None)
        if column is not None and hasattr(column, "__arrow_array__"):
            return _arrow_rows(column.__arrow_array__())
        raise InvalidInput(f"this {type(puzzles).__name__} cannot be read: {error}") from error
    if array.ndim == 0:
        raise InvalidInput("expected many puzzles, not an array without dimensions")
    if array.dtype.kind in "OSTU" or array.shape == (0,):
        return (array[:, 0] if array.shape[1:] == (1,) else array).tolist()
    # A column of nothing but nulls has become one of NaN.
    if array.dtype.kind == "f" and array.shape[1:] in ((), (1,)) and np.isnan(array).all():
        return [None] * len(array)
    side = math.isqrt(math.prod(array.shape[1:]))
    if side < 4 or array.shape[1:] not in ((side * side,), (side, side)):
        raise InvalidInput(f"expected a shape such as (n, 81) or (n, 9, 9), not {array.shape}")
    return np.asarray(np.ma.filled(array, 0))


def _arrow_rows(array: Any) -> list[Any]:
    """The rows of an Arrow array, with ``None`` for a null and for one that cannot be converted."""
    import numpy as np

    # Arrow's errors derive from nothing narrower than `Exception`.
    with suppress(Exception):
        # NumPy is quicker, but only safe for text. In other types it turns a null into NaN, or
        # in a dictionary into another row.
        is_text = str(array.type) in ("string", "large_string")
        return list(np.asarray(array).tolist() if is_text else array.to_pylist())
    rows: list[Any] = [None] * len(array)
    for index in range(len(array)):
        with suppress(Exception):
            rows[index] = array[index].as_py()
    return rows


def _integers(array: NDArray[Any]) -> NDArray[Any]:
    import numpy as np

    if array.dtype.kind == "f":
        array = np.where((array >= 0) & (array < 255) & (array == np.floor(array)), array, 255)
        array = array.astype(np.uint8)
    elif array.dtype.kind not in "iu":
        raise InvalidInput(f"expected an array of numbers, not of {array.dtype}")
    flat = array.reshape(len(array), math.prod(array.shape[1:]))
    return np.require(flat, flat.dtype.newbyteorder("="), ["C", "A"])


def _native_or_none(row: Any) -> str | _native.Puzzle | None:
    try:
        return row if type(row) is str else to_native(row)
    except (InvalidInput, TypeError):
        return None


def count_many(
    puzzles: Iterable[Any],
    *,
    limit: int | None = None,
    rules: Rules = "",
    **options: Unpack[Options],
) -> NDArray[np.int64]:
    """The number of solutions of each puzzle.

    Args:
        puzzles: An array of shape ``(n, 81)`` or ``(n, 9, 9)``, or the like for another side; or a
            list, a pandas column or an Arrow array of puzzles.
        limit: Stop each count at this many. A limit of 2 is the fastest test for uniqueness.
        rules: Rules to add to each, as for `Puzzle`.

    Returns:
        An array with `INVALID` for a row that is no puzzle, and `UNKNOWN` where a budget ran out
        or possible rules were left out.
        If a count is past 63 bits, it is an array of Python's integers.
    """
    return run_task("count", puzzles, rules, {**options, "solution limit": limit}).numbers


def check_many(
    puzzles: Iterable[Any], *, rules: Rules = "", **options: Unpack[Options]
) -> NDArray[np.str_]:
    """The verdict on each: ``unique``, ``multiple``, ``none``, ``unknown`` or ``invalid``.

    The arguments are those of `count_many`.
    """
    return run_task("check", puzzles, rules, options).named("none", "unique", "multiple")


@overload
def solve_many(
    puzzles: Iterable[Any],
    *,
    rules: Rules = "",
    return_status: Literal[False] = False,
    **options: Unpack[Options],
) -> Any: ...
@overload
def solve_many(
    puzzles: Iterable[Any],
    *,
    rules: Rules = "",
    return_status: Literal[True],
    **options: Unpack[Options],
) -> tuple[Any, NDArray[np.str_]]: ...
def solve_many(
    puzzles: Iterable[Any],
    *,
    rules: Rules = "",
    return_status: bool = False,
    **options: Unpack[Options],
) -> Any:
    """A solution of each puzzle. The first arguments are those of `count_many`.

    Args:
        return_status: Also return an array that says of each row whether it is ``solved``,
            ``none``, ``unknown`` or ``invalid``.

    Returns:
        For an array of numbers, one of the same shape and type, in which a row without a solution
        is all zeros. For anything else a list, with ``None`` for such a row.

    Raises:
        Stopped: If a row is unknown and no status was asked for, since that row would
            look unsolvable. Its ``partial`` has the solutions and the status.
    """
    answers = run_task("solve", puzzles, rules, options)
    unknown = int((answers.numbers == UNKNOWN).sum())
    if not return_status and unknown == 0:
        return answers.grids_like_rows()
    both = answers.grids_like_rows(), answers.named("none", "solved")
    if not return_status:
        reason = f"a budget ran out, or rules were left out, on {unknown} rows; see return_status"
        raise Stopped(reason, partial=both)
    return both


def rate_many(
    puzzles: Iterable[Any],
    *,
    rules: Rules = "",
    lower_bounds: bool = False,
    **options: Unpack[Options],
) -> NDArray[np.float64]:
    """The rating of each puzzle, as from `rate`.

    It is NaN for a row that is no unique puzzle, on which a budget ran out, or of whose rating only
    a bound is known.

    Args:
        lower_bounds: Give the least that each rating may be. That is the rating itself, or 9.5 for
            a puzzle that takes nested chains and has cages, lines, dots or over 81 cells.
    """
    import numpy as np

    tenths = run_task("rate at least" if lower_bounds else "rate", puzzles, rules, options).numbers
    return np.where(tenths < 0, np.nan, tenths / 10)


def canonical_many(puzzles: Iterable[Any], **options: Unpack[Options]) -> Any:
    """The `canonical` form of each puzzle, in the shape that `solve_many` gives.

    A row that has no form is ``None`` in a list, and has 127 in every cell of an array.
    """
    return run_task("canonical", puzzles, "", options).grids_with_invalid_marked()
