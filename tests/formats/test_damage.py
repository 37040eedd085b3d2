"""One damaged token or line gives a refusal, a warning, or a puzzle that differs in it alone."""

import re

from formats_kit import FRAMED, LINE, SAMPLES, board, drawn, sheet
from hypothesis import given, settings
from hypothesis import strategies as st

import deduce
from deduce.formats import read_puzzles, write_puzzle
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of

# With no size above them, so that only the reader can notice a lost row.
UNSIZED = [
    "masyu\nb . . . .\n. . . w .\n. w . . b\n",
    "tiger\n# . . .\n. . # .\n# . . #\n",
    "Yin-Yang\nOX..O\n..X..\nXO..X\n",
    "Cave\n  1 2 3 4 5\nA . 3 . . 2\nB . . . 4 .\nC 2 . . . 5\n",
    "railway\n1,,,#\n,+,,\n#,,2,\n",
    "underground\n+ . 0 .\nT . 2 .\nI . . .\nL 2 . .\n. . . 2 | . . .\n. 1 0 . | . . .\n",
]
SIZED = [
    *(write_puzzle(example(kind), "text") + "\n" for kind in offered(styles=True)),
    *(SAMPLES[name][0] for name in ("sdk", "ss", "csv", "tsv", "pencil", "doppelblock")),
    f"Monday's puzzle\n{FRAMED}Any help?\n",
    "Monday,,,,,,,,\n" + sheet(LINE),
    drawn(LINE.replace(".", "-"), "{} {} {} | {} {} {} | {} {} {}", "------+-------+------"),
]
PRINTED = [f"{kind}\n{board(example(kind))}" for kind in ("cave", "doppelblock", "kropki", "masyu")]
SPARE_ROW = sheet(LINE) + ",,,,,,,,\n"
TYPOS = st.sampled_from([*"q!#:|;,*?/-_0719xo", "", "12", "oops", "..", "//", "# ", "1 2", "\n"])
QUICK = settings(max_examples=400, derandomize=True, deadline=None, database=None)


def clues_in(puzzle):
    """What each place holds, so that a clue which has moved counts twice."""
    clues = {}
    for side, grid in enumerate(grids_of(puzzle)):
        clues[side, "size"] = grid.size
        for kind in grid.kinds:
            value = grid[kind]
            if hasattr(value, "groups"):
                value = {tuple(squares): True for squares in value.groups.values()}
            items = value.items() if isinstance(value, dict) else [(None, value)]
            clues |= {(side, kind.fields, place): clue for place, clue in items}
    return clues


def changes(text, damaged):
    """The places that differ, or None if the reader has said that something is wrong."""
    entries = list(read_puzzles(damaged))
    if any(entry.error or entry.warnings for entry in entries):
        return None
    assert len(entries) == 1, damaged
    old, new = clues_in(deduce.load(text)), clues_in(entries[0].puzzle)
    return [place for place in old | new if old.get(place) != new.get(place)]


def check(text, damaged, most):
    changed = changes(text, damaged) or []
    assert all(place[1] != "size" for place in changed), damaged
    # An area or a line is known by its cells, so one cell that changes hands changes up to four.
    shapes = [place for place in changed if isinstance(place[2], tuple) and place[2][2:3] != ()]
    cells = [place for place in changed if place[1] == ("grid",) or len(place[1]) > 1]
    assert len(cells) <= most and len(shapes) <= 4 * most, damaged


@QUICK
@given(
    st.sampled_from([*SIZED, *UNSIZED * 4, *PRINTED, SPARE_ROW, SPARE_ROW]),
    st.integers(0, 999),
    TYPOS,
)
def test_one_token(text, place, typo):
    # A heading that has become any other word is a title, and leaves no trace of the genre.
    start = text.index("\n") if re.match("[a-zA-Z]{2}", text) else 0
    tokens = list(
        re.compile(r"[^\s,|]+" if " " in text[start:] else r"[^\s,|]").finditer(text, start)
    )
    token = tokens[place % len(tokens)]
    check(text, text[: token.start()] + typo + text[token.end() :], 1)


@QUICK
@given(st.sampled_from(SIZED + UNSIZED * 4), st.integers(0, 99), st.data())
def test_one_line(text, place, data):
    lines = text.splitlines(True)
    at = 1 + place % (len(lines) - 1)
    line = lines[at]
    damages = [f"# {line}", f"//{line}", f"{line[:-1]} last row\n", f"row {line}", line[2:]]
    damages += [line[: len(line) // 2] + "\n"] + ["", line * 2, "oops\n"] * (text in SIZED)
    damaged = "".join([*lines[:at], data.draw(st.sampled_from(damages)), *lines[at + 1 :]])
    check(text, damaged, len(line.split()))
