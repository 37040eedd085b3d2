"""The corners between cells, which are inside the loop or outside it.

A corner has the number of the square above it and to its left. All those on the border are one.
"""

from collections.abc import Iterable
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.loops import SingleLoop
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.loops._track import Track, track_of

Link = tuple[int, int]  # two corners


class Corners:
    def __init__(self, track: Track) -> None:
        self.track = track
        rows, cols = track.lattice.rows, track.lattice.cols
        self.outside = rows * cols - 1
        # By edge, including the slots of those beside black cells: the corners at its two sides.
        self.flanks: dict[int, tuple[int, int]] = {}
        for index, (r, c) in enumerate(track.lattice.squares):
            here = self.at(r, c)
            if c + 1 < cols:
                self.flanks[track.sheet.east_base + index] = self.at(r - 1, c), here
            if r + 1 < rows:
                self.flanks[track.sheet.south_base + index] = self.at(r, c - 1), here
        self.mask = sum(1 << edge for edge in self.flanks)

    def at(self, r: int, c: int) -> int:
        rows, cols = self.track.lattice.rows, self.track.lattice.cols
        return r * cols + c if 0 <= r < rows - 1 and 0 <= c < cols - 1 else self.outside

    def diagonals(self, square: int) -> list[tuple[int, int, tuple[int, int]]]:
        """A square's two pairs of opposite corners, each with two exits that lie between them."""
        r, c = self.track.lattice.squares[square]
        north, east, _, west = self.track.cells[square].scope[:4]
        return [
            (self.at(r - 1, c - 1), self.at(r, c), (north, east)),
            (self.at(r - 1, c), self.at(r, c - 1), (north, west)),
        ]

    def linked(self, state: State, labels: list[int]) -> list[int]:
        """The open edges whose two corners have the same label."""
        flanks = self.flanks
        return [
            e
            for e in bits(self.mask & ~state.placed)
            if labels[flanks[e][0]] == labels[flanks[e][1]]
        ]

    def enclosed(self, fence: Iterable[int]) -> int:
        """The smaller of the two areas between which exactly these edges run."""
        sheet, crossed = self.track.sheet, set(fence)
        area = side = 0
        for r in range(sheet.rows):
            here = side
            for index in range(r * sheet.cols, (r + 1) * sheet.cols):
                area |= here << index
                here ^= sheet.east_base + index in crossed
            side ^= sheet.south_base + r * sheet.cols in crossed
        return min(area, sheet.lattice.full ^ area, key=int.bit_count)


def corners_of(track: Track) -> Corners:
    return track.sheet.model.derived(_corners)[track.sheet.index]


def _corners(model: Model) -> dict[int, Corners]:
    return {loop.sheet.index: Corners(track_of(loop)) for loop in model.all(SingleLoop)}


class _Groups(NamedTuple):
    seen: int
    labels: list[int]
    members: dict[int, tuple[int, ...]]


def groups(
    state: State, corners: Corners, key: str, edges: int, links: Iterable[Link] = ()
) -> list[int]:
    """A label for each corner, shared by those that the edges and links lead between.

    It builds on what was worked out under the same key for an earlier state.
    """
    note: _Groups | None = state.notes.get((corners, key))
    if note and note.seen == edges:
        return note.labels
    if note:
        links, note = (), _Groups(note.seen, note.labels[:], note.members.copy())
    seen, labels, members = note or _Groups(0, list(range(corners.outside + 1)), {})
    for first, second in [*links, *map(corners.flanks.__getitem__, bits(edges ^ seen))]:
        kept, merged = labels[first], labels[second]
        if kept != merged:
            large, small = members.pop(kept, (kept,)), members.pop(merged, (merged,))
            if len(large) < len(small):
                kept, large, small = merged, small, large
            for corner in small:
                labels[corner] = kept
            members[kept] = large + small
    state.notes[corners, key] = _Groups(edges, labels, members)
    return labels
