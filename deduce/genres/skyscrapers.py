"""Skyscrapers."""

from collections.abc import Sequence
from itertools import accumulate

from deduce.clues.cells import Digits
from deduce.clues.outside import ALL_MARGINS, OutsideNumbers
from deduce.codecs import AMONG_GIVENS, Janko, Layer, Margins, Puzzlekit, PuzzLink, Towers
from deduce.core.constraints.skylines import Skyline, Street
from deduce.core.errors import InputError
from deduce.core.sheet import Sheet
from deduce.genres.base import Grid
from deduce.genres.catalogue import register
from deduce.genres.frames import LatinGenre
from deduce.making.job import Making

SIDES = ("top", "bottom", "left", "right")
COUNTS = OutsideNumbers(ALL_MARGINS, reads=lambda heights: len({*accumulate(heights, max)}))


@register
class Skyscrapers(LatinGenre):
    id = "skyscrapers"
    name = "Skyscrapers"
    rules = (
        "Each row and column holds a building of each height, from 1 up to its length. A clue "
        "counts the buildings that are seen from its side, where a taller one hides any lower one "
        "behind it."
    )
    aliases = ("skyscraper", "towers", "building")
    clues = (Digits(), COUNTS)
    key_words = "the last digit of each height"
    making = Making(usual=(6, 6), sides=range(4, 10), shuns_givens=True)
    formats = (
        PuzzLink("skyscrapers building", Margins(SIDES), Layer(optional=True), saved=AMONG_GIVENS),
        Janko(
            "skyscrapers",
            labels={"clabels": SIDES[:2], "rlabels": SIDES[2:]},
            blank=True,
            sized={"depth": "empty lots"},
        ),
        Puzzlekit(labels=SIDES),
        Towers(SIDES),
    )

    def check(self, grid: Grid) -> None:
        for line, count in grid[COUNTS].items():
            if not 1 <= count <= grid.rows:
                allowed = f"a clue is from 1 to {grid.rows}, not {count}"
                raise InputError(f"{line.margin}: {line.name}: {allowed}")

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        super().declare(sheet, grid)
        model, streets = sheet.model, dict[str, list[Skyline]]()
        for line, count in grid[COUNTS].items():
            clue = model.add(
                Skyline(model.constraint(sheet.prefix + line.name), line.margin, count)
            )
            streets.setdefault(line.name, []).append(clue)
        for ends in streets.values():
            model.add(Street(ends))

    def key_of_line(self, tokens: Sequence[str]) -> str:
        return "".join(token[-1] for token in tokens)
