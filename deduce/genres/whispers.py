"""German Whispers Sudoku."""

from itertools import pairwise

from deduce.clues.kind import Clues, Solution
from deduce.clues.shapes import Lines, Squares
from deduce.codecs import FPuzzles, LineKey
from deduce.core.board import Board, Polyline
from deduce.core.constraints.whispers import Whisper, least_gap
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant


class WhisperLines(Lines):
    def clue_at(self, place: Squares, clues: Clues, solution: Solution) -> bool | None:
        gap = least_gap(len(set(solution.values())))
        return all(abs(a - b) >= gap for a, b in pairwise(clues.contents(solution, place))) or None


@register
class Whispers(Variant):
    id = "whispers"
    name = "German Whispers Sudoku"
    rules = "Neighbours on a green line differ by at least half the largest digit."
    aliases = ("whisper", "german-whispers", "german-whisper")
    clues = (
        WhisperLines(
            "whispers",
            "whisper",
            looks=lambda line, _: [Polyline(line, colour="green")],
            means=lambda sheet, line, _: sheet.model.add(Whisper(sheet, sheet.cells_along(line))),
        ),
    )
    shuns_givens = True
    formats = (FPuzzles(LineKey("whispers", "whispers", "#67F067", usual=least_gap)),)

    def draw(self, board: Board, grid: Grid) -> None:
        gap = least_gap(len(grid.genre.cells.numbers(grid)))
        board.remark(f"Neighbours on a green line differ by at least {gap}")
