"""Drawing a step's argument. `core.figure` says what each role means.

    Reason(text, constraints, premises, figure=[area(pocket), door([edge], phrase="its one door")])

A place is a cell's or an edge's variable, a constraint, or a name. A `phrase` is the words of the
text that the mark stands for. Most reasons are thrown away with their what-if, so a costly figure
is given as a function. That is called late, and must not read the state.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from deduce.core.constraints.base import Constraint
from deduce.core.facts import WALL, Fact
from deduce.core.figure import Mark, Role
from deduce.core.geometry import Square
from deduce.core.model import Model
from deduce.core.sheet import Sheet

Place = int | str | Constraint
Places = Iterable[Place]


class Cue(NamedTuple):
    """A mark whose places and facts are not spelled out yet."""

    role: Role
    places: tuple[Place, ...] = ()
    facts: tuple[Fact, ...] = ()
    to: tuple[Fact, ...] = ()
    hue: int = 0
    label: str = ""
    phrase: str = ""


Figure = Sequence[Cue] | Callable[[], Iterable[Cue]]


def squares(sheet: Sheet, members: int | Iterable[int]) -> list[str]:
    """A set or a sequence of squares as places, which serves where cells have no variables."""
    return sheet.names_in(members)


def corners(sheet: Sheet, squares: Iterable[Square]) -> list[str]:
    """The bottom right corners of some squares, as places. Row and column -1 give the border's."""
    return [f"{sheet.prefix}r{r + 1.5}c{c + 1.5}" for r, c in squares]


def group(
    places: Places = (), facts: Iterable[Fact] = (), hue: int = 0, label: str = "", phrase: str = ""
) -> Cue:
    return Cue("group", (*places,), (*facts,), (), hue, label, phrase)


def clue(*places: Place, phrase: str = "") -> Cue:
    return Cue("clue", places, phrase=phrase)


def strong(facts: Iterable[Fact], to: Iterable[Fact], phrase: str = "") -> Cue:
    return Cue("strong", (), (*facts,), (*to,), phrase=phrase)


def weak(facts: Iterable[Fact], to: Iterable[Fact], phrase: str = "") -> Cue:
    return Cue("weak", (), (*facts,), (*to,), phrase=phrase)


def route(cells: Places, hue: int = 0, phrase: str = "") -> Cue:
    return Cue("route", (*cells,), hue=hue, phrase=phrase)


def area(cells: Places, hue: int = 0, label: str = "", phrase: str = "") -> Cue:
    return Cue("area", (*cells,), hue=hue, label=label, phrase=phrase)


def door(places: Places, phrase: str = "") -> Cue:
    return Cue("door", (*places,), phrase=phrase)


def wall(places: Places, phrase: str = "") -> Cue:
    return Cue("wall", (*places,), phrase=phrase)


def ghost(facts: Iterable[Fact], breaks: Places = (), label: str = "", phrase: str = "") -> Cue:
    """One case, pencilled in. With no place at which it `breaks`, it stands."""
    return Cue("case", (*breaks,), (*facts,), label=label, phrase=phrase)


def note(places: Places, label: object, hue: int = 0, phrase: str = "") -> Cue:
    return Cue("note", (*places,), hue=hue, label=str(label), phrase=phrase)


def cues(figure: Figure) -> list[Cue]:
    return list(figure() if callable(figure) else figure)


def spelled_out(model: Model, figure: Figure, text: str) -> list[Mark]:
    """A figure as a trace holds it. A phrase is dropped if the text was worded without it."""

    def name(place: Place) -> str:
        if isinstance(place, int):
            return model.name(place)
        return place if isinstance(place, str) else place.name

    def places(cue: Cue) -> tuple[str, ...]:
        """A route may come back to where it has been."""
        names = (name(place) for place in cue.places if place != WALL)
        return tuple(names if cue.role == "route" else dict.fromkeys(names))

    marks = (
        Mark(
            cue.role,
            places(cue),
            tuple(dict.fromkeys(map(model.spell, cue.facts))),
            tuple(dict.fromkeys(map(model.spell, cue.to))),
            cue.hue,
            cue.label,
            cue.phrase if cue.phrase in text else "",
        )
        for cue in cues(figure)
    )
    return [mark for mark in dict.fromkeys(marks) if mark.places or mark.facts]
