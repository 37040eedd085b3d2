"""Every genre can be played and entered from what Python says of it alone."""

import pytest
from asking import ask, writable
from conformance.conftest import trial_genres  # noqa: F401
from conformance.trials import TRIALS
from driving import needed

import deduce
from deduce.clues.labels import Regions
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of
from deduce.puzzles.modelling import set_up

KINDS = [*offered(styles=True), *(rules.id for rules in TRIALS)]


@pytest.mark.parametrize("kind", KINDS)
def test_hints_can_be_applied_and_the_last_entry_finishes_the_puzzle(kind):
    table = ask("example", genre=kind)
    puzzle, facts, marks = table["puzzle"], writable(table), []
    for _ in range(3):
        hint = ask("hint", puzzle=puzzle | {"position": marks}, level=3)
        assert hint["reel"]["film"]["frames"][hint["reel"]["first"]]["marks"]
        assert set(hint["apply"]) & facts - set(marks)
        marks += [fact for fact in hint["apply"] if fact in facts]
    trace, setup = deduce.solve(puzzle), set_up(example(kind))
    shown = map(setup.model.spell, setup.shown_by(trace.solution))
    entries = [fact for fact in shown if fact in facts and not fact.endswith("=off")]
    assert "keys" not in ask("review", puzzle=puzzle | {"position": entries[: len(entries) // 2]})
    keys = ask("review", puzzle=puzzle | {"position": entries})["keys"]
    assert [key for _, key in keys] == [key for key in trace.keys if key]
    roles = {(look["sheet"], look["role"]) for look in table["looks"]}
    sheets = enumerate(table["sheets"])
    assert roles == {(number, tool["role"]) for number, it in sheets for tool in it["tools"]}


def test_a_hint_never_asks_for_the_colour_of_a_cell_with_a_line():
    table = ask("example", genre="yajilin")
    *marks, last = needed(table)
    assert last in ask("hint", puzzle=table["puzzle"] | {"position": marks}, level=3)["apply"]
    finished = table["puzzle"] | {"position": [*marks, last]}
    assert ask("hint", puzzle=finished, level=1)["status"] == "done"


def test_a_puzzle_that_has_been_opened_is_checked_without_another_search(monkeypatch):
    table = ask("example", genre="odd-even")
    puzzle, right = table["puzzle"], next(needed(table))
    slip = f"{right[:-1]}{int(right[-1]) % 9 + 1}"
    ask("warm", puzzle=puzzle)
    monkeypatch.delattr("deduce.positions.solutions_of")
    assert ask("check", puzzle=puzzle | {"position": [right]})["status"] == "right"
    assert ask("check", puzzle=puzzle | {"position": [slip]})["mistakes"] == [slip]


def test_a_lamp_lights_its_row_and_its_column():
    puzzle = {"genre": "akari", "grid": [". . #", ". . .", "# . ."]}
    lamp = ask("table", puzzle=puzzle)["sheets"][0]["tools"][0]["cycle"][0]
    seen = ask("review", puzzle=puzzle | {"position": [f"r1c1={lamp}"]})
    assert seen["covered"] == ["r1c2", "r2c1"]


def test_a_puzzle_of_several_rules_has_the_lessons_of_each():
    draft = ask("blank", kind="killer+thermo", size=[6, 6])["draft"]
    genre = ask("table", puzzle=draft)["genre"]
    both, *each = (
        {lesson["id"] for lesson in ask("course", genre=it)["lessons"]}
        for it in (genre, "killer", "thermo")
    )
    assert both == set.union(*each) not in each


def changes_of(grid, sheet):
    """What a person would do to copy a grid onto an empty board."""
    for setting in sheet["settings"]:
        yield {"field": setting["field"], "texts": [setting["text"]]}
    for tool in reversed(sheet["tools"]):
        kind = next(
            kind for kind in [*grid.kinds, None] if not kind or kind.fields[0] == tool["field"]
        )
        change = {"field": tool["field"]}
        if isinstance(kind, Regions):
            yield from (change | {"squares": group} for group in grid[kind].groups.values())
        elif tool["at"] in ("line", "area"):
            for place, spot in zip(grid[kind] if kind else (), tool["spots"], strict=True):
                yield change | {"squares": kind.squares_at(place, grid), "texts": [spot["text"]]}
        else:
            for number, spot in enumerate(tool["spots"]):
                yield from [change | {"spot": number, "texts": [spot["text"]]}] * bool(spot["text"])


@pytest.mark.parametrize("kind", KINDS)
def test_an_example_can_be_entered_on_an_empty_board(kind):
    puzzle = example(kind)
    model, grids = ask("edit", draft=puzzle.to_json(), change=None), grids_of(puzzle)
    draft = ask("blank", kind=kind, size=grids[0].size)["draft"]
    for number, (grid, sheet) in enumerate(zip(grids, model["sheets"], strict=True)):
        changes = [{"size": grid.size}, {"also": sheet["ids"]}][: 1 + (len(sheet["ids"]) > 1)]
        for change in (*changes, *changes_of(grid, sheet)):
            draft = ask("edit", draft=draft, change=change | {"sheet": number})["draft"]
    entered, wanted = deduce.solve(draft), deduce.solve(puzzle)
    assert (entered.solution, entered.keys) == (wanted.solution, wanted.keys)
