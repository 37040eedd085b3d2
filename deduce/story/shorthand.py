"""What a step finds, as a solver would jot it down: `r1c2=9`, `r4c2, r7c7 white`, `r2c6–r4c6`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from deduce.core.bits import bits, is_single, mask_of, union
from deduce.core.constraints.objects import Spacing, objects
from deduce.core.facts import FORWARD, OFF, WALL, YES, Fact, is_positive, value_of, var_of
from deduce.core.geometry import Square, square_name
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.core.trace import Step
from deduce.rules.kit.words import uncapitalised

_PLACE = re.compile(r"(?:[AB]:)?(?:r\d+c\d+|(?:row|column|box|region) \d+)")
_OTHER_HOUSE = re.compile(r"(?:In|\S+ is the last empty cell of) the ([a-z -]+?)(?: at \S+)?, ")
_CIRCLE = re.compile(r"The (?:digits of the )?([\d ]+ circle) ")
_MOST_ANCHORS = 2


class Jot(NamedTuple):
    """Some places, with what is said before and after them."""

    before: str
    places: tuple[str, ...]
    after: str = ""

    def __str__(self) -> str:
        gap = " " * (len(self.places) > 1 or self.after[:1] not in "=≠")
        after = re.sub(r"^([=≠])", rf"\1{gap}", self.after)
        return f"{self.before} {', '.join(self.places)}{gap}{after}".strip()


def written(jots: Iterable[Jot]) -> str:
    """The jots in order, with neighbours that say the same of different places run together."""
    runs = groupby(jots, lambda jot: (jot.before, jot.after))
    merged = (Jot(key[0], sum((jot.places for jot in run), ()), key[1]) for key, run in runs)
    return "; ".join(map(str, merged))


class Routine:
    """A run of steps, each as the name of its technique and what it finds."""

    def __init__(self) -> None:
        self.numbers: list[int] = []
        self._basics: set[str] = set()
        self._groups: list[tuple[str, list[Jot]]] = []

    def add(
        self, number: int, name: str, found: Sequence[Jot], where: Sequence[str], tier: int
    ) -> None:
        self._basics.update([name] * (tier == 1))
        if not self._groups or self._groups[-1][0] != name:
            self._groups.append((name, []))
        if where and all(jot.after.startswith(("=", "≠")) for jot in found):
            # Digits have commas of their own, so only a semicolon can end what one place gives.
            found = [Jot("", tuple(map(str, found)), f"({', '.join(where)})")]
        elif where:
            found = [Jot("", (f"{written(found)} ({', '.join(where)})",))]
        self.numbers.append(number)
        self._groups[-1][1].extend(found)

    def __str__(self) -> str:
        stretches = groupby(self._groups, lambda group: group[0] in self._basics)
        return " ".join(_told([*groups], is_basic) for is_basic, groups in stretches)


def _told(groups: Sequence[tuple[str, list[Jot]]], is_basic: bool) -> str:
    names = dict.fromkeys(name for name, _ in groups)
    if is_basic and len(groups) > len(names):
        # A few basic rules take turns, and naming each turn would bury the moves.
        first, second, *more = names
        name = "Basic steps" if more else f"{first} and {uncapitalised(second)}"
        return f"{name}: {written(jot for _, jots in groups for jot in jots)}."
    return " ".join(f"{name}: {written(found)}." for name, found in groups)


def jots(state: State, facts: Sequence[Fact], text: str = "") -> list[Jot]:
    """What some facts add to a position. A line starts from the end that `text` names first."""
    model, after = state.model, state.copy()
    for fact in facts:
        after.suppose(fact)
    plain = _ruled_out(state, after) | 1 << WALL
    changed = [var for var in dict.fromkeys(map(var_of, facts)) if not plain >> var & 1]
    placed = mask_of(var_of(fact) for fact in facts if is_positive(fact))
    found: list[Jot] = []
    for sheet in model.sheets:
        own = [var for var in changed if model.variables[var].sheet == sheet.index]
        edges = [var for var in own if model.variables[var].role == "edge"]
        found += _lines(sheet, after, edges, text)
        alike: dict[tuple[str, str], list[Square]] = {}
        drawn = (model.variables[edge] for edge in edges if not after.dom[edge] >> OFF & 1)
        passed = {square for edge in drawn for square in edge.squares}
        for var in own:
            variable = model.variables[var]
            # That a cell on a new line is unshaded goes without saying.
            if var not in edges and not (
                variable.role == "colour" and variable.squares[0] in passed
            ):
                said = _said(state, after, var, bool(placed >> var & 1), facts)
                alike.setdefault(said, []).append(variable.squares[0])
        found += [Jot(said[0], _runs(sheet, squares), said[1]) for said, squares in alike.items()]
    return found


def _ruled_out(state: State, after: State) -> int:
    """The cells that a new star touches, or a new lamp lights, go without saying."""
    new = objects(after) & ~objects(state)
    spacings = (it for sheet in state.model.sheets for it in state.model.on(sheet, Spacing))
    return union(it.rivals[cell] for it in spacings for cell in bits(new & it.mask)) & ~new


def anchors(step: Step, said: str) -> list[str]:
    """The houses or clues that a step reads, unless what it finds names them already."""
    clues = [name for mark in step.figure if mark.role == "clue" for name in mark.places]
    names = [name for name in step.constraints[:1] if "(" not in name and " at " not in name]
    told = set(_PLACE.findall(uncapitalised(step.text).partition(": ")[0]))
    named = _PLACE.findall(" ".join(clues)) or [
        place for place in _PLACE.findall(" ".join(names)) if told & {place, place[2:]}
    ]
    if other := _CIRCLE.match(step.text) or (not named and _OTHER_HOUSE.match(step.text)):
        return [other[1]]
    shown = _PLACE.findall(said)
    return [place for place in dict.fromkeys(named) if place not in shown][:_MOST_ANCHORS]


def _said(
    state: State, after: State, var: int, is_placed: bool, facts: Sequence[Fact]
) -> tuple[str, str]:
    variable, left = state.model.variables[var], after.dom[var]
    if variable.role in ("start", "end"):
        return f"{'' if left == 1 << YES else 'no '}{variable.role} at", ""
    lost = mask_of(value_of(it) for it in facts if var_of(it) == var and not is_positive(it))
    is_settled = is_placed or (variable.role != "number" and is_single(left))
    # A last candidate is written in by a step of its own, which `=` here would seem to repeat.
    if not is_settled and lost.bit_count() > 2 and (span := _span(variable.words, left)):
        return "", f"={span}"
    holds = is_settled or 1 < left.bit_count() < lost.bit_count()
    words = [variable.words[value].removeprefix("a ") for value in bits(left if holds else lost)]
    if any(word.isdigit() for word in words):
        return "", f"={'/'.join(words)}" if holds else f"≠{','.join(words)}"
    return "", "not " * (not holds) + " or ".join(words)


def _span(words: Sequence[str], values: int) -> str:
    """`2–6`, if some values are four or more numbers in a row."""
    numbers = [int(words[value]) for value in bits(values) if words[value].isdigit()]
    is_run = len(numbers) == values.bit_count() > 3 and numbers[-1] - numbers[0] < len(numbers)
    return f"{numbers[0]}–{numbers[-1]}" if is_run else ""


def _runs(sheet: Sheet, squares: Sequence[Square]) -> tuple[str, ...]:
    """Squares by name, with three or more in a line given by their ends."""
    left, names = dict.fromkeys(sorted(squares)), []
    while left:
        r, c = next(iter(left))
        lines = [[(r, c)], [(r, c)]]
        for line, (down, right) in zip(lines, ((0, 1), (1, 0)), strict=True):
            while (square := (line[-1][0] + down, line[-1][1] + right)) in left:
                line.append(square)
        line = max(lines, key=len) if max(map(len, lines)) > 2 else [(r, c)]
        for square in line:
            del left[square]
        names.append("–".join(map(sheet.name, dict.fromkeys((line[0], line[-1])))))
    return tuple(names)


def _lines(sheet: Sheet, after: State, edges: Sequence[int], text: str) -> Iterator[Jot]:
    variables, dom = after.model.variables, after.dom
    drawn, barred, crossed = [], [], []
    for edge in edges:
        ends = variables[edge].squares
        ways = dom[edge] & ~(1 << OFF)
        if not ways:
            crossed.append(edge)
        elif len(variables[edge].labels) > 2 and is_single(ways):
            ahead = ends if ways == 1 << FORWARD else ends[::-1]
            if ways == dom[edge]:
                drawn.append((ahead, "→"))
            else:
                barred.append((ahead[::-1], "→"))
        else:
            drawn.append((ends, "–"))
    if drawn and sheet.on_vertices:
        yield Jot("", tuple(_sides(sheet, [it for it in edges if it not in crossed], text)))
    elif drawn:
        yield Jot("", tuple(_strokes(sheet, drawn[:], text)))
    if barred:
        yield Jot("×", tuple(_strokes(sheet, barred, text)))
    yield from _crosses(sheet, after, crossed, bool(drawn), text)


def _lines_at(sheet: Sheet, state: State, square: Square) -> int:
    return sum(not state.dom[edge] >> OFF & 1 for edge in sheet.exits[square])


def _crosses(sheet: Sheet, after: State, edges: list[int], draws: bool, text: str) -> Iterator[Jot]:
    """Crosses beside a cell that the step has just filled go without saying."""
    variables, closed = after.model.variables, 1 << OFF
    ends = {end for edge in edges for end in variables[edge].squares}
    empty = [end for end in ends if all(after.dom[it] == closed for it in sheet.exits[end])]
    empty *= not sheet.on_vertices
    plain = set(empty)
    if draws and not sheet.gaps_need_proof:
        plain.update(end for end in ends if _lines_at(sheet, after, end) >= 2)
    if rest := [edge for edge in edges if plain.isdisjoint(variables[edge].squares)]:
        names = _sides(sheet, rest, text) if sheet.on_vertices else map(after.model.name, rest)
        yield Jot("×", tuple(names))
    if empty and not sheet.cell:
        yield Jot("", _runs(sheet, empty), "empty")
    elif unsaid := [end for end in empty if not after.is_placed(sheet.cell.get(end, WALL))]:
        yield Jot("", _runs(sheet, unsaid), "empty")


def _sides(sheet: Sheet, sides: Sequence[int], text: str) -> Iterator[str]:
    """`r3c4↑←` for a cell's top and left sides. It is the cell with most, or that `text` names."""
    left, named = list(sides), _PLACE.findall(text)
    while left:
        ways: dict[Square, dict[int, int]] = {}
        for side in left:
            for cell, way in sheet.owners(side):
                ways.setdefault(cell, {})[way] = side
        own = (cell for cell, _ in sheet.owners(left[0]))
        cell = max(own, key=lambda it: (len(ways[it]), sheet.prefix + square_name(it) in named))
        yield sheet.prefix + square_name(cell) + "".join("↑→↓←"[way] for way in sorted(ways[cell]))
        left = [side for side in left if side not in ways[cell].values()]


def _strokes(sheet: Sheet, drawn: list[tuple[tuple[Square, ...], str]], text: str) -> Iterator[str]:
    """Edges joined end to end, each stroke given by its ends and corners."""
    while drawn:
        ends, joint = drawn.pop(0)
        path = list(ends)
        while onward := next((it for it in drawn if it[1] == joint and _joins(path, *it)), None):
            drawn.remove(onward)
            first, second = onward[0]
            if first == path[-1] or (joint != "→" and second == path[-1]):
                path.append(second if first == path[-1] else first)
            else:
                path.insert(0, first if second == path[0] else second)
        named = [*_PLACE.findall(text), sheet.name(path[0]), sheet.name(path[-1])]
        if joint != "→" and named.index(sheet.name(path[-1])) < named.index(sheet.name(path[0])):
            path.reverse()
        bends = zip(path, path[1:], path[2:], strict=False)
        corners = [at for back, at, ahead in bends if back[0] != ahead[0] and back[1] != ahead[1]]
        yield joint.join(map(sheet.name, [path[0], *corners, path[-1]]))


def _joins(path: Sequence[Square], ends: Sequence[Square], joint: str) -> bool:
    if joint == "→":
        return ends[0] == path[-1] or ends[1] == path[0]
    return path[0] in ends or path[-1] in ends
