"""Picking puzzles from a bank by their ratings, sorting them, and writing them as a new bank."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from deduce.cli import arguments
from deduce.cli.output import complain, opened
from deduce.cli.rate_rows import Item
from deduce.core.errors import InputError
from deduce.core.results import Rating
from deduce.formats import write_puzzle
from deduce.rating.grades import GRADES
from deduce.rating.wanted import Wanted, wanted

Rated = tuple[Item, Rating | Exception]
BANKS = ("json", "text", "line")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("picking and sorting").add_argument
    add("--tier", metavar="A-B", help="only the puzzles of this tier, or of these")
    add("--score", metavar="A-B", help="only those with such a score")
    add("--grade", metavar="A-B", help=f"only those of this grade: {', '.join(GRADES)}")
    add("--technique", action="append", default=[], metavar="T", help="only those that use this")
    order = ("score", "tier", "grade")
    add("--sort", choices=order, nargs="?", const="score", help="easiest first (default: by score)")
    add("--reverse", action="store_true", help="hardest first")
    add("--to", choices=BANKS, type=str.lower, help="write the puzzles, as a bank, not the ratings")


class Picking:
    def __init__(self, options: Namespace) -> None:
        self._wanted = wanted(options.tier, options.score, options.grade, options.technique)
        self._sort = options.sort or ("score" if options.reverse else None)
        self._sign = -1 if options.reverse else 1
        self.count = 0

    def __bool__(self) -> bool:
        return self.filters or bool(self._sort)

    @property
    def filters(self) -> bool:
        return self._wanted != Wanted()

    def of(self, results: Iterable[Rated]) -> Iterator[Rated]:
        """Only sorting holds the whole bank in memory. What has no rating goes last."""
        kept = filter(self._keeps, results)
        for each in sorted(kept, key=self._rank) if self._sort else kept:
            self.count += 1
            yield each

    def _keeps(self, rated: Rated) -> bool:
        return not self.filters or (isinstance(rated[1], Rating) and self._wanted.accepts(rated[1]))

    def _rank(self, rated: Rated) -> tuple[float, ...]:
        _, it = rated
        if not isinstance(it, Rating) or not (it.tier and it.score and it.grade):
            return (1,)
        first = {"tier": it.tier, "grade": GRADES.index(it.grade)}.get(str(self._sort), 0)
        return 0, self._sign * first, self._sign * it.score


def write_bank(results: Iterable[Rated], options: Namespace) -> bool:
    """Whether every puzzle could be written in that form."""
    is_whole, gap = True, ""
    with opened(options.output, options.inputs) as out:
        for item, _ in (each for each in results if each[0].entry.puzzle):
            try:
                out.write(f"{gap}{write_puzzle(arguments.puzzle_in(item.entry), options.to)}\n")
                gap = "\n" * (options.to == "text")
            except InputError as error:
                complain(error.at(item.place))
                is_whole = False
    return is_whole
