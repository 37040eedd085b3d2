"""Areas that were typed with one symbol, where each should have had a letter of its own."""

from collections import Counter
from collections.abc import Sequence

from deduce.clues.reading import field, read_list, read_square
from deduce.core.bits import bits
from deduce.core.errors import InputError
from deduce.core.geometry import Lattice, Size, Square, square_name
from deduce.core.puzzle import Json

Area = list[Square]


def part_twins(grids: Sequence[tuple[Json, Size]], key: str) -> list[str]:
    """Split each region that has no twin where its cells do not touch. Returns warnings."""
    typed = [_areas(data, key, size) for data, size in grids]
    shapes = Counter(_shape(area) for areas in typed for area in areas)
    parted: list[tuple[Area, bool]] = []
    for (data, size), areas in zip(grids, typed, strict=True):
        each = [[area] if shapes[_shape(area)] > 1 else pieces_of(area, size) for area in areas]
        parted += [(piece, len(pieces) > 1) for pieces in each for piece in pieces]
        if any(len(pieces) > 1 for pieces in each):
            data[key] = [list(map(square_name, piece)) for pieces in each for piece in pieces]
    shapes = Counter(_shape(area) for area, _ in parted)
    warnings = []
    for area, was_split in parted:
        if shapes[_shape(area)] == 1:
            fault = (
                f"{key}: the region at {square_name(min(area))} has no twin of its shape; regions "
                "that touch can be told apart only if each has a letter of its own"
            )
            if was_split:
                raise InputError(fault)
            warnings.append(fault)
    return warnings[:1]


def part_houses(data: Json, key: str, size: Size) -> None:
    """Split each region that has more cells than there are digits."""
    areas = _areas(data, key, size)
    if any(len(area) > size[0] for area in areas):
        each = (pieces_of(area, size) if len(area) > size[0] else [area] for area in areas)
        data[key] = [list(map(square_name, piece)) for pieces in each for piece in pieces]


def _areas(data: Json, key: str, size: Size) -> list[Area]:
    with field(key):
        listed = (read_list(area, "cells") for area in read_list(data.get(key, []), "regions"))
        return [[read_square(cell, size) for cell in area] for area in listed if area]


def _shape(area: Area) -> frozenset[Square]:
    top, left = min(area)
    return frozenset((r - top, c - left) for r, c in area)


def copies_in(pieces: list[Area]) -> list[Area]:
    """Pieces that are all copies of one shape, cut apart where some of them touch."""
    shape, copies = _shape(min(pieces, key=len)), []
    left = {square for piece in pieces for square in piece}
    while left:
        top, side = min(left)
        copies.append(sorted((top + r, side + c) for r, c in shape))
        if not left.issuperset(copies[-1]):
            return pieces
        left.difference_update(copies[-1])
    return copies


def pieces_of(area: Area, size: Size) -> list[Area]:
    lattice, pieces = Lattice(*size), []
    left = lattice.set_of(list(set(area)))
    while left:
        piece = lattice.flood(left & -left, left)
        pieces.append([lattice.squares[index] for index in bits(piece)])
        left &= ~piece
    return pieces if pieces[1:] else [area]
