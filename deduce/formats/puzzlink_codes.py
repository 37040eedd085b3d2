"""The three codes from which the body of a puzz.link link is made."""

import re
from collections.abc import Sequence
from itertools import groupby

from deduce.core.errors import InputError, quoted
from deduce.formats.draft import chunks

EMPTY, UNKNOWN = ".", "?"

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_NUMBER = re.compile(r"([0-9a-f])|-([0-9a-f]{2})|\+([0-9a-f]{3})|([g-z])|\.")
_LONGEST_SKIP = 20
_LARGEST = 0xFFF


class Body:
    """The body of a link, read from left to right."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def goes_on(self) -> bool:
        """Whether an optional part follows, and not just the full stop of a sentence."""
        return not re.fullmatch(r"(?:\.0?)?", self._text[self._at :])

    def numbers(self, count: int) -> list[str]:
        slots: list[str] = []
        while len(slots) < count:
            found = _NUMBER.match(self._text, self._at)
            if not found:
                cut_off = re.fullmatch(r"(?:[-+][0-9a-f]*)?", self._text[self._at :])
                raise _truncated() if cut_off else self._damaged()
            self._at = found.end()
            if found[4]:
                slots += [EMPTY] * (_DIGITS.index(found[4]) - 15)
            else:
                slots.append(str(int(found[found.lastindex], 16)) if found.lastindex else UNKNOWN)
        return slots[:count]

    def packed(self, count: int, tokens: str) -> list[str]:
        """Cells that each hold one of `tokens`: three to a digit for circles, five for a mask."""
        base, cells = len(tokens), _cells_per_digit(tokens)
        found: list[str] = []
        while len(found) < count:
            if self._at == len(self._text):
                raise _truncated()
            value = _DIGITS.find(self._text[self._at], 0, base**cells)
            if value < 0:
                raise self._damaged()
            found += [tokens[value // base**place % base] for place in reversed(range(cells))]
            self._at += 1
        return found[:count]

    def _damaged(self) -> InputError:
        return InputError(f"the link is damaged at {quoted(self._text[self._at :], 14)}")


def write_numbers(slots: Sequence[str]) -> str:
    parts = []
    for empty, run in groupby(slots, EMPTY.__eq__):
        if empty:
            parts += [_DIGITS[15 + len(skip)] for skip in chunks(list(run), _LONGEST_SKIP)]
        else:
            parts += map(_write_number, run)
    return "".join(parts)


def write_packed(cells: Sequence[str], tokens: str) -> str:
    size = _cells_per_digit(tokens)
    values = "".join(str(tokens.index(cell)) for cell in cells)
    return "".join(
        _DIGITS[int(values[start : start + size].ljust(size, "0"), len(tokens))]
        for start in range(0, len(values), size)
    )


def _write_number(slot: str) -> str:
    if slot == UNKNOWN:
        return "."
    if not slot.isdigit() or int(slot) > _LARGEST:
        raise InputError(f"a puzz.link link has no code for the given {quoted(slot)}")
    value = int(slot)
    return f"{value:x}" if value < 16 else f"-{value:02x}" if value < 256 else f"+{value:03x}"


def _cells_per_digit(tokens: str) -> int:
    return 3 if len(tokens) == 3 else 5


def _truncated() -> InputError:
    return InputError("the link is truncated: it ends before the grid does; copy all of it")
