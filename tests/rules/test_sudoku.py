"""Each Sudoku technique on a position drawn for it, and the constraints that some of them cite."""

from itertools import combinations, permutations, product

import pytest
from kit import blank, set_up

import deduce
from deduce.checking.steps import FaultError, StepChecker
from deduce.core.bits import bits, mask_of
from deduce.core.constraints.houses import DeadlyPattern, House, HouseGrid, Net
from deduce.core.constraints.listed import require
from deduce.core.facts import equals, var_of
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.engine.plan import all_tasks
from deduce.engine.record import steps_of
from deduce.engine.spread import on_offer
from deduce.puzzles.modelling import Setup

CLONES = [["r1c1"], ["r5c5"]]


def empty(size=9, **more):
    return set_up(deduce.load(blank("sudoku", size) | more))


def position(setup, drawing):
    """`r1c1=12` leaves a cell those digits, and `row 1:5@1 4` leaves a digit those positions."""
    state, model = setup.start(), setup.model
    for part in drawing.split(", "):
        if "=" in part:
            name, digits = part.split("=")
            state.restrict(var_of(model.facts[f"{name}=1"]), mask_of(map(int, digits)))
        else:
            name, digit, kept = part.replace("@", ":").split(":")
            for number, cell in enumerate(model.constraints[name].scope, 1):
                if str(number) not in kept:
                    state.restrict(cell, ~(1 << int(digit)))
    return state


def proved_steps(setup, state, id):
    tasks = [task for task in all_tasks(setup.model) if task[0].id == id]
    offers = [(task[0], found) for task in tasks for found in on_offer(state, task)]
    steps = []
    for technique, deduction in offers:
        seen = state.snapshot()
        (step,) = steps_of(state, [(technique, deduction, seen, seen)], None)
        StepChecker(setup.model, setup.givens).check(step, state.copy())
        steps.append(step)
    return steps


SIX_PAIRS = "r1c1=12, r1c5=12, r3c6=12, r6c6=12, r6c9=12, r8c9=12"
SIX_FIVES = "row 1:5@14, row 4:5@47, row 7:5@27"
X_CHAIN = "row 1:5@14, row 4:5@46, row 7:5@69, row 5:5@29"
XY_CHAIN = "r1c1=12, r1c5=23, r5c5=34, r5c9=45, r9c9=15"
PICTURES = [
    ("pointing", "box 1:5@12", "r1c9!=5"),
    ("claiming", "row 1:5@12", "r3c3!=5"),
    ("naked-pair", "r1c1=12, r1c2=12", "r1c9!=1 r3c3!=2"),
    ("naked-triple", "r1c1=12, r1c4=23, r1c7=13", "r1c9!=3"),
    ("naked-quad", "r1c1=12, r1c4=23, r1c7=34, r1c8=14", "r1c9!=4"),
    ("hidden-pair", "row 1:1@14, row 1:2@14", "r1c1!=3 r1c4!=9"),
    ("hidden-triple", "row 1:1@14, row 1:2@47, row 1:3@17", "r1c7!=4"),
    ("hidden-quad", "row 1:1@14, row 1:2@47, row 1:3@78, row 1:4@18", "r1c8!=5"),
    ("x-wing", "row 1:5@14, row 5:5@14", "r9c1!=5 r2c4!=5"),
    ("swordfish", "column 1:5@14, column 4:5@47, column 7:5@17", "r7c9!=5"),
    ("jellyfish", "row 1:5@1478, row 4:5@1478, row 7:5@1478, row 8:5@1478", "r2c8!=5"),
    ("finned-x-wing", "row 1:5@145, row 5:5@14", "r2c4!=5 r3c4!=5"),
    ("sashimi-x-wing", "row 1:5@156, row 5:5@14", "r2c4!=5"),
    ("finned-swordfish", "row 1:5@14, row 4:5@47, row 7:5@178", "r9c7!=5"),
    ("sashimi-swordfish", "row 1:5@14, row 4:5@47, row 7:5@189", "r9c7!=5"),
    ("finned-jellyfish", "row 1:5@1247, row 2:5@1247, row 4:5@1247, row 7:5@12478", "r9c7!=5"),
    ("skyscraper", "row 1:5@14, row 5:5@15", "r2c5!=5 r6c4!=5"),
    ("two-string-kite", "row 1:5@27, column 1:5@27", "r7c7!=5"),
    ("turbot-fish", "row 7:5@17, box 1:5@15", "r2c7!=5"),
    ("empty-rectangle", "row 7:5@17, box 1:5@12347", "r1c7!=5"),
    ("xy-wing", "r1c1=12, r1c5=13, r5c1=23", "r5c5!=3"),
    ("xyz-wing", "r1c1=123, r1c5=13, r2c2=23", "r1c2!=3 r1c3!=3"),
    ("w-wing", "r1c1=12, r5c5=12, row 9:1@15", "r1c5!=2 r5c1!=2"),
    ("sue-de-coq", "r1c1=1234, r1c2=1234, r1c5=12, r2c1=34", "r1c9!=1 r3c3!=4"),
    ("franken-fish", "row 1:5@127, box 4:5@124578, row 9:5@127", "r2c7!=5"),
    ("mutant-fish", "row 1:5@237, column 1:5@237", "r7c7!=5"),
    ("remote-pair", "r1c1=12, r1c5=12, r3c6=12, r6c6=12", "r6c1!=1 r6c1!=2"),
    ("remote-pair", SIX_PAIRS, "r8c1!=1 r8c1!=2"),
    ("m-wing", "r1c1=12, row 5:1@15, column 5:2@59", "r9c1!=2"),
    ("s-wing", "r1c1=12, column 5:1@19, row 5:2@15", "r9c5!=2"),
    ("h-wing", "r1c1=12, r1c9=23, row 5:1@19", "r5c9!=3"),
    ("l-wing", SIX_FIVES, "r3c2!=5"),
    ("grouped-turbot", "row 1:5@237, column 1:5@237", "r7c7!=5"),
    ("grouped-wing", "r1c1=12, row 5:1@15, column 5:2@235", "r1c4!=2 r1c6!=2"),
    ("wxyz-wing", "r1c1=12, r5c1=134, r5c4=34, r5c5=234", "r1c5!=2"),
    ("als-xz", "r1c1=12, r1c5=23, r5c5=34, r5c9=14", "r5c1!=1 r1c9!=1"),
    ("unique-rectangle", "r1c1=12, r1c4=12, r2c1=12", "r2c4!=1 r2c4!=2"),
    ("unique-rectangle", "r1c1=12, r2c1=12, r1c4=123, r2c4=123", "r9c4!=3 r3c6!=3"),
    ("unique-rectangle", "r1c1=12, r2c1=12, r1c4=123, r2c4=124, r7c4=34", "r9c4!=3 r9c4!=4"),
    ("unique-rectangle", "r1c1=12, r2c1=12, column 4:1@12", "r1c4!=2 r2c4!=2"),
    ("unique-rectangle", "r1c1=12, r2c4=12, r1c4=123, r2c1=123", "r1c2!=3 r2c5!=3"),
    ("unique-rectangle", "r1c1=12, r2c4=12, row 1:1@14, row 2:1@14", "r1c4!=1 r2c1!=1"),
    ("unique-rectangle", "r1c1=12, r1c4=12, r2c1=12, r2c4=134", "r2c4!=1"),
    ("hidden-rectangle", "r1c1=12, row 2:1@14, column 4:1@12", "r2c4!=2"),
    ("colouring", f"{SIX_FIVES}, column 4:5@14, column 7:5@47", "r3c2!=5"),
    ("multi-colouring", f"{SIX_FIVES}, column 4:5@14", "r3c2!=5"),
    ("x-chain", X_CHAIN, "r3c2!=5"),
    ("3d-medusa", f"{XY_CHAIN}, row 1:2@15, column 5:3@15, row 5:4@59, column 9:5@59", "r9c1!=1"),
    ("xy-chain", XY_CHAIN, "r9c1!=1 r1c9!=1"),
    ("aic", "r1c1=12, column 5:2@15, r5c9=23, r9c9=13", "r9c1!=1"),
    ("aic", "row 1:1@15, r5c5=12, r5c9=23, r9c9=31, column 1:1@19", "r1c1=1"),
    ("continuous-loop", "r1c1=12, column 5:2@15, r5c9=23, r1c9=13", "r1c2!=1 r9c9!=3 r5c1!=2"),
    ("grouped-aic", "r1c1=12, box 2:2@1247, r7c4=23, r7c2=13", "r8c1!=1"),
    ("grouped-loop", "r1c1=12, box 2:2@2347, r7c4=23, r7c1=13", "r7c9!=3 r9c1!=1 r1c9!=2"),
    ("large-als-xz", "r1c1=12, r1c2=25, r5c2=345, r5c4=34, r5c5=134", "r1c5!=1"),
    ("als-xy-wing", "r1c1=12, r1c5=236, r2c5=36, r5c5=345, r5c6=45, r5c9=145", "r1c9!=1"),
    ("als-chain", "r1c1=12, column 5:2@15, r5c8=245, r5c7=45, r5c9=145, r5c5=23", "r1c9!=1"),
    ("death-blossom", "r1c1=123, r1c5=14, r1c6=24, r5c1=35, r5c4=45", "r2c4!=4"),
    ("cell-forcing-chain", "r1c1=123, r1c5=14, r1c6=24, r5c1=35, r5c4=45", "r2c4!=4"),
    ("house-forcing-chain", "row 1:1@147, r5c1=12, r5c4=12, r5c7=12", "r5c9!=2"),
]


@pytest.mark.parametrize(("id", "drawing", "expected"), PICTURES)
def test_a_technique_finds_its_pattern_and_proves_it(id, drawing, expected):
    setup = empty()
    steps = proved_steps(setup, position(setup, drawing), id)
    assert any(set(expected.split()) <= set(step.conclusions) for step in steps)
    assert not proved_steps(setup, setup.start(), id)


def test_a_chain_has_one_move_for_each_link():
    setup = empty()
    (step,) = proved_steps(setup, position(setup, XY_CHAIN), "xy-chain")
    assert [len(branch.steps) for branch in step.branches] == [5, 0]
    assert sum(mark.role == "strong" for mark in step.figure) == 5
    assert "From 3 in r1c5, " in step.text


def test_five_cells_with_two_candidates_are_a_chain_however_they_lie():
    setup = empty()
    state = position(setup, "r1c1=12, r1c2=25, r5c2=35, r5c4=34, r5c5=14")
    assert proved_steps(setup, state, "xy-chain")
    assert not any(proved_steps(setup, state, id) for id in ("als-xz", "wxyz-wing"))


def test_sets_with_no_lone_candidate_are_told_by_refuting_the_target():
    setup = empty()
    state = position(setup, "r1c1=1245, r1c2=1245, r1c3=45, r1c4=123, r1c5=123")
    steps = proved_steps(setup, state, "large-als-xz")
    (step,) = (each for each in steps if each.conclusions == ["r1c9!=1"])
    assert [(it.assume, bool(it.contradiction)) for it in step.branches] == [("r1c9=1", True)]


def with_rule(cells, holds):
    """A Latin square of six, with one rule that no technique has heard of."""
    model = Model()
    sheet = Sheet(model, 6, 6)
    sheet.add_cells("number", ("", *"123456"))
    houses = [
        model.add(House(name, sheet, sheet.cells_in(line), model.domains[-1], name.split()[0]))
        for name, line in sheet.lines()
    ]
    model.add(HouseGrid(sheet, houses))
    scope = [var_of(model.facts[f"{cell}=1"]) for cell in cells.split()]
    require("the new clue", sheet, scope, holds, "it holds")
    return Setup((), model, [])


def differ(*digits):
    return len(set(digits)) == len(digits)


@pytest.mark.parametrize(
    ("cells", "holds", "id", "drawing", "expected"),
    [
        ("r1c1 r2c2 r3c3", lambda a, b, c: a < b < c, "bent-pointing", "row 1:3@13", "r3c3!=3"),
        ("r1c1 r2c2 r3c3", lambda a, b, c: a == b + c, "far-pair", "r1c1=34, r1c2=34", "r2c2!=3"),
        ("r1c1 r2c2 r3c3 r4c4", differ, "far-triple", "r1c1=12, r2c2=23, r3c3=13", "r4c4!=2"),
        ("r1c1 r2c3", differ, "xy-wing", "r1c1=12, r2c3=13, r5c1=23", "r5c3!=3"),
        ("r1c1 r3c3", int.__eq__, "bent-pointing", "row 6:2@13", "r1c1!=2"),
        ("r2c2 r3c3", differ, "xy-chain", "r1c1=12, r1c2=23, r2c2=34, r3c3=45, r3c6=15", "r1c6!=1"),
    ],
)
def test_a_new_rule_is_seen_through_with_no_code_of_its_own(cells, holds, id, drawing, expected):
    setup, loose = with_rule(cells, holds), with_rule(cells, lambda *digits: sum(digits) > 2)
    steps = proved_steps(setup, position(setup, drawing), id)
    assert any(expected in it.conclusions and "the new clue" in it.constraints for it in steps)
    assert not proved_steps(loose, position(loose, drawing), id)


def test_an_avoidable_rectangle_needs_digits_that_are_not_given():
    setup = empty()
    corners = [setup.model.facts[it] for it in ("r1c1=1", "r1c4=2", "r2c1=2")]
    state = setup.start()
    assert all(map(state.apply, corners))
    (step,) = proved_steps(setup, state, "avoidable-rectangle")
    assert step.conclusions == ["r2c4!=1"]
    assert not proved_steps(setup, State.start(setup.model, corners), "avoidable-rectangle")


@pytest.mark.parametrize(
    ("variant", "drawing", "expected", "note"),
    [
        ({"genre": "no-touch"}, "r3c3=12, r4c4=13, r3c9=23", "r4c9!=3", "r3c3 touches r4c4"),
        (
            {"genre": "clone", "shaded": CLONES},
            "r1c1=12, r5c9=13, r9c1=23",
            "r9c9!=3",
            "matches r5c5",
        ),
    ],
)
def test_variants_lend_their_sight(variant, drawing, expected, note):
    classic, setup = empty(), empty(**variant)
    assert not proved_steps(classic, position(classic, drawing), "xy-wing")
    steps = proved_steps(setup, position(setup, drawing), "xy-wing")
    assert any(expected in step.conclusions and note in step.text for step in steps)


@pytest.mark.parametrize(
    ("variant", "drawing"),
    [
        ({}, "r1c1=12, r1c4=12, r4c1=12"),
        ({"genre": "non-consecutive"}, "r1c1=15, r1c4=15, r2c1=15"),
        ({"genre": "anti-diagonal"}, "r1c1=12, r1c4=12, r2c1=12"),
        ({"genre": "clone", "shaded": CLONES}, "r1c1=12, r1c4=12, r2c1=12"),
    ],
)
def test_no_rectangle_where_a_rule_would_notice_the_swap(variant, drawing):
    setup = empty(**variant)
    assert not proved_steps(setup, position(setup, drawing), "unique-rectangle")


def test_the_checker_refuses_a_rectangle_on_a_given():
    setup = empty()
    state = position(setup, "r1c1=12, r1c4=12, r2c1=12")
    (step,) = proved_steps(setup, state, "unique-rectangle")
    with pytest.raises(FaultError, match="given"):
        StepChecker(setup.model, [setup.model.facts["r1c1=1"]]).check(step, state)


def test_bug_plus_one_places_the_third_candidate():
    setup = empty(4)
    state = position(setup, "r1c1=123, r1c3=12, r2c1=12, r2c3=12")
    state.placed |= setup.model.numbers & ~mask_of((1, 3, 5, 7))
    (step,) = proved_steps(setup, state, "bug-plus-one")
    assert step.conclusions == ["r1c1=3"]


@pytest.fixture(scope="module")
def small_grids():
    """Every 4x4 Sudoku, as a state."""
    setup, grids = empty(4), []
    houses = setup.model.all(House)
    for top in product(permutations(range(1, 5)), repeat=2):
        if len({*top[0][:2], *top[1][:2]}) == 4:
            grids += [sum(top + rest, ()) for rest in product(permutations(range(1, 5)), repeat=2)]
    states = {}
    for digits in grids:
        if all(len({digits[cell - 1] for cell in house.scope}) == 4 for house in houses):
            states[digits] = state = setup.start()
            for cell, digit in enumerate(digits, 1):
                state.suppose(equals(cell, digit))
    assert len(states) == 288
    return setup.model, states


def test_every_solution_obeys_every_net(small_grids):
    model, states = small_grids
    pairs = list(combinations(model.all(House), 2))
    nets = [Net(1, base, cover) for base, cover in product(pairs[::3], pairs[::2])]
    ones = {state.can[1]: state for state in states.values()}.values()
    assert not any(net.broken(state) for net in nets for state in ones)


def test_a_deadly_pattern_always_has_a_second_solution(small_grids):
    model, states = small_grids
    swaps = 0
    for digits in list(states)[::48]:
        for cells in (*combinations(range(1, 17), 4), *combinations(range(1, 17), 6)):
            pair = mask_of(digits[cell - 1] for cell in cells)
            if pair.bit_count() == 2 and DeadlyPattern.fits(model, dict.fromkeys(cells, pair)):
                swaps += 1
                total = sum(bits(pair))
                swapped = (total - d if cell in cells else d for cell, d in enumerate(digits, 1))
                assert tuple(swapped) in states
    assert swaps


@pytest.mark.parametrize(
    "name",
    [
        "deadly pattern()",
        "deadly pattern(r1c1=1/2 r1c4=1/2 r4c1=1/2 r4c4=1/2)",
        "deadly pattern(r1c1=1/2 r1c4=1/2 r2c1=1/2)",
        "deadly pattern(r1c1=1 r1c4=1 r2c1=1 r2c4=1)",
        "deadly pattern(r1c1=1/2/3 r1c4=1/2/3 r2c1=1/2/3 r2c4=1/2/3)",
        "deadly pattern(r1c1)",
        "fish()",
        "fish(5)",
        "fish(5 row-1 column-1 column-2)",
        "fish(0 row-1 column-1)",
        "fish(-1 row-1 column-1)",
        "fish(5 row-1 column-10)",
    ],
)
def test_a_constraint_that_the_rules_do_not_imply_cannot_be_cited(name):
    with pytest.raises(FaultError):
        StepChecker(empty().model).constraints([name])
