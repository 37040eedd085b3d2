"""Adding up the counts of one type over the whole grid."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, has
from deduce.core.constraints.lanes import Lane, Totals, of_types
from deduce.core.facts import differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area, group
from deduce.rules.kit.words import capitalised, first_that_fits, names, plural_of, spelled
from deduce.rules.networks._wording import TYPE_NOUNS, amount, names_of
from deduce.rules.registry import breach, technique


class Axis(NamedTuple):
    """The rows, or the columns."""

    noun: str
    total: int
    uncounted: Sequence[Lane]
    cells: int  # those in the uncounted lanes that the other side does count

    @property
    def name(self) -> str:
        return names_of(self.uncounted)

    @property
    def again(self) -> str:
        """Their name, once that has been given."""
        return f"those {self.noun}s" if self.uncounted[1:] else self.name

    @property
    def has(self) -> str:
        return f"{self.again} {'have' if self.uncounted[1:] else 'has'}"


def _sides(totals: Totals) -> list[Axis]:
    rows, cols = totals.uncounted
    return [
        Axis("row", totals.row_sum, rows, totals.by_cols),
        Axis("column", totals.col_sum, cols, totals.by_rows),
    ]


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
            (equals if has(filled, cell) else differs)(cell, totals.kind)
            for cell in bits(possible ^ sure)
        ]
        yield Deduction(facts, _why_grand_total, totals, slack[0] == 0, True)


@breach(Totals)
def _broken_totals(state: State, totals: Totals) -> Reason:
    return _why_grand_total(state, totals, totals.slack(state)[0] < 0, False)


def _why_grand_total(state: State, totals: Totals, by_columns: bool, is_met: bool) -> Reason:
    """One side's uncounted lanes are `short` of places, and the other's are already `full`."""
    model, kind, sides = state.model, totals.kind, _sides(totals)
    full, short = sides if by_columns else sides[::-1]
    sure, possible = of_types(state, totals.mask, (kind,))
    places, found, undecided = possible & short.cells, sure & full.cells, possible ^ sure

    def held(cells: int, most: int) -> str:
        listed = f" ({names(model, bits(cells))})" * (cells.bit_count() <= most)
        return f"{spelled(cells.bit_count())}{listed}"

    def told(most: int) -> str:
        room = f"room for only {held(places, most)}" if places else "no room for one"
        tallies = [f"{short.has} {room}"] if short.uncounted else []
        tallies += [f"{full.has} {held(found, most)} so far"] if found else []
        ends = ["each of those places is one"] if undecided & places else []
        ends += [f"{full.has} {'no more' if found else 'none'}"] if undecided & full.cells else []
        sentences = [_compared(kind, sides)]
        if tallies:
            sentences.append(capitalised(f"{'but ' * (not is_met)}{', and '.join(tallies[::-1])}."))
        return " ".join(sentences + [f"So {', and '.join(ends)}."] * is_met)

    premises = [differs(cell, kind) for cell in bits(short.cells & ~possible)]
    premises += [equals(cell, kind) for cell in bits(found)]
    figure = [
        area(bits(side.cells), hue, phrase=side.name)
        for hue, side in enumerate(sides)
        if side.uncounted
    ]
    figure.append(group(facts=[equals(cell, kind) for cell in bits(places | found)], hue=2))
    return Reason(first_that_fits(map(told, (6, 0))), [totals], premises, figure=figure)


def _compared(kind: int, sides: Sequence[Axis]) -> str:
    """The two sums, the lanes that they leave out, and what those must hold."""
    rows, cols = (
        f"{side.total} by {side.noun}s" + (f", leaving out {side.name}" if side.uncounted else "")
        for side in sides
    )
    text = f"The clues for {plural_of(TYPE_NOUNS[kind])} add up to {rows}, and to {cols}."
    low, high = sorted(sides, key=lambda side: (side.total, not side.uncounted))
    gap = high.total - low.total
    if not low.uncounted:
        return f"{text} The {low.noun}s leave no cell out, so they cannot come to less."
    if not high.uncounted:
        return f"{text} That leaves {amount(kind, gap)} for {low.again}."
    more = f"{spelled(gap)} more than" if gap else "as many as"
    return f"{text} So, apart from where they cross, {low.has} {more} {high.again}."
