"""No input makes a reader do anything but give a puzzle or our own one-line error."""

import json

from formats_kit import SAMPLES, board, doc_examples, fpuzzles
from hypothesis import given, settings
from hypothesis import strategies as st

from deduce.core.errors import InputError
from deduce.formats import read_documents, read_puzzles, write_puzzle
from deduce.genres.catalogue import genres
from deduce.puzzles.examples import example

SEEDS = [text for text, _ in SAMPLES.values()] + doc_examples("text-format.md")
SEEDS += [
    f"{kind}\n{board(example(kind))}" for kind in ("arrow", "killer", "parquet", "underground")
]
SEEDS += [board(example("persistence-sums")), "Cave (5 points)\n  1 2\nA . 3\nB 2 .\n"]
PIECES = st.sampled_from(
    [*'\n\t ,;|-.:/#+*?=0129xo{}[]"<>²٣\0\x1b\ud800', "\n\n", "99999999999", "-1", ""]
) | st.sampled_from(sorted({f"{line}\n" for text in SEEDS for line in text.splitlines()}))
EDITS = st.lists(
    st.tuples(st.integers(0, 2000), st.sampled_from([0, 1, 2, 9, 2000]), PIECES),
    min_size=1,
    max_size=4,
)
GENRE = st.none() | st.sampled_from(sorted(genres()))
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 20)
    | st.sampled_from(["R1C1", "R1C2", "ratio", ""]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["cells", "cloneCells", "value", "region"]), inner)
    ),
    max_leaves=8,
)
QUICK = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def check(source, genre=None):
    entries = list(read_puzzles(source, genre))
    assert entries
    for entry in entries:
        if entry.puzzle:
            (again,) = read_puzzles(write_puzzle(entry.puzzle, "text") + "\n")
            assert again.puzzle, again.error
            assert again.puzzle.to_json().get("grid") == entry.puzzle.to_json().get("grid")
        else:
            assert isinstance(entry.error, InputError)
            assert str(entry.error).isprintable()


def damaged(text, edits):
    for place, length, piece in edits:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + length :]
    return text + "\n"


@QUICK
@given(st.text() | st.lists(PIECES).map("".join), GENRE)
def test_random_text(text, genre):
    check(f"{text}\n", genre)


@QUICK
@given(st.sampled_from(SEEDS), EDITS, GENRE)
def test_damaged_files(text, edits, genre):
    check(damaged(text, edits), genre)


@QUICK
@given(st.binary(max_size=40), st.sampled_from(["utf-8", "utf-16"]), st.sampled_from(SEEDS))
def test_damaged_bytes(tmp_path_factory, noise, encoding, text):
    path = tmp_path_factory.getbasetemp() / "damaged"
    content = text.encode(encoding)
    path.write_bytes(content[: len(noise)] + noise + content[len(noise) :])
    check(path)
    assert all(isinstance(value, dict | InputError) for _, value in read_documents(path))


@QUICK
@given(st.sampled_from(["size", "grid", "ratio", "clone", "negative", "title"]), JSON)
def test_wrong_types_in_fpuzzles(key, value):
    check(json.dumps(fpuzzles(**{key: value})))
