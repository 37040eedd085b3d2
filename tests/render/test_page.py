"""The page, driven in a real browser."""

import re

import pytest
from samples import HOSTILE, figured, sudoku, two_cases

import deduce
from deduce.core.figure import Mark
from deduce.core.trace import Idea, Step, Trace
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.puzzles.parsing import parse
from deduce.render.html import PageLink, index_page, page
from deduce.render.lesson import lesson_page
from deduce.render.story import Detail

SHOWN = r"</script><b>[red] *x* \x1b[31m\u202e é"


def now(tab):
    return tab.locator(".now").last.inner_text()


def marks(tab, selector):
    return tab.locator(f".stage > .boards {selector} >> visible=true")


def test_keys_step_through_a_trace_and_its_what_if(visit):
    tab = visit(page([sudoku()]))
    for key, text, address in [
        ("ArrowRight", "Only 3", "step-1"),
        ("h", "A 2 in r3c2 fails", "step-3"),
        ("ArrowDown", "Suppose r3c2 is 2", "step-3.1.0"),
        ("ArrowRight", "Then r4c2", "step-3.1.1"),
        ("ArrowUp", "A 2 in r3c2 fails", "step-3"),
        ("ArrowLeft", "Only 1", "step-2"),
        ("End", "3412", "end"),
        ("Home", "Each row", "start"),
    ]:
        tab.keyboard.press(key)
        assert text in now(tab)
        assert tab.url.endswith(f"#{address}")


def test_a_link_opens_a_step_with_its_marks_and_going_back_undoes_them(visit):
    tab = visit(page([sudoku()]), "#step-3")
    assert marks(tab, ".as-cause").count() == 2
    assert marks(tab, ".as-move").all_text_contents() == ["1", "2"]
    assert tab.locator(".panel .case .as-removal").text_content() == "2"
    assert marks(tab, "text.value").all_text_contents() == ["3", "1"]
    tab.click("[data-move=end]")
    assert marks(tab, "text.value").count() == 10
    tab.click(".timeline .tier1")
    assert marks(tab, "text.value").all_text_contents() == ["3"]
    assert marks(tab, ".note").count() == marks(tab, ".as-cause").count() == 0


@pytest.mark.parametrize("point", ["hover", "focus", "click"])
def test_pointing_at_words_lights_them_on_the_board(visit, point):
    tab = visit(page([two_cases()]), "#step-1")
    assert marks(tab, ".as-ghost").count() == marks(tab, ".spotlight").count() == 0
    getattr(tab.locator(".now [data-phrase='3-4']"), point)()
    assert marks(tab, ".as-ghost text").all_text_contents() == ["3", "4"]
    getattr(tab.locator(".panel .case.fails"), point)()
    assert marks(tab, ".as-ghost text").all_text_contents() == ["1", "2"]
    getattr(tab.locator(".now [data-phrase='The corner']"), point)()
    assert marks(tab, ".as-ghost").count() == marks(tab, ".as-group.dimmed").count() == 0
    assert marks(tab, ".as-removal.dimmed").count() == 1
    getattr(tab.locator(".now [data-spot]"), point)()
    assert marks(tab, ".spotlight").get_attribute("d") == "M120 0L120 40L80 40L80 0z"
    assert marks(tab, ".dimmed").count() == 0


def test_a_large_board_is_cropped_on_a_phone_with_its_numbers(visit):
    trace = figured(genre="masyu", size=30, conclusions=["r20c20-r20c21=off"])
    tab = visit(page([trace]), "#step-1", width=390)
    board = marks(tab, "svg").bounding_box()
    for part in marks(tab, "text.label:text-is('20')").all():
        box = part.bounding_box()
        assert box["height"] > 9
        assert 0 < box["x"] - board["x"] < board["width"]
        assert 0 < box["y"] - board["y"] < board["height"]
    assert marks(tab, "text.label:text-is('20')").count() == 2
    near = marks(tab, ".as-removal .ring").bounding_box()["width"]
    tab.check(".whole")
    assert marks(tab, ".as-removal .ring").bounding_box()["width"] < near / 2


def test_a_tall_board_is_printed_on_one_page(visit):
    tab = visit(page([Trace(parse({"genre": "masyu", "grid": [". . . . . ."] * 60}), "stuck", [])]))
    tab.emulate_media(media="print")
    tab.wait_for_selector(".handout .boards")
    millimetres = tab.locator(".boards >> visible=true").first.bounding_box()["height"] * 25.4 / 96
    assert 150 < millimetres < 240


def test_a_marked_piece_is_not_hidden_by_its_mark(visit):
    puzzle = parse({"genre": "yin-yang", "grid": ["b b", "b ."]})
    tab = visit(
        page([Trace(puzzle, "stuck", [Step("t", 1, "So.", [], [], ["r2c2=w"])])]), "#step-1"
    )
    box = marks(tab, ".as-conclusion .white").bounding_box()
    on_top = "([x, y]) => document.elementFromPoint(x, y).getAttribute('class')"
    assert (
        tab.evaluate(on_top, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]) == "white"
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda trace: page([trace]),
        lambda trace: lesson_page(HOSTILE, [HOSTILE], [], [PageLink(HOSTILE, '"><b>')]),
        lambda trace: index_page(HOSTILE, [PageLink(HOSTILE, "a.html", HOSTILE, HOSTILE)]),
        lambda trace: deduce.book([trace.puzzle], title=HOSTILE).decode(),
    ],
)
def test_a_users_words_stay_text(visit, make):
    trace = sudoku(HOSTILE)
    trace.steps[0].text = trace.names["single"] = HOSTILE
    trace.steps[0].figure = [Mark("group", ("r1c1",), label=HOSTILE, phrase=HOSTILE)]
    tab = visit(make(trace), "#step-1")
    assert SHOWN in tab.inner_text("main")
    assert tab.locator("b").count() == 0


def test_every_genre_fits_a_phone(visit):
    tab = visit(page([Trace(example(kind), "stuck", []) for kind in offered()]), width=360)
    assert tab.locator(".stage .boards svg").count() == len(offered()) + 4
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360


def test_dark_mode_is_dark_but_prints_on_white(visit):
    tab = visit(page([sudoku()]))
    paper = "getComputedStyle(document.querySelector('.paper')).fill"
    tab.emulate_media(color_scheme="dark")
    assert tab.evaluate(paper) != "rgb(255, 255, 255)"
    tab.emulate_media(media="print")
    assert tab.evaluate(paper) == "rgb(255, 255, 255)"
    tab.wait_for_selector(".handout .boards")
    assert tab.locator(".picture > .boards >> visible=true").count() == 3
    assert not tab.is_visible(".controls")
    assert "Nothing is left for r3c1" in tab.inner_text("main")


def test_the_printed_page_has_the_detail_that_was_asked_for(visit):
    tab = visit(page([sudoku()], detail=Detail(boards="none", brief=True)))
    tab.emulate_media(media="print")
    tab.wait_for_selector(".handout .boards")
    assert tab.locator(".boards >> visible=true").count() == 1
    assert "A 2 in r3c2 fails" in tab.inner_text("main")
    assert "Only 3" not in tab.inner_text("main")


def test_an_idea_of_the_outline_leads_to_its_step(visit):
    trace = sudoku()
    trace.outline = [Idea("idea", "The crux.", [3, 4])]
    tab = visit(page([trace]))
    tab.click(".outline a")
    assert "A 2 in r3c2 fails" in now(tab)
    assert not tab.is_visible(".outline")  # The what-if takes its place.


def test_a_printed_step_number_of_three_digits_stays_on_its_line(visit):
    trace = sudoku()
    trace.steps = [trace.steps[0]] * 108
    tab = visit(page([trace], detail=Detail(full=True)))
    tab.emulate_media(media="print")
    tab.wait_for_selector(".handout .boards")
    heights = tab.eval_on_selector_all(".handout .item", "all => all.map(it => it.clientHeight)")
    assert max(heights) < 1.5 * min(heights)


def test_a_book_is_printed_on_the_pages_that_were_laid_out(visit):
    kinds = ("underground", "persistence-network", "kropki", "masyu", "cave", "sudoku")
    tab = visit(deduce.book(map(example, kinds), title="Six", nudges=True).decode())
    tab.emulate_media(media="print")
    pages = re.findall(rb"/Type /Page\b", tab.pdf(prefer_css_page_size=True))
    assert len(pages) == tab.locator("section").count() > 3


def test_a_notebook_shows_pictures(visit):
    trace = sudoku(HOSTILE)
    html = "".join(each._repr_html_() for each in (trace.puzzle, trace.steps[2], trace))
    tab = visit(html.encode("ascii", "xmlcharrefreplace").decode())
    assert tab.locator("svg.deduce").count() == 3
    assert tab.locator(".mark.as-cause").count() == 2
    assert SHOWN in tab.inner_text("body")
    frame = tab.frame_locator("iframe")
    frame.locator("[data-move=next]").click()
    assert "Only 3" in frame.locator(".now").inner_text()
