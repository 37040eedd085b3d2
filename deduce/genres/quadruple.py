"""Quadruple Sudoku."""

from deduce.clues.corners import CornerDigits
from deduce.clues.shapes import Squares
from deduce.codecs import FPuzzles, ListKey
from deduce.core.constraints import contents
from deduce.core.sheet import Sheet
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant


def _includes(sheet: Sheet, squares: Squares, digits: tuple[int, ...]) -> None:
    name = f"quadruple {sheet.name(squares[0])}-{sheet.name(squares[-1])}"
    sheet.model.add(contents.Quadruple(name, sheet, sheet.cells_in(squares), digits))


@register
class Quadruple(Variant):
    id = "quadruple"
    name = "Quadruple Sudoku"
    rules = (
        "The digits in a circle all appear in the four cells round it, as often as it lists them."
    )
    aliases = ("quadruples", "quad", "quads")
    clues = (CornerDigits("quadruples", "quadruple", means=_includes),)
    shuns_givens = True
    formats = (
        FPuzzles(ListKey("quadruple", "quadruples", {"cells": "cells", "digits": "values"})),
    )
