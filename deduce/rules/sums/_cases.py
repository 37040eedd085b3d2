"""What the arguments about runs share: a reading of the line, and a limit on named cases."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import TypeVar

from deduce.core.bits import bits
from deduce.core.combinations import Place, union
from deduce.core.constraints.base import Domains
from deduce.core.runs import Layouts, Runs, by_fit, by_sharing
from deduce.rules.sums._views import MOST_CASES, View
from deduce.rules.sums._words import Voice, addition
from deduce.rules.words import capitalised, listing

K = TypeVar("K", bound=Hashable)
Reading = Callable[[Runs, Domains], Layouts | None]
ROOM_FOR_SUMS = 105  # characters, for all the combinations that one step names


class RunView(View[Runs, K]):
    """An argument from the places that a reading leaves to the runs."""

    def __init__(self, reading: Reading, most: int = MOST_CASES) -> None:
        self.reading, self.most = reading, most

    def narrow(self, runs: Runs, layouts: Layouts, domains: Domains, key: K) -> list[int] | None:
        raise NotImplementedError

    def clause(self, voice: Voice, layouts: Layouts, domains: Domains, key: K) -> str:
        """The argument, as it goes on after "In row 3, "."""
        raise NotImplementedError

    def is_few(self, runs: Runs, cases: int) -> bool:
        return cases <= self.most and cases <= _room(runs)

    def allows(self, clue: Runs, domains: Domains, key: K) -> Sequence[int] | None:
        layouts = self.reading(clue, domains)
        return layouts and self.narrow(clue, layouts, domains, key)

    def words(self, voice: Voice, clue: Runs, domains: Domains, key: K) -> str:
        layouts = self.reading(clue, domains)
        assert layouts
        clause = self.clause(voice, layouts, domains, key)
        plain = by_fit(clue, domains) if self.reading is by_sharing else None
        if plain and self.clause(voice, plain, domains, key) != clause:
            for sharing in _sharing(voice, plain, layouts):
                if len(sharing) + len(clause) < 320:
                    return f"{sharing} Then {clause}."
        if clue.full and (split := _only_split(voice, clue)) and len(clause) < 250:
            return f"{capitalised(voice.name)}'s runs must be {split}. {capitalised(clause)}."
        return f"In {voice.name}, {clause}."


@lru_cache(maxsize=256)
def _room(runs: Runs) -> int:
    """How many of a clue's combinations a text has room for, however large the numbers are."""
    longest = max((max(each, default=0) for each in runs.combinations), default=0)
    widest = sum(1 << value for value in bits(runs.members)[::-1][:longest])
    return max(1, ROOM_FOR_SUMS // max(1, len(addition(runs.numbers, widest))))


def _only_split(voice: Voice, runs: Runs) -> str:
    """The combinations of the runs, if the clue alone fixes them and they are not obvious."""
    ways = [[way for found in each.values() for way in found] for each in runs.combinations]
    if any(len(each) != 1 for each in ways) or len(ways) in (1, runs.members.bit_count()):
        return ""
    return listing(voice.addition(each[0]) for each in ways)


def _sharing(voice: Voice, plain: Layouts, shared: Layouts) -> list[str]:
    """Sentences on what it costs the runs that they share no number, the best first."""
    start = f"In {voice.name}, the sums share no number"
    lost = []
    for run, places in enumerate(plain.places):
        live = {split[run] for split in shared.splits}
        if 0 not in live and (dead := {place.numbers for place in places} - live):
            lost.append(f"{voice.run(run)} is not {voice.additions(dead)}")
    splits = [", ".join(voice.addition(each) or "?" for each in split) for split in shared.splits]
    told = [f"{start}, so {listing(lost)}."] if lost else []
    if 0 < len(splits) <= MOST_CASES:
        told.append(f"{start}, so they are {listing([f'({each})' for each in splits], 'or')}.")
    return [*sorted(told, key=len), f"{start}."]


def cover_of(places: Sequence[Place]) -> int:
    return union([(1 << end) - (1 << start) for start, end, _, _ in places])


def made_of(voice: Voice, run: int, places: Sequence[Place]) -> str:
    """A run with the combinations of some of its places: `the 7 (3+4 or 1+2+4)`."""
    if not all(place.exact for place in places):
        pool = union([place.numbers for place in places])
        spare = "" if pool == voice.members else f" (made from {voice.values(pool, 'and')})"
        return voice.run(run) + spare
    ways = voice.additions(place.numbers for place in places)
    return f"{voice.run(run)} ({'in one cell' if ways == str(voice.sums[run]) else ways})"
