"""Some squares that a wall keeps from the rest of a colour, as a step cites, names and draws it."""

from deduce.core.constraints.shading import Connected
from deduce.core.facts import var_of
from deduce.core.state import State
from deduce.rules.kit import graph
from deduce.rules.kit.colours import cells_of, named, painted, word
from deduce.rules.kit.cuts import nearest, sure_and_possible
from deduce.rules.kit.figures import Cue, area, door, route, squares, wall
from deduce.rules.kit.walls import BORDER, wall_of_cells


def anchor(state: State, rule: Connected, region: int, near: int) -> int:
    """What a region has to join: the border, or a known cell outside it, near some squares."""
    return BORDER if rule.outside else nearest(state, rule, ~region, near)


class Parting:
    """What shuts `here` in once the gates close. Its goal is not among what is `beyond` them."""

    def __init__(
        self, state: State, rule: Connected, here: int, gates: int = 0, beyond: int = 0
    ) -> None:
        self.rule, self.sheet, self.here, self.gates = rule, rule.sheet, here, gates
        sure, self.possible = sure_and_possible(state, rule)
        self.there = anchor(state, rule, here | beyond, gates or here)
        fence = wall_of_cells(state, rule.sheet, 1 - rule.colour, here, self.there, gates).premises
        self.premises = painted(rule.sheet, here & sure | self.there, rule.colour) + fence
        self.wall = wall(map(var_of, fence), phrase="wall")

    @property
    def start(self) -> str:
        return f"the {word(self.sheet, self.rule.colour)} cell {named(self.sheet, self.here)}"

    @property
    def goal(self) -> str:
        return named(self.sheet, self.there) or "the border"

    def room(self) -> Cue:
        """The smaller of the two sides."""
        lattice = self.sheet.lattice
        free = self.possible & ~self.gates
        ends = filter(None, (self.here & free, self.there))
        sides = (graph.component(lattice, lattice.edges_within(free), end) for end in ends)
        return area(cells_of(self.sheet, min(sides, key=int.bit_count)))

    def figure(self) -> list[Cue]:
        """With one gate: the wall, and a way through it from one end to the other."""
        lattice = self.sheet.lattice
        edges = lattice.edges_within(self.possible)
        way = graph.shortest_route(lattice, edges, self.here, self.there or lattice.border)
        gap = door(cells_of(self.sheet, self.gates), phrase="the only gap")
        return [self.room(), self.wall, gap, route(squares(self.sheet, way), hue=1)]
