"""Fish: n houses whose places for a digit lie in n others."""

from collections.abc import Callable, Iterator

from deduce.core.bits import is_single
from deduce.core.constraints.houses import HouseGrid, Net
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.premises import absent, holding
from deduce.rules.kit.seeing import Grounds, Vision
from deduce.rules.kit.subsets import covered
from deduce.rules.kit.suspects import with_suspects
from deduce.rules.kit.words import cell_names, house_names, spelled
from deduce.rules.patterns._nets import Fish, Shape, fish_of
from deduce.rules.registry import technique

Found = Iterator[Deduction]
_NAMES = ("x-wing", "swordfish", "jellyfish")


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
    return _basic(state, grid, 2, "plain")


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
    return _basic(state, grid, 3, "plain")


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
    return _basic(state, grid, 4, "plain")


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
    return _basic(state, grid, 2, "finned")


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
    return _basic(state, grid, 2, "sashimi")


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
    return _basic(state, grid, 3, "finned")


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
    return _basic(state, grid, 3, "sashimi")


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
    return _basic(state, grid, 4, "finned", "sashimi")


@_fish_technique(
    "franken-fish",
    "Franken fish",
    39,
    "A fish of up to four houses, finned or not, has boxes among its rows or its columns.",
    *(f"{fins}franken-{name}" for fins in ("", "finned-") for name in _NAMES),
)
def franken_fish(state: State, grid: HouseGrid) -> Found:
    """Houses that share no place take the digit in as many different cells. If those can only lie
    in as many other houses, each of the others gets its digit from them.
    """
    return _catch(state, grid, "franken")


@_fish_technique(
    "mutant-fish",
    "Mutant fish",
    39,
    "A fish of up to three houses, finned or not, mixes rows with columns.",
    *(f"{fins}mutant-{name}" for fins in ("", "finned-") for name in _NAMES),
)
def mutant_fish(state: State, grid: HouseGrid) -> Found:
    """The count of a fish does not care which way its houses run: so many houses that share no
    place supply the digit to as many others.
    """
    return _catch(state, grid, "mutant")


def _basic(state: State, grid: HouseGrid, size: int, *kinds: str) -> Found:
    def wanted(fish: Fish) -> bool:
        kind = ("sashimi" if fish.is_sashimi else "finned") if fish.fins else "plain"
        return len(fish.base) == size and kind in kinds

    return _catch(state, grid, "basic", wanted)


def _catch(
    state: State, grid: HouseGrid, shape: Shape, wanted: Callable[[Fish], bool] = bool
) -> Found:
    vision = state.model.derived(Vision)
    for digit, places, suspects in with_suspects(state, grid):
        for fish in filter(wanted, fish_of(grid, shape, digit, places, suspects)):
            cleared = covered(fish.cover) & ~covered(fish.base)
            for targets in vision.losers(state, digit, fish.fins, cleared):
                found = Deduction(absent(targets, digit), _why_fish, fish, digit, targets)
                yield found.sized(len(fish.base) + fish.fins.bit_count())


def _why_fish(state: State, fish: Fish, digit: int, targets: int) -> Reason:
    model, (base, cover, body, fins) = state.model, fish
    bases, covers, lost = house_names(base), house_names(cover), cell_names(model, targets)
    count, every = spelled(len(base)), "both" if len(base) == 2 else f"all {spelled(len(base))}"
    if fish.shape == "basic":
        text = f"The {digit}s of {bases} can only go in {covers}"
        taken = f"those {base[0].kind}s supply the {digit}s of {every} {cover[0].kind}s"
    else:
        text = (
            f"The {digit}s of {bases} are in {count} different cells, and can only go in {covers}"
        )
        taken = f"they use up the {digit}s of {covers}"
    fin, which = ("fin", "the") if fins.bit_count() == 1 else ("fins", "a")
    spare = f"the {fin} {cell_names(model, fins)}"
    if fins:
        text += (
            f", or in {spare}. Either {which} fin is {digit}, or {taken}. "
            f"Both cases remove {digit} from {lost}, which see{'s' * is_single(targets)} the {fin}."
        )
    else:
        text += f". So {taken}, which removes {digit} from {lost}."
    grounds = Grounds(state, *base, *cover)
    if len(base) > 2:  # the argument is then a count that trying cases would be slow to find
        grounds.cite(Net(digit, base, cover))
    for house in base:
        grounds.confine(house, digit, body | fins)
    grounds.see(targets, fins, digit, drawn=is_single(targets))
    figure = [
        group(base, holding(body, digit), phrase=bases),
        *(area([house], 1, phrase=covers) for house in cover),
        group((), holding(fins, digit), 2, "fin", phrase=spare),
    ]
    return grounds.reason(text, figure=figure)
