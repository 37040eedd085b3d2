"""Slitherlink and Yajilin, as other programs write them."""

import pytest
from formats_kit import one, refusal

SLITHER = ["3 . 0", ". 2 ."]
YAJILIN = [". . 1S", "# . .", ". . ."]


def janko(name, rows):
    size = f"rows {len(rows)}\ncols {len(rows[0].split())}"
    return f"begin\npuzzle {name}\n{size}\nproblem\n" + "\n".join(rows) + "\nend\n"


@pytest.mark.parametrize(
    ("source", "genre", "grid"),
    [
        ("https://puzz.link/p?slither/3/2/85c", "slitherlink", SLITHER),
        ("https://puzz.link/p?slither/3/2/3.0g2.", "slitherlink", SLITHER),
        ("3x2t0:3a0a2a", "slitherlink", SLITHER),
        (janko("Slitherlink", ["3 - 0", "- 2 -"]), "slitherlink", SLITHER),
        ("https://puzz.link/p?yajilin/3/3/b21+e", "yajilin", YAJILIN),
        ("https://puzz.link/p?yajirin/b/3/3/b7010.e", "yajilin", YAJILIN),
        (janko("yajilin", ["- - 1s", "x - -", "- - -"]), "yajilin", YAJILIN),
        ("yajilin\n. . 1↓\n? . .\n. . .\n", "yajilin", YAJILIN),
    ],
)
def test_the_clues_are_read(source, genre, grid):
    assert one(source) == {"genre": genre, "grid": grid}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("https://puzz.link/p?slither/f/3/2/85c", "every corner"),
        ("https://puzz.link/p?yajilin/o/3/3/b21+e", "outside the loop"),
        ("https://puzz.link/p?yajilin/3/3/b01+e", "r1c3"),
        ("3x2t1:3a0a2a", "squares"),
    ],
)
def test_another_puzzle_is_refused(source, cause):
    assert cause in refusal(source)


@pytest.mark.parametrize("colours", ["", "0 1 0\n0 0 2\n"])
def test_a_slitherlink_file_gives_its_sides(colours):
    upright, level = "1 0 0 -1\n0 0 0 0\n", "1 0 0\n0 0 0\n0 -1 0\n"
    version = "pzprv3.1" if colours else "pzprv3"
    found = one(f"{version}\nslither\n2\n3\n3 . 0\n. 2 .\n{colours}{upright}{level}")
    assert found["grid"] == SLITHER
    assert {*found["position"]} == {
        *("r1c0|r1c1=on", "r0c1|r1c1=on"),
        *("r1c3|r1c4=off", "r2c2|r3c2=off"),
    }


def test_a_yajilin_file_gives_its_shading_and_lines():
    clues, cells = ". . 2,1\n0,- . .\n. . .\n", ". + .\n. . .\n. . #\n"
    found = one(f"pzprv3\nyajirin\n3\n3\n{clues}{cells}1 0\n0 0\n0 0\n0 0 0\n0 -1 0\n")
    assert found["grid"] == YAJILIN
    assert {*found["position"]} == {"r1c2=w", "r3c3=b", "r1c1-r1c2=on", "r2c2-r3c2=off"}
