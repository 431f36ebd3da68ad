"""Costs on their way to the library and back. One with decimal places travels as its text."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Rational, Real
from typing import TYPE_CHECKING, Any, TypeAlias

from ._errors import InvalidInput

if TYPE_CHECKING:
    from fractions import Fraction

Cost: TypeAlias = "int | float | Decimal | Fraction"

# The library keeps the size of a cost in 64 bits, and at most this many decimal places.
LARGEST_COST = 2**64 - 1
MOST_PLACES = 38


def exact(number: object) -> int | str:
    """A whole number, or else decimal text. A float is the shortest decimal that gives it back."""
    if not isinstance(number, Real | Decimal):
        raise InvalidInput(f"a cost must be a number, not {number!r}")
    if isinstance(number, Rational):
        return _of_fraction(int(number.numerator), int(number.denominator))
    if not math.isfinite(number):
        raise InvalidInput(f"a cost must be finite, not {number!r}")
    whole = operator.index(math.floor(number))
    return _of_fraction(whole, 1) if whole == number else str(number)


def _of_fraction(numerator: int, denominator: int) -> int | str:
    if abs(numerator) > LARGEST_COST * denominator:
        raise InvalidInput("a cost is too large; it must fit in 64 bits")
    if denominator == 1:
        return numerator
    units, remainder = divmod(numerator * 10**MOST_PLACES, denominator)
    if remainder:
        raise InvalidInput(f"the cost {numerator}/{denominator} is no decimal; scale all costs up")
    digits = str(units).rstrip("0")
    return f"{digits}e{len(str(units)) - len(digits) - MOST_PLACES}"


def in_order(
    options: Mapping[Any, object], costs: Mapping[Any, Cost] | Iterable[Cost]
) -> list[int | str]:
    """The cost of each option."""
    if hasattr(costs, "items"):
        costs = dict(costs.items())
        for label in costs.keys() - options.keys():
            raise InvalidInput(f"there is a cost for {label!r}, which is the label of no option")
        costs = [costs.get(label, 0) for label in options]
    given = list(costs)
    if len(given) != len(options):
        raise InvalidInput(f"there are {len(given)} costs for {len(options)} options")
    return [exact(cost) for cost in given]


def from_text(text: str) -> int | Decimal:
    return Decimal(text) if "." in text else int(text)
