"""What every reader produces, and the small pieces from which they build it."""

from collections.abc import Iterable, Sequence
from math import isqrt
from typing import NamedTuple, TypeVar

from deduce.core.errors import MAX_CELLS, InputError, quoted
from deduce.core.geometry import square_name
from deduce.core.puzzle import Json
from deduce.formats.source import Lines
from deduce.genres.catalogue import find
from deduce.genres.sudoku import BOXES, Classic

T = TypeVar("T")

SUDOKU_SIZES = tuple(BOXES)
SUDOKU = Classic.id  # the genre of a grid that names none
SHAPES = "LIT+"


class Draft(NamedTuple):
    """A puzzle file that has not been validated yet, or the reason why there is none."""

    line: int
    data: object
    warnings: tuple[str, ...] = ()
    part: str = ""
    """Which puzzle this is, where one document holds several."""
    native: bool = False
    """The format can state every genre, so `sudoku` means classic Sudoku and nothing else."""


class Scan:
    """What the readers of one source share."""

    def __init__(self, lines: Lines, genre: str | None) -> None:
        self.lines = lines
        self.genre = genre
        self.found = 0
        self.last_line = 0
        """The number of the last line before this one that was not blank."""
        self.bank = ""
        """`json` or `text` just after a puzzle of one line, when a stray line is a fault."""
        self.full_line = -1
        """The number of the latest line that held a whole 9x9 Sudoku."""


class NothingFoundError(InputError):
    """No part of the source looks like a puzzle, not even like a damaged one."""


def is_sudoku(id: str) -> bool:
    """Whether a genre is Sudoku or one of its variants."""
    return bool((genre := find(id)) and genre.family == SUDOKU)


def rules_of(data: Json) -> list[str]:
    return [data["genre"], *data.get("also", ())]


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def grid_of(tokens: Sequence[str], width: int) -> list[str]:
    return [" ".join(row) for row in chunks(tokens, width)]


def tokens_of(grid: Iterable[str]) -> list[str]:
    return [token for row in grid for token in row.split()]


def name_at(index: int, width: int) -> str:
    """The name of a cell, from its place in reading order."""
    return square_name(divmod(index, width))


def check_size(height: int, width: int) -> None:
    if height < 1 or width < 1:
        raise InputError(f"a grid of {height}x{width} has no cells")
    if height * width > MAX_CELLS:
        raise InputError(f"a grid of {height}x{width} is too large: the limit is {MAX_CELLS} cells")


def usual_box(size: int) -> tuple[int, int]:
    """The height and width of the squarest box that is no taller than it is wide."""
    height = max(rows for rows in range(1, isqrt(size) + 1) if size % rows == 0)
    return height, size // height


def box_numbers(height: int, width: int) -> list[int]:
    """For each cell of a Sudoku with such boxes, the number of its box, from 0."""
    span = range(height * width)
    return [row // height * height + column // width for row in span for column in span]


def region_field(regions: Sequence[int], size: int) -> Json:
    """The `regions` field for these region numbers, or nothing if they are the usual boxes."""
    if size in SUDOKU_SIZES and list(regions) == box_numbers(*usual_box(size)):
        return {}
    return {"regions": grid_of([str(region + 1) for region in regions], size)}


def groups(count: int, joins: Iterable[tuple[int, int]]) -> list[int]:
    """For each of `count` things, the number of the group that the joins put it in, from 0."""
    parent = list(range(count))

    def root(item: int) -> int:
        while parent[item] != item:
            parent[item] = parent[parent[item]]
            item = parent[item]
        return item

    for one, other in joins:
        parent[root(one)] = root(other)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(root(item), len(numbers)) for item in range(count)]


def with_position(data: Json, marks: list[str]) -> Json:
    return data | {"position": marks} if marks else data


def unknown_rule(name: str) -> InputError:
    return InputError(f"this puzzle uses a rule that deduce does not have: {name}")


def unknown_genre(name: str) -> InputError:
    return InputError(f"{quoted(name)} is not a genre that deduce solves")
