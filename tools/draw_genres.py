"""Write docs/genres.md and its pictures from the bundled examples.

Run it from the project's root, as `python -m tools.draw_genres`, when an example or a rule changes.
It rewrites only what follows the page's marker line.
"""

import json
import re
from pathlib import Path
from textwrap import fill

import deduce
from deduce.core.puzzle import Json, Puzzle
from deduce.generating.order import order_for, sides_of
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of, name_of
from deduce.rating.grades import GRADES, bands
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.picture import boards, flow, image
from deduce.render.scene import solution_scene
from deduce.render.svg import Artist

DOCS = Path(__file__).parent.parent / "docs"
MARKER = "<!-- The rest of this page is written by `python -m tools.draw_genres`. -->"
WIDTH = 100


def drawing(puzzle: Puzzle) -> str:
    """The puzzle, and beside it its solution if it has only one."""
    diagram, solution = Diagram(puzzle), deduce.solve(puzzle).solution
    artist = Artist(diagram)
    solved = [solution_scene(diagram, solution)] if solution else []
    return image(flow([boards(artist), *(boards(artist, it) for it in solved)], gap=20))


def sample(data: Json, indent: str = "") -> str:
    """A puzzle file, with each row of a grid on a line of its own."""
    inner, entries = indent + "  ", []
    for name, value in data.items():
        if name == "puzzles":
            text = f"[{', '.join(sample(half, inner) for half in value)}]"
        elif name in ("grid", "tiles", "regions", "candidates"):
            text = (
                "[\n" + ",\n".join(f"{inner}  {json.dumps(row)}" for row in value) + f"\n{inner}]"
            )
        else:
            text = json.dumps(value)
            if isinstance(value, list):
                text = fill(
                    text, WIDTH - 16, subsequent_indent=inner + "  ", break_on_hyphens=False
                )
        entries.append(f'{inner}"{name}": {text}')
    return "{\n" + ",\n".join(entries) + f"\n{indent}}}"


def facts(kind: str) -> list[tuple[str, str]]:
    """What the genre says of itself."""
    order = order_for(kind)
    genre, (rows, cols) = order.genres[0], order.size
    sides = sides_of(order.genres)
    is_run = sides[2:] and len(sides) == sides[-1] - sides[0] + 1
    made = f"{sides[0]} to {sides[-1]}" if is_run else ", ".join(map(str, sides))
    limits = zip(GRADES[1:], bands([kind], rows * cols * len(order.genres)), strict=True)
    found = [
        ("Made", f"{rows}×{cols}" + f", or with sides of {made}" * bool(sides)),
        (f"Grades at {rows}×{cols}", ", ".join(f"{name} from {at}" for name, at in limits)),
    ]
    if order.genres[1:]:
        return found
    (grid,) = grids_of(example(kind))
    names = [name for it in genre.kinds for name in it.fields if name not in ("grid", "answer")]
    tokens = [it if " " in it else f"`{it}`" for it in [*genre.cells.expected(grid), "."]]
    own = [("Grid", "; ".join(tokens)), ("Fields", ", ".join(f"`{name}`" for name in names))]
    return [*own, ("Key", genre.key_words), *found]


def section(kind: str) -> str:
    puzzle = example(kind)
    data = puzzle.to_json()
    rules = summary.rules_of(puzzle)[: 1 if "puzzles" in data else None]
    listed = (f"- {name}: {words}." for name, words in facts(kind) if words)
    return "\n\n".join(
        [
            f"### {name_of(puzzle)}",
            *(fill(text, WIDTH) for text in rules),
            f"![A picture of the example](images/{kind}.svg)",
            "\n".join(listed),
            f"<details><summary>The file of <code>deduce solve --example {kind}</code></summary>",
            f"```json\n{sample(data)}\n```",
            "</details>",
        ]
    )


def index() -> str:
    anchors = {
        kind: re.sub(r"[^\w-]", "", name_of(example(kind)).lower().replace(" ", "-"))
        for kind in offered()
    }
    return ",\n".join(f"[`{kind}`](#{anchor})" for kind, anchor in anchors.items()) + "."


def page(current: str) -> str:
    parts = [current.partition(MARKER)[0] + MARKER, index(), *map(section, offered())]
    return "\n\n".join(parts) + "\n"


def main() -> None:
    for kind in offered():
        (DOCS / "images" / f"{kind}.svg").write_text(drawing(example(kind)), encoding="utf-8")
    path = DOCS / "genres.md"
    path.write_text(page(path.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    main()
