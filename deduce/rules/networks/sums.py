"""Adding up the counts of several types in one line."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.lanes import Lane, LaneCapacity, of_types
from deduce.core.facts import TIP
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import clue, group
from deduce.rules.kit.premises import absent
from deduce.rules.kit.shapes import cite_types
from deduce.rules.kit.words import capitalised, counted, listing, names, spelled
from deduce.rules.networks._wording import TYPE_NOUNS, amounts, name_of
from deduce.rules.registry import technique

Types = Sequence[int]
Group = tuple[Types, int]  # some types, and how many cells of a line they fill


def _others(types: Types) -> list[int]:
    return [kind for kind in range(TIP) if kind not in types]


def _squeezed(state: State, room: LaneCapacity, groups: Sequence[Group]) -> Iterator[Deduction]:
    if not room.mask & ~state.placed:
        return
    for types, total in groups:
        sure, possible = of_types(state, room.mask, types)
        if sure != possible and total in (sure.bit_count(), possible.bit_count()):
            full = sure.bit_count() == total
            lost = types if full else _others(types)
            facts = state.news(f for kind in lost for f in absent(possible ^ sure, kind))
            yield Deduction(facts, _why_squeezed, room, types, total, full)


@technique(
    "empty-cells",
    "Empty cells",
    tier=2,
    cost=20,
    on=LaneCapacity,
    when=lambda room: len(room.lane.counts) == 4,
    summary="All four counts of a line are given, which tells how many of its cells are empty.",
    aliases=("empties", "full-line"),
)
@by_candidates
def empty_cells(state: State, room: LaneCapacity) -> Iterator[Deduction]:
    """Every cell with a line is in one of the four counts, so the cells left over are empty."""
    return _squeezed(state, room, room.groups[-1:])


@technique(
    "counts-together",
    "Counts together",
    tier=2,
    cost=22,
    on=LaneCapacity,
    summary="Two or three counts of a line, added up, have just enough cells or are used up.",
    aliases=("border-flow", "type-subset"),
)
@by_candidates
def counts_together(state: State, room: LaneCapacity) -> Iterator[Deduction]:
    """A cell has one type, so several types together fill as many cells as their counts add up to.

    Along the border, the turns and branches are exactly the cells that send a line inwards.
    """
    return _squeezed(state, room, [each for each in room.groups if len(each[0]) < 4])


def _needs(lane: Lane, types: Types, total: int) -> str:
    name, length = name_of(lane), len(lane.cells)
    if len(types) == 4:
        share = "all" if total == length else f"{spelled(total)} of"
        return f"The four counts of {name} fill {share} its {counted(length, 'cell')}"
    return f"{capitalised(name)} needs {amounts(lane, types)}, {counted(total, 'cell')} in all"


def _why_squeezed(state: State, room: LaneCapacity, types: Types, total: int, full: bool) -> Reason:
    model = state.model
    sure, possible = of_types(state, room.mask, types)
    either = "a " + listing([TYPE_NOUNS[kind] for kind in types], "or")
    rest = names(model, bits(room.mask & ~possible))
    if len(types) == 4 and full:
        used = f"Those are {names(model, bits(sure))}, so" if sure else "So"
        outcome = f"{used} the rest are empty"
    elif len(types) == 4:
        outcome = f"With {rest} empty, all the others are used" if rest else "So none is empty"
    elif possible == room.mask and not full:
        outcome = f"That is all of it, so every cell is {either}"
    elif full and sure:
        outcome = f"{names(model, bits(sure))} can be nothing else, so no other cell is {either}"
    elif full:
        outcome = f"So no cell is {either}"
    else:
        outcome = f"Only {names(model, bits(possible))} can be {either}, so each of them is one"
    cells, lacking = (sure, _others(types)) if full else (room.mask & ~possible, types)
    cited, premises = cite_types(state, room, bits(cells), lacking)
    figure = [clue(room.lane.name), group(bits(sure if full else possible))]
    return Reason(f"{_needs(room.lane, types, total)}. {outcome}.", cited, premises, figure=figure)
