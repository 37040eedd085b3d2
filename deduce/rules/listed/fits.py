"""Reading one rule: what one of its cells leaves to another."""

from collections.abc import Iterator
from itertools import permutations

from deduce.core.bits import bits, is_single
from deduce.core.cache import remembered
from deduce.core.constraints.base import ANY, Table
from deduce.core.constraints.listed import Listed
from deduce.core.facts import Fact, differs
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.fits import known_clauses
from deduce.rules.kit.premises import narrowing
from deduce.rules.kit.words import candidates_clause, capitalised, conclusion, values
from deduce.rules.registry import technique


@remembered
def _left_by(table: Table, source: int, candidates: int, target: int) -> int:
    """The values that a table allows in one place, going by the candidates in one other."""
    allowed = 0
    for case in table.cases:
        if case[source] & candidates:
            allowed |= case[target]
    return allowed


@technique(
    "only-these-fit",
    "Only these fit",
    tier=1,
    cost=17,
    on=Listed,
    when=lambda rule: rule.general,
    summary="A clue rules out some candidates by itself, or with what is known of one other cell.",
)
@by_candidates
def only_these_fit(state: State, rule: Listed) -> Iterator[Deduction]:
    """No way of meeting the clue uses them."""
    domains = rule.read(state.dom)
    for source, target in permutations(range(len(domains)), 2):
        fits = _left_by(rule.table, source, ANY, target)
        if not domains[target] & ~fits:
            fits = _left_by(rule.table, source, domains[source], target)
        if domains[target] & fits and domains[target] & ~fits:
            facts = narrowing([rule.scope[target]], [domains[target]], [fits])
            yield Deduction(facts, _why_fit, rule, source, target, fits, facts)


def _why_fit(
    state: State, rule: Listed, source: int, target: int, fits: int, facts: list[Fact]
) -> Reason:
    model, cell = state.model, rule.scope[target]
    lost = state.dom[cell] & ~fits
    (shown,), known, premises = known_clauses(
        state,
        [rule.scope[source]],
        lambda it: not _left_by(rule.table, source, it[0], target) & lost,
    )
    text = capitalised(rule.rule) + f", and {known}" * bool(known)
    if not is_single(state.dom[cell] & fits):
        return Reason(f"{text}, so {next(conclusion(model, facts))}.", [rule], premises)
    allowed = model.domains[cell] & _left_by(rule.table, source, shown, target)
    text += f", so {candidates_clause(model, cell, allowed)}."
    if spare := allowed & ~state.dom[cell]:
        left = values(model, cell, state.dom[cell] & fits)
        text += f" It cannot be {values(model, cell, spare, 'or')}, which leaves {left}."
    return Reason(text, [rule], [*premises, *(differs(cell, value) for value in bits(spare))])
