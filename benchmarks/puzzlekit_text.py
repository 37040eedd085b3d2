"""Our puzzles as the text that puzzlekit reads."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from deduce.core.puzzle import Json


def _rows(data: Json, spelling: Mapping[str, str] = {"#": "x"}) -> list[str]:
    spelling = {".": "-", **spelling}
    return [" ".join(spelling.get(it, it.lower()) for it in row.split()) for row in data["grid"]]


def _size(data: Json, *more: object) -> str:
    return " ".join(map(str, (len(data["grid"]), len(data["grid"][0].split()), *more)))


def _plain(data: Json) -> list[str]:
    return [_size(data), *_rows(data)]


def _with_rooms(data: Json) -> list[str]:
    return [*_plain(data), *data["regions"]]


def _stars(data: Json) -> list[str]:
    return [_size(data, data["stars"]), *data["regions"]]


def _towers(data: Json) -> list[str]:
    size = len(data["grid"])
    sides = (data.get(side) or [None] * size for side in ("top", "bottom", "left", "right"))
    return [_size(data, size), *(" ".join(str(n or "-") for n in it) for it in sides), *_rows(data)]


def _runs(data: Json) -> list[str]:
    return [_size(data), *(row.replace("\\", ",") for row in _rows(data, {".": "0", "#": "-"}))]


def _cages(data: Json) -> list[str]:
    """It has only square boxes, and no givens."""
    size, cages = len(data["grid"]), data["cages"]
    if size not in (4, 9, 16) or "regions" in data or set("".join(data["grid"])) - set(". "):
        raise ValueError("puzzlekit has no such killer")

    def table(tokens: Mapping[str, object]) -> Iterable[str]:
        span = range(1, size + 1)
        return (" ".join(str(tokens.get(f"r{r}c{c}") or "-") for c in span) for r in span)

    sums = {cage["cells"][0]: cage["sum"] for cage in cages}
    labels = {cell: label for label, cage in enumerate(cages, 1) for cell in cage["cells"]}
    return [_size(data), *table(sums), *table(labels)]


class Solver(NamedTuple):
    name: str
    lines: Callable[[Json], list[str]] = _plain


# By our genre. None, where puzzlekit has no solver.
SOLVERS = {
    "masyu": Solver("masyu"),
    "cave": Solver("cave"),
    "killer": Solver("killer_sudoku", _cages),
    "slitherlink": Solver("slitherlink"),
    "yajilin": Solver("yajilin"),
    "nurikabe": Solver("nurikabe"),
    "tapa": None,
    "heyawake": Solver("heyawake", _with_rooms),
    "kurodoko": Solver("kuromasu"),
    "akari": Solver("akari"),
    "star-battle": Solver("starbattle", _stars),
    "skyscrapers": Solver("skyscraper", _towers),
    "kakuro": Solver("kakuro", _runs),
}
