"""The Sudoku variants: their implied constraints, and a few patterns."""

import re
from itertools import permutations, product
from random import Random

import pytest
from kit import blank, set_up

import deduce
from deduce.core.bits import bits
from deduce.core.constraints.diagonals import FewDigits, FullShare
from deduce.core.constraints.houses import HouseGrid
from deduce.core.constraints.leftovers import Leftovers
from deduce.core.constraints.relations import BLACK_DOT, WHITE_DOT
from deduce.core.constraints.runs import DotRun
from deduce.core.facts import differs, equals
from deduce.core.state import State
from deduce.core.trace import all_steps
from deduce.puzzles.examples import example
from deduce.rules.registry import techniques

JIGSAW = ["a a a b", "c a b b", "c c d b", "c d d d"]


def model_of(puzzle):
    return set_up(deduce.load(puzzle)).model


def holding(model, digits):
    state = State(model)
    for cell, digit in digits.items():
        state.suppose(equals(cell, digit))
    return state


def fillings(model, houses, random=None):
    """Every way to fill the cells of some houses with no repeat in any of them."""
    cells = list(dict.fromkeys(cell for house in houses for cell in house.scope))

    def extend(digits):
        if len(digits) == len(cells):
            yield digits
            return
        options = {
            cell: set(bits(model.domains[cell])).difference(
                digits.get(other) for it in houses if cell in it.scope for other in it.scope
            )
            for cell in cells
            if cell not in digits
        }
        cell = min(options, key=lambda each: len(options[each]))
        order = sorted(options[cell])
        for digit in random.sample(order, len(order)) if random else order:
            yield from extend(digits | {cell: digit})

    return extend({})


def steps_of(puzzle, technique, **options):
    trace = deduce.solve(deduce.load(puzzle), max_tier=3, **options)
    assert deduce.check(trace)
    return [step for step in trace.steps if step.technique == technique]


def test_every_jigsaw_solution_obeys_the_law_of_leftovers():
    model = model_of(blank("sudoku", 4, regions=JIGSAW))
    laws = model.all(Leftovers)
    houses = [each for each in model.constraints.values() if not each.implied]
    solutions = [holding(model, digits) for digits in fillings(model, houses)]
    assert laws and solutions
    assert not any(law.broken(state) for law in laws for state in solutions)


def test_leftovers_are_broken_exactly_when_their_digits_differ():
    model = model_of(blank("sudoku", 4, regions=JIGSAW))
    law = next(each for each in model.all(Leftovers) if len(each.scope) == 4)
    for digits in product(range(1, 5), repeat=4):
        held = dict(zip(law.scope, digits, strict=True))
        inner, outer = (sorted(held[cell] for cell in bits(it)) for it in (law.inner, law.outer))
        assert law.broken(holding(model, held)) == (inner != outer)


@pytest.mark.parametrize("genre", ["capsules", "parquet"])
def test_a_band_filled_by_the_rules_has_each_digit_in_one_wide_cell(genre):
    model, random = model_of(example(genre).to_json()), Random(1)
    assert model.all(Leftovers)
    for law in model.all(Leftovers)[:2]:
        digits = next(fillings(model, [*law.lines, *law.regions], random))
        assert sorted(digits[cell] for cell in law.scope) == list(bits(law.lines[0].required))
        assert not law.broken(holding(model, digits))
        assert law.broken(holding(model, digits | {law.scope[0]: digits[law.scope[1]]}))


def test_standard_boxes_have_no_leftovers():
    assert not model_of(blank("sudoku", 9)).all(Leftovers)
    assert not model_of(blank("sudoku", 4, regions=["a a b b"] * 2 + ["c c d d"] * 2)).all(
        Leftovers
    )


def test_a_house_with_three_cells_on_a_diagonal_holds_all_of_its_digits_there():
    regions = ["a a b b b", "c a a b b", "c c a d d", "c c e d d", "e e e e d"]
    model = model_of(blank("anti-diagonal", 5, regions=regions, diagonals=["main"]))
    (diagonal,), (share,) = model.all(FewDigits), model.all(FullShare)
    rest, verdicts = bits(diagonal.mask & ~share.share), set()
    for inside, outside in product(permutations(range(1, 6)), product(range(1, 6), repeat=2)):
        state = holding(
            model, dict(zip([*share.house.scope, *rest], inside + outside, strict=True))
        )
        assert share.broken(state) == diagonal.broken(state)
        verdicts.add(share.broken(state))
    assert verdicts == {True, False}


@pytest.mark.parametrize(("size", "shares"), [(4, 0), (6, 0), (9, 6), (12, 4)])
def test_only_boxes_with_three_cells_on_a_diagonal_repeat_its_digits(size, shares):
    assert len(model_of(blank("anti-diagonal", size)).all(FullShare)) == shares


@pytest.mark.parametrize("colour", ["white", "black"])
def test_a_run_allows_exactly_what_its_dots_and_house_do(colour):
    dots = ["r1c1-r1c2", "r1c2-r1c3", "r1c3-r2c3"]
    model = model_of(blank("kropki", 9, negative=False, **{colour: dots}))
    fits = (WHITE_DOT if colour == "white" else BLACK_DOT).holds
    assert [len(run.scope) for run in model.all(DotRun)] == [4, 3, 3]
    for run in model.all(DotRun)[:2]:
        for digits in product(range(1, 10), repeat=len(run.scope)):
            legal = len(set(digits)) == len(digits) and all(map(fits, digits, digits[1:]))
            assert bool(run.table.live(tuple(1 << digit for digit in digits))) == legal


def test_dots_that_turn_out_of_a_house_are_no_run():
    model = model_of(blank("kropki", 9, negative=False, white=["r3c3-r3c4", "r3c4-r4c4"]))
    assert not model.all(DotRun)


def test_the_middle_of_a_black_run_is_two_or_four():
    puzzle = blank("kropki", 9, negative=False, black=["r1c1-r1c2", "r1c2-r1c3"])
    (step,) = steps_of(puzzle, "dot-run")
    assert {"r1c2!=1", "r1c2!=3", "r1c2!=6", "r1c2!=8"} <= set(step.conclusions)
    assert "1-2-4, 2-4-8, 4-2-1 or 8-4-2" in step.text


def test_a_digit_crosses_the_leftovers_of_a_jigsaw():
    regions = [
        "a a a a b b",
        "a a c b b b",
        "c c c c b d",
        "e c d d d d",
        "e e e f f d",
        "e e f f f f",
    ]
    grid = [". . . . . .", ". . 3 . . .", *[". . . . . ."] * 4]
    puzzle = {"genre": "sudoku", "grid": grid, "regions": regions}
    easier = ["pointing", "claiming", "bent-pointing"]
    assert "r3c5=3" in steps_of(puzzle, "leftovers", disable=easier)[0].conclusions


def test_the_exits_of_a_cell_are_carried_to_its_twin_in_one_step():
    halves = [
        blank("railway", 4, highlight=[["r1c1"]]),
        blank("masyu", 4, highlight=[["r2c2"]]),
    ]
    steps = steps_of({"genre": "persistence", "puzzles": halves}, "twins")
    carried = {fact for step in steps for fact in step.conclusions}
    assert carried == {"B:r1c2-r2c2=off", "B:r2c1-r2c2=off", "B:r2c2-r2c3=on", "B:r2c2-r3c2=on"}
    assert len(steps) <= 2
    assert all("highlighted region" in step.text for step in steps)


def test_an_empty_cell_is_carried_as_a_block():
    sums = blank("japanese-sums", 4, digits=[1, 2, 3], highlight=[["r2c2"]]) | {
        "rows": [None] * 4,
        "cols": [None] * 4,
    }
    blocks = blank("doppelblock", 4) | {"rows": [3, None, None, None], "cols": [None] * 4}
    halves = [sums, blocks | {"highlight": [["r1c1"]]}]
    steps = steps_of({"genre": "persistence", "puzzles": halves}, "twins")
    assert "A:r2c2=x" in steps[-1].conclusions


def squeezed(technique, left):
    """What a technique finds in a Non-Consecutive grid, where some cells have few candidates."""
    model = model_of(blank("non-consecutive", 9))
    state = State(model)
    for fact in left(model):
        state.apply(fact)
    find = next(each.find for each in techniques() if each.id == technique)
    found = find(state, model.all(HouseGrid)[0])
    return {model.spell(it.facts[0]): it.explain(state) for it in found}


def test_rival_places_says_what_a_candidate_leaves_to_two_digits():
    places = {2: {"r1c2", "r1c3", "r2c1", "r2c2"}, 3: {"r1c3", "r2c2", "r2c3"}}
    found = squeezed(
        "rival-places",
        lambda model: [
            differs(cell, digit)
            for (digit, names), cell in product(places.items(), model.constraint("box 1").scope)
            if model.name(cell) not in names
        ],
    )
    text = found["r2c2!=1"].text
    assert "only r1c3 for the 2 of box 1" in text
    assert "only r1c3 or r2c3 for the 3 of box 1" in text
    assert "share a cell or go against the non-consecutive rule" in text


def test_a_wing_names_the_clash_in_each_of_its_two_cases():
    left = {"r1c1": "26", "r1c2": "39", "r2c1": "79"}
    found = squeezed(
        "neighbour-wing",
        lambda model: [
            model.facts[f"{cell}!={digit}"]
            for (cell, digits), digit in product(left.items(), "123456789")
            if digit not in digits
        ],
    )
    assert "2 in r1c1 rules out 3 in r1c2 (by the non-consecutive rule)" in found["r3c3!=9"].text
    assert "6 in r1c1 rules out 7 in r2c1" in found["r3c3!=9"].text
    assert "r4c4!=9" not in found


def test_the_lines_of_a_pair_are_never_called_by_their_constraint_names():
    texts = [step.text for step in all_steps(deduce.solve(example("persistence-sums")).steps)]
    assert any(" of grid A" in text for text in texts)
    assert not [text for text in texts if re.search("[AB]:(row|column)", text)]
