"""Constraints that list their cases and say their rule, and so need no technique of their own."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product

from deduce.core.bits import bits
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains, Local, Part, Table
from deduce.core.errors import InputError
from deduce.core.model import Model
from deduce.core.sheet import Sheet

MOST_FILLINGS = 600_000  # six cells of nine digits


class Listed(Local):
    """Some variables take one of a table's cases. `says` is the rule, as a clause.

    In it, {0}, {1} and so on are the variables' names: "{0} is less than {1}".
    """

    general = True  # whether the general techniques explain it
    objection = ""  # a clause to follow "but" when it is broken, if the rule itself reads badly

    def __init__(
        self, name: str, sheet: Sheet, scope: Iterable[int], table: Table, says: str
    ) -> None:
        super().__init__(name, sheet, scope, table)
        self.says = says

    def join(self, model: Model) -> None:
        super().join(model)
        if self.general:
            grids = model.derived(_grids)
            if self.sheet not in grids:
                grids[self.sheet] = model.add(ListedGrid(self.sheet))
            grids[self.sheet].rules.append(self)

    @property
    def rule(self) -> str:
        return self.says.format(*map(self.sheet.model.name, self.scope))


class ListedGrid(Part):
    """All the listed constraints of a sheet, for techniques that look beyond one's scope."""

    def __init__(self, sheet: Sheet) -> None:
        variables = enumerate(sheet.model.variables)
        super().__init__(sheet, (var for var, it in variables if it.sheet == sheet.index))
        self.rules: list[Listed] = []


def _grids(_: Model) -> dict[Sheet, ListedGrid]:
    return {}


def require(
    name: str, sheet: Sheet, cells: Sequence[int], holds: Callable[..., object], says: str
) -> None:
    """Add the rule that `holds(*values)` is true of two or more different variables."""
    if not 2 <= len(set(cells)) == len(cells):
        raise InputError(f"the rule {name!r} needs two or more different cells")
    table = table_where(holds, tuple(sheet.model.domains[cell] for cell in cells))
    sheet.model.add(Listed(sheet.prefix + name, sheet, cells, table, says))


@remembered
def table_where(holds: Callable[..., object], domains: Domains) -> Table:
    fillings = 1
    for domain in domains:
        fillings *= domain.bit_count()
    if fillings > MOST_FILLINGS:
        raise InputError(f"a rule on {len(domains)} cells has too many cases to list; split it up")
    ways = (way for way in product(*map(bits, domains)) if holds(*way))
    return Table([1 << value for value in way] for way in ways)
