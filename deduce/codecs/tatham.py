"""The game IDs of Simon Tatham's Portable Puzzle Collection: `PARAMETERS:DESCRIPTION`."""

import re
from collections.abc import Mapping, Sequence

from deduce.clues.reading import whole_number
from deduce.codecs.cages import cages_of
from deduce.codecs.codes import EMPTY
from deduce.codecs.grids import (
    box_numbers,
    check_size,
    chunks,
    grid_of,
    groups,
    region_field,
    tokens_of,
)
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json


class Tatham:
    """A game whose parameters are `WIDTHxHEIGHT`, and whose description lists its cells.

    spelling: our token for each of the capitals or digits that a cell may hold.
    """

    marker = "$^"  # a pattern that only this game's parameters have

    def __init__(self, game: str, spelling: Mapping[str, str]) -> None:
        self.game, self._spelling, self._given = game, spelling, f"[{''.join(spelling)}]"

    def suits(self, description: str, cells: int) -> bool:
        """Whether an ID that names no game may be this one's. `cells` is width times height."""
        return bool(re.fullmatch(f"(?:[a-z]*+{self._given})++[a-z]*", description))

    def read(self, first: int, second: int | None, flags: str, description: str) -> Json:
        height = first if second is None else second
        check_size(height, first)
        return {"grid": self._grid(description, height, first)}

    def _grid(self, description: str, height: int, width: int) -> list[str]:
        cells: list[str] = []
        count = height * width
        for found in re.finditer(f"([a-z])|({self._given})|_|(.)", description):
            if found[3]:
                game = self.game.capitalize()
                raise InputError(f"{quoted(found[3])} does not belong in a {game} game ID")
            if found[1]:
                cells += EMPTY * (ord(found[1]) - ord("a") + 1)
            elif found[2]:
                cells.append(self._spelling.get(found[2], found[2]))
            if len(cells) > count:
                raise InputError(f"the game ID describes more than its {count} cells")
        if len(cells) < count:
            raise InputError(
                f"the game ID is truncated: it describes {len(cells)} of {count} cells"
            )
        return grid_of(cells, width)


class Loopy(Tatham):
    """Its parameters go on with `t` and the kind of grid, of which 0 is squares."""

    marker = r"\dt\d"

    def __init__(self) -> None:
        super().__init__("loopy", {digit: digit for digit in "01234"})

    def suits(self, description: str, cells: int) -> bool:
        return False  # its marker is always there

    def read(self, first: int, second: int | None, flags: str, description: str) -> Json:
        if re.match("t0*[1-9]", flags):
            raise InputError("this Loopy game is not on a grid of squares; choose the type Squares")
        return super().read(first, second, flags, description)


class LightUp(Tatham):
    """With no number it would pass for Pearl, and with no plain wall for Solo, but for its size."""

    def __init__(self, wall: str) -> None:
        super().__init__("lightup", {digit: digit for digit in "01234"} | {"B": wall})

    def suits(self, description: str, cells: int) -> bool:
        listed = sum(ord(it) - ord("a") + 1 if it.islower() else 1 for it in description)
        is_numbered = super().suits(description, cells) and any(map(str.isdigit, description))
        return is_numbered and ("B" in description or listed == cells)


class Towers(Tatham):
    """Its description has the clues of the `sides` between slashes, then any givens."""

    def __init__(self, sides: Sequence[str]) -> None:
        self.game, self._spelling, self._given, self._sides = "towers", {}, r"\d+", sides

    def suits(self, description: str, cells: int) -> bool:
        return "/" in description

    def read(self, first: int, second: int | None, flags: str, description: str) -> Json:
        check_size(first, first)
        clues, _, givens = description.partition(",")
        if len(words := clues.split("/")) != 4 * first:
            raise InputError(
                f"the game ID has {len(words)} places for clues, and needs {4 * first}"
            )
        counts = [whole_number(word, "a clue") if word else None for word in words]
        grid = self._grid(givens or "a" * first * first, first, first)
        return {"grid": grid} | dict(zip(self._sides, chunks(counts, first), strict=True))


class Solo(Tatham):
    """Its parameters are the height and width of a box, or else the size of a jigsaw."""

    def __init__(self) -> None:
        self.game, self._spelling, self._given = "solo", {}, r"\d+"

    def suits(self, description: str, cells: int) -> bool:
        return not re.fullmatch("[a-z]*+[A-Z][a-zA-Z]*", description) and "/" not in description

    def read(self, first: int, second: int | None, flags: str, description: str) -> Json:
        height, width = first, (1 if "j" in flags else first) if second is None else second
        size = height * width
        if not 4 <= size <= 16:
            raise InputError(f"the size of a Sudoku is from 4 to 16, not {size}")
        givens, *parts = description.split(",")
        data: Json = {"grid": self._grid(givens, size, size)}
        if "j" in flags or 1 in (height, width):
            data |= region_field(_regions(parts.pop(0) if parts else "", size, "regions"), size)
        else:
            data |= region_field(box_numbers(height, width), size)
        if "k" in flags:
            if len(parts) < 2:
                raise InputError("the game ID is truncated: its cages or their sums are missing")
            labels, sums = (
                _regions(parts.pop(0), size, "cages"),
                self._grid(parts.pop(0), size, size),
            )
            data["cages"] = cages_of(labels, tokens_of(sums), size)
        if parts:
            raise InputError(
                "the game ID goes on, but is not marked as a jigsaw or as having cages"
            )
        return data


class SoloFlag:
    """A letter among Solo's parameters that adds a rule."""

    def __init__(self, letter: str) -> None:
        self.letter = letter


def _regions(walls: str, size: int, noun: str) -> list[int]:
    steps = [(line, step) for line in range(size) for step in range(size - 1)]
    edges = [(row * size + column, row * size + column + 1) for row, column in steps]
    edges += [(row * size + column, (row + 1) * size + column) for column, row in steps]
    if not re.fullmatch("[_a-z]*", walls):
        raise InputError(f"the walls of the {noun} are damaged")
    # `z` is a run too long for one letter: 25 open edges, and no wall yet.
    states = "".join(
        "o" * 25 if letter == "z" else "o" * "_abcdefghijklmnopqrstuvwxy".index(letter) + "|"
        for letter in walls
    )
    if len(states) != len(edges) + 1:
        raise InputError(f"the walls of the {noun} are truncated or damaged")
    joins = (edge for edge, state in zip(edges, states, strict=False) if state == "o")
    return groups(size * size, joins)
