"""The cell at a clue's corner, where shaded cells may not touch."""

from collections.abc import Iterator

from deduce.core.constraints.shading import Apart
from deduce.core.constraints.sight import Sight
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.geometry import DIRECTIONS, step
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.colours import word
from deduce.rules.kit.figures import ghost
from deduce.rules.kit.words import names
from deduce.rules.registry import technique
from deduce.rules.sight._view import SightLayout, bounds, cells, jump, pointed_at, the, view, within


@technique(
    "clue-corner",
    "Clue's corner",
    tier=2,
    cost=24,
    on=Sight,
    when=lambda clue: clue.sheet.model.on(clue.sheet, Apart),
    summary="A clue, such as any 2, cannot see both of the cells beside one of its corners.",
)
def clue_corner(state: State, clue: Sight) -> Iterator[Deduction]:
    """Shading the cell at that corner would leave both of them unshaded, so it is unshaded."""
    lengths = clue.lengths(state.dom)
    least, most = bounds(lengths)
    for one in DIRECTIONS if least != most else ():
        other = (one + 1) % 4
        if most[one] and most[other] and not least[one] and not least[other]:
            corner, seen = clue.sheet.cell[step(step(clue.square, one), other)], [*least]
            seen[one], seen[other] = jump(lengths[one], 0), jump(lengths[other], 0)
            if sum(seen) >= clue.count and not state.is_placed(corner):
                pair = [clue.arms[one][0], clue.arms[other][0]]
                yield Deduction([equals(corner, WHITE)], _why, clue, corner, pair, seen)


def _why(state: State, clue: Sight, corner: int, pair: list[int], seen: SightLayout) -> Reason:
    model, white = state.model, word(clue.sheet, WHITE)
    case = f"If {model.name(corner)} were {word(clue.sheet, BLACK)}"
    text = (
        f"{case}, its neighbours {names(model, sorted(pair))} would be {white}, and {the(clue)} "
        f"would see {cells(1 + sum(seen))}. So {model.name(corner)} is {white}."
    )
    written = [equals(corner, BLACK), *(equals(cell, WHITE) for cell in pair)]
    case_figure = [ghost(written, [clue.cell], phrase=case), view(clue, seen)._replace(phrase=case)]
    premises = state.placements(filter(state.is_placed, within(clue, seen)))
    rules = [clue, *model.on(clue.sheet, Apart)]
    return Reason(text, rules, premises, figure=[pointed_at(clue), *case_figure])
