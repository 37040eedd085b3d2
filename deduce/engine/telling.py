"""Retelling a what-if for its reader: by the easiest rules, and one thread at a time."""

from collections.abc import Sequence

from deduce.core.bits import mask_of
from deduce.core.facts import Fact, negation, var_of
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT
from deduce.engine.plan import Plan
from deduce.engine.reasons import Needs
from deduce.engine.spread import on_offer
from deduce.rules.deduction import Case, Deduction, Move, Reason
from deduce.rules.kit.cases import failing, pencilled
from deduce.rules.kit.words import capitalised, claim, counted, uncapitalised
from deduce.rules.registry import technique_with


def denial(reason: Reason, plan: Plan) -> Deduction:
    """The deduction that a refuted assumption is false. It is retold only if it is kept."""
    case = reason.cases[0]
    return Deduction([negation(case.assume)], _retold, case, plan).sized(reason.size)


def _retold(state: State, case: Case, plan: Plan) -> Reason:
    case = _threaded(state, case._replace(moves=_simplest(state, case, plan)))
    model = state.model
    opening = f"Suppose {claim(model, case.assume)}."
    closing = f"So {claim(model, negation(case.assume))}."
    when = f"{capitalised(counted(len(case.moves), 'step'))} later," if case.moves else "Then"
    text = f"{opening} {when} {uncapitalised(case.ending.text)} {closing}"
    if len(text) > MAX_STEP_TEXT:
        text = f"{opening} {when} there is a contradiction. {closing}"
    written = [case.assume, *(fact for move in case.moves for fact in move.facts)]
    figure = failing(written, case.ending, opening)
    return Reason(text, (), (), cases=[case], figure=figure)


def _simplest(state: State, case: Case, plan: Plan) -> list[Move]:
    """The moves, each made by the easiest rule that gives it."""
    moves, board = [], pencilled(state, [case.assume])
    for move in case.moves:
        after = pencilled(board, move.facts)
        moves.append(_easier(board, after, move, plan) or move)
        board = after
    return moves


def _easier(board: State, after: State, move: Move, plan: Plan) -> Move | None:
    if not all(board.dom):
        return None
    cost, near = technique_with(move.technique).cost, board.model.watchers[var_of(move.facts[0])]
    for technique, parts in plan.tasks:
        if technique.cost >= cost or technique.tier > 2:
            return None
        for deduction in () if technique.unique else on_offer(board, (technique, parts & near)):
            instead = pencilled(board, deduction.facts)
            # Knowing exactly the same afterwards, the later moves are true to their words.
            if instead.snapshot() == after.snapshot():
                return Move(technique.id, board.news(deduction.facts), deduction.explain(board))
    return None


def _threaded(state: State, case: Case) -> Case:
    """Only the moves that the ending needs, each just before its use, so threads stay whole."""
    board = pencilled(state, [case.assume])
    snapshots = [board.snapshot()]
    for move in case.moves:
        for fact in move.facts:
            board.apply(fact)
        snapshots.append(board.snapshot())
    touches = [mask_of(map(var_of, move.facts)) for move in case.moves]

    def sources(premises: Sequence[Fact], stop: int) -> list[int]:
        needs = Needs(state.model, premises)
        return [at for at in range(stop) if needs.served(snapshots[at], snapshots[at + 1])]

    needed = set(sources(case.ending.premises, len(case.moves)))
    rests_on: dict[int, list[int]] = {}
    for at in reversed(range(len(case.moves))):
        if at in needed:
            rests_on[at] = sources(case.moves[at].reason.premises, at)
            needed.update(rests_on[at])
    order: dict[int, None] = {}

    def tell(at: int) -> None:
        if at not in order:
            # Two moves about one variable keep their order, or the later would leave no news.
            rivals = [each for each in needed if each < at and touches[each] & touches[at]]
            for source in sorted({*rests_on[at], *rivals}):
                tell(source)
            order[at] = None

    for at in sources(case.ending.premises, len(case.moves)):
        tell(at)
    return case._replace(moves=[case.moves[at] for at in order])
