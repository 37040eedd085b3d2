"""What a black pearl's own rule says."""

from collections.abc import Sequence

from deduce.core.constraints.base import Domains
from deduce.core.constraints.cells import BlackPearl
from deduce.core.facts import Fact
from deduce.core.geometry import DIRECTIONS, opposite, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue
from deduce.rules.kit.premises import needed
from deduce.rules.kit.words import HEADINGS, capitalised, listing
from deduce.rules.loops._drawing import LoopDrawing
from deduce.rules.loops._track import CROSSED, DRAWN, Track, line, track_of
from deduce.rules.registry import breach, technique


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
    drawing = LoopDrawing(state, track_of(pearl)).force(pearl, range(8)).seal()
    changed = {at % 2 for at in range(8) if before[at] != after[at]}
    arms = [way for way in DIRECTIONS if after[way] == DRAWN and way % 2 in changed]
    return [drawing.worded(_say_black, pearl, arms, before)]


def _say_black(
    track: Track, premises: list[Fact], pearl: BlackPearl, arms: list[int], before: Domains
) -> str:
    def runs(ways: list[int]) -> str:
        tips = (f"{HEADINGS[d]} to {pearl.sheet.name(step(pearl.square, d, 2))}" for d in ways)
        return f"{'arms run' if ways[1:] else 'arm runs'} {listing(tips)}"

    noun = pearl.noun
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
    return Reason(text, [pearl], needed(state, pearl, among=axis), figure=[clue(name)])
