"""Facts and words about sets of moves, and the moves that a slide shuts out."""

from itertools import islice

from deduce.core.bits import bits, first_of, lowest, singles, union
from deduce.core.constraints.base import Count
from deduce.core.constraints.cells import Slide
from deduce.core.constraints.routes import Routes, SlideReach
from deduce.core.facts import YES, Fact, differs, equals
from deduce.core.geometry import step
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.kit.figures import squares
from deduce.rules.kit.words import HEADINGS, listing
from deduce.rules.paths._cells import name_of, onwards, slides_of

LONGEST = 10  # cells of a slide that one argument follows
_MOST_SQUARES = 400  # each move takes a flood of its own, which is too slow on a larger board


def is_small(reach: SlideReach) -> bool:
    return reach.routes.size <= _MOST_SQUARES


def barred(routes: Routes, moves: int) -> list[Fact]:
    return [differs(*routes.edge_value(move)) for move in bits(moves)]


def taken(routes: Routes, moves: int) -> list[Fact]:
    return [equals(*routes.edge_value(move)) for move in bits(moves)]


def stopping(state: State, routes: Routes, move: int) -> list[Fact]:
    """That a move is barred, or else that a later one on its slide is."""
    known = routes.to_the_wall(move) & ~routes.unbarred(state)
    return barred(routes, known & move or first_of(known))


def edges_of(routes: Routes, moves: int) -> list[int]:
    return sorted({routes.edge_value(move)[0] for move in bits(moves)})


def tip_facts(reach: SlideReach, places: int, is_there: bool = False) -> list[Fact]:
    """That the path's tip is in none of some squares, or else in each."""
    tips, lattice = reach.sheet.tips[reach.tip], reach.sheet.lattice
    return [(equals if is_there else differs)(tips[lattice.squares[i]], YES) for i in bits(places)]


def cell_names(routes: Routes, cells: int, joint: str = "and") -> str:
    return listing(squares(routes.sheet, cells), joint, most=8)


def cells_at(routes: Routes, cells: int) -> list[Slide]:
    slides = routes.sheet.model.derived(slides_of)
    return [slides[routes.sheet.lattice.squares[index]] for index in bits(cells)]


def cells_along(routes: Routes, move: int) -> list[Slide]:
    """The cells of a slide, from the one that a move leaves to the wall."""
    slides, (square, way) = routes.sheet.model.derived(slides_of), routes.place(lowest(move))
    cells = [*islice(onwards(slides[square], way), LONGEST)]
    return [*cells, slides[step(cells[-1].square, way)]]


def heading_of(routes: Routes, move: int) -> str:
    return HEADINGS[routes.place(lowest(move))[1]]


def slide_name(routes: Routes, move: int) -> str:
    """`up from r4c1 to r1c1`."""
    first, *_, last = map(name_of, cells_along(routes, move))
    return f"{heading_of(routes, move)} from {first} to {last}"


def touching(routes: Routes, cells: int) -> int:
    return routes.out_of(cells) | routes.into(cells)


def rivals_of(routes: Routes, move: int) -> int:
    """The moves that cannot be made along with one move and the rest of its slide."""
    return routes.sheet.model.derived(_rivals)[move]


def _rivals(model: Model) -> dict[int, int]:
    routes, rivals = model.all(SlideReach)[0].routes, {}
    walled = union(routes.walled)
    for move in singles(routes.every):
        cells = routes.sheet.lattice.set_of([cell.square for cell in cells_along(routes, move)])
        along = routes.out_of(cells) & routes.into(cells)
        own = along & routes.to_the_wall(move)
        # A cell beside a wall is no crossing, so it is left once and entered once.
        spent = routes.out_of(routes.tails(own) & walled) | routes.into(routes.heads(own) & walled)
        rivals[move] = (along | spent) & ~own
    return rivals


def count_of(reach: SlideReach) -> Count:
    """That the path has just one such tip."""
    tips = reach.routes.tip_masks[reach.tip]
    return next(it for it in reach.sheet.model.on(reach.sheet, Count) if it.mask == tips)
