"""A puzzle with every clue of its solution, and the order in which to try doing without them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from deduce.clues.kind import Placed
from deduce.genres.base import Grid, Grids
from deduce.making.job import Job
from deduce.making.symmetry import orbit
from deduce.puzzles.editing import keeping

# Clues that stay or go together, for symmetry. `row 3/L` is one part of the clue of row 3.
Group = tuple[str, ...]


class SettersDraft:
    def __init__(self, job: Job, whole: Grids, fixed: Collection[str] = ()) -> None:
        """The `fixed` clues always stay."""
        self.whole, self.fixed = whole, fixed
        # By name, each clue that goes part by part: its grid, kind and place, and those parts.
        self._parted: dict[str, tuple[int, Placed[Any, Any], Any, Sequence[str]]] = {}
        ranked: list[tuple[float, Group]] = []
        for index, grid in enumerate(whole):
            parts = {kind: kind.parts(grid, job.random) for kind in grid.genre.placed}
            for kind, own in parts.items():
                for place, each in own.items():
                    self._parted[grid.prefix + kind.name(place, grid)] = index, kind, place, each
                # Givens tend to go early, which leaves the work to the genre's own kind of clue.
                lead = (kind is grid.genre.cells) * (2 if grid.genre.making.shuns_givens else 0.4)
                for group in _groups(job, grid, kind, own):
                    names = tuple(grid.prefix + name for name in group)
                    ranked.append((job.random.random() - lead, names))
        self.groups = [group for _, group in sorted(ranked) if group[0] not in fixed]

    def puzzle(self, groups: Iterable[Group]) -> Grids:
        """The puzzle with only some of its groups of clues."""
        kept = {name for group in groups for name in group}
        grids = list(keeping(self.whole, {*kept, *self._parted, *self.fixed}))
        for name, (index, kind, place, parts) in self._parted.items():
            if lost := [part for part in parts if f"{name}/{part}" not in kept]:
                grid = grids[index]
                less = kind.without(grid[kind][place], lost)
                grids[index] = grid.having(kind, kind.put(grid, place, less))
        return tuple(grids)


def _groups(
    job: Job, grid: Grid, kind: Placed[Any, Any], parts: Mapping[Any, Sequence[str]]
) -> Iterator[Group]:
    """A clue is left out if one of its images has none."""
    places, around = kind.named(grid), partial(orbit, symmetry=job.symmetry, size=job.size)
    images = (kind.images(place, around, grid) for place in places.values())
    for group in dict.fromkeys(tuple(sorted({kind.name(at, grid) for at in i})) for i in images):
        if not places.keys() >= set(group):
            continue
        if places[group[0]] in parts:
            each_part = dict.fromkeys(part for name in group for part in parts[places[name]])
            yield from (tuple(f"{name}/{part}" for name in group) for part in each_part)
        else:
            yield group
