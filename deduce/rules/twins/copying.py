"""What is known of a cell is known of its twin."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, is_single, mask_of
from deduce.core.constraints.twins import Tie, Twin, TwinCells
from deduce.core.facts import OFF, WALL, Fact, differs, equals, unused, used, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import needed
from deduce.rules.kit.words import HEADINGS, listing, values
from deduce.rules.registry import breach, technique


@technique(
    "twins",
    "Twin cells",
    tier=1,
    cost=13,
    on=TwinCells,
    summary="Something is known of a cell that is not yet marked in its twin.",
    aliases=("copy", "clone", "carry-over"),
)
def twins(state: State, cells: TwinCells) -> Iterator[Deduction]:
    """Matching regions have the same contents, so whatever holds in a cell of one holds in the
    cell at the same place in the other.
    """
    for way, (_, _, ties) in enumerate(cells.ways):
        if not ties:
            continue
        if cells.sheet.exits:
            if facts := _exits(state, ties):
                yield Deduction(facts, _why_exits, cells, way, facts)
        elif facts := _contents(state, ties[0]):
            yield Deduction(facts, _why_contents, cells, way, facts)


def _exits(state: State, ties: Sequence[Tie]) -> list[Fact]:
    dom, facts = state.dom, []
    for _, source, target, _ in ties:
        if dom[target] & 1 << OFF and dom[target] != 1 << OFF:
            if dom[source] == 1 << OFF:
                facts.append(unused(target))
            elif not dom[source] & 1 << OFF:
                facts.append(used(target))
    return facts


def _contents(state: State, tie: Tie) -> list[Fact]:
    twin, source, target, _ = tie
    if state.is_placed(target):
        return []
    narrowed = twin.table.narrowed(twin.read(state.dom))
    if not narrowed:
        return []
    left = narrowed[twin.scope.index(target)]
    if state.is_placed(source):
        return [equals(target, left.bit_length() - 1)]
    return [differs(target, value) for value in bits(state.dom[target] & ~left)]


def _carried(cells: TwinCells, source: str, target: str) -> str:
    if cells.marking == "shaded":
        return f"{target} is the clone of {source}"
    return f"Carried through the {cells.marking} region: {target} matches {source}"


def _why_exits(state: State, cells: TwinCells, way: int, facts: Sequence[Fact]) -> Reason:
    source, target, ties = cells.ways[way]
    edges = [var_of(fact) for fact in facts]
    ties = [tie for tie in ties if tie.target in edges]
    drawn = [tie for tie in ties if used(tie.target) in facts]
    empty = [tie for tie in ties if tie not in drawn]
    parts = []
    if drawn:
        lines = "lines" if drawn[1:] else "a line"
        parts.append(f"has {lines} going {listing(HEADINGS[tie.side] for tie in drawn)}")
    if empty:
        verb = "has no way" if all(tie.source == WALL for tie in empty) else "has no line going"
        parts.append(f"{verb} {listing((HEADINGS[tie.side] for tie in empty), 'or')}")
    premises = [used(tie.source) for tie in drawn]
    premises += [unused(tie.source) for tie in empty if tie.source != WALL]
    text = f"{_carried(cells, source, target)}, which {', and '.join(parts)}."
    text += f" So the same holds for {target}."
    return Reason(text, [tie.twin for tie in ties], premises)


def _why_contents(state: State, cells: TwinCells, way: int, facts: Sequence[Fact]) -> Reason:
    model = state.model
    source, target, (tie,) = cells.ways[way]
    opening = _carried(cells, source, target)
    if state.is_placed(tie.source):
        there = values(model, tie.source, state.dom[tie.source])
        here = values(model, tie.target, _copied(model, tie, state.dom[tie.source]))
        ending = f"{here} too" if here == there else here
        text = f"{opening}, which is {there}, so {target} is {ending}."
        return Reason(text, [tie.twin], state.knowledge(tie.source))
    lost = state.dom[tie.target] & ~_copied(model, tie, state.dom[tie.source])
    back = tie._replace(source=tie.target, target=tie.source)
    missing = _copied(model, back, lost)
    here = values(model, tie.target, lost, "or")
    if missing.bit_count() < lost.bit_count():
        able = values(model, tie.source, _copied(model, back, ~lost) | state.dom[tie.source], "or")
        text = f"{opening}, which can only be {able}, so {target} is not {here}."
    else:
        there = values(model, tie.source, missing, "or")
        ending = f"neither can {target}" if here == there else f"{target} is not {here}"
        text = f"{opening}, which cannot be {there}, so {ending}."
    return Reason(text, [tie.twin], [differs(tie.source, value) for value in bits(missing)])


def _copied(model: Model, tie: Tie, held: int) -> int:
    """The values of a tie's target that stand for some values of its source."""
    source, target = model.variables[tie.source].labels, model.variables[tie.target].labels
    labels = {source[value] for value in bits(held & model.domains[tie.source])}
    return mask_of(value for value, label in enumerate(target) if label in labels)


@breach(Twin)
def _broken_twin(state: State, twin: Twin) -> Reason:
    model, (first, second) = state.model, twin.scope
    one, other = model.name(first), model.name(second)
    if second == WALL:
        text = f"A line uses {one}, but the matching cell has no way out on that side."
    elif model.variables[first].role == "edge":
        on, off = (other, one) if state.dom[first] == 1 << OFF else (one, other)
        text = f"A line uses {on} but not its twin {off}."
    elif is_single(state.dom[first]) and is_single(state.dom[second]):
        here, there = (values(model, var, state.dom[var]) for var in twin.scope)
        first_is, second_is = ("is" if state.is_placed(it) else "can only be" for it in twin.scope)
        text = f"{one} {first_is} {here}, but its twin {other} {second_is} {there}."
    elif sure := [var for var in twin.scope if is_single(state.dom[var])]:
        word = values(model, sure[0], state.dom[sure[0]])
        rest = other if sure[0] == first else one
        text = f"{model.name(sure[0])} is {word}, which its twin {rest} cannot be."
    else:
        text = f"The twins {one} and {other} have no candidate in common."
    return Reason(text, [twin], needed(state, twin), figure=[group(twin.scope)])
