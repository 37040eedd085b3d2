"""The other solvers, from the `peers` extra. The product never imports them."""

import compileall
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from statistics import mean, median
from typing import NamedTuple

import deduce
from benchmarks.puzzlekit_text import SOLVERS


def as_line(puzzle: deduce.Puzzle) -> str:
    return "".join(puzzle.to_json()["grid"]).replace(" ", "")


def _dedoku(puzzle: deduce.Puzzle) -> Callable[[], object]:
    import dedoku

    line = as_line(puzzle)
    return lambda: dedoku.solve(line)


def _hodoku(puzzle: deduce.Puzzle) -> Callable[[], object]:
    import hodoku

    line = as_line(puzzle)
    return lambda: hodoku.Solver().solve(line)


def _puzzlekit(puzzle: deduce.Puzzle) -> Callable[[], object]:
    import puzzlekit

    def solve() -> None:
        solver = SOLVERS[puzzle.genre]
        assert solver
        result = puzzlekit.solve("\n".join(solver.lines(data)), solver.name)
        # A run that is out of time counts, at the time that it had taken.
        if not result.is_solved and result.solution_data["status"] != "Timeout":
            raise ValueError("puzzlekit finds no solution")

    data = puzzle.to_json()
    return solve


class Race(NamedTuple):
    peer: str
    # Gives the call to time, which raises ValueError for a puzzle that the peer cannot take.
    prepare: Callable[[deduce.Puzzle], Callable[[], object]] | None
    average: Callable[[Sequence[float]], float]
    target: float  # our time, as a multiple of the peer's


RACES = {
    "sudoku-human": Race("dedoku", _dedoku, mean, 1),
    "sudoku-hard": Race("hodoku-py", _hodoku, mean, 0.2),
    **{
        genre: Race("puzzlekit", _puzzlekit if solver else None, median, 1)
        for genre, solver in SOLVERS.items()
    },
}


def process_seconds(*arguments: str) -> float:
    """The CPU time of one Python process and its workers."""
    before = os.times()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def start_up_seconds(line: str, runs: int = 15) -> tuple[float, float]:
    """Ours and hodoku-py's time to start, solve, print every step and exit."""
    script = f"import hodoku\nfor step in hodoku.Solver().solve({line!r}).steps: print(step)"
    # Installing does this, as it has for the peer. A checkout may have no bytecode.
    compileall.compile_dir(deduce.__path__[0], quiet=1)
    pairs = [
        (process_seconds("-m", "deduce", "solve", line), process_seconds("-c", script))
        for _ in range(runs + 1)
    ]
    ours, theirs = zip(*pairs[1:], strict=True)  # the first run fills the disk cache
    return mean(ours), mean(theirs)
