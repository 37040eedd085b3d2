"""Cave and Yin-Yang."""

from functools import partial

from .grids import STEPS, flood, neighbours, step, tokens
from .search import Problem, Rule


def seen_from(at, whites):
    count = 1
    for way in STEPS:
        ahead = step(at, way)
        while ahead in whites:
            count, ahead = count + 1, step(ahead, way)
    return count


def _of_colour(squares, values, *colours):
    return {at for at, value in zip(squares, values, strict=True) if value in colours}


def _reached(starts, through):
    return flood(starts, lambda at: neighbours(at, through))


def _connected(squares, colour, values):
    sure = _of_colour(squares, values, colour)
    return sure <= _reached(sorted(sure)[:1], _of_colour(squares, values, colour, None))


def cave(puzzle):
    board = tokens(puzzle["grid"])
    squares = list(board)
    border = {at for at in board if len(neighbours(at, board)) < 4}

    def walls_reach_the_border(values):
        maybe = _of_colour(squares, values, "b", None)
        return _of_colour(squares, values, "b") <= _reached(maybe & border, maybe)

    def sees(at, cross, values):
        least = seen_from(at, _of_colour(cross, values, "w"))
        return least <= int(board[at]) <= seen_from(at, _of_colour(cross, values, "w", None))

    rules = [Rule(squares, lambda values: set(values) != {"b"})]
    for at in (at for at in board if board[at].isdigit()):
        cross = [other for other in board if other[0] == at[0] or other[1] == at[1]]
        rules.append(Rule(cross, partial(sees, at, cross)))
    rules += [Rule(squares, partial(_connected, squares, "w"))]
    rules += [Rule(squares, walls_reach_the_border)]
    return Problem({at: ["w", "b"] if board[at] == "." else ["w"] for at in board}, rules)


def yin_yang(puzzle):
    board = tokens(puzzle["grid"])
    squares = list(board)
    blocks = [[(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in board]
    rules = [
        Rule(block, lambda values: None in values or len(set(values)) == 2)
        for block in blocks
        if block[-1] in board
    ]
    rules += [Rule(squares, partial(_connected, squares, colour)) for colour in "wb"]
    return Problem({at: ["w", "b"] if board[at] == "." else [board[at]] for at in board}, rules)
