"""A random crossword of digits, changed cell by cell until its sums give it away."""

from collections.abc import Sequence

from deduce.clues.kind import Solution
from deduce.clues.runs import BLACK, runs_of
from deduce.core.bits import bits, interval
from deduce.core.geometry import Lattice, Square
from deduce.core.tallies import different, tally_of
from deduce.making.job import Job
from deduce.making.shapes import annealed, cooling, is_connected

DIGITS = interval(1, 10)
LONGEST = 5
WHITE_SHARE = 0.75
CHANGES_PER_CELL = 60


def crossword(job: Job) -> Solution | None:
    lattice = Lattice(*job.size)
    white = _pattern(job, lattice)
    black = {lattice.squares[at]: BLACK for at in bits(lattice.full & ~white)}
    runs = [run.squares for run in runs_of(job.size, black)]
    if min(map(len, runs)) < 2 or not (digits := _filled(job, runs)):
        return None
    return {at: black.get(at) or str(digits[at]) for at in lattice.squares}


def _pattern(job: Job, lattice: Lattice) -> int:
    """White cells, the same upside down, in runs of two or more that are not too long."""
    rows, cols = job.size
    inner = [(r, c) for r in range(1, rows) for c in range(1, cols)]
    flips = [lattice.set_of([(r, c), (rows - r, cols - c)]) for r, c in inner]

    def energy(white: int) -> float:
        faults = 0
        for gap in (1, cols):  # the first row and column are black, so no run wraps round
            long = white
            for _ in range(LONGEST):
                long &= long >> gap
            faults += 2 * (white & ~(white << gap | white >> gap)).bit_count() + long.bit_count()
        return 2 * faults + abs(white.bit_count() - WHITE_SHARE * len(inner)) / 3

    start, heats = lattice.set_of(inner), cooling(2, 0.1, 12)
    return annealed(job, start, flips, energy, lambda white: is_connected(lattice, white), heats)


def _filled(job: Job, runs: Sequence[list[Square]]) -> dict[Square, int] | None:
    """Now and then a few cells are left to harder techniques than reading one run at a time."""
    random, through = job.random, dict[Square, list[int]]()
    for number, run in enumerate(runs):
        for at in run:
            through.setdefault(at, []).append(number)
    digits = dict.fromkeys(through, 0)

    def change(at: Square) -> None:
        seen = {digits[other] for number in through[at] for other in runs[number]}
        if free := [digit for digit in bits(DIGITS) if digit not in seen]:
            digits[at] = random.choices(free, [1 + abs(digit - 5) for digit in free])[0]

    def doubts() -> list[Square]:
        """Each cell, once for each wrong candidate that the runs leave it."""
        job.spend(len(runs))
        left, waiting = dict.fromkeys(digits, DIGITS), dict.fromkeys(range(len(runs)))
        while waiting:
            run = runs[next(iter(waiting))]
            del waiting[next(iter(waiting))]
            terms = different(len(run), sum(map(digits.__getitem__, run)))
            narrowed = tally_of(terms, tuple(map(left.__getitem__, run))).narrowed
            for at, kept in zip(run, narrowed, strict=True):
                if kept != left[at]:
                    left[at] = kept
                    waiting.update(dict.fromkeys(through[at]))
        return [at for at in left for _ in range(left[at].bit_count() - 1)]

    for at in digits:
        change(at)
    if not all(digits.values()):
        return None
    unsure, enough = doubts(), random.choice((0, len(digits) // 2))
    for _ in range(CHANGES_PER_CELL * len(digits)):
        if len(unsure) <= enough:
            return digits
        before = digits[at := random.choice(unsure)]
        change(at)
        if len(after := doubts()) <= len(unsure) + (random.random() < 0.1) * 3:
            unsure = after
        else:
            digits[at] = before
    return None
