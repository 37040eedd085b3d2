"""What the combinations of the runs leave to a cell, or to a number, going by the entries."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from deduce.core.bits import bits, has, intersection, interval, is_single, lowest, union
from deduce.core.combinations import SumLayout, positions, settled
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Leeway, Runs, by_entries, by_length
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.sums.arguments import Argument, deductions
from deduce.rules.kit.sums.words import LineWords, cell_count
from deduce.rules.kit.words import listing
from deduce.rules.registry import technique
from deduce.rules.sums._sites import cover_of

Owners = dict[int, Sequence[SumLayout]]  # by run: some of its layouts
MOST_LISTED = 4  # combinations in one step


def _ways(layouts: Iterable[SumLayout]) -> set[int]:
    return {layout.numbers for layout in layouts}


def _are_few(owners: Owners) -> bool:
    return sum(len(_ways(layouts)) for layouts in owners.values()) <= MOST_LISTED


def _made_of(words: LineWords, domains: Domains, run: int, layouts: Sequence[SumLayout]) -> str:
    """`the 7 (3+4 or 1+2+4)`, `the 7 (holding the 2, so 1+2+4)`."""
    if not all(layout.exact for layout in layouts):
        return words.run(run)
    ways = _ways(layouts)
    lone = all(map(is_single, ways))
    inside = intersection([layout.cover for layout in layouts])
    held = settled([domains[at] for at in bits(inside)]) & words.line.members
    entries = f"holding the {words.values(held, 'and')}, so " if held else ""
    return f"{words.run(run)} ({'one cell' if lone else entries + words.additions(ways)})"


def _opening(
    words: LineWords, runs: Runs, domains: Domains, room: Leeway, owners: Iterable[int]
) -> str:
    """Names the entries that have cost some runs a combination of a length that they can have."""
    telling, rough = 0, by_length(runs, domains) or room
    for run in owners:
        kept = _ways(room.places[run])
        lengths = {layout.end - layout.start for layout in rough.places[run]}
        for way in (it for length in lengths for it in runs.combinations[run][length]):
            telling |= 0 if way in kept else way ^ intersection(kept)
    return f"In {words.name}, {words.given(domains, telling)}"


def _covering(room: Leeway, cells: int) -> Owners:
    return {
        run: found
        for run, layouts in enumerate(room.places)
        if (found := [it for it in layouts if cells & interval(it.start, it.end)])
    }


def _numbers_of(owners: Owners) -> int:
    """The numbers that some runs use; if their combinations are many, the range of those."""
    used = union([layout.numbers for layouts in owners.values() for layout in layouts])
    return used if _are_few(owners) else interval(lowest(used), used.bit_length())


class Covering(Argument[Runs, int]):
    """The combinations that can cover a set of positions."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        if not (room := by_entries(clue, domains)):
            return ()
        covers: dict[tuple[int, int], int] = {}
        for run, layouts in enumerate(room.places):
            for start, end, numbers, _ in layouts:
                covers[run, numbers] = covers.get((run, numbers), 0) | interval(start, end)
        alike: dict[tuple[object, ...], int] = {}
        for at, values in enumerate(domains):
            if not is_single(values):
                cases = [case for case, cover in covers.items() if has(cover, at)]
                if cases and values & clue.members & ~union([case[1] for case in cases]):
                    key = has(room.gaps, at), *cases
                    alike[key] = alike.get(key, 0) | 1 << at
        return alike.values()

    def allows(self, clue: Runs, domains: Domains, key: int) -> Sequence[int] | None:
        if not (room := by_entries(clue, domains)) or not (owners := _covering(room, key)):
            return None
        values = _numbers_of(owners) & clue.members | (~clue.members if room.gaps & key else 0)
        return [values if has(key, at) else -1 for at in range(clue.size)]

    def tell(self, words: LineWords, clue: Runs, domains: Domains, key: int) -> Iterator[str]:
        room = by_entries(clue, domains)
        assert room
        owners = _covering(room, key)
        reach = _out_of_reach(words, clue, room, owners, key)
        for run, layouts in enumerate(room.places):
            if run in owners or (reach and {run - 1, run + 1} & owners.keys()):
                words.draw_extent(run, cover_of(layouts), words.run(run))
        role = f"can only be {words.kinds.gap} or" if room.gaps & key else "must be"
        claim = f"{words.cells(key)} {role} part of"
        lost = union(domains[at] for at in bits(words.about)) & clue.members & ~_numbers_of(owners)
        if lost and all((clue.sums[run] or inf) < clue.numbers[lowest(lost)] for run in owners):
            runs, verb = listing(map(words.run, owners), "or"), "is" if is_single(lost) else "are"
            claim += f" {runs}, for which {words.values(lost, 'and')} {verb} too large."
        elif _are_few(owners):
            claim += (
                f" {listing((_made_of(words, domains, *each) for each in owners.items()), 'or')}."
            )
        else:
            claim += f" {listing(map(words.run, owners), 'or')}. {_bounds(words, owners, lost)}"
        opening = _opening(words, clue, domains, room, owners)
        yield f"{opening}{reach}{claim}"
        yield f"{opening}{claim}"
        yield f"In {words.name}, {claim}"


def _bounds(words: LineWords, owners: Owners, lost: int) -> str:
    """`In three cells, it can use no number above 6.`"""
    lengths = cell_count(it.end - it.start for layouts in owners.values() for it in layouts)
    used = _numbers_of(owners)
    least, most = words.line.numbers[lowest(used)], words.line.numbers[used.bit_length() - 1]
    limits = [f"below {least}"] * (lowest(lost) < lowest(used)) + [f"above {most}"] * (lost > used)
    who = "it can use no" if len(owners) == 1 else "none can use a"
    return f"In {lengths}, {who} number {' or '.join(limits) or 'but those'}."


def _out_of_reach(words: LineWords, runs: Runs, room: Leeway, owners: Owners, cells: int) -> str:
    """Where the nearest runs lie that cannot cover some cells; those beyond follow in order."""
    near = [run for run in (min(owners) - 1, max(owners) + 1) if 0 <= run < len(room.places)]
    # A cell at one end of the line plainly belongs to the run at that end.
    if not near or cells in (1, 1 << len(words.line.scope) - 1):
        return ""
    parts = [
        f"{words.run(run)} ({cell_count(it.end - it.start for it in room.places[run])}) "
        f"lies {words.within(cover_of(room.places[run]))}"
        for run in near
    ]
    owner = min(owners)
    if not near[1:] and len(owners) == 1 and (least := min(runs.combinations[owner])) > 1:
        parts[0] += f", leaving {cell_count([least])} or more for {words.run(owner)}"
    return f"{' and '.join(parts)}. Then "


def _holding(room: Leeway, values: int) -> tuple[Owners, bool]:
    """The layouts that use one of some numbers, and whether they are all of one run's."""
    owners: Owners = {}
    for run, layouts in enumerate(room.places):
        if found := [layout for layout in layouts if layout.numbers & values]:
            if all(layout.exact and not values & ~layout.numbers for layout in layouts):
                return {run: found}, True
            owners[run] = found
    return owners, False


class Numbers(Argument[Runs, int]):
    """The combinations that use a set of numbers."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        if not (room := by_entries(clue, domains)):
            return ()
        unplaced = clue.members & union(domains) & ~settled(domains)
        usable = union([layout.numbers for layouts in room.places for layout in layouts])
        return filter(None, [unplaced & ~usable, *[1 << it for it in bits(unplaced & usable)]])

    def allows(self, clue: Runs, domains: Domains, key: int) -> Sequence[int] | None:
        if not (room := by_entries(clue, domains)):
            return None
        owners, sure = _holding(room, key)
        if not _are_few(owners or dict(enumerate(room.places))):
            return None
        cover = union(map(cover_of, owners.values()))
        allowed = [-1 if has(cover, at) else ~key for at in range(clue.size)]
        if sure and is_single(key) and is_single(home := cover & positions(domains, key)):
            allowed[lowest(home)] = key
        return allowed

    def tell(self, words: LineWords, clue: Runs, domains: Domains, key: int) -> Iterator[str]:
        room = by_entries(clue, domains)
        assert room
        (owners, sure), number = _holding(room, key), words.values(key)
        homes = [(_made_of(words, domains, *each), cover_of(each[1])) for each in owners.items()]
        for run, layouts in (owners or dict(enumerate(room.places))).items():
            words.draw_extent(run, cover_of(layouts), words.run(run))
        if not owners:
            runs = [_made_of(words, domains, *each) for each in enumerate(room.places)] or [
                "the clue"
            ]
            claim = f"{listing(runs)} {'have' if runs[1:] else 'has'} no use for {number}"
        elif sure:
            made, cover = homes[0]
            places = cover & positions(domains, key)
            only = f", where only {words.cells(places)} can take it" if is_single(places) else ""
            need = f"{made} needs its {number}"
            if _ways(*owners.values()) == {key}:
                need = f"{words.run(min(owners))} stands alone"
            where = "at" if is_single(cover) else "somewhere among"
            claim = f"{need} {where} {words.cells(cover)}{only * (places != cover)}"
            words.draw_number(places, key)
        else:
            users = ", or to ".join(f"{made}, {words.within(cover)}" for made, cover in homes)
            claim = f"a {number} can only belong to {users}"
        runs_read = owners if sure else range(len(clue.sums))
        yield f"{_opening(words, clue, domains, room, runs_read)}{claim}."
        yield f"In {words.name}, {claim}."


CELLS, _NUMBERS = Covering(), Numbers()


@technique(
    "run-combinations",
    "Run combinations",
    tier=2,
    cost=21,
    on=RunSums,
    summary="A candidate is too large or too small for the runs that reach its cell, or is in none "
    "of their few combinations.",
    aliases=("breakdown", "first-run"),
)
@by_candidates
def run_combinations(state: State, line: RunSums) -> Iterator[Deduction]:
    """A cell in a run holds one of the numbers that make the run's sum. List the runs that can
    reach the cell and the ways to make them: the cell takes a number from that list, or is a
    gap."""
    return deductions(state, line, CELLS)


@technique(
    "number-in-a-run",
    "Number in a run",
    tier=2,
    cost=22,
    on=RunSums,
    summary="A number is of use to few combinations, or to none, and they lie in part of the line.",
)
@by_candidates
def number_in_a_run(state: State, line: RunSums) -> Iterator[Deduction]:
    """A number can stand only where a run that uses it can lie. If a run needs it however its
    sum is made, no other run may have it, and its last place in that run is certain."""
    return deductions(state, line, _NUMBERS)
