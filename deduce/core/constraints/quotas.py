"""A grid with two blocks in every line, and how its lines share them out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.blocks import BLOCK, blocks_of, by_distance
from deduce.core.cache import remembered
from deduce.core.combinations import crossed, positions
from deduce.core.constraints.base import Constraint, Count, Domains, Part, Precondition
from deduce.core.constraints.sums import BetweenSum
from deduce.core.facts import EMPTY
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State


class BlockLine(NamedTuple):
    name: str
    cells: Sequence[int]
    blocks: Count
    sum: BetweenSum | None

    def read(self, state: State) -> Domains:
        return crossed(tuple([state.dom[cell] for cell in self.cells]))

    def pairs(self, domains: Domains) -> tuple[int, ...]:
        """The sets of two positions where the line's blocks may stand."""
        if self.sum:
            return tuple(dict.fromkeys(map(blocks_of, by_distance(self.sum.clue, domains))))
        return _any_pairs(positions(domains, BLOCK), positions(domains, ~BLOCK))


@remembered
def _any_pairs(blocks: int, numbers: int) -> tuple[int, ...]:
    pairs = map(mask_of, combinations(bits(blocks), 2))
    return tuple([pair for pair in pairs if not blocks & ~numbers & ~pair])


class BlockGrid(Part):
    """All the rows of a grid (`axis` is "r") or all its columns ("c")."""

    def __init__(
        self, sheet: Sheet, axis: str, lines: Sequence[BlockLine], crossing: Sequence[BlockLine]
    ) -> None:
        super().__init__(sheet, sheet.cell.values())
        self.axis, self.lines, self.crossing = axis, lines, crossing
        self.across = "c" if axis == "r" else "r"

    @property
    def family(self) -> str:
        return f"{self.sheet.prefix}{'column' if self.axis == 'r' else 'row'}-blocks"

    def join(self, model: Model) -> None:
        model.families[self.family] = lambda _, numbers: BlockQuota(self, self._indexes(numbers))

    def _indexes(self, numbers: Sequence[str]) -> Iterable[int]:
        known = [str(index + 1) for index in range(len(self.lines))]
        return [known.index(number) for number in numbers]


class BlockQuota(Constraint):
    """With blocks as far apart as their clues allow, the rows put two in each of some columns.

    Implied by adding up those columns' counts. The same goes with rows and columns exchanged.
    """

    implied = wide = True

    def __init__(self, grid: BlockGrid, indexes: Iterable[int]) -> None:
        self.grid, self.band = grid, mask_of(indexes)
        numbers = " ".join(str(index + 1) for index in bits(self.band))
        super().__init__(f"{grid.family}({numbers})", grid.sheet, grid.scope)

    def requires(self) -> Iterator[Precondition]:
        counts = [line.blocks for line in (*self.grid.lines, *self.grid.crossing)]
        yield "two blocks in every line", all(it.count == 2 and it.value == EMPTY for it in counts)

    def broken(self, state: State) -> bool:
        least = most = 0
        for line in self.grid.lines:
            shares = [(pair & self.band).bit_count() for pair in line.pairs(line.read(state))]
            if not shares:
                return True
            least, most = least + min(shares), most + max(shares)
        return not least <= 2 * self.band.bit_count() <= most
