"""True marks that leave a rare Sudoku pattern standing, for lessons that no search finds."""

from collections.abc import Callable
from functools import partial
from random import Random

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.houses import House
from deduce.core.facts import Fact, differs
from deduce.core.state import State

# From a position, its solution and a source of chance to the marks to add.
Plant = Callable[[State, State, Random], list[Fact]]


def _fish(size: int, fins: int, state: State, solution: State, random: Random) -> list[Fact]:
    digit, houses = random.randrange(1, len(state.can)), state.model.all(House)
    homes = solution.can[digit] & ~state.placed
    rows = [house for house in houses if house.kind == "row" and house.mask & homes]
    base = sum(row.mask for row in random.sample(rows, min(size, len(rows))))
    cover = sum(it.mask for it in houses if it.kind == "column" and it.mask & base & homes)
    strays = bits(state.can[digit] & base & ~cover)
    return [differs(cell, digit) for cell in random.sample(strays, max(0, len(strays) - fins))]


def _hidden_quad(state: State, solution: State, random: Random) -> list[Fact]:
    empty = bits(random.choice(state.model.all(House)).mask & ~state.placed)
    quad = random.sample(empty, min(4, len(empty)))
    digits = mask_of(map(solution.value, quad))
    others = (cell for cell in empty if cell not in quad)
    return [differs(cell, digit) for cell in others for digit in bits(state.dom[cell] & digits)]


def _thin_digit(state: State, solution: State, random: Random) -> list[Fact]:
    digit = random.randrange(1, len(state.can))
    wrong = bits(state.can[digit] & ~solution.can[digit])
    return [differs(cell, digit) for cell in random.sample(wrong, len(wrong) // 2)]


PLANTS: dict[str, Plant] = {
    "swordfish": partial(_fish, 3, 0),
    "jellyfish": partial(_fish, 4, 0),
    "finned-jellyfish": partial(_fish, 4, 1),
    "hidden-quad": _hidden_quad,
    **dict.fromkeys(("colouring", "multi-colouring", "x-chain", "mutant-fish"), _thin_digit),
}
