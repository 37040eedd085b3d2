"""A step's figure: what a reader should see, as marks with a role each. It claims nothing."""

from typing import Any, Literal, NamedTuple

Role = Literal[
    "group",  # cells, edges, lines or candidates that act as one; `hue` tells groups apart
    "clue",  # the clues that the step reads
    "strong",  # one of `facts` or one of `to` is true
    "weak",  # one of `facts` and one of `to` are not both true
    "route",  # a way through `places`, in order
    "area",  # a set of cells, with its outline
    "door",  # the cells or edges by which an area or a line can go on
    "wall",  # the cells or edges that stop it
    "case",  # `facts`, pencilled in as a ghost; it breaks at `places`, or with none it stands
    "note",  # `label`, written at each of `places`: a count, a parity, "in" or "out"
]


class Mark(NamedTuple):
    role: Role
    # Cells, edges, sides, lines such as `row 3`, or the name of any constraint. For a route or a
    # note, `r2.5c3.5` is the corner that four cells share, and row 0.5 the top border.
    places: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    to: tuple[str, ...] = ()
    hue: int = 0
    label: str = ""  # a few characters, drawn on the board
    phrase: str = ""  # the words of the step's text that the mark stands for, exactly as written
    # A mark with the same phrase as a case says why that case fails, and is drawn only with it.

    def to_json(self) -> dict[str, Any]:
        filled = ((name, value) for name, value in self._asdict().items() if value)
        return {name: list(it) if isinstance(it, tuple) else it for name, it in filled}
