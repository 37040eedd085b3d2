"""Objects, such as stars and lamps, that are needed in some places and keep apart.

An object is the value BLACK of a cell, and sets of cells are sets of variables.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from deduce.core.bits import bits, highest, mask_of, union
from deduce.core.cache import recent
from deduce.core.constraints.base import Constraint, Count, Precondition, Restriction
from deduce.core.facts import BLACK, WHITE
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State

Tiles = tuple[int, ...]
MOST_TILES = 8  # to find a cover by more would be a search, and no argument


def objects(state: State) -> int:
    return state.can[BLACK] & ~state.can[WHITE]


def open_cells(state: State) -> int:
    return state.can[BLACK] & state.can[WHITE]


class Tiler:
    """Shows how few objects fit in some cells, given for each cell the groups that hold one."""

    def __init__(self, groups: Mapping[int, Sequence[int]], rivals: Mapping[int, int]) -> None:
        self.groups, self.rivals = groups, rivals  # a cell is not its own rival

    def cover(self, cells: int, most: int) -> Tiles | None:
        """The cells, split into at most so many parts of one group each."""
        rest, rivals, fitted = cells, self.rivals, 0
        while rest and fitted <= most:
            last = rest.bit_length() - 1
            rest, fitted = rest & ~rivals[last] ^ 1 << last, fitted + 1
        if fitted > most:
            return None  # more than so many objects fit
        if not cells & cells - 1:
            return (cells,) if cells else ()
        tried: list[int] = []
        options = {group & cells for group in self.groups[highest(cells)]}
        for tile in sorted(sorted(options), key=int.bit_count, reverse=True):
            if tile == cells:
                return (cells,)
            if all(tile & ~larger for larger in tried):
                if (others := self.cover(cells ^ tile, most - 1)) is not None:
                    return (*others, tile)
                tried.append(tile)
        return None


@recent
def _tiler_of(groups: tuple[tuple[int, ...], ...]) -> Tiler:
    """Boards with the same groups share it, and so all that has been remembered with it."""
    own: dict[int, list[int]] = {}
    for group in groups:
        mask = mask_of(group)
        for cell in group:
            own.setdefault(cell, []).append(mask)
    return Tiler(own, {cell: union(masks) ^ 1 << cell for cell, masks in own.items()})


class Spacing(Constraint):
    """No group holds two objects, and every cell is in one.

    Steps say that one `noun` would `verb` another.
    """

    wide = True

    def __init__(
        self, name: str, sheet: Sheet, groups: Iterable[Sequence[int]], noun: str, verb: str
    ) -> None:
        super().__init__(name, sheet, sheet.cell.values())
        self.noun, self.verb = noun, verb
        self.tiler = _tiler_of(tuple(map(tuple, groups)))
        self.groups, self.rivals = self.tiler.groups, self.tiler.rivals
        self.needs: dict[str, Need] = {}  # by their names, as `Surplus` cites them
        self.quotas: dict[int, list[Quota]] = {cell: [] for cell in self.scope}

    def join(self, model: Model) -> None:
        super().join(model)
        model.families["room"] = lambda _, words: Surplus.cited(self, words)

    def clash(self, state: State) -> tuple[int, int] | None:
        placed, rivals = objects(state) & self.mask, self.rivals
        for cell in bits(placed):
            if rivals[cell] & placed:
                return cell, highest(rivals[cell] & placed)
        return None

    def broken(self, state: State) -> bool:
        return self.clash(state) is not None

    def narrow(self, state: State) -> Iterable[Restriction]:
        seen = union(self.rivals[cell] for cell in bits(objects(state) & self.mask))
        return [(cell, 1 << WHITE) for cell in bits(seen & state.can[BLACK])]

    at_a_glance = narrow


class Quota(Count):
    """Some cells hold exactly so many objects.

    `kind` is the word of the `holder` that takes a plural, where several can be named together.
    """

    places_plainly = False

    def __init__(
        self,
        name: str,
        spacing: Spacing,
        cells: Iterable[int],
        count: int,
        holder: str,
        kind: str = "",
    ) -> None:
        super().__init__(name, spacing.sheet, cells, BLACK, count, holder, spacing.noun)
        self.spacing, self.kind = spacing, kind

    def join(self, model: Model) -> None:
        super().join(model)
        self.spacing.needs[_word(self)] = self
        for cell in self.scope:
            self.spacing.quotas[cell].append(self)


class Lit(Constraint):
    """A cell or one of its rivals holds an object."""

    count = 1  # at least
    kind = "cell"

    def __init__(self, spacing: Spacing, cell: int) -> None:
        name, self.mask = spacing.sheet.model.name(cell), spacing.rivals[cell] | 1 << cell
        super().__init__(f"light at {name}", spacing.sheet, bits(self.mask))
        self.spacing, self.cell, self.holder = spacing, cell, f"the unlit cell {name}"

    def join(self, model: Model) -> None:
        super().join(model)
        self.spacing.needs[_word(self)] = self

    def broken(self, state: State) -> bool:
        return not state.can[BLACK] & self.mask

    def narrow(self, state: State) -> Iterable[Restriction]:
        sources = state.can[BLACK] & self.mask
        return [(highest(sources), 1 << BLACK)] if sources.bit_count() == 1 else ()


Need = Quota | Lit


def _word(need: Need) -> str:
    return need.name.replace(" ", "-")


class Surplus(Constraint):
    """What the `base` needs beyond all that the `cover` takes fits in the rest of its cells.

    Implied: add up the base's counts, each a least number, and subtract the cover's, each exact.
    A cell then has a weight, and the weights of the objects come to `surplus` or more. No group
    of the spacing holds two objects, so if k groups cover some cells, those hold at most k.
    """

    implied = True

    def __init__(self, base: Sequence[Need], cover: Sequence[Need] = ()) -> None:
        self.base, self.cover, self.spacing = base, cover, base[0].spacing
        weights = Counter(cell for need in base for cell in need.scope)
        weights.subtract(cell for need in cover for cell in need.scope)
        self.weights = weights
        self.inner = mask_of(cell for cell, weight in weights.items() if weight > 0)
        self.outer = mask_of(cell for cell, weight in weights.items() if weight < 0)
        self.heavy = mask_of(cell for cell, weight in weights.items() if weight > 1)
        self.surplus = sum(need.count for need in base) - sum(need.count for need in cover)
        words = [*map(_word, base), *["less"] * bool(cover), *map(_word, cover)]
        super().__init__(f"room({' '.join(words)})", base[0].sheet, bits(self.inner | self.outer))

    @classmethod
    def cited(cls, spacing: Spacing, words: Sequence[str]) -> "Surplus":
        base, _, cover = " ".join(words).partition(" less ")
        return cls(*([spacing.needs[word] for word in side.split()] for side in (base, cover)))

    def requires(self) -> Iterator[Precondition]:
        yield "exact counts in its cover", all(isinstance(need, Quota) for need in self.cover)

    def tiles(self, state: State, spare: int = -1) -> Tiles | None:
        """Groups that cover the cells, if it takes at most `spare` more than they need objects."""
        possible, wanted = state.can[BLACK], self.surplus
        if self.outer or self.heavy:
            wanted -= sum(self.weights[cell] for cell in bits(self.outer & objects(state)))
            wanted -= sum(self.weights[cell] - 1 for cell in bits(self.heavy & possible))
        if wanted - (self.inner & objects(state)).bit_count() > MOST_TILES:
            return None
        return self.spacing.tiler.cover(self.inner & possible, wanted + spare)

    def broken(self, state: State) -> bool:
        return self.tiles(state) is not None

    def narrow(self, state: State) -> Iterable[Restriction]:
        outer = self.outer & open_cells(state)
        is_full = outer and self.tiles(state, spare=0) is not None
        return [(cell, 1 << WHITE) for cell in bits(outer)] if is_full else ()


class Districts(Constraint):
    """A grid has as many regions as rows. Implied: each of them has the same quota."""

    wide = implied = True

    def __init__(
        self, rows: Sequence[Quota], cols: Sequence[Quota], regions: Sequence[Quota]
    ) -> None:
        self.spacing = rows[0].spacing
        super().__init__("a region for each row", self.spacing.sheet, self.spacing.scope)
        self.rows, self.cols, self.regions = rows, cols, regions

    def requires(self) -> Iterator[Precondition]:
        yield "equal quotas", len({it.count for it in (*self.rows, *self.regions)}) == 1
        for side in self.rows, self.regions:
            cells = sorted(cell for quota in side for cell in quota.scope)
            yield "each cell in one row and one region", cells == sorted(self.scope)

    def broken(self, state: State) -> bool:
        return len(self.regions) != len(self.rows)
