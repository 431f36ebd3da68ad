"""Searches of one puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Literal, cast

from .. import _long_counts, _native, _proofs, _search
from .._proofs import Proof, ProofMethod, ProofOptions
from .._search import Check, Class, Classes, Estimate, Options
from ._puzzle import P, Puzzle, PuzzleLike, like, to_native

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(puzzle: P, **options: Unpack[Options]) -> P | None:
    """One solution in the puzzle's own form, or ``None`` if there is none. There may be others."""
    if isinstance(puzzle, str):
        # The usual case skips the conversions, which would be a large part of its time.
        found = _native.solve(puzzle, options)
        text: P | None = None if found is None else found.cells()
        return text
    found = _native.solve(to_native(puzzle), options)
    return None if found is None else cast("P", like(puzzle, found))


def check(puzzle: P, **options: Unpack[Options]) -> Check[P]:
    """Whether there is exactly one solution. The result is true only if there is."""
    return Check(tuple(like(puzzle, grid) for grid in _native.check(to_native(puzzle), options)))


def count(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    executor: Executor | None = None,
    shards: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
    **options: Unpack[Options],
) -> int:
    """The number of solutions. The keywords are those of `quadrille.cover.Problem.count`.

    Raises:
        Stopped: With a ``lower_bound``, if a budget runs out.
    """
    keywords = {**options, "solution limit": limit}
    return _long_counts.count(Puzzle(puzzle), keywords, executor, shards, checkpoint)


def count_distinct(puzzle: PuzzleLike, **options: Unpack[Options]) -> Classes:
    """The solutions up to those symmetries of the rules that keep the givens.

    Raises:
        Unsupported: If the puzzle has lines, dots or the like.
    """
    return Classes(*_native.count_distinct(to_native(puzzle), options))


def classes(
    puzzle: P, *, limit: int | None = None, **options: Unpack[Options]
) -> Iterator[Class[P]]:
    """Lazily, each class that `count_distinct` counts, with its number of automorphisms."""
    found = _native.classes(to_native(puzzle), {**options, "solution limit": limit})
    return (Class(like(puzzle, grid), automorphisms, size) for grid, automorphisms, size in found)


def estimate(
    puzzle: PuzzleLike,
    *,
    precision: float = 0.02,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Estimate:
    """An estimate of the count, to within this fraction unless a budget runs out first."""
    return _search.estimate(to_native(puzzle), precision, seed, options)


def solutions(
    puzzle: P, *, limit: int | None = None, distinct: bool = False, **options: Unpack[Options]
) -> Iterator[P]:
    """The solutions, lazily, as from `quadrille.cover.Problem.solutions`."""
    found = _native.solutions(to_native(puzzle), distinct, {**options, "solution limit": limit})
    return map(partial(like, puzzle), found)


def sample(
    puzzle: P, k: int = 1, *, seed: int | None = None, **options: Unpack[Options]
) -> list[P]:
    """``k`` solutions, drawn evenly and independently; none if there are none."""
    drawn = _native.sample(
        to_native(puzzle), _search.natural("k", k), _search.seeded(seed), options
    )
    return [like(puzzle, grid) for grid in drawn]


def prove(
    puzzle: P,
    name: str | PathLike[str],
    *,
    claim: Literal["verdict", "count"] = "verdict",
    method: ProofMethod = "auto",
    **options: Unpack[ProofOptions],
) -> Proof[P]:
    """Writes a proof to ``NAME.opb`` and ``NAME.pbp``, as `quadrille.cover.Problem.prove` does."""
    return _proofs.prove(to_native(puzzle), name, claim, method, options, partial(like, puzzle))
