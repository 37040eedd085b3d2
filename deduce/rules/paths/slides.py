"""Following one straight run of cells: the path cannot stop in the open."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from deduce.core.bits import has, is_single
from deduce.core.constraints.cells import IS_OFF, Slide, entering, leaving
from deduce.core.facts import WALL, YES, Fact, differs, equals, unused, used
from deduce.core.geometry import DIRECTIONS, opposite, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import HEADINGS
from deduce.rules.paths._cells import START, name_of, onwards
from deduce.rules.registry import technique

LONGEST = 20  # cells in one step; a longer run takes several
_AXES = [(way, opposite(way)) for way in DIRECTIONS]
_IN = [1 << entering(way) for way in DIRECTIONS]
_OUT = [1 << leaving(way) for way in DIRECTIONS]


def _carried(
    state: State, cells: Iterable[Slide], fact_at: Callable[[Slide], Fact]
) -> tuple[list[Fact], list[Slide]]:
    """A fact for each cell in turn, for as long as it is neither known nor denied."""
    facts: list[Fact] = []
    run: list[Slide] = []
    for cell in cells:
        fact = fact_at(cell)
        if state.holds(fact) or state.denies(fact) or len(run) == LONGEST:
            break
        facts.append(fact)
        run.append(cell)
    return facts, run


def _flanks(way: int) -> list[int]:
    return [side for side in DIRECTIONS if side not in (way, opposite(way))]


def _beyond(cell: Slide, way: int) -> str:
    return cell.sheet.name(step(cell.square, way))


def _where(run: Sequence[Slide], origin: str) -> str:
    """The cells of a run, whose first has just been named."""
    if len(run) > 2:
        return f"anywhere from {origin} {name_of(run[-1])}"
    return f"there or at {name_of(run[1])}" if run[1:] else "there"


@technique(
    "slide",
    "Slide",
    tier=1,
    cost=10,
    on=Slide,
    summary="The path is known to enter a cell that has no wall ahead.",
    aliases=("slide-to-the-wall",),
)
def slide(state: State, cell: Slide) -> Iterator[Deduction]:
    """The path may turn or end only in front of a wall, so until then it goes straight on."""
    domains = cell.read(state.dom)
    for way, back in _AXES:
        if domains[back] == _IN[back] and domains[way] & _OUT[way] < domains[way]:
            yield from _slide_on(state, cell, way)


def _slide_on(state: State, cell: Slide, way: int) -> Iterator[Deduction]:
    facts, run = _carried(state, onwards(cell, way), lambda at: equals(at.scope[way], leaving(way)))
    # A cell beside a wall is no crossing, so the slide uses it up.
    sides = [at.scope[side] for at in run if at.walls for side in _flanks(way)]
    closed = [
        unused(edge) for edge in sides if state.dom[edge] & IS_OFF and not state.is_placed(edge)
    ]
    if facts:
        yield Deduction(facts + closed, _why_slide, run, way, bool(closed))


def _why_slide(_: State, run: Sequence[Slide], way: int, closing: bool) -> Reason:
    first, side = run[0], opposite(way)
    text = (
        f"The path enters {name_of(first)} going {HEADINGS[way]} with no wall ahead, "
        f"so it slides on to {_beyond(run[-1], way)}."
    )
    text += " The cells that it passes beside a wall cannot be crossed." * closing
    return Reason(text, run, [equals(first.scope[side], entering(side))])


@technique(
    "one-gap",
    "One gap",
    tier=1,
    cost=12,
    on=Slide,
    summary="Between two walls there is an edge that the path cannot take in one direction.",
    aliases=("no-way-on", "point-away"),
)
def one_gap(state: State, cell: Slide) -> Iterator[Deduction]:
    """A slide cannot stop short of the wall, so none heads towards that edge. Between two walls,
    lines point away from an unused edge, and all between two unused edges is unused too.
    """
    domains = cell.read(state.dom)
    for way, back in _AXES:
        if domains[back] & _IN[back] and not domains[way] & _OUT[way] and cell.scope[way]:
            yield from _bar_back(state, cell, back)


def _bar_back(state: State, cell: Slide, side: int) -> Iterator[Deduction]:
    cells = onwards(cell, side)
    facts, run = _carried(state, cells, lambda at: differs(at.scope[side], entering(side)))
    if facts:
        yield Deduction(facts, _why_one_gap, run, opposite(side))


def _why_one_gap(_: State, run: Sequence[Slide], way: int) -> Reason:
    first, heading = run[0], HEADINGS[way]
    where, behind = "anywhere between" if run[1:] else "between", _beyond(run[-1], opposite(way))
    text = (
        f"The path cannot go {heading} out of {name_of(first)}, and has no wall to stop it there. "
        f"So it does not go {heading} {where} {behind} and {name_of(first)}."
    )
    return Reason(text, run, [differs(first.scope[way], leaving(way))])


def _launches(cell: Slide, way: int) -> list[Fact]:
    """That no slide in some direction begins in a cell, at the start or after a turn."""
    sides = [side for side in _flanks(way) if cell.scope[side] and not cell.scope[opposite(side)]]
    turns = [differs(cell.scope[side], entering(side)) for side in sides]
    return [differs(cell.scope[START], YES), *turns]


@technique(
    "no-run-up",
    "No run-up",
    tier=1,
    cost=14,
    on=Slide,
    summary="Nothing can slide in from behind a cell, and no slide can begin in it.",
    aliases=("no-way-in",),
)
def no_run_up(state: State, cell: Slide) -> Iterator[Deduction]:
    """A slide begins only at the start or with a turn in front of a wall."""
    domains = cell.read(state.dom)
    if has(domains[START], YES):
        return
    for way, back in _AXES:
        if domains[way] & _OUT[way] and not domains[back] & _IN[back]:
            yield from _bar_on(state, cell, way)


def _bar_on(state: State, cell: Slide, way: int) -> Iterator[Deduction]:
    cells = takewhile(lambda at: all(map(state.holds, _launches(at, way))), onwards(cell, way))
    facts, run = _carried(state, cells, lambda at: differs(at.scope[way], leaving(way)))
    if facts:
        yield Deduction(facts, _why_no_run_up, run, way)


def _why_no_run_up(_: State, run: Sequence[Slide], way: int) -> Reason:
    first, heading, side = run[0], HEADINGS[way], opposite(way)
    premises = [fact for cell in run for fact in _launches(cell, way)]
    if first.scope[side] != WALL:
        premises.append(differs(first.scope[side], entering(side)))
    where = _where(run, f"{name_of(first)} to")
    text = (
        f"The path cannot slide {heading} into {name_of(first)}, and can neither start nor turn "
        f"to go {heading} {where}. So it does not go {heading} between {name_of(first)} and "
        f"{_beyond(run[-1], way)}."
    )
    return Reason(text, run, premises)


@technique(
    "run-up",
    "Run-up",
    tier=1,
    cost=11,
    on=Slide,
    summary="A line touches a cell in which no slide along it can begin.",
    aliases=("trace-back", "run-through"),
)
def run_up(state: State, cell: Slide) -> Iterator[Deduction]:
    """A slide that leaves the cell must have begun further back, and one that enters it has no wall
    to stop it. Either way, the line runs straight through.
    """
    domains = cell.read(state.dom)
    for way, back in _AXES:
        line, behind = domains[way], domains[back]
        if line & _OUT[way] and not line & IS_OFF and behind & _IN[back] and not is_single(behind):
            yield from _trace_back(state, cell, way, directed=line == _OUT[way])


def _no_launch(state: State, cell: Slide, way: int, directed: bool) -> list[Fact]:
    """The known facts, if there are any, which show that no slide this way begins in a cell."""
    line = used(cell.scope[opposite(way)])
    facts = [line] if directed and state.holds(line) else _launches(cell, way)
    return facts if all(map(state.holds, facts)) else []


def _trace_back(state: State, cell: Slide, way: int, directed: bool) -> Iterator[Deduction]:
    side = opposite(way)

    def fact_at(at: Slide) -> Fact:
        return equals(at.scope[side], entering(side)) if directed else used(at.scope[side])

    cells = takewhile(lambda at: _no_launch(state, at, way, directed), onwards(cell, side))
    facts, run = _carried(state, cells, fact_at)
    if facts:
        yield Deduction(facts, _why_run_up, run, way, directed)


def _why_run_up(state: State, run: Sequence[Slide], way: int, directed: bool) -> Reason:
    first, heading, last = name_of(run[0]), HEADINGS[way], _beyond(run[-1], opposite(way))
    edge = run[0].scope[way]
    where = _where(run, "there back to")
    if directed:
        text = (
            f"The path leaves {first} going {heading}, and that slide cannot begin {where}. "
            f"So it comes straight from {last}."
        )
    else:
        text = (
            f"A line runs {heading} from {first}, and the path cannot start, stop or turn onto it "
            f"{where}. So the line also runs {HEADINGS[opposite(way)]}, to {last}."
        )
    premises = [fact for cell in run for fact in _no_launch(state, cell, way, directed)]
    return Reason(text, run, [equals(edge, leaving(way)) if directed else used(edge), *premises])
