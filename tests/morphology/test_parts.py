"""The parts that need no network, each trained on a few invented words."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.learning.choice import Chooser
from engine.lexicon.edits import EditTable, mute_letters
from engine.lexicon.lexicon import Entry, Lexicon
from engine.lexicon.phonotactics import Phonotactics
from engine.lexicon.spelling import Edit, compose, fold
from engine.lexicon.syncretism import Syncretism
from engine.lexicon.tags import Tags
from engine.morphology.candidates import Candidates
from engine.morphology.casing import train_caser
from engine.morphology.completion import Completer
from engine.morphology.contraction import train_contractor
from engine.morphology.inflection import train_inflector
from engine.morphology.line import Line, Written
from engine.morphology.spacing import Spacer, train_spacer
from engine.morphology.surface import Source
from engine.progress import silent
from engine.ud.sentence import detokenize
from tests.morphology import toy

ONE, MANY = Tags("NOUN", "", "Number=Sing"), Tags("NOUN", "", "Number=Plur")


def edit_table(lexicon):
    return EditTable(lexicon, mute_letters(lexicon), Syncretism.learn(lexicon))


def treebank(*sentences):
    return Written.all_of(toy.written(*sentences))


def table(*pairs):
    lexicon = Lexicon(Entry(fold(lemma), MANY, fold(form), 1) for lemma, form in pairs)
    return edit_table(lexicon)


def best(shares):
    return compose(max(shares, key=shares.get))


@given(st.text("abc", min_size=1, max_size=7), st.text("abc", min_size=1, max_size=7))
def test_an_edit_redoes_its_own_pair_if_they_share_a_letter(source, target):
    assert Edit.between(source, target).apply(source) == (target if set(source) & set(target) else None)


@pytest.mark.parametrize(("lemma", "form"), [("lady", "ladies"), ("joy", "joys"), ("pig", "pigs")])
def test_the_edit_table_trusts_the_longest_ending(lemma, form):
    edits = table(("body", "bodies"), ("study", "studies"), ("boy", "boys"), ("toy", "toys"), ("cat", "cats"))
    assert best(edits.guess(lemma, MANY)) == form


def test_the_edit_table_leaves_out_the_lemma_itself():
    assert table(("ox", "oxen"), ("cat", "cats")).guess("ox", MANY) == {"oxs": 1.0}


def test_reduplication_is_one_edit():
    assert best(table(("buku", "buku-buku")).guess("rumah", MANY)) == "rumah-rumah"


def test_joins_are_mute_and_syllables_come_apart():
    edits = table(*((f"{stem}+ㄴ", compose(fold(stem) + "\u11ab")) for stem in "가나다라마바사아자차"))
    assert (edits.mute, best(edits.guess(fold("오+ㄴ"), MANY))) == ("+", "온")


def test_analogy_carries_an_irregular_stem_to_other_tags():
    genitive = Tags("NOUN", "", "Case=Gen|Number=Plur")
    lexicon = Lexicon([Entry("man", MANY, "men", 1), Entry("man", genitive, "men's", 1)])
    assert edit_table(lexicon).by_analogy("goose", MANY, "geese", genitive) == {"geese's": 1.0}


def completed(entries, *words):
    line = Line(*toy.ordered(*(f"{word} {'1 conj' if at else '0 root'}" for at, word in enumerate(words))))
    Completer(Lexicon(entries), Chooser()).complete([line])
    return [tags.feats for tags in line.tags]


def test_a_feature_that_one_lemma_has_is_dropped_from_others():
    past, singular = Tags("VERB", "VBD", "Tense=Past"), Tags("VERB", "VBD", "Number=Sing|Tense=Past")
    entries = [Entry("be", singular, "was", 50), *(Entry(verb, past, verb + "ed", 1) for verb in toy.VERBS)]
    assert completed(entries, f"be {singular}", f"run {singular}") == [singular.feats, past.feats]


def test_a_rare_feature_that_adds_a_meaning_is_kept():
    plain, most = Tags("ADJ", "A", ""), Tags("ADJ", "A", "Degree=Sup")
    entries = [Entry("baik", most, "terbaik", 1), *(Entry(word, plain, word, 1) for word in toy.VERBS)]
    assert completed(entries, f"besar {most}") == ["Degree=Sup"]


def test_a_familiar_lemma_gets_its_features_though_others_go_without():
    entries = [Entry("a", Tags("DET", "DT", "Definite=Ind"), "a", 50), Entry("some", Tags("DET", "DT", ""), "some", 50)]
    assert completed(entries, "a DET DT _", "some DET DT _") == ["Definite=Ind", ""]


def noun(case, number):
    return Tags("NOUN", "", f"Case={case}|Number={number}")


def caseless(*more):
    """A lexicon in which number shows and case does not."""
    cells = [("Nom", "Sing", ""), ("Acc", "Sing", ""), ("Nom", "Plur", "at"), ("Gen", "Plur", "at")]
    regular = [Entry(stem, noun(case, number), stem + end, 1) for stem in toy.NOUNS for case, number, end in cells]
    return Lexicon([*regular, *more])


def test_syncretism_tells_silent_features_from_those_that_show():
    chance = Syncretism.learn(caseless()).chance
    assert chance(noun("Nom", "Plur"), noun("Acc", "Plur")) > 0.7
    assert chance(noun("Nom", "Sing"), noun("Nom", "Plur")) < 0.1


def test_a_missing_form_is_taken_from_the_cell_that_is_written_alike():
    lexicon = caseless(Entry("kitab", noun("Acc", "Sing"), "kitab", 9), Entry("kitab", noun("Nom", "Plur"), "kutub", 1))
    candidates, wanted = Candidates(edit_table(lexicon)), noun("Acc", "Plur")
    assert candidates.backed_off("kitab", wanted).forms == ["kutub"]
    menu = candidates.menu("kitab", wanted, {})
    borrowed = [form for form, source in zip(menu.forms, menu.sources, strict=True) if source == Source.OTHER_TAGS]
    assert borrowed == ["kutub"]


def test_a_form_may_vary_as_others_do():
    edits = table(*((stem, form) for stem in ("cath", "ci", "coed") for form in (stem, "g" + stem[1:])))
    assert "gar" in edits.variants("car", "NOUN", "car")


def test_every_form_seen_is_a_candidate():
    forms = {"d" + vowel: 20 for vowel in "aeiouywäö"}
    assert sorted(
        Candidates(edit_table(Lexicon(Entry("da", MANY, *each) for each in forms.items()))).menu("da", MANY, {}).forms
    ) == sorted(forms)


def test_a_run_of_letters_that_no_other_lemma_has_is_odd():
    oddness = Phonotactics(table(("cat", "cats"), ("hat", "hats"), ("ox", "oxen")).lexicon).oddness
    assert dict(oddness("bat", "bat", "bats"))["odd run of 2"] == pytest.approx(1 / 3)
    assert dict(oddness("ox", "ox", "oxen"))["odd run of 2"] == 1
    assert oddness("xyz", "xyz", "xyz") == []


def test_a_neighbour_mutates_a_word_that_was_never_seen_mutated():
    stems = [f"c{vowel}{end}" for vowel in "aeiou" for end in "thrnm"]
    lines = [line for stem in stems for line in (f"ei/ei/DET g{stem[1:]}/{stem}/NOUN", f"y/y/DET {stem}/{stem}/NOUN")]
    examples = treebank(*lines, "y/y/DET cwch/cwch/NOUN")
    inflector = train_inflector(
        examples,
        edit_table(
            Lexicon.of(
                Counter(
                    word
                    for each in examples
                    for word in zip(each.line.lemmas, each.line.tags, each.folded, strict=True)
                )
            )
        ),
        None,
        0,
        silent,
    )
    lines = [each.line for each in treebank("ei/ei/DET x/cwch/NOUN", "y/y/DET x/cwch/NOUN")]
    forms = inflector.choose(lines, [list(map(inflector.known_menu, line.lemmas, line.tags)) for line in lines])
    assert [line[1].text for line in forms] == ["gwch", "cwch"]


def contracted(contractor, sentence):
    [written] = treebank(sentence)
    return [token.text for token in contractor.contract([written.line], [written.folded], [written.forms])[0]]


@pytest.mark.parametrize(
    ("sentence", "tokens"), [("De/de/ADP le/le/DET", ["Du"]), ("de/de/ADP le/le/PRON", ["de", "le"])]
)
def test_context_decides_a_contraction(sentence, tokens):
    examples = treebank(*["=du de/de/ADP le/le/DET", "de/de/ADP le/le/PRON"] * 10)
    assert contracted(train_contractor(examples, 0, silent), sentence) == tokens


def test_files_that_cannot_show_contractions_do_not_count_against_them():
    [joined, apart] = treebank("=du de/de/ADP le/le/DET", "de/de/ADP le/le/DET")
    examples = [joined] * 5 + [replace(apart, contracted=False)] * 50
    assert contracted(train_contractor(examples, 0, silent), "de/de/ADP le/le/DET") == ["du"]


def test_a_clitic_joins_a_new_host_and_changes_it_as_it_does_others():
    hosts = ["fazer", "dizer", "comer", "vender"] * 5
    examples = treebank(*(f"={host[:-2]}ê-lo {host}/{host}/VERB lo/ele/PRON" for host in hosts))
    assert contracted(train_contractor(examples, 0, silent), "Beber/beber/VERB lo/ele/PRON") == ["Bebê-lo"]


@pytest.mark.parametrize(
    ("sentence", "forms"),
    [
        ("“/“/PUNCT in/in/ADP Quito/quito/PROPN", ["“", "In", "Quito"]),
        ("iPhone/iphone/PROPN in/in/ADP NASA/NASA/PROPN", ["iPhone", "in", "NASA"]),
        ("in/in/ADP ././PUNCT in/in/ADP", ["In", ".", "in"]),
    ],
)
def test_casing(sentence, forms):
    names = ["Oslo", "Lima", "Rome", "Bern", "iPhone", "Paris", "Kyiv", "Riga", "Baku", "Doha"] * 4
    caser = train_caser(treebank(*(f"Go/go/VERB in/in/ADP {name}/{name.lower()}/PROPN" for name in names)), 0, silent)
    [written] = treebank(sentence)
    assert caser.case([written.line], [written.folded], {"LATIN"})[0] == forms


@pytest.mark.parametrize(("mark", "form"), [(".", "really"), ("?!", "really"), (":", "Really")])
def test_a_stop_inside_the_tree_brings_no_capital_whatever_the_treebank_does(mark, form):
    capitals = [f"Go/go/VERB {mark}/{mark}/PUNCT {word.title()}/{word}/ADV" for word in toy.NOUNS]
    caser = train_caser(treebank(*capitals, *(f"Go/go/VERB {word}/{word}/ADV" for word in toy.NOUNS)), 0, silent)
    [written] = treebank(f"go/go/VERB {mark}/{mark}/PUNCT really/really/ADV")
    assert caser.case([written.line], [written.folded], {"LATIN"})[0][2] == form


def test_a_treebank_in_lower_case_gets_no_capital():
    [written] = examples = treebank("go/go/VERB home/home/ADV")
    assert train_caser(examples, 0, silent).case([written.line], [written.folded], {"LATIN"})[0] == ["go", "home"]


def spaced(spacer, words):
    [written] = treebank(" ".join(f"{word}/{word}/{'X' if word[0].isalpha() else 'PUNCT'}" for word in words.split()))
    return detokenize(spacer.space([written.line], [written.tokens], {"LATIN"})[0])


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ('say " yes " , ( not " no " ) .', 'say "yes", (not "no").'),
        ("“ l' eau ” !", "“l'eau”!"),
        ("猫 が 寝る 。", "猫が寝る。"),
        ("고양이가 잔다 .", "고양이가 잔다."),
    ],
)
def test_spacing_without_any_treebank(words, text):
    assert spaced(Spacer(Chooser()), words) == text


def test_spacing_follows_the_treebank():
    examples = treebank(*(f"{word}/{word}/X ?/?/PUNCT do/do/X~ n't/not/X" for word in toy.NOUNS * 3))
    assert spaced(train_spacer(examples, {"LATIN"}, 0, silent), "who ? ca n't") == "who ? can't"
