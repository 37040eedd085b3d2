"""Formats that are rows of tokens, so that a genre has only to say how they are spelled."""

from collections.abc import Callable, Mapping, Sequence

from deduce.core.puzzle import Json


class Puzzlekit:
    """puzzlekit's text.

    spelling: our token for each of theirs that differs. Theirs are read in lower case.
    labels: the fields of outside clues, a line each, that stand above the grid.
    blocks: how far a third number in the size, the largest digit, falls short of the width.
    regions: if the rows are labels of regions, the field that the third number is.
    """

    def __init__(
        self,
        spelling: Mapping[str, str] = {},
        *,
        labels: Sequence[str] = (),
        blocks: int = 0,
        regions: str = "",
    ) -> None:
        self.spelling, self.labels, self.blocks, self.regions = spelling, labels, blocks, regions


class Janko:
    """janko.at's text. puzzlekit's has the same spelling, unless the genre says otherwise.

    name: what follows `puzzle`, with any variant after a comma.
    labels: for each section of outside clues, the fields that its rows are.
    areas: whether the section `areas`, or else the size of its boxes, gives `regions`.
    numbers: for each header that holds a number, its field.
    sized: for each header that has to equal the size, the rule that another number would add.
    grid: the section that holds the grid. With `blank`, an empty grid is left out.
    tables: sections, each the size of the grid, that `finish` gets as fields if they are there.
    finish: makes the puzzle's fields from those read, where a spelling is not enough.
    """

    def __init__(
        self,
        name: str,
        spelling: Mapping[str, str] = {},
        *,
        labels: Mapping[str, Sequence[str]] = {},
        areas: bool = False,
        numbers: Mapping[str, str] = {},
        sized: Mapping[str, str] = {},
        grid: str = "problem",
        blank: bool = False,
        tables: Sequence[str] = (),
        finish: Callable[[Json], Json] = dict,
    ) -> None:
        self.tables = tables
        self.name, self.spelling, self.labels, self.areas = name, spelling, labels, areas
        self.numbers, self.grid, self.blank, self.finish = numbers, grid, blank, finish
        self.sized = sized


class SudokuWiki:
    """A solver's page at sudokuwiki.org, whose address has the board after `bd=`.

    fields: what the page's rule adds to the givens.
    read: for a page whose board is more than givens, the fields that it stands for.
    """

    def __init__(
        self,
        page: str,
        fields: Mapping[str, object] = {},
        read: Callable[[str], Json] | None = None,
    ) -> None:
        self.page, self.fields, self.read = page, fields, read
