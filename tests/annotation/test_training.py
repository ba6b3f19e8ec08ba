import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from engine import Model, ModelError, annotate, read_text, train
from engine.annotation import networks
from engine.annotation.attachment import attachment_score
from engine.annotation.parser import Parser
from engine.annotation.passages import Passage
from engine.annotation.pipeline import annotations
from engine.annotation.sentence import Annotation
from engine.annotation.training import train_section
from engine.learning.corpus import Corpus
from engine.models.archive import pack
from engine.progress import silent
from tests.annotation.toy import toy_model, treebank


def parse(text, parser):
    return next(annotations([Passage(text, 1)], parser, "nowhere")).words


def test_unseen_sentences_get_their_tokens_words_tags_lemmas_and_trees():
    golds = [Annotation.of(each) for each in treebank(30, seed=5)]
    found = annotate(" ".join(gold.text for gold in golds), toy_model())
    assert [each.annotation.tokens for each in found] == [gold.tokens for gold in golds]
    assert [[word[:7] for word in each.annotation.words] for each in found] == [
        [word[:7] for word in gold.words] for gold in golds
    ]
    assert toy_model().card.las == 100
    assert toy_model().card.parser_warning is None


def test_the_score_counts_a_wrong_head_or_relation_but_no_subtype():
    [sentence] = annotate("The cat picks it up.", toy_model())

    def score(**change):
        return attachment_score([sentence.annotation.corrected(5, **change).sentence()], toy_model().parser)

    assert (score(deprel="compound"), score(deprel="advmod"), score(head=4)) == (100, 83.33, 83.33)


def test_a_source_without_features_does_not_teach_that_there_are_none():
    bare = [
        replace(each.with_words([word._replace(feats="") for word in each.tree.words])[0], source="bare")
        for each in treebank(100, seed=2)
    ]
    parser = train_section(Corpus(sentences=(*treebank(30), *bare)), silent)
    assert parse("The cats pick it up.", parser)[1].feats == "Number=Plur"


def test_a_second_pass_goes_on_briefly_and_learns_the_new_lemmas(monkeypatch):
    steps, fit = [], networks.fit
    monkeypatch.setattr(networks, "fit", lambda *given: steps.append(given[2].steps) or fit(*given))
    new = read_text("1\tMice\tmouse\tNOUN\t_\tNumber=Dual\t2\tnew\t_\t_\n2\tgo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n")
    corpus = Corpus(sentences=(*treebank(150), *new), paradigms=(("ox", "oxen", "NOUN", ""),), tuned=toy_model().parts)
    parser = train_section(corpus, silent)
    assert max(steps) < 20
    assert attachment_score(treebank(20, seed=1), parser) == 100
    assert (parser.lemmas("mice"), parser.lemmas("Oxen")) == (["mouse"], ["ox"])


def test_a_model_without_a_parser_says_how_to_get_one():
    model = train(treebank(9), parser=False)
    assert model.card.las is None
    with pytest.raises(ModelError, match=r"cannot read plain text.*--no-parser"):
        annotate("The cat picks it up.", model)


def test_parsing_does_not_import_torch(tmp_path):
    toy_model().save(tmp_path / "toy.ordino")
    code = (
        "import sys, engine; print(len(engine.annotate('The cat lifts it up.', sys.argv[1])), 'torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code, tmp_path / "toy.ordino"], capture_output=True, text=True)
    assert done.stdout == "1 False\n"


def test_a_stored_parser_is_stored_again_unchanged():
    section = toy_model().parts.sections["parser"]
    again = Parser.from_section(section).section()
    assert pack(toy_model().card, {"parser": again}) == pack(toy_model().card, {"parser": section})


@pytest.mark.parametrize(
    ("data", "arrays"),
    [
        ({"relations": ["root"]}, {}),
        ({"cues": [["a"] * 999, [], [], []]}, {}),
        ({"upos": [1]}, {}),
        ({}, {"parser.biaffine.bias": np.zeros(3, np.float16)}),
        ({}, {"tokenizer.endings.bias": np.full(5, np.nan, np.float16)}),
    ],
)
def test_a_damaged_parser_is_refused_when_it_is_read(data, arrays):
    section = toy_model().parts.sections["parser"]
    damaged = replace(section, data={**section.data, **data}, arrays={**section.arrays, **arrays})
    with pytest.raises(ModelError, match="damaged: its section parser"):
        _ = Model(pack(toy_model().card, {"parser": damaged}, compress=False)).parser
