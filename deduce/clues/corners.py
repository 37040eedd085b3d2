"""Digits in a circle where four cells meet."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from deduce.clues.kind import Clues, Solution
from deduce.clues.reading import field, read_digits, read_list, read_number, read_object
from deduce.clues.shapes import Shapes, Squares
from deduce.core.board import Board, Stamp, Symbol, between
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Square, square_name

Digits = tuple[int, ...]


def _block(corner: Square) -> Squares:
    r, c = corner
    return (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)


class CornerDigits(Shapes):
    """A clue's place is a 2×2 block, which two opposite cells of it may stand for."""

    entered_at = "area"
    asks = "Digits"
    most_per_square = 4

    def read_item(self, item: object, clues: Clues) -> tuple[Squares, Digits]:
        parts = read_object(item, ("cells", "digits"))
        squares, _ = super().read_item(parts.get("cells"), clues)
        block = _block((min(r for r, _ in squares), min(c for _, c in squares)))
        if sorted(squares) not in ([*block], [*block[::3]], [*block[1:3]]):
            raise InputError("its cells are not the four that meet at one corner")
        with field("digits"):
            if isinstance(listed := parts.get("digits"), str):
                listed = read_digits(listed, clues.digits)
            digits = sorted(read_number(it, 1, clues.digits) for it in read_list(listed, "digits"))
            if not 1 <= len(digits) <= 4:
                raise InputError(f"expected one to four, not {len(digits)}")
        return block, tuple(digits)

    def write_item(self, squares: Squares, value: Digits) -> object:
        return {"cells": super().write_item(squares, value), "digits": list(value)}

    def typed(self, key: str, written: list[Any], clues: Clues) -> Iterable[str]:
        if not written:
            yield f"{key}: []"
        for block, digits in clues[self].items():
            corners = "-".join(map(square_name, block[::3]))
            yield f"{key}: {corners} = {self.as_entered(block, digits)}"

    def from_text(self, key: str, text: str) -> object:
        """`r1c1-r2c2 = 1 2 5`, with a semicolon before any other."""
        if text.startswith("["):
            return super().from_text(key, text)
        items = []
        for clue in filter(str.strip, text.lower().split(";")):
            if not (found := re.fullmatch(r"((?:[\s,-]*+r\d++c\d++)++)[\s=:]+([\d\s,/]+)", clue)):
                raise InputError(f"{quoted(clue.strip())} is not like r1c1-r2c2 = 1 2 5")
            items.append({"cells": re.findall(r"r\d+c\d+", found[1]), "digits": found[2]})
        return items

    def entered(self, place: Squares, text: str, clues: Clues) -> Digits | None:
        item = {"cells": [*map(square_name, place)], "digits": text}
        return self.read_item(item, clues)[1] if text.strip() else None

    def as_entered(self, place: Squares, value: Digits) -> str:
        return " ".join(map(str, value))

    def spelled(self, value: Digits) -> list[int]:
        return list(value)

    def draw(self, board: Board, clues: Clues) -> None:
        for block, digits in clues[self].items():
            board.add(Stamp(between(*block), Symbol("white", self.as_entered(block, digits))))

    def name(self, place: Squares, clues: Clues) -> str:
        return super().name(place[::3], clues)

    def places(self, clues: Clues) -> Iterable[Squares]:
        return [
            _block((r, c)) for r, c in clues.squares if r + 1 < clues.rows and c + 1 < clues.cols
        ]

    def choices(self, place: Squares, clues: Clues) -> Sequence[Digits]:
        return ()

    def clue_at(self, place: Squares, clues: Clues, solution: Solution) -> Digits:
        return tuple(sorted(clues.contents(solution, place)))
