"""Puzzles as people hold them: files, pasted text and links, told apart by their content."""

from deduce.formats.reading import Entry, read_puzzles
from deduce.formats.source import read_text
from deduce.formats.strict_json import read_documents
from deduce.formats.writing import write_puzzle

__all__ = ["Entry", "read_documents", "read_puzzles", "read_text", "write_puzzle"]
