"""One need, or two, with little room to spare."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.core.bits import bits, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.objects import Lit, Need, Quota, Spacing, objects, open_cells
from deduce.core.facts import BLACK, WHITE
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue, group
from deduce.rules.kit.premises import holding
from deduce.rules.kit.words import capitalised, cell_names, spelled
from deduce.rules.objects._field import (
    all_of,
    closing,
    empty_in,
    lack,
    lasting_tiler,
    needs_clause,
    placed_in,
    present_tiler,
    would_rule_out,
)
from deduce.rules.objects._room import Finding, Zone, deductions, packing, pinches, tight, zone_of
from deduce.rules.registry import technique

MOST_PLACES = 12  # with more open cells than this, no one object rules out enough of them


@remembered
def _crowders(spacing: Spacing, cells: int, wanted: int) -> int:
    """The other cells that rule out so many of these that too few are left."""
    rivals = lasting_tiler(spacing).rivals
    # By how many of the cells so far they rule out, at least.
    ruling = [-1] + [0] * (cells.bit_count() - wanted + 1)
    for cell in bits(cells):
        for count in range(len(ruling) - 1, 0, -1):
            ruling[count] |= ruling[count - 1] & rivals[cell]
    return ruling[-1] & ~cells


@technique(
    "crowding",
    "Crowding",
    tier=2,
    cost=21,
    on=Quota,
    summary="A star or a lamp would rule out so many cells of a count that too few were left.",
    aliases=("diagonal-ban", "exclusion"),
)
def crowding(state: State, need: Need) -> Sequence[Deduction]:
    """The count has to be met, so nothing can stand where it would take away the room for that."""
    possible = state.can[BLACK] & need.mask
    cells = possible & state.can[WHITE]
    wanted = need.count - (possible ^ cells).bit_count()
    if 0 < wanted < cells.bit_count() <= MOST_PLACES and (
        crowders := _crowders(need.spacing, cells, wanted) & open_cells(state)
    ):
        some = mask_of(bits(crowders)[:MOST_CASES])
        groups = (some, crowders ^ some) if crowders ^ some else (some,)
        return [Deduction(holding(it, WHITE), _why_crowded, need, cells, it) for it in groups]
    return ()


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
    return crowding(state, lit)


def _why_crowded(state: State, need: Need, cells: int, crowders: int) -> Reason:
    model, spacing, wanted = state.model, need.spacing, lack(state, need)
    quotas, spare = [], cells.bit_count() - wanted
    for cell in bits(crowders):
        if (spacing.rivals[cell] & cells).bit_count() <= spare:
            quotas += closing(state, spacing, 1 << cell, cells)
    quotas = [*dict.fromkeys(quotas)]
    places = cell_names(model, cells, "or" if wanted == 1 else "and")
    if isinstance(need, Lit):
        wants = f"{model.name(need.cell)} can only be lit from {places}"
        anchor = clue(need.cell)
    else:
        wants = f"{needs_clause(state, [need])}, {'in' if wanted == 1 else 'among'} {places}"
        anchor = clue(need)
    lost = (
        all_of(cells) if wanted == 1 else f"at least {spelled(spare + 1)} of them, leaving too few"
    )
    where = cell_names(model, crowders, "or")
    does = would_rule_out(spacing, quotas, lost)
    text = f"{capitalised(wants)}. A {spacing.noun} at {where} {does}."
    cited: list[Constraint] = [need, spacing, *quotas]
    premises = [*empty_in(state, need.mask), *placed_in(state, [need, *quotas])]
    return Reason(text, cited, premises, figure=[anchor, group(bits(cells), phrase=places)])


@remembered
def _tilings(spacing: Spacing, cells: int, wanted: int) -> list[Finding]:
    tiler = lasting_tiler(spacing)
    return [*tight(tiler, cells, 0, wanted), *pinches(tiler, cells, 0, wanted, spacing.mask)]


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
    cells, wanted = quota.mask & open_cells(state), lack(state, quota)
    if 1 < wanted <= MOST_CASES and (findings := _tilings(quota.spacing, cells, wanted)):
        yield from deductions(state, Zone([quota], (), cells, 0, wanted), findings)


@remembered
def _overlapping(quota: Quota) -> list[Quota]:
    others = [other for cell in quota.scope for other in quota.spacing.quotas[cell]]
    return [it for it in dict.fromkeys(others) if it is not quota and others.count(it) > 1]


@remembered
def _filled(spacing: Spacing, inner: int, wanted: int) -> list[Finding]:
    return tight(spacing.tiler, inner, 0, wanted)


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
                for found in _filled(quota.spacing, inner, wanted):
                    zone = Zone([base], [cover], inner, outer, wanted)
                    yield from deductions(state, zone, [found._replace(empty=found.empty | outer)])


def _unmet(state: State, spacing: Spacing) -> dict[tuple[int, int], Need]:
    """The needs that are not met yet, by their open cells and what they lack. Like ones are one."""
    free = open_cells(state)
    needs = reversed(spacing.needs.values())
    return {(need.mask & free, wanted): need for need in needs if (wanted := lack(state, need)) > 0}


def _pressed(state: State, base: Sequence[Need]) -> Iterator[Deduction]:
    tiler, zone = present_tiler(state, base[0].spacing), zone_of(state, base)
    if zone.wanted <= MOST_CASES:
        found = tight(tiler, zone.inner, 0, zone.wanted)
        found += pinches(tiler, zone.inner, 0, zone.wanted, open_cells(state))
        yield from deductions(state, zone, found)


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
    for need in _unmet(state, spacing).values():
        yield from _pressed(state, [need])


@technique(
    "joint-room",
    "Joint room",
    tier=3,
    cost=33,
    on=Spacing,
    summary="Two neighbouring lines, regions, numbers or unlit cells compete for the same room.",
    aliases=("corridor-count",),
)
def joint_room(state: State, spacing: Spacing) -> Iterator[Deduction]:
    """They share no open cell, so their needs add up, but a block or a corridor still holds one."""
    tiler, scarce = present_tiler(state, spacing), []
    for (cells, wanted), need in _unmet(state, spacing).items():
        if packing(tiler, cells, True).bit_count() <= wanted + 2:
            scarce.append((need, cells, union(tiler.rivals[cell] for cell in bits(cells))))
    for (one, cells, seen), (other, theirs, _) in combinations(scarce[::-1], 2):
        if seen & theirs and not cells & theirs:
            state.mind_the_clock()
            yield from _pressed(state, [one, other])
