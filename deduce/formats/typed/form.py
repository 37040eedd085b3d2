"""One typed puzzle, gathered line by line: a heading, a grid and fields, most of them optional."""

import re
from collections.abc import Iterable

from deduce.clues.marks import Candidates
from deduce.clues.outside import Outside
from deduce.clues.shapes import Areas, Shapes
from deduce.clues.twins import Twins
from deduce.clues.writing import rows_of
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Size, Square
from deduce.core.puzzle import Json
from deduce.formats.aside import Aside
from deduce.formats.draft import SUDOKU, Draft, check_cells, is_sudoku, unknown_genre
from deduce.formats.printed import printout
from deduce.formats.sorting import is_cells, paragraph, pass_over_comments
from deduce.formats.source import Line, LineError, Lines, plain
from deduce.formats.sudoku import grid as sudoku_grid
from deduce.formats.typed import areas, board, fields
from deduce.formats.typed.heading import Heading
from deduce.formats.typed.notation import Notation, notation_of
from deduce.formats.typed.notes import Notes, may_be_field
from deduce.genres import persistence
from deduce.genres.base import Preset
from deduce.genres.catalogue import combination, genre_named, genres


class Form:
    def __init__(
        self, line: Line, fallback: tuple[str, ...], presets: tuple[Preset, ...] = ()
    ) -> None:
        self.line, self.presets = line, presets
        self.heading: Heading | None = None
        self.data: Json = {}
        self.error: InputError | None = None
        self.doubt: InputError | None = None
        """Why this may be more than a classic Sudoku, if it looks like one."""
        self.warnings: list[str] = []
        self.has_fields = False
        self.has_grid = False
        self.is_drawn = False
        self._fallback = fallback
        self._hint = ""
        self.notes = Notes()
        self._pictured: Size | None = None

    @property
    def rules(self) -> tuple[str, ...]:
        named = self.heading.rules if self.heading else self._fallback
        return (*named, *self.data.get("also", ()))

    @property
    def notation(self) -> Notation:
        return notation_of(self.rules)

    def has_key(self, key: str) -> bool:
        return key in fields.KEYS or self.notation.kind_with(key) is not None

    def accepts(self, heading: Heading) -> bool:
        """Whether a heading goes with what stands above it, and starts no new puzzle."""
        if self.heading and self._implied_size():
            return False
        if not self.heading or self.heading.rules == heading.rules:
            return True
        return all(map(is_sudoku, (*self.heading.rules, *heading.rules)))

    def set_heading(self, heading: Heading, wanted: str | None) -> None:
        rules = dict.fromkeys((*(self.heading.rules if self.heading else ()), *heading.rules))
        if self.heading and len(rules) > 1:
            rules.pop(SUDOKU, None)
        if list(rules) == [SUDOKU] and wanted and is_sudoku(wanted):
            rules = {wanted: None}
        about = (self.heading.about if self.heading else {}) | heading.about
        self.heading = heading._replace(rules=tuple(rules), about=about)
        self.presets += heading.presets
        if heading.note:
            said = f"the heading's {quoted(heading.note)} was not used"
            self.notes.add(heading.note, f"{said}; if it is a rule, this is not the whole puzzle")
        if unknown := [rule for rule in rules if not genre_named(rule)]:
            self.fail(unknown_genre(unknown[0]), self.line)

    def is_only_a_title(self) -> bool:
        if self.has_grid or self.error:
            return False
        return not self.data if self.heading else set(self.data) <= set(fields.METADATA)

    def take_one_line(self, line: Line, lines: Lines) -> Json | None:
        """The grid on this line, if the genre is a Sudoku and the line is a whole one."""
        # Dots, clues and tiles make rows that could be mistaken for small puzzles.
        is_row = not self.notation.is_plain and len(line.text.split()) > 3
        if not is_sudoku(self.rules[0]) or (is_row and is_cells(line, self.notation, line)):
            return None
        return sudoku_grid.read_one_line(line, lines)

    def fail(self, error: InputError, line: Line) -> None:
        """Keep the first fault. The rest of the puzzle's lines are still taken."""
        if not self.error:
            self.error = error if isinstance(error, LineError) else LineError(str(error), line)

    def assume_sudoku(self, title: str) -> None:
        """Nothing has named the genre, which is the likeliest cause of any refusal."""
        named = f"{quoted(title)} names no genre that deduce solves, so " * (0 < len(title) < 30)
        self._hint = (
            f" ({named}it was read as a Sudoku; for another genre, put its name above the grid or "
            "pass --genre)"
        )

    def take_printed(self, first: Line, lines: Lines) -> Json | None:
        """The board that starts at this line, if it is one as deduce prints them."""
        if not (printed := printout.take(first, lines)):
            return None
        from deduce.formats.printed.clues import Reading

        found = (reading := Reading(printed, self.notation)).fields()
        self.warnings += reading.warnings
        return found

    def take_grid(self, first: Line, lines: Lines) -> Json | None:
        """The grid that starts at this line, read as this form's genre needs, if one does."""
        notation = self.notation
        if notation.is_plain and all(map(is_sudoku, self.rules)):
            return sudoku_grid.take(first, lines)
        if not is_cells(first, notation, lines.adjoining()):
            return None
        return board.take(first, lines, self.heading.size if self.heading else None, notation)

    def set_grid(self, found: Json) -> None:
        """Pencil marks are the clues in a Sukaku, which a plain grid with no given digit is."""
        if "position" in found:
            if self.rules == (SUDOKU,) and not "".join(found["grid"]).strip(". "):
                pencilled = (id for id, it in genres().items() if _candidates(it.kinds))
                self.heading, self._fallback = None, (next(pencilled),)
            for kind in _candidates(self.notation.kinds):
                found = kind.from_marks(found)
        for key, value in found.items():
            if key != "genre":
                self._set("marks" if key == "position" else key, value)

    def add_field(self, key: str, raw: str, line: Line, lines: Lines) -> None:
        if key == "grid":
            lines.put_back(Line(line.number, raw))
            return
        self.has_fields = True
        notation, text = self.notation, plain(raw).strip()
        sides = notation.outside.margins.items() if notation.outside else ()
        key = next((name for name, side in sides if side == key), key)
        kind = None if key in fields.KEYS else notation.kind_with(key)
        if key == "answer" and text and not re.match("row|col|dot", text, re.I):
            lines.warn(line, "the answer key is left out; write it like `answer: rows 2 8, cols 3`")
        elif key == "solution" or (key == "answer" and not text):
            if not text:
                self._picture("solution", lines)
        elif key == "progress":
            if text:
                raise InputError(f"`{key}:` stands alone on its line, with its rows under it")
            picture = self._picture(key, lines)
            self._set("marks", fields.marks_of(picture, self.data.get("grid", []), self.rules[0]))
        elif not kind:
            self._set(key, fields.value_of(key, raw))
        elif isinstance(kind, Outside) and kind not in notation.kinds:
            lacks = "other" if any(isinstance(each, Outside) for each in notation.kinds) else "no"
            raise InputError(
                f"{self.rules[0]} has {lacks} outside clues, so `{key}:` has no meaning"
            )
        elif kind.pictured and not text:
            self._set(key, kind.from_picture(self._picture(key, lines), self._size))
        elif isinstance(kind, Outside) and not text:
            listed, taken = paragraph(lines, notation)
            pass_over_comments(listed, taken, notation, lines)
            self._set(key, kind.from_text(key, ",".join(it.text.strip(",") for it in listed)))
        else:
            self._set(key, kind.from_text(key, text))

    def add_text(self, line: Line, after_blank: bool) -> bool:
        """Note a line that is neither a field nor cells. True if that is all there is to it."""
        if field := fields.split_field(line):
            try:
                fields.check_unknown(*field, is_typed=bool(self.heading))
            except InputError as error:
                self.fail(error, line)
        if may_be_field(line.text, self.notation, is_typed=bool(self.heading)):
            said = f"line {line.number}: {quoted(line.text)} is left out, as it is no field"
            self.notes.add(line.text, said)
        elif not (self.has_grid and after_blank):
            self.notes.add(line.text)
        return bool(field and self.heading)

    @property
    def _size(self) -> Size:
        if "grid" not in self.data:
            return self._pictured or (0, 0)
        return len(self.data["grid"]), len(self.data["grid"][0].split())

    def _implied_size(self) -> Size | None:
        """Of a grid that is not typed, as it has nothing in it."""
        kind, stated = self.notation.outside, self.heading.size if self.heading else None
        sides = kind.margins.items() if kind else ()
        counts = {
            side in ("top", "bottom"): len(self.data[key])
            for key, side in sides
            if self.data.get(key)
        }
        if len(counts) == 2 or (counts and self.notation.is_square):
            return counts.get(False) or counts[True], counts.get(True) or counts[False]
        has_clues = any(key in self.data for kind in self.notation.kinds for key in kind.fields)
        is_bare = any(isinstance(kind, Shapes) for kind in self.notation.kinds) or counts
        return self._pictured or (stated if has_clues and is_bare else None)

    def _picture(self, key: str, lines: Lines) -> dict[Square, str]:
        stated = self._implied_size() or (self.heading.size if self.heading else None)
        picture = fields.take_picture(lines, self._size if "grid" in self.data else stated, key)
        self._pictured = max(picture)[0] + 1, max(picture)[1] + 1
        return picture

    def _set(self, key: str, value: object) -> None:
        kind = None if key in fields.KEYS else self.notation.kind_with(key)
        if (key in ("marks", "also") or (kind and kind.gathers)) and isinstance(value, list):
            self.data.setdefault(key, []).extend(value)
        elif key not in self.data or _has_no_clue(self.data[key]):
            self.data[key] = value
        elif not _has_no_clue(value):
            raise InputError(f"`{key}` is given twice")

    def puzzle(self) -> Json:
        if self.error:
            raise self.error
        genre, *also = dict.fromkeys(self.rules)
        if "grid" not in self.data and (size := self._implied_size()):
            check_cells(size[0] * size[1])
            self.data = {"grid": rows_of(size, {})} | self.data
        about = (self.heading.about if self.heading else {}) | self.data
        data = {key: about[key] for key in fields.METADATA if key in about}
        data |= {"genre": genre} | ({"also": also} if also else {})
        data |= {key: value for key, value in self.data.items() if key not in ("also", "marks")}
        if self.data.get("marks"):
            data["position"] = self.data["marks"]
        if genre != persistence.ID:
            self._check_grid(data)
            self._settle(data)
        return self.with_presets(data)

    def with_presets(self, data: Json) -> Json:
        """Add the clues that a heading such as `Windoku` stands for, unless they are listed."""
        if any(type(it) is Areas and data.get(it.fields[0]) for it in self.notation.kinds):
            return data
        added: Json = {}
        for preset in dict.fromkeys(self.presets):
            for key, clues in preset(data).items():
                added.setdefault(key, []).extend(clues)
        return data | added

    def _settle(self, data: Json) -> None:
        """Read what only the whole puzzle gives a meaning to."""
        self.warnings += self.notes.settle(data, self.notation)
        for kind in self.notation.kinds:
            if isinstance(kind, Twins):
                self.warnings += areas.part_twins([(data, self._size)], kind.fields[0])
            elif type(kind) is Areas and kind.fields[0] in data:
                areas.part_houses(data, kind.fields[0], self._size)

    def _check_grid(self, data: Json) -> None:
        if "grid" not in data:
            raise LineError("this has no grid; start each puzzle with its genre", self.line)
        size = self._size
        if self._pictured not in (None, size):
            raise LineError("the grid is not of the size of the picture above it", self.line)
        if self.heading and self.heading.size not in (None, size, size[::-1]):
            raise LineError(
                f"the grid has {size[0]} rows of {size[1]}, unlike its heading", self.line
            )
        for style in self.heading.styles if self.heading else ():
            own = combination([style]).parts[0]
            for key in (kind.fields[0] for kind in own.clues if kind.fields[0] not in data):
                raise LineError(f"a {own.name} needs `{key}:` under its grid", self.line)
        for kind in self.notation.kinds:
            if isinstance(kind, Shapes) and kind.is_read_off and kind.fields[0] not in data:
                raise LineError(
                    f"the {kind.noun}s are missing: list them after `{kind.fields[0]}:`", self.line
                )
        if self.doubt and self.rules == (SUDOKU,) and "regions" not in data:
            raise self.doubt
        margins = notation_of([data["genre"]]).margins
        if margins and not data.keys() & margins.fields:
            raise LineError(
                "the clues are missing: put each row's clue, then `|`, before its cells", self.line
            )

    def draft(self, halves: "list[Form] | None" = None) -> Draft:
        try:
            data = self.puzzle() if halves is None else _pair(self, halves)
        except InputError as error:
            return Draft(self.line.number, error, hint=self._hint * (error is not self.doubt))
        aside = Aside([*self.warnings, *(it for half in halves or () for it in half.warnings)])
        is_sudoku_text = self.is_drawn and is_sudoku(self.rules[0]) and self.notation.is_plain
        return Draft(self.line.number, data, aside, drawn=is_sudoku_text, hint=self._hint)


def _candidates(kinds: Iterable[object]) -> list[Candidates]:
    return [kind for kind in kinds if isinstance(kind, Candidates)]


def _has_no_clue(value: object) -> bool:
    """Whether this is an empty margin, for which `rows:` or `cols:` may stand in."""
    return isinstance(value, list) and all(clue is None for clue in value)


def _pair(pair: Form, halves: list[Form]) -> Json:
    data, puzzles = pair.puzzle(), [half.puzzle() for half in halves]
    if len(puzzles) != 2:
        raise InputError("a pair needs two puzzles, each under the name of its genre")
    sizes = [half._size for half in halves]
    highlight = persistence.HIGHLIGHT.fields[0]
    pair.warnings += areas.part_twins(list(zip(puzzles, sizes, strict=True)), highlight)
    marks = data.pop("position", [])
    for prefix, half in zip(persistence.SIDES, puzzles, strict=True):
        marks += [mark if ":" in mark else prefix + mark for mark in half.pop("position", [])]
        if "malus" in half:
            data["malus"] = half.pop("malus")
    return data | {"puzzles": puzzles} | ({"position": marks} if marks else {})
