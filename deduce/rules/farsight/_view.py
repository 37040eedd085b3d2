"""How one cell comes to see some others, in words."""

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.relations import FullShare, Relation
from deduce.core.facts import EMPTY
from deduce.core.model import Model
from deduce.rules.patterns._sight import Sight, sight_of
from deduce.rules.words import listing, names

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
    """`sees r1c1, and touches r2c2`: what a cell does to some others."""
    model = sight.model
    ways: dict[str, list[int]] = {}
    for other in sorted(bits(cells), key=lambda other: not model.peers[cell] >> other & 1):
        ways.setdefault(_way(model, cell, route(sight, cell, other)), []).append(other)
    clauses = [way.format(names(model, seen)) for way, seen in ways.items()]
    return ", and ".join(clauses) if len(bits(cells)) > 2 else listing(clauses)


def _way(model: Model, cell: int, rules: list[Constraint]) -> str:
    direct, *twins = rules
    verb = _VERBS[type(direct)]
    if len(twins) == 1 and cell in twins[0].scope:
        return f"has a clone, {model.name(sum(twins[0].scope) - cell)}, that {verb} {{}}"
    if twins:
        return f"{'' if len(twins) == 1 else 'has a clone that '}{verb} a clone of {{}}"
    if not isinstance(direct, FullShare):
        return f"{verb} {{}}"
    line, box = direct.diagonal.name, direct.house.name
    if direct.diagonal.mask >> cell & 1:
        return f"differs from {{}} ({box} keeps the digits of the {line} on it)"
    return f"differs from {{}} (a digit on the {line} is on it in {box} too)"
