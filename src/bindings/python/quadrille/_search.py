"""What puzzles and covers have in common: the keywords of a search, and its results."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypedDict, TypeVar

from . import _native
from ._errors import InvalidInput

S = TypeVar("S")
Verdict: TypeAlias = Literal["unique", "multiple", "none"]
Subject: TypeAlias = str | _native.Puzzle | _native.Model


class Options(TypedDict, total=False):
    """The keywords that every search takes.

    Attributes:
        timeout: Raise `Stopped` after this many seconds. In a batch it is for each row.
        max_nodes: Raise `Stopped` after this many nodes of the search.
        threads: The most threads to use. The default is one for each core.
        memory: The most bytes for tables and caches. The default is 1 GiB.
        engine: The method by name, such as ``"dlx"``. The default is ``"auto"``.
        symmetry: With ``False``, a count does not look for symmetry to go faster.
    """

    timeout: float | None
    max_nodes: int | None
    threads: int | None
    memory: int | None
    engine: str | None
    symmetry: bool | None


@dataclass(frozen=True)
class Check(Generic[S]):
    """Whether there is exactly one solution. It is true only if there is.

    Attributes:
        solutions: None, the only one, or two of several.
    """

    solutions: tuple[S, ...]

    @property
    def verdict(self) -> Verdict:
        """``"unique"``, ``"multiple"`` or ``"none"``."""
        return ("none", "unique", "multiple")[len(self.solutions)]

    def __bool__(self) -> bool:
        return len(self.solutions) == 1

    def __repr__(self) -> str:
        return f"Check(verdict={self.verdict!r}, solutions={self.solutions!r})"


@dataclass(frozen=True)
class Classes:
    """Solutions up to symmetry.

    Attributes:
        count: The classes of solutions that no symmetry takes to each other.
        total: All solutions.
        group_order: The symmetries, the identity included.
    """

    count: int
    total: int
    group_order: int


@dataclass(frozen=True)
class Class(Generic[S]):
    """The solutions that the symmetries make of one.

    Attributes:
        solution: One of them.
        automorphisms: The symmetries that take it to itself, the identity included.
        size: How many they are.
    """

    solution: S
    automorphisms: int
    size: int


@dataclass(frozen=True)
class Estimate:
    """An estimate of a count, from random paths down the search tree.

    Attributes:
        estimate: The estimate. Like the next two, it is ``inf`` past 1e308.
        low: The low end of a 95% interval.
        high: Its high end.
        log10: The estimate's logarithm, at any size.
        samples: The paths that were taken; none if the count is exact.
        is_reliable: ``False`` if so few paths found solutions that the interval means little.
    """

    estimate: float
    low: float
    high: float
    log10: float
    samples: int
    is_reliable: bool


def natural(name: str, number: int) -> int:
    if not 0 <= number < 2**64:
        raise InvalidInput(f"{name} must be a whole number from 0, not {number}")
    return number


def seeded(seed: int | None) -> int:
    """The seed, or else one from Python's own generator."""
    return random.getrandbits(64) if seed is None else natural("seed", seed)


def estimate(
    subject: Subject, precision: float, seed: int | None, options: Mapping[str, object]
) -> Estimate:
    if not 0 < precision < 1:
        raise InvalidInput(f"precision must be a fraction such as 0.05, not {precision}")
    logs, samples, is_reliable = _native.estimate(subject, seeded(seed), precision, options)
    middle, low, high = (10.0**log if log < 308 else math.inf for log in logs)
    if samples == 0 and is_reliable:
        middle = low = high = float(round(middle))
    return Estimate(middle, low, high, logs[0], samples, is_reliable)
