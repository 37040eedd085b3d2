import pytest
from soundness.reference import STATEMENTS

from deduce.genres import catalogue

from .trials import TRIALS


@pytest.fixture(scope="module", autouse=True)
def trial_genres():
    for rules, statement in TRIALS.items():
        catalogue.register(rules)
        STATEMENTS[rules.id] = statement
    yield
    for rules in TRIALS:
        catalogue.unregister(rules.id)
        del STATEMENTS[rules.id]
