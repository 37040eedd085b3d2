"""The clues outside a puzz.link grid. Each line has some slots, listed from the grid outwards."""

from collections.abc import Mapping, Sequence
from typing import Any

from deduce.clues.reading import whole_number
from deduce.codecs.codes import EMPTY, NUMBERS, UNKNOWN, Body, no_code
from deduce.codecs.grids import OVER_COLUMNS, Pieces, chunks


class Margins:
    """One number, or none, for each line. `sides` are the fields, in the order of the link."""

    def __init__(self, sides: Sequence[str] = ("cols", "rows")) -> None:
        self.sides = sides

    def depth(self, length: int) -> int:
        """How many slots a line of so many cells has."""
        return 1

    def clue(self, slots: Sequence[str]) -> object:
        return None if slots[0] in (EMPTY, UNKNOWN) else whole_number(slots[0], "a clue")

    def slots(self, clue: Any) -> list[object]:
        return [clue]

    def shape(self, side: str, pieces: Pieces) -> tuple[int, int]:
        """How many lines end at this side, and how many slots each has."""
        if side in OVER_COLUMNS:
            return pieces.width, self.depth(pieces.height)
        return pieces.height, self.depth(pieces.width)

    def fill(self, pieces: Pieces, lines: Mapping[str, Sequence[Sequence[str]]]) -> None:
        for side in sorted(lines, key=lambda side: side != "rows"):
            pieces.fields[side] = [self.clue(slots) for slots in lines[side]]

    def read(self, body: Body, pieces: Pieces) -> None:
        shapes = {side: self.shape(side, pieces) for side in self.sides}
        slots = NUMBERS.read(body, sum(count * depth for count, depth in shapes.values()))
        lines = {}
        for side, (count, depth) in shapes.items():
            lines[side], slots = chunks(slots[: count * depth], depth), slots[count * depth :]
        self.fill(pieces, lines)

    def write(self, pieces: Pieces) -> str:
        slots: list[str] = []
        for side in self.sides:
            count, depth = self.shape(side, pieces)
            for number, clue in enumerate(pieces.fields.pop(side, [None] * count), 1):
                own = [EMPTY] if clue is None else self.slots(clue)
                if not 0 < len(own) <= depth:
                    line = "column" if side in OVER_COLUMNS else "row"
                    raise no_code(f"the clue {clue} of {line} {number}")
                slots += [*map(str, own), *EMPTY * (depth - len(own))]
        return NUMBERS.write(slots)


class StackMargins(Margins):
    """A number or `?` for each run of a line."""

    def depth(self, length: int) -> int:
        return (length + 1) // 2

    def clue(self, slots: Sequence[str]) -> object:
        used = [slot for slot in reversed(slots) if slot != EMPTY]
        return [slot if slot == UNKNOWN else whole_number(slot, "a clue") for slot in used] or None

    def slots(self, clue: Any) -> list[object]:
        return list(reversed(clue))


class CountMargins(Margins):
    """For each line, a count of each of some things."""

    def __init__(self, things: Sequence[str]) -> None:
        super().__init__()
        self._things = things

    def depth(self, length: int) -> int:
        return len(self._things)

    def clue(self, slots: Sequence[str]) -> object:
        named = zip(self._things, slots, strict=True)
        known = [(thing, slot) for thing, slot in named if slot not in (EMPTY, UNKNOWN)]
        return {thing: whole_number(slot, "a clue") for thing, slot in known} or None

    def slots(self, clue: Any) -> list[object]:
        return [clue.get(thing, EMPTY) for thing in self._things]
