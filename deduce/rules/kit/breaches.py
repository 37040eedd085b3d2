"""Saying how a board breaks a rule."""

from deduce.core.constraints.base import Constraint, Tested
from deduce.core.constraints.listed import Listed
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.fits import known_clauses
from deduce.rules.kit.premises import Holds, limited, needed
from deduce.rules.kit.words import capitalised
from deduce.rules.registry import breach, breach_wording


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


@breach(Listed)
def _broken_rule(state: State, rule: Listed) -> Reason:
    objection = rule.objection or f"the rule is that {rule.rule}"
    return _objecting(state, rule, lambda left: not rule.table.narrowed(left), objection)


@breach(Tested)
def _failed_test(state: State, rule: Tested) -> Reason:
    return _objecting(state, rule, rule.fails, rule.objection)


def _objecting(state: State, rule: Constraint, fails: Holds, objection: str) -> Reason:
    _, known, premises = known_clauses(state, rule.scope, fails)
    text = f"{capitalised(known or 'no values fit')}, but {objection}."
    return Reason(text, [rule], premises, figure=[group(rule.scope)])
