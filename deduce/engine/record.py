"""From a solver's log to the steps of a trace."""

from collections.abc import Iterable, Sequence
from math import inf
from operator import attrgetter

from deduce.core.bits import mask_of
from deduce.core.constraints.houses import House
from deduce.core.facts import OFF, ON, Fact, equals, is_positive, used, value_of, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT, Branch, Step
from deduce.engine.reasons import Needs, tidied, walk_back
from deduce.engine.spread import Entry
from deduce.rules.deduction import Case, Deduction, Move, Reason
from deduce.rules.kit.figures import spelled_out
from deduce.rules.kit.words import abridged
from deduce.rules.registry import Technique, technique_with

_name = attrgetter("name")


def solution_needs(model: Model) -> Needs:
    """What a solved trace must conclude: every cell, every line, and the ends of a path."""
    needs = Needs(model)
    needs.placements = model.numbers
    needs.removals[OFF], needs.removals[ON] = model.derived(_shown)
    return needs


def _shown(model: Model) -> tuple[int, int]:
    """The variables whose loss of the first value is part of the solution; then of the second."""
    variables = list(enumerate(model.variables))
    first = mask_of(var for var, it in variables if it.role in ("colour", "edge", "start", "end"))
    second = mask_of(
        var
        for var, it in variables
        if it.role == "colour" or (it.role == "edge" and model.sheets[it.sheet].gaps_need_proof)
    )
    return first, second


def steps_of(state: State, log: Sequence[Entry], needs: Needs | None) -> list[Step]:
    """The logged moves that the needs rest on, or all of them. `state` is the one after the log."""
    state, steps, moves = state.copy(), [], []
    state.deadline = inf  # the steps made are written up even when time has run out
    keeps_placements = needs is not None and needs.placements == state.model.numbers
    # An opening run of placements is kept whole, so what it rests on need not be followed up.
    opening = _placements_first(state.model, log) if keeps_placements else 0
    for part, wanted in ((log[opening:], needs), (log[:opening], None)):
        for move in walk_back(state, part, wanted):
            technique, facts, reason = move
            reason = tidied(state, reason)
            steps.append(_step(state, technique, facts, reason))
            moves.append(move)
            if wanted is not None:
                premises = reason.premises
                wanted.add(_uncrossed(state, premises) if keeps_placements else premises)
    steps.reverse()
    if keeps_placements and len(steps) < len(log):
        state.rewind(log[0][3])
        _widen(state, moves[::-1], steps)
    return steps


def _widen(state: State, moves: Sequence[Move], steps: list[Step]) -> None:
    """Where steps were dropped, a reader still has candidates that the rules had lost. A pattern
    in a house that spared some of those would look like a mistake, so it is found again.
    """
    patterns = {
        at: (technique, reason.constraints[0])
        for at, (id, _, reason) in enumerate(moves)
        if steps[at].tier == 2 and (technique := technique_with(id)).on is House
    }
    for at, (_, facts, _) in enumerate(moves[: max(patterns, default=-1) + 1]):
        if at in patterns and isinstance(house := patterns[at][1], House):
            technique, own = patterns[at][0], {*state.news(facts)}
            if wider := next(
                (it for it in technique.find(state, house) if own < {*it.facts}), None
            ):
                facts, reason = wider.facts, tidied(state, wider.explain(state))
                steps[at] = _step(state, technique.id, facts, reason)
        for fact in facts:
            state.apply(fact)


def step_of(state: State, technique: Technique, deduction: Deduction) -> Step:
    """One deduction as a step, on the position that it was found in."""
    here = state.snapshot()
    return steps_of(state, [(technique, deduction, here, here)], None)[0]


def _placements_first(model: Model, log: Sequence[Entry]) -> int:
    for count, (_, deduction, _, _) in enumerate(log):
        fact = deduction.facts[0]
        if fact & 1 or not model.numbers >> (fact >> 6) & 1:
            return count
    return len(log)


def _uncrossed(state: State, premises: Iterable[Fact]) -> list[Fact]:
    """The premises but those that a placed peer makes plain, whichever step first showed them."""
    peers, placed, can = state.model.peers, state.placed, state.can
    return [
        fact
        for fact in premises
        if not (fact & 1 and (value := value_of(fact)) and peers[fact >> 6] & placed & can[value])
    ]


def citations(model: Model, reason: Reason) -> tuple[list[str], list[str]]:
    """The names of a reason's constraints and premises, once each."""
    constraints = dict.fromkeys(map(_name, reason.constraints))
    return [*constraints], [*dict.fromkeys(map(model.spell, reason.premises))]


def _step(state: State, technique: str, facts: Sequence[Fact], reason: Reason) -> Step:
    model = state.model
    if len(facts) == 1 and model.numbers >> (facts[0] >> 6) & 1:
        conclusions = [model.spell(facts[0])]
    else:
        said = [each for fact in facts for each in _with_line(state, fact)]
        conclusions = [*dict.fromkeys(map(model.spell, said))]
    text, _, _, focus, cases, figure, *_ = reason
    constraints, premises = citations(model, reason)
    if len(text) > MAX_STEP_TEXT:
        text = abridged(text)
    return Step(
        technique,
        technique_with(technique).tier,
        text,
        constraints,
        premises,
        conclusions,
        [_branch(state, case) for case in cases] if cases else [],
        [*map(model.spell, focus)] if focus else [],
        spelled_out(model, figure, text) if figure else [],
    )


def _with_line(state: State, fact: Fact) -> tuple[Fact, ...]:
    """A fact, after the plainer one that it implies: an edge that has a direction is used."""
    var = var_of(fact)
    directed = is_positive(fact) and fact != equals(var, OFF)
    if directed and state.model.variables[var].role == "edge" and not state.holds(used(var)):
        return used(var), fact
    return (fact,)


def _branch(state: State, case: Case) -> Branch:
    return Branch(
        state.model.spell(case.assume),
        [_step(state, *move) for move in case.moves],
        case.ending.text if case.refuted else None,
        *citations(state.model, case.ending),
    )
