"""Random solutions of Underground and Tiger in the Woods."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.cells import type_of
from deduce.core.constraints.loops import Edges
from deduce.core.geometry import DIRECTIONS, EAST, NORTH, SOUTH, WEST, Lattice
from deduce.core.puzzle import Json
from deduce.generating.lines import exits_of, tokens_for
from deduce.generating.maker import Job, Maker, Sketch, Tokens, blank, with_lines, with_tokens
from deduce.genres.base import TYPE_LABELS, ways_of
from deduce.genres.clues import line_names
from deduce.genres.underground import COUNTED


class UndergroundMaker(Maker):
    usual = (6, 6)
    sides = range(3, 11)
    shuns_givens = True
    samples = 40

    def draw(self, job: Job) -> Sketch:
        """Take random edges out of the full grid, for as long as a network is left."""
        lattice = Lattice(*job.size)
        edges = lattice.shift(lattice.full, WEST), lattice.shift(lattice.full, NORTH)
        cuts = [(1 << i, 0) for i in bits(edges[0])] + [(0, 1 << i) for i in bits(edges[1])]
        job.random.shuffle(cuts)
        wanted = len(cuts) * job.random.uniform(0.58, 0.7)
        for east, south in cuts:
            fewer = _pruned(lattice, (edges[0] & ~east, edges[1] & ~south))
            used = lattice.ends_of(*fewer)
            enough = fewer[0].bit_count() + fewer[1].bit_count() >= wanted
            if enough and lattice.flood_along(used & -used, *fewer) == used:
                edges = fewer
        return Sketch(blank("underground", job.size), tokens_for(lattice, edges))

    def clued(self, board: Json, solution: Tokens) -> Json:
        def counts(line: list[str]) -> Json:
            types = [TYPE_LABELS[type_of(ways_of(token))] for token in line]
            return {label: types.count(label) for label in reversed(COUNTED)}

        return with_lines(with_tokens(board, solution), solution, counts)

    def parts(self, job: Job, puzzle: Json) -> Mapping[str, Sequence[str]]:
        """Most puzzles lose single counts; the others lose all four of a line at once."""
        singly = job.random.random() < 0.7
        return dict.fromkeys(line_names(puzzle), tuple(COUNTED)) if singly else {}


def _pruned(lattice: Lattice, edges: Edges) -> Edges:
    """Edges without their dead ends."""
    while True:
        north, east, south, west = exits_of(lattice, edges)
        through = (north | south) & (east | west) | north & south | east & west
        kept = east & through & through >> 1, south & through & through >> lattice.cols
        if kept == edges:
            return edges
        edges = kept


class _Walk(NamedTuple):
    """A tiger's path, up to the end of one of its slides."""

    head: int
    ways: Sequence[int]  # where it may go next
    visited: int
    straight: int  # the squares that a later slide may cross
    trees: int
    edges: Edges


class TigerMaker(Maker):
    usual = (8, 8)
    sides = range(4, 13)
    symmetries = ("none",)
    TRIES_PER_SQUARE = 12

    def draw(self, job: Job) -> Sketch | None:
        """Walk at random, planting a tree wherever the path stops; keep redoing the path's tail."""
        lattice, random = Lattice(*job.size), job.random
        area = len(lattice.squares)
        start = 1 << random.randrange(area)
        best = [_Walk(start, DIRECTIONS, start, 0, 0, (0, 0))]
        wanted = area * random.uniform(0.8, 0.88)
        for _ in range(self.TRIES_PER_SQUARE * area):
            job.budget.spend(1)
            walks = best[: 1 + random.randrange(len(best))]
            while slides := _slides(lattice, walks[-1]):
                # A slide that needs no new tree leaves more room for the rest of the path.
                weights = [1 if each.trees != walks[-1].trees else 6 for each in slides]
                walks += random.choices(slides, weights)
            if walks[-1].visited.bit_count() >= best[-1].visited.bit_count():
                best = walks
            if best[-1].visited.bit_count() >= wanted:
                break
        trees = {lattice.squares[index]: "#" for index in bits(lattice.full ^ best[-1].visited)}
        if len(trees) > area // 4:
            return None
        return Sketch(blank("tiger", job.size, trees), tokens_for(lattice, best[-1].edges))

    def clued(self, board: Json, solution: Tokens) -> Json:
        return board


def _slides(lattice: Lattice, walk: _Walk) -> list[_Walk]:
    """Every way in which a walk can go on by one slide."""
    slides = []
    turns = walk.visited & ~walk.straight
    for way in walk.ways:
        across, passed = way in (EAST, WEST), 0
        ways = (NORTH, SOUTH) if across else (EAST, WEST)
        here = lattice.shift(walk.head, way)
        while here & ~walk.trees & ~turns:
            ahead = lattice.shift(here, way)
            if not (here | ahead) & walk.visited:
                line = passed | (walk.head if way in (EAST, SOUTH) else here)
                east, south = walk.edges
                edges = (east | line, south) if across else (east, south | line)
                visited, straight = walk.visited | passed | here, walk.straight | passed
                slides.append(_Walk(here, ways, visited, straight, walk.trees | ahead, edges))
            passed, here = passed | here, ahead
    return slides
