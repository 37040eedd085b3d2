"""Shaded cells that may not share a side."""

from collections.abc import Iterator

from deduce.core.bits import first_of, is_single, singles
from deduce.core.constraints.shading import Apart
from deduce.core.facts import BLACK, WHITE
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.colours import cells_of, coloured, named, painted, word
from deduce.rules.kit.figures import area, group
from deduce.rules.registry import breach, technique


@technique(
    "beside-shading",
    "Beside a shaded cell",
    tier=1,
    cost=10,
    on=Apart,
    summary="An undecided cell shares a side with a shaded one.",
)
def beside_shading(state: State, rule: Apart) -> Iterator[Deduction]:
    """Shaded cells may not touch, so all the neighbours of one are unshaded."""
    sheet, around = rule.sheet, rule.sheet.lattice.around
    black = coloured(state, sheet, BLACK)
    undecided = sheet.may_be(state, BLACK) & ~black
    for square in singles(black & around(undecided)):
        beside = around(square) & undecided
        yield Deduction(painted(sheet, beside, WHITE), _why, rule, square, beside)


def _why(state: State, rule: Apart, square: int, beside: int) -> Reason:
    sheet = rule.sheet
    its = "its neighbour {} is" if is_single(beside) else "its neighbours {} are"
    text = (
        f"{named(sheet, square)} is {word(sheet, BLACK)}, so "
        f"{its.format(named(sheet, beside))} {word(sheet, WHITE)}."
    )
    figure = [group(cells_of(sheet, square))]
    return Reason(text, [rule], painted(sheet, square, BLACK), figure=figure)


@breach(Apart)
def _touching(state: State, rule: Apart) -> Reason:
    sheet, around = rule.sheet, rule.sheet.lattice.around
    black = coloured(state, sheet, BLACK)
    first = first_of(black & around(black))
    pair = first | first_of(black & around(first))
    text = f"The {word(sheet, BLACK)} cells {named(sheet, pair)} touch."
    return Reason(text, [rule], painted(sheet, pair, BLACK), figure=[area(cells_of(sheet, pair))])
