"""A count that is complete, or that has just enough places left."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint, Count
from deduce.core.facts import WALL, Fact, differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue, group
from deduce.rules.kit.premises import absent
from deduce.rules.kit.shapes import cite_types, shapes_of
from deduce.rules.kit.words import capitalised, counted, line_name, names, plural_of, spelled
from deduce.rules.registry import breach, technique


def _holder(count: Count) -> str:
    """`Row 3`, to open a sentence."""
    is_prefixed = count.holder.startswith(count.sheet.prefix)
    return capitalised(line_name(count.holder) if is_prefixed else count.holder)


@technique(
    "count-complete",
    "Count complete",
    tier=1,
    cost=11,
    on=Count,
    when=lambda count: not count.implied,
    summary="Everything that a count asks for has been found, so there can be no more.",
    aliases=("all-found", "count-reached"),
)
def count_complete(state: State, count: Count) -> Iterator[Deduction]:
    """The count is exact, so one more anywhere would be too many."""
    possible = state.can[count.value] & count.mask
    found = possible & state.placed
    if found != possible and found.bit_count() == count.count:
        yield Deduction(absent(possible ^ found, count.value), _why_complete, count, found)


def _why_complete(state: State, count: Count, found: int) -> Reason:
    if found:
        its = counted(count.count, count.noun) if count.count > 1 else count.noun
        places = names(state.model, bits(found))
        text = f"{_holder(count)} already has its {its}, at {places}, so it has no more."
    else:
        rest = names(state.model, bits(count.tally(state)[1]), "or", most=6)
        text = f"{_holder(count)} allows no {plural_of(count.noun)}, so there is none at {rest}."
    return Reason(text, *_cite(state, count, bits(found), having=True))


@technique(
    "last-places",
    "Last places",
    tier=1,
    cost=13,
    on=Count,
    when=lambda count: not count.implied and count.places_plainly,
    summary="A count has exactly as many places left as it needs.",
    aliases=("just-enough-places", "fill-the-count"),
)
def last_places(state: State, count: Count) -> Iterator[Deduction]:
    """Leaving out any one of the places would make the count fall short."""
    possible = state.can[count.value] & count.mask
    if possible.bit_count() == count.count and (fresh := possible & ~state.placed):
        facts = [equals(var, count.value) for var in bits(fresh)]
        yield Deduction(facts, _why_last_places, count, possible)


def _why_last_places(state: State, count: Count, possible: int) -> Reason:
    those = plural_of(count.noun) if count.count > 1 else "one"
    room = f"and only {names(state.model, bits(possible))} can be {those}"
    if possible == count.mask:
        room = "which takes every place that it has"
    text = f"{_holder(count)} needs {counted(count.count, count.noun)}, {room}."
    return Reason(text, *_cite(state, count, bits(count.mask & ~possible), having=False))


@breach(Count)
def _broken_count(state: State, count: Count) -> Reason:
    sure, possible = count.tally(state)
    if too_many := sure.bit_count() > count.count:
        cited = sorted(_oldest_first(state, sure)[: count.count + 1])
        limit = f"only {spelled(count.count)}" if count.count else "none"
        found = f"{counted(len(cited), count.noun)}, at {names(state.model, cited)}"
        text = f"{_holder(count)} has {found}, but may have {limit}."
    else:
        enough = max(0, len(count.scope) - count.count + 1)
        cited = _oldest_first(state, count.mask & ~possible)[:enough]
        room = f"room for only {spelled(possible.bit_count())}" if possible else "no room for one"
        text = f"{_holder(count)} needs {counted(count.count, count.noun)} but has {room}."
    # A path's one start and one end are no clue on the board.
    is_printed = state.model.variables[max(count.scope, default=WALL)].role not in ("start", "end")
    figure = [group(cited if too_many else count.scope), *[clue(count)] * is_printed]
    return Reason(text, *_cite(state, count, cited, having=too_many), figure=figure)


def _cite(
    state: State, count: Count, cells: Sequence[int], having: bool
) -> tuple[list[Constraint], list[Fact]]:
    """The count, and what shows that some cells have its value, or that they lack it."""
    if state.model.derived(shapes_of).keys() >= {*count.scope} and cells:
        kinds = bits(state.model.domains[cells[0]])
        return cite_types(state, count, cells, [k for k in kinds if (k == count.value) != having])
    if having:
        return [count], [fact for cell in cells for fact in state.knowledge(cell)]
    return [count], [differs(cell, count.value) for cell in cells]


def _oldest_first(state: State, variables: int) -> list[int]:
    """What was known before a what-if began costs no step to cite."""
    before = (state.base or state).dom
    return sorted(bits(variables), key=lambda var: before[var] != state.dom[var])
