"""The simple causes for which a row or column cannot be filled, each seen by counting.

They read a lane's cells as sets of layouts, so a cell's type is read off its lines.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deduce.core.bits import is_single, union
from deduce.core.constraints.fillings import CountedLine, Filling, Layouts
from deduce.core.constraints.lanes import (
    OF_TYPE,
    WITH_EXIT,
    Lane,
    LaneCapacity,
    StretchEnds,
    layouts_of,
)
from deduce.core.facts import BRANCH, TURN, WALL, Fact
from deduce.core.geometry import opposite
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import clue, group
from deduce.rules.kit.shapes import exit_facts, layout_facts, least_layouts, types_in
from deduce.rules.kit.words import capitalised, counted, listing, names, plural_of, spelled
from deduce.rules.networks._wording import TYPE_NOUNS, amount, amounts, name_of
from deduce.rules.registry import breach


class Fault(NamedTuple):
    """How a lane fails, as a clause in full and in brief, and the cells that show it."""

    text: str
    brief: str
    cells: Sequence[int]


def tally(lane: Lane, layouts: Layouts, wanted: int) -> tuple[list[int], list[int]]:
    """The cells that surely have one of some layouts, and those that may."""
    sure, possible = [], []
    for cell, left in zip(lane.cells, layouts, strict=True):
        if left & wanted:
            possible.append(cell)
            if not left & ~wanted:
                sure.append(cell)
    return sure, possible


def named(lane: Lane, cells: Sequence[int], joint: str = "and") -> str:
    return names(lane.sheet.model, cells, joint, most=7)


class Limit:
    def __init__(self, lane: Lane) -> None:
        self.lane = lane

    def fails(self, layouts: Layouts) -> bool:
        raise NotImplementedError

    def fault(self, layouts: Layouts) -> Fault:
        raise NotImplementedError

    def effect(self, before: Layouts, after: Layouts, besides: int = WALL) -> str:
        """What pencilling has done to all cells but one, if the fault does not make that plain."""
        return ""


class LayoutLimit(Limit):
    """Every cell needs a layout."""

    def fails(self, layouts: Layouts) -> bool:
        return 0 in layouts

    def fault(self, layouts: Layouts) -> Fault:
        cells = [self.lane.cells[layouts.index(0)]]
        return Fault(
            text := f"no type that is left to {named(self.lane, cells)} fits its neighbours",
            text,
            cells,
        )


class CountLimit(Limit):
    """One count, or several added up."""

    def __init__(self, lane: Lane, types: Sequence[int]) -> None:
        self.lane, self.types = lane, types
        self.wanted = union(OF_TYPE[kind] for kind in types)
        self.total = sum(lane.counts[kind] for kind in types)

    def fails(self, layouts: Layouts) -> bool:
        sure, possible = tally(self.lane, layouts, self.wanted)
        return not len(sure) <= self.total <= len(possible)

    def _nouns(self, number: int) -> str:
        """`a turn or branch`, `turns or branches`."""
        nouns = [TYPE_NOUNS[kind] for kind in self.types]
        if len(nouns) == 4:
            return "in use"
        return f"a {listing(nouns, 'or')}" if number == 1 else listing(map(plural_of, nouns), "or")

    def fault(self, layouts: Layouts) -> Fault:
        lane, name, nouns = self.lane, name_of(self.lane), self._nouns(2)
        sure, possible = tally(lane, layouts, self.wanted)
        nouns = f"cells {nouns}" if len(self.types) == 4 else nouns
        if len(sure) > self.total:
            found = f"{spelled(len(sure))} {nouns}" if sure[1:] else self._nouns(1)
            limit = f"only {spelled(self.total)}" if self.total else "none"
            text = f"{name} has {found} ({named(lane, sure)}), but its clue allows {limit}"
            return Fault(text, f"{name} has too many {nouns}", sure)
        needs = f"{self.total} {nouns}" if len(self.types) == 4 else amounts(lane, self.types)
        needs += f", {counted(self.total, 'cell')} in all" * (1 < len(self.types) < 4)
        room = f"room for only {spelled(len(possible))} ({named(lane, possible)})"
        text = f"{name} needs {needs}, but has {room if possible else 'no room for one'}"
        return Fault(text, f"{name} has too few {nouns}", possible)

    def effect(self, before: Layouts, after: Layouts, besides: int = WALL) -> str:
        (old, was), (sure, possible) = (tally(self.lane, it, self.wanted) for it in (before, after))
        over = len(sure) > self.total
        if not (cells := sorted(({*sure} - {*old} if over else {*was} - {*possible}) - {besides})):
            return ""
        verb = "must be" if over else "cannot be"
        return f"{named(self.lane, cells)} {verb} {self._nouns(len(cells))}"


class StretchLimit(Limit):
    """What the two limits on a lane's stretches share. A stretch is an unbroken line along it.

    It has two ends. Every turn is an end, and so is every branch that it does not run through.
    """

    def branches(self, layouts: Layouts) -> tuple[int, int]:
        """The fewest and the most branches that are ends."""
        lane = self.lane
        sure, possible = tally(lane, layouts, OF_TYPE[BRANCH] & lane.ending)
        if BRANCH not in lane.counts:
            return len(sure), len(possible)
        through, maybe = tally(lane, layouts, OF_TYPE[BRANCH] & lane.passing)
        total = lane.counts[BRANCH]
        return max(len(sure), total - len(maybe)), min(len(possible), total - len(through))

    @property
    def lines(self) -> str:
        return "horizontal line" if self.lane.is_row else "vertical line"

    @property
    def rule(self) -> str:
        sides = "up and down" if self.lane.is_row else "left and right"
        return (
            f"Each {self.lines} in {name_of(self.lane)} has two ends, and an end is a turn or a "
            f"branch that goes both {sides}."
        )

    def most(self, layouts: Layouts) -> tuple[str, list[int]]:
        """The most ends that there can be, in words, and the branches that show it."""
        lane, number = self.lane, self.branches(layouts)[1]
        turns = amount(TURN, lane.counts[TURN])
        cells = tally(lane, layouts, OF_TYPE[BRANCH] & lane.ending)[1]
        if len(cells) == number and lane.counts.get(BRANCH) != number:
            if not cells:
                return f"{turns}, as no branch can be an end", cells
            return f"{turns}, plus {named(lane, cells)}, as no other branch can be an end", cells
        through = tally(lane, layouts, OF_TYPE[BRANCH] & lane.passing)[0]
        less = f", less {named(lane, through)}, which a line runs through" * bool(through)
        return f"{turns} and {amount(BRANCH, lane.counts[BRANCH])}{less}", through


class EvenEnds(StretchLimit):
    def fails(self, layouts: Layouts) -> bool:
        least, most = self.branches(layouts)
        return least == most and (most + self.lane.counts[TURN]) % 2 == 1

    def fault(self, layouts: Layouts) -> Fault:
        ends, cells = self.most(layouts)
        brief = f"the {self.lines}s in {name_of(self.lane)} have an odd number of ends"
        return Fault(f"{brief}: {ends}", brief, cells)


class EnoughEnds(StretchLimit):
    def apart(self, layouts: Layouts) -> list[int]:
        """A cell on each of as many stretches as are sure to be separate."""
        ahead, back = WITH_EXIT[self.lane.ahead], WITH_EXIT[self.lane.back]
        cells, is_parted = [], True
        for cell, left in zip(self.lane.cells, layouts, strict=True):
            if (is_parted := is_parted or not left & back) and not left & ~(ahead | back):
                cells.append(cell)
                is_parted = False
            is_parted = is_parted or not left & ahead
        return cells

    def fails(self, layouts: Layouts) -> bool:
        return 2 * len(self.apart(layouts)) > self.lane.counts[TURN] + self.branches(layouts)[1]

    def fault(self, layouts: Layouts) -> Fault:
        cells, name = self.apart(layouts), name_of(self.lane)
        lines = f"{counted(len(cells), self.lines)} (at {named(self.lane, cells)})"
        text = f"{name} has {lines}, but too few ends: at most {self.most(layouts)[0]}"
        return Fault(text, f"{name} has too few ends for its {self.lines}s", cells)


def _limits(model: Model) -> dict[Lane, list[Limit]]:
    limits = {}
    for lane in (line.lane for line in model.all(CountedLine)):
        groups = [(kind,) for kind in lane.counts] + [
            types for types, _ in LaneCapacity(lane).groups
        ]
        ends = [EvenEnds(lane), EnoughEnds(lane)] if TURN in lane.counts else []
        limits[lane] = [LayoutLimit(lane), *(CountLimit(lane, types) for types in groups), *ends]
    return limits


def limits_of(lane: Lane) -> list[Limit]:
    """Plainest first."""
    return lane.sheet.model.derived(_limits)[lane]


def broken_limit(lane: Lane, layouts: Layouts) -> Limit | None:
    return next((limit for limit in limits_of(lane) if limit.fails(layouts)), None)


def pencilled(lane: Lane, layouts: Layouts, chosen: Mapping[int, int]) -> Layouts:
    """A lane, with the cells at some places limited, and their lines and crosses written in."""
    after = [*layouts]
    for place, kept in chosen.items():
        after[place] &= kept
        for other, way in (place - 1, lane.back), (place + 1, lane.ahead):
            own = layouts[place] & kept
            if 0 <= other < len(after) and not own & WITH_EXIT[way]:
                after[other] &= ~WITH_EXIT[opposite(way)]
            elif 0 <= other < len(after) and not own & ~WITH_EXIT[way]:
                after[other] &= WITH_EXIT[opposite(way)]
    return tuple(after)


def lane_facts(state: State, lane: Lane, before: Layouts, after: Sequence[int]) -> list[Fact]:
    """The new facts that narrow a lane's cells to some of their layouts."""
    cells = zip(lane.shapes, before, after, strict=True)
    facts = (fact for it, old, new in cells if old != new for fact in layout_facts(state, it, new))
    return [*dict.fromkeys(facts)]


def written(state: State, lane: Lane, before: Layouts, after: Layouts) -> list[Fact]:
    """What pencilling has added, for a ghost: lines, crosses, and the types that are settled."""
    facts = []
    for shape, old, new in zip(lane.shapes, before, after, strict=True):
        if old != new and (left := new & layouts_of(state, shape)):
            facts += (layout_facts if is_single(types_in(left)) else exit_facts)(state, shape, left)
    return facts


def _broken_lane(state: State, rule: LaneCapacity | StretchEnds) -> Reason:
    lane = rule.lane
    limit = broken_limit(lane, lane.layouts(state))
    assert limit, "each of these rules is one of the limits"
    premises, layouts = least_layouts(state, lane.shapes, limit.fails)
    fault = limit.fault(layouts)
    figure = [group([lane.name]), group(fault.cells, hue=1), clue(lane.name)]
    return Reason(f"{capitalised(fault.text)}.", [Filling(lane)], premises, figure=figure)


breach(LaneCapacity)(_broken_lane)
breach(StretchEnds)(_broken_lane)
