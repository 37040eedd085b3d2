"""A printed board as marks at places. Its labels say where each row and column is."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, zip_longest

from deduce.core.board import Point
from deduce.core.errors import InputError
from deduce.core.geometry import Square
from deduce.formats.draft import check_cells
from deduce.formats.source import Line, LineError, Lines
from deduce.formats.typed.heading import heading_of

STROKES = "─-╋╴-╿"

_TOP = re.compile(r"[┌┏]\S{3,}")
_BOTTOM = re.compile("[└┗]")
_LATER_TOP = re.compile(r"[─━┄┬┯┳┌]\S{3,}")
_RUN = re.compile(rf"\([\d/]+\)|█{{1,3}}|▐\d*▌|[^\s{STROKES}█▐]+")
_NUMBERS = re.compile(r"\s*1(?: +\d+)*\s*|\s*c1(?: +c\d+)*\s*")
_LATER_NUMBERS = re.compile(r"(?!1\b)[\d ]+")
_ROW_LABEL = re.compile(r"\sr\d+\s*\Z")
_SIDE = re.compile(r"\s{0,4}[AB]: ")
_CAPTION = re.compile(r"([AB]): +([^.]+?)(?:\. (.+?))?(?=\s{3,}B: |\s*\Z)")
_LEGEND = re.compile(r"[A-Z][a-z ]+: r\d|r[\d.]+c[\d.]+…|[^:]*[a-z]{3}[^:]*\Z")
_MARGIN = re.compile(r"(?:[\d?┼┬─┌↖↗↘↙]{1,4}(?: +|\Z))++")
_DEEPEST_MARGIN = 20


def halves(line: Line, lines: Lines) -> tuple[str, list[Line]] | None:
    """The side that a caption like `A: Cave` names, and each half's lines under its genre."""
    captions = list(_CAPTION.finditer(line.raw[:400])) if _SIDE.match(line.raw) else []
    if not captions or not all(heading_of(caption[2]) for caption in captions):
        return None
    block = []
    while captions[1:] and lines.adjoining().text:
        block.append(next(lines))
    cuts = [0, *(caption.start() for caption in captions[1:]), None]
    parted = []
    for caption, start, stop in zip(captions, cuts, cuts[1:], strict=False):
        parted += [Line(line.number, text) for text in (caption[2], caption[3]) if text]
        parted += [Line(number, raw[start:stop]) for number, raw in block]
    return captions[0][1], parted


def take(first: Line, lines: Lines) -> "Printout | None":
    """The board that starts at this line, if it is framed and labelled as ours are."""
    taken = _down_to(_TOP, first, lines)
    top, frame = len(taken) - 1, _TOP.search(taken[-1].raw)
    below = lines.adjoining().raw if frame else ""
    is_footed = bool(_ROW_LABEL.search(below))
    is_headed = top and frame and _NUMBERS.fullmatch(taken[-2].raw)
    if not frame or not (is_footed or (is_headed and below[: frame.start()].strip() in "1")):
        lines.put_back(*taken[1:])
        return None
    while lines.adjoining().text and not _BOTTOM.match(taken[-1].raw, frame.start()):
        taken.append(next(lines))
    depth = len(taken) - top
    while is_footed and "c" not in taken[-1].raw and lines.adjoining().text:
        taken.append(next(lines))
    text, top = _with_bands([line.raw for line in taken], top, is_footed, lines)
    legend = ""
    while _LEGEND.match(raw := lines.adjoining().raw.strip()) and not heading_of(raw):
        legend += f" {next(lines).raw}"
    try:
        return Printout(text, top, top + depth - 1, frame.start(), legend)
    except InputError as error:
        raise LineError(str(error), first) from None


def _down_to(frame: re.Pattern[str], first: Line, lines: Lines) -> list[Line]:
    """The lines of labels and clues from `first` on, and the line under them."""
    taken = [first]
    while len(taken) <= _DEEPEST_MARGIN and not frame.search(taken[-1].raw):
        if not _MARGIN.fullmatch(taken[-1].text):
            break
        taken.append(next(lines, Line(0, "")))
    return taken


def _with_bands(text: list[str], top: int, is_footed: bool, lines: Lines) -> tuple[list[str], int]:
    """A board that is too wide for the page goes on under itself, with its next columns."""
    # Where lines run along the sides, each part has a whole frame, which stands clear of them.
    rim = 2 * bool(re.match(r"\s*┆ ·", text[top + 1] if text[top + 1 :] else ""))
    while (rim or text[top].rstrip()[-1] not in "┐┓") and not lines.adjoining().text:
        if not lines.peek():
            break
        band = _down_to(_LATER_TOP, next(lines), lines)
        start, frame = len(band) - 1, _LATER_TOP.search(band[-1].raw)
        if not frame or not (is_footed or _LATER_NUMBERS.fullmatch(band[0].text)):
            lines.put_back(Line(0, ""), *band)
            break
        more = [line.raw for line in (*band, *islice(lines, len(text) - top - 1))]
        cut, rise = len(text[top].rstrip()) - 1 - rim, start - top
        pairs = zip_longest([""] * rise + text, [""] * -rise + more, fillvalue="")
        text = [one[:cut].ljust(cut) + other[frame.start() + rim :] for one, other in pairs]
        top = max(top, start)
    return text, top


class Printout:
    def __init__(self, text: list[str], top: int, bottom: int, left: int, legend: str) -> None:
        self.text, self.legend, self._top, self._bottom = text, legend, top, bottom
        self._left, self._right = left, len(text[top].rstrip()) - 1
        self.is_ruled = text[top][left] == "┏"
        """Every cell has a border, so a region's is heavy."""
        self._labels = len(text) - 1 if any(map(_ROW_LABEL.search, text)) else top - 1
        self.ys = [y for y in range(top + 1, bottom) if self._is_labelled(text[y])]
        is_closed = text[top][self._right] in "┐┓" and _BOTTOM.match(text[bottom], left)
        if not (is_closed and self.ys and _NUMBERS.fullmatch(text[self._labels])):
            raise InputError("this is only part of a board; `convert --to text` writes it whole")
        numbers = [re.findall(r"\d+", text[y])[-(self._labels > top)] for y in self.ys]
        if numbers != [str(number) for number in range(1, len(numbers) + 1)]:
            raise InputError("the rows of this board are not numbered one by one")
        self.xs = self._columns()
        self.size = len(self.ys), len(self.xs)
        check_cells(len(self.ys) * len(self.xs))

    def _is_labelled(self, text: str) -> bool:
        if self._labels > self._top:
            return bool(_ROW_LABEL.search(text))
        return text[: self._left].strip().isdecimal()

    def _columns(self) -> list[int]:
        """A narrow board labels only every fifth, so the others have to fit in between."""
        labels = re.finditer(r"c?(\d{1,9})", self.text[self._labels])
        known = {int(it[1]) - 1: it.start() + len(it[0]) // 2 for it in labels}
        first = known[0]
        rows = [[*_RUN.finditer(self.text[y], self._left + 1, self._right)] for y in self.ys]
        faces = [min(column, key=lambda it: len(it[0])) for column in zip(*rows, strict=False)]
        is_full = len(set(map(len, rows))) == 1
        for xs in (
            list(known.values()),
            [it.start() + (len(it[0]) - 1) // 2 for it in faces if is_full],
            list(range(first, self._right - (first - self._left) + 1, 2)),
        ):
            if all(at < len(xs) and xs[at] == x for at, x in known.items()):
                return xs
        raise InputError("the columns of this board do not line up with their numbers")

    def _column(self, run: re.Match[str]) -> float:
        """A wide mark on a corner may reach under a column, but its middle is between two."""
        middle = run.start() + len(run[0]) // 2
        if run[0][0] == "(" and middle not in self.xs:
            return bisect_left(self.xs, middle) - 0.5
        at = bisect_left(self.xs, run.start())
        return at if at < len(self.xs) and self.xs[at] < run.end() else at - 0.5

    def _row(self, y: int) -> float:
        at = bisect_left(self.ys, y)
        return at if self.ys[at : at + 1] == [y] else at - 0.5

    def inside(self) -> Iterator[tuple[Point, str]]:
        """What is written in the frame. Half a row or a column is between two."""
        for y in range(self._top, self._bottom + 1):
            for run in _RUN.finditer(self.text[y], self._left, self._right + 1):
                yield (self._strip(y), self._column(run)), run[0]

    def _strip(self, y: int) -> float:
        """Where candidates make a row several lines high, the borders part the rows."""
        if y in self.ys or not self.is_ruled or self._is_border(y):
            return self._row(y)
        above = int(self._row(y) - 0.5)
        is_cut_off = above < 0 or any(map(self._is_border, range(self.ys[above], y)))
        return above + is_cut_off

    def _is_border(self, y: int) -> bool:
        return bool(re.search("[─━]", self.text[y][self._left : self._right]))

    def outside(self) -> Iterator[tuple[Square, int, str]]:
        """What is written in the margins, in reading order: its square, its indent and its text."""
        rows, cols = self.size
        for y, text in enumerate(self.text):
            if y == self._labels or (self._labels < self._top):
                continue
            r = y - self._top if y < self._top else y - self._bottom + rows - 1
            r = int(self._row(y)) if self._top <= y <= self._bottom else r
            runs = list(re.finditer(r"\S+", _ROW_LABEL.sub("", text)))
            before = [run for run in runs if run.end() <= self._left]
            after = [run for run in runs if run.start() > self._right]
            yield from (((r, c), it.start(), it[0]) for c, it in enumerate(before, -len(before)))
            for run in runs if not self._top <= y <= self._bottom else ():
                if run not in before and run not in after:
                    if (column := self._column(run)) % 1:
                        raise InputError(f"the clue {run[0]!r} is not in line with a column")
                    yield (r, int(column)), run.start(), run[0]
            yield from (((r, c), it.start(), it[0]) for c, it in enumerate(after, cols))

    def at(self, square: Square) -> str:
        x = self.xs[square[1]]
        return self.text[self.ys[square[0]]][x : x + 1]

    def between(self, one: Square, other: Square) -> str:
        """The characters between two neighbours, which are in reading order."""
        y, x = self.ys[one[0]], self.xs[one[1]]
        if one[0] == other[0]:
            return self.text[y][x + 1 : self.xs[other[1]]]
        under = self.text[y + 1 : self.ys[other[0]]]
        # A label or a sign may stand on a border, which then shows beside it.
        return "".join(it[x - 1 : x + 2] if _RUN.match(it, x) else it[x : x + 1] for it in under)
