"""An arrow's shaded cells need room, and two arrows in a line count some of the same."""

from collections.abc import Sequence

from deduce.core.bits import bits
from deduce.core.constraints.detours import ArrowCount, ArrowGap
from deduce.core.facts import BLACK, WHITE, Fact, equals, unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, area, clue, group
from deduce.rules.kit.premises import needed
from deduce.rules.kit.words import (
    capitalised,
    conclusion,
    counted,
    first_that_fits,
    listing,
    names,
    spelled,
)
from deduce.rules.loops._track import OPEN, track_of
from deduce.rules.registry import breach, technique

MOST_PAIRS = 4  # in one step


def wants(arrow: ArrowCount) -> str:
    """That it needs so many shaded cells, as a clause."""
    cells = counted(arrow.count, "shaded cell") if arrow.count else "no shaded cell"
    if not isinstance(arrow, ArrowGap):
        return f"{arrow.holder} needs {cells}"
    behind, ahead = arrow.arrows
    return (
        f"{behind.holder} counts all that {ahead.holder} does, so the difference leaves {cells} "
        "between them"
    )


def pointed(arrow: ArrowCount) -> Cue:
    return clue(*map(arrow.sheet.name, arrow.clues))


@technique(
    "stacked-arrows",
    "Stacked arrows",
    tier=2,
    cost=21,
    on=ArrowGap,
    summary="Two arrows in one line point the same way.",
    aliases=("arrow-subtraction",),
)
def stacked_arrows(state: State, gap: ArrowGap) -> Sequence[Deduction]:
    """The one behind counts all that the other does, so their difference lies between them."""
    shaded, possible = gap.tally(state)
    if shaded == possible or gap.count not in (shaded.bit_count(), possible.bit_count()):
        return ()
    colour = WHITE if gap.count == shaded.bit_count() else BLACK
    facts = [equals(cell, colour) for cell in bits(possible ^ shaded)]
    return [Deduction(facts, _why_stacked, gap, facts, colour)]


def _why_stacked(state: State, gap: ArrowGap, facts: list[Fact], colour: int) -> Reason:
    shaded, possible = gap.tally(state)
    if colour == BLACK:
        cited, why = gap.mask ^ possible, f" Only {names(state.model, bits(possible))} can be."
    else:
        found = f" {names(state.model, bits(shaded))} {'are' if gap.count > 1 else 'is'} shaded."
        cited, why = shaded, found * bool(shaded)
    text = first_that_fits(
        f"{capitalised(wants(gap))}.{why} So {it}." for it in conclusion(state.model, facts)
    )
    figure = [pointed(gap), area(gap.scope, phrase="between them")]
    return Reason(text, [gap], state.placements(bits(cited)), figure=figure)


@technique(
    "tight-arrow",
    "Tight fit",
    tier=2,
    cost=22,
    on=ArrowCount,
    summary="An arrow has only just enough room for its shaded cells, since they may not touch.",
    aliases=("packing",),
)
def tight_arrow(state: State, arrow: ArrowCount) -> Sequence[Deduction]:
    """Two cells in a row hold one at most, three or four hold two, and so on.

    If every run has to be full, one of odd length is shaded at both ends and alternates. One of
    even length falls into pairs with a shaded cell each, so no line joins the two of a pair.
    """
    possible = state.can[BLACK] & arrow.mask
    if possible.bit_count() == arrow.count or arrow.room(state) != arrow.count:
        return ()
    runs = arrow.runs(possible)
    facts = state.news(equals(cell, BLACK) for run in runs if len(run) % 2 for cell in run[::2])
    if facts:
        return [Deduction(facts, _why_tight, arrow, facts)]
    pairs = [run[at : at + 2] for run in runs for at in range(0, len(run) - 1, 2)]
    pairs = [it for it in pairs if state.dom[joining(arrow, it)] == OPEN][:MOST_PAIRS]
    crosses = [unused(joining(arrow, pair)) for pair in pairs]
    return [Deduction(crosses, _why_pairs, arrow, pairs)] if pairs else ()


def joining(arrow: ArrowCount, pair: Sequence[int]) -> int:
    """The edge between two neighbouring cells."""
    return arrow.sheet.edge_between(*(cell - arrow.sheet.cell_base for cell in pair))


def span(arrow: ArrowCount, cells: Sequence[int]) -> str:
    return "–".join(dict.fromkeys(map(arrow.sheet.model.name, (cells[0], cells[-1]))))


def _packed(state: State, arrow: ArrowCount) -> tuple[str, list[Fact], list[Cue]]:
    """How many each run can hold: in words, the premises, and as a figure."""
    runs = arrow.runs(state.can[BLACK] & arrow.mask)
    held = (f"{spelled((len(run) + 1) // 2)} in {span(arrow, run)}" for run in runs)
    figure = [
        pointed(arrow),
        *(area(run, label=str((len(run) + 1) // 2), phrase="room") for run in runs),
    ]
    return listing(held, most=7), state.placements(bits(arrow.mask & ~state.can[BLACK])), figure


def _why_tight(state: State, arrow: ArrowCount, facts: list[Fact]) -> Reason:
    room, premises, figure = _packed(state, arrow)
    text = first_that_fits(
        f"{capitalised(wants(arrow))}. Since they may not touch, there is only just room: {room}. "
        f"So {it}."
        for it in conclusion(state.model, facts)
    )
    return Reason(text, [arrow], premises, figure=figure)


def _why_pairs(state: State, arrow: ArrowCount, pairs: list[list[int]]) -> Reason:
    room, premises, figure = _packed(state, arrow)
    either = [names(state.model, pair, "or") for pair in pairs]
    text = f"{capitalised(wants(arrow))}, which must be {either[0]}. So no line joins those two."
    if arrow.count > 1:
        them = "the two of any such pair" if pairs[1:] else "those two"
        text = first_that_fits(
            f"{capitalised(wants(arrow))}. Since they may not touch, there is only just room{how}. "
            f"So {either[0]} is shaded, {''.join(f'so is {it}, ' for it in either[1:])}"
            f"and no line joins {them}."
            for how in (f": {room}", ", as marked")
        )
    shades, base = track_of(arrow).shades, arrow.sheet.cell_base
    return Reason(text, [arrow, *(shades[it[0] - base] for it in pairs)], premises, figure=figure)


@breach(ArrowCount)
def _broken_arrow(state: State, arrow: ArrowCount) -> Reason:
    shaded, model = arrow.tally(state)[0], state.model
    if arrow.count < 0:
        assert isinstance(arrow, ArrowGap)
        behind, ahead = arrow.arrows
        text = f"{capitalised(behind.holder)} counts all that {ahead.holder} does, yet is smaller."
        return Reason(text, [arrow], [], figure=[pointed(arrow)])
    if touching := next((run[:2] for run in arrow.runs(shaded) if run[1:]), None):
        text = f"{names(model, touching)} are shaded side by side."
        return Reason(text, [arrow], state.placements(touching), figure=[group(touching)])
    needs = capitalised(wants(arrow))
    if shaded.bit_count() > arrow.count:
        cells = bits(shaded)[: arrow.count + 1]
        text = f"{needs}, but {names(model, cells)} {'are' if cells[1:] else 'is'} shaded."
        figure, gist = [pointed(arrow), group(cells)], f"{arrow.holder} has too many."
        return Reason(text, [arrow], state.placements(cells), figure=figure, gist=gist)
    _, _, figure = _packed(state, arrow)
    room = f"only {spelled(left)}" if (left := arrow.room(state)) else "none"
    apart = " without touching" * (left < (state.can[BLACK] & arrow.mask).bit_count())
    text = f"{needs}, but there is room for {room}{apart}."
    gist = f"{arrow.holder} has too little room."
    return Reason(text, [arrow], needed(state, arrow), figure=figure, gist=gist)
