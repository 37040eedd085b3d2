"""A little killer with so few clues that only what-ifs inside what-ifs, or a search, get on."""

import deduce
from deduce.checking.steps import StepChecker
from deduce.core.bits import bits
from deduce.core.facts import equals
from deduce.engine.budget import Allowance, Budget
from deduce.engine.nested import sketched_what_if
from deduce.engine.plan import Options, plan_for
from deduce.engine.record import step_of
from deduce.engine.search import Search
from deduce.engine.sketch import Sketcher
from deduce.engine.solver import Solver
from deduce.puzzles.modelling import set_up
from deduce.rules.generic import NESTED_WHAT_IF

# The first cell's row and column, the step in each, the number of cells, and the sum.
DIAGONALS = [
    (6, 1, 1, 1, 4, 17),
    (4, 1, 1, 1, 6, 34),
    (1, 4, 1, -1, 4, 20),
    (9, 4, -1, 1, 6, 29),
    (5, 1, 1, 1, 5, 27),
    (1, 3, 1, -1, 3, 12),
    (3, 9, -1, -1, 3, 14),
    (9, 8, -1, 1, 2, 4),
    (9, 6, -1, 1, 4, 15),
    (5, 9, -1, -1, 5, 34),
    (8, 1, 1, 1, 2, 9),
    (9, 5, -1, 1, 5, 27),
    (1, 2, 1, -1, 2, 7),
]
GIVENS = ".4.....8. ....8...7 ......... ...2..... 4........ ......... ..4...... ..1...... ........8"


def stuck_position():
    clues = [
        {"cells": [f"r{row + at * down}c{col + at * across}" for at in range(count)], "sum": total}
        for row, col, down, across, count, total in DIAGONALS
    ]
    grid = [" ".join(row) for row in GIVENS.split()]
    puzzle = deduce.load({"genre": "little-killer", "grid": grid, "little_killers": clues})
    state = set_up(puzzle).start()
    assert Solver(state, Options(2), Budget()).run() == "stuck"
    return state


def test_a_search_in_turns_does_not_go_over_its_ground_again():
    state, whole, turns = stuck_position(), Budget(), Budget()
    assert len(Search(whole).run(state).solutions) == 1
    search = Search(turns)
    assert not Allowance(turns, whole.spent * 9 // 10).run(search.run, state)
    search.run(state)
    assert search.exhausted and len(search.solutions) == 1
    assert turns.spent < whole.spent * 1.1


def test_a_sketch_becomes_a_nested_what_if_that_the_checker_proves():
    state, budget = stuck_position(), Budget()
    plan, search = plan_for(state.model, Options()), Search(budget).run(state)
    sketcher = Sketcher(plan.screen, budget, search.failures)
    technique = None
    while technique is not NESTED_WHAT_IF:
        technique, found = sketched_what_if(state, plan, budget, search.solutions, sketcher)
        step = step_of(state, technique, found)
        is_nested = any(inner.branches for inner in step.branches[0].steps)
        assert is_nested == (technique is NESTED_WHAT_IF)
        StepChecker(state.model).check(step, state)
    solution = search.solutions[0]
    assert state.holds(found.facts[0])
    assert not any(state.denies(equals(it, solution.value(it))) for it in bits(state.unplaced))
