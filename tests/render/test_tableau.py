import pytest

from engine import read, realize
from engine.explanation.baseline import Baseline
from engine.explanation.contest import contest
from engine.explanation.tableau import tableau
from engine.render.tableau import tableau_latex
from tests.render.tex import check_fit_for_a_paper


@pytest.mark.parametrize(("model", "key"), [("en", "long"), ("en", "pick-up-light"), ("ar", "ar-construct")])
def test_a_tableau_goes_into_a_paper_unchanged(tmp_path, model, key):
    sentence = next(each for each in read(f"sample_data/examples/{model}.conllu") if each.sent_id == key)
    check_fit_for_a_paper(tableau_latex(tableau(contest(Baseline(realize(sentence, model)), 0))), tmp_path)
