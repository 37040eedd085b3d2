"""Saying which layouts of a cell or two are ruled out, and why."""

import re
from collections.abc import Sequence

from deduce.core.constraints.cells import BlackPearl, Degree, LineCell
from deduce.core.facts import Fact, var_of
from deduce.core.geometry import COMPASS, DIRECTIONS, opposite
from deduce.rules.kit.words import HEADINGS, first_that_fits, listing
from deduce.rules.loops._flaws import Flaw
from deduce.rules.loops._track import AXES, Track, line

Group = Sequence[LineCell]
Layout = tuple[tuple[int, ...], ...]  # for each cell of a group, the open edges that it draws
Case = tuple[Layout, Flaw]


def sentence(
    track: Track, fact: Fact, group: Group, place: int, against: list[Layout], cases: list[Case]
) -> str:
    """Why a fact about one cell of a group holds: each layout `against` it fails.

    Those that are not among the `cases`, with a flaw, have lines that clash.
    """
    cell = group[place]
    wrong, right = _sides(track, cell, fact)
    if not cases:
        others = listing(track.noun(track.index(other)) for other in group if other is not cell)
        clash = f"there is no way to draw {others}" if others else "the line branches"
        return f"If {wrong}, {clash}. So {right}."

    def drawing(layout: Layout) -> str:
        parts = sorted(zip(group, layout, strict=True), key=lambda it: it[0] is not cell)
        words = (_drawing(track, it, drawn, var_of(fact) * (it is cell)) for it, drawn in parts)
        return listing(filter(None, words))

    fitting = [layout for layout, _ in cases]
    clashing = [layout for layout in against if layout not in fitting]
    clashes = " or ".join(dict.fromkeys(drawing(_culprit(it, fitting)) for it in clashing))

    def in_words(brief: bool) -> str:
        outcomes = [
            f"{f'{parts}, which' if parts else 'that'} would {flaw.brief if brief else flaw.words}"
            for parts, (_, flaw) in zip(map(drawing, fitting), cases, strict=True)
        ] + [f"{clashes}, and the lines clash"] * bool(clashing)
        link = "either " if outcomes[1:] else "then " if drawing(fitting[0]) else ""
        return f"If {wrong}, {link}{'; or '.join(outcomes)}. So {right}."

    table = f"If {wrong}, {_by_compass(track, group, cases, clashing)}. So {right}."
    texts = in_words(False), in_words(True), table
    return first_that_fits((texts[0], *map(_terse, texts)))


def _terse(text: str) -> str:
    """With cells called by their names alone."""
    text = re.sub(r"(the (black pearl|white pearl|line)|station \d+) at ", "", text)
    return re.sub(r"the line through (?=\S+ runs)", "", text)


def _culprit(layout: Layout, fitting: list[Layout]) -> Layout:
    """One line of a layout that no fitting layout has, if there is one; or else all of it."""
    for place, drawn in enumerate(layout):
        for edge in drawn:
            if not any(edge in other[place] for other in fitting):
                return tuple((edge,) * (at == place) for at in range(len(layout)))
    return layout


def _by_compass(track: Track, group: Group, cases: list[Case], clashing: list[Layout]) -> str:
    """Every layout, in a form that is short enough for any step."""

    def points(layout: Layout) -> str:
        return "/".join(
            "".join(COMPASS[way] for way in DIRECTIONS if cell.scope[way] in drawn) or "-"
            for cell, drawn in zip(group, layout, strict=True)
        )

    outcomes = [f"{points(layout)} would {flaw.brief}" for layout, flaw in cases]
    outcomes += [f"{listing(map(points, clashing))} would clash"] * bool(clashing)
    cells = "/".join(track.name(track.index(cell)) for cell in group)
    return f"try {cells} by compass: {'; '.join(outcomes)}"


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
