"""Finding a technique by any name that a person might use for it."""

from deduce.core.errors import InputError, quoted
from deduce.rules.registry import Technique, techniques


def _plain(name: str) -> str:
    letters = "".join(filter(str.isalnum, name.lower().replace("×", "x")))
    return letters.replace("color", "colour").removesuffix("s")


def find_technique(name: str) -> Technique:
    """Raises InputError, with a suggestion, if there is none of that name."""
    entries = techniques()
    known = {_plain(alias): entry for entry in entries for alias in entry.aliases}
    known |= {_plain(entry.name): entry for entry in entries}
    known |= {_plain(entry.id): entry for entry in entries}
    if (plain := _plain(name[:100])) in known:
        return known[plain]
    from difflib import get_close_matches

    close = get_close_matches(plain, known, n=1) or [each for each in known if plain in each]
    advice = f"did you mean {known[close[0]].id!r}?" if close else "`deduce techniques` lists them"
    raise InputError(f"unknown technique {quoted(name)}; {advice}")
