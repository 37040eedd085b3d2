"""Short runs of steps from a position: to the next entry, or to one fact."""

from collections.abc import Sequence
from itertools import islice

from deduce.core.bits import bits
from deduce.core.constraints.houses import shared_house
from deduce.core.facts import (
    OFF,
    WALL,
    YES,
    Fact,
    equals,
    is_positive,
    negation,
    used,
    value_of,
    var_of,
)
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, DEEP_SIZE, Status, Step
from deduce.engine.agenda import Found
from deduce.engine.budget import Budget
from deduce.engine.plan import Options, plan_for
from deduce.engine.probe import Probe
from deduce.engine.reasons import Needs
from deduce.engine.record import steps_of
from deduce.engine.solver import Solver
from deduce.engine.spread import Entry, on_offer
from deduce.engine.telling import denial
from deduce.rules.generic import LONG_WHAT_IF, WHAT_IF
from deduce.rules.kit.words import capitalised, claim

ENDINGS = 16  # last steps compared, to find the shortest run


def route_to_next(state: State, options: Options, budget: Budget) -> tuple[Status, list[Step]]:
    """The shortest run of steps to a placed value or a line; with none, how the solve ends."""
    solver = Solver(state.copy(), options, budget)
    while solver.status is None:
        before = solver.state.copy()
        offers = (
            (task[0], deduction)
            for task in solver.plan.tasks
            if task[0].tier == 1
            for deduction in on_offer(before, task)
            if _entries(before, deduction.facts)
        )
        endings = list(islice(offers, ENDINGS if solver.log else 1))
        log = solver.log[:]
        if not endings:
            solver.advance()
            moves = [entry[:2] for entry in solver.log[len(log) :]]
            endings = [move for move in moves if _entries(before, move[1].facts)]
        if endings:
            runs = (_run(before, log, end, _entries(before, end[1].facts)) for end in endings)
            return "stuck", min(runs, key=_length)
    return solver.status, []


def _entries(state: State, facts: Sequence[Fact]) -> list[Fact]:
    """What a solver would write in because of some facts: values, lines and a path's ends."""
    entries = []
    for fact in facts:
        var, role = var_of(fact), state.model.variables[var_of(fact)].role
        after = state.copy()
        after.suppose(fact)
        if role == "colour" or (role == "number" and is_positive(fact)):
            entries.append(fact)
        elif role == "edge" and not after.dom[var] >> OFF & 1:
            entries.append(used(var))
        elif role in ("start", "end") and after.holds(equals(var, YES)):
            entries.append(equals(var, YES))
    return state.news(entries)


def _run(state: State, log: Sequence[Entry], last: Found, goal: Sequence[Fact]) -> list[Step]:
    """The steps that a goal needs, when one more move follows a log."""
    before, after = state.snapshot(), state.copy()
    for fact in last[1].facts:
        after.apply(fact)
    return steps_of(after, [*log, (*last, before, before)], Needs(state.model, goal))


def _length(steps: Sequence[Step]) -> int:
    return sum(1 + step.size for step in steps)


def refutation(state: State, fact: Fact, options: Options, budget: Budget, most: int) -> list[Step]:
    """One what-if of at most `most` steps that shows a fact to be false, if there is one."""
    plan, probe = plan_for(state.model, options), Probe(state, fact, budget)
    if probe.follow(plan.eager) and (reason := probe.refutation(plan.slow, most)):
        technique = WHAT_IF if reason.size <= CHAIN_SIZE else LONG_WHAT_IF
        if options.allows(technique):
            return _run(state, [], (technique, denial(reason, plan)), [negation(fact)])
    return []


def route_to_fact(
    state: State, fact: Fact, options: Options, budget: Budget
) -> tuple[list[Step], str]:
    """The steps that a true fact rests on, and its `plain_cause` if they stop just short of it."""
    solver = Solver(state.copy(), options, budget)
    while solver.status is None and not solver.state.holds(fact):
        solver.advance()
    direct = steps_of(solver.state, solver.log, Needs(state.model, [fact]))
    if not solver.state.holds(fact):
        direct = []
    # A what-if is harder to follow, so it has to be much shorter to be the better answer.
    most = min(DEEP_SIZE, _length(direct) // 2 - 2) if direct else DEEP_SIZE
    if most >= 0 and (indirect := refutation(state, negation(fact), options, budget, most)):
        return indirect, ""
    if not direct or state.model.spell(fact) in direct[-1].conclusions:
        return direct, ""
    shown = state.copy()
    for text in (text for step in direct for text in step.conclusions):
        shown.apply(state.model.facts[text])
    return direct, plain_cause(shown, fact)


def disproof(state: State, fact: Fact, options: Options, budget: Budget) -> list[Step]:
    """The steps that show a wrong mark to be wrong, if they are few."""
    if steps := refutation(state, fact, options, budget, CHAIN_SIZE):
        return steps
    plainly = options._replace(max_tier=min(options.max_tier, 3))
    steps, _ = route_to_fact(state, negation(fact), plainly, budget)
    return steps if _length(steps) <= CHAIN_SIZE else []


def plain_cause(state: State, fact: Fact) -> str:
    """The clause that a known fact follows from with no step; none if the board shows it as is."""
    model, var, value = state.model, var_of(fact), value_of(fact)
    if var == WALL:
        return ""
    said = claim(model, fact)
    if state.is_placed(var) and (own := claim(model, equals(var, state.value(var)))) != said:
        return own
    if not state.is_placed(var) and is_positive(fact):
        return "no other candidate is left there"
    if model.variables[var].role == "number" and value and not is_positive(fact):
        for peer in bits(model.peers[var] & state.placed & state.can[value]):
            house = shared_house(model, var, peer).name
            return f"{claim(model, equals(peer, value))} and both are in {house}"
    return ""


def plain_reason(state: State, fact: Fact) -> str:
    """Why a fact that is known needs no step."""
    if var_of(fact) == WALL:
        return "No line enters a black cell."
    said, cause = capitalised(claim(state.model, fact)), plain_cause(state, fact)
    return f"{said}, because {cause}." if cause else f"{said}: the board already shows it."
