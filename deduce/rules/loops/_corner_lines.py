"""How many lines a number has at one corner, and what that says across the corner.

A corner has no line or two. So if the two sides of one cell there have just one line, so have the
two of the cell diagonally opposite; and if they have at least one, those have at most one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from deduce.core.bits import bits, has, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.outlines import Surround, sides_table
from deduce.core.geometry import DIRECTIONS
from deduce.rules.kit.cases import allowed_in_any
from deduce.rules.loops._track import OPEN

# The numbers of lines that two edges may have, as a set.
Counts = int
UNKNOWN = 0b111
NOWHERE = -1  # in place of a corner


@remembered
def lines_of(one: int, other: int) -> Counts:
    return mask_of(a + b for a in bits(one) for b in bits(other))


def across(counts: Counts) -> Counts:
    return counts & 0b010 | 0b101 * has(counts, 0) | has(counts, 2)


def away_from(corner: int) -> slice:
    """The edges that lead away from a corner, in a `Surround`."""
    return slice(4 + 2 * corner, 6 + 2 * corner)


def sides_at(sides: Sequence[int], corner: int) -> tuple[int, int]:
    return sides[corner], sides[(corner + 1) % 4]


class _Outlook(NamedTuple):
    """What a number allows, given the lines at one of its corners."""

    counts: Domains  # by corner
    edges: Domains  # as in its `Surround`


def outlook_of(count: int, edges: Domains, entry: int, counts: Counts) -> _Outlook | None:
    if not (own := _own_outlook(count, edges[:4], entry, counts)):
        return None
    away = (_leading_away(edges[away_from(corner)], own.counts[corner]) for corner in DIRECTIONS)
    return _Outlook(own.counts, sum(away, own.edges))


@remembered
def _own_outlook(count: int, sides: Domains, entry: int, counts: Counts) -> _Outlook | None:
    live = sides_table(count).live(sides)
    if not (ways := [way for way in live if lines_of(*sides_at(way, entry)) & counts]):
        return None
    corners = allowed_in_any(
        [lines_of(*sides_at(way, corner)) for corner in DIRECTIONS] for way in ways
    )
    return _Outlook(corners, allowed_in_any(ways))


@remembered
def _leading_away(away: Domains, counts: Counts) -> Domains:
    """What is left of a corner's two outer edges, given the number's lines there."""
    pairs = [(1 << a, 1 << b) for a in bits(away[0]) for b in bits(away[1])]
    return allowed_in_any(it for it in pairs if lines_of(*it) & across(counts)) or away


class Finds(NamedTuple):
    settled: list[tuple[int, list[tuple[int, int]]]]  # by corner or NOWHERE: places and values
    onward: list[tuple[int, Counts]]  # by corner: what the cell beyond has there


@remembered
def finds_of(count: int, edges: Domains, entry: int, counts: Counts) -> Finds:
    """What the lines at one corner add to what the number says by itself."""
    finds, alone = Finds([], []), outlook_of(count, edges, NOWHERE, UNKNOWN)
    if (
        not alone
        or alone.edges[:4] != edges[:4]
        or not (now := outlook_of(count, edges, entry, counts))
    ):
        return finds

    def news(places: range) -> list[tuple[int, int]]:
        return [(at, now.edges[at] - 1) for at in places if now.edges[at] != edges[at]]

    if own := news(range(4)):
        return Finds([(NOWHERE, own)], [])
    for corner in DIRECTIONS:
        is_new = entry == NOWHERE or now.counts[corner] != alone.counts[corner]
        if is_new and corner != entry and sides_at(edges, corner) == (OPEN, OPEN):
            if beyond := news(range(12)[away_from(corner)]):
                finds.settled.append((corner, beyond))
            elif edges[away_from(corner)] == (OPEN, OPEN) and across(now.counts[corner]) != UNKNOWN:
                finds.onward.append((corner, across(now.counts[corner])))
    return finds


@remembered
def openings(count: int, edges: Domains) -> list[tuple[int, Finds]]:
    """What follows from the number itself, and from the edges known at each of its corners."""
    found = [(NOWHERE, finds_of(count, edges, NOWHERE, UNKNOWN))]
    for corner in DIRECTIONS:
        counts = across(lines_of(*edges[away_from(corner)]))
        if counts != UNKNOWN and sides_at(edges, corner) == (OPEN, OPEN):
            found.append((corner, finds_of(count, edges, corner, counts)))
    return [(corner, finds) for corner, finds in found if any(finds)]


class Hop(NamedTuple):
    """A number of a chain, and the corners by which the argument comes and goes."""

    around: Surround
    entry: int
    exit: int


@remembered
def clash(count: int, edges: Domains) -> int:
    outside = ((at, across(lines_of(*edges[away_from(at)]))) for at in DIRECTIONS)
    return next((at for at, it in outside if not _own_outlook(count, edges[:4], at, it)), NOWHERE)
