"""The exceptions."""

from __future__ import annotations

from decimal import Decimal
from typing import Any


class QuadrilleError(Exception):
    """The base of this package's exceptions."""


class InvalidInput(QuadrilleError, ValueError):
    """A puzzle, a problem or an argument makes no sense. The message says where and why."""


class Unsupported(QuadrilleError):
    """The input is sound, but this cannot be done with it, or not by the chosen engine."""


class RulesLeftOut(QuadrilleError):
    """The answer is unknown, since prose or drawings that may be rules were left out.

    Attributes:
        reason: What holds under the rules that were read, and what was left out.
        names: Pass these as ``ignore`` to `Puzzle` or `read` if they are no rules.
    """

    def __init__(self, reason: str, names: list[str]) -> None:
        super().__init__(reason, names)
        self.reason = reason
        self.names = names

    def __str__(self) -> str:
        return self.reason


class Stopped(QuadrilleError):
    """A search ran out of time, nodes or memory, and so has no answer.

    Attributes:
        reason: What ran out.
        lower_bound: For a count, the solutions that are known to exist. For the cheapest
            covers, a cost that no other cover is below.
        partial: What was found so far, where the function that raised this says so.
        upper_bound: For the dearest covers, a cost that no other cover is above.
    """

    def __init__(
        self,
        reason: str,
        lower_bound: int | Decimal | None = None,
        partial: Any = None,
        upper_bound: int | Decimal | None = None,
    ) -> None:
        super().__init__(reason, lower_bound, partial, upper_bound)
        self.reason = reason
        self.lower_bound = lower_bound
        self.partial = partial
        self.upper_bound = upper_bound

    def __str__(self) -> str:
        return self.reason
