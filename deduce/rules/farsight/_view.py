"""How one cell comes to see some others, in words."""

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.relations import FullShare, Relation
from deduce.core.facts import EMPTY
from deduce.core.model import Model
from deduce.rules.patterns._sight import Sight, sight_of
from deduce.rules.words import listing

_VERBS = {House: "sees", Relation: "touches", FullShare: "differs from"}


def sudoku_sight(model: Model) -> Sight | None:
    """The sight of a Sudoku. Grids that may have empty cells have none of these techniques."""
    grids = model.all(HouseGrid)
    if len(grids) != 1 or model.domains[grids[0].scope[0]] >> EMPTY & 1:
        return None
    return sight_of(grids[0])


def sees_far(model: Model) -> bool:
    """Whether some cells see each other although they share no house."""
    sight = model.derived(sudoku_sight)
    return sight is not None and sight.sees != model.peers


def route(sight: Sight, cell: int, other: int) -> list[Constraint]:
    return sight.grounds((), [(1 << cell, 1 << other)]).constraints


def view(sight: Sight, cell: int, cells: int) -> str:
    """`sees r1c1 and touches r2c2`: what a cell does to some others."""
    model = sight.model
    ways: dict[str, list[str]] = {}
    for other in sorted(bits(cells), key=lambda other: not model.peers[cell] >> other & 1):
        direct, *twins = route(sight, cell, other)
        way, seen = f"{_VERBS[type(direct)]} {{}}{_remark(direct, cell)}", model.name(other)
        for first, second in (twin.scope for twin in twins):
            if cell in (first, second):
                way = f"has a clone, {model.name(first + second - cell)}, that {way}"
            else:
                seen += f"'s clone {model.name(first + second - other)}"
        ways.setdefault(way, []).append(seen)
    clauses = [way.format(listing(seen)) for way, seen in ways.items()]
    return (", and " if cells.bit_count() > 2 else " and ").join(clauses)


def _remark(rule: Constraint, cell: int) -> str:
    if not isinstance(rule, FullShare):
        return ""
    line, box = rule.diagonal.name, rule.house.name
    if rule.diagonal.mask >> cell & 1:
        return f" ({box} keeps the digits of the {line} on it)"
    return f" (a digit on the {line} is on it in {box} too)"
