"""f-puzzles JSON, and the f-puzzles and SudokuPad links that carry it."""

import json
import re
from collections.abc import Iterable
from typing import Any

from deduce.clues.reading import is_numeral, square_of
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Square, edge_name, square_name
from deduce.core.puzzle import Json
from deduce.formats import strict_json
from deduce.formats.draft import (
    box_numbers,
    chunks,
    grid_of,
    groups,
    name_at,
    region_field,
    rules_of,
    tokens_of,
    unknown_rule,
    usual_box,
    with_position,
)

RULES = ("sudoku", "kropki", "clone", "non-consecutive", "no-touch")

_DOTS = {"white": ("difference", "1"), "black": ("ratio", "2")}
_DRAWINGS = ("line", "text", "circle", "rectangle", "cage")
_KNOWN = {
    *("size", "grid", "antiking", "nonconsecutive", "negative", "difference", "ratio", "clone"),
    *("title", "author", "ruleset", "solution", "highlightConflicts", "disabledlogic"),
    *("truecandidatesoptions", *_DRAWINGS),
}
_KNOWN_IN_CELL = {
    *("value", "given", "region", "c", "cArray", "highlight"),
    *("centerPencilMarks", "cornerPencilMarks"),
}
_RULE_WORD = re.compile("knight|king's|diagonal|consecutive|cage|thermo|arrow|orthogonal", re.I)
_CELL = re.compile(r"r\d{1,2}c\d{1,2}", re.ASCII)


def read_data(data: str, warnings: list[str]) -> Json:
    """The puzzle in the packed part of a link."""
    from deduce.formats import lz

    try:
        source = strict_json.loads(lz.decompress(data))
    except json.JSONDecodeError:
        raise InputError("the link is truncated or damaged: it does not unpack to JSON") from None
    if not isinstance(source, dict):
        raise InputError("the link is damaged: it does not unpack to a puzzle")
    return read_object(source, warnings)


def read_object(source: Json, warnings: list[str]) -> Json:
    _refuse_other_keys(source, _KNOWN)
    size, cells = _cells(source)
    clues = _dots(source) | _clones(source)
    present = {
        "kropki": "white" in clues,
        "clone": "shaded" in clues,
        "non-consecutive": source.get("nonconsecutive") and "white" not in clues,
        "no-touch": source.get("antiking"),
    }
    genre, *also = [rule for rule in RULES if present.get(rule)] or ["sudoku"]
    data: Json = {"genre": genre, "also": also} if also else {"genre": genre}
    values = [_value(cell) for cell in cells]
    givens = [
        value if cell.get("given") else "." for value, cell in zip(values, cells, strict=True)
    ]
    data |= {"grid": grid_of(givens, size)} | _regions(cells, size) | clues
    data |= {key: source[key] for key in ("title", "author") if _is_text(source.get(key))}
    if drawings := [key for key in _DRAWINGS if source.get(key)]:
        warnings.append(
            f"the drawings ({', '.join(drawings)}) are ignored; if the puzzle's rules give them "
            "a meaning, this is not the whole puzzle"
        )
    if not also and genre == "sudoku" and (word := _RULE_WORD.search(str(source.get("ruleset")))):
        warnings.append(f"the rules text mentions {quoted(word[0])}, but the data has no such rule")
    entered = [at for at, value in enumerate(values) if value != givens[at]]
    return with_position(data, [f"{name_at(at, size)}={values[at]}" for at in entered])


def _whole(value: object) -> Any:
    """The value as an integer, if it is one in another spelling: `"9"` or `9.0`."""
    digits = str(value).strip().removesuffix(".0")
    return int(digits) if is_numeral(digits) else value


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _refuse_other_keys(source: Json, known: set[str]) -> None:
    others = [key for key, value in source.items() if value and key not in known]
    if others:
        raise unknown_rule(", ".join(quoted(key) for key in others[:12]))


def _objects(value: object, what: str) -> list[Json]:
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return value
    raise InputError(f"in f-puzzles data, {what} must be a list of objects")


def _cells(source: Json) -> tuple[int, list[Json]]:
    size, grid = _whole(source.get("size")), source.get("grid")
    if type(size) is not int or not 4 <= size <= 16:
        raise InputError(f"the size of a Sudoku is from 4 to 16, not {quoted(size)}")
    rows = [_objects(row, "a row") for row in grid] if isinstance(grid, list) else []
    if [len(row) for row in rows] != [size] * size:
        raise InputError(f"the f-puzzles grid must have {size} rows of {size} cells")
    cells = [cell for row in rows for cell in row]
    for cell in cells:
        _refuse_other_keys(cell, _KNOWN_IN_CELL)
    return size, cells


def _value(cell: Json) -> str:
    value = str(_whole(cell.get("value")) or ".")
    if not re.fullmatch(r"\.|\d+", value):
        raise InputError(f"a cell's value must be a digit, not {quoted(cell['value'])}")
    return value


def _regions(cells: list[Json], size: int) -> Json:
    boxes = box_numbers(*usual_box(size))
    regions = [_whole(cell.get("region", box)) for cell, box in zip(cells, boxes, strict=True)]
    if None in regions:
        raise unknown_rule("cells that belong to no region")
    if any(type(region) is not int for region in regions):
        raise InputError("in f-puzzles data, a region must be a number")
    return region_field(regions, size)


def _squares(item: Json, key: str) -> list[Square]:
    names = item.get(key)
    if not (isinstance(names, list) and all(_CELL.fullmatch(str(n).lower()) for n in names)):
        raise InputError(f"{key} must list cells such as R1C2, not {quoted(names)}")
    return [square_of(name.lower()) for name in names]


def _dots(source: Json) -> Json:
    negative = source.get("negative") or []
    if not isinstance(negative, list) or any(rule != "ratio" for rule in negative):
        raise unknown_rule(f"the negative constraint {quoted(negative)}")
    dots: Json = {colour: _edges(source, *_DOTS[colour]) for colour in _DOTS}
    if not (negative or dots["white"] or dots["black"]):
        return {}
    if bool(negative) != bool(source.get("nonconsecutive")):
        half = "ratio" if negative else "difference (nonconsecutive)"
        raise unknown_rule(f"half of Kropki's negative rule, for {half} dots only")
    return dots if negative else dots | {"negative": False}


def _edges(source: Json, key: str, usual: str) -> list[str]:
    edges = set()
    for dot in _objects(source.get(key) or [], key):
        if str(_whole(dot.get("value")) or usual) != usual:
            raise unknown_rule(f"a {key} dot with the value {quoted(dot['value'])}")
        squares = _squares(dot, "cells")
        if len(squares) != 2:
            raise InputError(f"a {key} dot lies between two cells, not {len(squares)}")
        edges.add((min(squares), max(squares)))
    return [edge_name(*edge) for edge in sorted(edges)]


def _shape(region: Iterable[Square]) -> tuple[Square, ...]:
    squares = sorted(region)
    return tuple((row - squares[0][0], column - squares[0][1]) for row, column in squares)


def _clones(source: Json) -> Json:
    numbers: dict[tuple[Square, ...], int] = {}
    links = []
    for clone in _objects(source.get("clone") or [], "clone"):
        pair = _squares(clone, "cells"), _squares(clone, "cloneCells")
        shifts = {(a[0] - b[0], a[1] - b[1]) for a, b in zip(*pair, strict=False)}
        if len(pair[0]) != len(pair[1]) or len(shifts) != 1:
            raise unknown_rule("a clone that is turned or reflected, and no pure shift")
        one, other = (numbers.setdefault(tuple(sorted(set(r))), len(numbers)) for r in pair)
        links.append((one, other))
    # Our regions of one shape all agree, so they must all have been linked.
    if len(set(groups(len(numbers), links))) != len({_shape(region) for region in numbers}):
        raise unknown_rule("clone pairs of one shape that are not clones of each other")
    shaded = [[square_name(square) for square in region] for region in numbers]
    return {"shaded": shaded} if shaded else {}


def write(data: Json) -> str:
    """A SudokuPad link, for a puzzle whose rules are all among `RULES`."""
    from deduce.formats import lz

    size, rules = len(data["grid"]), rules_of(data)
    if "kropki" in rules and "non-consecutive" in rules:
        raise InputError("an f-puzzles link has no code for kropki together with non-consecutive")
    target: Json = {key: data[key] for key in ("title", "author") if key in data}
    target |= {"size": size, "grid": chunks(_write_cells(data, size), size)}
    if "no-touch" in rules:
        target["antiking"] = True
    if "non-consecutive" in rules:
        target["nonconsecutive"] = True
    if "kropki" in rules:
        for colour, (key, _) in _DOTS.items():
            target[key] = [{"cells": edge.upper().split("-")} for edge in data.get(colour, ())]
        if data.get("negative", True):
            target |= {"nonconsecutive": True, "negative": ["ratio"]}
    if "clone" in rules:
        target["clone"] = _write_clones(data.get("shaded", []))
    packed = lz.compress(json.dumps(target, separators=(",", ":")))
    return f"https://sudokupad.app/fpuzzles{packed}"


def _write_cells(data: Json, size: int) -> list[Json]:
    cells: list[Json] = [
        {} if token == "." else {"value": int(token), "given": True}
        for token in tokens_of(data["grid"])
    ]
    labels = tokens_of(data.get("regions", ()))
    order = sorted(set(labels), key=lambda label: (len(label), label))
    for cell, label, box in zip(cells, labels, box_numbers(*usual_box(size)), strict=False):
        if order.index(label) != box:
            cell["region"] = order.index(label)
    return cells


def _write_clones(shaded: list[list[str]]) -> list[Json]:
    by_shape: dict[tuple[Square, ...], list[Any]] = {}
    for region in shaded:
        names = [name.upper() for name in sorted(region, key=square_of)]
        by_shape.setdefault(_shape(map(square_of, region)), []).append(names)
    return [
        {"cells": first, "cloneCells": other}
        for first, *others in by_shape.values()
        for other in others
    ]
