"""An island that has two ways to go, of which one breaks a rule."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from deduce.core.bits import mask_of, singles
from deduce.core.constraints.islands import IslandPassage, Islands
from deduce.core.facts import BLACK, WHITE, Fact, equals, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.islands._telling import reach_of
from deduce.rules.islands.reach import island_room, sole_rescuer
from deduce.rules.kit.cases import Split, Way, first_flaw, pencilled
from deduce.rules.kit.colours import painted
from deduce.rules.kit.figures import group
from deduce.rules.kit.words import claim, names
from deduce.rules.registry import technique

MOST_TAKEN = 3  # cells of the way that fails; each is a case to tell
LONGEST_WAY = 8  # cells; a longer one has too many parts to try


@technique(
    "island-detour",
    "Island's detour",
    tier=3,
    cost=37,
    on=Islands,
    by_cases=True,
    summary="An island needs one cell or else a few others, and taking those breaks a rule.",
)
def island_detour(state: State, rule: Islands) -> Iterator[Deduction]:
    """Draw the other way. If it cuts shading off or leaves another island too little room just as
    it stands, the first cell is unshaded."""
    chart = rule.chart(state)
    for square in singles(chart.open & ~chart.beyond):
        state.mind_the_clock()
        (shut,) = painted(rule.sheet, square, BLACK)
        sketch = pencilled(state, [shut])
        ways = (*island_room(sketch, rule), *sole_rescuer(sketch, rule))
        failing = [some for way in ways for some in _failing(sketch, way.facts)]
        if failing and not first_flaw(sketch):
            taken = min(failing, key=len)
            yield Deduction(painted(rule.sheet, square, WHITE), _why, rule, shut, taken).sized(
                len(taken)
            )


def _failing(sketch: State, way: Sequence[Fact]) -> Iterator[Sequence[Fact]]:
    """The smallest part of a way that breaks a rule, if it is small enough."""
    if len(way) <= LONGEST_WAY and first_flaw(pencilled(sketch, way)):
        parts = (some for size in range(MOST_TAKEN) for some in combinations(way, size + 1))
        yield from islice((it for it in parts if first_flaw(pencilled(sketch, it))), 1)


def _why(state: State, rule: Islands, shut: Fact, taken: Sequence[Fact]) -> Reason:
    model, cells = state.model, [*map(var_of, taken)]
    ways = [Way(f"{model.name(it)} shaded", [shut, equals(it, BLACK)]) for it in cells]
    ways.append(Way(f"{names(model, cells)} unshaded", [shut, *taken]))
    landing = IslandPassage(reach_of(rule), mask_of(cells) >> rule.sheet.cell_base)
    text, either = f"Suppose {claim(model, shut)}.", names(model, cells, "or")
    if cells[1:]:
        text += f" Then {either} is shaded too, or {'none' if cells[2:] else 'neither'} is."
    grounds = Reason(text, [landing], (), figure=[group(cells, phrase=either)])
    return Split(state, ways).reason(state, [equals(var_of(shut), WHITE)], grounds, str)
