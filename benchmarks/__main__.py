"""Time deduce beside its peers and on every set, and print the tables as Markdown."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from math import log10
from pathlib import Path
from statistics import median
from time import process_time

import deduce
from benchmarks.banks import bank_rows
from benchmarks.peers import RACES, Race, as_line, start_up_seconds
from benchmarks.puzzles import Sets, corpus_sets, generated_sets
from benchmarks.releases import HEADS, MOST_CELLS, Comparison
from deduce.puzzles.examples import example
from deduce.rules.registry import techniques

Row = Sequence[object]
PARTS = ("peers", "sets", "area", "banks")
SMALL, LARGE = 144, 500  # cells: the two ends of the comparison by area


def table(heads: Row, rows: Iterable[Row]) -> None:
    print(f"| {' | '.join(map(str, heads))} |\n{'|---' * len(heads)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def seconds(call: Callable[[], object]) -> float:
    start = process_time()
    call()
    return process_time() - start


def ms(time: float) -> str:
    return f"{1000 * time:,.{int(time < 0.01)}f}"


def peer_rows(sets: Sets, names: Sequence[str]) -> Iterator[Row]:
    """A row for every race that is asked for, with a remark on whatever it could not time."""
    for name, race in RACES.items():
        if name in (names or RACES):
            yield race_row(name, race, sets.get(name, []))
    if not names:
        ours, theirs = start_up_seconds(as_line(example("sudoku")))
        ratio = f"{ours / theirs:.2f}"
        yield "start, solve, print, exit", "hodoku-py", ms(ours), ms(theirs), ratio, 1, ""


def race_row(name: str, race: Race, puzzles: Sequence[deduce.Puzzle]) -> Row:
    def turn(puzzle: deduce.Puzzle) -> tuple[float, float] | None:
        try:
            theirs = seconds(race.prepare(puzzle)) if race.prepare else 0
        except ValueError:
            return None
        return timed(puzzle)[1], theirs

    # The first turn of each pays for its imports.
    warm_up = next(filter(None, map(turn, puzzles)), None)
    times = [*filter(None, map(turn, puzzles))] if warm_up else []
    refused = len(puzzles) - len(times)
    remark = f"without {refused} that it cannot take" * bool(refused)
    if not times:
        return f"`{name}`", race.peer, "", "", "", "", remark or "no puzzles"
    ours, theirs = map(race.average, zip(*times, strict=True))
    work = f"`{name}`, {race.average.__name__} of {len(times)}"
    if not race.prepare:
        return work, race.peer, ms(ours), "", "", "", "it has no solver"
    return work, race.peer, ms(ours), ms(theirs), f"{ours / theirs:.2f}", race.target, remark


def timed(puzzle: deduce.Puzzle, max_tier: int = 6) -> tuple[deduce.Trace, float]:
    start = process_time()
    return deduce.solve(puzzle, max_tier=max_tier, timeout=60), process_time() - start


def is_plain(trace: deduce.Trace) -> bool:
    """Whether tier 3 finishes the puzzle without a technique that tries cases."""
    by_cases = {it.id for it in techniques() if it.by_cases}
    if (trace.tier or 4) > 3 or by_cases.isdisjoint(step.technique for step in trace.steps):
        return (trace.tier or 4) <= 3
    return deduce.solve(trace.puzzle, max_tier=3, disable=by_cases).status == "solved"


def set_rows(sets: Sets) -> Iterator[Row]:
    for name, puzzles in sets.items():
        timed(puzzles[0], max_tier=1)
        within, times = [], []
        for puzzle in puzzles:
            trace, time = timed(puzzle)
            tiers = [(trace.tier or 7) <= top for top in range(1, 7)]
            within.append([*tiers[:2], is_plain(trace), *tiers[2:]])
            times.append(time)
        shares = [100 * sum(column) // len(puzzles) for column in zip(*within, strict=True)]
        blanks = [""] * len(shares)  # for a set of puzzles that have no one solution
        spent = ms(median(times)), ms(max(times))
        yield f"`{name}`", len(puzzles), *(shares if any(shares) else blanks), *spent


def area_rows(sets: Sets) -> Iterator[Row]:
    """How time grows with area, among puzzles of tier 3 or below, scaled to a tenfold area."""
    for genre in ("masyu", "cave"):
        puzzles = [*sets.get(genre, ()), *sets.get(f"{genre}-large", ())]
        easy = [puzzle for puzzle in puzzles if deduce.solve(puzzle, max_tier=3).tier]
        # One puzzle's time can take in a whole collection of garbage, so keep its better of two.
        passes = [[timed(puzzle)[1] for puzzle in easy] for _ in range(2)]
        areas = [len(" ".join(puzzle.to_json()["grid"]).split()) for puzzle in easy]
        sized = list(zip(areas, map(min, *passes), strict=True))
        small = [each for each in sized if each[0] <= SMALL]
        large = [each for each in sized if each[0] >= LARGE]
        if small and large:
            area, time = map(median, zip(*small, strict=True))
            for cells, spent in sorted(large):
                growth = (spent / time) ** (1 / log10(cells / area))
                yield genre, f"{area:.0f}", ms(time), cells, ms(spent), f"{growth:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, help="a folder of SET.jsonl files")
    parser.add_argument("--sets", nargs="+", default=[], metavar="SET")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("-n", type=int, help="puzzles from each set")
    parser.add_argument("--bank", type=int, default=100_000, help="puzzles in the large bank")
    parser.add_argument(
        "--against", type=Path, metavar="DIR", help="only compare with this earlier source"
    )
    options = parser.parse_args()
    if options.against and not (options.against / "deduce" / "__init__.py").is_file():
        parser.error(f"{options.against} has no deduce package in it")
    if options.corpus:
        sets = corpus_sets(options.corpus, options.sets, options.n)
    else:
        sets = generated_sets(options.sets, options.n)
    if missing := [name for name in options.sets if name not in sets]:
        parser.error(f"there is no set {missing[0]!r}")
    if options.against:
        with closing(Comparison(options.against)) as comparison:
            table(HEADS, comparison.set_rows(sets))
            heads: Row = f"other puzzles of up to {MOST_CELLS} cells", "ours", "theirs"
            table(heads, comparison.slow_rows())
        return
    if "peers" in options.parts:
        try:
            columns = "work", "peer", "our ms", "their ms", "ratio", "target", "remark"
            table(columns, peer_rows(sets, options.sets))
        except ImportError as error:
            print(f"{error}: the peers come with `pip install '.[peers]'`.\n")
    if "sets" in options.parts:
        shares = "% tier ≤ 1", "≤ 2", "≤ 3, no cases", "≤ 3", "≤ 4", "≤ 5", "≤ 6"
        table(("set", "puzzles", *shares, "median ms", "slowest ms"), set_rows(sets))
    if "area" in options.parts:
        heads = (
            "genre",
            "median small area",
            "ms",
            "large area",
            "ms",
            "times, for ten times the area",
        )
        table(heads, area_rows(sets))
    if "banks" in options.parts and "sudoku-human" in sets:
        heads = "puzzles", "jobs", "rated a second", "peak MB of any process"
        table(heads, bank_rows(sets["sudoku-human"], options.bank))


if __name__ == "__main__":
    main()
