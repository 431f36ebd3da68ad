"""Files of puzzles, and books."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Literal

from .. import _native
from .._search import Options
from ._puzzle import Puzzle, PuzzleLike, Rules, names_of, rule_string_of, to_native, wrap

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Record:
    """One record of a file.

    Attributes:
        line: The line on which it starts, from 1.
        id: Its own id or title, if it has one.
        puzzle: ``None`` if it cannot be read.
        error: Why not.
        solution: The solution that it states, which may be wrong.
        fields: Its other columns or keys.
        left_out: What it says that no verdict takes account of, such as rules in prose.
    """

    line: int
    id: str | None
    puzzle: Puzzle | None
    error: str | None
    solution: str | None
    fields: dict[str, str]
    left_out: list[str]


def read(
    source: str | os.PathLike[str] | bytes,
    *,
    format: Literal["line", "grid", "marks", "csv", "json", "iss", "samurai"] | None = None,
    column: str | None = None,
    alphabet: Literal["digits", "hex", "letters", "numbers"] | None = None,
    rules: Rules = "",
    ignore: Iterable[str] = (),
) -> Iterator[Record]:
    """The records of a file, lazily. One that is faulty has an ``error``, and reading goes on.

    Args:
        source: A path, or the bytes of a file. It may be gzipped.
        format: The default is to tell it from the content.
        column: The column or key that has the puzzle, where that is not clear.
        alphabet: How values are written, where that is not clear.
        rules: Named rules to add to each puzzle, such as ``"diagonal"``.
        ignore: Keys, columns or rules to take for no rule. ``drawings``, ``prose`` and ``remarks``
            each name all of a kind.
    """
    if not isinstance(source, bytes):
        # Python's own error names the file.
        os.stat(source)
    names = [name for name in rule_string_of(rules).split(",") if name]
    records = _native.Records(source, format, column, alphabet, names, names_of(ignore))
    return (
        Record(line, id, puzzle and wrap(puzzle), error, solution, dict(fields), left_out)
        for line, id, puzzle, error, solution, fields, left_out in chain.from_iterable(
            iter(records.read, [])
        )
    )


def book(
    puzzles: Iterable[PuzzleLike] | Mapping[str, PuzzleLike],
    *,
    title: str | None = None,
    per_page: int = 4,
    paper: Literal["a4", "letter", "a5", "5x8", "6x9", "7x10", "8x10"] = "a4",
    **options: Unpack[Options],
) -> bytes:
    """A PDF to print, with ratings and with the answers at the back.

    The puzzles may be given by their titles. One that is not unique gets a warning.
    """
    titled: Iterable[tuple[str | None, PuzzleLike]] = (
        puzzles.items() if isinstance(puzzles, Mapping) else ((None, puzzle) for puzzle in puzzles)
    )
    entries = [(to_native(puzzle), puzzle_title) for puzzle_title, puzzle in titled]
    pdf, doubtful = _native.book(entries, title, paper, per_page, options)
    for index in doubtful:
        warnings.warn(f"puzzle {index + 1} of the book is not unique", stacklevel=2)
    return pdf
