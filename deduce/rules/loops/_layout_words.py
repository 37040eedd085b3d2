"""Saying which layouts of a cell or two are ruled out, and why."""

import re
from collections.abc import Sequence

from deduce.core.constraints.cells import BlackPearl, Degree, LineCell
from deduce.core.facts import Fact, var_of
from deduce.core.geometry import DIRECTIONS, opposite
from deduce.rules.loops._flaws import Flaw
from deduce.rules.loops._track import AXES, Track, line
from deduce.rules.words import HEADINGS, first_that_fits, listing

Group = Sequence[LineCell]
Layout = tuple[tuple[int, ...], ...]  # for each cell of a group, the open edges that it draws
Case = tuple[Layout, Flaw]


def sentence(track: Track, fact: Fact, group: Group, place: int, cases: list[Case]) -> str:
    """Why a fact about one cell of a group holds: each layout without it has a flaw."""
    cell = group[place]
    wrong, right = _sides(track, cell, fact)
    if not cases:
        others = listing(track.noun(track.index(other)) for other in group if other is not cell)
        clash = f"there is no way to draw {others}" if others else "the line branches"
        return f"If {wrong}, {clash}. So {right}."
    layouts = [
        listing(
            part
            for each, drawn in sorted(
                zip(group, layout, strict=True), key=lambda it: it[0] is not cell
            )
            if (part := _drawing(track, each, drawn, var_of(fact) if each is cell else 0))
        )
        for layout, _ in cases
    ]
    outcomes = "; or ".join(
        f"{parts}, which would {flaw.words}" if parts else f"that would {flaw.words}"
        for parts, (_, flaw) in zip(layouts, cases, strict=True)
    )
    link = "either " if cases[1:] else "then " if layouts[0] else ""
    full = f"If {wrong}, {link}{outcomes}. So {right}."
    terse = re.sub(r"the (black pearl|white pearl|line) at ", "", full)
    bare = (
        f"If {wrong}, {link}{', or '.join(layouts)}, and the loop cannot be finished. So {right}."
    )
    return first_that_fits((full, terse, bare))


def _sides(track: Track, cell: LineCell, fact: Fact) -> tuple[str, str]:
    """The fact's opposite and the fact, as clauses."""
    square, way = track.index(cell), cell.scope.index(var_of(fact))
    noun, name = track.noun(square), track.name(square)
    if isinstance(cell, BlackPearl):
        return f"{noun} points {HEADINGS[way]}", f"{name} points {HEADINGS[opposite(way)]}"
    if isinstance(cell, Degree):
        target = track.name(track.beyond(square, var_of(fact)))
        joined, apart = f"{name} is joined to {target}", f"{name} is not joined to {target}"
        return (apart, joined) if fact == line(var_of(fact)) else (joined, apart)
    return (
        f"the line runs {AXES[way % 2]} through {noun}",
        f"it runs {AXES[1 - way % 2]} through {name}",
    )


def _drawing(track: Track, cell: LineCell, drawn: tuple[int, ...], told: int) -> str:
    """A cell's part in a layout, but for the edge that the sentence has `told` already."""
    noun, ways = track.noun(track.index(cell)), [d for d in DIRECTIONS if cell.scope[d] in drawn]
    if not isinstance(cell, Degree | BlackPearl):
        return "" if told or not ways else f"the line through {noun} runs {AXES[ways[0] % 2]}"
    if not (headings := listing(HEADINGS[way] for way in ways if cell.scope[way] != told)):
        return ""
    if isinstance(cell, BlackPearl):
        return f"{'its other arm' if told else noun} points {headings}"
    return f"the line at {noun} {'also ' * (told in drawn)}goes {headings}"
