"""Finding n things that have only n options between them: the heart of subsets and of fish."""

from collections.abc import Sequence
from functools import lru_cache

from deduce.core.bits import bits
from deduce.core.constraints.base import MEMO_LIMIT, Domains

Member = tuple[int, int]  # a set of things, and the options that they have between them


@lru_cache(maxsize=MEMO_LIMIT)
def positions_by_digit(domains: Domains) -> tuple[Member, ...]:
    """Each value that several cells of a house can take, and their positions in the house."""
    places = [0] * max(domains).bit_length()
    for position, options in enumerate(domains):
        for digit in bits(options):
            places[digit] |= 1 << position
    return tuple((digit, where) for digit, where in enumerate(places) if where & (where - 1))


def closed_sets(members: Sequence[Member], size: int, options: int) -> list[Member]:
    """The unions of `size` members that have at most `options` options."""
    partial = [(0, 0, 0)]
    for left in range(size - 1, -1, -1):
        stop = len(members) - left
        partial = [
            (index + 1, things | members[index][0], wider)
            for start, things, union in partial
            for index in range(start, stop)
            if (wider := union | members[index][1]).bit_count() <= options
        ]
        if not partial:
            return []
    return [(things, union) for _, things, union in partial]
