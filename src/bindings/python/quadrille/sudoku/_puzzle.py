"""A puzzle, and the way from each form that callers have and back."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, Union

from .. import _native
from .._errors import InvalidInput, Unsupported
from .._search import natural

if TYPE_CHECKING:
    from numpy.typing import NDArray

PuzzleLike: TypeAlias = Union["Puzzle", str, Sequence[Any], "NDArray[Any]"]
"""Any form of a puzzle."""
P = TypeVar("P", bound=PuzzleLike)
Rules: TypeAlias = str | Iterable[str]

BLANKS = ("", ".", " ", "_")


class Puzzle:
    """A Sudoku with its rules. It never changes, it pickles, and it draws itself in a notebook.

    Args:
        source: Any form of a puzzle.
        rules: Rules to add, such as ``"diagonal,anti-king"`` or ``["cage:7:r1c1+r1c2"]``.
        ignore: Keys, rules or drawings of a text to take for no rule, as in `read`.

    Raises:
        InvalidInput: If it cannot be read. Givens that clash are no error, but have no solution.
    """

    __slots__ = ("_subject",)
    _subject: _native.Puzzle

    def __init__(self, source: PuzzleLike, rules: Rules = "", ignore: Iterable[str] = ()) -> None:
        if ignore and isinstance(source, str | bytes):
            text = source.decode(errors="replace") if isinstance(source, bytes) else source
            source = wrap(_native.Puzzle(text, names_of(ignore)))
        elif ignore:
            raise InvalidInput("ignore is for a puzzle that is given as text")
        self._subject = to_native(source, rule_string_of(rules))

    @property
    def side(self) -> int:
        """The number of rows."""
        return len(self._subject.rows())

    @property
    def values(self) -> range:
        """The values that a cell may hold."""
        least, greatest = self._subject.value_range()
        return range(least, greatest + 1)

    @property
    def givens(self) -> list[list[int]]:
        """Its rows, with 0 for a blank or a hole. Where 0 is a value, those are -1."""
        blank = self.values.start - 1
        return [[blank if cell is None else cell for cell in row] for row in self._subject.rows()]

    @property
    def extra_cells(self) -> dict[str, int | None]:
        """The cells outside the grid by name, each with its value if it has one."""
        return dict(self._subject.extra_cells())

    @property
    def rules(self) -> str:
        """How its rules differ from the plain ones."""
        return self._subject.rules()

    @property
    def left_out(self) -> list[str]:
        """The names of the prose and drawings that may be rules, and that it lacks.

        While there are any, a search raises `RulesLeftOut` unless its verdict stands without them.
        """
        return self._subject.left_out()

    def is_solution(self, grid: PuzzleLike) -> bool:
        """Whether a grid keeps the givens and the rules, by their definitions and with no search.

        Anything that is no grid is no solution.

        Raises:
            Unsupported: If the puzzle has extra cells, and the grid gives them no values.
        """
        try:
            answer = self._filled_with(grid)
        except (InvalidInput, TypeError):
            return False
        if None in dict(answer.extra_cells()).values() and 0 not in answer.values():
            raise Unsupported("the extra cells need values too; to find them, solve the full grid")
        return self._subject.is_solved_by(answer)

    def _filled_with(self, grid: PuzzleLike) -> _native.Puzzle:
        if self._subject.is_usual() or isinstance(grid, Puzzle):
            return to_native(grid)
        # On such a board the values alone do not show where they belong.
        text = grid if isinstance(grid, str) else self._text_of(_as_list(grid))
        answer = self._subject.read_grid(text)
        if answer is None:
            raise InvalidInput("this is no grid of values for the puzzle")
        return answer

    def _text_of(self, cells: Any) -> str:
        """The values of a list or of rows, without the holes."""
        flat = [cell for row in cells for cell in row] if _is_nested(cells) else cells
        return " ".join(str(cell) for cell in flat if cell in self.values)

    def shuffled(self, seed: int) -> Puzzle:
        """An equivalent puzzle, relabelled and rearranged at random."""
        return wrap(self._subject.shuffled(natural("seed", seed)))

    def to(self, format: str) -> str:
        """The puzzle in another form.

        Args:
            format: ``line``, ``grid``, ``marks``, ``svg``, ``fpuzzles``, ``link``, ``iss``,
                ``iss-link``, ``killer``, ``killer-numbers``, ``dlx``, ``cnf``, ``lp`` or ``opb``.

        Raises:
            Unsupported: If that cannot hold one of its rules.
        """
        return self._subject.write(format)

    def to_svg(self, solution: PuzzleLike | None = None) -> str:
        """A picture of the puzzle and its rules, with a solution filled in if one is given."""
        return self._subject.svg(None if solution is None else self._filled_with(solution))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        line = self.to("line")
        if self.side <= 9 or not self._subject.is_usual():
            return line
        # A few givens may not show which alphabet they are in.
        with suppress(InvalidInput):
            if _native.Puzzle(line, ["prose", "drawings"]).values() == self._subject.values():
                return line
        return self._subject.with_alphabet("numbers").write("line")

    def __repr__(self) -> str:
        return f"Puzzle({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._subject == other._subject if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._subject.values())

    def __reduce__(self) -> tuple[Any, ...]:
        # In numbers, since a few givens may not show which alphabet they are in.
        native = self._subject
        text = native.with_doubt("null").with_alphabet("numbers").write("line")
        return _unpickle, (text, native.alphabet(), native.doubt())


def _unpickle(text: str, alphabet: str, doubt: str) -> Puzzle:
    return wrap(_native.Puzzle(text).with_alphabet(alphabet).with_doubt(doubt))


def wrap(native: _native.Puzzle) -> Puzzle:
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._subject = native
    return puzzle


def rule_string_of(rules: Rules) -> str:
    return rules if isinstance(rules, str) else ",".join(rules)


def names_of(ignore: Iterable[str]) -> list[str]:
    return ignore.split(",") if isinstance(ignore, str) else list(ignore)


def to_native(source: Any, rule_string: str = "") -> _native.Puzzle:
    source = _without_arrow_scalar(source)
    if isinstance(source, bytes):
        source = source.decode(errors="replace")
    if isinstance(source, Puzzle | str):
        try:
            native = source._subject if isinstance(source, Puzzle) else _native.Puzzle(source)
        except UnicodeEncodeError as error:
            raise InvalidInput(f"this is no text: {error}") from None
        return native.with_rules(rule_string) if rule_string else native
    cells = _as_list(source)
    if not isinstance(cells, list | tuple):
        kind = type(source).__name__
        raise TypeError(f"expected a puzzle as a string, a list or an array, not {kind}")
    if _is_nested(cells):
        if not all(hasattr(row, "__len__") and len(row) == len(cells) for row in cells):
            raise InvalidInput(f"a puzzle with {len(cells)} rows needs as many cells in each")
        cells = [cell for row in cells for cell in row]
    try:
        values = bytes(cells)
    except (TypeError, ValueError):
        values = bytes(map(_value, cells))
    return _native.Puzzle.of_values(values, rule_string)


def _without_arrow_scalar(source: Any) -> Any:
    """Unwraps an Arrow scalar, which is what iterating over an Arrow array gives."""
    if not hasattr(source, "as_py"):
        return source
    try:
        return source.as_py()
    except (ValueError, OverflowError) as error:
        raise InvalidInput(f"this {type(source).__name__} cannot be read: {error}") from error


def _as_list(source: Any) -> Any:
    """Another library's array or table as lists. Anything else stays as it is."""
    try:
        if is_arrow_array(source):
            return source.to_pylist()
        cells = source.to_numpy() if hasattr(source, "to_numpy") else source
        return cells.tolist() if hasattr(cells, "tolist") else cells
    except Exception as error:
        # Each library has errors of its own, and Arrow's derive from nothing narrower.
        raise InvalidInput(f"this {type(source).__name__} cannot be read: {error}") from error


def is_arrow_array(source: Any) -> bool:
    return hasattr(source, "to_pylist") and hasattr(source, "type")


def like(source: Any, native: _native.Puzzle) -> Any:
    """A grid in the form of the puzzle that it came from."""
    source = _without_arrow_scalar(source)
    if isinstance(source, str | bytes):
        return native.cells()
    if isinstance(source, Puzzle):
        return wrap(native)
    if isinstance(source, list | tuple):
        return _rows(native.values()) if _is_nested(source) else list(native.values())
    import numpy as np

    array = np.asarray(source)
    kind = array.dtype if array.dtype.kind in "iuf" else np.uint8
    values = np.frombuffer(native.values(), np.uint8).astype(kind)
    # Parquet gives a list of rows as an array of arrays.
    return values.reshape(array.shape if array.size == values.size else (len(array), -1))


def _is_nested(cells: Sequence[Any]) -> bool:
    first = cells[0] if cells else None
    return hasattr(first, "__len__") and (not isinstance(first, str) or len(first) == len(cells))


def _value(cell: Any) -> int:
    if cell is None or (isinstance(cell, str) and cell in BLANKS):
        return 0
    try:
        if float(cell).is_integer() and 0 <= float(cell) < 256:
            return int(float(cell))
    except (TypeError, ValueError, OverflowError):
        pass
    raise InvalidInput(f"a cell must be a whole number from 0 to the side, or None, not {cell!r}")


def _rows(values: bytes) -> list[list[int]]:
    side = math.isqrt(len(values))
    return [list(values[start : start + side]) for start in range(0, len(values), side)]
