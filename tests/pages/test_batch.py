import csv
import gzip
import io
import json
from threading import Event

import pytest

from engine.cli import main
from engine.jobs import batch as work
from engine.jobs import uploads
from pages import SAMPLE_DATA
from pages.views.batch import batch as page_batch
from pages.views.batch.downloads import DOWNLOADS
from pages.views.batch.listing import select
from pages.views.batch.state import BatchState
from pages.views.models.state import ModelsState
from tests.evaluation.test_evaluation import INVERTED, SISTERS
from tests.pages.harness import go_to, markup, open_page, run, text, visit_of
from tests.ud.samples import CLEAN, EXPECTED, INPUTS, RICH, conllu

BROKEN = (INPUTS / "cycle.conllu").read_text(encoding="utf-8")
MIXED = BROKEN + INVERTED + SISTERS + CLEAN


def start(app, **files):
    given = [(name, data if isinstance(data, bytes) else data.encode(), "text/plain") for name, data in files.items()]
    return run(app.file_uploader(key="batch_upload").set_value(given))


def finish(app):
    assert batch_of(app).job.wait(120)
    return run(app)


def batch_page(**files):
    return finish(start(open_page("batch"), **files))


def batch_of(app):
    return visit_of(app).state(BatchState).batch


def download(app, name):
    return DOWNLOADS[name].write(batch_of(app)).decode("utf-8-sig")


def open_tab(app, name):
    visit_of(app).state(BatchState).tab = name
    return run(app)


def test_each_sample_file_has_its_outcome():
    app = batch_page(**{case["file"]: (INPUTS / case["file"]).read_bytes() for case in EXPECTED})
    shown = text(open_tab(app, "problems"))
    for case in EXPECTED:
        realized = [each for each in batch_of(app).outcomes if each.file == case["file"] and each.tokens]
        assert len(realized) == len([words for words in case["words"].split(" || ") if words]), case["file"]
        if case["outcome"] == "same":
            assert [each.text for each in realized] == ["The otters painted a café.", "Mira laughed."]
        if case["outcome"] == "error":
            assert f"refused {case['file']} {case['line']}".strip() in shown and case["cause"] in shown
        assert (f"notice {case['file']}" in shown) == ("notice" in case["note"] or case["file"] == "conllx.conllu")


def test_rows_stay_aligned_and_differences_are_marked():
    app = batch_page(mixed=MIXED)
    assert "5 realized, 1 refused" in text(app)
    assert "Sentence 1 (s1) is refused: line 6: cycle: 4 -> 5 -> 4" in text(app)
    assert download(app, "text").splitlines()[:3] == ["", "Mira laughed.", "Mira laughed"]
    assert "<mark>" in markup(app)


def test_downloads_and_scores_equal_the_command_lines(tmp_path, capsys):
    (path := tmp_path / "mixed.conllu").write_text(MIXED + RICH, encoding="utf-8")
    app = batch_page(mixed=gzip.compress(path.read_bytes()))
    for name in ("text", "sr19", "conllu", "json"):
        main(["realize", str(path), "--format", name])
        assert download(app, name) == capsys.readouterr().out
    shown = text(open_tab(app, "scores"))
    for order in ("maxent", "ngram", "irtg"):
        main(["evaluate", str(path), "--order", order, "--format", "json"])
        printed = json.loads(capsys.readouterr().out)
        assert json.loads(json.dumps(batch_of(app).evaluations[order].to_json())) == printed
        assert f"({order}) {printed['bleu']:.2f} {printed['nist']:.2f}" in shown


def test_the_spreadsheet_runs_no_formula():
    app = batch_page(**{"=cmd": "# sent_id = @id\n" + conllu("1 =1+1 =1+1 SYM _ _ 0 root _ _")})
    [row] = csv.DictReader(io.StringIO(download(app, "table")))
    assert [row[name] for name in ("file", "sent_id", "output", "dist")] == ["'=cmd", "'@id", "'=1+1", "100.0"]


def test_sorting_and_filtering():
    app = batch_page(mixed=MIXED)
    outcomes = batch_of(app).outcomes
    assert select(outcomes, "Worst", None, False) == [2, 3, 1, 4, 5, 0]
    assert set(select(outcomes, "Most surprising", None, False)[:2]) == {2, 3}
    leads = [outcomes[place].lead for place in select(outcomes, "Closest call", None, False)]
    assert leads == [*sorted(leads[:-1]), None]
    run(app.selectbox(key="batch_relation").set_value("det"))
    assert "otters" in text(app) and "laughed" not in text(app)
    run(app.toggle(key="batch_only_different").set_value(True))
    assert "otters" not in text(app) and "red car" in text(app)


def test_results_outlive_other_pages_and_settings_until_run_again():
    app = batch_page(clean=CLEAN)
    visit_of(app).state(BatchState).change(inflect="none")
    go_to(go_to(app, "models"), "batch")
    assert "otters painted" in text(app)
    finish(run(app.button(key="batch_again").click()))
    assert "otter paint" in text(app)


def test_pasted_trees_without_originals_have_no_scores():
    app = open_page("batch")
    run(app.button_group(key="batch_source").set_value("paste"))
    run(app.text_area(key="batch_paste").set_value((INPUTS / "no_forms_shuffled.conllu").read_text()))
    finish(run(app.button(key="batch_read").click()))
    assert "Mira laughed." in text(app)
    assert "Scores need originals" in text(open_tab(app, "scores"))


def test_cancelling_keeps_and_scores_what_is_done(monkeypatch):
    reached, go_on = Event(), Event()

    def stall_after_the_first_rows(send, *arguments):
        def stall(message):
            send(message)
            if isinstance(message, list):
                reached.set()
                go_on.wait(60)

        work.run_batch(stall, *arguments)

    monkeypatch.setattr(page_batch, "run_batch", stall_after_the_first_rows)
    app = start(open_page("batch"), many=CLEAN * 40)
    assert reached.wait(60)
    run(run(app).button(key="batch_cancel").click())
    batch_of(app).cancel()  # the second half of a double click
    go_on.set()
    assert "Cancelled. Sentences done and kept: 50." in text(finish(app))
    assert batch_of(app).evaluations["maxent"].sentences == 50


@pytest.mark.parametrize("second", [CLEAN, gzip.compress(CLEAN.encode())[:-9]])
def test_a_file_past_the_limit_or_damaged_loses_no_other(monkeypatch, second):
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 1000)
    shown = text(batch_page(first=CLEAN, second=second))
    assert "2 realized" in shown and "second is refused" in shown


def test_past_the_limit_on_sentences_what_is_done_is_kept(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_SENTENCES", 3)
    shown = text(batch_page(first=CLEAN, second=CLEAN))
    assert "3 realized" in shown and "a page takes 3 sentences at most" in shown


FRENCH, ENGLISH = ((SAMPLE_DATA / "examples" / f"{code}.conllu").read_bytes() for code in ("fr", "en"))


def test_a_model_of_another_language_is_named_and_one_click_mends_it():
    app = batch_page(french=FRENCH)
    run(app.selectbox(key="model").set_value("ko"))
    assert "made with another model" in text(app)
    assert "the model fr (French) knows" in text(finish(run(app.button(key="batch_again").click())))
    finish(run(app.button(key="batch_better").click()))
    assert batch_of(app).used == ["fr"] and "knows" not in text(app)


def test_each_file_has_its_own_model_also_when_its_rows_are_stepped_through():
    app = batch_page(clean=CLEAN, french=FRENCH)
    assert "models en, fr" in text(app) and "un petit livre rouge" in text(app)
    visit_of(app).state(BatchState).picked = 1
    go_to(run(app), "why")
    assert (app.selectbox(key="model").value, "2 of" in text(app)) == ("en", True)
    assert run(app.button(key="next").click()).selectbox(key="model").value == "fr"


def test_a_model_chosen_on_realize_does_not_reach_the_batch():
    app = finish(run(open_page("batch").button(key="batch_examples").click()))
    run(go_to(app, "realize").selectbox(key="model").set_value("ar"))
    assert batch_of(finish(start(go_to(app, "batch"), clean=CLEAN))).used == ["en"]


def test_a_paste_runs_again_after_an_upload():
    app = open_page("batch", source="paste")
    run(app.text_area(key="batch_paste").set_value(CLEAN))
    run(run(app.button(key="batch_read").click()).button_group(key="batch_source").set_value("upload"))
    run(start(app, french=FRENCH).button_group(key="batch_source").set_value("paste"))
    assert "otters" in text(finish(run(app.button(key="batch_read").click())))


def test_a_file_from_realize_is_run_and_named_after_a_change_of_page():
    app = open_page(input="upload")
    run(app.file_uploader(key="upload").set_value(("mine.conllu", CLEAN.encode(), "text/plain")))
    assert "2 realized" in text(finish(go_to(app, "batch")))
    assert "In use: mine.conllu" in text(app) and "In use: mine.conllu" in text(go_to(app, "realize"))
    assert "realized" not in text(run(go_to(app, "batch").button(key="batch_upload_remove").click()))


def test_a_language_that_no_model_knows_leads_to_training():
    rows = [f"{at} zq{name} zq{name} ADP _ _ 1 case _ _" for at, name in enumerate("abcdefgh", 2)]
    app = batch_page(unknown=conllu("1 zzyqx zzyqx VERB _ _ 0 root _ _", *rows))
    assert "unknown is refused: no model fits" in text(app)
    assert visit_of(run(app.button(key="batch_train").click())).state(ModelsState).tab == "train"


def test_another_visitor_sees_nothing_of_it():
    assert "otters" in text(batch_page(clean=CLEAN))
    assert "otters" not in text(open_page("batch"))


def test_pasted_plain_text_is_parsed_and_compared_with_its_own_order():
    app = open_page("batch", source="paste")
    run(app.text_area(key="batch_paste").set_value("The cats slept.\nShe turned it off.\n"))
    shown = text(finish(run(app.button(key="batch_read").click())))
    assert "2 realized" in shown and "read as plain text" in shown
    assert batch_of(app).evaluations["maxent"].sentences == 2
