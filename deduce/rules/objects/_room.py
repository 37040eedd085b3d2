"""The one argument behind tiling and counting: some cells need objects, and have little room."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, has, highest, intersection, is_single, union
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.objects import Need, Quota, Room, Tiler, Tiles, open_cells
from deduce.core.facts import BLACK
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, area, ghost, group
from deduce.rules.kit.premises import holding
from deduce.rules.kit.words import (
    capitalised,
    cell_names,
    listing,
    spelled,
)
from deduce.rules.objects._field import (
    all_of,
    closing,
    empty_in,
    lack,
    marks,
    needs_clause,
    owner_of,
    placed_in,
    tile_name,
    verdict,
    with_crosses,
    would_rule_out,
)


class Zone(NamedTuple):
    """The open cells `inner` hold at least `wanted` objects more than the open cells `outer`.

    That is what the `base` lacks, less what the `cover` does.
    """

    base: Sequence[Need]
    cover: Sequence[Quota]
    inner: int
    outer: int
    wanted: int


def zone_of(state: State, base: Sequence[Need], cover: Sequence[Quota] = ()) -> Zone:
    """No two of the base share an open cell, nor do two of the cover."""
    own, other = (union(it.mask for it in side) & open_cells(state) for side in (base, cover))
    wanted = sum(lack(state, it) for it in base) - sum(lack(state, it) for it in cover)
    return Zone(base, cover, own & ~other, other & ~own, wanted)


class Finding(NamedTuple):
    """The `tiles` hold at most one object each. Either each of the `cores` then holds one, or
    with no cores and no `outer` cells to clear, an object in the one `empty` cell leaves too few.
    """

    tiles: Tiles
    cores: Tiles
    new: int
    empty: int
    supposed: bool = False


def _by_cores(tiler: Tiler, tiles: Tiles, cores: Tiles, outer: int = 0) -> Finding:
    new = union(filter(is_single, cores))
    seen = (intersection(tiler.rivals[cell] for cell in bits(it)) for it in cores if it & ~new)
    return Finding(tiles, cores, new, union(seen) | outer)


def packing(tiler: Tiler, cells: int, from_top: bool) -> int:
    """Cells among these that could all hold objects at once."""
    chosen = 0
    while cells:
        bit = 1 << highest(cells) if from_top else cells & -cells
        chosen |= bit
        cells &= ~(tiler.rivals[highest(bit)] | bit)
    return chosen


def tight(tiler: Tiler, inner: int, outer: int, wanted: int) -> list[Finding]:
    """Where there is no room to spare, every tile is filled and the outer cells are not."""
    tiles = tiler.cover(inner, wanted)
    if tiles is None or len(tiles) < wanted:
        return []
    return [_by_cores(tiler, tiles, tiles, outer)]


def pinches(tiler: Tiler, inner: int, outer: int, wanted: int, among: int) -> Iterator[Finding]:
    """The cells `among` that cannot do without an object, or that cannot have one."""
    rivals, packings = tiler.rivals, [packing(tiler, inner, end) for end in (True, False)]
    if max(map(int.bit_count, packings)) > wanted + 2:
        return
    among &= union(rivals[cell] for cell in bits(inner)) | inner
    for cell in bits(packings[0] & packings[1] & among):
        if (tiles := tiler.cover(inner ^ 1 << cell, wanted - 1)) is not None:
            yield _by_cores(tiler, (*tiles, 1 << cell), (*tiles, 1 << cell))
    for cell in bits(among):
        left = inner & ~(rivals[cell] | 1 << cell)
        more = wanted + has(outer, cell) - has(inner, cell)
        if (left & packings[0]).bit_count() >= more or (left & packings[1]).bit_count() >= more:
            continue
        if (tiles := tiler.cover(left, more - 1)) is None:
            continue
        # Told without supposing anything, if the tiles leave a core that the cell sees all of.
        grown = _grown(tiler, tiles, inner & ~(1 << cell))
        core = inner & ~union(grown)
        if len(tiles) == wanted - 1 and core and not has(core, cell):
            cores = (*grown, core) if tiler.cover(core, 1) else (core,)
            yield _by_cores(tiler, cores if cores[1:] else grown, cores)
        else:
            yield Finding(tiles, (), 0, 1 << cell, supposed=True)


def _grown(tiler: Tiler, tiles: Tiles, within: int) -> Tiles:
    spare, grown = within & ~union(tiles), []
    for tile in tiles:
        groups = (it & (tile | spare) for it in tiler.groups[highest(tile)] if not tile & ~it)
        grown.append(max(groups, key=int.bit_count))
        spare &= ~grown[-1]
    return tuple(grown)


def deductions(state: State, zone: Zone, findings: Sequence[Finding]) -> Iterator[Deduction]:
    spacing, free = zone.base[0].spacing, open_cells(state)
    for found in findings:
        if (found.new | found.empty) & free:
            found = found._replace(empty=found.empty & free & ~found.new)
            size = len(zone.base) + len(zone.cover) + len(found.tiles) + 2 * found.supposed
            facts = marks(state, spacing, found.new, found.empty)
            yield Deduction(facts, _why, zone, found).sized(size // 2)


def _why(state: State, zone: Zone, found: Finding) -> Reason:
    spacing, model = zone.base[0].spacing, state.model
    noun, tiles = spacing.noun, found.tiles
    is_full = found.cores == tiles and not found.supposed
    cleared = found.empty & zone.outer if is_full else 0
    # The cells that are empty for what they would rule out, each with the quotas that it would use.
    targets = (zone.inner & ~union(tiles),) if found.supposed else found.cores
    quotas = [*dict.fromkeys(_closers(state, zone, found.empty & ~cleared, targets))]
    owners = [owner for tile in tiles if (owner := owner_of(state, spacing, tile))]
    named = [tile_name(state, spacing, tile) for tile in tiles]
    places = f"{'each of ' * (len(tiles) > 1)}{listing(named)}"
    figure: list[Cue] = [
        area(bits(tile), hue % 3 + 2, phrase=name)
        for hue, (tile, name) in enumerate(zip(tiles, named, strict=True))
    ]
    outcome = verdict(state, spacing, found.new, found.empty)
    if found.supposed:
        cell, where = highest(found.empty), cell_names(model, found.empty)
        more = zone.wanted + has(zone.outer, cell) - has(zone.inner, cell)
        room = f"only {spelled(len(tiles))}: one in {places}" if tiles else "none"
        lost = targets[0] & ~found.empty
        does = would_rule_out(spacing, quotas, cell_names(model, lost, most=4))
        wanted = f"{spelled(more)} would {'still' if more <= zone.wanted else 'then'} be needed"
        case = f"A {noun} at {where}"
        middle = f"{case} {does}. {capitalised(wanted)}, with room for {room}. So {outcome}."
        figure = [ghost(holding(found.empty, BLACK), bits(lost), phrase=case), *figure]
    elif not is_full:
        (core,) = found.cores
        rest = f"so one is in {cell_names(model, core, 'or')}"
        fit = (
            f"At most one fits in {places}, {rest}"
            if tiles
            else f"One is in {cell_names(model, core, 'or')}"
        )
        does = would_rule_out(spacing, quotas, all_of(core))
        middle = f"{fit}. A {noun} at {cell_names(model, found.empty, 'or', 6)} {does}."
        figure.append(group(bits(core), hue=1, phrase=cell_names(model, core, "or")))
    else:
        middle = f"There is room for just {spelled(len(tiles))}, one in {places}." * bool(tiles)
        if cleared:
            middle += f" So {verdict(state, spacing, 0, cleared)}."
        if found.new:
            middle += f" So {verdict(state, spacing, found.new, 0)}."
        if seeing := found.empty & ~cleared:
            does = would_rule_out(
                spacing, quotas, "a whole group" if tiles[1:] else all_of(tiles[0])
            )
            middle += f" A {noun} at {cell_names(model, seeing, 'or', 6)} {does}."
    needs = [*zone.base, *zone.cover, *owners, *quotas]
    room_rule = Room(zone.base, [*zone.cover, *owners])
    cited: list[Constraint] = [*dict.fromkeys([*needs, spacing]), room_rule]
    premises = [*empty_in(state, Room(zone.base, zone.cover).inner), *placed_in(state, needs)]
    text = f"{_opening(state, zone)} {middle.strip()}"
    reason = Reason(text, cited, premises, figure=[*_frames(zone), *figure])
    return with_crosses(state, spacing, found.new, reason, found.empty) if found.new else reason


def _closers(state: State, zone: Zone, cells: int, targets: Tiles) -> Iterator[Quota]:
    spacing = zone.base[0].spacing
    for cell in bits(cells):
        ways = []
        for target in (it for it in targets if not has(it, cell) or not targets[1:]):
            quotas = closing(state, spacing, 1 << cell, target)
            if not target & ~(union(it.mask for it in quotas) | spacing.rivals[cell] | 1 << cell):
                ways.append(quotas)
        yield from min(ways, key=len, default=())


def together(needs: Sequence[Need]) -> str:
    """`rows 3 to 5`, `the regions at r1c1 and r1c4`."""
    if needs[1:] and all(need.kind == needs[0].kind for need in needs):
        return needs[0].kind[1].format(listing(need.label for need in needs))
    return listing(need.holder for need in needs)


def _opening(state: State, zone: Zone) -> str:
    wants = capitalised(needs_clause(state, zone.base, together(zone.base)))
    if not zone.cover:
        return f"{wants}."
    cover, total = together(zone.cover), sum(lack(state, it) for it in zone.cover)
    if not zone.inner:
        return f"{wants}, all within {needs_clause(state, zone.cover, f'{cover}, which')}."
    rest = f", so {spelled(zone.wanted)} must lie elsewhere" if zone.wanted else ""
    return f"{wants}, and {cover} can supply at most {spelled(total)}{rest}."


def _frames(zone: Zone) -> list[Cue]:
    cells = [bits(union(need.mask for need in side)) for side in (zone.base, zone.cover)]
    frames = [area(cells[0], 0, phrase=together(zone.base))]
    return [*frames, group(cells[1], hue=1, phrase=together(zone.cover))] if zone.cover else frames
