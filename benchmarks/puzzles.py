"""The puzzles to measure on: a corpus folder's, or generated stand-ins."""

from collections.abc import Sequence
from pathlib import Path

import deduce
from deduce.genres.catalogue import offered

Sets = dict[str, list[deduce.Puzzle]]
GENERATED = 8
# Stand-ins for the sets on which the peers are compared.
ORDERS = {"sudoku-human": ("sudoku", 1), "sudoku-hard": ("sudoku", 4)}


def corpus_sets(folder: Path, names: Sequence[str], most: int | None) -> Sets:
    """Each `NAME.jsonl` of a folder; with `most`, an even sample of it."""
    sets = {}
    for path in sorted(folder.glob("*.jsonl")):
        if "." not in path.stem and (not names or path.stem in names):
            puzzles = [each for each in deduce.load_all(path) if isinstance(each, deduce.Puzzle)]
            count = min(most or len(puzzles), len(puzzles))
            sets[path.stem] = [puzzles[index * len(puzzles) // count] for index in range(count)]
    return sets


def generated_sets(names: Sequence[str], most: int | None) -> Sets:
    orders = ORDERS | {kind: (kind, 2) for kind in offered()}
    return {
        name: list(deduce.generate(kind, tier=tier, count=most or GENERATED, seed=1))
        for name, (kind, tier) in orders.items()
        if not names or name in names
    }
