"""Random solutions of Cave and Yin-Yang."""

from itertools import count, takewhile

from deduce.core.geometry import DIRECTIONS, Lattice, Square, step
from deduce.core.puzzle import Json
from deduce.generating.maker import Job, Maker, Sketch, Tokens, blank, with_tokens
from deduce.generating.shapes import annealed, blocks, cooling, flips_near, is_connected


def _sketch(genre: str, job: Job, white: int) -> Sketch:
    squares = enumerate(Lattice(*job.size).squares)
    return Sketch(blank(genre, job.size), {sq: "bw"[white >> i & 1] for i, sq in squares}, white)


class CaveMaker(Maker):
    usual = (10, 10)
    sides = range(4, 21)
    samples = 2

    def draw(self, job: Job) -> Sketch:
        return self._carved(job, Lattice(*job.size).full, None)

    def redraw(self, job: Job, sketch: Sketch, near: Square) -> Sketch:
        return self._carved(job, sketch.shape, near)

    def _carved(self, job: Job, cave: int, near: Square | None) -> Sketch:
        lattice = Lattice(*job.size)
        full, area = lattice.full, len(lattice.squares) * job.random.uniform(0.58, 0.68)

        def energy(cave: int) -> float:
            rock, halls = blocks(lattice, full ^ cave), blocks(lattice, cave)
            amiss = abs(cave.bit_count() - area)
            return 1.2 * rock.bit_count() + 0.1 * halls.bit_count() + 0.4 * amiss

        def is_legal(cave: int) -> bool:
            rock = full ^ cave
            return is_connected(lattice, cave) and lattice.flood(lattice.border, rock) == rock

        heats = cooling(1.0, 0.4, 10 if near else 4 * max(job.size))
        flips = flips_near(lattice, full, near)
        return _sketch("cave", job, annealed(job, cave, flips, energy, is_legal, heats))

    def clued(self, board: Json, solution: Tokens) -> Json:
        cave = {square for square, colour in solution.items() if colour == "w"}

        def seen(square: Square) -> int:
            rays = ((step(square, way, far) for far in count(1)) for way in DIRECTIONS)
            return 1 + sum(len(list(takewhile(cave.__contains__, ray))) for ray in rays)

        return with_tokens(board, {square: str(seen(square)) for square in cave})


class YinYangMaker(Maker):
    usual = (10, 10)
    sides = range(4, 17)
    ROUNDS = 400

    def draw(self, job: Job) -> Sketch | None:
        lattice = Lattice(*job.size)
        full = lattice.full

        def faults(white: int) -> int:
            return blocks(lattice, white) | blocks(lattice, full ^ white)

        def energy(white: int) -> float:
            return faults(white).bit_count()

        def is_legal(white: int) -> bool:
            return is_connected(lattice, white) and is_connected(lattice, full ^ white)

        white = 1 << job.random.randrange(len(lattice.squares))
        heats = cooling(1.0, 0.2, 6 * max(job.size))
        white = annealed(job, white, flips_near(lattice, full), energy, is_legal, heats)
        for _ in range(self.ROUNDS):
            if not (left := flips_near(lattice, faults(white))):
                return _sketch("yin-yang", job, white ^ job.random.choice((0, full)))
            near = lattice.squares[job.random.choice(left).bit_length() - 1]
            flips = flips_near(lattice, full, near)
            white = annealed(job, white, flips, energy, is_legal, cooling(0.8, 0.1, 10))
        return None
