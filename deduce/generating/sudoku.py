"""Random boards and solutions of Sudoku and its variants."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deduce.core.geometry import EAST, SOUTH, Lattice, Square, square_name, step
from deduce.core.puzzle import Json
from deduce.generating.filling import filled
from deduce.generating.maker import (
    Job,
    Maker,
    Sketch,
    Tokens,
    blank,
    grid_of,
    with_lines,
    with_tokens,
)
from deduce.generating.shapes import grown, is_connected, with_neighbours
from deduce.generating.sums import run_sums
from deduce.genres.modelling import set_up
from deduce.genres.reading import tokens_of
from deduce.genres.sudoku import BOXES

JIGSAW = "jigsaw"
# With every dot shown, a Kropki has few clues to take away, so some orders need the other kind.
ATTEMPTS_WITH_EVERY_DOT = 24
TRIES_PER_TRADE = 100
_PINWHEEL = ("abcc", "adde", "fddg", "hhig")


class SudokuMaker(Maker):
    usual = (9, 9)
    sides: Sequence[int] = tuple(BOXES)
    square = True

    def draw(self, job: Job) -> Sketch | None:
        rules = [name for name in job.variants if name != JIGSAW]
        # Dots and sums are read off the solution, so they have no say in it.
        board = _board(job, [name for name in rules if name not in ("kropki", "odd-sums")])
        board |= self.layout(job)
        if "clone" in rules:
            board["shaded"] = _clones(job, board | {"shaded": []})
        if board.get("shaded") == [] or not (sketch := filled(job, board)):
            return None
        board = _board(job, rules) | {k: v for k, v in board.items() if k not in ("genre", "also")}
        if "kropki" in rules and job.attempt >= ATTEMPTS_WITH_EVERY_DOT and job.attempt % 2:
            board["negative"] = False
        return Sketch(board | self.reshaped(job, board, sketch.solution), sketch.solution)

    def layout(self, job: Job) -> Json:
        """The tiles and regions for which a solution is sought."""
        return {}

    def reshaped(self, job: Job, board: Json, solution: Tokens) -> Json:
        """The regions that replace those, once there is a solution."""
        return {}

    def clued(self, board: Json, solution: Tokens) -> Json:
        rules = (board["genre"], *board.get("also", ()))
        cells = tokens_of(board["tiles"]) if "tiles" in board else {each: each for each in solution}
        firsts = {cell: square for square, cell in reversed(cells.items())}
        puzzle = with_tokens(board, {square: solution[square] for square in firsts.values()})
        if "odd-sums" in rules:
            puzzle = with_lines(puzzle, solution, lambda line: run_sums(line, _is_odd))
        if "kropki" in rules:
            dots = {frozenset(map(cells.get, ends)): (ends, dot) for ends, dot in _dots(solution)}
            for colour in ("white", "black"):
                edges = (ends for ends, dot in dots.values() if dot == colour)
                puzzle[colour] = ["-".join(map(square_name, ends)) for ends in edges]
        return puzzle


class JigsawMaker(SudokuMaker):
    sides = range(4, 13)

    def layout(self, job: Job) -> Json:
        side = job.size[0]
        high, wide = BOXES.get(side, (1, side))
        squares = Lattice(side, side).squares
        labels = {(r, c): str(r // high * high + c // wide + 1) for r, c in squares}
        # A solution is quickly found for irregular regions only if the board is small.
        return _traded(job, labels, list(combinations(squares, 2)), 4 * side * (side <= 9))

    def reshaped(self, job: Job, board: Json, solution: Tokens) -> Json:
        """Two regions that trade cells with the same digit still hold each digit once."""
        alike = [(a, b) for a, b in combinations(solution, 2) if solution[a] == solution[b]]
        return _traded(job, tokens_of(board["regions"]), alike, 10 * job.size[0])


class CapsulesMaker(SudokuMaker):
    usual = (8, 12)
    sides = ()
    symmetries = ("none", "rotational")

    def layout(self, job: Job) -> Json:
        squares, phase = Lattice(*job.size).squares, job.random.randrange(2)
        tiles = {
            (r, c): str(12 * r + (c if (r + c // 3) % 2 == phase else c - c % 3) + 1)
            for r, c in squares
        }
        regions = {(r, c): str(r // 2 * 2 + c // 6 + 1) for r, c in squares}
        return {"tiles": grid_of(job.size, tiles), "regions": grid_of(job.size, regions)}


class ParquetMaker(SudokuMaker):
    usual = (12, 12)
    sides = ()
    symmetries = ("none", "rotational", "quarter-turn")

    def layout(self, job: Job) -> Json:
        """Each box is a pinwheel that turns against its neighbours, which is easiest to fill."""
        phase = job.random.randrange(2)
        tiles, regions = {}, {}
        for r, c in Lattice(*job.size).squares:
            turn = (-1) ** (r // 4 + c // 4 + phase)
            regions[r, c] = str(r // 4 * 3 + c // 4 + 1)
            tiles[r, c] = regions[r, c] + _PINWHEEL[r % 4][::turn][c % 4]
        return {"tiles": grid_of(job.size, tiles), "regions": grid_of(job.size, regions)}


def _board(job: Job, rules: list[str]) -> Json:
    genre, *also = rules or ["sudoku"]
    return {"genre": genre} | ({"also": also} if also else {}) | blank(genre, job.size)


def _traded(
    job: Job, labels: dict[Square, str], offers: list[tuple[Square, Square]], most: int
) -> Json:
    """The regions after some random trades of two squares, each of which leaves them connected."""
    lattice = Lattice(*job.size)
    regions = {
        label: lattice.set_of([square for square in labels if labels[square] == label])
        for label in dict.fromkeys(labels.values())
    }
    for a, b in job.random.choices(offers, k=TRIES_PER_TRADE * most):
        both = lattice.set_of([a, b])
        traded = {labels[square]: regions[labels[square]] ^ both for square in (a, b)}
        if most and all(is_connected(lattice, region) for region in traded.values()):
            regions |= traded
            labels[a], labels[b] = labels[b], labels[a]
            most -= 1
    return {"regions": grid_of(job.size, labels)}


def _is_odd(digit: str) -> bool:
    return int(digit) % 2 == 1


def _dots(solution: Tokens) -> Iterator[tuple[tuple[Square, Square], str]]:
    for square in sorted(solution):
        for other in (step(square, EAST), step(square, SOUTH)):
            if other in solution:
                low, high = sorted((int(solution[square]), int(solution[other])))
                if high in (low + 1, 2 * low):
                    # A 1 beside a 2 takes either colour.
                    black = high == 2 * low and (low > 1 or sum(square) % 2)
                    yield (square, other), "black" if black else "white"


def _clones(job: Job, board: Json) -> list[list[str]]:
    """One or two pairs of regions, apart from each other, in which no cell sees its twin."""
    model, random, side = set_up(board).model, job.random, job.size[0]
    cell = model.sheets[0].cell
    free, shaded = set(cell), list[list[Square]]()
    sizes = random.choice([[side + 2], [side - 2, side - 4]]) if side > 6 else [side - 1]
    for size in sizes:
        for _ in range(50):
            down, right = random.randrange(1, side - 1), random.randrange(2 - side, side - 1)
            twins = {
                (r, c): twin
                for r, c in sorted(free)
                if (twin := (r + down, c + right)) in free
                and not model.peers[cell[r, c]] >> cell[twin] & 1
            }
            patch = grown(random, random.choice(list(twins)), twins, size) if twins else []
            copy = [twins[square] for square in patch]
            if len(patch) == size and with_neighbours(patch).isdisjoint(copy):
                shaded += [patch, copy]
                free -= with_neighbours(patch + copy)
                break
    return [[square_name(square) for square in region] for region in shaded]
