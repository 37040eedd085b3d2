"""What goes under a board of text: its legend, and whatever its cells have no room for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from deduce.core.board import between
from deduce.core.geometry import square_name
from deduce.render import glyphs
from deduce.render.diagram import Diagram
from deduce.render.glyphs import BRACKETS, Line, Styled
from deduce.render.ink import EDGE_KINDS, Ink
from deduce.render.legend import legend
from deduce.render.scene import Feature, Scene
from deduce.render.summary import inert
from deduce.render.text_cells import Contents, bracketed, style_of, symbol_text

_LINKS = {"strong": "══", "weak": "┄┄"}
_MOST_NAMES = 8


def footnotes(scene: Scene, drawn: Sequence[Contents], width: int) -> list[Line]:
    shown = [ink for contents in drawn for ink in _on_show(contents)]
    entries = []
    for meaning, samples in legend(scene, shown).items():
        signs = dict.fromkeys(_sign(scene.diagram, sample) for sample in samples)
        if not samples or any(text for text, _ in signs):
            spans = [span for sign in signs if sign[0] for span in (sign, (" ", ""))]
            entries.append([*spans, (inert(meaning), "frame")])
    types = [
        note for contents in drawn if contents.scene is scene for note in contents.type_notes()
    ]
    lists = (
        *_coloured(scene),
        *_chains(scene),
        *_labels(scene),
        types,
    )
    return [
        *(line for words in lists for line in _filled(([(it, "")] for it in words), width, 1)),
        *_filled(entries, width, 3),
    ]


def _on_show(contents: Contents) -> Iterator[Ink]:
    yield from (ink for ink, _ in contents.edges.values())
    for square, inks in contents.cells.items():
        for ink in inks:
            if ink.is_note:
                yield from [ink] * contents.shows_notes(square)
            elif ink.kind != "type" or contents.face(square)[0] == ink.label:
                yield ink


def _filled(entries: Iterable[Line], width: int, gap: int) -> list[Line]:
    lines: list[Line] = []
    for entry in entries:
        if lines and glyphs.width_of(lines[-1]) + gap + glyphs.width_of(entry) <= width:
            lines[-1] += [(" " * gap, ""), *entry]
        else:
            lines.append(entry)
    return lines


def _sign(diagram: Diagram, sample: Feature) -> Styled:
    """How a sample of the legend looks in text; nothing if text does not draw it."""
    ink, style = sample.inks[0], style_of(sample)
    if sample.role == "plain":
        return _written(diagram, ink), "value"
    if style not in BRACKETS or style == "support":
        heavy = " ━━" * bool(diagram.sheets[0].exits or diagram.sheets[-1].exits)
        signs = _LINKS | {
            "route": glyphs.TRAILS["E"] + heavy,
            "move": "1 2".translate(glyphs.RAISED),
        }
        return signs.get(sample.role, ""), style
    if ink.kind == "line" and style != "assumed":
        return glyphs.stroke(glyphs.weight(style), upright=False) * 2, style
    if ink.kind == "gap":
        return glyphs.gap(style), style
    if style in ("door", "wall") or sample.role == "area":
        return BRACKETS[style][0], style
    return bracketed("-" if ink.denied else " ", style), style


def _written(diagram: Diagram, ink: Ink) -> str:
    match ink.kind:
        case "gap":
            return glyphs.gap("")
        case "line" | "way":
            return glyphs.heading(ink.kind, ink.label, ink.denied)
        case "tip":
            return "-" * ink.denied + ink.label[0].upper()
        case "option":
            return f"{ink.label[0].upper()}?"
        case "value":
            return symbol_text(diagram.symbol(ink))
        case "type":
            return f"≠{ink.label}" if ink.denied else ink.label
    return ink.label


def _coloured(scene: Scene) -> Iterator[list[str]]:
    """Printed lines that only their colour tells apart, each by its ends."""
    ends: dict[str, list[str]] = {}
    for board in scene.diagram.boards:
        for points, _, colour, start, _ in board.polylines():
            # A line between vertices, or with a mark at its end, has a look of its own.
            if colour != "grey" and not start and not any(at % 1 for at in points[0]):
                names = (f"r{r + 1:g}c{c + 1:g}" for r, c in (points[0], points[-1]))
                ends.setdefault(colour, []).append("…".join(names))
    yield from ([f"{colour.capitalize()} lines:", *lines] for colour, lines in ends.items())


def _chains(scene: Scene) -> list[list[str]]:
    """The links, end to end wherever they join."""
    chains: list[list[str]] = []
    for link in scene.figure:
        if link.role in _LINKS:
            one, other = (_named(scene.diagram, side) for side in (link.inks, link.to))
            for chain in chains:
                if {one, other}.isdisjoint(chain[-1:]) and chain[0] in (one, other):
                    chain.reverse()
                if chain[-1] in (one, other):
                    chain += [_LINKS[link.role], other if chain[-1] == one else one]
                    break
            else:
                chains.append([one, _LINKS[link.role], other])
    return chains


def _labels(scene: Scene) -> Iterator[list[str]]:
    labelled: dict[str, list[Ink]] = {}
    for feature in scene.figure:
        if feature.label and feature.role != "move":
            labelled.setdefault(inert(feature.label), []).extend(feature.inks)
    for label, inks in labelled.items():
        names = list(dict.fromkeys(_place(scene.diagram, ink) for ink in inks))
        yield [f"{label}:", *names[:_MOST_NAMES], *["…"] * bool(names[_MOST_NAMES:])]


def _named(diagram: Diagram, inks: Sequence[Ink]) -> str:
    """One end of a link, such as `r1c2,r1c3(4)`."""
    parts = []
    for (kind, label, denied), same in groupby(inks, lambda it: (it.kind, it.label, it.denied)):
        said = {"line": "on", "gap": "off"}.get(kind, "-" * denied + label)
        parts.append(",".join(_place(diagram, ink) for ink in same) + f"({said})" * bool(said))
    return ",".join(parts)


def _place(diagram: Diagram, ink: Ink) -> str:
    prefix, first = diagram.sheets[ink.sheet].prefix, ink.squares[0]
    if ink.kind in ("house", "clue") and ink.label:
        return f"{prefix}{ink.label} {first[ink.label == 'column'] + 1}"
    if ink.kind == "point":
        r, c = between(*ink.squares)
        return f"{prefix}r{r + 1:g}c{c + 1:g}"
    ends = ink.squares if ink.kind in EDGE_KINDS else (first,)
    return prefix + "-".join(map(square_name, ends))
