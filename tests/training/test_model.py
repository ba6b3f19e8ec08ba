"""Training a whole model."""

import pytest

from engine import Card, ModelError, Settings, evaluate, read_text, train
from engine.ud.scrambling import scramble
from tests.ordering.toy import treebank


def test_the_same_seed_gives_the_same_file_and_progress_only_rises(small_model):
    shares = []
    again = train(treebank(40), card=Card(name="toy", language="Toy"), progress=lambda _, share: shares.append(share))
    assert again.to_bytes() == small_model.to_bytes()
    assert shares == sorted(shares)
    assert 0 == shares[0] < shares[-1] <= 1


def test_a_tenth_is_held_out_for_the_dev_scores(small_model):
    card = small_model.card
    held_out = [each for each in treebank(40) if each.sent_id not in card.sentence_ids]
    assert (card.sentences, len(held_out)) == (36, 4)
    assert card.dev_scores["ngram"]["bleu"] == round(evaluate(held_out, small_model, Settings(order="ngram")).bleu, 2)
    assert "only" in card.warning


def test_a_model_keeps_its_sentences(small_model):
    kept = [(each.tree, each.reference) for each in treebank(40) if each.sent_id in small_model.card.sentence_ids]
    assert [(each.tree, each.reference) for each in small_model.sentences] == kept


def test_an_sr19_training_file_teaches_the_same_order(small_model):
    scrambled = read_text("".join(scramble(each, keep_reference=True) for each in treebank(40)))
    model = train(scrambled, keep_sentences=False)
    assert model.sentences == ()
    assert model.ordering("irtg").section() == small_model.ordering("irtg").section()


def test_trees_without_an_order_teach_nothing():
    with pytest.raises(ModelError, match="nothing to learn from"):
        train(read_text("".join(map(scramble, treebank(5)))))
