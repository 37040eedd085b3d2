"""Where a clue lets its line's two blocks stand."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import has, intersection, union
from deduce.core.blocks import BLOCK, BlockSum, blocks_of, by_distance, by_entries, spans_among
from deduce.core.cache import remembered
from deduce.core.combinations import positions, sides
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.constraints.sums import BetweenSum
from deduce.core.sites import MOST_CAUSES
from deduce.core.state import State
from deduce.rules.blocks._sites import BLOCK_SITES, distance
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.sums.arguments import Argument, deductions
from deduce.rules.kit.sums.trials import OnlySite, Trial
from deduce.rules.kit.sums.words import LineWords, alternatives
from deduce.rules.registry import technique


class Distances(Argument[BlockSum, None]):
    """The pairs of positions that are far enough apart for the blocks, and near enough."""

    def keys(self, clue: BlockSum, domains: Domains) -> Iterable[None]:
        return (None,)

    def allows(self, clue: BlockSum, domains: Domains, key: None) -> Sequence[int] | None:
        return _spaced(clue, *sides(domains, NUMBERS))

    def tell(self, words: LineWords, clue: BlockSum, domains: Domains, key: None) -> Iterator[str]:
        start, pairs = distance(words, clue), list(map(blocks_of, by_distance(clue, domains)))
        if len(pairs) <= 3:
            where = alternatives(list(map(words.cells, pairs)))
            yield f"{start}. {'The blocks' if clue.total else 'They'} can only be at {where}."
        elif sure := intersection(pairs):
            partners = words.cells(union(pairs) & ~sure, "or")
            yield f"{start}. One block must be at {words.cells(sure)}, and the other at {partners}."
        else:
            lonely = words.cells(positions(domains, BLOCK) & ~union(pairs), "or")
            spaced = "at that distance" if clue.total else "beside it"
            yield f"{start}, and a block at {lonely} would have no partner {spaced}."


@remembered
def _spaced(clue: BlockSum, may_be_numbers: int, may_be_blocks: int) -> Domains | None:
    if not (pairs := list(map(blocks_of, spans_among(clue, may_be_numbers, may_be_blocks)))):
        return None
    may, must = union(pairs), intersection(pairs)
    return tuple(
        BLOCK if has(must, at) else -1 if has(may, at) else NUMBERS for at in range(clue.size)
    )


class Fixed(Argument[BlockSum, None]):
    """The one pair of blocks, and the one combination, that the entries leave."""

    def keys(self, clue: BlockSum, domains: Domains) -> Iterable[None]:
        return (None,)

    def allows(self, clue: BlockSum, domains: Domains, key: None) -> Sequence[int] | None:
        layouts = by_entries(clue, domains)
        return layouts[0].fits if len(layouts) == 1 else None

    def tell(self, words: LineWords, clue: BlockSum, domains: Domains, key: None) -> Iterator[str]:
        (layout,) = by_entries(clue, domains)
        subject, blocks = words.its(f"sum {clue.total}"), words.cells(blocks_of(layout))
        words.draw_extent(0, layout.cover)
        if clue.total:
            made = words.additions([layout.numbers])
            yield f"{subject} can only be {made}, between blocks at {blocks}."
        else:
            yield f"{subject} fits only with its blocks at {blocks}."


_DISTANCES, _FIXED = Distances(), Fixed()
_TIGHT = OnlySite(BLOCK_SITES, 2), Trial(BLOCK_SITES, 2)
_LAYOUTS = OnlySite(BLOCK_SITES, MOST_CAUSES), Trial(BLOCK_SITES, MOST_CAUSES)


@technique(
    "block-distance",
    "Block distance",
    tier=1,
    cost=15,
    on=BetweenSum,
    summary="A sum needs a certain number of cells, which sets how far apart its blocks are.",
    aliases=("block-gap",),
)
@by_candidates
def block_distance(state: State, line: BetweenSum) -> Iterator[Deduction]:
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
@by_candidates
def fixed_sum(state: State, line: BetweenSum) -> Iterator[Deduction]:
    """The cells between the blocks hold exactly those numbers, and the cells outside the rest."""
    return deductions(state, line, _FIXED)


@technique(
    "tight-sum",
    "Tight sum",
    tier=2,
    cost=25,
    on=BetweenSum,
    by_cases=True,
    summary="A candidate leaves the blocks one or two places, where the sum cannot be made.",
    aliases=("near-maximum",),
)
@by_candidates
def tight_sum(state: State, line: BetweenSum) -> Iterator[Deduction]:
    """Once the blocks stand, the cells between them must make the clue, and those outside the rest
    of the line's total. If either lacks a number that it needs, the blocks do not stand so."""
    return deductions(state, line, *_TIGHT)


@technique(
    "block-layouts",
    "Block layouts",
    tier=3,
    cost=31,
    on=BetweenSum,
    by_cases=True,
    summary="The blocks have a few places, and those that a candidate would leave them all fail.",
    formerly=("either-side",),
)
@by_candidates
def block_layouts(state: State, line: BetweenSum) -> Iterator[Deduction]:
    """List where the blocks can stand. A place fails if the sum does not fit between them, or the
    other numbers outside. A candidate that would leave only such places goes, and a last place is
    right."""
    return deductions(state, line, *_LAYOUTS)
