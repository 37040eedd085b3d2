"""Digits that a clue's cells must hold: those listed in a circle, or in every run of a renban."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.core.bits import bits, intersection, is_single, lowest, mask_of, union
from deduce.core.constraints.contents import Holder, Quadruple, Renban
from deduce.core.constraints.houses import House, HouseGrid, houses_with
from deduce.core.facts import Fact, differs, equals
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.contents._runs import on_the_line, outline, ruling_out
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.premises import absent, fewest, holding, struck
from deduce.rules.kit.seeing import Grounds, Vision
from deduce.rules.kit.subsets import covered
from deduce.rules.kit.words import (
    capitalised,
    cell_names,
    conclusion,
    house_names,
    listing,
    spelled,
)
from deduce.rules.registry import technique

MOST_DIGITS = 4  # that fill as many cells


def _needing(grounds: Grounds, holder: Holder, digits: int, places: int) -> str:
    """Cite that it has some digits in some places. Returns a sentence on its need, unfinished."""
    grounds.cite(holder)
    grounds.premises += [
        it for digit in bits(digits) for it in absent(holder.mask & ~places, digit)
    ]
    if not isinstance(holder, Renban):
        counts = ((digit, holder.needed(grounds.state)[digit]) for digit in bits(digits))
        listed = listing(f"{spelled(n)} {digit}s" if n > 1 else digit for digit, n in counts)
        return f"{capitalised(holder.title)} needs {listed}"
    runs = {run for run in holder.runs if digits & ~run}
    text = ruling_out(grounds, holder, runs, [*on_the_line(grounds.state, holder)])
    return f"{text}. So it has {listing(bits(digits))}"


def _filling(state: State, holder: Holder) -> Iterator[Deduction]:
    """The smallest sets of digits that have only as many places as they need."""
    needs, done = holder.needed(state), 0
    is_full = sum(needs.values()) == len(holder.scope) <= MOST_DIGITS
    sizes = [len(needs)] * is_full + [*range(1, min(len(needs), MOST_DIGITS) + 1)]
    for some in (some for size in sizes for some in combinations(needs, size)):
        digits, places = mask_of(some), union(state.can[it] for it in some) & holder.mask
        if (digits & done and some[1:]) or places.bit_count() != sum(needs[it] for it in some):
            continue
        if facts := struck(state, places, ~digits):
            done |= digits
            facts = holding(places, some[0]) if is_single(digits) else facts
            yield Deduction(facts, _why_filled, holder, digits, places, facts)


def _why_filled(
    state: State, holder: Holder, digits: int, places: int, facts: Sequence[Fact]
) -> Reason:
    model, grounds = state.model, Grounds(state)
    text, them = _needing(grounds, holder, digits, places), cell_names(model, places)
    if is_single(places):
        texts = [f"{text}, and only {them} can hold it."]
    elif isinstance(holder, Quadruple) and places == holder.mask:
        texts = [f"The digits of {holder.title} fill its cells, so {them} can hold no others."]
    elif is_single(digits):
        texts = [f"{text}, and only {them} can hold them."]
    else:
        where = (
            "fill its cells" if places == holder.mask else f"can only go in {them}, and fill them"
        )
        texts = [f"{text}, which {where}. So {it}." for it in conclusion(model, facts)]
    if isinstance(holder, Quadruple):
        return grounds.reason(*texts)
    held = [equals(it, digit) for digit in bits(digits) for it in bits(places & state.can[digit])]
    return grounds.reason(*texts, figure=[outline(holder), group(bits(places), held, phrase=them)])


@technique(
    "quadruple-digits",
    "Quadruple digits",
    tier=1,
    cost=13,
    on=Quadruple,
    summary="Some of a circle's digits have only as many places round it as they need.",
)
@by_candidates
def quadruple_digits(state: State, circle: Quadruple) -> Iterator[Deduction]:
    """They fill those cells, which leaves no room there for anything else."""
    return _filling(state, circle)


@technique(
    "renban-places",
    "Only place on a renban",
    tier=2,
    cost=20,
    on=Renban,
    summary="A digit is in every run that a renban line can hold, and has only one place on it.",
)
@by_candidates
def renban_places(state: State, line: Renban) -> Iterator[Deduction]:
    """The line must hold the digit, so it goes there. Two such digits with two places fill both."""
    return _filling(state, line)


def _pointing(state: State, holder: Holder) -> Iterator[Deduction]:
    vision = state.model.derived(Vision)
    for digit, count in holder.needed(state).items():
        places, open_ = state.can[digit] & holder.mask, state.can[digit] & ~state.placed
        if count == 1:
            for targets in vision.losers(state, digit, places) if places & (places - 1) else ():
                yield Deduction(absent(targets, digit), _why_pointing, holder, digit, targets)
        elif count == 2 and places & open_ and (pairs := _pairs(vision, places)):
            yield from _twice(state, holder, digit, pairs)


def _twice(
    state: State, circle: Holder, digit: int, pairs: Sequence[tuple[int, int]]
) -> Iterator[Deduction]:
    """A step for the houses that get the digit whichever pair takes it, or else for each cell."""
    model, sees = state.model, state.model.derived(Vision).sees
    open_ = state.can[digit] & ~state.placed
    if not pairs[1:]:
        facts = holding(mask_of(pairs[0]) & open_, digit)
        yield Deduction(facts, _why_twice, circle, digit, (), 0)
        return
    places = union(map(mask_of, pairs))
    homes = dict.fromkeys(home for cell in pairs[0] for home in houses_with(model, 1 << cell))
    houses = [it for it in homes if all(it.mask & mask_of(pair) for pair in pairs)]
    houses = fewest(houses[::-1], lambda some: covered(some) & open_ == covered(houses) & open_)
    if targets := covered(houses) & open_ & ~places:
        houses = [it for it in houses if it.mask & targets]
        yield Deduction(absent(targets, digit), _why_twice, circle, digit, houses, targets)
        return
    for cell in bits(intersection(sees[one] | sees[other] for one, other in pairs) & open_):
        yield Deduction([differs(cell, digit)], _why_twice, circle, digit, (), 1 << cell)


def _pairs(vision: Vision, places: int) -> list[tuple[int, int]]:
    """Those that could hold the same digit."""
    return [(a, b) for a, b in combinations(bits(places), 2) if not vision.sees[a] >> b & 1]


def _why_pointing(state: State, holder: Holder, digit: int, targets: int) -> Reason:
    grounds, places = Grounds(state), state.can[digit] & holder.mask
    them = cell_names(state.model, places, "or")
    text = f"{_needing(grounds, holder, 1 << digit, places)}, in {them}."
    figure = [outline(holder), group(facts=holding(places, digit), phrase=them)]
    return grounds.reason(f"{text} {grounds.deny(targets, places, digit)}", figure=figure)


def _why_twice(
    state: State, circle: Holder, digit: int, houses: Sequence[House], targets: int
) -> Reason:
    model, grounds, places = state.model, Grounds(state, *houses), state.can[digit] & circle.mask
    pairs = _pairs(grounds.vision, places)
    for one, other in combinations(bits(places), 2):
        grounds.see(1 << one, grounds.vision.sees[one] & 1 << other, digit)
    ways = [cell_names(model, mask_of(pair)) for pair in pairs]
    need, them = _needing(grounds, circle, 1 << digit, places), cell_names(model, targets)
    text = f"{need}, in cells that do not see each other"
    text += f": {', or '.join(ways)}." if pairs[1:] else "."
    if houses:
        whose = f"the {digit}{'s' * bool(houses[1:])} of {house_names(sorted(houses, key=_place))}"
        text += f" Either way they supply {whose}, so no other cell there is {digit}."
    elif targets:
        for pair in pairs:
            seen = lowest(grounds.vision.sees[lowest(targets)] & mask_of(pair))
            grounds.see(targets, 1 << seen, digit, drawn=True)
        text += f" Either way {them} sees one, so it cannot be {digit}."
    else:
        text += f" Among {cell_names(model, places)}, only {ways[0]} will do: both are {digit}."
    figure = [
        group(pair, holding(mask_of(pair), digit), hue, phrase=way)
        for hue, (pair, way) in enumerate(zip(pairs, ways, strict=True))
    ]
    return grounds.reason(text, figure=figure)


def _place(house: House) -> tuple[bool, int]:
    return house.kind != "row", lowest(house.mask)


@technique(
    "quadruple-pointing",
    "Quadruple pointing",
    tier=2,
    cost=20,
    on=Quadruple,
    summary="A cell sees every place round a circle for one of its digits.",
)
def quadruple_pointing(state: State, circle: Quadruple) -> Iterator[Deduction]:
    """With the digit in that cell, the circle would have nowhere left to put it. A digit that is
    listed twice takes opposite corners, and so both rows and both columns.
    """
    return _pointing(state, circle)


@technique(
    "renban-pointing",
    "Certain digit of a renban",
    tier=2,
    cost=21,
    on=Renban,
    summary="A digit is in every run that a renban line can hold, and a cell sees all its places.",
    aliases=("renban-core",),
)
def renban_pointing(state: State, line: Renban) -> Iterator[Deduction]:
    """The line must hold the digit, as one of five cells always holds 5, so that cell cannot."""
    return _pointing(state, line)


def _holders(model: Model) -> list[Holder]:
    return [*model.all(Quadruple), *model.all(Renban)]


@technique(
    "paired-clues",
    "Paired clues",
    tier=3,
    cost=30,
    on=HouseGrid,
    when=lambda grid: grid.sheet.model.derived(_holders)[1:],
    summary="Two circles or renban lines need the same digit, and its places lie in two houses.",
    aliases=("paired-circles",),
)
def paired_clues(state: State, grid: HouseGrid) -> Iterator[Deduction]:
    """As in an X-wing, they take the digit of both houses, so no other cell of those has it."""
    needing: dict[int, list[Holder]] = {}
    for holder in state.model.derived(_holders):
        for digit in holder.needed(state):
            if not state.can[digit] & holder.mask & state.placed:
                needing.setdefault(digit, []).append(holder)
    for digit, holders in needing.items():
        for pair in combinations(holders, 2):
            ours, theirs = (state.can[digit] & it.mask for it in pair)
            if not ours or not theirs or ours & theirs:
                continue
            for one in grid.houses_of[lowest(places := ours | theirs)]:
                rest = places & ~one.mask
                for other in grid.houses_of[lowest(rest)] if rest else ():
                    targets = (one.mask | other.mask) & state.can[digit] & ~places & ~state.placed
                    if targets and not rest & ~other.mask:
                        facts = absent(targets, digit)
                        yield Deduction(facts, _why_paired, pair, (one, other), digit, targets)


def _why_paired(
    state: State, pair: Sequence[Holder], houses: Sequence[House], digit: int, targets: int
) -> Reason:
    grounds, lines = Grounds(state, *houses), house_names(houses)
    places = [state.can[digit] & holder.mask for holder in pair]
    needs = [_needing(grounds, it, 1 << digit, at) for it, at in zip(pair, places, strict=True)]
    ending = (
        f"All their places for it lie in {lines}, so they take the {digit} of both. That removes "
        f"{digit} from {cell_names(state.model, targets)}."
    )
    openings = [f"{capitalised(listing(it.title for it in pair))} each need {digit}"]
    if any(isinstance(it, Renban) for it in pair):
        openings.insert(0, ". ".join(needs))
    figure = [
        group(holder.scope, holding(at, digit), hue, phrase=holder.title.removeprefix("the "))
        for hue, (holder, at) in enumerate(zip(pair, places, strict=True))
    ]
    figure += [area([house], 2, phrase=lines) for house in houses]
    return grounds.reason(*(f"{it}. {ending}" for it in openings), figure=figure)
