"""Write docs/techniques.md from the registry: `python -m tools.reference`."""

from itertools import groupby
from pathlib import Path

from deduce.core.trace import TIER_NAMES
from deduce.curriculum import genres_by_technique
from deduce.genres import persistence
from deduce.genres.catalogue import genres as every_genre
from deduce.genres.catalogue import offered

PAGE = Path(__file__).parent.parent / "docs" / "techniques.md"
OPENING = """\
# Techniques

`python -m tools.reference` writes this page from the registry. Techniques are listed in the order
in which the engine tries them, and `deduce teach ID` gives the lesson on each. A pair has the
techniques of its two genres as well as its own. [Performance](performance.md#every-set) gives the
share of each set of puzzles that each tier finishes.
"""


def served(genres: list[str]) -> str:
    if set(genres) >= set(offered()):
        return "all"
    names = [name for name in genres if not name.startswith(persistence.ID)]
    variants = {id for id, genre in every_genre().items() if genre.family}
    if set(names) >= variants:
        names = ["every Sudoku", *(name for name in names if name not in variants)]
    return ", ".join(names or [name for name in genres if name != persistence.ID])


def page() -> str:
    lines = [OPENING]
    used = [item for item in genres_by_technique().items() if item[1]]
    for tier, group in groupby(used, key=lambda item: item[0].tier):
        lines += [f"## Tier {tier}, {TIER_NAMES[tier]}\n", "| id | genres | what to look for |"]
        lines.append("|---|---|---|")
        for technique, genres in group:
            note = " Only with `--assume-unique`." * technique.unique
            summary = technique.summary.replace("|", "\\|")
            lines.append(f"| `{technique.id}` | {served(genres)} | {summary}{note} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
