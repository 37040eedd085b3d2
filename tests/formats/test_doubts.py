"""Typed text that could mean two things gets a warning or a refusal that says so."""

import pytest
from formats_kit import LINE, one, refusal, rows_of

from deduce.formats import read_puzzles

ROWS = "".join(f"{row}\n" for row in rows_of(LINE))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("masyu\nb . . .\n// . . w .\n. w . b\n. . . .\n", "line 3: '// . . w .' is left out"),
        ("cave\n1 . 3 .\n2 . . 4\n3 2 . .\n4 . . .\n", "line 2: the rows are numbered"),
        ("cave\n1 2 3 4\n. 3 . .\n. . 4 .\n2 . . .\n", "line 2: this line counts the columns"),
        (f"Kropki - killer cages\n{ROWS}", "the heading's 'killer cages' was not used"),
        (f"{ROWS}\n" + "123456789\n" * 9, "line 11: the full grid here is not this puzzle's"),
    ],
)
def test_a_warning(text, said):
    (warning,) = next(read_puzzles(text)).warnings
    assert warning.startswith(said)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"#{LINE[1:]}\n", "this line has 80 cells"),
        (f"[Puzzle]\n{ROWS}[State]\n1...\n....\n....\n...1\n", "[State] is not of the same size"),
        (f"sudoku\n{ROWS}points: many\n", "line 11: points must be a number"),
        (f"sudoku\n{ROWS}also: nonsense\n", "line 11: 'nonsense' is not a genre"),
        (f":0000:x:{LINE}:12\n", "'12' is not a deleted candidate"),
    ],
)
def test_a_refusal(text, said):
    assert said in refusal(text)


@pytest.mark.parametrize(("note", "genre"), [("no touch", "no-touch"), ("Monday", "sudoku")])
def test_brackets_in_a_heading_hold_a_rule_or_a_title(note, genre):
    assert one(f"Sudoku ({note})\n{ROWS}")["genre"] == genre
