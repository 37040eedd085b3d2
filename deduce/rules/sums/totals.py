"""The numbers that a line leaves out, going by the total of its sums."""

from collections.abc import Iterable, Sequence

from deduce.core.bits import bits, is_single
from deduce.core.combinations import making, positions, settled, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import RunSums
from deduce.core.runs import Runs
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction
from deduce.rules.kit.words import capitalised
from deduce.rules.registry import technique
from deduce.rules.sums._views import View, deductions
from deduce.rules.sums._words import Voice, addition

ROOM_FOR_WAYS = 120  # characters


def _shortfall(runs: Runs) -> int:
    """What the numbers that a line leaves out add up to, if all its sums are known."""
    return sum(runs.numbers) - sum(filter(None, runs.sums))


def _left_out(runs: Runs, domains: Domains) -> list[int]:
    """The sets of numbers that a line with known sums may leave out; none if there are many."""
    present, absent = settled(domains), runs.members & ~union(domains)
    ways = making(_shortfall(runs), runs.numbers, runs.members)
    ways = [way for way in ways if not way & present and not absent & ~way]
    width = sum(len(addition(runs.numbers, way)) for way in ways)
    return ways if len(ways) <= MOST_CASES and width <= ROOM_FOR_WAYS else []


class Missing(View[Runs, int]):
    """The key is a number to place, or 0 for the numbers that are left out."""

    def keys(self, clue: Runs, domains: Domains) -> Iterable[int]:
        if not (ways := _left_out(clue, domains)):
            return ()
        return [0, *[1 << value for value in bits(clue.members & ~union(ways) & ~settled(domains))]]

    def allows(self, clue: Runs, domains: Domains, key: int) -> Sequence[int] | None:
        if not (ways := _left_out(clue, domains)):
            return None
        if not key:
            return [union([~way for way in ways])] * clue.size
        if key & union(ways) or not is_single(home := positions(domains, key)):
            return None
        return [key if home >> at & 1 else -1 for at in range(clue.size)]

    def words(self, voice: Voice, clue: Runs, domains: Domains, key: int) -> str:
        whole, short = sum(clue.numbers), _shortfall(clue)
        total = f"{voice.its('sums')} total" if clue.sums[1:] else f"{voice.its('only sum')} is"
        text = f"{capitalised(total)} {whole - short}"
        if short:
            ways = _left_out(clue, domains)
            lone = "just the " * any(map(is_single, ways))
            text += f", which is {short} short of the full {whole}. {_known(voice, clue, domains)} "
            text += f"must leave out {lone}{voice.additions(ways)}."
        else:
            text += ", which takes every number."
        if key:
            home = voice.cells(positions(domains, key))
            text += f" That means it holds {voice.values(key)}, whose only place is {home}."
        return text


def _known(voice: Voice, runs: Runs, domains: Domains) -> str:
    """The start of a sentence, with what the line shows about the numbers that it leaves out."""
    present = settled(domains) & union(making(_shortfall(runs), runs.numbers, runs.members))
    absent = runs.members & ~union(domains)
    parts = [voice.values(present, "and")] if present else []
    parts += [f"no place for {voice.values(absent)}"] if absent else []
    told = " but ".join(parts)
    return f"As it has {told}, it" if 0 < len(told) < 50 else "It"


_MISSING = Missing()


@technique(
    "missing-total",
    "Missing total",
    tier=2,
    cost=20,
    on=RunSums,
    when=lambda line: None not in line.sums and not line.clue.full,
    summary="Add up a line's sums, and see which numbers it can leave out.",
)
def missing_total(state: State, line: RunSums) -> list[Deduction]:
    """The numbers that a line leaves out make up the difference between its sums and the total of
    all the numbers. One that is in every such set is not in the line; one that is in none must
    find a place there."""
    return deductions(state, line, _MISSING)
