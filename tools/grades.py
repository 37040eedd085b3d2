"""How often the score puts a harder grade of one of Simon Tatham's games above an easier one.

python -m tools.grades              every game
python -m tools.grades loopy -n 10

The games make the puzzles, from a fixed seed, so they must be installed (Debian: sgt-puzzles).
"""

import argparse
import os
import shutil
import subprocess
import sys
from itertools import combinations, product
from statistics import mean, median

import deduce

# By game: the parameters of each grade, easiest first.
GAMES = {
    "loopy": {"easy": "7x7t0de", "normal": "7x7t0dn", "tricky": "7x7t0dt", "hard": "7x7t0dh"},
    "towers": {"easy": "5de", "hard": "5dh", "extreme": "5dx", "unreasonable": "5du"},
    "lightup": {"easy": "10x10b20s2d0", "tricky": "10x10b20s2d1", "hard": "10x10b20s2d2"},
}


def game_ids(game: str, parameters: str, count: int) -> list[str]:
    path = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    if not (program := shutil.which(f"sgt-{game}", path=path)):
        sys.exit(f"sgt-{game} is not installed")
    command = [program, "--generate", str(count), f"{parameters}#1"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def score_of(game_id: str) -> float:
    if (score := deduce.rate(game_id).score) is None:
        sys.exit(f"{game_id} could not be rated")
    return score


def report(game: str, count: int) -> None:
    scores = {
        grade: [score_of(it) for it in game_ids(game, parameters, count)]
        for grade, parameters in GAMES[game].items()
    }
    print(f"{game}, median scores:", *(f"{it} {median(scores[it]):.1f}" for it in scores))
    shares = []
    for easier, harder in combinations(scores, 2):
        shares.append(mean(high > low for low, high in product(scores[easier], scores[harder])))
        print(f"  {harder} above {easier}: {shares[-1]:.1%}")
    print(f"  all pairs: {mean(shares):.1%}")


def main() -> None:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("-n", type=int, default=30, help="puzzles of each grade (30)")
    options = parser.parse_args()
    if unknown := {*options.games} - GAMES.keys():
        parser.error(f"no grades are listed for {min(unknown)}")
    for game in options.games or GAMES:
        report(game, options.n)


if __name__ == "__main__":
    main()
