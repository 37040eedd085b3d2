"""Trying a puzzle on the engine, without wording any step."""

from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.geometry import Square
from deduce.core.state import State
from deduce.engine.budget import Allowance, Budget
from deduce.engine.counting import solutions_of
from deduce.engine.plan import Options
from deduce.engine.solver import Solver
from deduce.genres.base import Grids
from deduce.puzzles.modelling import set_up

# By tier, the work after which a trial counts as failed. Only the what-ifs come near it.
WORK = {4: 600_000, 5: 3_000_000, 6: 40_000_000}
AMBIGUITY_WORK = 300_000


class Goal(NamedTuple):
    options: Options  # what may be used
    technique: str | None = None  # what must be
    is_exact: bool = True  # the top tier must be needed too


class Attempt(NamedTuple):
    solved: bool
    on_target: bool  # the goal's top tier was needed, and its technique too
    fruitful: bool  # something was placed after that
    state: State

    def open_squares(self) -> list[Square]:
        variables = self.state.model.variables
        squares = (variables[var].squares[0] for var in bits(self.state.unplaced))
        return list(dict.fromkeys(squares))


def tried(puzzle: Grids, goal: Goal, budget: Budget) -> Attempt:
    solver, tier = Solver(set_up(puzzle).start(), goal.options, budget), goal.options.max_tier

    def run() -> None:
        while solver.status is None and len(solver.search.solutions) < 2:
            solver.advance()

    Allowance(budget, WORK[max(tier, 4)]).run(run)
    top = [entry for entry in solver.log if entry[0].tier == tier]
    wanted = [entry for entry in solver.log if entry[0].id == goal.technique]
    moves = top and (wanted if goal.technique else top)
    fruitful = bool(moves) and moves[0][2][1] != solver.state.placed
    return Attempt(
        solver.status == "solved", bool(moves) or not goal.is_exact, fruitful, solver.state
    )


def rival_solutions(puzzle: Grids, budget: Budget) -> list[State]:
    """Two solutions, or none if it takes long to find two."""
    found = Allowance(budget, AMBIGUITY_WORK).run(solutions_of, set_up(puzzle).start(), budget)
    return found if found and len(found) > 1 else []
