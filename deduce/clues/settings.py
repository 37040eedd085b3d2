"""Settings: fields that say something of a whole grid, and are never taken away."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar

from deduce.clues.kind import ANSWER, Clues, Kind
from deduce.clues.reading import (
    field,
    is_numeral,
    read_list,
    read_number,
    read_object,
    read_square,
    whole_number,
    words_of,
)
from deduce.core.board import Board, Colour, Polyline
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json

T = TypeVar("T")
_YES_OR_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Setting(Kind[T]):
    """One field. `parse` validates its JSON, as `read_number` does a count of stars."""

    def __init__(
        self, name: str, parse: Callable[[object], T], default: T, required: bool = False
    ) -> None:
        self.fields, self._parse, self.default, self.required = (name,), parse, default, required

    def read(self, data: Json, clues: Clues) -> T:
        with field(self.fields[0]):
            return self._parse(data[self.fields[0]])

    def write(self, value: T, clues: Clues) -> Json:
        return {self.fields[0]: list(value) if isinstance(value, tuple) else value}


class Flag(Setting[bool | str]):
    """Whether a rule holds; or the name of one of its `parts`, if only that does."""

    def __init__(
        self, name: str, default: bool, parts: Sequence[str] = (), title: str = ""
    ) -> None:
        super().__init__(name, self._flag, default)
        self.title = title or self.title
        self.parts = parts
        self._or_parts = "".join(f" or {part!r}" for part in parts)

    def _flag(self, value: object) -> bool | str:
        if not (isinstance(value, bool) or (isinstance(value, str) and value in self.parts)):
            raise InputError(f"expected true or false{self._or_parts}, not {quoted(value)}")
        return value

    def typed(self, key: str, written: bool | str, clues: Clues) -> Iterable[str]:
        return [f"{key}: {written if written in self.parts else 'yes' if written else 'no'}"]

    def from_text(self, key: str, text: str) -> bool | str:
        if text.lower() not in (*_YES_OR_NO, *self.parts):
            raise InputError(f"{key} is yes or no{self._or_parts}, not {quoted(text)}")
        return _YES_OR_NO.get(text.lower(), text.lower())


class Selection(Setting[tuple[str, ...]]):
    """Some of a few names; by default, all."""

    def __init__(self, name: str, *names: str) -> None:
        super().__init__(name, self._names, names)

    def _names(self, value: object) -> tuple[str, ...]:
        names = [str(name).lower() for name in read_list(value, "names")]
        for name in names:
            if name not in self.default:
                known = " nor ".join(map(repr, self.default))
                raise InputError(f"{quoted(name)} is neither {known}")
        return tuple(dict.fromkeys(names))

    def typed(self, key: str, written: list[str], clues: Clues) -> Iterable[str]:
        return [f"{key}: {' '.join(written)}"]

    def from_text(self, key: str, text: str) -> list[str]:
        return words_of(text)


class Diagonals(Selection):
    """The long diagonals that are marked: `main` falls to the right, and `anti` rises."""

    def __init__(self, style: Literal["thin", "dashed"], colour: Colour = "grey") -> None:
        super().__init__("diagonals", "main", "anti")
        self.style, self._colour = style, colour

    def check(self, clues: Clues) -> None:
        if clues.rows != clues.cols:
            raise InputError(f"grid: a {clues.rows}x{clues.cols} grid has no long diagonals")

    def marked(self, clues: Clues) -> Iterator[tuple[str, list[Square]]]:
        for name in clues[self]:
            yield (
                name,
                [(r, r if name == "main" else clues.rows - 1 - r) for r in range(clues.rows)],
            )

    def draw(self, board: Board, clues: Clues) -> None:
        near, far = -0.5, board.rows - 0.5
        ends = {"main": ((near, near), (far, far)), "anti": ((near, far), (far, near))}
        board.add(*(Polyline(ends[name], self.style, self._colour) for name in clues[self]))


class NumberList(Setting[tuple[int, ...]]):
    """The different numbers that a grid is filled from."""

    MOST, LARGEST = 16, 9_999

    def __init__(self, name: str) -> None:
        super().__init__(name, self._numbers, (), required=True)

    def _numbers(self, value: object) -> tuple[int, ...]:
        listed = read_list(value, "numbers")
        if not 1 <= len(listed) <= self.MOST:
            raise InputError(f"expected 1 to {self.MOST} numbers, not {len(listed)}")
        numbers = tuple(read_number(each, 1, self.LARGEST) for each in listed)
        if repeated := [number for number in numbers if numbers.count(number) > 1]:
            raise InputError(f"{repeated[0]} is listed twice")
        return numbers

    def typed(self, key: str, written: list[int], clues: Clues) -> Iterable[str]:
        return [f"{key}: {_spanned(written, '-', ' ')}"]

    def from_text(self, key: str, text: str) -> list[int]:
        return [
            number for word in words_of(text.replace(" to ", "-")) for number in self._span(word)
        ]

    def _span(self, word: str) -> range:
        low, dash, high = word.replace("..", "-").partition("-")
        first, last = (whole_number(end, "a digit") for end in (low, high if dash else low))
        if not 0 <= last - first < self.MOST:
            raise InputError(f"{quoted(word)} is not a range of 1 to {self.MOST} numbers")
        return range(first, last + 1)

    def draw(self, board: Board, clues: Clues) -> None:
        board.note = f"Numbers: {_spanned(sorted(clues[self]), ' to ', ', ')}"


def _spanned(numbers: list[int], dash: str, comma: str) -> str:
    if len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers))):
        return f"{numbers[0]}{dash}{numbers[-1]}"
    return comma.join(map(str, numbers))


class KeyMarks(Kind[Mapping[str, Sequence[Any]]]):
    """Where the answer key is read: `rows` and `cols`, from 0, and the squares of `dots`."""

    fields = ("answer",)
    rank = ANSWER
    shapes_model = False

    def __init__(self) -> None:
        self.default = {}

    def read(self, data: Json, clues: Clues) -> Mapping[str, Sequence[Any]]:
        with field("answer"):
            marks = read_object(data["answer"], ("rows", "cols", "dots"))
            return {name: self._part(name, value, clues) for name, value in marks.items()}

    def _part(self, name: str, value: object, clues: Clues) -> Sequence[Any]:
        with field(name):
            if name == "dots":
                return [read_square(cell, clues.size) for cell in read_list(value, "cells")]
            count = clues.size[name == "cols"]
            lines = [read_number(number, 1, count) - 1 for number in read_list(value, "lines")]
            if len(lines) > count:
                raise InputError(f"it marks {len(lines)} lines of {count}")
            return lines

    def write(self, value: Mapping[str, Sequence[Any]], clues: Clues) -> Json:
        parts = {
            name: [square_name(mark) if name == "dots" else mark + 1 for mark in marks]
            for name, marks in value.items()
        }
        return {"answer": parts}

    def typed(self, key: str, written: Json, clues: Clues) -> Iterable[str]:
        parts = [" ".join(map(str, (name, *marks))) for name, marks in written.items()]
        return [f"{key}: {', '.join(parts)}"] if parts else []

    def from_text(self, key: str, text: str) -> Json:
        answer: Json = {}
        part = None
        for word in " ".join(words_of(text)).lower().replace(":", " ").split():
            if (name := word.removesuffix("s")) in ("row", "col", "column", "dot"):
                part = answer.setdefault(f"{name[:3]}s", [])
            elif part is None:
                raise InputError(
                    "write the answer marks like `rows 2 8`, `cols 3` or `dots r2c1 r4c2`"
                )
            elif len(word) == 1 and "a" <= word <= "z":  # A booklet letters its rows.
                part.append(ord(word) - ord("a") + 1)
            elif word != "and":
                part.append(int(word) if is_numeral(word) else word)
        return answer

    def draw(self, board: Board, clues: Clues) -> None:
        board.add_key(*(clues[self].get(name, ()) for name in ("rows", "cols", "dots")))


KEY_MARKS = KeyMarks()
