"""Cutting what is known down to the premises that a step needs."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from deduce.core.bits import bits
from deduce.core.constraints.base import MEMO_LIMIT, Constraint, Domains, Local, Table
from deduce.core.facts import WALL, Fact, allowed_by, differs, equals, negation, var_of
from deduce.core.state import State


def needed(
    state: State,
    constraint: Constraint,
    facts: Sequence[Fact] = (),
    among: Iterable[int] | None = None,
) -> list[Fact]:
    """Known facts from which one constraint forces all of `facts`, with none to spare.

    With no `facts`, they are those that break the constraint. `among` names the variables worth
    citing, the first to be dropped first; by default, the whole scope. Inside a what-if, facts
    that were known before it are kept in preference, because they cost no step.
    """
    if among is None and isinstance(constraint, Local):
        return _needed_locally(state, constraint, facts)
    model = state.model
    scope = [var for var in dict.fromkeys(among or constraint.scope) if var != WALL]
    trial = State(model)
    for var in scope:
        trial.reset(var, state.dom[var])

    def refutes(fact: Fact) -> bool:
        var = var_of(fact)
        before = trial.dom[var]
        trial.reset(var, before & allowed_by(negation(fact)))
        broken = not trial.dom[var] or constraint.broken(trial)
        trial.reset(var, before)
        return broken

    def suffices(index: int, domain: int) -> bool:
        before = trial.dom[scope[index]]
        trial.reset(scope[index], domain)
        if all(map(refutes, facts)) if facts else constraint.broken(trial):
            return True
        trial.reset(scope[index], before)
        return False

    domains = (source.dom for source in (state, state.base or state))
    known, free = ([dom[var] for var in scope] for dom in domains)
    kept = _widest(known, free, [model.domains[var] for var in scope], suffices)
    return _stated(state, scope, kept)


def _needed_locally(state: State, constraint: Local, facts: Sequence[Fact]) -> list[Fact]:
    scope, read = constraint.scope, constraint.read
    denials = tuple((scope.index(var_of(fact)), ~allowed_by(fact)) for fact in facts)
    domains = read(state.dom), read((state.base or state).dom), read(state.model.domains)
    return _stated(state, scope, _widest_for_table(constraint.table, *domains, denials))


@lru_cache(maxsize=MEMO_LIMIT)
def _widest_for_table(
    table: Table, known: Domains, free: Domains, full: Domains, denials: tuple[tuple[int, int], ...]
) -> list[int]:
    trial = list(known)

    def suffices(index: int, domain: int) -> bool:
        live = table.live((*trial[:index], domain, *trial[index + 1 :]))
        for position, denied in denials:
            left = denied & (domain if position == index else trial[position])
            if any(case[position] & left for case in live):
                return False
        if live and not denials:
            return False
        trial[index] = domain
        return True

    return _widest(known, free, full, suffices)


def _widest(
    known: Sequence[int],
    free: Sequence[int],
    full: Sequence[int],
    suffices: Callable[[int, int], bool],
) -> list[int]:
    """Give values back, first towards `free` and then `full`, while the argument still holds."""
    kept = list(known)
    for goal in (free, full):
        for index, wider in enumerate(goal):
            if wider & ~kept[index] and suffices(index, wider | kept[index]):
                kept[index] |= wider
        for index, wider in enumerate(goal):
            lost = wider & ~kept[index]
            for value in bits(lost) if lost & (lost - 1) else ():
                if suffices(index, kept[index] | 1 << value):
                    kept[index] |= 1 << value
    return kept


def _stated(state: State, scope: Sequence[int], domains: Sequence[int]) -> list[Fact]:
    facts = []
    for var, domain in zip(scope, domains, strict=True):
        if lost := state.model.domains[var] & ~domain:
            if domain and not domain & (domain - 1) and state.is_placed(var):
                facts.append(equals(var, domain.bit_length() - 1))
            else:
                facts += [differs(var, value) for value in bits(lost)]
    return facts


def forced(state: State, constraint: Local) -> list[Fact]:
    """The new facts that hold in all of a local constraint's live cases."""
    domains = constraint.read(state.dom)
    narrowed = constraint.table.narrowed(domains)
    if not narrowed or narrowed == domains:
        return []
    facts = []
    for var, before, after in zip(constraint.scope, domains, narrowed, strict=True):
        if before == after:
            continue
        if after & (after - 1):
            facts += [differs(var, value) for value in bits(before & ~after)]
        else:
            facts.append(equals(var, after.bit_length() - 1))
    return facts


def absent(variables: int, value: int) -> list[Fact]:
    """That none of a set of variables has a value."""
    return [differs(var, value) for var in bits(variables)]


def limited(state: State, var: int, to: int) -> list[Fact]:
    """That a variable has none but some values."""
    return [differs(var, value) for value in bits(state.model.domains[var] & ~to)]


def candidates(state: State, variables: int, among: int = -1) -> list[Fact]:
    """The values that a set of variables can still take, as a pattern's `focus`."""
    return [equals(var, value) for var in bits(variables) for value in bits(state.dom[var] & among)]
