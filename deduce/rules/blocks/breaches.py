"""How the sum between two blocks fails, by the simplest reading that shows it."""

from functools import partial

from deduce.core.bits import is_single, mask_of
from deduce.core.blocks import BLOCK, Between, between_fits, blocks_of, by_distance
from deduce.core.combinations import crossed, union
from deduce.core.constraints.base import Domains
from deduce.core.constraints.sums import BetweenSum
from deduce.core.state import State
from deduce.rules.blocks._layouts import distance, sum_of
from deduce.rules.deduction import Reason
from deduce.rules.kit.words import capitalised
from deduce.rules.registry import breach
from deduce.rules.sums._premises import breach_of
from deduce.rules.sums._words import Voice, alternatives

ROOM_FOR_WAYS = 200  # characters; a what-if repeats its contradiction inside its own text


@breach(BetweenSum)
def _broken_sum(state: State, line: BetweenSum) -> Reason:
    voice, clue, domains = Voice(line), line.clue, crossed(line.read(state))
    if not clue.combinations:
        return Reason(f"{sum_of(voice, clue)} is more than all its numbers make.", [line], [])
    if not by_distance(clue, domains):
        return breach_of(
            state, line, lambda left: not by_distance(clue, left), partial(_misspaced, voice, clue)
        )
    words = partial(_unmade, voice, clue)
    if not _can_add_up(clue, domains):
        return breach_of(state, line, lambda left: not _can_add_up(clue, left), words)
    return breach_of(state, line, line.rules_out, words)


def _can_add_up(clue: Between, domains: Domains) -> bool:
    """Whether the sum fits between some pair of blocks, whatever becomes of the other cells."""
    return any(between_fits(clue, domains[p.start : p.end]) for p in by_distance(clue, domains))


def _misspaced(voice: Voice, clue: Between, domains: Domains) -> str:
    blocks = mask_of(at for at, values in enumerate(domains) if values == BLOCK)
    if is_single(blocks):
        spaced = "at that distance" if clue.total else "beside it"
        fault = f"the block at {voice.cells(blocks)} has no partner {spaced}"
    elif blocks:
        fault = f"{voice.cells(blocks)} are blocks"
    else:
        fault = f"no two {'cells that far apart' if clue.total else 'neighbours'} can be blocks"
    return f"{distance(voice, clue)}, but {fault}."


def _unmade(voice: Voice, clue: Between, domains: Domains) -> str:
    title = capitalised(voice.name)
    if 0 < len(ways := "; or with ".join(_dead_ends(voice, clue, domains))) <= ROOM_FOR_WAYS:
        return f"{title} can make {clue.total} only with {ways}."
    pairs = [voice.cells(blocks_of(place)) for place in by_distance(clue, domains)]
    where = f"at {alternatives(pairs)}" if 0 < len(pairs) <= 3 else "wherever they stand"
    made = f" ({voice.additions(clue.combinations)})" if 1 < len(clue.combinations) <= 4 else ""
    rest = ", and still fit its other numbers outside" if _can_add_up(clue, domains) else ""
    return f"{title} cannot make {clue.total}{made} between its blocks, {where}{rest}."


def _dead_ends(voice: Voice, clue: Between, domains: Domains) -> list[str]:
    """Each way to make the sum between two blocks, with the numbers that then do not fit."""
    ends = []
    for place in by_distance(clue, domains):
        outside = union(domains[: place.start - 1] + domains[place.end + 1 :])
        for numbers, _ in between_fits(clue, domains[place.start : place.end]):
            rest = clue.members ^ numbers
            way = f"blocks at {voice.cells(blocks_of(place))}"
            if numbers:
                way = f"{voice.addition(numbers)} in {voice.cells(place.cover)}"
            lack = f"no way to fit {voice.values(rest, 'and')}"
            if rest & ~outside:
                lack = f"no place for {voice.values(rest & ~outside)}"
            ends.append(f"{way}, which leaves {lack} outside the blocks")
    return ends
