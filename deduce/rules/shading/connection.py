"""Keeping the cells of one colour joined to each other, or to the border."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import first_of, is_single, lowest, singles, union
from deduce.core.constraints.shading import Apart, Colouring, Connected, NoSquare
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.colours import cells_of, named, painted, word
from deduce.rules.kit.cuts import (
    cuts,
    groups,
    nearest,
    reached,
    sure_and_possible,
    whole_blocks,
)
from deduce.rules.kit.figures import Cue, area, door, group, route, squares
from deduce.rules.kit.parting import Parting, anchor
from deduce.rules.kit.walls import corridor_wall
from deduce.rules.kit.words import capitalised, listing
from deduce.rules.registry import breach, technique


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
    sure, possible = sure_and_possible(state, rule)
    undecided, goal = possible & ~sure, lattice.border if rule.outside else 0
    roomy = lattice.around_twice(undecided)
    for cells in groups(lattice, sure & ~lattice.flood(roomy | goal, sure)):
        if cells == sure and not rule.outside:
            return
        path, grown, ahead = [], cells, lattice.around(cells) & possible & ~cells
        while is_single(ahead) and ahead & undecided and not grown & goal:
            path.append(ahead)
            grown |= ahead
            ahead = lattice.around(ahead) & possible & ~grown
        if path:
            facts = [fact for cell in path for fact in painted(rule.sheet, cell, rule.colour)]
            yield Deduction(facts, _why_only_exit, rule, cells, path)


def _why_only_exit(state: State, rule: Connected, cells: int, path: Sequence[int]) -> Reason:
    sheet, colour = rule.sheet, word(rule.sheet, rule.colour)
    start, goal = nearest(state, rule, cells, path[0]), anchor(state, rule, cells, path[-1])
    fence = corridor_wall(state, sheet, 1 - rule.colour, start, goal, path)
    way = listing((named(sheet, it) for it in path), most=6)
    who = f"{colour} {'cell' if cells == start else 'group at'} {named(sheet, start)}"
    must = "reach the border" if rule.outside else f"join the other {colour} cells"
    verdict = "those cells are" if path[1:] else f"{way} is"
    text = f"The {who} must {must}, and its only way out is through {way}. So {verdict} {colour}."

    def figure() -> list[Cue]:
        trail = [sheet.lattice.nearest(cells, path[0]), *path]
        onward = route(squares(sheet, map(lowest, trail)), phrase="its only way out")
        return [area(cells_of(sheet, cells), phrase=who), onward]

    premises = painted(sheet, start | goal, rule.colour) + fence.premises
    return Reason(text, [rule], premises, figure=figure)


@technique(
    "unreachable",
    "Unreachable cells",
    tier=2,
    cost=23,
    on=Connected,
    # Where shaded cells are apart, those beside a wall are known, so a walled-in cell is a breach.
    when=lambda rule: not rule.sheet.model.on(rule.sheet, Apart),
    summary="Undecided cells are walled in by one colour.",
    aliases=("enclosed-cells",),
)
def unreachable(state: State, rule: Connected) -> Iterator[Deduction]:
    """A cell of the other colour in there could never join the rest of its kind (or, for Cave's
    shading, the border). So the cells take the colour of the wall."""
    sure, possible = sure_and_possible(state, rule)
    lost = possible & ~reached(rule, sure, possible)
    if lost and not lost & sure and (sure or rule.outside):
        for pocket in groups(rule.sheet.lattice, lost):
            yield Deduction(painted(rule.sheet, pocket, 1 - rule.colour), _why_lost, rule, pocket)


def _why_lost(state: State, rule: Connected, pocket: int) -> Reason:
    sheet, parting = rule.sheet, Parting(state, rule, pocket)
    own, other = word(sheet, rule.colour), word(sheet, 1 - rule.colour)
    goal = "the border" if rule.outside else f"every {own} cell"
    verdict = "it is" if is_single(pocket) else "they are"
    cells = named(sheet, pocket)
    text = f"{other.capitalize()} cells wall {cells} off from {goal}, so {verdict} {other} too."
    figure = [area(cells_of(sheet, pocket), phrase=cells), parting.wall]
    return Reason(text, [rule], parting.premises, figure=figure)


@technique(
    "bottleneck",
    "Bottleneck",
    tier=3,
    cost=30,
    on=Connected,
    probe=True,
    summary="Every route between two cells that must connect passes through one cell.",
    aliases=("neck", "cut-point", "diagonal-chain"),
)
def bottleneck(state: State, rule: Connected) -> Iterator[Deduction]:
    """If that cell took the other colour, it would complete a wall between the two. Cells that
    touch at a corner are wall enough. In Cave, the same holds between shading and the border."""
    sure = sure_and_possible(state, rule)[0]
    necks = [(gate, beyond) for gate, beyond in cuts(state, rule) if beyond & sure]
    # Where both colours connect, each new cell tells on the next, so they go one at a time.
    is_alone = necks[1:] and len(state.model.on(rule.sheet, Connected)) == 1
    for gate, beyond in necks:
        gates = union(it for it, far in necks if far & sure == beyond & sure) if is_alone else gate
        if gates == gate:
            yield Deduction(painted(rule.sheet, gate, rule.colour), _why_neck, rule, gate, beyond)
        elif gate == first_of(gates):
            facts = painted(rule.sheet, gates, rule.colour)
            yield Deduction(facts, _why_necks, rule, gates, beyond & sure)


def _why_necks(state: State, rule: Connected, gates: int, beyond: int) -> Reason:
    sheet, own = rule.sheet, word(rule.sheet, rule.colour)
    here, there = (nearest(state, rule, side, gates) for side in (beyond, ~beyond))
    fence = corridor_wall(state, sheet, 1 - rule.colour, here, there, singles(gates))
    text = (
        f"The {own} cell {named(sheet, here)} must join {named(sheet, there)}, and every way "
        f"between them passes {named(sheet, gates, most=8)}. So those are {own}."
    )
    premises = painted(sheet, here | there, rule.colour) + fence.premises
    figure = [group(cells_of(sheet, here | there)), *fence.figure()[1:]]
    return Reason(text, [rule], premises, figure=figure)


def _why_neck(state: State, rule: Connected, gate: int, beyond: int) -> Reason:
    sheet, cell = rule.sheet, named(rule.sheet, gate)
    parting = Parting(state, rule, nearest(state, rule, beyond, gate), gate, beyond)
    own, other = word(sheet, rule.colour), word(sheet, 1 - rule.colour)
    text = (
        f"{capitalised(parting.start)} must join {parting.goal}, and {cell} is the only gap in the "
        f"{other} {'barrier' if 'wall' in rule.name else 'wall'} between them. So {cell} is {own}."
    )
    return Reason(text, [rule], parting.premises, figure=parting.figure)


def _blocks(rule: Connected) -> dict[int, NoSquare]:
    """Those that need the rule's colour."""
    grids = rule.sheet.model.on(rule.sheet, Colouring)
    return grids[0].no_square(1 - rule.colour) if grids else {}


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
    sure, possible = sure_and_possible(state, rule)
    for gate, beyond in cuts(state, rule):
        corners = whole_blocks(rule.sheet.lattice, ~possible | gate | beyond, beyond)
        if corners and not beyond & sure:
            facts = painted(rule.sheet, gate, rule.colour)
            yield Deduction(facts, _why_no_ring, rule, gate, _blocks(rule)[lowest(corners)])


def _why_no_ring(state: State, rule: Connected, gate: int, block: NoSquare) -> Reason:
    sheet, cell, cells = rule.sheet, named(rule.sheet, gate), block.squares
    parting = Parting(state, rule, cells, gate)
    own, other = word(sheet, rule.colour), word(sheet, 1 - rule.colour)
    needy = f"2×2 block at {sheet.name(block.corner)}"
    text = (
        f"The {needy} needs a {own} cell. If {cell} were {other}, it would close a wall that cuts "
        f"that block off from the other {own} cells. So {cell} is {own}."
    )
    figure = [group(block.scope, hue=1, phrase=needy), parting.wall, door(cells_of(sheet, gate))]
    return Reason(text, [rule, block], parting.premises, figure=figure)


@breach(Connected)
def _broken_connection(state: State, rule: Connected) -> Reason:
    sheet, (sure, possible) = rule.sheet, sure_and_possible(state, rule)
    if not sure:
        text = f"No cell is left to be {word(sheet, rule.colour)}."
        return Reason(text, [rule], painted(sheet, sheet.lattice.full, 1 - rule.colour))
    lost = possible & ~reached(rule, sure, possible)
    if not rule.outside:
        # The smallest piece shows best, and from where the latest marks closed it in.
        pieces = [it for it in groups(sheet.lattice, possible) if it & sure]
        lost = min(pieces, key=int.bit_count)
    fresh = (state.placed ^ (state.base or state).placed) >> sheet.cell_base & sheet.lattice.full
    near = fresh if fresh and not rule.outside else lost
    parting = Parting(state, rule, nearest(state, rule, lost, near), beyond=lost)
    text = f"{capitalised(parting.start)} is cut off from {parting.goal}."
    figure = [group(cells_of(sheet, parting.here)), parting.wall]
    reason = Reason(text, [rule], parting.premises, figure=lambda: [*figure, parting.room()])
    return reason._replace(brief=f"{named(sheet, parting.here)} is cut off.")
