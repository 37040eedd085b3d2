"""Patterns that follow from what a 2×2 block may not be."""

from collections.abc import Iterator

from deduce.core.constraints.shading import Block, BorrowedSquare, Colouring, NoSquare
from deduce.core.facts import Fact, equals, value_of, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import claim, names
from deduce.rules.registry import breach, technique
from deduce.rules.shading._cells import word
from deduce.rules.shading._pictures import Picture, deductions, matches

THREE_IN_A_SQUARE = Picture(
    ("xx", "xO"),
    "{a1}, {a2} and {b1} are {x}, and no 2×2 block is all one colour, so {b2} is {o}.",
    squares=((0, 0),),
)
CHECKERBOARD = Picture(
    ("xo", "Xx"),
    "{a1} and {b2} are {x} and {a2} is {o}. If {b1} were {o} too, the four would make a "
    "checkerboard, where joining up one colour cuts off a cell of the other. So {b1} is {x}.",
    checkers=((0, 0),),
)
THREE_CORNERS = Picture(
    ("x.x", "xOo"),
    "{a1}, {b1} and {a3} are {x}, and {b3} is {o}. If {b2} were {x}, {a2} would complete either "
    "a {x} 2×2 block or a checkerboard. So {b2} is {o}.",
    squares=((0, 0),),
    checkers=((0, 1),),
)
CROWDED_CENTRES = (
    Picture(
        ("xOo", "...", "xoo"),
        "If {a2} were {x}, {b2} could be neither colour. With {b2} {x}, {b1} would complete a {x} "
        "2×2 block or a checkerboard; with {b2} {o}, {b3} would complete a {o} block or a "
        "checkerboard. So {a2} is {o}.",
        squares=((0, 0), (1, 1)),
        checkers=((0, 1), (1, 0)),
    ),
    Picture(
        ("xOo", "x..", ".oo"),
        "If {a2} were {x}, {b2} could be neither colour. With {b2} {x}, there is a {x} 2×2 block; "
        "with {b2} {o}, {b3} would complete a {o} block or a checkerboard. So {a2} is {o}.",
        squares=((0, 0), (1, 1)),
        checkers=((0, 1),),
    ),
    Picture(
        ("Oxo", "x..", "o.o"),
        "If {a1} were {x}, {b2} could be neither colour. With {b2} {x}, there is a {x} 2×2 block; "
        "with {b2} {o}, {b3} and {c2} would be {o} too, to avoid checkerboards, and make a {o} "
        "block. So {a1} is {o}.",
        squares=((0, 0), (1, 1)),
        checkers=((0, 1), (1, 0)),
    ),
)


@technique(
    "three-in-a-square",
    "Three in a square",
    tier=1,
    cost=11,
    on=Colouring,
    when=lambda grid: grid.no_square,
    summary="Three cells of a 2×2 block have the same colour.",
    aliases=("2x2", "2x2-rule", "no-2x2"),
)
def three_in_a_square(state: State, grid: Colouring) -> Iterator[Deduction]:
    """No 2×2 block may be all one colour, so the fourth cell takes the other."""
    return deductions(state, grid, THREE_IN_A_SQUARE)


@technique(
    "no-checkerboard",
    "No checkerboard",
    tier=2,
    cost=20,
    on=Colouring,
    summary="A 2×2 block has one diagonal alike, and a third cell of the other colour.",
    aliases=("checkerboard", "battenberg"),
)
def no_checkerboard(state: State, grid: Colouring) -> Iterator[Deduction]:
    """In a checkerboard, any path that joins the two cells of one diagonal walls in a cell of the
    other. So the fourth cell matches the diagonal that is already there."""
    return deductions(state, grid, CHECKERBOARD)


@technique(
    "three-corners",
    "Three corners",
    tier=2,
    cost=24,
    on=Colouring,
    when=lambda grid: grid.no_square,
    summary="A 2×3 area has three corners of one colour and the fourth of the other.",
)
def three_corners(state: State, grid: Colouring) -> Iterator[Deduction]:
    """The middle cell beside the odd corner takes that corner's colour. Otherwise the other middle
    cell would make a one-colour block on one side, or a checkerboard on the other."""
    return deductions(state, grid, THREE_CORNERS)


@technique(
    "crowded-centre",
    "Crowded centre",
    tier=3,
    cost=34,
    on=Colouring,
    when=lambda grid: grid.no_square,
    summary="Five cells round the rim of a 3×3 area press on its centre from opposite corners.",
)
def crowded_centre(state: State, grid: Colouring) -> Iterator[Deduction]:
    """With the wrong colour in a sixth cell of the rim, the centre could be neither black nor white
    without a one-colour 2×2 block or a checkerboard."""
    return deductions(state, grid, *CROWDED_CENTRES)


@technique(
    "borrowed-square",
    "Borrowed 2×2 rule",
    tier=1,
    cost=11,
    on=Colouring,
    when=lambda grid: not grid.no_square and len(grid.sheet.model.sheets) > 1,
    summary="Three cells of a 2×2 block are alike, inside a region that has a twin in Yin-Yang.",
)
def borrowed_square(state: State, grid: Colouring) -> Iterator[Deduction]:
    """Cave allows a 2×2 block of one colour, but its twin in the other grid does not."""
    for pose, at in matches(state, grid, THREE_IN_A_SQUARE) if grid.borrowed else ():
        if at in grid.borrowed:
            fact = equals(grid.sheet.cell_base + at + pose.target[0], pose.target[1])
            yield Deduction([fact], _why_borrowed, grid.borrowed[at], fact)


def _why_borrowed(state: State, block: BorrowedSquare, fact: Fact) -> Reason:
    others = [cell for cell in block.scope if cell != var_of(fact)]
    text = (
        f"{names(state.model, others)} are {word(block.sheet, 1 - value_of(fact))}. Their 2×2 "
        f"block has a twin at {block.lender.sheet.name(block.lender.corner)}, where no block is "
        f"all one colour, so {claim(state.model, fact)}."
    )
    return Reason(text, [block], [equals(cell, 1 - value_of(fact)) for cell in others])


@breach(Block)
def _broken_block(state: State, block: Block) -> Reason:
    cells, colour = names(state.model, block.scope), word(block.sheet, state.value(block.scope[0]))
    shape = f"a {colour} 2×2 block" if isinstance(block, NoSquare) else "a checkerboard"
    if isinstance(block, BorrowedSquare):
        shape += ", which its twin in the other grid may not be"
    premises = [fact for cell in block.scope for fact in state.knowledge(cell)]
    return Reason(f"{cells} make {shape}.", [block], premises)
