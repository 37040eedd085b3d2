"""The keys of f-puzzles JSON that state a rule."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from deduce.clues.reading import is_numeral, read_digits, read_list, read_square, square_of
from deduce.codecs.grids import (
    box_numbers,
    grid_of,
    groups,
    same_places,
    tokens_of,
    unknown_rule,
    usual_box,
)
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import DIRECTIONS, Edge, Square, edge_name, square_name, step
from deduce.core.puzzle import Json

# Attributes of a drawing that only shows a rule which the data states. The last is ours.
DRAWS_A_RULE = ("fromConstraint", "isNewConstraint", "isGreaterThan")


class Key:
    """A key that is `true` for a rule with no clues. It is the base of the other keys."""

    cell_claims: Sequence[str] = ()  # the keys of a cell that it gives a meaning to

    def __init__(self, key: str, *fields: str) -> None:
        self.key, self.fields = key, fields
        self.claims = [key]
        """Their keys that it gives a meaning to. Two rules that claim one cannot be combined."""

    def found(self, source: Json) -> bool:
        return any(source.get(key) for key in self.claims)

    def read(self, source: Json) -> Json:
        """Our fields. It is called if any of the rule's keys is found."""
        return {}

    def write(self, data: Json) -> Json:
        return {self.key: True}

    def write_cells(self, data: Json, cells: list[Json]) -> None:
        """Add to their cells, which are in reading order."""


class FPuzzles:
    """A rule, as its keys. With none, it is what a grid is when no key is found."""

    def __init__(self, *keys: Key) -> None:
        self.keys = keys
        self.claims = {name for key in keys for name in key.claims}
        self.fields = {name for key in keys for name in key.fields}


class NegativeKey(Key):
    """A rule that says that every mark of a kind is given. Our field may have only a part of it.

    words: for a word in their list `negative`, the part that it states.
    flags: the same, for a key of its own.
    """

    def __init__(
        self,
        field: str,
        words: Mapping[str, object],
        flags: Mapping[str, object] = {},
        default: bool = False,
    ) -> None:
        super().__init__(next(iter(words)), field)
        self._parts, self._default, self.claims = {**words, **flags}, default, [*flags]

    def found(self, source: Json) -> bool:
        return self.key in (source.get("negative") or ())

    def read(self, source: Json) -> Json:
        held = [self.key] * self.found(source) + [it for it in self.claims if source.get(it)]
        value = len(held) == len(self._parts) or (bool(held) and self._parts[held[0]])
        return {} if value == self._default else {self.fields[0]: value}

    def write(self, data: Json) -> Json:
        value = data.get(self.fields[0], self._default)
        held = [name for name, part in self._parts.items() if value in (True, part)]
        flags = {name: True for name in held if name in self.claims}
        return {**flags, "negative": [self.key]} if self.key in held else flags


class MemberKey(Key):
    """Keys that are `true`, each for one of the names in our field. By default it has all."""

    def __init__(self, field: str, names: Mapping[str, str]) -> None:
        super().__init__("", field)
        self._names, self.claims = names, [*names]

    def read(self, source: Json) -> Json:
        return {self.fields[0]: [name for key, name in self._names.items() if source.get(key)]}

    def write(self, data: Json) -> Json:
        ours = data.get(self.fields[0], self._names.values())
        return {key: True for key, name in self._names.items() if name in ours}


class DotKey(Key):
    """Marks on edges, with our field for each `value`. Where there is only one, it is implied."""

    def __init__(self, key: str, fields: Mapping[str, str]) -> None:
        super().__init__(key, *fields.values())
        self._fields, self._implied = fields, next(iter(fields)) if len(fields) == 1 else None

    def read(self, source: Json) -> Json:
        edges: dict[str, set[tuple[Square, ...]]] = {field: set() for field in self.fields}
        for dot in objects(source.get(self.key) or [], self.key):
            field = self._fields.get(str(whole(dot.get("value")) or self._implied))
            if not field:
                raise unknown_rule(f"a {self.key} dot with the value {quoted(dot.get('value'))}")
            squares = _squares(dot.get("cells"), "cells")
            if len(squares) != 2:
                raise InputError(f"a {self.key} dot lies between two cells, not {len(squares)}")
            edges[field].add(tuple(sorted(squares)))
        return {field: [edge_name(*edge) for edge in sorted(edges[field])] for field in edges}

    def write(self, data: Json) -> Json:
        dots = [
            {"cells": edge.upper().split("-")} | ({} if self._implied else {"value": value})
            for value, field in self._fields.items()
            for edge in data.get(field, ())
        ]
        return {self.key: dots}


class ListKey(Key):
    """A list of objects, of which each is an item of our field, or one for each of its `lines`.

    `shape` is the attribute that is the item, such as `"lines"`, or else has the attribute for
    each of the item's names: `{"cells": "cells", "sum": "value"}`.
    """

    def __init__(self, key: str, field: str, shape: str | Mapping[str, str]) -> None:
        super().__init__(key, field)
        self._shape = {"": shape} if isinstance(shape, str) else shape

    def _means(self, value: object, source: Json) -> bool:
        return "value" in self._shape.values()

    def read(self, source: Json) -> Json:
        items = []
        for theirs in objects(source.get(self.key) or [], self.key):
            if theirs.get("value") and not self._means(theirs["value"], source):
                raise unknown_rule(f"a {self.key} with the value {quoted(theirs['value'])}")
            lines = theirs.get("lines")
            for line in lines if isinstance(lines, list) and lines else [lines]:
                one = theirs | {"lines": line}
                item = {name: _ours(one.get(key), key) for name, key in self._shape.items()}
                # The editor saves a line that was only begun, and a circle with nothing in it.
                if not (isinstance(line, list) and len(line) < 2) and one.get("values") != []:
                    items.append(item.get("", item))
        return {self.fields[0]: items}

    def write(self, data: Json) -> Json:
        items = [
            {
                key: _theirs(value, key)
                for name, key in self._shape.items()
                if (value := item.get(name) if name else item) is not None
            }
            for item in data.get(self.fields[0], ())
        ]
        return {self.key: items}


class LineKey(ListKey):
    """Lines that only an extension of f-puzzles knows, so that each needs a drawing as well.

    usual: from the size, the only `value` that a line may have.
    """

    def __init__(
        self, key: str, field: str, colour: str, usual: Callable[[int], int] | None = None
    ) -> None:
        super().__init__(key, field, "lines")
        self._colour, self._usual = colour, usual

    def _means(self, value: object, source: Json) -> bool:
        return bool(self._usual and whole(value) == self._usual(whole(source["size"])))

    def write(self, data: Json) -> Json:
        lines = super().write(data)[self.key]
        looks = {"outlineC": self._colour, "width": 0.3, DRAWS_A_RULE[0]: self.key.capitalize()}
        return {self.key: lines, "line": [line | looks for line in lines]}


class RegionKey(ListKey):
    """Extra regions. `disjointgroups` stands for one at each place within the boxes."""

    GROUPS = "disjointgroups"

    def __init__(self, key: str, field: str, shape: str) -> None:
        super().__init__(key, field, shape)
        self.claims.append(self.GROUPS)

    def read(self, source: Json) -> Json:
        regions = super().read(source)[self.fields[0]]
        if source.get(self.GROUPS):
            regions += same_places(region_numbers(source), whole(source["size"]))
        return {self.fields[0]: regions}

    def write(self, data: Json) -> Json:
        size, regions = len(data["grid"]), data.get(self.fields[0], ())
        boxes = tokens_of(data.get("regions", ())) or box_numbers(*usual_box(size))
        places = [*map(set, same_places(boxes, size))]
        others = [region for region in regions if set(region) not in places]
        if len(regions) - len(others) < len(places):
            return super().write(data)
        return super().write({self.fields[0]: others}) | {self.GROUPS: True}


class SignKey(Key):
    """Pairs of neighbours, the greater first.

    A `maximum` cell is greater, and a `minimum` less, than each neighbour that is not of its kind.
    f-puzzles has no key for other signs, so they are drawn as `text` that is marked as ours.
    """

    GLYPHS = {(0, 1): ">", (0, -1): "<", (1, 0): "∨", (-1, 0): "∧"}  # noqa: RUF012

    def __init__(self, field: str) -> None:
        super().__init__("", field)
        self.claims = ["maximum", "minimum"]

    def found(self, source: Json) -> bool:
        return super().found(source) or bool(self._drawn(source))

    def _drawn(self, source: Json) -> list[Json]:
        texts = source.get("text") if isinstance(source.get("text"), list) else []
        return [it for it in texts or () if isinstance(it, dict) and it.get(DRAWS_A_RULE[2])]

    def read(self, source: Json) -> Json:
        tops, bottoms = (
            _squares([it.get("cell") for it in objects(source.get(key) or [], key)], key)
            for key in self.claims
        )
        size = whole(source["size"])
        for square in (*tops, *bottoms):
            read_square(square_name(square), (size, size))
        pairs: list[Any] = sorted(_fortress({*tops}, {*bottoms}, size))
        pairs += [_squares(text.get("cells"), "cells") for text in self._drawn(source)]
        return {self.fields[0]: [[*map(square_name, pair)] for pair in pairs]}

    def write(self, data: Json) -> Json:
        pairs = [(square_of(a), square_of(b)) for a, b in data.get(self.fields[0], ())]
        size, (greater, less) = len(data["grid"]), ({it[n] for it in pairs} for n in (0, 1))
        tops = _walled(greater - less, {*pairs}, size)
        bottoms = _walled(less - greater, {(b, a) for a, b in pairs}, size)
        for walls in ((tops, set[Square]()), (set[Square](), bottoms), (tops, bottoms)):
            if _fortress(*walls, size) == {*pairs}:
                cells = ([{"cell": square_name(at).upper()} for at in sorted(it)] for it in walls)
                return dict(zip(self.claims, cells, strict=True))
        looks = {"fontC": "#000000", "size": 0.5, DRAWS_A_RULE[2]: True}
        texts = [
            {"cells": [square_name(a).upper(), square_name(b).upper()], **looks}
            | {"value": self.GLYPHS[b[0] - a[0], b[1] - a[1]]}
            for a, b in pairs
        ]
        return {"text": texts}


def _beside(square: Square, size: int) -> list[Square]:
    around = (step(square, way) for way in DIRECTIONS)
    return [(r, c) for r, c in around if 0 <= r < size and 0 <= c < size]


def _fortress(tops: set[Square], bottoms: set[Square], size: int) -> set[Edge]:
    above = {(top, it) for top in tops for it in _beside(top, size) if it not in tops}
    return above | {(it, low) for low in bottoms for it in _beside(low, size) if it not in bottoms}


def _walled(squares: set[Square], pairs: set[Edge], size: int) -> set[Square]:
    """Those of the squares that have a sign towards every neighbour that is not one of them."""
    kept = {
        at for at in squares if all(it in squares or (at, it) in pairs for it in _beside(at, size))
    }
    return kept if kept == squares else _walled(kept, pairs, size)


class PencilKey(Key):
    """A list of candidates in a cell. A given makes them idle, if it is among them."""

    def __init__(self, key: str, field: str) -> None:
        super().__init__(key, field)
        self.claims, self.cell_claims = [], [key]

    def _tokens(self, source: Json) -> list[str]:
        tokens = []
        for cell in cells_of(source):
            digits = [*map(whole, read_list(cell.get(self.key) or [], f"digits in {self.key}"))]
            is_idle = not digits or (cell.get("given") and whole(cell.get("value")) in digits)
            tokens.append("." if is_idle else "/".join(map(str, digits)))
        return tokens

    def found(self, source: Json) -> bool:
        return set(self._tokens(source)) != {"."}

    def read(self, source: Json) -> Json:
        return {self.fields[0]: grid_of(self._tokens(source), whole(source["size"]))}

    def write(self, data: Json) -> Json:
        return {}

    def write_cells(self, data: Json, cells: list[Json]) -> None:
        for cell, token in zip(cells, tokens_of(data.get(self.fields[0], ())), strict=False):
            if token != ".":
                cell[self.key] = read_digits(token, len(data["grid"]))


def _ours(value: object, attribute: str) -> object:
    if attribute == "cell":
        return square_name(_squares([value], attribute)[0])
    if attribute in ("cells", "lines"):
        return [square_name(square) for square in _squares(value, attribute)]
    return None if value == "" else whole(value)


def _theirs(value: Any, attribute: str) -> object:
    if attribute in ("cells", "lines"):
        names = [name.upper() for name in value]
        return [names] if attribute == "lines" else names
    return value if attribute == "values" else str(value).upper()


class TwinKey(Key):
    """Pairs of regions that agree. In our field, all regions of one shape do."""

    def read(self, source: Json) -> Json:
        numbers: dict[tuple[Square, ...], int] = {}
        links = []
        for twins in objects(source[self.key], self.key):
            pair = [_squares(twins.get(key), key) for key in ("cells", "cloneCells")]
            shifts = {(a[0] - b[0], a[1] - b[1]) for a, b in zip(*pair, strict=False)}
            if len(pair[0]) != len(pair[1]) or len(shifts) != 1:
                raise unknown_rule(f"a {self.key} that is turned or reflected, and no pure shift")
            one, other = (numbers.setdefault(tuple(sorted(set(r))), len(numbers)) for r in pair)
            links.append((one, other))
        if len(set(groups(len(numbers), links))) != len(set(map(_shape, numbers))):
            raise unknown_rule(f"{self.key} pairs of one shape that are not copies of each other")
        return {self.fields[0]: [list(map(square_name, region)) for region in numbers]}

    def write(self, data: Json) -> Json:
        by_shape: dict[tuple[Square, ...], list[list[str]]] = {}
        for region in data.get(self.fields[0], ()):
            names = [name.upper() for name in sorted(region, key=square_of)]
            by_shape.setdefault(_shape(map(square_of, region)), []).append(names)
        pairs = ((first, other) for first, *others in by_shape.values() for other in others)
        return {self.key: [{"cells": first, "cloneCells": other} for first, other in pairs]}


def _shape(region: Iterable[Square]) -> tuple[Square, ...]:
    squares = sorted(region)
    return tuple((row - squares[0][0], column - squares[0][1]) for row, column in squares)


def cells_of(source: Json) -> list[Json]:
    """In reading order."""
    size, grid = whole(source.get("size")), source.get("grid")
    if type(size) is not int or not 4 <= size <= 16:
        raise InputError(f"the size of a Sudoku is from 4 to 16, not {quoted(size)}")
    rows = [objects(row, "a row") for row in grid] if isinstance(grid, list) else []
    if [len(row) for row in rows] != [size] * size:
        raise InputError(f"the f-puzzles grid must have {size} rows of {size} cells")
    return [cell for row in rows for cell in row]


def region_numbers(source: Json) -> list[int]:
    boxes = zip(cells_of(source), box_numbers(*usual_box(whole(source["size"]))), strict=True)
    regions = [whole(cell.get("region", box)) for cell, box in boxes]
    if None in regions:
        raise unknown_rule("cells that belong to no region")
    if any(type(region) is not int for region in regions):
        raise InputError("in f-puzzles data, a region must be a number")
    return regions


def whole(value: object) -> Any:
    """The value as an integer, if it is one in another spelling: `"9"` or `9.0`."""
    digits = str(value).strip().removesuffix(".0")
    return int(digits) if is_numeral(digits) else value


def objects(value: object, what: str) -> list[Json]:
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return value
    raise InputError(f"in f-puzzles data, {what} must be a list of objects")


def _squares(names: object, what: str) -> list[Square]:
    is_cell = re.compile(r"r\d{1,2}c\d{1,2}", re.ASCII | re.I).fullmatch
    if not (isinstance(names, list) and all(is_cell(str(name)) for name in names)):
        raise InputError(f"{what} must list cells such as R1C2, not {quoted(names)}")
    return [square_of(name.lower()) for name in names]
