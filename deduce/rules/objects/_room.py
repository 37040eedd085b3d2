"""The one argument behind tiling and counting: some cells need objects, and have little room."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, has, highest, intersection, is_single, union
from deduce.core.constraints.objects import Need, Quota, Tiler, Tiles, open_cells
from deduce.core.state import State
from deduce.rules.objects._field import lack, ruling_out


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


class Tiling(NamedTuple):
    """The `tiles` hold at most one object each, so that each of the `cores` holds one.

    If `supposed`, they are all that an object in the one `empty` cell would leave, and too few.
    """

    tiles: Tiles
    cores: Tiles
    new: int
    empty: int
    supposed: bool = False


def _by_cores(tiler: Tiler, tiles: Tiles, cores: Tiles, outer: int = 0) -> Tiling:
    new = union(filter(is_single, cores))
    seen = (intersection(tiler.rivals[cell] for cell in bits(it)) for it in cores if it & ~new)
    return Tiling(tiles, cores, new, union(seen) | outer)


def packing(tiler: Tiler, cells: int, from_top: bool) -> int:
    """Cells among these that could all hold objects at once."""
    chosen = 0
    while cells:
        bit = 1 << highest(cells) if from_top else cells & -cells
        chosen |= bit
        cells &= ~(tiler.rivals[highest(bit)] | bit)
    return chosen


def tight(tiler: Tiler, inner: int, outer: int, wanted: int) -> list[Tiling]:
    """Where there is no room to spare, every tile is filled and the outer cells are not."""
    tiles = tiler.cover(inner, wanted)
    if tiles is None or len(tiles) < wanted:
        return []
    return [_by_cores(tiler, tiles, tiles, outer)]


def pinches(tiler: Tiler, inner: int, outer: int, wanted: int, among: int) -> Iterator[Tiling]:
    """The cells `among` that cannot do without an object, or that cannot have one."""
    vital = among
    for packed in packing(tiler, inner, True), packing(tiler, inner, False):
        # A cell has to spoil every way to fit the objects in, and so these two.
        if (spare := packed.bit_count() - wanted) >= 0:
            *_, as_many, one_more, two_more = ruling_out(tiler, packed, spare + 2)
            vital &= packed * (not spare)
            if (
                not (among := among & (as_many & outer | one_more & ~inner | two_more))
                and not vital
            ):
                return
    for cell in bits(vital & inner):
        if (tiles := tiler.cover(inner ^ 1 << cell, wanted - 1)) is not None:
            yield _by_cores(tiler, (*tiles, 1 << cell), (*tiles, 1 << cell))
    for cell in bits(among):
        left = inner & ~(tiler.rivals[cell] | 1 << cell)
        if left == inner:
            continue
        more = wanted + has(outer, cell) - has(inner, cell)
        if (tiles := tiler.cover(left, more - 1)) is None:
            continue
        # Told without supposing anything, if the tiles leave a core that the cell sees all of.
        grown = _grown(tiler, tiles, inner & ~(1 << cell))
        core = inner & ~union(grown)
        if len(tiles) == wanted - 1 and core and not has(core, cell):
            cores = (*grown, core) if tiler.cover(core, 1) else (core,)
            yield _by_cores(tiler, cores if cores[1:] else grown, cores)
        else:
            yield Tiling(tiles, (), 0, 1 << cell, supposed=True)


def _grown(tiler: Tiler, tiles: Tiles, within: int) -> Tiles:
    spare, grown = within & ~union(tiles), []
    for tile in tiles:
        groups = (it & (tile | spare) for it in tiler.groups[highest(tile)] if not tile & ~it)
        grown.append(max(groups, key=int.bit_count))
        spare &= ~grown[-1]
    return tuple(grown)
