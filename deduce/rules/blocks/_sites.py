"""The sites of the sum between two blocks, for trials."""

from collections.abc import Sequence

from deduce.core.bits import interval, is_single, lowest, mask_of
from deduce.core.blocks import BLOCK, BlockSum, by_filling
from deduce.core.cache import remembered
from deduce.core.combinations import merged, positions
from deduce.core.constraints.base import Domains
from deduce.core.constraints.houses import NUMBERS
from deduce.core.sites import Site
from deduce.rules.kit.sums.trials import ClueKind
from deduce.rules.kit.sums.words import LineWords, cell_count


def distance(words: LineWords, clue: BlockSum) -> str:
    """`row 2's sum 7 (3+4 or 1+2+4) takes two or three cells`."""
    subject = words.its(f"sum {clue.total}")
    if not clue.total:
        return f"{subject} puts its blocks side by side"
    listed = len(clue.combinations) <= 3 and not all(map(is_single, clue.combinations))
    ways = f" ({words.additions(clue.combinations)})" if listed else ""
    return f"{subject}{ways} takes {cell_count(clue.by_length)}"


@remembered
def _usable(clue: BlockSum, domains: Domains) -> Domains:
    return merged([layout.fits for layout in by_filling(clue, domains)]) or (0,) * clue.size


class BlockSites(ClueKind[BlockSum]):
    def usable(self, clue: BlockSum, domains: Domains) -> Sequence[int]:
        return _usable(clue, domains)

    def around(
        self, clue: BlockSum, domains: Domains, site: Site, ways: Sequence[int]
    ) -> Sequence[int]:
        inner, outer = (ways[0], clue.members ^ ways[0]) if ways else (clue.members,) * 2
        between = [BLOCK, *[inner] * (site.end - site.start), BLOCK]
        return [outer] * (site.start - 1) + between + [outer] * (clue.size - site.end - 1)

    def subject(self, words: LineWords, clue: BlockSum, run: int, full: bool) -> str:
        lengths = f" ({cell_count(clue.by_length)})" if clue.total else ""
        return words.its(f"sum {clue.total}") + lengths

    def where(self, words: LineWords, site: Site) -> tuple[str, str]:
        return "between", f"{words.cell(site.start - 1)} and {words.cell(site.end)}"

    def pinned(self, words: LineWords, clue: BlockSum, domains: Domains, site: Site) -> str:
        line, pair = interval(0, clue.size), site.flanks(clue.size)
        known, numbers = (line & ~positions(domains, it) for it in (NUMBERS, BLOCK))
        if known == pair:
            return f"lies between the blocks at {words.cells(pair)}"
        spans = (
            mask_of((at, at + length + 1)) for length in clue.by_length for at in range(clue.size)
        )
        others = [it for it in spans if it != pair and not (it & ~line or known & ~it)]
        causes = []
        if barred := mask_of(lowest(it & numbers) for it in others if it & numbers):
            are = "is a number" if is_single(barred) else "are numbers"
            causes.append(f"{words.cells(barred)} {are}")
        if not all(it & numbers for it in others):
            causes.append("the entries miss the sum elsewhere")
        because = f", as {' and '.join(causes)}" if causes else ""
        if not known:
            return f"can have its blocks only at {words.cells(pair)}{because}"
        spaced = "that far from" if clue.total else "beside"
        other = words.cells(pair & ~known)
        return f"needs a block {spaced} {words.cells(known)}: only {other} will do{because}"

    def no_room(self, words: LineWords, clue: BlockSum, domains: Domains) -> str:
        blocks = interval(0, clue.size) & ~positions(domains, NUMBERS)
        if is_single(blocks):
            spaced = "at that distance" if clue.total else "beside it"
            fault = f"the block at {words.cells(blocks)} has no partner {spaced}"
        elif blocks:
            fault = f"{words.cells(blocks)} are blocks"
        else:
            fault = f"no two {'cells that far apart' if clue.total else 'neighbours'} can be blocks"
        return f"{distance(words, clue)}, but {fault}"


BLOCK_SITES = BlockSites()
