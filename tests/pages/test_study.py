"""The page Study: uploads, links, downloads by name, and the counts that open sentences."""

import re

import pytest

from engine.study.alternation import READY
from pages.views.audit.state import AuditState
from pages.views.study.state import StudyState
from pages.widgets.cases import CasesState, Listing
from tests.explanation.source import serving
from tests.pages.harness import link, markup, open_page, reload, remembered, run, shared_link, text, visit_of
from tests.study import language
from tests.training.test_releases import NAME, archive

SHIFT = {"first": "obj", "second": "obl:*"}


@pytest.fixture(autouse=True)
def nothing_at_hand(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("ORDINO_TREEBANKS", raising=False)


def upload(app, key="study_files", **files):
    given = [(f"{name}.conllu", content.encode(), "text/plain") for name, content in files.items()]
    return run(app.file_uploader(key=key).set_value(given))


def test_a_first_visit_offers_the_english_treebank_and_fetches_nothing():
    app = open_page("study")
    assert (app.button(key="fetch_en").label, app.pills(key="study_ready").value) == (
        "Download the treebank",
        "Particle placement",
    )


def test_uploads_stand_side_by_side_and_stay_off_the_disk_and_out_of_the_address(tmp_path):
    faulty = language.conllu("a/X/7/dep") + language.text(10, 1)
    app = upload(open_page("study", **SHIFT), secret=language.text(100), small=faulty, prose="Dear all,")
    shown = text(app)
    assert re.search(r"secret.conllu: obj comes before obl in \d+ of 100 tokens", shown)
    assert "small.conllu: There are too few tokens for a regression: 10" in shown
    assert ("small.conllu: line 1: HEAD 7" in shown, "prose.conllu: line 1: plain text" in shown) == (True, True)
    assert "length of obj, per word" in shown
    assert (link(app)["treebanks"], list(tmp_path.rglob("*.npz"))) == ("upload-2,upload-1", [])
    assert "is someone's own, and is not here" in text(reload(app, "study"))


def test_typed_lemmas_survive_a_reload_and_only_share_puts_them_in_a_link():
    app = upload(open_page("study"), mine=language.text(60))
    run(app.pills(key="study_ready").set_value("Adjective position"))
    run(app.text_input(key="study_first_lemma").set_value("mik"))
    assert remembered(app, "study").overall.share == 1
    assert "mik" not in str(link(app))
    for again in (reload(app, "study"), open_page("study", **shared_link(app))):
        assert visit_of(again).state(StudyState).alternation == visit_of(app).state(StudyState).alternation


@pytest.mark.parametrize("bad", [{"first": "head"}, {"first": "obj", "side": "up"}, {"treebanks": "UD_../x,../../etc"}])
def test_a_link_that_makes_no_sense_gets_a_warning(bad):
    app = open_page("study", **bad)
    assert ("message warning" in markup(app), visit_of(app).state(StudyState).alternation) == (
        True,
        READY["Particle placement"],
    )


def test_a_link_to_a_ud_treebank_waits_for_a_click_and_then_credits_it(tmp_path, monkeypatch):
    with serving(tmp_path, monkeypatch) as site:
        monkeypatch.setenv("ORDINO_UD", site.url)
        site.body = archive(test=language.text(30))
        app = open_page("study", tab="sketch", treebanks=f"{NAME} r2.9")
        assert ("has not been downloaded yet" in text(app), site.requests) == (True, [])
        shown = text(run(app.button(key=f"download {NAME} r2.9").click()))
        assert "The basic order is subject–object–verb (SOV)" in shown
        assert "by The Toy Project. Licence: CC BY 4.0" in shown

        site.status = 404
        run(app.text_input(key="study_release_name").set_value("Toy-Other"))
        assert "there is no treebank UD_Toy-Other" in text(run(app.button(key="study_release_download").click()))
        site.status = 200
        assert link(run(app.button(key="study_release_download").click()))["treebanks"].startswith("UD_Toy-Other")


def test_a_count_opens_exactly_its_sentences():
    app = upload(open_page("study", **SHIFT), mine=language.text(30))
    share, state = remembered(app, "study").overall, visit_of(app).state(CasesState)
    state.listing, state.is_due = Listing("All", {"first": share.precedes, "second": share.follows}), True
    assert "".join(each.proto.body for each in run(app).get("html")).count("<li>") == min(20, len(share.precedes))


def test_an_audit_lists_an_error_with_its_line_and_keeps_its_text_literal():
    spoilt = language.conllu("<img>/DET/2/obj bor/NOUN/0/root")
    app = upload(open_page("audit"), "audit_files", new=spoilt, old=language.text(60))
    state = visit_of(app).state(AuditState)
    assert not state.busy or state.watch.job.wait(120)
    shown = text(run(app))
    assert re.search(r"line 1 ?new.conllu.*“<img>” is obj of “bor”\. Change obj to det\.", shown)
    assert "<img>" not in markup(app)


def test_a_new_relation_drops_the_filters_of_the_old_one():
    app = upload(open_page("study", first="amod", first_upos="ADJ"), mine=language.text(30))
    run(app.selectbox(key="study_first").set_value("obj"))
    assert len(remembered(app, "study")) == 30


def test_an_upload_with_too_many_sentences_is_refused(monkeypatch):
    monkeypatch.setattr("pages.views.study.state.MAX_SENTENCES", 5)
    assert "a page takes 5 sentences at most" in text(upload(open_page("study"), mine=language.text(6)))
