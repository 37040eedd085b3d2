"""What the arguments about runs share: a reading of the line, and a limit on named cases."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from deduce.core.bits import bits
from deduce.core.combinations import Place, union
from deduce.core.constraints.base import Domains
from deduce.core.runs import Layouts, Runs, Split, by_fit, by_sharing
from deduce.core.trace import MAX_STEP_TEXT, MOST_CASES
from deduce.rules.kit.words import capitalised, listing
from deduce.rules.sums._views import View
from deduce.rules.sums._words import Voice, addition

K = TypeVar("K", bound=Hashable)
Reading = Callable[[Runs, Domains], Layouts | None]
ROOM_FOR_SUMS = 105  # characters, for all the combinations that one step names
ROOM_FOR_SPLITS = 200  # and for all the ways to share the numbers out
ROOM_FOR_ARGUMENT = 340  # which leaves room for a short conclusion


def by_few_splits(runs: Runs, domains: Domains) -> Layouts | None:
    """`by_sharing` if a text can name every way to share the numbers out, and else `by_fit`."""
    shared = by_sharing(runs, domains)
    if not shared or not shared.splits:
        return shared
    # A sum that is still open to any combination stands for more splits than it shows.
    named = all(
        each or total is None for each, total in zip(shared.splits[0], runs.sums, strict=True)
    )
    return shared if named and len(shared.splits) <= _most_splits(runs) else by_fit(runs, domains)


@lru_cache(maxsize=256)
def _most_splits(runs: Runs) -> int:
    width = min(len(addition(runs.numbers, runs.members)), len(runs.sums) * _widest(runs))
    return min(MOST_CASES, ROOM_FOR_SPLITS // (width + 2 * len(runs.sums) + 2))


class RunView(View[Runs, K]):
    """An argument from the places that a reading leaves to the runs."""

    def __init__(self, reading: Reading, most: int = MOST_CASES) -> None:
        self.reading, self.most = reading, most

    def narrow(self, runs: Runs, layouts: Layouts, domains: Domains, key: K) -> list[int] | None:
        raise NotImplementedError

    def clause(self, voice: Voice, layouts: Layouts, domains: Domains, key: K) -> str:
        """The argument, as it goes on after "In row 3, "."""
        raise NotImplementedError

    def clauses(self, voice: Voice, layouts: Layouts, domains: Domains, key: K) -> Iterator[str]:
        """Ever shorter forms of the clause, for a text that has more to say."""
        yield self.clause(voice, layouts, domains, key)

    def is_few(self, runs: Runs, cases: int) -> bool:
        return cases <= self.most and cases <= _room(runs)

    def allows(self, clue: Runs, domains: Domains, key: K) -> Sequence[int] | None:
        layouts = self.reading(clue, domains)
        return layouts and self.narrow(clue, layouts, domains, key)

    def words(self, voice: Voice, clue: Runs, domains: Domains, key: K) -> str:
        layouts = self.reading(clue, domains)
        assert layouts
        clause = self.clause(voice, layouts, domains, key)
        plain = by_fit(clue, domains) if layouts.splits else None
        if plain and self.clause(voice, plain, domains, key) != clause:
            sharing = _sharing(voice, plain, layouts.splits)
            texts = [
                f"{sharing} Then {each}." for each in self.clauses(voice, layouts, domains, key)
            ]
            fitting = (text for text in texts if len(text) <= ROOM_FOR_ARGUMENT)
            return next(fitting, texts[-1] if len(texts[-1]) <= MAX_STEP_TEXT else sharing)
        if clue.full and (split := _only_split(voice, clue)) and len(clause) < 250:
            return f"{capitalised(voice.its('runs'))} must be {split}. {capitalised(clause)}."
        return f"In {voice.name}, {clause}."


@lru_cache(maxsize=256)
def _room(runs: Runs) -> int:
    """How many of a clue's combinations a text has room for, however large the numbers are."""
    return max(1, ROOM_FOR_SUMS // _widest(runs))


def _widest(runs: Runs) -> int:
    """The most characters that one of a clue's combinations can take."""
    longest = max((max(each, default=0) for each in runs.combinations), default=0)
    widest = sum(1 << value for value in bits(runs.members)[::-1][:longest])
    return max(1, len(addition(runs.numbers, widest)))


def _only_split(voice: Voice, runs: Runs) -> str:
    """The combinations of the runs, if the clue alone fixes them and they are not obvious."""
    ways = [[way for found in each.values() for way in found] for each in runs.combinations]
    if any(len(each) != 1 for each in ways) or len(ways) in (1, runs.members.bit_count()):
        return ""
    return listing(voice.addition(each[0]) for each in ways)


def _sharing(voice: Voice, plain: Layouts, splits: Sequence[Split]) -> str:
    """What it costs the runs that they share no number: the ways that are left, or those lost."""
    start = f"In {voice.name}, the sums share no number"
    ways = [", ".join(voice.addition(each) or "?" for each in split) for split in splits]
    left = f"{start}, so they are {listing([f'({each})' for each in ways], 'or')}."
    lost = {
        run: dead
        for run, places in enumerate(plain.places)
        if splits[0][run]
        if (dead := {place.numbers for place in places} - {split[run] for split in splits})
    }
    # Only the ways that are left show which numbers a ? can have.
    if 0 in splits[0] or not 0 < sum(map(len, lost.values())) <= MOST_CASES:
        return left
    losses = [f"{voice.run(run)} is not {voice.additions(dead)}" for run, dead in lost.items()]
    return min(left, f"{start}, so {listing(losses)}.", key=len)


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
