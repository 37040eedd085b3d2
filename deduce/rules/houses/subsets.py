"""Naked and hidden pairs, triples and quads."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import House, houses_with
from deduce.core.facts import EMPTY, Fact, differs
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.houses._places import positions_by_digit
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.premises import absent, candidates, limited
from deduce.rules.kit.subsets import Member, closed_sets, covered, holders_of
from deduce.rules.kit.words import line_name, listing, names, removals, spelled, values
from deduce.rules.registry import technique


@technique(
    "naked-pair",
    "Naked pair",
    tier=2,
    cost=22,
    on=House,
    summary="Two cells of a house have the same two candidates and no others.",
    aliases=("locked-pair", "naked-twins", "naked-subset"),
)
def naked_pair(state: State, house: House) -> Sequence[Deduction]:
    """The two cells use both digits up, so no other cell of the house can take either."""
    return _naked(state, house, 2)


@technique(
    "hidden-pair",
    "Hidden pair",
    tier=2,
    cost=24,
    on=House,
    when=lambda house: house.required,
    summary="Two digits have the same two places in a house and no others.",
    aliases=("hidden-subset",),
)
def hidden_pair(state: State, house: House) -> Sequence[Deduction]:
    """The two digits fill both cells, which leaves no room there for anything else."""
    return _hidden(state, house, 2)


@technique(
    "naked-triple",
    "Naked triple",
    tier=2,
    cost=26,
    on=House,
    summary="Three cells of a house have only three candidates between them.",
    aliases=("locked-triple", "naked-triplet"),
)
def naked_triple(state: State, house: House) -> Sequence[Deduction]:
    """The three cells use all three digits up, so no other cell of the house can take one."""
    return _naked(state, house, 3)


@technique(
    "hidden-triple",
    "Hidden triple",
    tier=2,
    cost=28,
    on=House,
    when=lambda house: house.required,
    summary="Three digits have only three places between them in a house.",
    aliases=("hidden-triplet",),
)
def hidden_triple(state: State, house: House) -> Sequence[Deduction]:
    """The three digits fill all three cells, which leaves no room there for anything else."""
    return _hidden(state, house, 3)


@technique(
    "naked-quad",
    "Naked quad",
    tier=3,
    cost=36,
    on=House,
    summary="Four cells of a house have only four candidates between them.",
    aliases=("naked-quadruple",),
)
def naked_quad(state: State, house: House) -> Sequence[Deduction]:
    """The four cells use all four digits up, so no other cell of the house can take one."""
    return _naked(state, house, 4)


@technique(
    "hidden-quad",
    "Hidden quad",
    tier=3,
    cost=37,
    on=House,
    when=lambda house: house.required,
    summary="Four digits have only four places between them in a house.",
    aliases=("hidden-quadruple",),
)
def hidden_quad(state: State, house: House) -> Sequence[Deduction]:
    """The four digits fill all four cells, which leaves no room there for anything else."""
    return _hidden(state, house, 4)


def _naked(state: State, house: House, size: int) -> Sequence[Deduction]:
    if (house.mask & ~state.placed).bit_count() <= size:
        return ()
    if not (subsets := _naked_subsets(house.read(state.dom), size)):
        return ()
    return [
        deduction
        for positions, digits in subsets
        for deduction in _clear_around(state, house, house.cells_at(positions), digits)
    ]


@remembered
def _naked_subsets(domains: Domains, size: int) -> Sequence[Member]:
    """The positions and digits of those that take something from the rest of the house."""
    # A cell that may stay empty need not use a number up.
    cells = [
        (1 << position, options)
        for position, options in enumerate(domains)
        if 1 < options.bit_count() <= size and not options & 1 << EMPTY
    ]
    if len(cells) < size:
        return ()
    return tuple(
        (subset, digits)
        for subset, digits in closed_sets(cells, size, size)
        if digits.bit_count() == size and sum(bool(options & digits) for options in domains) > size
    )


def _clear_around(state: State, house: House, cells: int, digits: int) -> Iterator[Deduction]:
    """A subset that lies in two houses clears both in one step, which the first house reports."""
    can, holders = state.can, holders_of(state, digits) & ~(cells | state.placed)
    if holders & house.mask:
        homes = [home for home in houses_with(state.model, cells) if home.mask & holders]
        if homes[0] is house:
            reach = covered(homes) & holders
            facts = [fact for digit in bits(digits) for fact in absent(can[digit] & reach, digit)]
            yield Deduction(facts, _why_naked, homes, cells, digits, facts)


def _why_naked(
    state: State, homes: list[House], cells: int, digits: int, facts: list[Fact]
) -> Reason:
    model, members = state.model, bits(cells)
    text = (
        f"{names(model, members)} can only hold {values(model, members[0], digits)}, so they use "
        f"{'both' if len(members) == 2 else 'all ' + spelled(len(members))} up in "
        f"{listing(line_name(home.name) for home in homes)}. That removes {removals(model, facts)}."
    )
    premises = [fact for cell in members for fact in limited(state, cell, digits)]
    figure = [group(members, candidates(state, cells), phrase=names(model, members))]
    figure += [area([home], 1, phrase=line_name(home.name)) for home in homes]
    return Reason(text, homes, premises, figure=figure)


def _hidden(state: State, house: House, size: int) -> Sequence[Deduction]:
    if (house.mask & ~state.placed).bit_count() <= size:
        return ()
    dom, found = state.dom, []
    for digits, positions in _hidden_subsets(house.read(dom), house.required, size):
        cells = house.cells_at(positions)
        facts = [differs(cell, lost) for cell in bits(cells) for lost in bits(dom[cell] & ~digits)]
        found.append(Deduction(facts, _why_hidden, house, cells, digits, facts))
    return found


@remembered
def _hidden_subsets(domains: Domains, required: int, size: int) -> Sequence[Member]:
    """The digits and positions of those whose cells have other candidates too."""
    digits = [
        (1 << digit, places)
        for digit, places in positions_by_digit(domains)
        if places.bit_count() <= size and required >> digit & 1
    ]
    if len(digits) < size:
        return ()
    return tuple(
        (subset, places)
        for subset, places in closed_sets(digits, size, size)
        if places.bit_count() == size and any(domains[at] & ~subset for at in bits(places))
    )


def _why_hidden(state: State, house: House, cells: int, digits: int, facts: list[Fact]) -> Reason:
    model, members = state.model, bits(cells)
    text = (
        f"The only places for {values(model, members[0], digits)} in {line_name(house.name)} are "
        f"{names(model, members)}, so those digits fill them. "
        f"That removes {removals(model, facts)}."
    )
    premises = [fact for digit in bits(digits) for fact in absent(house.mask & ~cells, digit)]
    figure = [
        group(members, candidates(state, cells, digits), phrase=names(model, members)),
        area([house], 1, phrase=line_name(house.name)),
    ]
    return Reason(text, [house], premises, figure=figure)
