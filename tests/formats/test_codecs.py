"""The pieces of a codec, each read and written, and a genre that brings its own."""

import json

import pytest
from formats_kit import fpuzzles, one, refusal

import deduce
from deduce.codecs import (
    Code,
    DotKey,
    FPuzzles,
    Header,
    Janko,
    Layer,
    ListKey,
    Margins,
    NegativeKey,
    NumberedRooms,
    PuzzLink,
    Rooms,
    Tatham,
    skips,
)
from deduce.formats import fpuzzles as fpuzzles_format
from deduce.formats import write_puzzle
from deduce.genres import catalogue
from deduce.genres.frames import LatinGenre

BLANK = [". . .", ". . ."]
ROOMS = {"regions": ["1 2 2", "1 1 3"]}
SIDES = {"top": [1, None, None], "bottom": [None, None, 17], "left": [None, 2], "right": [3, None]}
# A word may stand for a clue and the empty cell after it, and a capital for another clue.
RUNS = Code(lambda: {"1": "1", "6": "1 .", "A": "2", "a": "3"} | skips("g"))


@pytest.mark.parametrize(
    ("link", "body", "fields"),
    [
        (PuzzLink("x", Layer(RUNS)), "61Aag", {"grid": ["1 . 1", "2 3 ."]}),
        (PuzzLink("x", Rooms(), header=Header("stars")), "2/ic", {"stars": 2} | ROOMS),
        (PuzzLink("x", NumberedRooms()), "icg20", {"grid": [". 2 .", ". . 0"]} | ROOMS),
        (PuzzLink("x", Margins(list(SIDES)), Layer(optional=True)), "1j-11g23g", SIDES),
    ],
)
def test_a_link_is_read_and_written_by_one_description(link, body, fields):
    data = {"grid": BLANK} | fields
    assert link.read(["3", "2", *body.split("/")]) == data
    assert link.write(data) == f"https://puzz.link/p?x/3/2/{body}"


@pytest.mark.parametrize(
    ("section", "fields", "cause"),
    [
        (Layer(), {"thermos": [["r1c1", "r1c2"]]}, "the field 'thermos'"),
        (Layer(), {"negative": False}, "the field 'negative'"),
        (Layer(RUNS), {"grid": ["4 . .", ". . ."]}, "the given '4'"),
        (Margins(), {"rows": [5000, None]}, "the given '5000'"),
        (Rooms(), {"regions": ["1 2 1", "2 2 2"]}, "a region in several pieces"),
        (NumberedRooms(), {"grid": [". 2 5", ". . ."]} | ROOMS, "the given '5'"),
    ],
)
def test_a_link_refuses_what_it_would_lose(section, fields, cause):
    with pytest.raises(deduce.InputError, match=f"no code for {cause}"):
        PuzzLink("x", section).write({"grid": BLANK} | fields)


def test_f_puzzles_refuses_a_field_that_no_key_holds():
    with pytest.raises(deduce.InputError, match="no code for the field 'thermos'"):
        fpuzzles_format.write({"grid": BLANK, "thermos": [["r1c1"]]}, {"x": FPuzzles()}, "", dict)


def test_a_border_inside_a_room_is_refused():
    with pytest.raises(deduce.InputError, match="a border inside a room, at r1c1"):
        PuzzLink("x", Rooms()).read(["3", "2", "g0"])


@pytest.mark.parametrize(
    ("key", "theirs", "ours"),
    [
        (ListKey("k", "f", "cell"), [{"cell": "R1C2"}], {"f": ["r1c2"]}),
        (ListKey("k", "f", "lines"), [{"lines": [["R2C1", "R1C1"]]}], {"f": [["r2c1", "r1c1"]]}),
        (
            ListKey("k", "f", {"cells": "cells", "sum": "value"}),
            [{"cells": ["R1C1"], "value": "7"}, {"cells": ["R1C2"]}],
            {"f": [{"cells": ["r1c1"], "sum": 7}, {"cells": ["r1c2"], "sum": None}]},
        ),
        (
            DotKey("k", {"X": "x", "V": "v"}),
            [{"cells": ["R1C1", "R1C2"], "value": "V"}],
            {"x": [], "v": ["r1c1-r1c2"]},
        ),
    ],
)
def test_a_key_is_read_and_written_by_one_description(key, theirs, ours):
    assert key.read({"k": theirs}) == ours
    assert key.write(ours) == {"k": theirs}


def test_a_key_neither_drops_a_line_nor_a_value():
    key, lines = ListKey("k", "f", "lines"), [["R1C1", "R1C2"], ["R1C1", "R2C1"]]
    assert len(key.read({"k": [{"lines": lines}]})["f"]) == 2
    with pytest.raises(deduce.InputError, match="with the value '3'"):
        key.read({"k": [{"lines": lines, "value": "3"}]})
    negative = NegativeKey("all", {"k": True})
    assert negative.read(negative.write({"all": True})) == {"all": True}


def test_the_formats_find_a_genre_that_is_added_while_running():
    class Latin(LatinGenre):
        id, name, rules = "latin", "Latin Square", "No digit repeats."
        formats = (PuzzLink("lsq", Layer()), Janko("lsq"), Tatham("lsq", {"1": "1"}))

    data, link = {"genre": "latin", "grid": ["1 .", ". ."]}, "https://puzz.link/p?lsq/2/2/1i"
    texts = link, "begin\npuzzle lsq\nsize 2\nproblem\n1 -\n- -\nend", "a.org/lsq.html#2x2:1c"
    assert all("not a genre" in refusal(text) for text in texts)
    catalogue.register(Latin)
    try:
        assert [one(text) for text in texts] == [data] * 3
        assert write_puzzle(deduce.load(data), "url") == link
        assert one(json.dumps(fpuzzles()))["genre"] == "sudoku"
    finally:
        catalogue.unregister(Latin.id)
