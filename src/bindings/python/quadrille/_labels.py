"""Translates between a caller's labels and items, and the numbers that the library uses."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from . import _native
from ._encoding import Colour, Items, Numbered, Times
from ._errors import InvalidInput

L = TypeVar("L", bound=Hashable)


class LabelledModel(Generic[L]):
    """A native model with its labels and items. `quadrille.cover.Problem` adds the searches."""

    def _load(
        self,
        source: Numbered | tuple[bytes, str, int],
        labels: Sequence[Any] | None,
        items: Sequence[Hashable] | None,
        special: Sequence[Hashable] = (),
    ) -> None:
        """Builds the native model, and keeps the arguments for pickling.

        Args:
            source: The problem in numbers; or a text, its format and its secondary columns.
            labels: The label of each option, or ``None`` for a text.
            items: The item that has each number, or ``None`` for a text.
            special: The entries with a colour or a weight, whose numbers follow the items'.
        """
        self._source = source
        self._given_labels = labels
        self._given_items = items
        self._special_entries = special
        if isinstance(source, Numbered):
            self._subject = _native.Model.build(*source)
        else:
            self._subject = _native.Model(*source)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._source, self._given_labels, self._given_items, self._special_entries

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._load(*state)

    def _load_text(self, text: str | bytes, format: str, secondary: int) -> None:
        encoded = text.encode() if isinstance(text, str) else text
        self._load((encoded, format, secondary), labels=None, items=None)
        for warning in self._subject.warnings():
            warnings.warn(warning, stacklevel=3)

    @cached_property
    def labels(self) -> Sequence[L]:
        """The label of each option."""
        if self._given_labels is not None:
            return tuple(self._given_labels)
        numbers: Sequence[Any] = range(self._subject.option_count())
        return tuple(numbers)

    @cached_property
    def items(self) -> Sequence[Hashable]:
        """The primary items, and then the secondary ones."""
        return tuple(self._subject.items() if self._given_items is None else self._given_items)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.items)} items and {len(self.labels)} options>"

    @cached_property
    def _number_of(self) -> dict[L, int]:
        return {label: number for number, label in enumerate(self.labels)}

    def items_of(self, label: L) -> list[Hashable]:
        """The items of the option with this label, some perhaps as a `Colour` or as `Times`."""
        (number,) = self._numbers([label])
        if isinstance(self._source, Numbered):
            return [self._entries[entry] for entry in self._source.options[number]]
        return [_entry(*parts) for parts in self._subject.entries(number)]

    def label_of(self, items: Items) -> L:
        """The label of the one option that has just these items, in any order."""
        wanted = list(items)
        labels = self._labels_by_items.get(frozenset(wanted), [])
        if len(labels) != 1:
            raise InvalidInput(f"{len(labels)} options have just the items {wanted!r}")
        return labels[0]

    @cached_property
    def _entries(self) -> list[Hashable]:
        return [*self.items, *self._special_entries]

    @cached_property
    def _labels_by_items(self) -> dict[frozenset[Hashable], list[L]]:
        labels: dict[frozenset[Hashable], list[L]] = {}
        for label in self.labels:
            labels.setdefault(frozenset(self.items_of(label)), []).append(label)
        return labels

    @cached_property
    def _number_of_item(self) -> dict[Hashable, int]:
        """The library's number of each item, which may have a filler before it."""
        names = self._subject.items()
        if self._given_items is None:
            return {name: number for number, name in enumerate(names)}
        return {
            self.items[int(name)]: number for number, name in enumerate(names) if name.isdigit()
        }

    def _numbers(self, labels: Iterable[L]) -> list[int]:
        if isinstance(labels, str):
            raise InvalidInput(f"expected a list of labels, not the string {labels!r}")
        try:
            return [self._number_of[label] for label in labels]
        except KeyError as error:
            raise InvalidInput(f"no option has the label {error.args[0]!r}") from None

    def _labelled(self, numbers: list[int]) -> list[L]:
        labels = self.labels
        return [labels[number] for number in numbers]

    def _items_at(self, numbers: list[int]) -> list[Hashable]:
        """The items that have these numbers in the library, without the fillers that it adds."""
        is_from_text = self._given_items is None
        if is_from_text or not numbers:
            return [self.items[number] for number in numbers]
        # The library names an item by its place in `items`, and a filler by a word.
        names = self._subject.items()
        return [self.items[int(names[number])] for number in numbers if names[number].isdigit()]


def _entry(item: str, colour: str | None, weight: int) -> Hashable:
    if colour is not None:
        return Colour(item, colour)
    return item if weight == 1 else Times(item, weight)
