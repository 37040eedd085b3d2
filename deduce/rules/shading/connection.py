"""Keeping the cells of one colour joined to each other, or to the border."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import is_single, lowest
from deduce.core.constraints.shading import Colouring, Connected, NoSquare
from deduce.core.facts import Fact, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import capitalised, listing
from deduce.rules.registry import breach, technique
from deduce.rules.shading._cells import are, coloured, named, painted, word
from deduce.rules.shading._walls import (
    cited,
    corridor_fence,
    cuts,
    fence,
    groups,
    nearest,
    parting,
    reached,
    whole_blocks,
)


def _sure_and_possible(state: State, rule: Connected) -> tuple[int, int]:
    """The squares that have the colour, and those that may have it."""
    return coloured(state, rule.sheet, rule.colour), rule.sheet.may_be(state, rule.colour)


def _wall(state: State, rule: Connected) -> int:
    return coloured(state, rule.sheet, 1 - rule.colour)


def _anchor(state: State, rule: Connected, region: int, near: int) -> int:
    """A known cell outside a region, which the region has to join; 0 if that is the border."""
    return (
        0
        if rule.outside
        else nearest(state, rule, _sure_and_possible(state, rule)[0] & ~region, near)
    )


def _the(rule: Connected, cell: int) -> str:
    """`the white cell r3c4`, or for no cell, the border."""
    colour = word(rule.sheet, rule.colour)
    return f"the {colour} cell {named(rule.sheet, cell)}" if cell else "the border"


@technique(
    "only-exit",
    "Only exit",
    tier=2,
    cost=22,
    on=Connected,
    summary="A group that still has to connect has one undecided neighbour left.",
    aliases=("escape", "one-way-out"),
)
def only_exit(state: State, rule: Connected) -> Iterator[Deduction]:
    """The group must join the rest of its colour (in Cave, shading must reach the border), and it
    can grow in only one place. It goes on growing for as long as it has no choice."""
    lattice = rule.sheet.lattice
    sure, possible = _sure_and_possible(state, rule)
    undecided, goal = possible & ~sure, lattice.border if rule.outside else 0
    roomy = lattice.around_twice(undecided)
    for group in groups(lattice, sure & ~lattice.flood(roomy | goal, sure)):
        if group == sure and not rule.outside:
            return
        path, grown, ahead = [], group, lattice.around(group) & possible & ~group
        while is_single(ahead) and ahead & undecided and not grown & goal:
            path.append(ahead)
            grown |= ahead
            ahead = lattice.around(ahead) & possible & ~grown
        if path:
            facts = [equals(rule.sheet.cell_base + lowest(cell), rule.colour) for cell in path]
            yield Deduction(facts, _why_only_exit, rule, group, path)


def _why_only_exit(state: State, rule: Connected, group: int, path: Sequence[int]) -> Reason:
    sheet, wall = rule.sheet, _wall(state, rule)
    start, anchor = nearest(state, rule, group, path[0]), _anchor(state, rule, group, path[-1])
    used = corridor_fence(rule, start, wall, anchor, path)
    colour, route = word(sheet, rule.colour), listing((named(sheet, it) for it in path), most=6)
    who = f"The {colour} {'cell' if group == start else 'group at'} {named(sheet, start)}"
    goal = "reach the border" if rule.outside else f"join the other {colour} cells"
    verdict = "those cells are" if path[1:] else f"{route} is"
    text = f"{who} must {goal}, and its only way out is through {route}. So {verdict} {colour}."
    return Reason(text, [rule], cited(rule, start | anchor, used))


@technique(
    "unreachable",
    "Unreachable cells",
    tier=2,
    cost=23,
    on=Connected,
    summary="Undecided cells are walled in by one colour.",
    aliases=("enclosed-cells",),
)
def unreachable(state: State, rule: Connected) -> Iterator[Deduction]:
    """A cell of the other colour in there could never join the rest of its kind (or, for Cave's
    shading, the border). So the cells take the colour of the wall."""
    sure, possible = _sure_and_possible(state, rule)
    lost = possible & ~reached(rule, sure, possible)
    if lost and not lost & sure and (sure or rule.outside):
        for pocket in groups(rule.sheet.lattice, lost):
            yield Deduction(painted(rule.sheet, pocket, 1 - rule.colour), _why_lost, rule, pocket)


def _why_lost(state: State, rule: Connected, pocket: int) -> Reason:
    sheet, anchor = rule.sheet, _anchor(state, rule, pocket, pocket)
    own, other = word(sheet, rule.colour), word(sheet, 1 - rule.colour)
    goal = "the border" if rule.outside else f"every {own} cell"
    verdict = "it is" if is_single(pocket) else "they are"
    text = (
        f"{other.capitalize()} cells wall {named(sheet, pocket)} off from {goal}, "
        f"so {verdict} {other} too."
    )
    wall = parting(state, rule, pocket, anchor, _wall(state, rule))
    return Reason(text, [rule], cited(rule, anchor, wall))


@technique(
    "bottleneck",
    "Bottleneck",
    tier=3,
    cost=30,
    on=Connected,
    probe=True,
    summary="Every route between two cells that must connect passes through one cell.",
    aliases=("neck", "cut-point"),
)
def bottleneck(state: State, rule: Connected) -> Iterator[Deduction]:
    """If that cell took the other colour, it would complete a wall between the two. Cells that
    touch at a corner are wall enough. In Cave, the same holds between shading and the border."""
    sure, possible = _sure_and_possible(state, rule)
    for gate, beyond in cuts(rule, sure, possible) if sure else ():
        if beyond & sure:
            yield Deduction(painted(rule.sheet, gate, rule.colour), _why_neck, rule, gate, beyond)


def _cut_off(state: State, rule: Connected, beyond: int, gates: int) -> tuple[str, str, list[Fact]]:
    """A cell that is cut off once the gates close, what it is cut off from, and the premises."""
    near, wall = gates or beyond, _wall(state, rule)
    start = nearest(state, rule, beyond & _sure_and_possible(state, rule)[0], near)
    anchor = _anchor(state, rule, beyond, gates or start)
    used = parting(state, rule, start, anchor, wall | gates) & wall
    premises = painted(rule.sheet, start, rule.colour) + cited(rule, anchor, used)
    return _the(rule, start), _the(rule, anchor), premises


def _why_neck(state: State, rule: Connected, gate: int, beyond: int) -> Reason:
    sheet = rule.sheet
    start, goal, premises = _cut_off(state, rule, beyond, gate)
    text = (
        f"If {named(sheet, gate)} were {word(sheet, 1 - rule.colour)}, it would complete a wall "
        f"between {start} and {goal}. So {are(sheet, gate, rule.colour)}."
    )
    return Reason(text, [rule], premises)


def _banned_squares(model: Model) -> dict[int, dict[int, NoSquare]]:
    return {grid.sheet.index: grid.no_square for grid in model.all(Colouring)}


def _blocks(rule: Connected) -> dict[int, NoSquare]:
    return rule.sheet.model.derived(_banned_squares)[rule.sheet.index]


@technique(
    "no-ring",
    "No ring",
    tier=3,
    cost=31,
    on=Connected,
    when=_blocks,
    probe=True,
    summary="One more cell would close a wall round an area that needs the other colour.",
    aliases=("no-loop",),
)
def no_ring(state: State, rule: Connected) -> Iterator[Deduction]:
    """Every 2×2 block needs both colours. A closed wall, perhaps helped by the border, would keep
    one colour out of the area behind it, and leave a block there all of the wall's colour."""
    sure, possible = _sure_and_possible(state, rule)
    for gate, beyond in cuts(rule, sure, possible) if sure else ():
        corners = whole_blocks(rule.sheet.lattice, ~possible | gate | beyond, beyond)
        if corners and not beyond & sure:
            facts = painted(rule.sheet, gate, rule.colour)
            yield Deduction(facts, _why_no_ring, rule, gate, lowest(corners))


def _why_no_ring(state: State, rule: Connected, gate: int, corner: int) -> Reason:
    sheet, block, wall = rule.sheet, _blocks(rule)[corner], _wall(state, rule)
    squares, anchor = block.mask >> sheet.cell_base, _anchor(state, rule, 0, gate)
    own, other = word(sheet, rule.colour), word(sheet, 1 - rule.colour)
    text = (
        f"If {named(sheet, gate)} were {other}, it would close a wall that keeps {own} out of the "
        f"2×2 block {named(sheet, squares)}, leaving it all {other}. "
        f"So {are(sheet, gate, rule.colour)}."
    )
    used = fence(rule, squares, wall | gate, anchor) & wall
    return Reason(text, [rule, block], cited(rule, anchor, used))


@breach(Connected)
def _broken_connection(state: State, rule: Connected) -> Reason:
    sure, possible = _sure_and_possible(state, rule)
    if not sure:
        text = f"No cell is left to be {word(rule.sheet, rule.colour)}."
        return Reason(text, [rule], cited(rule, 0, rule.sheet.lattice.full))
    start, goal, premises = _cut_off(state, rule, possible & ~reached(rule, sure, possible), 0)
    return Reason(f"{capitalised(start)} is cut off from {goal}.", [rule], premises)
