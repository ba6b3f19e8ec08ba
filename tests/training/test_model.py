"""Training a whole model."""

import io
import re
from random import Random
from zipfile import ZipFile

import pytest

from engine import Card, ModelError, evaluate, read_text, train
from engine.ud.scrambling import scramble
from tests.ordering.toy import treebank
from tests.ud.samples import conllu


def test_the_same_seed_gives_the_same_file_and_progress_only_rises(small_model):
    shares = []
    card = Card(name="toy", language="Toy")
    again = train(treebank(40), card=card, keep_sentences=True, progress=lambda _, share: shares.append(share))
    assert again.to_bytes() == small_model.to_bytes()
    assert shares == sorted(shares)
    assert 0 == shares[0] < shares[-1] <= 1


def test_a_tenth_gives_the_dev_scores_and_is_then_learnt_too(small_model):
    everything = treebank(40)
    dev = [everything[place] for place in sorted(Random(0).sample(range(40), 4))]
    apart = train([each for each in everything if not any(each is held for held in dev)], dev)
    assert small_model.card.dev_scores == apart.card.dev_scores != {}
    assert (small_model.card.sentences, evaluate(everything, small_model).in_training_data) == (40, 40)
    assert small_model.ordering("irtg").section() == train(everything, dev).ordering("irtg").section()
    assert "only" in small_model.card.warning


def test_a_model_keeps_its_sentences_if_asked(small_model):
    kept = [(each.tree, each.reference) for each in treebank(40)]
    assert [(each.tree, each.reference) for each in small_model.sentences] == kept


SECRET = conllu(
    "1 Zelda Zelda PROPN _ _ 2 nsubj _ _",
    "2 poisoned poison VERB _ _ 0 root _ _",
    "3 Quentin Quentin PROPN _ _ 2 obj _ _",
)


def reveals(model):
    """Whether the file has the secret sentence's ID, and its words in a row."""
    with ZipFile(io.BytesIO(model.to_bytes())) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    return b"interview-17" in content, bool(re.search(rb"Zelda\W+poisoned\W+Quentin", content))


def test_a_saved_model_has_neither_a_sentence_nor_its_id_unless_asked():
    sentences = [*treebank(5), *read_text(f"# sent_id = interview-17\n# text = Zelda poisoned Quentin\n{SECRET}")]
    kept, plain = train(sentences, keep_sentences=True), train(sentences)
    assert (reveals(kept), reveals(plain)) == ((True, True), (False, False))
    assert kept.packed(sentences=False).to_bytes() == plain.to_bytes()


def test_an_sr19_training_file_teaches_the_same_order(small_model):
    scrambled = read_text("".join(scramble(each, keep_reference=True) for each in treebank(40)))
    model = train(scrambled)
    assert model.sentences == ()
    assert model.ordering("irtg").section() == small_model.ordering("irtg").section()


def test_trees_without_an_order_teach_nothing():
    with pytest.raises(ModelError, match="nothing to learn from"):
        train(read_text("".join(map(scramble, treebank(5)))))
