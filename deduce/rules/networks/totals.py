"""Adding up the counts of one type over the whole grid."""

from collections.abc import Iterator

from deduce.core.bits import bits
from deduce.core.constraints.lanes import Totals, of_types
from deduce.core.facts import Fact, differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import first_that_fits, listing, names, spelled
from deduce.rules.registry import breach, technique
from deduce.rules.shapes import type_amount


@technique(
    "grand-total",
    "Grand total",
    tier=3,
    cost=31,
    on=Totals,
    probe=True,
    summary="Add up one type's counts by rows and by columns, and compare the two sums.",
    aliases=("totals", "missing-count"),
)
def grand_total(state: State, totals: Totals) -> Iterator[Deduction]:
    """Rows and columns cover the same cells, so lines with no count must make up any difference."""
    sure, possible = of_types(state, totals.mask, (totals.kind,))
    if sure != possible and min(slack := totals.slack(state)) == 0:
        filled = totals.by_cols if slack[0] else totals.by_rows
        facts = [
            (equals if filled >> cell & 1 else differs)(cell, totals.kind)
            for cell in bits(possible ^ sure)
        ]
        yield Deduction(facts, _why_grand_total, totals, filled)


def _tallied(state: State, totals: Totals, filled: int) -> list[Fact]:
    """What shows that the cells in `filled` have no more to give, and the others no less."""
    kind = totals.kind
    sure, possible = of_types(state, totals.mask, (kind,))
    premises = [differs(cell, kind) for cell in bits(filled & ~possible)]
    return premises + [equals(cell, kind) for cell in bits(sure & ~filled)]


def _why_grand_total(state: State, totals: Totals, filled: int) -> Reason:
    text = first_that_fits(_compared(state, totals, filled, most) for most in (8, 4, 2))
    return Reason(text, [totals], _tallied(state, totals, filled))


def _compared(state: State, totals: Totals, filled: int, most: int) -> str:
    """The two sums, and how the cells in `filled` reconcile them. Lists name `most` cells."""
    model, kind = state.model, totals.kind
    sure, possible = of_types(state, totals.mask, (kind,))
    places, extras, undecided = possible & filled, sure & ~filled, possible ^ sure
    sums = [("row", totals.row_sum), ("column", totals.col_sum)]
    (side, more), (other, fewer) = sums if filled == totals.by_rows else sums[::-1]
    text = f"For {type_amount(kind, None)}, the {side} counts add up to {more} "
    text += f"and the {other} counts to {fewer}"
    if extras:
        text += f" (including {names(model, bits(extras), most=most)}, which no {side} counts)"
    if places:
        text += (
            f". So at least {spelled(places.bit_count())} must lie where only a {side} has a "
            f"count, and just {names(model, bits(places), most=most)} can"
        )
    else:
        text += f". None can lie where only a {side} has a count"
    verdicts = ["each of those is one"] if undecided & filled else []
    if barred := undecided & ~filled:
        cells = names(model, bits(barred), "or", most=most)
        verdicts.append(f"there is none at {cells}, which only a {other} counts")
    return f"{text}. For the totals to agree, {listing(verdicts)}."


@breach(Totals)
def _broken_totals(state: State, totals: Totals) -> Reason:
    filled = totals.by_rows if totals.slack(state)[0] < 0 else totals.by_cols
    text = (
        f"The {type_amount(totals.kind, None)} can no longer come to the same total by rows "
        f"({totals.row_sum} are counted) and by columns ({totals.col_sum} are counted)."
    )
    return Reason(text, [totals], _tallied(state, totals, filled))
