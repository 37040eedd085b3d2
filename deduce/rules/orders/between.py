"""Lines whose digits lie between those at their ends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.orders import Between, past
from deduce.core.facts import Fact, differs
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import group, note
from deduce.rules.kit.fits import known_clauses
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import candidates_clause, capitalised, conclusion, names
from deduce.rules.orders._crowds import all_differ, crowds, reach
from deduce.rules.registry import technique


class Room(NamedTuple):
    """What is left for one end in one role, high or low, and the inner cells that say so."""

    digits: int  # none, if those cells do not fit between the ends that way round
    cells: tuple[int, ...]


@remembered
def _room(line: Between, domains: Domains, end: int, is_high: bool, counting: bool) -> Room:
    """Without `counting`, no use is made of inner cells that must differ from each other."""
    window = line.window(domains, rises=is_high == (end == -1))
    held = {
        cell: digits & window for cell, digits in zip(line.scope[1:-1], domains[1:], strict=False)
    }
    groups = crowds(line.sheet.model, mask_of(held)) if counting else [[cell] for cell in held]
    rooms = []
    for crowd in groups:
        digit, some = reach(tuple([held[cell] for cell in crowd]), is_high)
        digits = past(1 << digit, is_high) & line.sheet.digits if digit else 0
        rooms.append(Room(digits, tuple(crowd[at] for at in some)))
    return min(rooms, key=lambda room: (room.digits.bit_count(), len(room.cells)))


def _left_for_end(line: Between, domains: Domains, end: int, counting: bool) -> int:
    return union(_room(line, domains, end, high, counting).digits for high in (False, True))


def _ends(state: State, line: Between, counting: bool) -> Iterator[Deduction]:
    domains = line.read(state.dom)
    for end in (0, -1):
        left = _left_for_end(line, domains, end, counting)
        is_new = not counting or domains[end] & ~left & _left_for_end(line, domains, end, False)
        if is_new and (lost := domains[end] & ~left):
            facts = [differs(line.scope[end], digit) for digit in bits(lost)]
            yield Deduction(facts, _why_end, line, end, counting, lost, facts)


@technique(
    "between-ends",
    "Ends of a between line",
    tier=1,
    cost=18,
    on=Between,
    summary="A candidate at an end is neither above all of the line's inner cells nor below them.",
)
@by_candidates
def between_ends(state: State, line: Between) -> Iterator[Deduction]:
    """One end is above every inner cell, and the other below."""
    return _ends(state, line, counting=False)


@technique(
    "between-gap",
    "Gap between the ends",
    tier=2,
    cost=22,
    on=Between,
    summary="Inner cells of a between line see each other, so its ends must be far enough apart.",
)
@by_candidates
def between_gap(state: State, line: Between) -> Iterator[Deduction]:
    """Three different inner digits need three digits between the ends."""
    return _ends(state, line, counting=True)


def _why_end(
    state: State, line: Between, end: int, counting: bool, lost: int, facts: Sequence[Fact]
) -> Reason:
    model, cell, grounds = state.model, line.scope[end], Grounds(state, line)
    domains, known, grounds.premises = known_clauses(
        state, line.scope, lambda left: not _left_for_end(line, left, end, counting) & lost
    )
    name, told = model.name(cell), set[tuple[int, ...]]()
    figure, cases = [note([cell], "end")], []
    for hue, (role, side) in enumerate((("low", "below"), ("high", "above"))):
        digits, cells = _room(line, domains, end, role == "high", counting)
        them = "them" if cells in told and cells[1:] else names(model, cells)
        if cells[1:] and cells not in told:
            them += f", which {all_differ(grounds, cells)},"
        if cells not in told:
            figure.append(group(cells, hue=hue, phrase=names(model, cells)))
        told.add(cells)
        if digits:
            bound = candidates_clause(model, cell, digits).removeprefix(name)
            cases.append(f"As the {role} end, {name} is {side} {them.rstrip(',')}, so it{bound}.")
        else:
            cases.insert(
                0, f"With {name} as the {role} end, {them} would not fit between the ends."
            )
    opening = f"On their between line, {known}. " if known else ""
    outcome = next(conclusion(model, facts))
    texts = (f"{it}{' '.join(cases)} So {outcome}." for it in (opening, ""))
    return grounds.reason(*texts, figure=figure)


@technique(
    "between-bounds",
    "Between the ends",
    tier=1,
    cost=15,
    on=Between,
    summary="A candidate inside a between line does not lie between any that its ends can hold.",
)
@by_candidates
def between_bounds(state: State, line: Between) -> Iterator[Deduction]:
    """An inner digit is above the least that the low end can be, and below the most that the high
    end can be. So it is never the smallest digit or the largest.
    """
    if allowed := union(line.windows(line.read(state.dom))):
        inner = dict.fromkeys(line.scope[1:-1])
        if facts := [differs(it, lost) for it in inner for lost in bits(state.dom[it] & ~allowed)]:
            lost = union(state.dom[cell] for cell in inner) & ~allowed
            yield Deduction(facts, _why_inner, line, lost, facts)


def _why_inner(state: State, line: Between, lost: int, facts: Sequence[Fact]) -> Reason:
    model, (first, *inner, last) = state.model, line.scope
    domains, known, premises = known_clauses(
        state, [*inner, first, last], lambda it: not union(line.windows(_in_line(it))) & lost
    )
    domains, ends = _in_line(domains), names(model, (first, last))
    windows = line.windows(domains)
    text = f"The line's inner digits lie between its ends, {ends}"
    text += f". {capitalised(known)}" * bool(known)
    if len(windows) == 1:
        low = first if windows[0] == line.window(domains, rises=True) else last
        text += f", which makes {model.name(low)} the low end"
    *_, outcome = outcomes = [*conclusion(model, facts)]
    outcome = next((it for it in outcomes if len(text + it) < 300), outcome)
    return Reason(f"{text}. So {outcome}.", [line], premises)


def _in_line(domains: Domains) -> Domains:
    """From the inner cells and then both ends, to the line's own order."""
    return domains[-2], *domains[:-2], domains[-1]
