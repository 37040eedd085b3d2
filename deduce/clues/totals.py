"""Clues that add up some cells: cages, arrows and diagonals."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise, product, takewhile
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any

from deduce.clues.kind import Clues, Solution
from deduce.clues.reading import field, is_numeral, read_number, read_object
from deduce.clues.shapes import Areas, Lines, Shapes, Squares
from deduce.clues.writing import aligned, table_of
from deduce.core.board import Board, Patch, Polyline, Stamp, Symbol, heading_of
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import DIRECTIONS, Size, Square, square_name, step

if TYPE_CHECKING:
    from random import Random

_SLANTS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def _seeded(solution: Solution) -> "Random":
    """The solution alone decides the random clues that are read off it."""
    from random import Random

    return Random(" ".join(solution.values()))


def _items(text: str) -> list[str]:
    """What is typed, clue by clue. Commas may part a clue's cells."""
    return [item.replace(",", " ").lower() for item in text.split(";") if item.strip()]


class Summed(Shapes):
    """Cells with their sum, which is typed before or after them: `17 = r1c1 r1c2`."""

    asks = "Sum"

    def read_item(self, item: object, clues: Clues) -> tuple[Squares, Any]:
        parts = read_object(item, ("cells", "sum"))
        squares, unsummed = super().read_item(parts.get("cells", []), clues)
        with field("sum"):
            return squares, unsummed if parts.get("sum") is None else read_number(parts["sum"])

    def write_item(self, squares: Squares, value: Any) -> object:
        return {"cells": super().write_item(squares, value), "sum": self.spelled(value)}

    def spelled(self, value: Any) -> object:
        return None if value is True else value

    def typed(self, key: str, written: list[Any], clues: Clues) -> Iterable[str]:
        sums = ("" if item["sum"] is None else f"{item['sum']} = " for item in written)
        lines = zip(sums, written, strict=True)
        return [f"{key}: {total}{' '.join(item['cells'])}" for total, item in lines] or [
            f"{key}: []"
        ]

    def from_text(self, key: str, text: str) -> object:
        if text.startswith("["):
            return super().from_text(key, text)
        clues = []
        for item in _items(text):
            words = re.sub("[=:+]", " ", item).split()
            if len(sums := [int(word) for word in words if is_numeral(word)]) > 1:
                raise InputError(
                    f"{quoted(item.strip())} has two sums; put `;` between {self.noun}s"
                )
            cells = [word for word in words if not is_numeral(word)]
            clues.append({"cells": cells, "sum": sums[0] if sums else None})
        return clues

    def choices(self, place: Squares, clues: Clues) -> Sequence[Any]:
        return ()

    def entered(self, place: Squares, text: str, clues: Clues) -> Any:
        return read_number(text) if text else True

    def clue_at(self, place: Squares, clues: Clues, solution: Solution) -> int:
        return int(sum(clues.contents(solution, place)))


class Cages(Summed, Areas):
    """A cage's value is its sum, or True if it has none.

    In a picture each cage has a letter, and one of its cells has the sum after that: `a17`.
    """

    SIZES = (2, 2, 2, 3, 3, 4)  # of those that are read off a solution

    def read_item(self, item: object, clues: Clues) -> tuple[Squares, Any]:
        squares, value = super().read_item(item, clues)
        return tuple(sorted(squares)), value

    def typed(self, key: str, written: list[Any], clues: Clues) -> Iterable[str]:
        labels = ("".join(it) for size in count(1) for it in product(ascii_lowercase, repeat=size))
        picture: dict[Square, str] = {}
        for label, (cage, total) in zip(labels, clues[self].items(), strict=False):
            picture |= dict.fromkeys(cage, label) | {cage[0]: label + self._label(total)}
        if len(picture) < max(sum(map(len, clues[self])), clues.rows * clues.cols // 2):
            return super().typed(key, written, clues)
        return [f"{key}:", *aligned(table_of(clues.size, picture))]

    def from_picture(self, picture: Mapping[Square, str], size: Size) -> object:
        cages: dict[str, dict[str, Any]] = {}
        for square, token in picture.items():
            if not (found := re.fullmatch(r"([a-z]+)=?(\d{0,9})|\.", token.lower(), re.ASCII)):
                place = square_name(square)
                raise InputError(f"{place} holds {quoted(token)}; expected a letter, a17 or .")
            if found[1]:
                cage = cages.setdefault(found[1], {"cells": [], "sum": None})
                cage["cells"].append(square_name(square))
                if found[2] and cage["sum"] not in (None, int(found[2])):
                    raise InputError(f"the cage {quoted(found[1])} has two sums")
                cage["sum"] = int(found[2]) if found[2] else cage["sum"]
        return [cages[label] for label in sorted(cages, key=lambda label: (len(label), label))]

    def draw(self, board: Board, clues: Clues) -> None:
        board.add(*(Patch(cage, "cage", self._label(it)) for cage, it in clues[self].items()))

    @staticmethod
    def _label(value: int) -> str:
        return "" if value is True else str(value)

    def true_of(self, clues: Clues, solution: Solution) -> Mapping[Squares, Any]:
        """Random cages over all the cells that have none, the most hemmed in first."""
        random, cages = _seeded(solution), []
        free = set(clues.squares).difference(*clues[self])

        def beside(squares: Iterable[Square]) -> list[Square]:
            return [it for at in squares for way in DIRECTIONS if (it := step(at, way)) in free]

        while free:
            cage = [min(free, key=lambda square: (len(beside([square])), square))]
            for _ in range(random.choice(self.SIZES) - 1):
                taken = {solution[square] for square in cage}
                options = [it for it in beside(cage) if solution[it] not in taken]
                cage += random.sample(options, min(1, len(options)))
            free -= set(cage)
            cages.append(tuple(sorted(cage)))
        return {cage: self.clue_at(cage, clues, solution) for cage in sorted(cages)}


class SummedDiagonals(Summed):
    """Whole diagonals, each from the end at which its sum stands."""

    entered_at = "line"
    most_per_square = 4

    def read_item(self, item: object, clues: Clues) -> tuple[Squares, Any]:
        squares, total = super().read_item(item, clues)
        if total is True:
            raise InputError("it has no sum")
        if self.slant(squares, clues.size) is None:
            ends = " to ".join(map(square_name, dict.fromkeys((squares[0], squares[-1]))))
            raise InputError(f"{ends} is not a whole diagonal, cell by cell from edge to edge")
        return squares, total

    @staticmethod
    def slant(squares: Squares, size: Size) -> Square | None:
        """The step from each cell of a whole diagonal to the next."""
        return next((it for it in _SLANTS if _diagonal(squares[0], it, size) == squares), None)

    def places(self, clues: Clues) -> Iterable[Squares]:
        lines = (_diagonal(at, slant, clues.size) for at in clues.squares for slant in _SLANTS)
        return dict.fromkeys(filter(None, lines))

    def _clue_square(self, line: Squares, size: Size, back: int = 1) -> Square:
        down, right = self.slant(line, size) or _SLANTS[0]
        return line[0][0] - back * down, line[0][1] - back * right

    def draw(self, board: Board, clues: Clues) -> None:
        """Where two clues would meet, the second stands further back along its diagonal."""
        for line, total in clues[self].items():
            taken = {stamp.at for stamp in board.stamps()}
            back = (self._clue_square(line, clues.size, steps) for steps in count(1))
            at = next(square for square in back if square not in taken)
            board.add(Stamp(at, Symbol("text", str(total), heading_of(at, line[0]))))

    def true_of(self, clues: Clues, solution: Solution) -> Mapping[Squares, Any]:
        """Random diagonals, each from one end only, whose clues stand apart."""
        lines = [line for line in self.places(clues) if line[1:]]
        _seeded(solution).shuffle(lines)
        chosen = {self._clue_square(line, clues.size): line for line in clues[self]}
        for line in lines:
            if line[::-1] not in chosen.values():
                chosen.setdefault(self._clue_square(line, clues.size), line)
        return {line: self.clue_at(line, clues, solution) for line in sorted(chosen.values())}


def _diagonal(start: Square, slant: Square, size: Size) -> Squares:
    """The squares from one at the edge on to the far edge; none, if it is not at the edge."""

    def is_inside(square: Square) -> bool:
        return 0 <= square[0] < size[0] and 0 <= square[1] < size[1]

    before, *line = (
        (start[0] + n * slant[0], start[1] + n * slant[1]) for n in range(-1, max(size))
    )
    return () if is_inside(before) else tuple(takewhile(is_inside, line))


class Arrows(Lines):
    """A place is a circle's cells and then its line's. Its value is how many the circle has."""

    most_per_square = 8
    asks = "Circle's length"
    LONGEST = 5
    MOST_IN_CIRCLE = 4

    def read_item(self, item: object, clues: Clues) -> tuple[Squares, Any]:
        parts = read_object(item, ("circle", "line"))
        with field("circle"):
            circle = sorted(set(Shapes.read_item(self, parts.get("circle", []), clues)[0]))
            if len(circle) > self.MOST_IN_CIRCLE:
                raise InputError(f"it has {len(circle)} cells; the limit is {self.MOST_IN_CIRCLE}")
            if circle[1:] and clues.rows > 9:
                raise InputError("several cells spell no one number where digits go above 9")
        with field("line"):
            line = Shapes.read_item(self, parts.get("line", []), clues)[0]
            super().read_item(list(map(square_name, (self.root(circle, line), *line))), clues)
        return (*circle, *line), len(circle)

    @staticmethod
    def root(circle: Sequence[Square], line: Sequence[Square]) -> Square:
        """The cell of the circle that the line leaves from."""
        r, c = line[0]
        return min(circle, key=lambda at: (at == line[0], (at[0] - r) ** 2 + (at[1] - c) ** 2))

    def write_item(self, squares: Squares, value: Any) -> object:
        names = list(map(square_name, squares))
        return {"circle": names[:value], "line": names[value:]}

    def typed(self, key: str, written: list[Any], clues: Clues) -> Iterable[str]:
        lines = [f"{key}: {' '.join(it['circle'])} = {' '.join(it['line'])}" for it in written]
        return lines or [f"{key}: []"]

    def from_text(self, key: str, text: str) -> object:
        """Without `=`, the circle is the first cell."""
        if text.startswith("["):
            return super().from_text(key, text)
        arrows = []
        for item in _items(text):
            before, *after = (it.split() for it in re.split("[=:]|-?>", item.replace("+", " ")))
            line = [cell for cells in after for cell in cells] if after else before[1:]
            arrows.append({"circle": before if after else before[:1], "line": line})
        return arrows

    def choices(self, place: Squares, clues: Clues) -> Sequence[Any]:
        return range(1, min(len(place), 3))

    def draw(self, board: Board, clues: Clues) -> None:
        for squares, size in clues[self].items():
            circle, line = squares[:size], squares[size:]
            points = self.root(circle, line), *line
            board.add(Polyline(points, "thin", start="" if circle[1:] else "ring", end="head"))
            board.add(*[Patch(circle, "pill")] * (size > 1))

    def true_of(self, clues: Clues, solution: Solution) -> Mapping[Squares, Any]:
        """Random arrows that share no cell, from the highest digits first."""
        random, found = _seeded(solution), {}
        free = set(clues.squares).difference(*clues[self])

        def onward(line: Squares, rest: int) -> Iterator[Squares]:
            yield from [line] * (not rest and len(line) >= self.SHORTEST)
            r, c = line[-1]
            for end in product((r - 1, r, r + 1), (c - 1, c, c + 1)):
                is_new = end in free and clues.cell_at(end) not in map(clues.cell_at, line)
                if is_new and int(solution[end]) <= rest and len(line) < self.LONGEST:
                    yield from onward((*line, end), rest - int(solution[end]))

        for start in sorted(clues.squares, key=lambda at: random.random() * 4 - int(solution[at])):
            if start in free and (lines := list(onward((start,), int(solution[start])))):
                line = min(lines, key=lambda it: _bends(it) + random.random() * 2)
                found[line] = 1
                free -= set(line)
        return dict(sorted(found.items()))


def _bends(line: Squares) -> int:
    return len({heading_of(*pair) for pair in pairwise(line)})
