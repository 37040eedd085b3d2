"""A move's whole slide, and the moves that it shuts out."""

from itertools import islice

from deduce.core.bits import bits
from deduce.core.constraints.cells import Slide
from deduce.core.constraints.routes import Reach, Routes
from deduce.core.geometry import opposite, step
from deduce.core.model import Model
from deduce.rules.kit.words import HEADINGS
from deduce.rules.paths._cells import name_of, onwards, slides_of

LONGEST = 10  # cells of a slide that one argument follows


def cell_at(routes: Routes, index: int) -> Slide:
    return routes.sheet.model.derived(slides_of)[routes.sheet.lattice.squares[index]]


def _move(routes: Routes, cell: Slide, way: int) -> int:
    return 1 << way * routes.size + routes.sheet.lattice.index(cell.square)


def _reversed(routes: Routes, cell: Slide, way: int) -> int:
    """The move that enters a cell by one of its sides."""
    return 1 << opposite(way) * routes.size + routes.sheet.lattice.index(step(cell.square, way))


def cells_of(routes: Routes, move: int) -> list[Slide]:
    """The cells of a slide, from the one that a move leaves to the wall."""
    way = move // routes.size
    cells = [*islice(onwards(cell_at(routes, move % routes.size), way), LONGEST)]
    return [*cells, routes.sheet.model.derived(slides_of)[step(cells[-1].square, way)]]


def slide_name(routes: Routes, move: int) -> str:
    first, *_, last = map(name_of, cells_of(routes, move))
    return f"{HEADINGS[move // routes.size]} from {first} to {last}"


def rivals_of(routes: Routes, move: int) -> int:
    """The moves that cannot be made along with one move and the rest of its slide."""
    way, own, rivals = move // routes.size, 0, 0
    walled = routes.walled[0] | routes.walled[1] | routes.walled[2] | routes.walled[3]
    for cell in cells_of(routes, move)[:-1]:
        own |= _move(routes, cell, way)
        rivals |= _reversed(routes, cell, way)
    # A cell beside a wall is no crossing, so it is left once and entered once.
    rivals |= routes.out_of(routes.tails(own) & walled) | routes.into(routes.heads(own) & walled)
    return rivals & ~own


def all_rivals(model: Model) -> dict[int, int]:
    routes = model.all(Reach)[0].routes
    return {move: rivals_of(routes, move) for move in bits(routes.every)}
