"""An audit finds what was planted, says what to change, and never hears a sentence in its own defence."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.planting import plant
from engine import read_text
from engine.ordering.treebank import Treebank
from engine.study.audit import audit, heads
from engine.study.audit.labels import Counts
from tests.study import language
from tests.study.samples import treebanks

SOUND = """\
1	do	d	DET	_	Gender=Masc|Number=Sing	2	det	_	_
2	talo	tal	NOUN	_	Gender=Masc|Number=Sing	7	nsubj	_	_
3	das	d	DET	_	Gender=Fem|Number=Plur	4	det	_	_
4	senas	sen	NOUN	_	Gender=Fem|Number=Plur	7	obj	_	_
5	boro	bor	NOUN	_	Gender=Masc|Number=Sing	7	obl:loc	_	_
6	na	na	ADP	_	_	5	case	_	_
7	videt	vid	VERB	_	Number=Sing	0	root	_	_
8	.	.	PUNCT	_	_	7	punct	_	_

"""


def audited(first, k=3):
    return audit(Treebank(read_text(first + language.text(120))), k)


@pytest.mark.parametrize(
    ("right", "wrong", "kind", "word", "correction"),
    [
        ("5\tcase", "2\tcase", "head", 6, {"HEAD": "5"}),
        ("4\tdet", "4\tnsubj", "relation", 3, {"DEPREL": "det"}),
        ("_\tNumber=Sing", "_\tNumber=Plur", "agreement", 7, {"FEATS": "Number=Sing"}),
    ],
)
def test_an_error_comes_first_with_its_line_and_its_correction(right, wrong, kind, word, correction):
    first = audited("# sent_id = spoilt\n" + SOUND.replace(right, wrong))[0]
    assert (first.sentence.sent_id, first.word, first.line) == ("spoilt", word, word + 1)
    assert (first.kind, first.correction) == (kind, correction)
    assert f"in {len(first.comparison.unlike)} of {first.comparison.total} cases" in first.reason
    assert 0 not in {case.sentence for case in first.comparison.unlike.shortest(10**6)}


def test_a_word_on_the_wrong_side_of_its_only_possible_head_is_a_surprising_order():
    first = audited(language.conllu("na/ADP/2/case bor/NOUN/0/root"))[0]
    assert (first.kind, first.form, first.comparison.better) == ("order", "na", "after")


def test_a_sentence_cannot_excuse_an_error_by_repeating_it():
    repeated = " ".join(f"d/DET/{at + 1}/xcomp bor/NOUN/41/obj" for at in range(1, 41, 2)) + " vid/VERB/0/root"
    found = [each for each in audited(language.conllu(repeated), 40) if each.correction == {"DEPREL": "det"}]
    assert (len(found), {len(each.comparison.alike) for each in found}) == (20, {0})


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=12))
def test_counts_leave_out_the_words_own_sentence(entries):
    contexts, sentences, labels = np.array(entries).T
    expected = [
        [sum((c, label) == (context, other) and s != own for c, s, label in entries) for other in range(3)]
        for context, own, _ in entries
    ]
    assert Counts(contexts, sentences, labels, 3)[np.arange(len(entries))].tolist() == expected


@settings(max_examples=15)
@given(treebanks())
def test_any_treebank_can_be_audited_and_no_correction_makes_a_cycle(treebank):
    for finding in audit(treebank, 50):
        if "HEAD" in finding.correction:
            head = finding.sentence.ids.index(int(finding.correction["HEAD"]))
            assert head not in finding.sentence.tree.subtree(finding.case.words[0])


def test_planted_errors_are_found_in_a_treebank_that_is_judged_in_parts(invented, monkeypatch):
    monkeypatch.setattr(heads, "PART", 1000)
    spoilt, planted = plant(invented.sentences[:200], 15, seed=0, subtle=False)
    found = {(each.case.sentence, each.word) for each in audit(Treebank(spoilt), 30)}
    assert sum((each.sentence, each.word) in found for each in planted) >= 13
