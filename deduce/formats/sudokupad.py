"""SudokuPad's own links. What they hold as data is restated as f-puzzles JSON, and read as that."""

import re
import string
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Any

from deduce.codecs.grids import chunks, unknown_rule
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json
from deduce.formats import fpuzzles, lz, strict_json
from deduce.formats.aside import Aside

_KEYS = {
    "ce": "cells",
    "v": "value",
    "re": "regions",
    "ca": "cages",
    "t": "title",
    "l": "lines",
    "a": "arrows",
    "o": "overlays",
    "u": "underlays",
    "wp": "wayPoints",
    "te": "text",
    "cs": "cellSize",
    "vd": "videos",
}
_TOKEN = re.compile(
    r"""'(?P<single>(?:[^'\\]|\\.)*+)'|(?P<double>"(?:[^"\\]|\\.)*+")|(?P<key>\w++):"""
    r"""|(?P<word>[^\[\]{},:'"]++)|(?P<gap>\[(?=,)|,(?=[,\]]))|."""
)
_DRAWINGS = {"lines": "lines", "arrows": "arrows", "overlays": "shapes", "underlays": "shading"}
_ABOUT = ("title", "author", "rules", "solution")
_FLAGS = ("antiknight", "antiking", "nonconsecutive", "disjointgroups", "diagonal+", "diagonal-")
_KNOWN = {
    *("cells", "regions", "cages", "global", "metadata", "metaData", *_DRAWINGS, *_ABOUT, *_FLAGS),
    *("id", "cellSize", "videos", "settings", "source", "foglight", "foglink", "triggereffect"),
}
_NOTES = ("pencilMarks", "centremarks", "candidates")
_RUNS = string.digits + string.ascii_uppercase + string.ascii_lowercase[:24]
_MOST_REPAIRS, _LONGEST_REPAIRED = 100, 8_000
_DAMAGED = "the SudokuPad link is truncated or damaged; copy all of it"


def read_link(kind: str, data: str, aside: Aside) -> Json:
    if kind.lower() == "scf":
        return fpuzzles.read_object(_from_runs(data), aside)
    try:
        return read_object(_unpacked(data), aside)
    except _PackingError as error:
        for repaired in islice(_with_a_slash_doubled(data), _MOST_REPAIRS):
            with suppress(_PackingError):
                return read_object(_unpacked(repaired), aside)
        raise InputError(str(error)) from None


class _PackingError(InputError):
    pass


def _with_a_slash_doubled(data: str) -> Iterator[str]:
    """Servers and chat programs tidy the `//` of a path into `/`."""
    slashes = re.finditer("/", data) if len(data) <= _LONGEST_REPAIRED else ()
    return (data[: it.end()] + data[it.start() :] for it in slashes)


def _unpacked(data: str) -> Json:
    try:
        text = lz.decompress(data)
        source = strict_json.loads(text if re.match(r'\s*\{\s*"', text) else _as_json(text))
    except ValueError as error:
        raise _PackingError(error if isinstance(error, InputError) else _DAMAGED) from None
    if not isinstance(source, dict):
        raise _PackingError(_DAMAGED)
    return source


def _as_json(text: str) -> str:
    """Shortened JSON has single quotes, bare keys and colours, t and f, and no `{}` in a list."""

    def spelled(token: re.Match[str]) -> str:
        text = token[token.lastgroup or 0]
        match token.lastgroup:
            case "single":
                return '"' + re.sub(r"\\(.)", lambda it: it[it[1] == "'"], text) + '"'
            case "key":
                return f'"{_KEYS.get(text, text)}":'
            case "gap":
                return text + "{}"
            case "word" if re.fullmatch(r"#[0F]|[0-9a-fA-F]{6}", text):
                return f'"{text}"'
        return {"t": "true", "f": "false"}.get(text, text)

    return _TOKEN.sub(spelled, text)


def _from_runs(data: str) -> Json:
    """Each letter is a digit and the blanks after it. Letters for rules follow, and then texts."""
    digits, (packed, star, rest) = "", data.partition("*")
    for at, letter in enumerate(packed):
        if len(digits) >= 81 and not star:
            rest = packed[at:]
            break
        if letter not in _RUNS:
            raise InputError(_DAMAGED)
        blanks, digit = divmod(_RUNS.index(letter), 10)
        digits += f"{digit}{'0' * blanks}"
    if len(digits) < 81 or digits[81:].strip("0"):
        raise InputError(_DAMAGED)
    cells = [{"value": int(it), "given": True} if it != "0" else {} for it in digits[:81]]
    source: Json = {"size": 9, "grid": chunks(cells, 9)}
    for flag, text in re.findall(r"(\w)((?<=[at])(?:[^*]|\*\*)*+\*?)?", re.split("[?&#]", rest)[0]):
        if flag in "at":
            source["author" if flag == "a" else "title"] = re.sub(r"\*(\*?)", r"\1", text)
        elif flag == "x":
            source |= {"diagonal+": True, "diagonal-": True}
        elif flag == "w":
            spans = product((range(1, 4), range(5, 8)), repeat=2)
            windows = ([square_name((r, c)) for r, c in product(*span)] for span in spans)
            source["extraregion"] = [{"cells": window} for window in windows]
        else:
            raise unknown_rule(f"the scf flag {quoted(flag)}")
    return source


def read_object(source: Json, aside: Aside) -> Json:
    try:
        restated = _restated(source, aside)
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError):
        raise InputError(
            "this SudokuPad puzzle is damaged: its cells or regions are amiss"
        ) from None
    return fpuzzles.read_object(restated, aside)


def _restated(source: Json, aside: Aside) -> Json:
    if others := [quoted(key) for key, value in source.items() if value and key not in _KNOWN]:
        raise unknown_rule(", ".join(others[:12]))
    cages = [cage for cage in source.get("cages") or () if cage]
    about = source | (source.get("metadata") or source.get("metaData") or {}) | _remarks(cages)
    cages = [cage for cage in cages if cage.get("cells")]
    boxes = [cage for cage in cages if cage.get("style") == "box"]
    regions = [*filter(any, source.get("regions") or ())] or [box["cells"] for box in boxes]
    grid = _Grid(source["cells"], regions)
    cages = [(grid.squares(cage["cells"]), cage) for cage in cages]
    if about.get("norowcol") and not grid.lines <= {frozenset(squares) for squares, _ in cages}:
        raise unknown_rule("digits may repeat in rows and columns (norowcol)")
    target: Json = {"size": grid.size, "grid": grid.cells, **_texts(about)}
    for flag in (*(source.get("global") or ()), *filter(about.get, _FLAGS)):
        # With its marks only drawn, a rule about where there are none would be another rule.
        if flag not in _FLAGS or (flag == "nonconsecutive" and source.get("overlays")):
            raise unknown_rule(f"{quoted(flag)}, whose marks SudokuPad holds only as a drawing")
        target[flag] = True
    unused = {name for squares, cage in cages for name in _add_cage(squares, cage, grid, target)}
    unused |= {"the pencil marks"} if grid.has_notes else set()
    drawn = [name for key, name in _DRAWINGS.items() if _has_more(source.get(key), grid, target)]
    aside.unused += [f"the drawings ({', '.join(drawn)})"] * bool(drawn) + sorted(unused)
    return target


def _remarks(cages: list[Json]) -> Json:
    """A cage with no cells holds a field such as the title. Rules may take several."""
    found: Json = {}
    for cage in (cage for cage in cages if not cage.get("cells")):
        name, _, text = str(cage.get("value")).partition(":")
        found[name] = f"{found.get(name, '')} {text.strip()}".strip() * (text.strip() != "false")
    return found


def _texts(about: Json) -> Json:
    texts = {key.replace("rules", "ruleset"): about[key] for key in _ABOUT if about.get(key)}
    return {
        key: " ".join(map(str, it)) if isinstance(it, list) else str(it)
        for key, it in texts.items()
    }


class _Grid:
    """The Sudoku is where the regions are. Cells round it are a margin."""

    def __init__(self, rows: list[list[Json]], regions: list[list[list[int]]]) -> None:
        owners = {(r, c): number for number, it in enumerate(regions) for r, c in it}
        if not owners:
            raise InputError("this SudokuPad puzzle has no boxes or regions, so it is no Sudoku")
        (self.top, self.left), self.size = min(owners), len(regions)
        span = range(self.size)
        if self.size**2 != sum(map(len, regions)) or len({*self.squares(owners)}) != self.size**2:
            raise InputError("the regions of this SudokuPad puzzle do not divide a square grid")
        self.lines = {frozenset((r, c)[::way] for c in span) for r in span for way in (1, -1)}
        self.houses = self.lines | {frozenset(self.squares(region)) for region in regions}
        self.diagonals = {
            frozenset((r, r) for r in span): "diagonal-",
            frozenset((r, self.size - 1 - r) for r in span): "diagonal+",
        }
        cells = {(r, c): cell or {} for r, row in enumerate(rows) for c, cell in enumerate(row)}
        if outside := [
            it["value"] for at, it in cells.items() if at not in owners and "value" in it
        ]:
            raise unknown_rule(f"the clue {quoted(outside[0])} outside the grid")
        self.has_notes = any(cell.get(key) for cell in cells.values() for key in _NOTES)
        own = [
            {"value": cells[at].get("value"), "given": True, "region": owners[at]}
            for at in sorted(owners)
        ]
        self.cells = chunks(own, self.size)

    def squares(self, cells: Any) -> list[Square]:
        """None at all, if one lies outside."""
        squares = [(r - self.top, c - self.left) for r, c in cells]
        is_inside = all(type(at) is int and 0 <= at < self.size for it in squares for at in it)
        return squares if is_inside else []


def _add_cage(squares: list[Square], cage: Json, grid: _Grid, target: Json) -> Iterator[str]:
    """Yields what is not used of it. An outlined cage with a number is a killer's by custom."""
    label = "" if cage.get("value") is None else str(cage["value"]).strip()
    total = str(cage["sum"]) if cage.get("sum") else label if label.isdigit() else ""
    names, whole = [*map(square_name, squares)], frozenset(squares)
    if label.lower() in ("fow", "foglight") or (whole in grid.houses and not label and not total):
        return
    if label not in ("", total):
        yield "the labels of cages"
    if total and cage.get("unique") is False:
        raise unknown_rule("a cage with a sum, in which digits may repeat")
    if not squares or not (total or cage.get("unique")):
        yield "the cages that state no rule"
    elif not total and whole in grid.diagonals:
        target[grid.diagonals[whole]] = True
    elif not total and len(whole) == grid.size:
        target.setdefault("extraregion", []).append({"cells": names})
    else:
        target.setdefault("killercage", []).append({"cells": names, "value": total or None})


def _has_more(drawings: Any, grid: _Grid, target: Json) -> bool:
    """Whether there is anything but the long diagonals, where those are a rule."""
    (top, left), size = (grid.top, grid.left), grid.size
    ends = {
        "diagonal-": [[top, left], [top + size, left + size]],
        "diagonal+": [[top, left + size], [top + size, left]],
    }
    known = [line[::way] for flag, line in ends.items() if flag in target for way in (1, -1)]
    return any(drawing and drawing.get("wayPoints") not in known for drawing in drawings or ())
