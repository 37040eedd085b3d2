"""Facts as a solver writes them: the marks of a `position`, and the question of `--why`."""

import re
from collections.abc import Sequence

from deduce.clues.reading import field, read_edge, read_side, read_square
from deduce.core.errors import InputError, quoted
from deduce.core.facts import WALL, Fact, negation, unused, used
from deduce.core.geometry import edge_name, side_name, square_name
from deduce.core.puzzle import Puzzle
from deduce.puzzles.grids import grids_of
from deduce.puzzles.modelling import Setup, set_up

_MARK = re.compile(r"(?:([ab]):)?(start\(\)|end\(\)|dir\(.*\)|[^!=]*)(!?=)(.+)")
_CAPITALS = ("l", "i", "t")
# The fact of a mark that holds on any board, such as an unused edge beside a black cell.
TRIVIAL = unused(WALL)


def read_position(puzzle: Puzzle, marks: Sequence[object]) -> tuple[Setup, list[Fact]]:
    """The fact that each mark states, and a model that has a variable for all of them."""
    spelled = [_spelled(puzzle, mark) for mark in marks]
    setup = set_up(puzzle)
    cells = [name for name, _, _ in spelled if not set(name) & set("-|(")]
    if cells and any(not sheet.cell for sheet in setup.model.sheets):
        setup = set_up(puzzle, cells)
    facts = []
    for mark, (name, positive, value) in zip(marks, spelled, strict=True):
        with field(quoted(mark)):
            fact = _fact(setup, name, value)
        facts.append(fact if positive else negation(fact))
    return setup, facts


def _fact(setup: Setup, name: str, value: str) -> Fact:
    if (fact := setup.model.facts.get(f"{name}={value}")) is not None:
        return fact
    sheet = setup.model.sheets[name.startswith("B:")]
    if sheet.exits and not sheet.on_vertices and "-" in name and value in ("on", "off"):
        return TRIVIAL if value == "off" else used(WALL)
    if sheet.tips and name.endswith("()"):
        return used(WALL)
    known = [fact.split("=")[1] for fact in setup.model.facts if fact.startswith(f"{name}=")]
    if known:
        raise InputError(f"the value is not one of {', '.join(sorted(known, key=_by_length))}")
    raise InputError("this genre has no such fact")


def _by_length(label: str) -> tuple[int, str]:
    return len(label), label


def _spelled(puzzle: Puzzle, mark: object) -> tuple[str, bool, str]:
    """A mark's subject, sign and value, in the spelling that traces use."""
    text = "".join(mark.split()).lower().replace("≠", "!=") if isinstance(mark, str) else ""
    if not (match := _MARK.fullmatch(text)):
        raise InputError(f"{quoted(mark)} is not a fact such as r3c4=7, r3c4!=7 or r3c4-r3c5=on")
    side, name, sign, value = match.groups()
    prefix, grids = (
        f"{side.upper()}:" if side else "",
        {grid.prefix: grid for grid in grids_of(puzzle)},
    )
    with field(quoted(mark)):
        if prefix not in grids:
            raise InputError("only a pair has A: and B:" if side else "it needs A: or B: in front")
        size = grids[prefix].size
        if name.endswith("()"):
            value = square_name(read_square(value, size))
        elif name.startswith("dir("):
            edge = edge_name(*read_edge(name[4:-1], size))
            name, value = f"dir({edge})", value.upper()
        elif "|" in name:
            name = side_name(*read_side(name, size))
        elif "-" in name:
            name = edge_name(*read_edge(name, size))
        else:
            name = square_name(grids[prefix].cell_at(read_square(name, size)))
    return prefix + name, sign == "=", value.upper() if value in _CAPITALS else value
