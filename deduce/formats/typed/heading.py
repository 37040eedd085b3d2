"""The line that names a typed puzzle's genre: `masyu`, `3. Cave [A. Setter] (20 points)`."""

import re
from functools import lru_cache
from typing import NamedTuple

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.draft import SUDOKU, is_sudoku
from deduce.genres import persistence
from deduce.genres.base import Preset
from deduce.genres.catalogue import genre_named, genres, id_named, preset_named, spelled

# Each is taken off in turn, and the genre's names have to be what is left.
_PIECES = tuple(
    re.compile(pattern, re.I)
    for pattern in (
        r"[(\[]?(?<!\d)(?P<height>\d{1,9})\s*[x×]\s*(?P<width>\d{1,9})[)\]]?",
        r"[(\[]?(?<!\d)(?:(?P<points>\d{1,4})|\d+(?:\s*[+,/]\s*\d+)+)\s*(?:points?|pts?)\b\.?[)\]]?",
        r"\A[#*\s]*+(?:(?:(?:puzzle|round|problem|no\.?)\s*#?)?\d{1,3}[a-z]?\b[-.):,\s]*+)*+",
        r"\A(?P<key>genre\s*[:=])",
        r"\[(?P<author>[^\]]+)\]|\s(?:- )?\(?by (?P<setter>[^()\[\]]+)\)?",
        r"\((?P<note>[^()]*\w[^()]*)\)",
    )
)
_NAMES = re.compile(r"([^\W\d](?:[^\W\d]|[-\s+,&:'/])*+)#?\d*[-\s*:,]*")
_NO_RULE = re.compile(r"(?:very )?(?:easy|medium|hard|difficult|example|classic|standard)", re.I)
_MENTION = re.compile(
    r"\b(?:(?:killer|thermo|thermometer|arrow|sandwich|diagonal|hyper|consecutive|whispers?|renban"
    r"|palindrome|xv|x|clone|jigsaw|irregular)[ -]sudoku|sudoku[ -]x(?![\w-])|windoku"
    r"|sudoku[ ,(-]+(?:with )?(?:killer|diagonals?|thermos?|arrows|cages)"
    r"|killer cages|thermometers|anti[ -]?(?:knight|king|diagonal)|non[ -]?consecutive"
    r"|no[ -]touch|kropki|odd[ -]sums)\b"
    r"|(?<=[/=._-])(?:killer|jigsaw|diagonal|hyper|thermo|sandwich|sudokux)(?=\S*[\d.]{81})",
    re.I,
)
# Genres that deduce lacks, whose grids can pass for a Sudoku's.
_OTHERS = re.compile(
    r"\b(?:fillomino|hitori|suguru|futoshiki|kenken|calcudoku|shikaku|hashi|str8ts|hidato)\b"
    r"|\d+ (?:points|pts)\b",
    re.I,
)
_NUMBERED = ("puzzle", "grid", "no", "level", "round", "day")
_SHORT_TITLE = 6  # words
_LONGEST = 200


class Heading(NamedTuple):
    rules: tuple[str, ...]
    size: tuple[int, int] | None = None
    styles: tuple[str, ...] = ()
    about: Json = {}  # noqa: RUF012
    """Its title, author and points."""
    note: str = ""
    """What else it says, which may be a rule."""
    presets: tuple[Preset, ...] = ()


def heading_of(text: str) -> Heading | None:
    if len(text) > _LONGEST or not re.search("[a-zA-Z]{2}", text):
        return None
    rest, found = text.strip('",; '), dict[str, str]()
    for piece in _PIECES:
        if match := piece.search(rest):
            found |= {key: value.strip() for key, value in match.groupdict().items() if value}
            rest = f"{rest[: match.start()]} {rest[match.end() :]}".strip()
    note = _NO_RULE.sub("", found.get("note", "")).strip()
    before, _, title = rest.partition(" - ")
    if note and (heading := _named(f"{rest} {note}") or _named(f"{note} {rest}")):
        note = title = ""
    elif heading := _named(rest):
        title = ""
    elif title:
        heading = _named(before)
    names = [name.strip() for name in _names(rest)]
    if not heading:
        # An unknown genre is kept when it is plainly meant as one, to be refused by name.
        is_meant = "key" in found or ("+" in rest and any(map(genre_named, names)))
        return Heading(tuple(names)) if is_meant and names else None
    if heading.rules == (SUDOKU,) and (title or found.keys() & {"note", "setter"}):
        return None  # It is a title, which a classic Sudoku needs no more than a heading.
    about = {
        "title": title.strip(" *"),
        "author": found.get("author") or found.get("setter", "").strip(" ,-*"),
        "points": int(found.get("points", 0)),
    }
    return heading._replace(
        size=(int(found["height"]), int(found["width"])) if "height" in found else None,
        about={key: value for key, value in about.items() if value},
        note=note or (title if _adds_a_rule(title, before) else ""),
    )


def _adds_a_rule(title: str, names: str) -> bool:
    found = _MENTION.search(title) or re.search("variant", title, re.I)
    return bool(found and spelled(found[0]) not in spelled(names))


def _names(text: str) -> list[str]:
    found = _NAMES.fullmatch(text.lower().strip())
    return [it for it in re.split(r"[+,&:]|\band\b", found[1]) if it.strip("- ")] if found else []


def _named(text: str) -> Heading | None:
    names = _names(text)
    presets = {name: it for name in names if not genre_named(name) and (it := preset_named(name))}
    names = [presets[name][0] if name in presets else name for name in names]
    rules = [genre for name in names if (genre := genre_named(name))]
    if len(rules) < len(names) or not rules:
        return None
    if persistence.ID in rules or (len(rules) == 2 and not any(map(is_sudoku, rules))):
        return Heading((persistence.ID,))
    styles = (id for id, rule in zip(map(id_named, names), rules, strict=True) if id and id != rule)
    return Heading(
        tuple(rules), styles=tuple(styles), presets=tuple(it for _, it in presets.values())
    )


def mentioned_rule(text: str) -> InputError | None:
    """The doubt that a title raises when it names a rule that a bare Sudoku grid cannot show."""
    found = _MENTION.search(text[: _LONGEST + 81])
    if not found:
        return None
    return InputError(
        f"the text mentions {quoted(found[0])}, which is more than classic Sudoku; if deduce has "
        "that genre, name it on a line of its own or with --genre, and if it is only a title, "
        f"pass --genre {SUDOKU}"
    )


def doubt_about(title: str, carried: str | None) -> str | None:
    """A warning, if a title may be meant to name a genre. `carried` is that of the last heading."""
    words = re.findall(r"[a-z][a-z-]+", title[:_LONGEST].lower())
    if not 0 < len(words) <= _SHORT_TITLE or ":" in title:
        return None
    taken = f"{quoted(title)} is taken for a title"
    if genre := _nearly_named(" ".join(words)):
        return f"{taken}; if the puzzle is a {genre}, put that name on a line of its own"
    is_new = carried and not all(_NO_RULE.fullmatch(word) or word in _NUMBERED for word in words)
    if is_new or _OTHERS.search(title):
        return f"{taken}, as it names no genre of ours, so the grid is read as {carried or SUDOKU}"
    return None


@lru_cache(maxsize=256)
def _nearly_named(words: str) -> str | None:
    """The genre whose name some words misspell or hold, unless it is classic Sudoku."""
    from difflib import get_close_matches

    names = {name.lower(): id for id, it in genres().items() for name in (it.parts[0].name, id)}
    held = (name for name in names if not is_sudoku(names[name]) and f" {name} " in f" {words} ")
    close = [*held, *get_close_matches(words, names, 1, 0.8)]
    return names[close[0]] if close and names[close[0]] != SUDOKU else None
