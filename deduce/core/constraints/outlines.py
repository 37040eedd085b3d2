"""Numbers that count the sides of their cells, for a loop that runs along sides."""

from itertools import product
from operator import itemgetter

from deduce.core.cache import remembered
from deduce.core.constraints.base import Local, Part, Table
from deduce.core.facts import OFF, ON
from deduce.core.geometry import Square, square_name
from deduce.core.model import Model
from deduce.core.sheet import Sheet


class Sides(Local):
    """The line runs along exactly `count` sides of a cell. The scope is those, from the top."""

    def __init__(self, sheet: Sheet, cell: Square, count: int) -> None:
        self.cell, self.count, self.place = cell, count, sheet.prefix + square_name(cell)
        self.noun = f"the {count} at {self.place}"
        super().__init__(f"clue {self.place}", sheet, sheet.sides(cell), sides_table(count))

    def join(self, model: Model) -> None:
        super().join(model)
        model.add(Surround(self))


@remembered
def sides_table(count: int) -> Table:
    ways = product((OFF, ON), repeat=4)
    return Table([1 << side for side in way] for way in ways if sum(way) == count)


class Surround(Part):
    """A number's four sides, and then the two edges that lead away from each of its corners.

    Corner k lies between sides k and k + 1, so the first is the top right.
    """

    def __init__(self, clue: Sides) -> None:
        self.clue, (r, c), exits = clue, clue.cell, clue.sheet.exits
        self.corners = (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)
        away = (exits[at][way % 4] for k, at in enumerate(self.corners) for way in (k, k + 1))
        super().__init__(clue.sheet, (*clue.scope, *away))
        self.read = itemgetter(*self.scope)
