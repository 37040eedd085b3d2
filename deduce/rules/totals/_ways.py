"""Arguments from a total's few combinations: which fail, and what the rest have in common."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from deduce.core.bits import bits, is_single, mask_of, union
from deduce.core.constraints.totals import Total
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.core.tallies import Tally, Way
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import absent, holding
from deduce.rules.kit.seeing import Vision
from deduce.rules.kit.words import capitalised, cell_names, listing
from deduce.rules.totals._account import Account, facts_for

# The ways that fail, each with the function that cites and says why: `has nothing for r1c2`.
Faults = Mapping[Way, Callable[[Account, Way], str]]


def listed(tally: Tally) -> Sequence[Way]:
    """The ways, if a step can name them."""
    is_few = tally.ways and len(tally.ways) <= MOST_CASES
    return tally.ways or () if is_few and tally.open.bit_count() > 1 and not tally.twice else ()


def misfits(tally: Tally) -> Faults:
    """If none fits, one is spared, so that the contradiction comes out where it is plain."""
    failing = [way for way in listed(tally) if way not in tally.standing]
    return dict.fromkeys(failing if tally.standing else failing[:-1], Account.misfit)


def _by_group(tally: Tally, ways: Sequence[Way]) -> dict[int, int]:
    used = [union(digits) for digits in zip(*ways, strict=True)]
    return {at: used[index] for index, cells in enumerate(tally.groups) for at in bits(cells)}


def _sifted(
    account: Account, faults: Faults, agrees: Callable[[Way], object]
) -> tuple[list[str], list[Way]]:
    """Ever shorter openings, which dismiss the ways that do not agree; and those that do."""
    ways = listed(account.tally)
    opening = f"{account.opening()} {account.ways()}"
    causes = {way: faults[way](account, way) for way in ways if way in faults and not agrees(way)}
    left = [way for way in ways if way not in causes]
    if not causes:
        return [opening], left
    but = f"But {account.faults(causes)}"
    texts = [f"{opening} {but}. That leaves {account.options(left)}.", f"{opening} {but}."]
    return [*texts, f"{account.opening()} Only {account.options(left)} can be fitted in."], left


def by_entries(state: State, rule: Total) -> Iterator[Deduction]:
    """The combinations as they are without a look at any candidate."""
    tally = rule.tally(state)
    if len(tally.groups) == 1 and not is_single(tally.open) and not tally.twice:
        sees = tally.terms.sees
        taken = [it for at, it in enumerate(tally.domains) if not tally.open & ~sees[at]]
        ways = tally.ways_from([rule.digits & ~union(taken)], MOST_CASES)
        if ways and (facts := facts_for(state, rule, _by_group(tally, ways))):
            yield Deduction(facts, _why_entries, rule, ways)


def _why_entries(state: State, rule: Total, ways: Sequence[Way]) -> Reason:
    account = Account(state, rule)
    opening = f"{account.opening()} That is {account.options(ways)}, so"
    return account.reason(
        f"{opening} {it}." for it in account.outcome(_by_group(account.tally, ways))
    )


def unused_digits(state: State, rule: Total, faults: Faults) -> Iterator[Deduction]:
    tally = rule.tally(state)
    if left := [way for way in listed(tally) if way not in faults]:
        allowed = _by_group(tally, left)
        if facts := facts_for(state, rule, allowed):
            yield Deduction(facts, _why_unused, rule, faults, allowed).sized(len(faults))


def _why_unused(state: State, rule: Total, faults: Faults, allowed: dict[int, int]) -> Reason:
    account = Account(state, rule)

    def agrees(way: Way) -> bool:
        return not any(it & ~allowed[at] for at, it in _by_group(account.tally, [way]).items())

    openings, _ = _sifted(account, faults, agrees)
    endings = [*account.outcome(allowed)]
    return account.reason(f"{text} So {it}." for text in openings for it in endings)


def places_in(tally: Tally, way: Way) -> Iterator[tuple[int, int]]:
    """Each digit of a way, with the positions in its group that have it as a candidate."""
    for cells, digits in zip(tally.groups, way, strict=True):
        for digit in bits(digits):
            yield digit, mask_of([at for at in bits(cells) if tally.left[at] >> digit & 1])


def only_places(state: State, rule: Total, faults: Faults) -> Iterator[Deduction]:
    """A cell that is, in each way, the only place for one of its digits."""
    tally = rule.tally(state)
    if tally.narrowed == tally.domains and not faults:
        return
    left = [way for way in listed(tally) if way not in faults]
    sole = {way: {where: digit for digit, where in places_in(tally, way)} for way in left}
    for at in bits(tally.open) if left else ():
        forced = {way: sole[way][1 << at] for way in left if 1 << at in sole[way]}
        others = (
            _by_group(tally, [way for way in left if way not in forced])
            if len(forced) < len(left)
            else {at: 0}
        )
        allowed = {at: others[at] | mask_of(forced.values())}
        if forced and (facts := facts_for(state, rule, allowed)):
            yield Deduction(facts, _why_only, rule, faults, forced, allowed).sized(len(faults))


def _why_only(
    state: State, rule: Total, faults: Faults, forced: dict[Way, int], allowed: dict[int, int]
) -> Reason:
    account, (at,) = Account(state, rule), allowed
    openings, left = _sifted(account, faults, lambda _: False)
    cells = next(it for it in account.tally.groups if it >> at & 1)
    digits = sorted(set(forced.values()))
    account.lacks(cells & ~(1 << at), mask_of(digits))
    account.grounds.figure.append(group(facts=[equals(rule.scope[at], it) for it in digits], hue=2))
    which = "" if len(left) == 1 else ", and each combination has one of those"
    if len(digits) == 1 < len(left):
        which = ", which each combination has"
    if len(forced) < len(left):
        which = f", which {account.options(forced)} would need"
    only = f"Only {account.names(1 << at)} can take {listing(digits, 'or')}{which}."
    endings = [*account.outcome(allowed)]
    return account.reason(f"{text} {only} So {it}." for text in openings for it in endings)


def watchers(state: State, rule: Total, tally: Tally, way: Way) -> dict[int, int]:
    """By digit: the cells that lose it if a way is right, as they see all its places."""
    seeing, found = state.model.derived(Vision).seeing, dict[int, int]()
    for digit, where in places_in(tally, way):
        found[digit] = found.get(digit, 0) | seeing(rule.cells_at(where)) & ~rule.mask
    return found


def cite_watching(account: Account, way: Way, digit: int, cells: int) -> int:
    """Cite that a way has a digit in sight of some cells. Returns the places that it may have."""
    tally, grounds, places = account.tally, account.grounds, 0
    for own, digits in zip(tally.groups, way, strict=True):
        holders = account.rule.cells_at(own) & account.state.can[digit]
        if digits >> digit & 1 and (seers := cells & grounds.vision.seeing(holders)):
            unseen = (
                at for at in bits(own) if seers & ~grounds.vision.sees[account.rule.scope[at]]
            )
            hidden = mask_of(unseen)
            account.lacks(hidden, 1 << digit)
            grounds.see(seers, account.rule.cells_at(own & ~hidden), digit)
            cells, places = cells & ~seers, places | holders
    return places


def needed_digits(state: State, rule: Total, faults: Faults) -> Iterator[Deduction]:
    tally = rule.tally(state)
    left = [way for way in listed(tally) if way not in faults]
    common = -1
    for way in left:
        common &= union(way)
    if common <= 0:
        return
    seen = [watchers(state, rule, tally, way) for way in left]
    for digit in bits(common):
        targets = state.can[digit] & ~state.placed
        for each in seen:
            targets &= each[digit]
        if targets:
            yield Deduction(
                absent(targets, digit), _why_needed, rule, faults, digit, targets
            ).sized(len(faults))


def _why_needed(state: State, rule: Total, faults: Faults, digit: int, targets: int) -> Reason:
    account = Account(state, rule)

    def agrees(way: Way) -> bool:
        return not targets & ~watchers(state, rule, account.tally, way).get(digit, 0)

    openings, left = _sifted(account, faults, agrees)
    places = union([cite_watching(account, way, digit, targets) for way in left])
    where, they = cell_names(state.model, places, "or"), cell_names(state.model, targets)
    account.grounds.figure.append(group(facts=holding(places, digit), hue=2, phrase=where))
    needs = f"{'either way' if len(left) == 2 else 'so'} {digit} is in {where}"
    them = "that cell" if is_single(places) else "both" if places.bit_count() == 2 else "them all"
    them = them if len(account.tally.groups) == 1 else "it there"
    sees = f"{they} {'sees' if is_single(targets) else 'see'} {them}, and cannot be {digit}."
    return account.reason(f"{text} {capitalised(needs)}. {sees}" for text in openings)
