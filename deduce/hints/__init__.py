"""Hints from a solver's own position."""

from collections.abc import Sequence

from deduce.core.errors import InputError, OutOfTimeError
from deduce.core.facts import WALL, Fact, negation, var_of
from deduce.core.puzzle import Puzzle, fields
from deduce.core.results import Hint
from deduce.core.state import State
from deduce.core.trace import Step, Trace
from deduce.engine.budget import Budget
from deduce.engine.counting import solutions_of
from deduce.engine.plan import Options
from deduce.hints.mistakes import after_marks, wrong_marks
from deduce.hints.pointing import cells_of, place_of
from deduce.hints.routes import disproof, plain_reason, route_to_fact, route_to_next
from deduce.puzzles.marks import read_position
from deduce.rules.kit.words import capitalised, claim, counted, listing
from deduce.rules.registry import technique_with
from deduce.solving import name_techniques

MOST_EXPLAINED = 5  # mistakes


def hint(puzzle: Puzzle, level: int, why: str | None, options: Options, budget: Budget) -> Hint:
    if level not in (1, 2, 3):
        raise InputError(f"a hint's level is 1, 2 or 3, not {level!r}")
    try:
        return _Advisor(puzzle, why, options, budget).advise(level)
    except OutOfTimeError:
        return Hint("timeout", "No hint was found in the time allowed.")


class _Advisor:
    def __init__(self, puzzle: Puzzle, why: str | None, options: Options, budget: Budget) -> None:
        self.puzzle, self.options, self.budget = puzzle, options, budget
        written: list[str] = fields(puzzle).get("position", [])
        setup, facts = read_position(puzzle, written if why is None else [*written, why])
        self.setup, self.start, self.model = setup, setup.start(), setup.model
        self.marks = dict(zip(written, facts, strict=False))
        self.question = None if why is None else (why, facts[-1])

    def advise(self, level: int) -> Hint:
        wrong = wrong_marks(self.start, list(self.marks.values()), self.budget)
        if wrong is None:
            return Hint("impossible", "The puzzle itself has no solution: `deduce solve` says why.")
        if wrong:
            return self._mistakes(wrong, level)
        if self.question:
            return self._answer(*self.question, level)
        state = after_marks(self.start, self.marks.values())
        status, steps = route_to_next(state, self.options, self.budget)
        if steps:
            return self._graded(self._tied(steps), level, "the next entry")
        if status == "solved":
            return Hint("done", "Everything is filled in, and it is all correct.")
        if status == "multiple":
            return Hint("multiple", "Your marks fit more than one solution, and force no more.")
        return Hint("stuck", "Your marks are right, but the techniques allowed find no next move.")

    def _tied(self, steps: Sequence[Step], without: Sequence[Fact] = ()) -> Sequence[Step]:
        """Put steps in a trace that starts from the marks, to be drawn and checked."""
        trace = Trace(self.puzzle, "stuck", steps)
        trace.position = [mark for mark, fact in self.marks.items() if fact not in without]
        trace.assume_unique = self.options.assume_unique
        name_techniques(trace)
        found = [self.model.facts[text] for step in steps for text in step.conclusions]
        end = after_marks(self.start, [*(self.marks[mark] for mark in trace.position), *found])
        if not end.unplaced:
            trace.status, trace.solution = "solved", self.setup.solution(end)
            trace.keys = self.setup.keys(trace.solution)
            trace.tier = max((step.tier for step in steps), default=1)
        return steps

    def _graded(self, steps: Sequence[Step], level: int, goal: str) -> Hint:
        """As much of some steps as a level gives away."""
        first = steps[0]
        words, look = place_of(self.model, first)
        if level == 1:
            return Hint("hint", f"Look at {words}.", look=look)
        cells = cells_of(self.model, first)
        if level == 2:
            text = f"{technique_with(first.technique).name}: look at {listing(cells)}."
            if len(steps) > 1:
                text += f" It is the first of {counted(len(steps), 'step')} to {goal}."
            return Hint("hint", text, look=cells, technique=first.technique)
        text = f"{capitalised(counted(len(steps), 'step'))} to {goal}."
        return Hint("hint", text, steps, look=cells, technique=first.technique)

    def _mistakes(self, wrong: Sequence[Fact], level: int) -> Hint:
        marks = [mark for mark, fact in self.marks.items() if fact in wrong]
        sentences = [f"{'This mark is' if len(marks) == 1 else 'These marks are'} wrong:"]
        sentences.append(f"{listing(marks, most=30)}.")
        steps: list[Step] = []
        right = {mark: fact for mark, fact in self.marks.items() if fact not in wrong}
        state = after_marks(self.start, right.values())
        for mark in marks[:MOST_EXPLAINED] if level == 3 else ():
            fact = self.marks[mark]
            if not state.denies(fact):
                found = disproof(state, fact, self.options, self.budget)
                steps += [step for step in found if step not in steps]
                if not found:
                    sentences.append(f"No short reason rules out {mark}.")
            elif rivals := [own for own in right if self._states(right[own], negation(fact))]:
                sentences.append(f"{mark} goes against your own mark {rivals[0]}.")
            else:
                sentences.append(plain_reason(state, negation(fact)))
        return Hint("mistake", " ".join(sentences), self._tied(steps, wrong), marks)

    def _answer(self, written: str, fact: Fact, level: int) -> Hint:
        """Why a fact holds. A mark that states it is what is being asked about, so is left out."""
        own = [mark for mark in self.marks.values() if self._states(mark, fact)]
        state = after_marks(self.start, [mark for mark in self.marks.values() if mark not in own])
        if state.holds(fact):
            return Hint("hint", plain_reason(state, fact))
        if solutions_of(after_marks(state, [negation(fact)]), self.budget, 1):
            if solutions_of(after_marks(state, [fact]), self.budget, 1):
                return Hint("multiple", f"{written} holds in one solution but not in another.")
            text = f"{written} is not true."
            if level == 3 and state.denies(fact):
                text += f" {plain_reason(state, negation(fact))}"
            elif level == 3:
                text += f" For the reason, ask why {self.model.spell(negation(fact))}."
            return Hint("mistake", text, mistakes=[written])
        steps, cause = route_to_fact(state, fact, self.options, self.budget)
        if not steps:
            return Hint("stuck", f"{written} is true, but the techniques allowed do not show it.")
        if level < 3:
            return self._graded(steps, level, "the answer")
        text = capitalised(claim(self.model, fact)) + (cause and f", because {cause}")
        text += f". That takes {counted(len(steps), 'step')}."
        return Hint("hint", text, self._tied(steps, own))

    def _states(self, mark: Fact, fact: Fact) -> bool:
        if var_of(mark) != var_of(fact) or var_of(fact) == WALL:
            return False
        alone = State(self.model)
        alone.suppose(mark)
        return alone.holds(fact)
