"""A wall with two gaps, of which a colour must take one."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.shading import Block, Connected
from deduce.core.facts import Fact, equals, negation, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import Split, Way, pencilled
from deduce.rules.kit.colours import cells_of, named, word
from deduce.rules.kit.figures import door
from deduce.rules.kit.premises import forced
from deduce.rules.kit.words import capitalised
from deduce.rules.registry import technique
from deduce.rules.shading._cuts import nearest, reached, sure_and_possible
from deduce.rules.shading._parting import Parting


@technique(
    "two-gaps",
    "Two gaps",
    tier=3,
    cost=37,
    on=Connected,
    by_cases=True,
    summary="A wall has just two gaps, and one cell shares a 2×2 block with each of them.",
)
def two_gaps(state: State, rule: Connected) -> Iterator[Deduction]:
    """A colour has to pass through one of the gaps. If either gap then gives the cell the same
    colour, to avoid a checkerboard or a one-colour block, the cell has that colour."""
    sure, possible = sure_and_possible(state, rule)
    for fact, gaps in _settled_by(state, rule).items() if sure else ():
        for pair in map(mask_of, combinations(bits(gaps), 2)):
            left = possible & ~pair
            if sure & (lost := left & ~reached(rule, sure, left)):
                yield Deduction([fact], _why, rule, pair, lost, fact)


def _settled_by(state: State, rule: Connected) -> dict[Fact, int]:
    """For some facts, the squares that would force each through a block by taking the colour."""
    found: dict[Fact, int] = defaultdict(int)
    for block in rule.sheet.model.on(rule.sheet, Block):
        undecided = bits(block.mask & state.unplaced)
        for gap in undecided if len(undecided) == 2 else ():
            for fact in forced(pencilled(state, [equals(gap, rule.colour)]), block):
                found[fact] |= mask_of([gap - rule.sheet.cell_base])
    return found


def _why(state: State, rule: Connected, gaps: int, beyond: int, fact: Fact) -> Reason:
    sheet, either = rule.sheet, named(rule.sheet, gaps, "or")
    parting = Parting(state, rule, nearest(state, rule, beyond, gaps), gaps, beyond)
    text = f"{capitalised(parting.start)} can join {parting.goal} only through {either}."
    figure = [parting.room(), parting.wall, door(cells_of(sheet, gaps), phrase=either)]

    def name(gap: int) -> str:
        wrong = f"{state.model.name(var_of(fact))} {word(sheet, 1 - value_of(fact))}"
        return f"{state.model.name(gap)} {word(sheet, rule.colour)} and {wrong}"

    ways = [Way(gap, [equals(gap, rule.colour), negation(fact)]) for gap in cells_of(sheet, gaps)]
    grounds = Reason(text, [rule], parting.premises, figure=figure)
    return Split(state, ways).reason(state, [fact], grounds, name)
