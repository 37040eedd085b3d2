"""Patterns drawn as small pictures, and found under every rotation and reflection.

Cells and the edges between them alternate, across and down, so a corner lies between four cells.
A legend says what each sign stands for, and a space stands for anything. `|` is `-` on end.

    x . x       x  Sign("cell", known=BLACK)       #  Sign("corner", rules=no_square)
     # %        o  Sign("cell", known=WHITE)       %  Sign("corner", rules=no_checker)
    x O o       O  Sign("cell", becomes=WHITE)     .  Sign("cell")

A picture's sentence says `{b2}` for the cell in its second row and column, and `{x}` for the colour
of a sign. `{up}`, `{right}`, `{down}` and `{left}` turn with the picture, as do `{along}` and
`{across}`, the axes of its rows and of its columns.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from string import ascii_lowercase
from typing import Literal, NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint
from deduce.core.facts import WALL, Fact, equals, var_of
from deduce.core.geometry import DIRECTIONS, EAST, NORTH, Square, step
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import Cue, clue, group
from deduce.rules.kit.words import AXES, HEADINGS

Spot = Literal["cell", "edge", "corner"]
_UNDECIDED = 2  # after the two values that a cell or an edge can have


class Sign(NamedTuple):
    """What a character stands for. Cells and edges have two values, and the border is `OFF`."""

    spot: Spot
    known: int | None = None  # the value that it has: a premise
    becomes: int | None = None  # the value that it takes: a conclusion
    # Where it can be, by square (for a corner, the top left one), and the rule to cite there.
    rules: Mapping[int, Constraint] | None = None
    is_clue: bool = False  # the figure points at it


Legend = Mapping[str, Sign]


class Picture(NamedTuple):
    drawing: str
    text: str
    figure: Callable[[Match], Iterable[Cue]] | None = None  # instead of the clues and premises


class _View(NamedTuple):
    """A picture one way round. Places count half cells from its top left cell."""

    signs: tuple[tuple[Square, str], ...]
    cells: dict[str, Square]  # by name, such as `b2`
    ways: tuple[int, ...]  # what has become of each direction
    last: Square  # the bottom right cell


class _Test(NamedTuple):
    """A premise or a conclusion, as a set of squares to look in and as a fact."""

    plane: int
    shift: int
    base: int  # the first variable of its kind
    value: int


class _Pose(NamedTuple):
    """A view on one sheet."""

    picture: Picture
    legend: Legend
    view: _View
    room: int  # the squares at which its top left cell can be
    premises: list[_Test]
    conclusions: list[_Test]


class Match(NamedTuple):
    """A picture on the board."""

    sheet: Sheet
    pose: _Pose
    at: int

    def square(self, cell: str) -> Square:
        return self._square(self.pose.view.cells[cell])

    def name(self, cell: str) -> str:
        return self.sheet.name(self.square(cell))

    def way(self, direction: int) -> int:
        """A direction of the drawing, on the board."""
        return self.pose.view.ways[direction]

    def edge(self, cell: str, direction: int) -> int:
        return self.sheet.edge(self.square(cell), self.way(direction))

    def pencil(self, sign: str, *cells: str) -> list[Fact]:
        """That some cells have the value which a sign is known by, for a figure."""
        value = self.pose.legend[sign].known or 0
        return [equals(self.sheet.cell[self.square(cell)], value) for cell in cells]

    @property
    def premises(self) -> list[Fact]:
        return self._facts(self.pose.premises)

    @property
    def conclusions(self) -> list[Fact]:
        return self._facts(self.pose.conclusions)

    @property
    def constraints(self) -> list[Constraint]:
        index = self.sheet.lattice.index
        return [it.rules[index(self._square(place))] for place, it in self._signs() if it.rules]

    @property
    def text(self) -> str:
        return self.words(self.pose.picture.text)

    def words(self, template: str) -> str:
        return template.format_map(_Words(self))

    def figure(self) -> Iterable[Cue]:
        if draw := self.pose.picture.figure:
            return draw(self)
        clues = (self.sheet.name(self._square(at)) for at, it in self._signs() if it.is_clue)
        return [clue(*clues), group(map(var_of, self.premises))]

    def reason(self) -> Reason:
        return Reason(self.text, self.constraints, self.premises, figure=self.figure)

    def _signs(self) -> Iterator[tuple[Square, Sign]]:
        return ((place, self.pose.legend[char]) for place, char in self.pose.view.signs)

    def _square(self, place: Square) -> Square:
        top, left = self.sheet.lattice.squares[self.at]
        return top + place[0] // 2, left + place[1] // 2

    def _facts(self, tests: Iterable[_Test]) -> list[Fact]:
        """Without the border, which is never cited."""
        variables, start = self.sheet.model.variables, self.at - self.sheet.cols
        return [
            equals(var, value)
            for _, shift, base, value in tests
            if (var := base + start + shift) >= base and variables[var] is not variables[WALL]
        ]


class _Words:
    """What a sentence's placeholders stand for."""

    def __init__(self, match: Match) -> None:
        self.match = match

    def __getitem__(self, key: str) -> str:
        match, sheet = self.match, self.match.sheet
        if key in match.pose.view.cells:
            return match.name(key)
        if key in HEADINGS:
            return HEADINGS[match.way(HEADINGS.index(key))]
        if key in ("along", "across"):
            return AXES[match.way(EAST if key == "along" else NORTH) % 2]
        return sheet.model.variables[sheet.cell_base].words[match.pose.legend[key].known or 0]


class Patterns:
    """Some pictures, read by each of some legends, ready to be looked for on one sheet.

    Make it once for a puzzle, through `Model.derived`. It is false if no picture fits anywhere.
    """

    def __init__(self, sheet: Sheet, pictures: Iterable[Picture], *legends: Legend) -> None:
        self.sheet = sheet
        self._bases: list[int] = []  # the first variable of each kind that the pictures read
        self._poses: list[_Pose] = []
        for picture, legend in product(pictures, legends):
            spots = tuple((char, sign.spot) for char, sign in legend.items())
            fixed = {
                char: mask_of(sign.rules)
                for char, sign in legend.items()
                if sign.rules is not None and char in picture.drawing
            }
            for view in _views(picture.drawing, spots):
                if room := self._room(view, fixed):
                    self._poses.append(
                        _Pose(picture, legend, view, room, *self._tests(view, legend))
                    )

    def __bool__(self) -> bool:
        return bool(self._poses)

    def matches(self, state: State) -> Iterator[Match]:
        """Wherever a picture's premises are known, and one of its conclusions is still open."""
        # This runs inside what-ifs, so each sign is tested on the whole board by one shift. The
        # sets start a row early, to give the top row a border above it.
        sheet, sets = self.sheet, []
        for base in self._bases:
            first = (state.can[0] >> base & sheet.lattice.full) << sheet.cols
            second = (state.can[1] >> base & sheet.lattice.full) << sheet.cols
            sets += [~second, second & ~first, first & second]
        for pose in self._poses:
            hits = pose.room
            for which, shift, _, _ in pose.premises:
                hits &= sets[which] >> shift
            if hits:
                news = 0
                for which, shift, _, _ in pose.conclusions:
                    news |= sets[which] >> shift
                for at in bits(hits & news):
                    yield Match(sheet, pose, at)

    def deductions(self, state: State) -> Iterator[Deduction]:
        for match in self.matches(state):
            yield Deduction(state.news(match.conclusions), _why, match)

    def _room(self, view: _View, fixed: Mapping[str, int]) -> int:
        rows, cols = self.sheet.rows - view.last[0] // 2, self.sheet.cols - view.last[1] // 2
        room = sum((1 << max(cols, 0)) - 1 << r * self.sheet.cols for r in range(rows))
        for place, char in view.signs:
            if char in fixed:
                room &= fixed[char] >> self._offset(place)
        return room

    def _offset(self, place: Square) -> int:
        return place[0] // 2 * self.sheet.cols + place[1] // 2

    def _tests(self, view: _View, legend: Legend) -> tuple[list[_Test], list[_Test]]:
        sheet = self.sheet

        def test(place: Square, plane: int, value: int) -> _Test:
            r, c = place
            base = sheet.south_base if r % 2 else sheet.east_base if c % 2 else sheet.cell_base
            if base not in self._bases:
                self._bases.append(base)
            plane += 3 * self._bases.index(base)
            return _Test(plane, self._offset(place) + sheet.cols, base, value)

        signs = [(place, legend[char]) for place, char in view.signs]
        return (
            [
                test(place, sign.known, sign.known)
                for place, sign in signs
                if sign.known is not None
            ],
            [test(at, _UNDECIDED, sign.becomes) for at, sign in signs if sign.becomes is not None],
        )


def _why(state: State, match: Match) -> Reason:
    return match.reason()


@remembered
def _views(drawing: str, spots: tuple[tuple[str, Spot], ...]) -> list[_View]:
    """The orientations of a drawing that differ."""
    spot_of = dict(spots)
    rows = enumerate(drawing.replace("|", "-").splitlines())
    drawn = {(r, c): char for r, row in rows for c, char in enumerate(row) if char != " "}
    # Every drawing has a cell or a corner, which tells the cells' rows and columns from the others.
    (r, c), char = next(each for each in drawn.items() if spot_of[each[1]] != "edge")
    odd = spot_of[char] == "corner"
    drawn = {(down - r + odd, right - c + odd): char for (down, right), char in drawn.items()}
    inner = [place for place, char in drawn.items() if spot_of[char] != "edge"]
    top, left = (min(axis) // 2 * 2 for axis in zip(*inner, strict=True))
    bottom, right = (-(-max(axis) // 2) * 2 for axis in zip(*inner, strict=True))
    cells = {
        f"{ascii_lowercase[(r - top) // 2]}{(c - left) // 2 + 1}": (r, c)
        for r, c in product(range(top, bottom + 1, 2), range(left, right + 1, 2))
    }

    def view(upended: bool, mirrored: bool, turned: bool) -> _View:
        def moved(place: Square) -> Square:
            r = bottom - place[0] if upended else place[0] - top
            c = right - place[1] if mirrored else place[1] - left
            return (c, r) if turned else (r, c)

        beside = [step(moved((0, 0)), direction) for direction in DIRECTIONS]
        ways = tuple(beside.index(moved(step((0, 0), direction))) for direction in DIRECTIONS)
        signs = tuple((moved(place), char) for place, char in drawn.items())
        named = {name: moved(place) for name, place in cells.items()}
        return _View(signs, named, ways, max(named.values()))

    views: dict[object, _View] = {}
    for flips in product((False, True), repeat=3):
        turned = view(*flips)
        views.setdefault(frozenset(turned.signs), turned)
    return list(views.values())
