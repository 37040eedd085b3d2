"""A puzzle with every clue of its solution, and the order in which to try doing without them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json
from deduce.generating.maker import Job
from deduce.generating.makers import maker_of
from deduce.generating.symmetry import orbit
from deduce.genres.catalogue import halves
from deduce.genres.clues import clue_names, keeping, line_names
from deduce.genres.reading import line_clues, square_of, tokens_of

# Clues that stay or go together, for symmetry. `row 3/L` is one part of the clue of row 3.
Group = tuple[str, ...]


class Draft:
    def __init__(self, job: Job, puzzle: Json) -> None:
        self.whole = puzzle
        self._parts: dict[str, Sequence[str]] = {}
        ranked: list[tuple[float, Group]] = []
        for prefix, half in halves(puzzle):
            maker = maker_of([half["genre"]])
            parts = maker.parts(job, half)
            self._parts |= {prefix + line: each for line, each in parts.items()}
            for group in _groups(job, half, parts):
                is_given = group[0][1].isdigit() and "-" not in group[0]
                # Givens tend to go early, which leaves the work to the genre's own kind of clue.
                head_start = is_given * (2 if maker.shuns_givens else 0.4)
                names = tuple(prefix + name for name in group)
                ranked.append((job.random.random() - head_start, names))
        self.groups = [group for _, group in sorted(ranked)]

    def puzzle(self, groups: Iterable[Group]) -> Json:
        """The puzzle with only some of its groups of clues."""
        kept = {name for group in groups for name in group}
        puzzle = keeping(self.whole, {*kept, *self._parts})
        for prefix, half in halves(puzzle) if self._parts else ():
            clues, rows = line_clues(half), len(half["grid"])
            for index, line in enumerate(prefix + name for name in line_names(half)):
                lost = [part for part in self._parts.get(line, ()) if f"{line}/{part}" not in kept]
                clues[index] = _without(clues[index], lost) if lost else clues[index]
            if "rows" in half:
                half["rows"], half["cols"] = clues[:rows], clues[rows:]
        return puzzle


def _without(clue: Any, parts: Collection[str]) -> object:
    if isinstance(clue, dict):
        return {label: count for label, count in clue.items() if label not in parts} or None
    return ["?" if str(index) in parts else total for index, total in enumerate(clue)]


def _groups(job: Job, half: Json, parts: Mapping[str, Sequence[str]]) -> Iterator[Group]:
    """A clue is left out if one of its images has none."""
    names = dict.fromkeys(clue_names(half))
    tiles = tokens_of(half.get("tiles", ()))
    firsts = {label: square for square, label in reversed(tiles.items())}
    cells = {square: firsts[label] for square, label in tiles.items()}
    for group in dict.fromkeys(_images(job, name, cells) for name in names):
        if group[0] in parts:
            each_part = dict.fromkeys(part for line in group for part in parts[line])
            yield from (tuple(f"{line}/{part}" for line in group) for part in each_part)
        elif all(name in names for name in group):
            yield group


def _images(job: Job, clue: str, cells: Mapping[Square, Square]) -> Group:
    noun, _, number = clue.partition(" ")
    if "-" in clue:  # Dots fall where the solution puts them.
        return (clue,)
    if not number:
        squares = orbit(square_of(clue), job.symmetry, job.size)
        return tuple(sorted({square_name(cells.get(square, square)) for square in squares}))
    # A line goes where a square far beyond its end goes.
    beyond = (int(number) - 1, -9) if noun == "row" else (-9, int(number) - 1)
    lines = {
        f"row {r + 1}" if 0 <= r < job.size[0] else f"column {c + 1}"
        for r, c in orbit(beyond, job.symmetry, job.size)
    }
    return tuple(sorted(lines))
