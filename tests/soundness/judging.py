"""Holding the product's deductions against the reference's solutions."""

from collections import Counter
from itertools import islice

import deduce
from deduce.checking.steps import FaultError, StepChecker
from deduce.core.bits import bits
from deduce.core.facts import allowed_by, differs, equals, var_of
from deduce.core.state import State
from deduce.engine.plan import all_tasks
from deduce.engine.record import steps_of
from deduce.engine.spread import on_offer
from deduce.puzzles.modelling import set_up
from deduce.rules.kit.breaches import breach_reason

from .reference import first_solutions, obeys, problem
from .reference.grids import BACK, square, step
from .reference.lines import kind

MOST_SOLUTIONS, PATIENCE = 40, 2500
JUDGED, PROVED = 12, 2  # of one technique's deductions in one position


class Judge:
    """A puzzle, and those of its solutions that the reference has found so far."""

    def __init__(self, puzzle, rng, known=(), patience=PATIENCE):
        self.puzzle, self.rng, self.problem = puzzle, rng, problem(puzzle)
        self.setup = set_up(deduce.load(puzzle))
        self.model = self.setup.model
        self.exercised = Counter()
        self.proved = []  # steps, each with the position in which it was made
        found, self.complete = first_solutions(self.problem, MOST_SOLUTIONS, rng, patience)
        self.solutions = []  # each a finished state
        self.add([*known, *found])

    def add(self, fillings):
        for filling in fillings:
            assert obeys(self.problem, filling), f"not a solution of {self.puzzle}: {filling}"
            state = finished_state(self.model, filling)
            if all(state.dom != other.dom for other in self.solutions):
                self.solutions.append(state)

    @property
    def unique(self):
        return self.complete and len(self.solutions) == 1

    def search_within(self, state, patience):
        """Find more solutions, of those that a position allows."""
        if not self.complete:
            options = {
                key: [token for token in choices if allows(state, key, token)]
                for key, choices in self.problem.options.items()
            }
            narrower = self.problem._replace(options=options)
            self.add(first_solutions(narrower, 6, self.rng, patience)[0])

    def true_facts(self, state, solutions):
        """What holds in all of some solutions, and is not known yet."""
        facts = []
        for var in bits(state.unplaced):
            values = {solution.value(var) for solution in solutions}
            facts += [differs(var, value) for value in bits(state.dom[var]) if value not in values]
            facts += [equals(var, *values)] if len(values) == 1 else []
        return facts

    def alive(self, state):
        return [one for one in self.solutions if all(map(int.__and__, one.dom, state.dom))]

    def examine(self, state, tasks=None):
        """Put every technique to work on a position, and not just the easiest."""
        alive = self.alive(state)
        for task in self.model.derived(all_tasks) if tasks is None else tasks:
            technique, before = task[0], state.dom[:]
            if technique.unique and not self.unique:
                continue
            offers = [*islice(on_offer(state, task), JUDGED)]
            assert state.dom == before, f"{technique.id} changes the state"
            for deduction in offers:
                self.judge(state, technique, deduction.facts, alive)
            for deduction in self.rng.sample(offers, min(PROVED, len(offers))):
                self.prove(state, technique, deduction)
            self.exercised[technique.id] += bool(offers and alive)

    def judge(self, state, technique, facts, alive):
        for fact in facts:
            assert all(holds(fact, solution) for solution in alive), (
                f"{technique.id} removes a solution by {self.model.spell(fact)}{self.where(state)}"
            )

    def prove(self, state, technique, deduction):
        """Explain a deduction, and have the checker prove it from what it cites."""
        after, snapshot = state.copy(), state.snapshot()
        for fact in deduction.facts:
            after.apply(fact)
        (made,) = steps_of(after, [(technique, deduction, snapshot, snapshot)], None)
        checker = StepChecker(self.model, self.setup.givens)
        try:
            checker.check(made, state.copy())
        except FaultError as fault:
            raise AssertionError(f"{fault}: {made.to_json()}{self.where(state)}") from None
        assert technique.unique or not checker.assumed
        self.proved.append((made, state))
        # The checker takes an implied constraint on trust, so the reference has to vouch for it.
        for cited in checker.constraints([n for n in made.constraints if "(" in n]):
            if not cited.assumed:
                self.vouch_for(cited, state)

    def prove_breach(self, state, culprit):
        """Explain why a position has no solution, and have the checker prove that."""
        reason = breach_reason(state, culprit)
        assert all(map(state.holds, reason.premises)), f"{reason.text}{self.where(state)}"
        try:
            StepChecker(self.model).prove(reason.constraints, reason.premises, ())
        except FaultError as fault:
            raise AssertionError(f"{fault}: {reason.text}{self.where(state)}") from None

    def vouch_for(self, constraint, state):
        """A definition never objects to a position, or narrows it, at the cost of a solution."""
        if not (alive := self.alive(state)):
            return
        for position, solutions in ((state, alive), (alive[0], alive[:1])):
            demands = [[each] for each in constraint.narrow(position)]
            demands += filter(None, constraint.demands(position))
            assert not constraint.broken(position) and all(
                any(solution.dom[var] & values for var, values in choices)
                for choices in demands
                for solution in solutions
            ), f"{constraint.name!r} rules out a solution{self.where(position)}"

    def where(self, state):
        known = [self.model.spell(f) for var in range(len(state.dom)) for f in state.knowledge(var)]
        return f"\nin {self.puzzle | {'position': known}}"


def holds(fact, solution):
    return bool(solution.dom[var_of(fact)] & allowed_by(fact))


def finished_state(model, filling):
    """A filling of the reference's, in the product's variables."""
    state = State(model)
    halves = [
        {key[1]: token for key, token in filling.items() if key[0] == sheet.index}
        if sheet.prefix
        else filling
        for sheet in model.sheets
    ]
    headings = [headings_of(half) if "start" in half else None for half in halves]
    for var, variable in enumerate(model.variables):
        if variable.role != "wall":
            label = label_of(variable, halves[variable.sheet], headings[variable.sheet])
            assert state.suppose(equals(var, variable.labels.index(label)))
    return state


def label_of(variable, filling, headings):
    at = variable.squares[0]
    if "|" in variable.name:
        one, other = (filling.get(square(cell), "o") for cell in variable.name.split("|"))
        return "off" if one == other else "on"
    if variable.role in ("start", "end"):
        return "yes" if filling[variable.role] == at else "no"
    if variable.role == "type":
        return kind(filling[at]) or "end"
    if variable.role == "colour":  # A cell that is not shaded may hold a line.
        return "b" if filling[at] == "b" else "w"
    if variable.role != "edge":
        return filling[at]
    if headings is not None:
        return headings.get(variable.squares, "off")
    return "on" if ("E" if variable.squares[1][0] == at[0] else "S") in filling[at] else "off"


def headings_of(filling):
    """The way in which a tiger walks along each edge of its path."""
    at, headings = filling["start"], {}
    way = filling[at]
    while way:
        ahead = step(at, way)
        headings[min(at, ahead), max(at, ahead)] = way
        at, way = ahead, way if filling[ahead] == "NESW" else filling[ahead].replace(BACK[way], "")
    return headings


def allows(state, key, token):
    """False only if the position rules out a token of the reference's."""
    model = state.model
    sheet, at = (model.sheets[key[0]], key[1]) if len(model.sheets) > 1 else (model.sheets[0], key)
    if at in sheet.tips:
        return bool(state.dom[sheet.tips[at][token]] & 2)
    if sheet.exits:
        sides = zip("NESW", sheet.exits[at], strict=True)
        return all(state.dom[edge] & (~1 if way in token else 1) for way, edge in sides)
    if (var := sheet.cell.get(at)) is None:
        return True
    return bool(state.dom[var] >> model.variables[var].labels.index(token) & 1)
