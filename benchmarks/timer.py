"""Solves each puzzle on standard input with whichever deduce is on the path, and says how it went.

It uses only what every release has had, so that it can time an earlier one.
"""

import gc
import json
import sys
from collections.abc import Sequence
from time import process_time
from typing import Any, NamedTuple

import deduce


class Timing(NamedTuple):
    seconds: float
    status: str
    tier: int  # 0 unless it is solved
    steps: int
    all_steps: int  # with those inside what-ifs and chains


def all_steps(steps: Sequence[Any]) -> int:
    return sum(1 + sum(all_steps(branch.steps) for branch in step.branches) for step in steps)


def timed(text: str, max_tier: int) -> Timing | None:
    try:
        puzzle = deduce.load(text)
    except deduce.InputError:
        return None
    start = process_time()
    trace = deduce.solve(puzzle, max_tier=max_tier, timeout=600)
    seconds, steps = process_time() - start, trace.steps
    return Timing(seconds, trace.status, trace.tier or 0, len(steps), all_steps(steps))


def main() -> None:
    gc.set_threshold(50_000, 20, 100)  # as every release's commands do
    for line in sys.stdin:
        print(json.dumps(timed(*json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
