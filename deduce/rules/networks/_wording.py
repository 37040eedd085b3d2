"""Words for a line's counts, and for what a step concludes about its cells."""

from collections.abc import Sequence

from deduce.core.constraints.tracks import Track
from deduce.core.facts import Fact, is_positive, value_of, var_of
from deduce.core.state import State
from deduce.rules.shapes import type_amount
from deduce.rules.words import listing, names, values


def clue_of(track: Track) -> str:
    return listing(type_amount(kind, count) for kind, count in track.counts.items())


def outcome_of(state: State, facts: Sequence[Fact], room: int) -> str:
    """As many of the facts as there is room for, lines first; the board shows the rest."""
    model = state.model
    edges = [fact for fact in facts if model.variables[var_of(fact)].role == "edge"]
    clauses = []
    for drawn, verdict in ((True, "drawn"), (False, "unused")):
        if chosen := [var_of(fact) for fact in edges if is_positive(fact) != drawn]:
            clauses.append(f"{names(model, chosen, most=4)} {_be(chosen)} {verdict}")
    verdicts: dict[tuple[bool, int], int] = {}
    for fact in facts:
        if fact not in edges:
            key = is_positive(fact), var_of(fact)
            verdicts[key] = verdicts.get(key, 0) | 1 << value_of(fact)
    alike: dict[tuple[bool, int], list[int]] = {}
    for (holds, cell), types in sorted(verdicts.items(), key=lambda item: not item[0][0]):
        alike.setdefault((holds, types), []).append(cell)
    for (holds, types), cells in alike.items():
        verb = ("is" if len(cells) == 1 else "are each") if holds else "cannot be"
        clauses.append(
            f"{names(model, cells, most=4)} {verb} {values(model, cells[0], types, 'or')}"
        )
    for count in range(min(3, len(clauses)), 0, -1):
        text = "; ".join(clauses[:count]) + ("; and more, as marked" if clauses[count:] else "")
        if len(text) <= room:
            return text
    return "the marks follow"


def _be(subjects: Sequence[int]) -> str:
    return "are" if subjects[1:] else "is"
