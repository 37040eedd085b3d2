"""Keep the lessons' positions in deduce/data/lessons complete.

python -m tools.lessons masyu cave     these genres: drop what is stale, and find what is missing
python -m tools.lessons x-wing         this technique, in each genre that has a use for it
python -m tools.lessons cave bottleneck --afresh     choose again, without its present example
python -m tools.lessons --check        only say what is stale or missing

It looks in the genre's saved puzzles, its example and any --bank, and then in new puzzles.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random
from time import process_time

import deduce
from deduce.core.puzzle import Puzzle
from deduce.curriculum import genres_by_technique
from deduce.genres import catalogue
from deduce.puzzles.examples import example
from deduce.puzzles.grids import name_of
from deduce.rating.grades import kinds_of
from deduce.rules.lookup import find_technique
from deduce.rules.registry import Technique
from deduce.teaching.finding import Find, finds_in
from deduce.teaching.showing import showing_of
from deduce.teaching.store import FOLDER, Spot, shelf_of, shelf_text

MAKING_SECONDS = 20  # for one puzzle
CONSTRUCTED = 2  # positions from each
LEAST = 2  # an example, and one position to practise on
LAST = 9  # a rank below any other
TRACES = Path(__file__).parent.parent / "traces"


def room_for(technique: Technique) -> int:
    """The common techniques get most practice."""
    return {1: 4, 2: 4, 3: 3}.get(technique.tier, LEAST)


class Stock:
    """The best spots so far for some techniques of one genre, each on a puzzle of its own."""

    def __init__(self, kind: str, techniques: Sequence[Technique], afresh: bool) -> None:
        self.kind, self.stale = kind, list[str]()
        self.best: dict[Technique, list[Find]] = {technique: [] for technique in techniques}
        self._shunned: list[tuple[Technique, object, int]] = []
        self._afresh = afresh
        for technique in techniques:
            spots = shelf_of(kind).get(technique.id, ())
            for number, spot in enumerate(spots):
                if not showing_of(technique, spot):
                    self.stale.append(technique.id)
                elif afresh:  # It is kept only for want of any other.
                    self._shunned += [(technique, spot.puzzle, spot.known)] * (not number)
                    self.best[technique].append(Find(technique, spot, (LAST, -number)))
                else:  # It may have been chosen by eye, so only a smaller gap ousts it.
                    self.best[technique].append(Find(technique, spot, (0, 0, spot.gap, -1)))
            self.best[technique].sort(key=lambda find: find.rank if afresh else ())

    @property
    def missing(self) -> list[Technique]:
        return [technique for technique, finds in self.best.items() if len(finds) < LEAST]

    def look_in(self, puzzle: Puzzle) -> None:
        wanted = [
            technique
            for technique, finds in self.best.items()
            if self._afresh or len(finds) < room_for(technique) or finds[0].spot.gap
        ]
        is_odd = name_of(puzzle) != name_of(example(self.kind))
        for technique, spot, rank in finds_in(puzzle, wanted) if wanted else ():
            found, finds = Find(technique, spot, (is_odd, *rank)), self.best[technique]
            is_shunned = (technique, spot.puzzle, spot.known) in self._shunned
            is_spare = is_odd and sum(it.rank[0] != LAST for it in finds) >= LEAST
            if is_shunned or is_spare or not showing_of(technique, spot):
                continue
            ranked = sorted([*finds, found], key=lambda find: find.rank)
            puzzles = [find.spot.puzzle for find in ranked]
            finds[:] = [it for at, it in enumerate(ranked) if it.spot.puzzle not in puzzles[:at]]
            del finds[room_for(technique) :]

    def save(self, known: Sequence[Technique]) -> None:
        shelf = {it.id: shelf_of(self.kind).get(it.id, ()) for it in known}
        for technique, finds in self.best.items():
            # Beyond the first, practice is worth setting only where little else is on offer.
            spots: list[Spot] = [find.spot for find in finds]
            shelf[technique.id] = [*spots[:LEAST], *(it for it in spots[LEAST:] if it.gap < 2)]
        text = shelf_text({id: spots for id, spots in shelf.items() if spots})
        (FOLDER / f"{self.kind}.json").write_text(text, encoding="utf-8")


def at_hand(kind: str, bank: Sequence[Puzzle]) -> list[Puzzle]:
    saved = (deduce.load(spot.puzzle) for spots in shelf_of(kind).values() for spot in spots)
    banked = (puzzle for puzzle in bank if kinds_of(puzzle)[0] == kind)
    puzzles = [*saved, *banked, *map(example, (kind, *catalogue.styles_of(kind)))]
    distinct = {json.dumps(puzzle.to_json(), sort_keys=True): puzzle for puzzle in puzzles}
    return sorted(distinct.values(), key=lambda it: name_of(it) != name_of(example(kind)))


def made(stock: Stock, seed: int) -> Iterator[Puzzle]:
    """New puzzles of about a missing technique's tier; each also with some true marks added."""
    random = Random(seed)
    for number in count(seed):
        tier = min(
            5, max(2, random.choice(stock.missing or [*stock.best]).tier + random.randrange(2))
        )
        try:
            puzzle = next(
                deduce.generate(stock.kind, tier=tier, seed=number, timeout=MAKING_SECONDS)
            )
        except TimeoutError:
            puzzle = example(stock.kind)
        yield puzzle
        facts = [fact for step in deduce.solve(puzzle).steps for fact in step.conclusions]
        for _ in range(CONSTRUCTED):
            marks = random.sample(facts, 1 + random.randrange(1 + len(facts) // 4))
            yield deduce.load(puzzle.to_json() | {"position": marks})


def save_traces() -> None:
    for kind in catalogue.offered():
        if (path := TRACES / f"{kind}.json").is_file():
            text = json.dumps(deduce.solve(example(kind)).to_json(), separators=(",", ":"))
            path.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("names", nargs="*", help="genres and techniques; by default, all")
    parser.add_argument("--bank", nargs="+", default=[], help="files of puzzles that we may ship")
    parser.add_argument("--seconds", type=float, default=10, help="of CPU, to make puzzles (10)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--afresh", action="store_true", help="choose the positions again")
    parser.add_argument("--check", action="store_true", help="change nothing")
    parser.add_argument("--traces", action="store_true", help="only solve traces/ again")
    options = parser.parse_args()
    if options.traces:
        return save_traces()
    kinds = [name for name in options.names if name in catalogue.offered()]
    named = [find_technique(name) for name in options.names if name not in kinds]
    loaded = (each for file in options.bank for each in deduce.load_all(file))
    bank, genres = [it for it in loaded if isinstance(it, Puzzle)], genres_by_technique()
    for kind in kinds or catalogue.offered():
        known = [technique for technique in genres if kind in genres[technique]]
        if not (wanted := [it for it in known if it in named or not named]):
            continue
        stock = Stock(kind, wanted, options.afresh)
        if not options.check:
            for puzzle in at_hand(kind, bank):
                stock.look_in(puzzle)
            puzzles, deadline = made(stock, options.seed), process_time() + options.seconds
            while (stock.missing or options.afresh) and process_time() < deadline:
                stock.look_in(next(puzzles))
            stock.save(known)
        missing = [f"{it.id}{' (practice)' * len(stock.best[it])}" for it in stock.missing]
        report = f"{kind}: {len(wanted) - len(missing)} of {len(wanted)}"
        for label, ids in (("stale", stock.stale), ("missing", missing)):
            report += f"; {label}: {', '.join(dict.fromkeys(ids))}" * bool(ids)
        print(report, flush=True)
    return None


if __name__ == "__main__":
    main()
