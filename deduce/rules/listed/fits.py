"""Reading one rule: what one of its cells leaves to another."""

from collections.abc import Iterator

from deduce.core.constraints.listed import Listed
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.kit.cache import by_candidates
from deduce.rules.kit.fits import misfits
from deduce.rules.registry import technique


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
    return misfits(state, rule)
