"""Short runs of steps from a position: to the next entry, or to some facts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from deduce.core.bits import bits
from deduce.core.constraints.houses import shared_house
from deduce.core.facts import (
    WALL,
    Fact,
    equals,
    is_entry,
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
from deduce.engine.choice import opened_by
from deduce.engine.either_way import either_ways
from deduce.engine.plan import Options, Plan, plan_for
from deduce.engine.probe import Probe
from deduce.engine.reasons import Needs
from deduce.engine.record import steps_of
from deduce.engine.solver import MOST_FOR_CHAINS, Solver
from deduce.engine.spread import Entry, on_offer
from deduce.engine.telling import denial
from deduce.positions import is_unwritten
from deduce.rules.generic import EITHER_WAY, LONG_WHAT_IF, WHAT_IF
from deduce.rules.kit.cases import pencilled
from deduce.rules.kit.words import capitalised, claim

ENDINGS = 12  # last steps compared, to find the shortest run
INSTANCES = 20_000  # of one technique, looked through for the one that is asked about
# What a step of each tier costs its reader, against a basic one. Each nested step adds one.
_EFFORT = {1: 1, 2: 2, 3: 3, 4: 4, 5: 8, 6: 1_000}
_WHAT_IF_EFFORT = 4  # more, since it shows that a fact is so and not why
_FEW_BASICS = 3  # steps that are easier to take than one chain


def effort(steps: Sequence[Step]) -> int:
    what_ifs = sum(step.technique in (WHAT_IF.id, LONG_WHAT_IF.id) for step in steps)
    return sum(_EFFORT[step.tier] + step.size for step in steps) + _WHAT_IF_EFFORT * what_ifs


def route_to_next(state: State, options: Options, budget: Budget) -> tuple[Status, list[Step]]:
    """The easiest run of steps to a placed value or a line; with none, how the solve ends."""
    solver = Solver(state.copy(), options, budget)
    while solver.status is None:
        before, log = solver.state.copy(), solver.log[:]
        if not (endings := _basic_entries(before, solver.plan)):
            solver.advance()
            moves = [entry[:2] for entry in solver.log[len(log) :]]
            endings = [move for move in moves if _entries(before, move[1].facts)]
        if endings:
            # Of runs that are equally easy, the first is kept: the one that gets furthest.
            endings.sort(key=lambda end: -opened_by(before, end[1].facts, solver.plan, budget, 2))
            runs = (_run(before, log, end, _entries(before, end[1].facts)) for end in endings)
            return "stuck", min(runs, key=effort) if log else next(runs)
    return solver.status, []


def _basic_entries(state: State, plan: Plan) -> list[Found]:
    """Some moves that write something in, by the easiest basic techniques that have any."""
    found: list[Found] = []
    for technique, parts in plan.tasks:
        if technique.tier > 1 or (found and technique.cost > found[0][0].cost):
            break
        offers = (it for it in on_offer(state, (technique, parts)) if _entries(state, it.facts))
        found += [(technique, deduction) for deduction in islice(offers, ENDINGS - len(found))]
    return found


def _entries(state: State, facts: Sequence[Fact]) -> list[Fact]:
    """What a solver would write in because of some facts: values, lines and a path's ends."""
    variables = state.model.variables
    entries = (fact for fact in facts if is_entry(variables, fact) and is_unwritten(state, fact))
    return state.news(
        used(var_of(it)) if variables[var_of(it)].role == "edge" else it for it in entries
    )


def _run(state: State, log: Sequence[Entry], last: Found, goal: Sequence[Fact]) -> list[Step]:
    """The steps that a goal needs, when one more move follows a log."""
    before, after = state.snapshot(), state.copy()
    for fact in last[1].facts:
        after.apply(fact)
    return steps_of(after, [*log, (*last, before, before)], Needs(state.model, goal))


def refutation(state: State, fact: Fact, options: Options, budget: Budget, most: int) -> list[Step]:
    """One what-if of at most `most` steps that shows a fact to be false, if there is one."""
    plan, probe = plan_for(state.model, options), Probe(state, fact, budget)
    for split in either_ways(state, [fact], plan, budget) if plan.splits else ():
        return _run(state, [], (EITHER_WAY, split), [negation(fact)])
    if probe.follow(plan.eager) and (reason := probe.refutation(plan.slow, most)):
        technique = WHAT_IF if reason.size <= CHAIN_SIZE else LONG_WHAT_IF
        if options.allows(technique):
            return _run(state, [], (technique, denial(reason, plan)), [negation(fact)])
    return []


def _finishers(state: State, plan: Plan, goal: Sequence[Fact], tiers: range) -> Iterator[Found]:
    """For each technique in turn, its shortest move that gives all of some facts."""
    model, wanted = state.model, set(state.news(goal))
    peers = {var for fact in wanted for var in (var_of(fact), *bits(model.peers[var_of(fact)]))}
    for technique, parts in plan.tasks:
        if technique.tier not in tiers or (technique.tier > 3 and len(state.dom) > MOST_FOR_CHAINS):
            continue
        state.mind_the_clock()
        found = [
            it
            for it in islice(on_offer(state, (technique, parts)), INSTANCES)
            if wanted.issubset(it.facts)
            or (
                not peers.isdisjoint(map(var_of, it.facts))
                and all(map(pencilled(state, it.facts).holds, wanted))
            )
        ]
        if found:
            yield technique, min(found, key=lambda it: (not wanted.issubset(it.facts), it.size))


def route_to_facts(
    state: State, goal: Sequence[Fact], options: Options, budget: Budget
) -> list[Step]:
    """The shortest and easiest account of some true facts: one named step, where there is one."""
    solver = Solver(state.copy(), options, budget)
    for last in _finishers(state, solver.plan, goal, range(1, 4)):
        return _run(state, [], last, goal)
    if chain := next(_finishers(state, solver.plan, goal, range(4, 6)), None):
        basics = _walk(Solver(state.copy(), options._replace(max_tier=1), budget), goal)
        return basics if 0 < len(basics) <= _FEW_BASICS else _run(state, [], chain, goal)
    routes = [_walk(solver, goal)]
    if len(goal) == 1:
        most = min(DEEP_SIZE, effort(routes[0])) if routes[0] else DEEP_SIZE
        routes.append(refutation(state, negation(goal[0]), options, budget, most))
    return min(filter(None, routes), key=effort, default=[])


def _walk(solver: Solver, goal: Sequence[Fact]) -> list[Step]:
    """The steps that some facts rest on, in a solve that takes them as soon as it can."""
    state, near = solver.state, 0
    for fact in goal:
        near |= state.model.watchers[var_of(fact)]
    nearby = [
        (technique, parts & near) for technique, parts in solver.plan.tasks if technique.tier <= 2
    ]
    while solver.status is None and (wanted := state.news(goal)):
        offers = ((task[0], it) for task in nearby for it in on_offer(state, task))
        if direct := next((it for it in offers if not set(wanted).isdisjoint(it[1].facts)), None):
            solver.apply(direct)
        else:
            solver.advance()
    return [] if state.news(goal) else steps_of(state, solver.log, Needs(state.model, goal))


def disproof(state: State, fact: Fact, options: Options, budget: Budget) -> list[Step]:
    """The steps that show a wrong mark to be wrong, if they are few."""
    plainly = options._replace(max_tier=min(options.max_tier, 3))
    direct = route_to_facts(state, [negation(fact)], plainly, budget)
    routes = (
        direct * (len(direct) <= CHAIN_SIZE),
        refutation(state, fact, options, budget, CHAIN_SIZE),
    )
    return min(filter(None, routes), key=effort, default=[])


def after_steps(state: State, steps: Iterable[Step]) -> State:
    return pencilled(state, (state.model.facts[it] for step in steps for it in step.conclusions))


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
