"""The places for a sum along a line, and how many causes it takes to rule them all out."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

from deduce.core.bits import bits, interval, is_single, union
from deduce.core.cache import remembered
from deduce.core.combinations import fitted, settled
from deduce.core.constraints.base import Domains

MOST_CAUSES = 4  # that a step has room to give

Rivals = Sequence[tuple[int, Sequence[int]]]  # runs of a line, each with its combinations


class Side(NamedTuple):
    """Some positions that take the numbers of one of some combinations."""

    where: int
    cells: Domains
    ways: Sequence[int]

    @property
    def open(self) -> list[int]:
        pairs = zip(bits(self.where), self.cells, strict=True)
        return [at for at, left in pairs if left.bit_count() > 1]

    def takes(self, way: int) -> bool:
        return fitted(self.cells, way) is not None

    def is_plainly_unmade(self) -> bool:
        """Whether every combination fails, and a glance shows why."""
        if any(map(self.takes, self.ways)):
            return False
        if len(self.ways) == 1 or len(self.open) <= 2:
            return True
        present, usable = union(self.cells), union(self.ways)
        return all(way & ~present for way in self.ways) or not all(it & usable for it in self.cells)


class Site(NamedTuple):
    """One of a clue's sums, laid from `start` up to `end`."""

    run: int
    start: int
    end: int
    ways: Sequence[int]  # its combinations of that length; for an unknown sum, all the numbers
    exact: bool = True  # whether the sum is known
    rest: int = 0  # between blocks: all the numbers, of which the others lie outside

    @property
    def cover(self) -> int:
        return interval(self.start, self.end)

    def flanks(self, size: int) -> int:
        return interval(max(self.start - 1, 0), min(self.end + 1, size)) & ~self.cover

    def inside(self, domains: Domains) -> Side:
        cells = domains[self.start : self.end]
        return Side(self.cover, cells, self._unused(settled(cells), settled(domains)))

    def _unused(self, sure: int, taken: int) -> list[int]:
        """Its combinations that hold the entries in its cells, and no others of the line's."""
        if self.exact:
            return [way for way in self.ways if way & taken == sure]
        return [self.ways[0] & (sure | ~taken)]

    def outside(self, domains: Domains, ways: Sequence[int]) -> Side:
        """The cells beyond its blocks, with what some of its combinations leave for them."""
        if not self.rest:
            return Side(0, (), [0] * len(ways))
        where = interval(0, len(domains)) & ~interval(self.start - 1, self.end + 1)
        cells = domains[: self.start - 1] + domains[self.end + 1 :]
        return Side(where, cells, [self.rest ^ way for way in ways])

    def fitting(self, domains: Domains, taken: int) -> list[int]:
        """The combinations that the candidates allow, where `taken` are the line's entries."""
        cells = domains[self.start : self.end]
        ways = [it for it in self._unused(settled(cells), taken) if fitted(cells, it) is not None]
        if not self.rest or not ways:
            return ways
        outer = domains[: self.start - 1] + domains[self.end + 1 :]
        return [way for way in ways if fitted(outer, self.rest ^ way) is not None]

    def causes(self, domains: Domains) -> int:
        """How many causes it takes to rule the site out. Entries that miss the sum go unsaid."""
        inside = self.inside(domains)
        if len(inside.ways) <= 1:
            return int(bool(inside.ways) or not all(map(is_single, inside.cells)))
        if inside.is_plainly_unmade() or self.outside(domains, inside.ways).is_plainly_unmade():
            return 1
        return len(inside.ways)


def starved(site: Site, way: int, rivals: Rivals) -> Rivals:
    """The other runs that a combination leaves no way to make their sums."""
    return [
        (run, ways)
        for run, ways in rivals
        if site.exact and run != site.run and all(way & other for other in ways)
    ]


class SiteChoice(NamedTuple):
    """Sites of which one is right: all those of one sum, or all that cover a position."""

    sites: Sequence[Site]
    position: int | None = None


class SumClue(Hashable, Protocol):
    members: int  # the values that count towards a sum

    def choices(self, domains: Domains) -> Sequence[SiteChoice] | None:
        """Going by lengths alone; None if there is no room. Each sum's own come first, in order."""

    def rivals(self, domains: Domains) -> Rivals:
        """The sums that the line's entries leave few combinations."""


class Refutation(NamedTuple):
    causes: int
    choice: SiteChoice | None  # None if the lengths alone leave no room
    rivals: Rivals = ()


@remembered
def refutation(clue: SumClue, domains: Domains, sharing: bool) -> Refutation | None:
    """The choice whose sites all fail for the fewest causes, if a step can give those.

    With `sharing`, one cause is that a combination takes the numbers of another run.
    """
    if (choices := clue.choices(domains)) is None:
        return Refutation(0, None)
    best, rivals = None, clue.rivals(domains) if sharing else ()
    taken = settled(domains)
    for choice in choices:
        causes, most = 0, best.causes - 1 if best else MOST_CAUSES
        for site in choice.sites:
            ways = site.fitting(domains, taken)
            if ways and not (rivals and all(starved(site, way, rivals) for way in ways)):
                break
            if (causes := causes + site.causes(domains)) > most:
                break
        else:
            best = Refutation(max(causes, 1), choice, rivals)
    return best
