"""Every primitive of a board is drawn by both renderers, whatever genre it is put on."""

from typing import get_args
from xml.etree import ElementTree

import pytest

import deduce
from deduce.core.board import Patch, Polyline, Shape, Stamp, Symbol, between, less_than
from deduce.render.diagram import Diagram
from deduce.render.glyphs import plain
from deduce.render.picture import picture
from deduce.render.scene import Scene
from deduce.render.svg_board import outline
from deduce.render.text_scene import scene_lines


def decorated(*items):
    diagram = Diagram(deduce.load({"genre": "sudoku", "grid": [". . . ."] * 4}))
    diagram.boards[0].add(*items)
    return Scene(diagram, diagram.start().snapshot())


def text_of(scene):
    return [plain(line) for line in scene_lines(scene, 80)]


def test_signs_and_thermometers_lie_between_their_cells():
    scene = decorated(
        less_than((0, 0), (0, 1)),
        less_than((1, 3), (0, 3)),
        Stamp(between((3, 2), (3, 3)), Symbol("text", "X")),
        Polyline(((2, 0), (2, 1), (3, 2)), start="bulb"),
    )
    lines = text_of(scene)
    assert "<" in lines[2]
    assert "∨" in lines[3]
    assert lines[6].index("●") < lines[6].index("→") < lines[7].index("↘") < lines[8].index("X")
    styles = [each.get("class") for each in ElementTree.fromstring(picture(scene)).iter()]
    assert (styles.count("less"), styles.count("end-bulb"), styles.count("sign")) == (2, 1, 1)


def test_clues_stand_on_all_four_sides():
    scene = decorated()
    for margin, clue in zip(("top", "left", "right", "bottom"), "ABCD", strict=True):
        scene.diagram.boards[0].add_outside(margin, 0, [clue])
    lines = text_of(scene)
    assert lines[0].strip() == "A"
    assert lines[2].split()[0] == "B"
    assert lines[2].split()[-2:] == ["C", "r1"]
    assert lines[-2].strip() == "D"


def test_a_cage_is_open_inside_and_has_its_sum_above_it():
    scene = decorated(Patch(((0, 1), (0, 2)), "cage", "7"))
    lines = text_of(scene)
    assert lines[1].index("7") == lines[2].index("│") + 1
    assert lines[2].split()[1:] == ["┃", "·", "│", "·", "·", "│", "·", "┃"]
    assert 'class="cage"' in picture(scene)


def test_a_lines_colour_is_named_in_text():
    scene = decorated(Polyline(((0, 0), (1, 1), (1, 2)), colour="green"))
    assert plain(scene_lines(scene, 80, explained=True)[-1]) == "Green lines: r1c1…r2c3"


@pytest.mark.parametrize("shape", get_args(Shape))
def test_every_shape_is_drawn(shape):
    text = {"track": "NS", "text": "7", "split": "17\\4", "candidates": "1 2"}.get(shape, "")
    at = {"less": (0, 0.5), "key-line": (0, 4)}.get(shape, (0, 0))
    bare, scene = decorated(), decorated(Stamp(at, Symbol(shape, text, "W")))
    assert picture(scene) != picture(bare)
    assert (text_of(scene) == text_of(bare)) == shape.startswith("key")


def test_an_outline_turns_inside_its_squares():
    assert outline(Patch(((0, 0), (0, 1), (1, 0)), "cage").squares, 4) == (
        "M76 4L76 36L36 36L36 76L4 76L4 4z"
    )
