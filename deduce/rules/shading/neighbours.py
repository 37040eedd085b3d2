"""Going through the colourings of two cells that touch a third."""

from collections.abc import Iterator, Sequence
from itertools import product

from deduce.core.bits import bits
from deduce.core.constraints.shading import Block, Colouring, Connected
from deduce.core.facts import BLACK, WHITE, Fact, equals, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cases import Flaw, Split, Way, first_flaw, pencilled
from deduce.rules.kit.colours import word
from deduce.rules.kit.figures import group
from deduce.rules.kit.premises import forced
from deduce.rules.kit.words import listing, names
from deduce.rules.registry import technique


def _flaw(sketch: State) -> Flaw:
    """Only a block or a wall shows at a glance."""
    return first_flaw(sketch, lambda it: isinstance(it, Block | Connected) and it.broken(sketch))


def _blocks(sketch: State) -> list[Block]:
    """Those that hold a pencilled cell."""
    parts = (sketch.model.parts[at] for at in bits(sketch.touched))
    return [part for part in parts if isinstance(part, Block)]


def _spared(sketch: State, blocks: Sequence[Block]) -> list[Fact]:
    """For a block's last cell, the one colour that does not break it."""
    return [fact for block in blocks for fact in forced(sketch, block)]


@technique(
    "two-neighbours",
    "Two neighbours",
    tier=3,
    cost=38,
    on=Colouring,
    when=lambda grid: grid.no_checker or grid.no_square(BLACK),
    by_cases=True,
    summary="With one colour in a cell, every colouring of two cells that touch it breaks a rule.",
)
def two_neighbours(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Each colouring makes a banned 2×2 block or completes a wall, just as it stands. So the cell
    has the other colour."""
    for cell, colour in product(bits(grid.mask & state.unplaced), (BLACK, WHITE)):
        state.mind_the_clock()
        blocks = _blocks(alone := pencilled(state, [wrong := equals(cell, colour)]))
        near = {other for block in blocks for other in block.scope}
        for first in _spared(alone, blocks):
            sketch = pencilled(state, [wrong, first])
            for second in (it for it in _spared(sketch, _blocks(sketch)) if var_of(it) in near):
                # What one neighbour shows is an easier step.
                if _flaw(pencilled(state, [wrong, first, second])) and not _flaw(sketch):
                    yield Deduction([_other(wrong)], _why, grid, wrong, first, second)


def _other(fact: Fact) -> Fact:
    return equals(var_of(fact), 1 - value_of(fact))


def _why(state: State, grid: Colouring, wrong: Fact, first: Fact, second: Fact) -> Reason:
    def painted(fact: Fact, verb: str = "") -> str:
        return f"{state.model.name(var_of(fact))} {verb}{word(grid.sheet, value_of(fact))}"

    cases = [_other(first)], [first, _other(second)], [first, second]
    split = Split(state, [Way(case, [wrong, *case]) for case in cases], _flaw)
    both = names(state.model, pair := [var_of(first), var_of(second)])
    text = f"No colouring of {both} lets {painted(wrong, 'be ')}."
    grounds = Reason(text, (), (), figure=[group(pair, phrase=both)])
    return split.reason(state, [_other(wrong)], grounds, lambda it: listing(map(painted, it)))
