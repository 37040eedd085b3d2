"""What a glance shows to be wrong with a few lines that have been pencilled in."""

from collections.abc import Iterable, Sequence
from functools import partial

from deduce.core.bits import bits, has, lowest, mask_of
from deduce.core.constraints.base import Constraint, Count, Local
from deduce.core.constraints.outlines import Surround
from deduce.core.facts import ON, Fact
from deduce.core.geometry import EAST, NORTH, SOUTH, WEST
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.breaches import breach_reason
from deduce.rules.kit.cases import Flaw, failing
from deduce.rules.kit.figures import clue, door, group
from deduce.rules.kit.words import HEADINGS, capitalised, fits, listing
from deduce.rules.loops._corner_words import cornered
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._pencil import Pencil
from deduce.rules.loops._rooms import parting, rooms
from deduce.rules.loops._strands import strand_ends
from deduce.rules.loops._track import CROSSED, DRAWN, MOST_CITED, Track, known, line
from deduce.rules.loops.pockets import pocket
from deduce.rules.loops.stations import loose_leads


class Inspector:
    """Pencils lines in on one position, and looks only at what they have changed."""

    def __init__(self, state: State, track: Track) -> None:
        self.state, self.track, self.corners = state, track, corners_of(track)
        self.walls, self.settled = self.corners.walls(state), self.corners.settled(state)
        self.necks = self.corners.necks(state, self.walls.members.values())
        self._allowed: dict[frozenset[int], bool] = {}
        self.ends = strand_ends(state, track)
        self._tips = mask_of(end for end in self.ends if end >= 0)
        self._small, self._numbers = state.model.derived(_small_rules)
        self.leads = mask_of(end for order in track.orders for end in loose_leads(state, order))

    def allows(self, edges: Sequence[int]) -> bool:
        if (lines := frozenset(edges)) not in self._allowed:
            pencil = Pencil(self.state, self.track, map(line, edges), runs=True)
            self._allowed[lines] = not self.flaw(pencil.sketch)
        return self._allowed[lines]

    def failure(self, pencil: Pencil, phrase: str, more: Sequence[Fact] = ()) -> Reason:
        flaw = self.flaw(pencil.sketch)
        assert flaw
        return failed(pencil, flaw(), phrase, more)

    def flaw(self, sketch: State) -> Flaw:
        changed = sketch.placed & ~self.state.placed & self.track.loop.edges
        lines, crosses = changed & sketch.can[ON], changed & ~sketch.can[ON]
        track, parts, near = self.track, sketch.model.parts, self._ends(lines)
        rules: list[Constraint] = [parts[at] for at in bits(sketch.touched & self._small)]
        if flaw := broken(sketch, rules):
            return flaw
        numbers = [parts[at] for at in bits(sketch.touched & self._numbers)]
        # The rules of the whole loop are slow to test, so only where the new marks can break them.
        rules = [*track.orders] if (near & self.leads).bit_count() > 1 else []
        tips = bits(near & self._tips)
        closes = any(self.ends[end] in tips for end in tips)
        walls, rings = self.corners.grown(self.walls, crosses)
        if closes or rings:
            rules.append(track.loop)
        return (
            broken(sketch, rules)
            or next(filter(None, map(partial(cornered, sketch), numbers)), None)
            or self._no_arm(sketch, near)
            or self._neck(sketch, near, walls)
            or self._odd_pocket(sketch, changed)
        )

    def _ends(self, edges: int) -> int:
        return self.track.lattice.ends_of(*self.track.sheet.edges_in(edges))

    def _no_arm(self, sketch: State, near: int) -> Flaw:
        track = self.track
        for square in bits(track.lattice.around(near) & track.blacks & track.unsettled(sketch)):
            for axis in (NORTH, SOUTH), (EAST, WEST):
                if all(blocks := [_blocking(sketch, track, square, way) for way in axis]):
                    return partial(_why_no_arm, sketch, track, square, axis, blocks)
        return None

    def _neck(self, sketch: State, near: int, walls: list[int]) -> Flaw:
        track = self.track
        necks = self.corners.necks(sketch, walls) & ~self.necks | self.necks & near
        if not necks:
            return None
        needed, drawable, splits = track.needed(sketch), track.sheet.drawable(sketch), []
        for neck in bits(necks):
            rest = ~(1 << neck)
            parts = rooms(track, needed & rest, track.lattice.edges_within(rest, drawable))
            splits += [(parts[0].bit_count(), neck, parts[0], parts[-1])] if parts[1:] else []
        return (lambda: _why_neck(sketch, track, *min(splits)[1:])) if splits else None

    def _odd_pocket(self, sketch: State, changed: int) -> Flaw:
        track, near = self.track, self._ends(changed)
        live = near & track.unsettled(sketch)
        # Each cell that is now settled accounts for one ring, so any more enclose a pocket.
        _, rings = self.corners.grown(self.settled, changed)
        if rings < (near & ~live).bit_count() + bool(live):
            return None
        ends, parts = track.loose_ends(sketch), rooms(track, live, track.undecided(sketch))
        odd = [part for part in parts if (part & ends).bit_count() % 2]
        return (lambda: _why_odd(sketch, track, odd[0])) if odd else None


def _small_rules(model: Model) -> tuple[int, int]:
    """The parts that are rules on a few edges or cells; and the numbers among their corners."""
    small, numbers = (
        mask_of(at for at, part in enumerate(model.parts) if isinstance(part, kind))
        for kind in ((Local, Count), Surround)
    )
    return small, numbers


def failed(pencil: Pencil, fault: Reason, phrase: str, more: Sequence[Fact] = ()) -> Reason:
    """A fault of the sketch, as it rests on the board. `more` is what else the case relies on."""
    rules, premises = pencil.grounds([*fault.premises, *more])
    figure = failing(pencil.marks(fault.premises), fault, phrase)
    return fault._replace(
        constraints=[*fault.constraints, *rules], premises=premises, figure=figure
    )


def is_one_step(reason: Reason) -> bool:
    """Cases that take more words or rules than a step may have are left to a what-if."""
    return fits(reason.text) and len({*reason.constraints}) <= MOST_CITED


def broken(sketch: State, rules: Iterable[Constraint]) -> Flaw:
    for rule in rules:
        if rule.broken(sketch):
            return partial(breach_reason, sketch, rule)
    return None


def _blocking(sketch: State, track: Track, square: int, way: int) -> list[int]:
    """What leaves a black pearl no arm one way: a cross on it, or a line into its side."""
    arm = track.cells[square].scope[way::4]
    if crosses := [edge for edge in arm if sketch.dom[edge] == CROSSED]:
        return crosses[:1]
    sides = track.exits(track.beyond(square, arm[0]))[1 - way % 2 :: 2]
    return [edge for edge in sides if sketch.dom[edge] == DRAWN][:1]


def _why_no_arm(
    sketch: State, track: Track, square: int, axis: Sequence[int], blocks: Sequence[list[int]]
) -> Reason:
    pearl, edges = track.cells[square], [edge for block in blocks for edge in block]
    exits = [pearl.scope[way] for way in axis if sketch.dom[pearl.scope[way]] != CROSSED]
    cited = [pearl, *(track.cells[track.beyond(square, edge)] for edge in exits)]
    ways = listing((HEADINGS[way] for way in axis), "or")
    text = f"{capitalised(pearl.noun)} has no room for an arm {ways}."
    return Reason(text, cited, known(sketch, edges), figure=[clue(track.name(square))])


def _why_neck(sketch: State, track: Track, neck: int, small: int, large: int) -> Reason:
    exits = [edge for edge in track.exits(neck) if sketch.dom[edge] != CROSSED]
    doors = [edge for edge in exits if has(small, track.beyond(neck, edge))]
    inner, _, cut, premises, (first, _, room) = parting(sketch, track, small, large, doors)
    name = track.name(neck)
    text = f"The loop could only enter and leave the marked area at {track.called(neck)}"
    text += f", yet must visit {inner}."
    gist = "part of the loop has only one way in and out."
    cited = [track.loop, cut, track.cells[neck]]
    return Reason(text, cited, premises, figure=[door([name]), first, room], gist=gist)


def _why_odd(sketch: State, track: Track, squares: int) -> Reason:
    held, cut, figure = pocket(sketch, track, squares)
    text = f"A pocket is sealed off with {held}, which cannot all pair up."
    first = group([track.name(lowest(squares & track.loose_ends(sketch)))])
    gist = "a pocket traps an odd number of ends."
    return Reason(text, [cut], known(sketch, cut.scope), figure=[first, *figure], gist=gist)
