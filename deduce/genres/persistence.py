"""Persistence of Memory: two puzzles whose highlighted regions agree."""

from deduce.clues.shapes import Areas
from deduce.codecs import Namesake
from deduce.core.errors import InputError
from deduce.core.geometry import square_name
from deduce.genres.base import Grid

ID = "persistence"
NAME = "Persistence of Memory"
RULES = (
    "Solve the two puzzles together. Highlighted regions with the same shape and orientation "
    "have the same contents, within a grid and across the two."
)
FORMATS = (Namesake("pmemory", "it is a snake puzzle"),)
PAIRS = {
    "persistence-shade": ("cave", "yin-yang"),
    "persistence-loop": ("railway", "masyu"),
    "persistence-sums": ("japanese-sums", "doppelblock"),
    "persistence-network": ("underground", "tiger"),
}
SIDES = ("A:", "B:")
# Twins may lie in different grids, so the pair declares and draws them, not the kind.
HIGHLIGHT = Areas("highlight", "region", fixed=True)


def pair_id(first: str, second: str) -> str:
    for name, genres in PAIRS.items():
        if {first, second} == set(genres):
            return name
    pairs = ", ".join(" with ".join(genres) for genres in PAIRS.values())
    raise InputError(f"{first} cannot be paired with {second}; the pairs are {pairs}")


def barred_clues(grid: Grid) -> dict[str, int]:
    """Clues that stand in a highlighted region but may not, each with that region's number."""
    if grid.genre.id not in PAIRS["persistence-loop"]:
        return {}
    clues = grid.genre.cells.named(grid)
    regions = enumerate(grid[HIGHLIGHT], 1)
    cells = ((square_name(square), number) for number, region in regions for square in region)
    return {cell: number for cell, number in cells if cell in clues}


def check_highlight(grid: Grid) -> None:
    for cell, number in barred_clues(grid).items():
        raise InputError(f"highlight: region {number} holds a number or pearl, at {cell}")
