import re

import pytest

from engine.render.graph import dot, draggable, first_folds
from engine.ud.tree import Tree, Word

TREE = Tree([Word("<b>href</b>", "VERB"), Word("</script>\\", "SYM", deprel="a:b", head=0, hint=1)])
TAGS = ["VERB", "SYM"]


def test_dot_names_nodes_by_number_and_shows_hints():
    assert '0 -> 1 [label=" a:b +1 "]' in dot(TREE, TAGS)


def test_dot_keeps_backslashes_and_angle_brackets_literal():
    assert r'label="</script>\\\nSYM"' in dot(TREE, TAGS)


def test_a_large_tree_keeps_markup_literal_beside_its_relations():
    tree = Tree([Word("go"), *(Word(f"<b>\\{at}", deprel="a&b", head=0) for at in range(9))])
    assert r"a&amp;b </font>&lt;b&gt;\\8>" in dot(tree, ["X"] * 10)


def test_a_signature_cannot_leave_its_comment():
    assert dot(TREE, TAGS, "model:a\nb").startswith("// model:a b\ndigraph")


def test_the_pyvis_page_asks_for_nothing_outside():
    assert not re.search(r'<(link|script)\b[^>]*\b(href|src)="http', draggable(TREE, TAGS, 200))


def test_the_pyvis_page_holds_words_only_as_escaped_labels():
    page = draggable(TREE, TAGS, 200)
    assert r"\u003cb\u003ehref" in page
    assert "<b>href" not in page


def shown(tree, folded):
    return {int(name) for name in re.findall(r"^\t(\d+) \[", dot(tree, ["X"] * len(tree), folded=folded), re.MULTILINE)}


def test_a_folded_word_says_how_many_it_hides():
    chain = Tree(Word(lemma, head=at - 1 if at else None) for at, lemma in enumerate("abcd"))
    assert shown(chain, {1}) == {0, 1}
    assert "b [+2]" in dot(chain, ["X"] * 4, folded={1})


@pytest.mark.parametrize(("size", "fan"), [(40, 3), (1000, 1), (1000, 4)])
def test_only_a_long_sentence_starts_folded_and_it_fills_its_box(size, fan):
    tree = Tree(Word(f"w{at}", head=(at - 1) // fan if at else None) for at in range(size))
    assert 40 <= len(shown(tree, first_folds(tree))) <= 45
