"""Text within a typed puzzle. It may state a setting, as a booklet or one of our boards does."""

import re
from contextlib import suppress
from itertools import product

from deduce.clues.cells import Cells
from deduce.clues.labels import Regions
from deduce.clues.settings import Flag, KeyMarks, NumberList, Setting
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.sorting import CELL_NAME
from deduce.formats.typed.notation import Notation
from deduce.puzzles.grids import read_draft
from deduce.puzzles.modelling import boards_of

_VALUE = re.compile(
    r"[-\d.,;?=!<>+|]+|\S{0,4}r\d+c\d\S*|\d*[a-z]\d*,?|yes|no|main|anti|white|black", re.I
)
_MOST_NOTES = 20
_NUMBERS = re.compile(
    r"(?:[a-z ]*(?:digits|numbers)(?: from)?:? *|(?=\d+ *[-~] *\d+\Z))"
    r"(\d{1,4}(?:(?:[-~, ]+|\.\.| to )\d{1,4})*)",
    re.I,
)


class Notes:
    def __init__(self) -> None:
        self._notes: list[tuple[str, str]] = []

    def add(self, text: str, warning: str = "") -> None:
        """`warning` is for when the text turns out to state nothing."""
        if len(self._notes) < _MOST_NOTES or (warning and not self._notes[-1][1]):
            self._notes.append((text[:300], warning))

    def settle(self, data: Json, notation: Notation) -> list[str]:
        """Put what the notes state in the puzzle's fields. Returns warnings."""
        warnings = []
        for note, warning in self._notes:
            stated = _settings_in(note, data, notation)
            warnings += [warning] if stated is None and warning else []
            for key, value in (stated or {}).items():
                if data.setdefault(key, value) != value:
                    warnings.append(f"{quoted(note)} was not used, as `{key}:` says otherwise")
        return warnings


def may_be_field(text: str, notation: Notation, is_typed: bool) -> bool:
    """Whether text would be a field of the genre if its first word were a key."""
    values = text[:2000].replace(":", " ").split()[1:]
    has_fields = any(not isinstance(it, Cells | Regions | KeyMarks) for it in notation.kinds)
    is_likely = has_fields or (is_typed and CELL_NAME.search(text))
    is_numbering = len(values) == 1 and re.fullmatch(r"[\d.x]+", values[0])
    return bool(is_likely and values and not is_numbering and all(map(_VALUE.fullmatch, values)))


def _settings_in(note: str, data: Json, notation: Notation) -> Json | None:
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
