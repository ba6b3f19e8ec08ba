"""A sketch gives a known grammar back."""

import pytest
from hypothesis import given, settings

from engine import read, read_text
from engine.ordering.treebank import Treebank
from engine.render.sketch import markdown, to_json
from engine.study.sketch import Sketch
from tests.study import language
from tests.study.samples import treebanks


def sides(sketch):
    found = reversed(sketch.orders)
    return {each.construction.relation: "before" if len(each.before) > len(each.after) else "after" for each in found}


def test_the_orders_and_their_one_exception_are_found(invented):
    sketch = Sketch.of(invented)
    assert (sketch.basic_order.order, sketch.basic_order.share, sketch.basic_order.dominant) == ("SOV", 1, True)
    assert sides(sketch) == dict.fromkeys(["nsubj", "obj", "obl", "det"], "before") | {"case": "after", "amod": "after"}
    assert [(each.text, each.share) for order in sketch.orders for each in order.conditions] == [
        ("With lemma “mik”, it always comes before", 1)
    ]


def test_agreement_is_claimed_only_where_there_is_some(invented):
    assert {(each.target, each.controller, each.feature) for each in Sketch.of(invented).agreement} == {
        ("verb", "subject", "Number"),
        *((target, "noun", feature) for target in ("determiner", "adjective") for feature in ("Gender", "Number")),
    }


def test_the_adjectives_after_the_verb_are_what_crosses(invented):
    apart = sum(each.tree.words[each.reference.order[-2]].upos == "ADJ" for each in invented.sentences)
    sentences, kind = Sketch.of(invented).crossing
    assert (sentences.count, len(kind.holds), "amod" in kind.text) == (f"{apart} of 600", apart, True)


def test_thin_evidence_is_called_thin(invented):
    assert "The evidence is thin" not in markdown(Sketch.of(invented), "t")
    assert to_json(Sketch.of(language.treebank(5)), "t")["basic_order_evidence"]["thin"]


def test_a_treebanks_text_stays_text_in_markdown():
    sketch = Sketch.of(Treebank(read_text(language.conllu("<img>/ADJ/2/amod *a*[b]/NOUN/0/root"))))
    assert r"[\<img\>] [\*a\*\[b\]]" in markdown(sketch, "t")


@settings(max_examples=25)
@given(treebanks())
def test_every_claim_that_has_a_case_has_an_example(treebank):
    found = to_json(Sketch.of(treebank), "t")
    for claim in found["orders"] + found["agreement"] + found["crossing"]:
        assert bool(claim["example"]) == (claim["count"] > 0)


@pytest.mark.parametrize(
    ("name", "basic", "known"),
    [
        ("cy", "VSO", {"case": "before", "amod": "after", "nmod": "after", "acl": "after"}),
        ("ja", "SOV", {"case": "after", "amod": "before", "nmod": "before", "acl": "before", "aux": "after"}),
        ("fr", "SVO", {"case": "before", "amod": "after", "nmod": "after", "acl": "after", "aux": "before"}),
        ("hi", "SOV", {"case": "after", "amod": "before", "nmod": "before", "ccomp": "after", "aux": "after"}),
    ],
)
def test_real_languages_have_the_orders_that_they_are_known_for(shared, name, basic, known):
    sketch = Sketch.of(Treebank(read(shared / "treebanks" / name / "dev.conllu.gz")))
    assert sketch.basic_order.order == basic
    assert known.items() <= sides(sketch).items()
