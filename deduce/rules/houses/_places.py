"""Where in a house each digit can go."""

from deduce.core.bits import bits
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.rules.kit.subsets import Member


@remembered
def positions_by_digit(domains: Domains) -> tuple[Member, ...]:
    """Each value that several cells of a house can take, and their positions in the house."""
    places = [0] * max(domains).bit_length()
    for position, options in enumerate(domains):
        for digit in bits(options):
            places[digit] |= 1 << position
    return tuple((digit, where) for digit, where in enumerate(places) if where & (where - 1))
