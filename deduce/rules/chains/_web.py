"""What each claim rules out through one strong link, through two, and so on."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import product

from deduce.core.bits import bits
from deduce.core.constraints.houses import HouseGrid
from deduce.core.state import State
from deduce.rules.chains._candidates import (
    Candidates,
    Node,
    candidates_of,
    in_sight,
    open_candidates,
    ruled_out,
)
from deduce.rules.chains._links import Chain, Link, in_cells, in_groups, in_houses, in_sets
from deduce.rules.kit.cache import by_position
from deduce.rules.kit.subsets import open_places
from deduce.rules.kit.suspects import with_suspects

Path = Sequence[int]  # claims, by number, that are false and true in turn


class Web:
    """Claims, numbered, and the links between them.

    All chains grow at once: a layer holds, for each claim, the set of candidates that it rules out
    within that many strong links. A chain is traced only once it is known to be of use.
    """

    def __init__(
        self,
        state: State,
        links: Iterable[Link],
        extra: Iterable[Node] = (),
        by_sight: bool = False,
    ) -> None:
        """`extra` claims have no link. `by_sight`: a claim rules out only its own digit."""
        model, live = state.model, open_candidates(state)
        denied = in_sight if by_sight else ruled_out
        self.number: dict[Node, int] = {}
        self._links: dict[tuple[int, int], Link] = {}
        number = self.number
        for link in links:
            off = number.setdefault(link.off, len(number))
            on = number.setdefault(link.on, len(number))
            if (on, off) not in self._links:
                self._links.setdefault((off, on), link)
        for node in extra:
            number.setdefault(node, len(number))
        self.own = [candidates_of(model, node) for node in number]
        self.kills = kills = [denied(model, node) & live for node in number]
        self.strong: list[list[int]] = [[] for _ in number]
        for off, on in self._links:
            if kills[off] and kills[on]:  # or no chain could go on from there
                self.strong[off].append(on)
                self.strong[on].append(off)
        self._begin(self._weak())

    def _begin(self, weak: list[list[int]]) -> None:
        self.weak = weak
        self._if_true = [self.kills]
        self._if_false = [[0] * len(weak)]
        self._chains: list[list[tuple[Chain, Candidates]]] = []  # by length
        self._settled = 0  # the candidates that those remove

    def coloured(self) -> "Web":
        """The same, but a chain goes on only between claims that also share a strong link."""
        web = copy(self)
        web._begin(self.strong)
        return web

    def _weak(self) -> list[list[int]]:
        """By claim: the claims that it makes false, from which a strong link leads on."""
        by_top: dict[int, list[tuple[int, Candidates]]] = {}
        for node, own in enumerate(self.own):
            if self.strong[node]:
                by_top.setdefault(own.bit_length(), []).append((node, own))
        tops, weak = sum(1 << top - 1 for top in by_top), []
        for lost in self.kills:
            left, found = lost & tops, []
            while left:  # `bits`, unrolled: this is a quarter of the time that chains take
                top = left.bit_length()
                left ^= 1 << top - 1
                for node, own in by_top[top]:
                    if own & lost == own:
                        found.append(node)
            found.sort()
            weak.append(found)
        return weak

    def grow(self, links: int) -> int:
        """Work out the layers up to some number of links. Returns the last that adds anything."""
        if_true, if_false = self._if_true, self._if_false
        while len(if_true) <= links and (len(if_true) < 2 or if_true[-1] != if_true[-2]):
            if_false.append(_gathered(self.strong, if_true[-1], if_false[0]))
            if_true.append(_gathered(self.weak, if_false[-1], self.kills))
        return min(links, len(if_true) - 1)

    def reach(self, node: int, links: int) -> Candidates:
        """What a true claim rules out within some number of links, which have been grown."""
        return self._if_true[links][node]

    def chains(self, longest: int) -> Iterator[tuple[Chain, Candidates]]:
        """Chains whose two ends rule out the same candidates: for each, the shortest there are."""
        for length in range(1, longest + 1):
            if self.grow(length) < length:
                return
            if length > len(self._chains):
                self._chains.append(list(self._chains_of(length)))
            yield from self._chains[length - 1]

    def _chains_of(self, length: int) -> Iterator[tuple[Chain, Candidates]]:
        unsettled, ends = ~self._settled, set()
        for start, reached in enumerate(self._if_false[length]):
            left = reached & self.kills[start] & unsettled
            while left:
                path = self._trace(start, 1 << left.bit_length() - 1, length)
                targets = self.kills[start] & self.kills[path[-1]]
                left &= ~targets
                if (path[-1], start) not in ends and self._reads_both_ways(path):
                    ends.add((start, path[-1]))
                    self._settled |= targets
                    if length > 1:
                        yield self._links_of(path), targets

    @cached_property
    def threes(self) -> list[tuple[Chain, Candidates]]:
        """Every chain of three links that removes something, even if a shorter one does too."""
        found = []
        self.grow(1)
        kills, reached, near_by = self.kills, self._if_false[1], self._if_true[1]
        for one, other in self._links:
            if common := near_by[one] & near_by[other]:
                firsts, lasts = (
                    [
                        (off, on)
                        for off in self.weak[end]
                        if reached[off] & common
                        for on in self.strong[off]
                        if kills[on] & common and on != end
                    ]
                    for end in (one, other)
                )
                for (near, far), (off, on) in product(firsts, lasts):
                    path, targets = (far, near, one, other, off, on), kills[far] & kills[on]
                    if targets and len({*path}) == len(path) and self._reads_both_ways(path):
                        found.append((self._links_of(path), targets))
        return found

    def _reads_both_ways(self, path: Path) -> bool:
        if path[0] == path[-1]:  # it proves that claim, by leading from its denial back to it
            return self._reads_both_ways(path[2:]) and self._reads_both_ways(path[:-2])
        return self._is_consistent(path) and self._is_consistent(path[::-1])

    def branch(self, node: int, target: Candidates) -> tuple[Chain, Candidates] | None:
        """A shortest run of links by which a true claim rules a candidate out, and all that the
        run rules out. None if it contradicts itself on the way.
        """
        length = self.distance(node, target)
        path = self._trace(self._next(node, target, length), target, length) if length else []
        if not self._is_consistent(path, self.kills[node], self.own[node]):
            return None
        killed = self.kills[node]
        for on in path[1::2]:
            killed |= self.kills[on]
        return self._links_of(path), killed

    def distance(self, node: int, target: Candidates) -> int:
        return next(links for links, layer in enumerate(self._if_true) if layer[node] & target)

    def _next(self, on: int, target: Candidates, length: int) -> int:
        layer = self._if_false[length]
        return next(off for off in self.weak[on] if layer[off] & target)

    def _trace(self, off: int, target: Candidates, length: int) -> Path:
        """How a false claim rules out a candidate."""
        path: list[int] = []
        while True:
            length -= 1
            layer = self._if_true[length]
            on = next(on for on in self.strong[off] if layer[on] & target)
            path += [off, on]
            if self.kills[on] & target:
                return path
            off = self._next(on, target, length)

    def _is_consistent(self, path: Path, dead: Candidates = 0, true: Candidates = 0) -> bool:
        """A chain that contradicts itself is hard to read, and holds a shorter one."""
        for off, on in zip(path[::2], path[1::2], strict=True):
            dead |= self.own[off]
            if not self.own[on] & ~dead or (self.own[on] | self.own[off]) & true:
                return False
            dead |= self.kills[on]
            true |= self.own[on]
        return True

    def _links_of(self, path: Path) -> Chain:
        links = self._links
        return [
            links[off, on] if (off, on) in links else links[on, off].reversed()
            for off, on in zip(path[::2], path[1::2], strict=True)
        ]


def _gathered(
    edges: Sequence[Sequence[int]], layer: Sequence[Candidates], own: Sequence[Candidates]
) -> list[Candidates]:
    gathered = []
    for lost, ends in zip(own, edges, strict=True):
        for end in ends:
            lost |= layer[end]
        gathered.append(lost)
    return gathered


@by_position
def one_digit_web(state: State, grid: HouseGrid) -> Web:
    digits = {digit for digit, _, _ in with_suspects(state, grid)}
    return Web(state, [it for it in in_houses(state, grid) if it.on[0] in digits], by_sight=True)


@by_position
def plain_web(state: State, grid: HouseGrid) -> Web:
    return Web(state, in_cells(state, grid) + in_houses(state, grid))


@by_position
def grouped_web(state: State, grid: HouseGrid) -> Web:
    return Web(state, _grouped(state, grid))


@by_position
def forking_web(state: State, grid: HouseGrid) -> Web:
    """With every candidate as a claim that a chain may start from."""
    starts = [(d, 1 << cell) for d, places in open_places(state, grid) for cell in bits(places)]
    return Web(state, _grouped(state, grid), starts)


@by_position
def set_web(state: State, grid: HouseGrid) -> Web:
    return Web(state, [*_grouped(state, grid), *in_sets(state, grid)])


def _grouped(state: State, grid: HouseGrid) -> list[Link]:
    return in_cells(state, grid) + in_houses(state, grid) + in_groups(state, grid)
