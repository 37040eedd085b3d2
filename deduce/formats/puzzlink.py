"""puzz.link and pzv links: finds the codec that their first word names."""

import re

from deduce.codecs import Namesake, PuzzLink
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.declared import codecs


def kinds() -> dict[str, tuple[str, PuzzLink]]:
    """Each of puzz.link's names that we know, with our genre and its codec."""
    return {kind: (genre, link) for genre, link in codecs(PuzzLink) for kind in link.kinds}


def codec_for(kind: str) -> tuple[str, PuzzLink]:
    if found := kinds().get(kind):
        return found
    for _, other in codecs(Namesake):
        if other.kind == kind:
            raise InputError(f"puzz.link's {kind} is not our genre of that name: {other.why}")
    raise InputError(f"puzz.link's {quoted(kind)} is not a genre that deduce solves")


def read(query: str) -> Json:
    kind, *parts = re.split(r"""[\s&#)>\]"',;|`]""", query, maxsplit=1)[0].split("/")
    genre, link = codec_for(kind.lower().removesuffix("_edit").removesuffix("_play"))
    return {"genre": genre} | link.read(parts[1:] if parts and not parts[0] else parts)
