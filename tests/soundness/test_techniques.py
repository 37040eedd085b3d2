"""Each registered technique is judged at least once, however rare its pattern.

Random boards seldom hold a finned jellyfish, so each technique is also put to work where its lesson
uses it. Every test here stands alone, and fails if its technique deduced nothing.
"""

from itertools import islice
from random import Random

import pytest

import deduce
from deduce.core.constraints.base import Part
from deduce.core.puzzle import fields
from deduce.curriculum import genres_by_technique
from deduce.engine.budget import Budget
from deduce.engine.plan import Options, all_tasks, plan_for
from deduce.engine.solver import Solver
from deduce.engine.whatif import assumptions, denials
from deduce.puzzles.examples import example
from deduce.rules.generic import LONG_WHAT_IF
from deduce.rules.registry import techniques
from deduce.teaching.lessons import is_saved, lesson_on, moment_in

from .boards import MAKERS, random_puzzle
from .forging import try_forgeries
from .judging import Judge
from .positions import sprinkled, true_positions
from .reference import filling_of
from .reference.digits import SUDOKUS
from .reference.grids import grid_of, tokens
from .runs import SOAK

BOARDS = 150  # tried for a technique that has no lesson
# The others serve only plug-ins, and are exercised by tests/rules/test_listed.py.
IN_USE = [technique for technique, genres in genres_by_technique().items() if genres]


@pytest.mark.parametrize("technique", IN_USE, ids=lambda technique: technique.id)
def test_a_technique_is_exercised_and_sound(technique):
    rng = Random(f"{technique.id} {SOAK}")
    lesson = lesson_on(technique) if is_saved(technique) else None
    showings = [lesson.example, *lesson.practice][:SOAK] if lesson and lesson.example else []
    exercised = sum(at_lesson(technique, showing.excerpt(), rng) for showing in showings)
    elsewhere = on_the_example if technique.on is Part else on_random_boards
    assert exercised or elsewhere(technique, rng), (
        f"{technique.id} is never exercised; `python -m tools.lessons` finds it a lesson"
    )


def at_lesson(technique, trace, rng):
    """Judge a technique at its lesson's moment, and then knowing little more than its premises."""
    puzzle, number = fields(trace.puzzle), moment_in(trace)
    filling = filling_of(trace.solution or deduce.solve(puzzle).solution)
    judge = Judge(puzzle, rng, [filling], patience=0)
    # A reference search of a full-sized board is too slow; the lesson's own check vouches for this.
    judge.complete = True
    earlier = [fact for step in trace.steps[: number - 1] for fact in step.conclusions]
    if (moment := position(judge, [*trace.position, *earlier])) is None:
        return False
    if trace.position:
        moment.glance()
    put_to_work(judge, technique, moment)
    if not technique.unique and tasks_of(judge, technique):
        loosened(technique, puzzle, filling, trace.steps[number - 1].premises, rng)
    return judge.exercised[technique.id]


def loosened(technique, puzzle, filling, premises, rng):
    if puzzle["genre"] in SUDOKUS:  # The givens that matter are among the premises.
        puzzle = puzzle | {"grid": grid_of(dict.fromkeys(tokens(puzzle["grid"]), "."))}
    judge = Judge(puzzle, rng, [filling], patience=0)
    bare = position(judge, premises)
    for share in [0, 0.3, *(rng.random() * 0.6 for _ in range(SOAK - 1))]:
        state = sprinkled(judge, bare, judge.solutions[:1], share)
        judge.search_within(state, 120)
        judge.examine(state, tasks_of(judge, technique))
    try_forgeries(judge)


def position(judge, facts):
    """None if the facts are spelt for another model, as in a lesson that is out of date."""
    state = judge.setup.start()
    if not set(facts) <= judge.model.facts.keys():
        return None
    for fact in facts:
        assert state.apply(judge.model.facts[fact])
    return state


def tasks_of(judge, technique):
    return [task for task in judge.model.derived(all_tasks) if task[0] is technique]


def put_to_work(judge, technique, state):
    if tasks := tasks_of(judge, technique):
        judge.examine(state, tasks)
    elif technique is LONG_WHAT_IF:  # The engine makes none while a short one is on offer.
        plan, false = plan_for(judge.model, Options()), assumptions(state, judge.solutions)
        for deduction in islice(denials(state, false, plan, Budget(), is_long=True), 2):
            judge.judge(state, technique, deduction.facts, judge.alive(state))
            judge.prove(state, technique, deduction)
            judge.exercised[technique.id] += 1
    elif technique.on is Part:  # What-ifs and backtracking are the engine's own work.
        rivals = {each.id for each in techniques() if each.tier >= 3} - {technique.id}
        solver = Solver(state.copy(), Options(technique.tier, frozenset(rivals)), Budget())
        while solver.status is None and not judge.exercised[technique.id]:
            before, made = solver.state.copy(), len(solver.log)
            solver.advance()
            for used, deduction, _, _ in solver.log[made:]:
                judge.judge(before, used, deduction.facts, judge.alive(before))
                judge.prove(before, used, deduction)
                judge.exercised[used.id] += 1


def on_the_example(technique, rng):
    """Small boards are too easy to need the engine's own techniques."""
    judge = Judge(fields(example("sudoku")), rng, patience=100_000)
    put_to_work(judge, technique, judge.setup.start())
    return judge.exercised[technique.id]


def on_random_boards(technique, rng):
    genres = genres_by_technique()[technique]
    kinds = [kind for kind in MAKERS if kind in genres][:3]
    kinds = ["sudoku-9x9", "jigsaw"] if "sudoku" in genres else kinds or ["jigsaw"]
    for _ in range(BOARDS):
        judge = Judge(random_puzzle(rng.choice(kinds), rng), rng)
        for state in true_positions(judge) if judge.solutions else ():
            put_to_work(judge, technique, state)
        if judge.exercised[technique.id]:
            return True
    return False
