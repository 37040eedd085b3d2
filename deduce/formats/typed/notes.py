"""Settings that are said in words, as a booklet or one of our boards says them."""

import re
from contextlib import suppress
from itertools import product

from deduce.clues.settings import Flag, NumberList, Setting
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.formats.typed.notation import Notation
from deduce.puzzles.grids import read_draft
from deduce.puzzles.modelling import boards_of

_NUMBERS = re.compile(
    r"(?:[a-z ]*(?:digits|numbers)(?: from)?:? *|(?=\d+ *[-~] *\d+\Z))"
    r"(\d{1,4}(?:(?:[-~, ]+|\.\.| to )\d{1,4})*)",
    re.I,
)


def settings_in(note: str, data: Json, notation: Notation) -> Json | None:
    """The fields that a note states, or None if it is nothing that the genre has a use for."""
    for kind in notation.kinds:
        key = kind.fields[0]
        if isinstance(kind, NumberList) and (found := _NUMBERS.fullmatch(note.strip("(){}[]. "))):
            return {key: kind.from_text(key, re.sub(r"\s*(?:~|to|\.\.)\s*", "-", found[1]))}
        is_count = isinstance(kind, Setting) and type(kind.default) is int
        if is_count and (found := re.search(rf"\b(\d{{1,4}})[ -]?(?:{key}?\b|[★*])", note, re.I)):
            return {key: int(found[1])}
    flags = [kind for kind in notation.kinds if isinstance(kind, Flag)]
    for values in product(*((True, False, *kind.parts) for kind in flags)) if flags else ():
        stated = {kind.fields[0]: value for kind, value in zip(flags, values, strict=True)}
        with suppress(InputError):
            if boards_of(read_draft(data | stated))[0].note == note:
                defaults = {kind.fields[0]: kind.default for kind in flags}
                return {key: value for key, value in stated.items() if value != defaults[key]}
    return None
