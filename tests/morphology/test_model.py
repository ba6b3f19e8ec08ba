from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.morphology.surface import Source
from engine.ud.tree import Tree, Word
from tests.morphology import toy


def spell(morphology, *words, inflect="full"):
    return morphology.surfaces([toy.ordered(*words)], inflect)[0]


def plural(lemma):
    return "see VERB _ _ 0 root", f"{lemma} NOUN NNS Number=Plur 1 obj"


def test_the_treebank_comes_back_as_written(morphology):
    sentences = toy.treebank()
    surfaces = morphology.surfaces([(sentence.tree, sentence.reference.order) for sentence in sentences])
    assert [surface.tokens for surface in surfaces] == [sentence.reference.tokens for sentence in sentences]


def test_a_known_form_comes_from_the_lexicon_with_its_count(morphology):
    form = spell(morphology, *plural("mouse")).forms[1]
    assert (form.text, form.source, form.alternatives[0].seen) == ("mice", Source.LEXICON, 2)


def test_an_unknown_lemma_goes_to_the_seq2seq(morphology):
    form = spell(morphology, *plural("lamp")).forms[1]
    assert (form.text, form.source) == ("lamps", Source.SEQ2SEQ)


@pytest.mark.parametrize(("noun", "article"), [("elm", "An"), ("cap", "A")])
def test_the_next_word_decides_between_forms_and_is_named(morphology, noun, article):
    form = spell(morphology, "a DET DT Definite=Ind 2 det", f"{noun} NOUN NN Number=Sing 0 root").forms[0]
    assert (form.text, form.reason) == (article, f"it is the form before words that begin as “{noun}” does")
    assert sum(alternative.probability for alternative in form.alternatives) == pytest.approx(1)


@pytest.mark.parametrize(
    ("inflect", "text"),
    [("full", "Mice lamps"), ("lexicon", "Mice lamp"), ("none", "mouse lamp")],
)
def test_what_each_setting_inflects(morphology, inflect, text):
    words = "mouse NOUN NNS Number=Plur 0 root", "lamp NOUN NNS Number=Plur 1 conj"
    assert spell(morphology, *words, inflect=inflect).text == text


def test_the_seq2seq_alone_serves_known_words_too(morphology):
    form = spell(morphology, *plural("cat"), inflect="seq2seq").forms[1]
    assert (form.text, form.source) == ("cats", Source.SEQ2SEQ)


def test_an_unknown_setting_is_refused(morphology):
    with pytest.raises(ValueError, match="full, seq2seq, lexicon, none"):
        morphology.surfaces([], "all")


@pytest.mark.parametrize("inflect", ["full", "seq2seq", "lexicon"])
@pytest.mark.parametrize("lemma", ["3.14", "https://Example.org/a+b", "<b>Bold</b>", "Me@example.org", "🙂", "x" * 500])
def test_numbers_addresses_and_markup_stay_whole(morphology, lemma, inflect):
    assert spell(morphology, *plural(lemma), inflect=inflect).forms[1].text == lemma


@pytest.mark.parametrize("lemma", ["żółw", "кот", "猫", "İzmir", "McCoy", "CD"])
def test_unseen_letters_and_capitals_survive_inflection(morphology, lemma):
    assert spell(morphology, *plural(lemma)).forms[1].text == lemma + "s"


@pytest.mark.parametrize(
    ("number", "verb_tags", "text"),
    [
        ("Plur", "_ Tense=Past", "Dogs hunted"),
        ("Sing", "_ Tense=Pres", "Dog hunts"),
        ("Plur", "_ Tense=Pres", "Dogs hunt"),
        ("Sing", "_ _", "Dog hunts"),
        ("Sing", "VBD _", "Dog hunted"),
        ("Sing", "V-fin Mood=Ind|Person=3|Tense=Past", "Dog hunted"),
    ],
)
def test_missing_and_foreign_tags_are_completed(morphology, number, verb_tags, text):
    surface = spell(morphology, f"dog NOUN _ Number={number} 2 nsubj", f"hunt VERB {verb_tags} 0 root")
    assert surface.text == text
    assert surface.forms[1].assumed.startswith("VERB VB")


def test_features_that_the_treebank_never_uses_are_dropped(morphology):
    form = spell(morphology, "jump VERB VBD Mood=Ind|Number=Plur|Person=1|Tense=Past 0 root").forms[0]
    assert (form.text, form.assumed) == ("Jumped", "VERB VBD Tense=Past")


def test_a_pronoun_that_is_given_as_its_form_stays(morphology):
    assert spell(morphology, "an DET DT Definite=Ind 0 root").forms[0].source == Source.LEMMA


def test_unlikely_guesses_are_not_listed(morphology):
    forms = [spell(morphology, *plural(lemma)).forms[1] for lemma in ("lamp", "louse", "house")]
    assert min(alternative.probability for form in forms for alternative in form.alternatives) >= 0.02


@pytest.mark.parametrize("head", [lambda at: 0, lambda at: at - 1], ids=["flat", "chain"])
def test_a_sentence_of_a_thousand_words(morphology, head):
    nouns = [toy.NOUNS[at % 20] + "o" * (at % 70) for at in range(1000)]
    tree = Tree(Word(noun, "NOUN", deprel="dep", head=head(at) if at else None) for at, noun in enumerate(nouns))
    [surface] = morphology.surfaces([(tree, range(1000))])
    assert [form.text[:3].lower() for form in surface.forms] == [word.lemma[:3] for word in tree.words]


def test_complete_tags_are_left_alone(morphology):
    assert spell(morphology, "hunt VERB VBD Tense=Past 0 root").forms[0].assumed == ""


def test_attention_has_a_row_for_each_step_over_the_papers_input(morphology):
    attention = morphology.attention(*toy.ordered(*plural("lamp")), 1)
    assert " ".join(attention.symbols) == "<L> l a m p </L> <P> UPOS=NOUN XPOS=NNS </P> <T> Number=Plur </T>"
    assert (attention.steps, attention.output) == (("l", "a", "m", "p", "+s", "end"), "lamps")
    assert [(len(row), sum(row)) for row in attention.weights] == [(13, pytest.approx(1))] * 6


def test_a_number_has_no_attention(morphology):
    assert morphology.attention(*toy.ordered(*plural("42")), 1) is None


lemmas = st.sampled_from(["a", "de", "le", "cat", "kick", '"', "."]) | st.text(min_size=1, max_size=6)
words = st.builds(
    Word,
    lemmas,
    st.sampled_from(["", "NOUN", "VERB", "DET", "PUNCT", "ODD"]),
    st.sampled_from(["", "NNS", "VBD"]),
    st.sampled_from(["", "Number=Plur", "Odd", "Case=Nom|Tense=Past"]),
    st.sampled_from(["dep", "det", "nsubj", "punct"]),
    st.none(),
    st.none(),
)


@st.composite
def ordered_trees(draw):
    drawn = draw(st.lists(words, min_size=1, max_size=6))
    heads = [None, *(draw(st.integers(0, at)) for at in range(len(drawn) - 1))]
    tree = Tree(word._replace(head=head) for word, head in zip(drawn, heads, strict=True))
    return tree, draw(st.permutations(range(len(tree))))


@given(st.lists(ordered_trees(), max_size=4), st.sampled_from(["full", "seq2seq", "lexicon", "none"]))
def test_any_tree_is_spelt_whole_and_alike_in_any_batch(morphology, items, inflect):
    surfaces = morphology.surfaces(items, inflect)
    assert surfaces == [morphology.surfaces([item], inflect)[0] for item in items]
    for (tree, _), surface in zip(items, surfaces, strict=True):
        assert len(surface.forms) == sum(token.size for token in surface.tokens) == len(tree)
        assert all(form.text for form in surface.forms)


def test_threads_get_the_same_results(morphology):
    items = [toy.ordered(*plural(first + second)) for first in toy.NOUNS[:6] for second in toy.VERBS[:4]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda item: morphology.surfaces([item])[0], items)) == morphology.surfaces(items)
