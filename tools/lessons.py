"""Build the lessons in traces/ by searching puzzles of our own.

python -m tools.lessons           solve each lesson's puzzle again, and search for what is missing
python -m tools.lessons x-wing    search afresh for these

A technique that no generated puzzle needs gets a constructed position: a hard puzzle with further
true marks. Failing that too, its lesson says which easier techniques it does without.
"""

import argparse
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import count
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any, NamedTuple

import deduce
from deduce.batch import in_order
from deduce.core.bits import bits
from deduce.core.constraints.base import Part
from deduce.core.facts import Fact, differs
from deduce.core.puzzle import Json, fields
from deduce.core.state import State
from deduce.curriculum import genres_by_technique
from deduce.engine.budget import Budget
from deduce.engine.plan import Options, all_tasks, techniques_for
from deduce.engine.record import steps_of
from deduce.engine.solver import Solver
from deduce.engine.spread import on_offer
from deduce.generating.order import kinds_with
from deduce.puzzles.modelling import set_up
from deduce.rules.lookup import find_technique
from deduce.rules.registry import Technique, techniques
from deduce.solving import name_techniques, trace_of
from deduce.teaching import LESSONS, as_practice, paths_of
from tests.symmetry import transformed
from tools.planting import PLANTS

MAKING_SECONDS, SOLVING_SECONDS = 20, 60  # for one puzzle
BATCH = 16  # hunts between one look at what is still wanted and the next
PLANTINGS = 60
TURNS = 4
POSITIONS = 12  # constructed from each puzzle
MOST_SET_ASIDE = 8
ORDINARY, CONSTRUCTED, WITHOUT = range(3)


class Hunt(NamedTuple):
    """One puzzle to make, and how far to go in looking for the wanted techniques in it."""

    kind: str
    order: Json  # further arguments of `deduce.generate`
    seed: int
    wanted: frozenset[str]
    licence: int
    puzzle: deduce.Puzzle | None = None  # one to look in, instead of making one


class Find(NamedTuple):
    technique: str
    rank: tuple[int, ...]  # the least is the best to learn from
    trace: Json


def after_marks(start: State, marks: Iterable[Fact]) -> State:
    state = start.copy()
    for fact in marks:
        state.apply(fact)
    return state


def solved(puzzle: deduce.Puzzle, options: Options, marks: Sequence[Fact] = ()) -> Solver:
    start = after_marks(set_up(puzzle).start(), marks)
    solver = Solver(start, options, Budget(SOLVING_SECONDS))
    solver.run()
    return solver


def finds_in(
    puzzle: deduce.Puzzle, solver: Solver, wanted: Collection[str], marks: Sequence[Fact] = ()
) -> list[Find]:
    """The first use of each wanted technique in a solve."""
    if solver.status != "solved" or not any(entry[0].id in wanted for entry in solver.log):
        return []
    setup, without = set_up(puzzle), sorted(solver.options.disabled)
    trace = trace_of(puzzle, setup, solver)
    useful = {step.technique for step in trace.steps}
    # Nothing is pruned, so that at each step's moment no easier move is left on the board.
    trace.steps = steps_of(solver.state, solver.log, None)
    trace.tier = max(step.tier for step in trace.steps)
    trace.position = [setup.model.spell(fact) for fact in sorted(marks)]
    name_techniques(trace)
    data, finds = trace.to_json(), {}
    # Every learner knows the rules of classic Sudoku, and few know those of a pair.
    unfamiliar = not is_classic(fields(puzzle)), puzzle.genre == "persistence"
    setting = len(without), *unfamiliar, bool(marks)
    size = trace.assume_unique, trace.tier, len(json.dumps(data))
    for number, step in enumerate(trace.steps, 1):
        lesson = {"technique": step.technique, "step": number}
        # A story of a few steps teaches more than one of none.
        story = abs(step.size - 3) // 2
        rank = *setting, step.technique not in useful, story, *size
        lesson |= {"without": without} if without else {}
        finds.setdefault(step.technique, Find(step.technique, rank, data | {"lesson": lesson}))
    return [find for find in finds.values() if find.technique in wanted]


def is_classic(puzzle: Json) -> bool:
    return puzzle["genre"] == "sudoku" and not puzzle.keys() & {"regions", "also"}


def refreshed(path: Path) -> list[Find]:
    """A saved lesson as the engine makes it now, if its technique is still used there."""
    trace = deduce.load_trace(path)
    facts = set_up(trace.puzzle).model.facts
    marks = [facts[mark] for mark in trace.position]
    without = frozenset((trace.lesson or {}).get("without", ()))
    solver = solved(trace.puzzle, Options(6, without, trace.assume_unique), marks)
    return finds_in(trace.puzzle, solver, [path.stem], marks)


def hunted(hunt: Hunt) -> list[Find]:
    order = {"seed": hunt.seed, "timeout": MAKING_SECONDS} | hunt.order
    try:
        puzzle = hunt.puzzle or next(deduce.generate(hunt.kind, **order))
    except TimeoutError:
        return []
    present = techniques_for(set_up(puzzle).model)
    if not (wanted := [technique for technique in present if technique.id in hunt.wanted]):
        return []
    solver = solved(puzzle, Options())
    found = finds_in(puzzle, solver, hunt.wanted)
    if unique := puzzle.genre == "sudoku" and any(technique.unique for technique in wanted):
        found += finds_in(puzzle, solved(puzzle, Options(assume_unique=True)), hunt.wanted)
    if hunt.licence >= CONSTRUCTED and solver.status == "solved":
        random = Random(hunt.seed)
        solver_tier = max(3, *(technique.tier for technique in wanted))
        for number in range(POSITIONS):
            marks = true_marks(puzzle, solver.state, random)
            options = Options(solver_tier, assume_unique=unique and number % 2 == 1)
            found += finds_in(puzzle, solved(puzzle, options, marks), hunt.wanted, marks)
        for technique in wanted if is_classic(fields(puzzle)) else ():
            found += planted(puzzle, solver.state, technique, random)
    for technique in wanted if hunt.licence == WITHOUT else ():
        found += by_doing_without(puzzle, technique)
    return found


def true_marks(puzzle: deduce.Puzzle, solution: State, random: Random) -> list[Fact]:
    """A few false values, crossed off at random."""
    start = set_up(puzzle).start()
    wrong = [
        differs(var, value)
        for var in bits(start.unplaced)
        for value in bits(start.dom[var] & ~solution.dom[var])
    ]
    return random.sample(wrong, min(len(wrong), random.randint(1, 1 + len(wrong) // 12)))


def planted(
    puzzle: deduce.Puzzle, solution: State, wanted: Technique, random: Random
) -> list[Find]:
    """Add marks made for a technique, until it is the next move after the basic ones."""
    if wanted.id not in PLANTS:
        return []
    basic = solved(puzzle, Options(1)).state
    easier = Options(wanted.tier, frozenset(it.id for it in techniques() if it.cost > wanted.cost))
    task = next(task for task in all_tasks(basic.model) if task[0] is wanted)
    for _ in range(PLANTINGS if basic.unplaced else 0):
        marks = PLANTS[wanted.id](basic, solution, random)
        if marks and any(on_offer(state := after_marks(basic, marks), task)):
            trial = Solver(state, easier, Budget(SOLVING_SECONDS))
            trial.run()
            if any(technique is wanted for technique, *_ in trial.log):
                return finds_in(puzzle, solved(puzzle, Options(), marks), [wanted.id], marks)
    return []


def by_doing_without(puzzle: deduce.Puzzle, wanted: Technique) -> list[Find]:
    """Set aside, one at a time, the easier techniques that get in first."""
    options = Options(assume_unique=wanted.unique)
    while len(options.disabled) <= MOST_SET_ASIDE:
        solver = solved(puzzle, options)
        if any(technique is wanted for technique, *_ in solver.log):
            return finds_in(puzzle, solver, [wanted.id])
        if solver.status != "solved" or (rival := first_rival(solver, wanted)) is None:
            break
        options = options._replace(disabled=options.disabled | {rival})
    return []


def first_rival(solver: Solver, wanted: Technique) -> str | None:
    """The hardest technique that was used where the wanted one applied too."""
    task = next((task for task in solver.plan.tasks if task[0] is wanted), None)
    rivals = []
    for technique, _, seen, _ in reversed(solver.log):
        solver.state.rewind(seen)
        if task is None:  # the engine's own techniques apply wherever nothing else does
            rivals += [technique] * (wanted.on is Part and technique.tier >= 4)
        elif technique.tier >= min(2, wanted.tier) and any(on_offer(solver.state, task)):
            rivals.append(technique)
    return max(rivals, key=lambda technique: technique.cost).id if rivals else None


def hunts(wanted: Sequence[str], licence: int, seed: int) -> Iterator[Hunt]:
    """A hunt for each of a few wanted techniques, in a genre that has it. Any may find others."""
    random, ids = Random(seed), frozenset(wanted)
    for technique in map(find_technique, random.choices(wanted, k=BATCH)):
        kinds = kinds_with(technique)
        own = [kind for kind in kinds if not kind.startswith("persistence")] or kinds
        kind = "sudoku" if "sudoku" in own and random.random() < 0.8 else random.choice(own)
        aimed = licence == ORDINARY and technique.tier <= 4
        tier = min(max(technique.tier, 2) + (random.random() < 0.5), 5 if technique.tier > 4 else 4)
        order = {"technique": technique.id} if aimed else {"tier": tier}
        yield Hunt(kind, order, random.randrange(10**6), ids, licence)


def turned(find: Find) -> list[Find]:
    """The same technique in a turned and relabelled copy of a puzzle, for lack of a second one."""
    random, wanted = Random(0), frozenset([find.technique])
    for _ in range(TURNS):
        puzzle = deduce.load(transformed(find.trace["puzzle"], random))
        hunt = Hunt("", {}, random.randrange(10**6), wanted, CONSTRUCTED, puzzle)
        if puzzle.to_json() != find.trace["puzzle"] and (finds := hunted(hunt)):
            return finds
    return []


class Builder:
    """Keeps the two best finds of each technique that are on different puzzles."""

    def __init__(self, wanted: list[str], executor: Executor) -> None:
        self.wanted, self._executor = wanted, executor
        self._best: dict[str, list[Find]] = {technique: [] for technique in wanted}

    @property
    def lone_finds(self) -> list[Find]:
        return [find for technique in self.wanted for find in self._best[technique]]

    def search(self, job: Callable[[Any], list[Find]], places: Iterable[object]) -> None:
        for _, found in in_order(job, places, self._executor):
            if isinstance(found, Exception):
                print(f"a search failed: {found!r}")
                continue
            for find in found:
                best, *rest = sorted([*self._best[find.technique], find], key=lambda it: it.rank)
                others = [it for it in rest if it.trace["puzzle"] != best.trace["puzzle"]]
                self._best[find.technique] = [best, *others[:1]]

    def save(self) -> None:
        for technique in [each for each in self.wanted if len(self._best[each]) == 2]:
            lesson, practice = (find.trace for find in self._best[technique])
            for path, trace in zip(
                paths_of(technique), (lesson, as_practice(practice)), strict=True
            ):
                path.write_text(json.dumps(trace, separators=(",", ":")) + "\n", encoding="utf-8")
            self.wanted.remove(technique)
        print(f"{len(self.wanted)} to find:", *self.wanted[:40], flush=True)


def build(builder: Builder, bank: Sequence[deduce.Puzzle], seconds: float, seed: int) -> None:
    """Each kind of search has a third of the time, and looks through the bank first."""
    seeds = count(seed)
    for licence in (ORDINARY, CONSTRUCTED, WITHOUT):
        if ids := frozenset(builder.wanted):
            builder.search(hunted, (Hunt("", {}, next(seeds), ids, licence, it) for it in bank))
            builder.save()
        deadline = monotonic() + seconds / 3
        while builder.wanted and monotonic() < deadline:
            builder.search(hunted, hunts(builder.wanted, licence, next(seeds)))
            builder.save()
        builder.search(turned, builder.lone_finds)
        builder.save()


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("techniques", nargs="*")
    parser.add_argument("--bank", help="puzzles that we may ship; better examples replace the old")
    parser.add_argument("--seconds", type=float, default=1800, help="when to give up")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    known = [technique.id for technique, genres in genres_by_technique().items() if genres]
    for path in LESSONS.rglob("*.json"):
        if path.stem not in known:
            path.unlink()
    wanted = [find_technique(name).id for name in options.techniques] or known
    bank = deduce.load_all(options.bank) if options.bank else ()
    puzzles = [puzzle for puzzle in bank if isinstance(puzzle, deduce.Puzzle)]
    with ProcessPoolExecutor(options.jobs) as executor:
        builder = Builder(wanted, executor)
        builder.search(refreshed, [] if options.techniques else sorted(LESSONS.rglob("*.json")))
        build(builder, puzzles, options.seconds, options.seed)
    if wanted:
        raise SystemExit(f"no lesson was found for {', '.join(wanted)}")


if __name__ == "__main__":
    main()
