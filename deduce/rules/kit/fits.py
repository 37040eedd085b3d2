"""What one cell of a rule leaves to another, and saying what is known of a rule's cells."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from deduce.core.bits import bits, is_single
from deduce.core.cache import remembered
from deduce.core.constraints.base import ANY, Domains, Table
from deduce.core.constraints.listed import Listed
from deduce.core.facts import Fact, differs
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import Holds, least_known, narrowing, stated
from deduce.rules.kit.words import candidates_clause, capitalised, conclusion, listing, values


def known_clauses(
    state: State, scope: Sequence[int], holds: Holds
) -> tuple[Domains, str, list[Fact]]:
    """`least_known`, with its premises in words. A digit that is written in is named as it is."""
    model, (widest, _) = state.model, least_known(state, scope, holds)
    domains = tuple(
        state.dom[cell] if state.is_placed(cell) and left != model.domains[cell] else left
        for cell, left in zip(scope, widest, strict=True)
    )
    clauses = dict.fromkeys(
        candidates_clause(model, cell, left)
        for cell, left in zip(scope, domains, strict=True)
        if left != model.domains[cell]
    )
    is_plain = not any("," in clause or " or " in clause for clause in [*clauses][:-1])
    words = listing(clauses) if is_plain else "; ".join(clauses)
    return domains, words, stated(state, scope, domains)


@remembered
def _left_by(table: Table, source: int, candidates: int, target: int) -> int:
    """The values that a table allows in one place, going by the candidates in one other."""
    allowed = 0
    for case in table.cases:
        if case[source] & candidates:
            allowed |= case[target]
    return allowed


def misfits(state: State, rule: Listed) -> Iterator[Deduction]:
    """Candidates that a rule forbids by itself, or with what is known of one other cell."""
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
