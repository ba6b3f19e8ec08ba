"""What is written reads back the same, here and in the `conllu` library."""

import conllu as library
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.ud.hints import derive_hints
from engine.ud.reading import read, read_text
from engine.ud.scrambling import scramble
from engine.ud.sentence import Refusal, Token
from engine.ud.tree import Word
from engine.ud.writing import format_header, format_realized, format_refusal, format_typed
from tests.ud.samples import INPUTS, RICH, only


def as_read(sentence, columns=()):
    reference = sentence.reference
    return format_realized(sentence, reference.order, reference.forms, reference.tokens, columns=columns)


def reordered(sentence, order):
    forms = dict(zip(sentence.reference.order, sentence.reference.forms, strict=True))
    return format_realized(sentence, order, [forms[word] for word in order], [Token(forms[word]) for word in order])


def test_the_original_order_gives_the_file_back():
    assert as_read(only(RICH)) == RICH


def test_further_columns_are_declared_and_kept():
    path = INPUTS / "conllu_plus_extra.conllu"
    reading = read(path)
    written = format_header(reading.columns) + "".join(as_read(each, reading.columns) for each in reading)
    assert written == path.read_text(encoding="utf-8")


@given(st.permutations(range(11)))
def test_any_order_keeps_the_tree_and_the_enhanced_graph(order):
    def graph(text):
        [tokens] = library.parse(text)
        names = {token["id"]: token["form"] for token in tokens} | {0: "ROOT"}
        return sorted(
            (token["form"], relation, names[head]) for token in tokens for relation, head in token["deps"] or ()
        )

    written = reordered(only(RICH), order)
    assert only(written).without_hints().tree == only(RICH).without_hints().tree
    assert graph(written) == graph(RICH)


def test_what_no_longer_holds_is_dropped():
    sentence = only(RICH.replace("Gloss=come=3SG", "Entity=(1|Gloss=come|Translit=bino"))
    order = sentence.reference.order[::-1]
    forms = [sentence.tree.words[word].lemma for word in order]
    [tokens] = library.parse(format_realized(sentence, order, forms, list(map(Token, forms)), ["by = test"]))
    assert tokens.filter(form="venir")[0]["misc"] == {"Gloss": "come"}
    assert tokens.metadata == {
        "sent_id": "r1",
        "text": " ".join(forms),
        "original_text": '"Vino del faro", dijo; 40 000.',
        "by": "test",
    }


def test_a_refusal_holds_its_place():
    [tokens] = library.parse(format_refusal(Refusal(3, "s3", InputError("cycle: 4 -> 4", 9))))
    assert (len(tokens), tokens.metadata["error"]) == (1, "line 9: cycle: 4 -> 4")


def test_a_typed_tree_reads_back_without_a_reference():
    typed = only(format_typed(only(RICH)))
    assert (typed.tree, typed.reference, typed.sent_id) == (only(RICH).tree, None, "r1")


@given(st.integers(0, 1000))
def test_a_scramble_has_the_same_tree_and_no_answer(seed):
    scrambled = scramble(only(RICH), seed)
    assert (only(scrambled).tree, only(scrambled).reference) == (only(RICH).tree, None)
    assert "dijo" not in scrambled


def test_the_seed_decides_the_shuffle():
    assert scramble(only(RICH), 1) == scramble(only(RICH), 1) != scramble(only(RICH), 2)


def test_a_scramble_can_keep_its_reference():
    reference, original = only(scramble(only(RICH), keep_reference=True)).reference, only(RICH).reference
    assert (reference.order, reference.forms, reference.contracted) == (original.order, original.forms, False)


@pytest.mark.parametrize(
    ("relations", "hints"),
    [
        ("punct det compound root flat obj punct", [-2, None, -1, None, 1, None, 2]),
        ("punct root conj", [-1, None, None]),
        ("root conj conj", [None, 1, 2]),
        ("punct conj root", [-2, None, None]),
        ("conj root punct", [-1, None, 1]),
    ],
)
def test_hints_follow_the_organisers_rules(relations, hints):
    head = relations.split().index("root")
    words = [Word("w", deprel=name, head=None if name == "root" else head) for name in relations.split()]
    assert [word.hint for word in derive_hints(words)] == hints


@pytest.mark.parametrize(("official", "treebank"), [("fr_sequoia", "fr"), ("ko_gsd", "ko"), ("pt_bosque", "pt")])
def test_scrambling_reproduces_the_official_inputs(shared, official, treebank):
    ours = read_text("".join(map(scramble, read(shared / f"treebanks/{treebank}/test.conllu.gz"))))
    assert [each.tree for each in ours] == [each.tree for each in read(shared / f"sr19/{official}-test.conllu.gz")]
