"""Codes that pack a list of tokens into text. One table serves for reading and for writing."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import product

from deduce.core.errors import InputError, quoted

EMPTY, UNKNOWN = ".", "?"
BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"

Run = tuple[str, ...]


class Body:
    """Packed text, and how far it has been read."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def goes_on(self) -> bool:
        """Whether an optional part follows, and not just the full stop of a sentence."""
        return not re.fullmatch(r"(?:\.0?)?", self.text[self.at :])


class Code:
    """Words, none of which starts another, and the tokens that each stands for.

    `table` is called when the code is first used. It spells a run of several tokens with spaces,
    as in `{"5": "0 ."}`. Where two words mean the same, the first is the one written.
    """

    def __init__(self, table: Callable[[], Mapping[str, str]]) -> None:
        self._table = table

    def renamed(self, ours: Mapping[str, str]) -> "Code":
        """The same code, where some of its tokens have other names in our puzzle file."""
        return Code(lambda: {word: ours.get(run, run) for word, run in self._table().items()})

    @cached_property
    def _runs(self) -> dict[str, Run]:
        return {word: tuple(run.split()) for word, run in self._table().items()}

    @cached_property
    def _words(self) -> dict[Run, str]:
        return {run: word for word, run in reversed(self._runs.items())}

    @cached_property
    def _longest_word(self) -> int:
        return max(map(len, self._runs))

    @cached_property
    def tokens(self) -> frozenset[str]:
        return frozenset(token for run in self._words for token in run)

    def read(self, body: Body, count: int) -> list[str]:
        tokens: list[str] = []
        while len(tokens) < count:
            word = self._next_word(body)
            tokens += self._runs[word]
            body.at += len(word)
        return tokens[:count]

    def _next_word(self, body: Body) -> str:
        ahead = body.text[body.at : body.at + self._longest_word]
        for spelled, size in product((ahead, ahead.lower()), range(len(ahead))):
            if spelled[: size + 1] in self._runs:
                return spelled[: size + 1]
        if any(word.startswith(ahead.lower()) for word in self._runs):
            raise InputError("the link is truncated: it ends before the grid does; copy all of it")
        raise InputError(f"the link is damaged at {quoted(body.text[body.at :], 14)}")

    def write(self, tokens: Sequence[str]) -> str:
        """Each word takes as many tokens as it can. The last may run on into empty ones."""
        sizes = sorted(set(map(len, self._words)), reverse=True)
        words, at = [], 0
        while at < len(tokens):
            for size in sizes:
                run = tuple(tokens[at : at + size])
                padded = run + (EMPTY,) * (size - len(run))
                if word := self._words.get(run) or self._words.get(padded):
                    break
            else:
                raise no_code(f"the given {quoted(tokens[at])}")
            words.append(word)
            at += size
        return "".join(words)


def no_code(what: str, link: str = "a puzz.link link") -> InputError:
    return InputError(f"{link} has no code for {what}")


def skips(first: str) -> dict[str, str]:
    """The letters from this one to `z`, for one empty slot, two, and so on."""
    letters = BASE_36[BASE_36.index(first) :]
    return {letter: " ".join(EMPTY * count) for count, letter in enumerate(letters, 1)}


def small_numbers(dot: str) -> Code:
    """0 to 4, each with up to two empty cells after it. `dot` is the token that `.` stands for."""
    runs = {f"{5 * gaps + n:x}": str(n) + " ." * gaps for gaps in range(3) for n in range(5)}
    return Code((runs | skips("g") | {".": dot}).copy)


def _packed(tokens: Sequence[str], cells: int) -> Code:
    """Each digit holds several cells, the first in its highest place."""
    runs = (" ".join(run) for run in product(tokens, repeat=cells))
    return Code(dict(zip(BASE_36, runs, strict=False)).copy)


def mask(token: str) -> Code:
    """Cells that hold this token or nothing."""
    return _packed((EMPTY, token), 5)


def _numbers() -> dict[str, str]:
    widths = (("", 1), ("-", 2), ("+", 3))
    words = {f"{sign}{n:0{width}x}": str(n) for sign, width in widths for n in range(16**width)}
    return words | {".": UNKNOWN} | skips("g")


NUMBERS = Code(_numbers)
CIRCLES = _packed((EMPTY, "w", "b"), 3)
COLOURS = {"1": "w", "2": "b"}  # how files spell the circles
