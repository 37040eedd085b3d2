"""Cages, arrows, diagonals, sandwiches and Kakuro, as other programs and people write them."""

import json

import pytest
from formats_kit import fpuzzles, janko, one, refusal

import deduce
from deduce.formats.writing import write_puzzle

BLANK = [". . . ."] * 4
KAKURO = {"genre": "kakuro", "grid": ["# 4\\ 22\\ #", "\\10 . . 3\\", "\\12 . . .", "# \\6 . ."]}
LINK = "https://puzz.link/p?kakuro/3/3/l30m06l4Cac"
SAVED = "pzprv3\nkakuro\n3\n3\n0 4 22 -1\n10 . . -1,3\n12 . . .\n-1 6,0 . .\n"
DIGITS = "- - - -\n- 1 9 -\n- 3 8 1\n- - 5 2\n"
AREAS = "areas\n1 1 2 2\n3 1 2 1\n3 3 4 1\n2 2 4 4\n"
SUMS = "problem\n7 - 8 -\n9 - - 3\n- - 6 -\n7 - - -\n"
SOLUTION = "solution\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n"
CAGES = [
    ["r1c1", "r1c2", "r2c2"],
    ["r1c3", "r1c4", "r2c3"],
    ["r2c1", "r3c1", "r3c2"],
    ["r2c4", "r3c4"],
    ["r3c3", "r4c3", "r4c4"],
    ["r4c1", "r4c2"],
]


def killer(*sums):
    cages = [{"cells": cells, "sum": total} for cells, total in zip(CAGES, sums, strict=True)]
    return {"genre": "killer", "grid": BLANK, "cages": cages}


def test_a_kakuro_link_leaves_out_the_rim():
    assert one(LINK) == KAKURO
    assert write_puzzle(deduce.load(KAKURO), "url") == LINK


def test_a_kakuro_link_cannot_hold_a_run_from_the_border():
    puzzle = deduce.load({"genre": "kakuro", "grid": ["# 3\\", ". .", "# ."]})
    link = write_puzzle(puzzle, "url")
    assert ("/penpa-edit/" in link, deduce.load(link)) == (True, puzzle)


def test_a_saved_kakuro_keeps_the_solvers_digits():
    assert one(SAVED) == KAKURO
    marked = one(SAVED + "1 . .\n. .[1,2,,] 0\n. . 2\n")
    assert marked == KAKURO | {"position": ["r2c2=1", "r4c4=2"]}


@pytest.mark.parametrize(
    "text",
    [
        janko("kakuro", 4, "solution\n", DIGITS),
        janko("Kakuro", 4, "solution\n1 9 -\n3 8 1\n- 5 2\n").replace("size 4", "size 3"),
        janko("kakuro", 4, "problem\nx 400 2200 x\n10 - - 300\n12 - - -\nx 7 - -\n"),
    ],
)
def test_jankos_kakuro(text):
    assert one(text)["grid"] == [*KAKURO["grid"][:3], "# \\7 . ."]


@pytest.mark.parametrize("name", ["killer", "Sudoku, killer", "killersudoku", "sumdoku"])
def test_jankos_killer_has_its_sums_in_the_problem_or_the_solution(name):
    assert one(janko(name, 4, SUMS, AREAS)) == killer(7, 8, 9, 3, 6, 7)
    assert one(janko(name, 4, AREAS, SOLUTION)) == killer(7, 8, 6, 5, 7, 7)


def test_jankos_killer_may_have_givens():
    found = one(janko("killer", 4, "problem\n7 2 - -\n" + "- - - -\n" * 3, AREAS, SOLUTION))
    assert found == killer(7, 8, 6, 5, 7, 7) | {"grid": [". 2 . .", *BLANK[1:]]}


@pytest.mark.parametrize(
    ("game", "cages", "also"),
    [
        ("2x2k:p,aa_____aaaaaba_,9a3a5a10_7a6f", 6, None),
        (
            "2x3xk:zj,aaaa___a__ba____a___aa_a___a___aa_aa___aa_,"
            "4a7a10a8_9a6_4_8a7d12b8a10_6_5_10_4f8a",
            17,
            ["killer"],
        ),
    ],
)
def test_tathams_killer(game, cages, also):
    found = one(game)
    assert (len(found["cages"]), found.get("also")) == (cages, also)
    assert deduce.solve(found).status == "solved"


def test_sudokuwikis_killer():
    colours, sums = ("111222111" + "222111222") * 4 + "111222111", "150000" * 26 + "060000"
    cages = one(f"https://www.sudokuwiki.org/killersudoku.htm?bd={colours},{sums}")["cages"]
    assert len(cages) == 27
    assert cages[1] == {"cells": ["r1c4", "r1c5", "r1c6"], "sum": 15}
    assert cages[-1] == {"cells": ["r9c7", "r9c8", "r9c9"], "sum": 6}


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (
            {"killercage": [{"cells": ["R1C1", "R2C1"], "value": " 7"}, {"cells": ["R4C4"]}]},
            {"cages": [{"cells": ["r1c1", "r2c1"], "sum": 7}, {"cells": ["r4c4"], "sum": None}]},
        ),
        (
            {"arrow": [{"cells": ["R2C2"], "lines": [["R2C2", "R3C3", "R4C3"], ["R2C2", "R1C3"]]}]},
            {
                "arrows": [
                    {"circle": ["r2c2"], "line": ["r3c3", "r4c3"]},
                    {"circle": ["r2c2"], "line": ["r1c3"]},
                ]
            },
        ),
        (
            {"littlekillersum": [{"cell": "R0C3", "cells": ["R1C2", "R2C1"], "value": "4"}]},
            {"little_killers": [{"cells": ["r1c2", "r2c1"], "sum": 4}]},
        ),
        (
            {"sandwichsum": [{"cell": "R2C0", "value": "0"}, {"cell": "R5C4", "value": "5"}]},
            {"rows": [None, 0, None, None], "cols": [None, None, None, 5]},
        ),
    ],
)
def test_fpuzzles_keys(theirs, ours):
    found = one(json.dumps(fpuzzles(**theirs)))
    assert {name: found[name] for name in ours} == ours


def typed(genre, *lines):
    return "\n".join([genre, *BLANK, *lines])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:-1], "truncated"),
        (SAVED.replace("6,0", "6"), "r4c2"),
        (janko("kakuro", 4, "solution\n", DIGITS.replace("8", "q")), "r3c3"),
        (janko("killer", 4, SUMS), "areas"),
        (janko("killer", 4, SUMS.replace("7 - 8", "7 5 8"), AREAS), "r1c1 has two sums"),
        ("2x2k:p,aa_____aaaaaba_", "truncated"),
        ("2x2k:p,aa_____aa,9a3a5a10_7a6f", "walls of the cages"),
        ("https://www.sudokuwiki.org/killersudoku.htm?bd=1122,08", "81 colours"),
        (typed("killer", "cages: 5 = r1c1 r1c5"), "r1c5"),
        (typed("killer", "cages: 5 = r1c1 r1c2 3 = r2c1"), "two sums"),
        (typed("arrow", "arrows: r1c1 = r1c2 r3c2"), "r3c2"),
        (typed("little-killer", "little_killers: 5 = r1c1 r2c2"), "whole diagonal"),
        ("kakuro\n# 3\\ 4\\\n\\4 . #\n\\2 . #", "r1c3"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text)
