"""The pieces from which a genre says how other programs write it. No piece knows a genre.

A genre lists its codecs under `formats`, and `deduce.formats` finds them there. A codec turns
the other program's data into the fields of a puzzle file, and back where we write that format.
"""

from deduce.codecs.codes import CIRCLES, COLOURS, NUMBERS, Code, mask, skips, small_numbers
from deduce.codecs.fpuzzles import (
    DotKey,
    FPuzzles,
    Key,
    LineKey,
    ListKey,
    MemberKey,
    NegativeKey,
    PencilKey,
    RegionKey,
    SignKey,
    TwinKey,
)
from deduce.codecs.margins import CountMargins, Margins, StackMargins
from deduce.codecs.puzzlink import (
    Header,
    LargestDigit,
    Layer,
    Namesake,
    NumberedRooms,
    PuzzLink,
    Rooms,
)
from deduce.codecs.pzprv3 import AMONG_GIVENS, LINES, SHADING, SIDES, Entries, Overlaid, Saved
from deduce.codecs.tatham import LightUp, Loopy, Solo, SoloFlag, Tatham, Towers
from deduce.codecs.texts import Janko, Puzzlekit, SudokuWiki

__all__ = [
    "AMONG_GIVENS",
    "CIRCLES",
    "COLOURS",
    "LINES",
    "NUMBERS",
    "SHADING",
    "SIDES",
    "Code",
    "CountMargins",
    "DotKey",
    "Entries",
    "FPuzzles",
    "Header",
    "Janko",
    "Key",
    "LargestDigit",
    "Layer",
    "LightUp",
    "LineKey",
    "ListKey",
    "Loopy",
    "Margins",
    "MemberKey",
    "Namesake",
    "NegativeKey",
    "NumberedRooms",
    "Overlaid",
    "PencilKey",
    "PuzzLink",
    "Puzzlekit",
    "RegionKey",
    "Rooms",
    "Saved",
    "SignKey",
    "Solo",
    "SoloFlag",
    "StackMargins",
    "SudokuWiki",
    "Tatham",
    "Towers",
    "TwinKey",
    "mask",
    "skips",
    "small_numbers",
]
