"""Every technique and every trace, on small random boards of every kind."""

import json

import pytest
from hypothesis import assume
from symmetry import transformed

import deduce
from deduce.engine.plan import techniques_for
from deduce.puzzles.modelling import set_up

from .boards import MAKERS, mistyped, random_puzzle
from .drafting import some
from .forging import try_forgeries
from .judging import Judge, holds
from .positions import doomed_positions, true_positions
from .reference import filling_of, obeys
from .runs import for_random

every_kind = pytest.mark.parametrize("kind", MAKERS)


@every_kind
@for_random(4)
def test_no_technique_removes_a_solution(kind, rng):
    judge_a_board(kind, rng)


# Their boards are quickly judged, and their arguments turn on shapes that few boards show.
@pytest.mark.parametrize("kind", ["cave", "yin-yang", "masyu", "railway", "underground", "tiger"])
@for_random(50)
def test_no_technique_of_shading_or_lines_removes_a_solution_on_many_boards(kind, rng):
    judge_a_board(kind, rng)


def judge_a_board(kind, rng):
    judge = Judge(random_puzzle(kind, rng), rng)
    assume(judge.solutions)
    positions = list(true_positions(judge))
    for state in positions:
        judge.search_within(state, 200)
        for constraint in judge.model.constraints.values():
            judge.vouch_for(constraint, state)
        judge.examine(state)
    for state in doomed_positions(judge, rng.choice(positions)):
        judge.examine(state)
    try_forgeries(judge)


@every_kind
@for_random(4)
def test_a_trace_agrees_with_the_reference_and_passes_its_check(kind, rng):
    puzzle = random_puzzle(kind, rng)
    if rng.random() < 0.4:
        puzzle = mistyped(puzzle, rng)
    try:
        judge = Judge(puzzle, rng)
    except deduce.InputError:
        assume(False)
    assume(judge.complete or len(judge.solutions) > 1)
    # With the easy techniques out of the way, small boards need the hard ones.
    optional = [each.id for each in techniques_for(judge.model) if 1 < each.tier < 6]
    disabled = some(rng, optional, rng.choice([0, 0, 0.5, 0.9]))
    trace = deduce.solve(puzzle, disable=disabled, assume_unique=rng.random() < 0.3)
    context = f"{puzzle} without {disabled}"

    assert trace.status == ["impossible", "solved", "multiple"][min(len(judge.solutions), 2)], (
        context
    )
    for solution in filter(None, [trace.solution, *trace.solutions]):
        assert obeys(judge.problem, filling_of(solution)), context
    for step in trace.steps:
        for fact in map(judge.model.facts.get, step.conclusions):
            assert all(holds(fact, solution) for solution in judge.solutions), (step, context)

    saved = deduce.load_trace(json.loads(json.dumps(trace.to_json())))
    assert saved == trace
    verdict = deduce.check(saved)
    assert verdict.valid, (verdict, context)


@every_kind
@for_random(3)
def test_a_symmetry_never_changes_a_tier_of_three_or_below(kind, rng):
    puzzle = random_puzzle(kind, rng)
    disguise = transformed(puzzle, rng)
    for tier in (1, 2, 3):
        one, other = (deduce.solve(each, max_tier=tier) for each in (puzzle, disguise))
        assert (one.status, one.tier) == (other.status, other.tier), (puzzle, disguise)
        if one.status == "solved":
            break
        # Most random boards have several solutions, so compare how far the techniques get too.
        assert candidates_left(one) == candidates_left(other), (tier, puzzle, disguise)


def candidates_left(trace):
    setup = set_up(trace.puzzle)
    state = setup.start()
    for fact in (fact for step in trace.steps for fact in step.conclusions):
        state.apply(setup.model.facts[fact])
    return sum(domain.bit_count() for domain in state.dom)
