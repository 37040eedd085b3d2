"""Which runs of digits a renban line can hold."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, union
from deduce.core.constraints.contents import Renban
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import differs
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.contents._runs import Obstacle, off_the_line, on_the_line, ruling_out
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import group
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import listing
from deduce.rules.registry import breach, technique


@technique(
    "renban-range",
    "Renban range",
    tier=1,
    cost=16,
    on=Renban,
    summary="A candidate on a renban line is in no run of digits that the line can still hold.",
    aliases=("renban-window",),
)
@by_candidates
def renban_range(state: State, line: Renban) -> Iterator[Deduction]:
    """The line's digits are consecutive, so they lie close to any one of them, and cannot pass a
    digit that the line has no place for.
    """
    return _outside(state, line, line.live(line.read(state.dom)), ())


def _outside(
    state: State, line: Renban, runs: Sequence[int], more: Sequence[Obstacle]
) -> Iterator[Deduction]:
    if runs and (lost := union(line.read(state.dom)) & ~union(runs)):
        facts = [differs(cell, it) for cell in line.scope for it in bits(state.dom[cell] & lost)]
        yield Deduction(facts, _why_outside, line, lost, more)


def _why_outside(state: State, line: Renban, lost: int, more: Sequence[Obstacle]) -> Reason:
    grounds, runs = Grounds(state), {run for run in line.runs if run & lost}
    text = ruling_out(grounds, line, runs, [*more, *on_the_line(state, line)])
    text += f". So no cell of it is {listing(bits(lost), 'or', most=16)}."
    return grounds.reason(text, figure=[group(line.scope, phrase="renban line")] if more else ())


def _crossings(model: Model) -> dict[Renban, list[House]]:
    houses = [house for house in model.all(House) if house.required]
    return {line: [it for it in houses if it.mask & line.mask] for line in model.all(Renban)}


@technique(
    "renban-squeeze",
    "Renban squeeze",
    tier=2,
    cost=25,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(_crossings),
    summary="A house needs one of its digits on a renban line, or a cell that sees the whole line "
    "needs one to stay off it.",
)
def renban_squeeze(state: State, _: HouseGrid) -> Iterator[Deduction]:
    """The line's run must include the one digit, and may not take all of the cell's candidates."""
    for line, houses in state.model.derived(_crossings).items():
        if len(runs := line.live(line.read(state.dom))) > 1:
            obstacles = [*off_the_line(state, line, houses, runs)]
            # One cause to a step, wherever one is enough.
            for causes in (*([it] for it in obstacles), obstacles):
                left = [run for run in runs if not any(run in it.blocked for it in causes)]
                if left and union(left) != union(runs):
                    yield from _outside(state, line, left, causes)


@breach(Renban)
def _no_run(state: State, line: Renban) -> Reason:
    grounds = Grounds(state)
    text = ruling_out(grounds, line, {*line.runs}, [*on_the_line(state, line)])
    return grounds.reason(f"{text}.", figure=[group(line.scope)])
