"""Pictures of puzzles, steps and traces, for Jupyter."""

from html import escape

from deduce.core.puzzle import Puzzle, fields
from deduce.core.trace import Step, Trace
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.html import page, tag
from deduce.render.moments import Replay
from deduce.render.picture import picture
from deduce.render.scene import Scene


def display(thing: Puzzle | Step | Trace) -> str:
    if isinstance(thing, Puzzle):
        return _puzzle(thing)
    return _step(thing) if isinstance(thing, Step) else _trace(thing)


def _puzzle(puzzle: Puzzle) -> str:
    diagram = Diagram(puzzle, fields(puzzle).get("position", ()))
    return tag("p", summary.title_of(puzzle)) + picture(Scene(diagram, diagram.start().snapshot()))


def _step(step: Step) -> str:
    """A step on its board. One that no trace holds has only its text."""
    moments = Replay(step.trace).moments if step.trace else ()
    for moment in moments:
        if moment.step is step:
            return (
                tag("b", moment.heading)
                + tag("p", step.text)
                + picture(moment.scene, explained=True)
            )
    return tag("p", step.text)


def _trace(trace: Trace) -> str:
    """The replay in a frame, which keeps its keys and styles away from the notebook's.

    A viewer that allows no frames still shows the last board.
    """
    frame = (
        '<iframe title="Replay" sandbox="allow-scripts" style="width:100%;height:760px;border:0" '
        f'srcdoc="{escape(page([trace]))}"></iframe>'
    )
    last = Replay(trace).moments[-1]
    outcome = tag("b", last.heading) + tag("p", last.text)
    return f"<div>{frame}</div>{outcome}<div>{picture(last.scene)}</div>"
