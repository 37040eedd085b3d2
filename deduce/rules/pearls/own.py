"""What each pearl's own rule says."""

from collections.abc import Sequence

from deduce.core.constraints.base import Domains
from deduce.core.constraints.cells import BlackPearl, WhitePearl
from deduce.core.facts import Fact
from deduce.core.geometry import DIRECTIONS, opposite, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import needed
from deduce.rules.kit.words import HEADINGS, capitalised, listing
from deduce.rules.loops._straight import straight_through, white_turning
from deduce.rules.loops._stroke import Stroke
from deduce.rules.loops._track import CROSSED, DRAWN, Track, line, track_of
from deduce.rules.registry import breach, technique

_LONGEST_TURN = 8  # cells through which the step that turns a line also carries it on


@technique(
    "white-pearl",
    "White pearl",
    tier=1,
    cost=11,
    on=WhitePearl,
    summary="A white pearl has a line, or is blocked on one side.",
    aliases=("white-on-the-edge",),
)
def white_pearl(state: State, pearl: WhitePearl) -> Sequence[Deduction]:
    """The loop goes straight through a white pearl, so one of its sides settles all four."""
    return straight_through(state, pearl)


@technique(
    "black-pearl",
    "Black pearl",
    tier=1,
    cost=11,
    on=BlackPearl,
    summary="A black pearl has the start of an arm, or no room for one on some side.",
    aliases=("black-near-the-edge",),
)
def black_pearl(state: State, pearl: BlackPearl) -> Sequence[Deduction]:
    """A black pearl has one arm up or down and one left or right, each at least two cells long."""
    before = pearl.read(state.dom)
    after = pearl.table.narrowed(before)
    if after == before or not after:
        return ()
    stroke = Stroke(state, track_of(pearl))
    stroke.force(pearl, before, after)
    changed = {at % 2 for at in range(8) if before[at] != after[at]}
    arms = [way for way in DIRECTIONS if after[way] == DRAWN and way % 2 in changed]
    return [stroke.seal().worded(_say_black, pearl, arms, before)]


def _say_black(
    track: Track, premises: list[Fact], pearl: BlackPearl, arms: list[int], before: Domains
) -> str:
    def runs(ways: list[int]) -> str:
        tips = (f"{HEADINGS[d]} to {pearl.sheet.name(step(pearl.square, d, 2))}" for d in ways)
        return f"{'arms run' if ways[1:] else 'arm runs'} {listing(tips)}"

    noun = track.noun(track.index(pearl))
    begun = [way for way in arms if line(pearl.scope[way]) in premises]
    if all(before[way] == before[4 + way] == DRAWN for way in arms):
        going = listing(HEADINGS[way] for way in arms)
        shut = listing((HEADINGS[opposite(way)] for way in arms), "or")
        return f"The loop turns at {noun} and goes {going} from it, so it cannot also go {shut}."
    if not (pushed := [way for way in arms if way not in begun]):
        return f"The loop turns at {noun} and then goes straight, so its {runs(begun)}."
    shut = listing((HEADINGS[opposite(way)] for way in pushed), "or")
    text = f"{capitalised(noun)} has no room to go two cells {shut}, so its {runs(pushed)}."
    return f"{text} Its other {runs(begun)}." if begun else text


@technique(
    "white-turn",
    "White pearl's turn",
    tier=1,
    cost=11,
    on=WhitePearl,
    summary="The line through a white pearl goes straight on through the next cell on one side.",
)
def white_turn(state: State, pearl: WhitePearl) -> Sequence[Deduction]:
    """The loop turns next to a white pearl on at least one side, so it turns on the other."""
    if not (turn := white_turning(state, pearl, _LONGEST_TURN)):
        return ()
    stroke, way, run = turn
    return [stroke.worded(_say_turn, pearl, way, run)]


def _say_turn(track: Track, _: list[Fact], pearl: WhitePearl, way: int, run: list[int]) -> str:
    corner, straight = (pearl.sheet.name(step(pearl.square, d)) for d in (way, opposite(way)))
    noun = track.noun(track.index(pearl))
    text = f"The line through {noun} goes straight on at {straight}, so it turns at {corner}"
    return f"{text}, and can only go on to {track.name(run[-1])}." if run else f"{text}."


@breach(WhitePearl)
def _broken_white(state: State, pearl: WhitePearl) -> Reason:
    premises, name = needed(state, pearl), pearl.sheet.name(pearl.square)
    if any(line(edge) in premises for edge in pearl.scope[4:]):
        text = f"The line can turn on neither side of the white pearl at {name}."
    else:
        text = f"The line cannot go straight through the white pearl at {name}."
    return Reason(text, [pearl], premises)


@breach(BlackPearl)
def _broken_black(state: State, pearl: BlackPearl) -> Reason:
    edges, name = pearl.read(state.dom), pearl.sheet.name(pearl.square)
    blocked = [CROSSED in (edges[way], edges[4 + way]) for way in DIRECTIONS]
    for way in DIRECTIONS:
        back = opposite(way)
        if edges[way] == edges[back] == DRAWN:
            text = f"The line goes straight through the black pearl at {name}."
        elif blocked[way] and edges[way] == DRAWN:
            text = f"The black pearl at {name} cannot go two cells {HEADINGS[way]}."
        elif blocked[way] and blocked[back]:
            sides = f"{HEADINGS[way]} or {HEADINGS[back]}"
            text = f"The black pearl at {name} has no room for an arm {sides}."
        else:
            continue
        break
    axis = [pearl.scope[at] for at in range(way % 2, 8, 2)]
    return Reason(text, [pearl], needed(state, pearl, among=axis))
