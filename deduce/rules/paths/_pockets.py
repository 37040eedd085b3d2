"""Pockets: all the slides that lead to a place, or all that lead on from it.

Every argument about where the path can get to says that some pocket lacks something. A reader
checks a pocket at its corners, so a step shows only those with few.
"""

from collections.abc import Sequence
from typing import NamedTuple

from deduce.core.bits import first_of, singles
from deduce.core.cache import recent
from deduce.core.constraints.routes import SlideReach

MOST_CORNERS = 4  # enough for one ring of slides
MOST_IN_ALL = 6  # of the pockets in one step


class Pocket(NamedTuple):
    """The moves that can join some `seeds` to the tip of a reach."""

    reach: SlideReach
    square: int  # the cell that the seeds touch; none, if they are a slide
    seeds: int
    moves: int
    corners: int  # where its slides turn; in a trap, also where they may merely stop

    @property
    def is_source(self) -> bool:
        return self.reach.tip == "start"

    @property
    def places(self) -> int:
        """Where that tip can be."""
        return self.square | self.reach.tip_squares(self.moves)

    @property
    def cells(self) -> int:
        return self.square | self.reach.routes.visited(self.moves)

    @property
    def missed(self) -> int:
        return self.reach.routes.free & ~self.cells

    @property
    def size(self) -> int:
        return self.corners.bit_count()

    @property
    def rim(self) -> int:
        """The moves by which it would grow, if they were allowed."""
        return (self.seeds | self.reach.nearer(self.moves)) & ~self.moves


@recent
def pocket_of(reach: SlideReach, square: int, allowed: int, seeds: int | None = None) -> Pocket:
    seeds = reach.links(square) if seeds is None else seeds
    corners = reach.routes.heads(moves := reach.towards(seeds, allowed), stopping=True)
    if reach.tip == "start":
        corners &= reach.routes.tails(moves)
    return Pocket(reach, square, seeds, moves, corners)


def tip_pocket(reach: SlideReach, places: int, allowed: int) -> Pocket:
    """All that the path could do with its tip in one of some places."""
    return pocket_of(other_reach(reach), places, allowed, reach.tip_moves(places))


def small_pockets(
    reach: SlideReach, allowed: int, cells: int, most: int = MOST_CORNERS
) -> list[Pocket]:
    """Those of some cells' pockets that have few corners, plainest first."""
    found, pending = [], cells
    while square := first_of(pending):
        pending ^= square
        if (pocket := pocket_of(reach, square, allowed)).size <= most:
            found.append(pocket)
            continue
        for link in singles(pocket.seeds & allowed):
            if pocket_of(reach, 0, allowed, link).size > most:
                # Whatever lies beyond this move has all of its pocket too.
                beyond = reach.away(link, allowed)
                pending &= ~(reach.routes.heads if pocket.is_source else reach.routes.tails)(beyond)
                break
    return sorted(found, key=lambda pocket: (pocket.size, pocket.cells.bit_count()))


def other_reach(reach: SlideReach) -> SlideReach:
    return next(it for it in reach.sheet.model.on(reach.sheet, SlideReach) if it is not reach)


def is_plain(pockets: Sequence[Pocket]) -> bool:
    """Whether a reader can take them all in at once."""
    return sum(pocket.size for pocket in pockets) <= MOST_IN_ALL
