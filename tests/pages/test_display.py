import re

from engine.ud.sentence import Token
from pages.widgets import display
from pages.widgets.sentences import marked


def tokens(text):
    return [Token(word) for word in text.split()]


def test_text_is_escaped_once_however_deep_it_is_nested():
    nested = display.element("p", display.element("b", "<&>"), title='"')
    assert nested == '<p title="&quot;"><b>&lt;&amp;&gt;</b></p>'


def test_quoted_words_keep_their_own_direction():
    assert display.quoting("“كتاب” before “<b>”") == "“<bdi>كتاب</bdi>” before “<bdi>&lt;b&gt;</bdi>”"


def test_only_the_word_that_moved_is_marked():
    assert ">b c d <mark>a</mark><" in marked(tokens("b c d a"), tokens("a b c d"))


def test_a_phrase_moves_whole_though_its_words_occur_elsewhere():
    moved = marked(
        tokens("the two girls left when the rain stopped"), tokens("when the rain stopped the two girls left")
    )
    assert moved.count("<mark>") == 1


def test_another_form_is_told_from_another_place():
    assert '<mark class="respelt"' in marked(tokens("she run fast"), tokens("she ran fast"))


def test_a_long_sentence_is_cut_to_what_moved_and_the_place_that_it_left():
    short = marked(tokens("z a b c d f g h i j k l m n e o"), tokens("z a b c d e f g h i j k l m n o"), context=2)
    assert re.sub('<span class="gap".*?</span>', "[] ", short).endswith(">… c d [] f g … m n <mark>e</mark> o</bdi>")


def test_an_arabic_sentence_runs_from_the_right_though_it_begins_in_latin():
    assert 'dir="rtl"' in marked(tokens("BBC قناة بريطانية"))
