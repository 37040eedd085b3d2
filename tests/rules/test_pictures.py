"""Pictures against looking at every place on the board, every way round."""

from itertools import product
from random import Random

import pytest

from deduce.core.facts import BLACK, OFF, ON, WALL, WHITE, equals
from deduce.core.geometry import DIRECTIONS, step
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.kit.pictures import Patterns, Picture, Sign

CELLS = {"x": Sign("cell", known=BLACK), "O": Sign("cell", becomes=WHITE), ".": Sign("cell")}
EDGES = {
    ".": Sign("cell"),
    "-": Sign("edge", known=ON),
    "x": Sign("edge", known=OFF),
    "o": Sign("edge", becomes=OFF),
}


def board(rows, cols, edges=False):
    sheet = Sheet(Model(), rows, cols)
    if edges:
        sheet.add_edges(blocked=[(1, 1)])
    else:
        sheet.add_cells("colour", ("b", "w"), ("black", "white"))
    return sheet


def positions(sheet):
    random = Random(3)
    for _ in range(60):
        state = State(sheet.model)
        for var in range(1, len(state.dom)):
            if not state.is_placed(var) and random.random() < 0.6:
                state.suppose(equals(var, random.randrange(2)))
        yield state


def frames(sheet):
    """Every square, with a direction to call right and one to call down."""
    for square, right, down in product(sheet.lattice.squares, DIRECTIONS, DIRECTIONS):
        if (right + down) % 2:
            yield square, right, down


def found(patterns, state):
    return {(*it.conclusions, frozenset(it.premises)) for it in patterns.matches(state)}


def test_cells_are_matched_every_way_round():
    sheet, total = board(4, 5), 0
    patterns = Patterns(sheet, [Picture("x . O\n\nx", "")], CELLS)
    for state in positions(sheet):
        expected = set()
        for square, right, down in frames(sheet):
            cells = [
                sheet.cell.get(it) for it in (square, step(square, down), step(square, right, 2))
            ]
            if all(cells) and not state.is_placed(cells[2]):
                premises = frozenset(equals(cell, BLACK) for cell in cells[:2])
                if not state.news(premises):
                    expected.add((equals(cells[2], WHITE), premises))
        assert found(patterns, state) == expected
        total += len(expected)
    assert total > 100


def test_edges_are_matched_and_the_border_counts_as_crossed():
    sheet, total = board(4, 5, edges=True), 0
    patterns = Patterns(sheet, [Picture("x.o.\n   |", "")], EDGES)
    for state in positions(sheet):
        expected = set()
        for square, right, down in frames(sheet):
            shut, target = sheet.edge(square, right ^ 2), sheet.edge(square, right)
            line = sheet.edge(step(square, right), down)
            premises = {equals(shut, OFF), equals(line, ON)}
            if not state.is_placed(target) and not state.news(premises):
                expected.add((equals(target, OFF), frozenset(premises - {equals(WALL, OFF)})))
        assert found(patterns, state) == expected
        total += len(expected)
    assert total > 100


def test_a_sentence_turns_with_its_picture_which_stands_only_where_its_rules_do():
    sheet = board(3, 3)
    legend = CELLS | {"#": Sign("corner", rules={4: "the bottom right block"})}
    picture = Picture("x O\n #", "{a1} is {x}, with {a2} {right} {along} and {b1} {down}.")
    state = State(sheet.model)
    state.suppose(sheet.model.facts["r3c3=b"])
    matches = list(Patterns(sheet, [picture], legend).matches(state))
    assert sorted(it.text for it in matches) == [
        "r3c3 is black, with r2c3 up vertically and r3c2 left.",
        "r3c3 is black, with r3c2 left horizontally and r2c3 up.",
    ]
    assert [it.constraints for it in matches] == [["the bottom right block"]] * 2


@pytest.mark.parametrize(("rows", "cols", "fits"), [(2, 3, True), (3, 2, True), (1, 9, False)])
def test_patterns_are_false_where_no_picture_fits(rows, cols, fits):
    assert bool(Patterns(board(rows, cols), [Picture("x . O\n\nx", "")], CELLS)) == fits
