"""Counting a band of rows or columns against the regions that it meets."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import union
from deduce.core.constraints.objects import Districts, Quota, Tiler, open_cells
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cache import by_position
from deduce.rules.objects._field import lack, present_tiler
from deduce.rules.objects._room import Zone, pinches, tight, zone_of
from deduce.rules.objects._telling import deductions
from deduce.rules.registry import technique

MOST_LINES = MOST_REGIONS = 6
MOST_TILES = 4
SPARE = 1  # room beyond the need, going by each region alone, past which nothing is looked for
NEVER = 99  # the cost of leaving out a region that lies wholly in the band


def _bands(state: State, grid: Districts) -> Iterator[Sequence[Quota]]:
    """Runs of lines, without those that are complete."""
    for lines in grid.rows, grid.cols:
        live = [line for line in lines if line.mask & open_cells(state)]
        for width in range(1, min(MOST_LINES, len(live) - 1) + 1):
            yield from (live[first : first + width] for first in range(len(live) - width + 1))


def _room(tiler: Tiler, cells: int, most: int, known: dict[int, int]) -> int:
    if cells not in known:
        known[cells] = next((k for k in range(most) if tiler.cover(cells, k) is not None), most)
    return known[cells]


def _choices(costs: Sequence[tuple[Quota, int, int]], most: int) -> list[tuple[list[Quota], int]]:
    """The sets of regions that cost at most so much. Each has a cost if taken, and one if not."""
    most -= sum(min(taken, left) for _, taken, left in costs)
    sets: list[tuple[list[Quota], int]] = [([], 0)] if most >= 0 else []
    for region, taken, left in costs:
        ways: list[tuple[list[Quota], int]] = [
            ([region], max(0, taken - left)),
            ([], max(0, left - taken)),
        ]
        sets = [
            (some + more, spent + cost)
            for some, spent in sets
            for more, cost in ways
            if spent + cost <= most and len(some + more) <= MOST_REGIONS
        ]
    return sets


@by_position
def _zones(state: State, grid: Districts) -> list[Zone]:
    """Bands less regions, and regions less bands, that have little room. The simplest are first."""
    tiler, free, zones = present_tiler(state, grid.spacing), open_cells(state), []
    regions = [(it, it.mask & free, lack(state, it)) for it in grid.regions if it.mask & free]
    known: dict[int, int] = {}
    for band in _bands(state, grid):
        state.mind_the_clock()
        cells, wanted = union(line.mask for line in band), sum(lack(state, it) for it in band)
        met = [each for each in regions if each[1] & cells]
        within = [
            (it, n, _room(tiler, own & cells, n + 2, known) + NEVER * (not own & ~cells))
            for it, own, n in met
        ]
        for some, _ in _choices(within, wanted + SPARE):
            zones.append(zone_of(state, band, some))
        beyond = [
            (it, _room(tiler, own & ~cells, n + 2, known) - n, NEVER * (not own & ~cells))
            for it, own, n in met
        ]
        zones += [
            zone_of(state, some, band) for some, _ in _choices(beyond, SPARE - wanted) if some
        ]
    zones = [zone for zone in zones if zone.cover and zone.inner and 0 <= zone.wanted <= MOST_TILES]
    return sorted(zones, key=_size)


def _size(zone: Zone) -> int:
    return len(zone.base) + len(zone.cover) + zone.wanted


@technique(
    "band-count",
    "Band count",
    tier=3,
    cost=31,
    on=Districts,
    summary="Some regions lie within as many lines, or some lines within as many regions.",
    aliases=("undercounting", "overcounting"),
)
def band_count(state: State, grid: Districts) -> Iterator[Deduction]:
    """Both need the same number of stars, so the first take all that the second have."""
    free, zones = open_cells(state), []
    for band in _bands(state, grid):
        cells = union(line.mask for line in band) & free
        met = [region for region in grid.regions if region.mask & cells]
        within = [region for region in met if not region.mask & free & ~cells]
        sides = (band, met), (within, band)
        zones += [
            zone_of(state, *it) for it in sides if all(0 < len(side) <= MOST_REGIONS for side in it)
        ]
    for zone in sorted(zones, key=_size):
        if not zone.wanted:
            yield from deductions(state, zone, tight(grid.spacing.tiler, 0, zone.outer, 0))


@technique(
    "band-leftovers",
    "Band leftovers",
    tier=3,
    cost=34,
    on=Districts,
    summary="Counting lines against regions leaves stars for a few cells that barely hold them.",
)
def band_leftovers(state: State, grid: Districts) -> Iterator[Deduction]:
    """What one side needs beyond all that the other can supply must lie in its remaining cells."""
    tiler = present_tiler(state, grid.spacing)
    for zone in _zones(state, grid):
        yield from deductions(state, zone, tight(tiler, zone.inner, zone.outer, zone.wanted))


@technique(
    "finned-count",
    "Finned count",
    tier=3,
    cost=36,
    on=Districts,
    summary="One star would spoil a count of lines against regions that is nearly exact.",
)
def finned_count(state: State, grid: Districts) -> Iterator[Deduction]:
    """It would rule out the few cells that give the count its slack, so it cannot be there."""
    tiler, free = present_tiler(state, grid.spacing), open_cells(state)
    for zone in _zones(state, grid):
        found = pinches(tiler, zone.inner, zone.outer, zone.wanted, free)
        yield from deductions(state, zone, [*found])
