"""A setter's tools. Cells are named as on the command line: ``r1c1`` is the top left."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from .. import _native
from .._errors import InvalidInput
from .._search import Options, Verdict, natural, seeded
from ._puzzle import P, Puzzle, PuzzleLike, Rules, like, rule_string_of, to_native, wrap

if TYPE_CHECKING:
    from typing_extensions import Unpack

Band: TypeAlias = tuple[float | None, float | None]

_DRAWINGS = ("thermo", "arrow", "kropki", "sandwich", "kenken", "futoshiki")


@dataclass(frozen=True)
class Analysis:
    """A verdict, with what a setter can do about it. What does not apply is empty.

    Attributes:
        verdict: ``"unique"``, ``"multiple"`` or ``"none"``.
        minimal: If it is unique: whether every clue is needed.
        spare: The givens that can go, each taken alone.
        spare_rules: The cages, lines and dots that can go, each taken alone.
        candidates: With several solutions: the values that each open cell has in one of them.
        add: Clues that together make it unique.
        conflict: With none: givens that conflict, of which none is spare.
        conflict_rules: The cages, lines and dots that the conflict takes too.
        repairs: Each given without which there is a solution.
        repair_rules: Each cage, line or dot without which there is a solution.
        corrections: Cages with another sum that makes the puzzle unique.
    """

    verdict: Verdict
    minimal: bool | None = None
    spare: list[str] = field(default_factory=list)
    spare_rules: list[str] = field(default_factory=list)
    candidates: dict[str, list[int]] = field(default_factory=dict)
    add: dict[str, int] = field(default_factory=dict)
    conflict: list[str] = field(default_factory=list)
    conflict_rules: list[str] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    repair_rules: list[str] = field(default_factory=list)
    corrections: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Step:
    """One deduction.

    Attributes:
        technique: Its kind, such as ``"xy-wing"``.
        reason: Why it holds, in words.
        placed: The cell that it fills and the value, if it fills one.
        removed: Otherwise the candidates that it removes.
        cells: From `rate`: the cells that it rests on.
        rating: From `rate`: how hard it is.
    """

    technique: str
    reason: str
    placed: tuple[str, int] | None
    removed: list[tuple[str, int]] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    rating: float | None = None


@dataclass(frozen=True)
class Rated:
    """How hard a puzzle is, on the scale of Sudoku Explainer.

    Attributes:
        rating: That of its hardest step; ``None`` if it is not unique, or only a bound is known.
        lower_bound: The least that the rating may be: the rating itself, or 9.5 if it takes
            nested chains and has cages, lines, dots or over 81 cells. ``None`` unless it is unique.
        is_lower_bound: Whether only the bound is known.
        technique: That of the hardest step.
        verdict: ``"unique"``, ``"multiple"`` or ``"none"``.
        steps: Empty unless they were asked for.
        first_step: The rating of its first step (ED), or a lower bound on that.
        first_placement: The highest rating up to its first placement (EP), or a lower bound.
        scale: ``"sudoku-explainer"``, or ``"quadrille"`` if it has cages, lines or dots.
    """

    rating: float | None
    lower_bound: float | None
    is_lower_bound: bool
    technique: str | None
    verdict: Verdict
    steps: list[Step] = field(repr=False)
    first_step: float | None = field(repr=False)
    first_placement: float | None = field(repr=False)
    scale: str = field(repr=False)


@dataclass(frozen=True)
class Hint:
    """What a player should do next. Values are given with their cells.

    Attributes:
        placed: The easiest next placement; ``None`` if there is a mistake, the grid is full, or
            the puzzle is not unique.
        wrong_entries: The player's values that are wrong.
        wrong_removals: The pencil marks that the player should not have removed.
        verdict: That of the puzzle.
        steps: The step that places the value, after those that it needs. If no technique applies
            there is none, and the value is from the solution.
    """

    placed: tuple[str, int] | None
    wrong_entries: list[tuple[str, int]]
    wrong_removals: list[tuple[str, int]]
    verdict: Verdict
    steps: list[Step] = field(repr=False)


@dataclass(frozen=True)
class Explanation:
    """How far singles and trials get.

    Attributes:
        grade: The hardest technique: ``naked-single``, ``hidden-single``, ``trial`` or ``search``.
        verdict: ``"unique"``, ``"multiple"`` or ``"none"``.
        steps: The deductions, in order.
        remaining: The grid after them, with pencil marks.
        contradiction: What they end in, if they do.
    """

    grade: str
    verdict: Verdict
    steps: list[Step] = field(repr=False)
    remaining: Puzzle
    contradiction: str | None


def analyze(puzzle: PuzzleLike, **options: Unpack[Options]) -> Analysis:
    """Spare clues, clues to add, or clues that conflict, as the verdict has it."""
    return Analysis(**json.loads(_native.analyze(to_native(puzzle), options)))


def count_candidates(puzzle: PuzzleLike, **options: Unpack[Options]) -> dict[str, dict[int, int]]:
    """For each cell, the values that it has in some solution, and in how many."""
    native = to_native(puzzle)
    least, _ = native.value_range()
    return {
        cell: {value: count for value, count in enumerate(counts, least) if count}
        for cell, counts in _native.count_candidates(native, options)
    }


def minimize(
    puzzle: PuzzleLike,
    *,
    seed: int | None = None,
    drop_rules: bool = False,
    **options: Unpack[Options],
) -> Puzzle:
    """The puzzle without the clues that it can spare.

    Args:
        seed: Try them in a random order, not in reading order.
        drop_rules: Then also drop the cages, lines and dots that can go.

    Raises:
        InvalidInput: If it is not unique to begin with.
    """
    order = None if seed is None else natural("seed", seed)
    return wrap(_native.minimize(to_native(puzzle), order, drop_rules, options))


def rate(puzzle: PuzzleLike, *, steps: bool = False, **options: Unpack[Options]) -> Rated:
    """The rating, and if asked the steps. Equivalent plain 9×9 puzzles have the same.

    Raises:
        Unsupported: If no step can use one of its rules.
    """
    rated = json.loads(_native.rate(to_native(puzzle), steps, options))
    is_lower_bound = (rated["rating"] or "").startswith(">=")
    lower_bound = _least(rated["rating"])
    return Rated(
        None if is_lower_bound else lower_bound,
        lower_bound,
        is_lower_bound,
        rated["technique"],
        rated["verdict"],
        list(map(_rated_step, rated["steps"])),
        _least(rated["first_step"]),
        _least(rated["first_placement"]),
        rated["scale"],
    )


def _least(rating: str | None) -> float | None:
    return None if rating is None else float(rating.removeprefix(">="))


def _rated_step(step: dict[str, Any]) -> Step:
    return Step(
        step["technique"],
        step["reason"],
        step["placed"] and _candidate(step["placed"]),
        list(map(_candidate, step["removed"])),
        step["cells"],
        float(step["rating"]),
    )


def hint(
    puzzle: PuzzleLike, position: PuzzleLike | None = None, **options: Unpack[Options]
) -> Hint:
    """The easiest next placement, or else a player's mistakes.

    Args:
        position: The player's grid so far, with or without pencil marks.
    """
    played = None if position is None else to_native(position)
    found = json.loads(_native.hint(to_native(puzzle), played, options))
    mistakes = found["mistakes"]
    return Hint(
        found["placed"] and _candidate(found["placed"]),
        [_candidate(mistake) for mistake in mistakes if mistake["kind"] == "entry"],
        [_candidate(mistake) for mistake in mistakes if mistake["kind"] == "removed-mark"],
        found["verdict"],
        list(map(_rated_step, found["steps"])),
    )


def explain(puzzle: PuzzleLike, **options: Unpack[Options]) -> Explanation:
    """Solves any puzzle by singles and trials, and says how. For how hard it is, see `rate`."""
    found = json.loads(_native.explain(to_native(puzzle), options))
    steps = [Step(step["rule"], step["reason"], _candidate(step)) for step in found["steps"]]
    remaining = Puzzle(found["remaining"])
    return Explanation(found["grade"], found["verdict"], steps, remaining, found["contradiction"])


def _candidate(fields: dict[str, Any]) -> tuple[str, int]:
    return fields["cell"], fields["value"]


def canonical(puzzle: P) -> P:
    """The least equivalent of a plain 4×4, 6×6 or 9×9, in its form. No release changes it."""
    return cast("P", like(puzzle, to_native(puzzle).canonical()))


def generate(
    n: int = 1,
    *,
    size: int = 9,
    rules: Rules = "",
    clue_symmetry: str = "none",
    clues: int | tuple[int | None, int | None] | None = None,
    pattern: str | None = None,
    needs: str | None = None,
    rating: float | Band | Sequence[Band] | None = None,
    grade: str | None = None,
    distinct: bool = False,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Iterator[Puzzle]:
    """Makes ``n`` puzzles, lazily. Each has one solution, and by default is minimal.

    Args:
        size: The side.
        rules: As for `Puzzle`. With ``killer`` or ``jigsaw``, each has its own cages or regions.
            ``thermo``, ``arrow``, ``kropki``, ``sandwich``, ``kenken`` and ``futoshiki`` draw such
            clues, and ``samurai`` gives that board.
        clue_symmetry: ``rotate180``, ``rotate90``, ``mirror``, ``flip`` or ``diagonal``.
        clues: The number of clues, or ``(least, most)``, where ``None`` leaves an end open.
        pattern: Where the clues are, with ``x`` for a clue and ``.`` for none.
        needs: A technique that each takes. Without a ``rating``, it takes none that is harder.
        rating: One rating, or ``(least, most)``, where ``None`` leaves an end open. With a list
            of those, each gets an equal share of the puzzles.
        grade: Keep only puzzles of this grade, as `explain` gives it.
        distinct: Make no two that are equivalent.
        seed: The same one gives the same puzzles as on the command line.

    Raises:
        Stopped: In place of the end, if a budget runs out. That is for all of them together.
    """
    if isinstance(options.get("symmetry"), str):
        raise InvalidInput("the symmetry of the clues is clue_symmetry")
    names = [name.strip() for name in rule_string_of(rules).split(",")]
    if isinstance(rating, int | float):
        rating = (rating, rating)
    is_one_band = bool(rating) and not isinstance(cast("Sequence[Any]", rating)[0], tuple | list)
    bands = cast("Sequence[Band]", [rating] if is_one_band else rating or [])
    request = {
        "size": size,
        "rules": ",".join(
            name for name in names if name not in ("", "killer", "jigsaw", *_DRAWINGS)
        ),
        "seed": seeded(seed),
        "symmetry": clue_symmetry,
        "clues": clues if clues is None or isinstance(clues, tuple | list) else (clues, clues),
        "pattern": pattern,
        "needs": needs,
        "drawings": [name for name in names if name in _DRAWINGS],
        "samurai": "samurai" in names and size == 9,
        "grade": grade,
        "ratings": [[None if end is None else f"{end:g}" for end in band] for band in bands],
        "killer": "killer" in names,
        "jigsaw": "jigsaw" in names,
        "distinct": distinct,
    }
    return map(wrap, _native.generate(natural("n", n), request, options))
