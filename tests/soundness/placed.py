"""Small random boards of Akari, Star Battle and Skyscrapers."""

from .drafting import any_solution, blank
from .reference.grids import grid_of, neighbours
from .reference.objects import views, visible


def akari(rng):
    share = rng.uniform(0.1, 0.35)
    board = blank(rng.choice([1, 4, 5, 6]), rng.randint(4, 6))
    board |= {at: "#" for at in board if rng.random() < share}
    if "." not in board.values():
        return None
    if not (filling := any_solution({"genre": "akari", "grid": grid_of(board)}, rng)):
        return None
    lamps = [at for at in board if filling[at] == "b"]
    numbered = [at for at in board if board[at] == "#" and rng.random() < 0.7]
    board |= {at: len(neighbours(at, lamps)) for at in numbered}
    return {"genre": "akari", "grid": grid_of(board)}, filling


def star_battle(rng):
    """A region grows from its stars, so one that has two may be in pieces."""
    size, each = rng.choice([(4, 1), (5, 1), (6, 1), (7, 1), (8, 2), (9, 2)])
    board = blank(size, size)
    puzzle = {"genre": "star-battle", "grid": grid_of(board), "stars": each}
    if not (
        filling := any_solution(puzzle | {"regions": grid_of({at: at[0] for at in board})}, rng)
    ):
        return None
    stars = sorted((at for at in board if filling[at] == "b"), key=lambda at: (at[0] // 3, at[1]))
    regions = {at: number // each for number, at in enumerate(stars)}
    while free := [at for at in board if at not in regions and neighbours(at, regions)]:
        at = rng.choice(free)
        regions[at] = min(regions[it] for it in neighbours(at, regions))
    return puzzle | {"regions": grid_of(regions)}, filling


def skyscrapers(rng):
    size = rng.choice([1, 3, 4, 4, 5, 5, 5])
    board, share = blank(size, size), rng.uniform(0.4, 1)
    puzzle = {"genre": "skyscrapers", "grid": grid_of(board)}
    if not (filling := any_solution(puzzle, rng)):
        return None
    for side, lines in views(board).items():
        counts = (visible(map(filling.get, line)) for line in lines)
        puzzle[side] = [count if rng.random() < share else None for count in counts]
    givens = {at: filling[at] for at in board if rng.random() < 0.08}
    return puzzle | {"grid": grid_of(board | givens)}, filling
