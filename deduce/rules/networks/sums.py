"""Adding up the counts of several types in one line."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.lanes import Room, of_types
from deduce.core.facts import TIP
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import counted, line_name, listing, names, spelled
from deduce.rules.networks._wording import title_of
from deduce.rules.registry import breach, technique
from deduce.rules.shapes import TYPE_NOUNS, cite_types, type_amount

Types = Sequence[int]
Group = tuple[Types, int]  # some types, and how many cells of a line they fill


def _others(types: Types) -> list[int]:
    return [kind for kind in range(TIP) if kind not in types]


def _squeezed(state: State, room: Room, groups: Sequence[Group]) -> Iterator[Deduction]:
    if not room.mask & ~state.placed:
        return
    for types, total in groups:
        sure, possible = of_types(state, room.mask, types)
        if sure != possible and total in (sure.bit_count(), possible.bit_count()):
            full = sure.bit_count() == total
            lost = types if full else _others(types)
            facts = state.news(f for kind in lost for f in absent(possible ^ sure, kind))
            yield Deduction(facts, _why_squeezed, room, (types, total), full)


@technique(
    "empty-cells",
    "Empty cells",
    tier=2,
    cost=20,
    on=Room,
    when=lambda room: len(room.lane.counts) == 4,
    summary="All four counts of a line are given, which tells how many of its cells are empty.",
    aliases=("empties", "full-line"),
)
@by_candidates
def empty_cells(state: State, room: Room) -> Iterator[Deduction]:
    """Every cell with a line is in one of the four counts, so the cells left over are empty."""
    return _squeezed(state, room, room.groups[-1:])


@technique(
    "counts-together",
    "Counts together",
    tier=2,
    cost=22,
    on=Room,
    summary="Two or three counts of a line, added up, have just enough cells or are used up.",
    aliases=("border-flow", "type-subset"),
)
@by_candidates
def counts_together(state: State, room: Room) -> Iterator[Deduction]:
    """A cell has one type, so several types together fill as many cells as their counts add up to.

    Along the border, the turns and branches are exactly the cells that send a line inwards.
    """
    return _squeezed(state, room, [group for group in room.groups if len(group[0]) < 4])


def _needs(room: Room, group: Group) -> str:
    (types, total), lane = group, room.lane
    if len(types) == 4:
        share = "all" if total == len(lane.cells) else f"{spelled(total)} of"
        cells = f"{share} its {counted(len(lane.cells), 'cell')}"
        if total > len(lane.cells):
            cells = counted(total, "cell")
        return f"The four counts of {line_name(lane.name)} fill {cells}"
    amounts = listing(type_amount(kind, lane.counts[kind]) for kind in types)
    return f"{title_of(lane)} needs {amounts}, {counted(total, 'cell')} in all"


def _why_squeezed(state: State, room: Room, group: Group, full: bool) -> Reason:
    model, types = state.model, group[0]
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
    return Reason(f"{_needs(room, group)}. {outcome}.", cited, premises)


@breach(Room)
def _broken_room(state: State, room: Room) -> Reason:
    for group in room.groups:
        types, total = group
        sure, possible = of_types(state, room.mask, types)
        if sure.bit_count() > total:
            cells = bits(sure)[: total + 1]
            what = "be used" if len(types) == 4 else "be one of those"
            must = "must each" if total else "must"
            too_many = f"{counted(len(cells), 'cell')} ({names(state.model, cells)})"
            text = f"{_needs(room, group)}, but {too_many} {must} {what}."
            return Reason(text, *cite_types(state, room, cells, _others(types)))
        if possible.bit_count() < total:
            break
    cells = bits(room.mask & ~possible)[: max(0, len(room.scope) - total + 1)]
    places = names(state.model, bits(possible), most=6)
    room_for = f"only {spelled(possible.bit_count())} ({places})" if possible else "none"
    text = f"{_needs(room, group)}, but there is room for {room_for}."
    return Reason(text, *cite_types(state, room, cells, types))
