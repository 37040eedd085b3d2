"""A colour that has two ways through, of which one breaks a rule."""

from collections.abc import Iterator

from deduce.core.bits import is_single, singles, union
from deduce.core.constraints.shading import Connected
from deduce.core.facts import var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import failing, first_flaw, pencilled, resting_on
from deduce.rules.kit.colours import cells_of, named, painted, word
from deduce.rules.kit.cuts import sure_and_possible, touching
from deduce.rules.kit.figures import door, group, wall
from deduce.rules.kit.passages import Barred, barred_way, fault_of
from deduce.rules.kit.words import uncapitalised
from deduce.rules.registry import technique


def _without(state: State, rule: Connected, square: int) -> State:
    return pencilled(state, painted(rule.sheet, square, 1 - rule.colour))


@technique(
    "barred-detour",
    "Barred detour",
    tier=3,
    cost=36,
    on=Connected,
    when=lambda rule: len(rule.sheet.model.on(rule.sheet, Connected)) == 1,
    by_cases=True,
    summary="Cells that must connect have two ways through, and one of them breaks a rule.",
    aliases=("two-ways-out",),
)
def barred_detour(state: State, rule: Connected) -> Iterator[Deduction]:
    """Draw the whole of the other way. If it spoils a clue or breaks another rule just as it
    stands, the colour goes through the first."""
    lattice, (sure, possible) = rule.sheet.lattice, sure_and_possible(state, rule)
    # A square that touches no wall cannot help to close one.
    left = possible & ~sure & (touching(lattice, lattice.full ^ possible) | lattice.border)
    for square in singles(left):
        state.mind_the_clock()
        way = square & left and barred_way(sketch := _without(state, rule, square), rule)
        if way and not first_flaw(sketch):
            squares = square
            if fault_of(state, rule, way.gates):
                squares |= _alternatives(rule, way, possible, left & ~way.gates)
            left &= ~squares
            facts = painted(rule.sheet, squares, rule.colour)
            yield Deduction(facts, _why, rule, squares, way).sized(1)


def _alternatives(rule: Connected, way: Barred, possible: int, among: int) -> int:
    """The squares that every way passes, if it avoids one of the gates."""
    flood = rule.sheet.lattice.flood
    for gate in singles(way.gates):
        rest = possible ^ gate
        among = union(it for it in singles(among) if not flood(way.here, rest ^ it) & way.there)
    return among


def _why(state: State, rule: Connected, squares: int, way: Barred) -> Reason:
    sheet, own, other = rule.sheet, rule.colour, 1 - rule.colour
    alone = fault_of(state, rule, way.gates)
    fault = alone or fault_of(_without(state, rule, squares), rule, way.gates)
    assert fault
    grounds = [way.grounds(_without(state, rule, it), rule) for it in singles(squares)]
    written = painted(sheet, way.gates, own) + painted(sheet, squares, other)
    fence = resting_on(state, written, [fact for it in grounds for fact in it.premises])[1]
    first, second = named(sheet, squares), named(sheet, way.gates)
    case = f"With {second} {word(sheet, own)}"
    if not alone:
        case += f" and {first} {word(sheet, other)}"
    text = (
        f"The {word(sheet, own)} cell {named(sheet, way.here)} must join "
        f"{named(sheet, way.there)}, either through {first} or through {second}. "
        f"{case}, {uncapitalised(fault.text)} "
        f"So {first} {'is' if is_single(squares) else 'are'} {word(sheet, own)}."
    )
    ends = cells_of(sheet, way.here | way.there)
    figure = [
        group(ends),
        wall(cell for cell in map(var_of, fence) if cell not in ends),
        door(cells_of(sheet, way.gates), phrase=second),
        *failing(written[: way.gates.bit_count()] if alone else written, fault, case),
    ]
    premises = fence + resting_on(state, written, fault.premises)[1]
    return Reason(text, [*grounds[0].constraints, *fault.constraints], premises, figure=figure)
