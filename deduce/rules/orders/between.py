"""Lines whose digits lie between those at their ends."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, is_single, lowest, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.orders import Between, past
from deduce.core.facts import Fact, differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.premises import Holds, fewest, stated, struck
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import candidates_clause, conclusion, listing, names
from deduce.rules.orders._crowds import all_differ, crowds, reach
from deduce.rules.registry import technique

_SIDES = ("below", "above")  # where an end stands to the inner cells, by whether it is high


class Room(NamedTuple):
    """What is left for one end in one role, high or low, and the inner cells that say so."""

    digits: int  # none, if those cells do not fit between the ends that way round
    cells: tuple[int, ...]
    nearest: int  # the digits that they can take between the ends, as far from this end as may be


@remembered
def _room(line: Between, domains: Domains, end: int, is_high: bool, counting: bool) -> Room:
    """Without `counting`, no use is made of inner cells that must differ from each other."""
    window = past(domains[~end], is_high) & past(line.sheet.digits, not is_high)
    whole = dict(zip(line.scope[1:-1], domains[1:], strict=False))
    groups = crowds(line.sheet.model, mask_of(whole)) if counting else [[cell] for cell in whole]
    rooms = []
    for crowd in groups:
        digit, some = reach(tuple([whole[cell] & window for cell in crowd]), is_high)
        digits = past(1 << digit, is_high) & line.sheet.digits if digit else 0
        cells = tuple(crowd[at] for at in some)
        rooms.append(Room(digits, cells, union(whole[it] for it in cells) & window & ~digits))
    return min(
        rooms,
        key=lambda it: (it.digits.bit_count(), sum(whole[cell].bit_count() for cell in it.cells)),
    )


def _left_for_end(line: Between, domains: Domains, end: int, counting: bool) -> int:
    return union(_room(line, domains, end, high, counting).digits for high in (False, True))


def _ends(state: State, line: Between, counting: bool) -> Iterator[Deduction]:
    domains = line.read(state.dom)
    for end in (0, -1):
        left = _left_for_end(line, domains, end, counting)
        is_new = not counting or domains[end] & ~left & _left_for_end(line, domains, end, False)
        if is_new and (lost := domains[end] & ~left):
            facts = [differs(line.scope[end], digit) for digit in bits(lost)]
            if is_single(left) and domains[end] & left:
                facts, lost = [equals(line.scope[end], lowest(left))], ~left
            yield Deduction(facts, _why_end, line, end, counting, lost, facts)


@technique(
    "between-ends",
    "Between-line ends",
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
    "Between-line gap",
    tier=2,
    cost=22,
    on=Between,
    summary="Inner cells of a between line see each other, so its ends must be far enough apart.",
)
@by_candidates
def between_gap(state: State, line: Between) -> Iterator[Deduction]:
    """Three different inner digits need three digits between the ends."""
    return _ends(state, line, counting=True)


def _least_known(
    grounds: Grounds, line: Between, cells: Sequence[int], holds: Holds
) -> dict[int, int]:
    """Cite what an argument needs of some cells: a bound if that will do, or their candidates."""
    state, every = grounds.state, line.sheet.digits
    known = dict.fromkeys(line.scope, every) | {cell: state.dom[cell] for cell in cells}
    for cell in dict.fromkeys(cells):
        held = known[cell]
        wider = (every, *(held | every & past(held, up) for up in (True, False)))
        enough = (it for it in wider if holds(_in_order(line, known | {cell: it})))
        known[cell] = held if state.is_placed(cell) else next(enough, held)
    grounds.premises += stated(state, [*known], [*known.values()])
    return known


def _in_order(line: Between, known: Mapping[int, int]) -> Domains:
    return tuple([known[cell] for cell in line.scope])


def _told(line: Between, known: Mapping[int, int], *cells: int) -> str:
    """`r1c1 (7), r1c2 (1–4) and r1c3`."""
    name, every = line.sheet.model.name, line.sheet.digits
    return listing(name(it) + f" ({_spans(known[it])})" * (known[it] != every) for it in cells)


def _spans(digits: int) -> str:
    """`1, 2 or 5–9`."""
    runs = zip(bits(digits & ~(digits << 1)), bits(digits & ~(digits >> 1)), strict=True)
    words = ([f"{low}–{high}"] if high > low + 1 else range(low, high + 1) for low, high in runs)
    return listing((word for run in words for word in run), "or")


def _why_end(
    state: State, line: Between, end: int, counting: bool, lost: int, facts: Sequence[Fact]
) -> Reason:
    model, grounds = state.model, Grounds(state, line)
    cell, other = line.scope[end], line.scope[~end]
    low, high = (_room(line, line.read(state.dom), end, it, counting) for it in (False, True))
    known = _least_known(
        grounds,
        line,
        [other, *low.cells, *high.cells],
        lambda left: not _left_for_end(line, left, end, counting) & lost,
    )
    rooms = [_room(line, _in_order(line, known), end, it, counting) for it in (False, True)]
    name, is_open, cases = model.name(cell), all(room.digits for room in rooms), []
    told = set[tuple[int, ...]]()
    for role in sorted((0, 1), key=lambda role: bool(rooms[role].digits)):
        digits, cells, nearest = rooms[role]
        them = names(model, cells)
        if cells not in told:
            them = _told(line, known, *cells)
            grounds.figure.append(group(cells, hue=len(told), phrase=them))
            them += f", which {all_differ(grounds, cells)}," if cells[1:] else ""
            told.add(cells)
        if not digits:
            gap = f"{_SIDES[~role]} {name} and {_SIDES[role]} {model.name(other)}"
            cases.append(f"{them} cannot {'all ' * bool(cells[1:])}be {gap}.")
            continue
        place = f"the {('low', 'high')[role]} end"
        case = f"If {name} is {place}, it is" if is_open else f"So {name} is {place},"
        case += f" {_SIDES[role]} {them.rstrip(',')}"
        if cells[1:] or known[cells[0]] & ~digits != nearest:
            who = "they are" if cells[1:] else model.name(cells[0]) + " is"
            case += f". Between the ends, {who} at {('most', 'least')[role]} "
            case += listing(bits(nearest))
        cases.append(f"{case}, so {candidates_clause(model, cell, digits)}.")
    cases += [f"Either way, {next(conclusion(model, facts))}."] * is_open
    opening, text = f"A between line joins {name} and {_told(line, known, other)}.", " ".join(cases)
    return grounds.reason(
        f"{opening} {text}", text, figure=[area(line.scope, 2, phrase="between line")]
    )


@technique(
    "between-bounds",
    "Between-line bounds",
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
        if facts := struck(state, mask_of(inner), ~allowed):
            lost = union(state.dom[cell] for cell in inner) & ~allowed
            yield Deduction(facts, _why_inner, line, lost, facts)


def _why_inner(state: State, line: Between, lost: int, facts: Sequence[Fact]) -> Reason:
    model, (first, *inner, last), grounds = state.model, line.scope, Grounds(state, line)

    def holds(domains: Domains) -> bool:
        return not union(line.windows(domains)) & lost

    def suffice(cells: Sequence[int]) -> bool:
        every = line.sheet.digits
        return holds(tuple(state.dom[it] if it in cells else every for it in line.scope))

    cells = fewest([*sorted(inner, key=state.is_placed), first, last], suffice)
    known = _least_known(grounds, line, cells, holds)
    windows = line.windows(domains := _in_order(line, known))
    text = f"A between line joins {_told(line, known, first, last)}."
    if pointers := [cell for cell in cells if cell in inner]:
        low = first if windows[0] == line.window(domains, rises=True) else last
        text += f" {_told(line, known, *pointers)} fits only if {model.name(low)} is the low end."
    text += f" The digits between them can only be {_spans(union(windows) & line.sheet.digits)}"
    outcome = next(conclusion(model, facts))
    return grounds.reason(f"{text}." if ";" in outcome else f"{text}, so {outcome}.")
