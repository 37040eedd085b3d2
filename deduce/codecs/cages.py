"""Cages that cover a grid, as other programs give them: a label and perhaps a sum in each cell."""

import re
from collections.abc import Sequence

from deduce.clues.reading import whole_number
from deduce.codecs.grids import grid_of, groups, name_at, neighbours, tokens_of
from deduce.core.errors import InputError
from deduce.core.puzzle import Json


def _joined(labels: Sequence[object], width: int) -> list[list[int]]:
    """The cells of each cage. One label may serve for several that do not touch."""
    pairs = (pair for way in neighbours(len(labels), width) for pair in way)
    cages: dict[int, list[int]] = {}
    for at, cage in enumerate(
        groups(len(labels), (p for p in pairs if labels[p[0]] == labels[p[1]]))
    ):
        cages.setdefault(cage, []).append(at)
    return list(cages.values())


def cages_of(labels: Sequence[object], sums: Sequence[str], width: int) -> list[Json]:
    """`sums` has a cage's in any one of its cells, and `.` elsewhere."""
    cages = []
    for cells in _joined(labels, width):
        names = [name_at(at, width) for at in cells]
        own = {
            whole_number(sums[at], f"the sum in {name_at(at, width)}")
            for at in cells
            if sums[at] != "."
        }
        if len(own) > 1:
            raise InputError(f"the cage at {names[0]} has two sums, {min(own)} and {max(own)}")
        cages.append({"cells": names, "sum": min(own, default=None)})
    return cages


def from_janko(data: Json) -> Json:
    """A number in the problem is a sum, unless the solution shows it to be a given.

    A sum that the problem leaves out is read off the solution.
    """
    if "areas" not in data:
        raise InputError("the section `areas`, which holds the cages, is missing")
    width, numbers = len(data["grid"][0].split()), tokens_of(data["grid"])
    labels, digits = tokens_of(data.pop("areas")), tokens_of(data.pop("solution", ()))
    givens = ["."] * len(numbers)
    for cells in _joined(labels, width) if digits else ():
        for at in cells:
            if cells[1:] and numbers[at] == digits[at]:
                givens[at], numbers[at] = digits[at], "."
        if all(numbers[at] == "." for at in cells):
            own = (whole_number(digits[at], f"the solution's {name_at(at, width)}") for at in cells)
            numbers[cells[0]] = str(sum(own))
    return data | {"grid": grid_of(givens, width), "cages": cages_of(labels, numbers, width)}


def from_sudokuwiki(board: str) -> Json:
    """A colour for each cell, and then two digits of sum for each."""
    if not (found := re.fullmatch(r"(\w{81}),(\d{162})\.?", board, re.ASCII)):
        raise InputError(
            "this SudokuWiki address does not have 81 colours, a comma and 162 digits of sums "
            "after bd=; export the cages alone, and copy all of the address"
        )
    sums = [pair.lstrip("0") or "." for pair in re.findall("..", found[2])]
    return {"grid": grid_of("." * 81, 9), "cages": cages_of(found[1], sums, 9)}
