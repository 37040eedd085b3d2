"""Genres that do not ship, each with its reference. They use what no shipped genre does."""

from itertools import accumulate, pairwise
from pathlib import Path

from soundness.reference import digits
from soundness.reference.grids import square, tokens
from soundness.reference.search import Problem, between, when_full

from deduce.clues.cells import Digits
from deduce.clues.edges import Inequalities
from deduce.clues.outside import ALL_MARGINS, OutsideNumbers
from deduce.core.constraints.listed import require
from deduce.genres.frames import LatinGenre
from deduce.making.job import Making


class Signs(LatinGenre):
    id = "trial-signs"
    name = "Trial Signs"
    rules = "Each row and column holds each digit once, and a sign points at the smaller digit."
    clues = (Digits(), Inequalities("greater", ">"))
    example = {  # noqa: RUF012
        "grid": [". . .", ". . .", ". . ."],
        "greater": [["r1c2", "r1c1"], ["r1c3", "r1c2"], ["r2c1", "r3c1"]],
    }


def seen(*heights):
    return len(set(accumulate(heights, max)))


def _view(sheet, line, count):
    cells = sheet.cells_in(line.squares((sheet.rows, sheet.cols)))
    says = f"{count} of {line.name} can be seen from the {line.margin}"
    require(f"{line.name} {line.margin}", sheet, cells, lambda *held: seen(*held) == count, says)


class Towers(LatinGenre):
    id = "trial-towers"
    name = "Trial Towers"
    rules = "A clue counts the digits of its line that exceed all before them."
    clues = (Digits(), OutsideNumbers(ALL_MARGINS, reads=lambda held: seen(*held), means=_view))
    making = Making(usual=(4, 4), sides=[4], shuns_givens=True)
    example = {"grid": [". . ."] * 3, "right": [3, None, None], "bottom": [2, None, None]}  # noqa: RUF012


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


def _towers(puzzle):
    span = range(len(puzzle["grid"]))
    rows, cols = [[(r, c) for c in span] for r in span], [[(r, c) for r in span] for c in span]
    views = {"left": rows, "top": cols}
    views |= {"right": [row[::-1] for row in rows], "bottom": [col[::-1] for col in cols]}
    rules = [
        when_full(line, lambda v, n=n: sum(x == max(v[: i + 1]) for i, x in enumerate(v)) == n)
        for margin, lines in views.items()
        for line, n in zip(lines, puzzle.get(margin, ()), strict=False)
        if n is not None
    ]
    return _latin(puzzle, rules)


TRIALS = {Signs: _signs, Towers: _towers}
# The tutorial's plug-in, with its technique.
PLUGIN = Path(__file__).parents[2] / "examples" / "futoshiki.py"
PLUGGED = {"futoshiki": _futoshiki}
