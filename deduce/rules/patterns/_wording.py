"""Phrases that the patterns share."""

from collections.abc import Sequence

from deduce.core.bits import bits
from deduce.core.constraints.houses import House
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.kit.words import line_name, listing, names, values


def cells(model: Model, members: int, joint: str = "and") -> str:
    return names(model, bits(members), joint, 6)


def number(model: Model, members: int, digit: int) -> str:
    """A digit as the board of some cells shows it: Japanese Sums may list any numbers."""
    return values(model, members.bit_length() - 1, 1 << digit)


def with_candidates(state: State, cell: int) -> str:
    """`r1c2 (3 or 7)`."""
    return f"{state.model.name(cell)} ({values(state.model, cell, state.dom[cell], 'or')})"


def house_names(houses: Sequence[House]) -> str:
    """`rows 1, 4 and 7`, for houses of one kind."""
    kind, *_ = houses[0].name.rpartition(" ")
    return line_name(f"{kind}s {listing(house.name.rpartition(' ')[2] for house in houses)}")


def sight_clause(model: Model, targets: int, holders: int, digit: int) -> str:
    """The sentence that ends an argument which puts a digit in one of some cells."""
    verb, they = ("sees", "it") if targets.bit_count() == 1 else ("see", "they")
    whom = {1: "it", 2: "both"}.get(holders.bit_count(), "them all")
    lost = number(model, targets, digit)
    return f"{names(model, bits(targets), most=4)} {verb} {whom}, so {they} cannot be {lost}."
