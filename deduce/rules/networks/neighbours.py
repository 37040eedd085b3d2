"""A count with little to spare, and neighbouring cells that stand or fall together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.fillings import CountedLine
from deduce.core.constraints.lanes import OF_TYPE, WITH_EXIT, Lane
from deduce.core.facts import Fact, differs, unused, used, value_of, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.cache import by_candidates, reason_by_candidates
from deduce.rules.kit.words import counted, names, spelled
from deduce.rules.networks._wording import title_of
from deduce.rules.registry import technique
from deduce.rules.shapes import TYPE_NOUNS, fewest, type_amount, types_in

_MOST_NAMED = 5


class Margin(NamedTuple):
    """How many of a line's undecided cells may yet miss a type, or else may yet take it."""

    kind: int
    taking: bool
    spare: int

    @property
    def keeping(self) -> int:
        """The layouts in which a cell uses none of the margin."""
        return ~OF_TYPE[self.kind] if self.taking else OF_TYPE[self.kind]


def _margins(lane: Lane, layouts: Sequence[int], most: int) -> Iterator[Margin]:
    for kind, count in lane.counts.items():
        group, sure, possible = OF_TYPE[kind], 0, 0
        for cell in layouts:
            if cell & group:
                possible += 1
                sure += not cell & ~group
        if sure < count < possible:
            for taking, spare in ((False, possible - count), (True, count - sure)):
                if spare <= most:
                    yield Margin(kind, taking, spare)


def _choice(
    lane: Lane, layouts: Sequence[int], place: int, chosen: int, behind: bool = True
) -> list[int]:
    """A line's layouts, once one cell is limited and its neighbours have followed suit."""
    after = list(layouts)
    after[place] &= chosen
    for other, way in ((place - 1, lane.back), (place + 1, lane.ahead)):
        if 0 <= other < len(after) and (behind or other > place):
            if not after[place] & WITH_EXIT[way]:
                after[other] &= ~WITH_EXIT[way ^ 2]
            elif not after[place] & ~WITH_EXIT[way]:
                after[other] &= WITH_EXIT[way ^ 2]
    return after


def _spent(margin: Margin, before: Sequence[int], after: Sequence[int]) -> list[int]:
    """The cells that use up some of a margin, between two states of their line."""
    keeping = margin.keeping
    return [
        place
        for place, (old, new) in enumerate(zip(before, after, strict=True))
        if old & keeping and not new & keeping
    ]


@technique(
    "shared-edge",
    "Shared edge",
    tier=2,
    cost=25,
    on=CountedLine,
    summary="A count has one place to spare, or one left to fill, and one edge decides two places.",
    aliases=("one-to-spare",),
)
@by_candidates
def shared_edge(state: State, line: CountedLine) -> Iterator[Deduction]:
    """The two neighbours would lose the type together, or take it together, one too many."""
    lane, layouts = line.lane, line.filling.layouts(state)
    ahead, back = WITH_EXIT[lane.ahead], WITH_EXIT[lane.back]
    for margin in _margins(lane, layouts, 1):
        keeping = margin.keeping
        for place in range(len(layouts) - 1):
            first, second = layouts[place] & keeping, layouts[place + 1] & keeping
            edge = lane.shapes[place].scope[lane.ahead]
            if not first or not second or state.placed >> edge & 1:
                continue
            if not first & ahead and not second & back:
                yield Deduction([unused(edge)], _why, line, margin, place, ahead, unused(edge))
            elif not first & ~ahead and not second & ~back:
                yield Deduction([used(edge)], _why, line, margin, place, ~ahead, used(edge))


@technique(
    "knock-on",
    "Knock-on",
    tier=3,
    cost=34,
    on=CountedLine,
    summary="One type in a cell would decide its neighbours too, and a count cannot afford that.",
)
def knock_on(state: State, line: CountedLine) -> Iterator[Deduction]:
    """A cell shares an edge with each neighbour in its line, so its type can settle up to three
    places of one count at once. If the count has less than that to spare, the type is wrong.
    """
    lane, layouts = line.lane, line.filling.layouts(state)
    for margin in _margins(lane, layouts, 2):
        for place, cell in enumerate(lane.cells):
            for kind in bits(types_in(layouts[place])) if not state.is_placed(cell) else ():
                after = _choice(lane, layouts, place, OF_TYPE[kind])
                if len(_spent(margin, layouts, after)) > margin.spare:
                    fact = differs(cell, kind)
                    yield Deduction([fact], _why, line, margin, place, OF_TYPE[kind], fact)


@reason_by_candidates
def _why(
    state: State, line: CountedLine, margin: Margin, place: int, chosen: int, fact: Fact
) -> Reason:
    model, lane, kind = state.model, line.lane, margin.kind
    variable, count = model.variables[var_of(fact)], lane.counts[kind]
    limit = count if margin.taking else len(lane.cells) - count

    def supposing(layouts: Sequence[int]) -> list[int]:
        return _choice(lane, layouts, place, chosen, behind=variable.role != "edge")

    def spent(layouts: Sequence[int]) -> int:
        return sum(not cell & margin.keeping for cell in supposing(layouts))

    premises, layouts = fewest(state, lane.shapes, lambda trial: spent(trial) > limit)
    hit = _spent(margin, layouts, after := supposing(layouts))
    if variable.role == "edge":
        drawn = fact == used(var_of(fact))
        case = f"{'Without' if drawn else 'With'} a line along {variable.name},"
        verdict = "that line is drawn" if drawn else "there is no such line"
    else:
        word = variable.words[value_of(fact)]
        case = f"If {variable.name} were {word},{_links(model, lane, place, after[place], hit)}"
        verdict = f"{variable.name} is not {word}"
    cells = [lane.cells[at] for at in hit]
    if margin.taking:
        kinds = (
            f"both be {type_amount(kind, None)}" if len(hit) == 2 else f"be a {TYPE_NOUNS[kind]}"
        )
        effect = f"{names(model, cells)} would {'each ' * (len(hit) > 2)}{kinds}, which is too many"
    else:
        left = len(lane.cells) - spent(layouts)
        room = f"only {counted(left, 'place')}" if left else "no place for one"
        effect = f"{_none_could(model, cells)} be a {TYPE_NOUNS[kind]}, which leaves {room}"
    text = f"{_standing(model, lane, margin, layouts)}. {case} {effect}. So {verdict}."
    return Reason(text, [line.filling], premises)


def _standing(model: Model, lane: Lane, margin: Margin, layouts: Sequence[int]) -> str:
    """What a count needs, and the cells that already have its type, or else still could."""
    count = lane.counts[margin.kind]
    needs = f"{title_of(lane)} needs {type_amount(margin.kind, count)}"
    cells = [
        cell
        for cell, left in zip(lane.cells, layouts, strict=True)
        if bool(left & margin.keeping) != margin.taking
    ]
    if not cells:
        return needs
    if margin.taking:
        return f"{needs}, and has {spelled(len(cells))} at {names(model, cells, most=_MOST_NAMED)}"
    listed = f" ({names(model, cells)})" * (len(cells) <= _MOST_NAMED)
    them = "them" if count > 1 else "it"
    return f"{needs}, and has {counted(len(cells), 'place')} for {them}{listed}"


def _links(model: Model, lane: Lane, place: int, layouts: int, hit: Sequence[int]) -> str:
    """How a cell with some layouts affects those of its neighbours that are `hit`."""
    joined: dict[bool, list[int]] = {True: [], False: []}
    for other, way in ((place - 1, lane.back), (place + 1, lane.ahead)):
        if other in hit:
            joined[bool(layouts & WITH_EXIT[way])].append(lane.cells[other])
    parts = [f"a line to {names(model, joined[True])}"] if joined[True] else []
    parts += [f"no line to {names(model, joined[False], 'or')}"] if joined[False] else []
    return f" it would have {' and '.join(parts)}. Then" if parts else ""


def _none_could(model: Model, cells: Sequence[int]) -> str:
    if len(cells) == 1:
        return f"{names(model, cells)} could not"
    if len(cells) == 2:
        return f"neither {names(model, cells, 'nor')} could"
    return f"none of {names(model, cells)} could"
