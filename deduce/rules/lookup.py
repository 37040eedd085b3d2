"""Finding a technique by any name that a person might use for it."""

import re

from deduce.core.errors import InputError, quoted
from deduce.rules.registry import Technique, techniques

# Spellings and words that stand for ours in the name of any technique.
_SYNONYMS = {"×": "x", "color": "colour", "obvious": "naked", "circle": "pearl", "burg": "berg"}
_MOST_SUGGESTED = 3


def _plain(name: str) -> str:
    name = re.sub(r"\btype\W*\d\b", "", name[:100].lower())
    for theirs, ours in _SYNONYMS.items():
        name = name.replace(theirs, ours)
    return "".join(filter(str.isalnum, name)).removesuffix("s")


def _by_name() -> dict[str, Technique]:
    entries = techniques()
    known = {_plain(alias): entry for entry in entries for alias in entry.aliases}
    known |= {_plain(id): entry for entry in entries for id in entry.formerly}
    known |= {_plain(entry.name): entry for entry in entries}
    return known | {_plain(entry.id): entry for entry in entries}


def technique_named(name: str) -> Technique | None:
    return _by_name().get(_plain(name))


def find_technique(name: str) -> Technique:
    """Raises InputError, with suggestions, if there is none of that name."""
    if found := technique_named(name):
        return found
    from difflib import get_close_matches

    known, plain = _by_name(), _plain(name)
    close = [entry.id for entry in techniques() if len(plain) > 2 and plain in _plain(entry.id)]
    close = close or [known[each].id for each in get_close_matches(plain, known, 1, 0.7)]
    guesses = " or ".join(map(repr, close[:_MOST_SUGGESTED]))
    advice = f"did you mean {guesses}?" if close else "`deduce techniques` lists them"
    raise InputError(f"unknown technique {quoted(name)}; {advice}")
