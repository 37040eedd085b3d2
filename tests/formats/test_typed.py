"""Our own text format, and the examples in its manual."""

import pytest
from formats_kit import MASYU, SAMPLES, SMALL, doc_examples, one, outcomes, refusal

import deduce
from deduce.formats import write_puzzle
from deduce.formats.draft import rules_of
from deduce.genres.catalogue import genres
from deduce.puzzles.parsing import parse

EXAMPLES = doc_examples("text-format.md")
MASYU_TEXT = SAMPLES["typed"][0]
SMALL_GRID = ". 1 . .\n. . . .\n. . . .\n. . . .\n"


@pytest.mark.parametrize("text", EXAMPLES, ids=lambda text: text.split()[0])
def test_the_manual_s_examples_read_and_survive_a_round_trip(text):
    data = one(text)
    assert " + ".join(rules_of(data)) == text.splitlines()[0]
    assert one(write_puzzle(parse(data), "text")) == data
    assert one(text.replace("\n", "\n\n")) == data


@pytest.mark.parametrize("text", EXAMPLES, ids=lambda text: text.split()[0])
def test_the_manual_s_examples_have_one_solution(text):
    assert deduce.solve(text).status == "solved"


def test_the_manual_shows_every_genre_and_reads_as_one_file():
    for separator in ("\n", ""):
        assert outcomes(separator.join(EXAMPLES)) == [one(text) for text in EXAMPLES]
    assert {text.split()[0] for text in EXAMPLES} == {*genres(), "persistence"}
    assert sum(text.startswith("persistence") for text in EXAMPLES) == 4


@pytest.mark.parametrize(
    "text",
    [
        "## 3. Masyu\nb...\n...w\n.w..",
        "Genre: MASYU 3x4\nA small one\nDifficulty: easy\n● - - -\n- - - ○\n- ○ - -",
        "# Masyu\n```\nmasyu\n+---------+\n| b . . . |\n| . . . w |\n| . w . . |\n+---------+\n```",
        "masyu\ngrid:\nb,,,\n,,,w\n,w,,",
        "masyu\nb . . .\n# the middle row\n. . . w\n. w . .",
    ],
)
def test_ways_to_type_one_grid(text):
    assert one(text) == MASYU


def test_black_cells_are_not_comments():
    text = "# . .\n# # #\n. . .\n"
    assert one(f"tiger\n# a remark\n{text}")["grid"] == text.splitlines()
    assert one(text, "tiger")["grid"] == text.splitlines()


def test_clues_by_alignment_or_by_list():
    expected = {
        "genre": "japanese-sums",
        "grid": [". . .", ". . x"],
        "digits": [1, 2, 3],
        "rows": [[3, "?"], []],
        "cols": [[3], None, [1, 2]],
    }
    top = "japanese sums\ndigits: 1-3\n"
    assert one(top + "          1\n      3   2\n3 ? | . . .\n  0 | . . x") == expected
    assert one(top + "| . . 1\n| 3 . 2\n----+----\n3 ? | ...\n0 | ..x") == expected
    assert one(top + "...\n..x\nrows: 3 ?, 0\ncols: 3, ., 1 2") == expected


def test_underground_clues():
    found = one("underground\n. t0\n2L +0 | . .\n| . ne")
    assert (found["rows"], found["cols"]) == ([{"L": 2, "+": 0}, None], [None, {"T": 0}])
    assert found["grid"] == [". .", ". NE"]


def test_kropki_dots_drawn_or_listed():
    expected = SMALL | {"genre": "kropki", "white": ["r1c1-r1c2"], "black": ["r2c3-r3c3"]}
    row = ".   .   .   .\n"
    assert one(f"kropki\n. o 1   .   .\n{row}        *\n{row}{row}") == expected
    assert one(f"kropki\n{SMALL_GRID}white: R1C1 - R1C2\nblack: r2c3-r3c3") == expected


def test_marks():
    found = one(
        f"{MASYU_TEXT}progress:\nES . . L\n. . . .\n. . . .\nmarks: r2c2 != T, r1c2-r2c2=off"
    )
    assert found["position"] == [
        "r1c1-r1c2=on",
        "r1c1-r2c1=on",
        "r1c4=L",
        "r2c2!=T",
        "r1c2-r2c2=off",
    ]
    pair = one(
        "persistence\nmalus: 5\ncave\n2 .\n. .\nmarks: r1c2=b\nyin-yang\nb .\n. .\nmarks: r2c2=w"
    )
    assert (pair["position"], pair["malus"]) == (["A:r1c2=b", "B:r2c2=w"], 5)


@pytest.mark.parametrize(
    "name", [7, "7", "007", "", " x ", '"q"', "a\nb", "\x1b[2J", "數獨 # 1: ２"]
)
def test_any_metadata_survives(name):
    data = MASYU | {
        "id": name,
        "title": str(name),
        "points": 2.5,
        "answer": {"rows": [1], "cols": [2]},
    }
    text = write_puzzle(parse(data), "text")
    assert one(text) == data
    assert text.replace("\n", "").isprintable()


def test_a_title_goes_with_the_puzzle_under_it():
    first, second = outcomes(f"{MASYU_TEXT}\ntitle: Second\n{MASYU_TEXT}")
    assert (first, second) == (MASYU, MASYU | {"title": "Second"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("masyu\nb . . .\n. . w\n. w . .", "line 3: row 2 has 3 cells"),
        ("masyu\nb . . .\n. q q w\n. w . .", "r2c2"),
        ("masyu\nb . . .\nq.....\n. w . .", "line"),
        (MASYU_TEXT.replace("masyu", "masyu 4x4"), "unlike its heading"),
        (f"{MASYU_TEXT}\n{MASYU_TEXT[6:]}", "one puzzle or two"),
        ("masyu\ntitle: Lost\n", "no grid"),
        (f"sudoku + killer\n{SMALL_GRID}", "the cages are missing"),
        (f"genre: fillomino\n{SMALL_GRID}", "fillomino"),
        (f"sudoku\n{SMALL_GRID}thermo: r1c1 r1c2", "thermo"),
        (f"kropki\n{SMALL_GRID}whit: r1c1-r1c2", "did you mean `white`"),
        (f"doppelblock\n{SMALL_GRID}", "clues are missing"),
        ("doppelblock\n3 0\n" + "1 | . . . .\n" * 4, "which column"),
        (f"sudoku\n{SMALL_GRID}regions:\na a b b", "needs 4 rows"),
        (f"persistence\n{MASYU_TEXT}", "two puzzles"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text)
