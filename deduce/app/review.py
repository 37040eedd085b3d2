"""What is seen after every move: the candidates left, numbers that clash, and a finished grid."""

from contextlib import suppress

from deduce.core.bits import bits
from deduce.core.errors import OutOfTimeError
from deduce.core.facts import EMPTY, OFF, Fact, equals, is_positive, unused, var_of
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.core.state import State
from deduce.engine.budget import Budget
from deduce.engine.counting import solutions_of
from deduce.puzzles.marks import read_position
from deduce.puzzles.modelling import Setup
from deduce.render.summary import key_lines

_LEFT_BLANK = ("dot", "cross")  # a solver marks these only as reminders
_WRITTEN = ("number", "colour", "edge")
_SECONDS = 1  # for the little that a full grid leaves open, such as a path's direction


def review(puzzle: Puzzle) -> Json:
    """Pencil marks play no part. A glance settles the `covered` cells, such as lit ones."""
    setup, facts = read_position(puzzle, fields(puzzle).get("position", ()))
    model = setup.model
    entries = [it for it in facts if is_positive(it) or model.variables[var_of(it)].role == "edge"]
    state = setup.marked(entries)
    seen = state.copy()
    seen.glance()
    numbers = seen.placed & model.numbers
    result: Json = {
        "candidates": {
            model.name(var): [model.variables[var].labels[value] for value in bits(seen.dom[var])]
            for var in bits(model.numbers & ~numbers)
        },
        "covered": [
            model.name(var)
            for var in bits(seen.placed & state.unplaced)
            if model.variables[var].role == "colour"
            and not model.sheets[model.variables[var].sheet].exits
        ],
        "clashes": [model.name(var) for var in _repeated(setup, entries)],
        "full": not any(model.variables[var].role in _WRITTEN for var in bits(state.unplaced)),
    }
    if solution := _finished(setup, state):
        result["keys"] = key_lines(puzzle, setup.keys(setup.solution(solution)))
    return result


def _repeated(setup: Setup, entries: list[Fact]) -> list[int]:
    """The cells whose number stands again in one of their houses."""
    state = State(model := setup.model)
    for fact in (*setup.givens, *entries):
        state.suppose(fact)
    return [
        var
        for var in bits(state.placed & model.numbers)
        if state.value(var) > EMPTY
        and model.peers[var] & state.placed & state.can[state.value(var)]
    ]


def _finished(setup: Setup, marked: State) -> State | None:
    """The solution that the marks make, with whatever is blank taken to be empty."""
    state, variables = marked.copy(), setup.model.variables
    for var in bits(marked.unplaced):
        _, role, labels, _, sheet, _ = variables[var]
        if role == "edge" and state.dom[var] >> OFF & 1:
            state.apply(unused(var))
        elif role in ("number", "colour"):
            symbols = setup.grids[sheet].genre.values.items()
            blanks = [labels.index(label) for label, it in symbols if it.shape in _LEFT_BLANK]
            if not blanks:
                return None
            state.apply(equals(var, blanks[0]))
    if 0 in state.dom or any(rule.broken(state) for rule in setup.model.constraints.values()):
        return None
    with suppress(OutOfTimeError):
        return next(iter(solutions_of(state, Budget(_SECONDS), 1)), None)
    return None
