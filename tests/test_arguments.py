"""The Python API chooses the fitting model, and says what to pass when it is given something else."""

import pytest

from engine import OrdinoError, Settings, Tree, Word, evaluate, explain, load_model, read, realize, realize_all, train

FILE = "sample_data/examples/id.conllu"
TREE = Tree([Word("sleep", "VERB")])
LONG = Tree([Word("cat"), *(Word("cat", deprel="nmod", head=number // 2) for number in range(100))])


def test_without_a_model_the_fitting_one_is_used():
    assert realize(next(read(FILE))).model.name == "id"
    assert {each.model.name for each in realize_all([TREE, *read(FILE)])} == {"id"}
    assert "model:id" in evaluate(read(FILE)).signature


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: realize(FILE), r"next\(read\(path\)\)"),
        (lambda: realize(read(FILE)), r"realize_all\(read\(path\)\)"),
        (lambda: list(realize_all(TREE)), "a list of sentences, not Tree"),
        (lambda: realize(TREE, k="3"), "k must be a whole number"),
        (lambda: realize(LONG, k=1000), "k may be 990 at most"),
        (lambda: realize(TREE, "en", {"order": "irtg"}), "made by Settings"),
        (lambda: realize(TREE, Settings()), "a model is named by a text"),
        (lambda: explain(next(read(FILE))), r"explain\(realize\(sentence\)\)"),
        (lambda: train(FILE), r"pass read\(path\)"),
        (lambda: train(read(FILE), card={}), "made by Card"),
        (lambda: evaluate(FILE), r"pass read\(path\)"),
        (lambda: read([FILE]), "pass a path"),
        (lambda: load_model(None), "a model is named by a text"),
        (lambda: Settings(hints="no"), "hints must be True or False"),
    ],
)
def test_a_wrong_argument_gets_advice(call, advice):
    with pytest.raises(OrdinoError, match=advice):
        call()
