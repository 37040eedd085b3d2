"""An order for puzzles, checked before any work is done on it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from deduce.clues.reading import suggestion
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Size
from deduce.core.spans import Bounds, Span, span_of
from deduce.curriculum import techniques_in
from deduce.generating.patterns import Pattern
from deduce.genres import catalogue, persistence
from deduce.genres.base import Genre
from deduce.making.symmetry import OTHER_NAMES, SQUARE_ONLY, SYMMETRIES
from deduce.rating.grades import GRADES
from deduce.rating.wanted import Wanted, wanted
from deduce.rules.lookup import find_technique
from deduce.rules.registry import Technique

USUAL_PAIR = (6, 6)
LARGEST_PAIR = 10


class Order(NamedTuple):
    kinds: tuple[str, ...]  # a genre, a pair, or Sudoku variants that all apply
    size: Size
    wanted: Wanted
    technique: str | None
    symmetry: str
    clues: Span | None = None
    pattern: Pattern | None = None

    @property
    def name(self) -> str:
        return "+".join(self.kinds)

    @property
    def genres(self) -> list[Genre]:
        return _genres(self.kinds)

    def __str__(self) -> str:
        tiers, scores, grades, _ = self.wanted
        named = grades and " to ".join(dict.fromkeys(GRADES[int(end)] for end in grades))
        parts = {
            "of tier {}": tiers,
            "with a score of {}": scores,
            "graded {}": named,
            "with {} clues": self.clues,
            "to this pattern": self.pattern,
            "that needs {}": self.technique,
        }
        said = (words.format(it) for words, it in parts.items() if it)
        return " ".join([f"{self.size[0]}x{self.size[1]} {self.name}", *said])


def order_for(
    genre: str,
    size: int | str | Sequence[int] | None = None,
    tier: Bounds | None = None,
    technique: str | None = None,
    symmetry: str | None = None,
    *,
    clues: Bounds | None = None,
    score: Bounds | None = None,
    grade: str | None = None,
    pattern: Pattern | None = None,
) -> Order:
    """Raises InputError for an order that cannot be filled."""
    kinds, asked = _kinds(genre), wanted(tier, score, grade)
    needed = None if technique is None else find_technique(str(technique))
    if needed:
        kinds = _kinds_with(needed, kinds)
        if asked.tiers and asked.tiers.most < needed.tier:
            raise InputError(
                f"{needed.id} is of tier {needed.tier}, too hard for tier {asked.tiers}"
            )
    if pattern and size is not None and _read_size(size) != pattern.size:
        raise InputError(f"the pattern is {pattern.size[0]}x{pattern.size[1]}, not {quoted(size)}")
    shape, counts = _size(kinds, pattern.size if pattern else size), span_of(clues, "the clues")
    _check_clues(_genres(kinds), shape, counts, pattern)
    symmetry = _symmetry(kinds, shape, symmetry or ("none" if pattern else None))
    return Order(kinds, shape, asked, needed.id if needed else None, symmetry, counts, pattern)


def _check_clues(
    genres: Sequence[Genre], size: Size, counts: Span | None, pattern: Pattern | None
) -> None:
    genre, cells = genres[0], size[0] * size[1] * len(genres)
    if pattern and genres[1:]:
        raise InputError("a pair has two grids, so it cannot follow a pattern")
    if genre.placed != [genre.cells]:
        return
    if pattern and counts and not counts.holds(len(pattern.places)):
        raise InputError(f"the pattern has {len(pattern.places)} clues, not {counts}")
    least, most = (len(pattern.places),) * 2 if pattern else counts or Span()
    fewest, name = genre.making.fewest_clues.get(size, 0), f"{size[0]}x{size[1]} {genre.name}"
    if most < fewest:
        raise InputError(f"a {name} with one solution has at least {fewest} clues, not {most:g}")
    if least > cells:
        raise InputError(f"a {name} has room for {cells} clues, not {least:g}")


def kinds_with(technique: Technique) -> list[str]:
    """The kinds that have a technique: Sudoku, and then those in which it has fewest rivals."""
    kinds = [kind for kind in catalogue.offered(styles=True) if technique in techniques_in(kind)]
    if not kinds:
        raise InputError(f"no genre can be ordered with {technique.id}")
    return sorted(kinds, key=lambda kind: (not _heads_a_family(kind)) * len(techniques_in(kind)))


def _heads_a_family(kind: str) -> bool:
    return bool((genre := catalogue.find(kind)) and genre.family == kind)


def _kinds_with(technique: Technique, kinds: tuple[str, ...]) -> tuple[str, ...]:
    if any(technique in techniques_in(kind) for kind in kinds):
        return kinds
    for style in catalogue.styles_of("+".join(kinds)):
        if technique in techniques_in(style):
            return (style,)
    others = ", ".join(kinds_with(technique)[:4])
    raise InputError(f"{'+'.join(kinds)} has no use for {technique.id}; try {others}")


def _kinds(genre: str) -> tuple[str, ...]:
    words, known = re.split(r"[+,/&:]", str(genre)[:300]), catalogue.offered(styles=True)
    names = [catalogue.genre_id(word, (*known, persistence.ID)) for word in words]
    kinds = tuple(dict.fromkeys(name for name in names if name != persistence.ID))
    if not kinds:
        pairs = ", ".join(f"{name} ({'+'.join(two)})" for name, two in persistence.PAIRS.items())
        raise InputError(f"say which pair: {pairs}")
    genres = {kind: found for kind in kinds if (found := catalogue.find(kind))}
    families = {genres[kind].family if kind in genres else None for kind in kinds}
    if len(families) == 1 and (family := families.pop()):
        if len(layouts := [kind for kind in kinds if genres[kind].own_board]) > 1:
            raise InputError(f"{layouts[0]} and {layouts[1]} have different boards")
        return tuple(kind for kind in kinds if kind != family) or (family,)
    if len(kinds) == len(genres) == 2:
        return (persistence.pair_id(*kinds),)
    if len(kinds) > 1:
        raise InputError("only Sudoku variants combine, and the two genres of a pair")
    return kinds


def _genres(kinds: tuple[str, ...]) -> list[Genre]:
    """The genre of each grid."""
    pair = persistence.PAIRS.get(kinds[0])
    return [catalogue.combination(ids) for ids in (zip(pair) if pair else [kinds])]


def sides_of(genres: Sequence[Genre]) -> list[int]:
    """The numbers of rows, and of columns, that can be ordered."""
    limits = [genre.making.sides for genre in genres]
    limits += [range(5, LARGEST_PAIR + 1)] * (len(genres) > 1)
    return [side for side in limits[0] if all(side in limit for limit in limits)]


def _size(kinds: tuple[str, ...], asked: int | str | Sequence[int] | None) -> Size:
    genres, name = _genres(kinds), "+".join(kinds)
    usual = USUAL_PAIR if len(genres) > 1 else genres[0].making.usual
    if asked is None or (size := _read_size(asked)) == usual:
        return usual
    sides = sides_of(genres)
    square, wrong = any(genre.square for genre in genres), f"not {size[0]}x{size[1]}"
    if not sides:
        raise InputError(f"{name} is always {usual[0]}x{usual[1]}, {wrong}")
    if square and size[0] != size[1]:
        raise InputError(f"{name} is square, {wrong}")
    if not set(size) <= set(sides):
        gapless = sides[-1] - sides[0] == len(sides) - 1
        listed = f"{sides[0]} to {sides[-1]}" if gapless else str(sides)[1:-1]
        advice = "".join(f"; {style} has the sizes between" for style in catalogue.styles_of(name))
        raise InputError(f"{name} is made with sides of {listed}, {wrong}{advice}")
    return size


def _read_size(size: int | str | Sequence[int]) -> Size:
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    if not (match := re.fullmatch(r"\s*([0-9]{1,6})\s*(?:[xX×*]\s*([0-9]{1,6})\s*)?", text)):
        raise InputError(f"a size is rows by columns, such as 10x12, not {quoted(size)}")
    return int(match[1]), int(match[2] or match[1])


def _symmetry(kinds: tuple[str, ...], size: Size, asked: str | None) -> str:
    making = _genres(kinds)[0].making
    if asked is None:
        return making.symmetry
    name = "-".join(str(asked).lower().replace("_", " ").split())
    name = OTHER_NAMES.get(name, name)
    if name not in SYMMETRIES:
        raise InputError(f"unknown symmetry {quoted(asked)}; {suggestion(name, SYMMETRIES)}")
    if making.never_symmetric and name != "none":
        raise InputError(making.never_symmetric)
    if name not in making.symmetries:
        possible = ", ".join(making.symmetries)
        raise InputError(f"the board of {'+'.join(kinds)} allows only: {possible}")
    if name in SQUARE_ONLY and size[0] != size[1]:
        raise InputError(f"{name} symmetry needs a square grid, not {size[0]}x{size[1]}")
    return name
