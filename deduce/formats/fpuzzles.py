"""f-puzzles JSON, and the f-puzzles and SudokuPad links that carry it."""

import json
import re
from collections.abc import Callable

from deduce.codecs import FPuzzles, NegativeKey
from deduce.codecs.codes import no_code
from deduce.codecs.fpuzzles import DRAWS_A_RULE, cells_of, region_numbers, whole
from deduce.codecs.grids import (
    box_numbers,
    chunks,
    grid_of,
    name_at,
    region_field,
    tokens_of,
    unknown_rule,
    unwritten,
    usual_box,
)
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats import strict_json
from deduce.formats.aside import Aside
from deduce.formats.declared import codecs
from deduce.formats.draft import with_position

_DRAWINGS = ("line", "text", "circle", "rectangle", "cage")
_KNOWN = {
    *("size", "grid", "negative", "title", "author", "ruleset", "solution", *_DRAWINGS),
    *("highlightConflicts", "disabledlogic", "truecandidatesoptions"),
    *("metadata", "successMessage"),
}
_METADATA_RULES = ("antiknight", "antiking", "nonconsecutive", "norowcol")
_IN_A_CAGE = {"cells", "value", "outlineC", "fontC"}
_KNOWN_IN_CELL = {
    *("value", "given", "region", "c", "cArray", "highlight"),
    *("centerPencilMarks", "cornerPencilMarks"),
}


def read_data(data: str, aside: Aside) -> Json:
    """The puzzle in the packed part of a link."""
    from deduce.formats import lz

    try:
        source = strict_json.loads(lz.decompress(data))
    except json.JSONDecodeError:
        raise InputError("the link is truncated or damaged: it does not unpack to JSON") from None
    if not isinstance(source, dict):
        raise InputError("the link is damaged: it does not unpack to a puzzle")
    return read_object(source, aside)


def read_object(source: Json, aside: Aside) -> Json:
    cells, rules, size = cells_of(source), _rules(source), whole(source["size"])
    genre, *also = rules
    data: Json = {"genre": genre, "also": also} if also else {"genre": genre}
    values = [_value(cell) for cell in cells]
    givens = [
        value if cell.get("given") else "." for value, cell in zip(values, cells, strict=True)
    ]
    data |= {"grid": grid_of(givens, size)} | region_field(region_numbers(source), size)
    for key in (key for rule in rules.values() for key in rule.keys):
        data |= key.read(source)
    about = _about(source)
    data |= {key: about[key] for key in ("title", "author") if _is_text(about.get(key))}
    lines = [it for rule in rules.values() for name in rule.fields for it in _lists(data.get(name))]
    if drawings := [key for key in _DRAWINGS if _may_mean_more(source.get(key), lines)]:
        aside.unused.append(f"the drawings ({', '.join(drawings)})")
    if any(cell.get("c") or cell.get("cArray") for cell in cells):
        aside.unused.append("the cell colours")
    aside.rules = next(filter(_is_text, map(about.get, ("ruleset", "rules"))), None) or ""
    aside.solution = _solution(about.get("solution"), size)
    entered = [at for at, value in enumerate(values) if value != givens[at]]
    return with_position(data, [f"{name_at(at, size)}={values[at]}" for at in entered])


def _rules(source: Json) -> dict[str, FPuzzles]:
    """The rules whose keys are found, by genre. A key that no rule knows is refused."""
    known = codecs(FPuzzles)
    _refuse_other_keys(source, _KNOWN.union(*(rule.claims for _, rule in known)))
    keys = [key for _, rule in known for key in rule.keys]
    in_cell = _KNOWN_IN_CELL.union(*(key.cell_claims for key in keys))
    for cell in cells_of(source):
        _refuse_other_keys(cell, in_cell)
    words = [key.key for key in keys if isinstance(key, NegativeKey)]
    negative = source.get("negative") or []
    if not isinstance(negative, list) or any(word not in words for word in negative):
        raise unknown_rule(f"the negative constraint {quoted(negative)}")
    found: dict[str, FPuzzles] = {}
    # Rules with clues go first, as they may give a meaning of their own to another rule's flag.
    for genre, rule in sorted(known, key=lambda each: (bool(each[1].fields), each[0]))[::-1]:
        if any(key.found(source) for key in rule.keys) and not _rival(rule, found):
            found[genre] = rule
    return found or {genre: rule for genre, rule in known if not rule.keys}


def _rival(rule: FPuzzles, others: dict[str, FPuzzles]) -> str | None:
    return next((genre for genre, other in others.items() if rule.claims & other.claims), None)


def _about(source: Json) -> Json:
    """The title, rules and so on. SudokuPad keeps them in `metadata`, or in cages of no cells."""
    cages = source.get("cage")
    notes = [it.get("value") for it in cages if _is_note(it)] if isinstance(cages, list) else []
    parts = (str(note).partition(":") for note in notes)
    about = {key.strip(): text.strip() for key, _, text in parts}
    about |= source["metadata"] if isinstance(source.get("metadata"), dict) else {}
    if flags := [key for key in _METADATA_RULES if about.get(key) and not source.get(key)]:
        raise unknown_rule(f"{quoted(flags[0])} in the metadata")
    return about | {key: value for key, value in source.items() if value}


def _solution(written: object, size: int) -> list[str]:
    """A solution may leave cells open. One of another length is none."""
    if not isinstance(written, str | list) or len(written) != size * size:
        return []
    digits = enumerate(map(str, written))
    return [f"{name_at(at, size)}={it}" for at, it in digits if re.fullmatch(r"[1-9]\d?", it)]


def _is_note(drawing: object) -> bool:
    return isinstance(drawing, dict) and drawing.keys() <= _IN_A_CAGE and not drawing.get("cells")


def _may_mean_more(drawings: object, lines: list[list[object]]) -> bool:
    if not isinstance(drawings, list):
        return bool(drawings)
    drawn = (it for it in drawings if not _is_note(it))
    return not all(isinstance(it, dict) and _draws_a_rule(it, lines) for it in drawn)


def _draws_a_rule(drawing: Json, lines: list[list[object]]) -> bool:
    """Whether it says so, or runs exactly along lines that a rule has."""
    strokes = [[str(cell).lower() for cell in it] for it in _lists(drawing.get("lines"))]
    is_traced = bool(strokes) and all(it in lines or it[::-1] in lines for it in strokes)
    return is_traced or any(map(drawing.get, DRAWS_A_RULE))


def _lists(value: object) -> list[list[object]]:
    return [it for it in value if isinstance(it, list)] if isinstance(value, list) else []


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _refuse_other_keys(source: Json, known: set[str]) -> None:
    others = [key for key, value in source.items() if value and key not in known]
    if others:
        raise unknown_rule(", ".join(quoted(key) for key in others[:12]))


def _value(cell: Json) -> str:
    value = str(whole(cell.get("value")) or ".")
    if not re.fullmatch(r"\.|\d+", value):
        raise InputError(f"a cell's value must be a digit, not {quoted(cell['value'])}")
    return value


def write(
    data: Json, rules: dict[str, FPuzzles], words: str, solve: Callable[[], Json | None]
) -> str:
    """A SudokuPad link, given the codec of each of the puzzle's rules, and those rules in words."""
    from deduce.formats import lz

    own = {"grid", "regions", "also"}.union(*(rule.fields for rule in rules.values()))
    if lost := unwritten(data, own):
        raise no_code(lost, "an f-puzzles link")
    size = len(data["grid"])
    target: Json = {key: data[key] for key in ("title", "author") if key in data}
    cells = _write_cells(data, size)
    target |= {"size": size, "grid": chunks(cells, size), "ruleset": words}
    written: dict[str, FPuzzles] = {}
    for genre, rule in rules.items():
        if rival := _rival(rule, written):
            raise no_code(f"{rival} together with {genre}", "an f-puzzles link")
        written[genre] = rule
        for name, value in (pair for key in rule.keys for pair in key.write(data).items()):
            target[name] = target[name] + value if name in target else value
        for key in rule.keys:
            key.write_cells(data, cells)
    if solution := solve():
        target["solution"] = [*map(int, tokens_of(solution["grid"]))]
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
