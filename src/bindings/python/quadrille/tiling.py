"""Packing pieces into a board, flat or solid.

>>> tiling = Tiling("board 3x20\\npieces pentominoes")
>>> tiling.count_distinct()
Classes(count=2, total=8, group_order=4)
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .cover import CoverOptions, Problem

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Packing", "Placement", "Tiling"]


class Placement(NamedTuple):
    """A piece on the board.

    Attributes:
        piece: Its name.
        cells: Each is ``(row, column)`` from 0, or in a solid ``(layer, row, column)``.
    """

    piece: str
    cells: tuple[tuple[int, ...], ...]


class Packing(list[Placement]):
    """A solution of a tiling: a list that prints as a drawing, and draws itself in a notebook."""

    def __init__(self, tiling: Tiling, placements: Sequence[Placement]) -> None:
        super().__init__(placements)
        self._tiling = tiling

    def __str__(self) -> str:
        return self._tiling._subject.draw(self._tiling._numbers(self), False)

    def to_svg(self) -> str:
        """The picture."""
        return self._tiling.to_svg(self)

    _repr_svg_ = to_svg


class Tiling(Problem[Placement]):
    """A board and pieces: a `Problem` whose labels are placements.

    Each of its solutions is a `Packing`. They are distinct unless a rotation or a reflection of the
    board takes one to the other.

    Args:
        text: That of a ``.tiles`` file.
    """

    def __init__(self, text: str | bytes) -> None:
        self._load_text(text, "tiles", 0)

    @staticmethod
    def parse(text: str | bytes) -> Tiling:  # type: ignore[override]
        """The tiling in the text of a ``.tiles`` file."""
        return Tiling(text)

    @staticmethod
    def read(path: str | PathLike[str]) -> Tiling:  # type: ignore[override]
        """The tiling in a ``.tiles`` file."""
        return Tiling(Path(path).read_bytes())

    @cached_property
    def labels(self) -> Sequence[Placement]:
        """Every way to put a piece on the board."""
        # One at a time, so that Ctrl-C is seen on a large board.
        found = (self._subject.placement(option) for option in range(self._subject.option_count()))
        placements = [placement for placement in found if placement is not None]
        # Each cell comes with its layer first, which a flat board leaves out.
        is_solid = any(cell[0] for _, cells in placements for cell in cells)
        skipped = 0 if is_solid else 1
        return tuple(
            Placement(piece, tuple(tuple(cell[skipped:]) for cell in cells))
            for piece, cells in placements
        )

    if TYPE_CHECKING:

        def solve(self, **options: Unpack[CoverOptions]) -> Packing | None: ...
        def solutions(
            self,
            *,
            limit: int | None = None,
            distinct: bool = False,
            **options: Unpack[CoverOptions],
        ) -> Iterator[Packing]: ...
        def sample(  # type: ignore[override]
            self, k: int = 1, *, seed: int | None = None, **options: Unpack[CoverOptions]
        ) -> list[Packing]: ...

    def _solution(self, numbers: list[int]) -> Packing:
        return Packing(self, self._labelled(numbers))

    def to_svg(self, solution: Sequence[Placement] | None = None) -> str:
        """A picture of the board, with a solution on it if one is given."""
        return self._subject.draw(None if solution is None else self._numbers(solution), True)

    def _repr_svg_(self) -> str:
        return self.to_svg()
