"""What is left over when a band of lines is compared with the regions that nearly cover it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.base import Constraint, Precondition
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.state import State

MOST_LEFT = 5  # cells on each side; a person does not compare more


class Leftovers(Constraint):
    """Each digit fills `surplus` more of the `inner` cells than of the `outer` ones.

    Implied: a digit appears once in each of the lines and once in each of the regions. Subtract
    the second count from the first. A cell that both count equally often drops out, and those
    that remain must all be off by the same amount, by which the equation is divided.
    """

    implied = slow = True

    def __init__(self, lines: Sequence[House], regions: Sequence[House]) -> None:
        weights = Counter(cell for line in lines for cell in line.scope)
        weights.subtract(cell for region in regions for cell in region.scope)
        sizes = {abs(weight) for weight in weights.values() if weight}
        if len(sizes) != 1 or (len(lines) - len(regions)) % min(sizes):
            raise ValueError("the cells that are left over do not count alike")
        self.lines, self.regions = lines, regions
        self.inner = mask_of(cell for cell, weight in weights.items() if weight > 0)
        self.outer = mask_of(cell for cell, weight in weights.items() if weight < 0)
        self.surplus = (len(lines) - len(regions)) // min(sizes)
        name = f"leftovers of {band_name(lines)} and {', '.join(it.name for it in regions)}"
        super().__init__(name, lines[0].sheet, bits(self.inner | self.outer))
        # The equation both ways round: one side has each digit so much more often than the other.
        self.sides = (self.inner, self.outer, self.surplus), (self.outer, self.inner, -self.surplus)

    def sure(self, state: State) -> int:
        """The cells that have one candidate."""
        once = twice = 0
        for plane in state.can:
            twice |= once & plane
            once |= plane
        return self.mask & ~twice

    def excess(self, state: State) -> tuple[int, int, int] | None:
        """A digit, a side that surely has it too often, and the side that cannot keep up."""
        sure = self.sure(state)
        for digit in bits(self.lines[0].required):
            plane = state.can[digit]
            for side, rest, surplus in self.sides:
                if (plane & side & sure).bit_count() > (plane & rest).bit_count() + surplus:
                    return digit, side, rest
        return None

    def requires(self) -> Iterator[Precondition]:
        houses = (*self.lines, *self.regions)
        yield (
            "every digit in every house",
            all(it.required == self.sheet.model.domains[it.scope[0]] for it in houses),
        )

    def broken(self, state: State) -> bool:
        return self.excess(state) is not None


def band_name(lines: Sequence[House]) -> str:
    first, last = lines[0].label, lines[-1].label
    return f"{lines[0].kind}s {first} {'and' if len(lines) == 2 else 'to'} {last}"


def declare_leftovers(grid: HouseGrid) -> None:
    """Add the comparisons worth making where regions are irregular or cells are wide."""
    regions = [house for house in grid.houses if house.kind in ("box", "region")]
    if len(grid.scope) < len(grid.sheet.cell):
        found = _wide_counts(grid, regions)
    elif any(region.kind == "region" for region in regions):
        found = _near_matches(grid, regions)
    else:
        return
    for leftovers in found:
        grid.sheet.model.add(leftovers)


def _wide_counts(grid: HouseGrid, regions: Sequence[House]) -> Iterator[Leftovers]:
    """The narrowest bands that are made of whole regions, and have more lines than regions."""
    counted: set[House] = set()
    for lines, band in bands(grid):
        inside = [region for region in regions if region.mask & band]
        whole = not any(region.mask & ~band for region in inside)
        if whole and len(inside) < len(lines) and counted.isdisjoint(lines):
            with suppress(ValueError):
                yield Leftovers(lines, inside)
                counted.update(lines)


def _near_matches(grid: HouseGrid, regions: Sequence[House]) -> Iterator[Leftovers]:
    seen = {frozenset([0])}
    for lines, band in bands(grid):
        for chosen in _near(band, regions, len(lines)):
            covered = sum(region.mask for region in chosen)
            # The rest of the lines, against the rest of the regions, leave the same cells over.
            if (sides := frozenset((band & ~covered, covered & ~band))) not in seen:
                seen.add(sides)
                if len(lines) > 1:  # one line against one region is no more than pointing
                    yield Leftovers(lines, chosen)


def bands(grid: HouseGrid) -> list[tuple[Sequence[House], int]]:
    """Every run of neighbouring rows or columns, with its cells, narrowest first."""
    bands: list[tuple[Sequence[House], int]] = []
    for kind in ("row", "column"):
        lines = [house for house in grid.houses if house.kind == kind]
        for start in range(len(lines)):
            cells = 0
            for stop, line in enumerate(lines[start:], start + 1):
                cells |= line.mask
                bands.append((lines[start:stop], cells))
    return sorted(bands, key=lambda band: len(band[0]))


def _near(band: int, regions: Sequence[House], count: int) -> list[list[House]]:
    """The sets of `count` regions that have only a few cells outside a band."""
    most = min(MOST_LEFT, len(regions) // 2 + 1)
    sets: list[tuple[list[House], int, int]] = [([], 0, 0)]
    for region in regions:
        outside, inside = (region.mask & ~band).bit_count(), (region.mask & band).bit_count()
        sets = [
            option
            for chosen, spill, gap in sets
            for option in (([*chosen, region], spill + outside, gap), (chosen, spill, gap + inside))
            if option[1] <= most and option[2] <= most
        ]
    return [chosen for chosen, _, _ in sets if len(chosen) == count]
