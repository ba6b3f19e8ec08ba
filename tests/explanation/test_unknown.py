import pytest

from engine import Word, load_model
from engine.explanation.unknown import unknown_labels


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"deprel": "nsubj:pas"}, "did you mean “nsubj:pass”?"),
        ({"upos": "NUON"}, "did you mean “NOUN”?"),
        ({"upos": "BANANA"}, "“BANANA” is unknown; the model knows ADJ, ADP,"),
        ({"xpos": "NNSS"}, "did you mean “NNS”?"),
        ({"feats": "Numbr=Plur"}, "did you mean “Number=Plur”?"),
        ({"feats": "Flavour=Sour|Number=Plur"}, "the feature “Flavour=Sour” is unknown."),
    ],
)
def test_an_unknown_label_gets_the_nearest_known_one(change, said):
    (found,) = unknown_labels(Word("cat", "NOUN", deprel="nsubj")._replace(**change), load_model("en"))
    assert said in str(found)


def test_known_and_missing_labels_pass():
    assert not unknown_labels(Word("cat", "", "NNS", "Number=Plur", "clf"), load_model("en"))
