"""What every reader produces, and what they share."""

from typing import TYPE_CHECKING, NamedTuple

from deduce.core.errors import MAX_CELLS, InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.source import Lines
from deduce.genres.catalogue import find
from deduce.genres.sudoku import BOXES, Classic

if TYPE_CHECKING:
    from deduce.formats.aside import Aside

SUDOKU_SIZES = tuple(BOXES)
SUDOKU = Classic.id  # the genre of a grid that names none


class Draft(NamedTuple):
    """A puzzle file that has not been validated yet, or the reason why there is none."""

    line: int
    data: object
    aside: "Aside | None" = None
    part: str = ""
    """Which puzzle this is, where one document holds several."""
    native: bool = False
    """The format can state every genre, so `sudoku` means classic Sudoku and nothing else."""
    drawn: bool = False
    """It is a Sudoku grid of several lines, which the next grid may carry on."""
    hint: str = ""
    """What to add to any refusal of it."""


class Scan:
    """What the readers of one source share."""

    def __init__(self, lines: Lines, genre: str | None) -> None:
        self.lines = lines
        self.genre = genre
        self.found = 0
        self.after_blank = False
        """Whether a blank line stands above the line in hand."""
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


def with_position(data: Json, marks: list[str]) -> Json:
    return data | {"position": marks} if marks else data


def unknown_genre(name: str) -> InputError:
    return InputError(f"{quoted(name)} is not a genre that deduce solves")


def check_cells(count: int) -> None:
    """Refuses a grid of too many cells, before any work is spent on them."""
    if count > MAX_CELLS:
        raise InputError(f"the grid is too large: the limit is {MAX_CELLS} cells")
