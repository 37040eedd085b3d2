"""What random boards are made from: a blank one, a solution of it, and some of its clues."""

from itertools import product

from .reference import first_solutions, problem
from .reference.grids import (
    flood,
    grid_of,
    name,
    neighbours,
    rows_and_cols,
)

PATIENCE = 1500


def some(rng, items, share):
    return [item for item in items if rng.random() < share]


def blank(rows, cols):
    return dict.fromkeys(product(range(rows), range(cols)), ".")


def shape(rng, most):
    """Usually a full-sized board; now and then a sliver."""
    least = 1 if rng.random() < 0.2 else most - 2
    return blank(rng.randint(least, most), rng.randint(least, most))


def any_solution(puzzle, rng, patience=PATIENCE):
    found, _ = first_solutions(problem(puzzle), 1, rng, patience)
    return found[0] if found else None


def shown(rng, board, clues, share):
    return grid_of(board | {at: clues[at] for at in some(rng, clues, share)})


def outside(rng, filling, read):
    share = rng.choice([0.5, 0.8, 1])
    return {
        field: [read([filling[at] for at in line]) if rng.random() < share else None for line in of]
        for field, of in zip(("rows", "cols"), rows_and_cols(filling), strict=True)
    }


def twin_regions(rng, one, other, alike):
    """A region of each board, of one shape, in which `alike` holds square by square."""
    best = [], []
    for _ in range(12):
        a, b = rng.choice(one), rng.choice(other)
        moved = {at: (at[0] + b[0] - a[0], at[1] + b[1] - a[1]) for at in one}
        fits = {at for at in one if moved[at] in other and alike(at, moved[at])}
        region = sorted(flood([a], lambda at, fits=fits: neighbours(at, fits)) & fits)[:6]
        if len(region) > len(best[0]):
            best = region, [moved[at] for at in region]
    return [[*map(name, region)] for region in best if region]
