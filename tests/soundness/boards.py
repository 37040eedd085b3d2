"""Small random puzzles of every kind, with no solution, one, or many.

Most are read off a solution that the reference found on a blank board.
"""

from deduce.puzzles.examples import example  # only for the tilings of Capsules and Parquet

from . import marked, placed, summed
from .drafting import any_solution, blank, outside, shape, shown, some, twin_regions
from .lined import masyu, railway, slitherlink, tiger, underground, yajilin
from .reference.digits import (
    consecutive,
    double,
    is_number,
    is_odd,
    sum_between_blocks,
)
from .reference.grids import (
    edges,
    grid_of,
    name,
    run_sums,
    tokens,
)
from .shaded import cave, heyawake, kurodoko, nurikabe, tapa, yin_yang

VARIANTS = ["no-touch", "non-consecutive", "kropki", "clone", "anti-diagonal", "odd-sums"]
CLUES = summed.CLUES | marked.CLUES
VARIANTS += ["diagonal", "anti-knight", *CLUES]
SHARING_A_FIELD = [{"sandwich", "odd-sums"}, {"diagonal", "anti-diagonal"}]


def jigsaw(rng, size):
    """Regions made by trading squares between the rows of a Latin square. They may be ragged."""
    regions = {(r, c): r for r, c in blank(size, size)}
    for _ in range(size * 2):
        r, digit = rng.randrange(size - 1), rng.randrange(size)
        a, b = (r, (digit - r) % size), (r + 1, (digit - r - 1) % size)
        regions[a], regions[b] = regions[b], regions[a]
    return grid_of(regions)


def sudoku(rng, genre, also=(), size=None, ragged=False):
    genres = {genre, *also}
    tight = genres & {"no-touch", "non-consecutive", "anti-diagonal"}
    size = size or (6 if tight else rng.choice([4, 6, 6]))
    puzzle = {"genre": genre, "grid": grid_of(blank(size, size))}
    puzzle |= {"also": list(also)} if also else {}
    if genre in ("capsules", "parquet"):
        tiled = example(genre).to_json()
        puzzle |= {field: tiled[field] for field in ("tiles", "regions")}
        puzzle["grid"] = grid_of(dict.fromkeys(tokens(tiled["grid"]), "."))
    puzzle |= {"regions": jigsaw(rng, size)} if ragged else {}
    board = tokens(puzzle["grid"])
    if genres & {"anti-diagonal", "diagonal"}:
        puzzle["diagonals"] = rng.choice([["main"], ["anti"], ["main", "anti"]])
    if not (filling := any_solution(puzzle | {"negative": False}, rng)):
        return None
    if "kropki" in genres:
        puzzle |= dots(rng, filling)
    if "odd-sums" in genres:
        puzzle |= outside(rng, filling, lambda values: run_sums(values, is_odd))
    for rule in sorted(genres & CLUES.keys()):
        puzzle |= CLUES[rule](rng, filling)
    if "clone" in genres:
        squares = list(board)
        twins = twin_regions(
            rng, squares, squares, lambda a, b: a != b and filling[a] == filling[b]
        )
        puzzle["shaded"] = twins
    share = rng.uniform(0.25, 0.45) if genres == {"sudoku"} else rng.uniform(0.05, 0.3)
    return puzzle | {"grid": shown(rng, board, filling, share)}, filling


def dots(rng, filling):
    negative, found = rng.random() < 0.5, {"white": [], "black": []}
    for a, b in some(rng, edges(filling), 1 if negative else 0.6):
        tests = {"white": consecutive, "black": double}
        if colours := [colour for colour in tests if tests[colour](filling[a], filling[b])]:
            found[rng.choice(colours)].append(f"{name(a)}-{name(b)}")
    return found | {"negative": negative and rng.choice([True, True, "white", "black"])}


def jigsaw_sudoku(rng):
    size = rng.randint(4, 6)
    board = blank(size, size)
    puzzle = {"genre": "sudoku", "grid": grid_of(board), "regions": jigsaw(rng, size)}
    if filling := any_solution(puzzle, rng):
        return puzzle | {"grid": shown(rng, board, filling, rng.uniform(0.1, 0.4))}, filling
    return None


def combined(rng):
    genre, *also = rng.sample(VARIANTS, rng.randint(2, 3))
    if any(rivals <= {genre, *also} for rivals in SHARING_A_FIELD):
        return None
    return sudoku(rng, genre, also)


def mixed(rng, ragged=False):
    """Several rules whose clues are read off a solution, and at times one on the whole grid."""
    genre, *also = rng.sample(sorted(CLUES), rng.randint(2, 4))
    also += rng.choice([[], [], ["kropki"], ["diagonal"], [] if ragged else ["anti-knight"]])
    return sudoku(rng, genre, also, rng.choice([4, 5, 6]) if ragged else 6, ragged)


def japanese_sums(rng):
    board = shape(rng, 5)
    digits = rng.choice([[1, 2, 3], [1, 2, 3, 4], rng.sample(range(1, 13), 4), [2]])
    puzzle = {"genre": "japanese-sums", "digits": digits, "grid": grid_of(board)}
    filling = any_solution(puzzle, rng)

    def clue(values):
        return [total if rng.random() < 0.8 else "?" for total in run_sums(values, is_number)]

    grid = shown(rng, board, filling, rng.choice([0, 0.15]))
    return puzzle | outside(rng, filling, clue) | {"grid": grid}, filling


def doppelblock(rng):
    size = rng.choice([4, 5, 5, 6])
    board = blank(size, size)
    puzzle = {"genre": "doppelblock", "grid": grid_of(board)}
    if not (filling := any_solution(puzzle, rng)):
        return None
    grid = shown(rng, board, filling, 0.25 if size == 6 else rng.choice([0, 0.1]))
    return puzzle | outside(rng, filling, sum_between_blocks) | {"grid": grid}, filling


def pair(rng, *makers):
    made = [planted(maker, rng) for maker in makers]
    halves, fillings = zip(*made, strict=True)
    free = [
        [at for at, token in tokens(half["grid"]).items() if token in ".#+" or not is_loop(half)]
        for half in halves
    ]
    if not all(free):
        return None
    regions = [[], []]
    for _ in range(2):
        twins = twin_regions(rng, *free, lambda a, b: fillings[0][a] == fillings[1][b])
        # Two regions of one shape would have to agree with each other as well.
        if twins and all(len(twins[0]) != len(region) for region in regions[0]):
            regions = [[*side, twin] for side, twin in zip(regions, twins, strict=True)]
    puzzles = [half | {"highlight": side} for half, side in zip(halves, regions, strict=True)]
    filling = {(side, at): one[at] for side, one in enumerate(fillings) for at in one}
    return {"genre": "persistence", "puzzles": puzzles}, filling


def is_loop(half):
    return half["genre"] in ("masyu", "railway")


MAKERS = {
    **{g: lambda rng, g=g: sudoku(rng, g) for g in ["sudoku", "capsules", "parquet", *VARIANTS]},
    "sudoku-9x9": lambda rng: sudoku(rng, "sudoku", size=9),
    "jigsaw": jigsaw_sudoku,
    "also": combined,
    "also-clued": mixed,
    "also-jigsaw": lambda rng: mixed(rng, ragged=True),
    "also-tiled": lambda rng: sudoku(rng, "capsules", [rng.choice(["kropki", "clone"])]),
    "japanese-sums": japanese_sums,
    "doppelblock": doppelblock,
    "kakuro": summed.kakuro,
    "cave": cave,
    "yin-yang": yin_yang,
    "nurikabe": nurikabe,
    "tapa": tapa,
    "kurodoko": kurodoko,
    "heyawake": heyawake,
    "akari": placed.akari,
    "star-battle": placed.star_battle,
    "skyscrapers": placed.skyscrapers,
    "masyu": masyu,
    "railway": railway,
    "slitherlink": slitherlink,
    "yajilin": yajilin,
    "underground": underground,
    "tiger": tiger,
    "persistence-shade": lambda rng: pair(rng, cave, yin_yang),
    "persistence-loop": lambda rng: pair(rng, railway, masyu),
    "persistence-sums": lambda rng: pair(rng, japanese_sums, doppelblock),
    "persistence-network": lambda rng: pair(rng, underground, tiger),
}


def planted(maker, rng):
    while not (made := maker(rng)):
        pass
    return made


def random_puzzle(kind, rng):
    """A puzzle that has at least one solution."""
    return planted(MAKERS[kind], rng)[0]


def mistyped(puzzle, rng):
    """The puzzle with one square of a grid changed, which often leaves it with no solution."""
    if puzzle["genre"] == "persistence":
        halves = list(puzzle["puzzles"])
        side = rng.randrange(2)
        halves[side] = mistyped(halves[side], rng)
        return puzzle | {"puzzles": halves}
    board = tokens(puzzle["grid"])
    typos = {
        "cave": "234",
        "yin-yang": "bw",
        "masyu": "bw",
        "railway": "#+",
        "slitherlink": "0123",
        "yajilin": ["#", "1N", "2E", "0S"],
        "tiger": "#.",
        "underground": ["x", "NS", "ESW"],
        "doppelblock": "x12",
        "kakuro": ["#", "7\\", "\\12"],
        "japanese-sums": ["x", *puzzle.get("digits", [])],
    }.get(puzzle["genre"], "1234")
    at = rng.choice([at for at in board if board[at] in ".#"] or list(board))
    return puzzle | {"grid": grid_of(board | {at: rng.choice(typos)})}
