"""The tier loop: always the easiest technique that applies."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint, Sieved
from deduce.core.errors import OutOfTimeError
from deduce.core.facts import Fact, equals, negation
from deduce.core.state import State
from deduce.core.trace import Status
from deduce.engine.agenda import Agenda, Found
from deduce.engine.areas import AreaAgenda
from deduce.engine.budget import Allowance, Budget
from deduce.engine.choice import best_of
from deduce.engine.either_way import either_ways
from deduce.engine.nested import nested_what_ifs, sketched_what_if
from deduce.engine.plan import HUGE_BOARD, Options, plan_for
from deduce.engine.search import Search
from deduce.engine.sketch import Sketcher
from deduce.engine.spread import Entry, on_offer
from deduce.engine.whatif import WhatIfs, assumptions
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.generic import BACKTRACKING, EITHER_WAY, LONG_WHAT_IF, NESTED_WHAT_IF, WHAT_IF
from deduce.rules.kit.words import claim

# Budgets, in the units of `Budget`.
FIRST_SEARCH = 40_000  # enough to see that a sparse grid has several solutions
SEARCH_SHARE = 4  # after that, it gets one unit for so many that the what-ifs use
SECOND_SEARCH = 1_000_000
AMBIGUOUS_WHAT_IFS = 150_000  # once several solutions are known
DOOMED_WHAT_IFS = 1_500_000  # once it is known that there is none
NESTED_WHAT_IFS = 12_000_000
NESTED_AMONG_SUMS = 1_200_000  # there a hunt that fails is long
# Failures of a sum in the search, for each empty cell. Past it, nested what-ifs do not finish.
HOPELESS_SEARCH = 30

RIVALS = 8  # deductions of one tier 3 technique to choose from
SPLITS = 3
CHAINS = 40  # and of each technique of tier 4 or 5
GUESSES = 40
# Variables. Named chains take memory by the square of this, so larger boards go on to what-ifs.
MOST_FOR_CHAINS = 1_000
SPLIT_SIZE = 2  # a longer what-if is never a list of cases


class Solver:
    """Makes moves on a state until `status` is set."""

    def __init__(
        self, state: State, options: Options, budget: Budget, search: Search | None = None
    ) -> None:
        """With `search`, counting the solutions is left to the caller, who runs that one."""
        self.state, self.budget = state, budget
        state.deadline = budget.deadline
        self.log: list[Entry] = []
        self.status: Status | None = None
        # When impossible: the broken constraint. With none, a variable has no value left, or
        # else the search has found no solution.
        self.culprit: Constraint | None = None
        self.search = search or Search(budget)
        self._searched_until = budget.spent + FIRST_SEARCH
        self._is_main, self._open_at_first = not search, max(1, state.unplaced.bit_count())
        self._configure(options)
        self._first_search = Allowance(
            budget, 0 if search else max(FIRST_SEARCH, 25 * len(state.dom))
        )
        self._second_search = Allowance(budget, 0 if search else SECOND_SEARCH)
        self._ambiguous = Allowance(budget, AMBIGUOUS_WHAT_IFS * (len(state.dom) <= HUGE_BOARD))
        self._doomed = Allowance(budget, DOOMED_WHAT_IFS)
        has_sums = state.model.all(Sieved)
        self._nesting = Allowance(budget, NESTED_AMONG_SUMS if has_sums else NESTED_WHAT_IFS)
        # Givens that clash are named before any step is made.
        with suppress(OutOfTimeError):  # the first move raises it again, where callers expect it
            if (culprit := self._agenda.broken(state)) or 0 in state.dom:
                self._fail(culprit)

    def _configure(self, options: Options) -> None:
        self.options = options
        self.plan = plan_for(self.state.model, options)
        model = self.state.model
        # With numbers, people follow a digit or a line, and one move tells on cells far away.
        if options.by_area and not model.numbers:
            self._agenda: Agenda = AreaAgenda(self.plan, self.budget, model)
        else:
            self._agenda = Agenda(self.plan, self.budget)
        self._what_ifs = WhatIfs(self.plan, self.budget)
        self._sketcher: Sketcher | None = None
        self._past_splits, self._last_split = False, 0
        self.state.touched = (1 << len(self.state.model.parts)) - 1

    def run(self) -> Status:
        try:
            while self.status is None:
                self.advance()
        except OutOfTimeError:
            self.status = "timeout"
        return self.status

    def advance(self) -> None:
        """Make one move, or set the status. Raises OutOfTimeError."""
        state = self.state
        self._say("looking for the next step")
        found = self._agenda.next(state)
        if isinstance(found, Constraint):
            self._fail(found)
        elif found and found[0].unique and len(self.search.run(state).solutions) != 1:
            # The assumption is false, and would hide a solution or the real fault.
            self._configure(self.options._replace(assume_unique=False))
        elif found:
            if found[0].tier == 3:
                rivals = self._agenda.rivals(state, found, RIVALS)
                found = best_of(state, rivals, self.plan, self.budget)
            self.apply(found)
        elif not state.unplaced:
            self.status = "solved"
        elif offers := self._hard_moves():
            self.apply(best_of(state, offers, self.plan, self.budget))
        elif self.options.max_tier <= 3:
            self.status = "stuck"
        elif len(self.search.solutions) > 1:
            self.status = "multiple"
        elif self.options.allows(BACKTRACKING):
            self._fail(None)
        else:
            self.status = "stuck"

    def apply(self, found: Found) -> None:
        state, (technique, deduction) = self.state, found
        before = state.snapshot()
        self.log.append((technique, deduction, before, before))
        self._agenda.made(found)
        for fact in deduction.facts:
            if not state.apply(fact):
                self._fail(None)

    def _say(self, doing: str) -> None:
        if self._is_main:
            self.budget.doing = doing
            self.budget.solved = 1 - self.state.unplaced.bit_count() / self._open_at_first

    def _fail(self, culprit: Constraint | None) -> None:
        self.status, self.culprit = "impossible", culprit

    def single_level_moves(self) -> list[Found]:
        """The chains and what-ifs on offer, when nothing easier applies."""
        self._first_search.run(self.search.run, self.state)
        return self._chains()

    def _hard_moves(self) -> list[Found]:
        if self.options.max_tier <= 3:
            return self._splits()
        self._say("counting solutions")
        self._first_search.run(self.search.run, self.state)
        self._give_search_its_turn()
        self._say("looking for a chain or a what-if")
        if len(self.search.solutions) > 1:
            return self._ambiguous.run(self._chains) or []
        if self.search.exhausted and not self.search.solutions:
            return self._doomed.run(lambda: self._chains() or self._nested()) or []
        return self._chains() or self._nested() or self._backtracking()

    def _give_search_its_turn(self) -> None:
        """What-ifs can go on for long on an ambiguous puzzle, which only a search will show."""
        if self._is_main and not self.search.finished:
            Allowance(self.budget, (self.budget.spent - self._searched_until) // SEARCH_SHARE).run(
                self.search.run, self.state
            )
            self._searched_until = self.budget.spent

    def _chains(self) -> list[Found]:
        """The moves of the lowest tier on offer that nest no what-if in another."""
        if offers := self._splits() or self._named(4):
            return offers
        allows = self.options.allows
        if not allows(WHAT_IF) and not allows(LONG_WHAT_IF):
            return self._named(5)
        short = self._what_ifs.short(self.state, self.search)
        if short and allows(WHAT_IF):
            brief = [negation(each.facts[0]) for each in short if each.size <= SPLIT_SIZE]
            return self._as_cases(brief) or [(WHAT_IF, deduction) for deduction in short]
        if (offers := self._named(5)) or not allows(LONG_WHAT_IF):
            return offers
        return [(LONG_WHAT_IF, deduction) for deduction in self._what_ifs.long()]

    def _splits(self) -> list[Found]:
        """Once a search for these fails, the puzzle is past tier 3, and what-ifs turn them up."""
        if self._past_splits or not self.plan.splits or len(self.state.dom) > HUGE_BOARD:
            return []
        # Taking up where the last search stopped, the board is gone through only a few times.
        facts, last = assumptions(self.state, self.search.solutions), self._last_split
        ordered = sorted(facts, key=lambda fact: fact < last)
        lots = self._what_ifs.likely_cases(self.state, ordered)
        offers = next(filter(None, map(self._as_cases, lots)), [])
        self._past_splits = not offers
        self._last_split = negation(offers[0][1].facts[0]) if offers else last
        return offers

    def _as_cases(self, facts: Iterable[Fact]) -> list[Found]:
        found = either_ways(self.state, facts, self.plan, self.budget) if self.plan.splits else []
        return [(EITHER_WAY, deduction) for deduction in islice(found, SPLITS)]

    def _named(self, tier: int) -> list[Found]:
        """The moves of the cheapest techniques of a tier that have any."""
        if len(self.state.dom) > MOST_FOR_CHAINS:
            return []
        offers: list[Found] = []
        for task in self.plan.tasks:
            if offers and task[0].cost > offers[0][0].cost:
                break
            if task[0].tier == tier:
                offers += [(task[0], each) for each in islice(on_offer(self.state, task), CHAINS)]
                self.budget.spend(len(self.state.dom))
        return offers

    def _nested(self) -> list[Found]:
        self._say("looking for a what-if inside a what-if")
        self._second_search.run(self.search.run, self.state)
        found: list[Deduction] = []
        known = self.search.solutions
        if not self.options.allows(NESTED_WHAT_IF) or len(known) > 1:
            return []
        if self.search.failures.total() > HOPELESS_SEARCH * self._open_at_first:
            return []
        job = self.state, self.plan, self.budget, known
        if (screen := self.plan.screen) and screen.sieves:
            self._sketcher = self._sketcher or Sketcher(screen, self.budget, self.search.failures)
            offer = self._nesting.run(sketched_what_if, *job, self._sketcher)
            if offer and self.options.allows(offer[0]):
                return [offer]
            if not offer and self._sketcher.sees_enough(self.state):
                return []
        self._nesting.run(nested_what_ifs, *job, found)
        return [(NESTED_WHAT_IF, deduction) for deduction in found]

    def _backtracking(self) -> list[Found]:
        if not self.options.allows(BACKTRACKING) or len(self.search.run(self.state).solutions) != 1:
            return []
        solution = self.search.solutions[0]
        variables = bits(self.state.unplaced)
        facts = [equals(var, solution.value(var)) for var in variables]
        spaced = facts[:: 1 + len(facts) // GUESSES]
        return [(BACKTRACKING, searched(fact)) for fact in spaced]


def search_reason(state: State, text: str) -> Reason:
    """A search rests on every rule and on everything known."""
    known = [fact for var in bits(state.placed) for fact in state.knowledge(var)]
    return Reason(text, list(state.model.constraints.values()), known)


def searched(fact: Fact) -> Deduction:
    """A fact of the only solution, with nothing but the search to show for it."""
    return Deduction([fact], _why_backtracking, fact)


def _why_backtracking(state: State, fact: Fact) -> Reason:
    text = (
        "No technique applies here, so this is backtracking, the last resort: a search of every "
        f"possibility finds a solution only if {claim(state.model, fact)}."
    )
    return search_reason(state, text)
