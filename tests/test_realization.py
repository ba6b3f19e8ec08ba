"""From tree to text: the paper's example, and that the realizer cannot see the answer."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError, OrdinoError, Refusal, Settings, Tree, Word, read, read_text, realize, realize_all
from engine.ud.scrambling import scramble
from tests.ordering.toy import treebank_text, trees, word_lists

every_order = pytest.mark.parametrize("order", ["maxent", "ngram", "irtg"])
quick = settings(max_examples=25)


@pytest.fixture
def enjoy():
    return next(read("sample_data/examples/en.conllu"))


def listed(result):
    return [(each.rank, each.tied, each.fixed, each.text) for each in result.candidates]


@pytest.mark.parametrize("everything", [False, True])
def test_the_papers_example_has_three_derivations_and_a_tie(enjoy, everything):
    result = realize(enjoy, "en-2019", Settings(order="irtg", all_derivations=everything), k=20)
    assert [(each.rank, each.tied, each.text) for each in result.candidates] == [
        (1, False, "I really enjoyed reading it."),
        (2, True, "I enjoyed really reading it."),
        (2, True, "I enjoyed reading it. really"),
    ]
    assert sorted(rule.weight for rule in result.best.rules) == pytest.approx([8.14e-06, 4.88e-05], rel=0.02)


def test_a_tie_shows_even_if_its_other_half_is_not_listed(enjoy):
    assert realize(enjoy, "en-2019", Settings(order="irtg"), k=2).candidates[-1].tied


@every_order
@quick
@given(trees(9))
def test_every_word_is_once_in_every_derivation(order, tree):
    result = realize(tree, "en-2019", Settings(order=order), k=8)
    for each in result.candidates:
        assert sorted(each.order) == list(range(len(tree)))
        assert len(each.surface.forms) == len(tree)


@every_order
@quick
@given(trees(7))
def test_a_longer_list_begins_with_the_shorter_one(order, tree):
    short, long = (listed(realize(tree, "en-2019", Settings(order=order), k)) for k in (2, 7))
    assert long[:2] == short


@every_order
@quick
@given(st.integers(0, 10**6), st.booleans())
def test_scrambling_and_blanking_the_forms_change_nothing(order, seed, hints):
    [ordered] = read_text(treebank_text(1, seed))
    [scrambled] = read_text(scramble(ordered, seed), "sr19")
    chosen = Settings(order=order, hints=hints)
    assert scrambled.reference is None
    assert listed(realize(scrambled, "en-2019", chosen, 4)) == listed(realize(ordered, "en-2019", chosen, 4))


@every_order
@quick
@given(word_lists(7))
def test_hints_that_are_turned_off_leave_no_trace(order, words):
    chosen = Settings(order=order, hints=False)
    bare = Tree(word._replace(hint=None) for word in words)
    assert listed(realize(Tree(words), "en-2019", chosen, 4)) == listed(realize(bare, "en-2019", chosen, 4))


@every_order
def test_xpos_feats_and_hints_are_not_needed(order):
    words = [Word("they", "PRON", deprel="nsubj", head=1), Word("like", "VERB"), Word("tea", "NOUN", "", "", "obj", 1)]
    assert realize(Tree(words), "en", Settings(order=order)).text.lower() == "they like tea"


@every_order
def test_a_chain_deeper_than_the_stack(order):
    tree = Tree(Word("owl", "NOUN", deprel="nmod", head=index - 1 if index else None) for index in range(1000))
    assert len(realize(tree, "en", Settings(order=order)).best.surface.forms) == 1000


@every_order
def test_json_rules_sum_to_their_derivation(enjoy, order):
    line = realize(enjoy, "en-2019", Settings(order=order), k=3).to_json()
    assert (line["order"], line["forms"][2], line["error"]) == ([1, 2, 3, 4, 5, 6], "enjoyed", None)
    for derivation in line["derivations"]:
        assert sum(rule["log_weight"] for rule in derivation["rules"]) == pytest.approx(derivation["log_weight"])


def test_a_refusal_keeps_its_place_in_a_stream_and_raises_alone():
    good, bad = "1\t_\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n", "1\t_\tgo\tVERB\t_\t_\t5\troot\t_\t_\n\n"
    results = list(realize_all(read_text(good + bad + good)))
    assert [isinstance(each, Refusal) for each in results] == [False, True, False]
    with pytest.raises(InputError, match="line 3"):
        realize(results[1])


@pytest.mark.parametrize("k", [0, 1001])
def test_k_has_limits(enjoy, k):
    with pytest.raises(OrdinoError, match="from 1 to 1,000"):
        realize(enjoy, k=k)


def test_a_parsers_output_is_realized_whole(shared):
    sentences = list(read(shared / "sr19" / "en_ewt-parser-output.conllu.gz"))
    assert not any(isinstance(each, Refusal) for each in sentences)
    for order in ("maxent", "ngram", "irtg"):
        for result in realize_all(sentences[::20], "en-2019", Settings(order=order)):
            assert sorted(result.best.order) == list(range(len(result.sentence.tree)))
