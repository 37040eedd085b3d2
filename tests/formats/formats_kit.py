"""Samples in every format, and short ways to read them."""

import io
import json
import re
from pathlib import Path

from kit import write_board
from lzstring import LZString

from deduce.core.trace import Trace
from deduce.formats import read_puzzles

LINE = "7.8..2....547..9..6..4.....4....561...6...4...851....9.....8..6..3..784....9..1.2"
OTHER = ".2..3......36..45.1.....8....8.5..7.5.......8.9..4.5....7.....2.51..26......1..9."


def rows_of(line, size=9):
    return [line[start : start + size] for start in range(0, len(line), size)]


def sudoku(line, size=9):
    return {"genre": "sudoku", "grid": [" ".join(row) for row in rows_of(line, size)]}


def drawn(line, row="{}{}{}|{}{}{}|{}{}{}", rule="", edge=""):
    rows = [row.format(*cells) for cells in rows_of(line)]
    lines = [edge, *rows[:3], rule, *rows[3:6], rule, *rows[6:], edge]
    return "".join(f"{line}\n" for line in lines if line)


def sheet(line, delimiter=","):
    return "".join(delimiter.join(row).replace(".", "") + "\n" for row in rows_of(line))


def board(puzzle):
    """As a walkthrough prints it."""
    out = io.StringIO()
    write_board(Trace(puzzle, "stuck", []), out)
    return out.getvalue()


def outcomes(source, genre=None):
    """Each puzzle's file, or its error message."""
    return [
        entry.puzzle.to_json() if entry.puzzle else str(entry.error)
        for entry in read_puzzles(source, genre)
    ]


def one(source, genre=None):
    (found,) = outcomes(source, genre)
    assert isinstance(found, dict), found
    return found


def refusal(source, genre=None):
    (found,) = outcomes(source, genre)
    assert isinstance(found, str), found
    return found


def janko(name, size, *sections):
    return f"begin\npuzzle {name}\nsize {size}\n{''.join(sections)}end\n"


def fpuzzles(**fields):
    grid = [[{} for _ in range(4)] for _ in range(4)]
    grid[0][1] = {"value": 1, "given": True}
    return {"size": 4, "grid": grid} | fields


def packed(data):
    return LZString.compressToBase64(json.dumps(data))


def doc_examples(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"(?s)```text\n(.*?)```", text)


SUDOKU = sudoku(LINE)
FRAMED = drawn(
    LINE, "| {} {} {} | {} {} {} | {} {} {} |", "+-------" * 3 + "+", "+-------" * 3 + "+"
)
MASYU = {"genre": "masyu", "grid": ["b . . .", ". . . w", ". w . ."]}
SMALL = sudoku(".1..............", 4)
PENCIL = {"genre": "sudoku", "grid": ["1 . . 4", "3 4 1 2", "2 1 4 3", "4 . 2 1"]} | {
    "position": ["r1c2!=1", "r1c2!=4", "r1c3!=4", "r4c2=3"]
}

SAMPLES = {
    "line": (LINE + "\n", SUDOKU),
    "sdk": ("#AA. Setter\n#DDay 12\n" + drawn(LINE, "{}" * 9), SUDOKU),
    "ss": (drawn(LINE, rule="-" * 11), SUDOKU),
    "forum": (FRAMED, SUDOKU),
    "csv": (sheet(LINE), SUDOKU),
    "tsv": (sheet(LINE, "\t"), SUDOKU),
    "pencil": ("1 23 | 123 4\n3 4 | 1 2\n-----+-----\n2 1 | 4 3\n4 u3 | 2 1\n", PENCIL),
    "hodoku": (
        f":0100:3:7+1{LINE[2:]}:314 515::\n",
        SUDOKU | {"position": ["r1c2=1", "r1c4!=3", "r1c5!=5"]},
    ),
    "opensudoku": (
        f'<?xml version="1.0"?>\n<opensudoku>\n<game data="{LINE.replace(".", "0")}"/>\n'
        "</opensudoku>\n",
        SUDOKU,
    ),
    "json": (json.dumps(MASYU, indent=1) + "\n", MASYU),
    "typed": ("masyu\nb . . .\n. . . w\n. w . .\n", MASYU),
    "puzzlink": ("https://puzz.link/p?masyu/4/3/i039\n", MASYU),
    "pzprv3": (
        "pzprv3\nmashu\n3\n4\n2 . . .\n. . . 1\n. 1 . .\n1 0 0\n0 -1 0\n0 0 0\n1 0 0 0\n0 0 0 0\n",
        MASYU | {"position": ["r1c1-r1c2=on", "r2c2-r2c3=off", "r1c1-r2c1=on"]},
    ),
    "fpuzzles": (f"https://www.f-puzzles.com/?load={packed(fpuzzles())}\n", SMALL),
    "fpuzzles-json": (json.dumps(fpuzzles()) + "\n", SMALL),
    "tatham": ("4x3:BfWaWb\n", MASYU),
    "tatham-save": (
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :4:Solo\n"
        "PARAMS  :5:2x2db\nDESC    :3:a1n\n",
        SMALL,
    ),
    "janko": (
        "begin\npuzzle masyu\nrows 3\ncols 4\nproblem\n2 - - -\n- - - 1\n- 1 - -\nend\n",
        MASYU,
    ),
    "doppelblock": (
        "doppelblock\n    3 . . 0\n1 | . . . .\n  | . 2 . .\n  | . . . .\n0 | . . . x\n",
        {
            "genre": "doppelblock",
            "grid": [". . . .", ". 2 . .", ". . . .", ". . . x"],
            "rows": [1, None, None, 0],
            "cols": [3, None, None, 0],
        },
    ),
}
