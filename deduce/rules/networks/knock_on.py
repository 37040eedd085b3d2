"""Pencil in one cell's type, and count along its row and its column."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, has, lowest, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import ANY
from deduce.core.constraints.cells import Shape
from deduce.core.constraints.fillings import CountedLine, Layouts, fitting, pieces
from deduce.core.constraints.lanes import OF_TYPE, WITH_EXIT, Lane
from deduce.core.facts import differs, equals
from deduce.core.geometry import step
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import reason_by_candidates
from deduce.rules.kit.cases import few
from deduce.rules.kit.figures import Cue, clue, ghost, group
from deduce.rules.kit.premises import fewest
from deduce.rules.kit.shapes import least_layouts, types_in
from deduce.rules.kit.words import claim, first_that_fits, listing
from deduce.rules.networks._limits import Limit, broken_limit, pencilled, written
from deduce.rules.registry import technique

MOST_TRIALS = 3  # more would not fit in a step


class Trial(NamedTuple):
    """Some layouts of one cell, and the limit of its row or column that they all break."""

    line: CountedLine
    place: int
    chosen: int
    limit: Limit


@remembered
def _flaw(lane: Lane, layouts: Layouts, place: int, chosen: int) -> Limit | None:
    after = pencilled(lane, layouts, {place: chosen})
    return broken_limit(lane, after) if all(after) else None


@remembered
def _spared(line: CountedLine, layouts: Layouts) -> Layouts:
    """Each cell's layouts that break no limit. Those that fit a whole filling need no trial."""
    lane, spared = line.lane, [*fitting(line.filling, layouts)]
    for place, cell in enumerate(layouts):
        for *_, alike in pieces(cell & ~spared[place], lane.back, lane.ahead):
            if not _flaw(lane, layouts, place, alike):
                spared[place] |= alike
    return tuple(spared)


class Crossing(NamedTuple):
    """A cell, and its place in each counted line through it."""

    shape: Shape
    lines: tuple[tuple[CountedLine, int], ...]

    def read(self, domains: list[int]) -> object:
        return tuple([line.read(domains) for line, _ in self.lines])


def _crossings(model: Model) -> dict[Shape, Crossing]:
    lines: dict[Shape, list[tuple[CountedLine, int]]] = {}
    for line in model.all(CountedLine):
        for place, shape in enumerate(line.lane.shapes):
            lines.setdefault(shape, []).append((line, place))
    return {shape: Crossing(shape, tuple(through)) for shape, through in lines.items()}


@technique(
    "knock-on",
    "Knock-on",
    tier=3,
    cost=34,
    on=CountedLine,
    probe=True,
    by_cases=True,
    summary="One type in a cell would decide its neighbours too, which the counts cannot afford.",
)
def knock_on(state: State, line: CountedLine) -> Iterator[Deduction]:
    """A cell shares an edge with each neighbour, so its type can settle three places of a row at
    once. That may be too many for a count, or leave the lines along the row with ends that do not
    pair off. If each way of turning the type fails so, in the row or the column, the type is wrong.
    """
    layouts = line.lane.layouts(state)
    for shape, before, left in zip(line.lane.shapes, layouts, _spared(line, layouts), strict=True):
        if left == before:
            continue
        crossing = state.model.derived(_crossings)[shape]
        boards = tuple(
            [layouts if it is line else it.lane.layouts(state) for it, _ in crossing.lines]
        )
        for (other, place), board in zip(crossing.lines, boards, strict=True):
            left &= _spared(other, board)[place]
        for kind in bits(types_in(before) & ~types_in(left)):
            if trials := _trials(crossing, boards, kind):
                fact = differs(shape.cell, kind)
                yield Deduction([fact], _why_knock_on, crossing, kind, trials).sized(len(trials))


@remembered
def _trials(crossing: Crossing, boards: Sequence[Layouts], kind: int) -> Sequence[Trial]:
    """Cases, each as wide as can be, that cover the ways to turn one type; none if one stands."""
    lines = [(*it, board) for it, board in zip(crossing.lines, boards, strict=True)]
    left = pending = boards[0][crossing.lines[0][1]] & OF_TYPE[kind]
    trials = []
    while pending:
        found = (
            Trial(line, place, chosen, limit)
            for alikes in zip(
                *(_kin(line.lane, lowest(pending)) for line, _ in crossing.lines), strict=True
            )
            for (line, place, board), alike in zip(lines, alikes, strict=True)
            if (limit := _flaw(line.lane, board, place, chosen := OF_TYPE[kind] & alike))
        )
        if not (trial := next(found, None)):
            return ()
        trials.append(trial)
        pending &= ~trial.chosen
    trials = fewest(trials, lambda some: not left & ~union(it.chosen for it in some))
    return tuple(few(trials, MOST_TRIALS))


def _kin(lane: Lane, layout: int) -> list[int]:
    """Ever narrower sets of layouts that are like one in what they do along a lane."""
    features = WITH_EXIT[lane.back], WITH_EXIT[lane.ahead], lane.ending
    back, ahead, ending = (it if has(it, layout) else ~it for it in features)
    return [ANY, ending, back, ahead, back & ahead]


@reason_by_candidates
def _why_knock_on(state: State, crossing: Crossing, kind: int, trials: Sequence[Trial]) -> Reason:
    shape, lines = crossing.shape, [*dict.fromkeys(trial.line for trial in trials)]
    shapes = [*dict.fromkeys(each for line in lines for each in line.lane.shapes)]
    places = {line: [*map(shapes.index, line.lane.shapes)] for line in lines}
    untried = OF_TYPE[kind] & ~union(trial.chosen for trial in trials)

    def board(trial: Trial, layouts: Layouts) -> Layouts:
        return tuple([layouts[at] for at in places[trial.line]])

    def suffices(layouts: Layouts) -> bool:
        return not layouts[shapes.index(shape)] & untried and all(
            it.limit.fails(pencilled(it.line.lane, board(it, layouts), {it.place: it.chosen}))
            for it in trials
        )

    premises, layouts = least_layouts(state, shapes, suffices)
    told = [_told(state, trial, board(trial, layouts), not trials[1:]) for trial in trials]
    supposed = claim(state.model, equals(shape.cell, kind))
    opening = f"Suppose {supposed}." if trials[1:] else f"If {supposed},"
    closing = f"So {claim(state.model, differs(shape.cell, kind))}."
    wordings = zip(*(wordings for wordings, _ in told), strict=True)
    text = first_that_fits(" ".join([opening, *sentences, closing]) for sentences in wordings)
    figure = [clue(*(line.lane.name for line in lines)), group([shape.cell], hue=1)]
    cited = [*(line.filling for line in lines), shape]
    return Reason(text, cited, premises, figure=figure + [case for _, case in told])


def _told(state: State, trial: Trial, before: Layouts, is_alone: bool) -> tuple[list[str], Cue]:
    """One case in ever shorter wordings, and as a ghost."""
    lane, place = trial.line.lane, trial.place
    after, shape = pencilled(lane, before, {place: trial.chosen}), lane.shapes[place]
    effect, fault = trial.limit.effect(before, after, shape.cell), trial.limit.fault(after)
    links = _links(shape, before[place], after[place], (lane.back, lane.ahead))
    if is_alone:
        case = claim(state.model, equals(shape.cell, lowest(types_in(trial.chosen))))
        cause = ", so ".join(filter(None, [links and f"it {links}", effect]))
        wordings = [f"{f'{cause}. Then ' * bool(cause)}{it}." for it in (fault.text, fault.brief)]
    else:
        links = links or _links(shape, before[place], after[place], lane.sides)
        case = f"If it {links}" if links else "Otherwise"
        clauses = [", and ".join(filter(None, [effect, fault.text])), fault.text, fault.brief]
        wordings = [f"{case}, {clause}." for clause in clauses]
    return wordings, ghost(
        written(state, lane, before, after), fault.cells or [lane.name], phrase=case
    )


def _links(shape: Shape, before: int, after: int, ways: Iterable[int]) -> str:
    """What is new about some of a cell's sides: `has a line to r1c1 and no line to r1c3`."""
    sides: dict[bool, list[str]] = {True: [], False: []}
    for way in ways:
        on, off = WITH_EXIT[way], ~WITH_EXIT[way]
        if before & on and before & off and not (after & on and after & off):
            sides[bool(after & on)].append(shape.sheet.name(step(shape.square, way)))
    links = [f"a line to {listing(sides[True])}"] if sides[True] else []
    links += [f"no line to {listing(sides[False], 'or')}"] if sides[False] else []
    return f"has {listing(links)}" * bool(links)
