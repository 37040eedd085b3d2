"""Searching one digit's places for fish.

Put the digit in a cell that a fish would clear, and the fish loses its fins and one cover house.
What is left is n base houses whose places lie in only n - 1 cover houses.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from deduce.core.bits import bits, has
from deduce.core.cache import recent
from deduce.core.constraints.houses import House, HouseGrid
from deduce.rules.kit.seeing import Vision
from deduce.rules.kit.subsets import closed_sets, covered

# A basic fish has rows on one side and columns on the other. A franken fish has boxes as well, and
# a mutant has rows and columns on the same side, or the same kind of line on both.
Shape = Literal["basic", "franken", "mutant"]
LARGEST = {"basic": 4, "franken": 4, "mutant": 3}
MOST_FINS = 4


class Fish(NamedTuple):
    base: tuple[House, ...]
    cover: tuple[House, ...]
    body: int  # the base's places that lie in the cover
    fins: int  # and those that do not

    @property
    def is_sashimi(self) -> bool:
        return any((house.mask & self.body).bit_count() < 2 for house in self.base)

    @property
    def shape(self) -> Shape:
        base, cover = ({it.kind for it in side if it.is_line} for side in (self.base, self.cover))
        if len(base) > 1 or len(cover) > 1 or base & cover:
            return "mutant"
        return "basic" if all(it.is_line for it in self.base + self.cover) else "franken"


@recent
def fish_of(grid: HouseGrid, shape: Shape, digit: int, places: int, suspects: int) -> list[Fish]:
    """The fish of a shape that take a digit from any of some of its places."""
    sees = grid.sheet.model.derived(Vision).sees
    found: dict[Fish, None] = {}
    for one_side, covers in _sides(grid, shape):
        bases = [
            house
            for house in one_side
            if has(house.required, digit) and (house.mask & places).bit_count() > 1
        ]
        for target in bits(suspects):
            outside = [house for house in bases if not has(house.mask, target)]
            left = places & ~sees[target] & ~(1 << target)
            for base, cover in _starved(outside, covers, places, left, LARGEST[shape]):
                rest = covered(base) & places & ~covered(cover)
                lasts = (house for house in grid.houses_of[target] if house in covers)
                if last := max(lasts, key=lambda it: (it.mask & rest).bit_count(), default=None):
                    whole = (*(it for it in covers if it in cover or it is last),)
                    fins = rest & ~last.mask
                    found[Fish(base, whole, covered(base) & places & ~fins, fins)] = None
    shaped = (fish for fish in found if fish.shape == shape and fish.fins.bit_count() <= MOST_FINS)
    return sorted(shaped, key=lambda fish: (len(fish.base), fish.fins.bit_count()))


def _sides(grid: HouseGrid, shape: Shape) -> list[tuple[Sequence[House], Sequence[House]]]:
    """The houses that may make a base, with those that may cover it."""
    if shape == "mutant":
        return [(grid.houses, grid.houses)]
    boxes = [house for house in grid.houses if not house.is_line and shape == "franken"]
    rows, columns = (
        [house for house in grid.houses if house.kind == kind] + boxes for kind in ("row", "column")
    )
    return [(rows, columns), (columns, rows)]


def _starved(
    bases: Sequence[House], covers: Sequence[House], places: int, left: int, largest: int
) -> Iterator[tuple[tuple[House, ...], list[House]]]:
    """Bases that share no place, and have what is `left` of theirs in one cover too few."""
    # A cover with one place left would go with its base, and leave a smaller fish.
    covers = [house for house in covers if (house.mask & left).bit_count() > 1]
    members = [
        (1 << index, some)
        for index, base in enumerate(bases)
        if base.mask & left
        for some in dict.fromkeys(_coverings(base, covers, base.mask & left, largest - 1))
    ]
    smaller: list[int] = []
    for size in range(2, largest + 1):
        fitting = [member for member in members if member[1].bit_count() < size]
        for chosen, some in closed_sets(fitting, size, size - 1):
            if chosen.bit_count() == size and all(known & ~chosen for known in smaller):
                base = tuple(bases[index] for index in bits(chosen))
                apart = not any(a.mask & b.mask & places for a, b in combinations(base, 2))
                if apart and some.bit_count() == size - 1:
                    smaller.append(chosen)
                    yield base, [covers[index] for index in bits(some)]


def _coverings(base: House, covers: Sequence[House], cells: int, most: int) -> Iterator[int]:
    """The ways to cover some of a base's cells with at most so many other houses, by index."""
    if not cells:
        yield 0
        return
    cell = cells.bit_length() - 1
    for index, cover in enumerate(covers if most else ()):
        if has(cover.mask, cell) and cover is not base:
            for others in _coverings(base, covers, cells & ~cover.mask, most - 1):
                yield others | 1 << index
