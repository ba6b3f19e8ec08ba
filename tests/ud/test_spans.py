"""Spans keep their words in any order, as udapi reads them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from udapi.core.document import Document

from engine.ud.sentence import Token
from engine.ud.writing import format_realized
from tests.ud.samples import conllu, only

HEADER = "# newdoc\n# global.Entity = eid-etype-head-other\n"
MISC = [
    "Entity=(e1-place-3(e2-person-1)|NER=B-LOC",
    "Entity=(e3-thing-2|NER=I-LOC",
    "Entity=e3)e1)|NER=E-LOC",
    "Bridge=e1<e4:part|Entity=(e4[1/2]-thing-2)|NER=O",
    "Entity=(e5-person-1)|NER=S-PER|SplitAnte=e2<e5,e3<e5",
    "Entity=(e4[2/2]-thing-2)|CxnElt=1:Whole.Part",
]
TEXT = HEADER + conllu(
    *(f"{n} w{n} w{n} X _ _ {min(n - 1, 1)} {'dep' if n > 1 else 'root'} _ {misc}" for n, misc in enumerate(MISC, 1))
)


def written(ids, text=TEXT):
    sentence, notices = only(text), []
    order = [sentence.ids.index(each) for each in ids]
    forms = [f"w{each}" for each in ids]
    return format_realized(sentence, order, forms, list(map(Token, forms)), notices=notices), list(map(str, notices))


def mentions(text):
    (document := Document()).from_conllu_string(text)
    return {
        (
            entity.eid,
            frozenset(word.form for word in mention.words),
            mention.head.form,
            tuple((link.target.eid, link.relation) for link in mention.bridging),
            tuple(each.eid for each in entity.split_ante),
        )
        for entity in document.coref_entities
        for mention in entity.mentions
    }


def misc(text):
    return {row.form: row.misc for row in only(text).rows}


@given(st.permutations(range(1, 7)))
def test_every_mention_keeps_its_words_head_and_links(ids):
    assert mentions(written(ids)[0]) == mentions(TEXT)


def test_a_named_entity_that_stays_together_is_tagged_afresh():
    text, notices = written([5, 3, 2, 1, 4, 6])
    assert [misc(text)[form].split("|")[0] for form in ("w3", "w2", "w1")] == ["NER=B-LOC", "NER=I-LOC", "NER=E-LOC"]
    assert ("CxnElt=4:Whole.Part" in misc(text)["w6"], notices) == (True, [])


def test_a_notice_names_each_span_that_is_parted():
    text, notices = written([1, 5, 2, 3, 4, 6])
    assert ("LOC" in text, "NER=S-PER" in text) == (False, True)
    assert [notice.split(" is ")[0] for notice in notices] == [
        "line 3: the span NER=B-LOC over “w1 w2 w3”",
        "line 3: the span e1 over “w1 w2 w3”",
    ]


@pytest.mark.parametrize("bracket", ["(e9-thing-1", "e9)"])
def test_a_mention_that_reaches_into_another_sentence_is_left_out(bracket):
    text, [notice] = written([2, 1], conllu("1 w1 w1 X _ _ 0 root _ _", f"2 w2 w2 X _ _ 1 dep _ Entity={bracket}"))
    assert ("Entity" in text, "the span e9" in notice) == (False, True)
