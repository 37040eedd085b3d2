"""Arguments about a total that need no list of its combinations."""

from collections.abc import Iterator, Mapping

from deduce.core.bits import bits, has, highest, is_single, lowest, mask_of
from deduce.core.constraints.totals import Arrow, Total
from deduce.core.facts import Fact, differs, equals
from deduce.core.state import State
from deduce.core.tallies import HIGH, LOW, Tally
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.words import capitalised, counted, listing
from deduce.rules.totals._account import MOST_TERMS, Account, digits_in, facts_for

MOST_TRIED = 4  # combinations that the other cells have, once a digit is tried


def last_cell(state: State, rule: Total) -> Iterator[Deduction]:
    if sum([it.bit_count() != 1 for it in rule.read(state.dom)]) == 1:
        tally = rule.tally(state)
        digit, over = divmod(tally.rest, tally.weights[0])
        if not over and digit > 0 and has(tally.cells[0][0], digit):
            yield Deduction([equals(rule.scope[lowest(tally.open)], digit)], _why_last, rule, digit)


def _why_last(state: State, rule: Total, digit: int) -> Reason:
    account = Account(state, rule)
    text, name = account.opening(), account.names(account.tally.open)
    is_said = text.endswith(f" is {digit}.") or not (rule.title or account.entries)
    return account.reason([text + f" So {name} is {digit}." * (not is_said)])


def bounds(state: State, rule: Total, pencilled: bool = True) -> Iterator[Deduction]:
    """Unless `pencilled`, an empty cell is taken to have every digit."""
    tally = rule.tally(state) if pencilled else rule.bare_tally(state)
    for end in (LOW, HIGH) if tally.open.bit_count() > 1 else ():
        limits = {at: it for at, it in tally.limits(end).items() if state.dom[rule.scope[at]] & ~it}
        # One step takes the cells for which the argument reads the same.
        steps: dict[object, dict[int, int]] = {}
        for at, digits in limits.items():
            mates = next(cells for cells in tally.groups if has(cells, at))
            is_alone = not tally.terms.sees[at] & tally.open
            own = digits, tally.terms.weights[at], 0 if is_alone else mates
            steps.setdefault(None if _is_forced(tally, end, at, digits) else own, {})[at] = digits
        for key, some in steps.items():
            facts, is_tight = facts_for(state, rule, some), key is None and len(some) > 1
            yield Deduction(facts, _why_bounded, rule, tally, end, some, is_tight)


def _is_forced(tally: Tally, end: int, at: int, digits: int) -> bool:
    """Whether a sum with nothing to spare shows a cell's limit, without a look at who takes what.

    It does if the cell keeps its own extreme, or all of its group's digits.
    """
    if tally.spare[end]:
        return False
    index = next(index for index, cells in enumerate(tally.groups) if has(cells, at))
    own, pushed = tally.left[at], mask_of(tally.pushed(end)[index])
    edge = highest(digits) if digits > 0 else lowest(digits)
    return not pushed & own & ~digits or own & digits == 1 << edge


def _why_bounded(
    state: State, rule: Total, tally: Tally, end: int, limits: Mapping[int, int], is_tight: bool
) -> Reason:
    account = Account(state, rule, tally)
    opening = account.opening()
    if is_tight:
        reach = f"{account.reach(end)}, which leaves nothing to spare. So"
        left = {at: digits & tally.domains[at] for at, digits in limits.items()}
        limits = {at: it if is_single(it) else limits[at] for at, it in left.items()}
    else:
        reach = f"{account.reach(end, mask_of(limits))}, so"
        account.point_at(mask_of(limits), 2)
    return account.reason(f"{opening} {capitalised(reach)} {it}." for it in account.outcome(limits))


def partners(state: State, rule: Total) -> Iterator[Deduction]:
    tally = rule.tally(state)
    if tally.open.bit_count() == 2 and tally.standing and tally.narrowed != tally.domains:
        allowed = {at: tally.narrowed[at] for at in bits(tally.open)}
        yield Deduction(facts_for(state, rule, allowed), _why_partners, rule)


def _why_partners(state: State, rule: Total) -> Reason:
    account = Account(state, rule)
    tally, clauses, settled = account.tally, [], {}
    pair, weights, top = bits(tally.open), tally.terms.weights, highest(account.full)
    for at, other in pair, pair[::-1]:
        lost = bits(tally.domains[at] & ~tally.narrowed[at])
        name, mate = account.names(1 << at), account.names(1 << other)
        causes: dict[str, list[int]] = {}
        wanted = 0
        for digit in lost:
            need, over = divmod(tally.rest - weights[at] * digit, weights[other])
            if over or not 0 < need <= top:
                cause = "no whole number" if over else f"over {top}" if need > 0 else "under 1"
                cause = f"{mate} would be {cause}"
            elif has(tally.domains[other], need):
                cause = f"{mate} would repeat it"
            else:
                cause, wanted = "", wanted | 1 << need
            causes.setdefault(cause, []).append(digit)
        account.lacks(1 << other, wanted)
        if barred := causes.pop("", None):
            clauses.append(
                f"{mate} has no {digits_in(wanted)} left, so {name} cannot be "
                f"{digits_in(mask_of(barred))}."
            )
        for cause, digits in causes.items():
            clauses.append(f"{name} cannot be {digits_in(mask_of(digits))}, as {cause}.")
        if is_single(tally.narrowed[at]):
            account.lacks(1 << at, -1)
            settled[name] = lowest(tally.narrowed[at])
    left = listing(f"{digit} for {name}" for name, digit in settled.items())
    ending = [f"That leaves {left}."] * bool(left)
    brief = "Each loses the candidates that have no partner in the other."
    return account.reason(" ".join([account.opening(), *it, *ending]) for it in (clauses, [brief]))


def trials(state: State, rule: Total) -> Iterator[Deduction]:
    tally = rule.tally(state)
    if tally.open.bit_count() < 3 or tally.twice or tally.narrowed == tally.domains:
        return
    for at in bits(tally.open):
        failing = [
            digit
            for digit in bits(tally.domains[at] & ~tally.narrowed[at])
            if _fails(tally.having(at, 1 << digit))
        ]
        # Two other cells are checked against several sums at a glance.
        size = MOST_TRIED if tally.open.bit_count() == 3 else 1
        for start in range(0, len(failing), size):
            facts = [differs(rule.scope[at], digit) for digit in failing[start : start + size]]
            yield Deduction(facts, _why_tried, rule, at, failing[start : start + size], facts)


def _fails(trial: Tally) -> bool:
    is_short = trial.ways is not None and len(trial.ways) <= MOST_TRIED
    return trial.broken or (is_short and not trial.standing)


def _why_tried(state: State, rule: Total, at: int, digits: list[int], facts: list[Fact]) -> Reason:
    tally, cell = rule.tally(state), rule.scope[at]
    trial = tally.having(at, 1 << digits[0])
    account = Account(state, rule, trial, 1 << at)
    name, tried = account.names(1 << at), listing(digits, "or")
    account.grounds.figure.append(group(facts=[equals(cell, digit) for digit in digits], hue=2))
    if digits[1:]:
        others = account.candidates(trial.open)
        account.point_at(trial.open)
        cause = f"{others}. No pair of those goes with {tried} in {name}"
        if len(set(trial.weights)) == 1 == abs(trial.weights[0]):
            needs = (tally.having(at, 1 << digit).rest * trial.weights[0] for digit in digits)
            cause = f"With {tried} in {name}, the others would need {listing(needs, 'or')}"
            cause += f", but no pair of their candidates makes that: {others}"
        if tally.terms.sees[at] & trial.open:
            cause += f", and none may repeat {name}"
    else:
        cause = f"If {name} is {tried}, then {account.equation(trial)}, but {account.objection()}"
    brief = f"With {tried} in {name}, the other cells' candidates cannot make the rest"
    opening = account.opening(tally)
    return account.reason(f"{opening} {it}. So {name} is not {tried}." for it in (cause, brief))


def why_broken(state: State, rule: Total) -> Reason:
    account = Account(state, rule)
    tally, goal = account.tally, "its circle" if isinstance(rule, Arrow) else rule.total
    title, cause = capitalised(rule.title), account.objection()
    if tally.open and not tally.twice:
        given = f"with {account.placed()}, " * bool(account.entries)
        if tally.open.bit_count() > MOST_TERMS:
            cause = f"{given}{cause}"
        elif given or tally.groups[1:]:
            cause = f"{given}{account.equation(tally, 'would make')}, but {cause}"
        else:
            goal = f"{goal} in {counted(len(rule.scope), 'cell')}"
    return account.reason([f"{title} cannot make {goal}: {cause}."])
