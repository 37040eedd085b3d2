"""Puzzles to print and solve on paper, with their rules, and the answers at the back."""

from collections.abc import Sequence

from deduce.core.puzzle import Json, Puzzle
from deduce.puzzles.grids import name_of
from deduce.puzzles.modelling import set_up
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.html import document, tag
from deduce.render.scene import solution_scene
from deduce.render.svg import Artist

_WIDEST_HALF_PAGE = 620  # in SVG units; the cells of a wider board would be too small to write in


def worksheet(
    puzzles: Sequence[Puzzle],
    solutions: Sequence[Json],
    *,
    title: str = "",
    labels: Sequence[str] = (),
) -> str:
    """One page of HTML. Each puzzle has the solution at its own index, and a label or a number."""
    parts, answers, previous = [tag("h1", title, "title")], [], None
    labels = labels or [f"{number}." for number in range(1, len(puzzles) + 1)]
    for label, puzzle, solution in zip(labels, puzzles, solutions, strict=True):
        name, rules = name_of(puzzle), summary.rules_of(puzzle)
        if rules != previous:
            lines = "".join(tag("p", text) for text in rules)
            parts.append(f'<header class="rules">{tag("h1", name)}{lines}</header>')
        previous = rules
        artist = Artist(Diagram(puzzle), numbered=False)
        wide = " wide" * (
            sum(each.view.width for each in artist.printed) > _WIDEST_HALF_PAGE
            or len(artist.printed) > 1
        )
        heading = tag("h2", f"{label} {puzzle.title}" if puzzle.title else label)
        parts.append(f'<article class="puzzle{wide}">{heading}{artist.figures()}</article>')
        keys = summary.key_lines(puzzle, set_up(puzzle).keys(solution))
        answer = artist.figures(solution_scene(artist.diagram, solution))
        answer += "".join(tag("p", f"{where}: {key}") for where, key in keys)
        answers.append(f'<article class="answer{wide}">{heading}{answer}</article>')
    back = f'<section class="answers"><h1>Answers</h1>{"".join(answers)}</section>'
    front = f"<section>{''.join(parts)}</section>"
    return document(title or "Puzzles", front + back, "worksheet.css")
