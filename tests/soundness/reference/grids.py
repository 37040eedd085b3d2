"""Squares, lines and neighbours."""

from itertools import groupby

STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
BACK = {"N": "S", "E": "W", "S": "N", "W": "E"}


def tokens(grid):
    return {(r, c): token for r, row in enumerate(grid) for c, token in enumerate(row.split())}


def grid_of(board):
    return [" ".join(str(board[at]) for at in row) for row in rows_and_cols(board)[0]]


def square(name):
    row, column = name[1:].split("c")
    return int(row) - 1, int(column) - 1


def name(at):
    return f"r{at[0] + 1}c{at[1] + 1}"


def step(at, way):
    return at[0] + STEPS[way][0], at[1] + STEPS[way][1]


def neighbours(at, among):
    return [step(at, way) for way in STEPS if step(at, way) in among]


def rows_and_cols(board):
    height, width = (last + 1 for last in max(board))
    rows = [[(r, c) for c in range(width)] for r in range(height)]
    return rows, [list(column) for column in zip(*rows, strict=True)]


def clued_lines(puzzle):
    """Each line that has an outside clue, with that clue."""
    for field, lines in zip(("rows", "cols"), rows_and_cols(tokens(puzzle["grid"])), strict=True):
        clues = puzzle.get(field) or [None] * len(lines)
        yield from (pair for pair in zip(lines, clues, strict=True) if pair[1] is not None)


def edges(board):
    return [(at, step(at, way)) for at in board for way in "ES" if step(at, way) in board]


def flood(starts, neighbours):
    reached, waiting = set(starts), list(starts)
    while waiting:
        for other in neighbours(waiting.pop()):
            if other not in reached:
                reached.add(other)
                waiting.append(other)
    return reached


def congruent(one, other):
    """Whether one sorted list of squares is the other, shifted."""
    shifts = {(a[0] - b[0], a[1] - b[1]) for a, b in zip(one, other, strict=False)}
    return len(one) == len(other) and len(shifts) == 1


def run_sums(values, counts):
    return [sum(map(int, run)) for inside, run in groupby(values, counts) if inside]
