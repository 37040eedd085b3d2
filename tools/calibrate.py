"""Fit the score's weights to human solving times, and report how well the score does.

python -m tools.calibrate CORPUS

The folder holds `SET.jsonl` and `SET.expected.jsonl`, whose lines have an `id` and `labels`:
`human_seconds` in sudoku-human, `se` in sudoku-rated and sudoku-hard, `level` in masyu-graded.
"""

import json
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random
from statistics import correlation, mean
from typing import Any

import deduce
from deduce.engine.budget import Budget
from deduce.engine.plan import Options
from deduce.rating import waves_of
from deduce.rating.effort import WEIGHTS, Weights, score_of
from deduce.rating.waves import Wave
from tests.symmetry import transformed

Sample = tuple[list[Wave], Any]
FOLDS = 5
FLAWED = ("open", "broken")  # the sets of puzzles without one solution
STABILITY_STRIDE = 20
CHOICES = {
    "hidden": (0.05, 0.1, 0.15, 0.2, 0.3, 0.5),
    "crowding": (0.5, 1.0, 1.5, 2.0),
    "pattern": (1.0, 2.0, 4.0),  # no pattern is easier to find than a lone basic move
    "growth": (4.0, 8.0, 12.0, 16.0, 24.0),
}


def samples(folder: Path, name: str, label: str) -> list[Sample]:
    lines = (folder / f"{name}.expected.jsonl").read_text(encoding="utf-8").splitlines()
    labels = {row["id"]: row["labels"][label] for row in map(json.loads, lines)}
    traces = deduce.solve_all(deduce.load_all(folder / f"{name}.jsonl"))
    return [
        (waves_of(trace, Options(), Budget()), labels[trace.puzzle.id])
        for trace in traces
        if isinstance(trace, deduce.Trace)
    ]


def spearman(first: Sequence[float], second: Sequence[float]) -> float:
    def ranks(values: Sequence[float]) -> list[int]:
        ordered = sorted(values)
        return [bisect_left(ordered, value) + bisect_right(ordered, value) for value in values]

    return correlation(ranks(first), ranks(second))


def scores(data: Sequence[Sample], weights: Weights) -> list[float]:
    return [score_of(waves, weights) for waves, _ in data]


def agreement(data: Sequence[Sample], weights: Weights) -> float:
    return spearman(scores(data, weights), [label for _, label in data])


def fitted(sets: Sequence[Sequence[Sample]]) -> Weights:
    """The weights that agree best with all the sets together.

    Too few of the timed puzzles are hard for them alone to say how effort grows with the tier.
    """
    grid = (Weights(*values) for values in product(*map(CHOICES.__getitem__, Weights._fields)))
    return max(grid, key=lambda weights: sum(agreement(data, weights) for data in sets))


def cross_validated(sets: Sequence[Sequence[Sample]]) -> list[float]:
    """For each set, the mean agreement on a fold, with weights fitted on the other folds."""
    shuffled = [Random(0).sample(data, len(data)) for data in sets]
    figures = []
    for fold in range(FOLDS):
        rests = [[it for i, it in enumerate(data) if i % FOLDS != fold] for data in shuffled]
        weights = fitted(rests)
        figures.append([agreement(data[fold::FOLDS], weights) for data in shuffled])
    return [mean(each) for each in zip(*figures, strict=True)]


def stability(folder: Path) -> str:
    """Rate an even share of the whole corpus twice: as it is, and turned and relabelled."""
    names = {path.name.split(".")[0] for path in folder.glob("*.jsonl")}
    files = (folder / f"{name}.jsonl" for name in sorted(names) if not name.startswith(FLAWED))
    puzzles = [puzzle for path in files for puzzle in deduce.load_all(path)][::STABILITY_STRIDE]
    random, same_tier, close = Random(0), 0, 0
    for puzzle in puzzles:
        one, other = deduce.rate(puzzle), deduce.rate(transformed(puzzle.to_json(), random))
        same_tier += one.tier == other.tier
        close += abs(one.score - other.score) <= 0.05 * one.score
    count = len(puzzles)
    return (
        f"{count} puzzles: same tier {same_tier / count:.1%}, score within 5% {close / count:.1%}"
    )


def main() -> None:
    if len(sys.argv) != 2 or not (folder := Path(sys.argv[1])).is_dir():
        sys.exit(__doc__)
    human = samples(folder, "sudoku-human", "human_seconds")
    rated = [*samples(folder, "sudoku-rated", "se"), *samples(folder, "sudoku-hard", "se")]
    sets = {"human times": human, "Sudoku Explainer": rated}
    print(f"best fit: {fitted([human, rated])}\nin use:   {WEIGHTS}")
    for (name, data), held_out in zip(sets.items(), cross_validated([human, rated]), strict=True):
        print(f"{name}, {len(data)} puzzles: Spearman {agreement(data, WEIGHTS):.3f} in use,")
        print(f"  {held_out:.3f} cross-validated in {FOLDS} folds")
    graded = samples(folder, "masyu-graded", "level")
    easy, tricky = (scores([s for s in graded if s[1] == it], WEIGHTS) for it in ("easy", "tricky"))
    above = sum(harder > easier for harder, easier in product(tricky, easy))
    print(f"Masyu: tricky above easy in {above / len(easy) / len(tricky):.1%} of pairs")
    print(f"Turned and relabelled, {stability(folder)}")


if __name__ == "__main__":
    main()
