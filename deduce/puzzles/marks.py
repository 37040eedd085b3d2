"""Facts as a solver writes them: the marks of a `position`, and the question of `--why`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from math import dist

from deduce.clues.reading import field, read_edge, read_side, read_square
from deduce.core.bits import mask_of
from deduce.core.constraints.houses import House
from deduce.core.errors import InputError, quoted
from deduce.core.facts import WALL, Fact, negation, unused, used
from deduce.core.geometry import edge_name, side_name, square_name
from deduce.core.model import Model
from deduce.core.puzzle import Puzzle
from deduce.genres.base import Grid
from deduce.puzzles.grids import grids_of
from deduce.puzzles.modelling import Setup, set_up

_MARK = re.compile(r"(?:([ab]):)?(start\(\)|end\(\)|dir\(.*\)|[^!=]*)(!?=)(.+)")
_RUN = re.compile(
    r"(?P<side>[ab]:)?(?P<cells>r\d{1,4}c\d{1,4}(-r\d{1,4}c\d{1,4})+)(?P<value>=(on|off))?"
)
_LETTERED = re.compile(r"(?<![a-z\d])([a-z]{1,2})(\d{1,4})(?![a-z\d])")
_CAPITALS = ("l", "i", "t")
# The fact of a mark that holds on any board, such as an unused edge beside a black cell.
TRIVIAL = unused(WALL)


def read_position(puzzle: Puzzle, marks: Sequence[object]) -> tuple[Setup, list[Fact]]:
    """The fact that each mark states, and a model that has a variable for all of them."""
    spelled = [_spelled(puzzle, mark) for mark in marks]
    setup = set_up(puzzle)
    cells = [name for name, _, _ in spelled if not set(name) & set("-|(")]
    if cells and any(not sheet.cell for sheet in setup.model.sheets):
        setup = set_up(puzzle, cells)
    facts = []
    for mark, (name, positive, value) in zip(marks, spelled, strict=True):
        with field(quoted(mark)):
            fact = _fact(setup, name, value)
        facts.append(fact if positive else negation(fact))
    return setup, facts


def variables_at(puzzle: Puzzle, model: Model, place: str) -> int:
    """The variables of a cell with its edges, of an edge, or of a line or a box such as `row 3`."""
    side, _, name = _plain(puzzle, place).rpartition(":")
    with field(quoted(place)):
        grid = _grid(puzzle, side)
        sheet = next(it for it in model.sheets if it.prefix == grid.prefix)
        groups = dict(sheet.lines()) | {
            house.name: [square for square, cell in sheet.cell.items() if cell in house.scope]
            for house in model.on(sheet, House)
        }
        named = {key.removeprefix(grid.prefix).replace(" ", ""): it for key, it in groups.items()}
        squares = set(
            named.get(name) or [read_square(it, grid.size) for it in re.split("[-|]", name)]
        )
    meets = squares.issuperset if "-" in name else squares.intersection
    variables = enumerate(model.variables)
    return mask_of(
        var for var, it in variables if it.sheet == sheet.index and it.squares and meets(it.squares)
    )


def expanded(puzzle: Puzzle, marks: Iterable[object]) -> Iterator[object]:
    """The marks, with a run of cells such as `r8c1-r8c3` or `r6c1-r7c1-r8c1=off` as its edges."""
    for mark in marks:
        if not (run := _RUN.fullmatch(_plain(puzzle, mark))):
            yield mark
            continue
        prefix, value = (run["side"] or "").upper(), run["value"] or "=on"
        with field(quoted(mark)):
            size = _grid(puzzle, run["side"] or "").size
            corners = [read_square(name, size) for name in run["cells"].split("-")]
        if len(corners) == 2 and dist(*corners) == 1 and run["value"]:
            yield mark
            continue
        for (r, c), (row, col) in pairwise(corners):
            if (r == row) == (c == col):
                raise InputError(f"{quoted(mark)}: each cell of a run is in line with the last")
            down, right = (row > r) - (row < r), (col > c) - (col < c)
            for at in range(abs(row - r) + abs(col - c)):
                ends = [(r + down * it, c + right * it) for it in (at, at + 1)]
                yield f"{prefix}{edge_name(*sorted(ends))}{value}"


def _plain(puzzle: Puzzle, mark: object) -> str:
    """In small letters with no spaces; and where a genre letters its rows, with `d7` as `r4c7`."""
    text = "".join(mark.split()).lower() if isinstance(mark, str) else ""
    text = re.sub("[–—]", "-", text.replace("≠", "!="))
    if any(grid.genre.lettered_rows for grid in grids_of(puzzle)):
        text = _LETTERED.sub(lambda it: f"r{_row_of(it[1])}c{it[2]}", text)
    return re.sub(r"\b(start|end)(?=!?=)", r"\1()", text)


def _grid(puzzle: Puzzle, side: str) -> Grid:
    """The grid that a mark is about, by the `a:` or `b:` in front of it."""
    for grid in grids_of(puzzle):
        if grid.prefix[:1] == side[:1].upper():
            return grid
    raise InputError("only a pair has A: and B:" if side else "it needs A: or B: in front")


def _row_of(letters: str) -> int:
    return reduce(lambda row, letter: 26 * row + ord(letter) - ord("a") + 1, letters, 0)


def _fact(setup: Setup, name: str, value: str) -> Fact:
    if (fact := setup.model.facts.get(f"{name}={value}")) is not None:
        return fact
    sheet = setup.model.sheets[name.startswith("B:")]
    if sheet.exits and not sheet.on_vertices and "-" in name and value in ("on", "off"):
        return TRIVIAL if value == "off" else used(WALL)
    if sheet.tips and name.endswith("()"):
        return used(WALL)
    known = [fact.split("=")[1] for fact in setup.model.facts if fact.startswith(f"{name}=")]
    if known:
        raise InputError(f"the value is not one of {', '.join(sorted(known, key=_by_length))}")
    raise InputError("this genre has no such fact")


def _by_length(label: str) -> tuple[int, str]:
    return len(label), label


def _spelled(puzzle: Puzzle, mark: object) -> tuple[str, bool, str]:
    """A mark's subject, sign and value, in the spelling that traces use."""
    text = _plain(puzzle, mark)
    if not (match := _MARK.fullmatch(text)):
        raise InputError(f"{quoted(mark)} is not a fact such as r3c4=7, r3c4!=7 or r3c4-r3c5=on")
    side, name, sign, value = match.groups()
    with field(quoted(mark)):
        grid = _grid(puzzle, side or "")
        prefix, size = grid.prefix, grid.size
        if name.endswith("()"):
            value = square_name(read_square(value, size))
        elif name.startswith("dir("):
            edge = edge_name(*read_edge(name[4:-1], size))
            name, value = f"dir({edge})", value.upper()
        elif "|" in name:
            name = side_name(*read_side(name, size))
        elif "-" in name:
            name = edge_name(*read_edge(name, size))
        else:
            name = square_name(grid.cell_at(read_square(name, size)))
    return prefix + name, sign == "=", value.upper() if value in _CAPITALS else value
