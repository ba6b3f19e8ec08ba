import pytest

from pages.views.pairs.state import PairsState
from tests.annotation.toy import toy_model
from tests.pages.harness import link, open_page, reload, run, text, visit_of

LIST = b"""a;b;rating_a;rating_b;note
The cats lift it up.;*The cats lifts it up.;6,5;2;<b>bold</b>
The cat lifts up it.;The cat lifts it up.;2;6;
The cat lifts it up.;;1;1;
The owl pulls up the hen.;The owl pulls the hen up.;6;5;
This owl turns it up.;These owl turns it up.;1;7;
"""


@pytest.fixture
def app():
    app = open_page("pairs", source="list")
    visit_of(app).models.add(toy_model(), "toy")
    return run(run(app).selectbox(key="model").set_value("toy"))


def state(app):
    return visit_of(app).state(PairsState)


def typed(app, a, b):
    run(app.segmented_control(key="pairs_source").set_value("typed"))
    return run(run(app.text_input(key="pair_a").set_value(a)).text_input(key="pair_b").set_value(b))


def uploaded(app, content):
    run(app.file_uploader(key="pairs_upload").set_value(("list.csv", content, "text/csv")))
    if listed := state(app).listed:
        listed.job.wait()
    return run(app)


def test_two_typed_sentences_get_a_verdict_that_follows_a_correction(app):
    typed(app, "The owl pulls up the hens.", "The owl pull up the hens.")
    assert "Sentence a is better" in text(app)
    assert "“pull” disagrees with “owl”" in text(app)
    state(app).corrections += [(2, "deprel", "obj"), (6, "deprel", "nsubj")]
    assert "“pulls” disagrees with “hens”" in text(run(app))
    assert link(app) == {}
    assert reload(app, "pairs").text_input(key="pair_b").value == "The owl pull up the hens."


def test_two_sentences_that_are_no_pair_say_why(app):
    assert "only b has “big”" in text(typed(app, "The owl lifts it up.", "The big owl lifts it up."))


def test_a_list_can_be_gone_through_and_a_bad_row_spoils_no_other(app):
    shown = text(uploaded(app, LIST))
    assert "Of 5 pairs, the model prefers a in 3 and b in 1. There is no verdict for 1." in shown
    assert "line 4: the cell of sentence b is empty" in shown
    assert "note: <b>bold</b>" in shown
    assert app.button(key="pairs_previous").disabled
    assert "Pair 2 of 5" in text(run(app.button(key="pairs_next").click()))
    assert "Sentence b is better" in text(app)
    state(app).tab = "ratings"
    assert "over 4 pairs" in text(run(app))


def test_a_correction_in_a_list_changes_its_row_until_it_is_undone(app):
    listed = state(uploaded(app, LIST)).listed
    before = listed.judgements[0].log_odds
    listed.correct(0, (2, "deprel", "obl"), toy_model())
    assert listed.judgements[0].log_odds != before
    run(run(app).button(key="pair_tree_undo").click())
    assert listed.judgements[0].log_odds == before


def test_a_table_without_the_two_columns_says_what_to_write(app):
    assert "no row names the columns a and b" in text(uploaded(app, b"x,y\n1,2\n"))
