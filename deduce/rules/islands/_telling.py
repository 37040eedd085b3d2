"""Naming and drawing islands, and citing what keeps them from some cells."""

from collections.abc import Callable, Sequence

from deduce.core.bits import is_single, union
from deduce.core.constraints.islands import Chart, Island, IslandReach, Islands
from deduce.core.facts import BLACK, WHITE, Fact
from deduce.core.state import State
from deduce.rules.kit.colours import cells_of, named, painted
from deduce.rules.kit.figures import Cue, area, clue
from deduce.rules.kit.walls import least_wall

MOST_BARRED = 4  # cells that a text names as touching other islands


def the(rule: Islands, island: Island) -> str:
    return f"the {island.clue.size or '?'} at {named(rule.sheet, island.clue.square)}"


def pointed_at(rule: Islands, island: Island) -> Cue:
    return clue(*cells_of(rule.sheet, island.clue.square), phrase=the(rule, island)[4:])


def outlined(rule: Islands, squares: int, hue: int = 0, phrase: str = "") -> Cue:
    return area(cells_of(rule.sheet, squares), hue, phrase=phrase)


def stray_name(rule: Islands, stray: int) -> str:
    if stray.bit_count() > 3:
        return f"the {stray.bit_count()} unshaded cells at {named(rule.sheet, stray & -stray)}"
    return f"the unshaded cell{'s' * (stray.bit_count() > 1)} {named(rule.sheet, stray)}"


def reach_of(rule: Islands) -> IslandReach:
    return rule.sheet.model.on(rule.sheet, IslandReach)[0]


def cited(chart: Chart, squares: int) -> list[Fact]:
    """What is known of some squares."""
    sheet = chart.rule.sheet
    return painted(sheet, squares & chart.black, BLACK) + painted(
        sheet, squares & chart.white, WHITE
    )


def bounds(chart: Chart, island: Island) -> int:
    """The known squares that limit an island's reach: its own, walls, and other islands."""
    if not island.spare:
        return island.body
    stops = chart.lattice.around(chart.ripples(island)[: island.spare][-1])
    others = union(it.body for it in chart.islands if it.rim & stops & ~chart.black)
    return island.body | stops & chart.black | others


def off_limits(chart: Chart, island: Island) -> int:
    """The undecided squares that an island could reach next, but that touch another island."""
    shores = union(it.rim for it in chart.islands if it.clue != island.clue)
    return chart.lattice.around(union(chart.ripples(island)[: island.spare])) & chart.open & shores


def touching(chart: Chart, island: Island, barred: int) -> str:
    """Why an island keeps off some squares, as a clause to add to a sentence."""
    others = [it for it in chart.islands if it.rim & barred and it.clue != island.clue]
    if not others:
        return ""
    if barred.bit_count() > MOST_BARRED:
        return ", clear of other islands"
    whom = "other islands" if others[1:] else the(chart.rule, others[0])
    verb = "touches" if is_single(barred) else "touch"
    return f", since {named(chart.rule.sheet, barred)} {verb} {whom}"


def least(
    state: State, chart: Chart, near: Sequence[int], holds: Callable[[Chart], object], kept: int = 0
) -> tuple[Chart, list[Fact]]:
    """The chart that a reader sees, and the premises of what holds of some islands' reach.

    `near` has those islands' indexes, and the squares in `kept` are cited in any case. Inside a
    what-if only its own moves are worth sparing, and those that are spared are not seen.
    """
    rule = chart.rule
    known = union(bounds(chart, chart.islands[at]) for at in near) | kept

    def showing(squares: int) -> Chart:
        return Chart(rule, chart.black & squares, chart.white & squares)

    older = rule.chart(state.base).open ^ chart.lattice.full if state.base else 0
    fixed = known & (kept | older | rule.squares)
    needed = fixed | least_wall(known ^ fixed, lambda some: holds(showing(fixed | some)))
    return showing(needed | older) if state.base else chart, cited(chart, needed)


def neighbours_of(chart: Chart, squares: int) -> list[int]:
    """The indexes of the islands that could touch some squares on an empty board."""
    return [at for at, island in enumerate(chart.islands) if island.clue.zone & squares]
