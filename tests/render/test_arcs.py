from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.render.arcs import arc_diagram
from engine.render.branching import Node, tree_diagram
from engine.render.linearization import levels
from engine.render.svg import PAGE_WIDTH
from engine.ud.projectivity import has_crossing_arcs
from tests.render.samples import ADDRESS, AWKWARD, awkward_line, elements, line, lines, places


def test_words_run_from_left_to_right():
    x = places(arc_diagram(line(("John", 2), ("sleeps", 0), ("well", 2))))
    assert x["John"] < x["sleeps"] < x["well"]


def test_arabic_runs_from_right_to_left():
    x = places(arc_diagram(line(("زار", 0), ("الرئيس", 1), ("Oslo", 1))))
    assert x["زار"] > x["الرئيس"] > x["Oslo"]


def test_wide_letters_get_room():
    x = places(arc_diagram(line(("東京特許許可局", 2), ("全国高等学校", 0))))
    assert x["全国高等学校"] - x["東京特許許可局"] >= 18 * (7 + 6) / 2


def test_glosses_stand_under_their_words():
    x = places(arc_diagram(line(("livre", 0), ("rouge", 1), glosses=["book", "red"])))
    assert (x["book"], x["red"]) == (x["livre"], x["rouge"])


def test_each_word_reports_its_index_in_the_tree():
    drawn = line(("John", 2), ("sleeps", 0))
    groups = [group for group in elements(arc_diagram(drawn), "g") if group.get("data-pick")]
    assert {"".join(group.itertext()): group.get("data-pick") for group in groups} == {"sleeps": "0", "John": "1"}


def test_only_the_crossing_arcs_are_dashed():
    drawn = line(("a", 2), ("woman", 3), ("called", 0), ("who", 5), ("knows", 2))
    assert [drawn.tree.words[word].lemma for word in drawn.hosts] == ["knows"]
    assert sum(path.get("class") == "crossing" for path in elements(arc_diagram(drawn), "path")) == 1


@given(lines())
def test_arcs_are_marked_exactly_when_the_order_is_not_projective(drawn):
    assert ("crossing" in arc_diagram(drawn)) == has_crossing_arcs(drawn.tree, drawn.order)


@given(lines())
def test_overlapping_arcs_never_share_a_height(drawn):
    for first, second in combinations(drawn.arcs, 2):
        if set(range(*sorted(drawn.arcs[first]))) & set(range(*sorted(drawn.arcs[second]))):
            assert levels(drawn.arcs)[first] != levels(drawn.arcs)[second]


def test_markup_stays_text():
    drawn = arc_diagram(awkward_line(), signature="model:<b>")
    assert set(places(drawn)) >= set(AWKWARD)
    assert [each.text for each in elements(drawn, "desc")] == ["model:<b>"]


@pytest.mark.parametrize(("stem", "step"), [("word", 1), ("كلمات", -1)])
def test_a_long_sentence_is_read_row_by_row_with_one_arrow_for_each_word(stem, step):
    words = [f"{stem}{at}" for at in range(40)]
    drawn = arc_diagram(line(*((word, at // 2) if at > 1 else (word, at) for at, word in enumerate(words))), links=())
    spots = {text.text: (float(text.get("y")), step * float(text.get("x"))) for text in elements(drawn, "text")}
    assert sorted(words, key=spots.get) == words
    assert float(ElementTree.fromstring(drawn).get("width")) <= PAGE_WIDTH
    assert sum(path.get("fill") == "currentColor" for path in elements(drawn, "path")) == len(words)


def test_control_characters_leave_the_file_well_formed():
    assert "a\ufffdb" in places(arc_diagram(line(("a\x01b", 0))))


def test_no_word_is_cut_short():
    assert ADDRESS in places(arc_diagram(line(("see", 0), (ADDRESS, 1))))
    assert ADDRESS in places(tree_diagram(Node(ADDRESS, is_word=True)))


@given(lines(), st.integers(1, 8))
def test_rows_hold_each_place_once_and_are_never_too_wide(drawn, most):
    rows = drawn.rows(len, most)
    assert [place for row in rows for place in row] == list(range(len(drawn.order)))
    assert max(map(len, rows)) <= most


def test_a_doubtful_arc_has_a_question_mark():
    assert {"root", "dep?"} <= set(places(arc_diagram(line(("John", 2), ("sleeps", 0)), doubtful={1})))


def test_a_host_is_marked_beneath_the_words_between_it_and_the_lifted_word():
    drawn = arc_diagram(line(("what", 4), ("did", 3), ("say", 0), ("buy", 3)))
    x, y = places(drawn), {text.text: float(text.get("y")) for text in elements(drawn, "text")}
    assert x["what"] < x["host"] < x["say"]
    assert y["dep"] < y["say"] < y["host"]
