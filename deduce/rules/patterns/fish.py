"""Fish: n lines whose places for a digit lie in n lines that cross them."""

from collections.abc import Callable, Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.houses import HouseGrid, Net
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import absent
from deduce.rules.kit.subsets import covered
from deduce.rules.kit.words import spelled
from deduce.rules.patterns._nets import Fish, finned_fish, overlap, plain_fish
from deduce.rules.patterns._sight import Sight, sight_of
from deduce.rules.patterns._sparing import spared
from deduce.rules.patterns._wording import cells, house_names
from deduce.rules.registry import technique

Found = Iterator[Deduction]


def _fish_technique(
    id: str, name: str, cost: int, summary: str, *aliases: str
) -> Callable[[Callable[[State, HouseGrid], Found]], object]:
    return technique(
        id,
        name,
        tier=3,
        cost=cost,
        on=HouseGrid,
        when=HouseGrid.requires_digits,
        summary=summary,
        aliases=aliases,
    )


@_fish_technique(
    "x-wing", "X-wing", 30, "Two rows have a digit only in the same two columns, or the reverse."
)
def x_wing(state: State, grid: HouseGrid) -> Found:
    """The two rows take the digit in different columns, so both columns get it from those rows
    and have no room for it elsewhere.
    """
    return _catch(state, grid, plain_fish, 2)


@_fish_technique(
    "swordfish",
    "Swordfish",
    31,
    "Three rows have a digit only within the same three columns, or the reverse.",
)
def swordfish(state: State, grid: HouseGrid) -> Found:
    """The three rows take the digit in different columns, so all three columns get it from those
    rows and have no room for it elsewhere.
    """
    return _catch(state, grid, plain_fish, 3)


@_fish_technique(
    "jellyfish",
    "Jellyfish",
    37,
    "Four rows have a digit only within the same four columns, or the reverse.",
)
def jellyfish(state: State, grid: HouseGrid) -> Found:
    """The four rows take the digit in different columns, so all four columns get it from those
    rows and have no room for it elsewhere.
    """
    return _catch(state, grid, plain_fish, 4)


@_fish_technique(
    "finned-x-wing",
    "Finned X-wing",
    34,
    "An X-wing is spoilt only by a few extra places, its fins, which lie close together.",
    "finned-fish",
)
def finned_x_wing(state: State, grid: HouseGrid) -> Found:
    """Either a fin holds the digit or the X-wing stands, so a cell that the X-wing would clear
    loses the digit if it also sees every fin.
    """
    return _catch(state, grid, finned_fish, 2, sashimi=False)


@_fish_technique(
    "sashimi-x-wing",
    "Sashimi X-wing",
    34,
    "A finned X-wing lacks the corner next to its fins.",
    "sashimi",
    "sashimi-fish",
)
def sashimi_x_wing(state: State, grid: HouseGrid) -> Found:
    """A missing corner does no harm: either a fin holds the digit, or the two lines take it in
    the two that cross them. A cell that loses it both ways cannot hold it.
    """
    return _catch(state, grid, finned_fish, 2, sashimi=True)


@_fish_technique(
    "finned-swordfish",
    "Finned swordfish",
    37,
    "A swordfish is spoilt only by a few extra places, its fins, which lie close together.",
)
def finned_swordfish(state: State, grid: HouseGrid) -> Found:
    """Either a fin holds the digit or the swordfish stands, so a cell that the swordfish would
    clear loses the digit if it also sees every fin.
    """
    return _catch(state, grid, finned_fish, 3, sashimi=False)


@_fish_technique(
    "sashimi-swordfish",
    "Sashimi swordfish",
    37,
    "A finned swordfish has a line with only one place besides its fins.",
)
def sashimi_swordfish(state: State, grid: HouseGrid) -> Found:
    """Either a fin holds the digit, or the three lines take it in the three that cross them. A
    cell that loses it both ways cannot hold it.
    """
    return _catch(state, grid, finned_fish, 3, sashimi=True)


@_fish_technique(
    "finned-jellyfish",
    "Finned jellyfish",
    38,
    "A jellyfish is spoilt only by a few extra places, its fins, which lie close together.",
    "sashimi-jellyfish",
)
def finned_jellyfish(state: State, grid: HouseGrid) -> Found:
    """Either a fin holds the digit or the jellyfish stands, so a cell that the jellyfish would
    clear loses the digit if it also sees every fin.
    """
    return _catch(state, grid, finned_fish, 4)


def _catch(
    state: State,
    grid: HouseGrid,
    search: Callable[[Sight, int, int], Sequence[Fish]],
    size: int,
    sashimi: bool | None = None,
) -> Found:
    sight = sight_of(grid)
    for digit, plane in sight.planes(state):
        for fish in search(sight, digit, plane):
            if len(fish.base) == size and sashimi in (None, fish.is_sashimi):
                cleared = covered(fish.cover) & ~covered(fish.base)
                for targets in sight.batches(state, digit, fish.fins, cleared):
                    yield Deduction(absent(targets, digit), _why_fish, sight, fish, digit, targets)


def _why_fish(state: State, sight: Sight, fish: Fish, digit: int, targets: int) -> Reason:
    model, (base, cover, body, fins) = state.model, fish
    text = f"The {digit}s of {house_names(base)} can only go in {house_names(cover)}"
    taken = (
        f"those {base[0].kind}s supply the {digit}s of all {spelled(len(base))} {cover[0].kind}s"
    )
    taken = taken.replace("all two", "both")
    lost = cells(model, targets)
    if fins:
        fin, which = ("fin", "the") if fins.bit_count() == 1 else ("fins", "a")
        text += (
            f", or in the {fin} {cells(model, fins)}. Either {which} fin is {digit}, or {taken}. "
            f"Both cases remove {digit} from {lost}."
        )
    else:
        text += f". So {taken}, which removes {digit} from {lost}."
    # Beyond an X-wing, the argument is a count that trying cases would be slow to find.
    count = [Net(digit, base, cover)] if len(base) > 2 else []
    grounds = sight.grounds([*base, *cover, *count], [(fins, targets)])
    hidden = spared(state, grounds, digit, targets)
    premises = absent(covered(base) & ~(covered(cover) | fins | hidden), digit)
    # Lines that share a cell could both be served by it.
    premises += absent(overlap(base) & covered(cover), digit)
    focus = [equals(cell, digit) for cell in bits(body | fins)]
    return grounds.reason(text, premises, focus)
