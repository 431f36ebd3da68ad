"""Rule strings that nobody would write by hand."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate

from .. import _native
from .._errors import InvalidInput


def nfa(
    starts: Iterable[Hashable],
    accepting: Iterable[Hashable],
    moves: Iterable[tuple[Hashable, int, Hashable]],
    *segments: Sequence[str],
) -> str:
    """The rule that an automaton accepts the values of some cells. It may be nondeterministic.

    >>> from quadrille.sudoku import Puzzle, count
    >>> moves = [("start", 0, "low"), ("start", 1, "low"), ("low", 3, "end")]
    >>> rule = nfa(["start"], ["end"], moves, ["r1c1", "r1c2"])
    >>> count(Puzzle("." * 16, rule))
    48

    Args:
        starts: The states in which it may start. Anything hashable may be a state.
        accepting: The states in which it may end.
        moves: Each has a state, a symbol and the next state. Symbol 0 is the least value.
        segments: The cells that it reads, in order. Between two segments it reads the symbol
            after that of the greatest value.
    """
    numbers: dict[Hashable, int] = {}

    def number(state: Hashable) -> int:
        return numbers.setdefault(state, len(numbers))

    numbered = [(number(state), symbol, number(after)) for state, symbol, after in moves]
    if not all(symbol in range(256) for _, symbol, _ in numbered):
        raise InvalidInput("a symbol is a whole number from 0, which stands for the least value")
    code = _native.nfa_code(list(map(number, starts)), list(map(number, accepting)), numbered)
    breaks = accumulate(map(len, segments[:-1]))
    cells = [cell for segment in segments for cell in segment]
    return f"nfa:{'+'.join([code, *map(str, breaks)])}:{'+'.join(cells)}"
