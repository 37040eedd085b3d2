"""Steps that are nearly right. The checker may accept one only if the reference agrees."""

import re
from copy import copy

from deduce.checking.steps import FaultError, StepChecker
from deduce.core.state import State

from .judging import holds

FORGERIES = 12


def try_forgeries(judge):
    """Tamper with some of the steps that the judge has seen proved."""
    for step, state in judge.rng.sample(judge.proved, min(FORGERIES, len(judge.proved))):
        accept_only_if_true(judge, forged(judge, step), state)
    implied = {name for step, _ in judge.proved for name in step.constraints if "(" in name}
    for name in judge.rng.sample(sorted(implied), min(FORGERIES, len(implied))):
        try:
            (constraint,) = StepChecker(judge.model).constraints([misquoted(name, judge.rng)])
        except FaultError:
            continue
        for position in () if constraint.assumed else [State(judge.model), *judge.solutions[:8]]:
            judge.vouch_for(constraint, position)


def forged(judge, step):
    step, rng = copy(step), judge.rng
    if step.premises and rng.random() < 0.7:
        step.premises = rng.sample(step.premises, len(step.premises) - 1)
    else:
        step.conclusions = [*step.conclusions, rng.choice(list(judge.model.facts))]
    return step


def accept_only_if_true(judge, step, state):
    checker = StepChecker(judge.model, judge.setup.givens)
    try:
        checker.check(step, state.copy())
    except FaultError:
        return
    premises, conclusions = checker.facts(step.premises), checker.facts(step.conclusions)
    for solution in judge.solutions:
        if all(holds(fact, solution) for fact in premises):
            assert all(holds(fact, solution) for fact in conclusions), (
                f"the checker accepts {step.to_json()}{judge.where(state)}"
            )


def misquoted(name, rng):
    """An implied constraint's name, with a parameter dropped, repeated or changed."""
    family, _, rest = name.partition("(")
    parameters = rest[:-1].split()
    chosen = parameters.pop(rng.randrange(len(parameters))) if parameters else "1"
    shifted = re.sub(r"\d+", lambda number: str(int(number[0]) + rng.randint(-1, 1)), chosen)
    parameters += rng.choice([[], [chosen, chosen], [shifted], [chosen, shifted]])
    return f"{family}({' '.join(parameters)})"
