"""Plain backtracking over squares."""

from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple


class Rule(NamedTuple):
    """`test` takes the tokens of `keys`, with None for those not yet chosen.

    Once all are chosen it is the rule itself. Before that it may say True whenever it likes.
    """

    keys: list
    test: Callable


class Problem(NamedTuple):
    options: dict
    rules: list


class GaveUpError(Exception):
    """The search tried as many tokens as it was allowed to."""


def when_full(keys, test):
    return Rule(keys, lambda values: None in values or test(values))


def between(one, other, test):
    return Rule([one, other], lambda values: None in values or test(*values))


def equal(one, other):
    return between(one, other, str.__eq__)


def obeys(problem, filling):
    """Whether a complete filling is a solution."""
    return (
        filling.keys() == problem.options.keys()
        and all(filling[key] in choices for key, choices in problem.options.items())
        and all(test([filling[key] for key in keys]) for keys, test in problem.rules)
    )


def first_solutions(problem, most, rng, patience):
    """Up to `most` solutions found in `patience` tries, and whether those are all there are."""
    found = []
    try:
        found.extend(islice(_solutions(problem, rng, patience), most))
    except GaveUpError:
        return found, False
    return found, len(found) < most


def _solutions(problem, rng, patience):
    rules_on = defaultdict(list)
    for rule in problem.rules:
        for key in set(rule.keys):
            rules_on[key].append(rule)
    filling = {}

    def narrowed(key, options):
        """The other squares' options once `key` is filled, or None at a dead end."""
        options = {other: choices for other, choices in options.items() if other != key}
        for keys, test in rules_on[key]:
            values = [filling.get(other) for other in keys]
            if values.count(None) == 1:
                gap = values.index(None)
                before, last, after = values[:gap], keys[gap], values[gap + 1 :]
                options[last] = [one for one in options[last] if test([*before, one, *after])]
                if not options[last]:
                    return None
            elif not test(values):
                return None
        return options

    def extend(options):
        nonlocal patience
        if not options:
            yield dict(filling)
            return
        key = min(options, key=lambda other: len(options[other]))
        for token in rng.sample(options[key], len(options[key])):
            patience -= 1
            if patience < 0:
                raise GaveUpError
            filling[key] = token
            rest = narrowed(key, options)
            if rest is not None:
                yield from extend(rest)
            del filling[key]

    return extend(problem.options)
