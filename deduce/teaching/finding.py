"""Looking through a solve for the positions in which techniques are best shown."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.facts import is_entry
from deduce.core.puzzle import Puzzle, fields
from deduce.core.state import State
from deduce.engine.budget import Allowance, Budget
from deduce.engine.nested import nested_what_if
from deduce.engine.plan import Options, Plan, plan_for, techniques_for
from deduce.engine.solver import Solver, searched
from deduce.engine.whatif import assumptions
from deduce.hints.judging import LAST_RESORTS, instances
from deduce.positions import Position
from deduce.rules.deduction import Deduction
from deduce.rules.generic import BACKTRACKING, NESTED_WHAT_IF
from deduce.rules.registry import Technique
from deduce.teaching.store import Spot

SOLVING, LOOKING = 400_000, 30_000  # work: for a solve, and for one technique's look at a position
HARDEST, SPREAD = 6, 5  # the positions looked at for an unused technique above tier 2
RIVALS = 6  # moves in one position to choose from
BEST_SIZE, BEST_DEEP_SIZE = 4, 18  # a story of a few steps teaches more than one of none, or many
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
    plan, states = plan_for(model, Options(assume_unique=True)), {}
    for technique in (each for each in techniques_for(model) if each in wanted):
        used = [at for at, entry in enumerate(log) if entry[0] is technique]
        for at in used[:1] or (ranked if technique.tier <= 2 else some):
            rival, move, before, _ = log[at]
            gap = 0 if technique.cost <= rival.cost else 1 + technique.tier - rival.tier
            if not used:
                if technique in LAST_RESORTS and rival.tier < 3:
                    continue
                if at not in states:
                    states[at] = solver.state.copy()
                    states[at].rewind(before)
                moves = islice(_offers(technique, states[at], solver.state, plan, budget), RIVALS)
                if not (found := Allowance(budget, LOOKING).run(_best, technique, moves)):
                    continue
                move = found
            spot = Spot(data, solve, counts[at], model.spell(move.facts[0]), gap)
            effort = max(0, tier - max(3, technique.tier))
            # A learner has not met the harder moves that would have left their marks here.
            is_marked = any(entry[0].tier > technique.tier for entry in log[:at])
            rank = gap, bool(position.marks), is_marked, _awkwardness(technique, move), effort
            yield Find(technique, spot, rank)
            break


def _best(technique: Technique, moves: Iterator[Deduction]) -> Deduction | None:
    return min(moves, key=lambda move: _awkwardness(technique, move), default=None)


def _awkwardness(technique: Technique, move: Deduction) -> int:
    return abs(move.size - (BEST_SIZE if technique.tier < 5 else BEST_DEEP_SIZE)) // 2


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
