"""The page "Why this order?". Clicks on figures need a browser, so here the view is told of them directly."""

import re

import pytest

from engine import explain
from engine.ud.projectivity import hosts
from tests.pages.harness import go_to, link, markup, open_page, paste, remembered, run, text


def view(app):
    return remembered(app, "why")


def click(app, pick):
    assert f'data-pick="{pick}"' in markup(app)
    view(app).pick(pick)
    return run(app)


def click_word(app, lemma):
    return click(app, str([word.lemma for word in view(app).tree.words].index(lemma)))


def test_the_page_opens_on_the_rules_and_the_elsewhere_effect():
    shown = text(open_page("why"))
    assert "nsubj:PRP advmod:RB [VBD] xcomp:VBG punct:. 1 case" in shown
    assert "Elsewhere effect. The winner" in shown
    assert "thin evidence: “enjoyed”" in shown


@pytest.mark.parametrize(
    ("order", "sign"), [("maxent", 'class="violation">∗'), ("ngram", "Only in"), ("irtg", "rule_")]
)
def test_the_page_gives_what_the_api_gives(order, sign):
    app = open_page("why", order=order)
    run(app.text_input(key="rival_text").set_value("i enjoy really read it"))
    assert explain(view(app).result, "i enjoy really read it").summary in text(app)
    assert sign in markup(app)


def test_a_click_on_any_word_asks_why_it_stands_there():
    app = open_page("why", example="fr-petit-rouge")
    assert "“rouge” follows “livre”" in text(click_word(app, "rouge"))
    assert "The domain of trouvé" in text(click_word(app, "livre"))
    assert "livre rouge”" in view(app).explanation.terms[0].choice
    assert "The domain of livre" in text(click(app, f"inside:{view(app).word}"))
    assert "The domain of trouvé" in text(click_word(app, "trouver"))


def test_a_click_never_blames_a_rival_that_was_not_given():
    app = open_page("why")
    for word in range(len(view(app).tree)):
        assert "rival cannot be derived" not in text(click(app, str(word)))
    assert "The phrase of “reading” has no other order" in text(
        click(click_word(app, "read"), f"inside:{view(app).word}")
    )


def rows(*words):
    """An ordered sentence from words written as `form UPOS head relation`."""
    cells = (word.split() for word in words)
    return "\n".join(
        f"{at}\t{form}\t{form}\t{upos}\t_\t_\t{head}\t{relation}\t_\t_"
        for at, (form, upos, head, relation) in enumerate(cells, 1)
    )


def test_the_order_of_an_ordered_input_is_the_first_rival():
    given = rows("we PRON 2 nsubj", "turn VERB 0 root", "off ADP 2 compound:prt", "they PRON 2 obj")
    app = paste(open_page("why"), given)
    assert view(app).explanation.order == view(app).result.sentence.reference.order != view(app).result.best.order
    assert re.search(r"Pronoun\+\d.*% here, [\d.]+% in general", text(app))
    assert "The rival beats the original by" in text(
        run(app.text_input(key="rival_text").set_value("we turn they off"))
    )


def test_the_factors_on_the_page_sum_to_the_log_odds():
    app = open_page("why", example="long")
    shown = re.findall(r'class="factor"[^>]*><summary>.*?class="value[^"]*">(.*?)<', markup(app))
    values = [float(each.replace("−", "-")) for each in shown]
    assert len(values) > 1
    assert sum(values) == pytest.approx(view(app).explanation.log_odds, abs=0.005 * len(values))


def test_a_link_reopens_the_example_settings_word_and_rival():
    app = click(click_word(open_page("why", example="fr-petit-rouge", order="ngram"), "rouge"), "row:3")
    assert {"example", "order", "word", "around", "rival"} == set(link(app))
    assert markup(open_page("why", **link(app))) == markup(app)


@pytest.mark.parametrize(
    "broken", [{"word": "99"}, {"around": "5"}, {"rival": "1-1-2"}, {"rival": "<b>"}, {"tab": "x"}]
)
def test_a_link_that_does_not_fit_opens_the_example(broken):
    assert "The best order wins" in text(open_page("why", **broken))


def test_a_rival_outlasts_a_change_of_settings_but_not_of_sentence():
    app = open_page("why", order="maxent", rival="6-1-2-3-4-5")
    assert "The best order wins" in text(run(app.button_group(key="setting_order").set_value("ngram")))
    assert view(app).explanation.surface.text.startswith(".")
    assert "rival" not in link(run(app.button(key="next").click()))


def test_a_model_without_lifts_draws_the_arcs_that_cross():
    app = open_page("why", example="crossing", order="ngram")
    assert "crosses the" in text(app)
    assert 'class="crossing"' in markup(app)


def test_a_word_with_another_host_gets_a_tableau_whose_rows_can_be_weighed():
    app = open_page("why", example="crossing")
    orders = {"A woman called who knows your sister.", "A woman who knows your sister called."}
    (loser,) = orders - {view(app).result.text}
    run(app.text_input(key="rival_text").set_value(loser))
    assert re.search("The host of knows.*stays with “woman”.*lifted to “called”", text(app))
    assert 'class="crossing"' in markup(app)
    table = view(app).host_tableau
    (other,) = set(table.hosts) - {table.winner}
    click(app, f"host:{other}")
    assert hosts(view(app).tree, view(app).explanation.order)[table.word] == other


def test_a_tie_is_marked_in_the_sentence_and_in_the_verdict():
    app = open_page("why", example="tie")
    assert re.search(r'class="[^"]*close[^"]*"[^>]*>(nice|little)<', markup(app))
    assert "It is a tie" in text(app)


def test_realize_hands_over_a_lower_derivation():
    app = open_page("realize", derivation="3")
    wanted = remembered(app, "results").candidates[2].order
    run(app.button(key="why").click())
    assert view(go_to(app, "why")).explanation.order == wanted


@pytest.mark.parametrize("order", ["maxent", "ngram", "irtg"])
def test_one_word_has_nothing_to_explain(order):
    app = paste(open_page("why"), "1\t_\thello\tINTJ\t_\t_\t0\troot\t_\t_")
    run(app.button_group(key="setting_order").set_value(order))
    assert "A single word has no order" in text(click(app, "0"))
    assert "word" not in link(app)


def test_a_tree_from_the_training_data_is_flagged():
    rows = "1\t_\tthanks\tNOUN\t_\t_\t0\troot\t_\t_\n2\t_\t!\tPUNCT\t_\t_\t1\tpunct\t_\t_"
    app = open_page("why")
    assert "in the training data" not in text(app)
    assert "in the training data" in text(paste(app, rows))


def test_words_are_added_and_removed_and_edits_are_undone():
    app = open_page("why", order="maxent", tab="what-if")
    app.text_input(key="new_lemma").set_value("never")
    for name, value in (("upos", "ADV"), ("deprel", "advmod"), ("head", 4)):
        app.selectbox(key=f"new_{name}").set_value(value)
    assert "Forms: ∅ → never" in text(run(app.button(key="add").click()))
    assert "reading → ∅" in text(run(app.selectbox(key="removed_word").set_value(4)))
    assert "Forms: ∅ → never" in text(run(app.button(key="undo").click()))
    assert "Forms: ∅ → never" in text(go_to(go_to(app, "models"), "why"))
    run(app.button(key="explain_edited").click())
    assert "never" in view(go_to(app, "why")).result.text


def test_a_word_without_a_lemma_is_a_message():
    app = open_page("why", tab="what-if")
    assert "word 7 has no lemma" in text(run(app.button(key="add").click()))
    assert "no tree" not in text(run(app.button(key="reset").click()))


def add_word(app, lemma, feats):
    app.text_input(key="new_lemma").set_value(lemma)
    app.text_input(key="new_feats").set_value(feats)
    for name, value in (("upos", "NOUN"), ("deprel", "obl"), ("head", 4)):
        app.selectbox(key=f"new_{name}").set_value(value)
    return run(app.button(key="add").click())


def test_a_new_word_has_features_and_a_misspelt_one_is_mended_by_a_click():
    app = add_word(open_page("why", order="maxent", tab="what-if"), "night", "Number=Plurr")
    assert "“Number=Plurr” is unknown; did you mean “Number=Plur”?" in text(app)
    assert "∅ → nights" in text(run(app.button(key="meant_0").click()))
    assert "unknown" not in text(app)


def test_a_rival_that_strands_a_comma_is_told_so():
    words = (
        "we PRON 2 nsubj",
        "see VERB 0 root",
        "owl NOUN 2 obj",
        ", PUNCT 3 punct",
        "today NOUN 2 obl",
        ". PUNCT 2 punct",
    )
    app = paste(open_page("why", order="maxent"), rows(*words))
    run(app.text_input(key="rival_text").set_value("we see today owl , ."))
    assert "The rival strands a comma" in text(app)
