"""Akari, Star Battle and Skyscrapers, as other programs write them."""

import pytest
from formats_kit import janko, one, refusal

import deduce
from deduce.formats.writing import write_puzzle

AKARI = {"genre": "akari", "grid": [". . #", ". 1 .", ". . ."]}
STARS = {
    "genre": "star-battle",
    "grid": [". . . ."] * 4,
    "stars": 1,
    "regions": ["1 1 2 2", "1 3 3 2", "1 3 3 2", "4 4 4 4"],
}
TOWERS = {
    "genre": "skyscrapers",
    "grid": [". . .", ". 3 .", ". . ."],
    "top": [3, None, None],
    "bottom": [None, None, 2],
    "left": [None, None, 1],
    "right": [None, 2, None],
}
ROOMS = "\n".join(STARS["regions"]) + "\n"
LABELS = "clabels\n3 - -\n- - 2\nrlabels\n- - 1\n- 2 -\nproblem\n- - -\n- 3 -\n- - -\n"
LINKS = [
    ("https://puzz.link/p?akari/3/3/h.gbh", AKARI),
    ("https://puzz.link/p?starbattle/4/4/1/aq0c3o", STARS),
    ("https://puzz.link/p?skyscrapers/3/3/3j2h1g2gj3j", TOWERS),
]


@pytest.mark.parametrize(("link", "puzzle"), LINKS)
def test_a_link_is_read_and_written(link, puzzle):
    assert one(link) == puzzle
    assert write_puzzle(deduce.load(puzzle), "url") == link


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("lightup/3/3/h.gbh", AKARI),
        ("3x3:bBa1d", AKARI),
        ("lightup.html#3x3b20s4d1:bBa1d", AKARI),
        ("3x3:d1d", AKARI | {"grid": [". . .", ". 1 .", ". . ."]}),
        ("SAVEFILE:1:x\nGAME    :8:Light Up\nPARAMS  :3:3x3\nDESC    :5:bBa1d\n", AKARI),
        (janko("Akari", 3, "problem\n- - x\n- 1 -\n- - -\n"), AKARI),
        (janko("starbattle", 4, "depth 1\nareas\n", ROOMS), STARS),
        ("building/3/3/3j2h1g2gj3j", TOWERS),
        ("3:3/////2///1//2/,d3d", TOWERS),
        ("towers.html#3dh:3/////2///1//2/", TOWERS | {"grid": [". . ."] * 3}),
        (janko("skyscrapers", 3, "depth 3\n", LABELS), TOWERS),
    ],
)
def test_other_spellings(text, puzzle):
    assert one(text) == puzzle


def test_puzzlekit():
    assert deduce.load("4 4 1\n" + ROOMS, genre="star-battle") == deduce.load(STARS)
    clues = "4 - - -\n- 2 - -\n- - 1 -\n- - - 3\n"
    read = deduce.load("4 4 4\n" + clues + "- - - -\n" * 4, genre="skyscrapers").to_json()
    assert [read[side][at] for at, side in enumerate(("top", "bottom", "left", "right"))] == [
        4,
        2,
        1,
        3,
    ]


@pytest.mark.parametrize(
    ("text", "puzzle", "marks"),
    [
        ("lightup\n3\n3\n# + -\n. 1 .\n. . .\n", AKARI, ["r1c1=b", "r1c2=w"]),
        (
            f"starbattle\n4\n4\n1\n4\n{ROOMS}+ # . .\n" + ". . . .\n" * 3,
            STARS,
            ["r1c1=w", "r1c2=b"],
        ),
        (
            "skyscrapers\n3\n3\n. 3 . . .\n. 1 . .[1,2,] .\n. . q3 . 2\n1 . . . .\n. . . 2 .\n",
            TOWERS,
            ["r1c1=1"],
        ),
    ],
)
def test_a_saved_file_keeps_the_solvers_work(text, puzzle, marks):
    assert one(f"pzprv3\n{text}") == puzzle | {"position": marks}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (janko("skyscrapers", 3, "depth 2\n", LABELS), "empty lots"),
        (janko("skyscrapers", 3, "options diagonals\n", LABELS), "diagonals"),
        (janko("starbattle", 4, "depth 1\nareas\n", ROOMS.replace("3", "@", 1)), "r2c2 is in no"),
        (janko("starbattle", 4, "areas\n", ROOMS), "depth"),
        ("https://puzz.link/p?skyscrapers/3/2/p", "square"),
        ("https://puzz.link/p?skyscrapers/3/3/4q", "from 1 to 3, not 4"),
        ("https://puzz.link/p?starbattle/4/4/0/aq0c3o", "stars"),
        ("https://puzz.link/p?akari/2/1/.0", "no white cell"),
        ("3:3/////2///1//2", "needs 12"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text)
