"""Sukaku, in which the candidates are the clues."""

from deduce.clues.marks import Candidates
from deduce.codecs import FPuzzles, PencilKey
from deduce.genres.catalogue import register
from deduce.genres.sudoku import Variant

CANDIDATES = Candidates("candidates")


@register
class Sukaku(Variant):
    id = "sukaku"
    name = "Sukaku"
    rules = "A cell with printed candidates holds one of them."
    aliases = ("pencilmark", "pencil-mark")
    clues = (CANDIDATES,)
    shuns_givens = True
    formats = (FPuzzles(PencilKey("givenPencilMarks", "candidates")),)
