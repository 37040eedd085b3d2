"""Arguments from a total's few combinations: which fail, and what the rest have in common."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from deduce.core.bits import bits, intersection, is_single, mask_of, union
from deduce.core.constraints.totals import Total
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.core.tallies import Tally, Way
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import absent, holding
from deduce.rules.kit.seeing import Vision
from deduce.rules.kit.words import cell_names, listing, spelled
from deduce.rules.totals._account import Account, digits_in, facts_for

# The ways that fail, each with the function that cites and says why: `would put 4 in both …`.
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
    rest = account.options(left) if len(left) <= 2 else f"the other {spelled(len(left))}"
    texts = [f"{opening} {but}. That leaves {rest}.", f"{opening} {but}."]
    return [*texts, f"{account.opening()} Only {account.options(left)} can be fitted in."], left


def by_entries(state: State, rule: Total) -> Iterator[Deduction]:
    """The combinations as they are without a look at any candidate."""
    tally = rule.bare_tally(state)
    if len(tally.groups) == 1 and not is_single(tally.open) and not tally.twice:
        sees = tally.terms.sees
        taken = [it for at, it in enumerate(tally.domains) if not tally.open & ~sees[at]]
        ways = tally.ways_from([rule.digits & ~union(taken)], MOST_CASES)
        if ways and (facts := facts_for(state, rule, _by_group(tally, ways))):
            yield Deduction(facts, _why_entries, rule, ways)


def _why_entries(state: State, rule: Total, ways: Sequence[Way]) -> Reason:
    account = Account(state, rule, rule.bare_tally(state))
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
        if forced and len(forced) < len(left):  # a digit that is in no way goes for that reason
            allowed[at] |= rule.digits & ~_by_group(tally, left)[at]
        if forced and (facts := facts_for(state, rule, allowed)):
            yield Deduction(facts, _why_only, rule, faults, forced, allowed).sized(len(faults))


def _why_only(
    state: State, rule: Total, faults: Faults, forced: dict[Way, int], allowed: dict[int, int]
) -> Reason:
    account, (at,) = Account(state, rule), allowed
    tally, name = account.tally, account.names(1 << at)
    index, cells = next(it for it in enumerate(tally.groups) if it[1] >> at & 1)
    lost = state.dom[rule.scope[at]] & ~allowed[at]
    is_each = all(way in forced or way in faults for way in listed(tally))
    openings, left = _sifted(account, faults, lambda way: not is_each and not way[index] & lost)
    ways = [way for way in left if is_each or way[index] & lost]
    digits = mask_of(forced[way] for way in ways)
    account.lacks(cells & ~(1 << at), digits)
    shown = [equals(rule.scope[at], it) for it in bits(digits)]
    account.grounds.figure.append(group(facts=shown, hue=2, phrase=digits_in(digits)))
    if not is_each:
        cause = (
            f"With {digits_in(lost)} in {name} it would be {account.options(ways)}, but no other "
            f"cell can take {digits_in(digits)}. So {name} is not {digits_in(lost)}."
        )
        return account.reason(f"{text} {cause}" for text in openings)
    which = "which each combination has" if is_single(digits) else "and each combination has one"
    only = f"Only {name} can take {digits_in(digits)}{f', {which}' * (len(left) > 1)}."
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
    # A cell of the sum with one candidate left may bar a place that the board still shows.
    for found, where in places_in(tally, way) if cells else ():
        holders = account.rule.cells_at(where)
        if found == digit and (seers := cells & grounds.vision.seeing(holders)):
            grounds.limit(account.rule.cells_at(next(it for it in tally.groups if it & where)))
            grounds.see(seers, holders, digit)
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
    alike: dict[tuple[int, int], int] = {}  # digits, by the cells that see them, and their places
    for digit in bits(common):
        watching = intersection(each[digit] for each in seen) & ~state.placed
        if watching & state.can[digit]:
            key = watching, state.can[digit] & rule.mask
            alike[key] = alike.get(key, 0) | 1 << digit
    sees, peers = state.model.derived(Vision).sees, state.model.peers
    for (watching, places), digits in alike.items():
        # A cell that needs more than houses to see them gets a step, and its words, to itself.
        far = [1 << cell for cell in bits(watching) if sees[cell] & places & ~peers[cell]]
        for some in (watching & ~union(far), *far):
            targets = {it: some & state.can[it] for it in bits(digits) if some & state.can[it]}
            if facts := [fact for it, cells in targets.items() for fact in absent(cells, it)]:
                yield Deduction(facts, _why_needed, rule, faults, targets).sized(len(faults))


def _why_needed(state: State, rule: Total, faults: Faults, targets: dict[int, int]) -> Reason:
    account = Account(state, rule)

    def agrees(way: Way) -> bool:
        seen = watchers(state, rule, account.tally, way)
        return not any(cells & ~seen.get(digit, 0) for digit, cells in targets.items())

    openings, left = _sifted(account, faults, agrees)
    places = union([cite_watching(account, way, *it) for way in left for it in targets.items()])
    losers, digits = union(targets.values()), listing(targets)
    where = cell_names(state.model, places, "or" if len(targets) == 1 else "and")
    held = [fact for digit in targets for fact in holding(places, digit)]
    account.grounds.figure.append(group(facts=held, hue=2, phrase=where))
    lead = "So" if len(left) == 1 else "Either way" if len(left) == 2 else "In each case"
    them = "that cell" if is_single(places) else "both" if places.bit_count() == 2 else "them all"
    if losers & ~account.grounds.vision.seeing(places):
        them = "its places in each case"
    ending = (
        f"{lead} {digits} {'is in' if len(targets) == 1 else 'are among'} {where}. That rules out "
        f"{digits} in {cell_names(state.model, losers)}, which see{'s' * is_single(losers)} {them}."
    )
    return account.reason(f"{text} {ending}" for text in openings)
