import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from samples import HOSTILE, sudoku

from deduce.core.trace import Branch
from deduce.render.glyphs import plain
from deduce.render.moments import Replay
from deduce.render.screen import Viewer
from deduce.render.text_scene import scene_lines

RIGHT, LEFT, UP, DOWN, HOME, END = (f"\x1b[{letter}" for letter in "CDABHF")


def shown_after(keys, trace):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        screen = Viewer(trace)
        keyboard.send_text(keys + "q")
        screen.run()
        return "\n".join(map(plain, screen.lines()))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (LEFT + UP + DOWN, "Sudoku – Sample"),
        (RIGHT, "Step 1 of 4"),
        ("nnb", "Step 1 of 4"),
        ("hh", "Step 3 of 4"),
        ("h" + RIGHT, "Step 4 of 4"),
        ("h" + DOWN, "In step 3. What if\nSuppose r3c2 is 2."),
        ("hinn", "In step 3. What if, 2 of 2"),
        ("hinnn", "In step 3. Contradiction"),
        ("hinnnn", "Step 4 of 4"),
        ("hin" + UP, "Step 3 of 4"),
        ("hi" + LEFT, "Step 3 of 4"),
        ("hn" + LEFT, "Step 3 of 4"),
        (END + RIGHT, "Solution\nKey (row 2): 3412"),
        ("e" + HOME, "Sudoku – Sample"),
    ],
)
def test_keys_move_through_a_trace(keys, expected):
    assert shown_after(keys, sudoku()).startswith(expected)


def test_a_lesson_opens_at_its_step():
    trace = sudoku()
    trace.lesson = {"technique": "what-if", "step": 3}
    assert shown_after("", trace).startswith("Step 3 of 4")


def test_a_title_stays_text():
    assert r"</script><b>[red] *x* \x1b[31m" in shown_after("", sudoku(HOSTILE))


def test_a_value_that_follows_from_a_struck_candidate_is_not_marked_as_supposed():
    trace = sudoku()
    trace.steps[2].branches = [Branch("r4c2!=2", trace.steps[2].branches[0].steps, None, [], [])]
    scenes = {moment.name: moment.scene for moment in Replay(trace).moments}
    for name, face in (("step-3.1.1", "[3]"), ("step-3.1.2", "<3>")):
        assert face in "".join(map(plain, scene_lines(scenes[name], 80)))
