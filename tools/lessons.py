"""Build the lessons in traces/ by searching puzzles of our own.

python -m tools.lessons             the lessons that are missing or no longer hold
python -m tools.lessons --all       every lesson, afresh
python -m tools.lessons x-wing      these ones, afresh

A technique that no generated puzzle needs gets a constructed position: a hard puzzle with further
true marks. Failing that too, its lesson says which easier techniques it does without.
"""

import argparse
import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import count
from random import Random
from time import monotonic
from typing import NamedTuple

import deduce
from deduce.batch import in_order
from deduce.core.bits import bits
from deduce.core.constraints.base import Subject
from deduce.core.facts import Fact, differs
from deduce.core.puzzle import Json, fields
from deduce.core.state import State
from deduce.engine.agenda import on_offer
from deduce.engine.budget import Budget
from deduce.engine.plan import Options, all_tasks, techniques_for
from deduce.engine.record import steps_of
from deduce.engine.solver import Solver
from deduce.generating.order import kinds_with
from deduce.genres.modelling import set_up
from deduce.hints.mistakes import after_marks
from deduce.rules.registry import Technique, technique_with, techniques
from deduce.solving import name_techniques, trace_of
from deduce.teaching import LESSONS, lesson_on, moment_in, paths_of
from tests.symmetry import transformed
from tools.planting import PLANTS

SECONDS = 10  # for making one puzzle, or for one solve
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
    rank: tuple[int, ...]  # the least is the best to learn from
    trace: Json


def is_sound(technique: Technique) -> bool:
    try:
        lesson = lesson_on(technique)
    except deduce.InputError:
        return False
    return all(
        deduce.check(trace) and trace.steps[moment_in(trace) - 1].technique == technique.id
        for trace in (lesson.trace, lesson.practice)
    )


def solved(puzzle: deduce.Puzzle, options: Options, marks: Sequence[Fact] = ()) -> Solver:
    solver = Solver(after_marks(set_up(fields(puzzle)).start(), marks), options, Budget(SECONDS))
    solver.run()
    return solver


def finds_in(puzzle: deduce.Puzzle, solver: Solver, marks: Sequence[Fact] = ()) -> dict[str, Find]:
    """The first use of each technique in a solve."""
    if solver.status != "solved":
        return {}
    setup, without = set_up(fields(puzzle)), sorted(solver.options.disabled)
    trace = trace_of(puzzle, setup, solver)
    useful = {step.technique for step in trace.steps}
    # Nothing is pruned, so that at each step's moment no easier move is left on the board.
    trace.steps = steps_of(solver.state, solver.log, None)
    trace.tier = max(step.tier for step in trace.steps)
    trace.position = [setup.model.spell(fact) for fact in sorted(marks)]
    name_techniques(trace)
    data, finds = trace.to_json(), {}
    plainness = puzzle.genre == "persistence", trace.assume_unique, trace.tier
    length = len(json.dumps(data))
    for number, step in enumerate(trace.steps, 1):
        lesson = {"technique": step.technique, "step": number}
        # A story of a few steps teaches more than one of none.
        story = abs(step.size - 3) // 2
        rank = len(without), bool(marks), step.technique not in useful, story, *plainness, length
        lesson |= {"without": without} if without else {}
        finds.setdefault(step.technique, Find(rank, data | {"lesson": lesson}))
    return finds


def hunted(hunt: Hunt) -> list[tuple[str, Find]]:
    order = {"seed": hunt.seed, "timeout": SECONDS} | hunt.order
    try:
        puzzle = hunt.puzzle or next(deduce.generate(hunt.kind, **order))
    except TimeoutError:
        return []
    present = techniques_for(set_up(fields(puzzle)).model)
    if not (wanted := [technique for technique in present if technique.id in hunt.wanted]):
        return []
    solver = solved(puzzle, Options())
    found = [finds_in(puzzle, solver)]
    if unique := puzzle.genre == "sudoku" and any(technique.unique for technique in wanted):
        found.append(finds_in(puzzle, solved(puzzle, Options(assume_unique=True))))
    if hunt.licence >= CONSTRUCTED and solver.status == "solved":
        random = Random(hunt.seed)
        solver_tier = max(3, *(technique.tier for technique in wanted))
        for number in range(POSITIONS):
            marks = true_marks(puzzle, solver.state, random)
            options = Options(solver_tier, assume_unique=unique and number % 2 == 1)
            found.append(finds_in(puzzle, solved(puzzle, options, marks), marks))
        if puzzle.genre == "sudoku":
            found += [planted(puzzle, solver.state, it, random) for it in wanted if it.id in PLANTS]
    if hunt.licence == WITHOUT:
        found += [by_doing_without(puzzle, technique) for technique in wanted]
    return [item for finds in found for item in finds.items() if item[0] in hunt.wanted]


def true_marks(puzzle: deduce.Puzzle, solution: State, random: Random) -> list[Fact]:
    """A few false values, crossed off at random."""
    start = set_up(fields(puzzle)).start()
    wrong = [
        differs(var, value)
        for var in bits(start.unplaced)
        for value in bits(start.dom[var] & ~solution.dom[var])
    ]
    return random.sample(wrong, min(len(wrong), random.randint(1, 1 + len(wrong) // 12)))


def planted(
    puzzle: deduce.Puzzle, solution: State, wanted: Technique, random: Random
) -> dict[str, Find]:
    """Add marks made for a technique, until it is the next move after the basic ones."""
    basic = solved(puzzle, Options(1)).state
    easier = Options(wanted.tier, frozenset(it.id for it in techniques() if it.cost > wanted.cost))
    task = next(task for task in all_tasks(basic.model) if task[0] is wanted)
    for _ in range(PLANTINGS if basic.unplaced else 0):
        marks = PLANTS[wanted.id](basic, solution, random)
        if any(on_offer(state := after_marks(basic, marks), task)):
            trial = Solver(state, easier, Budget(SECONDS))
            trial.run()
            if any(technique is wanted for technique, *_ in trial.log):
                return finds_in(puzzle, solved(puzzle, Options(), marks), marks)
    return {}


def by_doing_without(puzzle: deduce.Puzzle, wanted: Technique) -> dict[str, Find]:
    """Set aside, one at a time, the easier techniques that get in first."""
    options = Options(assume_unique=wanted.unique)
    while len(options.disabled) <= MOST_SET_ASIDE:
        solver = solved(puzzle, options)
        if any(technique is wanted for technique, *_ in solver.log):
            return finds_in(puzzle, solver)
        if solver.status != "solved" or (rival := first_rival(solver, wanted)) is None:
            break
        options = options._replace(disabled=options.disabled | {rival})
    return {}


def first_rival(solver: Solver, wanted: Technique) -> str | None:
    """The hardest technique that was used where the wanted one applied too."""
    task = next((task for task in solver.plan.tasks if task[0] is wanted), None)
    rivals = []
    for technique, _, seen, _ in reversed(solver.log):
        solver.state.rewind(seen)
        if task is None:  # the engine's own techniques apply wherever nothing else does
            rivals += [technique] * (wanted.on is Subject and technique.tier >= 4)
        elif technique.tier >= min(2, wanted.tier) and any(on_offer(solver.state, task)):
            rivals.append(technique)
    return max(rivals, key=lambda technique: technique.cost).id if rivals else None


def hunts(wanted: Sequence[Technique], licence: int, seed: int) -> Iterator[Hunt]:
    """A hunt for each of a few wanted techniques, in a genre that has it. Any may find others."""
    random, ids = Random(seed), frozenset(technique.id for technique in wanted)
    orderable = [technique for technique in wanted if kinds_with(technique)]
    for technique in random.choices(orderable, k=BATCH) if orderable else ():
        kinds = kinds_with(technique)
        own = [kind for kind in kinds if not kind.startswith("persistence")] or kinds
        kind = "sudoku" if "sudoku" in own and random.random() < 0.8 else random.choice(own)
        aimed = licence == ORDINARY and technique.tier <= 4
        tier = min(max(technique.tier, 2) + (random.random() < 0.5), 5 if technique.tier > 4 else 4)
        order = {"technique": technique.id} if aimed else {"tier": tier}
        yield Hunt(kind, order, random.randrange(10**6), ids, licence)


def keep(best: dict[str, list[Find]], technique: str, find: Find) -> None:
    """Keep the two best finds that are on different puzzles."""
    finds = sorted([*best.get(technique, ()), find], key=lambda each: each.rank)
    others = [each for each in finds if each.trace["puzzle"] != finds[0].trace["puzzle"]]
    best[technique] = [finds[0], *others[:1]]


def save(technique: str, lesson: Json, practice: Json) -> None:
    steps = practice["steps"][: practice["lesson"]["step"]]
    ending = {"solution", "key", "keys"}
    if len(steps) < len(practice["steps"]):
        practice = {name: value for name, value in practice.items() if name not in ending}
        practice |= {"status": "stuck", "rating": {"tier": None}, "steps": steps}
    for path, trace in zip(paths_of(technique), (lesson, practice), strict=True):
        path.write_text(json.dumps(trace, separators=(",", ":")) + "\n", encoding="utf-8")


def turned(technique: str, find: Find) -> Find | None:
    """The same technique in a turned and relabelled copy of a puzzle, for lack of a second one."""
    wanted, random = technique_with(technique), Random(0)
    for _ in range(TURNS):
        puzzle = deduce.load(transformed(find.trace["puzzle"], random))
        hunt = Hunt("", {}, random.randrange(10**6), frozenset([technique]), CONSTRUCTED, puzzle)
        finds = [other for _, other in hunted(hunt)] or by_doing_without(puzzle, wanted).values()
        if finds and puzzle.to_json() != find.trace["puzzle"]:
            return min(finds, key=lambda each: each.rank)
    return None


class Builder:
    def __init__(self, wanted: list[Technique], executor: Executor) -> None:
        self.wanted, self._executor = wanted, executor
        self._best: dict[str, list[Find]] = {}

    def search(self, hunts: Iterable[Hunt]) -> None:
        for _, found in in_order(hunted, hunts, self._executor):
            for technique, find in () if isinstance(found, Exception) else found:
                keep(self._best, technique, find)
        self._save()

    def settle(self) -> None:
        """Make do with the techniques that have been found in only one puzzle."""
        for entry in self.wanted:
            if (finds := self._best.get(entry.id)) and (other := turned(entry.id, finds[0])):
                keep(self._best, entry.id, other)
        self._save()

    def _save(self) -> None:
        for entry in [entry for entry in self.wanted if len(self._best.get(entry.id, ())) == 2]:
            save(entry.id, *(find.trace for find in self._best[entry.id]))
            self.wanted.remove(entry)
        print(f"{len(self.wanted)} to find:", *(entry.id for entry in self.wanted[:40]), flush=True)


def build(builder: Builder, bank: Sequence[deduce.Puzzle], seconds: float, seed: int) -> None:
    """Each kind of search has a third of the time, and looks through the bank first."""
    seeds, wanted = count(seed), builder.wanted
    for licence in (ORDINARY, CONSTRUCTED, WITHOUT):
        ids = frozenset(technique.id for technique in wanted)
        builder.search(Hunt("", {}, next(seeds), ids, licence, puzzle) for puzzle in bank)
        deadline = monotonic() + seconds / 3
        while any(map(kinds_with, wanted)) and monotonic() < deadline:
            builder.search(hunts(wanted, licence, next(seeds)))
        builder.settle()


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("techniques", nargs="*")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--bank", help="puzzles that we may ship, to look through first")
    parser.add_argument("--seconds", type=float, default=1800, help="when to give up")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for path in LESSONS.rglob("*.json"):
        if all(path.stem != technique.id for technique in techniques()):
            path.unlink()
    if options.techniques:
        wanted = [entry for entry in techniques() if entry.id in options.techniques]
    else:
        wanted = [entry for entry in techniques() if options.all or not is_sound(entry)]
    with ProcessPoolExecutor(options.jobs) as executor:
        bank = deduce.load_all(options.bank) if options.bank else ()
        puzzles = [puzzle for puzzle in bank if isinstance(puzzle, deduce.Puzzle)]
        build(Builder(wanted, executor), puzzles, options.seconds, options.seed)
    if wanted:
        raise SystemExit(f"no lesson was found for {', '.join(entry.id for entry in wanted)}")


if __name__ == "__main__":
    main()
