"""The one unknown sum of a grid whose lines all have clues."""

from deduce.core.constraints.sums import GrandTotal
from deduce.core.runs import by_fit
from deduce.core.state import State
from deduce.rules.deduction import Deduction
from deduce.rules.registry import technique
from deduce.rules.sums._views import deductions
from deduce.rules.sums.combinations import Cells
from deduce.rules.sums.lengths import Overlap
from deduce.rules.sums.placements import Placements

# Those whose words are short, since the sum has to be worked out in the same text.
_VIEWS = Overlap(by_fit), Cells(by_fit, 3), Placements(by_fit, 2)


@technique(
    "unknown-sum",
    "Unknown sum",
    tier=3,
    cost=34,
    on=GrandTotal,
    summary="Every line has a clue and only one sum is a ?, so the two totals give it away.",
)
def unknown_sum(state: State, total: GrandTotal) -> list[Deduction]:
    """The row clues and the column clues both add up all the numbers in the grid. What one side
    falls short by is its unknown sum, which then works like any other."""
    here, across = ("rows", "columns") if "row" in total.line.line else ("columns", "rows")
    lead = (
        f"The {across} add up to {total.whole} and the {here} to {total.whole - total.missing}, "
        f"so the ? is {total.missing}. "
    )
    return deductions(state, total.line, *_VIEWS, lead=lead)
