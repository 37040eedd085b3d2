"""Four cells, none of them given, that could swap two digits with no rule noticing."""

from collections.abc import Iterable
from itertools import combinations

from deduce.core.bits import bits, has, lowest, mask_of
from deduce.core.constraints.houses import DeadlyPattern, House, HouseGrid, swappable
from deduce.core.facts import EMPTY
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.figures import Cue, group
from deduce.rules.kit.premises import candidates
from deduce.rules.kit.seeing import Grounds
from deduce.rules.kit.words import cell_names, values

Corners = tuple[int, int, int, int]  # in order round the rectangle


class Rectangle:
    """The corners of its `roof` have candidates besides the `pair`: the `extras`."""

    def __init__(self, state: State, grid: HouseGrid, order: Corners, pair: int) -> None:
        self.grid, self.order, self.corners, self.pair = grid, order, mask_of(order), pair
        self.roof = self.extras = 0
        for cell in order:
            self.roof |= bool(state.dom[cell] & ~pair) << cell
            self.extras |= state.dom[cell] & ~pair
        self.is_avoidable = bool(self.corners & state.placed)

    def opposite(self, corner: int) -> int:
        return self.order[self.order.index(corner) - 2]

    def other(self, digit: int) -> int:
        return lowest(self.pair ^ 1 << digit)

    def confining(self, state: State, digit: int, cells: int) -> House | None:
        """A house that holds two corners, and has no other place for a digit."""
        homes = self.grid.houses_of[lowest(cells)]
        fitting = (it for it in homes if has(it.required, digit) and not cells & ~it.mask)
        return next((it for it in fitting if not state.can[digit] & it.mask & ~cells), None)

    def reason(self, grounds: Grounds, argument: str, figure: Iterable[Cue] = ()) -> Reason:
        state, model = grounds.state, grounds.model
        corners = cell_names(model, self.corners)
        whole = all(state.dom[cell] & self.pair == self.pair for cell in self.order)
        text = (
            f"If {corners} held only {values(model, self.order[0], self.pair)}, the two could "
            f"swap{'' if whole else ' (none is a given)'}, for a second solution. {argument}"
        )
        grounds.cite(DeadlyPattern(self.grid.sheet, dict.fromkeys(self.order, self.pair)))
        drawn = group(self.order, candidates(state, self.corners, self.pair), phrase=corners)
        return grounds.reason(text, figure=[drawn, *figure])


@by_position
def rectangles(state: State, grid: HouseGrid) -> list[Rectangle]:
    """Those that could still be filled with two digits alone, to which some corner is down."""
    dom, found = state.dom, []
    for corners, order in state.model.derived(_frames).items():
        if corners & state.given or not corners & grid.mask & ~state.placed:
            continue
        first, second = dom[order[0]] & dom[order[2]], dom[order[1]] & dom[order[3]]
        few = (
            [dom[cell] for cell in order if dom[cell].bit_count() <= 2] if first and second else []
        )
        for pair in {one | other for one in few for other in few}:
            fits = first & pair and second & pair and (first | second) & pair == pair
            if fits and pair.bit_count() == 2 and not has(pair, EMPTY):
                found.append(Rectangle(state, grid, order, pair))
    return [rectangle for rectangle in found if rectangle.roof]


def _frames(model: Model) -> dict[int, Corners]:
    """The sets of four cells of which every house holds two or none."""
    free, homes = model.derived(swappable), [0] * len(model.variables)
    for index, house in enumerate(model.all(House)):
        for cell in house.scope:
            homes[cell] |= 1 << index
    sides: dict[int, list[tuple[int, int]]] = {}  # by the houses that hold just one of the two
    for cell in bits(free):
        for other in bits(model.peers[cell] & free):
            if cell < other:
                sides.setdefault(homes[cell] ^ homes[other], []).append((cell, other))
    frames = {}
    for alike in sides.values():
        for (a, b), (c, d) in combinations(alike, 2):
            order = (a, b, d, c) if homes[a] & homes[c] else (a, b, c, d)
            if not homes[a] & homes[order[2]] and not homes[b] & homes[order[3]]:
                frames[mask_of(order)] = order
    return frames
