"""The genres of lines. A square's token is its exits, or in Slitherlink its side of the loop."""

from functools import partial
from itertools import combinations

from .grids import BACK, STEPS, clued_lines, edges, flood, neighbours, step, tokens
from .search import Problem, Rule, between, when_full

STRAIGHTS = ["NS", "EW"]
TURNS = ["NE", "ES", "SW", "NW"]
ALL_EXITS = ["".join(ways) or "x" for count in range(5) for ways in combinations("NESW", count)]


def exits(token):
    return token.strip("xb")


def kind(token):
    """L, I, T, + or x; a path's end has no kind."""
    if len(token) == 2:
        return "I" if token in STRAIGHTS else "L"
    return {0: "x", 3: "T", 4: "+"}.get(len(exits(token)))


def tour(filling, start):
    """The squares met on the way round from `start`, going straight over crossings."""
    visited, at, way = [], start, filling[start][0]
    while not visited or at != start:
        visited.append(at)
        at = step(at, way)
        if filling[at] != "NESW":
            way = filling[at].replace(BACK[way], "")
    return visited


def _drawing(board, choices):
    """Lines that stay on the board, meet their neighbours' lines and make one figure."""
    squares = list(board)

    def meet(way, here, there):
        return (way in here) == (BACK[way] in there)

    def one_figure(values):
        drawn = dict(zip(squares, values, strict=True))
        used = [at for at in squares if drawn[at] not in ("x", "b", None)]

        def onward(at):
            return [step(at, way) for way in exits(drawn[at] or "")]

        reached = flood(used[:1], onward)
        still_growing = any(drawn[at] is None for at in reached)
        return (still_growing or reached == set(used)) if used else None in values

    options = {
        at: [one for one in choices(board[at]) if all(step(at, w) in board for w in exits(one))]
        for at in board
    }
    rules = [between(a, b, partial(meet, "E" if a[0] == b[0] else "S")) for a, b in edges(board)]
    return Problem(options, [*rules, Rule(squares, one_figure)])


def masyu(puzzle):
    board = tokens(puzzle["grid"])
    choices = {"w": STRAIGHTS, "b": TURNS, ".": [*STRAIGHTS, *TURNS, "x"]}
    options, rules = _drawing(board, choices.get)

    def pearl(at, ways, values):
        if values[0] is None:
            return True
        onward = [one for way, one in zip(ways, values[1:], strict=True) if way in values[0]]
        if board[at] == "w":
            return any(one is None or one in TURNS for one in onward)
        return all(one is None or one in STRAIGHTS for one in onward)

    for at in (at for at in board if board[at] != "."):
        ways = [way for way in STEPS if step(at, way) in board]
        rules.append(Rule([at, *(step(at, way) for way in ways)], partial(pearl, at, ways)))
    return Problem(options, rules)


def railway(puzzle):
    board = tokens(puzzle["grid"])
    choices = {"#": ["x"], "+": ["NESW"], ".": STRAIGHTS + TURNS}
    options, rules = _drawing(board, lambda given: choices.get(given, STRAIGHTS))
    stations = sorted((at for at in board if board[at].isdigit()), key=lambda at: int(board[at]))
    plain = [at for at in board if board[at] == "."]

    def one_loop_in_order(values):
        drawn = dict(zip(board, values, strict=True))
        # The last square's options are tried before its neighbours have all had their say.
        if any(BACK[w] not in drawn[step(at, w)] for at in board for w in exits(drawn[at])):
            return False
        visited = tour(drawn, (stations + plain)[0])
        met = [at for at in visited if at in stations]
        whole = len(visited) == sum(len(exits(token)) // 2 for token in values)
        return whole and stations[1:] in (met[1:], met[:0:-1])

    return Problem(options, [*rules, when_full(list(board), one_loop_in_order)])


def slitherlink(puzzle):
    """One loop is the outline of a connected inside, whose outside is connected too."""
    board = tokens(puzzle["grid"])
    rows, cols = max(board)
    framed = {(r, c) for r in range(-1, rows + 2) for c in range(-1, cols + 2)}

    def may_be_one_loop(values):
        known = dict.fromkeys(framed, "o") | dict(zip(board, values, strict=True))
        for side in "io":
            sure = {at for at in framed if known[at] == side}
            room = {at for at in framed if known[at] in (side, None)}
            if not room or sure - flood(
                sorted(sure)[:1], lambda at, room=room: neighbours(at, room)
            ):
                return False
        return True

    def counted(at, count):
        around = list(neighbours(at, board))
        beyond = ["o"] * (4 - len(around))
        return when_full([at, *around], lambda v: sum(x != v[0] for x in [*v, *beyond]) == count)

    clues = [counted(at, int(token)) for at, token in board.items() if token != "."]
    return Problem({at: ["i", "o"] for at in board}, [*clues, Rule(list(board), may_be_one_loop)])


def pointed_at(board, at, way):
    ahead = step(at, way)
    return [ahead, *pointed_at(board, ahead, way)] if ahead in board else []


def yajilin(puzzle):
    def counts(number, values):
        return 0 <= number - values.count("b") <= values.count(None)

    board = tokens(puzzle["grid"])
    options, rules = _drawing(board, lambda it: [*STRAIGHTS, *TURNS, "b"] if it == "." else ["x"])
    rules += [between(a, b, lambda one, other: {one, other} != {"b"}) for a, b in edges(board)]
    for at, token in board.items():
        if token not in ".#":
            line = [at, *pointed_at(board, at, token[-1])]
            rules.append(Rule(line, partial(counts, int(token[:-1]))))
    return Problem(options, rules)


def underground(puzzle):
    def counts(clue, values):
        kinds = [kind(token) for token in values if token]
        spare = values.count(None)
        return all(0 <= count - kinds.count(which) <= spare for which, count in clue.items())

    no_dead_end = [token for token in ALL_EXITS if kind(token)]
    options, rules = _drawing(
        tokens(puzzle["grid"]), lambda given: [one for one in no_dead_end if given in (".", one)]
    )
    rules += [Rule(line, partial(counts, clue)) for line, clue in clued_lines(puzzle)]
    return Problem(options, rules)


def tiger_walks(whites, start):
    """Every way to stop after leaving `start`: the exits of the squares met, and the last."""

    def slide(drawn, at, way):
        drawn = dict(drawn)
        while step(at, way) in whites:
            if way in drawn[at] or step(at, way) == start:
                return
            drawn[at] += way
            at = step(at, way)
            drawn[at] = drawn.get(at, "") + BACK[way]
        if len(drawn[at]) == 1:
            yield drawn, at
            for turn in STEPS:
                if turn != BACK[way] and step(at, turn) in whites:
                    yield from slide(drawn, at, turn)

    for way in STEPS:
        if step(start, way) in whites:
            yield from slide({start: ""}, start, way)


def tiger(puzzle):
    board = tokens(puzzle["grid"])
    whites = [at for at in board if board[at] != "#"]
    paths = [
        [*("".join(w for w in STEPS if w in drawn.get(at, "")) or "x" for at in board), start, end]
        for start in whites
        for drawn, end in tiger_walks(set(whites), start)
        if len(drawn) == len(whites)
    ]

    def is_a_path(values):
        return any(all(v in (None, p) for v, p in zip(values, path, strict=True)) for path in paths)

    keys = [*board, "start", "end"]
    options = {key: sorted({path[at] for path in paths}) for at, key in enumerate(keys)}
    return Problem(options, [Rule(keys, is_a_path)])
