from engine import Tree, Word, load_model, realize
from engine.explanation.forms import Override, other_forms, other_values, overridden
from engine.ud.sentence import Sentence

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
