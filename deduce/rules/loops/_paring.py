"""Dropping what an argument about a few cells turns out not to need."""

from collections.abc import Sequence

from deduce.core.constraints.base import Constraint, Local
from deduce.core.facts import Fact, negation, var_of
from deduce.core.state import State

_MOST_SPLITS = 2


def pared(
    state: State,
    facts: Sequence[Fact],
    cited: Sequence[Constraint],
    premises: Sequence[Fact],
    cases: Sequence[Local] = (),
) -> tuple[list[Constraint], list[Fact]]:
    """Fewer constraints and premises from which the facts follow, by the layouts of `cases`.

    Those are the first cells cited, unless given.
    Only what concerns single cells is tried: the edges of a whole loop or border are all needed.
    """

    def suffices(constraints: Sequence[Constraint], known: Sequence[Fact]) -> bool:
        trial = distant.copy()
        for fact in known:
            trial.suppose(fact)
        for fact in facts:
            denial = trial.copy()
            if denial.suppose(negation(fact)) and not _fails(denial, constraints, cases):
                return False
            trial.suppose(fact)
        return True

    constraints = list(dict.fromkeys(cited))
    cases = cases or [each for each in constraints if isinstance(each, Local)][:_MOST_SPLITS]
    near = {var for each in constraints if isinstance(each, Local) for var in each.scope}
    kept = [fact for fact in dict.fromkeys(premises) if var_of(fact) in near]
    far = [fact for fact in dict.fromkeys(premises) if var_of(fact) not in near]
    distant = State(state.model)
    for fact in far:
        distant.suppose(fact)
    for spare in [each for each in constraints if isinstance(each, Local) and each not in cases]:
        if suffices(fewer := [each for each in constraints if each is not spare], kept):
            constraints = fewer
    # Inside a what-if, a fact that it has had to derive costs a step, so those go first.
    for fact in sorted(kept, key=(state.base or state).holds):
        if suffices(constraints, rest := [each for each in kept if each != fact]):
            kept = rest
    return constraints, kept + far


def _fails(state: State, constraints: Sequence[Constraint], cases: Sequence[Local]) -> bool:
    cells = [each for each in constraints if isinstance(each, Local)]
    others = [each for each in constraints if not isinstance(each, Local)]
    before = None
    while before != state.placed:
        before = state.placed
        for cell in cells:
            domains = cell.read(state.dom)
            if not (narrowed := cell.table.narrowed(domains)):
                return True
            if narrowed != domains:
                _lay(state, cell, narrowed)
        for edge, domain in [forced for each in others for forced in each.narrow(state)]:
            if not state.restrict(edge, domain):
                return True
    if any(each.broken(state) for each in others):
        return True
    return bool(cases) and all(
        _fails(_lay(state.copy(), cases[0], layout), constraints, cases[1:])
        for layout in cases[0].table.live(cases[0].read(state.dom))
    )


def _lay(state: State, cell: Local, domains: Sequence[int]) -> State:
    for edge, domain in zip(cell.scope, domains, strict=True):
        state.restrict(edge, domain)
    return state
