"""Trying the few sites of a sum against the candidates, and naming the cause for which each fails.

That one argument rules a value out of a cell, leaves a sum its only site, and says how a clue is
broken.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple

from deduce.core.bits import bits, is_single, narrowed_at, union
from deduce.core.combinations import crossed, settled
from deduce.core.constraints.base import Domains
from deduce.core.facts import Fact
from deduce.core.sites import Refutation, Rivals, Site, SumClue, refutation
from deduce.core.state import State
from deduce.core.trace import MOST_CASES
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.sums.arguments import Argument, C, Line, line_premises
from deduce.rules.kit.sums.objections import Objection, fault, objection
from deduce.rules.kit.sums.words import LineWords
from deduce.rules.kit.words import capitalised, listing, spelled

ROOM_FOR_BREACH = 280  # characters; a what-if repeats its contradiction inside its own text


class ClueKind(Generic[C]):
    """What a trial needs to know about a kind of clue."""

    def usable(self, clue: C, domains: Domains) -> Sequence[int]:
        """By position, the values that no trial need be made of."""
        raise NotImplementedError

    def around(self, clue: C, domains: Domains, site: Site, ways: Sequence[int]) -> Sequence[int]:
        """What a sum leaves to each position, if it is one of some combinations at a site."""
        raise NotImplementedError

    def subject(self, words: LineWords, clue: C, run: int, full: bool) -> str:
        """`row 3's 7`; if `full`, with what limits its sites."""
        raise NotImplementedError

    def where(self, words: LineWords, site: Site) -> tuple[str, str]:
        """A preposition, and some cells."""
        raise NotImplementedError

    def pinned(self, words: LineWords, clue: C, domains: Domains, site: Site) -> str:
        """What leaves a sum one site, to follow the subject; nothing, if the subject says it."""
        return ""

    def no_room(self, words: LineWords, clue: C, domains: Domains) -> str:
        """A clause that says why there are no choices."""
        raise NotImplementedError


class Supposal(NamedTuple):
    position: int
    values: int

    def made(self, domains: Domains) -> Domains:
        """Nothing is crossed out, so that a cause never rests on a single that follows unsaid."""
        return narrowed_at(domains, self.position, self.values)


class Trial(Argument[C, Supposal]):
    """A cell with some value, after which every site of a sum fails."""

    def __init__(
        self,
        kind: ClueKind[C],
        most: int,
        kinds: bool = True,
        numbers: bool = True,
        sharing: bool = False,
    ) -> None:
        """It tries `kinds` of cell, such as empty, and single `numbers`."""
        self.kind, self.most, self.sharing = kind, most, sharing
        self.kinds, self.numbers = kinds, numbers

    def keys(self, clue: C, domains: Domains) -> Iterator[Supposal]:
        members = clue.members
        for at, usable in enumerate(self.kind.usable(clue, domains)):
            if not (doubtful := domains[at] & ~usable):
                continue
            if self.kinds and doubtful & ~members and not domains[at] & usable & ~members:
                yield Supposal(at, ~members)
            if not (numbers := doubtful & members):
                continue
            whole = Supposal(at, numbers if domains[at] & usable & members else members)
            if whole.values == members:
                most = self.most if self.kinds else 0
            else:  # Several numbers go together only where that reads as easily as one.
                most = 2 if self.numbers else 0
            if most and self.cases(clue, domains, whole) <= most:
                yield whole
            elif self.numbers:
                yield from (Supposal(at, 1 << number) for number in bits(numbers))

    def cases(self, clue: C, domains: Domains, key: Supposal) -> int:
        found = refutation(clue, key.made(domains), self.sharing)
        return found.causes if found else MOST_CASES + 1

    def allows(self, clue: C, domains: Domains, key: Supposal) -> Sequence[int] | None:
        if self.cases(clue, domains, key) > self.most:
            return None
        return [~key.values if at == key.position else -1 for at in range(len(domains))]

    def tell(self, words: LineWords, clue: C, domains: Domains, key: Supposal) -> Iterable[str]:
        cell, values, tried = words.cell(key.position), key.values & words.full, key.made(domains)
        if values == words.line.members:
            supposal = words.kinds.member
        else:
            supposal = words.values(values) if values & words.line.members else words.kinds.gap
        found = refutation(clue, tried, self.sharing)
        assert found
        facts = words.facts(1 << key.position, values)
        told = _refuted(self.kind, words, clue, tried, found, 1 << key.position, facts)
        return [f"If {cell} is {supposal}, {it}" for it in told]


def _refuted(
    kind: ClueKind[C],
    words: LineWords,
    clue: C,
    domains: Domains,
    found: Refutation,
    supposed: int = 0,
    facts: Sequence[Fact] = (),
) -> list[str]:
    if not found.choice:
        if facts:
            words.draw_case(facts, supposed)
        return [f"{kind.no_room(words, clue, domains)}."]
    sites = [site for site in found.choice.sites if site.causes(domains)] or found.choice.sites
    one_sum = len({site.run for site in found.choice.sites}) == 1
    faults = _failures(kind, words, domains, sites, found.rivals, supposed, facts)
    subject, count = (
        kind.subject(words, clue, sites[0].run, bool(facts) and len(sites) <= 2),
        spelled(len(sites)),
    )
    if not one_sum:
        assert found.choice.position is not None
        cell = words.cell(found.choice.position)
        opening = f"{words.name} has {count} ways to cover {cell}"
    else:
        opening = f"{subject} has {count} places"
    if len(sites) == 1:
        opening, cause = f"{subject} must lie {faults[0][0]}, where it", faults[0][1]
        why = kind.pinned(words, clue, domains, sites[0]) if facts else ""
        full = [f"{subject} {why}. Then the sum {cause.predicate}."] if why else []
        return [*full, f"{opening} {cause.predicate}.", f"{opening} {cause.brief}."]
    opening += ", and both fail." if len(sites) == 2 else ", and all fail."
    return [f"{opening} {it}" for it in _sentences(words, sites, faults, one_sum)]


def _failures(
    kind: ClueKind[C],
    words: LineWords,
    domains: Domains,
    sites: Iterable[Site],
    rivals: Rivals = (),
    supposed: int = 0,
    facts: Sequence[Fact] = (),
) -> list[tuple[str, Objection]]:
    """Draw some sites that fail, and give each one's place and cause."""
    faults = []
    for site in sites:
        cause, where = objection(words, site, domains, rivals, supposed), kind.where(words, site)
        words.draw_case([*facts, *_laid(words, site, domains)], cause.where, where[1])
        for run, cover in _beside(words.line.clue, domains, site):
            words.draw_extent(run, cover, where[1])
        faults.append((" ".join(where), cause))
    return faults


def _beside(clue: SumClue, domains: Domains, site: Site) -> Iterator[tuple[int, int]]:
    """The sums before and after a site's, each with the positions that it then has."""
    for run, (others, position) in enumerate(clue.choices(domains) or ()):
        if position is None and abs(run - site.run) == 1:
            before = run < site.run
            apart = (
                it for it in others if (it.end < site.start if before else it.start > site.end)
            )
            yield run, union(it.cover for it in apart)


def _laid(words: LineWords, site: Site, domains: Domains) -> list[Fact]:
    """What a site would add to the board: gaps at its ends, and numbers between them."""
    members = words.line.members
    sides = (site.flanks(len(domains)), words.full & ~members), (site.cover, members)
    return [
        fact
        for where, values in sides
        for at in bits(where)
        if not is_single(domains[at])
        for fact in words.facts(1 << at, values)
    ]


def _sentences(
    words: LineWords, sites: Sequence[Site], faults: Sequence[tuple[str, Objection]], one_sum: bool
) -> list[str]:
    """Why each of some sites fails, in full and then in short."""
    texts = []
    for brief in (False, True):
        alike: dict[str, list[str]] = {}
        for site, (where, cause) in zip(sites, faults, strict=True):
            subject = "it" if one_sum else words.run(site.run)
            alike.setdefault(f"{subject} {cause.brief if brief else cause.predicate}", []).append(
                where
            )
        texts.append(
            " ".join(capitalised(f"{', or '.join(at)}, {it}.") for it, at in alike.items())
        )
    return [*texts, "The candidates cannot make the sum in any."]


class OnlySite(Argument[C, int]):
    """A sum that the candidates leave one site, and perhaps one combination there."""

    def __init__(self, kind: ClueKind[C], most: int) -> None:
        self.kind, self.most = kind, most

    def keys(self, clue: C, domains: Domains) -> Iterable[int]:
        usable = self.kind.usable(clue, domains)
        if not any(left & ~it for left, it in zip(domains, usable, strict=False)):
            return ()
        choices = clue.choices(domains) or ()
        return range(sum(choice.position is None for choice in choices))

    def _sifted(self, clue: C, domains: Domains, run: int) -> tuple[Site, list[int], int] | None:
        """The site that is left, its combinations, and the cases that it took to get there."""
        left, cases, taken = None, 0, settled(domains)
        if not (choices := clue.choices(domains)):
            return None
        for site in choices[run].sites:
            if not (ways := site.fitting(domains, taken)):
                cases += site.causes(domains)
            elif left:
                return None
            else:
                left = site, ways
        if not left or cases > self.most:
            return None
        site, ways = left
        plain = site.inside(domains)
        others = min(len(plain.ways) - 1, 1 if len(plain.open) <= 2 else MOST_CASES)
        if len(ways) == 1 and cases + others <= self.most:
            return site, ways, cases + others
        return site, [], cases

    def allows(self, clue: C, domains: Domains, key: int) -> Sequence[int] | None:
        sifted = self._sifted(clue, domains, key)
        return sifted and self.kind.around(clue, domains, sifted[0], sifted[1])

    def cases(self, clue: C, domains: Domains, key: int) -> int:
        sifted = self._sifted(clue, domains, key)
        return sifted[2] if sifted else 0

    def tell(self, words: LineWords, clue: C, domains: Domains, key: int) -> Iterator[str]:
        sifted, choices = self._sifted(clue, domains, key), clue.choices(domains)
        assert sifted and choices
        site, ways, _ = sifted
        failing = [it for it in choices[key].sites if it != site and it.causes(domains)]
        faults = _failures(self.kind, words, domains, failing)
        subject, where = (
            self.kind.subject(words, clue, key, len(failing) <= 2),
            " ".join(self.kind.where(words, site)),
        )
        words.draw_extent(key, site.cover, where)
        openings = [f"{subject} must lie {where}."]
        if failing:
            start = f"{subject} has room in {spelled(len(failing) + 1)} places."
            told = _sentences(words, failing, faults, one_sum=True)
            openings = [f"{start} {it} That leaves it {where}." for it in told]
        endings = [""]
        if ways and site.exact and ways[0].bit_count() > 1:
            made = words.additions(ways)
            causes = [
                f"{words.addition(way)} {fault(words, site, domains, way).predicate}"
                for way in site.inside(domains).ways
                if way != ways[0]
            ]
            endings = [f" There only {made} fits the candidates."]
            endings.insert(
                0,
                f" There {listing(causes)}, so it is {made}."
                if causes
                else f" There it is {made}.",
            )
        return (opening + ending for opening in openings for ending in endings)


def _fails(clue: SumClue, sharing: bool, most: int, domains: Domains) -> bool:
    found = refutation(clue, domains, sharing)
    return found is not None and found.causes <= most


def broken_line(state: State, line: Line, kind: ClueKind[C], clue: C) -> Reason:
    """How a broken clue fails."""
    domains, words = crossed(line.read(state.dom)), LineWords(line)
    found = refutation(clue, domains, False) or refutation(clue, domains, True)
    assert found
    sharing = bool(found.rivals)
    domains, premises = line_premises(state, line.scope, _fails, clue, sharing, found.causes)
    told = _refuted(kind, words, clue, domains, refutation(clue, domains, sharing) or found)
    text = next((it for it in told if len(it) <= ROOM_FOR_BREACH), told[-1])
    breaks = [place for cue in words.figure[1:] for place in cue.places] or line.scope
    return Reason(capitalised(text), [line], premises, figure=[group(breaks), *words.figure])
