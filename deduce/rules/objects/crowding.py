"""One need, or a few, with little room to spare."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits, mask_of, union
from deduce.core.cache import keep, remembered
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.objects import Lit, Need, Quota, Spacing, Tiler, objects, open_cells
from deduce.core.facts import BLACK, WHITE
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.figures import area, clue, group
from deduce.rules.kit.premises import holding
from deduce.rules.kit.words import capitalised, cell_names, spelled
from deduce.rules.objects._field import (
    closing,
    empty_in,
    lack,
    last_calls,
    lasting_tiler,
    placed_in,
    present_tiler,
    ruling_out,
)
from deduce.rules.objects._room import Tiling, Zone, pinches, tight
from deduce.rules.objects._telling import deductions
from deduce.rules.objects._words import all_of, needs_clause, would_rule_out
from deduce.rules.registry import technique

MOST_PLACES = 12  # with more open cells than this, no one object rules out enough of them
MOST_JOINED = 3
SPARE = 2  # room beyond its need, with which a count is still worth joining to another
MOST_SOURCES = 6  # an unlit cell that can be lit from more places says too little for tier 3


@remembered
def _crowders(tiler: Tiler, cells: int, wanted: int) -> int:
    """The other cells that rule out so many of these that too few are left."""
    return ruling_out(tiler, cells, cells.bit_count() - wanted + 1)[-1] & ~cells


@technique(
    "crowding",
    "Crowding",
    tier=2,
    cost=21,
    on=Quota,
    summary="A star or a lamp would rule out so many cells of a count that too few were left.",
    aliases=("diagonal-ban", "exclusion"),
)
def crowding(state: State, quota: Quota) -> Sequence[Deduction]:
    """The count has to be met, so nothing can stand where it would take away the room for that."""
    return _crowded(state, quota)


def _crowded(state: State, need: Need) -> Sequence[Deduction]:
    possible = state.can[BLACK] & need.mask
    cells = possible & state.can[WHITE]
    wanted = need.count - (possible ^ cells).bit_count()
    if not 0 < wanted < cells.bit_count() <= MOST_PLACES:
        return ()
    alike: dict[tuple[Quota, ...], int] = {}
    for cell in bits(_crowders(lasting_tiler(need.spacing), cells, wanted) & open_cells(state)):
        is_plain = (cells & ~need.spacing.rivals[cell]).bit_count() < wanted
        quotas = () if is_plain else (*closing(state, need.spacing, 1 << cell, cells),)
        alike[quotas] = alike.get(quotas, 0) | 1 << cell
    return [
        Deduction(holding(crowders, WHITE), _why_crowded, need, cells, crowders, quotas)
        for quotas, crowders in sorted(alike.items(), key=lambda it: len(it[0]))
    ]


@technique(
    "starvation",
    "Starvation",
    tier=2,
    cost=23,
    on=Lit,
    summary="A lamp would light every cell from which an unlit cell can be lit, but not that cell.",
)
def starvation(state: State, lit: Lit) -> Sequence[Deduction]:
    """One of those cells has to hold a lamp, and no lamp may light another."""
    return _crowded(state, lit)


def _why_crowded(
    state: State, need: Need, cells: int, crowders: int, quotas: Sequence[Quota]
) -> Reason:
    model, spacing, wanted = state.model, need.spacing, lack(state, need)
    places = cell_names(model, cells, "or" if wanted == 1 else "and")
    if isinstance(need, Lit):
        wants = f"{model.name(need.cell)} can only be lit from {places}"
        anchor = clue(need.cell)
    else:
        wants = f"{needs_clause(state, [need])}, {'in' if wanted == 1 else 'among'} {places}"
        anchor = area(need.scope, 1, phrase=capitalised(need.holder)) if need.kind else clue(need)
    closed = union(quota.mask for quota in quotas)
    counts = {((spacing.rivals[cell] | closed) & cells).bit_count() for cell in bits(crowders)}
    lost = f"{'at least ' * (len(counts) > 1)}{spelled(min(counts))} of them, leaving too few"
    lost = all_of(cells) if min(counts) == cells.bit_count() else lost
    does = would_rule_out(state, spacing, crowders, cells, quotas, lost)
    text = f"{capitalised(wants)}. A {spacing.noun} at {cell_names(model, crowders, 'or')} {does}."
    figure = [
        anchor,
        clue(*(it for it in quotas if not it.kind)),
        group(bits(cells), phrase=places),
    ]
    cited: list[Constraint] = [need, spacing, *quotas]
    premises = [*empty_in(state, need.mask), *placed_in(state, [need, *quotas])]
    return Reason(text, cited, premises, figure=figure)


def _findings(tiler: Tiler, board: int, cells: int, wanted: int) -> list[Tiling]:
    if wanted > MOST_CASES:
        return []
    return [*tight(tiler, cells, 0, wanted), *pinches(tiler, cells, 0, wanted, board)]


_tilings = remembered(_findings)


@technique(
    "tiling",
    "Tiling",
    tier=2,
    cost=25,
    on=Quota,
    when=lambda quota: (
        quota.count > 1 and any(quota.spacing.rivals[it] & quota.mask for it in quota.scope)
    ),
    summary="A line or a region fits in hardly more 2×2 blocks than it needs stars.",
)
def tiling(state: State, quota: Quota) -> Iterator[Deduction]:
    """Stars do not touch, so a 2×2 block holds at most one. That shows where the stars must be."""
    spacing, cells, wanted = quota.spacing, quota.mask & open_cells(state), lack(state, quota)
    if wanted > 1 and (findings := _tilings(lasting_tiler(spacing), spacing.mask, cells, wanted)):
        yield from deductions(state, Zone([quota], (), cells, 0, wanted), findings)


@remembered
def _overlapping(quota: Quota) -> list[Quota]:
    others = [other for cell in quota.scope for other in quota.spacing.quotas[cell]]
    return [it for it in dict.fromkeys(others) if it is not quota and others.count(it) > 1]


@remembered
def _filled(tiler: Tiler, inner: int, wanted: int) -> list[Tiling]:
    return tight(tiler, inner, 0, wanted)


@technique(
    "confinement",
    "Confinement",
    tier=2,
    cost=20,
    on=Quota,
    summary="One count cannot be met without using up another with which it shares cells.",
    aliases=("diagonal-three-one",),
)
def confinement(state: State, quota: Quota) -> Iterator[Deduction]:
    """The shared cells then hold all that the second count takes, so its other cells are empty."""
    free, placed = open_cells(state), objects(state)
    if not (own := quota.mask & free):
        return
    lacking = quota.count - (quota.mask & placed).bit_count()
    for other in _overlapping(quota):
        if (shared := own & other.mask).bit_count() < 2:
            continue
        more = lacking - other.count + (other.mask & placed).bit_count()
        mine, theirs = own ^ shared, other.mask & free ^ shared
        sides = (quota, other, mine, theirs, more), (other, quota, theirs, mine, -more)
        for base, cover, inner, outer, wanted in sides:
            if 0 <= wanted <= MOST_CASES and inner.bit_count() <= 4 * wanted:
                for found in _filled(quota.spacing.tiler, inner, wanted):
                    zone = Zone([base], [cover], inner, outer, wanted)
                    yield from deductions(state, zone, [found._replace(empty=found.empty | outer)])


@by_position
def _unmet(state: State, spacing: Spacing) -> dict[tuple[int, int], Need]:
    """The needs that are not met yet, by their open cells and what they lack. Like ones are one."""
    free, unmet = open_cells(state), dict[tuple[int, int], Need]()
    for need in spacing.needs.values():
        is_vague = isinstance(need, Lit) and (need.mask & free).bit_count() > MOST_SOURCES
        if not is_vague and (wanted := lack(state, need)) > 0:
            unmet.setdefault((need.mask & free, wanted), need)
    return unmet


_FINDINGS: dict[object, list[Tiling]] = {}


def _pressed(state: State, base: Sequence[Need], cells: int, wanted: int) -> Iterable[Deduction]:
    """A move changes few of the counts, so what their open cells show is remembered."""
    spacing = base[0].spacing
    key = spacing, cells, wanted, *(it for it in last_calls(state, spacing) if it.mask & cells)
    if (found := _FINDINGS.get(key)) is None:
        found = keep(
            _FINDINGS, key, _findings(present_tiler(state, spacing), spacing.mask, cells, wanted)
        )
    return deductions(state, Zone(base, (), cells, 0, wanted), found) if found else ()


@technique(
    "pressure",
    "Pressure",
    tier=3,
    cost=30,
    on=Spacing,
    summary="Counts that take just one more star or lamp leave another too little room.",
)
def pressure(state: State, spacing: Spacing) -> Iterator[Deduction]:
    """A count that lacks only one works like a 2×2 block: one more in it rules out all the rest."""
    for (cells, wanted), need in _unmet(state, spacing).items():
        yield from _pressed(state, [need], cells, wanted)


@technique(
    "joint-room",
    "Joint room",
    tier=3,
    cost=33,
    on=Spacing,
    summary="Two or three lines, regions, numbers or unlit cells compete for the same room.",
    aliases=("corridor-count",),
)
def joint_room(state: State, spacing: Spacing) -> Iterator[Deduction]:
    """They share no open cell, so their needs add up, but a block or a corridor still holds one."""
    tiler = present_tiler(state, spacing)
    scarce = [
        Zone([need], (), cells, 0, wanted)
        for (cells, wanted), need in _unmet(state, spacing).items()
        if tiler.cover(cells, wanted + SPARE) is not None
    ]
    near = []
    for zone in scarce:
        state.mind_the_clock()
        seen = union(tiler.rivals[cell] for cell in bits(zone.inner))
        near.append(mask_of(at for at, other in enumerate(scarce) if seen & other.inner))
    teams = {1 << at: zone for at, zone in enumerate(scarce)}
    for size in range(1, MOST_JOINED):
        joined: dict[int, Zone] = {}
        for team, (base, _, cells, _, wanted) in teams.items():
            state.mind_the_clock()
            if size > 1 and tiler.cover(cells, wanted + 1) is None:
                continue
            for at in bits(union(near[member] for member in bits(team))):
                if not (other := scarce[at]).inner & cells and team | 1 << at not in joined:
                    zone = Zone(
                        [*base, *other.base], (), cells | other.inner, 0, wanted + other.wanted
                    )
                    joined[team | 1 << at] = zone
                    yield from _pressed(state, zone.base, zone.inner, zone.wanted)
        teams = joined
