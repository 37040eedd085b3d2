"""Say whether a draft is unique and how hard, which clues it can spare, and what it lacks."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial

import deduce
from deduce.auditing import Audit, Suggestion
from deduce.cli import arguments
from deduce.cli.output import opened
from deduce.cli.streaming import Batch
from deduce.formats import Entry
from deduce.puzzles.modelling import set_up
from deduce.render import summary
from deduce.render.diagram import Diagram
from deduce.render.scene import position_scene
from deduce.render.story import Illustration, Paragraph, Passage
from deduce.render.text import write_passages
from deduce.rules.kit.words import capitalised, listing
from deduce.story.outline import in_a_sentence
from deduce.story.regions import located, region

EXAMPLES = """
deduce audit --example sudoku
deduce audit draft.txt --timeout 60
deduce audit drafts.jsonl --format json
"""
MOST_LISTED = 40


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    arguments.add_output(parser, "text", "json")
    arguments.add_timeout(parser)
    arguments.add_workers(parser)


def run(options: Namespace) -> int:
    with opened(options.output, options.inputs) as out:
        batch = Batch(partial(_audit, options.timeout), arguments.entries_of(options), options)
        for index, report in enumerate(batch.results(out, options.format == "json")):
            if report.status != "solved" or not report.complete:
                batch.unwelcome()
            if options.format == "json":
                print(json.dumps(report.to_json()), file=out)
            else:
                out.write("\n" * (index > 0))
                write_passages(_passages(report), out)
    return batch.status


def _audit(timeout: float | None, entry: Entry) -> Audit:
    return deduce.audit(arguments.puzzle_in(entry), timeout=timeout)


def _passages(report: Audit) -> Iterator[Passage]:
    trace = report.trace
    yield Paragraph("title", summary.title_of(trace.puzzle))
    if report.status == "solved":
        yield from _unique(report)
    elif report.status == "multiple":
        yield from _ambiguous(report)
    else:
        yield Paragraph("field", summary.OUTCOMES[report.status], "Result")
    if report.status == "impossible":
        yield Paragraph("field", summary.clash_sentence(trace), "Clash")
    elif not report.complete and report.status != "timeout":
        yield Paragraph("field", "The audit was cut short, so these lists may have gaps.", "Note")


def _unique(report: Audit) -> Iterator[Passage]:
    trace = report.trace
    level = report.grade, summary.tier_name(report.tier or 1)
    yield Paragraph("field", "Exactly one solution.", "Result")
    yield Paragraph("field", "; ".join(filter(None, level)).capitalize(), "Difficulty")
    for number in report.break_in:
        step = trace.steps[number - 1]
        text = f"Step {number}, {summary.step_heading(trace, step)}. {step.text}"
        yield Paragraph("field", text, "Break-in")
    if not report.break_in:
        yield Paragraph("field", "None needed: every step is basic.", "Break-in")
    if report.grade:
        yield Paragraph("field", _effort(report), "Effort")
    for index, each in enumerate(report.easier):
        yield Paragraph("field", f"Tier {each.tier} with {_spelled(each)}", "Easier" * (not index))
    if report.complete and not report.easier and report.tier != 1:
        yield Paragraph("field", "No single clue was found that lowers the tier.", "Easier")
    if report.complete and not report.harder:
        yield Paragraph("field", "No single clue can go and raise the tier.", "Harder")
    if not report.redundant:
        text = "None: every clue is needed." if report.complete else "None found."
        yield Paragraph("field", text, "Redundant")
        return
    spare = f"{len(report.redundant)} clue{'s' * (len(report.redundant) != 1)}"
    yield Paragraph("field", f"{spare}. Any one can go, but perhaps not two together.", "Redundant")
    for tier in sorted(set(report.redundant.values()), key=lambda tier: tier or 0):
        clues = [clue for clue, after in report.redundant.items() if after == tier]
        label = "Stays" if tier == report.tier else "Harder" if tier else "Perhaps"
        after = f"Tier {tier}" if tier else "Not rated in time"
        yield Paragraph("field", f"{after} without any one of {', '.join(clues)}", label)


def _effort(report: Audit) -> str:
    if not (lump := report.lump):
        return "Spread over the solve."
    trace = report.trace
    steps = [trace.steps[number - 1] for number in lump.steps]
    when = " to ".join(dict.fromkeys(f"{done:.0%}" for done in (lump.start, lump.stop)))
    where = located(region(set_up(trace.puzzle).model, steps, "several places"))
    names = listing(dict.fromkeys(in_a_sentence(trace, step.technique) for step in steps))
    numbers = f"step{'s' * bool(steps[1:])} {listing(map(str, lump.steps))}"
    return f"Lumped: {lump.share:.0%} of it comes {when} of the way, {where} ({names}; {numbers})."


def _ambiguous(report: Audit) -> Iterator[Passage]:
    trace, count = report.trace, report.solution_count
    yield Paragraph("field", f"{count} solutions." if count else "Several solutions.", "Result")
    written = [fact for fact in report.forced if not fact.endswith("=off")]
    yield Paragraph("field", _some(written) or "Nothing beyond the givens.", "Forced")
    yield Paragraph("field", _some(report.undecided), "They differ")
    scene = position_scene(Diagram(trace.puzzle, report.forced), trace, 0, report.undecided)
    yield Illustration(scene, "What is forced. The solutions differ at the marked places.", True)
    if report.suggestions:
        yield Paragraph("heading", "Any one of these makes it unique")
        for each in report.suggestions:
            yield Paragraph(
                "text", f"{capitalised(_spelled(each))}: {summary.tier_name(each.tier or 1)}"
            )
    else:
        yield Paragraph("text", "No single clue was found that makes it unique.")


def _some(names: Sequence[str]) -> str:
    rest = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + rest


def _spelled(suggestion: Suggestion) -> str:
    place, clue = suggestion[:2]
    if isinstance(clue, dict):
        clue = " ".join(f"{label}={count}" for label, count in clue.items())
    elif isinstance(clue, list):
        clue = " ".join(map(str, clue or [0]))
    if "-" in place:
        return f"a {clue} dot at {place}" if clue in ("black", "white") else f"{clue} at {place}"
    return f"{clue} {'for' if ' ' in place else 'at'} {place}"
