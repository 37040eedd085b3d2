"""Sudoku's rules about lines, marks and further regions. Each gives the rules that it adds."""

from collections import Counter
from itertools import combinations, pairwise

from .grids import edges, square, tokens
from .search import Rule, between, equal, when_full


def _cells(puzzle, squares):
    """The squares of a clue, with a tile that it stays in counted once."""
    tiles = tokens(puzzle["tiles"]) if "tiles" in puzzle else {}
    firsts = {label: at for at, label in sorted(tiles.items(), reverse=True)}
    cells = [firsts[tiles[at]] if tiles else at for at in squares]
    return [at for n, at in enumerate(cells) if not n or at != cells[n - 1]]


def _lines(puzzle, field):
    return [_cells(puzzle, map(square, line)) for line in puzzle.get(field, [])]


def _differ(cells):
    return [between(a, b, str.__ne__) for a, b in combinations(sorted(set(cells)), 2)]


def _numbers(one, other, test):
    return between(one, other, lambda a, b: test(int(a), int(b)))


def _one_of(at, test):
    return when_full([at], lambda values: test(values[0]))


def largest_digit(puzzle):
    return len(set(_cells(puzzle, [(0, c) for c in range(len(puzzle["grid"][0].split()))])))


def _thermo(puzzle, board):
    return [_numbers(a, b, int.__lt__) for it in _lines(puzzle, "thermos") for a, b in pairwise(it)]


def _greater_than(puzzle, board):
    return [_numbers(a, b, int.__gt__) for a, b in _lines(puzzle, "greater")]


def _diagonal(puzzle, board):
    last = max(board)[0]
    on = {"main": lambda r, c: r == c, "anti": lambda r, c: r + c == last}
    marked = ([at for at in board if on[name](*at)] for name in puzzle.get("diagonals", on))
    return [rule for squares in marked for rule in _differ(_cells(puzzle, squares))]


def _anti_knight(puzzle, board):
    leaps = ((a, b) for a, b in combinations(board, 2) if abs((a[0] - b[0]) * (a[1] - b[1])) == 2)
    return [rule for pair in leaps for rule in _differ(_cells(puzzle, pair))]


def _extra_regions(puzzle, board):
    return [rule for region in _lines(puzzle, "extra") for rule in _differ(region)]


def _odd_even(puzzle, board):
    return [
        _one_of(square(cell), lambda token, left=left: int(token) % 2 == left)
        for left, field in enumerate(("even", "odd"))
        for cell in puzzle.get(field, [])
    ]


def _xv(puzzle, board):
    totals = {
        frozenset(_cells(puzzle, map(square, edge.split("-")))): total
        for field, total in (("x", 10), ("v", 5))
        for edge in puzzle.get(field, [])
    }
    rules = [_numbers(*pair, lambda a, b, n=total: a + b == n) for pair, total in totals.items()]
    for pair in {frozenset(_cells(puzzle, edge)) for edge in edges(board)} - totals.keys():
        if puzzle.get("xv_negative") and len(pair) == 2:
            rules.append(_numbers(*pair, lambda a, b: a + b not in (5, 10)))
    return rules


def _renban(puzzle, board):
    """So many different digits, no two of them as far apart as that, are consecutive."""
    return [
        _numbers(one, other, lambda a, b, cells=cells: 0 < abs(a - b) < len(cells))
        for cells in map(set, _lines(puzzle, "renbans"))
        for one, other in combinations(sorted(cells), 2)
    ]


def _whispers(puzzle, board):
    largest = largest_digit(puzzle)
    pairs = (pair for line in _lines(puzzle, "whispers") for pair in pairwise(line))
    return [_numbers(*pair, lambda a, b: 2 * abs(a - b) >= largest) for pair in pairs]


def _palindrome(puzzle, board):
    lines = _lines(puzzle, "palindromes")
    return [equal(a, b) for line in lines for a, b in zip(line, line[::-1], strict=True) if a != b]


def _between(puzzle, board):
    def in_order(values):
        first, inner, last = map(int, values)
        return first < inner < last or first > inner > last

    lines = _lines(puzzle, "betweens")
    return [when_full([line[0], at, line[-1]], in_order) for line in lines for at in line[1:-1]]


def _quadruple(puzzle, board):
    def has_room(digits):
        wanted = Counter(map(str, digits))
        return lambda values: (wanted - Counter(values)).total() <= values.count(None)

    return [
        Rule(sorted(set(_cells(puzzle, map(square, clue["cells"])))), has_room(clue["digits"]))
        for clue in puzzle.get("quadruples", [])
    ]


def _sukaku(puzzle, board):
    def digits(token):
        return (
            token.split("/") if "/" in token or 9 < int(token) <= largest_digit(puzzle) else token
        )

    printed = tokens(puzzle.get("candidates", [])).items()
    return [_one_of(at, [*digits(token)].__contains__) for at, token in printed if token != "."]


RULES = {
    "thermo": _thermo,
    "greater-than": _greater_than,
    "diagonal": _diagonal,
    "anti-knight": _anti_knight,
    "extra-regions": _extra_regions,
    "odd-even": _odd_even,
    "xv": _xv,
    "renban": _renban,
    "whispers": _whispers,
    "palindrome": _palindrome,
    "between": _between,
    "quadruple": _quadruple,
    "sukaku": _sukaku,
}
