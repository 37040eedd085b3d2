"""Clues in the margins, each about its row or column."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, get_args

from deduce.clues.kind import OUTSIDE, Clues, Orbit, Placed
from deduce.clues.reading import field, is_numeral, read_list, read_number, read_object
from deduce.core.board import Board, Margin
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Size, Square
from deduce.core.puzzle import Json

if TYPE_CHECKING:
    from random import Random

V = TypeVar("V")
Sums = Sequence[int | None]  # None is a run whose sum is not given
ROWS_AND_COLS: Mapping[str, Margin] = {"rows": "left", "cols": "top"}
ALL_MARGINS: Mapping[str, Margin] = {name: name for name in get_args(Margin)}
FILLERS = (".", "-", "·", "_")
_FAR = 9


class Line(NamedTuple):
    """A row or a column, as it is seen from one margin."""

    margin: Margin
    number: int  # from 0

    @property
    def is_row(self) -> bool:
        return self.margin in ("left", "right")

    @property
    def name(self) -> str:
        return f"{'row' if self.is_row else 'column'} {self.number + 1}"

    def squares(self, size: Size) -> list[Square]:
        """From the margin inwards."""
        along = range(size[self.is_row])[:: 1 if self.margin in ("left", "top") else -1]
        return [(self.number, at) if self.is_row else (at, self.number) for at in along]


class Outside(Placed[Line, V]):
    """`margins` gives each field its margin. A subclass says what one clue looks like."""

    rank = OUTSIDE
    entered_at = "margin"
    title = "Margins"
    spaced = True  # one clue may be several words
    signs = ""  # what is typed in a clue, besides digits

    def __init__(self, margins: Mapping[str, Margin] = ROWS_AND_COLS, **hooks: Any) -> None:
        super().__init__(*margins, **hooks)
        self.margins = margins

    def read_clue(self, item: object) -> V:
        raise NotImplementedError

    def words(self, written: Any) -> list[str]:
        """One clue of a puzzle file as it is typed."""
        return [str(written)]

    def from_words(self, words: list[str]) -> object:
        raise NotImplementedError

    def shown(self, value: V | None) -> Sequence[str]:
        """What is printed beside a line."""
        return () if value is None else self.words(self.spelled(value))

    def clue_typed(self, words: Iterable[str]) -> object:
        """The clue, as a puzzle file has it, that some words and fillers stand for."""
        words = [word for word in words if word not in FILLERS]
        return self.from_words(words) if words else None

    def keys(self, clues: Clues) -> Sequence[str]:
        return [*"1234567890", *self.signs, *" " * self.spaced]

    def entered(self, place: Line, text: str, clues: Clues) -> V | None:
        typed = self.clue_typed(text.replace(",", " ").split())
        return None if typed is None else self.read_clue(typed)

    def as_entered(self, place: Line, value: V) -> str:
        return " ".join(self.words(self.spelled(value)))

    def _lines(self, margin: Margin, clues: Clues) -> list[Line]:
        return [Line(margin, number) for number in range(clues.size[margin in ("top", "bottom")])]

    def read(self, data: Json, clues: Clues) -> Mapping[Line, V]:
        found = {}
        for name in (name for name in self.fields if name in data):
            with field(name):
                lines, items = (
                    self._lines(self.margins[name], clues),
                    read_list(data[name], "clues"),
                )
                if len(items) != len(lines):
                    wanted = f"{len(lines)} {'rows' if lines[0].is_row else 'columns'}"
                    raise InputError(f"{len(items)} clues for {wanted}; write null for no clue")
                for line, item in zip(lines, items, strict=True):
                    if item is not None:
                        with field(line.name):
                            found[line] = self.read_clue(item)
        return found

    def write(self, value: Mapping[Line, V], clues: Clues) -> Json:
        spelled = {line: self.spelled(clue) for line, clue in value.items()}
        margins = self.margins.items()
        return {name: list(map(spelled.get, self._lines(at, clues))) for name, at in margins}

    def typed(self, key: str, written: list[Any], clues: Clues) -> Iterable[str]:
        items = ("." if clue is None else " ".join(self.words(clue)) or "." for clue in written)
        return [f"{key}: {', '.join(items)}"]

    def from_text(self, key: str, text: str) -> list[object]:
        items = text.split(",") if self.spaced or "," in text else text.split()
        return [self.clue_typed(item.split()) for item in items]

    def draw(self, board: Board, clues: Clues) -> None:
        for line in self.places(clues):
            board.add_outside(*line, self.shown(clues[self].get(line)))

    def name(self, place: Line, clues: Clues) -> str:
        return place.name if len(self.margins) <= 2 else f"{place.name} {place.margin}"

    def squares_at(self, place: Line, clues: Clues) -> Sequence[Square]:
        return place.squares(clues.size)

    def places(self, clues: Clues) -> Iterable[Line]:
        return [line for margin in self.margins.values() for line in self._lines(margin, clues)]

    def in_order(self, clues: Clues) -> list[V | None]:
        """The clue of every line, margin by margin."""
        return list(map(clues[self].get, self.places(clues)))

    def tidy(self, value: Mapping[Line, V]) -> Mapping[Line, V]:
        order = list(self.margins.values())
        return {at: value[at] for at in sorted(value, key=lambda at: (order.index(at[0]), at[1]))}

    def images(self, place: Line, orbit: Orbit, clues: Clues) -> Iterable[Line]:
        """A line goes where a square far beyond its end goes."""
        before = place.margin in ("left", "top")
        beyond = -_FAR if before else clues.size[place.is_row] + _FAR - 1
        for r, c in orbit((place.number, beyond) if place.is_row else (beyond, place.number)):
            is_row = 0 <= r < clues.rows
            ends: tuple[Margin, Margin] = ("left", "right") if is_row else ("top", "bottom")
            margin = ends[min(r, c) >= 0 and ends[1] in self.margins.values()]
            yield Line(margin, r if is_row else c)


def _numbers(words: list[str]) -> list[int | str]:
    for word in words:
        if not is_numeral(word) and word != "?":
            raise InputError(f"the clue {quoted(word)} is not a number")
    return [word if word == "?" else int(word) for word in words]


class OutsideNumbers(Outside[int]):
    """One number for a line."""

    spaced = False

    def read_clue(self, item: object) -> int:
        return read_number(item)

    def from_words(self, words: list[str]) -> object:
        number, *more = _numbers(words)
        if more:
            raise InputError(f"a line has one clue in this genre, not {quoted(' '.join(words))}")
        return number


class OutsideSums(Outside[Sums]):
    """The sums, in order, of a line's runs of the cells that `count`. `?` hides one, if it may."""

    def __init__(self, count: Callable[[Any], bool], hides: bool = False, **hooks: Any) -> None:
        def sums(line: list[Any]) -> Sums:
            return [sum(run) for counted, run in groupby(line, count) if counted]

        super().__init__(reads=sums, **hooks)
        self._hides, self.signs = hides, "?" * hides

    def read_clue(self, item: object) -> Sums:
        sums = read_list(item, "sums")
        return [None if self._hides and each == "?" else read_number(each, 1) for each in sums]

    def spelled(self, value: Sums) -> list[int | str]:
        return [total or "?" for total in value]

    def words(self, written: Any) -> list[str]:
        """A line with no run at all is marked 0, to tell it from a line with no clue."""
        return [str(total) for total in written] or ["0"]

    def from_words(self, words: list[str]) -> object:
        return [] if (sums := _numbers(words)) == [0] else sums

    def fuller(self, shown: Sums | None, whole: Sums) -> Iterable[Sums]:
        if shown is None:
            return [whole]
        hidden = (at for at, total in enumerate(shown) if total is None)
        return [[*shown[:at], whole[at], *shown[at + 1 :]] for at in hidden]

    def parts(self, clues: Clues, random: Random) -> Mapping[Line, Sequence[str]]:
        """A puzzle loses whole clues, or has many sums turned into `?`, or just one."""
        if not self._hides:
            return {}
        sums = [(line, str(at)) for line, clue in clues[self].items() for at in range(len(clue))]
        hidden = random.sample(sums, random.choice((0, 0, 1, len(sums) // 3)))
        parts = {line: [part for owner, part in hidden if owner == line] for line in clues[self]}
        return parts if hidden else {}

    def without(self, value: Sums, parts: Collection[str]) -> Sums:
        return [None if str(at) in parts else total for at, total in enumerate(value)]


class OutsideCounts(Outside[Mapping[str, int]]):
    """How many cells of some of the `types` a line has. Each type is one capital or sign."""

    def __init__(self, types: str, **hooks: Any) -> None:
        super().__init__(**hooks)
        self._types = self.signs = types

    def read_clue(self, item: object) -> Mapping[str, int]:
        if isinstance(item, dict):
            upper = {str(label).upper(): count for label, count in item.items()}
            if len(upper) < len(item):
                raise InputError("a type is counted twice")
            item = upper
        counts = {}
        for label, count in read_object(item, tuple(self._types)).items():
            if count is not None:
                with field(label):
                    counts[label] = read_number(count)
        return counts

    def words(self, written: Any) -> list[str]:
        return [f"{label}{written[label]}" for label in self._types if label in written]

    def from_words(self, words: list[str]) -> object:
        label, counts = f"([{re.escape(self._types)}])", {}
        for word in words:
            found = re.fullmatch(rf"{label}=?(\d{{1,9}})|(\d{{1,9}}){label}", word.upper(), re.A)
            if not found:
                *some, last = (f"{each}{n}" for n, each in enumerate(self._types))
                raise InputError(f"the clue {quoted(word)} is not like {', '.join(some)} or {last}")
            if (name := found[1] or found[4]) in counts:
                raise InputError(f"one line has two counts of {name}")
            counts[name] = int(found[2] or found[3])
        return counts

    def shown(self, value: Mapping[str, int] | None) -> Sequence[str]:
        """Each type has its own place, the first nearest to the grid."""
        return [str((value or {}).get(label, "")) for label in reversed(self._types)]

    def is_clue(self, value: Mapping[str, int], clues: Clues) -> bool:
        return bool(value)

    def fuller(self, shown: Any, whole: Mapping[str, int]) -> Iterable[Mapping[str, int]]:
        shown = shown or {}
        return [shown | {label: count} for label, count in whole.items() if label not in shown]

    def parts(self, clues: Clues, random: Random) -> Mapping[Line, Sequence[str]]:
        """Most puzzles lose single counts; the others lose all of a line's at once."""
        return dict.fromkeys(clues[self], self._types[::-1]) if random.random() < 0.7 else {}

    def without(self, value: Mapping[str, int], parts: Collection[str]) -> Mapping[str, int] | None:
        return {label: count for label, count in value.items() if label not in parts} or None
