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


@dataclass(frozen=True)
class Analysis:
    """A verdict, with what a setter can do about it. What does not apply is empty.

    Attributes:
        verdict: ``"unique"``, ``"multiple"`` or ``"none"``.
        minimal: If it is unique: whether every clue is needed.
        spare: The givens that can go, each taken alone.
        spare_rules: Likewise the cages, lines and dots.
        candidates: With several solutions: the values that each open cell has in one of them.
        add: Clues that together make it unique.
        conflict: With none: givens that conflict, of which none is spare.
        conflict_rules: The cages, lines and dots that the conflict takes too.
        repairs: Each given without which there is a solution.
        repair_rules: Likewise each cage, line or dot.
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
        rating: That of its hardest step; ``None`` if it is not unique, or takes nested chains.
        lower_bound: The least that the rating may be: the rating itself, or 9.5 if the puzzle
            takes nested chains. ``None`` unless it is unique.
        is_lower_bound: Whether it takes nested chains, so that only the bound is known.
        technique: That of the hardest step.
        verdict: ``"unique"``, ``"multiple"`` or ``"none"``.
        steps: Empty unless they were asked for.
    """

    rating: float | None
    lower_bound: float | None
    is_lower_bound: bool
    technique: str | None
    verdict: Verdict
    steps: list[Step] = field(repr=False)


@dataclass(frozen=True)
class Explanation:
    """How far singles and trials get.

    Attributes:
        grade: The hardest rung: ``naked-single``, ``hidden-single``, ``trial`` or ``search``.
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
    """The rating of a plain 9×9, and if asked its steps. Equivalent puzzles have the same.

    Raises:
        Unsupported: For another size, more rules, or pencil marks.
    """
    own = json.loads(_native.rate(to_native(puzzle), steps, options))
    text = own["rating"] or ""
    is_lower_bound = text.startswith(">=")
    lower_bound = float(text.removeprefix(">=")) if text else None
    rating = None if is_lower_bound else lower_bound
    path = [
        Step(
            step["technique"],
            step["reason"],
            step["placed"] and _candidate(step["placed"]),
            list(map(_candidate, step["removed"])),
            step["cells"],
            float(step["rating"]),
        )
        for step in own["steps"]
    ]
    return Rated(rating, lower_bound, is_lower_bound, own["technique"], own["verdict"], path)


def explain(puzzle: PuzzleLike, **options: Unpack[Options]) -> Explanation:
    """Solves any puzzle by singles and trials, and says how. For how hard it is, see `rate`."""
    own = json.loads(_native.explain(to_native(puzzle), options))
    steps = [Step(step["rule"], step["reason"], _candidate(step)) for step in own["steps"]]
    remaining = Puzzle(own["remaining"])
    return Explanation(own["grade"], own["verdict"], steps, remaining, own["contradiction"])


def _candidate(own: dict[str, Any]) -> tuple[str, int]:
    return own["cell"], own["value"]


def canonical(puzzle: P) -> P:
    """The least equivalent of a plain 9×9, in its own form. It is the same in every release."""
    return cast("P", like(puzzle, to_native(puzzle).canonical()))


def generate(
    n: int = 1,
    *,
    size: int = 9,
    rules: Rules = "",
    clue_symmetry: str = "none",
    clues: int | None = None,
    rating: float | Band | Sequence[Band] | None = None,
    grade: str | None = None,
    distinct: bool = False,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Iterator[Puzzle]:
    """Makes ``n`` puzzles, lazily. Each has one solution, and is minimal unless ``clues`` is given.

    Args:
        size: The side.
        rules: As for `Puzzle`. With ``killer`` or ``jigsaw``, each has its own cages or regions.
        clue_symmetry: ``rotate180``, ``rotate90``, ``mirror``, ``flip`` or ``diagonal``.
        clues: The exact number of clues.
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
        "rules": ",".join(name for name in names if name not in ("", "killer", "jigsaw")),
        "seed": seeded(seed),
        "symmetry": clue_symmetry,
        "clues": clues,
        "grade": grade,
        "ratings": [[None if end is None else f"{end:g}" for end in band] for band in bands],
        "killer": "killer" in names,
        "jigsaw": "jigsaw" in names,
        "distinct": distinct,
    }
    return map(wrap, _native.generate(natural("n", n), request, options))
