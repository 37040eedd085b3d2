"""Measure the score at which "easy" ends in each genre, for deduce/data/pars.json.

    python -m tools.pars CORPUS

Then run `tools.draw_genres`, which gives each genre's bands in docs/genres.md.
"""

import json
from argparse import ArgumentParser
from math import inf, log2
from pathlib import Path

import deduce
from deduce.rating.grades import CELLS, PARS, cells_of, kinds_of
from tools.calibrate import FLAWED

SAMPLE = 32  # puzzles of one genre


def scaled_score(puzzle: deduce.Puzzle) -> float:
    """Only the lowest quarter matters, so a puzzle that needs a chain is not worked out."""
    score = deduce.rate(puzzle, max_tier=3).score
    return inf if score is None else score - log2(cells_of(puzzle) / CELLS)


def main() -> None:
    parser = ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, help="a folder of SET.jsonl files")
    puzzles: dict[str, list[deduce.Puzzle]] = {}
    for file in sorted(parser.parse_args().corpus.glob("*.jsonl")):
        if not file.name.startswith(FLAWED) and ".expected" not in file.name:
            for puzzle in deduce.load_all(file):
                if isinstance(puzzle, deduce.Puzzle) and len(kinds := kinds_of(puzzle)) == 1:
                    puzzles.setdefault(kinds[0], []).append(puzzle)
    pars = {}
    for kind, every in sorted(puzzles.items()):
        scores = sorted(map(scaled_score, every[:: 1 + (len(every) - 1) // SAMPLE]))
        if (par := scores[len(scores) // 4]) < inf and len(scores) > 3:
            pars[kind] = round(par, 1)
        print(kind, len(scores), pars.get(kind))
    PARS.write_text(json.dumps(pars, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
