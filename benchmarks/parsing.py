"""The parsers from raw text, by the CoNLL 2018 measures, and the verdicts on minimal pairs."""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from time import process_time

from udtools import udeval

from benchmarks.data import PAIRS, sentences
from benchmarks.tables import table
from engine.annotation.passages import example
from engine.annotation.sentence import Annotation
from engine.judgement.verdict import judge
from engine.models import Model, bundled_model, bundled_names
from engine.models.text import ParsedSentence, annotate
from engine.training.bundled import SOURCES, data_file

MEASURES = ("Sentences", "Tokens", "Words", "UPOS", "UFeats", "Lemmas", "UAS", "LAS")
PUBLISHED = {"agreement": (65.9, 83.1, 91.8, 91.7), "order": (61.4, 32.6, 73.5, 93.3)}
"""Warstadt et al. (2020), averaged over the paradigms of each kind: an n-gram model, an LSTM, GPT-2 and people."""


def _scores(gold: str, text: str, model: Model, lines: bool) -> dict[str, float]:
    output = "".join(each.conllu() for each in annotate(text, model, lines=lines) if isinstance(each, ParsedSentence))
    scores = udeval.evaluate(*(udeval.load_conllu(io.StringIO(each), "", {}) for each in (gold, output)))
    return {name: 100 * scores[name].f1 for name in MEASURES}


def parser_table(split: str = "test") -> Iterator[str]:
    """Running text keeps the paragraphs that a treebank marks. A sentence that begins like an example is left out."""

    def row(name: str) -> list[object]:
        model, given = bundled_model(name), sentences(data_file(f"{SOURCES[name]['splits']}/{split}.conllu.gz"))
        given = [each for each in given if not any(example(Annotation.of(each).text, expected=False)[-2:])]
        golds = [Annotation.of(each) for each in given]
        gold = "".join(each.conllu() for each in golds)
        breaks = [any(line.startswith(("# newpar", "# newdoc")) for line in each.comments) for each in given]
        running = "".join(
            ("\n\n" if new else "")
            + each.text
            + ("\n" if number % 100 == 99 else " " if each.tokens[-1].space_after else "")
            for number, (each, new) in enumerate(zip(golds, breaks, strict=True))
        )
        by_line = _scores(gold, "\n".join(each.text for each in golds), model, lines=True)
        return [name, *_scores(gold, running, model, lines=False).values(), by_line["LAS"]]

    header = ["model", "sentences", "tokens", "words", "UPOS", "features", "lemmas", "UAS", "LAS", "LAS, `--lines`"]
    return table(header, (row(name) for name in bundled_names() if "parser" in bundled_model(name).parts))


def pairs_table() -> Iterator[str]:
    """A tie, or no verdict, is wrong."""
    model = bundled_model("en")
    model.check()
    start = process_time()
    judgements = judge(PAIRS / "blimp.csv", model)
    print(f"{100 * (process_time() - start) / len(judgements):.1f} s for 100 pairs")
    right: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for each in judgements:
        right[each.row.columns["kind"]][each.row.columns["paradigm"]].append(each.better == "a")
    rows: list[Sequence[object]] = []
    for kind, paradigms in right.items():
        shares = {name: 100 * fmean(own) for name, own in paradigms.items()}
        rows.append([f"**{kind}**", f"**{fmean(shares.values()):.1f}**", *map(str, PUBLISHED[kind])])
        rows += [[name.replace("_", " "), f"{share:.0f}", "", "", "", ""] for name, share in shares.items()]
    return table(["paradigm", "Ordino", "n-gram", "LSTM", "GPT-2", "people"], rows)
