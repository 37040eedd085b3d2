"""The same puzzle in disguise: turned, mirrored and, where its rules allow, relabelled."""

import re

from tests.soundness.reference.digits import SUDOKUS
from tests.soundness.reference.grids import STEPS, grid_of, name, square, tokens

# What describes one particular drawing of the puzzle, and is left behind.
DROPPED = ("answer", "position")
# Under these rules a digit is only a symbol.
SYMBOLIC = {"sudoku", "no-touch", "clone", "anti-diagonal", "capsules", "parquet"}
SYMBOLIC |= {"diagonal", "anti-knight", "extra-regions", "palindrome"}
LINES = {"thermos", "renbans", "whispers", "palindromes", "betweens", "greater"}
TILED_DIGITS = {"capsules": 8, "parquet": 9}


def transformed(puzzle: dict, rng) -> dict:
    """A puzzle file that is logically `puzzle`, under a random symmetry of its rules."""
    # A capsule lies along its row by definition.
    transpose = rng.random() < 0.5 and puzzle["genre"] != "capsules"
    move = (transpose, rng.random() < 0.5, rng.random() < 0.5)
    if puzzle["genre"] == "kakuro" or any(it["circle"][1:] for it in puzzle.get("arrows", ())):
        move = (transpose, False, False)  # these are read from the top left
    if puzzle["genre"] == "persistence":
        # The halves' colours and numbers are tied to each other, so they keep their names.
        return _kept(puzzle) | {"puzzles": [_moved(half, *move) for half in puzzle["puzzles"]]}
    return _relabelled(_moved(puzzle, *move), rng)


def _kept(puzzle):
    return {field: value for field, value in puzzle.items() if field not in DROPPED}


def _moved(puzzle, transpose, upside_down, mirrored):
    result = _kept(puzzle)
    if transpose:
        result = _transposed(result)
    if upside_down:
        result = _transposed(_mirrored(_transposed(result)))
    return _mirrored(result) if mirrored else result


def _transposed(puzzle):
    size = len(puzzle["grid"])
    if size in (6, 8, 12) and _is_sudoku(puzzle) and "regions" not in puzzle:
        # Boxes that are taller than wide have to be spelt out.
        tall = 3 if size == 12 else 2
        boxes = {(r, c): r // tall * tall + c * tall // size + 1 for r, c in tokens(puzzle["grid"])}
        puzzle = puzzle | {"regions": grid_of(boxes)}
    result = _mapped(puzzle, lambda r, c: (c, r), str.maketrans("NESW", "WSEN"))
    result["grid"] = _retold(result["grid"], lambda token: "\\".join(token.split("\\")[::-1]))
    return _swapped(result, ("rows", "cols"), ("left", "top"), ("right", "bottom"))


def _swapped(puzzle, *pairs):
    names = dict(pairs) | {other: one for one, other in pairs}
    return {names.get(field, field): value for field, value in puzzle.items()}


def _mirrored(puzzle):
    last = len(puzzle["grid"][0].split()) - 1
    result = _mapped(puzzle, lambda r, c: (r, last - c), str.maketrans("EW", "WE"))
    if puzzle.get("rows"):
        result["rows"] = [clue[::-1] if isinstance(clue, list) else clue for clue in puzzle["rows"]]
    result |= {it: puzzle[it][::-1] for it in ("cols", "top", "bottom") if puzzle.get(it)}
    result = _swapped(result, ("left", "right"))
    if "diagonals" in puzzle:
        result["diagonals"] = ["anti" if one == "main" else "main" for one in puzzle["diagonals"]]
    return result


def _mapped(puzzle, move, compass):
    def turned(token):
        if re.fullmatch(r"\d+[NESW]", token):
            return token.translate(compass)
        if not re.fullmatch("[NESW]+", token):
            return token
        return "".join(way for way in STEPS if way in token.translate(compass))

    def renamed(cells):
        return [name(at) for at in sorted(move(*square(cell)) for cell in cells)]

    result = dict(puzzle)
    for field in {"grid", "regions", "tiles", "candidates"} & puzzle.keys():
        result[field] = grid_of({move(*at): token for at, token in tokens(puzzle[field]).items()})
    if puzzle["genre"] in ("underground", "yajilin"):
        result["grid"] = _retold(result["grid"], turned)
    if "tiles" in puzzle:
        result["grid"] = _givens_first(tokens(result["grid"]), tokens(result["tiles"]))
    for field in {"white", "black", "x", "v"} & puzzle.keys():
        result[field] = ["-".join(renamed(edge.split("-"))) for edge in puzzle[field]]
    for field in {"cages", "arrows", "little_killers", "quadruples"} & puzzle.keys():
        result[field] = [
            {
                part: [name(move(*square(cell))) for cell in it]
                if part != "digits" and isinstance(it, list)
                else it
                for part, it in clue.items()
            }
            for clue in puzzle[field]
        ]
    for field in {"odd", "even"} & puzzle.keys():
        result[field] = renamed(puzzle[field])
    for field in LINES & puzzle.keys():
        result[field] = [[name(move(*square(cell))) for cell in line] for line in puzzle[field]]
    for field in {"shaded", "highlight", "extra"} & puzzle.keys():
        result[field] = [renamed(region) for region in puzzle[field]]
    return result


def _givens_first(board, tiles):
    """The grid with each tile's given back in the tile's first square."""
    givens = {tiles[at]: token for at, token in board.items() if token != "."}
    return grid_of({at: givens.pop(tiles[at], ".") for at in board})


def _relabelled(puzzle, rng):
    genres = {puzzle["genre"], *puzzle.get("also", [])}
    size = TILED_DIGITS.get(puzzle["genre"], len(puzzle["grid"]))
    old = new = [str(digit + 1) for digit in range(size)]
    if genres <= SYMBOLIC:
        new = rng.sample(old, size)
    elif genres <= SYMBOLIC | {"non-consecutive"}:
        new = rng.choice([old, old[::-1]])
    elif genres == {"yin-yang"}:
        old, new = "bw", rng.choice(["bw", "wb"])
    elif genres == {"railway"}:
        old = sorted(filter(str.isdigit, tokens(puzzle["grid"]).values()), key=int)
        first = rng.randrange(len(old) or 1)
        new = (old[first:] + old[:first])[:: rng.choice([1, -1])]
    labels = dict(zip(old, new, strict=True))
    return puzzle | {"grid": _retold(puzzle["grid"], lambda token: labels.get(token, token))}


def _is_sudoku(puzzle):
    return puzzle["genre"] in SUDOKUS


def _retold(grid, change):
    return [" ".join(map(change, row.split())) for row in grid]
