import re
import sys
from xml.etree import ElementTree

import pytest
from kit import CLASSIC, SMALL, blank, changed, run

import deduce
from deduce.printing.book import Design, sections
from deduce.printing.entries import solved
from deduce.printing.pages import BANNER, leaf_of
from deduce.puzzles.examples import example

MIXED = ("masyu", "sudoku", "persistence-shade", "sudoku", "tiger", "doppelblock", "masyu")


@pytest.fixture(scope="module")
def entries():
    each = {kind: solved(example(kind)) for kind in set(MIXED)}
    return [each[kind]._replace() for kind in MIXED]


def cards(section):
    return [card for page in section.pages for row in page for card in row.cards]


def pages_in(pdf):
    return len(re.findall(rb"/Type ?/Page\b", pdf))


def test_rules_come_once_and_the_help_and_answers_at_the_back(entries):
    parts = sections(entries, Design("Mine", nudges=True, outlines=True))
    assert [part.title for part in parts] == ["Mine", "Nudges", "Solutions", "How the solves go"]
    notes = [" ".join(card.notes) for card in cards(parts[0])]
    assert sum("every pearl" in note for note in notes) == 1
    assert "Rules as for puzzle 1." in notes[-1] and "Rules as for puzzle 2." in notes[3]
    assert [card.tag.lower() for card in cards(parts[0])] == [it.grade for it in entries]
    assert not any('class="value' in card.drawing.markup for card in cards(parts[0]))
    assert 'class="value' in cards(parts[2])[1].drawing.markup
    nudge = parts[1].paragraphs[1][1]
    assert "Skyscraper" in nudge and not re.search(r"r\dc\d", nudge)


def test_the_orders(entries):
    graded = zip(("hard", "easy", "hard", "medium"), (9, 12, 8, 3), entries, strict=False)
    some = [entry._replace(grade=grade, score=score) for grade, score, entry in graded]

    def headings(order):
        return [
            card.heading[3:8] + card.tag for card in cards(sections(some, Design(order=order))[0])
        ]

    assert headings("difficulty") == ["SudokEasy", "SudokMedium", "PersiHard", "MasyuHard"]
    assert headings("genre") == ["MasyuHard", "SudokEasy", "SudokMedium", "PersiHard"]


@pytest.mark.parametrize("paper", ["a4", "a5", "letter"])
@pytest.mark.parametrize("per_page", [1, 2, 3, 4, 6, 12])
def test_every_page_holds_what_is_put_on_it(entries, paper, per_page):
    front, sheet = sections(entries, Design("T", paper, per_page))[0], leaf_of(paper, per_page)
    assert [card.heading[0] for card in cards(front)] == list("1234567")
    for number, page in enumerate(front.pages):
        assert 0 < sum(len(row.cards) for row in page) <= per_page
        height = BANNER * (not number)
        for columns, row, above in page:
            width = sheet.column_width(columns)
            assert all(card.drawing.width * card.scale <= width + 0.01 for card in row)
            height += above + max(
                it.words_height(width) + it.drawing.height * it.scale for it in row
            )
        assert height <= sheet.height + 0.2


def test_a_pdf_has_the_pages_that_were_laid_out_and_takes_no_title_for_markup(entries):
    from deduce.printing.binding import bound

    design = Design('#panic("no") $x$ *' * 5, per_page=6).checked()
    assert pages_in(bound(entries, design, "pdf")) == sum(
        len(part.pages) for part in sections(entries, design)
    )


def test_a_book_leaves_out_what_has_no_answer_and_says_so(capsys, tmp_path):
    (bank := tmp_path / "bank.sdm").write_text(f"{SMALL}\n{'.' * 16}\n{CLASSIC}\n")
    result = run(capsys, "book", bank, "--title", "<b>", "-o", book := tmp_path / "book.html")
    assert result.status == 1 and "line 2: it has more than one solution" in result.err
    assert "2 of the 3" in result.err
    assert book.read_text().count("<article>") == 4 and "<h1>&lt;b&gt;" in book.read_text()
    with pytest.raises(deduce.InputError, match="puzzle 2: it has more than one"):
        deduce.book(bank)


def test_a_round_says_how_each_key_is_formed(capsys):
    page = run(capsys, "round", "--example", "puzzle-gp", "--format", "html").out
    assert page.count('class="blank"') == 16 and page.count("<p>Key") == 32
    assert "each marked row from left to right, O for white and X for black" in page
    tiger = page.partition("8. Tiger")[2].partition("</article>")[0]
    assert all(f">{label}</text>" in tiger for label in "ABCDEFGH12345678")


def test_pictures():
    trace = deduce.solve(changed("sudoku", title="<&>"))
    plain, full = deduce.draw(trace), deduce.draw(trace, solution=True)
    assert b'class="value' not in plain and full.count(b'class="value') > 40
    step = " ".join(ElementTree.fromstring(deduce.draw(trace, step=3)).itertext())
    assert trace.steps[2].text[:30] in step
    assert trace.steps[2].text[:30].encode() not in deduce.draw(trace, step=3, text=False)
    colours = re.findall(r"#(..)(..)(..);", deduce.draw(trace, step=3, mono=True).decode())
    assert colours and all(
        max(int(it, 16) for it in rgb) - min(int(it, 16) for it in rgb) < 9 for rgb in colours
    )
    png = deduce.draw(SMALL, format="png", dpi=96)
    assert png.startswith(b"\x89PNG") and 160 < int.from_bytes(png[16:20]) < 200
    assert pages_in(deduce.draw(SMALL, format="pdf")) == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["draw", SMALL, "--step", "99", "-o", "x.svg"], 2, "the solve has steps 1 to"),
        (["draw", "." * 16, "--solution", "-o", "x.svg"], 1, "more than one solution"),
        (["draw", SMALL, "-o", "x.jpg"], 2, "writes svg, png, pdf"),
        (["solve", SMALL, "-o", "x.pdf"], 2, "change the ending"),
        (["solve", SMALL, "--pictures"], 2, "Markdown in a file"),
        (["convert", "--example", "kropki", "-o", "x.sdm"], 2, "only a classic Sudoku"),
    ],
)
def test_a_refusal_writes_nothing(capsys, tmp_path, monkeypatch, arguments, status, message):
    monkeypatch.chdir(tmp_path)
    result = run(capsys, *arguments)
    assert result.status == status and message in result.err
    assert not list(tmp_path.iterdir())


def test_without_the_extra_the_message_says_what_to_install(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    result = run(capsys, "book", SMALL, "--format", "pdf")
    assert result.status == 2 and ".[print]" in result.err


def test_an_ending_chooses_the_format_unless_one_is_given(capsys, tmp_path):
    for name, start in {
        "a.HTML": "<!doctype",
        "a.jsonl": "{",
        "a.md": "# ",
        "a.out": "Sud",
    }.items():
        run(capsys, "solve", SMALL, "-o", tmp_path / name)
        assert (tmp_path / name).read_text().startswith(start)
    run(capsys, "solve", SMALL, "--format", "json", "-o", tmp_path / "a.HTML")
    assert (tmp_path / "a.HTML").read_text().startswith("{")


def test_markdown_with_pictures(capsys, tmp_path):
    assert run(capsys, "solve", "--pictures", SMALL, "-o", tmp_path / "a.md").status == 0
    text = (tmp_path / "a.md").read_text()
    images = re.findall(r"!\[.*?\]\((.*)\)", text)
    assert len(images) > 1 and "```" not in text
    assert all((tmp_path / image).read_text().startswith("<svg") for image in images)


def test_a_sudoku_as_a_line():
    assert deduce.convert(CLASSIC, to="line") == CLASSIC
    large = blank("sudoku", 16)
    large["grid"][0] = " ".join(map(str, range(1, 17)))
    assert deduce.load(deduce.convert(large, to="line")).to_json()["grid"] == large["grid"]
