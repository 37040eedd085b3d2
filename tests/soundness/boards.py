"""Small random puzzles of every kind, with no solution, one, or many.

Most are read off a solution that the reference found on a blank board.
"""

from itertools import product

from deduce.puzzles.examples import example  # only for the tilings of Capsules and Parquet

from . import marked, placed, summed
from .reference import first_solutions, problem
from .reference.digits import (
    consecutive,
    double,
    is_number,
    is_odd,
    sum_between_blocks,
)
from .reference.grids import (
    edges,
    flood,
    grid_of,
    name,
    neighbours,
    rows_and_cols,
    run_sums,
    step,
    tokens,
)
from .reference.lines import STRAIGHTS, TURNS, kind, pointed_at, tiger_walks, tour
from .reference.shading import islands_of, runs_around, seen_from

VARIANTS = ["no-touch", "non-consecutive", "kropki", "clone", "anti-diagonal", "odd-sums"]
CLUES = summed.CLUES | marked.CLUES
VARIANTS += ["diagonal", "anti-knight", *CLUES]
SHARING_A_FIELD = [{"sandwich", "odd-sums"}, {"diagonal", "anti-diagonal"}]
PATIENCE = 1500


def some(rng, items, share):
    return [item for item in items if rng.random() < share]


def blank(rows, cols):
    return dict.fromkeys(product(range(rows), range(cols)), ".")


def shape(rng, most):
    """Usually a full-sized board; now and then a sliver."""
    least = 1 if rng.random() < 0.2 else most - 2
    return blank(rng.randint(least, most), rng.randint(least, most))


def any_solution(puzzle, rng, patience=PATIENCE):
    found, _ = first_solutions(problem(puzzle), 1, rng, patience)
    return found[0] if found else None


def shown(rng, board, clues, share):
    return grid_of(board | {at: clues[at] for at in some(rng, clues, share)})


def outside(rng, filling, read):
    share = rng.choice([0.5, 0.8, 1])
    return {
        field: [read([filling[at] for at in line]) if rng.random() < share else None for line in of]
        for field, of in zip(("rows", "cols"), rows_and_cols(filling), strict=True)
    }


def twin_regions(rng, one, other, alike):
    """A region of each board, of one shape, in which `alike` holds square by square."""
    best = [], []
    for _ in range(12):
        a, b = rng.choice(one), rng.choice(other)
        moved = {at: (at[0] + b[0] - a[0], at[1] + b[1] - a[1]) for at in one}
        fits = {at for at in one if moved[at] in other and alike(at, moved[at])}
        region = sorted(flood([a], lambda at, fits=fits: neighbours(at, fits)) & fits)[:6]
        if len(region) > len(best[0]):
            best = region, [moved[at] for at in region]
    return [[*map(name, region)] for region in best if region]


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


def cave(rng):
    board = shape(rng, 6)
    seeds = {"genre": "cave", "grid": shown(rng, board, dict.fromkeys(board, "?"), 0.3)}
    if not (filling := any_solution(seeds, rng)):
        return None
    whites = [at for at in board if filling[at] == "w"]
    clues = {at: seen_from(at, whites) if rng.random() < 0.9 else "?" for at in whites}
    return {"genre": "cave", "grid": shown(rng, board, clues, rng.uniform(0.2, 0.6))}, filling


def yin_yang(rng):
    board = shape(rng, 6)
    if not (filling := any_solution({"genre": "yin-yang", "grid": grid_of(board)}, rng)):
        return None
    grid = shown(rng, board, filling, rng.uniform(0.1, 0.4))
    return {"genre": "yin-yang", "grid": grid}, filling


def nurikabe(rng):
    board = shape(rng, 6)
    seeds = tokens(shown(rng, board, dict.fromkeys(board, "?"), 0.1))
    if not (filling := any_solution({"genre": "tapa", "grid": grid_of(board)}, rng)):
        return None
    islands = islands_of({at for at in board if filling[at] == "w"})
    clues = {rng.choice(it): "?" if seeds[it[0]] == "?" else len(it) for it in islands}
    return {"genre": "nurikabe", "grid": grid_of(board | clues)}, filling


def tapa(rng):
    board = shape(rng, 6)
    if not (filling := any_solution({"genre": "tapa", "grid": grid_of(board)}, rng)):
        return None
    blacks = [at for at in board if filling[at] == "b"]
    clues = {
        at: ",".join(
            "?" if run and rng.random() < 0.1 else str(run) for run in runs_around(at, blacks)
        )
        for at in board
        if at not in blacks
    }
    return {"genre": "tapa", "grid": shown(rng, board, clues, rng.uniform(0.2, 0.6))}, filling


def kurodoko(rng):
    board = shape(rng, 6)
    if not (filling := any_solution({"genre": "kurodoko", "grid": grid_of(board)}, rng)):
        return None
    whites = [at for at in board if filling[at] == "w"]
    clues = {at: seen_from(at, whites) if rng.random() < 0.9 else "?" for at in whites}
    return {"genre": "kurodoko", "grid": shown(rng, board, clues, rng.uniform(0.15, 0.4))}, filling


def heyawake(rng):
    """Rectangles are painted over one another, so a room may have any shape."""
    board = shape(rng, 6)
    rooms = dict.fromkeys(board, 0)
    for label in range(1, rng.randint(2, 10)):
        (top, left), (rows, cols) = rng.choice(list(board)), rng.choices([1, 2, 2, 3, 3], k=2)
        rooms |= {(top + r, left + c): label for r, c in blank(rows, cols)}
    groups = ({at for at in board if rooms[at] == label} for label in sorted({*rooms.values()}))
    pieces = [piece for group in groups for piece in islands_of(group)]
    regions = grid_of({at: number for number, piece in enumerate(pieces) for at in piece})
    puzzle = {"genre": "heyawake", "grid": grid_of(board), "regions": regions}
    if not (filling := any_solution(puzzle, rng)):
        return None
    clues = {rng.choice(piece): sum(filling[at] == "b" for at in piece) for piece in pieces}
    return puzzle | {"grid": shown(rng, board, clues, rng.uniform(0.5, 1))}, filling


def drawing(rng, board, crossings):
    """A loop that fills much of the board, and that crosses itself at the squares given."""
    holes = dict.fromkeys(some(rng, board, rng.choice([0, 0.08, 0.2])), "#")
    puzzle = {"genre": "railway", "grid": grid_of(board | holes | dict.fromkeys(crossings, "+"))}
    return any_solution(puzzle, rng, 150)


def masyu(rng):
    board = shape(rng, 6)
    if not (filling := drawing(rng, board, [])):
        return None
    loop = tour(filling, next(at for at in board if filling[at] != "x"))
    pearls = {}
    for before, at, after in zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True):
        turns = [filling[other] in TURNS for other in (before, after)]
        if any(turns) == (filling[at] in STRAIGHTS):
            pearls[at] = "w" if any(turns) else "b"
    return {"genre": "masyu", "grid": shown(rng, board, pearls, rng.uniform(0.3, 1))}, filling


def slitherlink(rng):
    board = shape(rng, 5)
    if not (filling := any_solution({"genre": "slitherlink", "grid": grid_of(board)}, rng, 150)):
        return None
    sides = {at: sum(filling.get(step(at, w), "o") != filling[at] for w in "NESW") for at in board}
    return {
        "genre": "slitherlink",
        "grid": shown(rng, board, sides, rng.uniform(0.3, 0.9)),
    }, filling


def yajilin(rng):
    board = shape(rng, 6)
    clues = dict.fromkeys(some(rng, board, 0.12), "#")
    if not (
        filling := any_solution({"genre": "yajilin", "grid": grid_of(board | clues)}, rng, 300)
    ):
        return None
    for at in some(rng, clues, 0.9):
        way = max(rng.sample("NESW", 2), key=lambda way: len(pointed_at(board, at, way)))
        clues[at] = f"{[filling[it] for it in pointed_at(board, at, way)].count('b')}{way}"
    return {"genre": "yajilin", "grid": grid_of(board | clues)}, filling


def railway(rng):
    board = shape(rng, 6)
    inner = [at for at in board if len(neighbours(at, board)) == 4]
    if not (filling := drawing(rng, board, some(rng, inner, rng.choice([0, 0.15])))):
        return None
    loop = tour(filling, next(at for at in board if filling[at] in TURNS))
    stations = some(rng, [at for at in loop if filling[at] in STRAIGHTS], rng.choice([0, 0.4, 0.7]))
    clues = {at: {"x": "#", "NESW": "+"}.get(token, ".") for at, token in filling.items()}
    clues |= {at: number for number, at in enumerate(stations, 1)}
    return {"genre": "railway", "grid": grid_of(clues)}, filling


def underground(rng):
    board = shape(rng, 5)
    puzzle = {"genre": "underground", "grid": grid_of(board)}
    if not (filling := any_solution(puzzle, rng)):
        return None
    share = rng.uniform(0.4, 1)

    def clue(values):
        return {which: [*map(kind, values)].count(which) for which in some(rng, "LIT+", share)}

    grid = shown(rng, board, filling, rng.choice([0, 0.1]))
    return puzzle | outside(rng, filling, clue) | {"grid": grid}, filling


def tiger(rng):
    """Random trees, and more wherever the longest walk from some square does not go."""
    board = shape(rng, 6)
    if not (whites := some(rng, board, 0.85)):
        return None
    starts = rng.sample(whites, min(4, len(whites)))
    walks = [drawn for start in starts for drawn, _ in tiger_walks(set(whites), start)]
    met = max(walks, key=len, default=whites)
    puzzle = {"genre": "tiger", "grid": grid_of({at: "." if at in met else "#" for at in board})}
    filling = any_solution(puzzle, rng)
    return filling and (puzzle, {at: filling[at] for at in board})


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
