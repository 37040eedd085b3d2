"""The keys of f-puzzles JSON that state a rule."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from deduce.clues.reading import is_numeral, square_of
from deduce.codecs.grids import groups, unknown_rule
from deduce.core.errors import InputError, quoted
from deduce.core.geometry import Square, edge_name, square_name
from deduce.core.puzzle import Json


class Key:
    """A key that is `true` for a rule with no clues. It is the base of the other keys."""

    def __init__(self, key: str, *fields: str) -> None:
        self.key, self.fields = key, fields
        self.claims = [key]
        """Their keys that it gives a meaning to. Two rules that claim one cannot be combined."""

    def found(self, source: Json) -> bool:
        return bool(source.get(self.key))

    def read(self, source: Json) -> Json:
        """Our fields. It is called if any of the rule's keys is found."""
        return {}

    def write(self, data: Json) -> Json:
        return {self.key: True}


class FPuzzles:
    """A rule, as its keys. With none, it is what a grid is when no key is found."""

    def __init__(self, *keys: Key) -> None:
        self.keys = keys
        self.claims = {name for key in keys for name in key.claims}
        self.fields = {name for key in keys for name in key.fields}


class NegativeKey(Key):
    """A word in the list `negative`, which says that every mark of its kind is given.

    flag: a key that states the other half of the rule.
    """

    def __init__(self, word: str, field: str, *, default: bool, flag: str = "") -> None:
        super().__init__(word, field)
        self._default, self.claims = default, [flag] if flag else []

    def found(self, source: Json) -> bool:
        return self.key in (source.get("negative") or ())

    def read(self, source: Json) -> Json:
        holds = self.found(source)
        for flag in self.claims:
            if holds != bool(source.get(flag)):
                halves = (f"negative {self.key}", flag)[:: 1 if holds else -1]
                raise unknown_rule(f"half of a negative rule: {' without '.join(halves)}")
        return {} if holds == self._default else {self.fields[0]: holds}

    def write(self, data: Json) -> Json:
        if not data.get(self.fields[0], self._default):
            return {}
        return {**dict.fromkeys(self.claims, True), "negative": [self.key]}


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

    def read(self, source: Json) -> Json:
        items = []
        for theirs in objects(source.get(self.key) or [], self.key):
            if theirs.get("value") and "value" not in self._shape.values():
                raise unknown_rule(f"a {self.key} with the value {quoted(theirs['value'])}")
            lines = theirs.get("lines")
            for line in lines if isinstance(lines, list) and lines else [lines]:
                one = theirs | {"lines": line}
                item = {name: _ours(one.get(key), key) for name, key in self._shape.items()}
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
