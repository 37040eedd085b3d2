"""Wings of three strong links that use houses: an either-or, and one single from each side."""

from collections.abc import Callable, Iterator

from deduce.core.bits import lowest
from deduce.core.constraints.houses import HouseGrid
from deduce.core.state import State
from deduce.rules.chains._grounds import LinkGrounds, drawn, facts_of, located
from deduce.rules.chains._links import Chain
from deduce.rules.chains._telling import patterns
from deduce.rules.chains._web import grouped_web, plain_web
from deduce.rules.deduction import Deduction
from deduce.rules.kit.figures import Cue, group
from deduce.rules.kit.words import capitalised, places_clause, values
from deduce.rules.registry import technique

Found = Iterator[Deduction]


def _wing(
    id: str, name: str, cost: int, summary: str, *aliases: str
) -> Callable[[Callable[[State, HouseGrid], Found]], object]:
    when = HouseGrid.requires_digits
    return technique(
        id, name, tier=3, cost=cost, on=HouseGrid, when=when, summary=summary, aliases=aliases
    )


@_wing(
    "m-wing",
    "M-wing",
    37,
    "A house has two places for X. One sees a cell with just X and Z, and the other is one of a "
    "house's two places for Z.",
    "m-ring",
)
def m_wing(state: State, grid: HouseGrid) -> Found:
    """With X in the first place, the cell is Z. With X in the second, the other house has Z in its
    last place. A cell that sees both of those cannot be Z.
    """
    return _of_kind(state, grid, "m")


@_wing(
    "s-wing",
    "S-wing",
    38,
    "A cell has just X and Y, and sees one of a house's two places for X, and one of two for Y.",
    "split-wing",
)
def s_wing(state: State, grid: HouseGrid) -> Found:
    """Whichever digit the cell takes, one of the houses is left with its other place for it. What
    both of those rule out is false.
    """
    return _of_kind(state, grid, "s")


@_wing(
    "h-wing",
    "H-wing",
    38,
    "One side of an either-or leaves a cell one candidate, and the other leaves a house one place "
    "for a different digit.",
    "hybrid-wing",
)
def h_wing(state: State, grid: HouseGrid) -> Found:
    """One of the two singles is true, so what both of them rule out is false."""
    return _of_kind(state, grid, "h")


@_wing(
    "l-wing",
    "L-wing",
    38,
    "A house has two places for a digit, and each leaves another house with one place for a digit.",
    "local-wing",
)
def l_wing(state: State, grid: HouseGrid) -> Found:
    """One of the two hidden singles is true, so what both of them rule out is false."""
    return _of_kind(state, grid, "l")


@_wing(
    "grouped-wing",
    "Grouped wing",
    39,
    "A wing of three either-or links treats a digit's places where a line meets a box as one.",
    *(f"grouped-{kind}-wing" for kind in "mshl"),
)
def grouped_wing(state: State, grid: HouseGrid) -> Found:
    """Each side of the either-or puts a digit in one cell or in one such group, so what both of
    those rule out is false.
    """
    for chain, targets in grouped_web(state, grid).threes:
        if any(link.is_grouped for link in chain):
            yield from patterns(state, chain, targets, _both_sides)


def _of_kind(state: State, grid: HouseGrid, wanted: str) -> Found:
    for chain, targets in plain_web(state, grid).threes:
        if _kind(chain) == wanted:
            yield from patterns(state, chain, targets, _both_sides)


def _kind(chain: Chain) -> str:
    """With two-candidate cells at both ends it is an XY-wing or a W-wing, and has no kind here."""
    first, pivot, last = chain
    if first.house and last.house:
        return "l" if pivot.house else "s"
    if first.house or last.house:
        return "m" if pivot.house and first.off[0] == last.on[0] else "h"
    return ""


def _both_sides(grounds: LinkGrounds, chain: Chain) -> tuple[list[str], list[Cue]]:
    state, model, (first, pivot, last) = grounds.state, grounds.model, chain
    if pivot.house:
        choice = places_clause(model, pivot.house, pivot.on[0], pivot.off[1] | pivot.on[1])
    else:
        cell = lowest(pivot.cells)
        choice = f"{model.name(cell)} is {values(model, cell, state.dom[cell], 'or')}"
    sides = (pivot.off, first.reversed()), (pivot.on, last)
    hops = [grounds.hop(cause, link) for cause, link in sides]
    figure = drawn(None, pivot, capitalised(choice))
    for hue, ((cause, link), hop) in enumerate(zip(sides, hops, strict=True)):
        case = group((), facts_of(cause, link.on), hue, phrase=f"With {located(model, cause)}")
        figure += [case, *drawn(cause, link, hop)]
    return [" ".join([f"{capitalised(choice)}.", *hops])], figure
