"""The corners between cells, joined up across settled edges.

A cut through the grid is a ring of corners, so these groups find pockets, doors and necks without
a search, which is what lets a what-if look for them. A corner has the number of the square above
it and to its left. All those on the border are one.
"""

from collections.abc import Iterable
from typing import NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import ON
from deduce.core.geometry import NORTH, WEST
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.loops._track import Track, track_of

Pair = tuple[int, int]  # two corners


class Groups(NamedTuple):
    """Corners that some edges lead between."""

    edges: int
    labels: list[int]  # by corner: one corner of its group
    members: dict[int, int]  # by label, for the groups of more than one


class Corners:
    def __init__(self, track: Track) -> None:
        self.track, lattice = track, track.lattice
        self.outside = len(lattice.squares) - 1
        # By edge, including the slots of those beside black cells: the corners at its two sides.
        self.flanks: dict[int, Pair] = {}
        for index, (r, c) in enumerate(lattice.squares):
            if c + 1 < lattice.cols:
                self.flanks[track.sheet.east_base + index] = self.at(r - 1, c), self.at(r, c)
            if r + 1 < lattice.rows:
                self.flanks[track.sheet.south_base + index] = self.at(r, c - 1), self.at(r, c)
        self.mask = mask_of(self.flanks)
        self._far_sides = lattice.full ^ lattice.shift(lattice.shift(lattice.full, NORTH), WEST)

    def at(self, r: int, c: int) -> int:
        rows, cols = self.track.lattice.rows, self.track.lattice.cols
        return r * cols + c if 0 <= r < rows - 1 and 0 <= c < cols - 1 else self.outside

    def diagonals(self, square: int) -> tuple[Pair, Pair]:
        r, c = self.track.lattice.squares[square]
        return (self.at(r - 1, c - 1), self.at(r, c)), (self.at(r - 1, c), self.at(r, c - 1))

    def walls(self, state: State) -> Groups:
        """The corners, grouped across crossed edges."""
        if state.base and (self, "walls") not in state.notes:
            # Worked out once for all the what-ifs that start from one state.
            state.notes[self, "walls"] = self.walls(state.base)
        return self.grouped(state, "walls", self.mask & ~state.can[ON])

    def settled(self, state: State) -> Groups:
        return self.grouped(state, "settled", self.mask & state.placed)

    def grouped(self, state: State, key: str, edges: int, pairs: Iterable[Pair] = ()) -> Groups:
        """It builds on what was worked out under the same key for an earlier state."""
        note: Groups | None = state.notes.get((self, key))
        if note and note.edges == edges:
            return note
        if note:
            pairs, note = (), Groups(note.edges, note.labels[:], note.members.copy())
        seen, labels, members = note or Groups(0, list(range(self.outside + 1)), {})
        for first, second in [*pairs, *map(self.flanks.__getitem__, bits(edges ^ seen))]:
            kept, merged = labels[first], labels[second]
            if kept == merged:
                continue
            large, small = members.pop(kept, 1 << kept), members.pop(merged, 1 << merged)
            if large.bit_count() < small.bit_count():
                kept, large, small = merged, small, large
            for corner in bits(small):
                labels[corner] = kept
            members[kept] = large | small
        state.notes[self, key] = note = Groups(edges, labels, members)
        return note

    def grown(self, groups: Groups, edges: int) -> tuple[list[int], int]:
        """The groups that a few more edges would touch, and how many of them would close a ring."""
        touched: list[int] = []
        (_, labels, members), rings = groups, 0
        for edge in bits(edges):
            one, other = self.flanks[edge]
            near, far = members.get(labels[one], 1 << one), members.get(labels[other], 1 << other)
            apart = []
            for each in touched:
                if each & near:
                    near = each
                elif each & far:
                    far = each
                else:
                    apart.append(each)
            rings += near & far != 0
            touched = [near | far, *apart]
        return touched, rings

    def linked(self, state: State, groups: Groups) -> list[int]:
        """The open edges whose two corners are in one group."""
        east = south = 0
        for members in groups.members.values():
            _, ne, se, sw = self._touching(members)
            east, south = east | ne & se, south | sw & se
        across, down = self.track.undecided(state)
        return self.track.edge_list((across & east, down & south))

    def necks(self, state: State, walls: Iterable[int]) -> int:
        """The squares that one of some walls touches on two sides, with ways out between."""
        north, east, south, west = self.track.lattice.with_exits(*self.track.sheet.drawable(state))
        necks = 0
        falling, rising = (north | east) & (south | west), (north | west) & (south | east)
        for nw, ne, se, sw in map(self._touching, walls):
            necks |= nw & se & falling | ne & sw & rising
            necks |= nw & ne & north | ne & se & east | se & sw & south | sw & nw & west
        return necks & ~self.track.loop.crossings

    def _touching(self, corners: int) -> tuple[int, int, int, int]:
        """The squares with one of these at their top left, and so on clockwise."""
        cols, fill = self.track.lattice.cols, 0
        if corners >> self.outside:
            corners, fill = corners | self._far_sides, (2 << cols) - 1
        top_left, top_right = corners << cols + 1 | fill, corners << cols | fill >> 1
        return top_left, top_right, corners, corners << 1 | fill & 1


def corners_of(track: Track) -> Corners:
    return track.sheet.model.derived(_corners)[track.sheet.index]


def _corners(model: Model) -> dict[int, Corners]:
    return {loop.sheet.index: Corners(track_of(loop)) for loop in model.all(SingleLoop)}
