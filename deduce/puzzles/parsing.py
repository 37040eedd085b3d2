"""From the JSON of a puzzle file to a Puzzle."""

from deduce.clues.reading import field, read_list
from deduce.core.puzzle import Puzzle, fields
from deduce.puzzles.grids import read_puzzle
from deduce.puzzles.marks import expanded, read_position


def parse(data: object) -> Puzzle:
    """Validate a puzzle file's object. Raises InputError, naming the field and the cause."""
    puzzle = read_puzzle(data)
    if "position" in fields(puzzle):
        with field("position"):
            marks = list(expanded(puzzle, read_list(fields(puzzle)["position"], "facts")))
            read_position(puzzle, marks)
        fields(puzzle)["position"] = marks
    return puzzle
