"""Practice and "Try it first", in a real browser."""

import pytest
from samples import sudoku

import deduce
from deduce.engine.budget import Budget
from deduce.hints.judging import LAST_RESORTS, Judge
from deduce.hints.offers import Offers
from deduce.puzzles.examples import example
from deduce.render.html import page, playing
from deduce.render.lesson import lesson_page
from deduce.rules.lookup import find_technique
from deduce.rules.registry import techniques
from deduce.teaching.exhibits import script_of
from deduce.teaching.lessons import is_saved, lesson_on

# Types each pick into the box of a practice position, and gives the verdicts.
TYPE_EACH = """(section, picks) => picks.map((pick) => {
  section.querySelector(".ask input").value = pick;
  section.querySelector(".ask").requestSubmit();
  const { className, textContent } = section.querySelector(".verdict");
  return [className.split(" ")[1], textContent];
})"""
# Plays a lesson in the page that is open, since loading one for each takes ten times as long.
# Gives the picks that were not accepted, and all that is said in stepping each section to its end.
PLAY = """([body, picks]) => {
  const main = document.querySelector("main");
  main.hidden = true;
  main.innerHTML = body;
  const refused = [], said = [];
  for (const section of main.querySelectorAll(".replay")) {
    const player = new Player(section);
    if (player.isPractice) {
      const own = picks.shift();
      refused.push(...own.filter((pick) => player.quiz.judge(pick).kind !== "right"));
      section.querySelector(".ask input").value = own.at(-1);
      section.querySelector(".ask").requestSubmit();
      if (!section.querySelector(".verdict.right")) refused.push(own.at(-1));
    }
    for (const move of ["next", "end", "next"]) {
      section.querySelector(`[data-move=${move}]`).click();
      said.push(section.querySelector(".now").textContent);
    }
    said.push(section.querySelector(".steps").textContent);
  }
  return { refused, unasked: picks, said: said.join() };
}"""
TIERS = sorted({technique.tier for technique in techniques()})


def lesson(technique, genre=None):
    return script_of(lesson_on(find_technique(technique), genre))


def click_at(section, row, column, sheet=0):
    """Click a board, at a place counted in cells from the middle of r0c0."""
    paper = section.locator(".stage > .boards .paper").nth(sheet)
    paper.evaluate("it => it.scrollIntoView({block: 'center'})")
    box = paper.bounding_box()
    cell = box["width"] * 40 / float(paper.get_attribute("width"))
    section.page.mouse.click(box["x"] + (column - 0.5) * cell, box["y"] + (row - 0.5) * cell)


def kind_of_verdict(section):
    return section.locator(".verdict").get_attribute("class").split()[1]


def answer(tab, text):
    tab.keyboard.type(text)
    tab.keyboard.press("Enter")
    assert tab.locator(".ask input:focus").count() == 1
    return tab.inner_text(".verdict")


def instances_in(exhibit):
    """Every fact that a move of the technique gives, and every place that one starts from."""
    judge = exhibit.judge
    facts = {judge.model.spell(it) for move in judge.sought for it in move.deduction.facts}
    if judge.technique not in LAST_RESORTS:  # The list of moves knows nothing of the judge's.
        offers = Offers(judge.position, judge.options, Budget(), judge.technique).found()
        facts |= {judge.model.spell(it) for _, (_, move) in offers for it in move.facts}
    facts |= {*exhibit.step.conclusions}
    news = sorted(it for it in facts if not judge.board.holds(judge.model.facts[it]))
    assert news
    return [*judge.sought[0].basis().places, *news]


@pytest.mark.parametrize("tier", TIERS)
def test_every_instance_is_accepted_and_no_lesson_ends_stuck(visit, monkeypatch, tier):
    # What is printed, and other techniques' moves, are most of the work and play no part here.
    monkeypatch.setattr("deduce.render.html.handout", lambda *_: "")
    monkeypatch.setattr(Judge, "others", [])
    tab, faults = visit(playing("Lessons", "")), {}
    for technique in (it for it in techniques() if it.tier == tier and is_saved(it)):
        script = script_of(lesson_on(technique))
        body = lesson_page(*script).partition("<main>")[2].rpartition("<script>")[0]
        picks = [instances_in(exhibit) for exhibit in script.exhibits if exhibit.judge]
        played = tab.evaluate(PLAY, [body, picks])
        assert technique.name in played["said"]
        if not picks or played["refused"] or played["unasked"] or "Stuck" in played["said"]:
            faults[technique.id] = played["refused"] or played["said"]
    assert faults == {}


@pytest.mark.parametrize(
    ("technique", "genre"),
    [
        ("hidden-single", "capsules"),
        ("naked-pair", "sudoku"),
        ("black-pearl", "masyu"),
        ("only-exit", "cave"),
        ("slide", "tiger"),
        ("fit-the-type", "underground"),
        ("twins", "persistence-loop"),
    ],
)
def test_the_page_and_the_terminal_judge_alike(visit, technique, genre):
    script = lesson(technique, genre)
    judge = script.exhibits[1].judge
    places = [it.name for it in judge.model.variables if it.role in ("number", "colour", "edge")]
    picks = [*list(judge.model.facts)[3::7], *places[::3]]
    picks += ["row 2", "row 99", "box 2", "r99c1", "r1c1=", "hello"]
    picks += script.exhibits[1].step.conclusions
    said = visit(lesson_page(*script)).locator(".practice").first.evaluate(TYPE_EACH, picks)
    kinds = {pick: kind for pick, (kind, _) in zip(picks, said, strict=True)}
    assert kinds == {pick: judge.verdict(pick).kind for pick in picks}
    assert {"right", "wrong", "later", "unclear"} <= set(kinds.values())


def test_a_click_on_any_pearl_with_a_move_shows_that_move_on_a_phone(visit):
    script = lesson("black-pearl", "masyu")
    section = visit(lesson_page(*script), width=390).locator(".practice").first
    assert section.locator(".stage .mark").count() == 0
    pearls = [move.basis().places[0] for move in script.exhibits[1].judge.sought]
    assert len(pearls) > 1
    for pearl in pearls:
        click_at(section, *map(int, pearl[1:].split("c")))
        assert f"pearl at {pearl}" in section.locator(".now").inner_text()
        for shown in (".verdict.right", ".stamp.right"):
            box = section.locator(shown).bounding_box()
            assert 0 < box["y"] < 800 - box["height"]


def test_a_click_on_a_cell_of_a_pattern_counts_for_its_move(visit):
    script = lesson("x-wing")
    section = visit(lesson_page(*script)).locator(".practice").first
    assert "or a cell of its pattern" in section.locator(".now").inner_text()
    corners = script.exhibits[1].judge.sought[0].basis().pattern
    assert len(corners) == 4
    for corner in corners:
        click_at(section, *map(int, corner[1:].split("c")))
        assert kind_of_verdict(section) == "right"


def test_a_click_near_a_side_picks_its_edge_and_one_in_the_margin_its_clue(visit):
    section = visit(page([deduce.solve(example("masyu"))]), "#step-1-try").locator(".replay")
    edge = deduce.solve(example("masyu")).steps[0].conclusions[0]
    (r, c), (row, col) = (map(int, it[1:].split("c")) for it in edge.split("=")[0].split("-"))
    click_at(section, (r + row) / 2, (c + col) / 2)
    assert kind_of_verdict(section) == "right"
    script = lesson("block-distance", "doppelblock")
    section = visit(lesson_page(*script)).locator(".practice").first
    (line, *_) = script.exhibits[1].judge.sought[0].basis().places
    number = int(line.removeprefix("row").removeprefix("column"))
    click_at(section, *((number, 0.1) if line.startswith("row") else (0.1, number)))
    assert kind_of_verdict(section) == "right"


def test_trying_first_tells_each_kind_of_pick_and_keeps_the_focus(visit):
    trace = deduce.solve(
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    )
    own, moves = trace.steps[0], deduce.moves(trace.puzzle, max_tier=1).moves
    rival = next(it for it in moves if it.technique == own.technique and it.text != own.text)
    other = next(it for it in moves if it.technique != own.technique)
    offered = {fact for move in moves for fact in move.conclusions}
    last = next(it for step in trace.steps[::-1] for it in step.conclusions if it not in offered)
    tab = visit(page([trace]))
    tab.check(".try")
    tab.focus(".ask input")
    assert "by another technique" in answer(tab, other.conclusions[0])
    assert "True, but it cannot be deduced yet" in answer(tab, last)
    assert "not so" in answer(tab, "r1c3=1")
    assert "not understood" in answer(tab, "r1c1=banana")
    assert own.text not in tab.inner_text("main")
    assert "makes another one first" in answer(tab, rival.conclusions[0].upper())
    assert own.text in tab.inner_text(".now")
    answer(tab, "")
    assert "Step 2 of" in tab.inner_text(".now")
    assert answer(tab, trace.steps[1].conclusions[0]).endswith("single.")


def test_nothing_gives_a_hidden_step_away(visit):
    tab = visit(page([sudoku()]), "#step-2")
    tab.check(".try")
    tab.click(".reveal")
    tab.click("[data-move=next]")
    tab.eval_on_selector_all("details", "all => all.forEach(it => it.open = true)")

    def assert_hidden():
        assert "Step 3 of 4" in tab.inner_text(".now")
        said = tab.inner_text("main").replace("out of a what-if", "").lower()
        assert not [word for word in ("what-if", "r3c2", "tier 4", "chain") if word in said]
        assert (
            tab.locator(".stage .mark, .panel .case, .story li, .legend li >> visible=true").count()
            == 0
        )
        assert tab.locator(".timeline a").nth(2).get_attribute("title") == "Step 3 of 4"
        bars = "all => all.map(it => getComputedStyle(it).backgroundImage)"
        assert len(set(tab.eval_on_selector_all(".timeline a", bars)[2:])) == 1

    assert_hidden()
    for act in (
        lambda: tab.keyboard.press("ArrowDown"),
        lambda: tab.keyboard.press("i"),
        lambda: tab.locator(".timeline a").nth(2).click(),
        lambda: tab.click(".now h3"),
        lambda: tab.check(".notes"),
        tab.reload,
    ):
        act()
        assert_hidden()
    tab.click(".reveal")
    assert "A 2 in r3c2 fails" in tab.inner_text(".now")
    assert "Only 1 is left for r3c2" not in tab.inner_text("main")


def test_practice_is_printed_without_its_move(visit):
    script = lesson("x-wing")
    tab = visit(lesson_page(*script))
    tab.emulate_media(media="print")
    tab.wait_for_selector(".handout .boards")
    said = tab.inner_text("main")
    assert [exhibit.step.text in said for exhibit in script.exhibits[:2]] == [True, False]
    assert tab.locator(".picture > .boards >> visible=true").count() == len(script.exhibits)
