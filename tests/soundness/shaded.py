"""Small random puzzles of black and white cells."""

from .drafting import any_solution, blank, shape, shown
from .reference.grids import (
    grid_of,
    tokens,
)
from .reference.shading import islands_of, runs_around, seen_from


def cave(rng):
    board = shape(rng, 6)
    seeds = {"genre": "cave", "grid": shown(rng, board, dict.fromkeys(board, "?"), 0.3)}
    if not (filling := any_solution(seeds, rng)):
        return None
    whites = [at for at in board if filling[at] == "w"]
    clues = {at: seen_from(at, whites) if rng.random() < 0.9 else "?" for at in whites}
    return {"genre": "cave", "grid": shown(rng, board, clues, rng.uniform(0.2, 0.6))}, filling


def yin_yang(rng):
    board = shape(rng, 6)
    if not (filling := any_solution({"genre": "yin-yang", "grid": grid_of(board)}, rng)):
        return None
    grid = shown(rng, board, filling, rng.uniform(0.1, 0.4))
    return {"genre": "yin-yang", "grid": grid}, filling


def nurikabe(rng):
    board = shape(rng, 6)
    seeds = tokens(shown(rng, board, dict.fromkeys(board, "?"), 0.1))
    if not (filling := any_solution({"genre": "tapa", "grid": grid_of(board)}, rng)):
        return None
    islands = islands_of({at for at in board if filling[at] == "w"})
    clues = {rng.choice(it): "?" if seeds[it[0]] == "?" else len(it) for it in islands}
    return {"genre": "nurikabe", "grid": grid_of(board | clues)}, filling


def tapa(rng):
    board = shape(rng, 6)
    if not (filling := any_solution({"genre": "tapa", "grid": grid_of(board)}, rng)):
        return None
    blacks = [at for at in board if filling[at] == "b"]
    clues = {
        at: ",".join(
            "?" if run and rng.random() < 0.1 else str(run) for run in runs_around(at, blacks)
        )
        for at in board
        if at not in blacks
    }
    return {"genre": "tapa", "grid": shown(rng, board, clues, rng.uniform(0.2, 0.6))}, filling


def kurodoko(rng):
    board = shape(rng, 6)
    if not (filling := any_solution({"genre": "kurodoko", "grid": grid_of(board)}, rng)):
        return None
    whites = [at for at in board if filling[at] == "w"]
    clues = {at: seen_from(at, whites) if rng.random() < 0.9 else "?" for at in whites}
    return {"genre": "kurodoko", "grid": shown(rng, board, clues, rng.uniform(0.15, 0.4))}, filling


def heyawake(rng):
    """Rectangles are painted over one another, so a room may have any shape."""
    board = shape(rng, 6)
    rooms = dict.fromkeys(board, 0)
    for label in range(1, rng.randint(2, 10)):
        (top, left), (rows, cols) = rng.choice(list(board)), rng.choices([1, 2, 2, 3, 3], k=2)
        rooms |= {(top + r, left + c): label for r, c in blank(rows, cols)}
    groups = ({at for at in board if rooms[at] == label} for label in sorted({*rooms.values()}))
    pieces = [piece for group in groups for piece in islands_of(group)]
    regions = grid_of({at: number for number, piece in enumerate(pieces) for at in piece})
    puzzle = {"genre": "heyawake", "grid": grid_of(board), "regions": regions}
    if not (filling := any_solution(puzzle, rng)):
        return None
    clues = {rng.choice(piece): sum(filling[at] == "b" for at in piece) for piece in pieces}
    return puzzle | {"grid": shown(rng, board, clues, rng.uniform(0.5, 1))}, filling
