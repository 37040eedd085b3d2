import pytest
from soundness.reference import STATEMENTS

from deduce import plugins
from deduce.genres import catalogue

from .trials import PLUGGED, PLUGIN, TRIALS


@pytest.fixture(scope="module", autouse=True)
def trial_genres():
    for rules, statement in TRIALS.items():
        catalogue.register(rules)
        STATEMENTS[rules.id] = statement
    plugins.load_plugin(PLUGIN)
    STATEMENTS.update(PLUGGED)
    yield
    plugins.roll_back()
    for id in PLUGGED:
        del STATEMENTS[id]
    for rules in TRIALS:
        catalogue.unregister(rules.id)
        del STATEMENTS[rules.id]
