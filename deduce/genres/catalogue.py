"""Every genre, by its id."""

from functools import cache

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.genres import persistence
from deduce.genres.anti_diagonal import AntiDiagonal
from deduce.genres.base import Genre
from deduce.genres.capsules import Capsules
from deduce.genres.cave import Cave
from deduce.genres.clone import Clone
from deduce.genres.doppelblock import Doppelblock
from deduce.genres.japanese_sums import JapaneseSums
from deduce.genres.kropki import Kropki
from deduce.genres.masyu import Masyu
from deduce.genres.no_touch import NoTouch
from deduce.genres.non_consecutive import NonConsecutive
from deduce.genres.odd_sums import OddSums
from deduce.genres.parquet import Parquet
from deduce.genres.railway import Railway
from deduce.genres.reading import narrowed, suggestion
from deduce.genres.sudoku import Classic, Sudoku
from deduce.genres.tiger import Tiger
from deduce.genres.underground import Underground
from deduce.genres.yin_yang import YinYang

VARIANTS = {
    kind.id: kind()
    for kind in (
        *(Classic, NoTouch, NonConsecutive, Kropki, Clone),
        *(AntiDiagonal, OddSums, Capsules, Parquet),
    )
}
GENRES: dict[str, Genre] = {name: Sudoku([variant]) for name, variant in VARIANTS.items()} | {
    kind.id: kind()
    for kind in (JapaneseSums, Doppelblock, Cave, YinYang, Masyu, Railway, Underground, Tiger)
}
# What `--genre`, `--example` and `generate` take: a genre, or one of the four pairs.
KINDS = (*GENRES, *persistence.PAIRS)
_TO_SPACE = str.maketrans(dict.fromkeys("_‐‑–—", " "))


def genre_id(name: object, known: tuple[str, ...] = KINDS) -> str:
    """The id that a person means by a name such as `Yin Yang`. Raises InputError."""
    spelled = "-".join(narrowed(str(name)).lower().translate(_TO_SPACE).split())
    if spelled not in known:
        raise InputError(f"unknown genre {quoted(name)}; {suggestion(spelled, known)}")
    return spelled


def genre_of(half: Json) -> Genre:
    """The genre of one grid, with any further variants that it names."""
    if half.get("also"):
        return _combined((half["genre"], *half["also"]))
    return GENRES[half["genre"]]


@cache
def _combined(names: tuple[str, ...]) -> Genre:
    return Sudoku([VARIANTS[name] for name in dict.fromkeys(names)])


def halves(puzzle: Json) -> list[tuple[str, Json]]:
    """A puzzle's grids, each with the prefix of its cell names."""
    if puzzle["genre"] == persistence.ID:
        return list(zip(persistence.SIDES, puzzle["puzzles"], strict=True))
    return [("", puzzle)]


def name_of(puzzle: Json) -> str:
    names = " and ".join(genre_of(half).name for _, half in halves(puzzle))
    return f"{persistence.NAME}: {names}" if puzzle["genre"] == persistence.ID else names
