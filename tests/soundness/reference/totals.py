"""The rules that add digits up: four of Sudoku's, and Kakuro."""

from functools import partial
from itertools import combinations

from .grids import clued_lines, square, step, tokens
from .search import Problem, Rule, between, when_full


def adds_up(total, values):
    """While squares are open, it only asks that each of them can still add 1 to 16."""
    rest = total - sum(int(token) for token in values if token)
    return values.count(None) <= rest <= 16 * values.count(None)


def cage(squares, total):
    rules = [between(a, b, str.__ne__) for a, b in combinations(squares, 2)]
    return rules + [Rule(squares, partial(adds_up, total))] * (total is not None)


def sandwiched(values):
    first, last = sorted(values.index(str(crust)) for crust in (1, len(values)))
    return sum(map(int, values[first + 1 : last]))


def _killer(puzzle, board):
    cages = puzzle.get("cages", [])
    return [rule for it in cages for rule in cage([*map(square, it["cells"])], it.get("sum"))]


def _arrow(puzzle, board):
    def points(size, values):
        return int("".join(values[:size])) == sum(map(int, values[size:]))

    return [
        when_full(
            [*sorted(map(square, it["circle"])), *map(square, it["line"])],
            partial(points, len(it["circle"])),
        )
        for it in puzzle.get("arrows", [])
    ]


def _little_killer(puzzle, board):
    clues = puzzle.get("little_killers", [])
    return [Rule([*map(square, it["cells"])], partial(adds_up, it["sum"])) for it in clues]


def _sandwich(puzzle, board):
    def encloses(total, values):
        return len(set(values)) == len(values) and sandwiched(values) == total

    return [when_full(line, partial(encloses, total)) for line, total in clued_lines(puzzle)]


SUDOKU_RULES = {
    "killer": _killer,
    "arrow": _arrow,
    "little-killer": _little_killer,
    "sandwich": _sandwich,
}


def run_from(board, at, way):
    """The white squares that follow one."""
    at = step(at, way)
    return [at, *run_from(board, at, way)] if board.get(at) == "." else []


def kakuro(puzzle):
    board, rules = tokens(puzzle["grid"]), []
    for way, back, side in ("S", "N", 0), ("E", "W", -1):
        for at in board:
            if board[at] == "." and board.get(before := step(at, back)) != ".":
                total = board.get(before, "#").strip("#").split("\\")[side]
                rules += cage(run_from(board, before, way), int(total) if total else None)
    return Problem({at: list("123456789" if board[at] == "." else "#") for at in board}, rules)
