"""A walkthrough as paragraphs and pictures, ready to be set as text or Markdown."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from deduce.core.state import State
from deduce.core.trace import Branch, Step, Trace
from deduce.render import summary
from deduce.render.argument import branch_scene, contradiction_scene, step_scene
from deduce.render.diagram import Diagram
from deduce.render.scene import (
    Scene,
    advance,
    clash_scene,
    position_scene,
    solution_scene,
)

Boards = Literal["hard", "all", "none"]


class Paragraph(NamedTuple):
    kind: Literal["title", "heading", "text", "field", "step", "item"]
    text: str
    label: str = ""  # a field's name, a step's number, or what starts a line of a what-if
    depth: int = 0  # how far it is nested in a step


class Picture(NamedTuple):
    scene: Scene
    caption: str = ""  # in place of the legend
    whole: bool = False  # never cut down to the part that is marked


class Outcome(NamedTuple):
    heading: str
    texts: list[str]
    picture: Picture


Passage = Paragraph | Picture


def walkthrough(trace: Trace, boards: Boards, brief: bool) -> Iterator[Passage]:
    diagram = Diagram(trace.puzzle, trace.position)
    state = diagram.start()
    yield Paragraph("title", summary.title_of(trace.puzzle))
    if credit := summary.credit_of(trace.puzzle):
        yield Paragraph("text", credit)
    for number, rules in enumerate(summary.rules_of(trace.puzzle)):
        yield Paragraph("field", rules, "" if number else "Rules")
    for label, text in summary.overview(trace):
        yield Paragraph("field", text, label)
    if boards != "none":
        yield Picture(Scene(diagram, state.snapshot()), whole=True)
    for basic, group in groupby(enumerate(trace.steps, 1), lambda pair: pair[1].tier == 1):
        run = list(group)
        if basic and not brief and boards != "all":
            first, last = run[0][0], run[-1][0]
            yield Paragraph("heading", "A basic step" if first == last else "Basic steps")
        for number, step in run:
            if not basic or (boards == "all" and not brief):
                yield from _step(trace, diagram, state, number, boards != "none")
            elif not brief:
                yield Paragraph("item", step.text, f"{number}.")
            advance(diagram, state, step)
    for heading, texts, picture in ending(trace, diagram, state):
        yield Paragraph("heading", heading)
        said: list[Passage] = [Paragraph("text", text) for text in texts]
        drawn: list[Passage] = [picture] if picture.whole or boards != "none" else []
        yield from drawn + said if trace.status == "solved" else said + drawn


def chosen_steps(trace: Trace, numbers: Sequence[int], boards: Boards) -> Iterator[Passage]:
    diagram = Diagram(trace.puzzle, trace.position)
    state, wanted = diagram.start(), set(numbers)
    for number, step in enumerate(trace.steps[: max(wanted, default=0)], 1):
        if number in wanted:
            drawn = boards == "all" or (boards == "hard" and step.tier > 1)
            yield from _step(trace, diagram, state, number, drawn)
        advance(diagram, state, step)


def _step(
    trace: Trace, diagram: Diagram, state: State, number: int, drawn: bool
) -> Iterator[Passage]:
    step = trace.steps[number - 1]
    yield Paragraph("step", summary.step_heading(trace, step), f"{number}.")
    yield Paragraph("text", step.text, depth=1)
    pictured = [branch for branch in step.branches if branch.steps or branch.contradiction]
    for branch in step.branches:
        if step.size or len(step.branches) > 1:  # Otherwise the step's text is the whole story.
            yield from what_if(diagram, step, branch, 1)
        if drawn and branch in pictured:
            yield Picture(branch_scene(diagram, state, step, branch))
    if drawn and not pictured:
        yield Picture(step_scene(diagram, state, step))


def what_if(diagram: Diagram, step: Step, branch: Branch, depth: int) -> Iterator[Paragraph]:
    yield Paragraph("item", summary.supposition(diagram, branch.assume), "▸", depth)
    for inner in branch.steps:
        yield Paragraph("item", inner.text, "·", depth + 1)
        for nested in inner.branches:
            yield from what_if(diagram, inner, nested, depth + 2)
    if branch.contradiction is not None:
        yield Paragraph("item", f"Contradiction: {branch.contradiction}", "✗", depth + 1)
    else:
        yield Paragraph("item", summary.upshot(diagram, step), "·", depth + 1)


def ending(trace: Trace, diagram: Diagram, state: State) -> Iterator[Outcome]:
    """How a trace ends, given the position after its last step."""
    if trace.solution is not None and trace.status == "solved":
        keys = [f"{label}: {key}" for label, key in summary.key_lines(trace.puzzle, trace.keys)]
        yield Outcome(
            "Solution", keys, Picture(solution_scene(diagram, trace.solution), whole=True)
        )
    elif len(trace.solutions) == 2:
        first, second = trace.solutions
        texts = [f"{summary.OUTCOMES['multiple']} {summary.difference_sentence(trace)}"]
        for heading, scene in (
            ("One solution", solution_scene(diagram, first, second)),
            ("Another solution", solution_scene(diagram, second, first)),
        ):
            yield Outcome(heading, texts, Picture(scene, "The differences are marked.", whole=True))
            texts = []
    elif trace.contradiction is not None:
        scene = contradiction_scene(diagram, state, trace.contradiction)
        yield Outcome("Contradiction", [trace.contradiction.text], Picture(scene))
        caption = "The clues that clash are marked." * bool(trace.clash)
        clash = Picture(clash_scene(diagram, trace.clash), caption)
        yield Outcome("No solution", [summary.clash_sentence(trace)], clash)
    else:
        reached = Picture(position_scene(diagram, trace, len(trace.steps)), whole=True)
        yield Outcome("Position reached", [summary.OUTCOMES[trace.status]], reached)
