"""A new clue explains itself, and an implied constraint needs its preconditions."""

import subprocess
import sys
from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from deduce import InputError
from deduce.checking.steps import StepChecker
from deduce.core.constraints.areas import Cut
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.cells import Degree
from deduce.core.constraints.houses import House, HouseGrid
from deduce.core.constraints.listed import require
from deduce.core.constraints.relations import Pairing, relate
from deduce.core.constraints.shading import BorderArcs, Colouring, Connected
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.engine.budget import Budget
from deduce.engine.plan import Options
from deduce.engine.record import steps_of
from deduce.engine.solver import Solver
from deduce.rules.kit.words import word_count

SIZE = 5
LESS = Pairing("less", int.__lt__, "{0} is less than {1}", "the sign between them")
RULES = [
    (lambda a, b, c: a < b < c, "digits rise from {0} through {1} to {2}"),
    (lambda a, b, c: a == b + c, "{0} is the sum of {1} and {2}"),
    (lambda a, b, c: (a + b + c) % 4 == 0, "{0}, {1} and {2} add up to a multiple of 4"),
]


def latin_square(rng):
    rows, cols, digits = (rng.choice(list(permutations(range(SIZE)))) for _ in range(3))
    return {(r, c): digits[(rows[r] + cols[c]) % SIZE] + 1 for r in rows for c in cols}


def planted(rng):
    """A Latin square's model, with some rules that hold in it; and its true facts."""
    model, truth = Model(), latin_square(rng)
    sheet = Sheet(model, SIZE, SIZE)
    sheet.add_cells("number", ("", *map(str, range(1, SIZE + 1))))
    every = model.domains[-1]
    houses = [
        model.add(House(name, sheet, sheet.cells_in(squares), every, name.split()[0]))
        for name, squares in sheet.lines()
    ]
    model.add(HouseGrid(sheet, houses))
    for (r, c), (holds, says) in product(product(range(SIZE - 1), repeat=2), RULES):
        line = [(r, c), (r, c + 1), (r + 1, c + 1)]
        if holds(*map(truth.get, line)) and rng.random() < 0.8:
            require(f"line {len(model.parts)}", sheet, sheet.cells_in(line), holds, says)
    pairs = [sorted([(r, c), (r + 1, c)], key=truth.get) for r, c in truth if r < SIZE - 1]
    relate(LESS, sheet, [sheet.cells_in(pair) for pair in rng.sample(pairs, 4)])
    return model, [equals(sheet.cell[square], digit) for square, digit in truth.items()]


def test_listed_rules_get_true_steps_that_the_checker_accepts():
    rng, used = Random(1), Counter()
    for _ in range(60):
        model, truth = planted(rng)
        givens = rng.sample(truth, 2)
        solver = Solver(State.start(model, givens), Options(3), Budget())
        assert solver.run() in ("solved", "stuck")
        assert not any(map(solver.state.denies, truth))
        known, checker = State.start(model, givens), StepChecker(model, givens)
        for step in steps_of(solver.state, solver.log, None):
            checker.check(step, known)
            used[step.technique] += 1
            assert word_count(step.text) <= 70 and "{" not in step.text
    assert {"only-these-fit", "few-cases", "every-case-agrees", "starved-neighbour"} <= set(used)


def coloured(*colours, **bans):
    sheet = Sheet(Model(), 4, 4)
    sheet.add_cells("colour", ("b", "w"))
    sheet.model.add(Colouring(sheet, **bans))
    for colour in colours:
        sheet.model.add(Connected(f"colour {colour}", sheet, colour))
    return sheet


def test_a_ban_on_checkerboards_needs_both_colours_connected():
    State.start(coloured(BLACK).model, [])
    State.start(coloured(BLACK, WHITE, bans_checkers=True).model, [])
    with pytest.raises(InputError, match=r"'no checkerboard at .*' needs both colours"):
        State.start(coloured(BLACK, bans_checkers=True).model, [])


def test_border_arcs_need_both_colours_connected():
    sheet = coloured(WHITE)
    sheet.model.add(BorderArcs(sheet))
    with pytest.raises(InputError, match="border arcs"):
        State.start(sheet.model, [])


def test_an_implied_constraint_that_states_no_precondition_is_refused():
    class Hunch(Constraint):
        implied = True

    sheet = coloured(BLACK)
    sheet.model.add(Hunch("hunch", sheet, [1]))
    with pytest.raises(InputError, match="statement of its preconditions"):
        State.start(sheet.model, [])


def test_cut_parity_is_neither_declared_nor_cited_where_a_line_may_branch():
    sheet = Sheet(Model(), 3, 3)
    sheet.add_edges()
    for square in sheet.lattice.squares:
        sheet.model.add(Degree(sheet, square, (0, 2, 3)))
    Cut.declare(sheet)
    with pytest.raises(InputError, match="even number of lines"):
        State.start(sheet.model, [])
    with pytest.raises(InputError, match="even number of lines"):
        sheet.model.constraint("cut(r1c1)")


def test_the_techniques_for_a_puzzle_do_not_depend_on_earlier_imports():
    script = """
from deduce.core.constraints.houses import House
from deduce.rules.registry import techniques
alone = techniques([House])
assert len(techniques()) > len(alone) and techniques([House]) == alone
"""
    subprocess.run([sys.executable, "-c", script], check=True)
