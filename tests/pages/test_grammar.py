"""The page Grammar, and the sentences that its counts open."""

import csv
import io
import json
import re

import pytest

from engine import Settings, load_model
from engine.explanation.hosts import lifted_kinds
from engine.explanation.placement import Placement, census_of
from engine.ordering.model import Query
from pages.views.grammar.entries import entries_csv
from pages.widgets.counts import CountsState, Opened
from tests.explanation.samples import toy_model
from tests.pages.harness import go_to, open_page, run, text, visit_of


def test_where_amod_goes_under_a_noun():
    app = open_page("grammar", model="fr")
    sides = census_of(load_model("fr")).sides(Placement("amod", "NOUN"))
    assert f"amod mostly follows its NOUN head. {sides.count:,} before" in text(app)
    assert re.search("Words that put it before.*amod “autre”.*Words that put it after.*amod “français”", text(app))
    assert "det nearly always precedes" in text(run(app.selectbox(key="grammar_relation").set_value("det")))


def test_a_relation_that_the_model_lacks_gives_way_to_its_commonest():
    assert " head. " in text(open_page("grammar", relation="<b>", head="?"))


@pytest.mark.parametrize("order", ["maxent", "ngram", "irtg"])
def test_entries_are_filtered_sorted_paged_and_downloaded(order):
    app = open_page("grammar", tab="browse", model="fr", order=order, sort="weight")
    model, settings, query = load_model("fr"), Settings(order=order), Query("NOUN", "amod", sort="weight", limit=None)
    total, entries = model.ordering(order).browse(query, settings)
    assert f"1 to 20 of {total:,}" in text(app)
    assert entries[0].label in text(app)
    assert entries[20].label in text(run(app.button(key="next_entries").click()))
    rows = list(csv.DictReader(io.StringIO(entries_csv(model, settings, query).decode("utf-8-sig"))))
    assert [(row["entry"], int(row["count"])) for row in rows] == [(each.label, each.count) for each in entries]


def test_a_lemma_narrows_the_list_and_turns_back_to_its_first_page():
    app = open_page("grammar", tab="browse", model="fr", order="maxent", head="")
    run(app.button(key="next_entries").click())
    run(app.text_input(key="grammar_lemma").set_value(" Petit "))
    assert re.search(r"\b1 to 20 of", text(app))
    assert "“petit”" in text(app)
    assert "No constraints match" in text(run(app.text_input(key="grammar_lemma").set_value("<i>")))


def test_the_profile_sets_models_side_by_side_and_a_link_keeps_them():
    app = open_page("grammar", tab="profile", compare="ja,fr,/etc/passwd")
    objects = [census_of(load_model(name)).profile["obj"] for name in ("ja", "fr")]
    assert "obj " + " ".join(f"{each.count:,} of {each.count + each.against:,}" for each in objects) in text(app)
    (chart,) = app.get("vega_lite_chart")
    assert json.loads(chart.proto.spec)["encoding"]["yOffset"]["field"] == "model"
    assert go_to(go_to(app, "models"), "grammar").multiselect[0].value == ["ja", "fr"]
    assert "Choose a model" in text(run(app.multiselect[0].set_value([])))


def dialog(model, against=False):
    """The sides of advmod, and the markup once their count has been clicked."""
    app = open_page("grammar")
    sides = census_of(model).sides(Placement("advmod"))
    visit_of(app).state(CountsState).clicked = Opened(model, "maxent", sides, against)
    return sides, "".join(node.proto.body for node in run(app).get("html"))


def test_a_count_opens_its_cases_with_the_words_marked():
    sides, shown = dialog(toy_model(), against=True)
    assert f"20 of {sides.against}, the shortest first" in shown
    assert len(re.findall("<mark>often</mark>", shown)) == 20


def test_without_sentences_the_count_stays_and_says_how_to_get_them(monkeypatch, tmp_path):
    monkeypatch.delenv("ORDINO_TREEBANKS", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    sides, shown = dialog(load_model("fr"))
    assert f"{sides.count:,} of" in shown
    assert "Download or upload its training files to read them: UD_French-Sequoia" in shown


def test_a_word_is_looked_up_and_no_row_is_about_other_heads():
    app = open_page("grammar", model="en", relation="advmod", head="VERB", lemma="Never")
    assert re.search("advmod “Never” (nearly )?always precedes its VERB head", text(app))
    assert "JJ head" not in text(app)
    assert "no count for advmod “<b>”" in text(run(app.text_input(key="grammar_lemma").set_value("<b>")))


def test_the_commonest_lift_is_named_with_its_counts():
    first = lifted_kinds(load_model("en"))[0]
    row = f"{first.relation} {first.origin} {first.host} {first.evidence.count:,} {first.evidence.against:,}"
    assert row in text(open_page("grammar", tab="lifts", model="en"))
