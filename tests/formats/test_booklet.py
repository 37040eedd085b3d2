"""Puzzles typed as a competitor copies them from a booklet, or as a forum post shows them."""

import pytest
from formats_kit import FRAMED, LINE, MASYU, OTHER, SUDOKU, drawn, one, outcomes, refusal, sheet

from deduce.formats import read_puzzles

PEARLS = "b . . .\n. . . w\n. w . .\n"
CAVE = {"genre": "cave", "grid": [". 3 . .", ". . . 4", "2 . . ."]}
BLOCKS = {
    "genre": "doppelblock",
    "grid": [". . . .", ". 2 . .", ". . . .", ". . . x"],
    "rows": [1, None, 2, 0],
    "cols": [3, None, None, 0],
}
SUMS = {
    "genre": "japanese-sums",
    "digits": [1, 2, 3],
    "grid": [". . .", ". . ."],
    "rows": [[3, "?"], [6]],
    "cols": [[3], None, [1, 2]],
}
TUBES = {
    "genre": "underground",
    "grid": [". . .", ". . ."],
    "rows": [{"L": 2}, {"I": 0, "T": 1}],
    "cols": [{"L": 2}, {"T": 2, "+": 0}, None],
}
TOWERS = {"genre": "skyscrapers", "grid": [". . . ."] * 3 + [". 2 . ."]} | {
    "top": [2, None, None, 1],
    "bottom": [None, 3, None, None],
    "left": [None, 1, None, 2],
    "right": [1, None, None, None],
}
STARS = {"genre": "star-battle", "grid": [". . . ."] * 4, "stars": 1} | {
    "regions": ["a a a b", "c a b b", "c c d b", "c d d d"]
}
FULL = "".join(str((r * 3 + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
NEARLY = "." * 2 + FULL[2:9] + "." + FULL[10:]


def quietly(text, genre=None):
    (entry,) = read_puzzles(text, genre)
    assert entry.puzzle, entry.error
    assert not entry.warnings
    return entry.puzzle.to_json()


def warning(text):
    (entry,) = read_puzzles(text)
    assert entry.puzzle, entry.error
    return " ".join(entry.warnings)


@pytest.mark.parametrize(
    ("heading", "about"),
    [
        ("7. Masyu [Zoë Müller-Lenz] (15 points)", {"author": "Zoë Müller-Lenz", "points": 15}),
        ("Puzzle 2: Masyu (1 point)", {"points": 1}),
        ("4-6. Masyu (10 + 25 + 40 points)", {}),
        ("**12) MASYU – 30 pts**", {"points": 30}),
        ("Round 3, puzzle 1 - Masyu 3x4", {}),
        ("Masyu (easy) by A. Setter", {"author": "A. Setter"}),
        ("Masyu – String of Pearls\n═══════", {"title": "String of Pearls"}),
        ("Masyu\n----", {}),
    ],
)
def test_headings(heading, about):
    assert quietly(f"{heading}\n{PEARLS}") == MASYU | about
    assert quietly(f"{heading}\n{PEARLS.replace(' ', '')}") == MASYU | about


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("masyu\n*...\n...o\n.o..", MASYU),
        ("masyu\nX . . .\n. . . O\n. O . .", MASYU),
        ("masyu\n  1 2 3 4\nA b . . .\nB . . . w\nC . w . .", MASYU),
        ("masyu\n  A B C D\n1 b . . .\n2 . . . w\n3 . w . .", MASYU),
        ("masyu\n  1234\nA b...\nB ...w\nC .w..", MASYU),
        ("masyu\nA: b . . .\nB: . . . w\nC: . w . .", MASYU),
        ("masyu\n1 2 3 4\n" + PEARLS, MASYU),
        ("masyu\nb . . . r1\n. . . w r2\n. w . . r3\nc1 c2 c3 c4", MASYU),
        ("masyu\n,1,2,3,4\nA,b,,,\nB,,,,w\nC,,w,,", MASYU),
        ("masyu\n    1 2 3 4\n  +--------+\nA | b . . . |\nB | . . . w |\nC | . w . . |", MASYU),
        ("masyu\nb . . . // corner\n. . . w # on the side\n. w . . <- last", MASYU),
        ("cave\n  1 2 3 4\n1 . 3 . .\n2 . . . 4\n3 2 . . .", CAVE),
        ("cave\n  A B C D\nA . 3 . .\nB . . . 4\nC 2 . . .", CAVE),
        ("cave 3x4\n1 2 3 4\n. 3 . .\n. . . 4\n2 . . .", CAVE),
        ("Yin Yang\nOX.\nxox\n..O", {"genre": "yin-yang", "grid": ["w b .", "b w b", ". . w"]}),
        ("Yin Yang\n***\no.*\noo.", {"genre": "yin-yang", "grid": ["b b b", "w . b", "w w ."]}),
        ("Tiger\nX..\n..X", {"genre": "tiger", "grid": ["# . .", ". . #"]}),
        ("doppelblock\n  3 . . 0\n1 . . . .\n. . 2 . .\n2 . . . .\n0 . . . #", BLOCKS),
        ("doppelblock\n  3 - - 0\n1 . . . .\n  . 2 . .\n2 . . . .\n0 . . . x", BLOCKS),
        ("doppelblock 4x4\n,3,,,0\n1,,,,\n,,2,,\n2,,,,\n0,,,,x", BLOCKS),
        ("doppelblock\n3 . . 0\n1 ! ....\n! .2..\n2 ! ....\n0 ! ...x", BLOCKS),
        (
            "doppelblock\n      3 . . 0\nA 1 | . . . .\nB   | . 2 . .\nC 2 | . . . .\n"
            "D 0 | . . . x\n      1 2 3 4",
            BLOCKS,
        ),
        ("Japanese Sums\nUse the digits 1-3.\nleft: 3 ?, 6\ntop: 3, -, 1 2", SUMS),
        ("Japanese Sums (1-3)\n. . 1\n3 . 2\n3,? | . . .\n6 | . . .", SUMS),
        (
            "U-Bahn\n+ . 0 .\nT . 2 .\nI . . .\nL 2 . .\nL I T +\n2 . . . | ...\n. 0 1 . | ...",
            TUBES,
        ),
        ("U-Bahn\n+ . 0 .\nT . 2 .\nI . . .\n+ T I L 2 . .\n. . . 2 |\n. 1 0 . |", TUBES),
        ("Japanese Sums (1-3)\nrows: 3 ?, 6\ncols: 3, -, 1 2", SUMS),
        ("Japanese Sums\nNumbers 1 to 3\nRows:\n3 ?\n6\nColumns:\n3\n.\n1 2", SUMS),
        ("Japanese Sums\ndigits: 1-3\n      . . 1\n      3 . 2\n3 ? |\n  6 |", SUMS),
        ("Japanese Sums\n(1-3)\n    . . 1\n    3 . 2\n3 ? . . .\n  6 . . .", SUMS),
        ("U-Bahn\n+ . 0 .\nT . 2 .\nI . . .\nL 2 . .\n. . . 2 | . . .\n. 1 0 . | . . .", TUBES),
        (
            "Underground\nL         2 . .\n I        . . .\n  T       . 2 .\n   +      . 0 .\n"
            "2       | . . .\n . 0 1 . | . . .".replace(" . 0 1 . |", ". 0 1 . |"),
            TUBES,
        ),
        (
            "Skyscrapers\n    2 . . 1\n  | . . . . | 1\n1 | . . . . |\n  | . . . . |\n"
            "2 | . 2 . . |\n    . 3 . .",
            TOWERS,
        ),
        (
            "Skyscrapers\n  2 . . 1\n. . . . . 1\n1 . . . . .\n. . . . . .\n2 . 2 . . .\n  . 3 . .",
            TOWERS,
        ),
        ("Star Battle (1 star)\na a a b\nc a b b\nc c d b\nc d d d", STARS),
        ("Star Battle\nstars: 1\naaab\ncabb\nccdb\ncddd", STARS),
        ("Star Battle\nstars: 1\nregions:\naaab\ncabb\nccdb\ncddd", STARS),
    ],
)
def test_ways_to_copy_a_grid(text, expected):
    assert quietly(text) == expected


@pytest.mark.parametrize("symbols", ["####", "aaaa", "aabb"])
def test_twins_with_one_symbol_are_parted(symbols):
    picture = "{} . . {}\n. . . .\n{} {} . .\n. . {} {}".format(
        *symbols[:2], *symbols[2] * 2, *symbols[3] * 2
    )
    regions = quietly("clone\n" + ". . . .\n" * 4 + f"shaded:\n{picture}")["shaded"]
    assert sorted(regions) == [["r1c1"], ["r1c4"], ["r3c1", "r3c2"], ["r4c3", "r4c4"]]


def test_twins_that_touch_need_letters():
    start = "clone\n" + ". . . .\n" * 4 + "shaded:\n"
    assert "letter of its own" in refusal(start + "##..\n##..\n....\n..##")
    assert "no twin" in warning(start + "##..\n##..\n....\n....")
    pair = "persistence\ncave\n...\n...\nhighlight:\n#.#\n..#\nyin-yang\n...\n...\nhighlight:\n"
    assert quietly(pair + "#..\n#.#")["puzzles"][0]["highlight"] == [["r1c1"], ["r1c3", "r2c3"]]
    assert "no twin" in refusal(pair + "#..\n###")


def test_extra_regions_with_one_symbol_are_parted():
    found = quietly("extra regions\n" + "....\n" * 4 + "extra:\n##..\n##..\n..##\n..##")
    assert list(map(len, found["extra"])) == [4, 4]


def pencilled(marks, bar="|"):
    cells = [marks.get(at, digit) for at, digit in enumerate(FULL)]
    return drawn(cells, f"{{}} {{}} {{}} {bar} {{}} {{}} {{}} {bar} {{}} {{}} {{}}")


@pytest.mark.parametrize("bar", ["|", "*", ":"])
@pytest.mark.parametrize(
    "marked", ["12*", "(1)2", "a12", "12#", "#12", "1-2", "1(+2)", "[12]", "Bc12", "<1>2", "12^"]
)
def test_a_forum_s_signs_only_point_at_candidates(marked, bar):
    plain = quietly(pencilled({0: "12", 1: "12"}))
    assert quietly(pencilled({0: "12", 1: marked}, bar)) == plain


def test_the_grids_of_one_position_are_one_puzzle():
    givens, pencil = drawn("." + NEARLY[1:80] + "."), pencilled({0: "12", 1: "12", 9: "14"})
    found = quietly(f"{givens}\n{drawn(NEARLY)}\n{pencil}")
    assert found["grid"][8].endswith(".")
    assert {f"r9c9={FULL[80]}", "r1c1!=3"} < set(found["position"])
    assert len(outcomes(f"{givens}\n{drawn(NEARLY)}")) == 2
    assert len(outcomes(f"{FRAMED}\n{pencil}")) == 2


def test_a_solution_under_its_puzzle_is_no_second_puzzle():
    report = "The solution to the puzzle is unique.\nNumber of Givens: 78\nDifficulty: Simple\n"
    assert len(outcomes(f"{NEARLY}\n{FULL}\n{report}" * 2)) == 2
    assert quietly(f"{drawn(NEARLY)}\n{drawn(FULL)}") == one(NEARLY)
    assert len(outcomes(f"{LINE}\n{FULL}\n")) == 2


def test_wide_blanks():
    cells = [f"{(r * 4 + r // 4 + c) % 16 + 1:02}" for r in range(16) for c in range(16)]
    for blank in ("__", "..", "--", "00"):
        shown = [blank if at % 3 else cell for at, cell in enumerate(cells)]
        text = "\n".join(" ".join(shown[at : at + 16]) for at in range(0, 256, 16))
        assert quietly(text)["grid"][0].startswith("1 . . 4 . . 7")


def test_two_puzzles_in_a_row_are_both_read():
    assert outcomes(f"first,second\n{LINE},{OTHER}\n") == [SUDOKU, one(OTHER)]
    assert "no solution of the puzzle" in warning(f"{LINE},{FULL}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sheet(LINE).replace("8", "q", 1) + ",,,,,,,,\n", "'q'"),
        (sheet(LINE).replace("8", "oops", 1) + ",,,,,,,,\n", "'oops'"),
        (f"masyu\n{PEARLS}# . . w\n", "'#'"),
        (f"masyu\n{PEARLS}. . w . and that is the last row of it\n", "line 5"),
        (f"masyu\n{PEARLS}. : w .\n", "':'"),
        ("masyu\nb . . .\nhalf way down\n. w . .\n", "between two rows"),
        ("doppelblock\n    3 ! . 0\n" + "1 | . . . .\n" * 4, "'!'"),
        ("doppelblock\n  3 . . 0\n1 . . . .\n2 . 2 .\n2 . . . .\n0 . . . .", "`|`"),
        (f"https://example.org/killer?p={LINE}", "'killer'"),
        ("Railway\n. x .\n. . .", "'x'"),
        ("Fillomino\n. 3 . 4 .\n. . . . 2\n1 . . . .", "'Fillomino' names no genre"),
        (". 3 . . .\n. . . . 2\n1 . 8 . .\n. . . . .\n. . . 9 .", "--genre"),
        ("b . . .\n. . . w\n. w . .\n. . . .", "no Sudoku"),
    ],
)
def test_what_could_be_part_of_a_puzzle_is_refused(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"masyu\n{PEARLS}# . . w .\n", "line 5"),
        (f"Masyu (Full Lanes)\n{PEARLS}", "'Full Lanes' was not used"),
        (f"no-tuch\n{FRAMED}", "no-touch"),
        (f"Today's Cave puzzle\n{FRAMED}", "cave"),
        ("masyu,\nb,,,,\n,,,w,\n,w,,,", "sheet's edge"),
        ("  1 2 3 4\nA |. . .|1|\n" + "".join(f"{it} |. .|. .|\n" for it in "BCD"), "usual boxes"),
        (f"masyu\nAnswer key: For each marked row, enter its turns.\n{PEARLS}", "key is left out"),
        (f"Hitori\n{FRAMED}", "names no genre"),
        (f"{FRAMED}\n3 4 5 6 7\n", "left out"),
        ("kropki\n" + "....\n" * 4 + "white r1c1-r1c2", "no field"),
        ("cave\n1 2 3 4\n. . . .\n. . . 5", "counts the columns"),
        ("doppelblock\n    3 . 0\n" + "1 | . . . .\n" * 4, "lines up with"),
        ("1.|..|..\n" + "..|..|..\n" * 5, "usual boxes"),
    ],
)
def test_or_else_it_gets_a_warning(text, said):
    assert said in warning(text)


@pytest.mark.parametrize(
    "text",
    [
        "Hi all, I have a 5 in r1c3 and a 7 in r2c2 ... what now?",
        "Sudoku 1482, 12 March 2016",
        "Easy · Monday · 12",
        "Time: 12:30",
        "(5)r1c2 = r1c3 - (5=6)r2c3 - r4c3 - r5c5 => -6r2c1\nr1c1<>2",
        ":)",
        "No. 12",
        "数独 12",
    ],
)
def test_words_are_passed_over_in_silence(text):
    assert quietly(f"{text}\n{FRAMED}{text}\n") == SUDOKU
    assert quietly(f"{text}\n\nmasyu\n{PEARLS}\n{text.splitlines()[-1]}\n") == MASYU


def test_a_title_under_another_genre_s_puzzle_may_name_one_that_we_lack():
    entries = list(read_puzzles(f"Masyu\n{PEARLS}\nPuzzle 2\n{PEARLS}\nBalance Loop\n{PEARLS}"))
    assert [len(entry.warnings) for entry in entries] == [0, 0, 1]
    assert "read as masyu" in entries[2].warnings[0]


def test_a_key_s_rows_may_be_lettered():
    assert quietly(f"masyu\n{PEARLS}Answer key: rows A, C")["answer"] == {"rows": [1, 3]}
