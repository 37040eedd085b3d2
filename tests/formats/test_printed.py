"""Boards that deduce prints. That every genre's reads back is in the conformance tests."""

from random import Random

import pytest
from formats_kit import board, refusal
from kit import run

import deduce
from deduce.puzzles.examples import example

EMPTY = "....\n" * 4


@pytest.mark.parametrize("width", [22, 45, 90])
@pytest.mark.parametrize(
    ("genre", "tokens"), [("slitherlink", ". . 1 3"), ("cave", ". . 3 12"), ("akari", ". # # 1")]
)
def test_a_wide_board_is_narrowed_or_goes_on_under_itself(genre, tokens, width):
    random = Random(width)
    grid = [" ".join(random.choices(tokens.split(), k=width)) for _ in range(3)]
    puzzle = deduce.load({"genre": genre, "grid": grid})
    assert deduce.load(board(puzzle), genre=genre) == puzzle


@pytest.mark.parametrize(
    "text",
    [
        "underground\n. . . t0\nL2 | . es . .\n| . . . x\n| nes . ew .\n| . . . .",
        f"kropki\n{EMPTY}white: r1c1-r1c2\nblack:\nnegative: no",
        f"diagonal\n{EMPTY}diagonals: anti",
        "japanese-sums\ndigits: 1 2 5\n...\n..x\nrows: 3 ?, 0\ncols: 3, ., 1 2",
        f"thermo\n{EMPTY}thermos: r1c1 r2c2\nthermos: r1c2 r2c1",
        f"clone\n{EMPTY}shaded: r1c1 r1c2, r2c1 r2c2, r4c3 r4c4",
    ],
)
def test_what_the_examples_lack(text):
    puzzle = deduce.load(text)
    again = deduce.load(board(puzzle), genre=puzzle.genre)
    assert (again, again.warnings) == (puzzle, ())


@pytest.mark.parametrize("kind", ["japanese-sums", "persistence-loop"])
def test_a_walkthrough_s_opening_may_be_pasted_whole(kind, capsys):
    opening = run(capsys, "solve", "--example", kind, "--max-tier", "1").out.split("1. ")[0]
    again, puzzle = deduce.load(opening).to_json(), example(kind).to_json()
    for one, other in zip(*(it.get("puzzles", [it]) for it in (again, puzzle)), strict=True):
        assert (one["grid"], one.get("rows")) == (other["grid"], other.get("rows"))


def test_a_mark_that_the_genre_lacks_is_refused():
    assert "no clue of Sudoku" in refusal(board(example("kropki")))
    assert "no clue of Cave" in refusal(board(example("doppelblock")), "cave")


def test_what_a_board_does_not_show_is_refused():
    crossed = deduce.load(f"palindrome\n{EMPTY}palindromes: r2c1 r2c2 r2c3, r1c2 r2c2 r3c2")
    assert "how the lines at r2c2 run" in refusal(board(crossed), "palindrome")
    assert "only part" in refusal("".join(board(example("cave")).splitlines(True)[:-1]), "cave")
