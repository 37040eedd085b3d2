"""Sudoku's further rules in links, in other programs' files, and as people type them."""

import json

import pytest
from formats_kit import SMALL, fpuzzles, one, refusal
from kit import run
from lzstring import LZString

import deduce
from deduce.formats import read_puzzles, write_puzzle
from deduce.puzzles.examples import example

LINE, OURS = [{"lines": [["R1C1", "R2C2", "R2C3"]]}], [["r1c1", "r2c2", "r2c3"]]
DOT = [{"cells": ["R1C1", "R2C1"]}]
BLOCK = ["r1c1", "r1c2", "r2c1", "r2c2"]
GROUPS = [
    [f"r{r + down}c{c + right}" for down in (0, 2) for right in (0, 2)]
    for r in (1, 2)
    for c in (1, 2)
]
GIVENS = "12" + "0" * 79
KROPKI = {"genre": "kropki", "white": [], "black": ["r1c1-r2c1"]}


def unpacked(link):
    return json.loads(LZString().decompressFromBase64(link.partition("fpuzzles")[2]))


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({"thermometer": LINE}, {"genre": "thermo", "thermos": OURS}),
        ({"renban": LINE}, {"genre": "renban", "renbans": OURS}),
        ({"whispers": LINE}, {"genre": "whispers", "whispers": OURS}),
        ({"palindrome": LINE}, {"genre": "palindrome", "palindromes": OURS}),
        ({"betweenline": LINE}, {"genre": "between", "betweens": OURS}),
        ({"antiknight": True}, {"genre": "anti-knight"}),
        ({"diagonal+": True}, {"genre": "diagonal", "diagonals": ["anti"]}),
        ({"disjointgroups": True}, {"genre": "extra-regions", "extra": GROUPS}),
        ({"extraregion": DOT}, {"genre": "extra-regions", "extra": [["r1c1", "r2c1"]]}),
        ({"odd": [{"cell": "R1C1"}]}, {"genre": "odd-even", "odd": ["r1c1"], "even": []}),
        ({"negative": ["xv"]}, {"genre": "xv", "x": [], "v": [], "xv_negative": True}),
        ({"xv": [DOT[0] | {"value": "V"}]}, {"genre": "xv", "x": [], "v": ["r1c1-r2c1"]}),
        ({"ratio": DOT, "nonconsecutive": True}, KROPKI | {"negative": "white"}),
        ({"ratio": DOT, "negative": ["ratio"]}, KROPKI | {"negative": "black"}),
        (
            {"quadruple": [{"cells": [it.upper() for it in BLOCK], "values": [2, 3]}]},
            {"genre": "quadruple", "quadruples": [{"cells": BLOCK, "digits": [2, 3]}]},
        ),
        (
            {"maximum": [{"cell": "R1C1"}, {"cell": "R2C1"}]},
            {
                "genre": "greater-than",
                "greater": [["r1c1", "r1c2"], ["r2c1", "r2c2"], ["r2c1", "r3c1"]],
            },
        ),
    ],
)
def test_a_rule_in_f_puzzles_both_ways(theirs, ours):
    assert one(json.dumps(fpuzzles(**theirs))) == SMALL | ours
    link = write_puzzle(deduce.load(SMALL | ours), "url")
    (entry,) = read_puzzles(link)
    assert (entry.puzzle.to_json(), entry.warnings) == (SMALL | ours, ())
    assert {key: unpacked(link)[key] for key in theirs} == theirs


def test_a_drawing_is_warned_of_unless_it_traces_a_rules_line():
    traced, other = [["R2C3", "R2C2", "R1C1"]], [["R1C1", "R2C2"]]
    for lines, count in ((traced, 0), (other, 1)):
        (entry,) = read_puzzles(json.dumps(fpuzzles(renban=LINE, line=[{"lines": lines}])))
        assert len(entry.warnings) == count


def test_a_minimum_is_less_than_its_neighbours():
    puzzle = one(json.dumps(fpuzzles(minimum=[{"cell": "R4C4"}])))
    assert puzzle["greater"] == [["r3c4", "r4c4"], ["r4c3", "r4c4"]]


def test_a_sign_that_is_no_fortress_is_drawn_and_read_back():
    ours = SMALL | {"genre": "greater-than", "greater": [["r2c2", "r1c2"], ["r2c2", "r2c3"]]}
    link = write_puzzle(deduce.load(ours), "url")
    assert [text["value"] for text in unpacked(link)["text"]] == ["∧", ">"]
    assert one(link) == ours


def test_candidates_in_a_link_are_clues_unless_a_given_makes_them_idle():
    data = fpuzzles()
    data["grid"][0][1]["givenPencilMarks"] = [1, 2]
    assert one(json.dumps(data)) == SMALL
    data["grid"][3][3] = {"givenPencilMarks": [2, 4]}
    assert one(json.dumps(data))["candidates"][3] == ". . . 24"


def test_a_written_link_has_its_rules_in_words_and_its_solution(capsys):
    written = unpacked(run(capsys, "convert", "--example", "whispers", "--to", "url").out.strip())
    rows = deduce.solve(example("whispers")).solution["grid"]
    assert "differ by at least 5" in written["ruleset"]
    assert written["solution"] == [int(digit) for row in rows for digit in row.split()]


def test_a_link_to_a_puzzle_with_several_solutions_has_none(capsys, tmp_path):
    (path := tmp_path / "open.json").write_text(json.dumps(SMALL | {"genre": "anti-knight"}))
    assert "solution" not in unpacked(run(capsys, "convert", path, "--to", "url").out.strip())


@pytest.mark.parametrize(
    "text",
    [
        "2x2x:a1n",
        "begin\npuzzle sudoku, diagonals\nsize 4\nproblem\n- 1 - -\n" + "- - - -\n" * 3 + "end",
        "Sudoku X\n.1..\n....\n....\n....",
    ],
)
def test_diagonals_from_elsewhere(text):
    assert one(text) == SMALL | {"genre": "diagonal"}


@pytest.mark.parametrize(
    ("page", "genre", "regions"),
    [
        ("sudoku.htm", "sudoku", 0),
        ("SudokuX.aspx", "diagonal", 0),
        ("windoku.aspx", "extra-regions", 4),
        ("ColourSudoku.aspx", "extra-regions", 9),
    ],
)
def test_a_sudokuwiki_page_says_the_rule(page, genre, regions):
    puzzle = one(f"https://www.sudokuwiki.org/{page}?bd={GIVENS}")
    assert (puzzle["genre"], len(puzzle.get("extra", ()))) == (genre, regions)
    assert puzzle["grid"][0].startswith("1 2 .")


@pytest.mark.parametrize(
    ("page", "cause"), [("jigsaw.aspx?shape=3&", "regions"), ("kenken.aspx?", "kenken")]
)
def test_another_sudokuwiki_page_is_not_read_as_a_classic(page, cause):
    assert cause in refusal(f"https://www.sudokuwiki.org/{page}bd={GIVENS}")


def test_candidates_with_no_given_are_a_sukaku():
    groups = ["12345.789", "........9", *["123456789"] * 79]
    line = one("".join(groups))
    assert (line["genre"], line["candidates"][0][:12]) == ("sukaku", "12345789 9 .")
    grid = one("\n".join(["12 34 1234 1234"] * 4))
    assert (grid["genre"], grid["candidates"], grid.get("position")) == (
        "sukaku",
        ["1/2 34 . ."] * 4,
        None,
    )
    assert one("\n".join(["1 34 234 234", *["234 34 1234 1234"] * 3]))["genre"] == "sudoku"
    assert "r1c1 has '2' in the place of its 1" in refusal("2" + "".join(groups)[1:])


@pytest.mark.parametrize(
    "typed", ["r1c1-r2c2 = 2 3", "R2C1 R1C2: 32", "r1c1, r1c2, r2c1, r2c2 = 2, 3"]
)
def test_a_quadruple_as_it_is_typed(typed):
    puzzle = one(f"quadruple\n.1..\n....\n....\n....\nquadruples: {typed}")
    assert puzzle["quadruples"] == [{"cells": BLOCK, "digits": [2, 3]}]


@pytest.mark.parametrize(
    ("clues", "message"),
    [
        ({"genre": "thermo", "thermos": [["r1c1", "r1c3"]]}, "thermometer 1: there is a gap"),
        ({"genre": "renban", "renbans": [["r4c4", "r5c4"]]}, "r5c4 is outside the 4x4 grid"),
        ({"genre": "odd-even", "odd": ["r1c1"], "even": ["r1c1"]}, "r1c1 is marked odd as well"),
        (
            {"genre": "quadruple", "quadruples": [{"cells": BLOCK[:3], "digits": [1]}]},
            "quadruple 1: its cells are not the four that meet at one corner",
        ),
        (
            {"genre": "quadruple", "quadruples": [{"cells": BLOCK, "digits": [5]}]},
            "digits: 5 is not between 1 and 4",
        ),
        ({"genre": "sukaku", "candidates": ["15 . . ."] * 4}, "r1c1: 5 is not between 1 and 4"),
        ({"genre": "kropki", "negative": "grey"}, "'white' or 'black'"),
    ],
)
def test_a_malformed_clue_is_refused_with_its_place_and_cause(clues, message):
    assert message in refusal(json.dumps(SMALL | clues))


@pytest.mark.parametrize(
    ("heading", "regions"),
    [("Windoku", 4), ("3. Hyper Sudoku (20 points)", 4), ("Diagonal + Disjoint Groups", 9)],
)
def test_a_heading_gives_its_regions_to_each_grid_under_it(heading, regions, capsys, tmp_path):
    (path := tmp_path / "grids.txt").write_text(f"{heading}\n{GIVENS}\n{GIVENS}\nSudoku\n{GIVENS}")
    written = run(capsys, "convert", path, "--to", "json").out.splitlines()
    assert [len(json.loads(it).get("extra", ())) for it in written] == [regions, regions, 0]


def test_a_windoku_of_another_size_is_refused():
    assert "9×9" in refusal("Windoku\n.1..\n....\n....\n....")
