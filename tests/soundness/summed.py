"""Random clues that add digits up, each true of a filling, odd shapes included."""

from itertools import product

from .reference import first_solutions, problem
from .reference.grids import grid_of, name, neighbours, rows_and_cols
from .reference.totals import run_from, sandwiched


def total(filling, squares):
    return sum(int(filling[at]) for at in squares)


def cages(rng, filling):
    """They may leave cells out, overlap, or have no sum."""
    found, free, share = {}, set(filling), rng.choice([0.4, 1, 1])
    for start in rng.sample(list(filling), len(filling)):
        cage = [start]
        for _ in range(rng.randint(0, 4)):
            around = neighbours(rng.choice(cage), free if rng.random() < 0.95 else filling)
            cage += [at for at in around if filling[at] not in map(filling.get, cage)][:1]
        if start in free and rng.random() < share:
            found[frozenset(cage)] = total(filling, cage) if rng.random() < 0.95 else None
        free -= set(cage) if start in free else set()
    return {"cages": [{"cells": sorted(map(name, at)), "sum": it} for at, it in found.items()]}


def arrows(rng, filling):
    """They may share cells, pass a cell twice, or have a circle of two cells."""
    found = {}
    for _ in range(rng.choice([30, 90])):
        circle = [at := rng.choice(list(filling))]
        circle += [other for other in neighbours(at, filling) if other > at and rng.random() < 0.2][
            :1
        ]
        line, goal = [], int("".join(filling[square] for square in circle))
        while total(filling, line) < goal and len(line) < 6:
            around = product(range(at[0] - 1, at[0] + 2), range(at[1] - 1, at[1] + 2))
            line.append(
                at := rng.choice(
                    [it for it in around if it in filling and it not in (at, *circle)] or [at]
                )
            )
        if total(filling, line) == goal and all(map(tuple.__ne__, line, line[1:])):
            found[(*circle, *line)] = {"circle": [*map(name, circle)], "line": [*map(name, line)]}
    return {"arrows": list(found.values())}


def diagonals(rng, filling):
    lines = {
        tuple(at for at in sorted(filling) if at[0] + slope * at[1] == offset)[
            :: rng.choice([1, -1])
        ]
        for slope, offset in product((1, -1), range(-9, 18))
        if rng.random() < 0.4
    }
    clues = [{"cells": [*map(name, it)], "sum": total(filling, it)} for it in sorted(lines) if it]
    return {"little_killers": clues}


def sandwiches(rng, filling):
    share, sides = (
        rng.choice([0.4, 0.7, 1]),
        zip(("rows", "cols"), rows_and_cols(filling), strict=True),
    )
    return {
        side: [
            sandwiched([*map(filling.get, it)]) if rng.random() < share else None for it in lines
        ]
        for side, lines in sides
    }


CLUES = {"killer": cages, "arrow": arrows, "little-killer": diagonals, "sandwich": sandwiches}


def kakuro(rng):
    """Runs may have one cell or no sum, and may start at the border."""
    squares, edge = (
        product(range(rng.randint(3, 5)), range(rng.randint(3, 5))),
        rng.choice([1, 1, 0.7]),
    )
    board = {at: "#" if rng.random() < (0.15 if all(at) else edge) else "." for at in squares}
    if "." not in board.values():
        return None
    (filling,), _ = first_solutions(
        problem({"genre": "kakuro", "grid": grid_of(board)}), 1, rng, 999
    )
    clues = {
        at: "\\".join(
            str(total(filling, run_from(board, at, way)) * (rng.random() < 0.95) or "")
            for way in "SE"
        )
        for at in board
        if board[at] == "#"
    }
    clues = {at: token for at, token in clues.items() if token != "\\"}
    return {"genre": "kakuro", "grid": grid_of(board | clues)}, filling
