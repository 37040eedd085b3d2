"""The keys of f-puzzles JSON for clues that add up some cells."""

from deduce.clues.reading import square_of
from deduce.clues.totals import Arrows, SummedDiagonals
from deduce.codecs.fpuzzles import Key, ListKey, objects, whole
from deduce.core.errors import InputError
from deduce.core.geometry import square_name
from deduce.core.puzzle import Json

_SUMMED = {"cells": "cells", "sum": "value"}


class CageKey(ListKey):
    def __init__(self, key: str, field: str) -> None:
        super().__init__(key, field, _SUMMED)

    def read(self, source: Json) -> Json:
        """A cage with no cells holds a remark, and a sum of 0 is no sum."""
        drawn = [
            cage for cage in objects(source.get(self.key) or [], self.key) if cage.get("cells")
        ]
        ((field, cages),) = super().read({self.key: drawn}).items()
        return {field: [cage | {"sum": cage["sum"] or None} for cage in cages]}


class ArrowKey(ListKey):
    """Each of their lines starts in its circle."""

    def __init__(self, key: str, field: str) -> None:
        super().__init__(key, field, {"circle": "cells", "line": "lines"})

    def read(self, source: Json) -> Json:
        drawn = [it for it in objects(source.get(self.key) or [], self.key) if it.get("lines")]
        ((field, arrows),) = super().read({self.key: drawn}).items()
        return {field: [it | {"line": it["line"][1:]} for it in arrows if it["line"][1:]]}

    def write(self, data: Json) -> Json:
        def rooted(arrow: Json) -> Json:
            root = Arrows.root(*([*map(square_of, arrow[part])] for part in ("circle", "line")))
            return arrow | {"line": [square_name(root), *arrow["line"]]}

        return super().write({field: [*map(rooted, data.get(field, ()))] for field in self.fields})


class DiagonalKey(ListKey):
    def __init__(self, key: str, field: str) -> None:
        super().__init__(key, field, _SUMMED)

    def read(self, source: Json) -> Json:
        """An arrow with no number says nothing."""
        ((field, diagonals),) = super().read(source).items()
        return {field: [each for each in diagonals if each["sum"] is not None]}

    def write(self, data: Json) -> Json:
        written, size = super().write(data), len(data["grid"])
        for item in written[self.key]:
            line = tuple(square_of(name.lower()) for name in item["cells"])
            down, right = SummedDiagonals.slant(line, (size, size)) or (1, 1)
            item["cell"] = square_name((line[0][0] - down, line[0][1] - right)).upper()
            item["direction"] = "UD"[down > 0] + "LR"[right > 0]
        return written


class MarginKey(Key):
    """A number beside a row or a column, for our two fields. It may stand at either end."""

    def read(self, source: Json) -> Json:
        size, shape = whole(source["size"]), {"cell": "cell", "sum": "value"}
        sides: list[list[object]] = [[None] * size, [None] * size]
        for clue in ListKey(self.key, "", shape).read(source)[""]:
            within = [(axis, n) for axis, n in enumerate(square_of(clue["cell"])) if 0 <= n < size]
            if len(within) != 1:
                raise InputError(f"a {self.key} at {clue['cell']} is beside no row or column")
            ((axis, line),) = within
            if clue["sum"] is not None:
                if sides[axis][line] not in (None, clue["sum"]):
                    raise InputError(
                        f"a line has two different {self.key} clues, at {clue['cell']}"
                    )
                sides[axis][line] = clue["sum"]
        return dict(zip(self.fields, sides, strict=True))

    def write(self, data: Json) -> Json:
        clues = [
            {"cell": place.format(number), "value": str(total)}
            for field, place in zip(self.fields, ("R{}C0", "R0C{}"), strict=True)
            for number, total in enumerate(data.get(field, ()), 1)
            if total is not None
        ]
        return {self.key: clues}
