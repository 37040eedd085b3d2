"""Which numbers lie between a line's blocks, and which outside."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from deduce.core.bits import bits, is_single
from deduce.core.blocks import BLOCK, Between, blocks_of, by_distance, by_filling
from deduce.core.combinations import LINES_KEPT, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import BetweenSum
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.blocks._layouts import doubtful, sum_of
from deduce.rules.deduction import Deduction
from deduce.rules.kit.words import uncapitalised
from deduce.rules.registry import technique
from deduce.rules.sums._views import View, deductions
from deduce.rules.sums._words import Voice, alternatives, cell_count

ROOM_FOR_ROLES = 320  # characters, which leaves room for the conclusion


@lru_cache(maxsize=LINES_KEPT)
def _ways(clue: Between, domains: Domains) -> tuple[list[int], int, int]:
    """The combinations that fit, the positions that may be between, and those maybe outside."""
    places = by_filling(clue, domains)
    ways = list({place[2]: None for place in places})
    # Pairs of blocks that are too many to name are judged by their distance alone.
    if len({place[:2] for place in places}) > MOST_CASES:
        places = by_distance(clue, domains)
    inner = outer = 0
    for start, end, _, _ in places:
        inner |= (1 << end) - (1 << start)
        outer |= ~((2 << end) - (1 << start - 1))
    return ways, inner, outer


def _few_pairs(voice: Voice, clue: Between, domains: Domains) -> str:
    """A sentence on where the blocks can stand; none if there are too many places to name."""
    pairs = dict.fromkeys(map(blocks_of, by_filling(clue, domains)))
    if len(pairs) > MOST_CASES:
        return ""
    where = alternatives(list(map(voice.cells, pairs)))
    if len(pairs) == len(by_distance(clue, domains)):
        return f"The blocks can only be at {where}."
    return f"Every number finds a place only with the blocks at {where}."


def _out_of_reach(voice: Voice, clue: Between, domains: Domains, between: bool) -> str:
    """Why the cells that a step is about cannot be between the blocks, or cannot be outside."""
    if between and not voice.about & ~(1 | 1 << clue.size - 1):
        return "A cell at the end of the line is never between them."
    if pairs := _few_pairs(voice, clue, domains):
        return pairs
    spans = by_distance(clue, domains)
    apart = f"with {cell_count(clue.by_length)} between them" if clue.total else "side by side"
    if between:
        return f"No two possible blocks {apart} enclose {voice.cells(voice.about, 'or')}."
    first, second = max(span.start for span in spans) - 1, min(span.end for span in spans)
    return (
        f"Standing {apart}, the first is no later than {voice.cell(first)} and the second no "
        f"earlier than {voice.cell(second)}."
    )


class Sides(View[Between, bool]):
    """Numbers that are in every combination (the key is true), or in none."""

    def keys(self, clue: Between, domains: Domains) -> Iterable[bool]:
        return (True, False) if doubtful(clue, domains) else ()

    def allows(self, clue: Between, domains: Domains, key: bool) -> Sequence[int] | None:
        ways, inner, outer = _ways(clue, domains)
        if not ways:
            return None
        numbers, room = self.numbers(clue, ways, key), inner if key else outer
        return [-1 if room >> at & 1 else ~numbers for at in range(clue.size)]

    def numbers(self, clue: Between, ways: Sequence[int], key: bool) -> int:
        if len(ways) <= MOST_CASES:
            return clue.members & ~union([~way for way in ways] if key else ways)
        limit = sum(clue.numbers) - clue.total if key else clue.total
        return clue.members & -2 << limit

    def words(self, voice: Voice, clue: Between, domains: Domains, key: bool) -> str:
        ways = _ways(clue, domains)[0]
        numbers = self.numbers(clue, ways, key)
        if not clue.total:
            start = f"{sum_of(voice, clue)} has nothing between its blocks"
        elif len(ways) <= MOST_CASES:
            lone = "a lone " * any(map(is_single, ways))
            start = f"{sum_of(voice, clue)} can only be {lone}{voice.additions(ways)}"
        elif key:
            start = f"{sum_of(voice, clue)} leaves only {sum(clue.numbers) - clue.total} over"
        else:
            start = f"{sum_of(voice, clue)} is less than {bits(numbers)[0]}"
        side = "between" if key else "outside"
        verb = "lies" if is_single(numbers) else "lie"
        text = f"{start}, so {voice.values(numbers, 'and')} {verb} {side} the blocks."
        return f"{text} {_out_of_reach(voice, clue, domains, key)}"


def _roles(clue: Between, domains: Domains, at: int) -> tuple[set[int], set[int]]:
    """The sets of numbers that a cell can share a side with: between the blocks, and outside."""
    places = by_filling(clue, domains)
    inner = {numbers for start, end, numbers, _ in places if start <= at < end}
    outer = {clue.members & ~p[2] for p in places if not p[0] - 1 <= at <= p[1]}
    return inner, outer


class Roles(View[Between, int]):
    """What one position can be a part of."""

    def keys(self, clue: Between, domains: Domains) -> Iterable[int]:
        return doubtful(clue, domains)

    def allows(self, clue: Between, domains: Domains, key: int) -> Sequence[int] | None:
        inner, outer = _roles(clue, domains, key)
        if len(inner) + len(outer) > MOST_CASES or not by_filling(clue, domains):
            return None
        allowed = [-1] * clue.size
        allowed[key] = union([BLOCK, *inner, *outer])
        return allowed

    def words(self, voice: Voice, clue: Between, domains: Domains, key: int) -> str:
        inner, outer = _roles(clue, domains, key)
        start, cell = sum_of(voice, clue), voice.cell(key)
        if not inner and not outer:
            pairs = union(list(map(blocks_of, by_filling(clue, domains))))
            return (
                f"With {uncapitalised(start)}, every number finds a place only if one block is at "
                f"{cell} and the other at {voice.cells(pairs & ~(1 << key), 'or')}."
            )
        within = f"only as part of {voice.additions(inner)}"
        rest = sum(clue.numbers) - clue.total
        around = f"only as part of the other {rest} ({voice.additions(outer)})"
        inside = f"can be between the blocks {within}" if inner else "is never between the blocks"
        outside = f"can be outside them {around}" if outer else "is never outside them"
        text = f"For {uncapitalised(start)}, {cell} {inside}, and {outside}."
        longer = f"{_few_pairs(voice, clue, domains)} {text}".lstrip()
        return text if (inner and outer) or len(longer) > ROOM_FOR_ROLES else longer


_SIDES, _ROLES = Sides(), Roles()


@technique(
    "between-or-outside",
    "Between or outside",
    tier=2,
    cost=21,
    on=BetweenSum,
    summary="A number is in every combination that makes a clue, or in none.",
    aliases=("sum-sides",),
)
def between_or_outside(state: State, line: BetweenSum) -> list[Deduction]:
    """A number that the sum cannot do without lies between the blocks, and one that it cannot use
    lies outside them. Either way it leaves the cells that cannot be on that side."""
    return deductions(state, line, _SIDES)


@technique(
    "either-side",
    "Either side",
    tier=3,
    cost=32,
    on=BetweenSum,
    probe=True,
    summary="A candidate is of no use to its cell, whether between the blocks or outside them.",
)
def either_side(state: State, line: BetweenSum) -> list[Deduction]:
    """Between the blocks, a cell helps to make the clue; outside them, it helps to make the rest
    of the line's total. A number in none of the combinations that reach the cell cannot go
    there."""
    return deductions(state, line, _ROLES)
