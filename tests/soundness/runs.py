"""How long the property tests run. DEDUCE_SOAK=20 makes them 20 times longer, on new boards."""

import os
from random import Random

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

SOAK = int(os.environ.get("DEDUCE_SOAK", "1"))


def for_random(examples):
    """Run a test with `rng` seeded in that many ways. A seed does not shrink to a simpler board."""
    limits = settings(
        max_examples=examples * SOAK,
        derandomize=SOAK == 1,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    seeds = st.integers(0, 2**32).map(Random)
    return lambda test: limits(given(rng=seeds)(test))
