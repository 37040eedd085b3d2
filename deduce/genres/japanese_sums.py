"""Japanese Sums."""

from itertools import groupby

from deduce.clues.cells import Givens
from deduce.clues.outside import OutsideSums
from deduce.clues.reading import whole_number
from deduce.clues.settings import NumberList
from deduce.codecs import AMONG_GIVENS, Janko, LargestDigit, Layer, PuzzLink, StackMargins
from deduce.core.board import Symbol
from deduce.core.constraints.sums import GrandTotal, RunSums
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet
from deduce.genres.base import Genre, Grid, Sketch
from deduce.genres.catalogue import register
from deduce.genres.frames import declare_lines
from deduce.making.job import Job, Making

DIGITS = NumberList("digits")
SUMS = OutsideSums(lambda content: content != "x", hides=True)
CROSS = {"x": Symbol("cross")}


def _summed(data: Json) -> Json:
    """janko.at stores no clues: each is read off the solution."""
    if "solution" not in data:
        raise InputError("the section `solution`, which gives the sums, is missing")
    rows = [
        [0 if token in ".x" else whole_number(token, "a number") for token in row.split()]
        for row in data.pop("solution")
    ]
    for name, lines in (("rows", rows), ("cols", list(zip(*rows, strict=True)))):
        data[name] = [[sum(run) for filled, run in groupby(it, bool) if filled] for it in lines]
    return data | {"digits": list(range(1, min(data["digits"], DIGITS.MOST + 1) + 1))}


@register
class JapaneseSums(Genre):
    id = "japanese-sums"
    name = "Japanese Sums"
    rules = (
        "Put numbers from the list in some cells, with no repeat in a row or column. A clue gives, "
        "in order, the sum of each unbroken run of filled cells; ? is a run of unknown sum."
    )
    aliases = ("japanische summen", "japanese sum")
    clues = (DIGITS, Givens(CROSS, lambda clues: clues[DIGITS]), SUMS)
    values = CROSS
    key_letters = {"x": "X"}
    features = (
        {
            "genre": id,
            "grid": [". ."] * 2,
            "digits": [1, 2],
            "rows": [[3], ["?"]],
            "cols": [[3]] * 2,
        },
        {"genre": id, "grid": [". . . ."] * 4, "digits": [1, 2, 3, 4]},
    )
    key_words = "the numbers, and X for an empty cell"
    making = Making(usual=(7, 7), sides=range(4, 11), shuns_givens=True, samples=40)
    formats = (
        PuzzLink(
            "japanesesums",
            StackMargins(),
            Layer(optional=True),
            header=LargestDigit("digits"),
            saved=AMONG_GIVENS,
        ),
        Janko(
            "japanesesums",
            blank=True,
            tables=("solution",),
            numbers={"depth": "digits"},
            finish=_summed,
        ),
    )

    def declare(self, sheet: Sheet, grid: Grid) -> None:
        numbers = [0, *sorted(grid[DIGITS])]
        labels = tuple(map(str, numbers[1:]))
        sheet.add_cells("number", ("x", *labels), ("empty", *labels))
        houses = declare_lines(sheet, required=0)
        members = (1 << len(numbers)) - 2
        clues = []
        for house, sums in zip(houses, SUMS.in_order(grid), strict=True):
            if sums is not None:
                line = RunSums(house.name, sheet, house.scope, numbers, members, sums)
                clues.append(sheet.model.add(line))
        GrandTotal.declare(sheet, clues)

    def sketch(self, job: Job, blank: Grid) -> Sketch:
        # In a pair, the numbers are the Doppelblock's.
        digits = tuple(range(1, max(job.size) - job.paired))
        solution = dict.fromkeys(blank.squares, "x")
        filling = round(len(solution) * job.random.uniform(0.66, 0.78))
        for r, c in job.random.sample(blank.squares, filling):
            seen = {token for (row, col), token in solution.items() if row == r or col == c}
            free = [token for token in map(str, digits) if token not in seen]
            solution[r, c] = job.random.choice(free or ["x"])
        return Sketch(blank.having(DIGITS, digits), solution)
