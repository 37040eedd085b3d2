"""The pictures, the implied constraints and the floods behind Cave and Yin-Yang."""

from itertools import product
from random import Random

import pytest
from kit import set_up

from deduce.checking.steps import StepChecker
from deduce.core.bits import bits, mask_of
from deduce.core.constraints.shading import (
    BOTH,
    BorderArcs,
    BorderParity,
    BorrowedSquare,
    Colouring,
    Connected,
    NoChecker,
)
from deduce.core.constraints.sight import Sight
from deduce.core.facts import BLACK, WHITE, equals, negation
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.engine.agenda import on_offer
from deduce.engine.plan import all_tasks
from deduce.rules.kit import graph
from deduce.rules.kit.colours import painted
from deduce.rules.kit.cuts import cuts
from deduce.rules.shading import blocks
from deduce.rules.shading.parity import border_parity


def blank(genre, rows, cols, **more):
    return {"genre": genre, "grid": [" ".join("." * cols)] * rows, **more}


def colourings(model):
    cells = range(1, len(model.variables))
    for colours in product((BLACK, WHITE), repeat=len(cells)):
        state = State(model)
        for cell, colour in zip(cells, colours, strict=True):
            state.suppose(equals(cell, colour))
        yield state


def follows(model, constraints, premises, fact):
    """Whether every colouring with the premises, but not the fact, breaks a constraint."""
    return all(
        any(rule.broken(state) for rule in constraints)
        for state in colourings(model)
        if not state.news([*premises, negation(fact)])
    )


@pytest.mark.parametrize(
    ("patterns", "shapes"),
    [
        (blocks.THREE_IN_A_SQUARE, 1),
        (blocks.CHECKERBOARD, 1),
        (blocks.THREE_CORNERS, 1),
        (blocks.CROWDED_CENTRE, 3),
    ],
)
def test_a_picture_holds_and_needs_every_cell(patterns, shapes):
    model, random = trial(3, 3, squares=BOTH, checkers=True, connected=BOTH), Random(0)
    grid, found = model.all(Colouring)[0], {}
    while len(found) < shapes:
        state = State(model)
        for cell in random.sample(grid.scope, 5):
            state.suppose(equals(cell, random.choice((BLACK, WHITE))))
        found |= {match.pose.picture: match for match in patterns(grid).matches(state)}
    for match in found.values():
        rules, premises, (fact,) = match.constraints, match.premises, match.conclusions
        assert follows(model, rules, premises, fact)
        assert not any(follows(model, rules, {*premises} - {it}, fact) for it in premises)


def trial(rows, cols, *, squares=(), checkers=False, connected=(), border=False, clues=None):
    """A genre of any of the rules."""
    sheet = Sheet(model := Model(), rows, cols)
    sheet.add_cells("colour", ("b", "w"), ("black", "white"))
    model.add(Colouring(sheet, bans_squares=squares, bans_checkers=checkers))
    for colour in connected:
        model.add(Connected(f"connected {colour}", sheet, colour))
    if border:
        model.add(BorderArcs(sheet))
    for square, count in (clues or {}).items():
        model.add(Sight(sheet, square, count))
    return model


CHECKERED = {"no-checkerboard", "three-corners", "diagonal-cave", "checkered-overshoot"}
CLUES = {(0, 0): 3, (0, 3): 4, (2, 1): 4}


@pytest.mark.parametrize(
    ("rules", "used", "silent"),
    [
        (
            {"squares": [BLACK], "connected": [BLACK]},
            {"three-in-a-square", "only-exit", "bottleneck", "unreachable", "two-neighbours"},
            CHECKERED | {"crowded-centre", "no-ring"},
        ),
        (
            {"squares": [BLACK], "connected": BOTH, "checkers": True, "border": True},
            {"three-corners", "no-ring", "border-arcs", "border-pair"},
            {"crowded-centre", "border-parity"},
        ),
        (
            {"connected": [WHITE], "clues": CLUES},
            {"clue-reach", "clue-totals", "shared-sight", "barred-length", "bottleneck"},
            CHECKERED | {"three-in-a-square", "no-ring"},
        ),
        ({"clues": CLUES}, {"clue-satisfied", "shared-sight"}, CHECKERED | {"only-exit"}),
    ],
    ids=["one wall", "one ban", "sight and one group", "sight alone"],
)
def test_techniques_rely_only_on_the_rules_that_a_grid_has(rules, used, silent):
    model, random, seen = trial(3, 4, **rules), Random(4), set()
    given = [equals(clue.cell, WHITE) for clue in model.all(Sight)]
    solutions = [
        state
        for state in colourings(model)
        if not state.news(given) and not any(it.broken(state) for it in model.constraints.values())
    ]
    for _ in range(250):
        cells = random.sample(model.all(Colouring)[0].scope, random.randint(0, 7))
        known = given + random.choice(solutions).placements(cells)
        state, alive = State.start(model, known), [it for it in solutions if not it.news(known)]
        for task in model.derived(all_tasks):
            for deduction in on_offer(state, task):
                assert not any(it.news(deduction.facts) for it in alive), task[0].id
                reason = deduction.explain(state)
                assert not state.news(reason.premises)
                StepChecker(model).prove(reason.constraints, reason.premises, deduction.facts)
                seen.add(task[0].id)
    assert seen >= used
    assert not seen & silent


TWINNED = {
    "genre": "persistence",
    "puzzles": [
        blank("cave", 2, 3, highlight=[["r1c2", "r1c3", "r2c2", "r2c3"]]),
        blank("yin-yang", 3, 2, highlight=[["r1c1", "r1c2", "r2c1", "r2c2"]]),
    ],
}


@pytest.mark.parametrize(
    ("puzzle", "kinds"),
    [
        (blank("cave", 3, 4), {NoChecker}),
        *(
            (blank("yin-yang", *size), {NoChecker, BorderArcs, BorderParity})
            for size in ((3, 4), (2, 5), (3, 3), (2, 2), (6, 2), (4, 4))
        ),
        (TWINNED, {NoChecker, BorderArcs, BorderParity, BorrowedSquare}),
    ],
)
def test_the_rules_imply_the_implied_constraints(puzzle, kinds):
    model = set_up(puzzle).model
    rules = [each for each in model.constraints.values() if not each.implied]
    implied = [each for each in model.constraints.values() if each.implied]
    assert set(map(type, implied)) == kinds
    solutions = [it for it in colourings(model) if not any(rule.broken(it) for rule in rules)]
    assert len(solutions) > 5
    assert not [each.name for state in solutions for each in implied if each.broken(state)]


@pytest.mark.parametrize(
    ("grid", "conclusions"),
    [
        ([". b . .", ". . . .", ". . . .", ". . . ."], ["r1c3=b"]),
        (["b w . .", ". . . .", ". . . .", ". . . .", ". . . ."], ["r2c1=b"]),
        (["b w . .", ". . . .", ". . . w", ". . . .", ". . . ."], ["r4c4=w", "r2c1=b"]),
    ],
)
def test_the_border_keeps_its_colour_where_the_line_cannot_end(grid, conclusions):
    model = set_up({"genre": "yin-yang", "grid": grid}).model
    state = State(model)
    for r, row in enumerate(grid, 1):
        for c, mark in enumerate(row.split(), 1):
            if mark != ".":
                state.suppose(model.facts[f"r{r}c{c}={mark}"])
    found = border_parity(state, model.all(BorderParity)[0])
    assert [model.spell(fact) for each in found for fact in each.facts] == conclusions


@pytest.mark.parametrize("size", [(6, 7), (2, 9)])
@pytest.mark.parametrize("outside", [False, True])
def test_floods_find_the_cut_cells(size, outside):
    sheet, random, gates = trial(*size).sheets[0], Random(1), 0
    lattice, rule = sheet.lattice, sheet.model.add(Connected("", sheet, WHITE, outside=outside))
    for _ in range(150):
        root = random.choice(bits(lattice.border))
        wall = mask_of(at for at in bits(lattice.full) if at != root and random.random() < 0.35)
        state = State.start(
            sheet.model, painted(sheet, wall, BLACK) + painted(sheet, 1 << root, WHITE)
        )
        free = lattice.full & ~wall
        roots = lattice.border & free if outside else 1 << root
        expected = graph.cut_cells(lattice, lattice.edges_within(free), roots)
        assert dict(cuts(state, rule)) == {1 << at: it for at, it in expected.items() if at != root}
        gates += len(expected)
    assert gates or (outside and size[0] == 2)
