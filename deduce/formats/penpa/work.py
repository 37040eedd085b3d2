"""A solver's marks and the setter's answer: between ink and facts."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from deduce.core.board import Point, Symbol, between
from deduce.core.facts import Fact, Variable, equals, is_positive, unused, used, value_of, var_of
from deduce.core.sheet import Sheet
from deduce.formats.penpa.drawing import Drawing
from deduce.formats.penpa.inking import stamped
from deduce.formats.penpa.marks import GREY, DrawnMark
from deduce.formats.penpa.wire import LAMPS, LOOP_AND_SHADING, LayerItem
from deduce.genres.base import Genre
from deduce.puzzles.modelling import Setup

_OBJECTS = ("black", "white", "star", "lamp")  # the symbols that Penpa+ can check
_TOOLS = {"circle_M": "yinyang", "star": "star", "sun_moon": LAMPS}
_GREEN = 2  # the colour of a solver's numbers, and of a cell that stays unshaded
_SMALL = ("5", "6", "7")


def without_notes(inks: Iterable[LayerItem]) -> list[LayerItem]:
    """Small numbers are no marks, because a digit missing from a note has not been ruled out."""

    def is_note(ink: LayerItem) -> bool:
        is_small = isinstance(ink.value, list) and ink.value[-1] in _SMALL
        return ink.layer == "numberS" or (ink.layer == "number" and is_small)

    return [ink for ink in inks if not is_note(ink)]


def _ends(sheet: Sheet, edge: Variable) -> tuple[Point, ...]:
    shift = 0.5 * sheet.on_vertices
    return tuple((r - shift, c - shift) for r, c in sorted(edge.squares))


def facts_in(drawing: Drawing, sheet: Sheet, genre: Genre) -> list[Fact]:
    """What the marks say of a grid. Those are taken, and so is a cross where no line could be."""
    variables, facts = sheet.model.variables, []
    edges = {_ends(sheet, variables[edge]): edge for edge in sheet.edges()}
    middles = {(between(*ends),): edge for ends, edge in edges.items()}
    cells: dict[object, int] = {(square,): var for square, var in sheet.cell.items()}
    for mark in [*drawing.left]:
        what, at, _ = mark
        var = cells.get(at)
        if at in edges and what in ("stroke", "side line", "border"):
            facts.append(used(edges[at]))
        elif at in middles and what == "cross":
            facts.append(unused(middles[at]))
        elif var is not None and (label := _label(mark, variables[var], genre.values)):
            facts.append(equals(var, variables[var].labels.index(label)))
        elif what != "coloured text" and not (what == "cross" and sheet.exits):
            continue
        drawing.take([mark])
    return facts


def _label(mark: DrawnMark, cell: Variable, values: Mapping[str, Symbol]) -> str | None:
    what, _, text = mark
    what = "block" if (what, text) == ("shading", GREY) else what
    labels = [label for label, symbol in values.items() if symbol.shape == what]
    if what == "text" and cell.role == "number":
        labels.append(text.lower())
    elif cell.role != "colour":
        labels += ["x"] * (what in ("block", "cross"))
    elif what in ("dot", "cross") or (what, text) == ("shading", "green"):
        labels.append("w")
    elif what == "block" and _shape_of("b", values) not in ("star", "lamp"):
        labels.append("b")
    return next((label for label in labels if label in cell.labels), None)


def _shape_of(label: str, values: Mapping[str, Symbol]) -> str:
    return values[label].shape if label in values else ""


def completed(answer: list[Fact], sheet: Sheet, givens: Iterable[Fact]) -> list[Fact]:
    """An answer lists only what is there, so the rest of each sort that it lists is empty."""
    variables = sheet.model.variables
    roles = {variables[var_of(fact)].role for fact in answer}
    known = {*map(var_of, (*answer, *givens))}
    rest = [unused(edge) for edge in sheet.edges() if "edge" in roles and edge not in known]
    for var in dict.fromkeys(sheet.cell.values()):
        _, role, labels, *_ = variables[var]
        if (
            role in roles
            and var not in known
            and (empty := "w" if role == "colour" else "x") in labels
        ):
            rest.append(equals(var, labels.index(empty)))
    return answer + rest


def inks_for(
    facts: Iterable[Fact], setup: Setup, sheet: Sheet, checked: bool = False
) -> list[LayerItem]:
    """Facts as a solver would draw them. If `checked`, only what every solver has to draw."""
    variables, given = setup.model.variables, {*map(var_of, filter(is_positive, setup.givens))}
    values = setup.grids[sheet.index].genre.values
    inks: list[LayerItem] = []
    for fact in facts:
        variable = variables[var_of(fact)]
        if not variable.squares or variable.sheet != sheet.index:
            continue
        if variable.role == "edge":
            inks += _edge(fact, _ends(sheet, variable), "lineE" if sheet.on_vertices else "line")
        elif var_of(fact) not in given and not (checked and sheet.exits):
            inks += _cell(fact, variable, values)
    return [ink for ink in inks if not checked or _is_checked(ink)]


def _edge(fact: Fact, ends: tuple[Point, ...], layer: str) -> Iterator[LayerItem]:
    if fact == unused(var_of(fact)):
        yield LayerItem(layer, (between(*ends),), 98)
    elif fact == used(var_of(fact)) or is_positive(fact):
        yield LayerItem(layer, ends, 3)


def _cell(fact: Fact, cell: Variable, values: Mapping[str, Symbol]) -> Iterator[LayerItem]:
    value, at = value_of(fact), cell.squares[0]
    if cell.role not in ("number", "colour") or not (is_positive(fact) or cell.role == "colour"):
        return
    label = cell.labels[value if is_positive(fact) else 1 - value]
    if (shape := _shape_of(label, values)) in _OBJECTS or shape == "cross":
        yield from stamped(at, values[label])
    elif label == "x":
        yield LayerItem("symbol", (at,), [2, "square_L", 2])
    elif cell.role == "colour":
        yield LayerItem("surface", (at,), _GREEN if label == "w" else 1)
    else:
        yield LayerItem("number", (at,), [label, _GREEN, "1"])


def _is_checked(ink: LayerItem) -> bool:
    if ink.layer == "symbol":
        return ink.value[1] in _TOOLS
    return ink.layer == "number" or ink.value in (1, 3)


def tool_for(sheet: Sheet, genre: Genre) -> tuple[str, list[Any]]:
    """The tool that Penpa+ opens with, and its setting."""
    role = next((sheet.model.variables[var].role for var in sheet.cell.values()), None)
    if sheet.exits:
        lines = LOOP_AND_SHADING if role == "colour" else "linex"
        return "combi", ["edgexoi" if sheet.on_vertices else lines, 3]
    if role != "colour":
        return "number", ["1", _GREEN]
    if _shape_of("b", genre.values) in _OBJECTS:
        return "combi", [_TOOLS[next(stamped((0, 0), genre.values["b"])).value[1]], ""]
    return "surface", ["", 1]
