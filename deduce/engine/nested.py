"""What-ifs that need further what-ifs inside them."""

from collections.abc import Sequence

from deduce.core.bits import bits
from deduce.core.facts import Fact, equals, negation
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, DEEP_SIZE
from deduce.engine.budget import Budget
from deduce.engine.choice import candidates_left
from deduce.engine.plan import Plan
from deduce.engine.probe import Probe
from deduce.engine.spread import Outcome
from deduce.engine.telling import denial
from deduce.engine.whatif import assumptions
from deduce.rules.deduction import Deduction
from deduce.rules.generic import LONG_WHAT_IF, WHAT_IF

ENOUGH = 3  # refutations to choose from
INNER_WAVES = (3, 6, 12, 1000)  # short inner what-ifs first, to keep the whole within its size
MOST_INNER = 60


def nested_what_ifs(
    state: State, plan: Plan, budget: Budget, solutions: Sequence[State], found: list[Deduction]
) -> None:
    """Add refutations to `found`, which keeps them if the budget runs out."""
    probes = []
    for fact in assumptions(state, solutions):
        probe = Probe(state, fact, budget)
        probe.follow(plan.cascade)
        probes.append(probe)
    # The assumption that settles the most is the nearest to a contradiction.
    probes.sort(key=lambda probe: candidates_left(probe.state))
    for tried, probe in enumerate(probes, 1):
        if _drive(probe, plan, budget) and (reason := probe.refutation(plan.slow, DEEP_SIZE)):
            found.append(denial(reason, plan))
        if found and tried >= ENOUGH:
            return


def _drive(probe: Probe, plan: Plan, budget: Budget) -> bool:
    """Apply inner what-ifs until the outer assumption fails. False if they run dry."""
    state, made = probe.state, 0
    for waves in INNER_WAVES:
        progress = True
        while progress and made < MOST_INNER and not probe.outcome.broken:
            progress, harmless = False, set[Fact]()
            for fact in sorted(assumptions(state), key=lambda f: state.dom[f >> 6].bit_count()):
                if fact in harmless or state.denies(fact) or state.holds(fact):
                    continue
                if _refute(probe, Probe(state, fact, budget), plan, waves, harmless):
                    progress, made = True, made + 1
                    if probe.follow(plan.cascade):
                        return True
    return probe.outcome.broken


def _refute(outer: Probe, inner: Probe, plan: Plan, waves: int, harmless: set[Fact]) -> bool:
    state = outer.state
    if not inner.follow(plan.cascade, waves):
        if inner.outcome.settled:
            decided = bits(inner.state.placed & ~state.placed)
            harmless.update(equals(var, inner.state.value(var)) for var in decided)
        return False
    if (reason := inner.refutation(plan.slow, DEEP_SIZE // 3)) is None:
        return False
    before = state.snapshot()
    technique = WHAT_IF if reason.size <= CHAIN_SIZE else LONG_WHAT_IF
    outer.log.append((technique, denial(reason, plan), before, before))
    outer.outcome = Outcome(not state.apply(negation(inner.assumption)))
    return True
