"""Nurikabe, Tapa, Kurodoko and Heyawake: their named moves, their wording and their files."""

from itertools import product

import pytest
from kit import set_up

import deduce
from deduce.core.bits import mask_of
from deduce.core.constraints.rings import runs_in, shadings
from deduce.core.constraints.shading import NoChecker
from deduce.puzzles.examples import example
from deduce.rules.rings._misfits import _misfit


def moves(technique, genre, grid, position="", **fields):
    data = {"genre": genre, "grid": grid.split("/"), "position": position.split(), **fields}
    return deduce.moves(deduce.load(data), technique=technique).moves


def found(*where, **fields):
    """All that a technique concludes in a position."""
    return {fact for move in moves(*where, **fields) for fact in move.conclusions}


def told(fact, *where, **fields):
    """The text of a technique's move that concludes a fact."""
    return next(move.text for move in moves(*where, **fields) if fact in move.conclusions)


def test_an_island_that_needs_one_of_two_cells_shades_the_corner_between():
    assert found("island-corner", "nurikabe", "2 . . ./. . . ./. . . ./. . . ?") == {"r2c2=b"}


def test_a_cell_is_shaded_only_if_no_island_reaches_it():
    shaded = found("no-island-reaches", "nurikabe", "2 . ./. . ./. . 2")
    assert shaded == {"r1c3=b", "r2c2=b", "r3c1=b"}


@pytest.mark.parametrize("genre", ["nurikabe", "tapa"])
def test_a_wall_may_make_a_checkerboard(genre):
    assert not set_up(example(genre)).model.all(NoChecker)


def test_the_border_ends_a_run():
    shaded = found("ring-fit", "tapa", ". . 4 . ./. . . . ./. . . . .")
    assert shaded == {"r2c2=b", "r2c3=b", "r2c4=b"}


def test_a_run_goes_round_the_ring():
    assert runs_in(0b11000011) == (4,)
    assert runs_in(0b11111111) == (8,)
    assert len(shadings("?,?,?,?")) == 2


@pytest.mark.parametrize("clue", ["0", "3", "?", "1,2", "2,?", "1,1,3", "?,?,?"])
def test_a_cause_is_given_only_where_no_layout_fits(clue):
    causes = set()
    for cells in product("bw.", repeat=7):
        black = mask_of(at for at, it in enumerate(cells) if it == "b")
        room = mask_of(at for at, it in enumerate([*cells, "."]) if it != "w")
        if cause := _misfit(clue, black, room):
            causes.add(cause)
            assert not [it for it in shadings(clue) if not black & ~it and not it & ~room], cause
    assert causes


def test_the_diagonal_cells_of_a_two_are_unshaded():
    grid = ". . . . ./. . . . ./. . 2 . ./. . . . ./. . . . ."
    assert found("clue-corner", "kurodoko", grid) == {"r2c2=w", "r2c4=w", "r4c2=w", "r4c4=w"}


def test_two_in_a_corner_room_take_the_corner():
    grid, rooms = "2 . . ./. . . ./. . . ./. . . .", ["a a b b", "a a b b", "b b b b", "b b b b"]
    assert {"r1c1=b", "r2c2=b"} <= found("room-layouts", "heyawake", grid, regions=rooms)


def test_a_supposed_cell_names_the_neighbour_that_it_clears():
    grid, rooms = "1 . ./. . ./. . ./. . .", ["a a a", "a b a", "a a a", "c c c"]
    text = told("r1c2=w", "room-layouts", "heyawake", grid, regions=rooms)
    assert "its neighbour r2c2 is unshaded" in text
    assert "is complete, so r2c1 and r2c3 are unshaded" in text


def test_an_islands_room_is_listed_with_what_limits_it():
    text = told("r2c1=w", "island-room", "nurikabe", "3 . . 2/. . . ./. . . ./. . . ?", "r2c2=b")
    assert "two cells (r1c1 and r1c2), since r1c3 touches the 2 at r1c4" in text


def test_a_run_may_not_cross_back_into_its_own_room():
    grid, rooms = ". . ./. . ./. . .", ["a b a", "a a a", "a a a"]
    assert "r1c3=b" in found("three-rooms", "heyawake", grid, "r1c1=w r1c2=w", regions=rooms)


@pytest.mark.parametrize(
    ("text", "grid", "position"),
    [
        ("https://puzz.link/p?nurikabe/3/2/2i.g", ["2 . .", ". ? ."], []),
        ("https://puzz.link/p?tapa/3/2/a8g9.gb0", ["1,2 . 1,1,1,1", "? . ?,?,?"], []),
        ("pzprv3/nurikabe/2/3/2 + #/. - .", ["2 . .", ". ? ."], ["r1c2=w", "r1c3=b"]),
        ("pzprv3/tapa/2/3/2,1 + #/. -,1 0", ["1,2 . .", ". 1,? 0"], ["r1c2=w", "r1c3=b"]),
        ("pzprv3/kurodoko/2/2/2 ./. -/. #/+ .", ["2 .", ". ?"], ["r1c2=b", "r2c1=w"]),
        ("pzprv3/heyawake/2/2/2/0 1/0 1/1 ./. ./# +/. .", ["1 .", ". ."], ["r1c1=b", "r1c2=w"]),
        ("begin\npuzzle tapa\nsize 2\nproblem\n21 -\n- 9\nend", ["1,2 .", ". ?"], []),
        ("begin\npuzzle kuromasu\nsize 2\nproblem\n2 -\n- -\nend", ["2 .", ". ."], []),
    ],
)
def test_an_outside_file_gives_its_clues_and_progress(text, grid, position):
    data = deduce.load(text).to_json()
    assert (data["grid"], data.get("position", [])) == (grid, position)


def test_a_janko_label_that_recurs_makes_separate_rooms():
    text = "begin\npuzzle heyawake\nrows 2\ncols 3\nareas\n1 2 1\n1 2 1\nend"
    rooms = deduce.load(text).to_json()["regions"]
    assert len({label for row in rooms for label in row.split()}) == 3


def test_a_room_with_two_numbers_is_refused():
    data = {"genre": "heyawake", "grid": ["1 .", "0 ."], "regions": ["a b", "a b"]}
    with pytest.raises(deduce.InputError, match="r1c1 and r2c1 are in the same room"):
        deduce.load(data)
