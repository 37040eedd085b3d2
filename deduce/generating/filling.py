"""Filling an empty board at random.

With so little known, patterns cost more than they save. This search uses only the basic techniques
and gives up early, which makes it several times quicker here than the engine's own.
"""

from random import Random

from deduce.clues.kind import Solution
from deduce.clues.reading import tokens_of
from deduce.core.bits import bits
from deduce.core.facts import equals
from deduce.engine.budget import Budget
from deduce.engine.plan import Options, plan_for
from deduce.engine.spread import spread
from deduce.genres.base import Grid
from deduce.puzzles.modelling import set_up

TRIES_PER_VARIABLE = 6


def filled(random: Random, budget: Budget, board: Grid) -> Solution | None:
    """A random solution of a board, if one is soon found."""
    setup = set_up((board,))
    start, levels = setup.start(), plan_for(setup.model, Options()).basic
    untried = [(start, 0)] if not spread(start, levels, budget).broken else []
    for _ in range(TRIES_PER_VARIABLE * len(start.dom)):
        if not untried:
            break
        parent, guess = untried.pop()
        state = parent.copy()
        if guess and (not state.apply(guess) or spread(state, levels, budget).broken):
            continue
        if not state.unplaced:
            return tokens_of(setup.solution(state)["grid"])
        var = min((state.dom[var].bit_count(), var) for var in bits(state.unplaced))[1]
        guesses = [(state, equals(var, value)) for value in bits(state.dom[var])]
        untried += random.sample(guesses, len(guesses))
    return None
