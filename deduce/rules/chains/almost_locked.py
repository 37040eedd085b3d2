"""Patterns made of two almost locked sets."""

from collections.abc import Iterator
from itertools import combinations, product

from deduce.core.bits import bits, is_single, lowest, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.houses import House, HouseGrid, cells_of
from deduce.core.facts import EMPTY, Fact
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.chains._almost import LARGE, SMALL, Almost, almost_locked_sets, in_house
from deduce.rules.chains._candidates import Candidates, candidates_of, cells_in, open_candidates
from deduce.rules.chains._grounds import LinkGrounds, facts_of
from deduce.rules.chains._links import Chain, through
from deduce.rules.chains._telling import SMALL_SETS, deductions, patterns
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.figures import Cue, area, group, weak
from deduce.rules.kit.premises import absent, candidates
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import cell_names, digit_word, line_name, removals, spelled, values
from deduce.rules.registry import technique

MOST_CELLS = 6  # of a Sue de Coq


@technique(
    "wxyz-wing",
    "WXYZ-wing",
    tier=3,
    cost=38,
    on=HouseGrid,
    summary="Three cells of a house have four candidates between them, and a cell with just two of "
    "those, X and Z, sees all their Xs.",
    aliases=("bent-quad",),
)
def wxyz_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If the lone cell is not Z it is X, and the three must use all their other digits, Z among
    them. So a cell that sees every Z of the four cannot be Z.
    """
    return _small_patterns(state, grid, wing=True)


@technique(
    "als-xz",
    "Almost locked sets",
    tier=3,
    cost=38,
    on=HouseGrid,
    summary="Two groups of one or two cells, each in a house and with one candidate to spare, "
    "share a digit X that only one of them can take, and another digit Z.",
    aliases=("als", "als-xz-rule"),
)
def als_xz(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The group that goes without X has to use all its other candidates, Z among them. So a cell
    that sees every Z in both groups cannot be Z.
    """
    return _small_patterns(state, grid, wing=False)


@technique(
    "large-als-xz",
    "Large almost locked sets",
    tier=4,
    cost=45,
    on=HouseGrid,
    summary="Two almost locked sets that share X and Z have five to eight cells between them.",
)
def large_als_xz(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The argument is that of two small sets, but there is enough to hold in mind that each case
    is followed on the board: one set goes without X, and so has a Z.
    """
    offered, sets = set(), almost_locked_sets(state, grid, LARGE)
    for chain, targets in _linked(state, sets, range(SMALL_SETS + 1, 2 * LARGE + 1)):
        if targets not in offered:
            offered.add(targets)
            yield from deductions(state, chain, targets, _two_sets)


def _small_patterns(state: State, grid: HouseGrid, wing: bool) -> Iterator[Deduction]:
    for chain, targets in _small_pairs(state, grid):
        if (chain[-1].cells.bit_count() == SMALL) == wing:
            yield from patterns(state, chain, targets, _two_sets)


@by_position
def _small_pairs(state: State, grid: HouseGrid) -> list[tuple[Chain, Candidates]]:
    return list(_linked(state, almost_locked_sets(state, grid), range(2, SMALL_SETS + 1)))


def _linked(state: State, sets: list[Almost], totals: range) -> Iterator[tuple[Chain, Candidates]]:
    """Two sets, as a chain from Z through X to Z, and what it removes. Fewest cells first."""
    model, live = state.model, open_candidates(state)
    by_size = [list[Almost]() for _ in range(totals.stop)]
    for each in sets:
        by_size[each.cells.bit_count()].append(each)
    for total in totals:
        for size in range(1, total // 2 + 1):
            for index, first in enumerate(by_size[size]):
                cells, seen = first.cells, first.seen & live
                others = by_size[total - size][index + 1 if 2 * size == total else 0 :]
                for last in [it for it in others if seen & it.own]:
                    if seen & last.seen and first.own & last.seen and not cells & last.cells:
                        yield from _joined(model, first, last, seen & last.seen)


def _joined(
    model: Model, first: Almost, last: Almost, doomed: Candidates
) -> Iterator[tuple[Chain, Candidates]]:
    shared, unseen = first.digits & last.digits, last.own & ~first.seen
    for link in bits(shared) if not is_single(shared) else ():
        if not cells_in(model, unseen, link):
            for digit in bits(shared ^ 1 << link):
                if cells := cells_in(model, doomed, digit):
                    chain = through(first, digit, link), through(last, link, digit)
                    yield chain, candidates_of(model, (digit, cells))


def _two_sets(grounds: LinkGrounds, chain: Chain) -> tuple[list[str], list[Cue]]:
    model, (first, last) = grounds.model, chain
    shared, sure = (digit_word(model, first.cells, node[0]) for node in (first.on, first.off))
    contents, figure = [], []
    for hue, (label, link) in enumerate(zip("AB", chain, strict=True)):
        cells, count = cell_names(model, link.cells), link.cells.bit_count()
        digits = values(model, lowest(link.cells), grounds.digits_in(link.cells), "or")
        holds = f"is {digits}" if count == 1 else f"hold {spelled(count)} of {digits}"
        contents.append(
            f"{cells} ({label}) {holds.replace(' or ', ' and ') if count > 1 else holds}"
        )
        figure.append(group(bits(link.cells), (), hue, label, cells))
    meet = f"The {shared}s of A and B see each other"
    grounds.clash(first.on, last.off)
    figure += [
        group((), facts_of(first.on, last.off), 2, phrase=f"The {shared}s of A and B"),
        group((), facts_of(first.off, last.on), 3, phrase=f"must use its {sure}"),
        weak(facts_of(first.on), facts_of(last.off), meet),
    ]
    text = f"{'; '.join(contents)}. {meet}, so one group has no {shared} and must use its {sure}."
    return [text], figure


@technique(
    "sue-de-coq",
    "Sue de Coq",
    tier=3,
    cost=39,
    on=HouseGrid,
    when=lambda grid: not all(house.is_line for house in grid.houses),
    summary="Some cells where a line meets a box, with a few more from each, have as many "
    "candidates as cells, and the line's extra cells share none with the box's.",
    aliases=("two-sector-disjoint-subsets",),
)
def sue_de_coq(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """No digit can appear twice among the cells, so each appears exactly once, and leaves the
    rest of the house that holds all its places.
    """
    usable = ~(state.placed | state.can[EMPTY])
    sets = {house: in_house(state, house) for house in grid.houses}
    for line, box in _meetings(grid):
        crossing = cells_of(box.mask & line.mask & usable)
        for core in (*combinations(crossing, 2), *combinations(crossing, 3)):
            digits = union(state.dom[cell] for cell in core)
            if len(core) + 2 <= digits.bit_count() <= MOST_CELLS:
                yield from _around(state, mask_of(core), digits, (sets[line], sets[box]))


@remembered
def _meetings(grid: HouseGrid) -> list[tuple[House, House]]:
    return [
        (line, box)
        for box, line in product(grid.houses, repeat=2)
        if line.is_line and not box.is_line and line.mask & box.mask
    ]


def _around(
    state: State, middle: int, digits: int, sides: tuple[list[Almost], list[Almost]]
) -> Iterator[Deduction]:
    arms = (
        [it for it in side if not it.cells & middle and (it.digits & digits).bit_count() > 1]
        for side in sides
    )
    for first, second in product(*arms):
        if first.digits & second.digits:
            continue
        members, every = middle | first.cells | second.cells, digits | first.digits | second.digits
        if every.bit_count() == members.bit_count() <= MOST_CELLS:
            facts = {
                fact: None
                for arm, other in ((first, second), (second, first))
                for digit in bits(every & ~other.digits)
                for fact in absent(arm.house.mask & state.can[digit] & ~members, digit)
            }
            if facts:
                args = (first, second), middle, every, list(facts)
                yield Deduction(list(facts), _why_sue, *args).sized(members.bit_count())


def _why_sue(
    state: State, arms: tuple[Almost, Almost], middle: int, every: int, facts: list[Fact]
) -> Reason:
    model, grounds = state.model, Grounds(state, *(arm.house for arm in arms))
    core, count = cell_names(model, middle), spelled(every.bit_count())
    figure, told = [group(bits(middle), candidates(state, middle), 2, phrase=core)], []
    grounds.limit(middle, every)
    for hue, arm in enumerate(arms):
        cells, home = cell_names(model, arm.cells), line_name(arm.house.name)
        grounds.limit(arm.cells, arm.digits)
        told.append(f"{cells} ({values(model, lowest(middle), arm.digits)}) from {home}")
        figure.append(group(bits(arm.cells), candidates(state, arm.cells), hue, phrase=cells))
        figure.append(area([arm.house], hue, phrase=home))
    text = (
        f"To {core}, add {told[0]}, and {told[1]}. Those {count} cells have {count} digits: "
        f"{values(model, lowest(middle), every)}. Each digit's places among them share one of "
        f"those houses, so none repeats and all are used. That removes "
        f"{removals(model, facts, 90)}."
    )
    return grounds.reason(text, figure=figure)
