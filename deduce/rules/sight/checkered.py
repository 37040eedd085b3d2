"""A clue with little to spare, beside a 2×2 block that may not be a checkerboard."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from deduce.core.cache import remembered
from deduce.core.constraints.shading import Colouring, NoChecker
from deduce.core.constraints.sight import Lengths, Sight
from deduce.core.facts import BLACK, WHITE, Fact, equals, var_of
from deduce.core.geometry import DIRECTIONS, NORTH
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.colours import word
from deduce.rules.kit.figures import ghost, group
from deduce.rules.kit.words import capitalised, names
from deduce.rules.registry import technique
from deduce.rules.sight._view import (
    SightLayout,
    bounds,
    cells,
    clues_of,
    jump,
    open_clues,
    pointed_at,
    the,
    verdict,
    view,
    within,
)


def _applies(grid: Colouring) -> bool:
    return bool(grid.no_checker and clues_of(grid))


def _block(grid: Colouring, *cells: int) -> NoChecker:
    return grid.no_checker[min(cells) - grid.sheet.cell_base]


def _seen(state: State, clue: Sight, layout: SightLayout) -> list[Fact]:
    """The white cells that are known already within some lengths."""
    return state.placements(filter(state.is_placed, within(clue, layout)))


@technique(
    "diagonal-cave",
    "Diagonal cave cell",
    tier=2,
    cost=26,
    on=Colouring,
    when=_applies,
    probe=False,
    summary="A clue with little to spare touches a cave cell at a corner.",
    aliases=("diagonal-2",),
)
def diagonal_cave(state: State, grid: Colouring) -> Iterator[Deduction]:
    """To avoid a checkerboard, the clue sees one of the two cells that it shares with that corner.
    A 2 has then had its fill, so its other two neighbours are shaded."""
    for clue, lengths in open_clues(state, grid):
        for elbow in _elbows(lengths, clue.count):
            corner = sum(clue.arms[way][0] for way in elbow.pair) - clue.cell
            if state.holds(equals(corner, WHITE)):
                least = bounds(lengths)[0]
                facts = [equals(clue.arms[way][least[way]], BLACK) for way in elbow.stopped]
                yield Deduction(facts, _why_diagonal, grid, clue, elbow, corner, facts)


class _Elbow(NamedTuple):
    """Two neighbouring arms that see nothing yet, and what follows if one of them does."""

    pair: tuple[int, int]
    spare: int  # the most cells that the clue then still lacks
    stopped: list[int]  # the other arms that cannot grow
    counted: SightLayout


@remembered
def _elbows(lengths: Lengths, count: int) -> list[_Elbow]:
    least, found = bounds(lengths)[0], []
    onward = [max(jump(it, seen), seen) for it, seen in zip(lengths, least, strict=True)]
    for pair in pairwise([*DIRECTIONS, NORTH]):
        spare = count - 1 - sum(least) - min(onward[way] for way in pair)
        ways = [way for way in DIRECTIONS if way not in pair and onward[way] > least[way] + spare]
        if ways and spare >= 0 and all(onward[way] and not least[way] for way in pair):
            grown = [*pair, *ways] if spare else pair
            counted = [onward[way] if way in grown else least[way] for way in DIRECTIONS]
            found.append(_Elbow(pair, spare, ways, counted))
    return found


def _why_diagonal(
    state: State, grid: Colouring, clue: Sight, elbow: _Elbow, corner: int, facts: list[Fact]
) -> Reason:
    model, shared = state.model, sorted(clue.arms[way][0] for way in elbow.pair)
    either = names(model, shared, "or")
    touched = f"the {word(clue.sheet, WHITE)} cell {model.name(corner)}"
    count = "That completes its count"
    if elbow.spare:
        more = names(model, map(var_of, facts), "or")
        count = (
            f"That makes at least {cells(clue.count - elbow.spare)}, and {more} would add too many"
        )
    text = (
        f"{capitalised(the(clue))} touches {touched} at a corner. To avoid a checkerboard, it sees "
        f"{either}. {count}, so {verdict(state, facts)}."
    )
    premises = state.placements((clue.cell, corner)) + _seen(state, clue, elbow.counted)
    figure = [
        pointed_at(clue),
        group([corner], phrase=touched),
        group(shared, hue=1, phrase=either),
    ]
    return Reason(text, [clue, _block(grid, clue.cell, corner, *shared)], premises, figure=figure)


@technique(
    "checkered-overshoot",
    "Checkered overshoot",
    tier=2,
    cost=27,
    on=Colouring,
    when=_applies,
    probe=False,
    summary="A clue can take one more cell but not two, and beside those lie cave, then shading.",
)
def checkered_overshoot(state: State, grid: Colouring) -> Iterator[Deduction]:
    """The two cells cannot both be cave, as the clue would see too many. Nor can the farther be
    cave alone, as that would make a checkerboard. So the farther cell is shaded."""
    for clue, lengths in open_clues(state, grid):
        least = bounds(lengths)[0]
        for way, seen in enumerate(least):
            both = [*least[:way], jump(lengths[way], seen + 1), *least[way + 1 :]]
            if jump(lengths[way], seen) == seen + 1 < both[way] and 1 + sum(both) > clue.count:
                near, far = clue.arms[way][seen : seen + 2]
                for side in (arm[0] - clue.cell for arm in clue.arms[1 - way % 2 :: 2] if arm):
                    beside = [equals(near + side, WHITE), equals(far + side, BLACK)]
                    if not state.news(beside):
                        facts = [equals(far, BLACK)]
                        yield Deduction(facts, _why_checkered, grid, clue, both, near, beside)


def _why_checkered(
    state: State, grid: Colouring, clue: Sight, both: SightLayout, near: int, beside: list[Fact]
) -> Reason:
    model, pair = state.model, [*map(var_of, beside)]
    far, white, black = near + pair[1] - pair[0], word(clue.sheet, WHITE), word(clue.sheet, BLACK)
    alone = f"{model.name(far)} {white} and {model.name(near)} {black}"
    text = (
        f"{names(model, (near, far))} cannot both be {white}: {the(clue)} would see "
        f"{cells(1 + sum(both))}. But {alone} would make a checkerboard with {names(model, pair)}. "
        f"So {model.name(far)} is {black}."
    )
    block = _block(grid, near, far, *pair)
    case = ghost([equals(near, BLACK), equals(far, WHITE)], block.scope, phrase=alone)
    figure = [pointed_at(clue), view(clue, both), case]
    return Reason(text, [clue, block], beside + _seen(state, clue, both), figure=figure)
