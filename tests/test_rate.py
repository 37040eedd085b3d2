import csv
import io
import json

import pytest
from kit import CLASSIC, SMALL, run

import deduce
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example


@pytest.mark.parametrize("kind", offered(styles=True))
def test_a_rating_agrees_with_the_walkthrough(kind):
    trace, rating = deduce.solve(example(kind)), deduce.rate(example(kind))
    assert rating.tier == trace.tier
    assert sum(rating.techniques.values()) == len(trace.steps)
    assert rating.hardest in {step.technique for step in trace.steps if step.tier == trace.tier}
    assert rating.score > 1
    assert all(0 <= bottleneck.progress < 1 for bottleneck in rating.bottlenecks)


def test_more_givens_make_a_lower_score():
    solution = "".join(deduce.solve(CLASSIC).solution["grid"]).replace(" ", "")
    scores = [deduce.rate(solution[:cut] + CLASSIC[cut:]).score for cut in (0, 36, 63, 81)]
    assert scores == sorted(set(scores), reverse=True)


def test_the_score_ignores_rotation_and_relabelling():
    turned = CLASSIC[::-1].translate(str.maketrans("123456789", "597382416"))
    assert deduce.rate(turned).score == deduce.rate(CLASSIC).score


def test_a_puzzle_without_one_solution_has_no_score(capsys):
    result = run(capsys, "rate", "." * 16, "11" + "." * 14, "--format", "json")
    found = [(line["status"], line["tier"], line["score"]) for line in result.lines]
    assert found == [("multiple", None, None), ("impossible", None, None)]
    assert result.status == 1


def test_one_puzzle_gets_its_reasons_and_several_a_histogram(capsys):
    alone = run(capsys, "rate", CLASSIC).out
    assert all(label in alone for label in ("Hardest", "Bottlenecks", "Techniques", "Difficulty"))
    assert "6 search" in run(capsys, "rate", CLASSIC, SMALL).out


def test_an_id_stays_text_in_csv(capsys):
    puzzle = json.dumps(deduce.load(CLASSIC).to_json() | {"id": '=SUM(1,"2")\x1b[31m'})
    (row,) = csv.DictReader(io.StringIO(run(capsys, "rate", puzzle, "--format", "csv").out))
    assert row["id"].startswith('\'=SUM(1,"2")')
    assert "\x1b" not in row["id"]
    assert row["status"] == "solved"


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_resume_finishes_an_interrupted_file(capsys, tmp_path, form):
    bank, out = tmp_path / "bank.sdm", tmp_path / "ratings"
    bank.write_text(f"{CLASSIC}\n{CLASSIC[::-1]}\n{CLASSIC[:80]}\n{CLASSIC}\n")
    arguments = "rate", bank, "--format", form, "-o", out
    run(capsys, *arguments)
    whole = out.read_bytes()
    for cut in (0, 10, len(whole) // 3, len(whole) - 5, len(whole)):
        out.write_bytes(whole[:cut])
        run(capsys, *arguments, "--resume")
        assert out.read_bytes() == whole
    bank.write_text(f"{CLASSIC[::-1]}\n{CLASSIC}\n")
    assert "not written for this input" in run(capsys, *arguments, "--resume").err
    assert out.read_bytes() == whole


@pytest.mark.parametrize("format", ["csv", "json", "table"])
def test_resume_leaves_another_file_alone_even_with_no_line_break(capsys, tmp_path, format):
    (notes := tmp_path / "notes").write_text("my only copy")
    result = run(capsys, "rate", SMALL, SMALL, "--format", format, "-o", notes, "--resume")
    assert (result.status, notes.read_text()) == (2, "my only copy")


def test_a_resumed_run_remembers_its_bad_lines(capsys, tmp_path):
    arguments = "rate", "no puzzle", SMALL, "--format", "csv", "-o", tmp_path / "ratings"
    assert run(capsys, *arguments).status == run(capsys, *arguments, "--resume").status == 2


def test_a_stream_is_answered_before_its_next_line_is_read(capsys, monkeypatch):
    class Feeder(io.StringIO):
        def readline(self, size=-1):
            assert not self.tell() or "tier" in capsys.readouterr().out
            return super().readline(size)

    monkeypatch.setattr("sys.stdin", Feeder(f"{CLASSIC}\n"))
    assert run(capsys, "rate", "-", "--format", "json").status == 0


def test_a_bank_is_sorted_and_picked_into_a_new_one(capsys, tmp_path):
    (bank := tmp_path / "bank.sdm").write_text(f"{CLASSIC}\n{'.' * 16}\n{SMALL}\n")
    rows = run(capsys, "rate", "--sort", bank, "--format", "json").lines
    assert [(row["number"], row["grade"]) for row in rows] == [
        (3, "medium"),
        (1, "very hard"),
        (2, None),
    ]
    for wish, line in {
        "--tier=2-": CLASSIC,
        "--score=0-5": SMALL,
        "--technique=skyscraper": CLASSIC,
    }.items():
        result = run(capsys, "rate", bank, wish, "-o", tmp_path / "new.sdm")
        assert (tmp_path / "new.sdm").read_text() == f"{line}\n" and "picked 1 of 3" in result.err
    result = run(capsys, "rate", CLASSIC, "--grade", "extreme", "-o", tmp_path / "none.sdm")
    assert result.status == 1 and not (tmp_path / "none.sdm").exists()
