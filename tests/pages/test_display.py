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


def test_a_long_sentence_can_be_cut_to_its_differences():
    short = marked(tokens("a b c d e g h f i j k l m n"), tokens("a b c d e f g h i j k l m n"), context=2)
    assert ">… g h <mark>f</mark> i j …<" in short


def test_an_arabic_sentence_runs_from_the_right_though_it_begins_in_latin():
    assert 'dir="rtl"' in marked(tokens("BBC قناة بريطانية"))
