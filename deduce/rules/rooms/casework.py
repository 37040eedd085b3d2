"""Pencilling in the few ways to shade a room, or to break a run."""

from collections.abc import Iterator
from functools import partial

from deduce.core.bits import first_of, singles
from deduce.core.cache import remembered
from deduce.core.constraints.rooms import Packing, RoomRun, holds
from deduce.core.constraints.shading import Apart
from deduce.core.facts import BLACK, WHITE
from deduce.core.geometry import Lattice
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import few
from deduce.rules.kit.colours import coloured
from deduce.rules.kit.figures import area, clue, group
from deduce.rules.kit.layouts import MOST_SHOWN, Casework, Choice, pairs
from deduce.rules.kit.words import spelled
from deduce.rules.registry import technique

MOST_LAYOUTS = 40  # a room with more is not gone through
MOST_FAILURES = 4  # more would not fit a step, with a cause for each
EITHER = 2  # failures that are told of a run or a pair, and layouts of a pair's tighter half


def _packings(lattice: Lattice, places: int, count: int) -> Iterator[int]:
    if not count:
        yield 0
    while count and holds(lattice, places, count):
        places ^= (first := first_of(places))
        rests = _packings(lattice, places & ~lattice.around(first), count - 1)
        yield from (first | rest for rest in rests)


@remembered
def _few_packings(lattice: Lattice, places: int, count: int) -> list[int]:
    return few(_packings(lattice, places, count), MOST_LAYOUTS)


def _rooms(casework: Casework) -> Iterator[Choice]:
    state, sheet = casework.state, casework.sheet
    black = coloured(state, sheet, BLACK)
    for room in state.model.on(sheet, Packing):
        missing, places = (
            room.count - (black & room.squares).bit_count(),
            room.places(state) & ~black,
        )
        if missing > 0 and (packings := _few_packings(sheet.lattice, places, missing)):
            layouts = [casework.layout(it, places ^ it) for it in packings]
            yield Choice(layouts, partial(_room_grounds, room, missing))


def _room_grounds(room: Packing, missing: int, state: State) -> Reason:
    known = state.placements(filter(state.is_placed, room.scope))
    name = room.rule.holder + f", which needs {spelled(missing)} more," * (missing < room.count)
    figure = [clue(room.cell), area(room.scope, 1, phrase=room.rule.holder.removeprefix("the "))]
    return Reason(name, [room.rule, room], known, figure=figure)


def _runs(casework: Casework) -> Iterator[Choice]:
    """A run's layout is just one cell that breaks it, since there may be more."""
    state, sheet = casework.state, casework.sheet
    for run in state.model.on(sheet, RoomRun):
        if not run.mask & ~state.can[WHITE]:
            places = (run.mask & state.unplaced) >> sheet.cell_base
            layouts = [*map(casework.layout, singles(places))]
            yield Choice(layouts, partial(_run_grounds, run), noun="place", has="can be broken in")


def _run_grounds(run: RoomRun, state: State) -> Reason:
    known, name = state.placements(filter(state.is_placed, run.scope)), f"run {run.between}"
    text = f"the {name}, which crosses two borders,"
    return Reason(text, [run], known, figure=[group(run.scope, phrase=name)])


@technique(
    "room-layouts",
    "Room layouts",
    tier=3,
    cost=33,
    on=Apart,
    when=lambda rule: rule.sheet.model.on(rule.sheet, Packing),
    by_cases=True,
    summary="A few ways to shade a room each break a rule, and the others agree on a cell.",
)
def room_layouts(state: State, rule: Apart) -> Iterator[Deduction]:
    """Draw each way, with the unshaded cells around its shading. Drop those that cut cells off,
    leave a run across three rooms or starve the next room. What the rest share is true."""
    casework = Casework(state, rule.sheet)
    return casework.deductions(_rooms(casework), MOST_FAILURES)


@technique(
    "run-breaks",
    "Run breaks",
    tier=3,
    cost=35,
    on=Apart,
    when=lambda rule: rule.sheet.model.on(rule.sheet, RoomRun),
    by_cases=True,
    summary="With one colour in a nearby cell, a run across three rooms cannot be broken anywhere.",
)
def run_breaks(state: State, rule: Apart) -> Iterator[Deduction]:
    """The run needs a shaded cell. If each place for it breaks a rule just as it stands, the nearby
    cell has the other colour."""
    casework = Casework(state, rule.sheet)
    return casework.deductions(_runs(casework), EITHER)


@technique(
    "room-pair",
    "Two rooms or runs",
    tier=3,
    cost=37,
    on=Apart,
    when=lambda rule: rule.sheet.model.on(rule.sheet, RoomRun),
    by_cases=True,
    summary="Two rooms or runs lie side by side, and together have only a few ways to be shaded.",
)
def room_pair(state: State, rule: Apart) -> Iterator[Deduction]:
    """Their shaded cells may not touch. Draw the ways that are left, and drop those that break a
    rule just as they stand."""
    casework = Casework(state, rule.sheet)
    choices = (it for it in (*_rooms(casework), *_runs(casework)) if len(it.layouts) <= MOST_SHOWN)
    return casework.deductions(pairs(choices, EITHER), EITHER)
