"""Rescoring, with a tiny untrained language model that is made here."""

import sys

import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

from engine import OrdinoError, Settings, explain, read, realize
from engine.models.lm import LIST_LENGTH, WEIGHT, lm_terms

CONTEXT = 16
WORDS = ["<s>", "?", "I", "really", "enjoyed", "reading", "it", "."]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("lm")
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, bos_token="<s>").save_pretrained(path)
    torch.manual_seed(0)
    sizes = {"vocab_size": len(WORDS), "n_positions": CONTEXT, "n_embd": 8, "n_layer": 1, "n_head": 1}
    config = transformers.GPT2Config(**sizes, initializer_range=2.0, bos_token_id=0, eos_token_id=0)
    transformers.GPT2LMHeadModel(config).save_pretrained(path)
    return str(path)


@pytest.fixture
def enjoy():
    return next(read("sample_data/examples/en.conllu"))


def test_a_term_is_the_weighted_log_probability_whatever_shares_its_batch(folder):
    network = transformers.AutoModelForCausalLM.from_pretrained(folder)
    texts = ["it", "I really enjoyed reading it .", "reading it", "it"]
    want = []
    for text in texts:
        ids = torch.tensor([[0, *map(WORDS.index, text.split())]])
        want.append(-WEIGHT * network(ids, labels=ids).loss.item() * len(text.split()))
    assert lm_terms(folder, texts) == pytest.approx(want, abs=1e-3)


def test_a_text_longer_than_the_context_is_scored_whole(folder):
    piece = "I enjoyed it " * ((CONTEXT - 1) // 3)
    once, often = lm_terms(folder, [piece, piece * 40])
    assert often == pytest.approx(40 * once, rel=1e-3)


def test_the_term_joins_the_ranking(folder, enjoy):
    plain = realize(enjoy, "en-2019", k=LIST_LENGTH).candidates
    terms = lm_terms(folder, [each.text for each in plain])
    want = sorted(((each.log_weight + term, each.text) for each, term in zip(plain, terms, strict=True)), reverse=True)
    rescored = realize(enjoy, "en-2019", Settings(lm=folder), k=3).candidates
    assert [(each.log_weight, each.text) for each in rescored] == [(pytest.approx(w), text) for w, text in want[:3]]
    assert [each.text for each in rescored] != [each.text for each in plain[:3]]


def test_the_term_is_part_of_an_explanation(folder, enjoy):
    result = realize(enjoy, "en-2019", Settings(lm=folder), k=2)
    first, second = result.candidates
    answer = explain(result, second.text).to_json()
    assert answer["log_odds"] == pytest.approx(first.log_weight - second.log_weight)
    [term] = [each["value"] for each in answer["terms"] if "language model" in each["label"].lower()]
    assert term == pytest.approx(first.lm - second.lm)


def test_a_folder_without_a_model_says_what_to_do(tmp_path):
    with pytest.raises(OrdinoError, match=r"cannot load the language model .* give a folder"):
        lm_terms(str(tmp_path), ["it"])


def test_without_the_extra_it_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(OrdinoError, match=r"pip install \"\.\[lm\]\""):
        lm_terms(str(tmp_path), ["it"])


def with_network(folder, tmp_path, network):
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(tmp_path)
    network.save_pretrained(tmp_path)
    return str(tmp_path)


def test_a_folder_without_its_tokenizer_is_refused(folder, tmp_path):
    transformers.AutoModelForCausalLM.from_pretrained(folder).save_pretrained(tmp_path)
    with pytest.raises(OrdinoError, match="tokenizer"):
        lm_terms(str(tmp_path), ["it"])


def test_a_network_without_its_head_is_refused(folder, tmp_path):
    config = transformers.AutoConfig.from_pretrained(folder, tie_word_embeddings=False)
    with pytest.raises(OrdinoError, match="lack the weights lm_head"):
        lm_terms(with_network(folder, tmp_path, transformers.GPT2Model(config)), ["it"])


def test_bert_is_refused(folder, tmp_path):
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    bert = transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=len(WORDS), **sizes))
    with pytest.raises(OrdinoError, match="it is not causal"):
        lm_terms(with_network(folder, tmp_path, bert), ["it"])


def test_a_context_length_under_another_key_is_respected(folder, tmp_path):
    config = transformers.MptConfig(vocab_size=len(WORDS), d_model=8, n_heads=1, n_layers=1, max_seq_len=CONTEXT)
    piece = "I enjoyed it " * ((CONTEXT - 1) // 3)
    once, often = lm_terms(with_network(folder, tmp_path, transformers.MptForCausalLM(config)), [piece, piece * 4])
    assert often == pytest.approx(4 * once, rel=1e-3)
