"""Getting a puzzle in, asking about it, learning, keeping and sharing, in a browser."""

import json
import re
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path
from threading import Event

import pytest
from asking import ask
from driving import running

from deduce.app import service
from deduce.app.server import Server
from deduce.app.site import page_files
from deduce.app.table import table_of
from deduce.core.progress import watcher
from deduce.formats.aside import Aside
from deduce.puzzles.examples import example

SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SMALL = {"genre": "sudoku", "grid": ["1 . . .", ". . 1 .", ". 2 . .", ". . . 4"]}
MARKUP = '<img src="icon.svg" class="intruder"><b class="intruder">bold</b>'
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}


def packed(value, version=1):
    return f"{version}.{urlsafe_b64encode(zlib.compress(json.dumps(value).encode())).decode()}"


def test_digits_pencil_marks_and_their_history_survive_a_reload(person):
    person.paste(SUDOKU)
    person.tap(1, 3)
    person.keys("4", "ArrowRight", "Shift+Digit2", "Control+z", "Control+y")
    assert person.marks() == {"r1c3=4", "~r1c4=2"}
    person.keys("ArrowRight", "ArrowRight", "Control+Digit2", "Control+Digit8")
    assert person.sees(".own") == 2
    person.tab.reload()
    person.press("Auto candidates")
    person.tab.locator(".surface .own").nth(100).wait_for()
    person.keys(*["Control+z"] * 3)
    assert person.marks() == {"r1c3=4"}
    person.visit("home").reads("In progress", ".cards")


def test_printed_candidates_are_the_first_pencil_marks(person):
    printed = ["12 . . 234", *[". . . ."] * 3]
    puzzle = {"genre": "sukaku", "grid": [". . . ."] * 4, "candidates": printed}
    person.visit(f"puzzle={packed(puzzle)}")
    person.tap(1, 4)
    assert person.sees(".own") == 5
    person.keys("Control+Digit3")
    assert person.sees(".own") == 4


def test_a_dropped_bank_offers_its_puzzles_and_a_bad_text_gets_a_sentence(person):
    person.paste("puzzle.txt")
    assert "Traceback" not in person.reads("text", ".fault")
    person.run(
        """(text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "bank.txt"));
            dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        f"{SUDOKU}\n{SUDOKU[::-1]}\n",
    )
    person.tab.locator("dialog .menu button").nth(1).click()
    person.tap(1, 3)
    person.keys("ArrowLeft")
    person.reads("r1c2, 7", ".announcer")


def test_every_question_is_answered(person):
    person.paste(SUDOKU)
    person.tap(1, 3)
    person.press("Why?")
    person.tab.locator(".message .chips button", has_text="5").click()
    person.reads("r1c3", ".reel, .advice")
    person.keys("Escape")
    person.press("All the moves")
    person.tab.locator(".moves summary").first.click()
    person.tab.locator(".moves button").first.click()
    person.press("Apply")
    assert len(person.marks()) == 1
    person.press("How hard is it?")
    person.reads("basic", ".reasons")
    person.press("Back to the puzzle")
    person.press("Walkthrough from here")
    person.press("Next")
    person.tab.locator(".lesson").click()
    person.reads("Why it works")
    person.press("My puzzle")
    person.reads("Learn this:")


def shared(person, name):
    person.press("Share")
    return person.tab.get_by_label(name).input_value().partition("#")[2]


def test_an_address_holds_a_position_or_a_step(person, arrive):
    person.visit("example=masyu").drag((1, 1), (1, 3))
    friend = arrive().visit(shared(person, "With my marks"))
    assert friend.sees(".line") == 2
    person.keys("Escape")
    person.press("Walkthrough from the start")
    person.press("Next")
    person.press("Next")
    step = person.reads("", ".now p")
    assert friend.visit(shared(person, "This step")).reads("", ".now p") == step
    assert friend.marks() == person.marks()


def test_warnings_are_shown_and_shared_as_text(arrive):
    puzzle = Aside(unused=[MARKUP]).told(example("cave"))
    with running(Server(0, page_files(table_of(puzzle)))) as address:
        person = arrive(address).visit()
        person.tab.reload()
        person.reads(MARKUP, ".warning")
        place = shared(person, "The puzzle")
    arrive().visit(place).reads(f"{MARKUP} were not used", ".warning")


def test_what_an_address_says_stays_text(person):
    puzzle = packed(SMALL | dict.fromkeys(("title", "author", "source", "id"), MARKUP))
    for place in (f"puzzle={puzzle}&notes={packed([MARKUP])}", f"edit={puzzle}"):
        person.visit(place).reads("", ".message p")
        assert not person.tab.locator(".intruder").count()
    person.visit(f"puzzle={puzzle}&step=start").reads("", ".timeline")
    assert person.reads("", ".top h1") == f"Sudoku – {MARKUP}"
    assert not person.tab.locator(".intruder").count()
    person.visit(f"puzzle={puzzle[:-9]}").reads("is damaged", ".problem")
    person.visit(f"puzzle={packed(SMALL, 2)}").reads("a later version", ".problem")


def test_games_and_addresses_saved_by_a_release_open_whole(person):
    paths = sorted((Path(__file__).parents[1] / "released").glob("*-app.json"))
    assert paths
    for saved in (each for path in paths for each in json.loads(path.read_text())):
        person.visit().run("() => localStorage.clear()")
        person.visit(saved["address"]).reads("Hint", ".bar")
        assert person.marks() == set(saved["marks"])
        shown = person.sees(".line, .value, .own, .layer .black")
        person.visit("home").run("() => localStorage.clear()")
        person.run("(saved) => { Object.assign(localStorage, saved); }", saved["storage"])
        person.visit("home").tab.locator(".cards a").first.click()
        person.reads("Hint", ".bar")
        assert person.sees(".line, .value, .own, .layer .black") == shown > 0
        person.press("Undo")
        assert person.marks() != set(saved["marks"])


def test_a_game_saved_in_version_1_opens_and_a_later_one_is_left_alone(person):
    """Every release has to open this."""
    key = 'deduce.game.[["genre","sudoku"],["grid",["1 . . .",". . 1 .",". 2 . .",". . . 4"]]]'
    game = {"version": 1, "puzzle": SMALL, "title": "Sudoku", "warnings": [], "solved": False}
    game |= {"marks": ["r1c2=3"], "past": [["r1c2=3"]], "future": [], "automatic": False, "at": 1}
    save = "([key, game]) => localStorage.setItem(key, JSON.stringify(game))"
    person.visit().run(save, [key, game])
    person.visit().tab.locator(".cards a").click()
    person.reads("Hint", ".bar")
    assert person.sees(".value") == 1
    person.press("Undo")
    assert person.marks() == set()
    person.run(save, [key, game | {"version": 2}])
    person.press("Redo")
    person.reads("not saving your marks", ".problem")
    assert json.loads(person.run("(key) => localStorage[key]", key))["version"] == 2


def test_clues_are_entered_with_a_live_verdict(person):
    person.visit("enter=sudoku")
    for side in ("Rows", "Columns"):
        person.tab.get_by_label(side).fill("4")
    person.press("Start entering")
    person.reads("More than one solution")
    for row, column, digit in [(1, 1, "1"), (2, 3, "2"), (3, 2, "3"), (4, 4, "4"), (1, 4, "1")]:
        person.tap(row, column)
        person.keys(digit)
    person.reads("No solution")
    person.keys("3")
    assert "tier 1" in person.reads("One solution:")
    person.visit("home").tab.locator(".cards a").click()
    person.reads("One solution")
    person.press("Solve it")
    person.reads("Hint", ".bar")


@pytest.mark.parametrize(
    ("genre", "tool", "path"),
    [
        ("killer", "Cages", [(1, 1), (1, 2), (2, 2)]),
        ("little-killer", "Little killers", [(1, 3), (2, 2)]),
        ("quadruple", "Quadruples", [(1, 1), (2, 2)]),
    ],
)
def test_a_clue_is_dragged_and_then_typed(person, genre, tool, path):
    person.visit(f"enter={genre}").press("Start entering")
    person.press(tool)
    person.drag(*path)
    person.keys("1", "7")
    person.tab.locator(".surface svg", has_text=re.compile("1 ?7")).wait_for()


def test_a_new_puzzle_is_ordered(person):
    person.visit("new=sudoku").tab.get_by_label("Size").select_option("6,6")
    person.tab.get_by_label("Hardest step").select_option("1")
    person.press("Make it")
    person.press("How hard is it?")
    person.reads("basic", ".reasons")


def test_a_lesson_is_practised_on_the_live_board(person):
    lesson = {"technique": ask("course", genre="sudoku")["lessons"][0]["id"], "genre": "sudoku"}
    person.visit("course=sudoku").tab.locator("a.primary").click()
    person.press("Try it yourself")
    person.reads("Your turn")
    table = ask("lesson", **lesson, number=1)["table"]
    (move,) = ask("hint", puzzle=table["puzzle"] | {"position": table["marks"]}, level=3)["apply"]
    person.make(f"{move[:-1]}{int(move[-1]) % 9 + 1}", table)
    person.press("Try again")
    person.make(move, table)
    person.wait_for(".message .right")
    person.press("All lessons")
    person.reads("✓ practised", ".cards")


def test_long_work_is_cancelled_and_a_fault_loses_no_mark(person, monkeypatch):
    stopped = Event()

    def endless(puzzle):
        try:
            while not stopped.wait(0.01):
                watcher.get()("trying what-ifs", 0.5)
        finally:
            stopped.set()

    monkeypatch.setitem(service.JOBS, "rating", endless)
    monkeypatch.setitem(service.JOBS, "check", lambda puzzle: 1 / 0)
    person.visit("example=masyu").drag((1, 1), (1, 2))
    person.press("How hard is it?")
    person.reads("Trying what-ifs", ".working:visible")
    person.press("Cancel")
    assert stopped.wait(60)
    person.press("Check")
    person.reads("That could not be done", ".problem")
    assert person.sees(".line") == 1


def test_lines_and_shading_by_keyboard_alone_are_spoken(person):
    person.visit("example=masyu").keys("ArrowDown", "Shift+ArrowRight", "Alt+ArrowDown")
    assert person.marks() == {"r1c1-r1c2=on", "r1c2-r2c2=off"}
    person.reads("cross to the south, line to the west", ".announcer")
    person.visit("example=heyawake").keys("ArrowDown", "Space", "Shift+ArrowRight")
    assert person.marks() == {"r1c1=b", "r1c2=b"}


def test_a_finger_draws_a_line(arrive):
    person = arrive(**PHONE).visit("example=masyu")
    screen = person.tab.context.new_cdp_session(person.tab)
    for kind, cells in ("Start", [(2, 2)]), ("Move", [(2, 4)]), ("End", []):
        points = [dict(zip("xy", person.xy(*cell), strict=True)) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    person.tab.locator(".history [aria-label=Undo][aria-disabled=false]").wait_for()
    assert person.marks() == {"r2c2-r2c3=on", "r2c3-r2c4=on"}


@pytest.mark.parametrize("size", [(390, 700), (760, 390)], ids=["upright", "on its side"])
def test_a_phone_shows_the_board_and_its_message_together(arrive, size):
    person = arrive(**PHONE | {"viewport": {"width": size[0], "height": size[1]}}).visit()
    full = [[(4 * r + r // 4 + c) % 16 + 1 for c in range(16)] for r in range(16)]
    rows = [" ".join("." if n == 16 else str(n) for n in row) for row in full]
    large = packed({"genre": "sudoku", "grid": rows})
    for address in {"puzzle": large}, {"example": "persistence-sums"}:
        person.open(**address)
        for name in ("Hint", "Tell me more", "Show the move", "Apply"):
            person.reads(name, ".bar")
            for part in person.tab.locator(".surface figure:visible, .message, .bar").all():
                x, y, width, height = part.bounding_box().values()
                assert min(x, y, size[0] - x - width, size[1] - y - height, height - 40) > -1
            person.press(name)


@pytest.mark.parametrize(
    "settings", [{"color_scheme": "light"}, PHONE | {"color_scheme": "dark"}], ids=["desk", "phone"]
)
def test_axe_finds_no_serious_fault(arrive, axe, settings):
    person, faults = arrive(**settings, bypass_csp=True).visit(), []
    person.tab.add_script_tag(content=axe)

    def audit(screen):
        found = person.run("() => axe.run({resultTypes: ['violations']}).then(it => it.violations)")
        serious = (it for it in found if it["impact"] in ("serious", "critical"))
        faults.extend((screen, it["id"], it["nodes"][0]["html"][:200]) for it in serious)

    audit("home")
    for address in {"new": "sudoku"}, {"course": "cave"}, {"lesson": "x-wing", "practice": 1}:
        person.open(**address)
        audit(address)
    person.open(edit=packed(example("killer").to_json()))
    person.press("Details")
    audit("details")
    person.keys("Escape")
    audit("editor")
    person.open(example="doppelblock")
    audit("board")
    for name in ("Hint", "Tell me more", "Show the move"):
        person.press(name)
    person.reads("Learn this:")
    audit("hint")
    person.open(example="persistence-loop", step="step-2")
    person.reads("Learn this:")
    audit("walkthrough")
    assert faults == []
