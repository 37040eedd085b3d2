"""Traces written out by hand, so that what is drawn does not depend on the engine's choices."""

import io

from deduce.core.figure import Mark
from deduce.core.trace import Branch, Step, Trace
from deduce.puzzles.parsing import parse
from deduce.render.text import write_walkthrough

HOSTILE = "</script><b>[red] *x* \x1b[31m\u202e é"
SOLUTION = {"grid": ["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 1"]}


def basic(text, premises, conclusion, house):
    return Step("single", 1, text, [house], premises, [conclusion])


def sudoku(title="Sample"):
    """Four steps: two basic ones, a what-if of two steps, and a basic one."""
    grid = ["1 . . .", ". 4 . 2", ". . 4 .", "4 . . 1"]
    puzzle = parse({"genre": "sudoku", "grid": grid, "title": title, "answer": {"rows": [2]}})
    inner = [
        basic("Then r4c2 is 3.", ["r4c2!=2"], "r4c2=3", "box 3"),
        basic("Then r4c3 is 2.", ["r4c3!=3"], "r4c3=2", "row 4"),
    ]
    branch = Branch("r3c2=2", inner, "Nothing is left for r3c1.", ["row 3"], ["r4c3=2"])
    steps = [
        basic("Only 3 is left for r2c1.", ["r1c1=1"], "r2c1=3", "column 1"),
        basic("Only 1 is left for r2c3.", ["r2c1=3"], "r2c3=1", "row 2"),
        Step("what-if", 4, "A 2 in r3c2 fails.", [], [], ["r3c2!=2"], [branch]),
        basic("Only 1 is left for r3c2.", ["r3c2!=2"], "r3c2=1", "box 3"),
    ]
    trace = Trace(puzzle, "solved", steps)
    trace.solution, trace.keys, trace.tier = SOLUTION, ["3412"], 4
    trace.names = {"single": "Single", "what-if": "What-if"}
    return trace


def masyu():
    puzzle = parse({"genre": "masyu", "grid": [". w .", ". . .", ". . ."]})
    steps = [
        Step("pearl", 1, "Straight.", ["white pearl r1c2"], [], ["r1c1-r1c2=on", "r1c2-r2c2=off"]),
        Step("corner", 2, "It turns.", ["cell r1c1"], ["r1c1-r1c2=on"], ["r1c1-r2c1=on"]),
    ]
    return Trace(puzzle, "stuck", steps)


def figured(*marks, genre="sudoku", size=4, text="So.", premises=(), conclusions=()):
    """One step with a figure, on an empty board."""
    puzzle = parse({"genre": genre, "grid": [" ".join("." * size)] * size})
    return Trace(puzzle, "stuck", [Step("t", 3, text, [], premises, conclusions, figure=marks)])


def two_cases():
    return figured(
        Mark("group", ("r4c4",), phrase="The corner"),
        Mark("case", ("r1c3",), ("r1c1=1", "r1c2=2"), phrase="1-2"),
        Mark("case", (), ("r1c1=3", "r1c2=4"), phrase="3-4"),
        text="The corner allows 1-2 or 3-4, and the first starves r1c3.",
        conclusions=["r1c1!=1"],
    )


def written(trace, write=write_walkthrough, *arguments, **options):
    out = io.StringIO()
    write(trace, *arguments, out=out, **options)
    return out.getvalue()
