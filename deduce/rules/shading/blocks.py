"""Patterns that follow from what a 2×2 block may not be.

x and o are cells of the two colours, and a capital is the conclusion. Between four cells, # bans a
block that is all x, @ one that is all o, and % a checkerboard.
"""

from collections.abc import Callable, Iterator

from deduce.core.constraints.base import Constraint
from deduce.core.constraints.shading import Block, BorrowedSquare, Colouring, NoSquare
from deduce.core.facts import BLACK, WHITE
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.colours import word
from deduce.rules.kit.figures import Cue, area, ghost
from deduce.rules.kit.pictures import Legend, Match, Patterns, Picture, Sign
from deduce.rules.kit.words import names
from deduce.rules.registry import breach, technique


def legend(grid: Colouring, x: int) -> Legend:
    borrowed = {at: block for at, block in grid.borrowed.items() if x in block.colours}
    return {
        ".": Sign("cell"),
        "x": Sign("cell", known=x),
        "o": Sign("cell", known=1 - x),
        "X": Sign("cell", becomes=x),
        "O": Sign("cell", becomes=1 - x),
        "#": Sign("corner", rules=grid.no_square(x)),
        "@": Sign("corner", rules=grid.no_square(1 - x)),
        "%": Sign("corner", rules=grid.no_checker),
        "&": Sign("corner", rules=borrowed),
    }


def _in_both_colours(*pictures: Picture) -> Callable[[Colouring], Patterns]:
    def posed(model: Model) -> dict[Colouring, Patterns]:
        return {
            grid: Patterns(grid.sheet, pictures, legend(grid, BLACK), legend(grid, WHITE))
            for grid in model.all(Colouring)
        }

    return lambda grid: grid.sheet.model.derived(posed)[grid]


def _cases(*cases: tuple[str, str]) -> Callable[[Match], Iterator[Cue]]:
    """A figure: the pattern's area, and each case as the cells that are x and those that are o."""

    def figure(match: Match) -> Iterator[Cue]:
        blocks = match.constraints
        yield area(cell for block in blocks for cell in block.scope)
        for xs, os in cases:
            facts = match.pencil("x", *xs.split()) + match.pencil("o", *os.split())
            sketch = State(match.sheet.model)
            for fact in (*match.premises, *facts):
                sketch.suppose(fact)
            broken = next(block for block in blocks if block.broken(sketch))
            yield ghost(facts, broken.scope, label=_shape(sketch, broken))

    return figure


THREE_IN_A_SQUARE = _in_both_colours(
    Picture(
        """
        x x
         #
        x O
        """,
        "{a1}, {a2} and {b1} are {x}, and no 2×2 block is all {x}, so {b2} is {o}.",
        lambda _: (),
    )
)


@technique(
    "three-in-a-square",
    "Three in a square",
    tier=1,
    cost=11,
    on=Colouring,
    when=THREE_IN_A_SQUARE,
    summary="Three cells of a 2×2 block have the same colour.",
    aliases=("2x2", "2x2-rule", "no-2x2"),
)
def three_in_a_square(state: State, grid: Colouring) -> Iterator[Deduction]:
    """No 2×2 block may be all one colour, so the fourth cell takes the other."""
    return THREE_IN_A_SQUARE(grid).deductions(state)


CHECKERBOARD = _in_both_colours(
    Picture(
        """
        x o
         %
        X x
        """,
        "{a1} and {b2} are {x}, and {a2} is {o}. With {b1} {o} they would make a checkerboard, "
        "where joining up one colour cuts off a cell of the other. So {b1} is {x}.",
        _cases(),
    )
)


@technique(
    "no-checkerboard",
    "No checkerboard",
    tier=2,
    cost=20,
    on=Colouring,
    when=CHECKERBOARD,
    summary="A 2×2 block has one diagonal alike, and a third cell of the other colour.",
    aliases=("checkerboard", "battenberg"),
)
def no_checkerboard(state: State, grid: Colouring) -> Iterator[Deduction]:
    """In a checkerboard, any path that joins the two cells of one diagonal walls in a cell of the
    other. So the fourth cell matches the diagonal that is already there."""
    return CHECKERBOARD(grid).deductions(state)


THREE_CORNERS = _in_both_colours(
    Picture(
        """
        x . x
         # %
        x O o
        """,
        "{a1}, {b1} and {a3} are {x}, and {b3} is {o}. If {b2} were {x}, {a2} would make a 2×2 "
        "block as {x}, and a checkerboard as {o}. So {b2} is {o}.",
        _cases(("b2 a2", ""), ("b2", "a2")),
    )
)


@technique(
    "three-corners",
    "Three corners",
    tier=2,
    cost=24,
    on=Colouring,
    when=THREE_CORNERS,
    summary="A 2×3 area has three corners of one colour and the fourth of the other.",
)
def three_corners(state: State, grid: Colouring) -> Iterator[Deduction]:
    """The middle cell beside the odd corner takes that corner's colour. Otherwise the other middle
    cell would make a one-colour block on one side, or a checkerboard on the other."""
    return THREE_CORNERS(grid).deductions(state)


CROWDED_CENTRE = _in_both_colours(
    Picture(
        """
        x O o
         # %
        . . .
         % @
        x o o
        """,
        "No colouring of {b1}, {b2} and {b3} lets {a2} be {x}. With {b2} and {b1} both {x}, or "
        "{b2} and {b3} both {o}, there is a 2×2 block. With {b2} {x} and {b1} {o}, or {b2} {o} and "
        "{b3} {x}, there is a checkerboard. So {a2} is {o}.",
        _cases(("a2 b2 b1", ""), ("a2", "b2 b3"), ("a2 b2", "b1"), ("a2 b3", "b2")),
    ),
    Picture(
        """
        x O o
         # %
        x . .
           @
        . o o
        """,
        "No colouring of {b2} and {b3} lets {a2} be {x}. With {b2} {x}, or with both {o}, there is "
        "a 2×2 block. With {b2} {o} and {b3} {x}, there is a checkerboard. So {a2} is {o}.",
        _cases(("a2 b2", ""), ("a2", "b2 b3"), ("a2 b3", "b2")),
    ),
    Picture(
        """
        O x o
         # %
        x . .
         % @
        o . o
        """,
        "No colouring of {b2}, {b3} and {c2} lets {a1} be {x}. With {b2} {x}, or with all three "
        "{o}, there is a 2×2 block. With {b2} {o} and either {b3} or {c2} {x}, there is a "
        "checkerboard. So {a1} is {o}.",
        _cases(("a1 b2", ""), ("a1", "b2 b3 c2"), ("a1 b3", "b2"), ("a1 c2", "b2")),
    ),
)


@technique(
    "crowded-centre",
    "Crowded centre",
    tier=3,
    cost=34,
    on=Colouring,
    when=CROWDED_CENTRE,
    by_cases=True,
    summary="Five cells round the rim of a 3×3 area press on its centre from opposite corners.",
)
def crowded_centre(state: State, grid: Colouring) -> Iterator[Deduction]:
    """With the wrong colour in a sixth cell of the rim, the centre could be neither black nor white
    without a one-colour 2×2 block or a checkerboard."""
    return CROWDED_CENTRE(grid).deductions(state)


BORROWED_SQUARE = _in_both_colours(
    Picture(
        """
        x x
         &
        x O
        """,
        "{a1}, {a2} and {b1} are {x}, and their 2×2 block has a twin in the other grid, where no "
        "block is all one colour. So {b2} is {o}.",
        _cases(),
    )
)


@technique(
    "borrowed-square",
    "Borrowed 2×2 rule",
    tier=1,
    cost=11,
    on=Colouring,
    when=lambda grid: not grid.no_square(BLACK) and len(grid.sheet.model.sheets) > 1,
    summary="Three cells of a 2×2 block are alike, inside a region that has a twin in Yin-Yang.",
)
def borrowed_square(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Cave allows a 2×2 block of one colour, but its twin in the other grid does not."""
    return BORROWED_SQUARE(grid).deductions(state)


def _shape(state: State, block: Constraint) -> str:
    colour = word(block.sheet, state.value(block.scope[0]))
    return f"a {colour} 2×2 block" if isinstance(block, NoSquare) else "a checkerboard"


@breach(Block)
def _broken_block(state: State, block: Block) -> Reason:
    shape = _shape(state, block)
    ban = ", which its twin in the other grid may not be" * isinstance(block, BorrowedSquare)
    text = f"There is {shape} at {names(state.model, block.scope)}{ban}."
    figure = [area(block.scope, phrase=shape)]
    brief = f"There is {shape}."
    return Reason(text, [block], state.placements(block.scope), figure=figure, brief=brief)
