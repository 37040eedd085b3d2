"""How each role of a figure is read, drawn and explained."""

import re
from typing import get_args
from xml.etree import ElementTree

import pytest
from samples import figured, two_cases, written

import deduce
from deduce.core.errors import InputError
from deduce.core.figure import Mark, Role
from deduce.core.trace import Branch, Step, Trace
from deduce.formats.traces import read_trace
from deduce.render.argument import step_scene
from deduce.render.diagram import Diagram
from deduce.render.html import page
from deduce.render.moments import Replay
from deduce.render.picture import picture
from deduce.render.references import referenced
from deduce.render.svg import Artist, windows_of
from deduce.render.text import write_steps


def scene_of(trace):
    diagram = Diagram(trace.puzzle, trace.position)
    return step_scene(diagram, diagram.start(), trace.steps[0])


def text_of(trace):
    return written(trace, write_steps, [1])


def legend_of(trace):
    scene = scene_of(trace)
    return list(Artist(scene.diagram).legend(scene, windows_of(scene)))


def test_a_figure_survives_its_trace():
    trace = two_cases()
    assert read_trace(trace.to_json()).steps[0].figure == list(trace.steps[0].figure)


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        ({"role": "blob"}, "step 1: figure: mark 1: role: 'blob' is not one of group, clue"),
        ({"places": ["r1c1"]}, "the field 'role' is missing"),
        ({"role": "group", "places": [3]}, "places: each entry should be text"),
        ({"role": "group", "hue": "red"}, "hue: expected a whole number"),
        ("group", "figure: each entry should be an object"),
    ],
)
def test_a_malformed_mark_is_refused_with_its_place(mark, message):
    data = two_cases().to_json()
    data["steps"][0]["figure"] = [mark]
    with pytest.raises(InputError, match=re.escape(message)):
        read_trace(data)


@pytest.mark.parametrize("genre", ["sudoku", "masyu", "tiger"])
@pytest.mark.parametrize("role", get_args(Role))
def test_a_mark_that_names_nothing_draws_nothing(role, genre):
    names = ("r9c9", "r0c0", "row 0", "B:r1c1", "cut(", "cut(r99c1 x)", "", "r7.5c1.5", "r1c1=99")
    trace = figured(Mark(role, names[:-1], names, names, hue=-7), genre=genre)
    assert text_of(trace) == text_of(figured(genre=genre))
    assert "as-" not in Artist((scene := scene_of(trace)).diagram).explained(scene)


@pytest.mark.parametrize("genre", ["sudoku", "cave", "tiger", "masyu"])
@pytest.mark.parametrize("role", get_args(Role))
def test_any_role_takes_any_place_or_fact(role, genre):
    places = ("r1c1", "r1c1", "r1c2-r1c3", "row 2", "column 1", "box 1", "r0.5c0.5", "r4c4")
    trace = figured(genre=genre)
    facts = tuple(Diagram(trace.puzzle).model.facts)[::11]
    trace.steps[0].figure = [Mark(role, places, facts, facts[::-1], 9, "<A>")]
    assert f"as-{role.replace('case', 'ghost')}" in page([trace])
    assert ElementTree.fromstring(picture(scene_of(trace), explained=True)) is not None
    assert text_of(trace) != text_of(figured(genre=genre))


def test_groups_and_links_are_told_apart_without_colour():
    trace = figured(
        Mark("group", facts=("r1c1=1", "r1c4=1"), phrase="row 1"),
        Mark("group", facts=("r3c4=1",), hue=1),
        Mark("strong", facts=("r1c1=1",), to=("r1c4=1",)),
        Mark("weak", facts=("r3c4=1",), to=("r1c4=1",)),
        conclusions=["r3c1!=1"],
    )
    text = text_of(trace)
    assert all(
        it in text for it in ("(1)234", "«1»234", "234[-1]", "r1c1(1) ══ r1c4(1) ┄┄ r3c4(1)")
    )
    assert legend_of(trace) == ["row 1", "the pattern", "at least one", "not both", "ruled out"]
    tokens = re.findall(r'<(\w+) class="token"', picture(scene_of(trace)))
    assert tokens == ["circle", "circle", "rect", "circle"]


def test_each_case_has_a_board_of_its_own():
    main, cases = text_of(two_cases()).split("✗ 1-2")
    assert "{" not in main
    assert "✓ 3-4" in cases.splitlines()[0]
    assert re.search(r"\{1\} *\{2\}│!1234!.*\{3\} *\{4\}", cases)


def test_a_mark_with_a_cases_phrase_is_drawn_in_that_case_alone():
    trace = two_cases()
    trace.steps[0].figure += (Mark("area", ("r3c1",), phrase="1-2"),)
    scene = scene_of(trace)
    roles = [
        [it.role for it in each.figure] for each in (scene, *(it.scene for it in scene.panels))
    ]
    assert roles == [["group"], ["area"], []]
    assert [panel.windows[0].rows for panel in scene.panels] == [range(3), range(1)]


def test_the_proof_is_faint_beside_a_figure():
    cited = {"genre": "yin-yang", "premises": ["r1c1=b"]}
    assert legend_of(figured(**cited)) == ["used"]
    assert legend_of(figured(Mark("area", ("r2c2",)), **cited)) == ["the area", "also used"]


def test_the_legend_explains_the_position_that_is_in_view_and_no_more():
    trace = figured(genre="tiger", size=30, conclusions=["end()!=r2c2"])
    trace.position = ["r2c3-r2c4=off", "start()=r30c30"]
    assert legend_of(trace) == ["ruled out", "no line", "not the end"]
    assert text_of(trace).endswith("[-] ruled out   × no line   -E not the end\n")


def test_an_outside_clue_does_not_widen_the_window_along_its_line():
    puzzle = {
        "genre": "japanese-sums",
        "digits": [1, 2, 3, 4, 5],
        "grid": [" ".join("." * 14)] * 14,
        "rows": [[5]] * 14,
        "cols": [[5]] * 14,
    }
    step = Step("t", 2, "So.", [], [], ["r9c9!=1"], figure=[Mark("clue", ("row 9", "column 9"))])
    text = text_of(Trace(deduce.load(puzzle), "stuck", [step]))
    assert re.findall(r"\b[rc]\d+", text) == [f"{it}{n}" for it in "rc" for n in range(7, 12)]
    assert text.count("*5*") == 2


def test_a_new_value_leaves_the_candidates_that_its_step_rests_on():
    trace = figured(premises=["r1c1!=1", "r1c1!=2"], conclusions=["r1c1=3"])
    trace.position = ["r1c1!=1", "r1c1!=2"]
    assert "[3]4" in text_of(trace)


def test_the_few_places_left_for_a_paths_end_are_shown():
    gone = [f"end()!=r{r}c{c}" for r in (1, 2, 3) for c in (1, 2, 3) if (r, c) > (1, 3)]
    trace = figured(genre="tiger", size=3, premises=gone, conclusions=["end()!=r1c3"])
    trace.position = gone
    board = text_of(trace).partition("└")[0]
    assert (board.count("(E?)"), board.count("-E")) == (2, 1)
    assert "may be the end" in legend_of(trace)


def test_a_long_what_if_is_drawn_a_part_at_a_time():
    edges = [f"r1c{c}-r1c{c + 1}=on" for c in range(1, 22)]
    moves = [Step("on", 1, "On.", [], [], [edge]) for edge in edges[1:]]
    trace = figured(genre="masyu", size=24, conclusions=["r1c1-r1c2=off"])
    trace.steps[0].branches = [Branch(edges[0], moves, "Stuck at r1c22.", [], [])]
    *parts, whole = text_of(trace).split("would follow")[:-1]
    assert [part.count("Part ") for part in parts] == [1, 1, 1]
    assert "¹" in parts[0]
    assert "²⁰" in parts[2]
    assert "²⁰" not in whole
    assert ["!" in part for part in parts] == [False, False, True]
    assert [it.name for it in Replay(trace).moments if "part" in it.name][-1] == "step-1.1.part-3"


def test_names_nest_in_phrases_and_the_words_stay_whole():
    text = "Both <r1c1 and r1c2> see row 2."
    marks = Mark("group", ("r1c1",), phrase="<r1c1 and"), Mark("area", ("r1c2",), phrase="and r1c2")
    paragraph = ElementTree.fromstring(f"<p>{referenced(text, scene_of(figured(*marks)))}</p>")
    assert "".join(paragraph.itertext()) == text
    assert ["".join(span.itertext()) for span in paragraph] == ["<r1c1 and", "r1c2", "row 2"]
    assert paragraph[0][0].text == "r1c1"


@pytest.mark.parametrize("palette", ["light", "dark", "mono"])
def test_a_picture_has_its_colours_outside_a_browser(palette):
    resvg = pytest.importorskip("resvg_py")
    svg = picture(scene_of(two_cases()), explained=True, palette=palette)
    removal = re.search(r"\.as-fault \{ color: (#\w+)", svg)[1]
    assert "var(" not in svg
    assert (removal == "#000") == (palette == "mono")
    recoloured = svg.replace(f".as-fault {{ color: {removal}", ".as-fault { color: #123456")
    assert resvg.svg_to_bytes(svg) != resvg.svg_to_bytes(recoloured)
