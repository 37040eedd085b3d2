"""One picture: a puzzle, its solution, or a step of its solve."""

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Trace
from deduce.printing.typesetting import typeset
from deduce.rating.reasons import UNRATED
from deduce.render import story
from deduce.render.diagram import Diagram
from deduce.render.picture import Palette, Piece, boards, explanation, flow, image, words
from deduce.render.scene import solution_scene, state_after
from deduce.render.svg import Artist

FORMATS = ("svg", "png", "pdf")
USUAL_DPI, MOST_PIXELS = 300, 8000  # along the longer side
_NARROWEST_TEXT = 440


def puzzle_drawing(puzzle: Puzzle, numbered: bool) -> Piece:
    return boards(Artist(Diagram(puzzle), numbered))


def solution_drawing(trace: Trace, numbered: bool) -> Piece:
    if trace.status != "solved" or trace.solution is None:
        raise InputError(f"{UNRATED[trace.status]}, so there is no solution to draw")
    diagram = Diagram(trace.puzzle)
    return boards(Artist(diagram, numbered), solution_scene(diagram, trace.solution))


def scene_drawing(picture: story.Illustration) -> Piece:
    return (boards if picture.whole else explanation)(Artist(picture.scene.diagram), picture.scene)


def step_drawing(trace: Trace, number: int, text: bool = True) -> Piece:
    """The step's boards and legends, and unless `text` is false, all of its words."""
    if type(number) is not int or not 1 <= number <= len(trace.steps):
        steps = f"steps 1 to {len(trace.steps)}" if trace.steps else "no steps"
        raise InputError(f"there is no step {quoted(number)}: the solve has {steps}")
    diagram = Diagram(trace.puzzle, trace.position)
    state = state_after(diagram, trace.steps[: number - 1])
    passages = [*story.told_step(trace, diagram, state, trace.steps[number - 1], number, True)]
    drawn = {it: scene_drawing(it) for it in passages if isinstance(it, story.Illustration)}
    width = max(_NARROWEST_TEXT, *(piece.width for piece in drawn.values()))

    def piece(passage: story.Passage) -> Piece:
        if isinstance(passage, story.Illustration):
            return drawn[passage]
        indent = Piece("", 14 * max(0, passage.depth - 1), text)
        said = f"{passage.label * passage.label[:1].isdigit()} {passage.text}".strip() * text
        style = "title" * (passage.kind == "step")
        return flow([indent, words(said, width - indent.width, style)])

    return flow(map(piece, passages), 0, 2)


def encoded(drawing: Piece, format: str, palette: Palette, dpi: float = USUAL_DPI) -> bytes:
    svg = image(drawing, palette)
    if format == "svg":
        return f"{svg}\n".encode("ascii", "xmlcharrefreplace")
    dpi = min(dpi, 96 * MOST_PIXELS / max(drawing.width, drawing.height))
    data = {"drawing": svg, "width": drawing.width}
    return typeset("picture", data, "png" if format == "png" else "pdf", dpi)
