"""The patterns that solvers name in thermo, renban, quadruple and the like, on bare boards."""

import pytest
from kit import run

import deduce
from deduce.puzzles.examples import example

ROW = [f"r1c{column}" for column in range(1, 10)]
CORNER = ["r3c3", "r3c4", "r4c3", "r4c4"]


def without(cells, digits):
    return {f"{cell}!={digit}" for cell in cells for digit in digits}


def board(genre, position=(), **clues):
    return {"genre": genre, "grid": [" ".join("." * 9)] * 9, "position": sorted(position), **clues}


PATTERNS = {
    "thermometer": (
        board("thermo", ["r1c1=4"], thermos=[ROW[:4]]),
        without(["r1c2"], "12389") | without(["r1c3"], "12359") | without(["r1c4"], "12356"),
        "As r1c1 is 4, r1c2 is 5–7, r1c3 is 6–8 and r1c4 is 7–9.",
    ),
    "quadruple-pointing": (
        board("quadruple", quadruples=[{"cells": CORNER, "digits": [7, 7]}]),
        without({f"r{r}c{c}" for r in range(1, 10) for c in range(1, 10) if {r, c} & {3, 4}}, "7")
        - without(CORNER, "7"),
        "the 7s of rows 3 and 4 and columns 3 and 4",
    ),
    "renban-packing": (
        board("renban", renbans=[ROW[1:5], ROW[5:]]),
        without(["r1c1"], "234678"),
        "1–4 and 5–8, 1–4 and 6–9, or 2–5 and 6–9, either way round",
    ),
    "renban-reserved": (
        board("renban", without(["r1c1"], "234678"), renbans=[ROW[:4]]),
        without(ROW[1:4], "5"),
        "r1c1 is 1, 5 or 9, and of those only the 5 would then fit",
    ),
    "between-gap": (
        board("between", ["r1c5=8"], betweens=[ROW[:5]]),
        without(["r1c1"], "5679"),
        "they are at most 5, 6 and 7, so r1c1 is at most 4",
    ),
    "whisper-flanks": (
        board("whispers", without(ROW[:3], "5"), whispers=[ROW[:3]]),
        without(["r1c2"], "46"),
        "4 in r1c2 would make them both 9",
    ),
    "run-pointing": (
        board("kropki", black=["r1c1-r1c2", "r1c2-r1c3"], negative=False),
        without(ROW[3:], "24"),
        "1-2-4 or 2-4-8",
    ),
}


@pytest.mark.parametrize("technique", PATTERNS)
def test_a_pattern_finds_all_that_it_shows_in_one_step(technique):
    puzzle, facts, words = PATTERNS[technique]
    texts = {
        frozenset(move.conclusions): move.text
        for move in deduce.moves(puzzle, technique=technique).moves
    }
    assert words in texts[frozenset(facts)]


def test_a_sukakus_candidates_are_on_its_first_board(capsys):
    lines = run(capsys, "solve", "--example", "sukaku").out.splitlines()
    row = next(line for line in lines if line.startswith("  1 │"))
    shown = row.replace("│", "").replace("·", ".").split()[1:]
    assert shown == example("sukaku").to_json()["candidates"][0].split()
