"""Small puzzles and problems with known answers."""

from itertools import product

from quadrille import cover

UNIQUE = "6.4.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4"
SOLVED = "634571289915428367872963145367149852129785436458632791291354678546817923783296514"
FIVE = "6.......9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4"
NONE = "654.....9.1.4..36..7.9.31......498...2.....3...863......13.4.7..46..7.2.7.....5.4"
EMPTY = "." * 81
ALL_GRIDS = 6_670_903_752_021_072_936_960
WINGED = ".9.256.38...18.....6.79312..8.3.92.7..9...8..6.78.2.9..56928.7.....47...87.631.5."
KILLER = "................ rules=cage:3:r1c1+r1c2,thermo:r3c1-r3c3"


def values(text):
    return [int(cell.replace(".", "0")) for cell in text]


def rows(text):
    return [values(text)[start : start + 9] for start in range(0, 81, 9)]


def queens(n):
    options = {
        (row, column): [("row", row), ("column", column), ("/", row + column), ("\\", row - column)]
        for row, column in product(range(n), repeat=2)
    }
    diagonals = {item for items in options.values() for item in items[2:]}
    return cover.Problem(options, secondary=sorted(diagonals))
