"""What the server prepares while a visitor reads."""

from unittest.mock import patch

from engine import realize
from engine.explanation.baseline import Baseline
from engine.explanation.contest import contest
from engine.explanation.tableau import tableau
from pages.state import ahead
from pages.state.examples import examples


def test_a_tableau_that_was_read_ahead_is_the_same_and_needs_no_more_weighing():
    example = next(each for each in examples() if each.settings.order == "maxent")
    result = realize(example.sentence, example.model, example.settings, k=10)
    prepared, wanted = Baseline(result), tableau(contest(Baseline(result), 0))
    ahead.explain_ahead(prepared)
    ahead._READER.submit(int).result()
    with patch.object(type(prepared.explainer), "terms", side_effect=AssertionError):
        assert tableau(contest(prepared, 0)).columns == wanted.columns != ()
