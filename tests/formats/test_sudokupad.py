"""SudokuPad's own links: scl, ctc and scf."""

import json

import pytest
from formats_kit import LINE, sudoku
from hypothesis import given, settings
from hypothesis import strategies as st
from lzstring import LZString

from deduce.formats import read_puzzles

BOXES = [[[r + i, c + j] for i in (0, 1) for j in (0, 1)] for r in (0, 2) for c in (0, 2)]
PUZZLE = {"cells": [[{"value": 1}, {}, {}, {}], *[[{}] * 4] * 3], "regions": BOXES}
SMALL = {"genre": "sudoku", "grid": ["1 . . .", *[". . . ."] * 3]}
PAIR = [[0, 1], [0, 2]]
LETTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"


def link(text, kind="scl"):
    text = text if isinstance(text, str) else json.dumps(PUZZLE | text)
    return f"https://sudokupad.app/{kind}{LZString.compressToBase64(text)}"


def runs(line):
    letters = []
    for digit in map(int, line.replace(".", "0")):
        if letters and not digit and letters[-1] < 50:
            letters[-1] += 10
        else:
            letters.append(digit)
    return "https://sudokupad.app/scf" + "".join(LETTERS[it] for it in letters)


def entry(source):
    (only,) = read_puzzles(source)
    return only


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({}, {}),
        ({"metadata": {"antiknight": True, "title": "T"}}, {"genre": "anti-knight", "title": "T"}),
        ({"global": ["nonconsecutive"]}, {"genre": "non-consecutive"}),
        ({"cages": [{"value": "author: A"}]}, {"author": "A"}),
        (
            {"cages": [{"cells": PAIR, "value": "5", "sum": 5, "unique": True}]},
            {"genre": "killer", "cages": [{"cells": ["r1c2", "r1c3"], "sum": 5}]},
        ),
        (
            {
                "cages": [{"cells": [[n, n] for n in range(4)], "unique": True, "hidden": True}],
                "lines": [{"wayPoints": [[0, 0], [4, 4]]}],
            },
            {"genre": "diagonal", "diagonals": ["main"]},
        ),
        (
            {
                "cells": [[{}] * 5, [{}, {"value": "1"}, {}, {}, {}], *[[{}] * 5] * 3],
                "regions": [[[r + 1, c + 1] for r, c in box] for box in BOXES],
            },
            {},
        ),
    ],
)
def test_rules_that_are_data_are_read(theirs, ours):
    for source in link(theirs), link(theirs, "ctc"), json.dumps(PUZZLE | theirs):
        assert (entry(source).puzzle.to_json(), entry(source).warnings) == (SMALL | ours, ())


def test_shortened_json():
    regions = json.dumps(BOXES, separators=(",", ":"))
    text = f"{{ce:[[{{v:1}},,,],[,,,],[,,,],[,,,]],re:{regions},ca:[{{v:'title: It\\'s [,t]'}}],"
    found = entry(link(text + "u:[{ct:[0.5,0.5],c2:12E456,c1:#0,r:t}]}"))
    assert found.puzzle.to_json() == SMALL | {"title": "It's [,t]"}
    assert "the drawings (shading)" in found.warnings[0]


def test_a_doubled_slash_that_was_tidied_is_put_back():
    titled = (PUZZLE | {"title": LETTERS[:n] + "\u7fff"} for n in range(30))
    links = (link(json.dumps(it, ensure_ascii=False)) for it in titled)
    start, _, data = next(it for it in links if "//" in it[8:]).partition("scl")
    assert entry(f"{start}scl{data.replace('//', '/', 1)}").puzzle.genre == "sudoku"


@pytest.mark.parametrize(
    ("theirs", "told"),
    [
        ({"lines": [{"wayPoints": [[0.5, 0.5], [0.5, 2.5]]}]}, "the drawings (lines)"),
        ({"cages": [{"cells": PAIR, "value": "6×"}]}, "the labels of cages"),
        ({"cages": [{"cells": PAIR}]}, "the cages that state no rule"),
        ({"metadata": {"rules": "Grey cells hold primes."}}, "'Grey cells hold primes.'"),
        ({"metadata": {"solution": "1" * 16}}, "own solution"),
    ],
)
def test_what_is_not_used_is_named(theirs, told):
    assert told in " ".join(entry(link(theirs)).warnings)


@pytest.mark.parametrize(
    ("theirs", "cause"),
    [
        ({"regions": []}, "no boxes"),
        ({"regions": BOXES[1:]}, "do not divide"),
        ({"global": ["antiratio"]}, "'antiratio'"),
        ({"global": ["nonconsecutive"], "overlays": [{"center": [1, 0.5]}]}, "'nonconsecutive'"),
        ({"metadata": {"norowcol": True}}, "norowcol"),
        ({"cages": [{"cells": PAIR, "sum": 4, "unique": False}]}, "may repeat"),
        ({"sweeper": True}, "'sweeper'"),
        ({"title": "x" * 1_100_000}, "too large once decompressed"),
    ],
)
def test_refusals(theirs, cause):
    assert cause in str(entry(link(theirs)).error)


def test_packed_givens_and_their_flags():
    assert entry(runs(LINE)).puzzle.to_json() == sudoku(LINE)
    assert entry(runs(LINE) + "x").puzzle.genre == "diagonal"
    data = entry(runs(LINE) + "*wtTwo**%20stars*aMe").puzzle.to_json()
    assert (data["title"], data["author"], data["extra"][3][-1]) == ("Two* stars", "Me", "r8c8")
    assert "flag 'k'" in str(entry(runs(LINE) + "k").error)
    assert "truncated" in str(entry(runs(LINE)[:-4]).error)


KEYS = st.sampled_from([*PUZZLE, "cages", "value", "sum", "unique", "global", "metadata", "lines"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 5) | st.sampled_from(["5", "²", "a: b", PAIR, 0.5]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(KEYS, JSON, st.text("{}[],:'\\\"tfcev1*#xa", max_size=30))
def test_nothing_crashes_the_reader(key, value, text):
    cage = {"cages": [{"cells": PAIR, key: value}]}
    for source in link({key: value}), link(cage), link(f"{{ce:{text}"), runs(LINE) + text:
        assert entry(source).puzzle or str(entry(source).error).isprintable()
