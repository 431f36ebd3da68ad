"""Batches for those who train and judge models."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .._errors import InvalidInput, RulesLeftOut
from .._search import Options, seeded
from ._batches import as_rows, check_many, run_task
from ._puzzle import Rules, rule_string_of, to_native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack


def score_many(
    puzzles: Iterable[Any], answers: Iterable[Any], *, rules: Rules = ""
) -> NDArray[np.bool_]:
    """Whether each answer solves its puzzle. Any solution counts, and a malformed answer is wrong.

    Raises:
        InvalidInput: If a puzzle is faulty, or there are not as many answers as puzzles.
    """
    import numpy as np

    puzzle_rows = as_rows(puzzles)
    answer_rows = as_rows(answers)
    if len(puzzle_rows) != len(answer_rows):
        raise InvalidInput(f"there are {len(puzzle_rows)} puzzles and {len(answer_rows)} answers")
    are_arrays = not isinstance(puzzle_rows, list) and not isinstance(answer_rows, list)
    if are_arrays and puzzle_rows.size == answer_rows.size > 0:
        return _score_arrays(puzzle_rows, answer_rows, rules)
    scores = np.zeros(len(puzzle_rows), dtype=bool)
    rule_string = rule_string_of(rules)
    for row, (puzzle, answer) in enumerate(zip(puzzle_rows, answer_rows, strict=True)):
        try:
            native = to_native(puzzle)
        except (InvalidInput, TypeError) as error:
            raise InvalidInput(f"puzzle {row}: {error}") from error
        if rule_string:
            native = native.with_rules(rule_string)
        try:
            grid = to_native(answer)
        except (InvalidInput, RulesLeftOut, TypeError):
            continue
        scores[row] = native.is_solved_by(grid)
    return scores


def _score_arrays(puzzles: NDArray[Any], answers: NDArray[Any], rules: Rules) -> NDArray[np.bool_]:
    import numpy as np

    givens = puzzles.reshape(len(puzzles), -1)
    grids = answers.reshape(givens.shape)
    side = round(givens.shape[1] ** 0.5)
    faulty_rows = np.flatnonzero(~np.isin(givens, range(side + 1)).all(axis=1))
    if len(faulty_rows):
        raise InvalidInput(f"puzzle {faulty_rows[0]}: a value is not from 0 to {side}")
    scores: NDArray[np.bool_] = ((grids != 0) & ((givens == 0) | (givens == grids))).all(axis=1)
    # A full grid is unique just if it keeps the rules.
    scores[scores] = check_many(grids[scores], rules=rules) == "unique"
    return scores


def shuffle_many(puzzles: Iterable[Any], *, seed: int, **options: Unpack[Options]) -> Any:
    """A random equivalent of each plain puzzle, in the shape that `solve_many` gives.

    How a row is changed depends only on the seed, its place and its size. So one seed changes a
    batch of puzzles and that of their solutions alike.

    A row that is no plain puzzle is ``None`` in a list, and has 127 in every cell of an array.
    """
    return run_task("shuffle", puzzles, "", options, seeded(seed)).grids_with_invalid_marked()
