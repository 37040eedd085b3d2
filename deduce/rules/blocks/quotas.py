"""Counting the blocks that two or three parallel lines take from the lines across them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from deduce.core.bits import bits, has, intersection, mask_of, union
from deduce.core.blocks import BLOCK
from deduce.core.cache import remembered
from deduce.core.combinations import positions
from deduce.core.constraints.base import Constraint, Domains
from deduce.core.constraints.quotas import BlockGrid, BlockLine, BlockQuota
from deduce.core.facts import EMPTY, Fact, differs, equals, is_positive, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area, clue, group, note
from deduce.rules.kit.sums.arguments import line_premises
from deduce.rules.kit.words import capitalised, line_name, listing, names, spelled
from deduce.rules.registry import technique

Bound = Callable[[Iterable[int]], int]  # min or max


@remembered
def _bands(size: int) -> list[int]:
    """Sets of two or three positions. Three lines have six blocks: as many as a step may name."""
    return [mask_of(band) for width in (2, 3) for band in combinations(range(size), width)]


@remembered
def _shares(size: int, pairs: tuple[int, ...]) -> tuple[int, int]:
    """The fewest and the most blocks that a line puts in each band, one byte to a band."""
    always_one = always_two = -1
    ever_one = ever_two = 0
    for pair in pairs:
        first, second = (_holding(size, position) for position in bits(pair))
        always_one, always_two = always_one & (first | second), always_two & first & second
        ever_one, ever_two = ever_one | first | second, ever_two | first & second
    return always_one + always_two, ever_one + ever_two


@remembered
def _holding(size: int, position: int) -> int:
    return int.from_bytes([has(band, position) for band in _bands(size)], "little")


@technique(
    "block-quota",
    "Block quota",
    tier=3,
    cost=35,
    on=BlockGrid,
    summary="The rows must put all the blocks of a few columns there, or can only just do so.",
    aliases=("block-fish",),
)
def block_quota(state: State, grid: BlockGrid) -> Iterator[Deduction]:
    """Two columns hold four blocks, and three hold six. If the rows' clues already force that many
    into them, no row puts in more than it must. If they allow only just that many, every row puts
    in all that it can. The same goes with rows and columns exchanged."""
    size = len(grid.lines)
    known = [line.read(state) for line in grid.lines]
    pairs = [line.pairs(domains) for line, domains in zip(grid.lines, known, strict=True)]
    if not all(pairs):
        return
    bands = _bands(size)
    totals = map(sum, zip(*[_shares(size, each) for each in pairs], strict=True))
    fewest, most = (total.to_bytes(len(bands), "little") for total in totals)
    for band, low, high in zip(bands, fewest, most, strict=True):
        if low != high and 2 * band.bit_count() in (low, high):
            bound: Bound = min if low == 2 * band.bit_count() else max
            facts = [
                fact
                for line, domains in zip(grid.lines, known, strict=True)
                for fact in _settled(line, domains, band, bound)
            ]
            if facts:
                yield Deduction(facts, _why_quota, grid, band, bound, facts).sized(band.bit_count())


def _share(line: BlockLine, domains: Domains, band: int, bound: Bound) -> int:
    return bound([(pair & band).bit_count() for pair in line.pairs(domains)])


def _settled(line: BlockLine, domains: Domains, band: int, bound: Bound) -> list[Fact]:
    """What a line learns when its share of a band is held to a bound."""
    pairs, share = line.pairs(domains), _share(line, domains, band, bound)
    kept = [pair for pair in pairs if (pair & band).bit_count() == share]
    if len(kept) == len(pairs):
        return []
    unsure = positions(domains, BLOCK) & positions(domains, ~BLOCK)
    blocks, numbers = intersection(kept), ~union(kept)
    if not share:
        blocks, numbers = 0, band
    return [equals(line.cells[at], EMPTY) for at in bits(unsure & blocks)] + [
        differs(line.cells[at], EMPTY) for at in bits(unsure & numbers)
    ]


def _holds(
    line: BlockLine, band: int, bound: Bound, share: int, learned: Sequence[Fact], domains: Domains
) -> bool:
    same = _share(line, domains, band, bound) == share
    return same and {*learned} <= {*_settled(line, domains, band, bound)}


def _why_quota(
    state: State, grid: BlockGrid, band: int, bound: Bound, facts: Sequence[Fact]
) -> Reason:
    cited: list[Constraint] = [BlockQuota(grid, bits(band))]
    premises, shares = [], []
    cells = [line.cells[at] for line in grid.lines for at in bits(band)]
    figure = [area(cells, phrase=capitalised(_lines(grid, grid.across, bits(band))))]
    for line in grid.lines:
        known = line.read(state)
        share, learned = _share(line, known, band, bound), tuple(_settled(line, known, band, bound))
        premises += line_premises(state, line.cells, _holds, line, band, bound, share, learned)[1]
        shares.append(share)
        if line.sum and (share or bound is max):
            cited.append(line.sum)
            figure.append(clue(line.sum))
        if share:
            places = [line.cells[at] for at in bits(band & union(line.pairs(known)))]
            figure.append(group(facts=[equals(cell, EMPTY) for cell in places], hue=1))
            figure.append(note([line.name], f"{'≥' if bound is min else '≤'}{share}", hue=1))
    text = f"{_tally(grid, band, bound, shares)} So {_outcome(state, facts)}."
    return Reason(text, cited, premises, figure=figure)


def _lines(grid: BlockGrid, axis: str, indexes: Sequence[int]) -> str:
    noun = ("row" if axis == "r" else "column") + "s" * (len(indexes) > 1)
    return line_name(f"{grid.sheet.prefix}{noun} {listing(index + 1 for index in indexes)}")


def _tally(grid: BlockGrid, band: int, bound: Bound, shares: Sequence[int]) -> str:
    parts = []
    for share in (2, 1):
        if givers := [index for index, each in enumerate(shares) if each == share]:
            each = "each of " * (len(givers) > 1)
            parts.append(f"{spelled(share)} from {each}{_lines(grid, grid.axis, givers)}")
    noun = "row" if grid.axis == "r" else "column"
    title = capitalised(_lines(grid, grid.across, bits(band)))
    start = f"{title} hold {spelled(2 * band.bit_count())} blocks. "
    start += f"Going by how far apart each {noun}'s blocks stand, they get"
    if bound is min:
        return f"{start} at least {' and '.join(parts)}. That is all of them: no {noun} gives more."
    rest = ", and none from the rest" * (0 in shares)
    return f"{start} at most {' and '.join(parts)}{rest}. All of those are needed."


def _outcome(state: State, facts: Sequence[Fact]) -> str:
    clauses = []
    for holds, one, many in ((True, "a block", "blocks"), (False, "a number", "numbers")):
        if cells := [var_of(fact) for fact in facts if is_positive(fact) == holds]:
            verb = f"are {many}" if cells[1:] else f"is {one}"
            clauses.append(f"{names(state.model, cells, most=6)} {verb}")
    return ", and ".join(clauses)
