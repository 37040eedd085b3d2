"""Names for what a count counts."""

from deduce.core.constraints.base import Count
from deduce.rules.kit.words import capitalised, line_name
from deduce.rules.shapes import amount_of


def noun_of(count: Count) -> str:
    """`block` or `turn`; for a tip of a path, `start` or `end`."""
    variable = count.sheet.model.variables[count.scope[0]]
    if variable.role in ("start", "end"):
        return variable.role
    return variable.words[count.value].removeprefix("a ")


def one(count: Count) -> str:
    return f"a {noun_of(count)}"


def line_of(count: Count) -> str:
    """`Row 3`, to open a sentence."""
    return capitalised(line_name(count.line))


def amount(count: Count, number: int | None) -> str:
    return amount_of(noun_of(count), number)
