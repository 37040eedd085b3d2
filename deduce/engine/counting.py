"""Finding solutions silently, by whichever of logic and search gets there first."""

from collections.abc import Sequence

from deduce.core.state import State
from deduce.engine.budget import Allowance, Budget
from deduce.engine.plan import Options
from deduce.engine.search import Search
from deduce.engine.solver import Solver
from deduce.rules.generic import NESTED_WHAT_IF

FIRST_TURN = 60_000
SEARCH_SHARE = 3  # times as much work as the what-ifs get


def solutions_of(
    start: State, budget: Budget, wanted: int = 2, near: Sequence[int] = ()
) -> list[State]:
    """Up to `wanted` (one or two) solutions; fewer only if there are no more.

    A sparse board defeats what-ifs, and a large one that is full of short arguments defeats a
    search, so the two take turns of growing length.
    """
    state, search, work = start.copy(), Search(budget, wanted), FIRST_TURN
    search.hint, solver = near, None
    while not Allowance(budget, work).run(search.run, state):
        if solver is None:
            solver = Solver(state, Options(5, frozenset([NESTED_WHAT_IF.id])), budget, search)
        turn = Allowance(budget, work // SEARCH_SHARE)
        while solver.status is None and turn.left > 0:
            turn.run(solver.advance)
        if solver.status in ("solved", "impossible"):
            return [state] if solver.status == "solved" else []
        work *= 2
    return search.solutions
