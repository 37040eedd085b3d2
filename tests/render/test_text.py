import io
import subprocess
import sys
from pathlib import Path

import pytest
from kit import write_board
from samples import HOSTILE, SOLUTION, masyu, sudoku, written

from deduce.clues.reading import square_of
from deduce.core.trace import Branch, Contradiction, Step, Trace
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.puzzles.parsing import parse
from deduce.render.diagram import Diagram
from deduce.render.markdown import markdown
from deduce.render.scene import state_after
from deduce.render.story import Detail
from deduce.render.text import write_steps, write_walkthrough
from deduce.render.text_board import TextBoard
from deduce.render.text_cells import Contents
from deduce.render.what_if import branch_scene
from deduce.rules.lookup import find_technique
from deduce.teaching.lessons import lesson_on, moment_in


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_walkthrough_has_its_parts_in_order():
    text = written(sudoku())
    parts = ["Sudoku – Sample", "Rules", "Tier 4, chain", "Step 3, What-if", "Outline"]
    parts += [
        "1. Single. Only 3",
        "3. What-if",
        "▸ Suppose r3c2 is 2.",
        "1) Then r4c2",
        "✗ Contradiction: Nothing",
    ]
    parts += ["  4. ", "Solution", "│ 4  3 │ 2  1 │", "Key (row 2): 3412"]
    places = [text.index(part) for part in parts]
    assert places == sorted(places)


def test_options_choose_the_steps_and_boards():
    boards = [
        written(sudoku(), detail=Detail(which)).count("┌") for which in ("none", "hard", "all")
    ]
    assert boards == [1, 3, 6]
    brief = written(sudoku(), detail=Detail(brief=True))
    assert "3. What-if" in brief
    assert "Only" not in brief


def test_marks_show_without_colour():
    assert "(1)" in (first := written(sudoku(), write_steps, [1]))
    assert "[3]" in first
    what_if = written(sudoku(), write_steps, [3])
    assert all(mark in what_if for mark in ("1{2}3", "2<3>", "<2>3", "!2?!"))
    lines = written(masyu(), write_steps, [2])
    assert all(mark in lines for mark in ("━━━○", "║", "×"))


def test_a_bare_board_gives_nothing_away():
    text = written(sudoku(), write_board, after=1, look=["r2c3"])
    assert "│ 3  4 │»·« 2 │" in text
    assert "[" not in text


@pytest.mark.parametrize("name", ["row 2", "box 1", "r1c1-r1c2", "r1c2=3", "column 4"])
def test_anything_can_be_pointed_at(name):
    assert "look here" in written(sudoku(), write_board, look=[name])


@pytest.mark.parametrize("name", ["r9c9", "row 0", "row 99", "B:r1c1", "nonsense(", ""])
def test_a_name_that_is_not_on_the_board_points_nowhere(name):
    assert written(sudoku(), write_board, look=[name]) == written(sudoku(), write_board)


def test_a_position_is_on_the_board_from_the_start():
    trace = masyu()
    trace.position = ["r3c1-r3c2=on", "r2c2=L"]
    text = written(trace, write_board)
    assert "╶───╴" in text
    assert " L " in text


def test_two_solutions_have_their_differences_marked():
    trace = sudoku()
    other = {"grid": [*SOLUTION["grid"][:2], "2 3 4 1", "4 1 2 3"]}
    trace.status, trace.solutions, trace.undecided = "multiple", [SOLUTION, other], ["r3c2", "r4c2"]
    text = written(trace).partition("One solution")[2]
    assert "differ at r3c2 and r4c2" in text
    assert "2 [1]│" in text
    assert "2 [3]│" in text


@pytest.mark.parametrize("minimal", [True, False])
def test_a_clash_is_named_and_marked(minimal):
    trace = Trace(
        parse({"genre": "sudoku", "grid": ["1 . . 1", *[". . . ."] * 3]}), "impossible", []
    )
    trace.contradiction = Contradiction("Row 1 has 1 twice.", ["row 1"], ["r1c1=1", "r1c4=1"])
    trace.clash, trace.clash_is_minimal = ["r1c1", "r1c4"], minimal
    text = written(trace)
    assert "Row 1 has 1 twice." in text
    assert "│!1! · │ · !1!│" in text
    assert ("may not be minimal" in text) != minimal


def test_a_stuck_trace_ends_with_the_position_reached():
    assert "┌───○" in written(masyu()).partition("Position reached")[2]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_every_board_has_a_plain_form(encoding):
    for trace in (sudoku(), masyu(), *(Trace(example(kind), "stuck", []) for kind in offered())):
        out = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
        write_walkthrough(trace, out, Detail("all"))
        out.seek(0)
        text = out.read()
        assert text.isascii()
        assert text.count("?") == written(trace, detail=Detail("all")).count("?")


def test_a_large_board_is_cut_down_for_a_step_and_split_when_whole():
    grid = [" ".join("w" if (r, c) == (29, 44) else "." for c in range(60)) for r in range(40)]
    step = Step("pearl", 2, "On.", ["white pearl r30c45"], [], ["r30c45-r30c46=on"])
    trace = Trace(parse({"genre": "masyu", "grid": grid}), "stuck", [step])
    near = written(trace, write_steps, [1])
    assert "(○)═" in near
    assert len(near.splitlines()) < 20
    whole = written(trace, write_board)
    assert max(map(len, whole.splitlines())) <= 80
    assert (whole.count("·"), whole.count("○")) == (60 * 40 - 1, 1)


def test_sixteen_candidates_fit_in_eighty_columns():
    trace = Trace(parse({"genre": "sudoku", "grid": [" ".join("." * 16)] * 16}), "stuck", [])
    trace.position = ["r1c1!=16"]
    text = written(trace, write_board)
    assert max(map(len, text.splitlines())) <= 80
    cells = [line.partition("┃")[2] or line for line in text.splitlines() if "┃" in line]
    assert "".join(cells).count("16") >= 255


@pytest.mark.parametrize("no_colour", [False, True])
def test_a_terminal_gets_colour_unless_it_declines(no_colour, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1" if no_colour else "")
    write_walkthrough(sudoku(HOSTILE), out := Terminal())
    assert ("\x1b[1;35m" in out.getvalue()) != no_colour
    assert r"</script><b>[red] *x* \x1b[31m\u202e é" in out.getvalue()


def test_text_for_a_file_needs_no_rich():
    code = "import samples, sys; samples.written(samples.sudoku()); sys.exit('rich' in sys.modules)"
    here = Path(__file__).parent
    setup = f"import sys; sys.path[:0] = {[str(here), str(here.parent.parent)]!r}; "
    assert subprocess.run([sys.executable, "-c", setup + code], check=False).returncode == 0


def test_markdown_keeps_a_title_as_text_and_nests_a_what_if():
    markdown_it = pytest.importorskip("markdown_it", reason="it comes with rich")
    html = markdown_it.MarkdownIt().render(markdown(sudoku(HOSTILE)))
    assert r"<h1>Sudoku – &lt;/script&gt;&lt;b&gt;[red] *x* \x1b[31m\u202e é</h1>" in html
    assert "<li>Suppose r3c2 is 2.\n<ul>\n<li>(1) Then r4c2 is 3.</li>" in html
    assert "<strong>4.</strong>" in html
    assert html.count("<pre>") == 3
    assert "Only" not in markdown(sudoku(), Detail(brief=True))


@pytest.mark.parametrize("kind", offered())
def test_a_figure_knows_every_fact_of_its_model(kind):
    diagram = Diagram(example(kind))
    assert diagram.facts(diagram.model.facts) == list(diagram.model.facts.values())


def test_a_huge_board_is_drawn_once_however_often_it_is_split(monkeypatch):
    squares = []
    measure = TextBoard._measure
    monkeypatch.setattr(
        TextBoard, "_measure", lambda self, axis: squares.extend(self.tiles) or measure(self, axis)
    )
    puzzle, out = parse({"genre": "masyu", "grid": [" ".join("." * 100)] * 100}), io.StringIO()
    write_board(Trace(puzzle, "timeout", []), out)
    assert out.getvalue().count("·") == 10_000
    assert len(squares) < 2 * 11_000  # each is measured across and down


@pytest.mark.parametrize(("genre", "fact"), [("yin-yang", "r2c2=b"), ("tiger", "end()=r2c2")])
def test_a_possibility_in_focus_is_not_drawn_as_known(genre, fact):
    step = Step("pattern", 2, "Look.", [], [], [], focus=[fact])
    trace = Trace(parse({"genre": genre, "grid": [". . ."] * 2}), "stuck", [step])
    assert "(·)" in written(trace, write_steps, [1])


def test_a_fault_shows_beside_the_candidates_that_a_what_if_removes():
    inner = Step("pair", 2, "So.", [], [], ["r1c2!=1"])
    branch = Branch("r1c1=2", [inner], "Nothing fits r1c2.", [], [])
    step = Step("what-if", 4, "It fails.", [], [], ["r1c1!=2"], [branch])
    trace = Trace(parse({"genre": "sudoku", "grid": [". . . ."] * 4}), "stuck", [step])
    assert "!234<-1>!" in written(trace, write_steps, [1])


def test_a_title_keeps_its_joiners():
    title = "جدول\u200cها"
    assert title in written(sudoku(title))


def test_a_chains_board_shows_the_cells_that_its_links_pass_over():
    trace = lesson_on(find_technique("x-chain")).trace
    step = trace.steps[moment_in(trace) - 1]
    diagram = Diagram(trace.puzzle, trace.position)
    state = state_after(diagram, trace.steps[: moment_in(trace) - 1])
    scene = branch_scene(diagram, state, step, max(step.branches, key=lambda it: len(it.steps)))
    contents = Contents(scene, 0, diagram.inks(scene.position))
    cells = {square_of(premise.split("!=")[0]) for premise in step.premises if "!=" in premise}
    assert cells - {ink.squares[0] for ink in scene.marks}
    assert all(contents.candidates(cell, 24) for cell in cells)
