"""Layouts of a spot or two, and the words for a step that rules some of them out."""

from collections.abc import Sequence

from deduce.core.bits import has
from deduce.core.constraints.cells import BlackPearl, Degree, LineCell
from deduce.core.constraints.outlines import Sides
from deduce.core.facts import Fact, allowed_by, negation, unused, var_of
from deduce.core.geometry import EAST, NORTH, SOUTH, WEST, opposite
from deduce.core.state import State
from deduce.rules.kit.words import AXES, HEADINGS, capitalised, counted, listing
from deduce.rules.loops._track import DRAWN, OPEN, Track, line
from deduce.rules.loops.numbers import sides_named

Spot = LineCell | Sides  # a cell or a number: its scope starts with its own four edges
LineLayout = tuple[
    tuple[Spot, tuple[int, ...]], ...
]  # some spots, each with the edges that it draws


def edges_of(layout: LineLayout) -> list[int]:
    return [edge for _, edges in layout for edge in edges]


def headings(spot: Spot, edges: Sequence[int], joint: str = "and") -> str:
    """`up and left`."""
    ways = (way for way in (NORTH, SOUTH, WEST, EAST) if spot.scope[way] in edges)
    return listing((HEADINGS[way] for way in ways), joint)


def _axis(spot: Spot, edges: Sequence[int]) -> str:
    return AXES[next(way for way, edge in enumerate(spot.scope) if edge in edges) % 2]


class ThroughWords:
    """For a line through cells. The step concludes about `spot`, and varies the `other`."""

    def __init__(
        self,
        state: State,
        track: Track,
        spot: Spot,
        facts: Sequence[Fact],
        against: Sequence[LineLayout],
    ) -> None:
        self.state, self.track, self.spot, self.facts = state, track, spot, facts
        self.spots = [it for it, _ in against[0]]
        self.other = self.spots[self.spots.index(spot) - 1]
        self.ways = {it: [dict(layout)[it] for layout in against] for it in self.spots}

    @property
    def _is_supposed(self) -> bool:
        """Whether the step's own spot is the same in every case, so that only the other varies."""
        return self.other is not self.spot and len({*self.ways[self.spot]}) == 1

    @property
    def _is_set_apart(self) -> bool:
        """Whether there are several cases, with a supposition to make before them."""
        return self._is_supposed and len(self.ways[self.spot]) > 1

    def opening(self) -> str:
        if not self._is_set_apart:
            return self._choice()
        spot, edges = self.spot, self.ways[self.spot][0]
        if isinstance(spot, BlackPearl):
            supposed = f"{spot.noun} points {headings(spot, edges)}"
        elif isinstance(spot, Degree):
            supposed = f"the line goes {headings(spot, edges)} from {spot.noun}"
        else:
            supposed = f"the line runs {_axis(spot, edges)} through {spot.noun}"
        return f"Suppose {supposed}. {self._choice()}"

    def _choice(self) -> str:
        """Why no other layout is against the conclusion."""
        cell, ways = self.other, self.ways[self.other]
        if ways[0] == ways[-1] and not (isinstance(cell, Degree) and len(ways[0]) == 2):
            both = capitalised(listing(it.noun for it in self.spots))
            return f"{both} are side by side, and must fit together." if self.spots[1:] else ""
        if isinstance(cell, Degree) and len(ways[0]) == 2:
            is_needed = has(self.track.loop.visited(self.state), self.track.index(cell))
            who = "{} must use" if is_needed else "A line through {} uses"
            return f"{who.format(cell.noun)} two of its exits."
        if isinstance(cell, Degree):
            exits = [edge for edge in cell.scope if self.state.dom[edge] == OPEN]
            return f"The line at {cell.noun} must go {headings(cell, exits, 'or')}."
        if isinstance(cell, BlackPearl):
            varied = [*{*ways[0]} ^ {*ways[1]}]
            return f"{capitalised(cell.noun)} has an arm {headings(cell, varied, 'or')}."
        return f"The line runs one way or the other through {cell.noun}."

    def name(self, layout: LineLayout) -> str:
        """Words to follow "with"."""
        doing: dict[str, list[str]] = {}
        for spot, edges in sorted(layout, key=lambda part: part[0] is not self.spot):
            if spot is self.spot and self._is_set_apart:
                continue
            if isinstance(spot, Degree | BlackPearl):
                words = (
                    f"{'going' if isinstance(spot, Degree) else 'pointing'} {headings(spot, edges)}"
                )
            else:
                words = f"passed {_axis(spot, edges)}"
            doing.setdefault(words, []).append(spot.place)
        return listing(f"{listing(names)} {words}" for words, names in doing.items())

    def outcome(self) -> str:
        spot, facts = self.spot, self.facts
        way = spot.scope.index(var_of(facts[0]))
        if isinstance(spot, BlackPearl):
            return f"{spot.noun} points {HEADINGS[opposite(way)]}"
        if not isinstance(spot, Degree):
            return f"the line runs {AXES[1 - way % 2]} through {spot.noun}"
        if drawn := headings(spot, [edge for edge in spot.scope if line(edge) in facts]):
            return f"the line goes {drawn} from {spot.noun}"
        if sum(unused(edge) in facts for edge in spot.scope) > 1:
            return f"{spot.noun} stays empty"
        return f"no line goes {HEADINGS[way]} from {spot.noun}"


class SideWords(ThroughWords):
    """For a line along sides, where a corner takes many words to name, and so is named once."""

    @property
    def is_one_case(self) -> bool:
        """Whether the supposition settles a lone number, so that it is the only case."""
        return isinstance(self.spot, Sides) and self.ways == {self.spot: self.ways[self.spot][:1]}

    def opening(self) -> str:
        spot, count, sides = self.spot, len(self.ways[self.spot]), self.ways[self.spot][0]
        supposition = self._says(negation(self.facts[0]))
        ways = "only one way" if count == 1 else counted(count, "way")
        is_fixed = self._is_supposed or self.is_one_case
        if is_fixed and isinstance(spot, Sides) and sides != (var_of(self.facts[0]),):
            supposition += f", and so takes its {sides_named(spot, sides)}"
        if self.is_one_case:
            return f"Suppose {supposition}."
        if not self._is_supposed and self.other is not spot:
            ways = f"{self._who(spot)} and {self._who(self.other)} {ways} to fit together"
        elif self.other is not spot:
            ways = f"{self._who(self.other)} {ways}"
        else:
            ways = f"it {ways}" + f" through {spot.noun}" * isinstance(spot, Degree)
        return f"Suppose {supposition}. That leaves {ways}."

    @staticmethod
    def _who(spot: Spot) -> str:
        return spot.noun if isinstance(spot, Sides) else f"the line at {spot.noun}"

    def name(self, layout: LineLayout) -> str:
        parts = [part for part in layout if not (self._is_supposed and part[0] is self.spot)]
        names = []
        for spot, edges in parts:
            if isinstance(spot, Sides):
                whose = f"{spot.place}'s" if parts[1:] else "its"
                names.append(f"{whose} {sides_named(spot, edges)}")
            elif parts[1:]:
                names.append(listing(map(self.state.model.noun, edges)))
            else:
                names.append(f"the line going {headings(spot, edges)}")
        return listing(names)

    def outcome(self) -> str:
        return self._says(self.facts[0])

    def _says(self, fact: Fact) -> str:
        side = var_of(fact)
        uses = (
            "uses" if self.state.model.domains[side] & allowed_by(fact) == DRAWN else "does not use"
        )
        if isinstance(self.spot, Sides):
            return f"{self.spot.noun} {uses} its {sides_named(self.spot, [side])}"
        return f"the loop {uses} {self.state.model.noun(side)}"
