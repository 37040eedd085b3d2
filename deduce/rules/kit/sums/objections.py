"""The cause for which the candidates cannot make a sum at a site, in words."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from deduce.core.bits import bits, intersection, is_single, lowest, mask_of, union
from deduce.core.combinations import positions, settled
from deduce.core.constraints.base import Domains
from deduce.core.sites import Rivals, Side, Site, starved
from deduce.rules.kit.premises import fewest
from deduce.rules.kit.sums.words import LineWords
from deduce.rules.kit.words import listing, spelled

MOST_LISTED = 3  # combinations, where one cause defeats them all
MOST_CROWDED = 4  # cells that are named as having too few numbers between them


class Objection(NamedTuple):
    predicate: str  # of the sum: "needs 3 in r1c2, which is ruled out"
    where: int  # the positions at which it shows
    brief: str  # the same, for a step with little room


def objection(
    words: LineWords, site: Site, domains: Domains, rivals: Rivals = (), supposed: int = 0
) -> Objection:
    """Why a sum does not lie at a site. `supposed` is the position that is on trial, as a set."""
    inside, total = site.inside(domains), words.line.sums[site.run]
    outside = site.outside(domains, inside.ways)
    if total is None:
        return _lacking(words, inside, inside.ways[0], "has {}", exact=False)
    if not inside.ways:
        return _off_the_sum(words, site, total, domains)
    if inside.is_plainly_unmade():
        lone = bool(site.rest) and is_single(site.cover)
        found = _unmade(words, inside, total, domains, supposed, named=lone)
        need, but, cause = found.predicate.partition(", but ")
        return found._replace(predicate=need + _used(words, site, inside, domains) + but + cause)
    if outside.is_plainly_unmade():
        rest = words.total(site.rest) - total
        predicate, where, _ = _unmade(words, outside, rest, domains, supposed, named=True)
        brief = f"leaves {rest}, which the outside cannot make"
        return Objection(f"leaves {rest} for the outside, and that {predicate}", where, brief)
    faults = {way: fault(words, site, domains, way, rivals) for way in inside.ways}
    where = union(it.where for it in faults.values())
    if is_single(site.cover):
        return faults[inside.ways[0]]
    alike: dict[str, list[int]] = {}
    for way, it in faults.items():
        alike.setdefault(it.predicate, []).append(way)
    told = ", or ".join(f"{words.additions(ways)}, which {why}" for why, ways in alike.items())
    return Objection(f"is {told}", where, ", or ".join({it.brief: 0 for it in faults.values()}))


def _used(words: LineWords, site: Site, inside: Side, domains: Domains) -> str:
    """` (1 is used already)`: the entries elsewhere for which a few combinations are not listed."""
    sure = settled(inside.cells)
    dropped = [way for way in site.ways if not sure & ~way and way not in inside.ways]
    used = union(dropped) & settled(domains) & ~sure
    if not used or len(dropped) > MOST_LISTED or len(inside.open) < 2:
        return ""
    return f" ({words.values(used, 'and')} {'is' if is_single(used) else 'are'} used already)"


def fault(
    words: LineWords, site: Site, domains: Domains, way: int, rivals: Rivals = ()
) -> Objection:
    """What is wrong with one combination at a site."""
    inside, outside = site.inside(domains), site.outside(domains, [way])
    if not inside.takes(way):
        return _lacking(words, inside, way, "has {}")
    if not outside.takes(outside.ways[0]):
        return _lacking(words, outside, outside.ways[0], "leaves {} outside the blocks")
    run, ways = starved(site, way, rivals)[0]
    if all(map(is_single, ways)):
        loss = f"uses the {words.values(ways[0])} that must stand alone elsewhere"
        return Objection(loss, site.cover, loss)
    if shared := way & intersection(ways):
        loss = f"takes the {words.values(1 << lowest(shared))} that {words.run(run)} needs"
    else:
        loss = f"takes a number from every way to make {words.run(run)}"
    return Objection(f"{loss} ({words.additions(ways)})", site.cover, loss)


def _unmade(
    words: LineWords, side: Side, total: int, domains: Domains, supposed: int, named: bool = False
) -> Objection:
    """The one cause that defeats all of a side's combinations. If `named`, it names the cells."""
    sure, where = settled(side.cells), mask_of(side.open)
    rest, cells = total - words.total(sure), words.cells(where)
    ways = [way & ~sure for way in side.ways]
    if is_single(side.where) and not named and where != supposed:
        return Objection("is not a candidate", where, "is not a candidate")
    if is_single(other := where & ~supposed):
        tried = domains[lowest(supposed)] if where & supposed else 0
        partners = union(way ^ 1 << it for way in ways for it in bits(way & tried))
        if needed := words.values(partners if tried else ways[0]):
            cell = words.cells(other)
            told = f"needs {needed} in {cell}, which is ruled out"
            return Objection(told, other, f"lacks {needed} in {cell}")
    listed = len(ways) <= MOST_LISTED
    place = f" in {cells}" if named or where != side.where else ""
    needs = f"needs {words.additions(ways) if listed else rest}{place}"
    absent = union(ways) & ~union(side.cells)
    if useless := where & ~positions(domains, union(ways)):
        cell, numbers = words.cell(lowest(useless)), words.values(union(ways))
        if useless & supposed:
            cause = f"has no use for {words.values(domains[lowest(supposed)])}"
            return Objection(f"{needs}, and so {cause}", supposed, cause)
        if not all(way & absent for way in ways):
            told = f"{needs}, but {cell} cannot be {numbers}"
            return Objection(told, 1 << lowest(useless), f"has nothing for {cell}")
    if all(way & absent for way in ways):
        keys = fewest(bits(absent), lambda some: all(way & mask_of(some) for way in ways))
        missing, none = words.values(mask_of(keys)), "no cell" if side.open[2:] else "neither cell"
        takes = "" if listed else f", which takes a {missing}"
        told = f"{needs}{takes}, but {none} there can be {missing}"
        return Objection(told, where, f"has no place for {missing}")
    faults = [_lacking(words, side, way, "{}").predicate for way in side.ways]
    told = listing(
        (f"{words.addition(way)} ({it})" for way, it in zip(ways, faults, strict=True)), "or"
    )
    told = f"needs {told}{place}" if ways[1:] else f"{needs}, but has {faults[0]}"
    return Objection(told, where, f"cannot get {rest} from {cells}")


def _off_the_sum(words: LineWords, site: Site, total: int, domains: Domains) -> Objection:
    """Why the entries alone leave a site no combination."""
    side, taken = site.inside(domains), settled(domains)
    sure, where = settled(side.cells), mask_of(side.open)
    rest, cells = total - words.total(sure), words.cells(where)
    place, brief = f" in {cells}" * bool(sure), "has no combination left"
    ways = [way & ~sure for way in site.ways if not sure & ~way]
    if not where or rest <= 0:
        told = brief = f"comes to {total - rest}" + f" even without {cells}" * bool(where)
    elif is_single(where):
        is_number = any(words.total(1 << it) == rest for it in bits(taken))
        told = brief = f"needs {'a second' if is_number else 'an impossible'} {rest}{place}"
    elif 0 < len(ways) <= MOST_LISTED:
        used = union(ways) & taken
        told = f"needs {words.additions(ways)}{place}, but {words.values(used, 'and')} "
        told += "is used already" if is_single(used) else "are used already"
        brief = f"needs a second {words.values(used)}"
    else:
        count = spelled(where.bit_count())
        told = f"needs {rest} from {cells}, which no {count} unused numbers make"
    return Objection(told, where or side.where, brief)


def _lacking(words: LineWords, side: Side, way: int, frame: str, exact: bool = True) -> Objection:
    """`no place for 3`: why some cells cannot take different numbers of a set."""
    left = {at: values & way for at, values in zip(bits(side.where), side.cells, strict=True)}
    lack, where = "too few numbers for its cells", side.where
    if exact and (absent := way & ~union(left.values())):
        lack, where = f"no place for {words.values(absent)}", mask_of(side.open) or where
    elif crowd := next(_crowds(left), None):
        where, numbers = crowd
        only = f"only {words.values(numbers, 'and')}" if numbers else "nothing"
        lack = f"{only} for {'both ' * (where.bit_count() == 2)}{words.cells(where)}"
    return Objection(frame.format(lack), where, frame.format(lack))


def _crowds(left: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Sets of positions that have fewer numbers than cells, the smallest first."""
    for size in range(1, MOST_CROWDED + 1):
        for some in combinations(left, size):
            if (numbers := union(left[at] for at in some)).bit_count() < size:
                yield mask_of(some), numbers
