"""Every move on offer in a position."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from deduce.core.errors import InputError, OutOfTimeError
from deduce.core.facts import Fact, is_entry, var_of
from deduce.core.puzzle import Puzzle
from deduce.core.results import Moves
from deduce.core.state import State
from deduce.core.trace import Step
from deduce.engine.agenda import Found
from deduce.engine.budget import Budget
from deduce.engine.choice import opened_by
from deduce.engine.either_way import either_ways
from deduce.engine.plan import Options, plan_for, techniques_for
from deduce.engine.record import step_of
from deduce.engine.solver import MOST_FOR_CHAINS
from deduce.engine.spread import on_offer
from deduce.engine.whatif import assumptions, denials
from deduce.positions import FINISHED, Position, no_solution
from deduce.puzzles.marks import variables_at
from deduce.rules.generic import BACKTRACKING, EITHER_WAY, LONG_WHAT_IF, NESTED_WHAT_IF, WHAT_IF
from deduce.rules.kit.words import capitalised, counted, listing
from deduce.rules.lookup import find_technique
from deduce.rules.registry import Technique
from deduce.solving import solve

ORDERS = ("easiest", "opens")
MOST_CHAINS = 8  # listed for each technique above tier 3
MOST_WIDE = 200  # and for each of tier 3
_FOLLOWED = 2  # waves of easy moves; followed to the end, any move opens an easy puzzle
LOOKED_AT = 2_000  # instances of one technique, since a tangle of links has millions


def moves(
    puzzle: Puzzle,
    options: Options,
    budget: Budget,
    technique: str | None = None,
    at: str | None = None,
    order: str = "easiest",
) -> Moves:
    if order not in ORDERS:
        raise InputError(f"the order of moves is {listing(map(repr, ORDERS), 'or')}, not {order!r}")
    wanted = find_technique(technique) if technique else None
    position = Position(puzzle)
    place = variables_at(puzzle, position.model, at) if at else position.model.everything
    try:
        if (wrong := position.wrong(budget)) is None:
            return Moves("impossible", no_solution(position))
        if wrong:
            return Moves("mistake", position.blame(wrong), mistakes=position.written(wrong))
        if position.is_finished():
            return Moves("done", FINISHED)
        offers = Offers(position, options, budget, wanted, place)
        steps = offers.steps(order)
    except OutOfTimeError:
        return Moves("timeout", "The moves could not be listed in the time allowed.")
    for step in steps:
        position.trace_of([step], options)
    if not steps:
        return Moves("stuck", _why_none(position, options, wanted))
    text = f"{capitalised(counted(len(steps), 'move'))} on offer."
    if offers.cut:
        names = listing(each.name for each in offers.cut)
        text += f" Only the shortest are listed for: {names}."
    return Moves("moves", text, steps, cut=[each.id for each in offers.cut])


def _why_none(position: Position, options: Options, wanted: Technique | None) -> str:
    if wanted and wanted not in techniques_for(position.model):
        return f"This kind of puzzle has no use for {wanted.id}."
    if wanted and wanted.unique and not options.assume_unique:
        return f"{wanted.name} takes for granted that there is one solution: add --assume-unique."
    if wanted in (NESTED_WHAT_IF, BACKTRACKING):
        return "A last resort reaches any true fact in the end, so its moves are not listed."
    start = "Your marks are right, but no" if position.marks else "No"
    return f"{start} move of that kind is on offer."


class Offers:
    """The moves of one position, easiest first. A move that tells nothing new is a repeat."""

    def __init__(
        self,
        position: Position,
        options: Options,
        budget: Budget,
        wanted: Technique | None = None,
        place: int = -1,
    ) -> None:
        self.position, self.options, self.budget = position, options, budget
        self.wanted, self.place = wanted, place
        self.state = position.state
        self.state.deadline = budget.deadline
        self.plan = plan_for(position.model, options)
        self.cut: list[Technique] = []
        self._said: set[frozenset[Fact]] = set()
        self._known: set[Fact] = set()

    def found(self) -> list[tuple[State, Found]]:
        """Each move before it is put into words, with the state that its rule saw."""
        return [*self._basics(), *((self.state, offer) for offer in self._harder())]

    def steps(self, order: str = "easiest") -> list[Step]:
        found = self.found()
        steps = [step_of(state, *offer) for state, offer in found]
        distinct: dict[frozenset[str], Step] = {}
        for step in (*steps, *self._walkthroughs(found)):
            distinct.setdefault(frozenset(step.conclusions), step)
        steps = list(distinct.values())
        return sorted(steps, key=self._closedness if order == "opens" else lambda step: step.tier)

    def _closedness(self, step: Step) -> int:
        facts = [self.state.model.facts[text] for text in step.conclusions]
        return -opened_by(self.state, facts, self.plan, self.budget, _FOLLOWED)

    def _wants(self, technique: Technique) -> bool:
        return self.wanted in (None, technique) and self.options.allows(technique)

    def _is_news(self, technique: Technique, facts: Collection[Fact]) -> bool:
        """Above tier 3 there are many ways to one fact, so only a new fact makes a new move."""
        if not any(self.place >> var_of(fact) & 1 for fact in facts):
            return False
        if frozenset(facts) in self._said or (technique.tier > 3 and self._known.issuperset(facts)):
            return False
        self._said.add(frozenset(facts))
        self._known.update(facts)
        return True

    def _basics(self) -> Iterator[tuple[State, Found]]:
        """What a glance shows is listed too, since a walkthrough has a step for it."""
        for technique, parts in self.plan.tasks:
            if technique.tier == 1 and self._wants(technique):
                for state in (self.state, self.position.marked):
                    for deduction in on_offer(state, (technique, parts)):
                        facts = self.state.news(deduction.facts) or state.news(deduction.facts)
                        if self._is_news(technique, facts):
                            yield state, (technique, deduction)

    def _harder(self) -> Iterator[Found]:
        tasks = [task for task in self.plan.tasks if task[0].tier > 1 and self._wants(task[0])]
        for tier, generic in ((2, None), (3, EITHER_WAY), (4, WHAT_IF), (5, LONG_WHAT_IF)):
            # Long arguments are worth listing only when they are asked for, or nothing else is.
            if tier == 5 and self._said and not self.wanted:
                return
            if tier <= 3 or len(self.state.dom) <= MOST_FOR_CHAINS:
                for task in (task for task in tasks if task[0].tier == tier):
                    self.budget.spend(1)
                    offers = ((task[0], each) for each in on_offer(self.state, task))
                    yield from self._shortest(task[0], islice(offers, LOOKED_AT))
            if generic and self._wants(generic):
                yield from self._shortest(generic, self._refutations(generic))

    def _shortest(self, technique: Technique, offers: Iterator[Found]) -> Iterator[Found]:
        room = MOST_CHAINS if technique.tier > 3 else MOST_WIDE if technique.tier == 3 else -1
        for offer in sorted(offers, key=lambda offer: offer[1].size):
            if self._is_news(technique, self.state.news(offer[1].facts)):
                if not room:
                    self.cut.append(technique)
                    return
                room -= 1
                yield offer

    def _refutations(self, technique: Technique) -> Iterator[Found]:
        """Only assumptions that no easier move has settled are tried, and only so many."""
        state, plan, budget = self.state, self.plan, self.budget
        settled = state.copy()
        for fact in self._known:
            settled.apply(fact)
        facts = [
            fact
            for fact in assumptions(state, self.position.solutions)
            if self.place >> var_of(fact) & 1 and not settled.denies(fact)
        ]
        if technique is EITHER_WAY:
            splits = either_ways(state, facts, plan, budget) if plan.splits else ()
            yield from ((technique, deduction) for deduction in islice(splits, MOST_WIDE + 1))
            return
        found = denials(state, facts, plan, budget, is_long=technique is LONG_WHAT_IF)
        yield from ((technique, deduction) for deduction in islice(found, 3 * MOST_CHAINS + 1))

    def _walkthroughs(self, found: Sequence[tuple[State, Found]]) -> list[Step]:
        """The walkthrough's next step, where it may be deeper than any that has been listed."""
        variables = self.state.model.variables
        if self.wanted or self.place != self.state.model.everything:
            return []
        easy = (fact for _, it in found if it[0].tier <= 3 for fact in it[1].facts)
        if any(is_entry(variables, fact) for fact in easy) or self.options.max_tier <= 3:
            return []
        first = solve(self.position.puzzle, self.options, self.budget, self.position).steps[:1]
        return [step for step in first if step.tier > 3]
