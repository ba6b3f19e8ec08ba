"""Text as people type it, and what the realizer is given for it."""

import io
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from udtools import Validator

from engine import InputError, Model, ModelError, Refusal, annotate, bundled_names, load_model, read_text, realize
from engine.annotation.parser import Parser
from engine.annotation.passages import clean, example, passages
from engine.annotation.pipeline import LONGEST
from engine.models.text import annotate_one, model_for_text
from tests.annotation.toy import toy_model

PLAIN = "The cat picks it up."


def arcs(sentence):
    return [(word.lemma, word.head, word.deprel) for word in sentence.annotation.words]


@cache
def validator():
    return Validator(lang="ud", level=2)


def assert_valid(conllu):
    assert validator().validate_file_handle(io.StringIO(conllu)).passed(), conllu


@pytest.mark.parametrize(
    ("typed", "label", "mark"),
    [
        ("*{}", "", "*"),
        ("?? {}", "", "??"),
        ("#{}", "", "#"),
        ("(1a) {}", "(1a)", ""),
        ("(12)\tb. *{}", "(12) b.", "*"),
        ("3. ?*{}", "3.", "?*"),
        ("\n\n \xa0{}\u200b\r\n", "", ""),
    ],
)
def test_what_stands_before_an_example_is_kept_apart_from_its_tree(typed, label, mark):
    found = annotate_one(typed.format(PLAIN), toy_model())
    assert (found.annotation.text, found.annotation.label, found.annotation.mark) == (PLAIN, label, mark)
    assert found.tree == annotate_one(PLAIN, toy_model()).tree


@pytest.mark.parametrize(
    "line", ["* A bullet", "*sighs* Fine", "1. First", "#tag it", "3.5 is less", "(so) what", "(713) 555"]
)
def test_running_text_keeps_what_only_looks_like_a_label(line):
    assert example(line, expected=False).text == line


def test_lower_case_a_missing_stop_and_curly_apostrophes_give_the_same_tree():
    assert arcs(annotate_one("the cat picks it up", toy_model())) == arcs(annotate_one(PLAIN, toy_model()))[:-1]
    curly = annotate_one("The cat picks’nt.", toy_model())
    assert arcs(curly) == arcs(annotate_one("The cat picks'nt.", toy_model()))
    assert curly.annotation.text == "The cat picks’nt."


def test_an_emoji_is_one_word():
    forms = [word.form for word in annotate_one("The cat👩🏽‍🔬 picks it up❤️", toy_model()).annotation.words]
    assert forms == ["The", "cat", "👩🏽‍🔬", "picks", "it", "up", "❤️"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [("", "no words"), (" *? ", "no words"), ("Кошка спит.", "script.*Cyrillic"), ("cat " * 2000, "limit is 5,000")],
)
def test_what_is_no_sentence_gets_a_message(typed, message):
    with pytest.raises(InputError, match=message):
        annotate_one(typed, toy_model())


def test_a_text_box_takes_the_first_sentence_and_says_so():
    found = annotate_one(f"{PLAIN} The owl lifts it up.", toy_model())
    assert found.annotation.text == PLAIN
    assert "several sentences" in found.notices[0].message


def test_sentences_run_over_line_ends_but_not_over_empty_lines_or_examples():
    text = "The cat\npicks it up. The owl\nlifts it up.\n\nThe hen pulls it up\n(2) The rat turns it up"
    found = annotate(text, toy_model())
    assert [(each.number, each.line, each.annotation.text[:7]) for each in found] == [
        (1, 1, "The cat"),
        (2, 2, "The owl"),
        (3, 5, "The hen"),
        (4, 6, "The rat"),
    ]
    assert [each.line for each in annotate(text, toy_model(), lines=True)] == [1, 2, 3, 5, 6]


def test_text_without_a_break_is_cut_and_loses_nothing():
    found = annotate("the big " * 700, toy_model())
    assert max(len(each.annotation.tokens) for each in found) <= LONGEST
    assert " ".join(each.annotation.text for each in found) == ("the big " * 700).strip()
    assert "no sentence break" in found[0].notices[0].message


def test_a_bad_line_is_refused_alone():
    found = annotate(f"{PLAIN}\ncaf\udce9\n{'the ' * 1001}\n{PLAIN}", toy_model(), lines=True)
    assert [each.error.line if isinstance(each, Refusal) else None for each in found] == [None, 2, 3, None]


def test_a_file_without_empty_lines_is_not_held_whole():
    assert max(len(each.text) for each in passages(["word " * 20] * 2000)) < 50_000


@given(
    st.text(
        st.sampled_from("The cat ath'nt._#|=\t\n\r\x00\x85é\u0301\u200d😀東") | st.characters(codec="utf-8"),
        max_size=30,
    )
)
def test_any_text_gives_valid_conllu_with_all_its_characters(text):
    found = annotate("So " + text, toy_model())
    written = "".join(each.annotation.label + each.annotation.mark + each.annotation.text for each in found)
    assert "".join(written.split()) == "".join(clean("So " + text).split())
    assert_valid("".join(each.conllu() for each in found))


def test_contractions_are_written_as_multiword_tokens_and_read_back():
    [found] = annotate("(1) *The cat picks ath owl.", toy_model())
    assert "4-5\tath\t" in found.conllu()
    assert "# label = (1)\n# judgement = *\n" in found.conllu()
    assert_valid(found.conllu())
    assert next(read_text(found.conllu())).reference.forms == ("The", "cat", "picks", "at", "the", "owl", ".")


def test_the_realizer_does_not_see_the_typed_order():
    [typed] = annotate("The cat picks up it.", toy_model())
    assert [word.deprel for word in typed.tree.words if word.hint] == ["punct"]
    assert typed.tree == annotate(PLAIN, toy_model())[0].tree
    assert realize(typed, toy_model()).text == PLAIN


@given(st.lists(st.tuples(st.integers(1, 6), st.integers(0, 6)).filter(lambda arc: arc[0] != arc[1]), max_size=5))
def test_after_any_corrections_of_heads_there_is_a_tree(corrections):
    annotation = annotate_one(PLAIN, toy_model()).annotation
    for word, head in corrections:
        annotation = annotation.corrected(word, head=head)
        assert (annotation.words[word - 1].head, annotation.words[word - 1].doubtful) == (head, False)
    assert_valid(annotation.conllu())


def test_a_new_word_class_drops_the_features_of_the_old_one():
    annotation = annotate_one(PLAIN, toy_model()).annotation
    assert annotation.corrected(2, upos="noun", lemma=" kitten ").words[1][:5] == (
        "cat",
        "kitten",
        "NOUN",
        "",
        "Number=Sing",
    )
    assert annotation.corrected(2, upos="PROPN").words[1].feats == ""


@pytest.mark.parametrize("change", [{"head": 2}, {"head": 9}, {"deprel": "root"}, {"upos": "THING"}, {"lemma": " "}])
def test_a_correction_that_makes_no_sense_is_refused(change):
    with pytest.raises(InputError):
        annotate_one(PLAIN, toy_model()).annotation.corrected(2, **change)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("She turned it off.", "en"),
        ("ok", "en"),
        ("Les enfants ne veulent pas dormir.", "fr"),
        ("Los niños no quieren dormir.", "es"),
        ("As crianças não querem dormir.", "pt"),
        ("Anak-anak tidak mau tidur.", "id"),
        ("Дети не хотят спать.", "ru"),
        ("子どもたちは寝たくない。", "ja"),
        ("孩子們不想睡覺。", "zh"),
        ("아이들은 자고 싶지 않다.", "ko"),
        ("The cat picks it up. These owls lift ath big hen.", "toy"),
    ],
)
def test_the_text_chooses_its_model_without_loading_a_parser(text, name, monkeypatch):
    own = Model(toy_model().to_bytes())
    monkeypatch.setattr(Parser, "from_section", lambda section: pytest.fail("a parser was loaded"))
    assert model_for_text(text, [own]).name == name


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ("Τα παιδιά δεν κοιμούνται.", "script"),
        ("Lapset eivät tahdo nukkua, vaikka kello käy jo yhtätoista.", "language"),
        ("Der Hund hat gestern im Garten einen großen Knochen gefunden, und er ist sehr froh.", "language"),
    ],
)
def test_a_language_without_a_model_is_refused(text, lacking):
    with pytest.raises(ModelError, match=f"no model fits the {lacking}"):
        model_for_text(text)


def test_every_bundled_model_of_today_has_a_parser():
    assert all(("parser" in load_model(name).parts) == ("-" not in name) for name in bundled_names())
