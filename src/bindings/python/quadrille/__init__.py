"""A fast exact-cover engine, with Sudoku as its first application.

>>> from quadrille import cover, sudoku
>>> sudoku.solve("1234341221434...")
'1234341221434321'
>>> cover.Problem({"x": ["a"], "y": ["b"], "z": ["a", "b"]}).count()
2

Every search takes the keywords of `Options`, releases the GIL, and stops at Ctrl-C.
"""

from . import cover, sudoku, tiling
from ._errors import InvalidInput, QuadrilleError, RulesLeftOut, Stopped, Unsupported
from ._native import VERSION as __version__
from ._proofs import Proof
from ._search import Check, Class, Classes, Estimate, Options

__all__ = [
    "Check",
    "Class",
    "Classes",
    "Estimate",
    "InvalidInput",
    "Options",
    "Proof",
    "QuadrilleError",
    "RulesLeftOut",
    "Stopped",
    "Unsupported",
    "__version__",
    "cover",
    "sudoku",
    "tiling",
]
