from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Sentence, Tree
from engine.agreement.features import parse, unparse
from engine.agreement.grounds import instances
from engine.agreement.hiding import without_agreement
from engine.agreement.training import train_agreement
from engine.learning.corpus import Corpus, borrow_features
from engine.progress import silent
from tests.agreement import toy


def complete(*rows):
    return toy.agreement().complete([toy.parse(*rows)])[0]


def supplied(completion, word_id, feature):
    [found] = (
        each for each in completion.supplied if (completion.sentence.ids[each.word], each.feature) == (word_id, feature)
    )
    return found


def test_what_the_grammar_supplies_comes_back_in_new_sentences():
    full = toy.treebank(40, seed=1)
    done = toy.agreement().complete([without_agreement(each, "PronType", "Mood", "VerbForm") for each in full])
    assert [each.sentence.tree for each in done] == [each.tree for each in full]


def test_a_fully_annotated_tree_gains_nothing():
    done = toy.agreement().complete(toy.treebank(40, seed=1))
    assert all((each.sentence, each.supplied, each.clashes) == (each.typed, (), ()) for each in done)


def test_each_kind_of_reason_names_its_word():
    done = complete("vad VERB Tense=Past 0 root", "kiv NOUN Number=Plur 1 nsubj", "tor NOUN _ 1 obl", "ex ADP _ 3 case")
    reasons = [supplied(done, *each) for each in ((1, "Number"), (2, "Gender"), (3, "Case"))]
    assert [(each.value, each.ground.kind) for each in reasons] == [
        ("Plur", "agreement"),
        ("Fem", "lexical"),
        ("Dat", "government"),
    ]
    assert reasons[0].reason == "agrees with its subject “kiv”"
    assert [each.source and done.sentence.ids[each.source] for each in reasons] == [2, None, 4]


def test_a_count_opens_exactly_its_cases():
    done = complete("vad VERB _ 0 root", "kiv NOUN _ 1 nsubj", "le DET _ 2 det", "tor NOUN _ 1 obl", "ex ADP _ 4 case")
    assert {each.ground.kind for each in done.supplied} == {"agreement", "government", "lexical", "default"}
    for each in done.supplied:
        found = [case.supports for case in instances(each.ground, toy.treebank())]
        assert (found.count(True), found.count(False)) == (each.cases, each.against) != (0, 0)


def test_meaning_is_not_invented_though_the_past_is_the_commoner_tense():
    done = complete("vad VERB _ 0 root", "kiv NOUN _ 1 nsubj")
    assert (supplied(done, 1, "Tense").value, supplied(done, 2, "Number").value) == ("Pres", "Sing")


def test_coordinated_singulars_take_the_plural():
    done = complete(
        "vad VERB _ 0 root", "kiv NOUN Number=Sing 1 nsubj", "tor NOUN Number=Sing 2 conj", "et CCONJ _ 3 cc"
    )
    assert supplied(done, 1, "Number").value == "Plur"


def test_a_pronoun_typed_as_a_dictionary_has_it_finds_its_lemma_and_features():
    verb, pronoun = complete("vad VERB _ 0 root", "nu PRON _ 1 nsubj").sentence.tree.words
    assert (pronoun.lemma, pronoun.feats) == ("ego", "Case=Nom|Number=Plur|Person=1|PronType=Prs")
    assert "Number=Plur|Person=1" in verb.feats


def test_a_clash_is_kept_and_gets_a_notice():
    done = complete("vad VERB Number=Sing 0 root", "kiv NOUN Number=Plur 1 nsubj")
    assert "Number=Sing" in done.sentence.tree.words[0].feats
    assert [str(each) for each in done.notices] == ["“vad” has Number=Sing, but its subject “kiv” has Number=Plur"]


def test_the_wrong_number_is_judged_unlikely_and_told_its_controller():
    rows = "vad VERB Mood=Ind|Number={}|Person=3|Tense=Pres|VerbForm=Fin 0 root"
    trees = [
        toy.parse(rows.format(number), "kiv NOUN Case=Nom|Number=Plur 1 nsubj").tree for number in ("Plur", "Sing")
    ]
    right, wrong = (
        next(each for each in judged if each.expected.feature == "Number") for judged in toy.agreement().judge(trees)
    )
    assert right.probability > 0.9 > 0.1 > wrong.probability
    assert (wrong.value, wrong.expected.value, wrong.expected.source) == ("Sing", "Plur", 1)


def test_a_source_without_features_teaches_nothing():
    own = toy.treebank(30)
    bare = [
        replace(each.with_words([word._replace(feats="") for word in each.tree.words])[0], source="bare")
        for each in toy.treebank(60, seed=2)
    ]
    alone, both = (train_agreement(Corpus(sentences=sentences), silent) for sentences in (own, (*own, *bare)))
    assert (alone.section().data, alone.counts) == (both.section().data, both.counts)
    ground = next(iter(both.counts))
    assert len(instances(ground, borrow_features([*own, *bare]))) == sum(both.counts[ground])


@st.composite
def typed_trees(draw):
    """A treebank's tree with any features dropped, and perhaps a wrong one put in."""
    tree = draw(st.sampled_from(toy.treebank(40, seed=1))).tree
    wrong = st.sampled_from([{}, {}, {"Number": "Dual"}, {"Gender": "Fem"}, {"Typo": "Yes"}])
    kept = [{name: value for name, value in parse(word.feats).items() if draw(st.booleans())} for word in tree.words]
    return Tree(word._replace(feats=unparse(each | draw(wrong))) for word, each in zip(tree.words, kept, strict=True))


@given(typed_trees())
def test_a_typed_feature_is_never_overridden_and_all_others_are_accounted_for(tree):
    [done] = toy.agreement().complete([Sentence.of(tree)])
    for word, place in zip(tree.words, done.places, strict=True):
        added = {each.feature: each.value for each in done.supplied if each.word == place}
        assert added.keys().isdisjoint(parse(word.feats))
        assert parse(done.sentence.tree.words[place].feats) == {**parse(word.feats), **added}


@given(typed_trees(), st.randoms())
def test_the_result_does_not_depend_on_the_order_of_rows_or_on_the_batch(tree, random):
    ids = random.sample(range(1, len(tree) + 1), len(tree))
    rows = {
        ids[
            at
        ]: f"{word.lemma} {word.upos} {word.feats or '_'} {0 if word.head is None else ids[word.head]} {word.deprel}"
        for at, word in enumerate(tree.words)
    }
    shuffled = toy.parse(*(rows[each] for each in sorted(rows))).without_hints()
    plain = Sentence.of(tree).without_hints()
    [alone], [_, together] = toy.agreement().complete([plain]), toy.agreement().complete([toy.treebank()[0], shuffled])
    assert alone.sentence.tree == together.sentence.tree


@pytest.mark.parametrize("relation", ["nsubj", "conj", "xcomp", "acl"])
def test_a_chain_of_a_thousand_words(relation):
    rows = [f"{'vad VERB' if at % 2 else 'kiv NOUN'} _ {at} {relation if at else 'root'}" for at in range(1000)]
    assert all("Number" in word.feats for word in complete(*rows).sentence.tree.words)
