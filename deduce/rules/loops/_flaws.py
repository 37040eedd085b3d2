"""What a glance shows to be wrong with a few lines that have been pencilled in."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, lowest, mask_of
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.cells import Degree, LineCell
from deduce.core.constraints.loops import StationOrder
from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.rules.loops._corners import Groups, corners_of
from deduce.rules.loops._strands import lines_of, short_loop
from deduce.rules.loops._track import DRAWN, Track, known


class Flaw(NamedTuple):
    words: str  # they follow "would"
    brief: str  # the same, for a sentence that has several flaws to tell
    cited: Sequence[Constraint]
    premises: list[Fact]  # known once the lines are pencilled in
    neck: LineCell | None = None  # a cell that the loop would have to pass twice


class Inspector:
    """Looks at sketches on one state, and only at what each has changed."""

    def __init__(self, state: State, track: Track) -> None:
        self.state, self.track, self.corners = state, track, corners_of(track)
        self.order = state.model.constraints.get(f"{track.sheet.prefix}station order")
        self.walls, self.settled = self.corners.walls(state), self.corners.settled(state)
        self.necks = self._necks(state, self.walls, self.walls.members)

    def flaw(self, sketch: State) -> Flaw | None:
        changed = bits(sketch.placed & ~self.state.placed)
        lines = [edge for edge in changed if sketch.dom[edge] == DRAWN]
        return (
            self._no_room(sketch)
            or self._wrong_order(sketch)
            or self._walled_off(sketch, lines, [edge for edge in changed if edge not in lines])
            or self._odd_pocket(sketch, changed)
        )

    def _no_room(self, sketch: State) -> Flaw | None:
        track, parts = self.track, sketch.model.parts
        for index in bits(sketch.touched):
            cell = parts[index]
            if isinstance(cell, LineCell) and cell.broken(sketch):
                noun, name = track.noun(track.index(cell)), track.name(track.index(cell))
                if not isinstance(cell, Degree):
                    words = f"leave no way to draw the line through {noun}"
                elif DRAWN in cell.read(sketch.dom):
                    words = f"leave the line at {noun} with no way on"
                else:
                    words = f"leave {noun} with fewer than two exits"
                return Flaw(words, f"block {name}", [cell], known(sketch, cell.scope))
        return None

    def _wrong_order(self, sketch: State) -> Flaw | None:
        if isinstance(self.order, StationOrder):
            for first, second, edges in self.order.wrong_links(sketch):
                words = f"lead from station {first + 1} directly to station {second + 1}"
                brief = f"link stations {first + 1} and {second + 1}"
                return Flaw(words, brief, [self.order], known(sketch, edges))
        return None

    def _closed(self, sketch: State, lines: list[int]) -> Flaw | None:
        for edge in lines:
            if short := short_loop(sketch, self.track, edge, ()):
                missed, premises = short.left_out(sketch, self.track)
                words = f"close a loop without {missed}"
                premises = lines_of(sketch, short) + premises
                return Flaw(words, "close the loop early", [self.track.loop], premises)
        return None

    def _walled_off(self, sketch: State, lines: list[int], crosses: list[int]) -> Flaw | None:
        track, flanks = self.track, self.corners.flanks
        walls = self.corners.walls(sketch)
        needed = track.needed(sketch)
        drawable = track.sheet.drawable(sketch)
        encloses = _rings(self.walls, walls, len(crosses))
        if (encloses or track.crossings) and (closed := self._closed(sketch, lines)):
            return closed
        if encloses and (rooms := track.rooms(needed, drawable)):
            first, second, premises = track.parted(sketch, *rooms)
            return Flaw(
                f"cut {first} off from {second}",
                f"cut off {first.split()[-1]}",
                [track.loop],
                premises,
            )
        own = mask_of(end for edge in lines for end in track.joins[edge])
        grown = {walls.labels[flanks[edge][0]] for edge in crosses}
        necks = self._necks(sketch, walls, grown) & ~self.necks | self.necks & own
        splits = [
            (*rooms, neck)
            for neck in bits(necks)
            if (rooms := track.rooms(needed & ~(1 << neck), track.within(~(1 << neck), drawable)))
        ]
        if not splits:
            return None
        return self._pinched(sketch, *min(splits, key=lambda split: split[0].bit_count()))

    def _necks(self, state: State, walls: Groups, groups: Iterable[int]) -> int:
        """The cells that one wall touches on two sides, with ways out between."""
        lattice, (east, south) = self.track.lattice, self.track.sheet.drawable(state)
        west, north, necks = east << 1, south << lattice.cols, 0
        for group in groups:
            nw, ne, se, sw = self.corners.touching(walls.members.get(group, 0))
            necks |= (nw & se & (north | east) & (south | west)) | (
                ne & sw & (north | west) & (south | east)
            )
            necks |= nw & ne & north | ne & se & east | se & sw & south | sw & nw & west
        return necks & ~self.track.loop.crossings

    def _pinched(self, sketch: State, small: int, large: int, neck: int) -> Flaw:
        track, cell = self.track, self.track.cells[neck]
        (first, inner), (second, outer) = track.witnesses(sketch, small, large)
        area = track.filled(small | 1 << neck, large) & ~(1 << neck)
        cut = Cut(track.sheet, area)
        premises = known(sketch, [*cut.scope, *cell.scope]) + inner + outer
        words = (
            f"make the loop pass {track.name(neck)} twice, to go from {first} to {second} and back"
        )
        return Flaw(
            words, f"pass {track.name(neck)} twice", [track.loop, cut, cell], premises, cell
        )

    def _odd_pocket(self, sketch: State, changed: Sequence[int]) -> Flaw | None:
        track = self.track
        undecided = track.undecided(sketch)
        near = mask_of(end for edge in changed for end in track.joins[edge])
        live = near & track.lattice.ends_of(*undecided)
        # Each cell that is now settled accounts for one ring, so any more enclose a pocket.
        rings = _rings(self.settled, self.corners.settled(sketch), len(changed))
        if rings < (near ^ live).bit_count() + bool(live):
            return None
        ends, odd = track.loose_ends(sketch), []
        while live:
            pocket = track.lattice.flood_along(live & -live, *undecided)
            live &= ~pocket
            odd += [pocket] * ((pocket & ends).bit_count() % 2)
        if not odd:
            return None
        pocket = min(odd, key=int.bit_count)
        cut, name = Cut(track.sheet, pocket), track.name(lowest(pocket & ends))
        words = f"seal an odd number of loose ends in the pocket at {name}"
        return Flaw(words, f"leave odd ends at {name}", [cut], known(sketch, cut.scope))


def _rings(before: Groups, after: Groups, added: int) -> int:
    """How many of the edges that were added linked two corners of one group."""
    return added - (before.size - after.size)
