"""Ratings as one line each: a table, JSON Lines or CSV."""

import csv
import io
import json
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from deduce.cli.tables import Column, table, titles
from deduce.core.puzzle import Json, fields
from deduce.core.results import Rating
from deduce.formats import Entry
from deduce.render.summary import inert

_COLUMNS = (
    "number",
    "id",
    "checksum",
    "status",
    "tier",
    "score",
    "hardest",
    "techniques",
    "error",
    "grade",
)
_NARROWEST_LABEL, _WIDEST_LABEL = 24, 60


class Item(NamedTuple):
    """An entry of the input, with its number from 1."""

    number: int
    entry: Entry

    @property
    def place(self) -> str:
        return self.entry.place

    def identity(self) -> Json:
        """The fields that do not depend on solving, by which `--resume` knows its input."""
        puzzle = self.entry.puzzle
        text = json.dumps(fields(puzzle), sort_keys=True) if puzzle else ""
        checksum = (
            f"c{crc32(text.encode()):08x}"  # the letter keeps a spreadsheet from reading 12e34
        )
        return {"number": self.number, "id": puzzle and puzzle.id, "checksum": checksum}


class Rows:
    """JSON Lines, and the base of the other formats."""

    header = ""

    def may_open_with(self, text: str) -> bool:
        """Whether this may be a file of ours that was cut off in its first line."""
        opening = self.header or '{"number": 1,'
        return opening.startswith(text[: len(opening)])

    def start(self, item: Item) -> str:
        """How an item's line begins, whatever its rating."""
        return json.dumps(item.identity())[:-1]

    def line(self, item: Item, result: Rating | Exception) -> str:
        return json.dumps(item.identity() | _fields(result))

    def outcome(self, item: Item, line: str) -> str:
        """The tier on an item's line, or else its status."""
        row = json.loads(line)
        return str(row.get("tier") or row["status"])


class CsvRows(Rows):
    header = ",".join(_COLUMNS)

    def start(self, item: Item) -> str:
        return _csv_line(list(item.identity().values()))

    def line(self, item: Item, result: Rating | Exception) -> str:
        row = item.identity() | _fields(result)
        row["techniques"] = " ".join(f"{id}:{n}" for id, n in row.get("techniques", {}).items())
        return _csv_line([row.get(column) for column in _COLUMNS])

    def outcome(self, item: Item, line: str) -> str:
        row = dict(zip(_COLUMNS, next(csv.reader([line])), strict=True))
        return row["tier"] or row["status"]


class TableRows(Rows):
    """The first items set the columns' widths, since the rest have not been read yet."""

    def __init__(self, first: Sequence[Item]) -> None:
        widest = max((len(_label(item)) for item in first), default=0)
        self._columns = (
            Column("No.", "right", 6),
            Column("Puzzle", least=min(max(widest, _NARROWEST_LABEL), _WIDEST_LABEL)),
            Column("Tier", least=10),
            Column("Score", "right", 5),
            Column("Grade", least=9),
            Column("Hardest"),
        )
        self.header = table(self._columns, [titles(self._columns)])

    def start(self, item: Item) -> str:
        return self._line(item) + "  "

    def line(self, item: Item, result: Rating | Exception) -> str:
        if isinstance(result, Exception) or result.tier is None:
            return self._line(item, _fields(result)["status"])
        tier = f"{result.tier} {result.tier_name}"
        return self._line(
            item, tier, f"{result.score:.2f}", str(result.grade), result.hardest or "-"
        )

    def outcome(self, item: Item, line: str) -> str:
        return line.removeprefix(self.start(item)).split()[0]

    def _line(self, item: Item, *cells: str) -> str:
        return table(self._columns, [(item.number, _label(item), *cells)])


def rows_for(format: str, first: Sequence[Item]) -> Rows:
    return TableRows(first) if format == "table" else CsvRows() if format == "csv" else Rows()


def _label(item: Item) -> str:
    puzzle = item.entry.puzzle
    return inert(puzzle.id or puzzle.title or item.identity()["checksum"]) if puzzle else "-"


def _fields(result: Rating | Exception) -> Json:
    if isinstance(result, Exception):
        return {"status": "error", "error": str(result)}
    return result.to_json()


def _csv_line(values: list[object]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="").writerow(map(_csv_text, values))
    return out.getvalue()


def _csv_text(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = inert(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
