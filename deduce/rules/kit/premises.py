"""Cutting what is known down to the premises that a step needs.

`fewest` drops items from a list and `least_known` gives candidates back to variables, each for as
long as an argument still holds. `needed` and `pared` do so for arguments that constraints make.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from deduce.core.bits import bits, has, is_single
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Domains, Local, Table
from deduce.core.facts import WALL, Fact, allowed_by, differs, equals, negation, var_of
from deduce.core.state import State

T = TypeVar("T")
Holds = Callable[[Domains], object]  # whether an argument can be made from some candidates
_MOST_SPLITS = 2


def fewest(items: Iterable[T], suffice: Callable[[list[T]], object]) -> list[T]:
    """Some of the items that suffice, with none to spare. The first are the first to be dropped."""
    kept = list(dict.fromkeys(items))
    for item in kept[:]:
        if suffice(rest := [each for each in kept if each != item]):
            kept = rest
    return kept


def newest_first(state: State, facts: Iterable[Fact]) -> list[Fact]:
    """Facts in the order to drop them: what a what-if had to derive costs a step to cite."""
    return sorted(facts, key=(state.base or state).holds)


def least_known(state: State, scope: Sequence[int], holds: Holds) -> tuple[Domains, list[Fact]]:
    """The widest candidates for some variables with which an argument holds, and their premises.

    The first variables are the first to be forgotten, but what a what-if has derived goes before
    what was known already.
    """
    sources = state.dom, (state.base or state).dom, state.model.domains
    known, free, full = (tuple([dom[var] for var in scope]) for dom in sources)
    domains = widest(known, (free, full), holds)
    return domains, stated(state, scope, domains)


def widest(known: Domains, goals: Iterable[Domains], holds: Holds, whole: int = 0) -> Domains:
    """Give values back, towards each of the goals in turn, while an argument still holds.

    The indexes in the set `whole` get all of a goal's values or none.
    """
    kept = list(known)

    def give(index: int, values: int) -> None:
        kept[index] ^= values
        if not holds(tuple(kept)):
            kept[index] ^= values

    for goal in goals:
        for index, wider in enumerate(goal):
            if lost := wider & ~kept[index]:
                give(index, lost)
        for index, wider in enumerate(goal):
            lost = wider & ~kept[index]
            for value in bits(lost) if lost & (lost - 1) and not has(whole, index) else ():
                give(index, 1 << value)
    return tuple(kept)


def stated(state: State, scope: Sequence[int], domains: Sequence[int]) -> list[Fact]:
    """The known facts that leave some variables these candidates."""
    facts = []
    for var, domain in zip(scope, domains, strict=True):
        if lost := state.model.domains[var] & ~domain:
            if is_single(domain) and state.is_placed(var):
                facts.append(equals(var, domain.bit_length() - 1))
            else:
                facts += [differs(var, value) for value in bits(lost)]
    return facts


def needed(
    state: State,
    constraint: Constraint,
    facts: Sequence[Fact] = (),
    among: Iterable[int] | None = None,
) -> list[Fact]:
    """Known facts from which one constraint forces all of `facts`, with none to spare.

    With no `facts`, they are those that break the constraint. `among` names the variables worth
    citing, the first to be dropped first; by default, the whole scope.
    """
    if among is None and isinstance(constraint, Local):
        scope, read = constraint.scope, constraint.read
        denials = tuple((scope.index(var_of(fact)), ~allowed_by(fact)) for fact in facts)
        domains = read(state.dom), read((state.base or state).dom), read(state.model.domains)
        return stated(state, scope, _widest_for_table(constraint.table, *domains, denials))
    cited = [var for var in dict.fromkeys(among or constraint.scope) if var != WALL]
    trial = State(state.model)

    def refutes(fact: Fact) -> bool:
        var = var_of(fact)
        before = trial.dom[var]
        trial.reset(var, before & allowed_by(negation(fact)))
        broken = not trial.dom[var] or constraint.broken(trial)
        trial.reset(var, before)
        return broken

    def holds(domains: Domains) -> bool:
        for var, domain in zip(cited, domains, strict=True):
            if trial.dom[var] != domain:
                trial.reset(var, domain)
        return all(map(refutes, facts)) if facts else constraint.broken(trial)

    return least_known(state, cited, holds)[1]


@remembered
def _widest_for_table(
    table: Table, known: Domains, free: Domains, full: Domains, denials: tuple[tuple[int, int], ...]
) -> Domains:
    def holds(domains: Domains) -> bool:
        left = table.narrowed(domains)
        return not left or (bool(denials) and not any(left[at] & no for at, no in denials))

    return widest(known, (free, full), holds)


def pared(
    state: State,
    facts: Sequence[Fact],
    cited: Sequence[Constraint],
    premises: Sequence[Fact],
    cases: Sequence[Local] = (),
) -> tuple[list[Constraint], list[Fact]]:
    """Fewer constraints and premises from which the facts follow, by the cases of some tables.

    Those are the first tables cited, unless given. Only what concerns tables is tried: the edges
    of a whole loop or border are all needed.
    """
    constraints = list(dict.fromkeys(cited))
    tables = [each for each in constraints if isinstance(each, Local)]
    cases = cases or tables[:_MOST_SPLITS]
    near = {var for each in tables for var in each.scope}
    close = [fact for fact in dict.fromkeys(premises) if var_of(fact) in near]
    far = [fact for fact in dict.fromkeys(premises) if var_of(fact) not in near]
    distant = State(state.model)
    for fact in far:
        distant.suppose(fact)

    def suffices(rules: Sequence[Constraint], known: Sequence[Fact]) -> bool:
        trial = distant.copy()
        for fact in known:
            trial.suppose(fact)
        for fact in facts:
            denial = trial.copy()
            if denial.suppose(negation(fact)) and not _fails(denial, rules, cases):
                return False
            trial.suppose(fact)
        return True

    spare = [each for each in tables if each not in cases]

    def with_only(some: Sequence[Local]) -> list[Constraint]:
        return [each for each in constraints if each in some or each not in spare]

    constraints = with_only(fewest(spare, lambda some: suffices(with_only(some), close)))
    kept = fewest(newest_first(state, close), lambda some: suffices(constraints, some))
    return constraints, [fact for fact in close if fact in kept] + far


def _fails(state: State, constraints: Sequence[Constraint], cases: Sequence[Local]) -> bool:
    tables = [each for each in constraints if isinstance(each, Local)]
    others = [each for each in constraints if not isinstance(each, Local)]
    before = None
    while before != state.placed:
        before = state.placed
        for table in tables:
            domains = table.read(state.dom)
            if not (narrowed := table.table.narrowed(domains)):
                return True
            if narrowed != domains:
                _lay(state, table, narrowed)
        for var, domain in [each for other in others for each in other.narrow(state)]:
            if not state.restrict(var, domain):
                return True
    if any(each.broken(state) for each in others):
        return True
    return bool(cases) and all(
        _fails(_lay(state.copy(), cases[0], case), constraints, cases[1:])
        for case in cases[0].table.live(cases[0].read(state.dom))
    )


def _lay(state: State, table: Local, domains: Sequence[int]) -> State:
    for var, domain in zip(table.scope, domains, strict=True):
        state.restrict(var, domain)
    return state


def narrowing(scope: Iterable[int], before: Iterable[int], after: Iterable[int]) -> list[Fact]:
    """The facts that take some variables from one set of candidates to a narrower one."""
    facts = []
    for var, old, new in zip(scope, before, after, strict=False):
        if old & ~new and is_single(old & new):
            facts.append(equals(var, (old & new).bit_length() - 1))
        elif old & ~new:
            facts += [differs(var, value) for value in bits(old & ~new)]
    return facts


def forced(state: State, constraint: Local) -> list[Fact]:
    """The new facts that hold in all of a local constraint's live cases."""
    domains = constraint.read(state.dom)
    narrowed = constraint.table.narrowed(domains)
    return [] if narrowed == domains else narrowing(constraint.scope, domains, narrowed)


def absent(variables: int, value: int) -> list[Fact]:
    """That none of a set of variables has a value."""
    return [differs(var, value) for var in bits(variables)]


def limited(state: State, var: int, to: int) -> list[Fact]:
    """That a variable has none but some values."""
    return [differs(var, value) for value in bits(state.model.domains[var] & ~to)]


def struck(state: State, variables: int, values: int) -> list[Fact]:
    """That a set of variables lose whichever of some values they still have."""
    return [differs(var, it) for var in bits(variables) for it in bits(state.dom[var] & values)]


def candidates(state: State, variables: int, among: int = -1) -> list[Fact]:
    """The values that a set of variables can still take, for a figure."""
    return [equals(var, value) for var in bits(variables) for value in bits(state.dom[var] & among)]


def holding(variables: int, value: int) -> list[Fact]:
    """One value in each of a set of variables, for a figure."""
    return [equals(var, value) for var in bits(variables)]
