"""An order for puzzles, checked before any work is done on it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import fields
from deduce.core.trace import TIER_NAMES
from deduce.engine.plan import techniques_for
from deduce.generating.maker import Maker
from deduce.generating.makers import LAYOUTS, maker_of
from deduce.generating.sudoku import JIGSAW
from deduce.generating.symmetry import OTHER_NAMES, SQUARE_ONLY, SYMMETRIES
from deduce.genres import persistence
from deduce.genres.catalogue import GENRES, VARIANTS, genre_id
from deduce.genres.examples import EXAMPLES, example
from deduce.genres.modelling import set_up
from deduce.genres.reading import Size, suggestion
from deduce.rules.lookup import find_technique
from deduce.rules.registry import Technique

USUAL_PAIR = (6, 6)
LARGEST_PAIR = 10
# The sides at which a variant's rule can be kept at all, with the standard boxes.
_SIDES = {"no-touch": range(6, 17), "non-consecutive": range(6, 17), "anti-diagonal": range(4, 13)}


class Order(NamedTuple):
    kinds: tuple[str, ...]  # a genre, a pair, or Sudoku variants that all apply
    size: Size
    tier: int | None
    technique: str | None
    symmetry: str

    @property
    def name(self) -> str:
        return "+".join(self.kinds)

    @property
    def makers(self) -> list[Maker]:
        return _makers(self.kinds)


def order_for(
    genre: str,
    size: int | str | Sequence[int] | None = None,
    tier: int | None = None,
    technique: str | None = None,
    symmetry: str | None = None,
) -> Order:
    """Raises InputError for an order that cannot be filled."""
    kinds = _kinds(genre)
    if tier is not None and (type(tier) is not int or tier not in TIER_NAMES):
        raise InputError(f"the tiers are 1 to {len(TIER_NAMES)}, not {quoted(tier)}")
    wanted = None if technique is None else find_technique(str(technique))
    if wanted:
        kinds = _kinds_with(wanted, kinds)
        if tier is not None and tier < wanted.tier:
            raise InputError(f"{wanted.id} is of tier {wanted.tier}, too hard for tier {tier}")
    shape = _size(kinds, size)
    return Order(
        kinds, shape, tier, wanted.id if wanted else None, _symmetry(kinds, shape, symmetry)
    )


def kinds_with(technique: Technique) -> list[str]:
    """The kinds that have a technique: Sudoku, and then those in which it has fewest rivals."""
    kinds = [kind for kind in EXAMPLES if technique in _techniques_of(kind)]
    if not kinds:
        raise InputError(f"no genre can be ordered with {technique.id}")
    return sorted(kinds, key=lambda kind: (kind != "sudoku") * len(_techniques_of(kind)))


@cache
def _techniques_of(kind: str) -> list[Technique]:
    return techniques_for(set_up(fields(example(kind))).model)


def _kinds_with(technique: Technique, kinds: tuple[str, ...]) -> tuple[str, ...]:
    if any(technique in _techniques_of(kind) for kind in kinds):
        return kinds
    if kinds == ("sudoku",) and technique in _techniques_of(JIGSAW):
        return (JIGSAW,)
    others = ", ".join(kinds_with(technique)[:4])
    raise InputError(f"{'+'.join(kinds)} has no use for {technique.id}; try {others}")


def _kinds(genre: str) -> tuple[str, ...]:
    words = re.split(r"[+,/&:]", str(genre)[:300])
    names = [genre_id(word, (*EXAMPLES, persistence.ID)) for word in words]
    kinds = tuple(dict.fromkeys(name for name in names if name != persistence.ID))
    if not kinds:
        pairs = ", ".join(f"{name} ({'+'.join(two)})" for name, two in persistence.PAIRS.items())
        raise InputError(f"say which pair: {pairs}")
    if all(kind in VARIANTS or kind == JIGSAW for kind in kinds):
        if len(layouts := [kind for kind in kinds if kind in LAYOUTS]) > 1:
            raise InputError(f"{layouts[0]} and {layouts[1]} have different boards")
        return tuple(kind for kind in kinds if kind != "sudoku") or ("sudoku",)
    if len(kinds) == 2 and all(kind in GENRES for kind in kinds):
        return (persistence.pair_id(*kinds),)
    if len(kinds) > 1:
        raise InputError("only Sudoku variants combine, and the two genres of a pair")
    return kinds


def _makers(kinds: tuple[str, ...]) -> list[Maker]:
    pair = persistence.PAIRS.get(kinds[0])
    return [maker_of([name]) for name in pair] if pair else [maker_of(kinds)]


def _size(kinds: tuple[str, ...], asked: int | str | Sequence[int] | None) -> Size:
    makers, name = _makers(kinds), "+".join(kinds)
    usual = USUAL_PAIR if len(makers) > 1 else makers[0].usual
    if asked is None or (size := _read_size(asked)) == usual:
        return usual
    limits = [maker.sides for maker in makers] + [_SIDES[kind] for kind in kinds if kind in _SIDES]
    limits += [range(5, LARGEST_PAIR + 1)] * (len(makers) > 1)
    sides = [side for side in limits[0] if all(side in limit for limit in limits)]
    square, wrong = any(maker.square for maker in makers), f"not {size[0]}x{size[1]}"
    if not sides:
        raise InputError(f"{name} is always {usual[0]}x{usual[1]}, {wrong}")
    if square and size[0] != size[1]:
        raise InputError(f"{name} is square, {wrong}")
    if not set(size) <= set(sides):
        gapless = sides[-1] - sides[0] == len(sides) - 1
        listed = f"{sides[0]} to {sides[-1]}" if gapless else str(sides)[1:-1]
        advice = f"; {JIGSAW} has the sizes between" * (name == "sudoku")
        raise InputError(f"{name} is made with sides of {listed}, {wrong}{advice}")
    return size


def _read_size(size: int | str | Sequence[int]) -> Size:
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    if not (match := re.fullmatch(r"\s*([0-9]{1,6})\s*(?:[xX×*]\s*([0-9]{1,6})\s*)?", text)):
        raise InputError(f"a size is rows by columns, such as 10x12, not {quoted(size)}")
    return int(match[1]), int(match[2] or match[1])


def _symmetry(kinds: tuple[str, ...], size: Size, asked: str | None) -> str:
    if asked is None:
        usually_symmetric = {
            "sudoku",
            JIGSAW,
            "no-touch",
            "non-consecutive",
            "anti-diagonal",
            "clone",
        }
        return "rotational" if usually_symmetric.issuperset(kinds) else "none"
    name = "-".join(str(asked).lower().replace("_", " ").split())
    name = OTHER_NAMES.get(name, name)
    if name not in SYMMETRIES:
        raise InputError(f"unknown symmetry {quoted(asked)}; {suggestion(name, SYMMETRIES)}")
    if kinds == ("tiger",) and name != "none":
        raise InputError("a symmetric tiger is never unique: its path's image is a second path")
    if name not in (possible := _makers(kinds)[0].symmetries):
        raise InputError(f"the board of {'+'.join(kinds)} allows only: {', '.join(possible)}")
    if name in SQUARE_ONLY and size[0] != size[1]:
        raise InputError(f"{name} symmetry needs a square grid, not {size[0]}x{size[1]}")
    return name
