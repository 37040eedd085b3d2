"""Saying why a clue's runs do not fit."""

from deduce.core.cache import remembered
from deduce.core.constraints.rings import Ring, runs_in, shadings
from deduce.rules.kit.figures import Cue, clue
from deduce.rules.kit.words import spelled


def the(ring: Ring) -> str:
    return f"the {ring.clue} at {ring.sheet.name(ring.square)}"


def pointed_at(ring: Ring) -> Cue:
    return clue(ring.cell, phrase=the(ring)[4:])


def misfit(ring: Ring, black: int, white: int) -> str:
    """The plainest cause for which no layout has some black and white cells, if one is plain."""
    return _misfit(ring.clue, ring.places(black), ring.places(ring.mask & ~white))


@remembered
def _misfit(token: str, black: int, room: int) -> str:
    wanted = {runs_in(places) for places in shadings(token)}
    longest = [max(runs, default=0) for runs in wanted]
    if not wanted:
        return ""
    if black.bit_count() > max(map(sum, wanted)):
        return "has too many shaded neighbours"
    if max(runs_in(black), default=0) > max(longest):
        return "has too long a run"
    if room.bit_count() < min(map(sum, wanted)):
        return "has too little room"
    if max(runs_in(room), default=0) < min(longest):
        return f"has no room for a run of {min(longest)}"
    ways = [runs_in(it) for it in range(256) if not black & ~it and not it & ~room]
    count = len(min(wanted))
    if min(map(len, ways)) > count:
        return "has too many separate runs"
    if max(map(len, ways)) < count:
        return f"has no room for {spelled(count)} separate runs"
    for length in sorted(set(ways[0]).intersection(*ways).difference(*wanted)):
        return f"has a finished run of {length}"
    for length in sorted(set(min(wanted)).intersection(*wanted).difference(*ways)):
        return f"has no room for a separate run of {length}"
    return ""
