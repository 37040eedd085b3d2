"""The line between the colours visits every inner point, so it can end only in certain places."""

from collections.abc import Iterator, Sequence
from itertools import product

from deduce.core.constraints.shading import BorderParity, Seam
from deduce.core.facts import Fact, equals
from deduce.core.geometry import Square
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, door, group, note
from deduce.rules.kit.words import conclusion, first_that_fits, listing, names
from deduce.rules.registry import breach, technique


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
    through every point where four cells meet. Dot them like a chessboard, and the line
    visits dotted and bare in turn. On a grid with two even sides there is one more dotted point, so
    both its ends are dotted: it never leaves a side after an even number of cells. On any other
    grid, just one end is dotted."""
    ends = [] if border.even else border.changes(state)[:1]
    kept: dict[int, tuple[Seam, int]] = {}  # by undecided cell: its seam, and the cell beyond
    for seam in border.seams if ends or border.even else ():
        if seam.dark == any(end.dark for end in ends):
            for known, cell in (seam.cells, seam.cells[::-1]):
                if state.is_placed(known) and not state.is_placed(cell):
                    kept[cell] = seam, known
    # The proof is long, so it is given once for all. A what-if cites only the cell that it needs.
    for cells in [[cell] for cell in kept] if state.base or not kept else [[*kept]]:
        facts = [equals(cell, state.value(kept[cell][1])) for cell in cells]
        yield Deduction(facts, _why, border, ends, [kept[cell] for cell in cells], facts)


def _tour(border: BorderParity) -> str:
    """The argument for where the line between the colours ends."""
    half = (border.sheet.rows - 1) * (border.sheet.cols - 1) // 2
    count = f"With {half + 1} dotted and {half} bare, both its ends are dotted."
    if not border.even:
        count = f"With {half} of each, one end is dotted and one bare."
    return (
        "No 2×2 block is plain or a checkerboard, so a single line parts the colours. It visits "
        f"every point where four cells meet, dotted and bare in turn, as on a chessboard. {count}"
    )


def _figure(border: BorderParity, ends: Sequence[Seam], barred: Sequence[Seam]) -> list[Cue]:
    """Every other inner point, and the way out of the grid at some seams."""
    sheet = border.sheet

    def point(block: Square) -> str:
        return f"{sheet.prefix}r{block[0] + 1}.5c{block[1] + 1}.5"

    def beside(seam: Seam) -> str:
        r, c = sheet.lattice.squares[min(seam.cells) - sheet.cell_base]
        return point((min(r, sheet.rows - 2), min(c, sheet.cols - 2)))

    blocks = product(range(sheet.rows - 1), range(sheet.cols - 1))
    return [
        *(door(seam.cells, phrase=_between(border, [seam])) for seam in ends),
        *(group(seam.cells, hue=1, phrase="keeps its colour") for seam in barred),
        note((point(it) for it in blocks if sum(it) % 2 == 0), "•", phrase="dotted"),
        note((beside(it) for it in barred if not it.dark), "○", hue=1, phrase="bare points"),
    ]


def _between(border: BorderParity, seams: Sequence[Seam]) -> str:
    return listing(f"between {names(border.sheet.model, sorted(it.cells))}" for it in seams)


def _colours(state: State, seams: Sequence[Seam]) -> list[Fact]:
    return state.placements(dict.fromkeys(cell for seam in seams for cell in seam.cells))


def _kind(seam: Seam) -> str:
    return "dotted" if seam.dark else "bare"


def _why(
    state: State,
    border: BorderParity,
    ends: list[Seam],
    kept: list[tuple[Seam, int]],
    facts: list[Fact],
) -> Reason:
    seams, known = zip(*kept, strict=True)
    end = f" The {_kind(ends[0])} end is {_between(border, ends)}." if ends else ""
    rule = f"So beside {'other ' * len(ends)}{_kind(seams[0])} points the border keeps its colour"
    text = first_that_fits(
        f"{_tour(border)}{end} {rule}: {it}." for it in conclusion(state.model, facts)
    )
    premises = state.placements(known) + _colours(state, ends)
    return Reason(text, [border], premises, figure=lambda: _figure(border, ends, seams))


@breach(BorderParity)
def _broken_parity(state: State, border: BorderParity) -> Reason:
    changes = border.changes(state)
    dark, light = ([seam for seam in changes if seam.dark == shade] for shade in (True, False))
    if not changes:
        premises = _colours(state, border.seams)
        return Reason(f"{_tour(border)} But it never reaches the border.", [border], premises)
    if not border.even:
        ends = max(dark, light, key=len)[:2]
        text = f"{_tour(border)} But it has {_kind(ends[0])} ends {_between(border, ends)}."
    elif ends := light[:1]:
        text = f"{_tour(border)} But it has a bare end {_between(border, ends)}."
    else:
        ends = dark[:3]
        text = f"The border changes colour {_between(border, ends)}, but it can do so only twice."
    return Reason(text, [border], _colours(state, ends), figure=lambda: _figure(border, ends, ()))
