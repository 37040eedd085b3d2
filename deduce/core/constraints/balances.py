"""What is left when some totals are taken from others that cover nearly the same cells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, product

from deduce.core.bits import bits, union
from deduce.core.constraints.base import Part, Precondition
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.leftovers import bands
from deduce.core.constraints.totals import Cage, Total
from deduce.core.model import Model
from deduce.core.sheet import Sheet

Amount = House | Total
MOST_LEFT = 6  # cells on one side, placed or not, unless only one house is added up
MOST_MIXED = 4  # cells on both sides together
MOST_BOXES = 4


def amount_of(rule: Amount) -> int:
    return rule.total if isinstance(rule, Total) else sum(bits(rule.required))


class Balance(Total):
    """The cells of `plus`, less those of `minus`, add up to the difference of their totals.

    Implied: it is the sum of the equations on the one side less those on the other. A house that
    holds every digit once adds up to their sum.
    """

    implied = True
    ordered = False
    FAMILY = "balance"

    def __init__(self, plus: Sequence[Amount], minus: Sequence[Amount]) -> None:
        self.plus, self.minus = plus, minus
        weights: Counter[int] = Counter()
        for side, count in (plus, weights.update), (minus, weights.subtract):
            for rule in side:
                count(rule.weights if isinstance(rule, Total) else rule.scope)
        sides = (" ".join(rule.name.replace(" ", "_") for rule in side) for side in (plus, minus))
        total = sum(map(amount_of, plus)) - sum(map(amount_of, minus))
        name = f"{self.FAMILY}({' - '.join(sides)})"
        super().__init__(name, plus[0].sheet, dict(sorted(weights.items())), total)

    @classmethod
    def allow(cls, model: Model) -> None:
        """Let steps cite one."""

        def cited(_: str, names: Sequence[str]) -> Balance:
            sides = names[: names.index("-")], names[names.index("-") + 1 :]
            plus, minus = ([model.constraints[it.replace("_", " ")] for it in s] for s in sides)
            if not plus or not all(isinstance(rule, Amount) for rule in (*plus, *minus)):
                raise ValueError("only houses and totals can be added up")
            return cls(plus, minus)

        model.families[cls.FAMILY] = cited

    def requires(self) -> Iterator[Precondition]:
        houses = (it for it in (*self.plus, *self.minus) if isinstance(it, House))
        yield (
            "a digit for each cell",
            all(it.required.bit_count() == len(it.scope) for it in houses),
        )


class Overhang(Part):
    """The few cells in which some houses differ from the totals that nearly cover them."""

    def __init__(self, houses: Sequence[House], totals: Sequence[Total], cells: int) -> None:
        super().__init__(houses[0].sheet, bits(cells))
        self.houses, self.totals = houses, totals

    @cached_property
    def balance(self) -> Balance:
        return Balance(self.houses, self.totals)


class Crossword(Part):
    """Runs with a sum each, of which a cell lies in at most one across and one down."""

    def __init__(self, sheet: Sheet, across: Sequence[Total], down: Sequence[Total]) -> None:
        super().__init__(sheet, sheet.cell.values())
        self.across, self.runs = set(across), [*across, *down]
        self.through = dict.fromkeys(self.scope, 0)  # by cell: its runs, as a set of their indexes
        for index, run in enumerate(self.runs):
            for cell in run.scope:
                self.through[cell] |= 1 << index

    def join(self, model: Model) -> None:
        Balance.allow(model)


def declare_overhangs(sheet: Sheet) -> None:
    """Add those that the totals so far give. Where totals overlap, only cages take part."""
    model = sheet.model
    Balance.allow(model)
    plain = [it for it in model.all(Total) if set(it.weights.values()) == {1}]
    cages = _separate([it for it in plain if isinstance(it, Cage)])
    caged = union(it.mask for it in cages)
    totals = cages + _separate([it for it in plain if not it.mask & caged])
    found = []
    for houses, area in _areas(model.all(HouseGrid)[0]):
        for chosen, cells in _near(
            area, totals, max(MOST_LEFT, len(houses[0].scope) - len(houses))
        ):
            if len(houses) == 1 or cells.bit_count() <= MOST_LEFT:
                found.append((cells.bit_count(), len(houses), len(chosen), cells, houses, chosen))
    known = {0, *(it.mask for it in (*totals, *model.all(Overhang)))}
    for *_, cells, houses, chosen in sorted(found, key=lambda it: it[:3]):
        if cells not in known:
            known.add(cells)
            model.add(Overhang(houses, chosen, cells))


def _separate(totals: Sequence[Total]) -> list[Total]:
    once = twice = 0
    for total in totals:
        once, twice = once | total.mask, twice | once & total.mask
    return [total for total in totals if not total.mask & twice]


def _areas(grid: HouseGrid) -> Iterator[tuple[Sequence[House], int]]:
    """Bands of lines, other houses singly, and a few boxes that hang together."""
    yield from (band for band in bands(grid) if len(band[0]) <= len(band[0][0].scope) // 2 + 1)
    full = [it for it in grid.houses if it.required.bit_count() == len(it.scope) and not it.is_line]
    yield from (([house], house.mask) for house in full)
    sheet, boxes = grid.sheet, [house for house in full if house.kind in ("box", "region")]
    variables = sheet.model.variables
    squares = {
        box: sheet.lattice.set_of([at for cell in box.scope for at in variables[cell].squares])
        for box in boxes
    }
    touching = {
        frozenset(pair)
        for pair in combinations(boxes, 2)
        if sheet.lattice.around(squares[pair[0]]) & squares[pair[1]]
    }
    clusters = touching
    for _ in range(1, MOST_BOXES):
        for cluster in sorted(sorted(map(boxes.index, it)) for it in clusters):
            yield [boxes[at] for at in cluster], union(boxes[at].mask for at in cluster)
        clusters = {it | pair for it in clusters for pair in touching if len(it & pair) == 1}


def _near(area: int, totals: Sequence[Total], most: int) -> Iterator[tuple[list[Total], int]]:
    """Sets of totals that nearly make up an area, and the cells in which they differ from it."""
    meeting = [total for total in totals if total.mask & area]
    inside = [total for total in meeting if not total.mask & ~area]
    crossing = [total for total in meeting if total.mask & ~area]
    bare = area & ~union([total.mask for total in inside])
    choices = [[], crossing]
    if 1 < len(crossing) <= MOST_MIXED:
        choices = [[it for it in some if it] for some in product(*((None, it) for it in crossing))]
    for more in choices:
        cells = bare ^ union([total.mask for total in more])
        is_mixed = cells & area and cells & ~area
        if (inside or more) and cells.bit_count() <= (MOST_MIXED if is_mixed else most):
            yield [*inside, *more], cells
