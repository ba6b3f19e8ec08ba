"""Which model is used when none is named."""

import pytest

from engine import ModelError, Tree, Word, load_model, read
from engine.models import choose_model, fitting_model


def tree(text):
    """Words written as lemma/UPOS, all below the first."""
    words = [each.split("/") for each in text.split()]
    return Tree(Word(lemma, upos, deprel="dep", head=0 if place else None) for place, (lemma, upos) in enumerate(words))


GERMAN = [
    tree("schlafen/VERB der/DET Hund/NOUN auf/ADP ein/DET Sofa/NOUN"),
    tree("kommen/VERB wir/PRON nicht/PART weil/SCONJ es/PRON regnen/VERB"),
    tree("haben/AUX sie/PRON mit/ADP ihr/DET Bruder/NOUN und/CCONJ ich/PRON spielen/VERB"),
]
ITALIAN = [
    tree("dormire/VERB il/DET gatto/NOUN su/ADP uno/DET divano/NOUN di/ADP mio/DET zia/NOUN"),
    tree("venire/VERB noi/PRON perché/SCONJ essere/AUX per/ADP lei/PRON ma/CCONJ che/PRON questo/DET"),
    tree("avere/AUX io/PRON potere/AUX con/ADP loro/PRON e/CCONJ tra/ADP quello/DET ci/PRON giocare/VERB"),
]
GREEK = [tree("κοιμάμαι/VERB ο/DET γάτα/NOUN")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("dormir/VERB le/DET chat/NOUN noir/ADJ", "fr"),
        ("спать/VERB кошка/NOUN", "ru"),
        ("pan/NOUN", "en"),
        ("schlafen/VERB der/DET Hund/NOUN", "en"),
        ("visit/VERB I/PRON 東京/PROPN 大阪/PROPN 京都/PROPN", "en"),
        ("gimble/VERB the/DET slithy/ADJ tove/NOUN in/ADP the/DET wabe/NOUN", "en"),
        ("phosphorylate/VERB kinase/NOUN cytosolic/ADJ de/X novo/X ubiquitin/NOUN", "en"),
        ("hunt/VERB owl/NOUN", "en"),
    ],
)
@pytest.mark.parametrize("times", [1, 50])
def test_the_model_that_fits(text, name, times):
    assert fitting_model([tree(text)] * times).name == name


@pytest.mark.parametrize("trees", [GERMAN, ITALIAN, GREEK])
def test_a_language_without_a_model_is_refused_unless_one_is_named(trees):
    with pytest.raises(ModelError, match="ordino train"):
        choose_model(None, trees)
    model, items = choose_model("ko", trees)
    assert (model.name, list(items)) == ("ko", trees)


@pytest.mark.parametrize("language", ["cy", "de", "la"])
def test_real_treebanks_without_a_model_are_refused(shared, language):
    with pytest.raises(ModelError, match="no model fits"):
        choose_model(None, read(shared / "treebanks" / language / "dev.conllu.gz"))


def test_a_name_that_is_a_model_file_too_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    load_model("id").save("en")
    (tmp_path / "fr").write_text("a corpus")
    with pytest.raises(ModelError, match=r"write \./en for the file"):
        load_model("en")
    assert [each.name for each in (load_model("./en"), load_model("fr"), fitting_model([]))] == ["id", "fr", "en"]
