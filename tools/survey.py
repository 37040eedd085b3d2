"""Solve a file of puzzles and report on the techniques: a contributor's workbench.

python -m tools.survey FILE                 share by tier, time, and every trace checked
python -m tools.survey FILE --spare         premises that a technique cites but does not need
python -m tools.survey FILE --mine          short what-ifs grouped by shape, to find new patterns
python -m tools.survey FILE --read 10       random steps above tier 1, with their boards
python -m tools.survey FILE --only ID -w    one puzzle's whole walkthrough
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import median
from time import process_time

import deduce
from deduce.checking.steps import FaultError, StepChecker
from deduce.core.trace import all_steps
from deduce.formats import read_puzzles
from deduce.puzzles.modelling import set_up
from deduce.render.text import write_steps, write_walkthrough

Place = tuple[deduce.Trace, int]


def solve_all(options: argparse.Namespace) -> list[deduce.Trace]:
    puzzles = [entry.puzzle for entry in read_puzzles(options.file) if entry.puzzle]
    puzzles = [each for each in puzzles if not options.only or str(each.id) in options.only]
    count = min(options.n or len(puzzles), len(puzzles))
    traces, times, checking = [], [], 0.0
    for index in range(count):
        puzzle, start = puzzles[index * len(puzzles) // count], process_time()
        limits = {"max_tier": options.max_tier, "timeout": options.timeout}
        trace = deduce.solve(puzzle, assume_unique=options.assume_unique, **limits)
        times.append(process_time() - start)
        if not options.no_check and not (verdict := deduce.check(trace)):
            step = trace.steps[verdict.step - 1] if verdict.step else None
            print(f"FAULT {puzzle.id} step {verdict.step}: {verdict.reason}\n    {step}")
        checking += process_time() - start - times[-1]
        traces.append(trace)
    shares = (100 * sum((each.tier or 7) <= top for each in traces) / count for top in range(1, 7))
    print("within tiers 1 to 6:", *(f"{share:.0f}%" for share in shares), end="; ")
    print(dict(Counter(trace.status for trace in traces)))
    print(f"median top-level steps {median(len(trace.steps) for trace in traces)};", end=" ")
    print(
        f"cpu ms: median {1000 * median(times):.0f}, mean {1000 * sum(times) / count:.0f},", end=""
    )
    print(f" most {1000 * max(times):.0f}, checking {1000 * checking / count:.0f}")
    print(dict(Counter(s.technique for trace in traces for s in trace.steps).most_common()))
    hard = [f"{t.puzzle.id}:{t.tier or t.status}" for t in traces if (t.tier or 7) > 3]
    print("above tier 3:", *hard[:30])
    return traces


def places(traces: Sequence[deduce.Trace], least_tier: int) -> Iterator[Place]:
    for trace in traces:
        yield from ((trace, n) for n, step in enumerate(trace.steps, 1) if step.tier >= least_tier)


def show(place: Place) -> None:
    print(f"\n--- {place[0].puzzle.id}")
    write_steps(place[0], [place[1]], sys.stdout)


def report_spare_premises(traces: Sequence[deduce.Trace], most: int = 25) -> None:
    seen: Counter[str] = Counter()
    spare = defaultdict(list)
    for trace in traces:
        checker = StepChecker(set_up(trace.puzzle).model)
        for step in all_steps(trace.steps):
            if step.tier <= 3 and seen[step.technique] < most:
                seen[step.technique] += 1
                if premise := next(_spare_premises(checker, step), None):
                    spare[step.technique].append(f"{premise} in {trace.puzzle.id}: {step.text}")
    for technique, cases in spare.items():
        print(f"{technique}: a spare premise in {len(cases)} of {seen[technique]}, e.g. {cases[0]}")


def _spare_premises(checker: StepChecker, step: deduce.Step) -> Iterator[str]:
    constraints, conclusions = (
        checker.constraints(step.constraints),
        checker.facts(step.conclusions),
    )
    for premise in step.premises:
        others = checker.facts([other for other in step.premises if other != premise])
        try:
            checker.prove(constraints, others, conclusions, step.tier)
        except FaultError:
            continue
        yield premise


def mine(traces: Sequence[deduce.Trace], shapes: int) -> None:
    """A what-if's shape is its techniques, in order, and the kind of constraint that it breaks."""
    groups: dict[str, list[Place]] = defaultdict(list)
    for trace, number in places(traces, 4):
        for branch in trace.steps[number - 1].branches[:1]:
            kinds = [word for name in branch.constraints[:1] for word in name.split()]
            ending = " ".join(word for word in kinds if not any(map(str.isdigit, word)))
            shape = " > ".join([*(step.technique for step in branch.steps), f"[{ending}]"])
            groups[shape].append((trace, number))
    ranked = sorted(groups.items(), key=lambda group: (-len(group[1]), len(group[0])))
    for shape, found in ranked[:20]:
        print(f"{len(found):4} {shape[:200]}")
    for _, found in ranked[:shapes]:
        show(found[0])


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("file")
    parser.add_argument("-n", type=int, help="an even sample of this many puzzles")
    parser.add_argument("--only", nargs="+", metavar="ID")
    parser.add_argument("--max-tier", type=int, default=6)
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--assume-unique", action="store_true")
    parser.add_argument("--no-check", action="store_true")
    parser.add_argument("--spare", action="store_true")
    parser.add_argument("--mine", type=int, nargs="?", const=3, metavar="SHOWN")
    parser.add_argument("--read", type=int, default=0, metavar="STEPS")
    parser.add_argument("-w", "--walkthrough", action="store_true")
    options = parser.parse_args()
    traces = solve_all(options)
    if options.spare:
        report_spare_premises(traces)
    if options.mine is not None:
        mine(traces, options.mine)
    hard = list(places(traces, 2))
    for place in Random(0).sample(hard, min(options.read, len(hard))):
        show(place)
    for trace in traces if options.walkthrough else ():
        write_walkthrough(trace, sys.stdout)


if __name__ == "__main__":
    main()
