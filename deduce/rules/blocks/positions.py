"""Where a clue lets its line's two blocks stand."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from deduce.core.bits import is_single
from deduce.core.blocks import (
    BLOCK,
    Between,
    blocks_of,
    by_distance,
    by_filling,
    few_fillings,
    spans_among,
)
from deduce.core.combinations import LINES_KEPT, Place, merged, positions, sides, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.constraints.sums import BetweenSum
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.blocks._layouts import distance, doubtful, sum_of
from deduce.rules.deduction import Deduction
from deduce.rules.registry import technique
from deduce.rules.sums._views import View, deductions, entries_only
from deduce.rules.sums._words import Voice, alternatives

ROOM_FOR_CASES = 300  # characters
Reading = Callable[[Between, Domains], list[Place]]


class _BlockView(View[Between, None]):
    def keys(self, clue: Between, domains: Domains) -> Iterable[None]:
        return (None,) if doubtful(clue, domains) else ()


class Distances(_BlockView):
    """The pairs of positions that are far enough apart for the blocks, and near enough."""

    def allows(self, clue: Between, domains: Domains, key: None) -> Sequence[int] | None:
        return _spaced(clue, *sides(domains, NUMBERS))

    def words(self, voice: Voice, clue: Between, domains: Domains, key: None) -> str:
        start, pairs = distance(voice, clue), list(map(blocks_of, by_distance(clue, domains)))
        if len(pairs) <= 3:
            blocks = "the blocks" if clue.total else "they"
            where = alternatives(list(map(voice.cells, pairs)))
            return f"{start}, so {blocks} can only be at {where}."
        if sure := ~union([~pair for pair in pairs]):
            partners = voice.cells(union(pairs) & ~sure, "or")
            return f"{start}, so one block is at {voice.cells(sure)} and the other at {partners}."
        lonely = voice.cells(positions(domains, BLOCK) & ~union(pairs), "or")
        spaced = "at that distance" if clue.total else "beside it"
        return f"{start}, and a block at {lonely} would have no partner {spaced}."


@lru_cache(maxsize=LINES_KEPT)
def _spaced(clue: Between, may_be_numbers: int, may_be_blocks: int) -> Domains | None:
    if not (pairs := list(map(blocks_of, spans_among(clue, may_be_numbers, may_be_blocks)))):
        return None
    blocks, numbers = union(pairs), union([~pair for pair in pairs])
    return tuple(
        (blocks >> at & 1) * BLOCK | (numbers >> at & 1) * ~BLOCK for at in range(clue.size)
    )


class Layouts(_BlockView):
    """The pairs of blocks, with each combination that fits between them as a case."""

    def __init__(self, reading: Reading, most: int) -> None:
        self.reading, self.most = reading, most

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


_DISTANCES = Distances()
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
    return deductions(state, line, _FEW)
