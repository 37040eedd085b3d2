"""The time that `deduce generate` takes for each genre, or for each technique.

Run it from the project's root, as `python -m benchmarks.generating`. Times are CPU seconds.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from math import inf
from statistics import median
from time import process_time
from typing import Any

import deduce
from deduce.generating.order import order_for
from deduce.genres.catalogue import offered
from deduce.rules.registry import techniques
from deduce.teaching.lessons import home_of, is_saved


def seconds_for(kind: str, **order: Any) -> float:
    """The time for one puzzle; infinity if it was not made."""
    start = process_time()
    try:
        next(deduce.generate(kind, **order))
    except TimeoutError:
        return inf
    return process_time() - start


def print_row(*cells: object) -> None:
    texts = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(texts).replace("| inf", "| not made"), "|", flush=True)


def print_heading(*names: str) -> None:
    print_row(*names)
    print("|---" * len(names) + "|")


def time_genres(kinds: Sequence[str], count: int, timeout: float) -> None:
    print_heading("genre", "size", "tier 2, median", "slowest", "tier 3, median", "slowest")
    for kind in kinds:
        cells = []
        for tier in (2, 3):
            times = [seconds_for(kind, tier=tier, seed=s, timeout=timeout) for s in range(count)]
            cells += [median(times), max(times)]
        print_row(kind, "×".join(map(str, order_for(kind).size)), *cells)


def time_techniques(names: Sequence[str], timeout: float) -> None:
    print_heading("technique", "tier", "genre", "seconds")
    times = []
    for technique in techniques():
        if technique.id in names or (
            not names and technique.tier in (2, 3) and is_saved(technique)
        ):
            kind = home_of(technique)
            times.append(seconds_for(kind, technique=technique.id, seed=1, timeout=timeout))
            print_row(technique.id, technique.tier, kind, times[-1])
    print(f"\n{len(times) - times.count(inf)} of {len(times)} made; median {median(times):.1f} s")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these genres or techniques")
    parser.add_argument("--techniques", action="store_true", help="those of tiers 2 and 3")
    parser.add_argument("-n", type=int, default=5, help="puzzles for each genre and tier")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for each puzzle")
    options = parser.parse_args()
    if options.techniques:
        time_techniques(options.names, options.timeout)
    else:
        time_genres(options.names or offered(styles=True), options.n, options.timeout)


if __name__ == "__main__":
    main()
