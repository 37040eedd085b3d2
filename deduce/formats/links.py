"""Finds a link in a line, and reads it or says what to paste instead. Nothing is fetched."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.formats.aside import Aside
from deduce.formats.source import PICTURE_ADVICE

_EXPORT = "open it in a browser, export the full f-puzzles link (with ?load=) and paste that"

_PAD = r"(?:sudokupad\.app|crackingthecryptic\.com|sudokupad\.svencodes\.com)"
_PENPA = re.compile(r"penpa-edit|[#?]m=(?:edit|solve)&(?:amp;)?p=", re.I)
_FPUZZLES = re.compile(
    rf"(?:f-puzzles\.com/?\?(?:\S{{0,200}}?&)?load=|(?:^|{_PAD}\S{{0,200}}?[/=])fpuz(?:zles)?+)"
    r"(?=\S)(.*)",
    re.I,
)
_PAD_FORMAT = re.compile(rf"{_PAD}\S{{0,200}}?[/=](scl|ctc|scf)(?=[\w+/%]{{14}}[^-])(.*)")
_SHORT = re.compile(rf"f-puzzles\.com/?\?id=|\b(?:tinyurl\.com|bit\.ly|t\.co|{_PAD})/\S", re.I)
_PUZZLINK = re.compile(r"(?:/p|/p\.html|/rules\.html|puzz\.link/?|pzv\.jp/?)\?(.*)", re.I)
_BARE_PUZZLINK = re.compile(r"[a-z_]+(?:/[a-z][^/\s]*)?/\d+/\d+/\S*", re.I)
_TATHAM = re.compile(r"(\w{1,20})\.html#(\d\S*)")
_BARE_TATHAM = re.compile(
    r"\d+(?:x\d+|x?j)[a-z\d]*(?::|#|%3A|%23)[\w,%]+|\d+(?:d\w)?:\d*(?:/\d*){3,}(?:,\w*)?", re.I
)
_SUDOKUWIKI = re.compile(r"(?:sudokuwiki\.org|scanraid\.com)/(\w{1,40})\.\w{3,4}\?(\S+)", re.I)
_COACH = re.compile(r"sudoku\.coach/[a-z-]{2,5}/(play|solver|construct|s)/([\w.]+)", re.I)
_ADDRESS = re.compile(r"(?:https?://|www\.|data:image/)\S+", re.I)


def read(text: str, aside: Aside, wanted: Sequence[str] = ()) -> Json | None:
    """The puzzle of the link or game ID in this line, or None if it has neither.

    `wanted` are the genres that the user has named, for a link that is only a drawing.
    """
    if found := _PENPA.search(text):
        from deduce.formats.penpa import reading

        return reading.read(text[found.start() :], wanted, aside)
    if (found := _FPUZZLES.search(text)) and (found.start() or "N4" in text[:10]):
        from deduce.formats import fpuzzles

        return fpuzzles.read_data(unquote(found[1]), aside)
    if found := _PAD_FORMAT.search(text):
        from deduce.formats import sudokupad

        return sudokupad.read_link(found[1], unquote(found[2]), aside)
    if _SHORT.search(text):
        raise InputError(
            f"a short link keeps its puzzle on a server, and deduce works offline; {_EXPORT}"
        )
    if found := _COACH.search(text):
        return _read_coach(found[1], found[2])
    if found := _SUDOKUWIKI.search(text):
        from deduce.formats import sudokuwiki

        return sudokuwiki.read(found[1], unquote(found[2]))
    if found := _PUZZLINK.search(text):
        return _read_puzzlink(unquote(found[1]), aside)
    if _BARE_PUZZLINK.fullmatch(text):
        from deduce.formats.puzzlink import kinds

        return _read_puzzlink(text, aside) if text.split("/")[0] in kinds() else None
    if (found := _TATHAM.search(text)) or _BARE_TATHAM.fullmatch(text.strip('"')):
        from deduce.formats import tatham

        game, game_id = found.groups() if found else (None, text.strip('"'))
        if not found or re.search(":|#|%3A|%23", game_id, re.I):
            return tatham.read_id(unquote(game_id).rstrip(".)>]\"'"), game)
    return None


def advice(text: str) -> str | None:
    """What to do about a web address that holds no puzzle, if the line is one."""
    if not _ADDRESS.fullmatch(text):
        return None
    if re.search(r"\.(?:png|jpe?g|gif|webp|svg|pdf)\b|^data:", text, re.I):
        return f"this links to an image or a PDF, and {PICTURE_ADVICE}"
    if "janko.at" in text.lower():
        return (
            "a janko.at address holds no puzzle, and deduce works offline; save the page as a file"
        )
    return (
        "this address holds no puzzle that deduce knows, and deduce works offline; "
        "paste a puzz.link, Penpa+ or SudokuPad link, or type the grid"
    )


def _read_coach(page: str, code: str) -> Json:
    from deduce.formats.sudoku import line

    advice = "open it, and share the grid as 81 digits"
    if page == "s":
        raise InputError(f"a short link keeps its puzzle on a server; {advice}")
    if not re.fullmatch(r"[\d.]+", code):
        raise InputError(f"sudoku.coach's own code, which may hold variants, is not read; {advice}")
    return line.of_cells(code)


def _read_puzzlink(query: str, aside: Aside) -> Json:
    from deduce.formats import puzzlink, pzprv3

    query = re.sub(r"^(?:\w+=\w*&)+", "", query)
    if query.lower().startswith("pzprv3"):
        return pzprv3.read_joined(query if " " in query else query.replace("_", " "), aside)
    return puzzlink.read(query)
