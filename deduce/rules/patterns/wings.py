"""Wings: a few cells with two or three candidates, one of which must take a certain digit."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from deduce.core.bits import bits, has, is_single, lowest, mask_of
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.facts import Fact, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group, strong, weak
from deduce.rules.kit.premises import absent, candidates, holding
from deduce.rules.kit.seeing import Grounds, Vision
from deduce.rules.kit.subsets import by_candidate_count, holders_of
from deduce.rules.kit.words import cell_names, digit_word, line_name, names, removals, values
from deduce.rules.registry import technique

LONGEST_REMOTE_PAIR = 6  # cells; a longer one is an XY-chain


@technique(
    "xy-wing",
    "XY-wing",
    tier=3,
    cost=33,
    on=HouseGrid,
    summary="A cell with candidates X and Y sees one with X and Z and one with Y and Z.",
    aliases=("y-wing",),
)
def xy_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Whichever digit the first cell takes, one of the other two is left with Z, so a cell that
    sees both of them cannot be Z.
    """
    return _pivoted(state, grid, 2)


@technique(
    "xyz-wing",
    "XYZ-wing",
    tier=3,
    cost=34,
    on=HouseGrid,
    summary="A cell with candidates X, Y and Z sees one with X and Z and one with Y and Z.",
)
def xyz_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The first cell is Z itself, or leaves one of the other two with Z, so a cell that sees all
    three cannot be Z.
    """
    return _pivoted(state, grid, 3)


def _pivoted(state: State, grid: HouseGrid, size: int) -> Iterator[Deduction]:
    vision, dom = state.model.derived(Vision), state.dom
    pairs, triples = by_candidate_count(state)
    for pivot in bits(grid.mask & (pairs if size == 2 else triples)):
        near = [cell for cell in bits(vision.sees[pivot] & pairs) if dom[cell] & dom[pivot]]
        for wings in combinations(near, 2):
            one, other = dom[wings[0]], dom[wings[1]]
            if dom[pivot] == (one ^ other if size == 2 else one | other):
                digit = lowest(one & other)
                holders = mask_of((pivot, *wings)) & state.can[digit]
                for targets in vision.losers(state, digit, holders):
                    facts = absent(targets, digit)
                    yield Deduction(facts, _why_pivoted, pivot, wings, digit, targets)


def _with_candidates(state: State, cell: int) -> str:
    """`r1c2 (3 or 7)`."""
    return f"{state.model.name(cell)} ({values(state.model, cell, state.dom[cell], 'or')})"


def _why_pivoted(
    state: State, pivot: int, wings: tuple[int, int], digit: int, targets: int
) -> Reason:
    model, cells, grounds = state.model, mask_of((pivot, *wings)), Grounds(state)
    holders, sure = cells & state.can[digit], digit_word(model, cells, digit)
    ends = f"{cell_names(model, holders, 'or')} is {sure}"
    centre, *tips = (_with_candidates(state, cell) for cell in (pivot, *wings))
    figure = [
        group([pivot], candidates(state, 1 << pivot, ~(1 << digit)), 1, phrase=centre),
        group(wings, holding(holders, digit), phrase=ends),
    ]
    grounds.limit(cells)
    cases = []
    for wing in wings:
        shared = lowest(state.dom[wing] ^ 1 << digit)
        grounds.see(1 << pivot, 1 << wing, shared)
        cases.append(f"{digit_word(model, cells, shared)}, {model.name(wing)} is {sure}")
        figure.append(weak([equals(pivot, shared)], [equals(wing, shared)], cases[-1]))
    text = (
        f"{centre} sees {tips[0]} and {tips[1]}. If {model.name(pivot)} is {cases[0]}; if it is "
        f"{cases[1]}. So {ends}. {grounds.deny(targets, holders, digit)}"
    )
    return grounds.reason(text, figure=figure)


def _by_pair(state: State, grid: HouseGrid) -> dict[int, int]:
    """For each two digits, the cells that have just those candidates."""
    alike: dict[int, int] = {}
    for cell in bits(grid.mask & by_candidate_count(state)[0]):
        alike[state.dom[cell]] = alike.get(state.dom[cell], 0) | 1 << cell
    return alike


@technique(
    "w-wing",
    "W-wing",
    tier=3,
    cost=35,
    on=HouseGrid,
    when=HouseGrid.requires_digits,
    summary="Two cells have just X and Z, and between them see all of a house's places for X.",
)
def w_wing(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """If both were X the house would have no place for it. So one is Z, and a cell that sees both
    cannot be.
    """
    vision = state.model.derived(Vision)
    for pair, cells in _by_pair(state, grid).items():
        for one, other in combinations(bits(cells), 2):
            wings, unseen = mask_of((one, other)), ~(vision.sees[one] | vision.sees[other])
            for digit, link in (bits(pair), bits(pair)[::-1]) if has(unseen, other) else ():
                for targets in vision.losers(state, digit, wings):
                    for house in grid.houses:
                        if has(house.required, link) and not house.mask & state.can[link] & unseen:
                            facts = absent(targets, digit)
                            yield Deduction(facts, _why_w_wing, wings, house, digit, targets)
                            break


def _why_w_wing(state: State, wings: int, house: House, digit: int, targets: int) -> Reason:
    model, (one, other), grounds = state.model, bits(wings), Grounds(state)
    link = lowest(state.dom[one] ^ 1 << digit)
    places = house.mask & state.can[link]
    seen = places & grounds.vision.sees[one]
    grounds.limit(wings)
    grounds.confine(house, link, places)
    grounds.see(1 << one, seen, link, drawn=True)
    grounds.see(1 << other, places ^ seen, link, drawn=True)
    both = cell_names(model, wings)
    bridge = f"every place for {link} in {line_name(house.name)}"
    text = (
        f"{both} are each {values(model, one, state.dom[one], 'or')}. They cannot both be {link}, "
        f"as between them they see {bridge} ({cell_names(model, places)}). So one of them is "
        f"{digit}. {grounds.deny(targets, wings, digit)}"
    )
    figure = [
        group((one, other), holding(wings, digit), phrase=both),
        group([house], holding(places, link), 1, phrase=bridge),
        strong(holding(seen, link), holding(places ^ seen, link)),
    ]
    return grounds.reason(text, figure=figure)


@technique(
    "remote-pair",
    "Remote pair",
    tier=3,
    cost=31,
    on=HouseGrid,
    summary="Four or six cells have the same two candidates, and each sees the next.",
)
def remote_pair(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """The two digits alternate along the cells, so the ends hold one each, and a cell that sees
    both ends can hold neither.
    """
    vision = state.model.derived(Vision)
    for pair, cells in _by_pair(state, grid).items():
        for start in bits(cells) if cells.bit_count() > 3 else ():
            for path in _shortest_paths(vision, start, cells):
                targets = vision.seeing(mask_of((start, path[-1]))) & holders_of(state, pair)
                targets &= ~state.placed
                if len(path) > 2 and len(path) % 2 == 0 and start < path[-1] and targets:
                    facts = [it for d in bits(pair) for it in absent(targets & state.can[d], d)]
                    yield Deduction(facts, _why_remote, path, targets, facts).sized(len(path))


def _shortest_paths(vision: Vision, start: int, cells: int) -> list[tuple[int, ...]]:
    paths: list[tuple[int, ...]] = [(start,)]
    cells ^= 1 << start
    for path in paths:
        onward = vision.sees[path[-1]] & cells if len(path) < LONGEST_REMOTE_PAIR else 0
        paths += [(*path, cell) for cell in bits(onward)]
        cells ^= onward
    return paths


def _why_remote(state: State, path: Sequence[int], targets: int, facts: list[Fact]) -> Reason:
    model, pair, grounds = state.model, state.dom[path[0]], Grounds(state)
    ends = mask_of((path[0], path[-1]))
    grounds.limit(mask_of(path))
    for cell, following in pairwise(path):
        grounds.see(1 << cell, 1 << following, lowest(pair), drawn=True)
    grounds.see(targets, ends, lowest(pair))
    sides = (path[::2], "hold one digit"), (path[1::2], "the other")
    text = (
        f"{names(model, path)} are each {values(model, path[0], pair, 'or')}, and each sees the "
        f"next. So {', and '.join(f'{names(model, cells)} {words}' for cells, words in sides)}. "
        f"That removes {removals(model, facts)}, which see{'s' * is_single(targets)} both ends."
    )
    figure = [
        group(cells, candidates(state, mask_of(cells)), hue, phrase=words)
        for hue, (cells, words) in enumerate(sides)
    ]
    return grounds.reason(text, figure=figure)
