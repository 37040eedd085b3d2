"""What difficulty is wanted, of a puzzle that is ordered or of those picked from a bank."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from deduce.core.errors import InputError, quoted
from deduce.core.results import Rating
from deduce.core.spans import Bounds, Span, span_of
from deduce.core.trace import TIER_NAMES
from deduce.rating.grades import GRADES
from deduce.rules.lookup import find_technique


class Wanted(NamedTuple):
    tiers: Span | None = None
    scores: Span | None = None
    grades: Span | None = None  # of their indexes
    techniques: Collection[str] = ()  # all of them

    def excess(self, rating: Rating) -> int:
        """1 if a puzzle's score or grade is too high, -1 if it is too low, and otherwise 0."""
        grade = GRADES.index(rating.grade) if rating.grade else None
        for span, value in ((self.scores, rating.score), (self.grades, grade)):
            if span and not span.holds(value):
                return -1 if value is not None and value < span.least else 1
        return 0

    def accepts(self, rating: Rating) -> bool:
        is_in_tier = (self.tiers or Span()).holds(rating.tier)
        return is_in_tier and not self.excess(rating) and {*self.techniques} <= {*rating.techniques}


def wanted(
    tier: Bounds | None = None,
    score: Bounds | None = None,
    grade: str | None = None,
    techniques: Iterable[str] = (),
) -> Wanted:
    """Raises InputError."""
    if tiers := span_of(tier, "the tier"):
        if not all(end in TIER_NAMES for end in tiers if end not in Span()) or not tiers.most:
            raise InputError(f"the tiers are 1 to {len(TIER_NAMES)}, not {quoted(tier)}")
        tiers = Span(max(1, tiers.least), min(tiers.most, len(TIER_NAMES)))
    ids = tuple(find_technique(str(name)).id for name in techniques)
    return Wanted(tiers, span_of(score, "the score", whole=False), _grades(grade), ids)


def _grades(text: str | None) -> Span | None:
    """From one grade, or from two with a dash between them."""
    if text is None:
        return None
    known = [grade.replace(" ", "") for grade in GRADES]
    names = str(text).lower().replace("very-", "very").replace(" ", "").split("-")
    if len(names) > 2 or not {*names} <= {*known}:
        raise InputError(f"the grades are {', '.join(GRADES)}, not {quoted(text)}")
    return Span(*sorted(known.index(names[end]) for end in (0, -1)))
