"""Ratings as one line each: a table, JSON Lines or CSV."""

import csv
import io
import json
import re
from typing import NamedTuple
from zlib import crc32

from deduce.core.puzzle import Json, fields
from deduce.core.results import Rating
from deduce.formats import Entry
from deduce.render.summary import inert

_COLUMNS = ("number", "id", "checksum", "status", "tier", "score", "hardest", "techniques", "error")
_LABEL_WIDTH = 24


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

    def outcome(self, line: str) -> str:
        """A line's tier, or else its status."""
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

    def outcome(self, line: str) -> str:
        row = dict(zip(_COLUMNS, next(csv.reader([line])), strict=True))
        return row["tier"] or row["status"]


class TableRows(Rows):
    header = f"{'No.':>6}  {'Puzzle':<{_LABEL_WIDTH}}  {'Tier':<10}  Score  Hardest"

    def start(self, item: Item) -> str:
        puzzle = item.entry.puzzle
        label = inert(puzzle.id or puzzle.title or item.identity()["checksum"]) if puzzle else "-"
        if len(label) > _LABEL_WIDTH:
            label = f"...{label[3 - _LABEL_WIDTH :]}"
        return f"{item.number:6}  {label:<{_LABEL_WIDTH}}  "

    def line(self, item: Item, result: Rating | Exception) -> str:
        if isinstance(result, Exception) or result.tier is None:
            return self.start(item) + str(_fields(result)["status"])
        tier = f"{result.tier} {result.tier_name}"
        return f"{self.start(item)}{tier:<10}  {result.score:5.2f}  {result.hardest or '-'}"

    def outcome(self, line: str) -> str:
        return re.sub(rf"^ *\d+  .{{{_LABEL_WIDTH}}}  ", "", line).split()[0]


FORMATS = {"table": TableRows(), "json": Rows(), "csv": CsvRows()}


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
