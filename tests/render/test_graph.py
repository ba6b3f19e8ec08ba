import re

from engine.render.graph import dot, draggable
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
