"""Which runs of digits a renban line can hold."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits, has, intersection, is_single, lowest, union
from deduce.core.constraints.contents import Renban
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import differs, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.contents._runs import (
    RunObstacle,
    causes,
    off_the_line,
    on_the_line,
    outline,
    ruling_out,
    spans,
)
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import absent, candidates
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import listing, values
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
    state: State, line: Renban, runs: Sequence[int], more: Sequence[RunObstacle]
) -> Iterator[Deduction]:
    if runs and (lost := union(line.read(state.dom)) & ~union(runs)):
        facts = [differs(cell, it) for cell in line.scope for it in bits(state.dom[cell] & lost)]
        yield Deduction(facts, _why_outside, line, lost, more)


def _why_outside(state: State, line: Renban, lost: int, more: Sequence[RunObstacle]) -> Reason:
    grounds, runs = Grounds(state), {run for run in line.runs if run & lost}
    text = ruling_out(grounds, line, runs, [*more, *on_the_line(state, line)])
    text += f". So no cell of it is {listing(bits(lost), 'or', most=16)}."
    return grounds.reason(text, figure=[outline(line)] if more else ())


@technique(
    "renban-reserved",
    "Reserved cell of a renban",
    tier=2,
    cost=24,
    on=Renban,
    summary="In every run with some digit, one cell of a renban line has just one job that it can "
    "do, or that only it can do.",
)
@by_candidates
def renban_reserved(state: State, line: Renban) -> Iterator[Deduction]:
    """A cell that is 1, 5 or 9 takes any of those that a line of four holds, so the others lose
    them. And a line's only place for 4 cannot be 3, if every run with 3 has 4 as well.
    """
    runs, empty = line.live(line.read(state.dom)), line.mask & ~state.placed
    for digit in bits(union(runs)):
        places, own = state.can[digit] & empty, [run for run in runs if has(run, digit)]
        for cell in bits(places) if places & (places - 1) else ():
            if state.dom[cell] & union(own) == 1 << digit:
                facts = absent(places ^ 1 << cell, digit)
                yield Deduction(facts, _why_reserved, line, cell, digit)
        for other in bits(intersection(own) ^ 1 << digit):
            if is_single(only := state.can[other] & line.mask) and only & places:
                yield Deduction(absent(only, digit), _why_needed, line, lowest(only), digit, other)


def _including(grounds: Grounds, line: Renban, digit: int, spoilers: set[int]) -> str:
    """Cite what blocks some runs with a digit. Returns sentences on its others, unfinished."""
    clauses, blocked = causes(grounds, line, spoilers, [*on_the_line(grounds.state, line)])
    grounds.figure.append(outline(line))
    runs = spans([run for run in line.runs if has(run, digit) and run not in blocked])
    known = f", then as {', and '.join(clauses)}" * bool(clauses)
    return f"If {line.title} has {digit}{known}, its digits are {runs}"


def _why_reserved(state: State, line: Renban, cell: int, digit: int) -> Reason:
    grounds, held = Grounds(state), state.dom[cell]
    grounds.limit(1 << cell)
    spoilers = {run for run in line.runs if has(run, digit) and run & held != 1 << digit}
    name = state.model.name(cell)
    known = f"{name} is {values(state.model, cell, held, 'or')}"
    text = (
        f"{_including(grounds, line, digit, spoilers)}. {known}, and of those only the {digit} "
        f"would then fit. So no other cell of the line is {digit}."
    )
    return grounds.reason(text, figure=[group([cell], candidates(state, 1 << cell), phrase=known)])


def _why_needed(state: State, line: Renban, cell: int, digit: int, other: int) -> Reason:
    grounds, name = Grounds(state), state.model.name(cell)
    grounds.premises += absent(line.mask ^ 1 << cell, other)
    spoilers = {run for run in line.runs if has(run, digit) and not has(run, other)}
    place = f"the line's only place for {other}"
    text = (
        f"{_including(grounds, line, digit, spoilers)}. So it then has {other} too. But {name} is "
        f"{place}, so {name} is not {digit}."
    )
    return grounds.reason(text, figure=[group([cell], [equals(cell, other)], phrase=place)])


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
            for some in (*([it] for it in obstacles), obstacles):
                left = [run for run in runs if not any(run in it.blocked for it in some)]
                if left and union(left) != union(runs):
                    yield from _outside(state, line, left, some)


@breach(Renban)
def _no_run(state: State, line: Renban) -> Reason:
    grounds = Grounds(state)
    text = ruling_out(grounds, line, {*line.runs}, [*on_the_line(state, line)])
    return grounds.reason(f"{text}.", figure=[group(line.scope)])
