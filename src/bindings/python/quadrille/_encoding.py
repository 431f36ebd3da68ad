"""Turns Python's items and options into the numbers that the library's builder takes."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple, TypeAlias

from . import _costs, _native
from ._errors import InvalidInput

Items: TypeAlias = Iterable[Hashable]
Bounds: TypeAlias = int | tuple[int, int | None]

ONCE = (1, 1)
# The library keeps a bound or a weight in 32 bits.
LARGEST_BOUND = 2**32 - 1
# About how many cells of a dense matrix are counted at a time.
CELLS_PER_BLOCK = 1 << 24


@dataclass(frozen=True)
class Colour:
    """In an option: a secondary item that options may share if they give it the same colour."""

    item: Hashable
    colour: Hashable


@dataclass(frozen=True)
class Times:
    """In an option: a primary item towards whose bounds the option counts this many times."""

    item: Hashable
    times: int


class Numbered(NamedTuple):
    """The arguments of `_native.Model.build`."""

    bounds: list[tuple[int, int | None]]
    secondary: int
    coloured: list[tuple[int, int]]
    options: list[list[int]]
    costs: Sequence[int | str]
    weighted: list[tuple[int, int]]


def labelled(options: Any) -> Mapping[Any, Items]:
    """The options by label. A list gets the labels 0, 1 and so on, and a pandas column its index."""
    if getattr(options, "ndim", 1) != 1:
        raise InvalidInput("for a matrix of zeros and ones, use Problem.from_matrix")
    return dict(options.items() if hasattr(options, "items") else enumerate(options))


def encode(
    options: Mapping[Any, Items],
    primary: Iterable[Hashable] | None,
    secondary: Iterable[Hashable],
    bounds: Mapping[Any, Bounds],
    costs: Mapping[Any, _costs.Cost] | Iterable[_costs.Cost] | None,
) -> tuple[Numbered, list[Hashable], list[Hashable]]:
    """The problem in numbers, the item that has each number, and the entries that follow those."""
    rows = [_listed(items, label) for label, items in options.items()]
    _check_size(options=len(rows), entries=sum(map(len, rows)))
    primary = None if primary is None else _listed(primary, "primary")
    entries = dict.fromkeys(chain.from_iterable(rows))
    coloured = [entry for entry in entries if isinstance(entry, Colour)]
    weighted = [entry for entry in entries if isinstance(entry, Times)]
    entries.update(dict.fromkeys(entry.item for entry in weighted))
    optional = dict.fromkeys(
        chain(_listed(secondary, "secondary"), (entry.item for entry in coloured))
    )
    required = dict.fromkeys(chain(() if primary is None else primary, bounds))
    for item in required.keys() & optional.keys():
        raise InvalidInput(f"item {item!r} is primary, so it cannot be secondary or have a colour")
    for item in optional.keys() & {entry.item for entry in weighted}:
        raise InvalidInput(f"item {item!r} is secondary, so it counts only once")
    unnamed = [
        entry
        for entry in entries
        if entry not in optional and entry not in required and not isinstance(entry, Colour | Times)
    ]
    if unnamed and primary is not None:
        raise InvalidInput(f"item {unnamed[0]!r} is neither primary nor secondary")
    # Bounds make an item primary, so one that is misspelt would leave no solution.
    needed = [item for item, pair in bounds.items() if _least_and_most(item, pair)[0] > 0]
    _refuse_unused("bounds", needed, {*entries, *(primary or ())})
    if unnamed:
        # The item that was meant would be primary by default, which makes another problem.
        used = {*entries, *(entry.item for entry in coloured)}
        _refuse_unused("secondary", optional, used)
        _refuse_unused("bounds", bounds, used)
    required.update(dict.fromkeys(unnamed))

    bare_rows = [list(map(_item_of, row)) for row in rows] if coloured or weighted else rows
    for label, bare in zip(options, bare_rows, strict=True):
        if len(set(bare)) < len(bare):
            twice = next(item for item in bare if bare.count(item) > 1)
            raise InvalidInput(f"option {label!r} has item {twice!r} twice")

    idle = [
        label
        for label, row in zip(options, bare_rows, strict=True)
        if required.keys().isdisjoint(row)
    ]
    if idle:
        more = f", like {len(idle) - 1} more" if len(idle) > 1 else ""
        warnings.warn(
            f"option {idle[0]!r} has no primary item{more}, and so is in no solution", stacklevel=3
        )

    items = [*required, *optional]
    numbers = {entry: number for number, entry in enumerate(chain(items, coloured, weighted))}
    colours: dict[Hashable, int] = {}
    for use in coloured:
        colours.setdefault(use.colour, len(colours))
    numbered = Numbered(
        bounds=[
            _least_and_most(item, bounds[item]) if item in bounds else ONCE for item in required
        ],
        secondary=len(optional),
        coloured=[(numbers[entry.item], colours[entry.colour]) for entry in coloured],
        options=[list(map(numbers.__getitem__, row)) for row in rows],
        costs=[0] * len(rows) if costs is None else _costs.in_order(options, costs),
        weighted=[(numbers[entry.item], _weight(entry)) for entry in weighted],
    )
    return numbered, items, [*coloured, *weighted]


def _weight(entry: Times) -> int:
    if not hasattr(entry.times, "__index__") or not 1 <= entry.times <= LARGEST_BOUND:
        raise InvalidInput(
            f"item {entry.item!r} must count a whole number of times, from 1 to {LARGEST_BOUND:,}"
        )
    return operator.index(entry.times)


def _item_of(entry: Hashable) -> Hashable:
    return entry.item if isinstance(entry, Colour | Times) else entry


def _refuse_unused(keyword: str, items: Items, used: set[Hashable]) -> None:
    """An item that is named but never used is most likely a misspelling of another."""
    for item in items:
        if item not in used:
            raise InvalidInput(
                f"{keyword} names {item!r}, which no option has; "
                "if that is meant, list the primary items in primary"
            )


def _check_size(*, items: int = 0, options: int = 0, entries: int = 0) -> None:
    """Refuses what the library would, before any time or memory goes into encoding it."""
    for noun, number, most in (
        ("items", items, _native.MOST_ITEMS),
        ("options", options, _native.MOST_ENTRIES),
        ("entries", entries, _native.MOST_ENTRIES),
    ):
        if number > most:
            raise InvalidInput(f"the problem is past the limit of {most:,} {noun}")


def _listed(items: Items, name: Hashable) -> list[Hashable]:
    """The items as a list. A string or a mapping is refused, though it is iterable."""
    if type(items) is not list and isinstance(items, str | bytes | Mapping):
        raise InvalidInput(f"{name!r} must be a list of items, not a {type(items).__name__}")
    return list(items)


def _least_and_most(item: Hashable, bounds: Bounds) -> tuple[int, int | None]:
    pair = bounds if isinstance(bounds, tuple | list) else (bounds, bounds)
    try:
        least, most = pair
        least = operator.index(least)
        if most is not None:
            most = operator.index(most)
    except (TypeError, ValueError):
        raise InvalidInput(f"the bounds of {item!r} must be a number or (least, most)") from None
    if least < 0 or (most is not None and most < least):
        raise InvalidInput(f"the bounds of {item!r} must ascend from 0")
    if max(least, most or 0) > LARGEST_BOUND:
        raise InvalidInput(f"the bounds of {item!r} are too large; None is no limit")
    return least, most


def rows_of_matrix(matrix: Any) -> tuple[list[list[int]], int]:
    """The columns of the ones in each row, and the number of columns."""
    import numpy as np

    is_sparse = hasattr(matrix, "tocsr")
    if not is_sparse:
        try:
            matrix = np.asanyarray(matrix)
        except ValueError as error:
            raise InvalidInput(f"this is no matrix: {error}") from None
    if matrix.ndim != 2:
        raise InvalidInput(f"a matrix has two dimensions, and this has {matrix.ndim}")
    _check_size(options=matrix.shape[0], items=matrix.shape[1])
    if is_sparse:
        # What is stored may include zeros.
        if matrix.nnz > _native.MOST_ENTRIES:
            _check_size(entries=matrix.count_nonzero())
        sparse = matrix.tocsr(copy=True)
        sparse.sum_duplicates()
        sparse.eliminate_zeros()
        values = sparse.data
        columns = sparse.indices
        starts = sparse.indptr
    else:
        _check_dense_entries(matrix)
        dense = np.asarray(np.ma.filled(matrix, 0))
        rows, columns = dense.nonzero()
        values = dense[rows, columns]
        starts = np.searchsorted(rows, np.arange(len(dense) + 1))
    if not (values == 1).all():
        raise InvalidInput(f"a matrix has only zeros and ones, not {values[values != 1][0]}")
    all_columns = columns.tolist()
    rows_of_ones = [all_columns[start:end] for start, end in pairwise(starts.tolist())]
    return rows_of_ones, matrix.shape[1]


def _check_dense_entries(matrix: Any) -> None:
    """Counts in blocks, so that it needs little memory and stops as soon as it is past the limit."""
    import numpy as np

    if matrix.size <= _native.MOST_ENTRIES:
        return
    rows_per_block = max(1, CELLS_PER_BLOCK // matrix.shape[1])
    entries = 0
    for start in range(0, len(matrix), rows_per_block):
        entries += int(np.count_nonzero(np.ma.filled(matrix[start : start + rows_per_block], 0)))
        _check_size(entries=entries)
