"""Fitting a room's shaded cells into it, with no two touching."""

from collections.abc import Iterator

from deduce.core.bits import singles, union
from deduce.core.cache import remembered
from deduce.core.constraints.rooms import Packing, dominoes, holds
from deduce.core.facts import BLACK, WHITE
from deduce.core.geometry import Lattice
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.colours import cells_of, coloured, named, painted
from deduce.rules.kit.figures import Cue, area, clue, group
from deduce.rules.kit.walls import least_wall
from deduce.rules.kit.words import capitalised, counted, listing, spelled
from deduce.rules.registry import breach, technique

AT_A_GLANCE = 5  # shaded cells whose one packing needs no argument


@remembered
def _needed(lattice: Lattice, places: int, count: int) -> int:
    """The places without any one of which the count no longer fits."""
    if holds(lattice, places, count + 1) or not holds(lattice, places, count):
        return 0
    return union(it for it in singles(places) if not holds(lattice, places ^ it, count))


@technique(
    "packed-room",
    "Packed room",
    tier=2,
    cost=21,
    on=Packing,
    when=lambda room: room.count > 1,
    summary="A room needs as many shaded cells as it can hold with no two touching.",
)
def packed_room(state: State, room: Packing) -> Iterator[Deduction]:
    """Two cells side by side hold at most one. If the others pair off into too few dominoes to make
    up the number, the cell that is left over is shaded."""
    sheet = room.sheet
    needed = _needed(sheet.lattice, room.places(state), room.count)
    if new := needed & sheet.may_be(state, WHITE):
        if needed.bit_count() == room.count and new.bit_count() <= AT_A_GLANCE:
            yield Deduction(painted(sheet, new, BLACK), _why_one_way, room, new)
        else:
            for square in singles(new):
                yield Deduction(painted(sheet, square, BLACK), _why_needed, room, square)


def _needs(room: Packing) -> str:
    return f"{capitalised(room.rule.holder)} needs {counted(room.count, 'shaded cell')}"


def _why_one_way(state: State, room: Packing, new: int) -> Reason:
    sheet, places = room.sheet, room.places(state)
    text = f"{_needs(room)}, and they fit without touching only by using {named(sheet, new)}."
    figure = [clue(room.cell), area(cells_of(sheet, places))]
    return Reason(text, [room], painted(sheet, room.squares ^ places, WHITE), figure=figure)


def _why_needed(state: State, room: Packing, square: int) -> Reason:
    cell, short = named(room.sheet, square), _too_few(state, room, square)
    text = f"{_needs(room)}. Without {cell} it has {short.text}. So {cell} is shaded."
    return short._replace(text=text)


@breach(Packing)
def _overfull(state: State, room: Packing) -> Reason:
    short = _too_few(state, room, 0)
    return short._replace(text=f"{_needs(room)}, but has {short.text}.")


def _too_few(state: State, room: Packing, without: int) -> Reason:
    """The dominoes and single cells that are all of a room's places."""
    sheet, lattice = room.sheet, room.sheet.lattice
    white, rest = room.squares ^ room.places(state), room.squares ^ without
    older = white & coloured(state.base or state, sheet, WHITE)

    def falls_short(newer: int) -> bool:
        return not holds(lattice, rest & ~older & ~newer, room.count)

    white = older | least_wall(white ^ older, falls_short)
    pairs = dominoes(lattice, places := rest & ~white)
    alone = places ^ union(pairs)
    parts = [counted(len(pairs), "domino", "dominoes")] * bool(pairs)
    parts += [counted(alone.bit_count(), "single cell")] * bool(alone)
    most = len(pairs) + alone.bit_count()
    text = f"room for only {spelled(most)}" if most else "no room"
    if pairs:
        text += f", in {listing(parts)}"
    pieces = enumerate([*pairs, *singles(alone)])
    figure: list[Cue] = [
        clue(room.cell),
        *(group(cells_of(sheet, it), hue=n % 4) for n, it in pieces),
    ]
    return Reason(text, [room], painted(sheet, white, WHITE), figure=figure)
