"""A cell that sees all of a house's places for a digit, though no one house holds them all."""

from collections.abc import Iterator

from deduce.core.bits import bits, is_single, lowest, mask_of
from deduce.core.constraints.houses import House, houses_with
from deduce.core.constraints.leftovers import Leftovers
from deduce.core.constraints.relations import FullShare, Relation, Twin
from deduce.core.facts import equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.farsight._view import route, sudoku_sight, view
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import capitalised, first_that_fits, listing, names, places_clause
from deduce.rules.patterns._sight import Sight
from deduce.rules.patterns._sparing import spared
from deduce.rules.registry import technique

MOST_PLACES = 6  # and lines of sight, in one step
_RULES = (Twin, FullShare, Relation)  # a step is named after the first of these that it needs


def _kinds(model: Model) -> set[type]:
    """The kinds of part by which a Sudoku's cells see further than along standard houses."""
    if not model.derived(sudoku_sight):
        return set()
    return {type(it) for it in model.parts if not isinstance(it, Relation) or it.kind == "corner"}


@technique(
    "bent-pointing",
    "Bent pointing",
    tier=2,
    cost=24,
    on=House,
    when=lambda house: Leftovers in house.sheet.model.derived(_kinds),
    summary="A cell sees every place for a digit in a house, but not all along one line or box.",
    aliases=("wide-pointing", "common-peer"),
)
def bent_pointing(state: State, house: House) -> Iterator[Deduction]:
    """With the digit in that cell, the house would have nowhere left to put it."""
    return _pointing(state, house, None)


@technique(
    "touch-pointing",
    "Touch pointing",
    tier=2,
    cost=22,
    on=House,
    when=lambda house: Relation in house.sheet.model.derived(_kinds),
    summary="A cell sees or touches every place for a digit in a house.",
    aliases=("domino",),
)
def touch_pointing(state: State, house: House) -> Iterator[Deduction]:
    """Wherever the house puts the digit, it shares a house or a corner with that cell. Two places
    side by side clear the four cells that flank them.
    """
    return _pointing(state, house, Relation)


@technique(
    "diagonal-pointing",
    "Diagonal pointing",
    tier=2,
    cost=25,
    on=House,
    when=lambda house: FullShare in house.sheet.model.derived(_kinds),
    summary="A cell differs from every place for a digit in a house, some thanks to a diagonal.",
)
def diagonal_pointing(state: State, house: House) -> Iterator[Deduction]:
    """In the boxes along a marked diagonal, a digit is always on it or always off it. So a cell on
    it differs from every cell off it, just as if they shared a house.
    """
    return _pointing(state, house, FullShare)


@technique(
    "clone-pointing",
    "Clone pointing",
    tier=2,
    cost=24,
    on=House,
    when=lambda house: Twin in house.sheet.model.derived(_kinds),
    summary="Between them, a cell and its clones see every place for a digit in a house.",
    aliases=("carried-pointing", "borrowed-sight"),
)
def clone_pointing(state: State, house: House) -> Iterator[Deduction]:
    """Clones hold the same digit, so a cell that sees one of them differs from them all."""
    return _pointing(state, house, Twin)


def _pointing(state: State, house: House, rule: type | None) -> Iterator[Deduction]:
    sight = state.model.derived(sudoku_sight)
    assert sight is not None
    sees, empty = sight.sees, ~state.placed
    for digit in bits(house.required):
        plane = state.can[digit]
        places = plane & house.mask
        if not places & (places - 1):
            continue
        targets = sees[places.bit_length() - 1] & sees[lowest(places)] & plane & empty
        if targets and places.bit_count() <= MOST_PLACES:
            targets &= sight.seeing(places)
            cells = [cell for cell in bits(targets) if _needs(sight, cell, places, rule)]
            # Sight by way of a diagonal takes so many words that a step has room for one cell.
            together = 1 if rule is FullShare else MOST_PLACES // places.bit_count()
            for start in range(0, len(cells), together):
                some = mask_of(cells[start : start + together])
                yield Deduction(absent(some, digit), _why, sight, house, digit, some)


def _needs(sight: Sight, cell: int, places: int, rule: type | None) -> bool:
    """Whether a cell sees the places thanks to one kind of rule; with None, to several houses."""
    far = places & ~sight.model.peers[cell]
    if not far:
        return rule is None and not houses_with(sight.model, places | 1 << cell)
    used = {type(each) for other in bits(far) for each in route(sight, cell, other)}
    return rule is next(kind for kind in _RULES if kind in used)


def _why(state: State, sight: Sight, house: House, digit: int, targets: int) -> Reason:
    model, places = state.model, state.can[digit] & house.mask
    grounds = sight.grounds([house], [(targets, places)])
    opening = f"{capitalised(places_clause(model, house, digit, places))}."
    them = names(model, bits(targets))
    # Of two targets that are clones, the second would only repeat the first one's sentence.
    twins = [it.mask for it in grounds.constraints if isinstance(it, Twin)]
    copies = {twin.bit_length() - 1: lowest(twin) for twin in twins if not twin & ~targets}
    sightings = [
        f"{model.name(cell)} matches {model.name(copies[cell])}"
        if cell in copies
        else _sighting(sight, house, cell, places)
        for cell in bits(targets)
    ]
    ways = (
        "; ".join(sightings),
        f"{them} must {'' if is_single(targets) else 'each '}differ from all of them",
    )
    text = first_that_fits(f"{opening} {how}. So {them} cannot be {digit}." for how in ways)
    others = house.mask & ~places & ~spared(state, grounds, digit, targets)
    focus = [equals(place, digit) for place in bits(places)]
    return Reason(text, grounds.constraints, absent(others, digit), focus)


def _sighting(sight: Sight, house: House, cell: int, places: int) -> str:
    grounds = sight.grounds([house], [(1 << cell, places)])
    if grounds.notes:
        return view(sight, cell, places)
    along = sorted((it.name for it in grounds.constraints[1:]), key=lambda it: (len(it), it))
    them = "both" if places.bit_count() == 2 else "them all"
    return f"{sight.model.name(cell)} sees {them}, along {listing(along)}"
