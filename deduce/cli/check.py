"""Prove every step of saved traces again, from the rules' definitions and the cited premises."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import deduce
from deduce.cli import arguments
from deduce.cli.output import opened
from deduce.cli.streaming import Batch
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.core.results import Verdict
from deduce.formats import read_documents
from deduce.render.summary import inert
from deduce.rules.kit.words import listing

EXAMPLES = """
deduce check trace.json
deduce solve bank.sdm --format json | deduce check - --format json
"""


class Document(NamedTuple):
    place: str
    data: Json | InputError


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_traces(parser)
    tiers = "also confirm that each step is made by the technique that it names, at its tier"
    parser.add_argument("--tiers", action="store_true", help=tiers)
    arguments.add_output(parser, "text", "json")
    arguments.add_workers(parser)


def run(options: Namespace) -> int:
    batch = Batch(partial(_check, options.tiers), _documents(options.inputs), options)
    with opened(options.output, options.inputs) as out:
        for place, verdict in batch.results(out, options.format == "json"):
            if not verdict.valid:
                batch.unwelcome()
            if options.format == "json":
                print(json.dumps(verdict.to_json()), file=out)
            else:
                print(inert(f"{place}: {_sentence(verdict)}"), file=out)
    return batch.status


def _documents(sources: Sequence[str]) -> Iterator[Document]:
    for source in sources:
        yield from map(Document._make, read_documents(source))


def _check(tiers: bool, document: Document) -> tuple[str, Verdict]:
    if isinstance(document.data, InputError):
        raise document.data
    try:
        return document.place, deduce.check(document.data, tiers=tiers)
    except InputError as error:
        raise error.at(document.place) from None


def _sentence(verdict: Verdict) -> str:
    if not verdict.valid:
        where = f"step {verdict.step}" if verdict.step else "the ending"
        return f"NOT VALID: {where} fails: {verdict.reason}"
    notes = [f"valid, {verdict.checked} step{'s' * (verdict.checked != 1)} proved"]
    notes.append("tiers confirmed" if verdict.tiers else "tiers not checked (see --tiers)")
    if verdict.by_search:
        notes.append(
            f"checked by search: step {listing(verdict.by_search, most=verdict.checked + 1)}"
        )
    if verdict.assume_unique:
        steps = listing(verdict.assume_unique, most=verdict.checked)
        notes.append(f"assuming a unique solution: step {steps}")
    if verdict.from_position:
        notes.append("assuming the marks of its starting position")
    return "; ".join(notes)
