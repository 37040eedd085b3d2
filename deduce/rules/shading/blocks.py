"""Patterns that follow from what a 2×2 block may not be."""

from collections.abc import Iterator

from deduce.core.constraints.shading import Block, Colouring, NoSquare
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.registry import breach, technique
from deduce.rules.shading._cells import word
from deduce.rules.shading._pictures import Picture, deductions
from deduce.rules.words import names

THREE_IN_A_SQUARE = Picture(
    ("xx", "xO"),
    "{a1}, {a2} and {b1} are {x}, and no 2×2 block is all one colour, so {b2} is {o}.",
    squares=((0, 0),),
)
CHECKERBOARD = Picture(
    ("xo", "Xx"),
    "{a1} and {b2} are {x} and {a2} is {o}. If {b1} were {o} too, they would make a "
    "checkerboard, which always cuts one of its diagonals in two. So {b1} is {x}.",
    checkers=((0, 0),),
)
THREE_CORNERS = Picture(
    ("x.x", "xOo"),
    "{a1}, {b1} and {a3} are {x}, and {b3} is {o}. If {b2} were {x}, {a2} would complete either "
    "a {x} 2×2 block or a checkerboard. So {b2} is {o}.",
    squares=((0, 0),),
    checkers=((0, 1),),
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


@breach(Block)
def _broken_block(state: State, block: Block) -> Reason:
    cells, colour = names(state.model, block.scope), word(block.sheet, state.value(block.scope[0]))
    shape = f"a {colour} 2×2 block" if isinstance(block, NoSquare) else "a checkerboard"
    premises = [fact for cell in block.scope for fact in state.knowledge(cell)]
    return Reason(f"{cells} make {shape}.", [block], premises)
