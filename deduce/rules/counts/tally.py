"""A count that is complete, or that has just enough places left."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint, Count
from deduce.core.facts import Fact, differs, equals
from deduce.core.state import State
from deduce.rules.counts._wording import amount, line_of, noun_of, one
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import absent
from deduce.rules.kit.words import names, spelled
from deduce.rules.registry import breach, technique
from deduce.rules.shapes import cite_types


@technique(
    "count-complete",
    "Count complete",
    tier=1,
    cost=11,
    on=Count,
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
    noun, line = noun_of(count), line_of(count)
    places = names(state.model, bits(found))
    if not count.line:
        text = f"The path {noun}s at {places}, so it {noun}s nowhere else."
    elif not found:
        text = f"{line} has a count of 0 for {amount(count, None)}, so no cell there is one."
    else:
        text = (
            f"{line} already has its {amount(count, count.count)}, at {places}, "
            f"so no other cell there is {one(count)}."
        )
    return Reason(text, *_cite(state, count, bits(found), having=True))


@technique(
    "last-places",
    "Last places",
    tier=1,
    cost=13,
    on=Count,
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
    places, needs = names(state.model, bits(possible)), amount(count, count.count)
    if not count.line:
        text = f"The path must {noun_of(count)} somewhere, and only {places} is left for that."
    elif possible == count.mask:
        text = f"{line_of(count)} needs {needs}, which takes every one of its cells."
    else:
        those = amount(count, None) if count.count > 1 else "one"
        text = f"{line_of(count)} needs {needs}, and only {places} can be {those}."
    return Reason(text, *_cite(state, count, bits(count.mask & ~possible), having=False))


@breach(Count)
def _broken_count(state: State, count: Count) -> Reason:
    sure, possible = count.tally(state)
    if sure.bit_count() > count.count:
        return _too_many(state, count, sure)
    line, room = line_of(count), possible.bit_count()
    if not count.line:
        text = f"The path has nowhere left to {noun_of(count)}."
    else:
        left = f"room for only {spelled(room)}" if room else "no place left for one"
        text = f"{line} needs {amount(count, count.count)} but has {left}."
    lost = _oldest_first(state, count.mask & ~possible)
    enough = max(0, len(count.scope) - count.count + 1)
    return Reason(text, *_cite(state, count, lost[:enough], having=False))


def _too_many(state: State, count: Count, sure: int) -> Reason:
    cells = sorted(_oldest_first(state, sure)[: count.count + 1])
    places = names(state.model, cells)
    if not count.line:
        text = f"The path {noun_of(count)}s twice, at {places}."
    else:
        limit = f"may have only {spelled(count.count)}" if count.count else "may have none"
        text = f"{line_of(count)} has {amount(count, len(cells))}, at {places}, but {limit}."
    return Reason(text, *_cite(state, count, cells, having=True))


def _cite(
    state: State, count: Count, cells: Sequence[int], having: bool
) -> tuple[list[Constraint], list[Fact]]:
    """The count, and what shows that some cells have its value, or that they lack it."""
    first = count.scope[0]
    if state.model.variables[first].role == "type":
        kinds = bits(state.model.domains[first])
        return cite_types(state, count, cells, [k for k in kinds if (k == count.value) != having])
    if having:
        return [count], [fact for cell in cells for fact in state.knowledge(cell)]
    return [count], [differs(cell, count.value) for cell in cells]


def _oldest_first(state: State, variables: int) -> list[int]:
    """What was known before a what-if began costs no step to cite."""
    before = (state.base or state).dom
    return sorted(bits(variables), key=lambda var: before[var] != state.dom[var])
