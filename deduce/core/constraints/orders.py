"""Digits that are greater than one another: along chains, and between two ends."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from deduce.core.bits import highest, lowest, mask_of
from deduce.core.constraints.base import Domains, Part, Precondition, Restriction, Tested
from deduce.core.constraints.relations import Pairing, Relation
from deduce.core.sheet import Sheet
from deduce.core.state import State

WARMER = Pairing(
    "thermometer",
    int.__lt__,
    "{0} is less than {1}",
    "the thermometer",
    "the thermometer rises from the one to the other",
    apart="shares a thermometer with {}",
    general=False,
)
GREATER = Pairing(
    "greater",
    int.__gt__,
    "{0} is greater than {1}",
    "the sign",
    apart="is linked by signs to {}",
    general=False,
)


def past(digits: int, up: bool) -> int:
    """Every digit that is greater than one of some digits; or if not `up`, less than one."""
    if not digits:
        return 0
    return -(2 << lowest(digits)) if up else (1 << highest(digits)) - 1


def _ends(sign: Relation) -> tuple[int, ...]:
    """The smaller cell, and the greater."""
    return sign.scope if sign.pairing.holds(1, 2) else sign.scope[::-1]


class Ascent(Tested):
    """The digits rise from each cell to the next. Implied by the signs between them."""

    implied = True

    def __init__(self, signs: Sequence[Relation]) -> None:
        self.signs, self.pairing, sheet = signs, signs[0].pairing, signs[0].sheet
        cells = [_ends(signs[0])[0], *(_ends(sign)[1] for sign in signs)]
        names = [*map(sheet.model.name, cells)]
        super().__init__(f"rising {'-'.join(names)}", sheet, cells)
        self.objection = f"the digits rise all the way from {names[0]} to {names[-1]}"

    @property
    def apart(self) -> str:
        return self.pairing.apart

    def requires(self) -> Iterator[Precondition]:
        yield "a sign at each step", [*map(_ends, self.signs)] == [*pairwise(self.scope)]

    def fails(self, domains: Domains) -> bool:
        allowed = -1
        for digits in domains:
            if not (digits := digits & allowed):
                return True
            allowed = -((digits & -digits) << 1)  # `past`, unrolled: what-ifs test this often
        return False


class Rank(Part):
    """A cell, and those that signs show to be less than it; or if not `up`, greater."""

    def __init__(
        self, sheet: Sheet, cell: int, routes: dict[int, list[Relation]], up: bool
    ) -> None:
        super().__init__(sheet, (cell, *routes))
        self.cell, self.routes, self.others, self.up = cell, routes, mask_of(routes), up


def _routes(signs: Sequence[Relation], up: bool, most: int) -> Iterator[dict[int, list[Relation]]]:
    """From each cell, the longest way to each other that is below it, or if not `up`, above."""
    onward: dict[int, dict[int, Relation]] = {}
    for sign in signs:
        far, near = _ends(sign)[:: 1 if up else -1]
        onward.setdefault(near, {})[far] = sign
    for start in sorted(onward):
        front: dict[int, list[Relation]] = {start: []}
        found = dict(front)
        for _ in range(most):
            front = {
                far: [*way, sign]
                for near, way in front.items()
                for far, sign in onward.get(near, {}).items()
            }
            found |= {cell: way for cell, way in front.items() if cell != start}
        yield found


def declare_ascents(sheet: Sheet, chains: Iterable[Sequence[Relation]]) -> None:
    """Add the chains, but for any that is part of another, and rank the cells where they fork."""
    chains, inside = sorted(chains, key=len, reverse=True), set[tuple[Relation, ...]]()
    for chain in chains:
        if chain and (*chain,) not in inside:
            sheet.model.add(Ascent(chain[: sheet.digits.bit_count()]))
            spans = [(i, j) for j in range(len(chain) + 1) for i in range(j)]
            inside.update((*chain[i:j],) for i, j in spans)
    signs = [*dict.fromkeys(sign for chain in chains for sign in chain)]
    for up in (True, False):
        for routes in _routes(signs, up, sheet.digits.bit_count()):
            (cell, _), *others = routes.items()
            if len(others) > max(map(len, routes.values())):
                sheet.model.add(Rank(sheet, cell, dict(others), up))


def chains_among(signs: Sequence[Relation], digits: int) -> list[list[Relation]]:
    """A chain between every two cells that signs put in order; or one that cannot be filled."""
    found = [way for routes in _routes(signs, False, digits) for way in routes.values() if way]
    return next(([way] for way in found if len(way) == digits), found) + [[it] for it in signs]


class Between(Tested):
    """Every inner cell's digit lies strictly between those of the first cell and the last."""

    def __init__(self, name: str, sheet: Sheet, cells: Sequence[int]) -> None:
        super().__init__(name, sheet, cells)
        first, last = (sheet.model.name(cells[at]) for at in (0, -1))
        self.objection = f"their line's digits lie between those at its ends, {first} and {last}"

    @property
    def apart(self) -> str:
        return "differs from {} on their between line"

    @staticmethod
    def window(domains: Domains, rises: bool) -> int:
        """The digits that may lie between the ends, if the first is the low end, or is not."""
        return past(domains[0], rises) & past(domains[-1], not rises)

    def windows(self, domains: Domains) -> list[int]:
        """Those in which every inner cell has a candidate."""
        both = (self.window(domains, True), self.window(domains, False))
        return [window for window in both if all(digits & window for digits in domains[1:-1])]

    def fails(self, domains: Domains) -> bool:
        return not self.windows(domains)

    def narrow(self, state: State) -> Iterable[Restriction]:
        windows = self.windows(self.read(state.dom)) or [0]
        return [(cell, windows[0] | windows[-1]) for cell in self.scope[1:-1]]
