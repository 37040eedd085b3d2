"""A lesson, as a page or as passages: moves to study, and positions to find one in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.state import State
from deduce.core.trace import Step, Trace
from deduce.hints.judging import Judge
from deduce.render import quiz, summary
from deduce.render.argument import step_scene
from deduce.render.diagram import Diagram
from deduce.render.html import PageLink, links_of, playing, section_of, tag
from deduce.render.moments import Alternatives
from deduce.render.scene import position_scene
from deduce.render.story import Illustration, Paragraph, Passage, told_step

MOST_DRAWN = 24  # moments of a practice position's moves; the rest are only put into words
MOST_LISTED = 30


class Exhibit(NamedTuple):
    """A move on its board. With a judge, the reader is to find that move or another like it."""

    heading: str
    notes: Sequence[str]
    trace: Trace  # one that holds the step
    board: State
    step: Step
    judge: Judge | None = None

    @property
    def diagram(self) -> Diagram:
        return Diagram(self.trace.puzzle, self.trace.position)


def question(exhibit: Exhibit) -> Iterator[Passage]:
    """The move, or for practice only its position."""
    diagram = exhibit.diagram
    if exhibit.judge:
        yield Paragraph("text", exhibit.judge.prompt)
        yield _bare(exhibit, diagram)
    else:
        yield from told_step(exhibit.trace, diagram, exhibit.board, exhibit.step, None, True)


def answer(exhibit: Exhibit, step: Step | None = None) -> Iterator[Passage]:
    """One move of a practice position with its board, and then each of the others."""
    step = step or exhibit.step
    yield from told_step(exhibit.trace, exhibit.diagram, exhibit.board, step, None, True)
    moves = exhibit.judge.sought if exhibit.judge else []
    steps = (move.step() for move in moves[: MOST_LISTED + 1])
    if others := [it for it in steps if it.conclusions != step.conclusions][:MOST_LISTED]:
        yield Paragraph("heading", "Just as right")
        yield from (Paragraph("item", other.text, "·") for other in others)
    if more := moves[MOST_LISTED + 1 :]:
        yield Paragraph("item", f"And {len(more)} more.", "·")


def opening(exhibit: Exhibit) -> Iterator[Passage]:
    yield Paragraph("heading", exhibit.heading)
    credit = summary.credit_of(exhibit.trace.puzzle)
    yield from (Paragraph("text", text) for text in (credit, *exhibit.notes) if text)


def _bare(exhibit: Exhibit, diagram: Diagram) -> Illustration:
    scene = position_scene(diagram, exhibit.trace, 0)
    scene.position = exhibit.board.snapshot()
    scene.pencilled |= step_scene(diagram, exhibit.board, exhibit.step).pencilled
    return Illustration(scene, whole=True)


def lesson_page(
    title: str,
    introduction: Sequence[str],
    exhibits: Sequence[Exhibit],
    links: Sequence[PageLink] = (),
    with_answers: bool = False,
) -> str:
    """`with_answers` is for paper; on a screen, a move stays hidden until it is picked."""
    head = [links_of(links), tag("h1", title), *(tag("p", text) for text in introduction)]
    sections = [_section(it, f"p{n}-", with_answers) for n, it in enumerate(exhibits, 1)]
    body = f"<header>{''.join(head)}</header>{''.join(sections)}<footer>{links_of(links)}</footer>"
    return playing(title, body)


def _section(exhibit: Exhibit, prefix: str, with_answers: bool) -> str:
    judge, steps, printed = exhibit.judge, [exhibit.step], [*question(exhibit)]
    data: dict[str, object] = {}
    if judge:
        others = [move.step() for move in judge.sought[1:]]
        while others and sum(1 + step.size for step in steps) < MOST_DRAWN:
            steps.append(others.pop(0))
        board = printed[-1]
        assert isinstance(board, Illustration)
        data = {
            "quiz": quiz.of_practice(judge, board.scene.diagram),
            "undrawn": [summary.inert(step.text) for step in others],
            "pencilled": board.scene.pencilled,
        }
        printed += answer(exhibit) if with_answers else ()
    credit = tag("p", summary.credit_of(exhibit.trace.puzzle), "credit")
    title = tag("h2", exhibit.heading) + credit + "".join(tag("p", it) for it in exhibit.notes)
    replay = Alternatives(exhibit.trace, exhibit.board, steps)
    kind = "excerpt practice" if judge else "excerpt"
    return section_of(replay, prefix, printed, data, kind=kind, title=title)
