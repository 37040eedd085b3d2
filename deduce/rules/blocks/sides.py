"""Which numbers lie between a line's blocks, and which outside, going by the entries."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits, has, intersection, interval, is_single, mask_of, union
from deduce.core.blocks import BLOCK, BlockSum, blocks_of, by_distance, by_entries
from deduce.core.cache import remembered
from deduce.core.combinations import SumLayout, entries_only
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import BetweenSum
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import area
from deduce.rules.kit.sums.arguments import Argument, deductions
from deduce.rules.kit.sums.words import LineWords, alternatives, cell_count
from deduce.rules.registry import technique

MOST_PAIRS = 3  # of blocks, that a text names


def _reading(clue: BlockSum, domains: Domains) -> tuple[list[int], list[SumLayout]]:
    """The combinations that the entries leave, and the places for the blocks."""
    layouts = by_entries(clue, domains)
    spans = list({layout[:2]: layout for layout in layouts}.values())
    # Pairs of blocks that are too many to name are judged by their distance alone.
    spans = spans if len(spans) <= MOST_PAIRS else by_distance(clue, domains)
    return list({layout.numbers: None for layout in layouts}), spans


def _numbers(clue: BlockSum, ways: Sequence[int], between: bool) -> int:
    """Those on one side. Among many combinations, it takes a number too large for the other."""
    if len(ways) <= MOST_CASES:
        return clue.members & (intersection(ways) if between else ~union(ways))
    limit = sum(clue.numbers) - clue.total if between else clue.total
    return clue.members & ~interval(0, limit + 1)


@remembered
def _allowed(clue: BlockSum, entries: Domains, between: bool) -> Sequence[int] | None:
    ways, spans = _reading(clue, entries)
    if not ways:
        return None
    room = union(it.cover if between else ~(it.cover | blocks_of(it)) for it in spans)
    numbers = _numbers(clue, ways, between)
    return [-1 if has(room, at) else ~numbers for at in range(clue.size)]


class BetweenOrOutside(Argument[BlockSum, bool]):
    """Numbers that are in every combination (the key is true), or in none."""

    def keys(self, clue: BlockSum, domains: Domains) -> Iterable[bool]:
        return True, False

    def allows(self, clue: BlockSum, domains: Domains, key: bool) -> Sequence[int] | None:
        return _allowed(clue, entries_only(domains, clue.members), key)

    def tell(self, words: LineWords, clue: BlockSum, domains: Domains, key: bool) -> Iterator[str]:
        ways, spans = _reading(clue, domains)
        lost = union(domains[at] for at in bits(words.about))
        numbers, start = _numbers(clue, ways, key) & lost, words.its(f"sum {clue.total}")
        given = ""
        if not clue.total:
            start += " has nothing between its blocks"
        elif len(ways) <= MOST_CASES:
            start += f" can only be {words.additions(ways)}"
            lengths = {it.end - it.start for it in by_distance(clue, domains)}
            dead = [it for length in lengths for it in clue.by_length[length] if it not in ways]
            given = words.given(domains, union(it ^ intersection(ways) for it in dead))
            if not given and lengths != clue.by_length.keys():
                given = f"with room for {cell_count(lengths)}, "
        elif key:
            start += f" leaves only {sum(clue.numbers) - clue.total} over"
        else:
            start += f" is less than {bits(numbers)[0]}"
        side = f"{'lies' if is_single(numbers) else 'lie'} {'between' if key else 'outside'}"
        text = f"{start}, so {words.values(numbers, 'and')} {side} the blocks."
        reach = _out_of_reach(words, clue, spans, key)
        yield f"{given}{text} {reach}"
        yield f"{text} {reach}"
        yield text


def _out_of_reach(
    words: LineWords, clue: BlockSum, spans: Sequence[SumLayout], between: bool
) -> str:
    """Why the cells that a step is about cannot be between the blocks, or cannot be outside."""
    if between and not words.about & ~mask_of([0, clue.size - 1]):
        words.draw_extent(0, interval(1, clue.size - 1), "between the blocks")
        return "An end of the line is never between them."
    if len(spans) <= MOST_PAIRS:
        for span in spans:
            words.draw_case(
                words.facts(blocks_of(span), BLOCK), phrase=words.cells(blocks_of(span))
            )
        pairs = [words.cells(blocks_of(span)) for span in spans]
        return f"The blocks can only be at {alternatives(pairs)}."
    apart = f"with {cell_count(clue.by_length)} between them" if clue.total else "side by side"
    if between:
        words.draw_extent(0, union(span.cover for span in spans), "between the blocks")
        return f"No two possible blocks {apart} enclose {words.cells(words.about, 'or')}."
    first, second = max(span.start for span in spans) - 1, min(span.end for span in spans)
    never = interval(first, second + 1)
    words.figure.append(area(words.variables(never), phrase="always cover or enclose"))
    return f"Standing {apart}, they always cover or enclose {words.cells(never)}."


_SIDES = BetweenOrOutside()


@technique(
    "between-or-outside",
    "Between or outside",
    tier=2,
    cost=21,
    on=BetweenSum,
    summary="A number is in every combination that makes a clue, or in none.",
    aliases=("sum-sides",),
)
@by_candidates
def between_or_outside(state: State, line: BetweenSum) -> Iterator[Deduction]:
    """A number that the sum cannot do without lies between the blocks, and one that it cannot use
    lies outside them. Either way it leaves the cells that cannot be on that side."""
    return deductions(state, line, _SIDES)
