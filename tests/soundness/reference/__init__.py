"""The rules of every genre, stated again from scratch. Nothing here imports the product.

A filling maps each square (row, column), counted from 0, to its token. Tiger adds "start" and
"end", whose tokens are squares. In a pair every key is wrapped as (half, key).
"""

from . import digits, lines, objects, shading, totals
from .grids import congruent, square, tokens
from .search import Problem, Rule, equal, first_solutions, obeys

__all__ = ["filling_of", "first_solutions", "obeys", "problem"]

STATEMENTS = {
    "japanese-sums": digits.japanese_sums,
    "doppelblock": digits.doppelblock,
    "kakuro": totals.kakuro,
    "cave": shading.cave,
    "yin-yang": shading.yin_yang,
    "nurikabe": shading.nurikabe,
    "tapa": shading.tapa,
    "kurodoko": shading.kurodoko,
    "heyawake": shading.heyawake,
    "akari": objects.akari,
    "star-battle": objects.star_battle,
    "skyscrapers": objects.skyscrapers,
    "masyu": lines.masyu,
    "railway": lines.railway,
    "slitherlink": lines.slitherlink,
    "yajilin": lines.yajilin,
    "underground": lines.underground,
    "tiger": lines.tiger,
} | dict.fromkeys(digits.SUDOKUS, digits.sudoku)


def problem(puzzle):
    """The tokens that each square of a puzzle file may take, and the rules that bind them."""
    if puzzle["genre"] != "persistence":
        return STATEMENTS[puzzle["genre"]](puzzle)
    options, rules, regions = {}, [], []
    for side, half in enumerate(puzzle["puzzles"]):
        alone = problem(half)
        options |= {(side, key): choices for key, choices in alone.options.items()}
        rules += [Rule([(side, key) for key in keys], test) for keys, test in alone.rules]
        regions += [(side, sorted(map(square, cells))) for cells in half.get("highlight", [])]
    for at, (side, region) in enumerate(regions):
        for other_side, other in regions[:at]:
            if congruent(region, other):
                pairs = zip(region, other, strict=True)
                rules += [equal((side, a), (other_side, b)) for a, b in pairs]
    return Problem(options, rules)


def filling_of(solution):
    """A solution, as files write it, turned into a filling."""
    if "puzzles" in solution:
        halves = enumerate(map(filling_of, solution["puzzles"]))
        return {(side, key): token for side, half in halves for key, token in half.items()}
    ends = {end: square(solution[end]) for end in ("start", "end") if end in solution}
    return tokens(solution["grid"]) | ends
