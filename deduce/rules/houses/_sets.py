"""Finding n things that have only n options between them: the heart of subsets and of fish."""

from collections.abc import Sequence

Member = tuple[int, int]  # a set of things, and the options that they have between them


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
