"""What a book needs to know of one puzzle. It is small, so that a worker can send it back."""

from collections.abc import Sequence
from typing import NamedTuple

from deduce.core.errors import InputError
from deduce.core.puzzle import Json, Puzzle
from deduce.core.trace import Trace
from deduce.engine.budget import Budget
from deduce.engine.plan import Options
from deduce.puzzles.modelling import set_up
from deduce.rating import rating_of
from deduce.rating.grades import GRADES
from deduce.rating.reasons import UNRATED
from deduce.render import summary
from deduce.rules.kit.words import capitalised, uncapitalised
from deduce.rules.registry import technique_with
from deduce.solving import solve
from deduce.story.outline import break_in, hardest, in_a_sentence
from deduce.story.regions import located, region


class Solved(NamedTuple):
    puzzle: Puzzle
    solution: Json
    grade: str
    score: float
    nudge: str
    outline: Sequence[str]

    @property
    def difficulty(self) -> tuple[int, float]:
        """Scores compare only within a genre, so in a mixed book the grade comes first."""
        return GRADES.index(self.grade), self.score


def solved(puzzle: Puzzle, timeout: float | None = None) -> Solved:
    """Raises InputError for a puzzle that has no one answer to print."""
    options, budget = Options(), Budget(timeout)
    trace = solve(puzzle, options, budget, diagnose=False)
    rating = rating_of(trace, options, budget)
    if trace.solution is None or rating.grade is None or rating.score is None:
        raise InputError(f"{UNRATED[rating.status]}, so there is no answer to print")
    outline = [f"{summary.idea_sentence(idea)}." for idea in trace.outline]
    return Solved(puzzle, trace.solution, rating.grade, rating.score, _nudge(trace), outline)


def _nudge(trace: Trace) -> str:
    """What to look for at the first real bottleneck, and where, but not what it finds."""
    if not trace.steps:
        return ""
    number = break_in(trace.steps) or hardest(trace.steps)
    step = trace.steps[(number or 1) - 1]
    where = located(region(set_up(trace.puzzle).model, [step], whole=""))
    name = capitalised(in_a_sentence(trace, step.technique))
    opening = (
        "Basic steps are enough. Start"
        if not number
        else "When stuck, look"
        if number > 1
        else "Start"
    )
    return f"{opening} {where}. {name}: {uncapitalised(technique_with(step.technique).summary)}"
