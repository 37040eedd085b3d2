"""How far the islands can still grow."""

from collections.abc import Iterator

from deduce.core.bits import bits, first_of, is_single, lowest, singles, union
from deduce.core.cache import remembered
from deduce.core.constraints.islands import Chart, Clue, Island, IslandReach, Islands
from deduce.core.facts import BLACK, WHITE, Fact
from deduce.core.geometry import Lattice
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.islands._telling import (
    least,
    neighbours_of,
    off_limits,
    outlined,
    pointed_at,
    reach_of,
    stray_name,
    the,
    touching,
)
from deduce.rules.islands.shores import broken_islands
from deduce.rules.kit.colours import cells_of, named, painted
from deduce.rules.kit.figures import Cue, door, group, route, squares, wall
from deduce.rules.kit.words import capitalised, counted, listing
from deduce.rules.registry import breach, technique

MOST_DRAWN = 3  # islands whose reach a figure shows
MOST_LISTED = 10  # cells of an island's room that a text names


def _unreached(state: State, chart: Chart, goal: int, size: int = 1, kept: int = 0) -> Reason:
    """That no island can take one of some squares in. The text names those that come closest."""
    rule, near = chart.rule, neighbours_of(chart, goal)

    def holds(it: Chart) -> bool:
        return not any(it.can_take(it.islands[at], goal, size) for at in near)

    seen, premises = least(state, chart, near, holds, kept)
    halo = goal | chart.lattice.around(goal)
    closest = [it for it, reach in zip(seen.growing, seen.reaches, strict=True) if reach & halo]
    figure = [group(cells_of(rule.sheet, goal))]
    for hue, island in enumerate(closest := closest[:MOST_DRAWN], 1):
        phrase = the(rule, island)[4:]
        figure += [outlined(rule, seen.reach(island), hue, phrase), pointed_at(rule, island)]
    text = listing((the(rule, island) for island in closest), "or")
    return Reason(text and f", not even {text}", [reach_of(rule)], premises, figure=figure)


@technique(
    "no-island-reaches",
    "Islands' reach",
    tier=3,
    cost=30,
    on=Islands,
    probe=True,
    summary="No island has enough cells left to get to a cell, keeping clear of the others.",
)
def no_island_reaches(state: State, rule: Islands) -> Iterator[Deduction]:
    """Every unshaded cell belongs to an island, so a cell that none can reach is shaded."""
    chart, lattice = rule.chart(state), rule.sheet.lattice
    if (lost := chart.beyond & chart.open) and not chart.is_broken:
        for pocket in lattice.floods(lost, lattice.edges_within(lost)):
            yield Deduction(painted(rule.sheet, pocket, BLACK), _why_lost, chart, pocket)


def _why_lost(state: State, chart: Chart, pocket: int) -> Reason:
    # A cell on a shore would spoil the island there, which must then be cited whole.
    shores = union(island.body for island in chart.islands if island.rim & pocket)
    reason = _unreached(state, chart, pocket, kept=shores)
    cells = named(chart.rule.sheet, pocket, "or")
    they = "it is" if is_single(pocket) else "they are"
    text = f"No island can reach {cells} without growing too large or touching another{reason.text}"
    return reason._replace(text=f"{text}. So {they} shaded.")


@remembered
def _vital(lattice: Lattice, body: int, waters: int, needs: int) -> int:
    """The squares without any one of which an island has too little room."""
    size, vital = body.bit_count() + needs, 0

    def room(within: int) -> int:
        reach = body
        while reach.bit_count() < size and (more := lattice.around(reach) & within & ~reach):
            reach |= more
        return reach

    suspects = room(waters) ^ body
    while suspects:
        square = first_of(suspects)
        if (rest := room(waters ^ square)).bit_count() < size:
            vital |= square
            suspects ^= square
        else:
            suspects &= rest
    return vital


@technique(
    "island-room",
    "Room to grow",
    tier=3,
    cost=31,
    on=Islands,
    probe=True,
    summary="Without one cell, an island would be left in a space that is too small for it.",
)
def island_room(state: State, rule: Islands) -> Iterator[Deduction]:
    """The space stops at shading, and short of every other island. So the island takes the cell."""
    chart = rule.chart(state)
    if not chart.is_hopeless:
        for island, reach in zip(chart.growing, chart.reaches, strict=True):
            vital = _vital(chart.lattice, island.body, reach, island.needs) & chart.open
            if vital and (reach ^ island.body).bit_count() == island.needs:
                yield Deduction(painted(rule.sheet, vital, WHITE), _why_snug, chart, island, vital)
                continue
            for gate in singles(vital):
                yield Deduction(painted(rule.sheet, gate, WHITE), _why_room, chart, island, gate)


def _shading(chart: Chart, square: int) -> Chart:
    return Chart(chart.rule, chart.black | square, chart.white) if square else chart


def _cramped(
    state: State, chart: Chart, island: Island, gates: int = 0
) -> tuple[Chart, list[Fact]]:
    """What shows that an island lacks room, once any one of the gates is shaded."""
    at = chart.islands.index(island)

    def holds(it: Chart) -> bool:
        charts = (_shading(it, gate) for gate in singles(gates) or [0])
        return all(each.is_cramped(each.islands[at]) for each in charts)

    return least(state, chart, [at], holds, island.body)


def _room(seen: Chart, premises: list[Fact], clue: Clue, listed: bool = True) -> Reason:
    """The text says what room a clue's island has, and the brief one only how much."""
    rule, island = seen.rule, seen.islands[seen.rule.clues.index(clue)]
    room = seen.reach(island)
    size, barred = counted(room.bit_count(), "cell"), off_limits(seen, island)
    cells = f" ({named(rule.sheet, room, most=MOST_LISTED)})"
    text = size + cells * (listed and 1 < room.bit_count() <= MOST_LISTED)
    text += touching(seen, island, barred)
    figure = [
        outlined(rule, room, phrase=size),
        pointed_at(rule, island),
        wall(cells_of(rule.sheet, barred)),
    ]
    return Reason(text, [reach_of(rule)], premises, figure=figure, brief=size)


def _why_snug(state: State, chart: Chart, island: Island, vital: int) -> Reason:
    seen, premises = _cramped(state, chart, island, vital)
    reason = _room(seen, premises, island.clue, listed=False)
    who, cells = capitalised(the(chart.rule, island)), named(chart.rule.sheet, vital)
    since = reason.text.removeprefix(reason.brief)
    return reason._replace(text=f"{who} has only just enough room{since}. So it takes {cells}.")


def _why_room(state: State, chart: Chart, island: Island, gate: int) -> Reason:
    seen, premises = _cramped(state, chart, island, gate)
    reason, cell = _room(_shading(seen, gate), premises, island.clue), named(chart.rule.sheet, gate)
    who = the(chart.rule, island)
    text = f"Without {cell}, {who} has room for only {reason.text}. So {cell} is unshaded."
    return reason._replace(text=text)


def _way(lattice: Lattice, body: int, waters: int, steps: int, goal: int) -> list[int]:
    """One shortest way out from an island to some squares, if there is any within so many steps."""
    rings = [body]
    while not rings[-1] & goal:
        if len(rings) > steps or not (more := lattice.around(rings[-1]) & waters & ~rings[-1]):
            return []
        rings.append(rings[-1] | more)
    way = [first_of(rings.pop() & goal)]
    while rings:
        way.append(first_of(rings.pop() & lattice.around(way[-1])))
    return way[::-1]


@remembered
def _gates(lattice: Lattice, body: int, waters: int, steps: int, goal: int) -> int:
    """The squares that every such way passes."""
    suspects, gates = union(_way(lattice, body, waters, steps, goal)) & ~body, 0
    while suspects:
        square = first_of(suspects)
        if detour := _way(lattice, body, waters ^ square, steps, goal):
            suspects &= union(detour)
        else:
            suspects, gates = suspects ^ square, gates | square
    return gates


def _block_at(lattice: Lattice, corner: int) -> int:
    return (3 | 3 << lattice.cols) << corner


def _errands(chart: Chart) -> Iterator[tuple[Island, int, int]]:
    """Each stray or 2×2 block that just one island can reach, and the squares that it brings."""
    for stray in chart.strays:
        if len(suitors := chart.suitors(stray)) == 1:
            yield suitors[0], stray, stray.bit_count()
    lattice, once, twice = chart.lattice, chart.white, chart.white
    for reach in chart.reaches:
        once, twice = once | reach, twice | once & reach
    for island, reach in zip(chart.growing, chart.reaches, strict=True):
        for corner in bits(lattice.blocks((chart.beyond | reach) & ~twice)):
            yield island, _block_at(lattice, corner), 1


@technique(
    "sole-rescuer",
    "Sole rescuer",
    tier=3,
    cost=32,
    on=Islands,
    probe=True,
    summary="Just one island can reach an unshaded cell, or a 2×2 block that needs one.",
)
def sole_rescuer(state: State, rule: Islands) -> Iterator[Deduction]:
    """That island has to get there with the cells that it has left, so it takes any cell that all
    such routes pass."""
    chart = rule.chart(state)
    for island, goal, size in () if chart.is_hopeless else _errands(chart):
        steps = island.spare - size + 1
        if (
            gates := _gates(chart.lattice, island.body, chart.reach(island), steps, goal)
            & chart.open
        ):
            facts = painted(rule.sheet, gates, WHITE)
            yield Deduction(facts, _why_rescue, chart, island, goal, size, gates)


def _why_rescue(
    state: State, chart: Chart, island: Island, goal: int, size: int, gates: int
) -> Reason:
    rule, sheet, near = chart.rule, chart.rule.sheet, neighbours_of(chart, goal)
    own = chart.islands.index(island)

    def holds(it: Chart) -> bool:
        if any(it.can_take(it.islands[at], goal, size) for at in near if at != own):
            return False
        charts = (_shading(it, gate) for gate in singles(gates))
        return not any(each.can_take(each.islands[own], goal, size) for each in charts)

    premises = least(state, chart, near, holds, island.body | goal & chart.white)[1]
    who, cells = the(rule, island), named(sheet, gates)
    target = f"2×2 block at {named(sheet, first_of(goal))}"
    opening = f"The {target} needs an unshaded cell, and only {who} can reach it"
    if goal & chart.white:
        target = stray_name(rule, goal)
        opening = f"Only {who} can reach {target}"
    it = f"With {counted(island.spare, 'cell')} to add, it" if island.clue.size else "It"
    verdict = "that is" if is_single(gates) else "those are"
    text = f"{opening}. {it} cannot get there without {cells}, so {verdict} unshaded."
    way = _way(chart.lattice, island.body, chart.reach(island), island.spare, goal)
    figure: list[Cue] = [
        pointed_at(rule, island),
        group(cells_of(sheet, goal), hue=1, phrase=target),
        route(squares(sheet, map(lowest, way))),
        door(cells_of(sheet, gates), phrase=cells),
    ]
    return Reason(text, [reach_of(rule)], premises, figure=figure)


@breach(IslandReach)
def _hopeless(state: State, reach: IslandReach) -> Reason:
    rule, chart = reach.rule, reach.rule.chart(state)
    if chart.is_broken:
        return broken_islands(state, rule)
    for island in filter(chart.is_cramped, chart.growing):
        seen, premises = _cramped(state, chart, island)
        reason = _room(seen, premises, island.clue, listed=False)
        has = f"{capitalised(the(rule, island))} has room for only"
        return reason._replace(text=f"{has} {reason.text}.", brief=f"{has} {reason.brief}.")
    for stray in (it for it in chart.strays if not chart.suitors(it)):
        reason = _unreached(state, chart, stray, stray.bit_count(), stray)
        verb = "reach" if stray & chart.beyond == stray else "take in"
        return reason._replace(text=f"No island can {verb} {stray_name(rule, stray)}.")
    corner = lowest(chart.lattice.blocks(chart.beyond))
    reason = _unreached(state, chart, _block_at(chart.lattice, corner))
    block = f"the 2×2 block at {named(rule.sheet, 1 << corner)}"
    text = f"No island can reach {block}"
    return reason._replace(text=f"{text}, which would be all shaded.", brief=f"{text}.")
