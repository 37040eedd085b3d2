"""Akari, Star Battle and Skyscrapers."""

from .digits import _groups, _no_repeats, _options
from .grids import STEPS, neighbours, rows_and_cols, step, tokens
from .search import Problem, Rule, between


def _exactly(cells, count):
    return Rule(cells, lambda held: held.count("b") <= count <= held.count("b") + held.count(None))


def _not_both(one, other):
    return between(one, other, lambda *held: held != ("b", "b"))


def in_sight(at, whites):
    for way in STEPS:
        there = at
        while (there := step(there, way)) in whites:
            yield there


def akari(puzzle):
    board = tokens(puzzle["grid"])
    whites = [at for at in board if board[at] == "."]
    rules = [_not_both(at, it) for at in whites for it in in_sight(at, whites) if at < it]
    rules += [Rule([at, *in_sight(at, whites)], lambda held: {*held} != {"w"}) for at in whites]
    # A wall is among its own cells, so that its rule is tested even if it has no neighbour.
    numbers = {at: int(token) for at, token in board.items() if token.isdigit()}
    rules += [_exactly([at, *neighbours(at, whites)], n) for at, n in numbers.items()]
    return Problem({at: ["b", "w"] if at in whites else ["#"] for at in board}, rules)


def star_battle(puzzle):
    board = tokens(puzzle["grid"])
    rows, cols = rows_and_cols(board)
    rules = [
        _exactly(it, puzzle["stars"]) for it in rows + cols + _groups(tokens(puzzle["regions"]))
    ]
    rules += [
        _not_both(a, b)
        for a in board
        for b in board
        if a < b and max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1
    ]
    return Problem({at: ["b", "w"] for at in board}, rules)


def views(board):
    """By side, each line from that side inwards."""
    rows, cols = rows_and_cols(board)
    backwards = {"right": [row[::-1] for row in rows], "bottom": [col[::-1] for col in cols]}
    return {"left": rows, "top": cols} | backwards


def visible(heights):
    heights = [*map(int, heights)]
    return sum(height == max(heights[: at + 1]) for at, height in enumerate(heights))


def skyscrapers(puzzle):
    board = tokens(puzzle["grid"])
    rules = [
        Rule(line, lambda held, count=count: None in held or visible(held) == count)
        for side, lines in views(board).items()
        for line, count in zip(lines, puzzle.get(side, ()), strict=False)
        if count is not None
    ]
    heights = [str(height + 1) for height in range(len(puzzle["grid"]))]
    return Problem(_options(board, heights), [*_no_repeats(board), *rules])
