"""How many planted errors an audit finds. It was tuned on dev files; these figures are from test files.

The first 300 sentences of a file get 30 errors (`planting` describes them), and the audit sees nothing else.
"""

from collections import Counter
from collections.abc import Iterator
from time import process_time

from benchmarks.data import sentences, treebank_file
from benchmarks.planting import KINDS, plant
from benchmarks.tables import table
from engine.ordering.treebank import Treebank
from engine.study.audit import audit

LANGUAGES = ("en", "fr", "ru", "cy", "pt", "de", "la", "ja")
SENTENCES, ERRORS, FINDINGS = 300, 30, 60


def _row(name: str) -> list[object]:
    sound, cells, seconds = sentences(treebank_file(name, "test"))[:SENTENCES], [], 0.0
    for subtle in (False, True):
        spoilt, planted = plant(sound, ERRORS, seed=int(subtle), subtle=subtle)
        start = process_time()
        found = {(each.case.sentence, each.word) for each in audit(Treebank(spoilt), FINDINGS)}
        seconds = max(seconds, process_time() - start)
        hits = Counter(each.kind for each in planted if (each.sentence, each.word) in found)
        cells += [str(hits.total()), ", ".join(str(hits[kind]) for kind in KINDS if kind in {p.kind for p in planted})]
    return [name, f"{sum(len(each.tree) for each in sound):,}", *cells, f"{seconds:.1f}"]


def audit_table() -> Iterator[str]:
    header = ["treebank", "words", "careless errors found", "by kind", "subtle errors found", "by kind", "seconds"]
    return table(header, map(_row, LANGUAGES))
