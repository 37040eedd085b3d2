"""What an object rules out, and how that is cited and said."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from deduce.core.bits import bits, is_single, lowest, union
from deduce.core.cache import recent
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.objects import Need, Quota, Spacing, Tiler, objects, open_cells
from deduce.core.facts import BLACK, WHITE, Fact
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.premises import holding
from deduce.rules.kit.words import cell_names, counted, listing, plural_of, spelled

T = TypeVar("T")


class _ByCell(dict[int, T]):
    """Worked out for a cell when it is first asked for."""

    def __init__(self, make: Callable[[int], T]) -> None:
        self._make = make

    def __missing__(self, cell: int) -> T:
        return self.setdefault(cell, self._make(cell))


def _tiler(spacing: Spacing, takes_one: Callable[[Quota], bool]) -> Tiler:
    groups = _ByCell(
        lambda cell: spacing.groups[cell] + [q.mask for q in spacing.quotas[cell] if takes_one(q)]
    )
    return Tiler(groups, _ByCell(lambda cell: union(groups[cell]) & ~(1 << cell)))


@recent
def lasting_tiler(spacing: Spacing) -> Tiler:
    """By what holds from the start: the spacing, and the quotas of one."""
    return _tiler(spacing, lambda quota: quota.count == 1)


@by_position
def present_tiler(state: State, spacing: Spacing) -> Tiler:
    """By the spacing, and every quota that takes just one more. It is for open cells only."""
    placed = objects(state)
    return _tiler(spacing, lambda quota: quota.count - (quota.mask & placed).bit_count() == 1)


def lack(state: State, need: Need) -> int:
    """How many more objects it needs."""
    return need.count - (need.mask & objects(state)).bit_count()


def completed(state: State, spacing: Spacing, new: int) -> list[Quota]:
    """The quotas of some cells that are met once those hold objects."""
    placed = objects(state) | new
    quotas = dict.fromkeys(quota for cell in bits(new) for quota in spacing.quotas[cell])
    return [quota for quota in quotas if (quota.mask & placed).bit_count() == quota.count]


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


def with_crosses(
    state: State, spacing: Spacing, new: int, reason: Reason, empty: int = 0
) -> Reason:
    """A reason for placing objects, made a reason for all of their `marks`."""
    if not (cells := ruled_out(state, spacing, new) & ~empty):
        return reason
    quotas = closing(state, spacing, new, cells)
    sentence = f"Cross out {crossed(spacing, new, cells, quotas)}."
    cited: list[Constraint] = [*reason.constraints, spacing, *quotas]
    premises = [*reason.premises, *placed_in(state, quotas)]
    return reason._replace(text=f"{reason.text} {sentence}", constraints=cited, premises=premises)


def crossed(spacing: Spacing, new: int, cells: int, quotas: Sequence[Quota]) -> str:
    """`the cells that it touches, and the rest of row 3, which is now full`."""
    parts = []
    if any(spacing.rivals[cell] & cells for cell in bits(new)):
        verb = f"it {plural_of(spacing.verb)}" if is_single(new) else f"they {spacing.verb}"
        parts.append(f"the cells that {verb}")
    if quotas:
        they = "which are" if quotas[1:] else "which is"
        holders = listing((quota.holder for quota in quotas), most=5)
        parts.append(f"the other cells of {holders}, {they} now complete")
    return ", and ".join(parts)


def needs_clause(state: State, needs: Sequence[Need], who: str = "") -> str:
    """`row 3 needs one more star`."""
    total = sum(lack(state, need) for need in needs)
    more = "more " * (total < sum(need.count for need in needs))
    who = who or listing(need.holder for need in needs)
    return f"{who} need{'s' * (not needs[1:])} {counted(total, more + needs[0].spacing.noun)}"


def verdict(state: State, spacing: Spacing, new: int, empty: int) -> str:
    """`r1c1 is a star, and r2c3 and r2c4 are empty`."""
    noun, parts = spacing.noun, []
    for cells, one, many in ((new, f"a {noun}", plural_of(noun)), (empty, "empty", "empty")):
        if cells:
            what = f"is {one}" if is_single(cells) else f"are {many}"
            parts.append(f"{cell_names(state.model, cells, most=6)} {what}")
    return ", and ".join(parts)


def would_rule_out(spacing: Spacing, quotas: Sequence[Quota], what: str) -> str:
    """`would touch both`, or `would rule out both (it completes row 3)`."""
    if not quotas:
        return f"would {spacing.verb} {what}"
    if quotas[3:]:
        return f"would rule out {what}, by what it {plural_of(spacing.verb)} or completes"
    return f"would complete {listing((it.holder for it in quotas), 'or')} and rule out {what}"


def all_of(cells: int) -> str:
    count = cells.bit_count()
    return "it" if count == 1 else "both" if count == 2 else f"all {spelled(count)}"


def owner_of(state: State, spacing: Spacing, tile: int) -> Quota | None:
    """The quota that lets a tile hold only one object, unless the spacing does."""
    if any(not tile & ~group for group in spacing.groups[lowest(tile)]):
        return None
    quotas = spacing.quotas[lowest(tile)]
    return next(
        it for it in quotas if not tile & ~it.mask and (it.count == 1 or lack(state, it) == 1)
    )


def tile_name(state: State, spacing: Spacing, tile: int) -> str:
    """`r1c1/r1c2`, and why it holds only one if its cells are no rivals."""
    cells = "/".join(map(state.model.name, bits(tile)))
    if not (owner := owner_of(state, spacing, tile)):
        return cells
    where = f"{cells} (" if tile.bit_count() <= 4 else f"{owner.holder} (it"
    return (
        f"{where}{owner.holder * where.endswith('(')} takes just one{' more' * (owner.count > 1)})"
    )
