"""The techniques that the engine itself carries out, in every genre."""

from deduce.core.constraints.base import Part
from deduce.rules.registry import Technique, add


def _entry(id: str, name: str, cost: int, summary: str, argument: str, *aliases: str) -> Technique:
    entry = Technique(id, name, cost // 10, cost, summary, argument, Part, lambda *_: ())
    return add(entry._replace(aliases=aliases, by_cases=entry.tier == 3))


EITHER_WAY = _entry(
    "either-way",
    "Either way",
    39,
    "One possibility breaks a rule at once, or leaves a nearby cell or edge with no way to go.",
    "That cell or edge must be something. If both choices break a rule, the possibility is false.",
    "case-split",
)
WHAT_IF = _entry(
    "what-if",
    "What-if",
    49,
    "Try one possibility, and reach a contradiction within twelve easy steps.",
    "Each step follows from the assumption, so a contradiction shows that the assumption is false.",
    "contradiction",
    "lookahead",
    "nishio",
)
LONG_WHAT_IF = _entry(
    "long-what-if",
    "Long what-if",
    55,
    "Try one possibility, and follow it a long way to a contradiction.",
    "However long the run of steps, all of it rests on the assumption, which is therefore false.",
    "forcing-net",
)
NESTED_WHAT_IF = _entry(
    "nested-what-if",
    "Nested what-if",
    59,
    "Try one possibility, and use further what-ifs inside it to reach a contradiction.",
    "An inner what-if proves a fact under the outer assumption, and is then a step like any other.",
    "nested-forcing-chain",
)
BACKTRACKING = _entry(
    "backtracking",
    "Backtracking",
    60,
    "The last resort: search every possibility, and keep the only one that leads to a solution.",
    "A search that leaves nothing out proves its result, though it gives no reason to remember.",
    "search",
    "brute-force",
    "trial-and-error",
    "bifurcation",
    "guessing",
)
