"""A line of sight that runs beside a change from cave to shading."""

from collections.abc import Iterator

from deduce.core.bits import lowest
from deduce.core.constraints.shading import Colouring
from deduce.core.constraints.sight import Sight, totals
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.registry import technique
from deduce.rules.sight._arms import OPEN, Domains, essential, in_view, miscount, tally, the
from deduce.rules.sight._bans import sides
from deduce.rules.sight._cavern import caverns, has_clues, open_clues


@technique(
    "checkered-overshoot",
    "Checkered overshoot",
    tier=2,
    cost=27,
    on=Colouring,
    when=has_clues,
    probe=False,
    summary="A clue can take one more cell but not two, and beside those lie cave, then shading.",
)
def checkered_overshoot(state: State, grid: Colouring) -> Iterator[Deduction]:
    """If the farther cell were cave, the nearer would be cave too, to avoid a checkerboard, and the
    clue would see both. So the farther cell is shaded."""
    dom = state.dom
    for clue, layouts in open_clues(state, state.model.derived(caverns)[grid]):
        for way, arm in enumerate(clue.arms):
            seen = lowest(layouts[way])
            if layouts[way] >> seen == 0b11 and seen + 1 < len(arm):
                near, far = arm[seen : seen + 2]
                for side in sides(clue, way) if dom[far] == OPEN else ():
                    if dom[near + side] == 1 << WHITE and dom[far + side] == 1 << BLACK:
                        yield Deduction([equals(far, BLACK)], _why, grid, clue, way, seen, side)


def _why(state: State, grid: Colouring, clue: Sight, way: int, seen: int, side: int) -> Reason:
    name, (near, far) = state.model.name, clue.arms[way][seen : seen + 2]

    def fails(dom: Domains) -> bool:
        return clue.fails([*dom[:near], 1 << WHITE, *dom[near + 1 :]])

    supposed = [1 << WHITE if cell in (near, far) else it for cell, it in enumerate(state.dom)]
    lengths = clue.lengths(supposed)
    if 1 + sum(least := [*map(lowest, lengths)]) > clue.count:
        excess = f"at least {tally(least)}"
    else:
        excess = miscount(totals(lengths) << 1, clue.count)
    text = (
        f"If {name(far)} were cave, {name(near)} would be too, to avoid a checkerboard with "
        f"{name(near + side)} and {name(far + side)}. Then {the(clue)} would see {excess}. "
        f"So {name(far)} is shaded."
    )
    block = grid.no_checker[min(near, far, near + side, far + side) - grid.sheet.cell_base]
    among = in_view(clue, clue.lengths(state.dom))
    beside = [equals(near + side, WHITE), equals(far + side, BLACK)]
    premises = essential(state, among, [equals(far, BLACK)], fails, beside)
    return Reason(text, [clue, block], premises, state.knowledge(clue.sheet.cell[clue.square]))
