"""The reference itself, against counts that are known from elsewhere or easy to make by eye."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from kit import blank

from .reference import first_solutions, obeys, problem


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        (blank("sudoku", 4), 288),
        (blank("masyu", 4), 213),  # the cycles of the 4x4 grid graph
        (blank("railway", 4), 6),  # and those that pass every vertex
        (blank("doppelblock", 3), 6),  # the 1s are a permutation
        (blank("japanese-sums", 2, digits=[1]), 7),
        (blank("cave", 2), 13),  # all but the empty cave and the two diagonals
        (blank("yin-yang", 2), 12),
        (blank("underground", 2), 1),
        (blank("tiger", 2), 8),  # any start, either way round
        (blank("akari", 3), 6),  # rooks that attack every square and not each other
        (blank("skyscrapers", 4), 576),
        (blank("star-battle", 5, stars=1, regions=[f"{row} " * 5 for row in "abcde"]), 14),
    ],
    ids=lambda value: value["genre"] if isinstance(value, dict) else value,
)
def test_the_number_of_solutions_of_a_blank_board(puzzle, count):
    rules = problem(puzzle)
    found, complete = first_solutions(rules, 1000, Random(1), 100_000)
    assert (len(found), complete) == (count, True)
    assert all(obeys(rules, filling) for filling in found)


def test_the_reference_imports_nothing_from_the_product():
    script = "import sys, soundness.reference; sys.exit('deduce' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1], check=True)
