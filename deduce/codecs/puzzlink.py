"""A puzz.link link, `KIND/WIDTH/HEIGHT/BODY`, as a list of the parts of its body."""

from collections.abc import Sequence
from typing import Protocol

from deduce.clues.reading import whole_number
from deduce.codecs.codes import EMPTY, NUMBERS, UNKNOWN, Body, Code, mask, no_code
from deduce.codecs.grids import (
    Pieces,
    check_size,
    grid_of,
    groups,
    name_at,
    neighbours,
    tokens_of,
    unknown_rule,
)
from deduce.codecs.pzprv3 import Saved
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json


class Section(Protocol):
    """A stretch of the body."""

    def read(self, body: Body, pieces: Pieces) -> None:
        """Add what it holds to the pieces."""

    def write(self, pieces: Pieces) -> str:
        """Take what it can hold out of the pieces."""


class Layer:
    """The grid's tokens. A later `Layer` takes those that this one's code lacks."""

    def __init__(self, code: Code = NUMBERS, *, optional: bool = False) -> None:
        self._code, self._optional = code, optional

    def read(self, body: Body, pieces: Pieces) -> None:
        if not self._optional or body.goes_on():
            for at, token in enumerate(self._code.read(body, len(pieces.cells))):
                if token != EMPTY:
                    pieces.cells[at] = token

    def write(self, pieces: Pieces) -> str:
        known = self._code.tokens
        taken = [token if token in known else EMPTY for token in pieces.cells]
        pieces.cells = [EMPTY if token in known else token for token in pieces.cells]
        return "" if self._optional and set(taken) == {EMPTY} else self._code.write(taken)


class Rooms:
    """`regions`, as the borders between left-right neighbours, then between up-down ones."""

    _BORDERS = mask("|")

    def read(self, body: Body, pieces: Pieces) -> None:
        joins: list[tuple[int, int]] = []
        borders: list[tuple[int, int]] = []
        for pairs in neighbours(len(pieces.cells), pieces.width):
            for pair, token in zip(pairs, self._BORDERS.read(body, len(pairs)), strict=True):
                (joins if token == EMPTY else borders).append(pair)
        rooms = groups(len(pieces.cells), joins)
        for one, other in borders:
            if rooms[one] == rooms[other]:
                raise unknown_rule(f"a border inside a room, at {name_at(one, pieces.width)}")
        pieces.fields["regions"] = grid_of([str(room + 1) for room in rooms], pieces.width)

    def write(self, pieces: Pieces) -> str:
        labels, ways = (
            tokens_of(pieces.fields.pop("regions")),
            neighbours(len(pieces.cells), pieces.width),
        )
        joins = [(one, other) for way in ways for one, other in way if labels[one] == labels[other]]
        if max(groups(len(labels), joins)) >= len(set(labels)):
            raise no_code("a region in several pieces")
        borders = ([EMPTY if labels[a] == labels[b] else "|" for a, b in way] for way in ways)
        return "".join(map(self._BORDERS.write, borders))


class NumberedRooms(Rooms):
    """`Rooms`, then a number for each, which stands in any one of its cells."""

    def read(self, body: Body, pieces: Pieces) -> None:
        super().read(body, pieces)
        labels = tokens_of(pieces.fields["regions"])
        firsts = sorted({label: at for at, label in reversed(list(enumerate(labels)))}.values())
        for at, token in zip(firsts, NUMBERS.read(body, len(firsts)), strict=True):
            pieces.cells[at] = token

    def write(self, pieces: Pieces) -> str:
        labels = tokens_of(pieces.fields["regions"])
        numbers = dict.fromkeys(labels, EMPTY)
        for at, label in enumerate(labels):
            if numbers[label] == EMPTY:
                numbers[label], pieces.cells[at] = pieces.cells[at], EMPTY
        return super().write(pieces) + NUMBERS.write(list(numbers.values()))


class Header:
    """A number between the size and the body."""

    def __init__(self, field: str) -> None:
        self._field = field

    def read(self, text: str) -> Json:
        return {self._field: whole_number(text, self._field)}

    def write(self, pieces: Pieces) -> int:
        return int(pieces.fields.pop(self._field))


class LargestDigit(Header):
    """A header that is the largest of the digits 1, 2, 3 and so on."""

    def read(self, text: str) -> Json:
        if (largest := whole_number(text, "the largest digit")) > 16:
            raise InputError(f"a puzzle takes at most 16 different numbers, not {largest}")
        return {self._field: list(range(1, largest + 1))}

    def write(self, pieces: Pieces) -> int:
        digits = sorted(pieces.fields.pop(self._field))
        if digits != list(range(1, len(digits) + 1)):
            raise no_code("digits other than 1, 2, 3 and so on")
        return len(digits)


class Namesake:
    """A kind of puzz.link's that has a genre's name, and why it is another puzzle."""

    def __init__(self, kind: str, why: str) -> None:
        self.kind, self.why = kind, why


class PuzzLink:
    """One of puzz.link's kinds of puzzle.

    kinds: its names, between spaces. The first is the one written.
    saved: how its pzprv3 file goes on from the size, if we read that.
    sizes: if only these square grids are read and written.
    rim: how many rows and columns of our grid its size leaves out.
    unknown: whether a cell may hold `?`.
    flags: what the letters before the size would add to the rules; "" for one that adds nothing.
    """

    def __init__(
        self,
        kinds: str,
        *sections: Section,
        header: Header | None = None,
        saved: Saved | None = None,
        sizes: Sequence[int] = (),
        rim: int = 0,
        unknown: bool = False,
        flags: dict[str, str] | None = None,
    ) -> None:
        self.kinds, self.sections, self.header = kinds.split(), sections, header
        self.saved, self.sizes, self._unknown, self._flags = saved, sizes, unknown, flags or {}
        self._rim = rim

    def blank(self, height: int, width: int) -> Pieces:
        check_size(height, width)
        return Pieces(height + self._rim, width + self._rim)

    def check_flag(self, flag: str) -> None:
        if flag not in self._flags:
            raise unknown_rule(f"the variant flag {quoted(flag)}, whose rules are not stated")
        if self._flags[flag]:
            raise unknown_rule(f"the variant flag {quoted(flag)} ({self._flags[flag]})")

    def read(self, parts: list[str]) -> Json:
        """The fields of a puzzle, from the parts between the slashes that follow the kind."""
        if parts and parts[0] and not parts[0].isdigit():
            self.check_flag(parts.pop(0).lower())
        if len(parts) < 3 + bool(self.header):
            raise InputError("the link is truncated: its size or its grid is missing")
        width, height = whole_number(parts[0], "the width"), whole_number(parts[1], "the height")
        pieces = self.blank(height, width)
        if self.header:
            pieces.fields |= self.header.read(parts.pop(2))
        body = Body(parts[2])
        for section in self.sections:
            section.read(body, pieces)
        return self.finished(pieces)

    def finished(self, pieces: Pieces) -> Json:
        """The puzzle's fields, once what puzz.link allows and we do not has been refused."""
        if not self._fits(pieces):
            sizes = f"{', '.join(map(str, self.sizes[:-1]))} and {self.sizes[-1]}"
            size = f"{pieces.height}x{pieces.width}"
            raise InputError(f"a puzz.link {self.kinds[0]} is read at sizes {sizes}, not {size}")
        if UNKNOWN in pieces.cells and not self._unknown:
            place = name_at(pieces.cells.index(UNKNOWN), pieces.width)
            raise unknown_rule(f"'?', an unknown number, in {place}")
        return pieces.to_json()

    def write(self, data: Json) -> str:
        """Raises InputError if the link would not hold every clue and rule of the puzzle."""
        pieces = Pieces.of(data)
        if not self._fits(pieces):
            raise no_code(f"a grid of {pieces.height}x{pieces.width}")
        header = [self.header.write(pieces)] if self.header else []
        body = "".join([section.write(pieces) for section in self.sections])
        if left := pieces.left():
            raise no_code(left)
        size = pieces.width - self._rim, pieces.height - self._rim
        path = "/".join(map(str, [self.kinds[0], *size, *header, body]))
        # Chat programs take a final full stop for the end of a sentence.
        return f"https://puzz.link/p?{path}{'/' * body.endswith('.')}"

    def _fits(self, pieces: Pieces) -> bool:
        return not self.sizes or (pieces.height == pieces.width and pieces.width in self.sizes)
