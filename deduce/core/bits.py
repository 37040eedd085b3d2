"""Sets of small numbers kept as the bits of one integer."""

from collections.abc import Iterable, Sequence
from itertools import compress, count

_SMALL = [tuple(i for i in range(10) if mask >> i & 1) for mask in range(1024)]
_LONG = 1 << 400


def bits(mask: int) -> Sequence[int]:
    """The members of a set, smallest first.

    >>> list(bits(0b10110))
    [1, 2, 4]
    """
    if mask < 1024:
        return _SMALL[mask]
    if mask > _LONG and mask.bit_count() * 40 > mask.bit_length():
        # Each turn of the loop below copies the whole integer.
        return list(compress(count(), bin(mask)[:1:-1].encode().replace(b"0", b"\0")))
    members = []
    while mask:
        top = mask.bit_length() - 1
        members.append(top)
        mask ^= 1 << top
    members.reverse()
    return members


def mask_of(members: Iterable[int]) -> int:
    mask = 0
    for member in members:
        mask |= 1 << member
    return mask


def lowest(mask: int) -> int:
    """The smallest member of a set that is not empty."""
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    """The largest member of a set; -1 if it is empty."""
    return mask.bit_length() - 1


def first_of(mask: int) -> int:
    """The set of just the smallest member, if there is one."""
    return mask & -mask


def singles(mask: int) -> list[int]:
    """Each member as a set of its own."""
    return [1 << member for member in bits(mask)]


def is_single(mask: int) -> bool:
    return mask != 0 and mask & (mask - 1) == 0


def has(mask: int, member: int) -> bool:
    return bool(mask >> member & 1)


def interval(start: int, end: int) -> int:
    """The members from `start` up to, but not including, `end`."""
    return (1 << end) - (1 << start) if start < end else 0


def union(masks: Iterable[int]) -> int:
    together = 0
    for mask in masks:
        together |= mask
    return together


def intersection(masks: Iterable[int]) -> int:
    """With no sets at all, everything."""
    shared = -1
    for mask in masks:
        shared &= mask
    return shared


def narrowed_at(masks: Sequence[int], at: int, allowed: int) -> tuple[int, ...]:
    """Some sets, of which one keeps only the allowed members."""
    return (*masks[:at], masks[at] & allowed, *masks[at + 1 :])
