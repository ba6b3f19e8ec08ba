"""Remake the tables of docs/results.md: `python -m benchmarks.results [TABLE...]`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from time import monotonic

from benchmarks.audit import audit_table
from benchmarks.calibration import calibration_table
from benchmarks.commas import commas_table
from benchmarks.data import OFFICIAL, SR19, official_file, sentences, treebank_file
from benchmarks.lifts import lifts_table
from benchmarks.lm_tuning import LANGUAGE_MODEL, tuning_table
from benchmarks.morphology import accuracy_table, position_table
from benchmarks.own_trees import forms_table, sparse_table, textbook_table
from benchmarks.parsing import pairs_table, parser_table
from benchmarks.tables import rewrite, table
from engine.evaluation import metrics
from engine.evaluation.comparison import Evaluation, evaluate
from engine.evaluation.texts import read_texts
from engine.models import Model, bundled_names, load_model
from engine.realization import realize_all
from engine.settings import Settings
from engine.training.model import train
from engine.ud.sentence import Refusal, Sentence
from engine.ud.tree import Tree

PAGE = Path(__file__).parent.parent / "docs" / "results.md"
ORDERS = (Settings(order="maxent"), Settings(order="ngram"), Settings(order="irtg"))
UNBUNDLED = ("cy", "de", "la")
SR19_BEST = {"en-2019": "82.7", "fr-2019": "84.9", "ko": "74.1", "pt": "77.5"}


@cache
def _model(name: str) -> Model:
    if name in UNBUNDLED:
        return train(*(sentences(treebank_file(name, split)) for split in ("train", "dev")), parser=False)
    return load_model(name)


def _score(name: str, trees: Iterable[Sentence | Tree], settings: Settings) -> metrics.Scores:
    outputs = [
        "" if isinstance(result, Refusal) else " ".join(token.text for token in result.best.surface.tokens)
        for result in realize_all(trees, _model(name), settings)
    ]
    references = read_texts(SR19 / f"{OFFICIAL[name]}-test.reference.txt")
    return metrics.score(outputs, [text.tokens or "" for text in references])


@cache
def _official(name: str, settings: Settings) -> metrics.Scores:
    return _score(name, sentences(official_file(name)), settings)


def _cells(scores: metrics.Scores) -> list[float]:
    return [scores.bleu, scores.nist, scores.dist]


def sr19() -> Iterator[str]:
    def row(name: str) -> list[object]:
        best, *others = (_official(name, settings) for settings in ORDERS)
        return [f"`{OFFICIAL[name]}`", SR19_BEST[name], *_cells(best), *(each.bleu for each in others)]

    return table(["test set", "SR'19's best", "`maxent` BLEU", "NIST", "DIST", "`ngram`", "`irtg`"], map(row, OFFICIAL))


def settings() -> Iterator[str]:
    variants = {
        "`--no-hints`": Settings(hints=False),
        "`--inflect lexicon`": Settings(inflect="lexicon"),
        "`--inflect seq2seq`": Settings(inflect="seq2seq"),
        "`--order irtg --tags upos`": Settings(order="irtg", tags="upos"),
        "`--order irtg --normalize head`": Settings(order="irtg", normalize="head"),
        "`--order irtg --adapt`": Settings(order="irtg", adapt=True),
    }
    given = sentences(official_file("en-2019"))
    blanked = (Tree(word._replace(xpos="") for word in sentence.tree.words) for sentence in given)
    rows = [["XPOS blanked", *_cells(_score("en-2019", blanked, Settings()))]]
    rows += [[label, *_cells(_official("en-2019", chosen))] for label, chosen in variants.items()]
    return table(["`en_ewt`", "BLEU", "NIST", "DIST"], rows)


def _languages(names: Sequence[str]) -> Iterator[str]:
    def row(name: str) -> list[object]:
        model, test = _model(name), sentences(treebank_file(name, "test"))
        best: Evaluation = evaluate(test, model)
        if name in OFFICIAL:
            scores = [_official(name, each).bleu for each in ORDERS]
        else:
            scores = [best.bleu, *(evaluate(test, model, each).bleu for each in ORDERS[1:])]
        shares = (best.exact_match, best.among_5_best, 100 * best.crossing / best.sentences)
        return [name, f"{model.card.words:,}", *scores, best.lemma_bleu, *(f"{share:.0f}%" for share in shares)]

    header = [
        "model",
        "training words",
        "`maxent`",
        "`ngram`",
        "`irtg`",
        "lemma BLEU",
        "exact",
        "in 5 best",
        "crossing",
    ]
    return table(header, map(row, names))


def language_model() -> Iterator[str]:
    start = monotonic()
    cells = _cells(_official("en-2019", Settings(lm=LANGUAGE_MODEL)))
    minutes = f"{(monotonic() - start) / 60:.1f}"
    return table(["`en_ewt`", "BLEU", "NIST", "DIST", "minutes"], [[f"`--lm {LANGUAGE_MODEL}`", *cells, minutes]])


TABLES: dict[str, Callable[[], Iterable[str]]] = {
    "sr19": sr19,
    "settings": settings,
    "languages": lambda: _languages(bundled_names()),
    "unbundled": lambda: _languages(UNBUNDLED),
    "textbook": textbook_table,
    "forms": forms_table,
    "sparse": sparse_table,
    "parsers": parser_table,
    "pairs": pairs_table,
    "lifts": lifts_table,
    "commas": commas_table,
    "audit": audit_table,
    "calibration": calibration_table,
    "morphology": lambda: accuracy_table({name: _model(name).morphology for name in bundled_names()}),
    "position": lambda: position_table(("id", "hi", "ar")),
    "lm-tuning": tuning_table,
    "lm": language_model,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - TABLES.keys():
        sys.exit(f"no table {', '.join(unknown)}; the tables are {', '.join(TABLES)}")
    for chosen_table in sys.argv[1:] or TABLES:
        rewrite(PAGE, chosen_table, TABLES[chosen_table]())
