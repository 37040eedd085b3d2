"""Saying where a step is without saying what it finds."""

import re
from collections.abc import Sequence

from deduce.core.facts import var_of
from deduce.core.model import Model
from deduce.core.trace import Step

_LINE = re.compile(r"(?:([AB]):)?(?:the )?((?:row|column|box|region) \d+|\w+[ -]diagonal)")
_CELL = re.compile(r"(?:[AB]:)?r\d+c\d+")
MOST_CELLS = 8


def _variables(model: Model, facts: Sequence[str]) -> list[int]:
    return [var_of(model.facts[fact]) for fact in facts]


def cells_of(model: Model, step: Step) -> list[str]:
    """The cells of a step's pattern, or of its clues, or else those that it changes."""
    assumed = [branch.assume for branch in step.branches]
    marks = [mark for mark in step.figure if mark.role in ("clue", "group", "strong", "door")]
    drawn = [place for mark in marks for place in mark.places if _CELL.fullmatch(place)]
    focus = [*step.focus, *(fact for mark in marks for fact in (*mark.facts, *mark.to))]
    if not (focus or assumed) and (anchors := drawn or _anchors(model, step)):
        return list(dict.fromkeys(anchors))[:MOST_CELLS]
    cells: dict[tuple[int, int, int], str] = {}
    for var in _variables(model, focus or assumed or step.conclusions):
        variable = model.variables[var]
        for square in variable.squares[: 2 if variable.role == "edge" else 1]:
            cells[variable.sheet, *square] = model.sheets[variable.sheet].name(square)
    return [cells[key] for key in sorted(list(cells)[:MOST_CELLS])]


def _anchors(model: Model, step: Step) -> list[str]:
    """The cells of the pearls, numbers or line cells whose own rule a step applies."""
    cited = [model.constraint(name) for name in step.constraints]
    sheet = model.sheets[model.variables[_variables(model, step.conclusions)[0]].sheet]
    alike = (each for each in cited if type(each) is type(cited[0]))
    return [
        sheet.name(square)
        for each in alike
        if (square := getattr(each, "square", None)) and each.sheet is sheet
    ]


def place_of(model: Model, step: Step) -> tuple[str, list[str]]:
    """A house or a patch of the board: in words, and as names for a renderer to point at."""
    if not step.branches and (line := _LINE.match(step.constraints[0])):
        words = f"the {line[2]}" if line[2].endswith("diagonal") else line[2]
        return words + (f" of grid {line[1]}" if line[1] else ""), [line[0]]
    variable = model.variables[_variables(model, step.conclusions)[0]]
    sheet, (r, c) = model.sheets[variable.sheet], variable.squares[0]
    rows, cols = _band(r, sheet.rows), _band(c, sheet.cols)
    words = f"rows {rows[0] + 1} to {rows[-1] + 1}, columns {cols[0] + 1} to {cols[-1] + 1}"
    if sheet.prefix:
        words += f" of grid {sheet.prefix[0]}"
    return words, [sheet.name((row, col)) for row in rows for col in cols]


def _band(index: int, size: int) -> range:
    """Four lines that take in an index and the next, cut so that the middle gives nothing away."""
    first = max(0, min(index - index % 3, size - 4))
    return range(first, min(size, first + 4))
