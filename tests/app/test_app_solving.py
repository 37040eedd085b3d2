"""Whole puzzles, solved by hand with a slip and a hint, in each form of the app."""

import shutil
from functools import partial

import pytest
from asking import ask
from driving import needed
from firefox import at_firefox

PUZZLES = {
    "digits": "doppelblock",
    "shading": "cave",
    "lines": "masyu",
    "a pair": "persistence-shade",
}


@pytest.fixture(scope="module", params=["server, chromium", "site, chromium", "site, firefox"])
def solver(request, seat, tmp_path_factory):
    form, browser = request.param.split(", ")
    if browser == "firefox":
        if not (path := shutil.which("firefox") or shutil.which("firefox-esr")):
            pytest.skip("there is no firefox on PATH")
        seat = partial(at_firefox, path, tmp_path_factory.mktemp("profile"))
    with seat(request.getfixturevalue(form)) as person:
        yield person.visit()


def slip_in(table):
    name, value = next(needed(table)).split("=")
    return f"{name}={ {'on': 'off', 'b': 'w', 'w': 'b', '1': '2'}.get(value, '1') }"


@pytest.mark.parametrize("genre", PUZZLES.values(), ids=PUZZLES)
def test_a_puzzle_is_solved_by_hand_with_a_slip_and_a_hint(solver, genre):
    table = ask("example", genre=genre)
    solver.open(example=genre)
    solver.make(slip := slip_in(table), table)
    assert solver.marks() == {slip}
    solver.press("Check")
    solver.reads("Something is wrong in one place.")
    assert solver.sees(".as-fault") == 0
    solver.press("Show where")
    solver.reads(slip.split("=")[0])
    assert solver.sees(".as-fault") > 0
    solver.press("Take it back")
    assert solver.marks() == set()

    solver.press("Hint")
    solver.reads("Look at")
    assert solver.sees(".as-look") > 0
    solver.press("Tell me more")
    solver.press("Show the move")
    solver.reads("Learn this:")
    assert solver.sees(".as-conclusion, .as-removal") > 0
    solver.press("Apply")
    assert solver.marks()
    solver.press("Check")
    solver.reads("Nothing is wrong so far.")

    solver.finish(table)
    said = solver.reads("Solved!")
    keys = ask("review", puzzle=table["puzzle"] | {"position": list(needed(table))})["keys"]
    assert keys
    assert all(key in said for _, key in keys)


def test_a_site_is_played_before_its_engine_has_loaded(arrive, site):
    person, held = arrive(site), []
    person.tab.context.route("**/engine.zip*", lambda route: held.append(route))
    person.visit().press("Masyu")
    person.drag((1, 1), (1, 3))
    person.tab.reload()
    person.drag((8, 1), (8, 3))
    assert person.sees(".line") == 4
    person.press("Hint")
    person.reads("Loading the engine", ".working:visible")
    person.press("Cancel")
    assert person.tab.locator(".working").is_hidden()
    assert len(person.marks()) == 4
    assert held
