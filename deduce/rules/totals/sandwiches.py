"""Where a sandwich's crusts can stand, and what goes between them."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits, has, highest, interval, is_single, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.sandwiches import Ends, Sandwich, Spread
from deduce.core.constraints.totals import Cage
from deduce.core.facts import differs, equals
from deduce.core.state import State
from deduce.core.tallies import sets_making
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.figures import area, clue, group
from deduce.rules.kit.premises import absent, narrowing
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.sums.words import cell_count
from deduce.rules.kit.words import capitalised, cell_names, listing, spelled
from deduce.rules.registry import breach, technique
from deduce.rules.totals._account import Account, added, digits_in, introduction, outcome
from deduce.rules.totals._every import consequences

MOST_NAMED = 3  # places of the other crust
MOST_DISMISSED = 3  # places for the crusts that one step rules out, each for its own cause


class Side(Cage):
    """The filling, or the cells outside it, for one place of the crusts."""

    def __init__(self, sandwich: Sandwich, ends: Ends, where: int, total: int, sure: bool) -> None:
        super().__init__("", sandwich.sheet, (sandwich.scope[at] for at in bits(where)), total)
        self.sandwich, self.ends, self.sure = sandwich, ends, sure
        self.is_inside = where == ends.between
        self.digits = interval(2, sandwich.top)


_side = remembered(Side)


class Telling:
    """What a step about a sandwich says, cites and draws."""

    def __init__(self, state: State, rule: Sandwich) -> None:
        self.state, self.rule, self.spread = state, rule, rule.spread(state)
        self.grounds = Grounds(state, rule)
        self.grounds.figure.append(clue(rule))
        self.title = f"{capitalised(rule.line)}'s {rule.noun} of {rule.total}"
        self.crusts = f"1 and {rule.top}"

    def cells(self, where: int) -> int:
        return mask_of(self.rule.scope[at] for at in bits(where))

    def names(self, where: int, joint: str = "and") -> str:
        return cell_names(self.state.model, self.cells(where), joint)

    def span(self, ends: Ends) -> str:
        return "–".join(self.names(1 << at) for at in ends)

    def length(self, argued: bool = False) -> str:
        """How many cells the filling has; if `argued`, with why no fewer or more will do."""
        rule, lengths = self.rule, self.spread.lengths
        if not rule.total:
            return f"{self.title} is empty, so the {self.crusts} are neighbours"
        ways = [it for n in lengths for it in sets_making(rule.total, n, self.spread.fillers)]
        named = f" ({listing((added(bits(it)) for it in ways), 'or')})" * (len(ways) <= 3)
        text = f"{self.title} takes {cell_count(lengths)}{named} between the {self.crusts}"
        if named or not argued:
            return text
        fillers, few, many = bits(self.spread.fillers), lengths[0] - 1, lengths[-1] + 1
        most, least = sum(fillers[-few:]), sum(fillers[:many])
        limits = [f"{spelled(few)} make{'s' * (few == 1)} at most {most}"] * (few > 0)
        limits += [f"{spelled(many)} make at least {least}"] * (many <= len(fillers))
        return f"{text}, as {' and '.join(limits)}" if limits else text

    def only(self, allowed: Iterable[Ends], at: int = -1, crust: int = 0) -> None:
        """Cite that the crusts have no other places; with `at`, once that holds one of `crust`."""
        spread, rule, allowed = self.spread, self.rule, set(allowed)
        for first in range(spread.size):
            for last in (first + 1 + n for n in spread.lengths if first + 1 + n < spread.size):
                for ones, tops in (first, last), (last, first):
                    pair = {ones: 1, tops: rule.top}
                    if (first, last) not in allowed and (at < 0 or has(crust, pair.get(at, 0))):
                        self._not_both(
                            {
                                it: digit
                                for it, digit in pair.items()
                                if it != at or not has(spread.left[at], digit)
                            }
                        )

    def _not_both(self, pair: dict[int, int]) -> None:
        state, scope = self.state, self.rule.scope
        denials = [differs(scope[at], digit) for at, digit in pair.items()]
        if known := [fact for fact in denials if state.holds(fact)]:
            self.grounds.premises += [] if set(known) & set(self.grounds.premises) else known[:1]
            return
        for digit in pair.values():  # it is another cell's last candidate
            self.grounds.limit(mask_of(cell for cell in scope if state.dom[cell] == 1 << digit))

    def fault(self, ends: Ends) -> str:
        """Why the crusts cannot stand in two places."""
        spread = self.spread
        where, total = next(it for it in spread.sides(ends) if spread.tally(*it).broken)
        side = _side(self.rule, ends, where, total, False)
        tally = spread.tally(where, total)
        if stray := mask_of(at for at in bits(where) if not spread.domains[at] & spread.fillers):
            self.grounds.limit(self.cells(stray))
            return f"{self.names(stray)} would have to be a crust too"
        account = Account(self.state, side, tally, grounds=self.grounds)
        self.grounds.limit(self.cells(_unsure(spread) & ~tally_positions(where, tally.open)))
        what = "the filling" if side.is_inside else f"the outside, which takes the other {total},"
        if not tally.open:
            return f"{what} comes to {total - tally.rest}"
        what = "" if side.is_inside else f"the outside takes the other {total}, so "
        after = f"with {account.placed()}, " * bool(account.entries)
        return f"{what}{after}{account.equation(tally, 'would make')}, but {account.objection()}"

    def dismissed(self, failing: Sequence[Ends]) -> list[str]:
        """In full, and briefly."""
        for ends in failing:
            cells = bits(self.cells(ends.between | ends.mask))
            phrase = self.span(ends) if failing[1:] else self.rule.noun
            self.grounds.figure.append(area(cells, 3, phrase=phrase))
        causes = " ".join(f"With {self.span(it)}, {self.fault(it)}." for it in failing)
        spans = listing(map(self.span, failing), "or")
        return (
            [causes, f"The cells' candidates cannot make the sum with {spans}."]
            if failing
            else [""]
        )

    def reason(self, texts: Iterable[str]) -> Reason:
        return self.grounds.reason(*(" ".join(text.split()) for text in texts))


def _unsure(spread: Spread) -> int:
    """The cells that are down to one filler, which the rest of the line cannot have."""
    left = enumerate(spread.left)
    return mask_of(at for at, digits in left if is_single(digits & spread.fillers))


def tally_positions(where: int, positions: int) -> int:
    return mask_of(bits(where)[at] for at in bits(positions))


@introduction.register
def _introduce(side: Side, state: State) -> Reason:
    if not side.sure:
        return Reason("", [side.sandwich], ())
    telling = Telling(state, side.sandwich)
    telling.only([side.ends])
    ends, cells = telling.names(side.ends.mask), cell_names(state.model, side.mask)
    verb = "is" if is_single(side.mask) else "make"
    text = f"{telling.title} lies between {ends}, so {cells} {verb} {side.total}"
    if not side.is_inside:
        whole = side.total + side.sandwich.total
        text = f"{telling.title} lies between {ends}. The digits 2 to {side.sandwich.top - 1} come "
        text += f"to {whole}, so outside it {cells} {verb} {side.total}"
    figure = [*telling.grounds.figure, group(side.scope, phrase=cells)]
    return Reason(text, [side.sandwich], telling.grounds.premises, figure=figure)


def _crusts_left(spread: Spread, places: Sequence[Ends]) -> list[int]:
    """By position: what it may hold, if the crusts stand in one of some pairs of places."""
    left = [0] * spread.size
    for ends in places:
        crusts = dict(zip(ends, spread.crusts_at(ends), strict=True))
        left = [digits | crusts.get(at, spread.fillers) for at, digits in enumerate(left)]
    return left


@technique(
    "sandwich-distance",
    "Sandwich distance",
    tier=1,
    cost=17,
    on=Sandwich,
    summary="A sandwich's sum takes only so many cells, which sets how far apart its crusts are.",
    aliases=("crust-distance",),
)
@by_candidates
def sandwich_distance(state: State, rule: Sandwich) -> Iterator[Deduction]:
    """A cell cannot be one crust if the other has no place at such a distance from it."""
    spread = rule.spread(state)
    left = _crusts_left(spread, spread.ends)
    lost = [digits & ~kept for digits, kept in zip(spread.domains, left, strict=True)]
    for crusts in (spread.crusts, 1 << 1, 1 << rule.top) if spread.ends else ():
        where = mask_of(at for at, digits in enumerate(lost) if digits & spread.crusts == crusts)
        if where:
            facts = [differs(rule.scope[at], it) for at in bits(where) for it in bits(crusts)]
            yield Deduction(facts, _why_distance, rule, where, crusts)


def _why_distance(state: State, rule: Sandwich, where: int, crusts: int) -> Reason:
    telling = Telling(state, rule)
    for at in bits(where):
        telling.only((), at, crusts)
    cells, spread = telling.names(where), telling.spread
    telling.grounds.figure.append(group(bits(telling.cells(where)), hue=1, phrase=cells))
    cause = f"The line has no room for that from {telling.names(where, 'or')}"
    ending = f"so {cells} cannot be {digits_in(crusts)}"
    if telling.grounds.premises:
        others = spread.crusts ^ crusts or crusts
        places = mask_of(at for at, digits in enumerate(spread.domains) if digits & others)
        facts = [
            equals(rule.scope[at], it)
            for at in bits(places)
            for it in bits(spread.domains[at] & others)
        ]
        other = f"the {digits_in(others)}" if is_single(others) else "the other crust"
        telling.grounds.figure.append(group(facts=facts, hue=2, phrase=other))
        cause = f"With that gap from {telling.names(where, 'or')}, {other} has no place"
        if is_single(others) and places.bit_count() <= MOST_NAMED:
            telling.grounds.premises += absent(rule.mask & ~telling.cells(places), highest(others))
            cause = f"{capitalised(other)} is in {telling.names(places, 'or')}"
            cause += (
                f", too near or too far for a {digits_in(crusts)} in {telling.names(where, 'or')}"
            )
            ending = "so that is ruled out"
    return telling.reason(f"{telling.length(it)}. {cause}, {ending}." for it in (True, False))


@technique(
    "sandwich-filling",
    "Sandwich filling",
    tier=2,
    cost=21,
    on=Sandwich,
    by_cases=True,
    summary="Once its crusts have their two cells, a sandwich's filling is a cage, and so is the "
    "rest of its line.",
    aliases=("outside-sum",),
)
def sandwich_filling(state: State, rule: Sandwich) -> Iterator[Deduction]:
    """The filling makes the clue, and the cells outside make the rest of the other digits."""
    spread = rule.spread(state)
    if len(spread.ends) == 1:
        for where, total in spread.sides(spread.ends[0]):
            if (
                where
                and (side := _side(rule, spread.ends[0], where, total, True)).mask & ~state.placed
            ):
                yield from consequences(state, side)


@technique(
    "crust-places",
    "Crust places",
    tier=2,
    cost=25,
    on=Sandwich,
    by_cases=True,
    summary="With a crust in some cell, the sum fails wherever the other crust could stand.",
)
@by_candidates
def crust_places(state: State, rule: Sandwich) -> Iterator[Deduction]:
    """The cells between them cannot make the clue, or those outside cannot make the rest."""
    spread = rule.spread(state)
    for at in range(spread.size) if len(spread.standing) < len(spread.ends) else ():
        own = {it: spread.crusts_at(it)[it.index(at)] for it in spread.ends if at in it}
        lost = spread.domains[at] & spread.crusts & ~union(own.get(it, 0) for it in spread.standing)
        for crusts in dict.fromkeys((lost, *(1 << digit for digit in bits(lost)))):
            if 0 < len(failing := [it for it in own if own[it] & crusts]) <= MOST_DISMISSED:
                facts = [differs(rule.scope[at], digit) for digit in bits(crusts)]
                yield Deduction(facts, _why_no_crust, rule, at, crusts, failing)


def _why_no_crust(
    state: State, rule: Sandwich, at: int, crusts: int, failing: list[Ends]
) -> Reason:
    telling = Telling(state, rule)
    telling.only(failing, at, crusts)
    name, digits = telling.names(1 << at), digits_in(crusts)
    others = telling.names(union(it.mask for it in failing) & ~(1 << at), "or")
    opening = f"{telling.length()}. If {name} is {digits}, the other crust is in {others}."
    causes = telling.dismissed(failing)
    if len(failing) == 1:
        causes[0] = causes[0].replace(f"With {telling.span(failing[0])},", "Then")
    return telling.reason(f"{opening} {cause} So {name} is not {digits}." for cause in causes)


def _fillings(spread: Spread, ends: Ends) -> list[int]:
    """The sets of digits that may lie between two crusts, or none if they are too many."""
    tally = spread.tally(ends.between, spread.total)
    entries = union(digits for at, digits in enumerate(tally.domains) if not has(tally.open, at))
    return [entries | union(way) for way in tally.ways or ()]


@technique(
    "sandwich-layouts",
    "Sandwich layouts",
    tier=3,
    cost=30,
    on=Sandwich,
    by_cases=True,
    probe=True,
    summary="A sandwich has only a few places left, each with a few fillings.",
)
@by_candidates
def sandwich_layouts(state: State, rule: Sandwich) -> Iterator[Deduction]:
    """One of them is right, so a cell holds a digit that one of them gives it."""
    spread = rule.spread(state)
    failing = [ends for ends in spread.ends if ends not in spread.standing]
    if not spread.standing or len(spread.ends) > MOST_CASES or len(failing) > MOST_DISMISSED:
        return
    left = _crusts_left(spread, spread.standing)
    if facts := narrowing(rule.scope, spread.domains, left):
        yield Deduction(facts, _why_layouts, rule, failing, {}, left)
    fillings = {ends: _fillings(spread, ends) for ends in spread.standing}
    if not all(fillings.values()) or sum(map(len, fillings.values())) + len(failing) > MOST_CASES:
        return
    left = [0] * spread.size
    for ends, sets in fillings.items():
        crusts = dict(zip(ends, spread.crusts_at(ends), strict=True))
        sides = union(spread.fillers & ~digits for digits in sets), union(sets)
        left = [it | crusts.get(at, sides[has(ends.between, at)]) for at, it in enumerate(left)]
    if facts := narrowing(rule.scope, spread.domains, left):
        yield Deduction(facts, _why_layouts, rule, failing, fillings, left)


def _why_layouts(
    state: State,
    rule: Sandwich,
    failing: list[Ends],
    fillings: dict[Ends, list[int]],
    left: list[int],
) -> Reason:
    telling = Telling(state, rule)
    spread, grounds = telling.spread, telling.grounds
    telling.only(spread.ends)
    for at, digits in enumerate(spread.domains):
        grounds.limit(1 << rule.scope[at], digits | (spread.fillers if not fillings else 0))
    for hue, ends in enumerate(spread.standing):
        cells = bits(telling.cells(ends.between | ends.mask))
        grounds.figure.append(area(cells, hue % 3, phrase=telling.span(ends)))
    spans = listing(map(telling.span, spread.ends), "or")
    opening = f"{telling.length()}. With its crusts, it can only span {spans}."
    filled = "; ".join(
        f"{listing((added(bits(it)) or 'nothing' for it in sets), 'or')} in {telling.span(ends)}"
        for ends, sets in fillings.items()
    )
    filled = f"The candidates allow {filled}." * bool(filled)
    endings = [*outcome(grounds, dict(zip(rule.scope, left, strict=True)))]
    causes = telling.dismissed(failing)
    return telling.reason(f"{opening} {it} {filled} So {end}." for it in causes for end in endings)


@breach(Sandwich)
def _broken(state: State, rule: Sandwich) -> Reason:
    telling = Telling(state, rule)
    spread = telling.spread
    telling.only(spread.ends)
    if not spread.lengths:
        digits = digits_in(interval(2, 3) | 1 << rule.top - 1, "to")
        return telling.reason(
            [f"{telling.title} cannot be made of different digits from {digits}."]
        )
    if not spread.ends:
        return telling.reason([f"{telling.length()}, but they have no places so far apart."])
    ends = telling.names(spread.ends[0].mask)
    return telling.reason(
        [f"{telling.title} lies between {ends}, and {telling.fault(spread.ends[0])}."]
    )
