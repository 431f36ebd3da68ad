"""Exact cover, with your own labels.

A problem has *items*, and *options* that each have some of the items. A solution is a set of
options that has every *primary* item exactly once, and every *secondary* item at most once. An
option without a primary item is in no solution.

>>> problem = Problem({"x": ["a"], "y": ["b"], "z": ["a", "b"]})
>>> problem.count()
2
>>> sorted(problem.solutions())
[['x', 'y'], ['z']]
"""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar, overload

from . import _costs, _groups, _long_counts, _native, _proofs, _search
from ._costs import Cost
from ._encoding import Bounds, Colour, Items, Times, encode, labelled, rows_of_matrix
from ._errors import InvalidInput, Stopped
from ._groups import Permutation
from ._labels import LabelledModel
from ._proofs import Proof, ProofMethod
from ._search import Check, Class, Classes, Estimate, Options, Verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Analysis", "Colour", "CoverOptions", "Priced", "Problem", "Times", "Unproved"]

L = TypeVar("L", bound=Hashable)
Format: TypeAlias = Literal["dlx", "matrix", "orlib", "scp", "rail"]


class CoverOptions(Options, total=False):
    """The keywords of `Options`, and more for asking what if.

    Attributes:
        force: Look only at solutions that have all the options with these labels.
        forbid: Look only at solutions that have none of these.
        fixed_by: Look only at solutions that each of these permutations of the items takes to
            themselves. Each is a mapping from items to their images, or a list of cycles.
    """

    force: Iterable[Any] | None
    forbid: Iterable[Any] | None
    fixed_by: Iterable[Permutation] | None


@dataclass(frozen=True)
class Priced(Generic[L]):
    """A solution's options, and the sum of their costs, which is a `Decimal` unless it is whole."""

    cost: int | Decimal
    options: list[L]


@dataclass(frozen=True)
class Unproved(Priced[L]):
    """A solution within a tolerated gap. No solution that was left out betters ``bound``."""

    bound: int | Decimal


@dataclass(frozen=True)
class Analysis(Generic[L]):
    """What all solutions have in common, or why there is none.

    Attributes:
        verdict: ``"unique"``, ``"multiple"`` or ``"none"``.
        never: If there is a solution, the options that are in none.
        always: If there is a solution, the options that are in every one.
        conflict: If there is none, a minimal set of items that cannot be met together, even if
            all others were struck out.
    """

    verdict: Verdict
    never: list[L]
    always: list[L]
    conflict: list[Hashable]


class Problem(LabelledModel[L]):
    """An exact-cover problem. It never changes, and it pickles.

    A solution is a list of labels, in the order of the options.

    Args:
        options: The items of each option, by label; or a list of them, whose labels are then 0, 1
            and so on. Items are any hashable things. A `Colour` stands for a secondary item that
            options may share if they agree on its colour, and `Times` for a primary item that
            the option counts several times.
        primary: Items that must be covered, even if no option has them. If it is given, an item
            that is named nowhere else is an error; if not, every such item is primary.
        secondary: Items that need not be covered. While any item is primary by default, one
            here that no option has is taken for a misspelling, and is an error.
        bounds: For primary items that are not covered exactly once: how often, as a number or as
            ``(least, most)``. A ``most`` of ``None`` is no limit. An item here that must be
            covered and that no option has is an error, unless it is in ``primary``.
        costs: For `cheapest` and `dearest`, by label or in order. The default is 0. They may be
            negative or have decimal places, and are added up exactly.

    Raises:
        InvalidInput: For an option with an item twice, a colour on a primary item, and the like.
    """

    @overload
    def __init__(
        self,
        options: Mapping[L, Items],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        bounds: Mapping[Any, Bounds] | None = None,
        costs: Mapping[L, Cost] | Iterable[Cost] | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self: Problem[int],
        options: Iterable[Items],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        bounds: Mapping[Any, Bounds] | None = None,
        costs: Mapping[int, Cost] | Iterable[Cost] | None = None,
    ) -> None: ...
    def __init__(
        self,
        options: Mapping[Any, Items] | Iterable[Items],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        bounds: Mapping[Any, Bounds] | None = None,
        costs: Mapping[Any, Cost] | Iterable[Cost] | None = None,
    ) -> None:
        by_label = labelled(options)
        numbered, items, special = encode(by_label, primary, secondary, bounds or {}, costs)
        self._load(numbered, list(by_label), items, special)

    @staticmethod
    def parse(text: str | bytes, format: Format = "dlx", *, secondary: int = 0) -> Problem[int]:
        """The problem in a text. Its labels are 0, 1 and so on, and its items are their names.

        Args:
            text: It may be gzipped.
            format: Knuth's, rows of zeros and ones, or OR-Library's set partitioning, set
                covering by rows, or set covering by columns.
            secondary: For a matrix, how many of its last columns are secondary.
        """
        if _search.natural("secondary", secondary) and format != "matrix":
            raise InvalidInput("secondary applies only to the format matrix")
        problem: Problem[int] = Problem.__new__(Problem)
        problem._load_text(text, format, secondary)
        return problem

    @staticmethod
    def read(
        path: str | PathLike[str],
        format: Format = "dlx",
        *,
        secondary: int = 0,
    ) -> Problem[int]:
        """The problem in a file, as for `parse`."""
        return Problem.parse(Path(path).read_bytes(), format, secondary=secondary)

    @staticmethod
    def from_matrix(
        matrix: Any,
        *,
        secondary: Iterable[int] = (),
        bounds: Mapping[int, Bounds] | None = None,
        costs: Iterable[Cost] | None = None,
    ) -> Problem[int]:
        """The problem with an option for each row, and an item for each column, all from 0.

        Args:
            matrix: Zeros and ones: nested lists, an array, or a SciPy sparse matrix or array.
            secondary: The columns that need not be covered.
            bounds: As for `Problem`.
            costs: One for each row.
        """
        rows, width = rows_of_matrix(matrix)
        optional = dict.fromkeys(secondary)
        for column in [*optional, *(bounds or ())]:
            if type(column).__name__.startswith("bool") or column not in range(width):
                raise InvalidInput(f"there is no column {column!r}: the matrix has {width}")
        primary = [column for column in range(width) if column not in optional]
        in_order = None if costs is None else list(costs)
        return Problem(
            rows, primary=primary, secondary=list(optional), bounds=bounds, costs=in_order
        )

    def _solution(self, numbers: list[int]) -> list[L]:
        """The solution that has these options. A `Tiling` makes a `Packing` of it instead."""
        return self._labelled(numbers)

    def _options(
        self,
        options: CoverOptions,
        limit: int | None = None,
        group: Iterable[Permutation] | None = None,
    ) -> dict[str, Any]:
        """The keywords for the native module. Keys with a space cannot clash with a caller's."""
        keywords: dict[str, Any] = {**options, "solution limit": limit}
        for keyword, key in (("force", "forced options"), ("forbid", "forbidden options")):
            labels = keywords.pop(keyword, None)
            if labels is not None:
                keywords[key] = self._numbers(labels)
        fixed_by = keywords.pop("fixed_by", None)
        for generators, key in ((fixed_by, "fixing generators"), (group, "class generators")):
            if generators is not None:
                keywords[key] = _groups.numbered(generators, self._number_of_item)
        return keywords

    def solve(self, **options: Unpack[CoverOptions]) -> list[L] | None:
        """One solution, or ``None`` if there is none."""
        found = _native.solve(self._subject, self._options(options))
        return None if found is None else self._solution(found)

    def check(self, **options: Unpack[CoverOptions]) -> Check[list[L]]:
        """Whether there is exactly one solution."""
        found = _native.check(self._subject, self._options(options))
        return Check(tuple(map(self._solution, found)))

    def count(
        self,
        *,
        limit: int | None = None,
        executor: Executor | None = None,
        shards: int | None = None,
        checkpoint: str | PathLike[str] | None = None,
        **options: Unpack[CoverOptions],
    ) -> int:
        """The number of solutions.

        Args:
            limit: Stop at this many. The result is then the lesser of the two.
            executor: Spread the count over this. A shard that fails is started again.
            shards: Into how many parts it is then cut. The default is 32.
            checkpoint: Save the count to this file as it goes, and resume from it if it exists.
                A save that fails gets a warning, and the count goes on.

        Raises:
            Stopped: With a ``lower_bound``, if a budget runs out. Each shard has the whole budget.
            OSError: If the checkpoint cannot be saved at the start, or when a budget has run out.
        """
        return _long_counts.count(self, self._options(options, limit), executor, shards, checkpoint)

    def count_distinct(
        self, *, group: Iterable[Permutation] | None = None, **options: Unpack[CoverOptions]
    ) -> Classes:
        """The solutions up to symmetry.

        Args:
            group: Permutations of the items, as for ``fixed_by``, that generate the symmetries.
                The default is all the problem's own, which it finds itself.
        """
        return Classes(*_native.count_distinct(self._subject, self._options(options, group=group)))

    def classes(
        self,
        *,
        limit: int | None = None,
        group: Iterable[Permutation] | None = None,
        **options: Unpack[CoverOptions],
    ) -> Iterator[Class[list[L]]]:
        """Lazily, each class that `count_distinct` counts, with its number of automorphisms."""
        found = _native.classes(self._subject, self._options(options, limit, group))
        return (
            Class(self._solution(numbers), automorphisms, size)
            for numbers, automorphisms, size in found
        )

    def estimate(
        self, *, precision: float = 0.02, seed: int | None = None, **options: Unpack[CoverOptions]
    ) -> Estimate:
        """An estimate of the count, to within this fraction unless a budget runs out first."""
        return _search.estimate(self._subject, precision, seed, self._options(options))

    def solutions(
        self, *, limit: int | None = None, distinct: bool = False, **options: Unpack[CoverOptions]
    ) -> Iterator[list[L]]:
        """The solutions, lazily. The search keeps a few ahead, and ends if the iterator is dropped.

        Args:
            limit: End after this many.
            distinct: Give only one of each class, as `count_distinct` counts them.

        Raises:
            Stopped: In place of the end, if a budget runs out.
        """
        found = _native.solutions(self._subject, distinct, self._options(options, limit))
        return map(self._solution, found)

    def sample(
        self, k: int = 1, *, seed: int | None = None, **options: Unpack[CoverOptions]
    ) -> list[list[L]]:
        """``k`` solutions, drawn evenly and independently; none if there are none."""
        drawn = _native.sample(
            self._subject, _search.natural("k", k), _search.seeded(seed), self._options(options)
        )
        return [self._solution(numbers) for numbers in drawn]

    def cheapest(
        self,
        k: int = 1,
        *,
        gap: Cost | str | None = None,
        start: Iterable[L] | None = None,
        **options: Unpack[CoverOptions],
    ) -> list[Priced[L]]:
        """The ``k`` cheapest solutions in order, or all if there are fewer.

        Args:
            k: How many.
            gap: Stop once they are within this much of the proved bound, as ``10`` or ``"1%"``.
                Unless they are then proved to be the cheapest, each is `Unproved`.
            start: A known solution to beat.

        Raises:
            Stopped: If a budget runs out. Its ``partial`` has the best so far, and no other
                solution costs less than its ``lower_bound``.
        """
        return self._best(k, gap, start, options, maximises=False)

    def dearest(
        self,
        k: int = 1,
        *,
        gap: Cost | str | None = None,
        start: Iterable[L] | None = None,
        **options: Unpack[CoverOptions],
    ) -> list[Priced[L]]:
        """Maximises: the ``k`` solutions of the greatest cost, with the arguments of `cheapest`.

        Raises:
            Stopped: If a budget runs out. Its ``partial`` has the best so far, and no other
                solution costs more than its ``upper_bound``.
        """
        return self._best(k, gap, start, options, maximises=True)

    def _best(
        self,
        k: int,
        gap: Cost | str | None,
        start: Iterable[L] | None,
        options: CoverOptions,
        *,
        maximises: bool,
    ) -> list[Priced[L]]:
        if gap is not None and not isinstance(gap, str):
            gap = str(_costs.exact(gap))
        numbers = None if start is None else self._numbers(start)
        most = _search.natural("k", k)
        found, bound_text, stop = self._subject.best(
            most, maximises, gap, numbers, self._options(options)
        )
        priced = [Priced(_costs.from_text(cost), self._solution(cover)) for cost, cover in found]
        bound = None if bound_text is None else _costs.from_text(bound_text)
        if stop is not None and maximises:
            raise Stopped(stop, partial=priced, upper_bound=bound)
        if stop is not None:
            raise Stopped(stop, bound, priced)
        if bound is None:
            return priced
        return [Unproved(solution.cost, solution.options, bound) for solution in priced]

    def prove(
        self,
        name: str | PathLike[str],
        *,
        claim: Literal["verdict", "count", "cheapest", "dearest"] = "verdict",
        method: ProofMethod = "auto",
        **options: Unpack[CoverOptions],
    ) -> Proof[list[L]]:
        """Writes a proof to ``NAME.opb`` and ``NAME.pbp``, for the checker VeriPB.

        Args:
            name: The path of the files, without their endings.
            claim: Whether there is one solution or none; their number; or the best cost.
            method: How the proof argues. It takes the place of ``engine``.

        Raises:
            Stopped: If a budget runs out. No file is then made or changed.
            Unsupported: For a count of more than 100,000.
        """
        keywords = self._options(options)
        return _proofs.prove(self._subject, name, claim, method, keywords, self._solution)

    def analyze(self, **options: Unpack[CoverOptions]) -> Analysis[L]:
        """The options that are in no solution and in every one, or why there is no solution.

        Raises:
            Stopped: If a budget runs out. If it is known by then that there is no solution, its
                ``partial`` is an analysis whose conflict may not be minimal.
        """
        found = json.loads(self._subject.analyze(self._options(options)))
        analysis = Analysis(
            verdict=found["verdict"],
            never=self._labelled(found.get("never", [])),
            always=self._labelled(found.get("always", [])),
            conflict=self._items_at(found.get("conflict", [])),
        )
        if found["reason"] is not None:
            raise Stopped(found["reason"], partial=analysis)
        return analysis

    def count_by_option(self, **options: Unpack[CoverOptions]) -> dict[L, int]:
        """For each option, the number of solutions that have it."""
        counts = self._subject.count_by_option(self._options(options))
        return dict(zip(self.labels, counts, strict=True))

    def is_solution(self, labels: Iterable[L]) -> bool:
        """Whether these options are a solution, by the definition and with no search.

        Anything that is no list of this problem's labels is no solution.
        """
        try:
            numbers = self._numbers(labels)
        except (InvalidInput, TypeError):
            return False
        return self._subject.is_cover(numbers)

    def to(self, format: Literal["dlx", "cnf", "lp", "opb"]) -> str:
        """The problem for another solver: in Knuth's format, as DIMACS clauses, as an integer
        program, or as a pseudo-Boolean formula.

        Options keep their order. Items that came from Python are named by their places in `items`.
        """
        return self._subject.write(format).decode()
