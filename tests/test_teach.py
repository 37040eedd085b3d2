import re

import pytest
from kit import run

import deduce
from deduce.curriculum import genres_by_technique
from deduce.rules.lookup import find_technique
from deduce.rules.registry import techniques
from deduce.teaching.lessons import course_for, is_saved, lesson_on, moment_in
from deduce.teaching.store import FOLDER, shelf_of

IN_USE = [technique for technique, genres in genres_by_technique().items() if genres]


@pytest.mark.parametrize("technique", IN_USE, ids=lambda technique: technique.id)
def test_every_technique_has_a_lesson_that_uses_it_and_holds(technique):
    assert is_saved(technique), f"run: python -m tools.lessons {technique.id}"
    lesson = lesson_on(technique)
    assert technique.summary
    assert technique.argument
    assert lesson.trace.status == "solved"
    assert lesson.trace.puzzle != lesson.practice[0].position.puzzle
    for trace in (lesson.trace, lesson.practice[0].excerpt()):
        step = trace.steps[moment_in(trace) - 1]
        assert (step.technique, step.tier) == (technique.id, technique.tier)
        assert deduce.check(trace).reason is None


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


def test_a_course_is_a_site_whose_links_all_work(capsys, tmp_path):
    assert (
        run(capsys, "teach", "--genre", "yin-yang", "--format", "html", "-o", tmp_path).status == 0
    )
    pages = {path.name: path.read_text() for path in tmp_path.iterdir()}
    listed = re.findall(r'href="([\w-]+)\.html"', pages["index.html"])
    assert listed == [technique.id for technique in course_for("yin-yang")]
    for text in pages.values():
        assert set(re.findall(r'href="([\w-]+\.html)"', text)) <= pages.keys()


@pytest.mark.parametrize(
    ("name", "technique"),
    [
        ("Obvious Pairs", "naked-pair"),
        ("last remaining cell", "hidden-single"),
        ("white circle", "white-pearl"),
        ("unique rectangle type 1", "unique-rectangle"),
    ],
)
def test_other_sites_names_are_known(name, technique):
    assert find_technique(name).id == technique


def test_a_word_of_several_names_suggests_them_and_no_word_suggests_none(capsys):
    assert "'hidden-single' or 'naked-single'" in run(capsys, "teach", "single").err
    assert "did you mean" not in run(capsys, "teach", "!!").err


def test_a_genre_by_any_name_gives_its_course(capsys):
    course = run(capsys, "teach", "--genre", "yin-yang", "--format", "json")
    assert course.status == 0
    assert run(capsys, "teach", "Yin Yang", "--format", "json") == course
    listed = run(capsys, "techniques", "--genre", "cave")
    assert run(capsys, "techniques", "--genre", "corral") == listed
