"""What a lesson shows: from our own positions, or from a teacher's trace."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle, fields
from deduce.core.trace import Trace
from deduce.engine.record import step_of
from deduce.puzzles.grids import name_of
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.lesson import Exhibit
from deduce.render.scene import state_after
from deduce.rules.kit.words import counted, listing
from deduce.rules.lookup import technique_named
from deduce.rules.registry import Technique
from deduce.story.outline import turning_points
from deduce.teaching.finding import finds_in
from deduce.teaching.lessons import Lesson, explanation_of
from deduce.teaching.showing import Showing, showing_of
from deduce.teaching.store import Spot

MOST_PRACTICE, KEY_STEPS = 3, 5  # where a teacher has not chosen the steps
_NO_STEP = {
    "impossible": "the puzzle has no solution, and `deduce solve` says why",
    "multiple": "the puzzle has several solutions, and no move is forced",
}


class Script(NamedTuple):
    title: str
    introduction: Sequence[str]
    exhibits: Sequence[Exhibit]


def script_of(lesson: Lesson) -> Script:
    exhibits = []
    for number, showing in enumerate(filter(None, [lesson.example, *lesson.practice])):
        role = _practice(number, len(lesson.practice)) if number else "Example"
        exhibits.append(
            _exhibit(showing, f"{role}: {name_of(showing.position.puzzle)}", number > 0)
        )
    return Script(_title(lesson.technique), lesson.introduction, _with_rules(exhibits))


def script_from(
    trace: Trace, technique: Technique | None, shown: Sequence[int], tried: Sequence[int]
) -> Script:
    """A lesson on some steps of a trace that is true. Raises InputError if it has none to show.

    Where none are chosen, they are a technique's first uses, or else the turning points.
    """
    steps = trace.steps
    if not steps:
        cause = _NO_STEP.get(trace.status, "this solve has no step")
        raise InputError(f"there is nothing to make a lesson of: {cause}")
    for number in (*shown, *tried):
        if not 1 <= number <= len(steps):
            raise InputError(
                f"there is no step {number}: this solve has {counted(len(steps), 'step')}"
            )
    if technique and not shown:
        uses = [n for n, it in enumerate(steps, 1) if technique_named(it.technique) is technique]
        if not (uses := [number for number in uses if number not in tried]) and not tried:
            return _passed_over(trace, technique)
        # Late in a solve there is little left to look for.
        shown, tried = (
            uses[:1],
            tried or uses[1 :: 1 + len(uses) // (2 * MOST_PRACTICE)][:MOST_PRACTICE],
        )
    elif not shown and not tried:
        shown = sorted(turning_points(steps)[:KEY_STEPS]) or [1]
    exhibits = _with_rules(list(_chosen(trace, shown, tried, technique)))
    if technique:
        return Script(_title(technique), explanation_of(technique), exhibits)
    return Script(summary.title_of(trace.puzzle), [], exhibits)


def _chosen(
    trace: Trace, shown: Sequence[int], tried: Sequence[int], explained: Technique | None
) -> Iterator[Exhibit]:
    """Each technique is explained where it is first met."""
    diagram, met = Diagram(trace.puzzle, trace.position), {None, explained}
    for number in sorted({*shown, *tried}):
        step, earlier = trace.steps[number - 1], trace.steps[: number - 1]
        technique = technique_named(step.technique)
        notes = explanation_of(technique) if technique and technique not in met else []
        met.add(technique)
        if number not in tried:
            heading = f"Step {number}: {summary.technique_name(trace, step.technique)}"
            yield Exhibit(heading, notes, trace, state_after(diagram, earlier), step)
            continue
        marks = [*diagram.marked, *diagram.facts(it for each in earlier for it in each.conclusions)]
        solve = " ".join(map(diagram.model.spell, marks))
        spot = Spot(fields(trace.puzzle), solve, len(marks), step.conclusions[0], 0)
        if not (showing := technique and showing_of(technique, spot)):
            raise InputError(
                f"step {number} cannot be set as practice: its move is not found again"
            )
        yield _exhibit(showing, f"Step {number}: practice", True)._replace(notes=notes)


def _passed_over(trace: Trace, technique: Technique) -> Script:
    """A technique that the solve does without may be on offer along the way."""
    spots = [find.spot for find in finds_in(trace.puzzle, [technique])]
    if not (lesson := Lesson(technique, spots)).example:
        used = listing(dict.fromkeys(step.technique for step in trace.steps), most=20)
        raise InputError(f"this puzzle has no use for {technique.id}; its solve uses {used}")
    return script_of(lesson)


def _title(technique: Technique) -> str:
    return f"{technique.name} ({summary.tier_name(technique.tier)})"


def _practice(number: int, count: int) -> str:
    return f"Practice {number} of {count}" if count > 1 else "Practice"


def _exhibit(showing: Showing, heading: str, is_practice: bool) -> Exhibit:
    judge = showing.judge() if is_practice else None
    step = judge.sought[0].step() if judge else step_of(showing.state, *showing.found)
    trace = showing.position.trace_of([step], showing.options)
    return Exhibit(heading, [], trace, judge.board if judge else showing.state, step, judge)


def _with_rules(exhibits: Sequence[Exhibit]) -> list[Exhibit]:
    """The rules are given at the start, and again only where they change."""
    puzzles: list[Puzzle] = [exhibit.trace.puzzle for exhibit in exhibits]
    rules = [[], *map(summary.rules_of, puzzles)]
    return [
        exhibit
        if own == last
        else exhibit._replace(notes=[f"Rules: {' '.join(own)}", *exhibit.notes])
        for exhibit, last, own in zip(exhibits, rules, rules[1:], strict=False)
    ]
