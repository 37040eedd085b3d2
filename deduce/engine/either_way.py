"""What-ifs so short that they are a list of cases, each of which breaks one rule on sight."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint, Local
from deduce.core.facts import Fact, equals, negation, var_of
from deduce.core.state import State
from deduce.engine.budget import Budget
from deduce.engine.plan import Plan
from deduce.engine.probe import Probe
from deduce.rules.deduction import Deduction, Reason, explained
from deduce.rules.kit.cases import failing, first_flaw, pencilled, resting_on
from deduce.rules.kit.figures import cues
from deduce.rules.kit.premises import limited
from deduce.rules.kit.words import claim, fits, uncapitalised, values, word_count


def either_ways(
    state: State, facts: Iterable[Fact], plan: Plan, budget: Budget
) -> Iterator[Deduction]:
    """The denials of those facts that break a rule at once, or however one other cell is filled."""
    for fact in facts:
        probe = Probe(state, fact, budget)
        if not probe.follow(plan.glance, waves=1):
            continue
        if flaw := first_flaw(sketch := pencilled(state, [fact])):
            reasons = [_at_once(state, fact, fault)] if (fault := flaw()).is_plain else []
        else:
            settled = bits(sketch.unplaced & probe.state.placed)
            pressed = [
                var
                for var in settled
                if sketch.dom[var].bit_count() <= 2 and _is_near(state, var, fact)
            ]
            reasons = [it for var in pressed if (it := _no_way(state, sketch, fact, var))]
        if reasons := [reason for reason in reasons if fits(reason.text)]:
            reason = min(reasons, key=lambda reason: word_count(reason.text))
            yield explained([negation(fact)], reason).sized(word_count(reason.text) // 20)


def _is_near(state: State, var: int, fact: Fact) -> bool:
    """Placing a path's end settles that of every square, and only its own are worth a look."""
    own, supposed = (state.model.variables[it] for it in (var, var_of(fact)))
    return own.role not in ("start", "end") or own.squares[0] in supposed.squares


def _at_once(state: State, fact: Fact, fault: Reason) -> Reason:
    model, (houses, premises) = state.model, resting_on(state, [fact], fault.premises)
    case = f"Suppose {claim(model, fact)}"
    text = f"{case}. Then {uncapitalised(fault.text)} So {claim(model, negation(fact))}."
    figure = failing([fact], fault, case)
    return Reason(text, [*fault.constraints, *houses], premises, figure=figure)


def _no_way(state: State, sketch: State, fact: Fact, var: int) -> Reason | None:
    """That with a fact written in, both of one variable's values break a rule."""
    model, faults = state.model, {}
    for value in bits(sketch.dom[var]):
        if not (flaw := first_flaw(pencilled(state, [fact, equals(var, value)]))):
            return None
        faults[equals(var, value)] = flaw
    constraints, premises = resting_on(state, [fact], limited(state, var, sketch.dom[var]))
    sentences, figure = [f"Suppose {claim(model, fact)}."], []
    if model.variables[var].role in ("number", "type"):
        sentences.append(f"{model.name(var)} is then {values(model, var, sketch.dom[var], 'or')}.")
    for way, flaw in faults.items():
        fault, case = flaw(), f"If {claim(model, way)}" if len(faults) > 1 else "With that"
        if not fault.is_plain or sum(cue.role == "case" for cue in cues(fault.figure)) > 1:
            return None  # that would be a case inside a case
        houses, known = resting_on(state, [fact, way], fault.premises)
        constraints += [*fault.constraints, *houses]
        premises += known
        sentences.append(f"{case}, {uncapitalised(fault.text)}")
        figure += failing([fact, way], fault, case)
    text = " ".join([*sentences, f"So {claim(model, negation(fact))}."])
    return Reason(text, [*constraints, *_anchor(state, var, constraints)], premises, figure=figure)


def _anchor(state: State, var: int, cited: Sequence[Constraint]) -> list[Constraint]:
    """The checker tries a variable's values only if a small rule that is cited reads it."""
    if any(not rule.wide and var in rule.scope for rule in cited):
        return []
    parts: Sequence[Any] = [state.model.parts[at] for at in bits(state.model.watchers[var])]
    rules = [part for part in parts if isinstance(part, Constraint) and not part.wide]
    return sorted(rules, key=lambda rule: (not isinstance(rule, Local), len(rule.scope)))[:1]
