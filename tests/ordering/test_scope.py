"""Where a wh-phrase takes scope, and what a treebank without long questions teaches about that."""

import pytest

from engine.ordering.lifts.model import LiftModel
from engine.ordering.lifts.scope import fronting, scope
from engine.ordering.properties import describe
from engine.ordering.treebank import Treebank
from engine.ud.tree import Tree, Word
from tests.agreement.toy import parse


def nested(relation, marked=False):
    """The wh-word is the object of the last of three verbs."""
    words = [Word("know", "VERB"), Word("want", "VERB", deprel="ccomp", head=0)]
    words += [Word("buy", "VERB", deprel=relation, head=1), Word("wh", "PRON", "", "PronType=Int", "obj", 2)]
    tree = Tree([*words, *[Word("that", "SCONJ", deprel="mark", head=2)] * marked])
    return tree, [word.lemma for word in tree.words].index("wh")


@pytest.mark.parametrize(
    ("relation", "marked", "lemma"),
    [("xcomp", False, "want"), ("ccomp", True, "want"), ("ccomp", False, "buy"), ("advcl", True, "buy")],
)
def test_scope_passes_infinitives_and_subordinators(relation, marked, lemma):
    tree, word = nested(relation, marked=marked)
    assert tree.words[scope(tree, describe(tree), word)].lemma == lemma


def simple_questions(fronted):
    question = ["wh PRON PronType=Int 2 obj", "buy VERB _ 0 root"]
    in_place = ["buy VERB _ 0 root", "wh PRON PronType=Int 1 obj"]
    statement = parse("buy VERB _ 0 root", "jam NOUN Number=Sing 1 obj")
    return Treebank([parse(*(question if fronted else in_place)), statement] * 40)


@pytest.mark.parametrize("fronted", [True, False])
def test_simple_questions_tell_whether_a_wh_phrase_leaves_an_infinitive(fronted):
    treebank, (tree, word) = simple_questions(fronted), nested("xcomp")
    hosting = LiftModel.from_section(LiftModel.train(treebank).section()).hosting(tree)
    assert fronting(treebank) == (0.8 if fronted else 0)
    assert (hosting.fixed(word, 1) > hosting.fixed(word, 2)) == fronted
