"""One typed puzzle, gathered line by line: a heading, a grid and fields, most of them optional."""

import re
from difflib import get_close_matches

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.draft import SUDOKU_FAMILY, Draft, grid_of, unknown_genre, unknown_rule
from deduce.formats.names import genre_named
from deduce.formats.source import Line, LineError, Lines, plain
from deduce.formats.sudoku import grid as sudoku_grid
from deduce.formats.typed import board, fields
from deduce.formats.typed.clues import CLUED_GENRES, clue_of
from deduce.formats.typed.heading import Heading

_DRAWN = {"kropki", "odd-sums", "capsules", "parquet"}
_NAMES_CELLS = re.compile(r"\br\d+c\d+", re.I)
_OUTSIDE_RULE = re.compile(r"cage|killer|thermo|arrow|sandwich|knight|whisper|renban|variant")


class Sheet:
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

    def accepts(self, heading: Heading) -> bool:
        """Whether a heading goes with what stands above it, and starts no new puzzle."""
        if not self.heading or self.heading.rules == heading.rules:
            return True
        return {*self.heading.rules, *heading.rules} <= {*SUDOKU_FAMILY}

    def set_heading(self, heading: Heading, wanted: str | None) -> None:
        rules = dict.fromkeys((*(self.heading.rules if self.heading else ()), *heading.rules))
        if self.heading and len(rules) > 1:
            rules.pop("sudoku", None)
        if list(rules) == ["sudoku"] and wanted in SUDOKU_FAMILY:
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
        is_row = bool(_DRAWN & set(self.rules)) and len(line.text.split()) > 3
        if self.rules[0] not in SUDOKU_FAMILY or (is_row and board.is_row(line)):
            return None
        return sudoku_grid.read_one_line(line, lines)

    def fail(self, error: InputError, line: Line) -> None:
        """Keep the first fault. The rest of the puzzle's lines are still taken."""
        if not self.error:
            self.error = error if isinstance(error, LineError) else LineError(str(error), line)

    def take_grid(self, first: Line, lines: Lines) -> Json | None:
        """The grid that starts at this line, read as this sheet's genre needs, if one does."""
        rules = self.rules
        if set(rules) <= set(SUDOKU_FAMILY) - _DRAWN:
            return sudoku_grid.take(first, lines)
        if not board.is_row(first):
            return None
        size = self.heading.size if self.heading else None
        return board.read(board.take(first, lines, size), rules)

    def set_grid(self, found: Json) -> None:
        for key, value in found.items():
            if key != "genre":
                self._set("marks" if key == "position" else key, value)

    def add_field(self, key: str, raw: str, line: Line, lines: Lines) -> None:
        if key == "grid":
            lines.put_back(Line(line.number, raw))
            return
        self.has_fields = True
        if key == "answer" and not raw.strip():
            key = "solution"
        if key in fields.PICTURES and not raw.strip():
            self._add_picture(key, lines)
        elif key in ("regions", "tiles", "progress"):
            raise InputError(f"`{key}:` stands alone on its line, with its rows under it")
        elif key in ("rows", "cols"):
            genre = next((rule for rule in self.rules if rule in CLUED_GENRES), None)
            if not genre:
                raise InputError(
                    f"{self.rules[0]} has no outside clues, so `{key}:` has no meaning"
                )
            text = plain(raw)
            parts = text.split() if genre == "doppelblock" and "," not in text else text.split(",")
            self._set(key, [clue_of(genre, part.split(), line) for part in parts])
        elif key != "solution":
            self._set(key, fields.value_of(key, raw))

    def check_other_field(self, key: str, raw: str) -> None:
        """An unknown `key: value` is a remark, unless ignoring it might lose a rule."""
        if _OUTSIDE_RULE.search(key) or (self.heading and _NAMES_CELLS.search(raw)):
            close = get_close_matches(key, fields.KEYS, 1)
            if not close:
                raise unknown_rule(quoted(key))
        elif not self.heading or not (close := get_close_matches(key, fields.KEYS, 1, 0.8)):
            return
        raise InputError(f"{quoted(key)} is not a field; did you mean `{close[0]}`?")

    def _add_picture(self, key: str, lines: Lines) -> None:
        if "grid" not in self.data:
            raise InputError(f"`{key}:` and its rows must come after the grid")
        tokens = fields.take_picture(lines, self.data["grid"], key)
        width = len(tokens) // len(self.data["grid"])
        if key == "regions":
            self._set(key, grid_of(tokens, width))
        elif key == "tiles":
            self._set(key, fields.tiles_of(tokens, width))
        elif key == "progress":
            self._set("marks", fields.marks_of(tokens, self.data | {"genre": self.rules[0]}))
        elif key != "solution":
            self._set(key, fields.regions_of(tokens, width))

    def _set(self, key: str, value: object) -> None:
        if key in fields.LISTS and isinstance(value, list):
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
        if genre != "persistence":
            self._check_grid(data)
        return data

    def _check_grid(self, data: Json) -> None:
        if "grid" not in data:
            raise LineError("this has no grid; start each puzzle with its genre", self.line)
        size = len(data["grid"]), len(data["grid"][0].split())
        if self.heading and self.heading.size not in (None, size, size[::-1]):
            raise LineError(
                f"the grid has {size[0]} rows of {size[1]}, unlike its heading", self.line
            )
        if self.heading and self.heading.jigsaw and "regions" not in data:
            raise LineError("a jigsaw Sudoku needs `regions:` under its grid", self.line)
        if self.doubt and self.rules == ("sudoku",) and "regions" not in data:
            raise self.doubt
        if data["genre"] in CLUED_GENRES and "rows" not in data and "cols" not in data:
            raise LineError(
                "the clues are missing: put each row's clue, then `|`, before its cells", self.line
            )

    def draft(self, halves: "list[Sheet] | None" = None) -> Draft:
        try:
            data = self.puzzle() if halves is None else _pair(self, halves)
        except InputError as error:
            return Draft(self.line.number, error)
        return Draft(self.line.number, data, self.warnings)


def _has_no_clue(value: object) -> bool:
    """Whether this is an empty margin, for which `rows:` or `cols:` may stand in."""
    return isinstance(value, list) and all(clue is None for clue in value)


def _pair(pair: Sheet, halves: list[Sheet]) -> Json:
    data, puzzles = pair.puzzle(), [half.puzzle() for half in halves]
    if len(puzzles) != 2:
        raise InputError("a pair needs two puzzles, each under the name of its genre")
    marks = data.pop("position", [])
    for prefix, half in zip(("A:", "B:"), puzzles, strict=True):
        marks += [mark if ":" in mark else prefix + mark for mark in half.pop("position", [])]
        if "malus" in half:
            data["malus"] = half.pop("malus")
    return data | {"puzzles": puzzles} | ({"position": marks} if marks else {})
