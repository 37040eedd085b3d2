"""Sets of layouts of one clue, where a layout is a length for each of its four arms."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_, or_

from deduce.core.bits import bits, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.sight import Lengths, totals

# A family of layouts is six sets of numbers: the lengths of the four arms, then the sum of the two
# in the column, and of the two in the row. An arm's line is at index `LINE + way % 2`.
Family = tuple[int, ...]
LINE = 4
ANY = -1


def family(limits: dict[int, int]) -> Family:
    return tuple([limits.get(index, ANY) for index in range(6)])


def exactly(layout: Iterable[int]) -> Family:
    return family({way: 1 << length for way, length in enumerate(layout)})


def meet(first: Family, second: Family) -> Family:
    return tuple(map(and_, first, second))


def _lines(layouts: Family) -> tuple[int, int]:
    north, east, south, west, column, row = layouts
    return totals((north, south)) & column, totals((east, west)) & row


def counts(families: Iterable[Family]) -> int:
    """The numbers of cells that the clue would see in these layouts, itself included."""
    return reduce(or_, (totals(_lines(each)) << 1 for each in families), 0)


def remainders(total: int, parts: int) -> int:
    """What is left of a total after each of a set of parts."""
    return mask_of(total - part for part in bits(parts) if part <= total)


@remembered
def tightened(layouts: Family, count: int) -> Family:
    """The family with only the numbers that occur in a layout that makes the count, or `()`."""
    column, row = _lines(layouts)
    if count > column.bit_length() + row.bit_length():
        return ()
    lines = column & remainders(count - 1, row), row & remainders(count - 1, column)
    if not lines[0]:
        return ()
    arms = [
        mask_of(it for it in bits(layouts[way]) if layouts[way ^ 2] << it & lines[way % 2])
        for way in range(4)
    ]
    return (*arms, *lines)


def every(lengths: Lengths) -> Family:
    return (*lengths, ANY, ANY)


def without(families: Iterable[Family], banned: Family) -> Iterator[Family]:
    for layouts in families:
        if not all(meet(layouts, banned)):
            yield layouts
            continue
        rest = list(layouts)
        for index, numbers in enumerate(banned):
            if rest[index] & ~numbers:
                yield (*rest[:index], rest[index] & ~numbers, *rest[index + 1 :])
                rest[index] &= numbers


def surviving(layouts: Family, count: int, bans: Iterable[Family]) -> list[Family]:
    """The layouts that make the count and escape every ban."""
    families = [tight] if (tight := tightened(layouts, count)) else []
    for banned in bans:
        families = [tight for it in without(families, banned) if (tight := tightened(it, count))]
    return families


def union(families: Iterable[Family]) -> Family:
    return tuple(reduce(or_, column) for column in zip(*families, strict=True))


def spelled_out(layouts: Family, count: int) -> Iterator[tuple[int, ...]]:
    """Each layout of a tightened family."""
    for north in bits(layouts[0]):
        for south in bits(layouts[2]):
            row = count - 1 - north - south
            for east in bits(layouts[1]):
                if east <= row and layouts[3] >> row - east & 1:
                    yield north, east, south, row - east
