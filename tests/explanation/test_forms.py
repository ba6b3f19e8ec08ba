from engine import Tree, Word, load_model, realize
from engine.explanation.examples import find_cases
from engine.explanation.forms import Override, other_forms, other_values, overridden
from engine.ordering.treebank import Treebank
from engine.ud.sentence import Reference, Sentence

WANTS = Word("vouloir", "VERB", feats="Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin")


def test_an_override_replaces_one_value_and_the_word_keeps_its_id():
    words = [Word("sleep", "VERB"), Word("cat", "NOUN", "NN", "Case=Nom|Number=Sing", "nsubj", 0)]
    changed = overridden(Sentence.of(Tree(words)), [Override(2, "Number", "Plur"), Override(9, "Case", "Acc")])
    assert changed.tree.words[changed.ids.index(2)] == words[1]._replace(xpos="", feats="Case=Nom|Number=Plur")


def test_the_other_values_are_those_of_the_word_class():
    values = other_values(load_model("fr"), WANTS)
    assert (values["Number"], sorted(values["Person"])) == (["Plur"], ["1", "2"])


def test_each_other_form_comes_out_when_it_gets_what_it_needs():
    others = other_forms(load_model("fr"), WANTS, "Veut")
    assert {"Number": "Plur"} in [each.needs for each in others]
    for text, needs in others:
        sentence = overridden(Sentence.of(Tree([WANTS])), [Override(1, *pair) for pair in needs.items()])
        assert realize(sentence, "fr").text.lower() == text


def test_the_count_of_an_agreement_opens_the_words_that_agree():
    cats = Word("chat", "NOUN", feats="Number=Plur", deprel="nsubj", head=0)
    result = realize(Tree([Word("dormir", "VERB", feats="Tense=Pres"), cats]), "fr")
    (number,) = [each for each in result.completion.supplied if (each.word, each.feature) == (0, "Number")]
    verbs = [Word("v", "VERB", feats=f"Number={value}|VerbForm=Fin") for value in ("Plur", "Sing")]
    treebank = Treebank([Sentence(Tree([verb, cats]), (2, 1), reference=Reference((1, 0))) for verb in verbs])
    cases = find_cases(result.model, "maxent", number.ground, treebank)
    assert [[(case.sentence, case.words) for case in side] for side in cases] == [[(0, (0, 1))], [(1, (0, 1))]]
