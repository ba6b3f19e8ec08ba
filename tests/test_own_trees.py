"""Trees as linguists type them, with the bundled models."""

import json
from pathlib import Path

import pytest

from benchmarks.own_trees import accepted, holds
from engine import Settings, Tree, Word, annotate, judge, read, realize, realize_all
from engine.cli import main
from engine.lexicon.form_table import FormTable

DATA = Path(__file__).parent / "data"


def test_most_textbook_sentences_come_out_right():
    right = {False: 0, True: 0}
    for path in sorted(DATA.glob("textbook/*.conllu")):
        for result in realize_all(read(path), path.stem):
            right["crossing" in result.sentence.sent_id] += result.text in accepted(result.sentence)
    assert right[False] >= 135
    assert right[True] >= 13


def test_most_hard_forms_come_out_right():
    assert sum(map(holds, DATA.glob("faults/forms/*.conllu"))) >= 11


@pytest.mark.parametrize(
    ("name", "model", "parts"),
    [
        ("neighbour", "en", ["My neighbour is a cook.", "My neighbour sells jam."]),
        ("typo", "en", ["They read the comment."]),
        ("goeswith", "en", ["The tea pot broke.", "with out money"]),
        ("korean_plus", "ko", ["C++ ", "C++을 ", "1+1 ", "A+ ", "+", "https://a.com/?q=a+b", "+82 "]),
        ("greek_letters", "en", ["α-helix", "β-blockers", "μm", "Tokyo"]),
        ("capital_inside", "fr", ["Un tableau magnifique"]),
        (
            "foreign_names",
            "en",
            ["visited 東京", "visited 서울", "visited .NET", "visited 's-Hertogenbosch", "visited .com"],
        ),
        ("other_tag_set", "en", ["The women shook an elm.", "We need "]),
    ],
)
def test_no_word_is_spoilt(name, model, parts):
    texts = [each.text for each in realize_all(read(DATA / "faults" / f"{name}.conllu"), model)]
    assert [part if part in text else text for part, text in zip(parts, texts, strict=True)] == parts


def clause(verb, subject, thing=None, feats="Tense=Pres"):
    pronouns = [
        Word(lemma, "PRON", deprel=role, head=0) for lemma, role in ((subject, "nsubj"), (thing, "obj")) if lemma
    ]
    return Tree([Word(verb, "VERB", feats=feats), *pronouns])


@pytest.mark.parametrize(
    ("model", "tree", "text"),
    [
        ("fr", clause("vouloir", "nous"), "Nous voulons"),
        ("fr", clause("aimer", "je"), "J'aime"),
        ("fr", clause("regarder", "elle", "me"), "Elle me regarde"),
        ("en", clause("see", "she", "her"), "She sees her"),
        ("en", clause("see", "me", "she"), "I see her"),
    ],
)
def test_pronouns_as_a_dictionary_has_them(model, tree, text):
    assert realize(tree, model).text == text


def test_json_has_what_was_supplied_and_what_was_guessed():
    found = realize(clause("blorf", "she")).to_json()
    assert (found["text"], found["guessed"]) == ("She blorfs", [1])
    assert {"word": 1, "feature": "Person", "value": "3", "reason": "agrees with its subject “she”"} in found[
        "completed"
    ]


@pytest.mark.parametrize("inflect", ["full", "lexicon", "seq2seq"])
def test_the_users_forms_win(inflect):
    settings = Settings(inflect=inflect, forms=FormTable.of([("go", "goed", "VERB", "Tense=Past")]))
    result = realize(clause("go", "we", feats="Tense=Past"), "en", settings)
    assert (result.text, 1 in result.to_json()["guessed"], "forms:" in result.signature) == ("We goed", False, True)


def test_forms_on_the_command_line_with_a_bad_row(tmp_path, capsys):
    (table := tmp_path / "forms.tsv").write_text("oops\nenjoy\tenjoyt\tV;PST\n", encoding="utf-8")
    assert main(["realize", "sample_data/enjoy.conllu", "--forms", str(table), "--format", "json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["text"], "forms.tsv: line 1: a row needs" in err) == ("I really enjoyt reading it.", True)


@pytest.mark.parametrize(
    "text",
    [
        "Laura mailed a parcel to her cousin.",
        "Does your sister play chess?",
        "Paula likes Andrea.",
        "Which train did Oscar miss?",
        "He gave her the book.",
    ],
)
def test_a_typed_sentence_keeps_its_words(text):
    [sentence] = annotate(text, "en")
    assert realize(sentence, "en").text == text


def test_a_name_is_not_made_plural_for_its_ending():
    kate = Word("Kate", "PROPN", deprel="nsubj", head=0)
    assert realize(Tree([Word("say", "VERB", feats="Tense=Pres"), kate]), "en").text == "Kate says"


def test_a_determiner_has_no_reading_that_escapes_agreement():
    pairs = [("Ann sold these lamps.", "Ann sold this lamps."), ("We met that poet.", "We met that poets.")]
    assert [(each.better, each.factor) for each in judge(pairs, "en")] == [("a", "agreement")] * 2


def test_a_pronoun_under_another_sources_lemma_has_all_its_forms():
    elle = Word("il", "PRON", feats="Gender=Fem|Number=Sing|Person=3", deprel="nsubj", head=0)
    assert realize(Tree([Word("parler", "VERB", feats="Tense=Pres"), elle]), "fr").text == "Elle parle"


@pytest.mark.parametrize("name", ["en", "fr", "es"])
def test_brief_results_have_the_same_words(name):
    sentences = list(read(DATA / "textbook" / f"{name}.conllu"))
    brief, full = (list(realize_all(sentences, name, brief=each)) for each in (True, False))
    assert [(each.text, each.best.fixed) for each in brief] == [(each.text, each.best.fixed) for each in full]
