"""Saying what is known of a rule's cells."""

from collections.abc import Sequence

from deduce.core.constraints.base import Domains
from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.rules.kit.premises import Holds, least_known, stated
from deduce.rules.kit.words import candidates_clause, listing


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
