"""A booklet: the puzzles, each genre's rules once, and at the back the help and the answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.clues.settings import KEY_MARKS
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Puzzle, fields
from deduce.genres.base import Grid
from deduce.printing.entries import Solved
from deduce.printing.pages import PAPERS, Card, Row, leaf_of, paginated
from deduce.puzzles.grids import grids_of, name_of
from deduce.puzzles.modelling import set_up
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.picture import Palette, boards
from deduce.render.scene import solution_scene
from deduce.render.svg import Artist
from deduce.rules.kit.words import capitalised

FORMATS, ORDERS = ("html", "pdf"), ("given", "difficulty", "genre")
MOST_PUZZLES, MOST_TO_A_PAGE = 1_000, 12
_LONGEST_NAME = 100  # characters, of a title or an author
_CELL_NAMES = "A cell is named by its row and column: r3c4 is in row 3 and column 4."


class Design(NamedTuple):
    title: str = ""
    paper: str = "a4"
    per_page: int = 4
    order: str = "given"
    nudges: bool = False
    outlines: bool = False
    mono: bool = False

    @property
    def palette(self) -> Palette:
        return "mono" if self.mono else "light"

    def checked(self) -> "Design":
        choices = {"paper": PAPERS, "order": ORDERS, "per_page": range(1, MOST_TO_A_PAGE + 1)}
        for name, known in choices.items():
            if (value := getattr(self, name)) not in [*known]:
                raise InputError(
                    f"{name} is one of {', '.join(map(str, known))}, not {quoted(value)}"
                )
        return self._replace(title=_short(self.title))


class Label(NamedTuple):
    """How a puzzle is known in its book."""

    number: str
    points: str = ""  # in a competition, where they stand in place of the grade


class Section(NamedTuple):
    """Pages of boards, or else paragraphs that each have a heading."""

    title: str
    pages: Sequence[Sequence[Row]] = ()
    note: str = ""
    paragraphs: Sequence[tuple[str, str]] = ()


def sections(
    entries: Sequence[Solved], design: Design, labels: Sequence[Label] = ()
) -> list[Section]:
    """With `labels`, it is a competition round."""
    entries = _ordered(entries, design.order)
    labels = labels or [Label(str(number)) for number in range(1, len(entries) + 1)]
    names = [f"{it.number}. {name_of(e.puzzle)}" for it, e in zip(labels, entries, strict=True)]
    fronts, backs = [], []
    rules = _rules([entry.puzzle for entry in entries], labels)
    for entry, label, name, notes in zip(entries, labels, names, rules, strict=True):
        puzzle, diagram = entry.puzzle, Diagram(entry.puzzle)
        keyed = [it for it in grids_of(puzzle) if it[KEY_MARKS] or label.points]
        artist = Artist(diagram, numbered=design.outlines, keyed=bool(keyed))
        heading = f"{name} – {_short(puzzle.title)}" if puzzle.title else name
        if author := fields(puzzle).get("author"):
            notes = [f"By {_short(author)}.", *notes]
        blanks = [*map(_key_name, keyed)]
        tag = label.points or capitalised(entry.grade)
        fronts.append(Card(heading, tag, boards(artist), [*notes, *map(_key_rule, keyed)], blanks))
        keys = zip(grids_of(puzzle), set_up(puzzle).keys(entry.solution), strict=True)
        answers = [f"{_key_name(it)}: {key}" for it, key in keys if it in keyed]
        backs.append(
            Card(name, "", boards(artist, solution_scene(diagram, entry.solution)), answers)
        )
    front = paginated(fronts, leaf_of(design.paper, design.per_page), bool(design.title))
    back = paginated(backs, leaf_of(design.paper, 6 if design.paper == "a5" else 12), True)
    nudges = [(name, it.nudge) for name, it in zip(names, entries, strict=True)]
    outlines = [(name, " ".join(it.outline)) for name, it in zip(names, entries, strict=True)]
    return [
        Section(design.title, [*front]),
        *[Section("Nudges", paragraphs=nudges)] * design.nudges,
        Section("Solutions", [*back]),
        *[Section("How the solves go", (), _CELL_NAMES, outlines)] * design.outlines,
    ]


def _ordered(entries: Sequence[Solved], order: str) -> Sequence[Solved]:
    """By genre, the genres keep the order in which they first come, and each grows harder."""
    if order == "given":
        return entries
    names = [name_of(entry.puzzle) * (order == "genre") for entry in entries]
    ranks = {id(entry): names.index(name) for entry, name in zip(entries, names, strict=True)}
    return sorted(entries, key=lambda entry: (ranks[id(entry)], entry.difficulty))


def _rules(puzzles: Sequence[Puzzle], labels: Sequence[Label]) -> Iterator[Sequence[str]]:
    """In full at the first puzzle that has them. In a mixed book, the later ones point back."""
    every = [tuple(summary.rules_of(puzzle)) for puzzle in puzzles]
    for at, rules in enumerate(every):
        if (first := every.index(rules)) == at:
            yield rules
        else:
            yield [f"Rules as for puzzle {labels[first].number}."] * (len(set(every)) > 1)


def _key_name(grid: Grid) -> str:
    return f"Key {grid.prefix[:1]}".strip()


def _key_rule(grid: Grid) -> str:
    marks = grid[KEY_MARKS]
    reading = {
        "rows": "each marked row from left to right",
        "cols": "each marked column from top to bottom",
        "dots": "the circled cells from left to right",
    }
    where = ", then ".join(words for name, words in reading.items() if marks.get(name))
    return f"{_key_name(grid)}: {f'for {where}, ' * bool(where)}{grid.genre.key_words}."


def _short(text: object) -> str:
    plain = summary.inert(text)
    return plain if len(plain) <= _LONGEST_NAME else f"{plain[: _LONGEST_NAME - 1]}…"
