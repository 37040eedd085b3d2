"""A puzzle laid out for play: its boards, all that can be written on them, and the tools.

Everything is drawn beforehand, so a page can be played with no engine behind it.
"""

from collections.abc import Iterator, Sequence

from deduce.app.spoken import spoken
from deduce.core.bits import bits
from deduce.core.facts import EMPTY, OFF, YES, Fact, equals, negation, unused, used
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json, Puzzle, fields, warnings_of
from deduce.core.sheet import Sheet
from deduce.genres import persistence
from deduce.puzzles.grids import grids_of
from deduce.puzzles.marks import read_position
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.ink import Ink
from deduce.render.svg import Artist, view_box
from deduce.render.svg_board import box_of
from deduce.render.svg_shapes import CELL, HALF, Box, box_around, circle
from deduce.solving import only_solution

_TYPING = (
    ("enter", "Number", "Pick a cell, then a number."),
    ("pencil", "Candidate", "Pencil in all that a cell could be. Hints go on from these."),
    ("note", "Note", "Jot what you like. Hints and checks ignore notes."),
)


def table_of(puzzle: Puzzle) -> Json:
    artist = Artist(diagram := Diagram(puzzle))
    start, looks = diagram.printed(), _Looks(artist)
    slots = list(filter(None, map(looks.slot, bits(start.unplaced))))
    shown = (ink for var in bits(start.placed) for ink in diagram.inks_of(var, start.snapshot()))
    return {
        "puzzle": {name: value for name, value in fields(puzzle).items() if name != "position"},
        "genre": kind_of(puzzle),
        "title": summary.inert(" – ".join(filter(None, [short_name(puzzle), puzzle.title]))),
        "credit": summary.inert(summary.credit_of(puzzle)),
        "rules": summary.rules_of(puzzle),
        "warnings": warnings_for(puzzle),
        "marks": marks_of(puzzle),
        "boards": artist.figures(),
        "views": [printed.view for printed in artist.printed],
        "printed": list(map(artist.written, shown)),
        "sheets": [_sheet(diagram, sheet, looks.all) for sheet in diagram.sheets],
        "looks": looks.all,
        "slots": slots,
    }


def short_name(puzzle: Puzzle) -> str:
    return " and ".join(grid.genre.name for grid in grids_of(puzzle))


def warnings_for(puzzle: Puzzle) -> list[str]:
    """Only the puzzle file goes to the page, so whatever depends on a solve is settled here."""
    usual, more = warnings_of(puzzle, "solved"), warnings_of(puzzle, "multiple")
    return usual if usual == more or only_solution(puzzle) else more


def kind_of(puzzle: Puzzle) -> str:
    """The id of its genre, or of its kind of pair; several rules have `+` between them."""
    ids = ["+".join(grid.genre.ids) for grid in grids_of(puzzle)]
    return persistence.pair_id(*ids) if ids[1:] else ids[0]


def marks_of(puzzle: Puzzle) -> list[str]:
    """Its position as traces spell it. A line's direction says more, so it comes after the line."""
    setup, facts = read_position(puzzle, fields(puzzle).get("position", ()))
    return sorted(map(setup.model.spell, facts), key=lambda mark: "(" in mark)


def icon(markup: str, view: Box) -> str:
    return f'<svg {view_box(view)} class="deduce pencilled" aria-hidden="true">{markup}</svg>'


class _Looks:
    """A slot is a variable that a solver decides. Slots of one shape share their drawings."""

    def __init__(self, artist: Artist) -> None:
        self.artist, self.diagram, self.model = artist, artist.diagram, artist.diagram.model
        self._printed = [
            {at: it.text.split() for at, it in board.stamps() if it.shape == "candidates"}
            for board in self.diagram.boards
        ]
        self.all: list[Json] = []
        self._firsts: dict[object, tuple[int, Square]] = {}

    def slot(self, var: int) -> Json | None:
        name, role, labels, _, sheet, squares = self.model.variables[var]
        ink = self.diagram.ink(self._facts(var)[0][1], as_candidate=True)
        if ink is None or ink.kind == "cell":
            return None
        (top, left), (x, y) = squares[0], self.artist.pens[sheet].point(ink)
        shape = tuple((r - top, c - left) for r, c in squares)
        board = self.diagram.boards[sheet]
        has_clue = role == "colour" and squares[0] in board.faces
        key = sheet, role, labels, self.model.domains[var], shape, has_clue
        place = round(x - left * CELL, 1), round(y - top * CELL, 1)  # a cage's sum moves candidates
        name = name.removeprefix(self.diagram.sheets[sheet].prefix)
        if (key, place) not in self._firsts:
            self._firsts[key, place] = len(self.all), squares[0]
            self.all.append(self._look(var, name))
        look, first = self._firsts[key, place]
        shift = (left - first[1]) * CELL, (top - first[0]) * CELL
        slot = {"name": name, "squares": squares, "look": look, "shift": shift}
        printed = self._printed[sheet].get(squares[0]) if role == "number" else None
        return slot | {"printed": printed} if printed else slot

    def _facts(self, var: int) -> list[tuple[str, Fact]]:
        """What may be written, by its label. Nothing-here comes last, except among colours."""
        _, role, labels, *_ = self.model.variables[var]
        values = [
            (labels[value], equals(var, value))
            for value in bits(self.model.domains[var])
            if role not in ("start", "end") or value == YES
        ]
        if role == "edge":
            headings = [it for it in values if it[0] not in ("on", labels[OFF])]
            return [("on", used(var)), (labels[OFF], unused(var)), *headings]
        is_last = role == "number" and values[0][1] == equals(var, EMPTY)
        return values[is_last:] + values[:is_last]

    def _look(self, var: int, name: str) -> Json:
        _, role, labels, words, sheet, _ = self.model.variables[var]
        pen, values = self.artist.pens[sheet], []
        said = dict(zip(labels, words, strict=False))
        said |= {"on": "line", "off": "cross", "yes": role}
        for label, fact in self._facts(var):
            ink, denied = self.diagram.ink(fact), self.diagram.ink(negation(fact))
            assert ink
            value = {
                "label": label,
                "words": said[label],
                "fact": self.model.spell(fact).replace(name, "@"),
                "ink": pen.written(ink),
                "icon": self._icon(ink),
            }
            if denied and denied.denied:
                value["denial"] = self.model.spell(negation(fact)).replace(name, "@")
                value["small"] = pen.written(denied._replace(denied=role != "number"))
            if role == "number" and fact == equals(var, EMPTY):
                value["ring"] = ring = circle(*pen.point(ink), 17, "filled")
                value["ringIcon"] = icon(ring, box_around(pen.point(ink), CELL))
            values.append(value)
        return {"sheet": sheet, "role": role, "single": role in ("start", "end"), "values": values}

    def _icon(self, ink: Ink) -> str:
        pen = self.artist.pens[ink.sheet].bare()
        ink = ink._replace(squares=ink.squares[:1]) if ink.kind == "value" else ink
        (x, y), size = pen.point(ink), {"gap": 16, "type": 16, "tip": 26}.get(ink.kind, CELL)
        centre = (x + 11, y - 11) if ink.kind == "type" else (x, y)
        return icon(pen.written(ink), box_around(centre, size))


def _sheet(diagram: Diagram, sheet: Sheet, looks: Sequence[Json]) -> Json:
    board, start = diagram.boards[sheet.index], diagram.printed()
    places = []
    for square in sheet.lattice.squares:
        tile = board.tiles.get(square, (square,))
        place: Json = {"name": square_name(tile[0]), "box": box_of(tile)}
        place["said"] = spoken(board, square, sheet.on_vertices)
        if sheet.on_vertices:
            x, y = box_of(tile).centre
            place |= {"name": "", "box": box_around((x - HALF, y - HALF), CELL)}
        elif (var := sheet.cell.get(square)) and start.is_placed(var):
            place["given"] = diagram.model.variables[var].labels[start.value(var)]
        places.append(place)
    own = [look for look in looks if look["sheet"] == sheet.index]
    return {
        "name": diagram.caption(sheet.index) or board.name,
        "prefix": sheet.prefix,
        "size": (board.rows, board.cols),
        "cols": sheet.cols,
        "places": places,
        "tools": list(_tools(own)),
    }


def _tools(looks: Sequence[Json]) -> Iterator[Json]:
    """Taps take a slot through a tool's `cycle`, and a drag repeats its first change."""
    roles: dict[str, dict[str, Json]] = {}
    for look in looks:
        for value in look["values"]:
            roles.setdefault(look["role"], {}).setdefault(value["label"], value)
    if numbers := roles.pop("number", None):
        keys = list(numbers.values())
        for does, name, how in _TYPING:
            yield {"does": does, "name": name, "how": how, "role": "number", "keys": keys}
    if edges := roles.pop("edge", None):
        yield from _line_tools(edges, roles)
    for role, values in roles.items():
        for label, value in values.items():
            others = [it for it in values if it != label and role == "colour"]
            name = value["words"].removeprefix("a ")
            how = f"Tap a cell to mark it: {name}."
            how += "".join(f" Tap again for {values[it]['words']}." for it in others)
            how += " Drag to mark several." * bool(others)
            yield _tool("paint", name.capitalize(), how, role, value, [label, *others])


def _line_tools(edges: dict[str, Json], cells: dict[str, dict[str, Json]]) -> Iterator[Json]:
    how = "Drag to draw a line, or to rub it out. Tap an edge for a line, and again for a cross."
    line = _tool("draw", "Line", how, "edge", edges["on"], ["on", "off"])
    for role in cells.keys() & {"colour", "type"}:
        cycle = list(cells[role])[: 2 if role == "colour" else 1]
        line["taps"] = {"role": role, "cycle": cycle}
        line["how"] += f" Tap the middle of a cell to mark it {cells[role][cycle[0]]['words']}."
    yield line
    how = "Tap or drag over the edges that no line uses."
    yield _tool("draw", "Cross", how, "edge", edges["off"], ["off", "on"])
    if headings := [value for label, value in edges.items() if label not in ("on", "off")]:
        how = "Drag the way that the line runs."
        yield _tool("direct", "Direction", how, "edge", headings[0], ["on", "off"])


def _tool(does: str, name: str, how: str, role: str, value: Json, cycle: list[str]) -> Json:
    return {
        "does": does,
        "name": name,
        "how": how,
        "role": role,
        "icon": value["icon"],
        "cycle": cycle,
    }
