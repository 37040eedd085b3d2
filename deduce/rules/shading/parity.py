"""The line between the colours visits every inner point, so it can end only in certain places."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import is_single
from deduce.core.constraints.shading import BorderParity, Seam
from deduce.core.facts import Fact, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import listing, names
from deduce.rules.registry import breach, technique
from deduce.rules.shading._cells import word


@technique(
    "border-parity",
    "Border parity",
    tier=3,
    cost=36,
    on=BorderParity,
    probe=True,
    summary="The border can change colour only at every other place along it.",
    aliases=("chessboard-parity",),
)
def border_parity(state: State, border: BorderParity) -> Iterator[Deduction]:
    """No 2×2 block is one colour or a checkerboard, so the line between black and white passes once
    through every point where four cells meet. Shade those points like a chessboard, and the line
    visits dark and light in turn. On a grid with two even sides there is one more dark point, so
    both its ends are dark: it never leaves a side after an even number of cells. On any other
    grid, its ends have different shades."""
    dom = state.dom
    ends = [] if border.even else border.changes(state)
    barred = {False} if border.even else {end.dark for end in ends}
    for seam in border.seams if barred else ():
        if seam.dark in barred and is_single(dom[seam.first]) != is_single(dom[seam.second]):
            known, cell = seam[:2] if is_single(dom[seam.first]) else (seam.second, seam.first)
            alike = [end for end in ends if end.dark == seam.dark][:1]
            yield Deduction([equals(cell, state.value(known))], _why, border, known, cell, alike)


def _tour(border: BorderParity) -> str:
    """The argument for where the line between the colours ends."""
    rows, cols = border.sheet.rows - 1, border.sheet.cols - 1
    count = "the corners' shade has one more, so both ends have it"
    if not border.even:
        count = "the shades are equally many, so its ends differ"
    return (
        "No 2×2 block is plain or a checkerboard, so the line between the colours passes once "
        f"through each of the {rows}×{cols} points where four cells meet. Shade those like a "
        f"chessboard: {count}."
    )


def _between(state: State, seams: Sequence[Seam]) -> str:
    return listing(f"between {names(state.model, sorted(seam[:2]))}" for seam in seams)


def _colours(state: State, seams: Sequence[Seam]) -> list[Fact]:
    cells = dict.fromkeys(cell for seam in seams for cell in seam[:2])
    return [equals(cell, state.value(cell)) for cell in cells]


def _why(state: State, border: BorderParity, known: int, cell: int, ends: list[Seam]) -> Reason:
    name, colour = state.model.name, state.value(known)
    shade = f"the same shade as the end {_between(state, ends)}" if ends else "the other shade"
    text = (
        f"{_tour(border)} An end between {name(known)} and {name(cell)} would have {shade}. "
        f"So {name(cell)} is {word(border.sheet, colour)} too."
    )
    return Reason(text, [border], [*dict.fromkeys([equals(known, colour), *_colours(state, ends)])])


@breach(BorderParity)
def _broken_parity(state: State, border: BorderParity) -> Reason:
    changes = border.changes(state)
    dark, light = ([seam for seam in changes if seam.dark == shade] for shade in (True, False))
    if not changes:
        premises = _colours(state, border.seams)
        return Reason(f"{_tour(border)} But it has no end on the border.", [border], premises)
    if not border.even:
        ends = max(dark, light, key=len)[:2]
        text = f"{_tour(border)} But those {_between(state, ends)} have the same shade."
    elif ends := light[:1]:
        text = f"{_tour(border)} But the end {_between(state, ends)} has the other shade."
    else:
        ends = dark[:3]
        text = f"The border changes colour {_between(state, ends)}, but it can do so only twice."
    return Reason(text, [border], _colours(state, ends))
