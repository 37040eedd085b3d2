"""A cell with one candidate, or a number with one place."""

from collections.abc import Iterator, Sequence
from itertools import islice

from deduce.core.bits import bits, is_single
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import NUMBERS, House, HouseGrid, cells_of
from deduce.core.facts import EMPTY, Fact, differs, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import absent, limited
from deduce.rules.kit.seeing import Vision
from deduce.rules.kit.words import capitalised, line_name, names, values
from deduce.rules.registry import breach, technique

MOST_NAMED = 6  # cells, in one list


@technique(
    "full-house",
    "Full house",
    tier=1,
    cost=10,
    on=House,
    when=lambda house: house.required.bit_count() == len(house.scope),
    probe=False,
    summary="A house has one empty cell left.",
    aliases=("last-digit", "last-free-cell"),
)
def full_house(state: State, house: House) -> Sequence[Deduction]:
    """A house holds every digit, so its last cell takes the one that is missing."""
    empty = house.mask & ~state.placed
    if empty.bit_count() == 1:
        cell = empty.bit_length() - 1
        digit = state.dom[cell].bit_length() - 1
        if state.dom[cell].bit_count() == 1 and state.can[digit] & house.mask == empty:
            return [Deduction([equals(cell, digit)], _why_full_house, house, cell, digit)]
    return ()


def _why_full_house(state: State, house: House, cell: int, digit: int) -> Reason:
    name = state.model.name(cell)
    home = line_name(house.name)
    text = f"{name} is the last empty cell of {home}, so it takes the missing {digit}."
    return Reason(text, [house], state.placements(cells_of(house.mask ^ 1 << cell)))


@technique(
    "hidden-single",
    "Hidden single",
    tier=1,
    cost=12,
    on=House,
    when=lambda house: house.required,
    summary="A digit has only one place left in a house.",
    aliases=(
        "cross-hatching",
        "only-place",
        "pinned-digit",
        "last-remaining-cell",
        "unique-candidate",
        "scanning",
    ),
)
def hidden_single(state: State, house: House) -> Sequence[Deduction]:
    """The house must hold the digit, and no other cell of it can."""
    dom = state.dom
    once = twice = 0
    for cell in cells_of(house.mask & ~state.placed):
        options = dom[cell]
        twice |= once & options
        once |= options
    if once == twice:
        return ()
    found = []
    for digit in bits(house.required & once & ~twice):
        if (place := state.can[digit] & house.mask).bit_count() == 1:
            cell = place.bit_length() - 1
            found.append(Deduction([equals(cell, digit)], _why_hidden_single, house, cell, digit))
    return found


def _why_hidden_single(state: State, house: House, cell: int, digit: int) -> Reason:
    model = state.model
    others = house.mask & ~(1 << cell)
    text = f"In {line_name(house.name)}, only {model.name(cell)} can hold {digit}"
    if state.base:
        if gone := state.base.can[digit] & others:  # what the reader's board still shows
            text += f", now that it has gone from {names(model, bits(gone), most=MOST_NAMED)}"
        return Reason(f"{text}.", [house], absent(others, digit))
    filled, holders = others & state.placed, state.can[digit] & state.placed
    empty = others ^ filled
    lines, rest = _blocking(model.derived(_crossings)[house], empty, holders)
    blocking = 0
    for line in lines:
        blocking |= line.mask & holders
        filled &= ~line.mask
    blockers, reasons = bits(blocking), []
    rules: list[Constraint] = []
    sights: dict[int, dict[str, list[int]]] = {}  # by holder, and by the way in which it sees them
    for other in bits(rest):
        for holder, rule in islice(model.derived(Vision).beyond_houses(other, holders), 1):
            sights.setdefault(holder, {}).setdefault(rule.apart, []).append(other)
            rules.append(rule)
            rest ^= 1 << other
    cited = dict.fromkeys((*blockers, *sights, *cells_of(filled)))
    premises = [*state.placements(cited), *absent(rest, digit)]
    if rest:
        many = rest.bit_count() > MOST_NAMED and not (blockers or sights)
        where = "the other cells" if many else names(model, bits(rest), most=MOST_NAMED)
        reasons.append(f"it is already ruled out of {where}")
    for holder, ways in sights.items():
        seen = " and ".join(way.format(names(model, cells)) for way, cells in ways.items())
        reasons.append(f"the {digit} in {model.name(holder)} {seen}")
    if blockers:
        noun, verb = (digit, "rules") if len(blockers) == 1 else (f"{digit}s", "rule")
        who = "it also" if [*blockers] == [*sights][-1:] else ""
        reasons.append(f"{who or f'the {noun} in {names(model, blockers)}'} {verb} out the rest")
    said = ("; " if sights else ", and ").join(reasons) or "every other cell is filled"
    return Reason(f"{text}: {said}.", [house, *lines, *dict.fromkeys(rules)], premises)


def _blocking(crossings: Sequence[House], cells: int, holders: int) -> tuple[list[House], int]:
    """Few houses along which the holders of a digit see the cells, and the cells left unseen."""
    lines = [line for line in crossings if line.mask & cells and line.mask & holders]
    if len(lines) == 1:
        return lines, cells & ~lines[0].mask
    chosen, unseen = [], cells
    while unseen:
        best, most = None, 0
        for line in lines:
            if (count := (line.mask & unseen).bit_count()) > most:
                best, most = line, count
        if best is None:
            break
        chosen.append(best)
        unseen &= ~best.mask
    # The widest sight is taken first, and narrower ones may then cover all that it did.
    for line in chosen[:-2]:
        alone = line.mask & cells
        for other in chosen:
            alone &= -1 if other is line else ~other.mask
        if not alone:
            chosen.remove(line)
    return chosen, unseen


def _crossings(model: Model) -> dict[House, list[House]]:
    houses = model.all(House)
    return {house: [other for other in houses if other.mask & house.mask] for house in houses}


@technique(
    "naked-single",
    "Naked single",
    tier=1,
    cost=14,
    on=HouseGrid,
    summary="A cell has only one candidate left.",
    aliases=("sole-candidate", "last-candidate", "last-possible-number"),
)
def naked_single(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """Every other value is ruled out, and the cell must take one."""
    once = twice = 0
    for plane in state.can:
        twice |= once & plane
        once |= plane
    for cell in bits(grid.mask & once & ~twice & ~state.placed):
        yield Deduction([equals(cell, state.value(cell))], _why_naked_single, grid, cell)


def _why_naked_single(state: State, grid: HouseGrid, cell: int) -> Reason:
    model, homes = state.model, grid.houses_of[cell]
    name, word = model.name(cell), values(model, cell, state.dom[cell])
    if state.base:
        gone = values(model, cell, state.base.dom[cell] & ~state.dom[cell] & NUMBERS)
        text = f"{name} {f'has lost {gone}, and ' if gone else ''}can only be {word}."
        return Reason(text, homes[:1], limited(state, cell, state.dom[cell]))
    lost = model.domains[cell] & ~state.dom[cell]
    premises: list[Fact] = []
    cited: list[Constraint] = []
    parts = []
    for house in sorted(homes, key=lambda home: -(home.mask & state.placed).bit_count()):
        seen = 0
        for other in bits(house.mask & state.placed):
            if state.dom[other] & lost & NUMBERS & ~seen:
                seen |= state.dom[other]
                premises.append(equals(other, state.value(other)))
        if seen:
            lost &= ~seen
            cited.append(house)
            parts.append(f"{line_name(house.name)} has {values(model, cell, seen)}")
    for other, rule in model.derived(Vision).beyond_houses(cell, state.placed):
        if state.dom[other] & lost & NUMBERS:
            lost &= ~state.dom[other]
            premises.append(equals(other, digit := state.value(other)))
            cited += [rule] * (rule not in cited)
            parts.append(f"it {rule.apart.format(f'the {digit} in {model.name(other)}')}")
    if (lost & NUMBERS).bit_count() > MOST_NAMED:
        parts.append("every other digit is crossed out")
    elif lost & NUMBERS:
        verb = "is" if is_single(lost & NUMBERS) else "are"
        parts.append(f"{values(model, cell, lost & NUMBERS)} {verb} crossed out")
    if lost >> EMPTY & 1:
        parts.append(f"it is not {values(model, cell, 1 << EMPTY)}")
    premises += [differs(cell, value) for value in bits(lost)]
    return Reason(f"{name} can only be {word}: {'; '.join(parts)}.", cited or homes[:1], premises)


@breach(House)
def _broken_house(state: State, house: House) -> Reason:
    model, home = state.model, line_name(house.name)
    title = capitalised(home)
    for digit in bits(model.domains[house.scope[0]] & NUMBERS):
        word = values(model, house.scope[0], 1 << digit)
        sure = [cell for cell in house.scope if state.dom[cell] == 1 << digit][:2]
        if len(sure) == 2:
            text = f"{title} has {word} twice, in {names(model, sure)}."
            if not all(map(state.is_placed, sure)):
                text = f"{names(model, sure)} can only be {word}, yet both are in {home}."
            premises = [fact for cell in sure for fact in state.knowledge(cell)]
            return Reason(text, [house], premises, figure=[group(sure, state.placements(sure))])
    digit = next(digit for digit in bits(house.required) if not state.can[digit] & house.mask)
    gone = state.base.can[digit] & house.mask if state.base else 0
    since = (
        f", now that it has gone from {names(model, bits(gone), most=MOST_NAMED)}" if gone else ""
    )
    text = f"{title} has no place left for {digit}{since}."
    return Reason(text, [house], absent(house.mask, digit), figure=[group([house], phrase=title)])
