"""Looking through a solve for the positions in which techniques are best shown."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.facts import Fact, is_entry
from deduce.core.puzzle import Puzzle, fields
from deduce.core.state import State
from deduce.engine.budget import Allowance, Budget
from deduce.engine.nested import nested_what_if
from deduce.engine.plan import Options, Plan, plan_for, techniques_for
from deduce.engine.solver import Solver, searched
from deduce.engine.spread import on_offer
from deduce.engine.whatif import assumptions
from deduce.hints.judging import LAST_RESORTS, instances
from deduce.hints.offers import LOOKED_AT
from deduce.positions import Position
from deduce.rules.deduction import Deduction
from deduce.rules.generic import BACKTRACKING, NESTED_WHAT_IF
from deduce.rules.registry import Technique
from deduce.teaching.store import Spot

SOLVING, LOOKING = 400_000, 30_000  # work: for a solve, and for one technique's look at a position
HARDEST, SPREAD = 6, 5  # the positions looked at for an unused technique above tier 2
RIVALS, MOMENTS = 6, 2  # moves to choose from; and positions, if the solve does without it
LINE_OF_WORDS = 10
BEST_SIZE, BEST_DEEP_SIZE = 4, 18  # a story of a few steps teaches more than one of none, or many
_RANK = attrgetter("rank")
_UNSAVED = ("id", "position", "answer")


class Find(NamedTuple):
    technique: Technique
    spot: Spot
    rank: tuple[int, ...]  # the least is the best to learn from


def finds_in(puzzle: Puzzle, wanted: Collection[Technique]) -> Iterator[Find]:
    """The best position for each technique that has one. The solve starts from any marks."""
    position, budget = Position(puzzle), Budget()
    model, start = position.model, position.marked
    solver = Solver(start.copy(), Options(by_area=True), budget)
    if Allowance(budget, SOLVING).run(solver.run) != "solved":
        return
    log, facts, counts = solver.log, dict.fromkeys(position.marks.values()), []
    for _, deduction, _, _ in log:
        counts.append(len(facts))
        facts |= dict.fromkeys(deduction.facts)
    unsaved = _UNSAVED if "author" in fields(puzzle) else (*_UNSAVED, "source")
    data = {name: value for name, value in fields(puzzle).items() if name not in unsaved}
    solve, tier = " ".join(map(model.spell, facts)), max((it[0].tier for it in log), default=1)
    ranked = sorted(range(len(log)), key=lambda at: -log[at][0].cost)
    some = list(dict.fromkeys([*ranked[:HARDEST], *range(0, len(log), 1 + len(log) // SPREAD)]))
    plan = plan_for(model, Options(assume_unique=True))

    @cache
    def state_at(at: int) -> State:
        (state := solver.state.copy()).rewind(log[at][2])
        return state

    @cache
    def gives(number: int, at: int) -> set[Fact]:
        moves = islice(on_offer(state_at(at), plan.tasks[number]), LOOKED_AT)
        return {fact for move in moves for fact in move.facts}

    def find_at(technique: Technique, at: int) -> Find | None:
        (rival, own, _, _), state = log[at], state_at(at)
        if rival is not technique and technique in LAST_RESORTS and rival.tier < 3:
            return None
        offers = islice(_offers(technique, state, solver.state, plan, budget), RIVALS)
        moves = [own] if rival is technique else Allowance(budget, LOOKING).run(list, offers)
        if not moves:
            return None
        easier = (
            n for n, (it, _) in enumerate(plan.tasks) if it.cost < technique.cost and it.tier <= 3
        )
        told = {fact for task in easier if rival is not technique for fact in gives(task, at)}
        gap = 0 if technique.cost <= rival.cost else 1 + technique.tier - rival.tier
        # A learner has not met the harder moves that would have left their marks here.
        is_marked = any(entry[0].tier > technique.tier for entry in log[:at])
        effort = max(0, tier - max(3, technique.tier))

        def find_of(move: Deduction) -> Find:
            # What an easier technique gives as well does not show what this one is for.
            fresh = [fact for fact in state.news(move.facts) if fact not in told]
            spot = Spot(data, solve, counts[at], model.spell([*fresh, *move.facts][0]), gap)
            awkwardness = _awkwardness(state, technique, move)
            rank = not fresh, gap, bool(position.marks), is_marked, awkwardness, effort
            return Find(technique, spot, rank)

        return min(map(find_of, moves), key=_RANK)

    for technique in (each for each in techniques_for(model) if each in wanted):
        used = [at for at, entry in enumerate(log) if entry[0] is technique]
        moments = used or (ranked if technique.tier <= 2 else some)
        finds = filter(None, (find_at(technique, at) for at in moments))
        yield from sorted(islice(finds, RIVALS if used else MOMENTS), key=_RANK)[:1]


def _awkwardness(state: State, technique: Technique, move: Deduction) -> int:
    if technique.tier > 3:
        return abs(move.size - (BEST_SIZE if technique.tier < 5 else BEST_DEEP_SIZE)) // 2
    writes_in = any(is_entry(state.model.variables, fact) for fact in move.facts)
    return len(move.explain(state).text.split()) // LINE_OF_WORDS + (not writes_in)


def _offers(
    technique: Technique, state: State, solution: State, plan: Plan, budget: Budget
) -> Iterator[Deduction]:
    if technique is BACKTRACKING:
        truths = solution.placements(bits(state.unplaced))
        return (searched(it) for it in truths if is_entry(state.model.variables, it))
    if technique is NESTED_WHAT_IF:
        false = assumptions(state, [solution])
        return islice(filter(None, (nested_what_if(state, it, plan, budget) for it in false)), 2)
    return instances(technique, state, solution, plan, budget)
