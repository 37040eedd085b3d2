"""Where a clue lets its line's two blocks stand."""

import sys
from collections.abc import Callable, Iterable, Sequence

from deduce.core.bits import is_single
from deduce.core.blocks import BLOCK, Between, blocks_of, by_distance, by_filling, few_fillings
from deduce.core.combinations import Place, merged, positions, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import BetweenSum
from deduce.core.state import State
from deduce.rules.blocks._layouts import distance, doubtful, sum_of
from deduce.rules.deduction import Deduction
from deduce.rules.registry import technique
from deduce.rules.sums._views import MOST_CASES, View, deductions, entries_only
from deduce.rules.sums._words import Voice, alternatives

ROOM_FOR_CASES = 300  # characters
Reading = Callable[[Between, Domains], list[Place]]


class _BlockView(View[Between, None]):
    """An argument from the places that a reading leaves, if it makes at most `most` cases."""

    def __init__(self, reading: Reading, most: int) -> None:
        self.reading, self.most = reading, most

    def keys(self, clue: Between, domains: Domains) -> Iterable[None]:
        return (None,) if doubtful(clue, domains) else ()


class Pairs(_BlockView):
    """The pairs of positions that are left for the blocks."""

    def pairs(self, clue: Between, domains: Domains) -> list[int]:
        return list(dict.fromkeys(map(blocks_of, self.reading(clue, domains))))

    def allows(self, clue: Between, domains: Domains, key: None) -> Sequence[int] | None:
        pairs = self.pairs(clue, domains)
        if not 0 < len(pairs) <= self.most:
            return None
        blocks, numbers = union(pairs), union([~pair for pair in pairs])
        return [
            (blocks >> at & 1) * BLOCK | (numbers >> at & 1) * ~BLOCK for at in range(clue.size)
        ]

    def listed(self, voice: Voice, clue: Between, domains: Domains) -> str:
        return alternatives([voice.cells(pair) for pair in self.pairs(clue, domains)])

    def words(self, voice: Voice, clue: Between, domains: Domains, key: None) -> str:
        return (
            f"{sum_of(voice, clue)} fits the candidates, between the blocks and outside them, "
            f"only with the blocks at {self.listed(voice, clue, domains)}."
        )


class Distances(Pairs):
    def words(self, voice: Voice, clue: Between, domains: Domains, key: None) -> str:
        start, pairs = distance(voice, clue), self.pairs(clue, domains)
        if len(pairs) <= 3:
            blocks = "the blocks" if clue.total else "they"
            return f"{start}, so {blocks} can only be at {self.listed(voice, clue, domains)}."
        if sure := ~union([~pair for pair in pairs]):
            partners = voice.cells(union(pairs) & ~sure, "or")
            return f"{start}, so one block is at {voice.cells(sure)} and the other at {partners}."
        lonely = voice.cells(positions(domains, BLOCK) & ~union(pairs), "or")
        spaced = "at that distance" if clue.total else "beside it"
        return f"{start}, and a block at {lonely} would have no partner {spaced}."


class Layouts(_BlockView):
    """The pairs of blocks, with each combination that fits between them as a case."""

    def allows(self, clue: Between, domains: Domains, key: None) -> Sequence[int] | None:
        places = self.reading(clue, domains)
        if not 0 < len(places) <= self.most:
            return None
        return merged([place.fits for place in places])

    def words(self, voice: Voice, clue: Between, domains: Domains, key: None) -> str:
        places = self.reading(clue, domains)
        pairs: dict[int, list[Place]] = {}
        for place in places:
            pairs.setdefault(blocks_of(place), []).append(place)
        if not clue.total:
            cells = alternatives(list(map(voice.cells, pairs)))
            return f"{sum_of(voice, clue)} fits only with its blocks at {cells}."
        for detail in (len(places) > 1, False):
            cases: list[str] = []
            for pair, each in pairs.items():
                ways, pins = voice.ways(each, [voice.pins(p, domains, 0) * detail for p in each])
                lone, blocks = "a lone " * is_single(each[0].cover), "blocks at " * (not cases)
                cases.append(f"{lone}{ways} between {blocks}{voice.cells(pair)}{pins}")
            if len(told := alternatives(cases)) < ROOM_FOR_CASES:
                break
        return f"{sum_of(voice, clue)} can only be {told}."


def _by_entries(clue: Between, domains: Domains) -> list[Place]:
    return few_fillings(clue, entries_only(domains, clue.members, BLOCK), 1)


_DISTANCES, _PAIRS = Distances(by_distance, sys.maxsize), Pairs(by_filling, MOST_CASES)
_ONE, _TWO = Layouts(_by_entries, 1), Layouts(by_filling, 2)
_FEW = Layouts(by_filling, MOST_CASES)


@technique(
    "block-distance",
    "Block distance",
    tier=1,
    cost=15,
    on=BetweenSum,
    summary="A sum needs a certain number of cells, which sets how far apart its blocks are.",
    aliases=("block-gap",),
)
def block_distance(state: State, line: BetweenSum) -> list[Deduction]:
    """Only so many different numbers can make the sum. A cell with no possible partner at such a
    distance is not a block, and a block's only possible partner is one."""
    return deductions(state, line, _DISTANCES)


@technique(
    "fixed-sum",
    "Fixed sum",
    tier=1,
    cost=16,
    on=BetweenSum,
    summary="A line's entries leave its clue one pair of blocks, and one way to make the sum.",
)
def fixed_sum(state: State, line: BetweenSum) -> list[Deduction]:
    """The cells between the blocks hold exactly those numbers, and the cells outside the rest."""
    return deductions(state, line, _ONE)


@technique(
    "tight-sum",
    "Tight sum",
    tier=2,
    cost=25,
    on=BetweenSum,
    summary="The candidates let a clue be met in only one way, or in two that agree about a cell.",
    aliases=("near-maximum",),
)
def tight_sum(state: State, line: BetweenSum) -> list[Deduction]:
    """Each way places both blocks, and says which numbers lie between them and which outside. One
    of them is right, so whatever they all rule out is false."""
    return deductions(state, line, _TWO)


@technique(
    "block-layouts",
    "Block layouts",
    tier=3,
    cost=31,
    on=BetweenSum,
    probe=True,
    summary="A clue can be met in at most six ways, and they agree about a cell.",
)
def block_layouts(state: State, line: BetweenSum) -> list[Deduction]:
    """List where the blocks can stand so that the sum fits between them and the other numbers
    fit outside. One of those layouts is right, so whatever all of them rule out is false."""
    return deductions(state, line, _FEW) or deductions(state, line, _PAIRS)
