"""Finding solutions silently, by whichever of logic and search gets there first."""

from deduce.core.state import State
from deduce.engine.budget import Allowance, Budget
from deduce.engine.plan import Options
from deduce.engine.search import Search
from deduce.engine.solver import Solver
from deduce.rules.generic import NESTED_WHAT_IF

QUICK_SEARCH = 100_000


def solutions_of(start: State, budget: Budget, wanted: int = 2) -> list[State]:
    """Up to `wanted` (one or two) solutions; fewer only if there are no more."""
    state = start.copy()
    search = Search(budget, wanted)
    if Allowance(budget, QUICK_SEARCH).run(search.run, state):
        return search.solutions
    # A large board that is full of short arguments defeats a search, but not the what-ifs.
    solver = Solver(state, Options(disabled=frozenset([NESTED_WHAT_IF.id])), budget)
    solver.search = search
    while solver.status is None and not search.finished:
        solver.advance()
    return [state] if solver.status == "solved" else search.solutions
