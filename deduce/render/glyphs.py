"""The characters that boards are drawn with, and their stand-ins on a console without them."""

from collections.abc import Sequence

Styled = tuple[str, str]  # text and its style
Line = list[Styled]

NONE, LIGHT, HEAVY, DOUBLE = range(4)
# By the weights of the four arms, north first, as a number in base 3.
_JOINTS = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
_DOUBLE_JOINTS = " ═║╗══╔╦║╝║╣╚╩╠╬"
# By style. Of two marks on one cell, the later shows.
BRACKETS = {
    "support": "  ",
    "earlier": "<>",
    **{f"area{hue}": 2 * fill for hue, fill in enumerate("░▒%:~")},
    "end": "''",
    "premise": "()",
    **{f"group{hue}": pair for hue, pair in enumerate(("()", "«»", "‹›", "//", "^^"))},
    "clue": "**",
    "wall": "##",
    "door": "◊◊",
    "removal": "[]",
    "conclusion": "[]",
    "ghost": "{}",
    "follows": "<>",
    "assumed": "{}",
    "fault": "!!",
    "look": "»«",
}
_NEW = ("conclusion", "removal", "ghost", "follows", "assumed")
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
ARROWS = {"N": "↑", "E": "→", "S": "↓", "W": "←", "NE": "↗", "SE": "↘", "SW": "↙", "NW": "↖"}
LESS = {"N": "∧", "E": ">", "S": "∨", "W": "<"}
STROKES = {"N": "║", "E": "═", "S": "║", "W": "═", "NE": "╱", "SE": "╲", "SW": "╱", "NW": "╲"}
ENDS = {"bulb": "●", "ring": "○"}
TRAILS = ARROWS | {"N": "⇡", "E": "⇢", "S": "⇣", "W": "⇠"}
_WAYS = {"N": "△", "E": "▷", "S": "▽", "W": "◁"}
SHAPES = {
    "white": "○",
    "black": "●",
    "block": "█",
    "cross": "×",
    "dot": "∘",
    "split": "█",
    "star": "★",
    "lamp": "☼",
    "round-shade": "◦",
    "square-shade": "▫",
}
EMPTY_CELL = "·"
# Only the terminal's own colours, so that they suit a light theme and a dark one.
STYLES = {
    "heading": "bold",
    "given": "bold",
    "frame": "dim",
    "faint": "dim",
    "twin": "magenta",
    "grey": "bright_black",
    "green": "green",
    "purple": "magenta",
    "blue": "blue",
    "orange": "yellow",
    "red": "red",
    "premise": "bold blue",
    "support": "blue",
    "end": "bold",
    "earlier": "magenta",
    **{
        f"{role}{hue}": f"bold {colour}"
        for role in ("group", "area", "route")
        for hue, colour in enumerate(("blue", "yellow", "cyan", "magenta", "bright_black"))
    },
    "clue": "bold yellow",
    "door": "bold cyan",
    "wall": "yellow",
    "conclusion": "bold green",
    "removal": "bold red",
    "ghost": "bold magenta",
    "assumed": "bold magenta",
    "follows": "magenta",
    "fault": "bold reverse red",
    "look": "bold reverse",
    "note": "italic",
}

_STAND_INS = {
    "-": "─╴╶–—−",
    "|": "│╵╷",
    "=": "━╸╺╼╾",
    "H": "┃╹╻╽╿",
    "*": "═║★",
    "~": "┄",
    ":": "┆",
    "O": "○☼",
    "@": "●",
    "#": "█▫▐▌",
    "x": "×",
    "o": "∘◦•",
    ".": "·",
    "n": "△",
    "e": "▷",
    "s": "▽",
    "w": "◁",
    "^": "↑∧⇡",
    ">": "→»▸⇢",
    "v": "↓∨⇣",
    "<": "←«⇠",
    "\\": "╲↘↖",
    "/": "╱↗↙",
    "X": "╳✗",
    "'": "‘’",
    '"': "“”",
    "`": "‹›",
    "+": "✓",
    "D": "◊",
    ",": "░",
    ";": "▒",
    " ": "⁰¹²³⁴⁵⁶⁷⁸⁹",
    "...": "…",
    "!=": "≠",
    "<=": "≤",
    ">=": "≥",
}
ASCII = dict.fromkeys(map(ord, _JOINTS[1:] + _DOUBLE_JOINTS[1:]), "+") | {
    ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs
}


def joint(arms: Sequence[int]) -> str:
    """The character in which lines of these weights meet, north first and clockwise."""
    if set(arms) - {NONE} == {DOUBLE}:
        return _DOUBLE_JOINTS[sum(8 >> way for way, arm in enumerate(arms) if arm)]
    north, east, south, west = (LIGHT if arm == DOUBLE else arm for arm in arms)
    return _JOINTS[27 * north + 9 * east + 3 * south + west]


def weight(style: str) -> int:
    """Of a line that is marked in some style."""
    return DOUBLE if style in _NEW else LIGHT if style in ("", "support") else HEAVY


def stroke(weight: int, upright: bool) -> str:
    return (" │┃║" if upright else " ─━═")[weight]


def gap(style: str) -> str:
    return "X" if style in _NEW else SHAPES["cross"]


def heading(kind: str, way: str, denied: bool) -> str:
    """The way that a line runs, the only one that it could, or one that it cannot."""
    return "-" * denied + (_WAYS if kind == "way" and not denied else ARROWS)[way]


def width_of(line: Line) -> int:
    return len(line[0][0]) if len(line) == 1 else sum(len(text) for text, _ in line)


def plain(line: Line) -> str:
    return "".join(text for text, _ in line).rstrip()
