import io
import json
import re
from itertools import pairwise

import pytest
from kit import run

import deduce
from deduce.curriculum import genres_by_technique
from deduce.genres import catalogue
from deduce.genres.persistence import PAIRS
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of
from deduce.rules.lookup import find_technique
from deduce.rules.registry import techniques
from deduce.teaching.lessons import Lesson, course, course_for, is_saved, lesson_on, moment_in
from deduce.teaching.store import FOLDER, shelf_of

IN_USE = [technique for technique, genres in genres_by_technique().items() if genres]


@pytest.mark.parametrize("technique", IN_USE, ids=lambda technique: technique.id)
def test_every_technique_has_a_lesson_that_uses_it_and_holds(technique):
    assert is_saved(technique), f"run: python -m tools.lessons {technique.id}"
    lesson = lesson_on(technique)
    assert technique.summary
    assert technique.argument
    assert lesson.example.position.puzzle != lesson.practice[0].position.puzzle
    for showing in (lesson.example, lesson.practice[0]):
        assert_shows(showing.excerpt(), technique)


@pytest.mark.parametrize(
    "name", ["naked-single", "corner", "unique-rectangle", "x-chain", "full-cell", "trap", "twins"]
)
def test_a_lesson_as_a_trace_is_a_whole_solve(name):
    trace = lesson_on(technique := find_technique(name)).trace
    assert trace.status == "solved"
    assert_shows(trace, technique)


def assert_shows(trace, technique):
    step = trace.steps[moment_in(trace) - 1]
    assert (step.technique, step.tier) == (technique.id, technique.tier)
    assert deduce.check(trace).reason is None


@pytest.mark.parametrize("genre", [*catalogue.genres(), *PAIRS])
def test_a_course_keeps_to_puzzles_whose_rules_its_learner_knows(genre):
    found = catalogue.find(genre)
    kin = {found.family, genre} if found else {"persistence", *PAIRS[genre]}
    spots = [spot for spots in shelf_of(genre).values() for spot in spots]
    assert spots, f"run: python -m tools.lessons {genre}"
    assert {grids_of(deduce.load(spot.puzzle))[-1].genre.id for spot in spots} <= kin


@pytest.mark.parametrize(
    "genre", ["masyu", "railway", "cave", "yin-yang", "tiger", "underground", "slitherlink"]
)
def test_a_course_is_whole_and_in_its_genre(genre):
    lessons = course(genre)
    assert [lesson.technique for lesson in lessons] == course_for(genre)
    for lesson in lessons:
        assert lesson.practice
        assert {it.position.puzzle.genre for it in (lesson.example, *lesson.practice)} == {genre}
    assert sum(len(lesson.practice) >= 3 for lesson in lessons) >= 5


def test_a_position_that_has_gone_stale_is_found_again_or_passed_over():
    technique = find_technique("x-wing")
    spot = shelf_of("sudoku")["x-wing"][0]
    stale = [spot._replace(puzzle={"genre": "sudoku"}), spot._replace(known=10_000)]
    lesson = Lesson(technique, stale)
    assert lesson.example.excerpt().steps[-1].technique == "x-wing"
    assert not lesson.practice


def test_no_lesson_outlives_its_technique():
    for path in FOLDER.glob("*.json"):
        assert shelf_of(path.stem).keys() <= {each.id for each in course_for(path.stem)}


def test_every_name_of_a_technique_leads_to_it():
    for technique in techniques():
        assert find_technique(technique.id) is technique
        assert find_technique(technique.name.upper()) is technique


def test_a_lesson_explains_shows_and_sets_practice(capsys):
    text = run(capsys, "teach", "X", "Wing").out
    assert all(part in text for part in ("What to look for", "Why it works", "Practice"))
    assert len(run(capsys, "teach", "x-wing", "--answer").out) > len(text)


def test_a_typo_gets_a_suggestion(capsys):
    result = run(capsys, "teach", "swordfsh")
    assert result.status == 2
    assert "did you mean 'swordfish'" in result.err


@pytest.fixture
def short_courses(monkeypatch):
    monkeypatch.setattr("deduce.teaching.lessons.course_for", lambda it: course_for(it)[:3])


def test_a_course_is_a_site_whose_links_all_work(capsys, tmp_path, short_courses):
    assert (
        run(capsys, "teach", "--genre", "yin-yang", "--format", "html", "-o", tmp_path).status == 0
    )
    pages = {path.name: path.read_text() for path in tmp_path.iterdir()}
    listed = re.findall(r'href="([\w-]+)\.html"', pages["index.html"])
    assert listed == [technique.id for technique in course_for("yin-yang")[:3]]
    for text in pages.values():
        assert set(re.findall(r'href="([\w-]+\.html)"', text)) <= pages.keys()
    for name, following in pairwise(listed):
        assert f'href="{following}.html"' in pages[f"{name}.html"].partition("<footer>")[2]


@pytest.mark.parametrize(
    ("name", "technique"),
    [
        ("Obvious Pairs", "naked-pair"),
        ("last remaining cell", "hidden-single"),
        ("white circle", "white-pearl"),
        ("unique rectangle type 1", "unique-rectangle"),
        ("Unique Rectangle Type 6", "unique-rectangle"),
    ],
)
def test_other_sites_names_are_known(name, technique):
    assert find_technique(name).id == technique


def test_a_word_of_several_names_suggests_them_and_no_word_suggests_none(capsys):
    assert "'hidden-single' or 'naked-single'" in run(capsys, "teach", "single").err
    assert "did you mean" not in run(capsys, "teach", "!!").err


def test_a_genre_by_any_name_gives_its_course(capsys, short_courses):
    lessons = run(capsys, "teach", "--genre", "yin-yang", "--format", "json")
    assert [json.loads(it)["puzzle"]["genre"] for it in lessons.out.splitlines()] == [
        "yin-yang"
    ] * 3
    assert run(capsys, "teach", "Yin Yang", "--format", "json") == lessons
    listed = run(capsys, "techniques", "--genre", "cave")
    assert run(capsys, "techniques", "--genre", "corral") == listed


def flat(text):
    return " ".join(text.split())


def test_the_answer_names_every_instance(capsys):
    text = flat(run(capsys, "teach", "black-pearl", "--answer").out)
    for showing in lesson_on(find_technique("black-pearl")).practice:
        marked = showing.position.puzzle.to_json() | {"position": list(showing.position.marks)}
        moves = deduce.moves(marked, technique="black-pearl").moves
        assert moves and all(move.text in text for move in moves)


def test_a_terminal_judges_picks_until_one_is_right(capsys, monkeypatch):
    judge = lesson_on(find_technique("black-pearl")).practice[0].judge()
    step = judge.sought[-1].step()
    right = step.conclusions[0]
    wrong = right.replace("=on", "=off") if "=on" in right else right.replace("=off", "=on")
    typed = io.StringIO(f"banana\n{wrong}\n{right}\n")
    monkeypatch.setattr(typed, "isatty", lambda: True, raising=False)
    monkeypatch.setattr("sys.stdin", typed)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    text = flat(re.sub(r"\x1b\[[\d;]*m", "", run(capsys, "teach", "black-pearl").out))
    said = ["not understood", "not so", "Right: Black pearl.", step.text, "Just as right"]
    assert [text.index(part) for part in said] == sorted(text.index(part) for part in said)


@pytest.fixture
def own(tmp_path):
    """A teacher's puzzle, and its trace, in files."""
    trace = deduce.solve(example("masyu"))
    (tmp_path / "puzzle.json").write_text(json.dumps(trace.puzzle.to_json()))
    (tmp_path / "trace.json").write_text(json.dumps(trace.to_json()))
    return trace


@pytest.mark.parametrize("file", ["puzzle.json", "trace.json"])
def test_a_teacher_chooses_steps(capsys, tmp_path, own, file):
    asked = "--steps", "2,4-5", "--practice", "7", "--title", "Week 1"
    text = flat(run(capsys, "teach", "--from", tmp_path / file, *asked).out)
    assert text.startswith("Week 1")
    shown = [number for number, step in enumerate(own.steps[:8], 1) if step.text in text]
    assert shown == [2, 4, 5]
    assert "Step 7: practice" in text


def test_a_teacher_chooses_a_technique_and_gets_pictures(capsys, tmp_path, own):
    first = next(step for step in own.steps if step.technique == "black-pearl")
    asked = "--from", tmp_path / "trace.json", "--format", "markdown"
    assert run(capsys, "teach", "black-pearl", *asked, "-o", tmp_path / "my lesson.md").status == 0
    text = (tmp_path / "my lesson.md").read_text()
    assert first.text in text and "Why it works" in text
    pictures = re.findall(r"!\[.*\]\((.*)\)", text)
    assert len(pictures) == 1 + text.count(": practice") > 1
    for address in pictures:
        assert (tmp_path / address.replace("%20", " ")).read_text().startswith("<svg")
    assert "```text" in run(capsys, "teach", "black-pearl", *asked).out


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (["--steps", "999"], "there is no step 999"),
        (["--steps", "5-3"], "expected steps such as"),
        (["x-wing"], "no use for x-wing; its solve uses black-pearl"),
        (["--format", "json"], "text, markdown or html"),
    ],
)
def test_a_lesson_that_cannot_be_made_says_why(capsys, tmp_path, own, asked, cause):
    result = run(capsys, "teach", *asked, "--from", tmp_path / "trace.json")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_a_puzzle_with_no_solution_is_not_taught(capsys):
    assert "has no solution" in run(capsys, "teach", "--from", "11" + "." * 14).err


def test_a_false_trace_is_not_taught(capsys, tmp_path, own):
    own.steps[0].constraints = []
    (tmp_path / "trace.json").write_text(json.dumps(own.to_json()))
    assert "does not hold" in run(capsys, "teach", "--from", tmp_path / "trace.json").err
