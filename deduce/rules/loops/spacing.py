"""Along a wall, an arrow's shaded cells need two cells between them."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.detours import ArrowCount, LineOrShade
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import BLACK, Fact, equals, unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import area
from deduce.rules.kit.words import capitalised, conclusion, first_that_fits, listing, names
from deduce.rules.loops._track import CROSSED, OPEN, known, track_of
from deduce.rules.loops.arrows import MOST_PAIRS, joining, pointed, span, wants
from deduce.rules.registry import technique

_MOST_STRETCHES = 8

Stretch = list[int]  # cells of which at most one is shaded


@technique(
    "wall-spacing",
    "Spacing along a wall",
    tier=3,
    cost=30,
    on=SingleLoop,
    when=lambda loop: loop.sheet.model.on(loop.sheet, ArrowCount),
    probe=True,
    summary="An arrow points along a wall, where three cells in a row hold only one shaded cell.",
    aliases=("edge-packing",),
)
def wall_spacing(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Between two shaded cells, one that is blocked on a third side would have no way through.

    So cut the arrow's line into stretches that hold one at most. If it needs as many as there are
    stretches, each holds exactly one.
    """
    for arrow in loop.sheet.model.on(loop.sheet, ArrowCount):
        cells = bits(state.can[BLACK] & arrow.mask)
        if 1 < arrow.count <= _MOST_STRETCHES and arrow.count < len(cells) <= 3 * arrow.count:
            for order in cells, cells[::-1]:
                stretches = _stretches(state, arrow, order)
                is_tight = len(stretches) == arrow.count and _middles(arrow, stretches)
                if is_tight and (facts := _settled(state, arrow, stretches)):
                    yield Deduction(facts, _why, arrow, sorted(map(sorted, stretches)), facts)


def _rule(arrow: ArrowCount, cell: int) -> LineOrShade | None:
    return track_of(arrow).shades.get(cell - arrow.sheet.cell_base)


def _flanks(arrow: ArrowCount, middle: LineOrShade) -> Sequence[int]:
    """A cell's two exits across the arrow's line."""
    return middle.scope[arrow.stride != 1 : 4 : 2]


def _clash(state: State, arrow: ArrowCount, one: int, other: int) -> bool:
    """Whether two cells cannot both be shaded."""
    if abs(one - other) != 2 * arrow.stride:
        return abs(one - other) == arrow.stride
    middle = _rule(arrow, (one + other) // 2)
    return bool(middle and any(state.dom[edge] == CROSSED for edge in _flanks(arrow, middle)))


def _stretches(state: State, arrow: ArrowCount, cells: Sequence[int]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for cell in cells:
        if not stretches or not _clash(state, arrow, stretches[-1][0], cell):
            stretches.append([])
        stretches[-1].append(cell)
    return stretches


def _middles(arrow: ArrowCount, stretches: Sequence[Stretch]) -> list[int]:
    """The cells in the middle of the stretches that only a wall keeps to one shaded cell."""
    return [(it[0] + it[-1]) // 2 for it in stretches if abs(it[-1] - it[0]) > arrow.stride]


def _settled(state: State, arrow: ArrowCount, stretches: Sequence[Stretch]) -> list[Fact]:
    """The plainest news that comes of each stretch having a shaded cell."""
    if alone := state.news(equals(cell, BLACK) for cell, *rest in stretches if not rest):
        return alone
    pairs = [it for it in stretches if abs(it[0] - it[-1]) == arrow.stride]
    edges = (joining(arrow, pair) for pair in pairs)
    return [unused(edge) for edge in edges if state.dom[edge] == OPEN][:MOST_PAIRS]


def _why(state: State, arrow: ArrowCount, stretches: list[Stretch], facts: list[Fact]) -> Reason:
    model = state.model
    middles = _middles(arrow, stretches)
    rules = [rule for cell in middles if (rule := _rule(arrow, cell))]
    walls = [min(_flanks(arrow, rule), key=lambda it: (state.dom[it], it)) for rule in rules]
    pairs = [it for it in stretches if len(it) == 2 and unused(joining(arrow, it)) in facts]
    rules += [rule for pair in pairs if (rule := _rule(arrow, pair[0]))]
    outcome = next(conclusion(model, facts))
    if pairs:
        outcome = f"no line joins {', or '.join(names(model, pair) for pair in pairs)}"
    text = first_that_fits(
        f"{capitalised(wants(arrow))}. They may not touch, and shading both sides of "
        f"{names(model, middles, 'or')} would make it a dead end. So there is only just room: "
        f"one each in {where}. So {outcome}."
        for where in (listing(span(arrow, it) for it in stretches), "the marked stretches")
    )
    premises = state.placements(bits(arrow.mask & ~state.can[BLACK])) + known(state, walls)
    whole = (range(it[0], it[-1] + 1, arrow.stride) for it in stretches)
    figure = [pointed(arrow), *(area(it, label="1", phrase="one each") for it in whole)]
    return Reason(text, [arrow, *rules], premises, figure=figure)
