"""How a clue, and the buildings that it sees, are said and drawn."""

from collections.abc import Sequence

from deduce.core.bits import is_single, lowest
from deduce.core.constraints.skylines import Skyline
from deduce.core.facts import equals
from deduce.core.skylines import Sighting
from deduce.core.state import State
from deduce.rules.kit.figures import Cue, group
from deduce.rules.kit.words import listing, names


def shows(*ends: Skyline) -> str:
    """`Row 3 must show 2 from the left and 3 from the right`."""
    counts = listing(f"{end.count} from the {end.side}" for end in ends)
    return f"{ends[0].house.name.capitalize()} must show {counts}"


def sighted(clue: Skyline, seen: Sighting) -> str:
    """`r1c1`, `the 6`, `the taller of r1c2 and r1c3`."""
    cells = clue.scope[seen.first : seen.last + 1]
    if is_single(seen.heights):
        return f"the {lowest(seen.heights)}"
    which = "" if len(cells) == 1 else f"the {'tallest' if cells[2:] else 'taller'} of "
    return which + names(clue.sheet.model, cells)


def in_view(state: State, clue: Skyline, seen: Sequence[Sighting]) -> tuple[str, list[Cue]]:
    """The buildings as a list, and a mark for each."""
    words, figure = [sighted(clue, each) for each in seen], []
    for phrase, (first, last, heights) in zip(words, seen, strict=True):
        cells = [
            clue.scope[at] for at in range(first, last + 1) if state.dom[clue.scope[at]] & heights
        ]
        if is_single(heights) and cells[1:]:
            places = [equals(cell, lowest(heights)) for cell in cells]
            figure.append(group(facts=places, hue=1, phrase=phrase))
        else:
            figure.append(group(cells, hue=2 * bool(cells[1:]), phrase=phrase))
    is_nested = any(" and " in word for word in words[:-1])
    return f"{', '.join(words[:-1])}, and {words[-1]}" if is_nested else listing(words), figure
