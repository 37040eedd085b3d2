"""Write docs/genres.md and its pictures from the bundled examples.

Run it from the project's root, as `python -m tools.draw_genres`, when an example or a rule changes.
It rewrites only what follows the page's marker line.
"""

import json
from pathlib import Path
from textwrap import fill

import deduce
from deduce.core.puzzle import Json, Puzzle
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.puzzles.grids import name_of
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.picture import picture
from deduce.render.scene import Scene, solution_scene

DOCS = Path(__file__).parent.parent / "docs"
MARKER = "<!-- The rest of this page is written by `python -m tools.draw_genres`. -->"
WIDTH = 100


def drawing(puzzle: Puzzle) -> str:
    """The puzzle, and beside it its solution if it has only one."""
    diagram, solution = Diagram(puzzle), deduce.solve(puzzle).solution
    solved = [solution_scene(diagram, solution)] if solution else []
    return picture(Scene(diagram, diagram.start().snapshot()), *solved)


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


def section(kind: str) -> str:
    puzzle = example(kind)
    data = puzzle.to_json()
    rules = summary.rules_of(puzzle)[: 1 if "puzzles" in data else None]
    return "\n\n".join(
        [
            f"### {name_of(puzzle)}",
            *(fill(text, WIDTH) for text in rules),
            f"![A picture of the example](images/{kind}.svg)",
            f"<details><summary>The file of <code>deduce solve --example {kind}</code></summary>",
            f"```json\n{sample(data)}\n```",
            "</details>",
        ]
    )


def page(current: str) -> str:
    return "\n\n".join([current.partition(MARKER)[0] + MARKER, *map(section, offered())]) + "\n"


def main() -> None:
    for kind in offered():
        (DOCS / "images" / f"{kind}.svg").write_text(drawing(example(kind)), encoding="utf-8")
    path = DOCS / "genres.md"
    path.write_text(page(path.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    main()
