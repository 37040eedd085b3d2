"""The corners between cells, which are inside the loop or outside it.

A corner has the number of the square above it and to its left. All those on the border are one.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import ON
from deduce.core.geometry import NORTH, WEST
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.loops._track import Track, track_of

Link = tuple[int, int]  # two corners


class Groups(NamedTuple):
    """Corners that some edges lead between."""

    edges: int
    labels: list[int]  # by corner: one corner of its group
    members: dict[int, int]  # by label, for the groups of more than one
    size: int  # how many groups there are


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
        self.mask = mask_of(self.flanks)
        inner = track.lattice.shift(track.lattice.shift(track.lattice.full, NORTH), WEST)
        self._far_sides = track.lattice.full ^ inner

    @cached_property
    def steps(self) -> list[list[tuple[int, int]]]:
        """By corner: each edge that can be crossed from it, and the corner beyond."""
        steps: list[list[tuple[int, int]]] = [[] for _ in range(self.outside + 1)]
        for edge, (first, second) in self.flanks.items():
            steps[first].append((edge, second))
            steps[second].append((edge, first))
        return steps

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

    def walls(self, state: State) -> Groups:
        """The corners, grouped across crossed edges."""
        if state.base and (self, "walls") not in state.notes:
            # Worked out once for all the what-ifs that start from one state.
            state.notes[self, "walls"] = self.walls(state.base)
        return self.grouped(state, "walls", self.mask & ~state.can[ON])

    def settled(self, state: State) -> Groups:
        return self.grouped(state, "settled", self.mask & state.placed)

    def grouped(self, state: State, key: str, edges: int, links: Iterable[Link] = ()) -> Groups:
        """It builds on what was worked out under the same key for an earlier state."""
        note: Groups | None = state.notes.get((self, key))
        if note and note.edges == edges:
            return note
        if note:
            links, note = (), Groups(note.edges, note.labels[:], note.members.copy(), note.size)
        every = self.outside + 1
        seen, labels, members, size = note or Groups(0, list(range(every)), {}, every)
        for first, second in [*links, *map(self.flanks.__getitem__, bits(edges ^ seen))]:
            kept, merged = labels[first], labels[second]
            if kept != merged:
                large, small = members.pop(kept, 1 << kept), members.pop(merged, 1 << merged)
                if large.bit_count() < small.bit_count():
                    kept, large, small = merged, small, large
                for corner in bits(small):
                    labels[corner] = kept
                members[kept], size = large | small, size - 1
        state.notes[self, key] = note = Groups(edges, labels, members, size)
        return note

    def linked(self, state: State, groups: Groups) -> list[int]:
        """The open edges whose two corners are in one group."""
        east = south = 0
        for members in groups.members.values():
            _, ne, se, sw = self.touching(members)
            east, south = east | ne & se, south | sw & se
        across, down = self.track.undecided(state)
        return self.track.edge_list((across & east, down & south))

    def touching(self, corners: int) -> tuple[int, int, int, int]:
        """The squares with one of these at their top left, and so on clockwise."""
        cols, fill = self.track.lattice.cols, 0
        if corners >> self.outside:
            corners, fill = corners | self._far_sides, (2 << cols) - 1
        return (
            corners << cols + 1 | fill,
            corners << cols | fill >> 1,
            corners,
            corners << 1 | fill & 1,
        )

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
