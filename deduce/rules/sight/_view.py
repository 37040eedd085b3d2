"""What a clue sees along its four arms: how that misses its number, in words and on the board."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, highest, interval, is_single, lowest
from deduce.core.cache import remembered
from deduce.core.constraints.shading import Colouring
from deduce.core.constraints.sight import Lengths, Sight, makes
from deduce.core.facts import BLACK, WHITE, Fact, equals
from deduce.core.geometry import DIRECTIONS
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.kit.figures import Cue, area, clue, group
from deduce.rules.kit.premises import stated, widest
from deduce.rules.kit.words import HEADINGS, conclusion, listing, names

SightLayout = Sequence[int]  # a length for each arm


@remembered
def bounds(lengths: Lengths) -> tuple[SightLayout, SightLayout]:
    """How far each arm sees already, and how far it could."""
    return (*map(lowest, lengths),), (*map(highest, lengths),)


def is_out_of_bounds(lengths: Lengths, count: int) -> bool:
    least, most = bounds(lengths)
    return not sum(least) < count <= 1 + sum(most)


def other_than(length: int) -> int:
    return ~(1 << length)


def up_to(length: int) -> int:
    return interval(0, length + 1)


def jump(lengths: int, past: int) -> int:
    """An arm's next length, or -1. It skips the white cells, since a view cannot stop at one."""
    return lowest(lengths & ~up_to(past))


def lit(state: State, arm: Sequence[int], length: int, stops: bool = False) -> list[Fact]:
    """What is new if an arm is at least so long, or if it `stops` there."""
    end = [equals(cell, BLACK) for cell in arm[length : length + stops]]
    return state.news([*(equals(cell, WHITE) for cell in arm[:length]), *end])


def within(sight: Sight, layout: SightLayout, ways: Iterable[int] = DIRECTIONS) -> list[int]:
    """The cells that some arms of a layout see."""
    return [cell for way in ways for cell in sight.arms[way][: layout[way]]]


def ends(sight: Sight, layout: SightLayout, ways: Iterable[int] = DIRECTIONS) -> list[Fact]:
    """The black cells that stop them, where the border does not."""
    return [equals(cell, BLACK) for way in ways for cell in sight.arms[way][layout[way] :][:1]]


def clues_of(grid: Colouring) -> dict[int, Sight]:
    """By cell."""
    return grid.sheet.model.derived(_clues)[grid.sheet.index]


def _clues(model: Model) -> list[dict[int, Sight]]:
    return [{it.cell: it for it in model.on(sheet, Sight)} for sheet in model.sheets]


def open_clues(state: State, grid: Colouring) -> Iterator[tuple[Sight, Lengths]]:
    """The clues that still have a choice."""
    undecided = state.unplaced
    for sight in clues_of(grid).values():
        if sight.mask & undecided and state.holds(equals(sight.cell, WHITE)):
            lengths = sight.lengths(state.dom)
            if not all(map(is_single, lengths)) and makes(lengths, sight.count):
                yield sight, lengths


def grounds(
    state: State, sight: Sight, holds: Callable[[Lengths], object]
) -> tuple[Lengths, list[Fact]]:
    """The lengths that a reader sees, and the fewest known cells with which an argument holds.

    A what-if shows only the moves that it needs, so what it found and can do without is not seen.
    """

    def fits(backwards: tuple[int, ...]) -> object:
        return holds(sight.lengths_from(backwards[::-1]))

    cells = sight.scope[::-1]  # the far ones are the first to be dropped
    sources = state.dom, (state.base or state).dom, state.model.domains
    known, before, blank = (tuple([dom[cell] for cell in cells]) for dom in sources)
    shown = widest(known, [before], fits)
    return sight.lengths_from(shown[::-1]), stated(state, cells, widest(shown, [blank], fits))


def the(sight: Sight) -> str:
    return f"the {sight.count} at {sight.sheet.name(sight.square)}"


def cells(number: int) -> str:
    return f"{number} cell{'s' * (number != 1)}"


def arms_in_words(layout: SightLayout) -> list[str]:
    return [f"{length} {way}" for way, length in zip(HEADINGS, layout, strict=True) if length]


def tally(layout: SightLayout) -> str:
    """`4 cells (itself, 2 up and 1 left)`."""
    return f"{cells(1 + sum(layout))} ({listing(['itself', *arms_in_words(layout)])})"


def verdict(state: State, facts: Sequence[Fact]) -> str:
    return next(text for text in conclusion(state.model, facts) if len(text) < 90)


def pointed_at(sight: Sight) -> Cue:
    return clue(sight.cell, phrase=the(sight)[4:])


def view(sight: Sight, layout: SightLayout) -> Cue:
    """The cells that a clue sees with some lengths."""
    return area([sight.cell, *within(sight, layout)], phrase=cells(1 + sum(layout)))


def short_of_jumps(lengths: Lengths, count: int) -> SightLayout:
    """How far each arm can go without making too many, even if the others go no further."""
    least = bounds(lengths)[0]
    missing = count - 1 - sum(least)
    return [highest(it & up_to(seen + missing)) for it, seen in zip(lengths, least, strict=True)]


def subtlety(lengths: Lengths, count: int) -> int:
    """How hard it is to see that a number cannot be made; 3 if it can."""
    if is_out_of_bounds(lengths, count):
        return 0
    if 1 + sum(short_of_jumps(lengths, count)) < count:
        return 1
    return 3 if makes(lengths, count) else 2


class Miscount(NamedTuple):
    words: str  # they follow the clue's name
    figure: list[Cue]


def miscount(sight: Sight, lengths: Lengths) -> Miscount:
    """The plainest way to see that some lengths do not make a clue's number."""
    count, (least, most) = sight.count, bounds(lengths)
    if (seen := 1 + sum(least)) > count:
        return Miscount(f"sees {cells(seen)}, too many", [view(sight, least)])
    if 1 + sum(most) < count:
        return Miscount(f"has room for only {cells(1 + sum(most))}", [view(sight, most)])
    short = short_of_jumps(lengths, count)
    if 1 + sum(short) < count:
        ways = [way for way in range(4) if short[way] < most[way]]
        gates = [sight.arms[way][short[way]] for way in ways]
        further = {way: jump(lengths[way], short[way]) for way in ways}
        jumps = [cell for way in ways for cell in sight.arms[way][short[way] : further[way]]]
        over = min(seen - least[way] + further[way] for way in ways)
        where = names(sight.sheet.model, gates, "or")
        words = (
            f"sees at most {cells(1 + sum(short))} without {where}, and at least {over} with "
            f"{('it', 'either', 'any of them')[min(len(gates), 3) - 1]}"
        )
        return Miscount(words, [view(sight, short), group(jumps, hue=1, phrase=where)])
    gains = [
        f"{listing((it - least[way] for it in bits(lengths[way] & up_to(reach))[1:]), 'or')} {to}"
        for way, (to, reach) in enumerate(zip(HEADINGS, short, strict=True))
        if reach > least[way]
    ]
    words = (
        f"sees {cells(seen)}, and without going over can add only {', and '.join(gains)}, "
        f"which never makes exactly {count - seen} more"
    )
    return Miscount(words, [view(sight, least)])
