"""Writes the search for a block design, or a group for it.

python3 design.py POINTS SIZE INDEX      # the exact cover
python3 design.py POINTS --turn LENGTH   # the group that turns the first LENGTH points
"""

import sys
from collections.abc import Iterator
from itertools import combinations
from string import ascii_lowercase


def pairs_of(points: str) -> list[str]:
    return ["".join(pair) for pair in combinations(points, 2)]


def design(points: str, size: int, index: int) -> Iterator[str]:
    """Each pair of points is in `index` blocks. It follows how many blocks each point is in."""
    blocks_of_point = index * (len(points) - 1) // (size - 1)
    items = [f"{blocks_of_point}|{point}" for point in points]
    yield " ".join(items + [f"{index}|{pair}" for pair in pairs_of(points)])
    for block in combinations(points, size):
        yield " ".join([*block, *pairs_of("".join(block))])


def turn(points: str, length: int) -> Iterator[str]:
    """The cycles in which a turn of the points moves the items."""
    images = str.maketrans(points[:length], points[1:length] + points[0])
    seen = set()
    for item in [*points, *pairs_of(points)]:
        cycle = []
        while item not in seen:
            seen.add(item)
            cycle.append(item)
            item = "".join(sorted(item.translate(images)))
        if len(cycle) > 1:
            yield f"({' '.join(cycle)})"


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    letters = ascii_lowercase[: int(sys.argv[1])]
    if sys.argv[2] == "--turn":
        print(*turn(letters, int(sys.argv[3])), sep="")
    else:
        print(*design(letters, int(sys.argv[2]), int(sys.argv[3])), sep="\n")
