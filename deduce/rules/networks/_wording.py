"""Words for a line's counts, and for what a step concludes about its cells."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import is_single, lowest
from deduce.core.constraints.lanes import Lane
from deduce.core.facts import UNUSED, Fact, differs, equals, is_positive, used, value_of, var_of
from deduce.core.model import Model
from deduce.rules.kit.words import capitalised, line_name, listing, names, values
from deduce.rules.shapes import shapes_of, type_amount

_MOST_CLAUSES, _MOST_NAMED = 4, 4


def title_of(lane: Lane) -> str:
    """`Row 3`, to open a sentence."""
    return capitalised(line_name(lane.name))


def clue_of(lane: Lane) -> str:
    return listing(type_amount(kind, count) for kind, count in lane.counts.items())


def ends_of_stretches(lane: Lane) -> str:
    """The sentence with which every argument about a line's stretches begins."""
    return (
        f"Each stretch of line along {line_name(lane.name)} has two ends, and an end is a turn "
        "or a branch whose stem is the stretch."
    )


def outcomes(model: Model, facts: Sequence[Fact], types_first: bool = False) -> Iterator[str]:
    """The facts in words, then ever fewer of them. The board shows the rest."""
    edges = [fact for fact in facts if model.variables[var_of(fact)].role == "edge"]
    types = [fact for fact in facts if fact not in edges]
    shapes = model.derived(shapes_of)
    empty = [shapes[var_of(fact)] for fact in types if fact == equals(var_of(fact), UNUSED)]
    # It goes without saying that no line enters an empty cell, and that one with a line is in use.
    edges = [fact for fact in edges if not any(var_of(fact) in shape.scope for shape in empty)]
    drawn = {var_of(fact) for fact in edges if fact == used(var_of(fact))}
    evident = [
        differs(cell, UNUSED) for cell in map(var_of, types) if drawn & {*shapes[cell].scope}
    ]
    types = [fact for fact in types if fact not in evident]
    lines, cells = [*_edge_clauses(model, edges)], [*_type_clauses(model, types)]
    clauses = cells + lines if types_first else lines + cells
    for count in range(min(_MOST_CLAUSES, len(clauses)), 0, -1):
        yield "; ".join(clauses[:count]) + ". The board marks the rest" * (count < len(clauses))
    yield "the new marks on the board hold"


def _edge_clauses(model: Model, facts: Sequence[Fact]) -> Iterator[str]:
    for drawn, verdict in ((True, "drawn"), (False, "unused")):
        if edges := [var_of(fact) for fact in facts if is_positive(fact) != drawn]:
            verb = "are" if edges[1:] else "is"
            yield f"{names(model, edges, most=_MOST_NAMED)} {verb} {verdict}"


def _type_clauses(model: Model, facts: Sequence[Fact]) -> Iterator[str]:
    verdicts: dict[tuple[bool, int], int] = {}
    for fact in sorted(facts, key=lambda fact: not is_positive(fact)):
        key = is_positive(fact), var_of(fact)
        verdicts[key] = verdicts.get(key, 0) | 1 << value_of(fact)
    alike: dict[tuple[bool, int], list[int]] = {}
    for (holds, cell), types in verdicts.items():
        alike.setdefault((holds, types), []).append(cell)
    for (holds, types), cells in alike.items():
        kinds = values(model, cells[0], types, "or")
        if cells[1:] and is_single(types) and lowest(types) != UNUSED:
            kinds = type_amount(lowest(types), None)
        verb = "cannot be" if not holds else "are" if cells[1:] else "is"
        yield f"{names(model, cells, most=_MOST_NAMED)} {verb} {kinds}"
