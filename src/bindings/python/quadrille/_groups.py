"""Turns permutations of items into the cycles of numbers that the library takes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

from ._errors import InvalidInput

# A mapping from items to their images, or a list of cycles.
Permutation: TypeAlias = Mapping[Any, Any] | Iterable[Iterable[Hashable]]


def numbered(
    generators: Iterable[Permutation], number_of: Mapping[Hashable, int]
) -> list[list[list[int]]]:
    if isinstance(generators, str | Mapping):
        raise InvalidInput("a group is a list of permutations, even if it has only one")
    try:
        return [
            [[number_of[item] for item in cycle] for cycle in _cycles(generator)]
            for generator in generators
        ]
    except KeyError as error:
        raise InvalidInput(f"the group moves {error.args[0]!r}, which is no item") from None


def _cycles(permutation: Permutation) -> Iterable[Iterable[Hashable]]:
    if not isinstance(permutation, Mapping):
        cycles = list(permutation)
        if any(isinstance(cycle, str) or not isinstance(cycle, Iterable) for cycle in cycles):
            raise InvalidInput("a permutation is a mapping, or a list of cycles of items")
        return cycles
    images = dict(permutation)
    if set(images.values()) != images.keys():
        raise InvalidInput("a permutation must map its items onto the same items")
    cycles = []
    while images:
        first, item = images.popitem()
        cycle = [first]
        while item != first:
            cycle.append(item)
            item = images.pop(item)
        cycles.append(cycle)
    return cycles
