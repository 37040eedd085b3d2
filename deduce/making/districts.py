"""Random regions, each around some given squares."""

from collections.abc import Sequence

from deduce.clues.labels import Partition
from deduce.core.bits import bits, singles, union
from deduce.core.geometry import Lattice, Square
from deduce.making.job import Job


def districts(job: Job, seeds: list[Square], each: int) -> Partition | None:
    """Regions with so many of the seeds each. They grow at different rates, so some stay small."""
    lattice, random = Lattice(*job.size), job.random
    free, regions = lattice.full ^ lattice.set_of(seeds), []
    waiting = lattice.set_of(seeds)
    while waiting:
        region = waiting & -waiting
        for _ in range(each - 1):
            if not (path := _path(job, lattice, region, waiting & ~region, free)):
                return None
            region, free = region | path, free & ~path
        regions.append(region)
        waiting &= ~region
    rates = [random.random() ** 2 + 0.01 for _ in regions]
    while free:
        fringes = [lattice.around(region) & free for region in regions]
        weights = [rate * bool(fringe) for rate, fringe in zip(rates, fringes, strict=True)]
        (at,) = random.choices(range(len(regions)), weights)
        regions[at] |= (square := random.choice(singles(fringes[at])))
        free ^= square
    return _labelled(lattice, regions)


def _path(job: Job, lattice: Lattice, start: int, goals: int, free: int) -> int:
    """A shortest way over free squares to the nearest goal, which it includes; 0 if none."""
    rings = [start]
    while not (reached := lattice.around(rings[-1]) & goals):
        if not (ring := lattice.around(rings[-1]) & free & ~union(rings)):
            return 0
        rings.append(ring)
    path = last = job.random.choice(singles(reached))
    for ring in rings[:0:-1]:
        path |= (last := job.random.choice(singles(lattice.around(last) & ring)))
    return path


def redistricted(
    job: Job, labels: Partition, seeds: list[Square], square: Square
) -> Partition | None:
    """The regions after a square has gone over to a neighbour, with any that it cuts off.

    The seeds stay where they are. A large region is the likeliest to gain, as small ones say more.
    """
    lattice = Lattice(*job.size)
    regions = [lattice.set_of(squares) for squares in labels.groups.values()]
    moved, fixed = lattice.set_of([square]), lattice.set_of(seeds)
    own = next(region for region in regions if region & moved)
    first = own & fixed & -(own & fixed)
    kept = lattice.flood(first, own ^ moved) if not moved & fixed else 0
    lost = own ^ kept
    takers = [region for region in regions if region != own and region & lattice.around(lost)]
    if lost & fixed or not takers:
        return None
    (taker,) = job.random.choices(takers, [region.bit_count() ** 2 for region in takers])
    return _labelled(lattice, [{own: kept, taker: taker | lost}.get(it, it) for it in regions])


def _labelled(lattice: Lattice, regions: Sequence[int]) -> Partition:
    numbered = enumerate(sorted(regions, key=lambda region: region & -region), 1)
    labels = ((lattice.squares[at], str(n)) for n, region in numbered for at in bits(region))
    return Partition(sorted(labels))
