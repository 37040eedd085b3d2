"""Rules on which digits some cells hold, in any order."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from deduce.core.bits import bits, has, intersection, interval, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Domains, Restriction, Tested, places_for
from deduce.core.sheet import Sheet
from deduce.core.state import State


class Restricted(Constraint):
    """Each of the cells holds one of the `digits`. `says` is the rule, as a clause."""

    def __init__(
        self, name: str, sheet: Sheet, cells: Iterable[int], digits: int, says: str
    ) -> None:
        super().__init__(name, sheet, cells)
        self.digits, self.says = digits, says

    @property
    def apart(self) -> str:
        return ""

    def broken(self, state: State) -> bool:
        return not all(state.dom[cell] & self.digits for cell in self.scope)

    def narrow(self, state: State) -> Iterable[Restriction]:
        return [(cell, self.digits) for cell in self.scope]

    def at_a_glance(self, state: State) -> Iterable[Restriction]:
        return [(cell, self.digits) for cell in bits(self.mask & ~state.placed)]


class Holder(Tested):
    """A rule by which some cells must hold certain digits. `title` is what steps call its clue."""

    title: str

    def needed(self, state: State) -> Mapping[int, int]:
        """How often the cells must hold each digit."""
        raise NotImplementedError

    def demands(self, state: State) -> Iterable[Sequence[Restriction]]:
        return places_for(state, self.mask, self.needed(state))


class Renban(Holder):
    """The cells hold consecutive digits, once each."""

    def __init__(self, name: str, sheet: Sheet, cells: Sequence[int], title: str) -> None:
        super().__init__(name, sheet, cells)
        self.title, self.objection = title, f"{title} needs {len(cells)} consecutive digits"
        starts = bits(sheet.digits)[: max(0, sheet.digits.bit_count() - len(cells) + 1)]
        self.runs = tuple(interval(start, start + len(cells)) for start in starts)

    def live(self, domains: Domains) -> Sequence[int]:
        """The runs that have a digit for each cell, and a cell for each digit."""
        return _live_runs(self.runs, domains)

    def needed(self, state: State) -> Mapping[int, int]:
        runs = self.live(self.read(state.dom))
        return dict.fromkeys(bits(intersection(runs)) if runs else (), 1)

    def fails(self, domains: Domains) -> bool:
        return not _live_runs(self.runs, domains)

    def narrow(self, state: State) -> Iterable[Restriction]:
        digits = union(self.live(self.read(state.dom)))
        return [(cell, digits) for cell in self.scope]


@remembered
def _live_runs(runs: Sequence[int], domains: Domains) -> Sequence[int]:
    lacking = ~union(domains)
    return [run for run in runs if not run & lacking and all(run & it for it in domains)]


class Quadruple(Holder):
    """The cells hold each of some digits, at least as often as it is listed."""

    def __init__(
        self, name: str, sheet: Sheet, cells: Sequence[int], digits: Sequence[int]
    ) -> None:
        super().__init__(name, sheet, cells)
        self._digits, self.needs = tuple(digits), Counter(digits)
        self.title = f"the {' '.join(map(str, digits))} circle"
        self.objection = f"{self.title} needs its digits there"

    @property
    def apart(self) -> str:
        return ""

    def fails(self, domains: Domains) -> bool:
        return _lacks_room(self._digits, domains)

    def needed(self, state: State) -> Mapping[int, int]:
        return self.needs


@remembered
def _lacks_room(listed: tuple[int, ...], domains: Domains) -> bool:
    """Whether some of the listed digits have fewer places than they need."""
    sets = {mask_of(some) for n in range(len(listed)) for some in combinations(listed, n + 1)}
    return any(
        sum(bool(it & digits) for it in domains) < sum(has(digits, it) for it in listed)
        for digits in sets
    )
