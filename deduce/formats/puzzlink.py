"""puzz.link and pzv links: `KIND/WIDTH/HEIGHT/BODY`."""

import re
from collections.abc import Sequence

from deduce.clues.reading import is_numeral, whole_number
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.draft import (
    SHAPES,
    check_size,
    chunks,
    grid_of,
    tokens_of,
    unknown_rule,
)
from deduce.formats.puzzlink_codes import EMPTY, UNKNOWN, Body, write_numbers, write_packed

KINDS = {
    "sudoku": "sudoku",
    **dict.fromkeys(("mashu", "masyu", "pearl"), "masyu"),
    "yinyang": "yin-yang",
    **dict.fromkeys(("cave", "bag", "corral"), "cave"),
    **dict.fromkeys(("trainstations", "simpleloop"), "railway"),
    "ubahn": "underground",
    "doppelblock": "doppelblock",
    "japanesesums": "japanese-sums",
}
SUDOKU_SIZES = (4, 6, 9, 16)

_NAMESAKES = {
    "kropki": "it has no boxes",
    "parquet": "it is a shading puzzle",
    "pmemory": "it is a snake puzzle",
}
_CIRCLES = ".wb"


def genre_of(kind: str) -> str:
    if kind in _NAMESAKES:
        raise InputError(f"puzz.link's {kind} is not our genre of that name: {_NAMESAKES[kind]}")
    if kind not in KINDS:
        raise InputError(f"puzz.link's {quoted(kind)} is not a genre that deduce solves")
    return KINDS[kind]


def variant_error(genre: str, flag: str) -> InputError:
    if flag == "f" and genre == "masyu":
        return unknown_rule("the variant flag 'f' (the loop visits every cell)")
    return unknown_rule(f"the variant flag {quoted(flag)}, whose rules are not stated")


def margin_depths(genre: str, height: int, width: int) -> tuple[int, int]:
    """How many clue slots each column, and each row, has."""
    if genre == "japanese-sums":
        return (height + 1) // 2, (width + 1) // 2
    depth = {"doppelblock": 1, "underground": len(SHAPES)}.get(genre, 0)
    return depth, depth


def clue_of(genre: str, slots: Sequence[str]) -> object:
    """A line's clue, from its slots listed from the grid outwards."""
    if genre == "japanese-sums":
        sums = [slot for slot in reversed(slots) if slot != EMPTY]
        return [slot if slot == UNKNOWN else whole_number(slot, "a sum") for slot in sums] or None
    counts = {
        shape: whole_number(slot, "a clue")
        for shape, slot in zip(SHAPES, slots, strict=False)
        if slot not in (EMPTY, UNKNOWN)
    }
    return (counts or None) if genre == "underground" else counts.get(SHAPES[0])


def puzzle_of(genre: str, cells: Sequence[str], width: int) -> Json:
    """The puzzle with these cells, once what puzz.link allows and we do not has been refused."""
    if genre == "sudoku" and (width not in SUDOKU_SIZES or len(cells) != width * width):
        size = f"{len(cells) // width}x{width}"
        raise InputError(f"a puzz.link Sudoku is read at sizes 4, 6, 9 and 16, not {size}")
    if genre != "cave" and UNKNOWN in cells:
        raise unknown_rule(f"'?', an unknown number, in a cell of {genre}")
    if genre == "railway":
        cells = ["+" if cell == "0" else cell for cell in cells]
    return {"genre": genre, "grid": grid_of(cells, width)}


def digits_field(text: str) -> Json:
    largest = whole_number(text, "the largest digit")
    if largest > 16:
        raise InputError(f"Japanese Sums takes at most 16 different numbers, not {largest}")
    return {"digits": list(range(1, largest + 1))}


def read(query: str) -> Json:
    kind, *parts = re.split(r"""[\s&#)>\]"',;|`]""", query.lower(), maxsplit=1)[0].split("/")
    kind = kind.removesuffix("_edit").removesuffix("_play")
    genre = genre_of(kind)
    if parts and not parts[0]:
        del parts[0]
    if parts and parts[0] and not parts[0].isdigit():
        raise variant_error(genre, parts[0])
    if len(parts) < (4 if genre == "japanese-sums" else 3):
        raise InputError("the link is truncated: its size or its grid is missing")
    width, height = whole_number(parts[0], "the width"), whole_number(parts[1], "the height")
    check_size(height, width)
    extra = digits_field(parts.pop(2)) if genre == "japanese-sums" else {}
    body = Body(parts[2])
    top, left = margin_depths(genre, height, width)
    if top:
        slots = body.numbers(top * width + left * height)
        extra["rows"] = [clue_of(genre, line) for line in chunks(slots[top * width :], left)]
        extra["cols"] = [clue_of(genre, line) for line in chunks(slots[: top * width], top)]
    return puzzle_of(genre, _read_cells(kind, body, height * width), width) | extra


def _read_cells(kind: str, body: Body, count: int) -> list[str]:
    if KINDS[kind] in ("masyu", "yin-yang"):
        return body.packed(count, _CIRCLES)
    if kind == "simpleloop":
        return body.packed(count, ".#")
    if kind in ("ubahn", "doppelblock", "japanesesums") and not body.goes_on():
        return [EMPTY] * count
    if kind == "ubahn":
        return body.packed(count, ".x")
    cells = body.numbers(count)
    if kind == "trainstations" and body.goes_on():
        mask = body.packed(count, ".#")
        return [cell if black == EMPTY else black for cell, black in zip(cells, mask, strict=True)]
    return cells


def write(data: Json) -> str:
    genre, cells = data["genre"], tokens_of(data["grid"])
    height, width = len(data["grid"]), len(cells) // len(data["grid"])
    kind = next(kind for kind, ours in KINDS.items() if ours == genre)
    if genre == "railway" and set(cells) <= {EMPTY, "#"}:
        kind = "simpleloop"
    top, left = margin_depths(genre, height, width)
    body = ""
    if top:
        slots = _slots(data.get("cols") or [None] * width, top, "column")
        body = write_numbers(slots + _slots(data.get("rows") or [None] * height, left, "row"))
    if genre == "japanese-sums":
        if sorted(data["digits"]) != list(range(1, len(data["digits"]) + 1)):
            raise InputError("a puzz.link link has no code for digits other than 1, 2, 3 and so on")
        body = f"{len(data['digits'])}/{body}"
    if not top or set(cells) != {EMPTY}:
        body += _write_cells(kind, cells)
    # Chat programs take a final full stop for the end of a sentence.
    return f"https://puzz.link/p?{kind}/{width}/{height}/{body}{'/' * body.endswith('.')}"


def _slots(clues: list[object], depth: int, line: str) -> list[str]:
    slots: list[str] = []
    for number, clue in enumerate(clues, 1):
        if isinstance(clue, dict):
            values = [clue.get(shape, EMPTY) for shape in SHAPES]
        else:
            values = clue[::-1] if isinstance(clue, list) else [EMPTY if clue is None else clue]
        if not 0 < len(values) <= depth:
            raise InputError(f"a puzz.link link has no code for the clue {clue} of {line} {number}")
        slots += [*map(str, values), *EMPTY * (depth - len(values))]
    return slots


def _write_cells(kind: str, cells: list[str]) -> str:
    if kind in ("mashu", "yinyang"):
        return write_packed(cells, _CIRCLES)
    if kind == "simpleloop":
        return write_packed(cells, ".#")
    if kind == "ubahn":
        if exits := sorted(set(cells) - {EMPTY, "x"}):
            raise InputError(f"a puzz.link link has no code for the given {quoted(exits[0])}")
        return write_packed(cells, ".x")
    if kind != "trainstations":
        return write_numbers(cells)
    numbers = ["0" if cell == "+" else cell if is_numeral(cell) else EMPTY for cell in cells]
    mask = [cell if cell == "#" else EMPTY for cell in cells]
    return write_numbers(numbers) + (write_packed(mask, ".#") if "#" in mask else "")
