"""Small random puzzles of loops, networks and paths."""

from .drafting import any_solution, outside, shape, shown, some
from .reference.grids import (
    grid_of,
    neighbours,
    step,
)
from .reference.lines import STRAIGHTS, TURNS, kind, pointed_at, tiger_walks, tour


def drawing(rng, board, crossings):
    """A loop that fills much of the board, and that crosses itself at the squares given."""
    holes = dict.fromkeys(some(rng, board, rng.choice([0, 0.08, 0.2])), "#")
    puzzle = {"genre": "railway", "grid": grid_of(board | holes | dict.fromkeys(crossings, "+"))}
    return any_solution(puzzle, rng, 150)


def masyu(rng):
    board = shape(rng, 6)
    if not (filling := drawing(rng, board, [])):
        return None
    loop = tour(filling, next(at for at in board if filling[at] != "x"))
    pearls = {}
    for before, at, after in zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True):
        turns = [filling[other] in TURNS for other in (before, after)]
        if any(turns) == (filling[at] in STRAIGHTS):
            pearls[at] = "w" if any(turns) else "b"
    return {"genre": "masyu", "grid": shown(rng, board, pearls, rng.uniform(0.3, 1))}, filling


def slitherlink(rng):
    board = shape(rng, 5)
    if not (filling := any_solution({"genre": "slitherlink", "grid": grid_of(board)}, rng, 150)):
        return None
    sides = {at: sum(filling.get(step(at, w), "o") != filling[at] for w in "NESW") for at in board}
    return {
        "genre": "slitherlink",
        "grid": shown(rng, board, sides, rng.uniform(0.3, 0.9)),
    }, filling


def yajilin(rng):
    board = shape(rng, 6)
    clues = dict.fromkeys(some(rng, board, 0.12), "#")
    if not (
        filling := any_solution({"genre": "yajilin", "grid": grid_of(board | clues)}, rng, 300)
    ):
        return None
    for at in some(rng, clues, 0.9):
        way = max(rng.sample("NESW", 2), key=lambda way: len(pointed_at(board, at, way)))
        clues[at] = f"{[filling[it] for it in pointed_at(board, at, way)].count('b')}{way}"
    return {"genre": "yajilin", "grid": grid_of(board | clues)}, filling


def railway(rng):
    board = shape(rng, 6)
    inner = [at for at in board if len(neighbours(at, board)) == 4]
    if not (filling := drawing(rng, board, some(rng, inner, rng.choice([0, 0.15])))):
        return None
    loop = tour(filling, next(at for at in board if filling[at] in TURNS))
    stations = some(rng, [at for at in loop if filling[at] in STRAIGHTS], rng.choice([0, 0.4, 0.7]))
    clues = {at: {"x": "#", "NESW": "+"}.get(token, ".") for at, token in filling.items()}
    clues |= {at: number for number, at in enumerate(stations, 1)}
    return {"genre": "railway", "grid": grid_of(clues)}, filling


def underground(rng):
    board = shape(rng, 5)
    puzzle = {"genre": "underground", "grid": grid_of(board)}
    if not (filling := any_solution(puzzle, rng)):
        return None
    share = rng.uniform(0.4, 1)

    def clue(values):
        return {which: [*map(kind, values)].count(which) for which in some(rng, "LIT+", share)}

    grid = shown(rng, board, filling, rng.choice([0, 0.1]))
    return puzzle | outside(rng, filling, clue) | {"grid": grid}, filling


def tiger(rng):
    """Random trees, and more wherever the longest walk from some square does not go."""
    board = shape(rng, 6)
    if not (whites := some(rng, board, 0.85)):
        return None
    starts = rng.sample(whites, min(4, len(whites)))
    walks = [drawn for start in starts for drawn, _ in tiger_walks(set(whites), start)]
    met = max(walks, key=len, default=whites)
    puzzle = {"genre": "tiger", "grid": grid_of({at: "." if at in met else "#" for at in board})}
    filling = any_solution(puzzle, rng)
    return filling and (puzzle, {at: filling[at] for at in board})
