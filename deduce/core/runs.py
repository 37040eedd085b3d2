"""Where the runs of a line can lie, judged by more and more of what is known.

`by_length` reads only which cells may be in a run, `by_entries` also the numbers that stand in the
line, `by_fit` all its candidates, and `by_sharing` also that runs share no number.
Each takes candidates that are already `crossed`, and never lists the fillings of a line.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from deduce.core.bits import bits, lowest, union
from deduce.core.cache import recent, remembered
from deduce.core.combinations import (
    LINES_KEPT,
    SumLayout,
    entries_only,
    fitted,
    making,
    settled,
    sides,
)
from deduce.core.constraints.base import Domains
from deduce.core.facts import EMPTY
from deduce.core.sites import Rivals, Site, SiteChoice

# Past these bounds a run is judged by its length alone, and runs are not played against each
# other. What they count only shrinks as candidates go, so no conclusion is ever lost again.
MOST_COMBINATIONS = 40
MOST_CHOICES = 20_000
MOST_SITES = 12  # that are gone through to see what covers a cell, or what a run can be made of
MOST_RIVAL_WAYS = 4  # combinations of a run that another starves, since a step lists them

Sharing = tuple[int, ...]  # a combination for each run; 0 for one that is left open


class Runs:
    """A clue, apart from any board. With `full`, the line holds every number."""

    def __init__(
        self, size: int, numbers: tuple[int, ...], members: int, sums: tuple[int | None, ...]
    ) -> None:
        self.size, self.numbers, self.members, self.sums = size, numbers, members, sums
        self.full = members.bit_count() < len(numbers) - 1
        self.gaps = (1 << len(numbers)) - 2 & ~members or 1 << EMPTY  # the values outside the runs
        ways = [() if total is None else tuple(making(total, numbers, members)) for total in sums]
        self.unshared = ways  # by run: its combinations, whatever the others take
        if self.full and 0 < prod(map(len, ways)) <= MOST_CHOICES:
            sharings = sharings_of(tuple(ways), members, members, 0)
            ways = [
                tuple(dict.fromkeys(each[run] for each in sharings)) for run in range(len(sums))
            ]
        self.combinations: list[dict[int, list[int]]] = []  # by run, then by length
        for total, found in zip(sums, ways, strict=True):
            lengths = range(1, members.bit_count() + 1) if total is None else ()
            self.combinations.append({length: [members] for length in lengths})
            for combination in found:
                self.combinations[-1].setdefault(combination.bit_count(), []).append(combination)

    def choices(self, domains: Domains) -> Sequence[SiteChoice] | None:
        return _choices(self, *sides(domains, self.members))

    def rivals(self, domains: Domains) -> Rivals:
        present, rivals = union(domains), []
        for run, (sites, _) in enumerate((self.choices(domains) or ())[: len(self.sums)]):
            if not self.sums[1:] or self.sums[run] is None or len(sites) > MOST_SITES:
                continue
            plain = {way for site in sites for way in site.inside(domains).ways}
            if 0 < len(ways := [way for way in plain if not way & ~present]) <= MOST_RIVAL_WAYS:
                rivals.append((run, sorted(ways)))
        return rivals


class Leeway(NamedTuple):
    """Where a line's runs can lie."""

    places: Sequence[Sequence[SumLayout]]  # by run
    gaps: int  # the positions that may lie outside every run


def by_length(runs: Runs, domains: Domains) -> Leeway | None:
    return _room_among(runs, *sides(domains, runs.members))


@lru_cache(maxsize=LINES_KEPT)
def _room_among(runs: Runs, inside: int, outside: int) -> Leeway | None:
    """`by_length`, from the positions that may be in a run and those that may be outside one."""
    barred, filled = ~inside, ~outside & (1 << runs.size) - 1
    places = [
        [place for place, cover, flanks in spans if not (cover & barred or flanks & filled)]
        for spans in _spans(runs)
    ]
    return in_order(places, outside, runs.size)


@remembered
def _choices(runs: Runs, inside: int, outside: int) -> list[SiteChoice] | None:
    if not (room := _room_among(runs, inside, outside)):
        return None
    choices = [
        SiteChoice(
            [
                Site(run, start, end, ways[end - start], total is not None)
                for start, end, *_ in spans
            ]
        )
        for run, (spans, ways, total) in enumerate(
            zip(room.places, runs.combinations, runs.sums, strict=True)
        )
    ]
    every = [site for choice in choices for site in choice.sites]
    for at in bits(inside & ~room.gaps) if choices[1:] else ():
        covering = [site for site in every if site.start <= at < site.end]
        if len(covering) <= MOST_SITES and all(covering != choice.sites for choice in choices):
            choices.append(SiteChoice(covering, at))
    return choices


@recent
def _spans(runs: Runs) -> list[list[tuple[SumLayout, int, int]]]:
    """Each run's places in a blank line, with the positions that they cover and those beside."""
    places = [
        [SumLayout(at, at + length, runs.members) for at in range(runs.size) for length in lengths]
        for lengths in runs.combinations[: runs.size + 1]
    ]
    blank = in_order(places, (1 << runs.size) - 1, runs.size)
    return [
        [(place, place.cover, 1 << place.start >> 1 | 1 << place.end) for place in each]
        for each in (blank.places if blank else [()])
    ]


def by_entries(runs: Runs, domains: Domains) -> Leeway | None:
    return by_fit(runs, entries_only(domains, runs.members))


@lru_cache(maxsize=LINES_KEPT)
def by_fit(runs: Runs, domains: Domains) -> Leeway | None:
    if not (rough := by_length(runs, domains)):
        return None
    places = [
        _fitting(combinations, spans, domains)
        for combinations, spans in zip(runs.combinations, rough.places, strict=True)
    ]
    return in_order(places, rough.gaps, runs.size)


def _fitting(
    combinations: dict[int, list[int]], spans: Sequence[SumLayout], domains: Domains
) -> list[SumLayout]:
    """The places of one run: each span with each combination that its candidates allow."""
    places, seen = [], set()
    for start, end, members, _ in spans:
        cells = domains[start:end]
        lacking, sure = ~union(cells), settled(cells)
        for numbers in combinations[end - start]:
            if sure & ~numbers or (numbers & lacking and numbers != members):
                continue
            if fits := fitted(cells, numbers):
                places.append(SumLayout(start, end, numbers, fits))
                seen.add(numbers)
                if len(seen) > MOST_COMBINATIONS:
                    return _fitting({n: [members] for n in combinations}, spans, domains)
    return places


@lru_cache(maxsize=LINES_KEPT)
def by_sharing(runs: Runs, domains: Domains) -> Leeway | None:
    room = by_fit(runs, domains)
    if not room or not room.places:
        return room
    choices = tuple([_combinations(places) for places in room.places])
    if prod([len(each) or 1 for each in choices]) > MOST_CHOICES:
        return room
    pairs = list(zip(choices, room.places, strict=True))
    least = sum(min(p.end - p.start for p in places) for each, places in pairs if not each)
    needed = runs.members if runs.full else settled(domains)
    pool = runs.members & union(domains)
    if not (sharings := sharings_of(choices, pool, needed, least)):
        return None
    kept = []
    for run, (each, places) in enumerate(pairs):
        if each:
            live = {sharing[run] for sharing in sharings}
            kept.append([place for place in places if place.numbers in live])
        else:
            kept.append(_from_leftovers(places, [pool & ~sum(sharing) for sharing in sharings]))
    return in_order(kept, room.gaps, runs.size)


def _combinations(places: Sequence[SumLayout]) -> tuple[int, ...]:
    """A run's combinations; none if it is open to any."""
    if all(numbers.bit_count() == end - start for start, end, numbers, _ in places):
        return tuple(dict.fromkeys([place.numbers for place in places]))
    return ()


def _from_leftovers(places: Sequence[SumLayout], leftovers: Sequence[int]) -> list[SumLayout]:
    pool, longest = union(leftovers), max(map(int.bit_count, leftovers))
    return [
        SumLayout(start, end, pool, fits)
        for start, end, _, cells in places
        if end - start <= longest and (fits := fitted(cells, pool))
    ]


@lru_cache(maxsize=LINES_KEPT)
def sharings_of(
    choices: tuple[tuple[int, ...], ...], pool: int, needed: int, spare: int
) -> list[Sharing]:
    """The ways to give runs different numbers, leaving `spare` for the runs that have no choices.

    With none to spare, they use all of the `needed` numbers.
    """
    partial: list[tuple[Sharing, int]] = [((), 0)]
    for combinations in choices:
        partial = [
            ((*sharing, numbers), used | numbers)
            for sharing, used in partial
            for numbers in combinations or (0,)
            if not used & numbers
        ]
    return [
        sharing
        for sharing, used in partial
        if ((pool & ~used).bit_count() >= spare if spare else not needed & ~used)
    ]


def in_order(places: Sequence[Sequence[SumLayout]], outside: int, size: int) -> Leeway | None:
    """Keep the places that let all runs follow each other, with nothing but gaps between them."""
    kept, reached = [], [_onwards(1, outside)]
    starts = reached[0]
    for each in places:
        kept.append([place for place in each if starts >> place[0] & 1])
        reached.append(_onwards(union([1 << place[1] for place in kept[-1]]), outside))
        starts = (reached[-1] & outside) << 1
    if not reached[-1] >> size & 1:
        return None
    ends = back = _backwards(1 << size, outside)
    gaps = reached[-1] & back >> 1
    for run in reversed(range(len(kept))):
        kept[run] = [place for place in kept[run] if ends >> place[1] & 1]
        back = _backwards(union([1 << place[0] for place in kept[run]]), outside)
        ends = back >> 1 & outside
        gaps |= reached[run] & ends
    return Leeway(kept, gaps & outside)


def _onwards(points: int, outside: int) -> int:
    """The points between cells that some points lead on to, across gaps. A carry does the walk."""
    return points | ((points & outside) + outside) ^ outside


def _backwards(points: int, outside: int) -> int:
    while more := points >> 1 & outside & ~points:
        points |= more
    return points


def is_small(room: Leeway) -> bool:
    """Whether `has_filling` has a bounded amount of work to do."""
    return prod(map(len, room.places)) <= MOST_CHOICES


def has_filling(runs: Runs, domains: Domains, room: Leeway) -> bool:
    """Whether some choice of a place for every run can stand together."""

    def extend(chosen: tuple[SumLayout, ...], end: int, used: int) -> bool:
        latest = end + lowest(~room.gaps >> end)
        if len(chosen) == len(room.places):
            return latest == runs.size and _rest_fits(runs, domains, chosen, used)
        for place in room.places[len(chosen)]:
            if end + bool(chosen) <= place.start <= latest:
                numbers = place.numbers if place.exact else 0
                if not numbers & used and extend((*chosen, place), place.end, used | numbers):
                    return True
        return False

    return extend((), 0, 0)


def _rest_fits(runs: Runs, domains: Domains, places: Sequence[SumLayout], used: int) -> bool:
    """Whether the cells that no combination accounts for can still hold different numbers."""
    line = [values & ~runs.members for values in domains]
    loose = gaps = (1 << runs.size) - 1
    for place in places:
        line[place.start : place.end] = place.fits
        gaps &= ~place.cover
        loose &= ~place.cover if place.exact else -1
    others = bits(loose if runs.full else loose & ~gaps)
    return fitted(tuple([line[position] for position in others]), ~used) is not None
