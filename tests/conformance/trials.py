"""Genres that do not ship, each with its reference. They use what no shipped genre does."""

from itertools import pairwise
from pathlib import Path

from soundness.reference import digits
from soundness.reference.grids import square, tokens
from soundness.reference.search import Problem, between

from deduce.clues.cells import Digits
from deduce.clues.edges import Inequalities
from deduce.genres.frames import LatinGenre


class Signs(LatinGenre):
    id = "trial-signs"
    name = "Trial Signs"
    rules = "Each row and column holds each digit once, and a sign points at the smaller digit."
    clues = (Digits(), Inequalities("greater", ">"))
    example = {  # noqa: RUF012
        "grid": [". . .", ". . .", ". . ."],
        "greater": [["r1c2", "r1c1"], ["r1c3", "r1c2"], ["r2c1", "r3c1"]],
    }


def _latin(puzzle, rules):
    board = tokens(puzzle["grid"])
    every = [str(digit + 1) for digit in range(len(puzzle["grid"]))]
    options = {at: every if token == "." else [token] for at, token in board.items()}
    return Problem(options, [*digits._no_repeats(board), *rules])


def _rising(cells):
    return [between(a, b, lambda x, y: int(x) < int(y)) for a, b in pairwise(map(square, cells))]


def _signs(puzzle):
    return _latin(puzzle, [r for pair in puzzle.get("greater", ()) for r in _rising(pair[::-1])])


def _futoshiki(puzzle):
    return _latin(puzzle, [rule for pair in puzzle.get("less", ()) for rule in _rising(pair)])


TRIALS = {Signs: _signs}
# The tutorial's plug-in, with its technique.
PLUGIN = Path(__file__).parents[2] / "examples" / "futoshiki.py"
PLUGGED = {"futoshiki": _futoshiki}
