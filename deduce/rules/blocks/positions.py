"""Where a clue lets its line's two blocks stand."""

from collections.abc import Callable, Iterable, Sequence

from deduce.core.blocks import BLOCK, Between, blocks_of, by_distance, by_filling
from deduce.core.combinations import Place, crossed, positions, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import BetweenSum
from deduce.core.state import State
from deduce.rules.blocks._words import between, sum_of
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.registry import breach, technique
from deduce.rules.sums._views import MOST_CASES, View, deductions, fewest_premises
from deduce.rules.sums._words import Voice, cell_count
from deduce.rules.words import capitalised


class Pairs(View[Between, None]):
    """The pairs of positions that are left for the blocks."""

    def __init__(self, reading: Callable[[Between, Domains], list[Place]], most: int) -> None:
        self.reading, self.most = reading, most

    def keys(self, clue: Between, domains: Domains) -> Iterable[None]:
        return (None,)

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
        pairs = [voice.cells(pair) for pair in self.pairs(clue, domains)]
        return ", or ".join(pairs) if len(pairs) < 3 else f"{'; '.join(pairs[:-1])}; or {pairs[-1]}"

    def words(self, voice: Voice, clue: Between, domains: Domains, key: None) -> str:
        return (
            f"{sum_of(voice, clue)} fits the candidates, between the blocks and outside them, "
            f"only with the blocks at {self.listed(voice, clue, domains)}."
        )


class Distances(Pairs):
    def words(self, voice: Voice, clue: Between, domains: Domains, key: None) -> str:
        start = _distance(voice, clue)
        if len(self.pairs(clue, domains)) <= 3:
            return f"{start}, which leaves them only {self.listed(voice, clue, domains)}."
        lonely = positions(domains, BLOCK) & ~union(self.pairs(clue, domains))
        if lonely and BLOCK not in domains:
            return f"{start}, and a block at {voice.cells(lonely, 'or')} would have no partner."
        pairs = self.pairs(clue, domains)
        sure = ~union([~pair for pair in pairs])
        partners = voice.cells(union(pairs) & ~sure, "or")
        return f"{start}: one is at {voice.cells(sure)}, so the other is at {partners}."


def _distance(voice: Voice, clue: Between) -> str:
    if not clue.total:
        return f"{sum_of(voice, clue)} puts its blocks side by side"
    lengths = cell_count(map(int.bit_count, clue.combinations))
    ways = f" ({voice.additions(clue.combinations)})" if len(clue.combinations) <= 3 else ""
    ways = "" if ways == f" ({clue.total})" else ways
    return f"{sum_of(voice, clue)}{ways} takes {lengths} between its blocks"


class Layouts(View[Between, None]):
    """The pairs of blocks, with each combination that fits between them as a case."""

    def __init__(self, most: int) -> None:
        self.most = most

    def keys(self, clue: Between, domains: Domains) -> Iterable[None]:
        return (None,)

    def allows(self, clue: Between, domains: Domains, key: None) -> Sequence[int] | None:
        places = by_filling(clue, domains)
        if not 0 < len(places) <= self.most:
            return None
        return [union(cell) for cell in zip(*[place.fits for place in places], strict=True)]

    def words(self, voice: Voice, clue: Between, domains: Domains, key: None) -> str:
        pairs: dict[int, list[int]] = {}
        for place in by_filling(clue, domains):
            pairs.setdefault(blocks_of(place), []).append(place.numbers)
        cases = [between(voice, pair, ways) for pair, ways in pairs.items()]
        told = ", or ".join(cases) if len(cases) < 3 else f"{'; '.join(cases[:-1])}; or {cases[-1]}"
        return f"{sum_of(voice, clue)} can only be {told}."


_DISTANCES, _PAIRS = Distances(by_distance, 99), Pairs(by_filling, MOST_CASES)
_ONE, _TWO, _FEW = Layouts(1), Layouts(2), Layouts(MOST_CASES)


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
    summary="A clue has only one pair of blocks left, and one way to make its sum between them.",
)
def fixed_sum(state: State, line: BetweenSum) -> list[Deduction]:
    """The cells between the blocks hold exactly those numbers, and the cells outside the rest."""
    return deductions(state, line, _ONE)


@technique(
    "two-way-sum",
    "Two-way sum",
    tier=2,
    cost=25,
    on=BetweenSum,
    summary="A clue can be met in only two ways, and they agree about a cell.",
    aliases=("near-maximum",),
)
def two_way_sum(state: State, line: BetweenSum) -> list[Deduction]:
    """Each way places both blocks, and says which numbers lie between them and which outside. One
    of the two is right, so whatever both rule out is false."""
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


@breach(BetweenSum)
def _broken_sum(state: State, line: BetweenSum) -> Reason:
    voice, clue = Voice(line), line.clue
    if not clue.combinations:
        return Reason(f"{sum_of(voice, clue)} is more than all its numbers make.", [line], [])
    if not by_distance(clue, crossed(line.read(state))):
        _, premises = fewest_premises(state, line.scope, lambda left: not by_distance(clue, left))
        return Reason(f"{_distance(voice, clue)}, and no such pair is left.", [line], premises)
    domains, premises = fewest_premises(state, line.scope, line.rules_out)
    pairs = [blocks_of(place) for place in by_distance(clue, domains)]
    where = f"at {voice.cells(pairs[0])}" if len(pairs) == 1 else "anywhere"
    ways = f" ({voice.additions(clue.combinations)})" if 1 < len(clue.combinations) <= 4 else ""
    text = (
        f"{capitalised(line.line)} cannot have {clue.total}{ways} between blocks {where} "
        "and its other numbers outside."
    )
    return Reason(text, [line], premises)
