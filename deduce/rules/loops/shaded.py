"""Every cell is shaded or on the loop, and shaded cells do not touch."""

from collections.abc import Sequence

from deduce.core.constraints.detours import IS_SHADED, LineOrShade
from deduce.core.facts import BLACK, WHITE, Fact, equals, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import door, group
from deduce.rules.kit.premises import forced, needed
from deduce.rules.kit.words import names, uncapitalised
from deduce.rules.loops._track import CROSSED, DRAWN, OPEN, known, line
from deduce.rules.registry import breach, technique


@technique(
    "on-the-loop",
    "On the loop",
    tier=1,
    cost=10,
    on=LineOrShade,
    summary="A line enters a cell.",
)
def on_the_loop(state: State, cell: LineOrShade) -> Sequence[Deduction]:
    """The loop never enters a shaded cell."""
    if state.dom[cell.cell] != OPEN or DRAWN not in (exits := cell.read(state.dom)[:4]):
        return ()
    return [Deduction([equals(cell.cell, WHITE)], _why_on, cell, cell.scope[exits.index(DRAWN)])]


def _why_on(state: State, cell: LineOrShade, edge: int) -> Reason:
    return Reason(f"The loop enters {cell.noun}, so it is unshaded.", [cell], [line(edge)])


@technique(
    "shaded-cell",
    "Shaded cell",
    tier=1,
    cost=10,
    on=LineOrShade,
    summary="A cell is shaded.",
)
def shaded_cell(state: State, cell: LineOrShade) -> Sequence[Deduction]:
    """No line enters it. Shaded cells do not touch, so its neighbours are on the loop."""
    if state.dom[cell.cell] != IS_SHADED or not (facts := forced(state, cell)):
        return ()
    return [Deduction(facts, _why_beside, cell, facts)]


def _neighbours(state: State, cell: LineOrShade, facts: Sequence[Fact]) -> str:
    """`r1c2 is`, `r1c2 and r2c1 are`, or nothing."""
    clear = sorted(var for var in map(var_of, facts) if var in cell.scope[5:])
    return f"{names(state.model, clear)} {'are' if clear[1:] else 'is'}" * bool(clear)


def _why_beside(state: State, cell: LineOrShade, facts: list[Fact]) -> Reason:
    text = f"{cell.noun} is shaded, so no line enters it"
    if clear := _neighbours(state, cell, facts):
        text += f", and {clear} unshaded"
    return Reason(f"{text}.", [cell], [equals(cell.cell, BLACK)])


@technique(
    "no-way-through",
    "No way through",
    tier=1,
    cost=12,
    on=LineOrShade,
    summary="An empty cell has fewer than two exits left.",
)
def no_way_through(state: State, cell: LineOrShade) -> Sequence[Deduction]:
    """The loop could not get in and out again, so the cell is shaded. Its neighbours are not."""
    if state.dom[cell.cell] != OPEN or cell.read(state.dom)[:4].count(CROSSED) < 3:
        return ()
    facts = sorted(forced(state, cell), key=lambda fact: var_of(fact) != cell.cell)
    return [Deduction(facts, _why_no_way, cell, facts)]


def _why_no_way(state: State, cell: LineOrShade, facts: list[Fact]) -> Reason:
    crosses = known(state, cell.scope[:4])
    exits = "only one exit" if OPEN in cell.read(state.dom)[:4] else "no exit"
    text = f"{cell.noun} has {exits}, so the loop cannot pass through, and it is shaded."
    if clear := _neighbours(state, cell, facts):
        text += f" Beside it, {clear} unshaded."
    return Reason(text, [cell], crosses)


@technique(
    "unshaded-exits",
    "Unshaded either way",
    tier=2,
    cost=20,
    on=LineOrShade,
    summary="An empty cell has just two exits left.",
    aliases=("corner-neighbours",),
)
def unshaded_exits(state: State, cell: LineOrShade) -> Sequence[Deduction]:
    """On the loop, it joins the two cells beyond them. Shaded, it touches both. So neither is."""
    domains = cell.read(state.dom)
    if domains[4] != OPEN or domains[:4].count(CROSSED) != 2:
        return ()
    ways = [way for way in range(4) if domains[way] == domains[5 + way] == OPEN]
    facts = [equals(cell.scope[5 + way], WHITE) for way in ways]
    return [Deduction(facts, _why_exits, cell, facts)] if facts else ()


def _why_exits(state: State, cell: LineOrShade, facts: list[Fact]) -> Reason:
    ways = [way for way in range(4) if state.dom[cell.scope[way]] != CROSSED]
    beyond = names(state.model, sorted(cell.scope[5 + way] for way in ways))
    text = (
        f"The only exits of {cell.noun} lead to {beyond}. If it is on the loop, so are they; if it "
        f"is shaded, they touch it. Either way, {_neighbours(state, cell, facts)} unshaded."
    )
    crosses = known(state, (edge for edge in cell.scope[:4] if state.dom[edge] == CROSSED))
    figure = [group([cell.noun], phrase=cell.noun), door(cell.scope[way] for way in ways)]
    return Reason(text, [cell], crosses, figure=figure)


@breach(LineOrShade)
def _broken_cell(state: State, cell: LineOrShade) -> Reason:
    premises, model = needed(state, cell), state.model
    lines = [edge for edge in cell.scope[:4] if line(edge) in premises]
    shaded = [it for it in cell.scope[4:] if equals(it, BLACK) in premises]
    beside = names(model, (it for it in shaded if it != cell.cell))
    if len(lines) > 2:
        text = f"The line branches at {cell.noun}."
    elif cell.cell in shaded:
        text = f"{cell.noun} and {beside} are shaded side by side."
        text = f"The line enters {cell.noun}, which is shaded." if lines else text
    elif lines:
        text = f"The line at {cell.noun} has no way on" + " but into shading" * bool(beside) + "."
    elif equals(cell.cell, WHITE) in premises:
        text = f"{cell.noun} is unshaded, so is on the loop, but lacks two exits."
    else:
        text = f"{cell.noun} touches shaded {beside}, so is on the loop, but lacks two exits."
    gist = f"{cell.noun} is shut in." if len(lines) < 3 and cell.cell not in shaded else text
    figure = [group([cell.noun], phrase=cell.noun)]
    return Reason(text, [cell], premises, figure=figure, gist=uncapitalised(gist))
