"""What an object rules out, and what shows it."""

from collections.abc import Callable, Container, Iterable
from typing import TypeVar

from deduce.core.bits import bits, lowest, union
from deduce.core.cache import recent
from deduce.core.constraints.objects import Need, Quota, Spacing, Tiler, objects, open_cells
from deduce.core.facts import BLACK, WHITE, Fact
from deduce.core.state import State
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.premises import holding

T = TypeVar("T")


class _ByCell(dict[int, T]):
    """Worked out for a cell when it is first asked for."""

    def __init__(self, make: Callable[[int], T]) -> None:
        self._make = make

    def __missing__(self, cell: int) -> T:
        return self.setdefault(cell, self._make(cell))


def _tiler(spacing: Spacing, limits: Container[Quota]) -> Tiler:
    groups = _ByCell(
        lambda cell: [
            *spacing.groups[cell],
            *(it.mask for it in spacing.quotas[cell] if it in limits),
        ]
    )
    return Tiler(groups, _ByCell(lambda cell: union(groups[cell]) & ~(1 << cell)))


@recent
def lasting_tiler(spacing: Spacing) -> Tiler:
    """By what holds from the start: the spacing, and the quotas of one."""
    ones = {it for it in spacing.needs.values() if isinstance(it, Quota) and it.count == 1}
    return _tiler(spacing, ones) if ones else spacing.tiler


@by_position
def last_calls(state: State, spacing: Spacing) -> dict[Quota, None]:
    """The quotas that take just one more."""
    quotas = spacing.sheet.model.on(spacing.sheet, Quota)
    return dict.fromkeys(quota for quota in quotas if lack(state, quota) == 1)


@by_position
def present_tiler(state: State, spacing: Spacing) -> Tiler:
    """By the spacing and the `last_calls`. It is for open cells only."""
    return _tiler(spacing, last_calls(state, spacing))


def lack(state: State, need: Need) -> int:
    """How many more objects it needs."""
    return need.count - (need.mask & objects(state)).bit_count()


def completed(state: State, spacing: Spacing, new: int) -> list[Quota]:
    """The quotas of some cells that are met once those hold objects."""
    placed = objects(state) | new
    quotas = dict.fromkeys(quota for cell in bits(new) for quota in spacing.quotas[cell])
    return [quota for quota in quotas if (quota.mask & placed).bit_count() >= quota.count]


def ruled_out(state: State, spacing: Spacing, new: int) -> int:
    """The open cells that objects in some cells leave empty."""
    cells = union(spacing.rivals[cell] for cell in bits(new))
    cells |= union(quota.mask for quota in completed(state, spacing, new))
    return cells & open_cells(state) & ~new


def closing(state: State, spacing: Spacing, new: int, cells: int) -> list[Quota]:
    """The quotas that it takes, beside the spacing, for new objects to rule out some cells."""
    cells &= ~union(spacing.rivals[cell] for cell in bits(new)) & ~new
    quotas = []
    for quota in sorted(
        completed(state, spacing, new), key=lambda it: -(it.mask & cells).bit_count()
    ):
        if quota.mask & cells:
            quotas.append(quota)
            cells &= ~quota.mask
    return quotas


def placed_in(state: State, needs: Iterable[Need]) -> list[Fact]:
    return holding(union(need.mask for need in needs) & objects(state), BLACK)


def empty_in(state: State, cells: int) -> list[Fact]:
    return holding(cells & ~state.can[BLACK], WHITE)


def marks(state: State, spacing: Spacing, new: int, empty: int = 0) -> list[Fact]:
    """New objects and empty cells, and what a solver crosses out on placing those objects."""
    return holding(new, BLACK) + holding(empty | ruled_out(state, spacing, new), WHITE)


def owner_of(state: State, spacing: Spacing, tile: int) -> Quota | None:
    """The quota that lets a tile hold only one object, unless the spacing does."""
    if any(not tile & ~group for group in spacing.groups[lowest(tile)]):
        return None
    quotas = spacing.quotas[lowest(tile)]
    return next(it for it in quotas if not tile & ~it.mask and 1 in (it.count, lack(state, it)))


def ruling_out(tiler: Tiler, cells: int, most: int) -> list[int]:
    """For each number up to `most`, the cells that are, or rule out, at least so many of some."""
    ruling = [-1] + [0] * most
    for cell in bits(cells):
        rivals = tiler.rivals[cell] | 1 << cell
        for count in range(most, 0, -1):
            ruling[count] |= ruling[count - 1] & rivals
    return ruling
