"""The codecs that genres declare. They are looked up afresh, since a plug-in may add a genre."""

from typing import TypeVar

from deduce.genres import catalogue, persistence

C = TypeVar("C")


def codecs_of(id: str | None, kind: type[C]) -> list[C]:
    """A genre's codecs for one format."""
    genre = catalogue.find(id) if id else None
    declared = genre.formats if genre else persistence.FORMATS if id == persistence.ID else ()
    return [codec for codec in declared if isinstance(codec, kind)]


def codecs(kind: type[C]) -> list[tuple[str, C]]:
    """Every codec for one format, each with its genre."""
    ids = [*catalogue.genres(), persistence.ID]
    return [(id, codec) for id in ids for codec in codecs_of(id, kind)]
