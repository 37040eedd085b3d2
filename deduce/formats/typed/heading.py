"""The line that names a typed puzzle's genre: `masyu`, `Kropki + no-touch 9x9`, `## 3. Cave`."""

import re
from typing import NamedTuple

from deduce.core.errors import InputError, quoted
from deduce.formats.draft import SUDOKU, is_sudoku
from deduce.genres import persistence
from deduce.genres.catalogue import genre_named, id_named

_HEADING = re.compile(
    r"[#*\s]*+(?:\d{1,3}[.)]\s*)?(?P<key>genre\s*[:=]\s*)?(?P<names>[a-z][a-z\s_+,&-]*+)"
    r"(?:\(?(?P<height>\d{1,9})\s*[x×]\s*(?P<width>\d{1,9})\)?|#?\d+)?"
    r"\s*(?:\(\d+ points\))?[\s*:]*"
)
_MENTION = re.compile(
    r"\b(?:(?:killer|thermo|thermometer|arrow|sandwich|diagonal|hyper|consecutive|whispers?|renban"
    r"|palindrome|xv|x|clone|jigsaw|irregular)[ -]sudoku|sudoku[ -]x(?![\w-])|windoku"
    r"|sudoku[ ,(-]+(?:with )?(?:killer|diagonals?|thermos?|arrows|cages)"
    r"|killer cages|thermometers|anti[ -]?(?:knight|king|diagonal)|non[ -]?consecutive"
    r"|no[ -]touch|kropki|odd[ -]sums)\b",
    re.I,
)
_LONGEST = 200


class Heading(NamedTuple):
    rules: tuple[str, ...]
    size: tuple[int, int] | None = None
    styles: tuple[str, ...] = ()


def heading_of(text: str) -> Heading | None:
    found = _HEADING.fullmatch(text.lower().strip('",; ')) if len(text) <= _LONGEST else None
    if not found:
        return None
    names = [name for name in re.split(r"[+,&]|\band\b", found["names"]) if name.strip()]
    rules = [genre for name in names if (genre := genre_named(name))]
    if len(rules) < len(names) or not rules:
        # An unknown genre is kept when it is plainly meant as one, to be refused by name.
        is_meant = found["key"] or (rules and "+" in text)
        return Heading(tuple(name.strip() for name in names)) if is_meant and names else None
    if persistence.ID in rules or (len(rules) == 2 and not any(map(is_sudoku, rules))):
        return Heading((persistence.ID,))
    size = (int(found["height"]), int(found["width"])) if found["height"] else None
    styles = (id for id, rule in zip(map(id_named, names), rules, strict=True) if id and id != rule)
    return Heading(tuple(rules), size, tuple(styles))


def mentioned_rule(text: str) -> InputError | None:
    """The doubt that a title raises when it names a rule that a bare Sudoku grid cannot show."""
    found = _MENTION.search(text[:_LONGEST])
    if not found:
        return None
    return InputError(
        f"the text mentions {quoted(found[0])}, which is more than classic Sudoku; if deduce has "
        "that genre, name it on a line of its own or with --genre, and if it is only a title, "
        f"pass --genre {SUDOKU}"
    )
