import pytest

from engine import read, realize
from engine.explanation.baseline import Baseline
from engine.explanation.contest import contest
from engine.explanation.hosts import host_tableau
from engine.explanation.tableau import tableau
from engine.render.tableau import hosts_latex, tableau_latex
from tests.render.tex import check_fit_for_a_paper


@pytest.mark.parametrize(("model", "key"), [("en", "long"), ("en", "pick-up-light"), ("ar", "ar-construct")])
def test_a_tableau_goes_into_a_paper_unchanged(tmp_path, model, key):
    sentence = next(each for each in read(f"sample_data/examples/{model}.conllu") if each.sent_id == key)
    check_fit_for_a_paper(tableau_latex(tableau(contest(Baseline(realize(sentence, model)), 0))), tmp_path)


def test_a_tableau_of_hosts_goes_into_a_paper_unchanged(tmp_path):
    sentence = next(each for each in read("sample_data/examples/en.conllu") if each.sent_id == "crossing")
    baseline = Baseline(realize(sentence, "en"))
    table = host_tableau(baseline, [word.lemma for word in baseline.tree.words].index("know"))
    assert "stays" in check_fit_for_a_paper(hosts_latex(table, baseline), tmp_path)
