"""A candidate that would leave two or three choices with options that cannot stand together."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deduce.core.bits import bits, has, intersection, is_single, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.relations import NOT_CONSECUTIVE, Neighbourhood
from deduce.core.facts import differs
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.clashes import Clashes, has_edge_rules
from deduce.rules.registry import technique
from deduce.rules.relations._choices import OneOf, why_pair, why_wing

MOST_LEFT = 3  # options that the candidate leaves to each choice


class Pinch(NamedTuple):
    """With the target true, each option left to the pivot leaves one of the wings none."""

    size: int  # the options that are left, in all
    target: int
    pivot: OneOf
    wings: Sequence[tuple[int, OneOf]]  # each with the pivot's options that empty it


def _choices(state: State, grid: HouseGrid, clashes: Clashes) -> list[OneOf]:
    cells = bits(grid.mask & ~state.placed)
    found = {it: OneOf(it) for it in (clashes.of_cell(cell, state.dom[cell]) for cell in cells)}
    for house in grid.houses:
        for digit in bits(house.required):
            places = state.can[digit] & house.mask
            if 2 <= places.bit_count() <= MOST_CASES and not places & state.placed:
                options = clashes.of_digit(digit, places)
                found.setdefault(options, OneOf(options, house))
    return list(found.values())


@remembered
def _emptying(clashes: Clashes, options: int) -> list[tuple[int, int]]:
    """Pairs of sets of candidates, such that one from each together rule all the options out."""
    pairs = [(~options, ~options)]
    for denied in map(clashes.denied, bits(options)):
        split = [
            pair
            for these, those in pairs
            for pair in ((these & denied, those), (these & ~denied, those & denied))
        ]
        pairs = [(these, those) for these, those in split if these and those]
    return [(these, those) for these, those in pairs if these > 0 and those > 0]


@by_position
def _pinches(state: State, grid: HouseGrid) -> list[Pinch]:
    clashes = state.model.derived(Clashes)
    choices, live = _choices(state, grid, clashes), clashes.open_candidates(state)
    # By candidate: the choices that it narrows, each with the candidates that would finish it off.
    threats: dict[int, list[tuple[OneOf, int]]] = {it: [] for it in bits(live)}
    foes = {it: clashes.denied(it) for it in threats}
    for choice in choices:
        for these, those in _emptying(clashes, choice.options):
            if those & live:
                for option in bits(these & live):
                    threats[option].append((choice, those))
                    foes[option] |= those
    found = [
        pinch
        for pivot in choices
        for target in bits(
            live & ~pivot.options & intersection(foes[it] for it in bits(pivot.options))
        )
        if (pinch := _pinch(clashes, target, pivot, threats))
    ]
    return sorted(found, key=lambda pinch: pinch.size)


def _pinch(
    clashes: Clashes,
    target: int,
    pivot: OneOf,
    threats: dict[int, list[tuple[OneOf, int]]],
) -> Pinch | None:
    """The smallest one in which a rule on an edge plays a part. The others are plain Sudoku's."""
    spared = ~clashes.denied(target)
    if not 0 < (left := pivot.options & spared).bit_count() <= MOST_LEFT:
        return None
    emptied: dict[OneOf, int] = {}
    for option in bits(left):
        for wing, foes in threats[option]:
            if has(foes, target) and 0 < (wing.options & spared).bit_count() <= MOST_LEFT:
                emptied[wing] = emptied.get(wing, 0) | 1 << option
    wingings = [
        [(left, wing)]
        for wing, options in emptied.items()
        if options == left and left.bit_count() * (wing.options & spared).bit_count() <= MOST_CASES
    ] or [
        [(these, one), (left & ~these, other)]
        for (one, these), (other, those) in combinations(emptied.items(), 2)
        if left.bit_count() == 2 and these != those and left not in (these, those)
        if all(
            (it.options & spared).bit_count() <= 2 and not it.options & left for it in (one, other)
        )
    ]
    pinches = [
        Pinch(
            left.bit_count() + sum((it.options & spared).bit_count() for _, it in wings),
            target,
            pivot,
            wings,
        )
        for wings in wingings
        if clashes.need_an_edge(
            1 << target, union([pivot.options, *(it.options for _, it in wings)])
        )
        or any(clashes.need_an_edge(options, it.options & spared) for options, it in wings)
    ]
    return min(pinches, key=lambda pinch: pinch.size, default=None)


def _deductions(
    state: State, grid: HouseGrid, wings: int, places: bool | None = None
) -> Iterator[Deduction]:
    """With `places`, only those that have, or have not, a digit's places among their choices."""
    done = set()
    for size, target, pivot, found in _pinches(state, grid):
        has_places = any(it.house for it in (pivot, *(wing for _, wing in found)))
        if len(found) == wings and places in (None, has_places) and target not in done:
            done.add(target)
            facts = [differs(*state.model.derived(Clashes).split(target))]
            if wings == 1:
                yield Deduction(facts, why_pair, target, pivot, found[0][1]).sized(size)
            else:
                yield Deduction(facts, why_wing, target, pivot, found).sized(size)


def _has_edges(grid: HouseGrid) -> bool:
    return grid.sheet.model.derived(has_edge_rules)


@technique(
    "neighbour-pair",
    "Cramped pair",
    tier=3,
    cost=30,
    on=HouseGrid,
    when=_has_edges,
    summary="A candidate would leave two cells only digits that cannot go together.",
    aliases=("neighbouring-pair",),
)
def neighbour_pair(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Cross out what the candidate rules out, along its houses and across its edges. If the two
    cells must then repeat a digit or break the rule on their edge, the candidate goes.
    """
    return _deductions(state, grid, 1, places=False)


@technique(
    "rival-places",
    "Rival places",
    tier=3,
    cost=35,
    on=HouseGrid,
    when=_has_edges,
    summary="A candidate would leave a digit only places in a house that clash with all that is "
    "left for another digit, or for a cell.",
    formerly=("neighbour-turbot",),
)
def rival_places(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The house needs its digit, and the other house or the cell needs one too. If the candidate
    leaves them no two that can stand together, it goes. This is a turbot fish whose links may
    cross an edge.
    """
    return _deductions(state, grid, 1, places=True)


@technique(
    "neighbour-wing",
    "Neighbour wing",
    tier=3,
    cost=37,
    on=HouseGrid,
    when=_has_edges,
    by_cases=True,
    summary="A candidate would leave a cell or digit two options, and each clashes with "
    "all that is left for one of two others.",
    aliases=("dot-cluster",),
    formerly=("few-layouts", "house-layouts"),
)
def neighbour_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """As in an XY-wing or a W-wing, the candidate presses on both wings, and whichever option the
    pivot takes then leaves one of them nothing. Here some of the clashes cross an edge.
    """
    return _deductions(state, grid, 2)


def _trios(model: Model) -> dict[House, list[tuple[Neighbourhood, int, int]]]:
    """In each house, every cell with two neighbours to which it may not be consecutive."""
    centres = [it for it in model.all(Neighbourhood) if it.pairing.holds is NOT_CONSECUTIVE.holds]
    return {
        house: [
            (centre, one, other)
            for centre in centres
            if has(house.mask, centre.cell)
            for one, other in combinations(bits(centre.others & house.mask), 2)
        ]
        for house in (model.all(House) if centres else ())
    }


@technique(
    "separator",
    "Separator",
    tier=2,
    cost=25,
    on=House,
    probe=False,
    when=lambda house: house.sheet.model.derived(_trios).get(house),
    summary="Two cells of a house have only one candidate that can stand by a digit between them.",
)
def separator(state: State, house: House) -> Iterator[Deduction]:
    """With that digit between them, both would have to take the same one. So of three cells in a
    line that hold two consecutive digits and one other, the other is in the middle.
    """
    dom, clashes = state.dom, state.model.derived(Clashes)
    for centre, one, other in state.model.derived(_trios)[house]:
        ends = dom[one] | dom[other]
        if ends.bit_count() > 4 or state.placed & mask_of((one, other, centre.cell)):
            continue
        for digit in bits(dom[centre.cell]):
            if is_single(left := ends & centre.beside[1 << digit]) and left & dom[one] & dom[other]:
                choices = [OneOf(clashes.of_cell(it, dom[it])) for it in (one, other)]
                target = clashes.index(centre.cell, digit)
                # Another rule may leave an end nothing at all, which is an easier step.
                if all(it.options & ~clashes.denied(target) for it in choices):
                    yield Deduction([differs(centre.cell, digit)], why_pair, target, *choices)
