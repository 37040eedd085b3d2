"""Text in which titles, links, grids, typed puzzles and other programs' files may be mixed.

Each line is the first of these that it can be: the signature of another program's file, a
heading, a field, a link, cells, or text. `sorting` tells the last two apart.
"""

import re
from collections.abc import Generator, Iterator

from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.formats import links, outside
from deduce.formats.aside import Aside
from deduce.formats.draft import SUDOKU, Draft, Scan, is_sudoku
from deduce.formats.printed import printout
from deduce.formats.prose import Prose
from deduce.formats.sorting import COMMENT_MARKS, Sort, is_cells, is_frame, pass_over, sort_of
from deduce.formats.source import Line
from deduce.formats.sudoku import line as one_line
from deduce.formats.typed import fields
from deduce.formats.typed.form import Form
from deduce.formats.typed.heading import Heading, doubt_about, heading_of, mentioned_rule
from deduce.genres import persistence
from deduce.genres.base import Preset

_WRAPPER = re.compile(
    r"(?:```|~~~)[`~]*[\w -]*|\[/?(?:code|spoiler|quote)(?:=.*)?\]|(?:</?(?:pre|code)>)+|sep=.",
    re.I,
)
_INLINE_WRAPPER = re.compile(r"\A\s*\[code\]|\[/code\]\s*\Z", re.I)
_QUOTE = re.compile(r"(?:> ?)+")
_BANK_LINE = re.compile(r"(?:\w{1,23}[ ,;\t]+)?[\d.]{81}(?:[\s,;#]|\Z)")
_CUT_LINE = re.compile(r"(?=.*\..*\.)[\d.]{10,80}")
_MAYBE_LINK = re.compile(r"[/:#?%]|^fpuz")


class MixedReader:
    def __init__(self, scan: Scan) -> None:
        self._scan, self._lines = scan, scan.lines
        self._prose = Prose(scan)
        self._form: Form | None = None
        self._pair: tuple[Form, list[Form]] | None = None
        self._section: tuple[str, ...] | None = None
        """The rules named by a heading that had nothing but a grid: they hold for the next too."""
        self._presets: tuple[Preset, ...] = ()
        self._doubt: InputError | None = None
        self._guesses: list[str] = []
        """Warnings that text may have named a genre. A heading settles them."""
        self._title = ""
        """The text above a grid that has no heading."""

    def is_idle(self) -> bool:
        """Whether a Sudoku line would mean here what it means in a file of its own."""
        pending = self._doubt or self._guesses or self._lines.warnings
        return not (self._form or self._pair or self._section or pending)

    def why_nothing(self) -> InputError:
        return self._prose.why_nothing()

    def read(self, line: Line) -> Iterator[Draft]:
        text = line.text
        if _BANK_LINE.match(text):
            yield from self._read_grid(line)
        elif _WRAPPER.fullmatch(text):
            self._scan.bank = ""
        elif outside.is_janko_header(text):
            self._lines.put_back(Line(line.number, "begin"), line)
        elif _QUOTE.match(line.raw):
            self._unquote(line)
        elif _INLINE_WRAPPER.search(text[-40:]) or _INLINE_WRAPPER.match(text):
            self._lines.put_back(Line(line.number, _INLINE_WRAPPER.sub("", text)))
        elif captioned := printout.halves(line, self._lines):
            opens = captioned[0] == "A" and self._waiting(line).rules != (persistence.ID,)
            self._lines.put_back(*[Line(line.number, persistence.ID)] * opens, *captioned[1])
        elif name := self._outside_format(line):
            genre = self._named_genre()
            yield from self.finish()
            self._scan.bank = ""
            yield from outside.read(name, line, self._lines, genre)
        elif not (yield from self._read_typed(line)):
            yield from self._read_prose(line)

    def finish(self) -> Iterator[Draft]:
        """Hand over the typed puzzle in hand, as something else starts or the source ends."""
        if self._form and self._doubt:
            self._form.doubt = self._doubt
        self._warn(self._form or Form(Line(0, ""), ()))
        yield from self._close_form()
        yield from self._close_pair()

    def _warn(self, form: Form) -> None:
        """What has been passed over since the last puzzle is this one's concern."""
        form.warnings += self._lines.warnings
        self._lines.warnings = []

    def _unquote(self, line: Line) -> None:
        """Put a passage quoted in an email or a forum post back, without its marks."""
        passage = [line]
        while _QUOTE.match(self._lines.adjoining().raw):
            passage.append(next(self._lines))
        self._lines.put_back(*(Line(at, _QUOTE.sub("", raw, count=1)) for at, raw in passage))

    def _outside_format(self, line: Line) -> str | None:
        if name := outside.format_of(line, self._lines):
            return name
        # In a typed puzzle, two numbers on a line may be column clues, or a narrow row.
        form = self._waiting(line)
        is_typed = form.heading and (form.heading.size or form.notation.outside)
        if is_typed or self._pair or form.has_fields or line.raw.startswith("   "):
            return None
        return "puzzlekit" if outside.is_puzzlekit(line, self._lines, self._named_genre()) else None

    def _named_genre(self) -> str | None:
        heading = self._waiting(Line(0, "")).heading
        return heading.rules[0] if heading else self._scan.genre

    def _read_typed(self, line: Line) -> Generator[Draft, None, bool]:
        """Read a heading, a field, a link or a grid, and say whether the line was one."""
        text = line.text
        if heading := heading_of(text):
            yield from self._read_heading(line, heading)
            return True
        field = fields.split_field(line)
        if field and (self._form or self._waiting(line)).has_key(field[0]):
            yield from self._read_field(line, *field)
            return True
        if text.startswith(COMMENT_MARKS):
            sort = sort_of(line, self._waiting(line).notation, self._lines.adjoining())
            if sort is Sort.COMMENT and not one_line.is_damaged_at_start(text):
                return False
        elif _MAYBE_LINK.search(text) and (draft := self._read_link(line)):
            yield from self.finish()
            self._scan.bank = "text"
            yield draft
            return True
        return (yield from self._read_grid(line))

    def _default_rules(self) -> tuple[str, ...]:
        return (self._scan.genre or SUDOKU,)

    def _waiting(self, line: Line) -> Form:
        """The form that waits for its grid, or else a fresh one."""
        if self._form and not self._form.has_grid:
            return self._form
        return Form(
            line, self._section or self._default_rules(), self._presets * bool(self._section)
        )

    def _open(self, form: Form) -> Iterator[Draft]:
        if form is not self._form:
            yield from self._close_form()
            if self._pair and len(self._pair[1]) == 2:
                yield from self._close_pair()
            self._form = form

    def _close_form(self) -> Iterator[Draft]:
        form, self._form = self._form, None
        if not form:
            return
        if form.rules[0] == persistence.ID:
            self._pair = form, []
        elif self._pair and not form.is_only_a_title():
            self._pair[1].append(form)
        elif not form.is_only_a_title():
            yield form.draft()

    def _close_pair(self) -> Iterator[Draft]:
        if self._pair:
            (pair, halves), self._pair = self._pair, None
            yield pair.draft(halves)

    def _read_heading(self, line: Line, heading: Heading) -> Iterator[Draft]:
        self._scan.bank, self._doubt, self._section, self._guesses = "", None, None, []
        self._presets = ()
        form = self._waiting(line)
        if not form.accepts(heading):
            form = Form(line, heading.rules)
        self._warn(self._form or form)
        yield from self._open(form)
        if heading.rules == (persistence.ID,):
            yield from self._close_pair()
        form.set_heading(heading, self._scan.genre)

    def _read_field(self, line: Line, key: str, raw: str) -> Iterator[Draft]:
        self._scan.bank = ""
        form = self._form
        if not form or (form.has_grid and self._starts_next(form, key, line)):
            form = self._waiting(line)
            yield from self._open(form)
        if form.heading:
            self._section = None
        try:
            form.add_field(key, raw, line, self._lines)
        except InputError as error:
            form.fail(error, line)
        self._warn(form)

    def _starts_next(self, form: Form, key: str, line: Line) -> bool:
        """Whether a field under a grid is rather the first line of the next puzzle."""
        if key not in fields.METADATA:
            return False
        below = self._lines.adjoining()
        leads = heading_of(below.text) or is_cells(below, form.notation, line)
        return key in form.data or bool(leads and self._scan.after_blank)

    def _read_link(self, line: Line) -> Draft | None:
        aside = Aside()
        form = self._waiting(line)
        genre, *also = rules = form.rules
        try:
            data = links.read(
                line.text, aside, rules * bool(self._scan.genre or rules != (SUDOKU,))
            )
            if data and data["genre"] == SUDOKU and is_sudoku(genre):
                self._section, self._presets = self._section or rules, form.presets
                data = form.with_presets(data | {"genre": genre} | ({"also": also} if also else {}))
        except InputError as error:
            return Draft(line.number, error)
        return Draft(line.number, data, aside) if data else None

    def _read_grid(self, line: Line) -> Generator[Draft, None, bool]:
        form = self._waiting(line)
        is_bank_line = bool(_BANK_LINE.match(line.text))
        if is_bank_line and form is not self._form and not is_sudoku(form.rules[0]):
            form = Form(line, self._default_rules())
        if form.rules[0] == persistence.ID:
            return False
        self._scan.bank, bank = "text", self._scan.bank
        try:
            found = one_line.read(line, self._lines) if is_bank_line else self._take(form, line)
            if not found:
                self._scan.bank = bank
                return False
            if is_bank_line:
                self._scan.full_line = line.number
            elif self._scan.bank and self._is_among_full_lines(line):
                self._lines.warnings += one_line.doubts_among_full_lines(found)
            form.set_grid(found)
        except InputError as error:
            form.fail(error, line)
        form.has_grid, form.doubt, form.is_drawn = True, self._doubt, not self._scan.bank
        if "://" in line.text and not (is_bank_line or self._scan.genre):
            form.doubt = mentioned_rule(line.text) or form.doubt
        if form.is_drawn and not (form.heading or self._section or self._scan.genre):
            form.assume_sudoku(self._title)
        if form is not self._form and self._title:
            form.notes.add(self._title)
        form.warnings += self._guesses
        self._title, self._guesses = "", []
        self._warn(form)
        yield from self._open(form)
        if form.heading and not (self._pair or form.has_fields):
            is_usual = form.rules == self._default_rules() and not form.presets
            self._section, self._presets = None if is_usual else form.rules, form.presets
        if not self._scan.bank:
            self._doubt = None
        elif not (form.heading or form.has_fields):
            yield from self._close_form()
        return True

    def _take(self, form: Form, line: Line) -> Json | None:
        self._scan.bank = ""
        if found := form.take_printed(line, self._lines):
            return found
        self._scan.bank = "text"
        if found := form.take_one_line(line, self._lines):
            return found
        if _CUT_LINE.fullmatch(line.text) and self._scan.full_line == line.number - 1:
            following = self._lines.adjoining().text
            if not following or _BANK_LINE.match(following):
                return one_line.of_cells(line.text)
        self._scan.bank = ""
        return form.take_grid(line, self._lines)

    def _is_among_full_lines(self, line: Line) -> bool:
        if self._scan.full_line == line.number - 1:
            return True
        # Only the first line looks ahead, so that a stream of small puzzles is not held up.
        return not self._scan.found and bool(_BANK_LINE.match(self._lines.adjoining().text))

    def _read_prose(self, line: Line) -> Iterator[Draft]:
        text, form = line.text, self._form
        doubt = None if self._scan.genre else mentioned_rule(text)
        is_comment = text.startswith(COMMENT_MARKS)
        if not text.strip(",;") or is_frame(text):
            return
        if form and not is_comment and form.add_text(line, self._scan.after_blank):
            return
        if not is_comment and (fault := self._prose.fault(line)):
            yield from self.finish()
            raise fault
        if not (is_comment and _BANK_LINE.match(text.lstrip("#/ "))):
            pass_over(line, (form or self._waiting(line)).notation, self._lines)
        if form and (not form.has_grid or not self._scan.after_blank):
            self._warn(form)
        if is_comment:
            self._guesses = [str(doubt)] if doubt else self._guesses
            return
        self._doubt, self._title = doubt or self._doubt, text
        if not (doubt or self._named_genre()):
            guess = doubt_about(text, self._section[0] if self._section else None)
            self._guesses = [guess] if guess else self._guesses
