"""What-ifs that need further what-ifs inside them."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.facts import Fact, equals, negation, var_of
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, DEEP_SIZE
from deduce.engine.agenda import Found
from deduce.engine.budget import Budget
from deduce.engine.choice import candidates_left
from deduce.engine.plan import Plan
from deduce.engine.probe import Probe
from deduce.engine.screen import SCREEN_WORK, Screening
from deduce.engine.sketch import Sketcher
from deduce.engine.spread import NO_LIMIT, Outcome
from deduce.engine.telling import denial
from deduce.engine.whatif import assumptions
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.generic import LONG_WHAT_IF, NESTED_WHAT_IF, WHAT_IF
from deduce.rules.registry import Technique

ENOUGH = 3  # refutations to choose from
INNER_WAVES = (3, 6, 12, 1000)  # short inner what-ifs first, to keep the whole within its size
MOST_INNER = 60
SKETCHES = 3  # for one assumption: the techniques may not see all that a screen does


def nested_what_ifs(
    state: State, plan: Plan, budget: Budget, solutions: Sequence[State], found: list[Deduction]
) -> None:
    """Add refutations to `found`, which keeps them if the budget runs out."""
    for tried, probe in enumerate(_most_telling_first(state, plan, budget, solutions), 1):
        if _drive(probe, plan, budget) and (reason := probe.refutation(plan.slow, DEEP_SIZE)):
            found.append(denial(reason, plan))
        if found and tried >= ENOUGH:
            return


def sketched_what_if(
    state: State, plan: Plan, budget: Budget, solutions: Sequence[State], sketcher: Sketcher
) -> Found | None:
    """The first refutation for which a sketch holds up. It may prove to need no inner what-if."""
    for fact in sketcher.assumptions(state, solutions):
        probe = Probe(state, fact, budget)
        is_refuted = probe.follow(plan.cascade) or _drive_by(sketcher, probe, plan, budget)
        if is_refuted and (reason := probe.refutation(plan.slow, DEEP_SIZE)):
            is_nested = any(move.reason.cases for move in reason.cases[0].moves)
            return NESTED_WHAT_IF if is_nested else _what_if_of(reason), denial(reason, plan)
    return None


def _what_if_of(reason: Reason) -> Technique:
    return WHAT_IF if reason.size <= CHAIN_SIZE else LONG_WHAT_IF


def _drive_by(sketcher: Sketcher, probe: Probe, plan: Plan, budget: Budget) -> bool:
    """Apply the inner what-ifs of a sketch until the outer assumption fails, or none is left."""
    tried = set[Fact]()
    for _ in range(SKETCHES):
        if not (sketch := sketcher.sketch(probe.state, tried)):
            return sketch is not None and _drive(probe, plan, budget)
        tried.update(sketch)
        for fact in sketch:
            if not probe.state.denies(fact):
                _refute(probe, Probe(probe.state, fact, budget), plan, NO_LIMIT, set())
                if probe.follow(plan.cascade):
                    return True
    return False


def _most_telling_first(
    state: State, plan: Plan, budget: Budget, solutions: Sequence[State]
) -> Iterator[Probe]:
    """The assumption that settles the most is the nearest to a contradiction."""

    def followed(fact: Fact) -> Probe:
        probe = Probe(state, fact, budget)
        probe.follow(plan.cascade)
        return probe

    facts = list(assumptions(state, solutions))
    if screen := plan.screen:
        start = screen.glimpse(state)
        facts.sort(key=lambda fact: screen.follow(start, fact)[0].alive.bit_count())
        return map(followed, facts)
    return iter(sorted(map(followed, facts), key=lambda probe: candidates_left(probe.state)))


def nested_what_if(state: State, fact: Fact, plan: Plan, budget: Budget) -> Deduction | None:
    """The denial of one fact, if it takes inner what-ifs."""
    probe = Probe(state, fact, budget)
    if probe.follow(plan.cascade) or not _drive(probe, plan, budget):
        return None
    reason = probe.refutation(plan.slow, DEEP_SIZE)
    return denial(reason, plan) if reason else None


def _drive(probe: Probe, plan: Plan, budget: Budget) -> bool:
    """Apply inner what-ifs until the outer assumption fails. False if they run dry."""
    state, made = probe.state, 0
    singles, patterns = (
        Screening(plan.screen, it) if plan.screen else None for it in (False, True)
    )
    for waves in INNER_WAVES:
        progress, screening = True, patterns if waves > INNER_WAVES[0] else singles
        while progress and made < MOST_INNER and not probe.outcome.broken:
            progress, harmless = False, set[Fact]()
            for fact in _worth_trying(state, screening, budget, waves):
                if fact in harmless or state.denies(fact) or state.holds(fact):
                    continue
                if _refute(probe, Probe(state, fact, budget), plan, waves, harmless):
                    progress, made = True, made + 1
                    if probe.follow(plan.cascade):
                        return True
    return probe.outcome.broken


def _worth_trying(
    state: State, screening: Screening | None, budget: Budget, waves: int
) -> Iterator[Fact]:
    """The state may change between one assumption and the next."""
    facts = sorted(assumptions(state), key=lambda fact: state.dom[var_of(fact)].bit_count())
    if not screening:
        yield from facts
        return
    screening.look_at(state)
    for fact in facts:
        budget.spend(SCREEN_WORK)
        size = screening.size(fact)
        if size is not None and size <= 2 * waves:
            yield fact
            screening.look_at(state)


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
    outer.log.append((_what_if_of(reason), denial(reason, plan), before, before))
    outer.outcome = Outcome(not state.apply(negation(inner.assumption)))
    return True
