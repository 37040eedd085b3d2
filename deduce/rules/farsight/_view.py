"""How one cell comes to see some others, in words."""

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.relations import FullShare, Relation
from deduce.core.facts import EMPTY
from deduce.core.model import Model
from deduce.rules.kit.words import listing
from deduce.rules.patterns._sight import Sight, kept_on, sight_of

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
    """`r1c1 sees r1c5 and touches r2c2, and its clone r5c5 sees r5c9`."""
    model = sight.model
    by_eye: dict[int, dict[str, list[str]]] = {}
    for other in sorted(bits(cells), key=lambda other: not model.peers[cell] >> other & 1):
        direct, *twins = route(sight, cell, other)
        eye, seen = cell, model.name(other)
        for first, second in (twin.scope for twin in twins):
            if cell in (first, second):
                eye = first + second - cell
            else:
                seen = f"{model.name(first + second - other)} (the clone of {seen})"
        remark = f" ({kept_on(direct)})" if isinstance(direct, FullShare) else ""
        way = f"{_VERBS[type(direct)]} {{}}{remark}"
        by_eye.setdefault(eye, {}).setdefault(way, []).append(seen)
    clauses: list[str] = []
    for eye in sorted(by_eye, key=lambda eye: eye != cell):
        owner = "its" if clauses else f"{model.name(cell)}'s"
        subject = model.name(eye) if eye == cell else f"{owner} clone {model.name(eye)}"
        acts = [way.format(listing(seen)) for way, seen in by_eye[eye].items()]
        clauses.append(f"{subject} {(', and ' if cells.bit_count() > 2 else ' and ').join(acts)}")
    return ", and ".join(clauses)
