import json
import re
from xml.etree import ElementTree

import pytest

from engine.errors import OrdinoError
from engine.ud.reading import read_text
from pages.views.realize.export import FORMATS
from pages.views.realize.selection import Selection
from pages.views.realize.state import RealizeState
from tests.pages.harness import link, markup, open_page, remembered, run, text, visit_of

ORDERS = ["maxent", "ngram", "irtg"]


def result(app):
    return remembered(app, "results")


def test_it_opens_on_the_papers_example():
    app = open_page()
    assert "model:en-2019|order:irtg" in result(app).signature
    assert "1 I really enjoyed reading it. 4.1e-10" in text(app)
    assert app.get("graphviz_chart")


def test_the_tie_for_second_place_shows_as_a_tie():
    shown = text(open_page())
    assert "2= I enjoyed really reading it. 1.0e-14" in shown
    assert "2= i enjoyed reading it. really 1.0e-14" in shown.lower()


def test_rules_are_in_the_papers_notation_and_in_words():
    shown = text(open_page())
    assert "(VBG,PRP) [string] *(?1,?2) “read” takes obj “it” on its right 11 4.9" in shown


def test_a_link_selects_a_lower_derivation():
    assert "“enjoy” takes advmod “really” on its right 2" in text(open_page(derivation="2"))


@pytest.mark.parametrize(("order", "title"), [("maxent", "Constraints met by"), ("ngram", "N-grams in")])
def test_a_rule_shows_its_evidence(order, title):
    assert title in text(open_page(order=order))


@pytest.mark.parametrize("order", ORDERS)
def test_the_pruned_grammar_marks_the_rules_used(order):
    assert markup(open_page(order=order, tab="grammar")).count(">used<") == 2


def test_a_link_selects_a_word_and_it_stays_selected_under_another_ordering_model():
    app = run(open_page(order="maxent", word="5").segmented_control(key="setting_order").set_value("ngram"))
    assert "N-grams in readitobj" in text(app)


def test_the_selected_row_outlasts_a_longer_list_but_not_another_ordering_model():
    app = run(open_page(order="maxent", derivation="3").selectbox(key="k").set_value(10))
    assert link(app)["derivation"] == "3"
    assert "derivation" not in link(run(app.segmented_control(key="setting_order").set_value("ngram")))


def test_the_bars_of_the_pruning_chart_are_to_scale():
    chart = markup(open_page(tab="grammar")).partition('class="funnel"')[2]
    steps = re.findall(r"<strong>([\d,]+)</strong>.*?width:([\d.]+)%", chart)
    amounts = [int(amount.replace(",", "")) for amount, _ in steps]
    assert [float(width) for _, width in steps] == [round(100 * each / amounts[0], 1) for each in amounts]
    assert amounts[0] > 1000 * amounts[-1]


def test_large_type_multiplies_the_numbered_rules_of_each_derivation():
    shown = text(open_page(large="1"))
    assert "1 I really enjoyed reading it. r1 8.2e-06 × r2 4.9e-05 = 4.1e-10" in shown
    assert "r2 readitobj 4.9e-05" in shown


def test_each_rules_count_can_be_clicked():
    shown = markup(open_page())
    assert shown.count('data-pick="count:') == 2


def test_a_note_says_when_the_settings_are_not_its_own():
    assert "other settings" not in text(open_page())
    assert "other settings" in text(open_page(order="ngram"))


def test_the_pruned_grammar_lists_what_hints_removed():
    assert "Rules that hints removed" in text(open_page(example="list", order="irtg", tab="grammar"))


def test_every_derivation_shows_spurious_ambiguity():
    app = open_page(example="marys-cat")
    assert "same order" not in text(app)
    assert "same order" in text(run(app.toggle(key="setting_all_derivations").set_value(True)))


def test_inflection_names_each_source_and_draws_the_attention():
    app = open_page(tab="inflection")
    assert "enjoyed lexicon, seen" in text(app)
    assert "Attention for enjoyed" in markup(app)


def test_inflection_lists_contractions():
    assert "de + le → du" in text(open_page(example="fr-du", tab="inflection"))


def test_three_models_stand_side_by_side():
    app = open_page(example="tie", tab="compare")
    assert all(f"({order})" in text(app) for order in ORDERS)
    assert "nice little garden. tie" in text(app).partition("Next best")[2]
    assert visit_of(run(app.button(key="show_ngram").click())).workspace.settings.order == "ngram"


def test_crossing_arcs_in_the_original_are_named_and_drawn():
    app = open_page(example="crossing")
    assert "the original has crossing arcs" in text(app)
    assert 'class="crossing"' in markup(app)


def test_a_domain_past_the_exact_limit_is_marked():
    rows = ["1 _ go VERB _ _ 0 root _ _", *(f"{at} _ w{at} ADV _ _ 1 advmod _ _" for at in range(2, 24))]
    app = run(open_page().segmented_control(key="source").set_value("paste"))
    assert "approximate" in text(run(app.text_area(key="paste").set_value("\n".join(rows))))


@pytest.mark.parametrize("tab", ["derivation", "grammar", "inflection", "compare", "export"])
def test_a_single_word_fills_every_tab(tab):
    app = run(open_page(tab=tab).segmented_control(key="source").set_value("paste"))
    assert "1 Hello" in text(run(app.text_area(key="paste").set_value("1 _ hello INTJ _ _ 0 root _ _")))


def test_without_alto_the_switch_says_what_to_install(monkeypatch):
    monkeypatch.delenv("ALTO_JAR", raising=False)
    app = open_page(tab="alto")
    assert app.toggle(key="alto").disabled
    assert "ALTO_JAR" in text(app)


def test_a_link_that_asks_for_a_missing_alto_still_gives_the_result(monkeypatch):
    monkeypatch.delenv("ALTO_JAR", raising=False)
    shown = text(open_page(backend="alto"))
    assert "taken over from alto" in shown
    assert "I really enjoyed reading it." in shown


def test_the_language_models_term_has_its_own_column(monkeypatch):
    monkeypatch.setenv("ORDINO_LMS", "small, large")
    monkeypatch.setattr(
        "engine.realization.lm_terms", lambda name, texts: [-50.0 * (each[-1] == ".") for each in texts]
    )
    app = open_page()
    assert app.selectbox(key="setting_lm").options == ["None", "small", "large"]
    shown = text(run(app.selectbox(key="setting_lm").set_value("small")))
    assert "× language model" in shown
    assert "1 i enjoyed reading it. really the language model's choice 1.0e-14 1" in shown.lower()
    assert "2 I really enjoyed reading it. the grammar's choice 4.1e-10" in shown


def test_a_language_model_that_fails_is_switched_off_with_its_reason(monkeypatch):
    def fail(name, texts):
        raise OrdinoError("it cannot be loaded")

    monkeypatch.setenv("ORDINO_LMS", "small")
    monkeypatch.setattr("engine.realization.lm_terms", fail)
    app = open_page(lm="small")
    assert "switched off: it cannot be loaded" in text(app)
    assert result(app).text == "I really enjoyed reading it."


def test_the_grammar_opens_in_the_classroom():
    app = run(open_page(tab="grammar").button(key="classroom").click())
    assert any("interpretation ud" in area.value for area in app.text_area)


@pytest.fixture(scope="module", params=ORDERS)
def view(request):
    return Selection(result(open_page(example="fr-du", order=request.param)), RealizeState())


@pytest.mark.parametrize("key", FORMATS)
def test_each_export_names_model_and_settings(view, key):
    assert f"model:fr|order:{view.result.settings.order}" in FORMATS[key].write(view)


def test_exports_read_back(view):
    def written(key):
        return FORMATS[key].write(view)

    [sentence] = read_text(written("conllu"))
    assert sentence.reference.tokens[:-1] == view.candidate.surface.tokens[:-1]
    assert json.loads(written("json"))["text"] == view.candidate.text
    assert "mayor" in ElementTree.fromstring(written("arcs-svg")).itertext()
    assert written("irtg").startswith("// ud: ")
