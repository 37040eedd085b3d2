"""Tokens in cells: the field `grid`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from deduce.clues.kind import CELLS, Clues, Orbit, Placed, Solution
from deduce.clues.reading import is_numeral
from deduce.clues.writing import rows_of
from deduce.core.board import Board, Stamp, Symbol
from deduce.core.errors import InputError, quoted
from deduce.core.facts import WHITE, Fact, equals
from deduce.core.geometry import Square, square_name
from deduce.core.puzzle import Json
from deduce.core.sheet import Sheet

Tokens = Mapping[Square, Any]  # a number is an int, and `str` spells any token
UNKNOWN = "?"
FROM_ONE = range(1, 10**9)
MOST_DIGITS = 16


class Cells(Placed[Square, Any]):
    """Each cell may hold one of the `symbols` or one of the `numbers`.

    The tokens in `board`, such as black cells, are no clues. For tokens of another form,
    override `token`, `expected` and `symbol`.
    """

    rank = CELLS
    entered_at = "cell"
    noun = "a number"
    title = "Cells"
    signs = ""  # what is typed in a token of another form, besides digits

    def __init__(
        self,
        symbols: Mapping[str, Symbol] | None = None,
        numbers: Sequence[int] | Callable[[Clues], Sequence[int]] = (),
        board: Collection[str] = (),
        **hooks: Any,
    ) -> None:
        super().__init__("grid", required=True, **hooks)
        self.symbols, self._numbers, self.board = symbols or {}, numbers, board

    def numbers(self, clues: Clues) -> Sequence[int]:
        return self._numbers(clues) if callable(self._numbers) else self._numbers

    def token(self, text: str, clues: Clues) -> Any:
        """What a token in lower case stands for: `.` for nothing, and None if it is not one."""
        if is_numeral(text):
            return int(text) if int(text) in self.numbers(clues) else None
        return text if text in self.symbols else None

    def expected(self, clues: Clues) -> list[str]:
        """The tokens, as a message lists them."""
        if not (numbers := self.numbers(clues)):
            return list(self.symbols)
        if not isinstance(numbers, range):
            return [f"one of the numbers ({' '.join(map(str, numbers))})", *self.symbols]
        end = "up" if numbers.stop == FROM_ONE.stop else f"to {numbers[-1]}"
        return [f"{self.noun} from {numbers[0]} {end}", *self.symbols]

    def symbol(self, token: Any) -> Symbol:
        return self.symbols.get(token) or Symbol("text", str(token))

    def read(self, data: Json, clues: Clues) -> Tokens:
        """The rows have been split already, to find the grid's size."""
        meanings = {text: self.token(text.lower(), clues) for text in set().union(*data["grid"])}
        meanings["."] = "."
        tokens = {}
        for r, row in enumerate(data["grid"]):
            for c, text in enumerate(row):
                if (token := meanings[text]) is None:
                    place = f"row {r + 1}, column {c + 1} ({square_name((r, c))})"
                    expected = _or_a_dot(self.expected(clues))
                    raise InputError(f"grid: {place} holds {quoted(text)}; expected {expected}")
                if token != ".":
                    tokens[r, c] = token
        return tokens

    def write(self, value: Tokens, clues: Clues) -> Json:
        return {"grid": rows_of(clues.size, value)}

    def draw(self, board: Board, clues: Clues) -> None:
        board.add(*(Stamp(square, self.symbol(token)) for square, token in clues[self].items()))

    def name(self, place: Square, clues: Clues) -> str:
        return square_name(clues.cell_at(place))

    def squares_at(self, place: Square, clues: Clues) -> Sequence[Square]:
        return [place]

    def places(self, clues: Clues) -> Iterable[Square]:
        return dict.fromkeys(map(clues.cell_at, clues.squares))

    def choices(self, place: Square, clues: Clues) -> Sequence[Any]:
        """A number that no grid of this size has room for is not offered."""
        return [*self.numbers(clues)[: clues.rows * clues.cols], *self.symbols]

    def keys(self, clues: Clues) -> Sequence[str]:
        """Every token, if they are few."""
        few = list(map(str, self.choices((0, 0), clues)))
        if few and len(self.numbers(clues)) <= MOST_DIGITS and not self.signs:
            return few
        return list(dict.fromkeys([*"1234567890", *self.signs, *self.symbols]))

    def entered(self, place: Square, text: str, clues: Clues) -> Any:
        if (token := self.token(text.lower(), clues)) is None:
            raise InputError(f"a cell holds {' or '.join(self.expected(clues))}")
        return None if token == "." else token

    def spelled(self, value: Any) -> str:
        return str(value)

    def tidy(self, value: Tokens) -> Tokens:
        return dict(sorted(value.items()))

    def is_clue(self, value: Any, clues: Clues) -> bool:
        return value not in self.board

    def images(self, place: Square, orbit: Orbit, clues: Clues) -> Iterable[Square]:
        return orbit(clues.cell_at(place))

    def additions(self, clues: Clues, solution: Solution) -> Iterator[tuple[Square, Tokens]]:
        shown, every = clues[self], self.true_of(clues, solution) or {}
        # A new clue may change others, as a station does that comes between two.
        known = {at: every.get(at, token) for at, token in shown.items() if token != UNKNOWN}
        taken = set(map(clues.cell_at, known))
        for square, token in every.items():
            if square not in taken:
                yield square, self.tidy({**shown, **known, square: token})

    def rebuilt(self, clues: Clues) -> Iterator[tuple[Square, Tokens]]:
        """Where there are no clues, all that a setter can add is a piece of the board."""
        if not any(self.is_clue(token, clues) for token in self.choices((0, 0), clues)):
            for square in (place for place in self.places(clues) if place not in clues[self]):
                yield from ((square, self.put(clues, square, token)) for token in self.board)


def _or_a_dot(tokens: list[str]) -> str:
    comma = "," * (len(tokens) == 1 and " " in tokens[0])  # or "1 to 9 or ." would run together
    return f"{', '.join(tokens)}{comma} or ." if tokens else "."


class Unshaded(Cells):
    """Clues whose own cells are white."""

    def givens(self, sheet: Sheet, clues: Clues) -> Iterable[Fact]:
        return [equals(sheet.cell[square], WHITE) for square in clues[self]]


class Givens(Cells):
    """Cells that show what the solution has there."""

    shapes_model = False

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, reads=lambda contents: contents[0], **named)

    def givens(self, sheet: Sheet, clues: Clues) -> Iterable[Fact]:
        variables = sheet.model.variables
        return [
            equals(var := sheet.cell[square], variables[var].labels.index(str(token)))
            for square, token in clues[self].items()
        ]


class Digits(Givens):
    """Given digits from 1 to `count`, which by default is the number of rows. 0 is no digit."""

    noun = "a digit"

    def __init__(self, count: int | None = None) -> None:
        super().__init__(numbers=lambda clues: range(1, (count or clues.rows) + 1))

    def token(self, text: str, clues: Clues) -> Any:
        return super().token(text, clues) if text.strip("0") else "."

    def check(self, clues: Clues) -> None:
        if (count := len(self.numbers(clues))) > MOST_DIGITS:
            raise InputError(f"grid: it needs {count} digits, and the limit is {MOST_DIGITS}")
