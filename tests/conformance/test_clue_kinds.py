"""The kinds of clue and the sheet of vertices, as the trial genres use them."""

import pytest
from kit import blank, run

import deduce
from deduce.formats import write_puzzle
from deduce.genres import catalogue
from deduce.render.markdown import markdown

from .trials import Signs

SIDES = {
    "genre": "slitherlink",
    "grid": [". . 3 .", "1 . 0 2", ". . . 1", "1 1 2 2"],
    "answer": {"rows": [2]},
}
THERMO, FENCE = blank("thermo", 4), blank("slitherlink", 3)


def test_signs_are_typed_between_the_cells_or_listed():
    drawn = "Trial Signs\n. < . > .\n^   -   v\n.   .   .\n.   .   1"
    listed = "trial-signs\n...\n...\n..1\ngreater: r1c1<r1c2, r2c1 > r1c1 r1c2>r1c3 r1c3>r2c3"
    pairs = [["r1c2", "r1c1"], ["r2c1", "r1c1"], ["r1c2", "r1c3"], ["r1c3", "r2c3"]]
    assert deduce.load(drawn).to_json()["greater"] == pairs
    assert deduce.load(listed) == deduce.load(drawn)


def test_a_new_variant_combines_and_is_written_beside_the_others():
    data = THERMO | {"also": ["kropki", "odd-sums"], "thermos": [["r1c1", "r2c2"]]}
    data |= {"white": ["r1c1-r1c2"], "black": [], "rows": [[4], None, None, None]}
    text = write_puzzle(deduce.load(data), "text")
    assert deduce.load(text).to_json() == data | {"cols": [None] * 4}


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (THERMO | {"thermos": [["r1c1", "r1c3"]]}, "thermometer 1: there is a gap from r1c1"),
        (THERMO | {"thermos": [["r1c1"]]}, "thermometer 1: it has only one cell"),
        (THERMO | {"thermos": [["r4c4", "r5c4"]]}, "r5c4 is outside the 4x4 grid"),
        (blank("trial-signs", 3, greater=[["r1c1", "r2c2"]]), "are not neighbours"),
        (blank("trial-signs", 3, greater=["r1c1-r1c2"]), "is not a pair"),
        (blank("trial-signs", 3, greater=[["r1c1", "r1c2"], ["r1c2", "r1c1"]]), "both ways"),
        (blank("trial-signs", 17), "the limit is 16"),
        ({"genre": "trial-signs", "grid": [". ."]}, "grid: Trial Signs is square"),
        (blank("skyscrapers", 3, right=[1, 2]), "right: 2 clues for 3 rows"),
        (FENCE | {"position": ["r0c1|r0c2=on"]}, "outside the 3x3 grid"),
        (FENCE | {"position": ["r1c1|r2c2=on"]}, "are not neighbours"),
        (FENCE | {"position": ["r1c1-r1c2=off"]}, "no such fact"),
        (blank("masyu", 3, position=["r1c1|r1c2=off"]), "no such fact"),
    ],
)
def test_a_malformed_clue_is_refused_with_its_place_and_cause(puzzle, message):
    with pytest.raises(deduce.InputError, match=message):
        deduce.load(puzzle)


def test_a_line_and_an_outside_clue_have_names_in_a_clash():
    too_long = [["r1c1", "r1c2", "r1c3", "r1c4", "r2c4"], ["r3c1", "r3c2"]]
    assert deduce.solve(THERMO | {"thermos": too_long}).clash == [
        "thermometer r1c1-r1c2-r1c3-r1c4-r2c4"
    ]
    towers = blank("skyscrapers", 3, left=[1, 2, None], right=[1, None, None])
    assert deduce.solve(towers).clash == ["row 1 left", "row 1 right"]


def test_the_loop_techniques_serve_a_loop_along_sides():
    trace = deduce.solve(SIDES)
    assert {"only-way-on", "dead-end"} <= {step.technique for step in trace.steps}
    assert "r0c3|r1c3=on" in {fact for step in trace.steps for fact in step.conclusions}
    assert trace.key == trace.solution["grid"][1].replace(" ", "").translate({105: "O", 111: "X"})


def test_a_loop_along_sides_is_drawn_around_its_cells():
    trace = deduce.solve({"genre": "slitherlink", "grid": ["4 .", ". ."]})
    assert trace.solution == {"grid": ["i o", "o o"]}
    rows = markdown(trace).rpartition("Solution")[2].splitlines()
    (at,) = (at for at, row in enumerate(rows) if "│ 4 │" in row)
    assert "┌───┐" in rows[at - 1]
    assert "└───┘" in rows[at + 1]


def test_a_mark_on_a_side_is_read_either_way_round():
    marked = SIDES | {"position": ["R1C3 | r0c3 = off"]}
    assert deduce.hint(marked).mistakes == ["R1C3 | r0c3 = off"]


def test_a_genre_that_is_registered_late_is_known_to_the_commands(capsys):
    listed = run(capsys, "techniques", "--genre", "Trial Signs", "--format", "json").lines
    assert "hidden-single" in {each["id"] for each in listed}
    assert run(capsys, "audit", "--example", "trial-signs").status == 0
    with pytest.raises(ValueError, match="already"):
        catalogue.register(Signs)
