"""Walks through a source, and hands each part of it to the reader of its format.

JSON and bare Sudoku lines, which fill the large banks, are dealt with here. Everything else goes
to `mixed`, which is imported only when it is needed.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from deduce.codecs.grids import grid_of
from deduce.core.errors import MAX_PUZZLE_BYTES, MAX_TRACE_BYTES, InputError
from deduce.formats import native, strict_json
from deduce.formats.draft import SUDOKU, Draft, NothingFoundError, Scan
from deduce.formats.source import Line, Lines, too_large
from deduce.formats.sudoku.sequels import joined

if TYPE_CHECKING:
    from deduce.formats.mixed import MixedReader

_JSON = re.compile(r'\{\s*+(?:["\'}]|\w+\s*:|[^\d\s])|\{\s*+\Z|\[\s*+(?:[{\["]|\]?\Z)')
_BARE_SUDOKU = re.compile(r"[\d.]{81}", re.ASCII)


class Scanner:
    """One pass through one source."""

    def __init__(self, lines: Lines, genre: str | None) -> None:
        self._scan = Scan(lines, genre)
        self._mixed: MixedReader | None = None

    def drafts(self) -> Iterator[Draft]:
        return joined(self._counted())

    def _counted(self) -> Iterator[Draft]:
        for draft in self._parts():
            self._scan.found += 1
            self._scan.lines.allow()
            yield draft
        if not self._scan.found:
            raise self._mixed.why_nothing() if self._mixed else NothingFoundError("it is empty")

    def _parts(self) -> Iterator[Draft]:
        for line in self._scan.lines:
            text = line.text
            if not text and "\t" not in line.raw:
                self._scan.after_blank = True
                continue
            try:
                yield from self._read(line, text)
            except InputError as error:
                yield Draft(line.number, error)
            self._scan.after_blank = not text
        yield from self._finish()

    def _read(self, line: Line, text: str) -> Iterator[Draft]:
        if _JSON.match(text):
            yield from self._finish()
            after_json, self._scan.bank = self._scan.bank == "json", "json"
            document = strict_json.take_text(
                line, self._scan.lines, MAX_TRACE_BYTES, after_json, native.holds_more_than_a_puzzle
            )
            self._scan.bank = "" if "\n" in document else "json"
            yield from native.read(document, line, self._scan.genre)
        elif len(text) > MAX_PUZZLE_BYTES and not text.startswith("<"):
            yield from self._finish()
            raise too_large()
        elif _BARE_SUDOKU.fullmatch(text) and (not self._mixed or self._mixed.is_idle()):
            self._scan.bank, self._scan.full_line = "text", line.number
            grid = grid_of(text.replace("0", "."), 9)
            yield Draft(line.number, {"genre": self._scan.genre or SUDOKU, "grid": grid})
        else:
            if not self._mixed:
                from deduce.formats.mixed import MixedReader

                self._mixed = MixedReader(self._scan)
            yield from self._mixed.read(line)

    def _finish(self) -> Iterator[Draft]:
        return self._mixed.finish() if self._mixed else iter(())
