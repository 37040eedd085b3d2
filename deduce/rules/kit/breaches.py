"""Saying how a board breaks a rule."""

from deduce.core.constraints.base import Constraint
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import limited, needed
from deduce.rules.registry import breach_wording


def breach_reason(state: State, culprit: Constraint | None) -> Reason:
    """Why a state has no solution: a constraint is broken, or else a variable has no value."""
    if culprit is None:
        var = state.dom.index(0)
        variable = state.model.variables[var]
        problem = "has no candidate left" if variable.role == "number" else "can be neither way"
        text = f"{variable.name} {problem}."
        return Reason(text, (), limited(state, var, 0), figure=[group([var])])
    if wording := breach_wording(culprit):
        return wording(state, culprit)
    text = f'The rule "{culprit.name}" can no longer be met.'
    return Reason(text, [culprit], needed(state, culprit))
