"""One typed puzzle, gathered line by line: a heading, a grid and fields, most of them optional."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from deduce.clues.marks import Candidates
from deduce.clues.outside import Outside
from deduce.clues.shapes import Shapes
from deduce.codecs.grids import unknown_rule
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Size, Square
from deduce.core.puzzle import Json
from deduce.formats.aside import Aside
from deduce.formats.draft import SUDOKU, Draft, is_sudoku, unknown_genre
from deduce.formats.source import Line, LineError, Lines, plain
from deduce.formats.sudoku import grid as sudoku_grid
from deduce.formats.typed import board, fields
from deduce.formats.typed.heading import Heading
from deduce.formats.typed.notation import Notation, every_field
from deduce.genres import persistence
from deduce.genres.catalogue import combination, genre_named, genres

_NAMES_CELLS = re.compile(r"\br\d+c\d+", re.I)
_OUTSIDE_RULE = re.compile(r"cage|killer|thermo|arrow|sandwich|knight|whisper|renban|variant")


class Form:
    def __init__(self, line: Line, fallback: tuple[str, ...]) -> None:
        self.line = line
        self.heading: Heading | None = None
        self.data: Json = {}
        self.error: InputError | None = None
        self.doubt: InputError | None = None
        """Why this may be more than a classic Sudoku, if it looks like one."""
        self.warnings: tuple[str, ...] = ()
        self.has_fields = False
        self.has_grid = False
        self._fallback = fallback

    @property
    def rules(self) -> tuple[str, ...]:
        named = self.heading.rules if self.heading else self._fallback
        return (*named, *self.data.get("also", ()))

    @property
    def notation(self) -> Notation:
        return Notation(self.rules)

    def has_key(self, key: str) -> bool:
        return key in fields.KEYS or self.notation.kind_with(key) is not None

    def accepts(self, heading: Heading) -> bool:
        """Whether a heading goes with what stands above it, and starts no new puzzle."""
        if not self.heading or self.heading.rules == heading.rules:
            return True
        return all(map(is_sudoku, (*self.heading.rules, *heading.rules)))

    def set_heading(self, heading: Heading, wanted: str | None) -> None:
        rules = dict.fromkeys((*(self.heading.rules if self.heading else ()), *heading.rules))
        if self.heading and len(rules) > 1:
            rules.pop(SUDOKU, None)
        if list(rules) == [SUDOKU] and wanted and is_sudoku(wanted):
            rules = {wanted: None}
        self.heading = heading._replace(rules=tuple(rules))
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
        if not is_sudoku(self.rules[0]) or (is_row and board.is_row(line, self.notation)):
            return None
        return sudoku_grid.read_one_line(line, lines)

    def fail(self, error: InputError, line: Line) -> None:
        """Keep the first fault. The rest of the puzzle's lines are still taken."""
        if not self.error:
            self.error = error if isinstance(error, LineError) else LineError(str(error), line)

    def take_grid(self, first: Line, lines: Lines) -> Json | None:
        """The grid that starts at this line, read as this form's genre needs, if one does."""
        notation = self.notation
        if notation.is_plain and all(map(is_sudoku, self.rules)):
            return sudoku_grid.take(first, lines)
        if not board.is_row(first, notation):
            return None
        size = self.heading.size if self.heading else None
        return board.read(board.take(first, lines, size, notation), notation)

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
        kind = None if key in fields.KEYS else notation.kind_with(key)
        if key == "solution" or (key == "answer" and not text):
            if not text:
                self._picture("solution", lines)
        elif key == "progress":
            if text:
                raise InputError(f"`{key}:` stands alone on its line, with its rows under it")
            marks = fields.marks_of(self._picture(key, lines), self.data["grid"], self.rules[0])
            self._set("marks", marks)
        elif not kind:
            self._set(key, fields.value_of(key, raw))
        elif isinstance(kind, Outside) and kind not in notation.kinds:
            lacks = "other" if any(isinstance(each, Outside) for each in notation.kinds) else "no"
            raise InputError(
                f"{self.rules[0]} has {lacks} outside clues, so `{key}:` has no meaning"
            )
        elif kind.pictured and not text:
            self._set(key, kind.from_picture(self._picture(key, lines), self._size))
        else:
            self._set(key, kind.from_text(key, text))

    def check_other_field(self, key: str, raw: str) -> None:
        """An unknown `key: value` is a remark, unless ignoring it might lose a rule."""
        known = [*fields.KEYS, *every_field()]
        if _OUTSIDE_RULE.search(key) or (self.heading and _NAMES_CELLS.search(raw)):
            close = get_close_matches(key, known, 1)
            if not close:
                raise unknown_rule(quoted(key))
        elif not self.heading or not (close := get_close_matches(key, known, 1, 0.8)):
            return
        raise InputError(f"{quoted(key)} is not a field; did you mean `{close[0]}`?")

    @property
    def _size(self) -> Size:
        return len(self.data["grid"]), len(self.data["grid"][0].split())

    def _picture(self, key: str, lines: Lines) -> dict[Square, str]:
        if "grid" not in self.data:
            raise InputError(f"`{key}:` and its rows must come after the grid")
        return fields.take_picture(lines, self._size, key)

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
        data = {key: self.data[key] for key in fields.METADATA if key in self.data}
        data |= {"genre": genre} | ({"also": also} if also else {})
        data |= {key: value for key, value in self.data.items() if key not in ("also", "marks")}
        if self.data.get("marks"):
            data["position"] = self.data["marks"]
        if genre != persistence.ID:
            self._check_grid(data)
        return data

    def _check_grid(self, data: Json) -> None:
        if "grid" not in data:
            raise LineError("this has no grid; start each puzzle with its genre", self.line)
        size = self._size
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
        margins = Notation([data["genre"]]).margins
        if margins and not data.keys() & margins.fields:
            raise LineError(
                "the clues are missing: put each row's clue, then `|`, before its cells", self.line
            )

    def draft(self, halves: "list[Form] | None" = None) -> Draft:
        try:
            data = self.puzzle() if halves is None else _pair(self, halves)
        except InputError as error:
            return Draft(self.line.number, error)
        return Draft(self.line.number, data, Aside(list(self.warnings)))


def _candidates(kinds: Iterable[object]) -> list[Candidates]:
    return [kind for kind in kinds if isinstance(kind, Candidates)]


def _has_no_clue(value: object) -> bool:
    """Whether this is an empty margin, for which `rows:` or `cols:` may stand in."""
    return isinstance(value, list) and all(clue is None for clue in value)


def _pair(pair: Form, halves: list[Form]) -> Json:
    data, puzzles = pair.puzzle(), [half.puzzle() for half in halves]
    if len(puzzles) != 2:
        raise InputError("a pair needs two puzzles, each under the name of its genre")
    marks = data.pop("position", [])
    for prefix, half in zip(persistence.SIDES, puzzles, strict=True):
        marks += [mark if ":" in mark else prefix + mark for mark in half.pop("position", [])]
        if "malus" in half:
            data["malus"] = half.pop("malus")
    return data | {"puzzles": puzzles} | ({"position": marks} if marks else {})
