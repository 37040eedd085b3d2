"""The symmetries that the places of a puzzle's clues can have."""

from collections.abc import Callable

from deduce.core.geometry import Size, Square

# Each takes a square, and the last row and column.
_IMAGES: dict[str, Callable[[int, int, int, int], Square]] = {
    "none": lambda r, c, bottom, right: (r, c),
    "rotational": lambda r, c, bottom, right: (bottom - r, right - c),
    "quarter-turn": lambda r, c, bottom, right: (c, bottom - r),
    "left-right": lambda r, c, bottom, right: (r, right - c),
    "top-bottom": lambda r, c, bottom, right: (bottom - r, c),
    "diagonal": lambda r, c, bottom, right: (c, r),
}
SYMMETRIES = tuple(_IMAGES)
SQUARE_ONLY = ("quarter-turn", "diagonal")
OTHER_NAMES = {
    **dict.fromkeys(("180", "rotate", "rotation", "rot180", "half-turn", "point"), "rotational"),
    **dict.fromkeys(("90", "rot90", "quarter"), "quarter-turn"),
    "mirror": "left-right",
    "flip": "top-bottom",
}


def orbit(square: Square, symmetry: str, size: Size) -> list[Square]:
    """A square and its images, in reading order."""
    squares = [square]
    while (image := _IMAGES[symmetry](*squares[-1], size[0] - 1, size[1] - 1)) != square:
        squares.append(image)
    return sorted(squares)
