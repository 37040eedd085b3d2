"""Hints from a solver's own position."""

from collections.abc import Sequence

from deduce.core.bits import bits
from deduce.core.errors import InputError, OutOfTimeError
from deduce.core.facts import WALL, Fact, is_entry, negation, var_of
from deduce.core.puzzle import Puzzle, warnings_of
from deduce.core.results import Hint
from deduce.core.state import State
from deduce.core.trace import Step
from deduce.engine.budget import Budget
from deduce.engine.counting import solutions_of
from deduce.engine.plan import Options
from deduce.hints.pointing import cells_of, place_of
from deduce.hints.routes import (
    after_steps,
    disproof,
    plain_cause,
    plain_reason,
    route_to_facts,
    route_to_next,
)
from deduce.positions import FINISHED, Position, no_solution
from deduce.puzzles.marks import variables_at
from deduce.rules.kit.cases import pencilled
from deduce.rules.kit.words import capitalised, conclusion, counted, listing
from deduce.rules.registry import technique_with

MOST_EXPLAINED = 5  # mistakes
_HOW_HARD = {
    1: "a basic move",
    2: "a small pattern",
    3: "a wider argument",
    4: "a short chain",
    5: "a long what-if",
    6: "a search",
}


def hint(puzzle: Puzzle, level: int, why: str | None, options: Options, budget: Budget) -> Hint:
    if level not in (1, 2, 3):
        raise InputError(f"a hint's level is 1, 2 or 3, not {level!r}")
    try:
        found = _Advisor(puzzle, why, options, budget).advise(level)
    except OutOfTimeError:
        return Hint("timeout", "No hint was found in the time allowed.")
    caveats = map(capitalised, warnings_of(puzzle, found.status)[len(puzzle.warnings) :])
    return found._replace(text=" ".join((found.text, *caveats)))


class _Advisor:
    def __init__(self, puzzle: Puzzle, why: str | None, options: Options, budget: Budget) -> None:
        self.why, self.options, self.budget = why, options, budget
        is_fact = why is not None and ("=" in why or "≠" in why)
        self.position = Position(puzzle, [why] if why and is_fact else [])
        self.model, self.marks = self.position.model, self.position.marks
        self.place = 0 if why is None or is_fact else variables_at(puzzle, self.model, why)

    def advise(self, level: int) -> Hint:
        position = self.position
        if (wrong := position.wrong(self.budget)) is None:
            return Hint("impossible", no_solution(position))
        if wrong:
            return self._mistakes(wrong, level)
        if position.asked:
            return self._about_fact(position.asked[0], level)
        if self.why is not None:
            return self._about_place(level)
        if position.is_finished():
            return Hint("done", FINISHED)
        status, steps = route_to_next(position.state, self.options, self.budget)
        if steps:
            return self._graded(
                position.trace_of(steps, self.options).steps, level, "the next entry"
            )
        if status == "multiple":
            return Hint("multiple", "Your marks fit more than one solution, and force no more.")
        return Hint("stuck", "Your marks are right, but the techniques allowed find no next move.")

    def _graded(self, steps: Sequence[Step], level: int, goal: str) -> Hint:
        """As much of some steps as a level gives away. It points at the one that is hardest."""
        key = max(reversed(steps), key=lambda step: (step.tier, step.size))
        words, look = place_of(self.model, key)
        if level == 1:
            return Hint("hint", f"Look at {words}. It takes {_HOW_HARD[key.tier]}.", look=look)
        cells, name = cells_of(self.model, key), technique_with(key.technique).name
        count = counted(len(steps), "step")
        if level == 2:
            text = f"{name}: look at {listing(cells)}."
            text += f" It is the key to the {count} that lead to {goal}." * (len(steps) > 1)
            return Hint("hint", text, look=cells, technique=key.technique)
        text = f"{capitalised(count)} to {goal}."
        if key is not steps[-1] or key.tier > 1 < len(steps):
            text += f" The key is step {steps.index(key) + 1}."
        return Hint("hint", text, steps, look=cells, technique=key.technique)

    def _mistakes(self, wrong: Sequence[Fact], level: int) -> Hint:
        marks, sentences = self.position.written(wrong), [self.position.blame(wrong)]
        steps: list[Step] = []
        right = {mark: fact for mark, fact in self.marks.items() if fact not in wrong}
        state = self.position.without(wrong)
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
        self.position.trace_of(steps, self.options, wrong)
        return Hint("mistake", " ".join(sentences), steps, marks)

    def _about_fact(self, fact: Fact, level: int) -> Hint:
        """A mark that states the fact is what is being asked about, so is left out."""
        own = [mark for mark in self.marks.values() if self._states(mark, fact)]
        state = self.position.without(own)
        if state.holds(fact):
            return Hint("hint", plain_reason(state, fact))
        if not self._is_open(state, fact):
            return self._account(state, [fact], own, level)
        if self._is_open(state, negation(fact)):
            return Hint("multiple", f"{self.why} holds in one solution but not in another.")
        text = f"{self.why} is not true."
        if level == 3 and state.denies(fact):
            text += f" {plain_reason(state, negation(fact))}"
        elif level == 3:
            text += f" For the reason, ask why {self.model.spell(negation(fact))}."
        return Hint("mistake", text, mistakes=[str(self.why)])

    def _about_place(self, level: int) -> Hint:
        """What a cell holds, or the lines through it; where there is none, why it stays empty."""
        own = [mark for mark in self.marks.values() if self.place >> var_of(mark) & 1]
        own = [mark for mark in own if is_entry(self.model.variables, mark)]
        if (state := self.position.state).unplaced & self.place:
            own = []
        else:
            state = self.position.without(own)
        truths = self.position.solutions[0].placements(bits(self.place))
        entries = [fact for fact in truths if is_entry(self.model.variables, fact)] or truths
        if not (goal := state.news(entries)):
            said = next(conclusion(self.model, entries)) if entries else "nothing goes there"
            return Hint("hint", f"{capitalised(said)}: the board already shows it.")
        if any(self._is_open(state, fact) for fact in goal):
            return Hint("multiple", f"{self.why} is not the same in every solution.")
        return self._account(state, goal, own, level)

    def _is_open(self, state: State, fact: Fact) -> bool:
        """Whether some solution lacks a fact."""
        without = pencilled(state, [negation(fact)])
        without.base = None
        return bool(solutions_of(without, self.budget, 1))

    def _account(self, state: State, goal: Sequence[Fact], own: Sequence[Fact], level: int) -> Hint:
        if not (steps := route_to_facts(state, goal, self.options, self.budget)):
            return Hint("stuck", f"The techniques allowed do not settle {self.why}.")
        if level < 3:
            return self._graded(steps, level, "the answer")
        text = capitalised(next(conclusion(self.model, goal)))
        is_said = self.model.spell(goal[0]) in steps[-1].conclusions or len(goal) > 1
        if not is_said and (cause := plain_cause(after_steps(state, steps), goal[0])):
            text += f", because {cause}"
        self.position.trace_of(steps, self.options, own)
        return Hint("hint", f"{text}. That takes {counted(len(steps), 'step')}.", steps)

    def _states(self, mark: Fact, fact: Fact) -> bool:
        if var_of(mark) != var_of(fact) or var_of(fact) == WALL:
            return False
        alone = State(self.model)
        alone.suppose(mark)
        return alone.holds(fact)
