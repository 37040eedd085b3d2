"""Where the runs of a line can lie, judged by more and more of what is known.

`by_length` reads only which cells may be in a run, `by_fit` also each run's combinations,
`by_sharing` also that runs share no number, and `whole_lines` puts complete lines together.
Each takes candidates that are already `crossed`, and never lists the fillings of a line.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.combinations import (
    LINES_KEPT,
    Place,
    fitted,
    making,
    settled,
    sides,
    union,
)
from deduce.core.constraints.base import Domains
from deduce.core.facts import EMPTY

# Past these bounds a run is judged by its length alone, and runs are not played against each
# other. What they count only shrinks as candidates go, so no conclusion is ever lost again.
MOST_COMBINATIONS = 40
MOST_CHOICES = 20_000

Split = tuple[int, ...]  # a combination for each run; 0 for one that is left open


class Runs:
    """A clue, apart from any board. With `full`, the line holds every number."""

    def __init__(
        self, size: int, numbers: tuple[int, ...], members: int, sums: tuple[int | None, ...]
    ) -> None:
        self.size, self.numbers, self.members, self.sums = size, numbers, members, sums
        self.full = members.bit_count() < len(numbers) - 1
        self.gaps = (1 << len(numbers)) - 2 & ~members or 1 << EMPTY  # the values outside the runs
        ways = [() if total is None else tuple(making(total, numbers, members)) for total in sums]
        if self.full and 0 < prod(map(len, ways)) <= MOST_CHOICES:
            splits = splits_of(tuple(ways), members, members, 0)
            ways = [tuple(dict.fromkeys(each[run] for each in splits)) for run in range(len(sums))]
        self.combinations: list[dict[int, list[int]]] = []  # by run, then by length
        for total, found in zip(sums, ways, strict=True):
            lengths = range(1, members.bit_count() + 1) if total is None else ()
            self.combinations.append({length: [members] for length in lengths})
            for combination in found:
                self.combinations[-1].setdefault(combination.bit_count(), []).append(combination)


class Layouts(NamedTuple):
    places: Sequence[Sequence[Place]]  # by run
    gaps: int  # the positions that may lie outside every run
    splits: Sequence[Split] = ()  # how the numbers can be shared out, if that was looked at


def by_length(runs: Runs, domains: Domains) -> Layouts | None:
    return _by_length(runs, *sides(domains, runs.members))


@lru_cache(maxsize=LINES_KEPT)
def _by_length(runs: Runs, inside: int, outside: int) -> Layouts | None:
    barred, filled = ~inside, ~outside & (1 << runs.size) - 1
    places = [
        [place for place, cover, flanks in spans if not (cover & barred or flanks & filled)]
        for spans in _spans(runs)
    ]
    return in_order(places, outside, runs.size)


@lru_cache(maxsize=256)
def _spans(runs: Runs) -> list[list[tuple[Place, int, int]]]:
    """Each run's places in a blank line, with the positions that they cover and those beside."""
    places = [
        [Place(at, at + length, runs.members) for at in range(runs.size) for length in lengths]
        for lengths in runs.combinations[: runs.size + 1]
    ]
    blank = in_order(places, (1 << runs.size) - 1, runs.size)
    return [
        [(place, place.cover, 1 << place.start >> 1 | 1 << place.end) for place in each]
        for each in (blank.places if blank else [()])
    ]


@lru_cache(maxsize=LINES_KEPT)
def by_fit(runs: Runs, domains: Domains) -> Layouts | None:
    if not (rough := by_length(runs, domains)):
        return None
    places = [
        fitting(combinations, spans, domains)
        for combinations, spans in zip(runs.combinations, rough.places, strict=True)
    ]
    return in_order(places, rough.gaps, runs.size)


def fitting(
    combinations: dict[int, list[int]], spans: Sequence[Place], domains: Domains
) -> list[Place]:
    """The places of one run: each span with each combination that its candidates allow."""
    places, seen = [], set()
    for start, end, members, _ in spans:
        cells = domains[start:end]
        lacking, sure = ~union(cells), settled(cells)
        for numbers in combinations[end - start]:
            if sure & ~numbers or (numbers & lacking and numbers != members):
                continue
            if fits := fitted(cells, numbers):
                places.append(Place(start, end, numbers, fits))
                seen.add(numbers)
                if len(seen) > MOST_COMBINATIONS:
                    return fitting({n: [members] for n in combinations}, spans, domains)
    return places


@lru_cache(maxsize=LINES_KEPT)
def by_sharing(runs: Runs, domains: Domains) -> Layouts | None:
    layouts = by_fit(runs, domains)
    if not layouts or not layouts.places:
        return layouts
    choices = tuple([_choices(places) for places in layouts.places])
    if prod([len(each) or 1 for each in choices]) > MOST_CHOICES:
        return layouts
    pairs = list(zip(choices, layouts.places, strict=True))
    least = sum(min(p.end - p.start for p in places) for each, places in pairs if not each)
    needed = runs.members if runs.full else settled(domains)
    pool = runs.members & union(domains)
    if not (splits := splits_of(choices, pool, needed, least)):
        return None
    kept = []
    for run, (each, places) in enumerate(pairs):
        if each:
            live = {split[run] for split in splits}
            kept.append([place for place in places if place.numbers in live])
        else:
            kept.append(_from_leftovers(places, [pool & ~sum(split) for split in splits]))
    ordered = in_order(kept, layouts.gaps, runs.size)
    return ordered and Layouts(ordered.places, ordered.gaps, splits)


def _choices(places: Sequence[Place]) -> tuple[int, ...]:
    """A run's combinations; none if it is open to any."""
    if all(numbers.bit_count() == end - start for start, end, numbers, _ in places):
        return tuple(dict.fromkeys([place.numbers for place in places]))
    return ()


def _from_leftovers(places: Sequence[Place], leftovers: Sequence[int]) -> list[Place]:
    pool, longest = union(leftovers), max(map(int.bit_count, leftovers))
    return [
        Place(start, end, pool, fits)
        for start, end, _, cells in places
        if end - start <= longest and (fits := fitted(cells, pool))
    ]


@lru_cache(maxsize=LINES_KEPT)
def splits_of(
    choices: tuple[tuple[int, ...], ...], pool: int, needed: int, spare: int
) -> list[Split]:
    """The ways to give runs different numbers, leaving `spare` for the runs that have no choices.

    With none to spare, they use all of the `needed` numbers.
    """
    partial: list[tuple[Split, int]] = [((), 0)]
    for combinations in choices:
        partial = [
            ((*split, numbers), used | numbers)
            for split, used in partial
            for numbers in combinations or (0,)
            if not used & numbers
        ]
    return [
        split
        for split, used in partial
        if ((pool & ~used).bit_count() >= spare if spare else not needed & ~used)
    ]


def in_order(places: Sequence[Sequence[Place]], outside: int, size: int) -> Layouts | None:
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
    return Layouts(kept, gaps & outside)


def _onwards(points: int, outside: int) -> int:
    """The points between cells that some points lead on to, across gaps. A carry does the walk."""
    return points | ((points & outside) + outside) ^ outside


def _backwards(points: int, outside: int) -> int:
    while more := points >> 1 & outside & ~points:
        points |= more
    return points


class Whole(NamedTuple):
    places: tuple[Place, ...]
    fits: Domains


def is_small(layouts: Layouts) -> bool:
    """Whether `whole_lines` has a bounded amount of work to do."""
    return prod(map(len, layouts.places)) <= MOST_CHOICES


def whole_lines(runs: Runs, domains: Domains, layouts: Layouts) -> Iterator[Whole]:
    """Each choice of a place for every run that can stand together."""
    for places, used in arrangements(runs, layouts):
        if fits := _together(runs, domains, places, used):
            yield Whole(places, fits)


def arrangements(
    runs: Runs, layouts: Layouts, repeats: bool = False
) -> Iterator[tuple[tuple[Place, ...], int]]:
    """Each choice of places that puts the runs in order, with the numbers that it uses.

    With `repeats`, also those in which two runs share a number.
    """

    def extend(
        chosen: tuple[Place, ...], end: int, used: int
    ) -> Iterator[tuple[tuple[Place, ...], int]]:
        blocked = ~layouts.gaps >> end
        latest = end + (blocked & -blocked).bit_length() - 1
        if len(chosen) == len(layouts.places):
            if latest == runs.size:
                yield chosen, used
            return
        for place in layouts.places[len(chosen)]:
            if end + bool(chosen) <= place.start <= latest:
                numbers = place.numbers if place.exact else 0
                if repeats or not numbers & used:
                    yield from extend((*chosen, place), place.end, used | numbers)

    return extend((), 0, 0)


def _together(runs: Runs, domains: Domains, places: Sequence[Place], used: int) -> Domains | None:
    line = [values & ~runs.members for values in domains]
    loose = gaps = (1 << runs.size) - 1
    for place in places:
        line[place.start : place.end] = place.fits
        gaps &= ~place.cover
        loose &= ~place.cover if place.exact else -1
    # The cells that no combination accounts for must still hold different numbers.
    if others := bits(loose if runs.full else loose & ~gaps):
        if not (fits := fitted(tuple([line[position] for position in others]), ~used)):
            return None
        for position, values in zip(others, fits, strict=True):
            line[position] = values
    return tuple(line)
