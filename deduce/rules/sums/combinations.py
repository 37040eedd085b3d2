"""What the combinations of the runs leave to a cell, or to a number."""

from collections.abc import Iterable

from deduce.core.bits import bits, is_single, lowest
from deduce.core.combinations import Place, positions, settled, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Layouts, Runs, by_fit
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.words import listing
from deduce.rules.registry import technique
from deduce.rules.sums._cases import RunView, by_few_splits, cover_of, made_of
from deduce.rules.sums._views import deductions
from deduce.rules.sums._words import Voice

Owners = dict[int, list[Place]]  # by run: some of its places
ROOM_FOR_GROUNDS = 190  # characters, for a claim about some cells and the reason for it


def _count(owners: Owners) -> int:
    return sum(len({place.numbers for place in places}) for places in owners.values())


def _covering(layouts: Layouts, cells: int) -> Owners:
    return {
        run: found
        for run, places in enumerate(layouts.places)
        if (found := [place for place in places if cells & (1 << place[1]) - (1 << place[0])])
    }


class Cells(RunView[int]):
    """The combinations that can cover a set of positions, each a case."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        if not (layouts := self.reading(clue, domains)):
            return ()
        covers: dict[tuple[int, int], int] = {}
        for run, places in enumerate(layouts.places):
            for start, end, numbers, _ in places:
                covers[run, numbers] = covers.get((run, numbers), 0) | (1 << end) - (1 << start)
        alike: dict[tuple[object, ...], int] = {}
        for at, values in enumerate(domains):
            if values & (values - 1):
                cases = [case for case, cover in covers.items() if cover >> at & 1]
                gap = layouts.gaps >> at & 1
                if values & (clue.members if gap else -1) & ~union([case[1] for case in cases]):
                    alike[gap, *cases] = alike.get((gap, *cases), 0) | 1 << at
        return alike.values()

    def narrow(self, runs: Runs, layouts: Layouts, domains: Domains, key: int) -> list[int] | None:
        owners = _covering(layouts, key)
        if not self.is_few(runs, _count(owners)):
            return None
        values = union([place.numbers for places in owners.values() for place in places])
        values |= ~runs.members if layouts.gaps & key else 0
        return [values if key >> at & 1 else -1 for at in range(runs.size)]

    def clause(self, voice: Voice, layouts: Layouts, domains: Domains, key: int) -> str:
        covering, cells = _covering(layouts, key), voice.cells(key)
        owners = listing((made_of(voice, *each) for each in covering.items()), "or")
        if not covering:
            claim = f"no run can cover {voice.cells(key, 'or')}"
        elif layouts.gaps & key:
            claim = f"{cells} can only be {voice.gap} or part of {owners}"
        else:
            claim = f"{cells} must be part of {owners}"
        if layouts.gaps & key or not positions(domains, ~voice.members) & key:
            grounds = _out_of_reach(voice, layouts, covering, key)
        else:
            grounds = _unavoidable(voice, layouts, covering, key)
        longer = f"{claim}, {grounds}"
        return longer if grounds and len(longer) <= ROOM_FOR_GROUNDS else claim


def _out_of_reach(voice: Voice, layouts: Layouts, covering: Owners, cells: int) -> str:
    """Where the nearest runs lie that cannot cover some cells; those beyond follow in order."""
    covers = {run: cover_of(each) for run, each in enumerate(layouts.places) if run not in covering}
    before = [run for run, cover in covers.items() if lowest(cover) < lowest(cells)]
    after = [run for run, cover in covers.items() if cover >> lowest(cells)]
    parts = []
    for run in dict.fromkeys(before[-1:] + after[:1]):
        # With no run to cover the cells, the step rests on these combinations alone.
        name = voice.run(run) if covering else made_of(voice, run, layouts.places[run])
        fits = "fits" if covering or voice.sums[run] else "fits without a repeat"
        parts.append(f"{name} {fits} only {voice.within(covers[run])}")
    return f"as {', and '.join(parts)}" if parts else ""


def _unavoidable(voice: Voice, layouts: Layouts, covering: Owners, cells: int) -> str:
    """Why some cells that may still look like gaps are not."""
    for run, places in covering.items():
        if all(place.cover & cells == cells for place in layouts.places[run]):
            where, them = voice.within(cover_of(places)), "it" if is_single(cells) else "them"
            return f"which fits only {where} and always covers {them}"
    return f"as the runs do not fit in order with a gap at {voice.cells(cells, 'or')}"


def _holding(layouts: Layouts, values: int) -> tuple[Owners, bool]:
    """The places that use one of some numbers, and whether they are all of one run's places."""
    owners = {}
    for run, places in enumerate(layouts.places):
        if found := [place for place in places if place[2] & values]:
            if all(place.exact and not values & ~place[2] for place in places):
                return {run: found}, True
            owners[run] = found
    return owners, False


class Numbers(RunView[int]):
    """The combinations that use a set of numbers, each a case."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        if not (layouts := self.reading(clue, domains)):
            return ()
        open_numbers = clue.members & union(domains) & ~settled(domains)
        usable = union([place[2] for places in layouts.places for place in places])
        return [open_numbers & ~usable, *[1 << value for value in bits(open_numbers & usable)]]

    def narrow(self, runs: Runs, layouts: Layouts, domains: Domains, key: int) -> list[int] | None:
        owners, sure = _holding(layouts, key)
        if not key or not self.is_few(runs, _count(owners)):
            return None
        cover = union([cover_of(places) for places in owners.values()])
        allowed = [-1 if cover >> at & 1 else ~key for at in range(runs.size)]
        if sure and is_single(key) and is_single(home := cover & positions(domains, key)):
            allowed[home.bit_length() - 1] = key
        return allowed

    def clause(self, voice: Voice, layouts: Layouts, domains: Domains, key: int) -> str:
        owners, sure = _holding(layouts, key)
        number = voice.values(key)
        if not owners:
            everything = [made_of(voice, run, places) for run, places in enumerate(layouts.places)]
            if everything and len(told := listing(everything)) < 130:
                return f"{told} {'has' if len(everything) == 1 else 'have'} no use for {number}"
            return f"no run can be made with {number}"
        homes = [
            (made_of(voice, run, places), voice.cells(cover_of(places)))
            for run, places in owners.items()
        ]
        if not sure:
            users = ", or to ".join(f"{run}, among {cells}" for run, cells in homes)
            return f"the number {number} can only belong to {users}"
        room = cover_of(*owners.values()) & positions(domains, key)
        only = f", where only {voice.cells(room)} can take it" if is_single(room) else ""
        return f"{homes[0][0]} must have its {number} among {homes[0][1]}{only}"


_CELLS, _NUMBERS = Cells(by_fit, 3), Numbers(by_fit, 3)
_COMPETING = Cells(by_few_splits), Numbers(by_few_splits)


@technique(
    "run-combinations",
    "Run combinations",
    tier=2,
    cost=21,
    on=RunSums,
    summary="At most three combinations can cover a cell, and a candidate is in none of them.",
    aliases=("breakdown", "first-run"),
)
def run_combinations(state: State, line: RunSums) -> list[Deduction]:
    """A cell in a run holds one of the numbers that make the run's sum. List the runs that can
    reach the cell and the ways to make them: the cell takes a number from that list, or is a
    gap."""
    return deductions(state, line, _CELLS)


@technique(
    "number-in-a-run",
    "Number in a run",
    tier=2,
    cost=22,
    on=RunSums,
    summary="A number is of use to few combinations, or to none, and they lie in part of the line.",
)
def number_in_a_run(state: State, line: RunSums) -> list[Deduction]:
    """A number can stand only where a run that uses it can lie. If a run needs it however its
    sum is made, no other run may have it, and its last place in that run is certain."""
    return deductions(state, line, _NUMBERS)


@technique(
    "competing-sums",
    "Competing sums",
    tier=3,
    cost=30,
    on=RunSums,
    probe=True,
    summary="Share a line's numbers out among its sums, and see what is left for a cell or number.",
    aliases=("competition", "partition"),
)
def competing_sums(state: State, line: RunSums) -> list[Deduction]:
    """No number repeats in a line, so a combination that leaves another run no way to make its
    sum is out. The few that remain say what a cell can hold, and where a number can go."""
    return deductions(state, line, *_COMPETING)
