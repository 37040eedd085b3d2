"""A solver's own marks: the position that they make, and which of them are wrong."""

from collections.abc import Collection, Sequence

from deduce.core.bits import bits
from deduce.core.cache import keep
from deduce.core.facts import Fact, differs, is_entry, used, var_of
from deduce.core.model import Model
from deduce.core.puzzle import Puzzle, fields
from deduce.core.state import State
from deduce.core.trace import Step, Trace, all_steps
from deduce.engine.budget import Budget
from deduce.engine.counting import solutions_of
from deduce.engine.plan import Options
from deduce.puzzles.marks import read_position
from deduce.rules.kit.words import listing
from deduce.rules.registry import technique_with

FINISHED = "Everything is filled in, and it is all correct."

# The only solutions of puzzles that are being played, by their model and their givens.
_remembered: dict[tuple[Model, tuple[Fact, ...]], State] = {}
_MOST_REMEMBERED = 8


class Position:
    def __init__(
        self, puzzle: Puzzle, asked: Sequence[str] = (), marks: Sequence[str] | None = None
    ) -> None:
        """`asked` are further facts, read but not marked. `marks` replace the puzzle's own."""
        written: Sequence[str] = fields(puzzle).get("position", []) if marks is None else marks
        self.puzzle = puzzle
        self.setup, facts = read_position(puzzle, [*written, *asked])
        self.model = self.setup.model
        self.marks = dict(zip(written, facts, strict=False))
        self.asked = facts[len(written) :]
        self.marked = self.setup.marked(self.marks.values())
        self.state = self.without(())
        self.solutions: list[State] = []  # one that fits the marks, once `wrong` has found it

    def without(self, some: Collection[Fact]) -> State:
        """What is known from the other marks, and at a glance."""
        state = self.setup.marked(fact for fact in self.marks.values() if fact not in some)
        state.glance()
        return state

    def remember_solution(self, budget: Budget) -> None:
        """Spares later positions of this puzzle their search, if it has only one solution."""
        key = self.model, tuple(self.setup.givens)
        if key not in _remembered and len(found := solutions_of(self.setup.start(), budget)) == 1:
            keep(_remembered, key, found[0], _MOST_REMEMBERED)

    def wrong(self, budget: Budget) -> list[Fact] | None:
        """The marks that no solution has, by a silent search; None if there is no solution at all.

        Where each mark fits some solution but none fits them all, those that depart from the
        earlier marks are the wrong ones.
        """
        marks = list(self.marks.values())
        if only := _remembered.get((self.model, tuple(self.setup.givens))):
            wrong = [fact for fact in marks if not only.holds(fact)]
            self.solutions = [] if wrong else [only]
            return wrong
        self.solutions = solutions_of(self.marked, budget, 1)
        if self.solutions:
            return []
        if not (known := solutions_of(self.setup.start(), budget)):
            return None
        if len(known) == 1:
            return [fact for fact in marks if not known[0].holds(fact)]
        kept: list[Fact] = []
        latest = known[:1]
        for fact in marks:
            trial = self.setup.marked([*kept, fact])
            if found := latest if latest[0].holds(fact) else solutions_of(trial, budget, 1):
                kept.append(fact)
                latest = found
        return [fact for fact in marks if fact not in kept]

    def is_finished(self) -> bool:
        """Whether every entry of the solution that `wrong` found is written in."""
        solution, variables = self.solutions[0], self.model.variables
        missing = self.state.news(solution.placements(bits(self.state.unplaced)))
        return not any(
            is_unwritten(self.state, fact) for fact in missing if is_entry(variables, fact)
        )

    def written(self, facts: Collection[Fact]) -> list[str]:
        return [mark for mark, fact in self.marks.items() if fact in facts]

    def blame(self, wrong: Collection[Fact]) -> str:
        marks = self.written(wrong)
        opening = "This mark is" if len(marks) == 1 else "These marks are"
        return f"{opening} wrong: {listing(marks, most=30)}."

    def trace_of(
        self, steps: Sequence[Step], options: Options, without: Collection[Fact] = ()
    ) -> Trace:
        """Steps in a trace that starts from the marks, to be drawn and checked."""
        trace = Trace(self.puzzle, "stuck", steps)
        trace.position = [mark for mark, fact in self.marks.items() if fact not in without]
        trace.assume_unique = options.assume_unique
        name_techniques(trace)
        end = self.without(without) if without else self.state.copy()
        trace.position = trace.position or self._glanced(end)
        for text in (text for step in steps for text in step.conclusions):
            end.apply(self.model.facts[text])
        if not end.unplaced:
            trace.status, trace.solution = "solved", self.setup.solution(end)
            trace.keys = self.setup.keys(trace.solution)
            trace.tier = max((step.tier for step in steps), default=1)
        return trace

    def _glanced(self, state: State) -> list[str]:
        start = self.setup.start()
        lost = zip(start.can, state.can, strict=True)
        facts = (differs(var, value) for value, (a, b) in enumerate(lost) for var in bits(a ^ b))
        return list(dict.fromkeys(map(self.model.spell, facts)))


def no_solution(position: Position) -> str:
    """A grid typed as it stands holds a solver's entries, and so their slips, as givens."""
    text = "The puzzle itself has no solution: `deduce solve` says why."
    if position.marks or not position.setup.givens:
        return text
    return (
        f"{text} If some of what you typed is your own work, type only the givens, and put your "
        "entries under `progress:` or in --mark. Then the slip can be named."
    )


def is_unwritten(state: State, entry: Fact) -> bool:
    """A line counts as drawn without its direction, and says enough of the cells that it enters."""
    var = var_of(entry)
    _, role, _, _, sheet, squares = state.model.variables[var]
    if role == "colour":
        exits = state.model.sheets[sheet].exits.get(squares[0], ())
        return not any(state.holds(used(edge)) for edge in exits)
    return role != "edge" or not state.holds(used(var))


def name_techniques(trace: Trace) -> None:
    ids = dict.fromkeys(step.technique for step in all_steps(trace.steps))
    trace.names = {id: technique_with(id).name for id in ids}
