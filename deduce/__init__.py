"""Solve logic puzzles the way an expert does, and explain every step.

The names in `__all__` are the public API. Every submodule is private, and may change.
"""

from deduce.api import (
    audit,
    book,
    check,
    convert,
    draw,
    generate,
    hint,
    load,
    load_all,
    load_trace,
    moves,
    rate,
    rate_all,
    solve,
    solve_all,
)
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.results import Hint, Moves, Rating, Verdict
from deduce.core.trace import Branch, Step, Trace

__version__ = "2.0.0"
__all__ = [
    "Branch",
    "Hint",
    "InputError",
    "Moves",
    "Puzzle",
    "Rating",
    "Step",
    "Trace",
    "Verdict",
    "audit",
    "book",
    "check",
    "convert",
    "draw",
    "generate",
    "hint",
    "load",
    "load_all",
    "load_trace",
    "moves",
    "rate",
    "rate_all",
    "solve",
    "solve_all",
]
