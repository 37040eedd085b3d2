"""Where puzzles come from: the genres and their examples, pasted text, and orders."""

from base64 import b64decode
from contextlib import suppress
from itertools import islice

import deduce
from deduce.app.table import table_of, warnings_for
from deduce.core.errors import InputError
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.core.trace import TIER_NAMES
from deduce.formats.reading import read_content
from deduce.generating.order import order_for, sides_of
from deduce.genres import catalogue, persistence
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of
from deduce.puzzles.modelling import boards_of
from deduce.render.summary import inert, title_of
from deduce.render.svg import view_box
from deduce.render.svg_board import LAYERS, PrintedBoard

MOST_LISTED = 200  # puzzles of one bank


def genres() -> Json:
    listed = list(map(_genre, catalogue.offered(styles=True)))
    return {"genres": sorted(listed, key=lambda it: it["rank"]), "tiers": TIER_NAMES}


def _genre(id: str) -> Json:
    order = order_for(id)
    first, *others = order.genres
    head = catalogue.find(first.family or "")
    is_variant = bool(head) and first is not head
    # A family's variants would bury the other genres, so only its head stands among those.
    rank, group = (3, persistence.NAME) if others else (int(not head), "Genres")
    if head and is_variant:
        rank, group = 2, f"{head.name} variants"
    name = " + ".join(genre.parts[0].name for genre in order.genres)
    entry: Json = {
        "id": id,
        "name": name,
        "rule": name.removesuffix(f" {head.name}") if head else name,
        "group": group,
        "rank": rank,
        "family": first.family,
        "combines": is_variant and not first.own_board,
        "size": order.size,
        "sides": sides_of(order.genres),
    }
    with suppress(InputError):  # A plug-in need not have an example.
        entry["picture"] = thumbnail(example(id))
    return entry


def thumbnail(puzzle: Puzzle) -> str:
    grids = zip(boards_of(puzzle), grids_of(puzzle), strict=True)
    boards = (PrintedBoard(board, False, grid.genre.on_vertices) for board, grid in grids)
    return "".join(
        f'<svg {view_box(it.view)} aria-hidden="true">{it.markup([""] * len(LAYERS))}</svg>'
        for it in boards
    )


def read(content: str, name: str, genre: str | None = None) -> Json:
    """The puzzles in some bytes, which come as Base64. It fails only if none can be read."""
    entries = list(islice(read_content(b64decode(content), inert(name), genre), MOST_LISTED + 1))
    errors = [entry.error for entry in entries if entry.error]
    found = [
        {
            "name": f"{inert(title_of(entry.puzzle))} ({entry.place})",
            "puzzle": fields(entry.puzzle),
            "warnings": warnings_for(entry.puzzle),
        }
        for entry in entries[:MOST_LISTED]
        if entry.puzzle
    ]
    if not found:
        raise errors[0]
    notes = [f"Only the first {MOST_LISTED} are listed."] * (len(entries) > MOST_LISTED)
    return {"found": found, "notes": [*notes, *map(str, errors)]}


def order(genre: str, size: list[int], tier: int) -> Json:
    try:
        return table_of(next(deduce.generate(genre, size=(size[0], size[1]), tier=tier)))
    except TimeoutError as error:
        raise InputError(f"{error}; try another size or difficulty") from None
