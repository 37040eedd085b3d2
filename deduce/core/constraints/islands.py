"""Groups of white cells that each hold one clue, which is the group's size."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from deduce.core.bits import bits, is_single, singles, union
from deduce.core.cache import recent, remembered
from deduce.core.constraints.base import Precondition, Restriction, Wide
from deduce.core.constraints.shading import NoSquare
from deduce.core.facts import BLACK, WHITE
from deduce.core.geometry import Lattice, Square
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State


class Clue(NamedTuple):
    square: int  # as a set
    size: int | None  # None for any
    zone: int  # the squares that its island could hold or touch on an empty board


class Island(NamedTuple):
    """The white squares that are joined to a clue so far."""

    clue: Clue
    body: int
    rim: int  # the squares that touch it
    needs: int  # how many more squares it must take
    spare: int  # and how many it may; less than none if it is too large


@remembered
def _island(lattice: Lattice, clue: Clue, white: int) -> Island:
    body = lattice.flood(clue.square, white)
    least, most = (clue.size, clue.size) if clue.size else (1, len(lattice.squares))
    size = body.bit_count()
    return Island(clue, body, lattice.around(body) & ~body, least - size, most - size)


@remembered
def ripples(lattice: Lattice, start: int, within: int, steps: int) -> list[int]:
    """The squares that are at most no steps from some, one step, and so on while that adds any."""
    found = [start]
    while len(found) <= steps and (more := lattice.around(start) & within & ~start):
        found.append(start := start | more)
    return found


class Chart:
    """The islands of a position, and where each could still grow."""

    def __init__(self, rule: Islands, black: int, white: int) -> None:
        self.rule, self.lattice = rule, (lattice := rule.sheet.lattice)
        self.black, self.white = black, (white := white | rule.squares)
        self.open = lattice.full & ~black & ~white
        self.islands = [_island(lattice, clue, white & clue.zone) for clue in rule.clues]
        owned = shores = straits = 0
        for _, body, rim, _, _ in self.islands:
            straits |= shores & rim
            shores |= rim
            owned |= body
        self.owned, self.loose = owned, white & ~owned
        self.straits = straits  # the squares that touch two islands
        self._offshore = lattice.full & ~(black | owned | shores)

    @cached_property
    def growing(self) -> list[Island]:
        return [island for island in self.islands if island.spare > 0]

    @cached_property
    def strays(self) -> list[int]:
        """The white groups that have no clue yet."""
        return self.lattice.floods(self.loose, self.lattice.edges_within(self.loose))

    @cached_property
    def spoilt(self) -> Island | None:
        """An island that is too large, holds two clues, or is shut in while too small."""
        clues, free = self.rule.squares, self.open
        for island in self.islands:
            clue, body, rim, needs, spare = island
            if spare < 0 or body & clues != clue.square or (needs > 0 and not rim & free):
                return island
        return None

    @cached_property
    def shut_in(self) -> int:
        """The strays that have no undecided neighbour."""
        lattice, loose = self.lattice, self.loose
        return loose and loose & ~lattice.flood(lattice.around(self.open), loose)

    @property
    def is_broken(self) -> bool:
        return bool(self.spoilt or self.shut_in or self.black & self.rule.squares)

    def waters(self, island: Island) -> int:
        """The squares that an island might take: not black, and touching no other island."""
        return (self._offshore | island.rim & self.open & ~self.straits) & island.clue.zone

    def ripples(self, island: Island) -> list[int]:
        return ripples(self.lattice, island.body, self.waters(island), island.spare)

    def reach(self, island: Island) -> int:
        return self.ripples(island)[-1]

    @cached_property
    def reaches(self) -> list[int]:
        """Those of the growing islands."""
        return [self.reach(island) for island in self.growing]

    @cached_property
    def beyond(self) -> int:
        """The squares that no island can reach."""
        return self.lattice.full & ~self.owned & ~union(self.reaches)

    def can_take(self, island: Island, squares: int, size: int = 1) -> bool:
        """Whether an island can reach one of some squares, if that brings `size` squares in."""
        rings, steps = self.ripples(island), island.spare - size + 1
        return steps >= 0 and bool(rings[min(steps, len(rings) - 1)] & squares)

    def suitors(self, stray: int) -> list[Island]:
        """The islands that could take a whole stray in."""
        near = (it for it, reach in zip(self.growing, self.reaches, strict=True) if reach & stray)
        return [island for island in near if self.can_take(island, stray, stray.bit_count())]

    def is_cramped(self, island: Island) -> bool:
        return (self.reach(island) ^ island.body).bit_count() < island.needs

    @cached_property
    def is_hopeless(self) -> bool:
        pairs = zip(self.growing, self.reaches, strict=True)
        return bool(
            self.is_broken
            or self.lattice.blocks(self.beyond)
            or any((reach ^ it.body).bit_count() < it.needs for it, reach in pairs)
            or not all(map(self.suitors, self.strays))
        )


chart_of = recent(Chart)


class Islands(Wide):
    """Each white group holds exactly one clue, and has that clue's size."""

    slow = False

    def __init__(self, sheet: Sheet, sizes: Mapping[Square, int | None]) -> None:
        super().__init__(f"{sheet.prefix}islands", sheet, sheet.cell.values())
        lattice, self.clues = sheet.lattice, []
        for square, size in sizes.items():
            zone = start = lattice.set_of([square])
            for _ in range(min(size or len(sheet.cell), sheet.rows + sheet.cols)):
                zone |= lattice.around(zone)
            self.clues.append(Clue(start, size, zone))
        self.squares = lattice.set_of([*sizes])

    def join(self, model: Model) -> None:
        super().join(model)
        model.families[f"{self.sheet.prefix}growth"] = self._growth_named

    def _growth_named(self, _: str, parameters: Sequence[str]) -> Growth:
        (name,) = parameters
        square = self.sheet.set_named([name])
        return Growth(self, [clue.square for clue in self.clues].index(square))

    def growth(self, island: Island) -> Growth:
        return Growth(self, self.clues.index(island.clue))

    def chart(self, state: State) -> Chart:
        full, may_be = self.sheet.lattice.full, self.sheet.may_be
        return chart_of(self, full ^ may_be(state, WHITE), full ^ may_be(state, BLACK))

    def broken(self, state: State) -> bool:
        return self.chart(state).is_broken

    def narrow(self, state: State) -> Iterator[Restriction]:
        chart = self.chart(state)
        rims = union(island.rim for island in chart.islands if not island.spare)
        exits = (island.rim & chart.open for island in chart.growing if island.needs > 0)
        yield from _painting(self.sheet, (rims | chart.straits) & chart.open, BLACK)
        yield from _painting(self.sheet, union(filter(is_single, exits)), WHITE)


class Growth(Wide):
    """An island that is too small takes one of the squares that touch it.

    Implied by the islands' rule. A step that goes through an island's shapes cites it.
    """

    implied = leads = True

    def __init__(self, rule: Islands, index: int) -> None:
        sheet, (name,) = rule.sheet, rule.sheet.names_in(rule.clues[index].square)
        super().__init__(f"{sheet.prefix}growth({name})", sheet, rule.scope)
        self.rule, self.index = rule, index

    def requires(self) -> Iterator[Precondition]:
        yield "islands", self.rule in self.sheet.model.on(self.sheet, Islands)

    def broken(self, state: State) -> bool:
        return self.rule.broken(state)

    def demands(self, state: State) -> Iterator[Sequence[Restriction]]:
        chart = self.rule.chart(state)
        if (island := chart.islands[self.index]).needs > 0:
            yield _painting(self.sheet, island.rim & chart.open, WHITE)


class IslandReach(Wide):
    """Each island has room, and some island can reach each white group and each 2×2 block.

    Implied by the islands' rule, where no block is all black: every white square ends up in an
    island, and an island grows by no more squares than it lacks, none touching another island.
    """

    implied = True

    def __init__(self, rule: Islands) -> None:
        super().__init__(f"{rule.sheet.prefix}islands' reach", rule.sheet, rule.scope)
        self.rule = rule

    def join(self, model: Model) -> None:
        super().join(model)
        model.families[f"{self.sheet.prefix}islands through"] = self._passage_named

    def _passage_named(self, _: str, names: Sequence[str]) -> IslandPassage:
        return IslandPassage(self, self.sheet.set_named(names))

    def requires(self) -> Iterator[Precondition]:
        sheet, on = self.sheet, self.sheet.model.on
        banned = {block.corner for block in on(sheet, NoSquare) if BLACK in block.colours}
        yield "islands", self.rule in on(sheet, Islands)
        yield "no black 2×2 block", len(banned) == (sheet.rows - 1) * (sheet.cols - 1)

    def broken(self, state: State) -> bool:
        return self.rule.chart(state).is_hopeless

    def narrow(self, state: State) -> list[Restriction]:
        chart = self.rule.chart(state)
        return _painting(self.sheet, chart.beyond & chart.open, BLACK)


class IslandPassage(Wide):
    """The islands take each of some squares that they cannot do without.

    It says no more than their reach does, and tells the checker which squares to try.
    """

    implied = True

    def __init__(self, reach: IslandReach, squares: int) -> None:
        sheet, self.reach, self.squares = reach.sheet, reach, squares
        names = " ".join(sheet.names_in(squares))
        super().__init__(f"{sheet.prefix}islands through({names})", sheet, reach.scope)

    def requires(self) -> Iterator[Precondition]:
        return self.reach.requires()

    def broken(self, state: State) -> bool:
        return self.reach.broken(state)

    def narrow(self, state: State) -> Iterator[Restriction]:
        chart = self.reach.rule.chart(state)
        for square in singles(self.squares & chart.open):
            if Chart(chart.rule, chart.black | square, chart.white).is_hopeless:
                yield from _painting(self.sheet, square, WHITE)


def _painting(sheet: Sheet, squares: int, colour: int) -> list[Restriction]:
    return [(sheet.cell_base + square, 1 << colour) for square in bits(squares)]
