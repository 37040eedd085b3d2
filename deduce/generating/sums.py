"""Random solutions of Japanese Sums and Doppelblock."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from deduce.core.geometry import Lattice
from deduce.core.puzzle import Json
from deduce.generating.filling import filled
from deduce.generating.maker import Job, Maker, Sketch, Tokens, blank, with_lines, with_tokens
from deduce.genres.clues import line_names
from deduce.genres.reading import line_clues


def run_sums(line: Sequence[str], counts: Callable[[str], bool]) -> list[int]:
    return [sum(map(int, run)) for counted, run in groupby(line, counts) if counted]


class JapaneseSumsMaker(Maker):
    usual = (7, 7)
    sides = range(4, 11)
    shuns_givens = True
    samples = 40

    def draw(self, job: Job) -> Sketch:
        # In a pair, the numbers are the Doppelblock's.
        digits = list(range(1, max(job.size) - job.paired))
        squares = Lattice(*job.size).squares
        solution = dict.fromkeys(squares, "x")
        filling = round(len(squares) * job.random.uniform(0.66, 0.78))
        for r, c in job.random.sample(squares, filling):
            seen = {token for (row, col), token in solution.items() if row == r or col == c}
            free = [token for token in map(str, digits) if token not in seen]
            solution[r, c] = job.random.choice(free or ["x"])
        return Sketch(blank("japanese-sums", job.size) | {"digits": digits}, solution)

    def clued(self, board: Json, solution: Tokens) -> Json:
        return with_lines(
            with_tokens(board, solution), solution, lambda line: run_sums(line, str.isdigit)
        )

    def parts(self, job: Job, puzzle: Json) -> Mapping[str, Sequence[str]]:
        """A puzzle loses whole clues, or has many sums turned into `?`, or just one."""
        lines = dict(zip(line_names(puzzle), line_clues(puzzle), strict=True))
        sums = [(line, str(index)) for line, clue in lines.items() for index in range(len(clue))]
        most = job.random.choice((0, 0, 1, len(sums) // 3))
        hidden = job.random.sample(sums, most)
        parts = {line: [part for owner, part in hidden if owner == line] for line in lines}
        return parts if most else {}


class DoppelblockMaker(Maker):
    usual = (6, 6)
    sides = range(4, 10)
    square = True
    shuns_givens = True

    def draw(self, job: Job) -> Sketch | None:
        return filled(job, blank("doppelblock", job.size))

    def clued(self, board: Json, solution: Tokens) -> Json:
        def between(line: list[str]) -> int:
            first = line.index("x") + 1
            return sum(map(int, line[first : line.index("x", first)]))

        return with_lines(with_tokens(board, solution), solution, between)
