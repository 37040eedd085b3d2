"""Showing a reader that no route leads from one place to another."""

from collections.abc import Iterable
from typing import NamedTuple

from deduce.core.constraints.routes import Goal, Reach, Routes
from deduce.core.facts import YES, Fact, equals
from deduce.rules.paths._routes import cell_names, tip_variables

MOST_NAMED = (8, 4, 0)  # cells in a list, in ever shorter wordings; the board marks them all


class Place(NamedTuple):
    """Something that a route leaves or arrives at, and the moves by which it would."""

    name: str
    moves: int


class Gap(NamedTuple):
    """All the cells at which routes from a place can stop, or routes to it can turn.

    Between two such cells a route is straight, so a reader can check that the list is whole.
    """

    place: str
    forwards: bool
    squares: int

    def words(self, routes: Routes, most: int) -> str:
        cells = named_or_marked(routes, self.squares, most)
        if self.forwards:
            stops = f"slides from {self.place} on can stop only at {cells}"
            return stops if self.squares else f"no slide leads on from {self.place}"
        turns = f"routes to {self.place} can turn only at {cells}"
        return turns if self.squares else f"only the path's first slide could reach {self.place}"


def corners(routes: Routes, flood: int, forwards: bool) -> int:
    """Where the slides of a forward flood stop, or those of a backward one turn."""
    stops = routes.heads(flood, stopping=True)
    return stops if forwards else stops & routes.tails(flood)


def gap(routes: Routes, origin: Place, target: Place, allowed: int) -> Gap:
    """Of tracing forwards from the origin and backwards from the target, the less work."""
    onward, back = routes.after(origin.moves, allowed), routes.before(target.moves, allowed)
    stops, turns = corners(routes, onward, forwards=True), corners(routes, back, forwards=False)
    if stops.bit_count() <= turns.bit_count():
        return Gap(origin.name, True, stops)
    return Gap(target.name, False, turns)


def tip_gap(reach: Reach, tip: Place, square: int, allowed: int) -> Gap:
    """The gap between a square and the path's first, or last, move."""
    cell = Place(cell_names(reach.routes, square), reach.links(square))
    origin, target = (tip, cell) if reach.tip == "start" else (cell, tip)
    return gap(reach.routes, origin, target, allowed)


def lost_gap(reach: Reach, goal: Goal, lost: int, allowed: int) -> Gap:
    """The gap between a goal and some squares, which the text has just named, as the tip."""
    name = "those" if lost & lost - 1 else cell_names(reach.routes, lost)
    return tip_gap(reach, Place(name, reach.tip_moves(lost)), goal.square, allowed)


def named_or_marked(routes: Routes, squares: int, most: int) -> str:
    return cell_names(routes, squares, "or") if squares.bit_count() <= most else "marked cells"


def marks(routes: Routes, areas: Iterable[int], tip: str = "start") -> list[Fact]:
    """A step's focus that points at the squares of some areas, the first area first."""
    variables = (var for area in areas for var in tip_variables(routes, tip, area))
    return [equals(var, YES) for var in dict.fromkeys(variables)]
