"""A program written against release 1.0.0. It runs in an empty folder, and prints `fine`."""

import csv
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import deduce

LINE = "..18.24...6..9..1.8.......91..985..6.4.3.7.8.9..426..17.......4.8..4..6...62.83.."
SMALL = ".1.....23.....3."

puzzle = deduce.load(LINE, genre="sudoku")
assert (puzzle.genre, puzzle.id, puzzle.title) == ("sudoku", None, None)
trace = deduce.solve(puzzle, max_tier=4, disable=["x-wing"], assume_unique=False, timeout=60)
assert (trace.status, trace.tier, trace.key) == ("solved", 3, None)
assert not (trace.solutions or trace.undecided or trace.clash) and len(trace.solution["grid"]) == 9
step = trace.steps[0]
assert step.technique and step.text and step.constraints and step.premises and step.conclusions
assert (step.tier, step.size, list(step.branches)) == (1, 0, [])

verdict = deduce.check(deduce.load_trace(json.dumps(trace.to_json())))
assert (
    verdict and verdict.valid and verdict.checked and (verdict.step, verdict.reason) == (None, None)
)
assert not (verdict.assume_unique or verdict.by_search or verdict.from_position)

rating = deduce.rate(puzzle)
assert (rating.tier, rating.tier_name, rating.hardest) == (3, "advanced", "skyscraper")
assert rating.score and rating.hardest_step and rating.bottlenecks and len(rating.profile) == 20
assert rating.techniques["skyscraper"] == 1

assert deduce.hint(puzzle, level=1).look and deduce.hint(puzzle, level=2).technique
assert deduce.hint(puzzle, why=step.conclusions[0]).status == "hint"
assert list(deduce.hint(puzzle.to_json() | {"position": ["r1c1=1"]}).mistakes) == ["r1c1=1"]

with ThreadPoolExecutor(1) as pool:
    first, second = deduce.rate_all([SMALL, "nonsense"], executor=pool, max_tier=3)
    (made,) = deduce.generate("masyu", size=(5, 5), tier=2, count=1, seed=1, executor=pool)
assert first.tier == 1 and isinstance(second, deduce.InputError) and isinstance(second, ValueError)
assert [each.tier for each in deduce.solve_all(deduce.load_all(json.dumps(made.to_json())))] == [2]
assert {"status", "tier", "redundant", "tier_without"} <= deduce.audit(SMALL).to_json().keys()


def command(words, status=0):
    done = subprocess.run([sys.executable, "-m", "deduce", *words.split()], capture_output=True)
    assert done.returncode == status, done.stderr
    return done.stdout.decode()


Path("bank.sdm").write_text(f"{LINE}\n{SMALL}\n")
command("solve bank.sdm --format json --max-tier 3 --disable x-wing --timeout 60 -o traces")
assert [json.loads(it)["valid"] for it in command("check traces --format json").splitlines()] == [
    True
] * 2
rows = list(csv.reader(command("rate bank.sdm --format csv").splitlines()))
assert [row[4] for row in rows] == ["tier", "3", "1"]
assert "Solution" in command("replay traces --format text --brief --boards none")
assert json.loads(command("generate sudoku --also no-touch --size 6 --tier 1 --seed 1"))["grid"]
command(f"solve {LINE} --max-tier 1", status=1)
print("fine")
