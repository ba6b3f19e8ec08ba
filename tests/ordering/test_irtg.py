"""The paper's rules: induction, weights, pruning and the chart."""

from itertools import islice, permutations
from math import exp

import pytest
from hypothesis import given

from engine.ordering.model import Query, Underivable
from engine.ordering.treebank import Treebank
from engine.ordering.treebank_rules.model import IrtgModel
from engine.ordering.treebank_rules.table import fixed_log
from engine.settings import Settings
from engine.ud.reading import read, read_text
from engine.ud.tree import Tree, Word
from tests.ordering.toy import spelt, trees

SETTINGS = Settings(order="irtg")
SEE = Word("see", "VERB", "VBD")
CAT = Word("cat", "NOUN", "NN", deprel="nsubj", head=0)
OWL = Word("owl", "NOUN", "NN", deprel="obj", head=0)
OFTEN = Word("often", "ADV", "RB", deprel="advmod", head=0)


def trained(*orders):
    """A model from sentences in which every other word depends on `see`."""
    blocks = [
        "".join(
            f"{number}\t{word.lemma}\t{word.lemma}\t{word.upos}\t{word.xpos}\t_\t"
            f"{0 if word is SEE else words.index(SEE) + 1}\t{word.deprel}\t_\t_\n"
            for number, word in enumerate(words, 1)
        )
        for words in orders
    ]
    return IrtgModel.train(Treebank(read_text("\n".join(blocks))))


@pytest.fixture(scope="module")
def model():
    return trained([CAT, SEE, OWL], [CAT, SEE, OWL], [CAT, SEE], [OFTEN, SEE])


def weights(model, words, **settings):
    grammar = model.grammar(Tree(words), Settings(order="irtg", **settings))
    return {str(rule.source): rule.weight for rule in grammar.rules}


def test_a_weight_is_count_plus_one_over_z(model):
    z = (3 + 2 + 2) + (5 + 1) + (1 + 1) + (4 + 1)
    want = {"nsubj:NN [VBD] obj:NN": 3 / z, "nsubj:NN [VBD]": 2 / z}
    assert weights(model, [SEE, CAT, OWL]) == pytest.approx(want)


def test_dividing_by_the_head_tag(model):
    assert weights(model, [SEE, CAT], normalize="head") == pytest.approx({"nsubj:NN [VBD]": 2 / 7})


def test_adapting_adds_one_to_the_only_matching_rule(model):
    assert weights(model, [SEE, CAT], normalize="head", adapt=True) == pytest.approx({"nsubj:NN [VBD]": 3 / 7})


@pytest.mark.parametrize(("xpos", "settings"), [("NN", {"tags": "upos"}), ("", {}), ("S", {})])
def test_upos_serves_on_request_and_for_missing_or_foreign_xpos(model, xpos, settings):
    assert list(weights(model, [SEE, CAT._replace(xpos=xpos)], **settings)) == ["nsubj:NOUN [VERB]"]


def test_binary_rules_are_added_where_no_rule_covers_the_domain(model):
    grammar = model.grammar(Tree([SEE, OFTEN, OWL._replace(hint=1)]), SETTINGS)
    added = {str(rule.source): rule.added for rule in grammar.rules}
    assert added == {"advmod:RB [VBD]": False, "[VBD] advmod:RB": True, "[VBD] obj:NN": True}


def test_the_funnel_counts_what_each_step_leaves(model):
    funnel = model.funnel(model.grammar(Tree([SEE, CAT, OWL._replace(hint=-1)]), SETTINGS), SETTINGS)
    assert [left for _, left in funnel.steps] == [3, 2, 1, 3]
    assert [str(rule.source) for rule in funnel.removed] == ["nsubj:NN [VBD] obj:NN"]


def test_a_rule_that_a_hint_removed_is_weighed_under_the_settings(model):
    settings = Settings(order="irtg", normalize="head")
    funnel = model.funnel(model.grammar(Tree([SEE, CAT, OWL._replace(hint=-1)]), settings), settings)
    assert [rule.weight for rule in funnel.removed] == [pytest.approx(3 / 7)]


def test_a_rival_without_a_rule_is_told_which_was_never_seen(model):
    with pytest.raises(Underivable, match=r"\[VBD\] nsubj:NN was never seen"):
        model.derive(model.grammar(Tree([SEE, CAT]), SETTINGS), (0, 1))


def test_equal_products_tie_exactly():
    assert fixed_log(2) + fixed_log(6) == fixed_log(3) + fixed_log(4)


def test_hint_ranks_break_ties(model):
    marks = [Word(mark, deprel="punct", head=0, hint=rank) for rank, mark in enumerate("?!.", 1)]
    tree = Tree([SEE, *marks])
    assert [tree.words[word].lemma for word in next(model.grammar(tree, SETTINGS).derivations()).key] == ["see", *"?!."]


def test_a_very_wide_domain_has_binary_rules_only(model):
    tree = Tree([SEE, CAT, OWL, *(OFTEN._replace(lemma=f"w{number}") for number in range(30))])
    grammar = model.grammar(tree, SETTINGS)
    assert {len(rule.sequence) for rule in grammar.rules} == {2}
    assert sorted(next(grammar.derivations()).key) == list(range(33))
    assert grammar.approximate == {0}


def every_derivation(grammar, head, waiting=None):
    """Each way to attach the `waiting` dependents, outermost rule first, as an order and a log weight."""
    waiting = frozenset(grammar.tree.dependents[head]) if waiting is None else waiting
    if not waiting:
        return [((head,), 0)]
    found = []
    for rule in grammar.rules:
        if rule.head == head and waiting.issuperset(rule.dependents):
            partial = [((), rule.fixed)]
            for word in rule.sequence:
                parts = every_derivation(grammar, word, waiting.difference(rule.sequence) if word == head else None)
                partial = [(order + more, weight + extra) for order, weight in partial for more, extra in parts]
            found += partial
    return found


@given(trees(5))
def test_the_chart_has_every_derivation_once_and_best_first(orderings, tree):
    grammar = orderings["irtg"].grammar(tree, SETTINGS)
    have = [(each.key, sum(rule.fixed for rule in each.rules())) for each in grammar.derivations(distinct=False)]
    assert have
    assert sorted(have) == sorted(every_derivation(grammar, 0))
    assert [weight for _, weight in have] == sorted((weight for _, weight in have), reverse=True)
    assert grammar.chart().count() == len(have)


@given(trees(5))
def test_the_best_alone_is_the_first_of_all(orderings, tree):
    grammar = orderings["irtg"].grammar(tree, Settings())
    (best,), first = grammar.best(1), next(grammar.derivations())
    assert (best.cost, best.key, list(best.rules())) == (first.cost, first.key, list(first.rules()))


@given(trees(5))
def test_distinct_sentences_keep_their_best_derivations(orderings, tree):
    grammar = orderings["irtg"].grammar(tree, SETTINGS)
    want = {spelt(tree, order): weight for order, weight in sorted(every_derivation(grammar, 0), key=lambda d: d[1])}
    have = [(spelt(tree, each.key), sum(rule.fixed for rule in each.rules())) for each in grammar.derivations()]
    assert sorted(have) == sorted(want.items())


@given(trees(5))
def test_deriving_one_order_finds_its_best_rules(orderings, tree):
    model = orderings["irtg"]
    tree = Tree([tree.words[0], *(word._replace(head=0) for word in tree.words[1:])])
    grammar = model.grammar(tree, SETTINGS)
    want = dict(sorted(every_derivation(grammar, 0), key=lambda each: each[1]))
    for order in permutations(range(len(tree))):
        if order in want:
            assert sum(rule.fixed for rule in model.derive(grammar, order)) == want[order]
        else:
            with pytest.raises(Underivable):
                model.derive(grammar, order)


def test_a_count_is_the_number_of_its_cases(orderings, training):
    model = orderings["irtg"]
    _, entries = model.browse(Query(limit=60), SETTINGS)
    assert len(entries) == 60
    assert [len(model.cases(entry.source, training)) for entry in entries] == [entry.count for entry in entries]


def test_training_gives_the_weights_of_figures_5_and_6(shared):
    model = IrtgModel.train(Treebank(read(shared / "treebanks" / "en-2019" / "train.conllu.gz")))
    tree = next(read("sample_data/examples/en.conllu")).tree
    first, *tied = islice(model.grammar(tree, SETTINGS).derivations(distinct=False), 10)

    def printed(derivation):
        return sorted(exp(rule.log_weight) for rule in derivation.rules() if rule.dependents)

    assert printed(first) == pytest.approx([8.14e-06, 4.88e-05], rel=0.02)
    assert [printed(each) for each in tied] == [pytest.approx([1.22e-05, 1.62e-05, 4.88e-05], rel=0.02)] * 2
