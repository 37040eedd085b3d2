"""What each claim rules out through one strong link, through two, and so on."""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.state import State
from deduce.rules.chains._edges import across_edges
from deduce.rules.chains._links import Link, Node, in_groups, plain_links
from deduce.rules.patterns._sight import Marks, Sight


class Web:
    """Claims, numbered, and the links between them.

    All chains grow at once: a layer holds, for each claim, the set of candidates that it rules out
    within that many strong links. A chain is traced only once it is known to be of use.
    """

    def __init__(
        self,
        state: State,
        sight: Sight,
        links: Iterable[Link],
        *,
        extra: Iterable[Node] = (),
        within_cells: bool = True,
    ) -> None:
        """`within_cells`: whether a chain may pass from one digit to another between links."""
        self.sight = sight
        self.number: dict[Node, int] = {}
        self._links: dict[tuple[int, int], Link] = {}
        number = self.number
        for link in links:
            off, on = (number.setdefault(node, len(number)) for node in link[:2])
            if (off, on) not in self._links and (on, off) not in self._links:
                self._links[off, on] = link
        self._linked = len(number)
        for node in extra:
            number.setdefault(node, len(number))
        self.strong: list[list[int]] = [[] for _ in number]
        for off, on in self._links:
            self.strong[off].append(on)
            self.strong[on].append(off)
        self.marks = [cells << digit * sight.stride for digit, cells in number]
        self.kills = self._kills(state, within_cells)
        self.weak = self._weak()
        self._if_true = [self.kills]
        self._if_false = [[0] * len(number)]

    def _kills(self, state: State, within_cells: bool) -> list[Marks]:
        sight, kills = self.sight, []
        live, stride = sight.marks(state), sight.stride
        tower = sum(1 << value * stride for value in range(len(state.can))) * within_cells
        for digit, cells in self.number:
            killed = sight.seeing(cells) << digit * stride
            if not cells & (cells - 1):
                killed |= (tower & ~(1 << digit * stride)) * cells
            if within_cells:
                killed |= across_edges(sight.model, (digit, cells))
            kills.append(killed & live)
        return kills

    def _weak(self) -> list[list[int]]:
        """By claim: the claims that it makes false, from which a strong link leads on."""
        marks = self.marks
        by_top: dict[int, list[int]] = {}
        for node in range(self._linked):
            by_top.setdefault(marks[node].bit_length() - 1, []).append(node)
        tops = sum(1 << top for top in by_top)
        return [
            sorted(
                [
                    n
                    for top in bits(killed & tops)
                    for n in by_top[top]
                    if marks[n] & killed == marks[n]
                ]
            )
            for killed in self.kills
        ]

    def grow(self, links: int) -> int:
        """Work out the layers up to some number of links. Returns the last that adds anything."""
        if_true, if_false = self._if_true, self._if_false
        while len(if_true) <= links and (len(if_true) < 2 or if_true[-1] != if_true[-2]):
            if_false.append(_gathered(self.strong, if_true[-1], if_false[0]))
            if_true.append(_gathered(self.weak, if_false[-1], self.kills))
        return min(links, len(if_true) - 1)

    def reach(self, node: int, links: int) -> Marks:
        """What a true claim rules out within some number of links, which have been grown."""
        return self._if_true[links][node]

    def chains(self, longest: int) -> Iterator[tuple[list[Link], Marks]]:
        """Chains whose two ends rule out the same candidates: for each, the shortest there are."""
        settled, length = 0, 1
        while length <= longest and self.grow(length) == length:
            offered, known = set(), settled
            for start, reached in enumerate(self._if_false[length]):
                left = reached & self.kills[start] & ~known
                settled |= left
                while left and length > 1:
                    target = 1 << left.bit_length() - 1
                    path = self._trace(start, target, length)
                    targets = self.kills[start] & self.kills[path[-1]]
                    left &= ~targets
                    if targets not in offered and self._reads_both_ways(path):
                        offered.add(targets)
                        yield self._links_of(path), targets
            length += 1

    def _reads_both_ways(self, path: Sequence[int]) -> bool:
        return self._is_consistent(path) and self._is_consistent(path[::-1])

    def branch(self, node: int, target: Marks) -> tuple[list[Link], Marks] | None:
        """A shortest run of links by which a true claim rules a candidate out, and all that the
        run rules out. None if it contradicts itself on the way.
        """
        length = self.distance(node, target)
        path = self._trace(self._next(node, target, length), target, length) if length else []
        if not self._is_consistent(path, self.kills[node], self.marks[node]):
            return None
        killed = self.kills[node]
        for on in path[1::2]:
            killed |= self.kills[on]
        return self._links_of(path), killed

    def distance(self, node: int, target: Marks) -> int:
        return next(links for links, layer in enumerate(self._if_true) if layer[node] & target)

    def _next(self, on: int, target: Marks, length: int) -> int:
        layer = self._if_false[length]
        return next(off for off in self.weak[on] if layer[off] & target)

    def _trace(self, off: int, target: Marks, length: int) -> list[int]:
        """The claims, false and true in turn, by which a false one rules out a candidate."""
        path = []
        while True:
            length -= 1
            layer = self._if_true[length]
            on = next(on for on in self.strong[off] if layer[on] & target)
            path += [off, on]
            if self.kills[on] & target:
                return path
            off = self._next(on, target, length)

    def _is_consistent(self, path: Sequence[int], dead: Marks = 0, true: Marks = 0) -> bool:
        """A chain that contradicts itself is hard to read, and holds a shorter one."""
        for off, on in zip(path[::2], path[1::2], strict=True):
            dead |= self.marks[off]
            if not self.marks[on] & ~dead or (self.marks[on] | self.marks[off]) & true:
                return False
            dead |= self.kills[on]
            true |= self.marks[on]
        return True

    def _links_of(self, path: Sequence[int]) -> list[Link]:
        links = self._links
        return [
            links[off, on] if (off, on) in links else links[on, off].reversed()
            for off, on in zip(path[::2], path[1::2], strict=True)
        ]


def grouped_web(state: State, sight: Sight) -> Web:
    """Plain and grouped links, and every candidate as a claim that a chain may start from."""
    links = plain_links(state, sight) + sight.remembered(state, in_groups)
    starts = [(digit, 1 << cell) for digit, plane in sight.planes(state) for cell in bits(plane)]
    return Web(state, sight, links, extra=starts)


def _gathered(
    edges: Sequence[Sequence[int]], layer: Sequence[Marks], own: Sequence[Marks]
) -> list[Marks]:
    gathered = []
    for marks, ends in zip(own, edges, strict=True):
        for end in ends:
            marks |= layer[end]
        gathered.append(marks)
    return gathered
