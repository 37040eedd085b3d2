"""Persistence of Memory: two puzzles whose highlighted regions agree."""

from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.genres.reading import clues_of, square_of

ID = "persistence"
NAME = "Persistence of Memory"
RULES = (
    "Solve the two puzzles together. Highlighted regions with the same shape and orientation "
    "have the same contents, within a grid and across the two."
)
PAIRS = {
    "persistence-shade": ("cave", "yin-yang"),
    "persistence-loop": ("railway", "masyu"),
    "persistence-sums": ("japanese-sums", "doppelblock"),
    "persistence-network": ("underground", "tiger"),
}
SIDES = ("A:", "B:")


def pair_id(first: str, second: str) -> str:
    for name, genres in PAIRS.items():
        if {first, second} == set(genres):
            return name
    pairs = ", ".join(" with ".join(genres) for genres in PAIRS.values())
    raise InputError(f"{first} cannot be paired with {second}; the pairs are {pairs}")


def check_highlight(half: Json) -> None:
    if half["genre"] not in PAIRS["persistence-loop"]:
        return
    clues = clues_of(half)
    for number, region in enumerate(half.get("highlight", ()), 1):
        for cell in region:
            if clues.get(square_of(cell), "#") not in ("#", "+"):
                raise InputError(f"highlight: region {number} holds a number or pearl, at {cell}")
