"""Sudoku and its relatives, on boards up to 36×36, and under some eighty variant rules.

Wherever a puzzle is wanted, it may be a `Puzzle`, a string or a link in any form that the command
line reads, a list or a list of rows, or an array. A blank is 0 or ``None``. A solution comes back
in the same form.

>>> solve([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [0, 0, 0, 0]])[3]
[4, 3, 2, 1]
>>> count("................")
288
"""

from ._batches import (
    INVALID,
    UNKNOWN,
    canonical_many,
    check_many,
    count_many,
    rate_many,
    solve_many,
)
from ._files import Record, book, read
from ._puzzle import Puzzle, PuzzleLike
from ._rules import nfa
from ._searches import (
    check,
    classes,
    count,
    count_distinct,
    estimate,
    prove,
    sample,
    solutions,
    solve,
)
from ._tools import (
    Analysis,
    Explanation,
    Hint,
    Rated,
    Step,
    analyze,
    canonical,
    count_candidates,
    explain,
    generate,
    hint,
    minimize,
    rate,
)
from ._training import score_many, shuffle_many

__all__ = [
    "INVALID",
    "UNKNOWN",
    "Analysis",
    "Explanation",
    "Hint",
    "Puzzle",
    "PuzzleLike",
    "Rated",
    "Record",
    "Step",
    "analyze",
    "book",
    "canonical",
    "canonical_many",
    "check",
    "check_many",
    "classes",
    "count",
    "count_candidates",
    "count_distinct",
    "count_many",
    "estimate",
    "explain",
    "generate",
    "hint",
    "minimize",
    "nfa",
    "prove",
    "rate",
    "rate_many",
    "read",
    "sample",
    "score_many",
    "shuffle_many",
    "solutions",
    "solve",
    "solve_many",
]
