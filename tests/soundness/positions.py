"""Random positions."""

from deduce.core.facts import is_positive, negation
from deduce.engine.budget import Budget
from deduce.engine.plan import Options, plan_for
from deduce.engine.spread import spread

from .drafting import some


def sprinkled(judge, state, solutions, share):
    """The position with some more marks, each true in all of those solutions."""
    state = state.copy()
    facts = judge.true_facts(state, solutions)
    # A placement settles much more than an elimination, and would leave few patterns standing.
    marks = [fact for fact in facts if not is_positive(fact) or judge.rng.random() < 0.2]
    for fact in some(judge.rng, marks, share):
        assert state.apply(fact)
    return state


def true_positions(judge):
    """Scattered marks; then the same after the basic rules, and after a wave or two of the rest."""
    rng, start = judge.rng, judge.setup.start()
    kept = rng.sample(judge.solutions, min(len(judge.solutions), rng.choice([1, 2, 3])))
    state = sprinkled(judge, start, kept, rng.choice([0, 0.05, 0.15, 0.3, 0.5]))
    yield state
    plan = plan_for(judge.model, Options(3))
    for levels, waves in ((plan.basic, rng.choice([1, 3, 99])), (plan.eager, rng.choice([1, 2]))):
        alive, earlier, state = judge.alive(state), state, state.copy()
        state.touched = start.touched
        outcome = spread(state, levels, Budget(), waves=waves)
        assert not outcome.broken and judge.alive(state) == alive, (
            f"the quick rules lose a solution{judge.where(earlier)}"
        )
        if state.unplaced and state.dom != earlier.dom:
            yield state


def doomed_positions(judge, state):
    """What a what-if meets: a guess, mostly a wrong one, followed until a constraint objects."""
    rng, plan = judge.rng, plan_for(judge.model, Options(3))
    guesses = [negation(fact) for fact in judge.true_facts(state, judge.alive(state)[:1])]
    state = state.branch()
    if not guesses or not state.apply(rng.choice(guesses)):
        return
    for waves in (0, 1, 2):
        state.touched = (1 << len(judge.model.parts)) - 1
        outcome = spread(state, plan.eager, Budget(), waves=waves)
        if outcome.broken:
            judge.prove_breach(state, outcome.culprit)
            return
        if waves:
            yield state.copy()
