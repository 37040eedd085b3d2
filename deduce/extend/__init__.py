"""What a plug-in may import, to add genres and techniques. docs/extending.md is the guide.

The names in `__all__` are kept from one release to the next, as far as that page describes them.
"""

from deduce.clues.cells import Digits
from deduce.clues.edges import EdgeMark, EdgeMarks, Inequalities
from deduce.clues.shapes import Lines
from deduce.codecs import FPuzzles, Key, ListKey
from deduce.core.board import Polyline, Symbol
from deduce.extend._genres import register, require
from deduce.extend._techniques import Finding, Position, technique
from deduce.genres.frames import LatinGenre
from deduce.genres.sudoku import Variant as SudokuVariant
from deduce.plugins import load_plugin

__all__ = [
    "Digits",
    "EdgeMark",
    "EdgeMarks",
    "FPuzzles",
    "Finding",
    "Inequalities",
    "Key",
    "LatinGenre",
    "Lines",
    "ListKey",
    "Polyline",
    "Position",
    "SudokuVariant",
    "Symbol",
    "load_plugin",
    "register",
    "require",
    "technique",
]
