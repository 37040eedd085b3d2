"""A hint, or the moves on offer, as paragraphs and pictures."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from deduce.core.puzzle import Puzzle, fields
from deduce.core.results import Hint, Moves
from deduce.core.trace import Trace
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.scene import position_scene
from deduce.render.story import Boards, Illustration, Paragraph, Passage, chosen_steps, told_step


def of_hint(hint: Hint, puzzle: Puzzle) -> Iterator[Passage]:
    yield Paragraph("text", hint.text)
    if hint.steps and (trace := hint.steps[0].trace):
        yield from chosen_steps(trace, range(1, len(hint.steps) + 1), "all")
    elif look := hint.look or [mark for mark in hint.mistakes if mark in _marks(puzzle)]:
        yield _board(puzzle, Diagram(puzzle, _marks(puzzle)), look)


def of_moves(moves: Moves, puzzle: Puzzle, boards: Boards) -> Iterator[Passage]:
    yield Paragraph("text", moves.text)
    first = moves.moves[0].trace if moves.moves else None
    diagram = Diagram(puzzle, first.position if first else _marks(puzzle))
    yield _board(puzzle, diagram, moves.mistakes)
    least = {"all": 1, "none": 7}.get(boards, 2)
    for _, run in groupby(enumerate(moves.moves, 1), lambda move: move[1].technique):
        for count, (number, step) in enumerate(run):
            assert step.trace
            if step.tier >= least or step.branches:
                yield from told_step(
                    step.trace, diagram, diagram.start(), step, number, step.tier >= least
                )
                continue
            if not count:
                yield Paragraph("heading", summary.step_heading(step.trace, step))
            yield Paragraph("item", step.text, f"{number}.")


def _marks(puzzle: Puzzle) -> list[str]:
    return list(fields(puzzle).get("position", ()))


def _board(puzzle: Puzzle, diagram: Diagram, look: Sequence[str]) -> Illustration:
    """The solver's position, with some places pointed at."""
    return Illustration(
        position_scene(diagram, Trace(puzzle, "stuck", []), 0, look), whole=not look
    )
