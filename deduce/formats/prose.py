"""Text that is no puzzle: a title to pass over, or a bad line in a bank to report."""

import re

from deduce.core.errors import InputError, quoted
from deduce.formats import links
from deduce.formats.draft import NothingFoundError, Scan
from deduce.formats.source import Line

# What names the puzzle below it, or reports on the one above it, as qqwing does.
_LABEL = re.compile(
    r".*:|[a-z][a-z /]{2,40}: [\w. /]{1,15}|(?:puzzle|grid|sudoku|level|no\.?)\s*#?\d+.{0,40}"
    r"|.*solutions? to the puzzle.*",
    re.I,
)
_BROKEN_JSON = re.compile(r'"\s*:\s*["\[]|^[{}]|[\]"]\s*}$')


class Prose:
    """What one source's titles looked like, which tells a later title from a bad line."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._titles: set[str] = set()
        self._first: Line | None = None

    def fault(self, line: Line) -> InputError | None:
        """What is wrong with the line, if it stands where a puzzle should."""
        text, scan = line.text, self._scan
        shape = re.sub(r"\d+", "", text[:200])
        if _BROKEN_JSON.search(text):
            return InputError("not valid JSON: this line is not part of any object")
        if scan.bank and not self._is_title(text, shape, scan.after_blank):
            what = "valid JSON" if scan.bank == "json" else "a Sudoku line of 81 cells or a link"
            return InputError(links.advice(text) or f"{quoted(text)} is not {what}")
        if not scan.found and self._heads_json_lines():
            return InputError(f"{quoted(text)} is not valid JSON")
        if not scan.found:
            self._titles.add(shape)
            self._first = self._first or line
        return None

    def _heads_json_lines(self) -> bool:
        lines = self._scan.lines
        if not lines.adjoining().text.startswith('{"'):
            return False
        first = next(lines)
        second = lines.adjoining()
        lines.put_back(first)
        return second.raw.startswith("{")

    def _is_title(self, text: str, shape: str, after_blank: bool) -> bool:
        if self._scan.bank == "json" or links.advice(text):
            return False
        if shape in self._titles or _LABEL.fullmatch(text):
            return True
        following = self._scan.lines.peek() if after_blank else None
        above_a_grid = following is not None and len(following.text) < 30
        return after_blank and (bool(self._titles) or self._scan.found == 1 or above_a_grid)

    def why_nothing(self) -> InputError:
        if not self._first:
            return NothingFoundError("it holds no puzzle")
        if advice := links.advice(self._first.text):
            return InputError(advice)
        return NothingFoundError(
            f"it holds no puzzle in a known format: it starts {quoted(self._first.text)}"
        )
