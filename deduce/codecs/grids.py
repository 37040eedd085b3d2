"""What a reader builds a puzzle file with, and a writer takes one apart with."""

from collections.abc import Collection, Iterable, Sequence
from math import isqrt
from typing import TypeVar

from deduce.core.errors import MAX_CELLS, InputError, quoted
from deduce.core.geometry import square_name
from deduce.core.puzzle import Json

T = TypeVar("T")

BOXED_SIZES = (4, 6, 8, 9, 12, 16)  # where a puzzle file without `regions` has the usual boxes
OVER_COLUMNS = ("cols", "top", "bottom")  # the fields with an outside clue for each column
# The fields that are no clue and no rule, so that a link is the same puzzle without them.
_REMARKS = ("genre", "id", "title", "author", "source", "points", "answer", "position")


class Pieces:
    """A puzzle that is being put together or taken apart: its cells in one list, and the rest."""

    def __init__(self, height: int, width: int) -> None:
        check_size(height, width)
        self.height, self.width = height, width
        self.cells = ["."] * (height * width)
        self.fields: Json = {}

    @classmethod
    def of(cls, data: Json) -> "Pieces":
        pieces = cls(len(data["grid"]), len(data["grid"][0].split()))
        pieces.fields = dict(data)
        pieces.cells = tokens_of(pieces.fields.pop("grid"))
        return pieces

    def to_json(self) -> Json:
        return {"grid": grid_of(self.cells, self.width)} | self.fields

    def left(self) -> str | None:
        """Something that a writer has not taken, and would lose."""
        givens = (f"the given {quoted(token)}" for token in self.cells if token != ".")
        return next(givens, None) or unwritten(self.fields)


def unwritten(data: Json, written: Collection[str] = ()) -> str | None:
    """A field beyond those written that holds a clue or a rule."""
    lost = (name for name in data if name not in (*written, *_REMARKS) and data[name] != [])
    return next((f"the field {quoted(name)}" for name in lost), None)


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
    if size in BOXED_SIZES and list(regions) == box_numbers(*usual_box(size)):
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


def unknown_rule(name: str) -> InputError:
    return InputError(f"this puzzle uses a rule that deduce does not have: {name}")


def neighbours(count: int, width: int) -> list[list[tuple[int, int]]]:
    """The pairs of cells side by side, and the pairs one above the other, in reading order."""
    across = [(at, at + 1) for at in range(count) if (at + 1) % width]
    return [across, [(at, at + width) for at in range(count - width)]]


def split_rooms(data: Json) -> Json:
    """The puzzle with a label for each room, where one label may serve for several."""
    labels, width = tokens_of(data.get("regions", ())), len(data["grid"][0].split())
    if len(labels) != width * len(data["grid"]):
        return data  # to be refused, with the cause, when it is parsed
    pairs = (pair for way in neighbours(len(labels), width) for pair in way)
    rooms = groups(len(labels), ((a, b) for a, b in pairs if labels[a] == labels[b]))
    return data | {"regions": grid_of([str(room + 1) for room in rooms], width)}


def same_places(boxes: Sequence[object], size: int) -> list[list[str]]:
    """The first cell of every box, then the second of every box, and so on."""
    members: dict[object, list[str]] = {}
    for at, box in enumerate(boxes):
        members.setdefault(box, []).append(name_at(at, size))
    return [list(cells) for cells in zip(*members.values(), strict=False)]
