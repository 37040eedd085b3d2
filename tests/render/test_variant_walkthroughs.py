"""What a reader of a variant Sudoku's walkthrough has to be told."""

import json
import re

import pytest
from kit import run

import deduce
from deduce.puzzles.examples import example
from deduce.render.diagram import Diagram
from deduce.render.scene import state_after

EMPTY = [". . . . . . . . ."] * 9
PAIRED = """xv
. . 5 . . . . . .
. . . . . . . . .
. . . . . . 1 . .
. 5 . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . . . . . . . .
. . 4 9 . . . . .
. . . . . 7 . . .
x: r2c3-r2c4 r2c6-r2c7 r3c7-r3c8 r4c4-r4c5 r4c7-r4c8 r6c4-r6c5 r7c2-r8c2 r7c6-r7c7
x: r8c5-r9c5 r8c6-r9c6 r8c7-r9c7
v: r4c3-r4c4 r5c3-r5c4 r6c8-r6c9 r7c2-r7c3 r7c5-r7c6
xv_negative: yes
"""


def told(capsys, *arguments):
    return " ".join(run(capsys, "solve", *arguments).out.split())


@pytest.mark.parametrize(("genre", "words"), [("anti-knight", "knight's"), ("no-touch", "touches")])
def test_a_single_names_the_placed_digit_that_rules_a_cell_out(genre, words):
    trace = deduce.solve(example(genre))
    singles = [step.text for step in trace.steps if step.technique == "hidden-single"]
    assert any(re.search(rf"the \d in r\dc\d (is a )?{words}", text) for text in singles)
    assert deduce.check(trace).valid


def test_a_routine_single_keeps_its_diagonal(capsys):
    text = told(capsys, "--example", "diagonal")
    assert re.search(r"=\d \((main |anti-)diagonal\)", text)
    assert "r0.5" not in text


def test_lettered_regions_are_not_called_twins(capsys, tmp_path):
    (path := tmp_path / "groups.txt").write_text("Disjoint Groups\n12..\n....\n....\n....")
    text = told(capsys, path)
    assert "same letter are one region" in text
    assert "twins" not in text


def test_circles_side_by_side_do_not_overlap(capsys, tmp_path):
    circles = [("r1c1", "r2c2", [9]), ("r1c2", "r2c3", [3, 3, 8, 8])]
    clues = [{"cells": cells, "digits": digits} for *cells, digits in circles]
    puzzle = {"genre": "quadruple", "grid": EMPTY, "quadruples": clues}
    (path := tmp_path / "circles.json").write_text(json.dumps(puzzle))
    assert "(9) (3388)" in told(capsys, path, "--max-tier", "1")


def test_a_pair_leaves_its_digits_nowhere_else_on_the_readers_board():
    trace, checked = deduce.solve(PAIRED), 0
    for number, step in enumerate(trace.steps, 1):
        if step.technique == "naked-pair":
            board = state_after(Diagram(trace.puzzle, []), trace.steps[:number])
            for house in map(board.model.constraints.get, step.constraints):
                for digit in {int(fact.partition("!=")[2]) for fact in step.conclusions}:
                    assert (board.can[digit] & house.mask).bit_count() == 2
                    checked += 1
    assert checked
    assert deduce.check(trace).valid


def test_a_dense_sukaku_is_printed_whole_and_reads_back(capsys, tmp_path):
    lists = ["12345678", "3", "2456789", "19", ".", "1345679", "23456789", "258", "1234789"]
    rows = [" ".join(lists[at:] + lists[:at]) for at in range(9)]
    puzzle = deduce.load({"genre": "sukaku", "grid": EMPTY, "candidates": rows})
    (path := tmp_path / "dense.json").write_text(json.dumps(puzzle.to_json()))
    out = run(capsys, "solve", path, "--max-tier", "1").out
    board = re.search(r" +1 +2 .*?┛", out, re.S)[0]
    assert board.count("┏") == board.count("┓") == 1
    assert deduce.load(f"Sukaku\n\n{board}\n").to_json() == puzzle.to_json()
