"""Re-proving each step from the constraints and premises that it cites."""

from collections.abc import Sequence
from math import inf

from deduce.checking.proof import Prover, TooHardError
from deduce.core.bits import mask_of
from deduce.core.constraints.base import Constraint
from deduce.core.facts import Fact, negation, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, DEEP_SIZE, MAX_STEP_TEXT, TIER_NAMES, Branch, Step

# What keeps one step from citing the whole board and leaving the solving to the checker.
MOST_CONSTRAINTS = 24
FEW_CONSTRAINTS = 16  # more than this may not cover the number cells twice over
SMALL_PUZZLE = 8  # with no more constraints than this, a step may cite them all
EFFORT = {1: 24, 2: 400, 3: 5_000}  # for one conclusion, by tier
STEP_EFFORT = {1: 200, 2: 4_000, 3: 30_000}


class FaultError(Exception):
    """The trace is wrong, for the reason given."""


class StepChecker:
    def __init__(self, model: Model, givens: Sequence[Fact] = ()) -> None:
        self.model = model
        self.given = mask_of(map(var_of, givens))
        self.count = 0  # steps checked, nested ones included
        self.assumed = self.searched = False  # whether the latest step did so

    def facts(self, texts: Sequence[str]) -> list[Fact]:
        try:
            return [self.model.facts[text] for text in texts]
        except KeyError as error:
            raise FaultError(f"{str(error)[:60]} is not a fact of this puzzle") from None

    def known_facts(self, texts: Sequence[str], known: State) -> list[Fact]:
        facts = self.facts(texts)
        for text, fact in zip(texts, facts, strict=True):
            if not known.holds(fact):
                raise FaultError(f"the premise {text} is not known yet")
        return facts

    def constraints(self, names: Sequence[str], within: Step | None = None) -> list[Constraint]:
        constraints = []
        for name in dict.fromkeys(names):
            if within and name not in within.constraints:
                raise FaultError(f"{name[:60]!r} is not cited by the step that holds this one")
            try:
                constraints.append(self.model.constraint(name))
            except (LookupError, ValueError):
                raise FaultError(f"{name[:60]!r} is not a constraint of this puzzle") from None
        if any(constraint.assumed and constraint.mask & self.given for constraint in constraints):
            raise FaultError("it argues from uniqueness about a given, which cannot change")
        self.assumed |= any(constraint.assumed for constraint in constraints)
        return constraints

    def check(self, step: Step, known: State, within: Step | None = None) -> None:
        """Prove a step, and add its conclusions to what is known."""
        self.count += 1
        _check_shape(step, within)
        constraints = self.constraints(step.constraints, within)
        premises = self.known_facts(step.premises, known)
        conclusions = self.facts(step.conclusions)
        if step.branches:
            self._check_branches(step, constraints, premises, conclusions)
        elif step.tier == 6:
            self.search(constraints, premises, conclusions)
        else:
            self.prove(constraints, premises, conclusions, step.tier)
        for fact in conclusions:
            known.apply(fact)

    def prove(
        self,
        constraints: Sequence[Constraint],
        premises: Sequence[Fact],
        conclusions: Sequence[Fact],
        tier: int = 3,
    ) -> None:
        """Show each conclusion in turn, or with none, that the premises are contradictory."""
        if _too_many(self.model, constraints):
            raise FaultError(f"it cites {len(constraints)} constraints, too many for one step")
        try:
            prover = Prover(constraints, STEP_EFFORT[tier])
            self._show(prover, premises, conclusions, EFFORT[tier])
        except TooHardError:
            raise FaultError(f"it takes more reasoning than a step of tier {tier} may") from None

    def search(
        self,
        constraints: Sequence[Constraint],
        premises: Sequence[Fact],
        conclusions: Sequence[Fact],
    ) -> None:
        self.searched = True
        self._show(Prover(constraints, inf, whole=True), premises, conclusions, inf)

    def _show(
        self, prover: Prover, premises: Sequence[Fact], conclusions: Sequence[Fact], most: float
    ) -> None:
        state = State(self.model)
        if not all(map(state.suppose, premises)):
            return
        if not conclusions and not prover.refutes(state):
            raise FaultError("what it cites shows no contradiction")
        for fact in conclusions:
            denial, spare = state.copy(), max(0, prover.effort - most) if most < inf else 0
            prover.effort -= spare
            if denial.suppose(negation(fact)) and not prover.refutes(denial):
                raise FaultError(f"{self.model.spell(fact)} does not follow from what it cites")
            prover.effort += spare
            if not state.suppose(fact):
                return

    def _check_branches(
        self,
        step: Step,
        constraints: Sequence[Constraint],
        premises: Sequence[Fact],
        conclusions: Sequence[Fact],
    ) -> None:
        outside = State(self.model)
        for fact in premises:
            outside.suppose(fact)
        assumptions = self.facts([branch.assume for branch in step.branches])
        for branch, assumption in zip(step.branches, assumptions, strict=True):
            inside = outside.copy()
            inside.apply(assumption)
            try:
                self._check_branch(branch, inside, step, conclusions)
            except FaultError as fault:
                raise FaultError(f"assuming {branch.assume}, {fault}") from None
        # The case in which no assumption holds is plainly impossible, or is what a what-if shows.
        rest = all(outside.suppose(negation(fact)) for fact in assumptions)
        if rest and not any(constraint.broken(outside) for constraint in constraints):
            refuted = all(branch.contradiction for branch in step.branches)
            if not refuted or not all(outside.denies(negation(fact)) for fact in conclusions):
                raise FaultError("its branches do not cover every case")

    def _check_branch(
        self, branch: Branch, known: State, step: Step, conclusions: Sequence[Fact]
    ) -> None:
        for number, inner in enumerate(branch.steps, 1):
            try:
                self.check(inner, known, step)
            except FaultError as fault:
                raise FaultError(f"inner step {number}: {fault}") from None
        try:
            constraints = self.constraints(branch.constraints, step)
            premises = self.known_facts(branch.premises, known)
            self.prove(constraints, premises, () if branch.contradiction else conclusions)
        except FaultError as fault:
            raise FaultError(f"its ending: {fault}") from None


def _too_many(model: Model, constraints: Sequence[Constraint]) -> bool:
    if len(constraints) > MOST_CONSTRAINTS:
        return True
    if len(rules := [each for each in constraints if not each.implied]) > FEW_CONSTRAINTS:
        # Some of a Sudoku's houses follow from the rest, so nearly all is as good as all.
        readings = sum((rule.mask & model.numbers).bit_count() for rule in rules)
        if readings > 2 * model.numbers.bit_count():
            return True
    names = model.constraints.keys()
    return SMALL_PUZZLE < len(names) <= len(constraints) and names <= {c.name for c in constraints}


def _depth(step: Step) -> int:
    inner = (_depth(each) for branch in step.branches for each in branch.steps)
    return 1 + max(inner, default=0) if step.branches else 0


def _check_shape(step: Step, within: Step | None) -> None:
    if step.tier not in TIER_NAMES:
        raise FaultError(f"there is no tier {step.tier}")
    if not step.conclusions:
        raise FaultError("it concludes nothing")
    if not 0 < len(step.text) <= MAX_STEP_TEXT:
        raise FaultError(f"its text is empty, or longer than {MAX_STEP_TEXT} characters")
    if within and step.tier > within.tier:
        raise FaultError(f"it is of tier {step.tier}, inside a step of tier {within.tier}")
    if not step.branches:
        if step.tier in (4, 5):
            raise FaultError(f"a step of tier {step.tier} needs branches, and it has none")
        return
    depth, size = _depth(step), step.size
    least = 4 if depth == 1 and size <= CHAIN_SIZE else 5 if depth <= 2 and size <= DEEP_SIZE else 6
    if step.tier < least:
        raise FaultError(f"it is called tier {step.tier}, but its shape is that of tier {least}")
