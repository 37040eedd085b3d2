"""Naked and hidden pairs, triples and quads."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.cache import remembered
from deduce.core.constraints.houses import House, cells_of, houses_with
from deduce.core.facts import EMPTY, Fact, differs
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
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
    empty, dom = house.mask & ~state.placed, state.dom
    if empty.bit_count() <= size:
        return ()
    # A cell that may stay empty need not use a number up.
    usable = cells_of(empty & ~state.can[EMPTY])
    members = [(1 << cell, dom[cell]) for cell in usable if 1 < dom[cell].bit_count() <= size]
    if len(members) < size:
        return ()
    return [
        deduction
        for cells, digits in _subsets(tuple(members), size)
        for deduction in _clear_around(state, house, cells, digits)
    ]


@remembered
def _subsets(members: tuple[Member, ...], size: int) -> tuple[Member, ...]:
    return tuple(it for it in closed_sets(members, size, size) if it[1].bit_count() == size)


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
        f"{listing(line_name(home.name) for home in homes)}. That removes "
        f"{removals(model, facts, summary='them from every other cell there')}."
    )
    premises = [fact for cell in members for fact in limited(state, cell, digits)]
    figure = [group(members, candidates(state, cells), phrase=names(model, members))]
    figure += [area([home], 1, phrase=line_name(home.name)) for home in homes]
    return Reason(text, homes, premises, figure=figure)


def _hidden(state: State, house: House, size: int) -> Sequence[Deduction]:
    inside, can, dom, found = house.mask, state.can, state.dom, []
    if (inside & ~state.placed).bit_count() <= size:
        return ()
    members = [
        (1 << digit, places)
        for digit in bits(house.required)
        if 1 < (places := can[digit] & inside).bit_count() <= size
    ]
    for digits, cells in _subsets(tuple(members), size) if len(members) >= size else ():
        if facts := [
            differs(at, lost) for at in cells_of(cells) for lost in bits(dom[at] & ~digits)
        ]:
            found.append(Deduction(facts, _why_hidden, house, cells, digits, facts))
    return found


def _why_hidden(state: State, house: House, cells: int, digits: int, facts: list[Fact]) -> Reason:
    model, members = state.model, bits(cells)
    text = (
        f"The only places for {values(model, members[0], digits)} in {line_name(house.name)} are "
        f"{names(model, members)}, so those digits fill them. "
        f"That removes {removals(model, facts, summary='their other candidates')}."
    )
    premises = [fact for digit in bits(digits) for fact in absent(house.mask & ~cells, digit)]
    figure = [
        group(members, candidates(state, cells, digits), phrase=names(model, members)),
        area([house], 1, phrase=line_name(house.name)),
    ]
    return Reason(text, [house], premises, figure=figure)
