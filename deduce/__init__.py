"""Solve logic puzzles the way an expert does, and explain every step.

The names in `__all__` are the public API. Every submodule is private, and may change.
"""

from deduce.api import check, generate, hint, load, rate, solve
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Branch, Step, Trace

__version__ = "1.0.0"
__all__ = [
    "Branch",
    "InputError",
    "Puzzle",
    "Step",
    "Trace",
    "check",
    "generate",
    "hint",
    "load",
    "rate",
    "solve",
]
