"""This source against an earlier release's. Each has a process, and they take turns."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import deduce
from benchmarks import timer
from benchmarks.puzzles import Sets
from benchmarks.timer import Timing

TARGETS = {
    "sudoku-hard": 0.5,
    "sudoku-extreme": 0.5,
    "non-consecutive": 0.25,
    "doppelblock-made": 0.25,
    "broken": 0.25,
}
MOST_CELLS, SLOW_SECONDS = 400, (3, 10)  # for the puzzles of the other sets
HEADS = (
    *("set", "puzzles", "our ms", "their ms", "ratio", "target", "tier lower", "tier higher"),
    *("other verdict", "our steps", "their steps", "ours with inner", "theirs with inner"),
)
Pair = tuple[Timing, Timing]  # ours and theirs


class Release:
    """The deduce in some folder, in a process of its own."""

    def __init__(self, source: Path) -> None:
        command, pipe = [sys.executable, timer.__file__], subprocess.PIPE
        environment = os.environ | {"PYTHONPATH": str(source)}
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, text=True, env=environment
        )

    def timed(self, puzzle: deduce.Puzzle, max_tier: int = 6) -> Timing | None:
        """None if the release cannot take the puzzle."""
        assert self._process.stdin and self._process.stdout
        print(json.dumps([json.dumps(puzzle.to_json()), max_tier]), file=self._process.stdin)
        self._process.stdin.flush()
        answer = json.loads(self._process.stdout.readline())
        return answer and Timing(*answer)

    def close(self) -> None:
        self._process.communicate()


def _pairs(ours: Release, theirs: Release, puzzles: Sequence[deduce.Puzzle]) -> list[Pair | None]:
    for release in ours, theirs:  # The first puzzle of a set pays for most of its imports.
        release.timed(puzzles[0], max_tier=2)
    pairs = ((old, old and ours.timed(it)) for it in puzzles for old in [theirs.timed(it)])
    return [(new, old) if new and old else None for old, new in pairs]


def _cells(puzzle: deduce.Puzzle) -> int:
    data = puzzle.to_json()
    return sum(len(row.split()) for grid in data.get("puzzles", [data]) for row in grid["grid"])


def _row(name: str, pairs: Sequence[Pair]) -> Sequence[object]:
    ours, theirs = (sum(it.seconds for it in side) for side in zip(*pairs, strict=True))
    alike = [(new, old) for new, old in pairs if new.status == old.status]
    solved = [(new, old) for new, old in alike if new.status == "solved"]
    return (
        *(f"`{name}`", len(pairs), f"{1000 * ours:,.0f}", f"{1000 * theirs:,.0f}"),
        *(f"{ours / theirs:.2f}", TARGETS.get(name, "")),
        sum(new.tier < old.tier for new, old in solved),
        sum(new.tier > old.tier for new, old in solved),
        len(pairs) - len(alike),
        *(sum(pair[side].steps for pair in solved) for side in (0, 1)),
        *(sum(pair[side].all_steps for pair in solved) for side in (0, 1)),
    )


class Comparison:
    """`set_rows` does the work, and `slow_rows` then sums up the sets that have no target."""

    def __init__(self, earlier: Path) -> None:
        self._theirs = Release(earlier)
        self._ours = Release(Path(deduce.__file__).parent.parent)
        self._others: list[Pair] = []

    def set_rows(self, sets: Sets) -> Iterator[Sequence[object]]:
        """A puzzle that the earlier release cannot read is left out."""
        for name, puzzles in sets.items():
            pairs = _pairs(self._ours, self._theirs, puzzles) if puzzles else []
            if name not in TARGETS:
                sized = zip(pairs, map(_cells, puzzles), strict=True)
                self._others += [pair for pair, cells in sized if pair and cells <= MOST_CELLS]
            if any(pairs):
                yield _row(name, [*filter(None, pairs)])

    def slow_rows(self) -> Iterator[Sequence[object]]:
        for limit in SLOW_SECONDS:
            slow = (sum(pair[side].seconds > limit for pair in self._others) for side in (0, 1))
            yield f"over {limit} s, of {len(self._others)}", *slow

    def close(self) -> None:
        self._ours.close()
        self._theirs.close()
