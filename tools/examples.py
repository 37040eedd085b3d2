"""Set the bundled examples and practice rounds again.

Run it from the project's root, as `python -m tools.examples [NAME...]`, and then run
`tools.draw_genres` and `tools.reference`. The examples that have an author are only laid out.
"""

import json
import sys
from collections.abc import Sequence

import deduce
from deduce.cli.round import ROUNDS as ROUND_FOLDER
from deduce.core.puzzle import Json
from deduce.engine.plan import techniques_for
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import FOLDER
from deduce.puzzles.grids import grids_of
from deduce.puzzles.modelling import set_up
from tools.draw_genres import sample

SECONDS = 600
HARD_STEPS = 6  # about as many steps above tier 1 as make a pleasant first puzzle

# Title, size, tier, and the number of puzzles to choose from.
SET_EXAMPLES = {
    "no-touch": ("Elbow Room", None, 2, 4),
    "non-consecutive": ("Mind the Gap", None, 2, 2),
    "kropki": ("Dot to Dot", None, 2, 4),
    "clone": ("Double Take", None, 2, 4),
    "anti-diagonal": ("Three's Company", None, 2, 4),
    "odd-sums": ("Odd Lots", None, 2, 4),
    "capsules": ("One a Day", None, 2, 1),
    "parquet": ("Dance Floor", None, 2, 3),
    "thermo": ("Running a Temperature", None, 2, 4),
    "diagonal": ("Crossed Swords", None, 2, 4),
    "anti-knight": ("Stable Manners", None, 2, 4),
    "extra-regions": ("Bay Windows", None, 2, 4),
    "odd-even": ("Round Pegs", None, 2, 4),
    "xv": ("Roman Holiday", None, 2, 4),
    "greater-than": ("Pecking Order", None, 2, 3),
    "renban": ("All in a Row", None, 2, 4),
    "whispers": ("Keep Your Distance", None, 2, 4),
    "palindrome": ("Never Odd or Even", None, 2, 4),
    "between": ("Middle Ground", None, 2, 4),
    "quadruple": ("Four Corners", None, 2, 4),
    "sukaku": ("Pencilled In", None, 2, 2),
    "jigsaw": ("Crazy Paving", None, 2, 4),
    "killer": ("Small Change", None, 2, 4),
    "arrow": ("Quiver", None, 2, 4),
    "little-killer": ("Slantwise", None, 2, 4),
    "sandwich": ("Packed Lunch", None, 2, 4),
    "kakuro": ("Cross Purposes", 8, 2, 8),
    "japanese-sums": ("Abacus", 6, 2, 20),
    "doppelblock": ("Bookends", 6, 2, 8),
    "cave": ("Lantern", 7, 2, 10),
    "yin-yang": ("Ebb and Flow", 7, 2, 10),
    "nurikabe": ("Archipelago", 7, 2, 6),
    "tapa": ("Garden Wall", 7, 2, 10),
    "kurodoko": ("Lookout", 7, 2, 10),
    "heyawake": ("Open Plan", 6, 3, 6),
    "akari": ("Night Watch", 8, 2, 10),
    "star-battle": ("Twin Stars", 9, 3, 3),
    "skyscrapers": ("Downtown", 5, 2, 10),
    "masyu": ("Necklace", 8, 2, 10),
    "railway": ("Branch Line", 7, 2, 16),
    "slitherlink": ("Ring Fence", 7, 2, 16),
    "yajilin": ("Signposts", 8, 2, 16),
    "underground": ("Rush Hour", 5, 2, 16),
    "tiger": ("Undergrowth", 7, 2, 16),
    "persistence-shade": ("Light and Shadow", 6, 2, 8),
    "persistence-loop": ("Return Ticket", 7, 2, 16),
    "persistence-sums": ("Carried Over", 6, 2, 8),
    "persistence-network": ("Night Train", 6, 2, 12),
}

# Kind, size, tier, each grid's points, and a pair's malus.
Slot = tuple[str, int | None, int, Sequence[int], int]
ROUNDS: dict[str, tuple[str, list[Slot]]] = {
    "sudoku-gp": (
        "Practice round after the Sudoku GP 2016, round 4",
        [
            ("sudoku", None, 1, [15], 0),
            ("sudoku", None, 2, [19], 0),
            ("sudoku", None, 2, [27], 0),
            ("sudoku", None, 3, [29], 0),
            ("sudoku", None, 3, [39], 0),
            ("no-touch", None, 2, [33], 0),
            ("non-consecutive", None, 2, [36], 0),
            ("capsules", None, 2, [27], 0),
            ("parquet", None, 2, [54], 0),
            ("kropki", None, 3, [92], 0),
            ("clone", None, 3, [64], 0),
            ("anti-diagonal", None, 3, [82], 0),
            ("odd-sums", None, 3, [83], 0),
        ],
    ),
    "puzzle-gp": (
        "Practice round after the German round of the Puzzle GP 2023",
        [
            ("cave", 8, 2, [27], 0),
            ("yin-yang", 6, 2, [9], 0),
            ("railway", 8, 2, [23], 0),
            ("masyu", 10, 2, [35], 0),
            ("japanese-sums", 6, 2, [37], 0),
            ("doppelblock", 6, 3, [48], 0),
            ("underground", 7, 3, [132], 0),
            ("tiger", 8, 2, [26], 0),
            ("persistence-shade", 6, 2, [28, 29], 23),
            ("persistence-loop", 7, 2, [37, 37], 31),
            ("persistence-sums", 6, 3, [82, 89], 76),
            ("persistence-network", 7, 3, [173, 115], 108),
        ],
    ),
}


def marked(puzzle: deduce.Puzzle) -> Json:
    """A puzzle file with marks for its answer key, and no id."""
    data = puzzle.to_json()
    del data["id"]
    for half, grid in zip(data.get("puzzles", [data]), grids_of(puzzle), strict=True):
        rows, cols = grid.size
        if half["genre"] == "underground":
            half["answer"] = {"dots": [f"r{2 + 2 * c % (rows - 2)}c{c + 1}" for c in range(cols)]}
        elif half["genre"] != "tiger":
            half["answer"] = {"rows": [2, rows - 1]}
    return data


def merit(puzzle: deduce.Puzzle) -> tuple[int, int]:
    """A genre's techniques are read off its example, so first of all it must have room for them."""
    hard = [step.technique for step in deduce.solve(puzzle).steps if step.tier > 1]
    room = sum(not each.unique for each in techniques_for(set_up(puzzle).model))
    return room, 2 * len(set(hard)) - abs(len(hard) - HARD_STEPS)


def example(kind: str) -> Json:
    path = FOLDER / f"{kind}.json"
    present: Json = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    if "author" in present:
        return present
    title, size, tier, count = SET_EXAMPLES[kind]
    made = deduce.generate(kind, size=size, tier=tier, count=count, seed=1, timeout=SECONDS)
    return {"title": title} | marked(max(made, key=merit))


def practice_round(name: str) -> Json:
    title, slots = ROUNDS[name]
    puzzles = []
    for slot in slots:
        kind, size, tier, points, malus = slot
        # Of puzzles that are ordered alike, the one with the higher score gets more points.
        alike = sorted(other for other in slots if other[:3] == slot[:3])
        seed = 2 + slots.index(alike[0])  # With one seed, related genres share their solution.
        made = deduce.generate(
            kind, size=size, tier=tier, count=len(alike), seed=seed, timeout=SECONDS
        )
        data = marked(
            sorted(made, key=lambda each: deduce.rate(each).score or 0)[alike.index(slot)]
        )
        for half, worth in zip(data.get("puzzles", [data]), points, strict=True):
            half["points"] = worth
        puzzles.append(data | ({"malus": malus} if malus else {}))
    return {"title": title, "puzzles": puzzles}


def main() -> None:
    for name in sys.argv[1:] or (*offered(styles=True), *ROUNDS):
        folder, make = (ROUND_FOLDER, practice_round) if name in ROUNDS else (FOLDER, example)
        path = folder / f"{name}.json"
        path.write_text(sample(make(name)) + "\n", encoding="utf-8")
        print(path.name, flush=True)


if __name__ == "__main__":
    main()
