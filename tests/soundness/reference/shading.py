"""The genres whose cells are black or white."""

from functools import partial
from itertools import combinations, groupby, pairwise, permutations

from .grids import STEPS, edges, flood, neighbours, rows_and_cols, step, tokens
from .search import Problem, Rule, between, when_full


def seen_from(at, whites):
    count = 1
    for way in STEPS:
        ahead = step(at, way)
        while ahead in whites:
            count, ahead = count + 1, step(ahead, way)
    return count


def _of_colour(squares, values, *colours):
    return {at for at, value in zip(squares, values, strict=True) if value in colours}


def _reached(starts, through):
    return flood(starts, lambda at: neighbours(at, through))


def _connected(squares, colour, values):
    sure = _of_colour(squares, values, colour)
    return sure <= _reached(sorted(sure)[:1], _of_colour(squares, values, colour, None))


def _clues_unshaded(board):
    return {at: ["w", "b"] if board[at] == "." else ["w"] for at in board}


def _views(board):
    def sees(at, cross, values):
        least = seen_from(at, _of_colour(cross, values, "w"))
        return least <= int(board[at]) <= seen_from(at, _of_colour(cross, values, "w", None))

    for at in (at for at in board if board[at].isdigit()):
        cross = [other for other in board if other[0] == at[0] or other[1] == at[1]]
        yield Rule(cross, partial(sees, at, cross))


def _blocks(board):
    blocks = ([(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in board)
    return [block for block in blocks if block[-1] in board]


def cave(puzzle):
    board = tokens(puzzle["grid"])
    squares = list(board)
    border = {at for at in board if len(neighbours(at, board)) < 4}

    def walls_reach_the_border(values):
        maybe = _of_colour(squares, values, "b", None)
        return _of_colour(squares, values, "b") <= _reached(maybe & border, maybe)

    rules = [Rule(squares, lambda values: set(values) != {"b"}), *_views(board)]
    rules += [Rule(squares, partial(_connected, squares, "w"))]
    rules += [Rule(squares, walls_reach_the_border)]
    return Problem(_clues_unshaded(board), rules)


def yin_yang(puzzle):
    board = tokens(puzzle["grid"])
    squares = list(board)
    rules = [when_full(block, lambda values: len(set(values)) == 2) for block in _blocks(board)]
    rules += [Rule(squares, partial(_connected, squares, colour)) for colour in "wb"]
    return Problem({at: ["w", "b"] if board[at] == "." else [board[at]] for at in board}, rules)


def _one_wall(board):
    rules = [when_full(block, lambda values: "w" in values) for block in _blocks(board)]
    return [*rules, Rule(list(board), partial(_connected, list(board), "b"))]


def _scattered(board):
    rules = [between(a, b, lambda one, other: "w" in (one, other)) for a, b in edges(board)]
    return [*rules, Rule(list(board), partial(_connected, list(board), "w"))]


def islands_of(whites):
    return sorted({tuple(sorted(_reached([at], whites))) for at in whites})


def nurikabe(puzzle):
    board = tokens(puzzle["grid"])
    squares = list(board)

    def each_island_has_its_clue(values):
        undecided = _of_colour(squares, values, None)
        for island in islands_of(_of_colour(squares, values, "w")):
            clues = [board[at] for at in island if board[at] != "."]
            may_grow = any(neighbours(at, undecided) for at in island)
            if len(clues) > 1 or not (clues or may_grow):
                return False
            missing = int(clues[0]) - len(island) if clues and clues != ["?"] else 0
            if missing < 0 or (missing and not may_grow):
                return False
        return True

    rules = [*_one_wall(board), Rule(squares, each_island_has_its_clue)]
    return Problem(_clues_unshaded(board), rules)


def ring_around(at):
    ring = [step(step(at, "N"), "W")]
    for way in "EESSWWN":
        ring.append(step(ring[-1], way))
    return ring


def runs_around(at, blacks):
    shaded = [other in blacks for other in ring_around(at)]
    runs = [len(list(run)) for is_shaded, run in groupby(shaded) if is_shaded]
    if shaded[0] and shaded[-1] and len(runs) > 1:
        runs = [runs[0] + runs[-1], *runs[1:-1]]
    return sorted(runs) or [0]


def tapa(puzzle):
    board = tokens(puzzle["grid"])

    def matches(at, cells, values):
        runs, clue = runs_around(at, _of_colour(cells, values, "b")), board[at].split(",")
        return len(runs) == len(clue) and any(
            all(
                run > 0 if item == "?" else run == int(item)
                for run, item in zip(runs, order, strict=True)
            )
            for order in permutations(clue)
        )

    rules = _one_wall(board)
    for at in (at for at in board if board[at] != "."):
        cells = [at, *(other for other in ring_around(at) if other in board)]
        rules.append(when_full(cells, partial(matches, at, cells)))
    return Problem(_clues_unshaded(board), rules)


def kurodoko(puzzle):
    board = tokens(puzzle["grid"])
    return Problem(_clues_unshaded(board), [*_views(board), *_scattered(board)])


def heyawake(puzzle):
    board, rooms = tokens(puzzle["grid"]), tokens(puzzle["regions"])

    def counts(number, values):
        return values.count("b") <= number <= len(values) - values.count("w")

    rules = _scattered(board)
    for at in (at for at in board if board[at].isdigit()):
        room = [other for other in board if rooms[other] == rooms[at]]
        rules.append(Rule(room, partial(counts, int(board[at]))))
    for line in (line for lines in rows_and_cols(board) for line in lines):
        for run in (line[start:stop] for start, stop in combinations(range(len(line) + 1), 2)):
            if sum(rooms[a] != rooms[b] for a, b in pairwise(run)) == 2:
                rules.append(when_full(run, lambda values: "b" in values))
    return Problem({at: ["w", "b"] for at in board}, rules)
