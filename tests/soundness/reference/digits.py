"""The Sudoku family, Japanese Sums and Doppelblock."""

from collections import defaultdict
from functools import partial
from itertools import combinations

from . import totals, variants
from .grids import clued_lines, congruent, edges, rows_and_cols, run_sums, square, tokens
from .search import Problem, Rule, between, equal, when_full

BOX_HEIGHTS = {4: 2, 6: 2, 8: 2, 9: 3, 12: 3, 16: 4}


def is_odd(token):
    return int(token) % 2 == 1


def is_number(token):
    return token != "x"


def consecutive(a, b):
    return abs(int(a) - int(b)) == 1


def double(a, b):
    return int(a) == 2 * int(b) or int(b) == 2 * int(a)


def sum_between_blocks(values):
    first, second = (at for at, token in enumerate(values) if token == "x")
    return sum(map(int, values[first + 1 : second]))


def diagonal(board, which):
    size = max(board)[0] + 1
    return [(r, r if which == "main" else size - 1 - r) for r in range(size)]


def _options(board, choices):
    return {at: [one for one in choices if given in (".", one)] for at, given in board.items()}


def _groups(labels):
    groups = defaultdict(list)
    for at, label in labels.items():
        groups[label].append(at)
    return list(groups.values())


def _sums_match(clue, counts, values):
    """The runs are those of the clue; of a line still open, the runs closed so far."""
    if None in values:
        values = values[: values.index(None)]
        while values and counts(values[-1]):
            values.pop()
        clue = clue[: len(run_sums(values, counts))]
    sums = run_sums(values, counts)
    return len(sums) == len(clue) and all(c in ("?", s) for c, s in zip(clue, sums, strict=True))


def _no_touch(puzzle, board):
    corners = [((r, c), (r + 1, c + d)) for r, c in board for d in (-1, 1)]
    return [between(a, b, str.__ne__) for a, b in corners if b in board]


def _non_consecutive(puzzle, board):
    return [between(a, b, lambda x, y: not consecutive(x, y)) for a, b in edges(board)]


def _kropki(puzzle, board):
    dots = [
        (tuple(sorted(map(square, edge.split("-")))), test)
        for colour, test in (("white", consecutive), ("black", double))
        for edge in puzzle.get(colour, [])
    ]
    bare = sorted(set(edges(board)) - {edge for edge, _ in dots})
    for colour, test in (("white", consecutive), ("black", double)):
        if puzzle.get("negative", True) in (True, colour):
            dots += [(edge, lambda x, y, test=test: not test(x, y)) for edge in bare]
    return [between(*edge, test) for edge, test in dots]


def _clone(puzzle, board):
    regions = [sorted(map(square, region)) for region in puzzle.get("shaded", [])]
    alike = [pair for pair in combinations(regions, 2) if congruent(*pair)]
    return [equal(a, b) for pair in alike for a, b in zip(*pair, strict=True)]


def _anti_diagonal(puzzle, board):
    def three_digits(values):
        different = len(set(values) - {None})
        return different <= 3 if None in values else different == 3

    marked = puzzle.get("diagonals", ["main", "anti"])
    return [Rule(diagonal(board, which), three_digits) for which in marked]


def _odd_sums(puzzle, board):
    return [Rule(line, partial(_sums_match, clue, is_odd)) for line, clue in clued_lines(puzzle)]


EXTRA_RULES = {
    "no-touch": _no_touch,
    "non-consecutive": _non_consecutive,
    "kropki": _kropki,
    "clone": _clone,
    "anti-diagonal": _anti_diagonal,
    "odd-sums": _odd_sums,
    **totals.SUDOKU_RULES,
    **variants.RULES,
}
SUDOKUS = ["sudoku", "capsules", "parquet", *EXTRA_RULES]


def sudoku(puzzle):
    board = tokens(puzzle["grid"])
    rows, cols = rows_and_cols(board)
    size = {"capsules": 8, "parquet": 9}.get(puzzle["genre"], len(rows))
    if "regions" in puzzle:
        box_of = tokens(puzzle["regions"])
    else:
        tall = BOX_HEIGHTS[size]
        box_of = {(r, c): (r // tall, c // (size // tall)) for r, c in board}
    tiles = _groups(tokens(puzzle["tiles"])) if "tiles" in puzzle else [[at] for at in board]
    cell_of = {at: tile[0] for tile in tiles for at in tile}
    houses = [sorted({cell_of[at] for at in house}) for house in rows + cols + _groups(box_of)]
    assert all(len(house) == size for house in houses)
    rivals = sorted({pair for house in houses for pair in combinations(house, 2)})
    rules = [between(a, b, str.__ne__) for a, b in rivals]
    rules += [equal(tile[0], at) for tile in tiles for at in tile[1:]]
    for genre in [puzzle["genre"], *puzzle.get("also", [])]:
        rules += EXTRA_RULES[genre](puzzle, board) if genre in EXTRA_RULES else []
    return Problem(_options(board, [str(digit + 1) for digit in range(size)]), rules)


def _no_repeats(board):
    rows, cols = rows_and_cols(board)
    rivals = [pair for line in rows + cols for pair in combinations(line, 2)]
    return [between(a, b, lambda x, y: x != y or x == "x") for a, b in rivals]


def japanese_sums(puzzle):
    board = tokens(puzzle["grid"])
    rules = [Rule(line, partial(_sums_match, c, is_number)) for line, c in clued_lines(puzzle)]
    return Problem(_options(board, [*map(str, puzzle["digits"]), "x"]), _no_repeats(board) + rules)


def doppelblock(puzzle):
    def two_blocks(values):
        return values.count("x") <= 2 <= values.count("x") + values.count(None)

    def encloses(clue, values):
        return values.count("x") == 2 and sum_between_blocks(values) == clue

    board = tokens(puzzle["grid"])
    rows, cols = rows_and_cols(board)
    rules = _no_repeats(board) + [Rule(line, two_blocks) for line in rows + cols]
    rules += [when_full(line, partial(encloses, clue)) for line, clue in clued_lines(puzzle)]
    return Problem(_options(board, [*map(str, range(1, len(rows) - 1)), "x"]), rules)
