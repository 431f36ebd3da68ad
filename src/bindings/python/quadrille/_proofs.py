"""Proofs that the checker VeriPB can verify."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Generic, Literal, TypeAlias, TypedDict, TypeVar

from . import _costs, _native
from ._costs import Cost
from ._search import Check, Subject, Verdict

S = TypeVar("S")
ProofMethod: TypeAlias = Literal["auto", "tree", "sat", "simplex", "parity"]


class ProofOptions(TypedDict, total=False):
    """The keywords of `Options` that a proof takes."""

    timeout: float | None
    max_nodes: int | None
    threads: int | None
    memory: int | None


@dataclass(frozen=True)
class Proof(Generic[S]):
    """A claim, and the files that prove it. ``veripb FORMULA PROOF`` checks them.

    Attributes:
        claim: ``"unique"``, ``"none"`` or ``"multiple"``; the number of solutions; or the best cost,
            which is ``"none"`` if there is no solution.
        solutions: The only one, two of several, all that were counted, or the best.
        files: The formula and the proof. For ``"multiple"`` the two solutions are the proof, and this
            is ``None``.
    """

    claim: Verdict | Cost
    solutions: tuple[S, ...]
    files: tuple[Path, Path] | None


def prove(
    subject: Subject,
    name: str | PathLike[str],
    claim: str,
    method: ProofMethod,
    options: Mapping[str, object],
    convert: Callable[[Any], S],
) -> Proof[S]:
    for keyword in ("engine", "symmetry", "fixing generators"):
        if options.get(keyword) is not None:
            raise TypeError("a proof takes none of the keywords engine, symmetry and fixed_by")
    found, cost, files = _native.prove(subject, name, claim, method, options)
    solutions = tuple(map(convert, found))
    if claim == "count":
        return Proof(len(solutions), solutions, files)
    if cost is not None:
        return Proof(_costs.from_text(cost), solutions, files)
    return Proof(Check(solutions).verdict, solutions, files)
