"""Two sets of cells that hold the same digits, or one that holds each digit once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, has, lowest, mask_of
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.constraints.leftovers import Leftovers, band_name
from deduce.core.facts import Fact, equals, value_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, area, group
from deduce.rules.kit.premises import absent, holding, needed
from deduce.rules.kit.subsets import covered
from deduce.rules.kit.words import (
    capitalised,
    house_names,
    listing,
    names,
    removals,
    spelled,
    values,
)
from deduce.rules.registry import breach, technique


class DigitCount(NamedTuple):
    """One digit's count: `side` has it `surplus` more often than `rest`."""

    leftovers: Leftovers
    digit: int
    side: int
    rest: int
    surplus: int
    house: House | None = None  # all its places for the digit are on `side`, and none is filled


def _matching(model: Model) -> list[Leftovers]:
    found = [each for each in model.all(Leftovers) if not each.surplus]
    return sorted(found, key=lambda each: len(each.scope))


def _wide(model: Model) -> list[Leftovers]:
    return [each for each in model.all(Leftovers) if each.surplus]


@technique(
    "leftovers",
    "Law of leftovers",
    tier=3,
    cost=30,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(_matching),
    summary="Some regions almost fill a band of as many rows or columns.",
    aliases=("law-of-leftovers", "innies-and-outies"),
)
def leftovers(state: State, _: HouseGrid) -> Iterator[Deduction]:
    """The lines and the regions each hold every digit equally often. Take away the cells that they
    share, and the cells left in the lines hold the same digits as those left in the regions.
    """
    for each in state.model.derived(_matching):
        yield from _compare(state, each)


@technique(
    "wide-cell-count",
    "Wide cell count",
    tier=3,
    cost=30,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(_wide),
    summary="A band of whole boxes has more lines than boxes, because some cells span several.",
    aliases=("capsule-count", "tall-cells"),
)
def wide_cell_count(state: State, _: HouseGrid) -> Iterator[Deduction]:
    """A digit appears once in each box of the band, yet must reach every line. That fixes how
    many of the cells that span several lines it fills. Where that is one, they act as a house.
    """
    for each in state.model.derived(_wide):
        yield from _compare(state, each)


def _compare(state: State, each: Leftovers) -> Iterator[Deduction]:
    empty = each.mask & ~state.placed
    for side, rest, surplus in each.sides if empty else ():
        unmatched = 0
        for digit in bits(each.lines[0].required):
            plane = state.can[digit]
            if not plane & empty:
                continue
            if not surplus and not plane & rest:
                unmatched |= 1 << digit
                continue
            tally = DigitCount(each, digit, side, rest, surplus)
            yield from _settle(state, tally)
            for house in _confining(state, digit, plane & side & empty):
                yield from _settle(state, tally._replace(house=house))
        if unmatched:
            losers = side & empty
            facts = [fact for d in bits(unmatched) for fact in absent(state.can[d] & losers, d)]
            yield Deduction(facts, _why_unmatched, each, rest, facts)


def _confining(state: State, digit: int, cells: int) -> list[House]:
    """The houses that need a digit, and whose places for it are all among some cells."""
    plane = state.can[digit]
    return [
        house
        for cell in (bits(cells) if cells.bit_count() > 1 else ())
        for house in houses_with(state.model, 1 << cell)
        if has(house.required, digit)
        if not plane & house.mask & ~cells and lowest(plane & house.mask) == cell
    ]


def _settle(state: State, tally: DigitCount) -> Iterator[Deduction]:
    """What follows from how often one side is sure to have a digit."""
    _, digit, side, rest, surplus, house = tally
    plane, placed = state.can[digit], state.placed
    owed = (plane & side & placed).bit_count() + bool(house) - surplus
    places = plane & rest & ~placed
    owed -= (plane & rest & placed).bit_count()
    if owed == places.bit_count():
        spare = plane & side & ~placed & ~(house.mask if house else 0)
        if facts := [equals(cell, digit) for cell in bits(places)] + absent(spare, digit):
            yield Deduction(facts, _why_exact, tally, places, spare).sized(bool(house))
    elif owed > 0 and places:
        for home in houses_with(state.model, places):
            if targets := home.mask & plane & ~rest & ~placed:
                facts = absent(targets, digit)
                yield Deduction(facts, _why_pointing, tally, home, targets).sized(2)


def _law(model: Model, each: Leftovers, digit: int = 0) -> str:
    band, line, kind = band_name(each.lines), each.lines[0].kind, each.regions[0].kind
    if each.surplus:
        count, kinds = spelled(len(each.regions)), "boxes" if kind == "box" else f"{kind}s"
        fill = "fills a cell that spans" if each.surplus == 1 else "fill cells that span"
        return (
            f"{capitalised(band)} each need their {digit}, but the {count} {kinds} there hold only "
            f"{count} {digit}s. "
            f"So exactly {spelled(each.surplus)} of those {fill} several {line}s."
        )
    inner, outer = (" ".join(map(model.name, bits(side))) for side in (each.inner, each.outer))
    return (
        f"{capitalised(band)} hold the same digits as {house_names(each.regions)}. So A, the cells "
        f"only in those {line}s ({inner}), match B, those only in the {kind}s ({outer})."
    )


def _figure(each: Leftovers, places: int = 0, digit: int = 0) -> list[Cue]:
    """The band and what is left over, with some places for a digit."""
    line, band = each.lines[0].kind, area(bits(covered(each.lines)), 2)
    inner, outer = (holding(places & side, digit) for side in (each.inner, each.outer))
    figure = [band._replace(phrase=capitalised(band_name(each.lines)))]
    if each.surplus:
        return [*figure, group(bits(each.inner), inner, phrase=f"several {line}s")]
    return [
        *figure,
        area(bits(covered(each.regions)), 4, phrase=house_names(each.regions)),
        group(bits(each.inner), inner, 0, "A", f"only in those {line}s"),
        group(bits(each.outer), outer, 1, "B", "only in the regions"),
    ]


def _why_unmatched(state: State, each: Leftovers, rest: int, facts: list[Fact]) -> Reason:
    model, digits = state.model, mask_of(map(value_of, facts))
    which, other = "AB" if rest == each.inner else "BA"
    lacks = f"{which} has no place for {values(model, lowest(rest), digits, 'or')}"
    text = f"{_law(model, each)} {lacks}, so {other} loses {removals(model, facts, 70)}."
    premises = [fact for digit in bits(digits) for fact in absent(rest, digit)]
    return Reason(text, [each], premises, figure=_figure(each))


def _argument(
    state: State, tally: DigitCount, ending: str, within: int, cited: Sequence[House]
) -> Reason:
    """The law, what one side is sure to have, and that the other has it only `within` a set."""
    model, (each, digit, side, rest, _, house) = state.model, tally
    filled = bits(state.can[digit] & side & state.placed)
    has = [names(model, filled)] if filled else []
    premises = [equals(cell, digit) for cell in filled]
    premises += absent(rest & ~within & ~(state.can[digit] & state.placed), digit)
    if house:
        places = names(model, bits(state.can[digit] & house.mask), "or", 6)
        has.append(f"{places} (its only places in {house.name})")
        premises += absent(house.mask & ~side, digit)
    if not has:
        middle = ending
    elif each.surplus:
        middle = f"That means {', with '.join(has)}, {ending}"
    else:
        middle = f"One {digit} is in {' and another in '.join(has)}, {ending}"
    figure = _figure(each, state.can[digit], digit)
    text = f"{_law(model, each, digit)} {middle}"
    if len(text) > MAX_STEP_TEXT:
        text = f"Compare {band_name(each.lines)} with the regions that cover them. {middle}"
    return Reason(text, [each, *cited, *filter(None, [house])], premises, figure=figure)


def _why_exact(state: State, tally: DigitCount, places: int, spare: int) -> Reason:
    model, digit = state.model, tally.digit
    holders = names(model, bits(state.can[digit] & tally.rest))
    results = [f"goes in {names(model, bits(places))}"] if places else []
    if spare:
        results.append(f"is not in {names(model, bits(spare), 'or', 5)}")
    result = f"{digit} {listing(results)}"
    if tally.surplus < 0:
        ending = f"Among such cells, only {holders} can be {digit}, so {result}."
    elif tally.surplus:
        ending = f"so {result}, which also span{'s' * (spare.bit_count() == 1)} several."
    else:
        ending = f"and only {holders} can match that, so {result}."
    return _argument(state, tally, ending, places, ())


def _why_pointing(state: State, tally: DigitCount, home: House, targets: int) -> Reason:
    model, digit = state.model, tally.digit
    places = names(model, bits(state.can[digit] & tally.rest & ~state.placed), "or", 7)
    opening = "so its match is"
    if tally.surplus:
        opening = f"{'That cell' if tally.surplus == -1 else 'One of them'} can only be"
    losers = names(model, bits(targets), "or", 6)
    ending = f"{opening} {places}, in {home.name}. So {digit} is not in {losers}."
    return _argument(state, tally, ending, home.mask, [home])


@breach(Leftovers)
def _broken_leftovers(state: State, each: Leftovers) -> Reason:
    model, excess = state.model, each.excess(state)
    assert excess is not None
    digit, side, rest = excess
    band, sure = band_name(each.lines), state.can[digit] & side & each.sure(state)
    holders, line = names(model, bits(sure), most=6), each.lines[0].kind
    if not each.surplus:
        text = f"The leftovers of {band} differ: {names(model, bits(rest))} cannot match the "
        text += f"{digit} in {holders}."
    elif side:
        text = f"With {digit} in the wide cells {holders}, it has too few {line}s left in {band}."
    else:
        text = f"Too few wide cells of {band} can hold {digit} for it to reach every {line}."
    figure = [group(bits(rest or sure), hue=1), group(bits(sure), holding(sure, digit))]
    return Reason(text, [each], needed(state, each, among=bits(sure | rest)), figure=figure)
