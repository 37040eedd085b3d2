"""What one cell's type says about its exits, and its exits about its type."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import has, is_single, lowest, mask_of
from deduce.core.constraints.cells import Shape
from deduce.core.constraints.lanes import OF_TYPE, layouts_of, layouts_within
from deduce.core.facts import TIP, UNUSED, WALL, Fact, is_positive, unused, used, value_of, var_of
from deduce.core.geometry import DIRECTIONS
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates, reason_by_candidates
from deduce.rules.kit.figures import group
from deduce.rules.kit.shapes import (
    denied_by,
    exit_facts,
    layout_facts,
    least_layouts,
    ruling_out,
    type_facts,
    types_in,
)
from deduce.rules.kit.words import HEADINGS, listing, values
from deduce.rules.registry import breach, technique


def _by_exits(state: State, shape: Shape) -> int:
    """The layouts that a cell's exits allow, whatever is known of its type."""
    return layouts_within((*shape.read(state.dom)[:4], state.model.domains[shape.cell]))


def _is_settled(state: State, shape: Shape) -> bool:
    domains = shape.read(state.dom)
    return shape.table.narrowed(domains) in (domains, ())


def _exits_and_type(state: State, shape: Shape, layouts: int) -> list[Fact]:
    facts = exit_facts(state, shape, layouts)
    return layout_facts(state, shape, layouts) if facts and is_single(layouts) else facts


@technique(
    "no-dead-end",
    "No dead end",
    tier=1,
    cost=10,
    on=Shape,
    when=lambda shape: not has(shape.sheet.model.domains[shape.cell], TIP),
    summary="A line has only one way to go on, or a cell has only one open side.",
    aliases=("only-continuation",),
)
@by_candidates
def no_dead_end(state: State, shape: Shape) -> Iterator[Deduction]:
    """No line of the network just stops, so no cell has exactly one exit."""
    if _is_settled(state, shape):
        return
    if facts := _exits_and_type(state, shape, _by_exits(state, shape)):
        yield Deduction(facts, _why_no_dead_end, shape, facts)


def _why_no_dead_end(state: State, shape: Shape, facts: Sequence[Fact]) -> Reason:
    name, layout = state.model.name(shape.cell), lowest(_by_exits(state, shape))
    onward = _ways(_exits(shape, facts, drawn=True))
    if layout:
        text = f"The line in {name} cannot stop there, and its only way on is {onward}."
    else:
        text = f"{name} has only one open side, so a line there would be a dead end: it is empty."
    known = [
        fact for edge in shape.edges for fact in (used(edge), unused(edge)) if state.holds(fact)
    ]
    return Reason(text, [shape], known)


@technique(
    "fit-the-type",
    "Fit the type",
    tier=1,
    cost=12,
    on=Shape,
    summary="The types left to a cell, with its lines and closed sides, fix one of its exits.",
    aliases=("orient", "cell-shape"),
)
@by_candidates
def fit_the_type(state: State, shape: Shape) -> Iterator[Deduction]:
    """However the cell's possible types are turned to fit, that exit comes out the same."""
    if not _is_settled(state, shape):
        layouts = layouts_of(state, shape)
        if layouts != _by_exits(state, shape) and (facts := _exits_and_type(state, shape, layouts)):
            yield Deduction(facts, _why_fit_the_type, shape, tuple(facts))


@reason_by_candidates
def _why_fit_the_type(state: State, shape: Shape, facts: Sequence[Fact]) -> Reason:
    cell, unwanted = shape.cell, denied_by(shape, facts)
    premises, (layouts,) = least_layouts(state, [shape], lambda trial: not trial[0] & unwanted)
    name, types = state.model.name(cell), types_in(layouts)
    given = _described(shape, premises) if layouts != OF_TYPE[lowest(types)] else ""
    denied = mask_of(value_of(it) for it in premises if var_of(it) == cell and not is_positive(it))
    barred = f"cannot be {values(state.model, cell, denied, 'or')}"
    if layouts != OF_TYPE[UNUSED]:
        # To offer a type that the board has already ruled out would contradict the board.
        misleading = denied and types & ~state.dom[cell]
        kinds = barred if misleading else f"can only be {values(state.model, cell, types, 'or')}"
        outcome = _lines(*(_exits(shape, facts, drawn) for drawn in (True, False)))
        subject = f"{name} has {given}, and" if given else name
        text = f"{subject} {kinds}. So it has {outcome}."
    elif denied and (given := _described(shape, premises) * (state.value(cell) != UNUSED)):
        text = f"{name} has {given}, and {barred}. So it is empty."
    else:
        text = f"{name} is empty, so no line enters it."
    return Reason(text, [shape], premises)


@technique(
    "read-the-type",
    "Read the type",
    tier=1,
    cost=19,
    on=Shape,
    summary="A cell's lines and closed sides show which types it can be.",
)
@by_candidates
def read_the_type(state: State, shape: Shape) -> Iterator[Deduction]:
    """A turn has two exits at a corner, a straight two in line, a branch three, a junction four."""
    if _is_settled(state, shape):
        return
    if facts := type_facts(state, shape, layouts_of(state, shape)):
        yield Deduction(facts, _why_read_the_type, shape, tuple(facts))


@reason_by_candidates
def _why_read_the_type(state: State, shape: Shape, facts: Sequence[Fact]) -> Reason:
    model, cell = state.model, shape.cell
    premises = ruling_out(state, shape, denied_by(shape, facts))
    left = types_in(layouts_of(state, shape))
    if not is_single(left):
        outcome = f"it cannot be {values(model, cell, state.dom[cell] & ~left, 'or')}"
    elif any(var_of(fact) == cell for fact in premises):
        outcome = f"of the types left to it, it can only be {values(model, cell, left)}"
    else:
        outcome = f"it is {values(model, cell, left)}"
    text = f"{model.name(cell)} has {_described(shape, premises)}, so {outcome}."
    return Reason(text, [shape], premises)


@breach(Shape)
def _broken_shape(state: State, shape: Shape) -> Reason:
    model, cell = state.model, shape.cell
    premises, name = ruling_out(state, shape, -1), model.name(cell)
    lines = denied_by(shape, [fact for fact in premises if var_of(fact) != cell])
    types = types_in(layouts_within(shape.read(model.domains)) & ~lines)
    if not types:
        text = f"The line stops dead in {name}."
    elif given := _described(shape, premises):
        text = f"{name} has {given}, yet it cannot be {values(model, cell, types, 'or')}."
    else:
        text = f"{name} has no type left."
    return Reason(text, [shape], premises, figure=[group([cell])])


def _ways(directions: Sequence[int], joint: str = "and") -> str:
    return listing([HEADINGS[direction] for direction in directions], joint)


def _exits(shape: Shape, facts: Sequence[Fact], drawn: bool) -> list[int]:
    said = used if drawn else unused
    return [way for way in DIRECTIONS if said(shape.scope[way]) in facts]


def _described(shape: Shape, premises: Sequence[Fact]) -> str:
    """A cell's sides, as far as the premises and the walls tell them."""
    walls = [way for way in DIRECTIONS if shape.scope[way] == WALL]
    closed = sorted(walls + _exits(shape, premises, drawn=False))
    return _lines(_exits(shape, premises, drawn=True), closed)


def _lines(drawn: Sequence[int], closed: Sequence[int]) -> str:
    lines = f"{'lines' if drawn[1:] else 'a line'} going {_ways(drawn)}" if drawn else ""
    if not closed:
        return lines
    return f"{f'{lines} but none' if drawn else 'no line'} going {_ways(closed, 'or')}"
