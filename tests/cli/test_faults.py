"""Files that could be garbled, and CoNLL-U output that other tools must be able to read."""

import gzip
import subprocess
import sys
from pathlib import Path

import pytest
from udapi.core.document import Document

from engine import load_model, read_text
from tests.cli.test_realize import BROKEN, SLEEPS, in_a_process
from tests.ud.samples import FAULTS


@pytest.mark.parametrize(
    ("name", "status", "output", "message"),
    [
        ("french.conllu", 0, "Les chats noirs", "the model fr (French) fits"),
        ("one_hint.conllu", 0, "The otters painted a kettle.\n", "lin and original_id are ignored"),
        ("last_id_lost.conllu", 2, "\n", "line 3: neither a comment nor a word line; its ID may be lost"),
        ("spacy_newline_token.conllu", 0, "The kettle boiled.\n" * 2, "only white space is left out"),
        ("spacy_space_token.conllu", 0, "The kettle boiled.\n" * 2, "only white space is left out"),
        ("spacy2_pron_lemma.conllu", 0, "She thanked us.\n", "-PRON- is replaced"),
        ("learner_no_text.conllu", 2, "\n", "has no words"),
        ("no_lemma_column.tsv", 2, "\n", "has no words"),
    ],
)
def test_a_file_is_read_rightly_or_refused(ordino, name, status, output, message):
    run = ordino("realize", FAULTS / name)
    assert (run.status, run.out[: len(output)]) == (status, output)
    assert message in run.err


def as_conllu(ordino, name, *options):
    return ordino("realize", FAULTS / f"{name}.conllu", "--format=conllu", *options)


def test_the_output_is_valid_at_level_2(ordino, tmp_path):
    for name in ("refused_newdoc", "repeated_sent_id", "unsorted_values", "goeswith"):
        as_conllu(ordino, name, "-k", 2, "-o", tmp_path / name)
        validator = [sys.executable, "-m", "udtools.cli", "--lang", "en", "--level", "2", tmp_path / name]
        assert "PASSED" in subprocess.run(validator, capture_output=True, text=True).stderr, name


def test_two_orders_are_both_written(ordino):
    first, second = read_text(as_conllu(ordino, "entities", "-k", 2).out)
    assert (first.sent_id, second.sent_id, "# rank = 2" in second.comments) == ("n", "n-order2", True)
    assert first.reference.forms != second.reference.forms


def test_entities_survive(ordino):
    assert all(mark in as_conllu(ordino, "entities").out for mark in ("NER=S-PER", "NER=O", "(e2-object-1)"))
    (document := Document()).from_conllu_string(as_conllu(ordino, "corefud_two_sentences").out)
    assert [each.mentions[0].head.form for each in document.coref_entities] == ["kettle", "whistle"]


def test_further_columns_get_a_notice(ordino):
    assert "are not renumbered" in as_conllu(ordino, "eleventh_column_heads").err


def test_a_refusal_keeps_its_document_and_stays_a_refusal(ordino):
    _, refusal, _ = read_text(as_conllu(ordino, "refused_newdoc").out)
    assert (refusal.comments[0], "a refused sentence" in refusal.error.message) == ("# newdoc id = d2", True)


def test_the_later_part_of_a_word_has_no_lemma(ordino):
    rows = [row for each in read_text(as_conllu(ordino, "goeswith").out) for row in each.rows]
    assert [row.lemma for row in rows if row.deprel == "goeswith"] == ["_", "_"]


def test_a_language_without_a_model_is_refused_whole(ordino, shared):
    run = ordino("realize", shared / "treebanks" / "de" / "dev.conllu.gz")
    assert (run.status, run.out, "ordino train" in run.err) == (2, "", True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"good": SLEEPS, "bad": BROKEN, "out": "old"}.items():
        Path(name).write_text(text, encoding="utf-8")
    load_model("id").save("model")


@pytest.mark.parametrize(
    "arguments", ["bad -o out", "good --lm good -o out", "good -o good", "good --model model -o model"]
)
def test_a_run_that_fails_changes_no_file(ordino, folder, arguments, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert ordino("realize", *arguments.split()).status == 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_standard_input_is_not_overwritten(folder):
    with Path("good").open() as file:
        run = in_a_process("scramble", "-", "-o", "good", stdin=file)
    assert (run.returncode, b"is an input too" in run.stderr, Path("good").read_text()) == (2, True, SLEEPS)


def test_an_output_named_gz_is_gzip(ordino, folder):
    ordino("realize", "good", "-o", "out.txt.gz")
    assert gzip.decompress(Path("out.txt.gz").read_bytes()) == b"John sleeps.\n"


def test_a_damaged_model_is_named(ordino, folder):
    content = Path("model").read_bytes()
    middle = len(content) // 2
    Path("damaged").write_bytes(content[:middle] + bytes(16) + content[middle + 16 :])
    run = ordino("models", "--model", "damaged")
    assert (run.status, run.out, "damaged: the model file is damaged" in run.err) == (2, "", True)


def test_too_many_orders_of_a_long_sentence_refuse_it_alone(ordino, tmp_path):
    rows = (f"{number}\t_\tcat\tNOUN\t_\t_\t{number // 2}\tnmod\t_\t_\n" for number in range(1, 1001))
    (path := tmp_path / "trees").write_text("".join(rows) + "\n" + SLEEPS)
    run = ordino("realize", path, "-k", 1000)
    assert (run.status, "k may be 100 at most" in run.err, "John sleeps." in run.out) == (1, True, True)
