"""The only way by which a colour can stay connected, where taking it would break a rule."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from deduce.core.bits import singles, union
from deduce.core.constraints.shading import Connected, Passage
from deduce.core.facts import var_of
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.cases import first_flaw, pencilled
from deduce.rules.kit.colours import painted
from deduce.rules.kit.cuts import cuts, nearest, sure_and_possible
from deduce.rules.kit.figures import wall
from deduce.rules.kit.walls import corridor_wall, least_wall


class Barred(NamedTuple):
    """Two known squares that must join, and the squares between them that cannot all be taken."""

    here: int
    there: int
    gates: int

    def grounds(self, state: State, rule: Connected) -> Reason:
        """What shows that there is no way round any of the gates."""
        sheet, colour = rule.sheet, rule.colour
        fence = corridor_wall(state, sheet, 1 - colour, self.here, self.there, singles(self.gates))
        premises = painted(sheet, self.here | self.there, colour) + fence.premises
        figure = [wall(map(var_of, fence.premises))]
        return Reason("", [rule, Passage(rule, self.gates)], premises, figure=figure)


def fault_of(state: State, rule: Connected, gates: int) -> Reason | None:
    """What breaks when the colour takes some squares."""
    flaw = first_flaw(_taking(state, rule, gates))
    return flaw and flaw()


def _taking(state: State, rule: Connected, gates: int) -> State:
    return pencilled(state, painted(rule.sheet, gates, rule.colour))


def barred_way(state: State, rule: Connected) -> Barred | None:
    """Of the ways that the colour has to take and cannot, the one of fewest squares."""
    sure, possible = sure_and_possible(state, rule)
    necks = {gate: beyond for gate, beyond in cuts(state, rule) if beyond & sure}

    def fails(gates: int) -> object:
        return gates and first_flaw(_taking(state, rule, gates))

    if not fails(union(necks)):
        return None
    ways = []
    for one, other in combinations(_parts(sure, [*necks.values()]), 2):
        between = union(it for it, far in necks.items() if bool(far & one) != bool(far & other))
        if fails(between):
            gates = least_wall(between, fails)
            ends = [nearest(state, rule, part, gates) for part in (one, other)]
            ends.sort(key=lambda end: rule.sheet.lattice.flood(end, possible ^ gates).bit_count())
            ways.append(Barred(ends[0], ends[1], gates))
    return min(ways, key=lambda way: way.gates.bit_count(), default=None)


def _parts(squares: int, divisions: Sequence[int]) -> list[int]:
    parts = [squares]
    for side in divisions:
        parts = [it for part in parts for it in (part & side, part & ~side) if it]
    return parts
